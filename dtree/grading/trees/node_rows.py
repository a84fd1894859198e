"""The training rows at a node, and what each variant of ID3 makes of them.

Every answer is remembered, so the submissions of a class share the work wherever they agree.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Container, Hashable
from functools import cached_property
from math import isclose

from dtree.data.attribute import Attribute
from dtree.dataset import Dataset
from dtree.grading.trees.readings import OWN_READINGS
from dtree.grading.trees.rounding import FLOAT_NOISE
from dtree.grading.trees.variants import ThresholdRule, Variant, VariedSearch
from dtree.id3.criteria import INFORMATION_GAIN
from dtree.id3.entropy import Counts
from dtree.id3.exact import exact_gain
from dtree.id3.grow import large_enough, tied_for_best
from dtree.id3.interface import ScoredSplit
from dtree.id3.options import Options
from dtree.id3.search import Candidate
from dtree.id3.splits import Split, SplitKey, ThresholdSplit
from dtree.tree import choose_search


class TrainingSet:
    """Rows to learn from, with our own search and those of the variants."""

    def __init__(
        self, data: Dataset, options: Options, read_test: Callable[[], Dataset | None]
    ) -> None:
        """Prepare to grow trees from `data` under `options`.

        `read_test` returns the test rows. It is called only to try the slip of finding thresholds
        from those rows too.
        """
        self.search = choose_search(data, options, hurry=True)
        self.data = self.search.data
        self.options = options
        self.own_reading = OWN_READINGS[options.thresholds]
        self.root = NodeRows(self, self.search.all_rows)
        self._read_test = read_test
        self._varied_searches: dict[ThresholdRule | None, VariedSearch] = {}

    def varied_search(self, rule: ThresholdRule | None) -> VariedSearch:
        """Return the plain search that finds its thresholds by `rule`."""
        if rule not in self._varied_searches:
            test = self._read_test() if rule and rule.uses_test_rows else None
            self._varied_searches[rule] = VariedSearch(self.data, self.options, rule, test)
        return self._varied_searches[rule]


class NodeRows:
    """The training rows that reach one node, and their class `counts`."""

    def __init__(self, training: TrainingSet, rows: object) -> None:
        """Hold some `rows` of a `training` set, in the form that its own search uses."""
        self.training = training
        self.rows = rows
        self.counts = training.search.class_counts(rows)
        self.size = sum(self.counts)
        self._divisions: dict[SplitKey, Division] = {}
        self._thresholds: dict[Hashable, list[float]] = {}
        self._rankings: dict[Hashable, list[tuple[float, Candidate]]] = {}

    @cached_property
    def row_numbers(self) -> list[int]:
        """Return where the rows are in the training set."""
        return self.training.search.row_numbers(self.rows)

    @cached_property
    def best(self) -> dict[SplitKey, ScoredSplit]:
        """Return the splits that tie for best in our own search, by key, the winner first."""
        tied = tied_for_best(self.training.search, self.rows)
        return {candidate.split.key: candidate for candidate in tied}

    @cached_property
    def highest_gains(self) -> dict[Attribute, int]:
        """Return the highest gain of each attribute that gains anything, the highest first."""
        leaders = [tied[0] for tied in self.training.search.best_by_attribute(self.rows)]
        leaders.sort(key=lambda candidate: -candidate.exact_gain)
        return {candidate.split.attribute: candidate.exact_gain for candidate in leaders}

    def thresholds(self, attribute: Attribute, rule: ThresholdRule | None) -> list[float]:
        """Return the thresholds of `attribute` that `rule` allows here, lowest first."""
        if (attribute, rule) not in self._thresholds:
            needs_rows = rule is None or rule.at_each_node
            rows = self._rows_with_value(attribute) if needs_rows else []
            search = self.training.varied_search(rule)
            self._thresholds[attribute, rule] = search.thresholds(rows, attribute)
        return self._thresholds[attribute, rule]

    def _rows_with_value(self, attribute: Attribute) -> list[int]:
        """Return those of the rows that have a value for `attribute`."""
        return self.training.data.rows_with_value(attribute, self.row_numbers)

    def ranking(self, attribute: Attribute, variant: Variant) -> list[tuple[float, Candidate]]:
        """Return the score and candidate of each split on `attribute` in `variant`, best first."""
        rule = variant.thresholds if attribute.numeric else None
        key = (attribute, rule, variant.score)
        if key not in self._rankings:
            known = self._rows_with_value(attribute)
            search = self.training.varied_search(rule)
            candidates = search.candidates(known, attribute) if known else []
            scored = [(variant.score(candidate.branches), candidate) for candidate in candidates]
            self._rankings[key] = sorted(scored, key=lambda pair: -pair[0])
        return self._rankings[key]

    def better_than(
        self, score: float, variant: Variant, used_up: Container[Hashable] = ()
    ) -> Candidate | None:
        """Find a variant's best split, if it is good enough.

        Args:
            score: The score that it must beat.
            variant: Says which splits are tried, and how they are scored.
            used_up: Attributes, and keys of splits, that are no longer tried.

        Returns:
            The split, or None if none beats the score.
        """
        attributes = self.training.data.attributes[variant.attributes]
        by_gain = variant.score is exact_gain
        if by_gain:
            attributes = [attribute for attribute in self.highest_gains if attribute in attributes]
        best = None
        for attribute in attributes:
            if by_gain and self.highest_gains[attribute] <= score:
                break  # No other rule for thresholds can gain more than ours does.
            if attribute in used_up:
                continue
            for candidate_score, candidate in self.ranking(attribute, variant):
                if candidate.split.key in used_up:
                    continue
                if candidate_score > score:
                    score = candidate_score
                    best = candidate
                break  # The ranking is best first, so the rest can do no better.
        return best

    def winning_splits(self, reading: Variant) -> list[Split]:
        """Return every split that may win here under an honest `reading`, ties included."""
        if reading.searches_like(self.training.own_reading):
            winners = [candidate.split for candidate in self.best.values()]
            return self._with_equivalents(winners, reading)
        best = self.better_than(0, reading)
        return self.splits_that_gain(best.exact_gain, reading) if best else []

    def splits_that_gain(self, least_gain: int, reading: Variant) -> list[Split]:
        """Return every split that `reading` tries here and whose gain is at least `least_gain`."""
        splits = []
        for attribute, highest_gain in self.highest_gains.items():
            if highest_gain >= least_gain:
                ranking = self.ranking(attribute, reading)
                splits += [candidate.split for gain, candidate in ranking if gain >= least_gain]
        return self._with_equivalents(splits, reading)

    def _with_equivalents(self, splits: list[Split], reading: Variant) -> list[Split]:
        """Return the `splits`, with every threshold of `reading` that divides the rows alike.

        Several thresholds may lie between the same two values of this node, and any of them may
        win.
        """
        found = []
        for split in splits:
            if split.between is None or reading.thresholds is None:
                found.append(split)
                continue
            lower, upper = split.between
            thresholds = self.thresholds(split.attribute, reading.thresholds)
            alike = thresholds[bisect_left(thresholds, lower) : bisect_left(thresholds, upper)]
            found += [ThresholdSplit(split.attribute, threshold) for threshold in alike]
        return found

    def as_computed(self, split: Split, test_cells: Container[float]) -> list[Split]:
        """Return `split`, and the same split with its midpoint as floating point computes it.

        In floats, (a + b) / 2 can be a little off the decimal midpoint. That matters only to a test
        row whose value is the midpoint itself, so nothing is added unless `test_cells` has that
        value.
        """
        splits = [split]
        if not isinstance(split, ThresholdSplit) or split.operator == "<":
            return splits
        if split.threshold in test_cells:
            column = self.training.data.column(split.attribute)
            # The two values may be neighbours in the whole training set, or at this node.
            for values in (column, [column[row] for row in self.row_numbers]):
                lower = max((value for value in values if value <= split.threshold), default=0)
                upper = min((value for value in values if value > split.threshold), default=0)
                if isclose((lower + upper) / 2, split.threshold, rel_tol=FLOAT_NOISE):
                    splits.append(ThresholdSplit(split.attribute, (lower + upper) / 2))
        return splits

    def division(self, split: Split) -> Division:
        """Return what `split` does to these rows."""
        if split.key not in self._divisions:
            self._divisions[split.key] = Division(self, split)
        return self._divisions[split.key]


class Division:
    """What one `split` does to the rows of a node."""

    def __init__(self, parent: NodeRows, split: Split) -> None:
        """Divide the rows of `parent` by `split`."""
        self._parent = parent
        self.split = split

    @cached_property
    def candidate(self) -> Candidate:
        """Return the split with the class counts of its branches."""
        data = self._parent.training.data
        routes, _ = self.split.route(data.column(self.split.attribute), self._parent.row_numbers)
        branches: list[Counts] = []
        for rows in routes:
            labels = [data.labels[row] for row in rows]
            branches.append(tuple(labels.count(code) for code in range(len(data.target.values))))
        return Candidate(self.split, branches, INFORMATION_GAIN)

    @cached_property
    def outcomes(self) -> list[list[NodeRows]]:
        """Return the rows of each branch.

        There are several outcomes if some rows lack the attribute and branches tie for largest.
        """
        parent = self._parent
        # Our own search divides by its own candidates much faster than by any other.
        candidate = parent.best.get(self.split.key) or self.candidate
        destinations: list[int | None] = [None]
        if sum(candidate.sizes) < parent.size:
            sizes = self.candidate.sizes
            destinations = [branch for branch, size in enumerate(sizes) if size == max(sizes)]
        outcomes = []
        for missing_to in destinations:
            branches = parent.training.search.divide(parent.rows, candidate, missing_to)
            outcomes.append([NodeRows(parent.training, rows) for rows in branches])
        return outcomes

    def meets_min_leaf(self) -> bool:
        """Return whether every branch is as large as --min-leaf asks."""
        options = self._parent.training.options
        if options.min_leaf == 1:
            return True
        return large_enough([branch.counts for branch in self.outcomes[0]], options)
