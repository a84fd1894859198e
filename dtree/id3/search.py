"""The plain search for the best split: list every candidate, and take the highest gain.

A set of rows is a list of their positions in the training set.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import isinf
from typing import NamedTuple

from dtree.data.attribute import Attribute, pick
from dtree.data.dataset import Dataset
from dtree.id3.entropy import Counts, information_gain
from dtree.id3.exact import exact_gain
from dtree.id3.node import largest
from dtree.id3.options import Options
from dtree.id3.splits import EqualsSplit, Split, ThresholdSplit, ValueSplit

ROUNDING = 1e-9  # Floating point cannot be trusted to order gains that are closer than this.


def candidate_thresholds(values: Sequence[float], labels: Sequence[object]) -> list[float]:
    """Return the lab's thresholds for rows with these values and labels, lowest first.

    >>> candidate_thresholds([10, 20, 30, 40], ["no", "no", "yes", "yes"])
    [25.0]
    """
    return [midpoint(lower, upper) for lower, upper in class_changes(values, labels)]


def class_changes(values: Sequence[float], labels: Sequence[object]) -> list[tuple[float, float]]:
    """Return each pair of neighbouring values, unless all the rows with them have one label."""
    classes = defaultdict(set)
    for value, label in zip(values, labels):
        classes[value].add(label)
    neighbours = pairwise(sorted(classes))
    return [
        (lower, upper) for lower, upper in neighbours if len(classes[lower] | classes[upper]) > 1
    ]


def midpoint(lower: float, upper: float) -> float:
    """Return (lower + upper) / 2, worked in decimal as on paper, and always below the upper value.

    >>> midpoint(0.1, 0.7), (0.1 + 0.7) / 2
    (0.4, 0.39999999999999997)
    """
    if isinf(lower) or isinf(upper):
        return lower
    (low, low_power), (high, high_power) = _decimal(lower), _decimal(upper)
    # Add whole numbers of the smaller power: 2.5 + 0.75 is 250 + 75 hundredths.
    power = min(low_power, high_power)
    total = low * 10 ** (low_power - power) + high * 10 ** (high_power - power)
    middle = float(f"{total * 5}e{power - 1}")  # Half is five tenths. Only this step rounds.
    return middle if middle < upper else lower


def _decimal(number: float) -> tuple[int, int]:
    """Return a number as its digits and a power of ten: 2.5 is (25, -1)."""
    digits, _, exponent = repr(number).partition("e")
    whole, _, fraction = digits.partition(".")
    return int(whole + fraction), int(exponent or 0) - len(fraction)


class Candidate(NamedTuple):
    """A split, and the class counts of its branches among the rows that have its attribute."""

    split: Split
    branches: Sequence[Sequence[int]]

    @property
    def exact_gain(self) -> int:
        """Return the gain as a whole number, for settling ties."""
        return exact_gain(self.branches)

    @property
    def sizes(self) -> list[int]:
        """Return how many rows each branch gets."""
        return [sum(branch) for branch in self.branches]


class PlainSearch:
    """A training set, and the textbook's way to split its rows."""

    def __init__(self, data: Dataset, options: Options) -> None:
        """Prepare to split the data, whose rows all have a class, as the options say."""
        self.data, self.options = data, options
        self.all_rows = list(range(len(data)))
        self._fixed_thresholds: dict[Attribute, list[float]] = {}

    def best_split(self, rows: list[int]) -> Split | None:
        """Return the split of the rows with the highest gain, or None if none has any."""
        best = self.best_candidates(rows)
        return best[0].split if best else None

    def best_candidates(self, rows: list[int], only: Attribute | None = None) -> list[Candidate]:
        """Return the splits of the rows that tie for the highest gain, on any or `only` attribute.

        The first wins the tie: that of the first attribute, with its lowest threshold.
        """
        scored = []
        for attribute in [only] if only else self.data.attributes:
            known = self.data.rows_with_value(attribute, rows)
            share = len(known) / len(rows)  # An attribute counts for less if some rows lack it.
            for candidate in self.candidates(known, attribute):
                scored.append((share * information_gain(candidate.branches), candidate))
        highest = max((gain for gain, _ in scored), default=0)
        close = [candidate for gain, candidate in scored if gain > highest - ROUNDING]
        # Floating point can make equal gains differ, and a gain of 0 look like 1e-16.
        # So the close ones are compared again by exact_gain, which does not round.
        best = max((candidate.exact_gain for candidate in close), default=0)
        if best <= 0:
            return []
        return [candidate for candidate in close if candidate.exact_gain == best]

    def candidates(self, rows: list[int], attribute: Attribute) -> list[Candidate]:
        """Return each way to split the rows on an attribute, for which they all have a value."""
        if attribute.numeric:
            return self._numeric_candidates(rows, attribute)
        return self._nominal_candidates(rows, attribute)

    def _nominal_candidates(self, rows: list[int], attribute: Attribute) -> list[Candidate]:
        """Return a split of the rows on an attribute's values, or with --binary one for each."""
        column, candidates = self.data.column(attribute), []
        splits: list[Split] = [ValueSplit(attribute)]
        if self.options.binary:
            splits = [EqualsSplit(attribute, int(code)) for code in sorted(set(pick(column, rows)))]
        for split in splits:
            branches, _ = split.route(column, rows)
            candidates.append(Candidate(split, [self.class_counts(each) for each in branches]))
        return candidates

    def _numeric_candidates(self, rows: list[int], attribute: Attribute) -> list[Candidate]:
        """Return a candidate for each threshold of an attribute that divides the rows anew.

        All the rows start in the False branch. As the threshold rises, they move to the True
        branch in order of value, so each row is counted once.
        """
        column, candidates = self.data.column(attribute), []
        in_order = sorted(rows, key=column.__getitem__)
        values = [column[row] for row in in_order]
        strict = self.options.thresholds == "value"  # The points assignment asks <, the lab <=.
        true_counts, false_counts = list(self.class_counts([])), list(self.class_counts(rows))
        moved = 0  # How many rows are in the True branch so far.
        for threshold in self.thresholds(rows, attribute):
            passing = bisect_left(values, threshold) if strict else bisect_right(values, threshold)
            if moved < passing < len(rows):  # More rows answer True than before, but not all.
                for row in in_order[moved:passing]:
                    class_code = self.data.labels[row]
                    true_counts[class_code] += 1
                    false_counts[class_code] -= 1
                moved = passing
                between = values[moved - 1], values[moved]
                split = ThresholdSplit(attribute, threshold, strict, between)
                candidates.append(Candidate(split, [true_counts.copy(), false_counts.copy()]))
        if strict:  # There, a tie goes to the value of the earliest row.
            as_listed = pick(column, rows)
            candidates.sort(key=lambda candidate: as_listed.index(candidate.split.operand))
        return candidates

    def thresholds(self, rows: list[int], attribute: Attribute) -> list[float]:
        """Return the thresholds of an attribute to try on the rows, lowest first."""
        column = self.data.column(attribute)
        if self.options.thresholds == "value":
            return sorted(set(pick(column, rows)))
        if self.options.thresholds == "node-midpoint":
            return [midpoint(*pair) for pair in pairwise(sorted(set(pick(column, rows))))]
        # The lab's thresholds are found once, from the whole training set, and serve every node.
        if attribute not in self._fixed_thresholds:
            known = self.data.rows_with_value(attribute, self.all_rows)
            found = candidate_thresholds(pick(column, known), pick(self.data.labels, known))
            self._fixed_thresholds[attribute] = found
        return self._fixed_thresholds[attribute]

    def divide(self, rows: list[int], split: Split, gaps_to: int | None = None) -> list[list[int]]:
        """Return the rows of each branch. Those with no value go to `gaps_to`, or the largest."""
        branches, gaps = split.route(self.data.column(split.attribute), rows)
        place = largest([len(branch) for branch in branches]) if gaps_to is None else gaps_to
        branches[place] = sorted(branches[place] + gaps)
        return branches

    def class_counts(self, rows: list[int]) -> Counts:
        """Return how many of the rows have each class."""
        counts = [0] * len(self.data.target.values)
        for row in rows:
            counts[self.data.labels[row]] += 1
        return tuple(counts)

    def best_by_attribute(self, rows: list[int]) -> list[list[Candidate]]:
        """Return the best candidates of each attribute that gains anything on the rows."""
        return [best for each in self.data.attributes if (best := self.best_candidates(rows, each))]

    def row_numbers(self, rows: list[int]) -> list[int]:
        """Return where the rows are in the training set, which is how this search keeps them."""
        return rows
