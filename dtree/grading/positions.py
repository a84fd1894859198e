"""A set of training rows that some submitted tree reaches, and what the learner makes of it.

Positions are remembered, so a class's submissions share the work wherever they agree.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from dtree.id3.exact import exact_gain
from dtree.id3.gain_ratio import best_by_ratio
from dtree.id3.interface import ScoredSplit, Search
from dtree.id3.splits import Split, SplitKey


class Position:
    """Training rows at a node."""

    def __init__(self, search: Search[Any], rows: object) -> None:
        """Stand at some rows of a search."""
        self.search, self.rows, self.counts = search, rows, search.class_counts(rows)
        self._moves: dict[SplitKey, Move] = {}

    @cached_property
    def best(self) -> Sequence[ScoredSplit]:
        """Return all the splits that tie for best. There are none if nothing gains."""
        if self.search.options.criterion == "gain":
            return self.search.best_candidates(self.rows)
        return best_by_ratio(self.search.best_by_attribute(self.rows), sum(self.counts))

    def best_splits(self) -> list[Split]:
        """Return those splits' questions, starting with the one that we would take."""
        return [candidate.split for candidate in self.best]

    def move(self, split: Split) -> Move:
        """Return the outcome of a split here."""
        if split.key not in self._moves:
            self._moves[split.key] = Move(self, split)
        return self._moves[split.key]


class Move:
    """What one split does to a position's rows."""

    def __init__(self, position: Position, split: Split) -> None:
        """Apply a split at a position."""
        search, data = position.search, position.search.data
        branches, gaps = split.route(
            data.column(split.attribute), search.row_numbers(position.rows)
        )
        labels = [[data.labels[row] for row in branch] for branch in branches]
        self.split, self.sizes = split, [*map(len, branches), len(gaps)]
        self.gain = exact_gain(
            [list(map(each.count, range(len(position.counts)))) for each in labels]
        )
        most = max(map(len, branches))
        largest = [at for at, branch in enumerate(branches) if len(branch) == most]
        # The branches, once for each of the largest that rows with no value may join.
        self.outcomes = [
            [Position(search, rows) for rows in search.divide(position.rows, split, place)]
            for place in (largest if gaps else largest[:1])
        ]
