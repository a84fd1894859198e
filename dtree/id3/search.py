"""The plain search for the best split: list every candidate, and take the highest gain.

A set of rows is a list of their positions in the training set.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from decimal import MAX_PREC, Context, Decimal
from itertools import pairwise
from math import isinf
from typing import NamedTuple

from dtree.data.attribute import Attribute
from dtree.dataset import Dataset
from dtree.id3.criteria import CRITERIA, Criterion
from dtree.id3.entropy import Branches, Counts
from dtree.id3.interface import ScoredSplit
from dtree.id3.node import largest
from dtree.id3.options import Options
from dtree.id3.splits import EqualsSplit, Split, ThresholdSplit, ValueSplit

ROUNDING = 1e-9  # Floating point cannot be trusted to order gains that are closer than this.
_EXACTLY = Context(prec=MAX_PREC)  # Decimal arithmetic that keeps every digit.
_HALF = Decimal("0.5")


def class_changes(values: Sequence[float], labels: Sequence[object]) -> list[tuple[float, float]]:
    """Return the neighbouring `values` between which the rows' `labels` change, lowest first.

    Two neighbours are left out only if all the rows that hold either have the same label.

    >>> class_changes([10, 20, 30, 40], ["no", "no", "yes", "yes"])
    [(20, 30)]
    """
    labels_at = defaultdict(set)
    for value, label in zip(values, labels):
        labels_at[value].add(label)
    changes = []
    for lower, upper in pairwise(sorted(labels_at)):
        if len(labels_at[lower] | labels_at[upper]) > 1:
            changes.append((lower, upper))
    return changes


def midpoint(lower: float, upper: float) -> float:
    """Return (`lower` + `upper`) / 2, worked in decimal as on paper, and always below `upper`.

    >>> midpoint(0.1, 0.7), (0.1 + 0.7) / 2
    (0.4, 0.39999999999999997)
    """
    if isinf(lower) or isinf(upper):
        return lower
    # `repr` gives the digits that a person would write: 0.1, and not 0.1000000000000000055...
    total = _EXACTLY.add(Decimal(repr(lower)), Decimal(repr(upper)))
    middle = float(_EXACTLY.multiply(total, _HALF))
    # Two floats can be so close that there is none between them.
    return middle if middle < upper else lower


class Candidate(NamedTuple):
    """A split, the class counts of its branches, and the criterion that judges it.

    The counts are of the rows that have the split's attribute.
    """

    split: Split
    branches: Branches
    criterion: Criterion

    @property
    def exact_gain(self) -> int:
        """Return the gain as a whole number, for settling ties."""
        return self.criterion.exact_gain(self.branches)

    @property
    def sizes(self) -> list[int]:
        """Return how many rows each branch gets."""
        return [sum(branch) for branch in self.branches]


class PlainSearch:
    """A training set, and the textbook's way to split its rows."""

    def __init__(self, data: Dataset, options: Options) -> None:
        """Prepare to split `data`, whose rows all have a class, as `options` say."""
        self.data = data
        self.options = options
        self.criterion = CRITERIA[options.criterion]
        self.all_rows = list(range(len(data)))
        self._fixed_thresholds: dict[Attribute, list[float]] = {}

    def best_candidate(self, rows: list[int]) -> Candidate | None:
        """Return the split of the `rows` with the highest gain, or None if none has any."""
        tied = self.best_candidates(rows)
        return tied[0] if tied else None

    def best_candidates(self, rows: list[int], only: Attribute | None = None) -> list[Candidate]:
        """Find the splits with the highest gain.

        Args:
            rows: The rows to split.
            only: The one attribute to try. The default is to try them all.

        Returns:
            The splits that tie for the highest gain, or none if nothing gains. The first wins the
            tie: it is of the first attribute, and has its lowest threshold.
        """
        attributes = [only] if only else self.data.attributes
        scored = []
        for attribute in attributes:
            known = self.data.rows_with_value(attribute, rows)
            share = len(known) / len(rows)  # An attribute counts for less if some rows lack it.
            for candidate in self.candidates(known, attribute):
                scored.append((share * self.criterion.gain(candidate.branches), candidate))

        # Floating point can make equal gains differ, and a gain of 0 look like 1e-16.
        # So the gains close to the highest are compared again, as whole numbers.
        highest = max((gain for gain, _ in scored), default=0)
        close = [candidate for gain, candidate in scored if gain > highest - ROUNDING]
        best_gain = max((candidate.exact_gain for candidate in close), default=0)
        if best_gain <= 0:
            return []
        return [candidate for candidate in close if candidate.exact_gain == best_gain]

    def candidates(self, rows: list[int], attribute: Attribute) -> list[Candidate]:
        """Return each way to split the `rows` on an `attribute` for which they all have a value."""
        if attribute.numeric:
            return self._numeric_candidates(rows, attribute)

        column = self.data.columns[attribute.name]
        splits: list[Split]
        if self.options.binary:  # A True-or-False question for each value that the rows have.
            codes = sorted({int(column[row]) for row in rows})
            splits = [EqualsSplit(attribute, code) for code in codes]
        else:  # One question, with a branch for each value.
            splits = [ValueSplit(attribute)]
        candidates = []
        for split in splits:
            branches, _ = split.route(column, rows)
            branch_counts = [self.class_counts(branch) for branch in branches]
            candidates.append(Candidate(split, branch_counts, self.criterion))
        return candidates

    def _numeric_candidates(self, rows: list[int], attribute: Attribute) -> list[Candidate]:
        """Return a candidate for each threshold of `attribute` that divides the `rows`.

        All the rows start in the False branch. As the threshold rises, they move to the True
        branch in order of value, so each row is counted once. Where several thresholds divide
        the rows in the same way, only the lowest is a candidate.
        """
        column = self.data.columns[attribute.name]
        in_order = sorted(rows, key=lambda row: column[row])
        values = [column[row] for row in in_order]
        strict = self.options.thresholds == "value"  # The points assignment asks <, the lab <=.
        # In a sorted list, bisect_left counts the values < a threshold, and bisect_right those <=.
        count_passing = bisect_left if strict else bisect_right

        false_counts = list(self.class_counts(rows))
        true_counts = [0] * len(false_counts)
        moved = 0  # How many rows are in the True branch so far.
        candidates = []
        for threshold in self.thresholds(rows, attribute):
            passing = count_passing(values, threshold)
            if moved < passing < len(rows):  # More rows answer True than before, but not all.
                for row in in_order[moved:passing]:
                    class_code = self.data.labels[row]
                    true_counts[class_code] += 1
                    false_counts[class_code] -= 1
                moved = passing
                between = (values[moved - 1], values[moved])  # The threshold's two neighbours.
                split = ThresholdSplit(attribute, threshold, strict, between)
                branch_counts = [true_counts.copy(), false_counts.copy()]
                candidates.append(Candidate(split, branch_counts, self.criterion))

        if strict:  # In the points assignment, a tie goes to the value of the earliest row.
            row_values: list[object] = [column[row] for row in rows]
            candidates.sort(key=lambda candidate: row_values.index(candidate.split.operand))
        return candidates

    def thresholds(self, rows: list[int], attribute: Attribute) -> list[float]:
        """Return the thresholds of `attribute` to try on the `rows`, lowest first."""
        column = self.data.columns[attribute.name]
        if self.options.thresholds == "value":
            return sorted({column[row] for row in rows})
        if self.options.thresholds == "node-midpoint":
            node_values = sorted({column[row] for row in rows})
            return [midpoint(lower, upper) for lower, upper in pairwise(node_values)]

        # The lab's thresholds are found once, from the whole training set, and serve every node.
        if attribute not in self._fixed_thresholds:
            known = self.data.rows_with_value(attribute, self.all_rows)
            values = [column[row] for row in known]
            labels = [self.data.labels[row] for row in known]
            self._fixed_thresholds[attribute] = [
                midpoint(lower, upper) for lower, upper in class_changes(values, labels)
            ]
        return self._fixed_thresholds[attribute]

    def divide(
        self, rows: list[int], candidate: ScoredSplit, missing_to: int | None = None
    ) -> list[list[int]]:
        """Return those of the `rows` that take each branch of `candidate`.

        Rows that lack its attribute join the largest branch, unless `missing_to` names another.
        """
        split = candidate.split
        branches, missing = split.route(self.data.columns[split.attribute.name], rows)
        if missing:
            if missing_to is None:
                missing_to = largest([len(branch) for branch in branches])
            branches[missing_to] = sorted(branches[missing_to] + missing)
        return branches

    def class_counts(self, rows: list[int]) -> Counts:
        """Return how many of the `rows` have each class."""
        counts = [0] * len(self.data.target.values)
        for row in rows:
            counts[self.data.labels[row]] += 1
        return tuple(counts)

    def best_by_attribute(self, rows: list[int]) -> list[list[Candidate]]:
        """Return the best candidates of each attribute that gains anything on the `rows`."""
        by_attribute = [self.best_candidates(rows, attribute) for attribute in self.data.attributes]
        return [tied for tied in by_attribute if tied]

    def row_numbers(self, rows: list[int]) -> list[int]:
        """Return where the `rows` are in the training set, which is how this search keeps them."""
        return rows
