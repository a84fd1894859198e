"""A set of training rows that some submitted tree reaches, and what the learner makes of it.

Positions are remembered, so a class's submissions share the work wherever they agree.
"""

from __future__ import annotations

from functools import cached_property

from dtree.model.entropy import gain
from dtree.model.rows import Rows
from dtree.model.search import Offer, offers, winners
from dtree.model.splits import Split, SplitKey


class Position:
    """Training rows at a node."""

    def __init__(self, rows: Rows) -> None:
        """Stand at `rows`."""
        self.counts, self._rows = rows.counts, rows
        self._moves: dict[SplitKey, Move] = {}

    @cached_property
    def rows(self) -> Rows:
        """Return the rows, ready for a search."""
        return self._rows.compact()

    @cached_property
    def best(self) -> list[Offer]:
        """Return all the offers that tie for best. There are none if nothing gains."""
        lead = 0 if self.rows.scope.options.criterion == "gain" else None
        return winners(self.rows, offers(self.rows, lead))

    def best_splits(self) -> list[Split]:
        """Return all the splits that tie for best, starting with the one that we would take."""
        return [offer.split(way) for offer in self.best for way in offer.ways()]

    def move(self, split: Split) -> Move:
        """Return the outcome of `split` here."""
        if split.key not in self._moves:
            self._moves[split.key] = Move(self.rows, split)
        return self._moves[split.key]


class Move:
    """What one split does to a position's rows."""

    def __init__(self, rows: Rows, split: Split) -> None:
        """Apply `split` to `rows`."""
        *branches, gaps = rows.route(split)
        parts = list(map(rows.scope.part, branches))
        self.split = split
        self.gain = gain([part.counts for part in parts])
        self.sizes = [*map(len, branches), len(gaps)]
        self._scope, self._known = rows.scope, list(map(Position, parts))
        self._rows = [*branches, gaps] if gaps else []
        self._joined: dict[int, Position] = {}

    def outcomes(self) -> list[list[Position]]:
        """Return the branches, once for each of the largest that rows with no value may join."""
        if not self._rows:
            return [self._known]
        most = max(self.sizes[:-1])
        outcomes = []
        for place in (place for place, size in enumerate(self.sizes[:-1]) if size == most):
            if place not in self._joined:
                self._joined[place] = Position(self._scope.part(self._rows[place] + self._rows[-1]))
            outcomes.append([*self._known[:place], self._joined[place], *self._known[place + 1 :]])
        return outcomes
