"""A set of training rows that some submitted tree reaches, and what each variant makes of it.

Positions are remembered, so a class's submissions share the work wherever they agree.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable
from functools import cache, cached_property

from dtree.data.attribute import Attribute, pick
from dtree.data.dataset import Dataset
from dtree.grading.variants import Thresholds, Variant, VariedSearch
from dtree.id3.entropy import Counts
from dtree.id3.exact import exact_gain
from dtree.id3.gain_ratio import best_by_ratio
from dtree.id3.interface import ScoredSplit
from dtree.id3.options import Options
from dtree.id3.search import Candidate
from dtree.id3.splits import Split, SplitKey
from dtree.tree import choose_search


class TrainingSet:
    """Rows to learn from, with our own search and those of the variants."""

    def __init__(
        self, data: Dataset, options: Options, read_test: Callable[[], Dataset | None]
    ) -> None:
        """Prepare for the data under options. One slip needs a way to read the test rows."""
        self.search = choose_search(data, options, hurry=True)
        self.attributes = {attribute.name: attribute for attribute in data.attributes}
        self.root = Position(self, self.search.all_rows)

        @cache
        def varied(rule: Thresholds | None) -> VariedSearch:
            """Return the plain search under a rule for thresholds."""
            test = read_test() if rule and rule.with_test_rows else None
            return VariedSearch(self.search.data, options, rule, test)

        self.varied = varied


class Position:
    """The training rows at a node."""

    def __init__(self, training: TrainingSet, rows: object) -> None:
        """Stand at some rows of a training set's own search."""
        self.training, self.rows = training, rows
        self.counts = training.search.class_counts(rows)
        self._moves: dict[SplitKey, Move] = {}
        self._thresholds: dict[Hashable, list[float]] = {}
        self._ranked: dict[Hashable, list[tuple[float, Candidate]]] = {}

    @cached_property
    def row_numbers(self) -> list[int]:
        """Return where the rows are in the training set."""
        return self.training.search.row_numbers(self.rows)

    @cached_property
    def best(self) -> dict[SplitKey, ScoredSplit]:
        """Return the splits that tie for best in our own search, by key, the winner first."""
        search = self.training.search
        if search.options.criterion == "gain":
            tied = search.best_candidates(self.rows)
        else:
            tied = best_by_ratio(search.best_by_attribute(self.rows), sum(self.counts))
        return {candidate.split.key: candidate for candidate in tied}

    @cached_property
    def leaders(self) -> list[ScoredSplit]:
        """Return our best split on each attribute that gains anything, the highest gain first."""
        best = (tied[0] for tied in self.training.search.best_by_attribute(self.rows))
        return sorted(best, key=lambda candidate: -candidate.exact_gain)

    @cached_property
    def highest_gains(self) -> dict[Attribute, int]:
        """Return the gains of those leaders, by attribute."""
        return {candidate.split.attribute: candidate.exact_gain for candidate in self.leaders}

    def thresholds(self, attribute: Attribute, rule: Thresholds | None) -> list[float]:
        """Return the thresholds of an attribute that a rule allows here, lowest first."""
        if (attribute, rule) not in self._thresholds:
            rows = [] if rule and not rule.at_each_node else self._known(attribute)
            self._thresholds[attribute, rule] = self.training.varied(rule).thresholds(
                rows, attribute
            )
        return self._thresholds[attribute, rule]

    def _known(self, attribute: Attribute) -> list[int]:
        """Return those of the rows that have a value for an attribute."""
        return self.training.search.data.rows_with_value(attribute, self.row_numbers)

    def ranked(self, attribute: Attribute, variant: Variant) -> list[tuple[float, Candidate]]:
        """Return a variant's candidates on an attribute, each after its score, the best first."""
        rule = variant.thresholds
        if rule and variant.must_try:
            rule = rule._replace(neighbours=variant.must_try)
        key = attribute, attribute.numeric and rule, variant.score
        if key not in self._ranked:
            known = self._known(attribute)
            found = self.training.varied(rule).candidates(known, attribute) if known else []
            scored = [(variant.score(candidate.branches), candidate) for candidate in found]
            self._ranked[key] = sorted(scored, key=lambda pair: -pair[0])
        return self._ranked[key]

    def better_than(
        self, score: float, variant: Variant, used: Container[Hashable]
    ) -> Candidate | None:
        """Return a variant's best candidate if it beats a score, other than those that are used."""
        attributes, best = self.training.search.data.attributes[variant.attributes], None
        if variant.score is exact_gain:  # No thresholds can do better than ours.
            attributes = [each for each in self.highest_gains if each in attributes]
        for attribute in attributes:
            if variant.score is exact_gain and self.highest_gains[attribute] <= score:
                break
            for its_score, candidate in (
                () if attribute in used else self.ranked(attribute, variant)
            ):
                if candidate.split.key not in used:
                    if its_score > score:
                        score, best = its_score, candidate
                    break
        return best

    def move(self, split: Split) -> Move:
        """Return the outcome of a split here."""
        if split.key not in self._moves:
            self._moves[split.key] = Move(self, split)
        return self._moves[split.key]


class Move:
    """What one split does to a position's rows."""

    def __init__(self, position: Position, split: Split) -> None:
        """Apply a split at a position."""
        self._position, self.split = position, split

    @cached_property
    def branches(self) -> list[Counts]:
        """Return the class counts of each branch, among the rows that have a value."""
        data = self._position.training.search.data
        routes, _ = self.split.route(data.column(self.split.attribute), self._position.row_numbers)
        classes = range(len(self._position.counts))
        return [tuple(map(pick(data.labels, rows).count, classes)) for rows in routes]

    @cached_property
    def outcomes(self) -> list[list[Position]]:
        """Return the branches, once for each of the largest that rows with no value may join."""
        position, search = self._position, self._position.training.search
        ours = position.best.get(self.split.key)  # The search divides by its own splits quickly.
        places: list[int | None] = [None]
        if not ours or sum(ours.sizes) < sum(position.counts):
            sizes = list(map(sum, self.branches))
            if sum(sizes) < sum(position.counts):
                places = [place for place, size in enumerate(sizes) if size == max(sizes)]
        divided = (
            search.divide(position.rows, ours.split if ours else self.split, at) for at in places
        )
        return [[Position(position.training, rows) for rows in branches] for branches in divided]
