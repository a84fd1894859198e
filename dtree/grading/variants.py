"""The ways in which a student's ID3 may differ from ours: honest *readings*, and *slips*.

Each is a `Variant`, a small change to the plain search. To add one, add a line to a table below.
"""

from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from dtree.data.attribute import Attribute, number_text, pick
from dtree.data.dataset import Dataset
from dtree.id3.entropy import entropy, total_counts
from dtree.id3.exact import exact_gain
from dtree.id3.options import Options
from dtree.id3.search import PlainSearch, class_changes, midpoint
from dtree.id3.splits import Split

Branches = Sequence[Sequence[int]]
# From rows' values and labels to the pairs of neighbouring values that give a threshold.
Neighbours = Callable[[Sequence[Any], Sequence[Any]], list[tuple[Any, Any]]]


class Thresholds(NamedTuple):
    """How thresholds are found."""

    neighbours: Neighbours = class_changes
    at_each_node: bool = False
    between: Callable[[float, float], float] = midpoint
    sorted_as: Callable[[float], Any] = float
    labelled_as: str = "code"  # Where rows are sorted by class too: its "code", or its "text".
    with_test_rows: bool = False


class Variant(NamedTuple):
    """An ID3. The defaults are ours."""

    thresholds: Thresholds | None = Thresholds()  # None for --thresholds value.
    score: Callable[[Branches], float] = exact_gain
    extra_depth: int = 0
    first_row: int = 0
    attributes: slice = slice(None)
    used_up: Callable[[Split], Hashable] | None = None  # What a split takes off the list to try.
    shared_list: bool = False  # Whether that is gone for later siblings too.
    swapped: bool = False
    minority: bool = False
    predicts: str = "<="  # Or "<", or "the truth".
    must_try: Neighbours | None = None  # If only some of the thresholds need have been tried.


class Slip(NamedTuple):
    """A mistake: its name, what to look for in the program, and how it changes a variant."""

    name: str
    advice: str
    changes: dict[str, Any]

    def of(self, reading: Variant) -> Variant:
        """Return a reading with this slip made in it."""
        own = {name: each for name, each in self.changes.items() if name in Variant._fields}
        rest = {name: each for name, each in self.changes.items() if name not in own}
        return reading._replace(
            thresholds=reading.thresholds and reading.thresholds._replace(**rest), **own
        )


def every_pair(values: Sequence[Any], labels: Sequence[Any]) -> list[tuple[Any, Any]]:
    """Return all the neighbouring values of some rows, whatever their labels."""
    return list(pairwise(sorted(set(values))))


def neighbouring_rows(by_class: bool, equal_values: bool) -> Neighbours:
    """Return the rule that sorts rows, perhaps by class too, and pairs those whose classes differ.

    It may or may not pair rows of equal values.
    """

    def neighbours(values: Sequence[Any], labels: Sequence[Any]) -> list[tuple[Any, Any]]:
        """Return the pairs of values for rows with these values and labels."""
        rows = sorted(zip(values, labels), key=None if by_class else lambda row: row[0])
        pairs = ((a, b) for (a, one), (b, other) in pairwise(rows) if one != other)
        return [(a, b) for a, b in pairs if a != b or equal_values]

    return neighbours


def in_any_order(surely: bool) -> Neighbours:
    """Return the rule for the pairs that a sort may give, or surely does, if it shuffles equals."""

    def neighbours(values: Sequence[Any], labels: Sequence[Any]) -> list[tuple[Any, Any]]:
        """Return the pairs of values for rows with these values and labels."""
        mixed = {a for (a, _), (b, _) in pairwise(sorted(set(zip(values, labels)))) if a == b}
        if surely:
            return [pair for pair in class_changes(values, labels) if mixed.isdisjoint(pair)]
        return [*class_changes(values, labels), *zip(mixed, mixed)]

    return neighbours


def gini_gain(branches: Branches) -> float:
    """Return how far branches with these class counts lower the Gini index, times their rows."""
    purity = [
        sum(n * n for n in each) / (sum(each) or 1) for each in (total_counts(branches), *branches)
    ]
    return round(sum(purity[1:]) - purity[0], 9)


def unweighted_gain(branches: Branches) -> float:
    """Return the entropy of some branches' class counts together, less their plain mean."""
    return round(entropy(total_counts(branches)) - sum(map(entropy, branches)) / len(branches), 9)


_ROWS = "midpoints where the class changes between rows sorted by value"
_MIDPOINTS = {
    "": Thresholds(),
    "every midpoint": Thresholds(every_pair),
    _ROWS: Thresholds(neighbouring_rows(False, False)),
    f"{_ROWS} and class": Thresholds(neighbouring_rows(True, False)),
    f"{_ROWS} and label": Thresholds(neighbouring_rows(True, False), labelled_as="text"),
    f"{_ROWS}, even equal ones": Thresholds(neighbouring_rows(False, True)),
    f"{_ROWS} and class, even equal ones": Thresholds(neighbouring_rows(True, True)),
    f"{_ROWS} and label, even equal ones": Thresholds(
        neighbouring_rows(True, True), labelled_as="text"
    ),
}
# By name, which is empty for ours. The order of counts, empty branches and splits with no gain need
# no entry here: review.py allows for them under each reading.
READINGS = {
    "; ".join(filter(None, [when, which])): Variant(rule._replace(at_each_node=bool(when)))
    for which, rule in _MIDPOINTS.items()
    for when in ("", "thresholds found again at each node")
}

_SHARED = "a used feature is removed from a list that sibling branches share; pass each a copy"
_UNWEIGHTED = "branch entropies are averaged without weights; weight each by its share of the rows"
SLIPS = [
    Slip(
        "too-deep",
        "the depth limit is one too deep; stop when depth >= limit, the root being at 0",
        {"extra_depth": 1},
    ),
    Slip(
        "too-shallow",
        "the depth limit is one too shallow; depth 1 still has one decision",
        {"extra_depth": -1},
    ),
    Slip(
        "first-row",
        "the first data row is skipped; look at the parser, just after @data",
        {"first_row": 1},
    ),
    Slip(
        "swapped",
        "True and False are swapped in print; True is the side where value <= threshold",
        {"swapped": True},
    ),
    Slip(
        "minority",
        "a leaf takes the minority label; look for a min or a < where it is chosen",
        {"minority": True},
    ),
    Slip(
        "floor-division",
        "thresholds are a floor division; write (a + b) / 2, not //",
        {"between": lambda a, b: (a + b) // 2},
    ),
    Slip(
        "lower-value",
        "a threshold is the lower value; take the midpoint of the two",
        {"between": min},
    ),
    Slip(
        "test-rows",
        "thresholds use the test rows; find them from the training set alone",
        {"with_test_rows": True},
    ),
    Slip(
        "text-sort",
        "numbers are sorted as text; turn them to floats before sorting",
        {"sorted_as": number_text},
    ),
    Slip(
        "last-attribute",
        "the last attribute is never tried; look at the range of that loop",
        {"attributes": slice(-1)},
    ),
    Slip(
        "numeric-once",
        "a numeric attribute is dropped after one use; it may be cut again lower down",
        {"used_up": lambda split: split.attribute},
    ),
    Slip("shared-list", _SHARED, {"used_up": lambda split: split.key, "shared_list": True}),
    Slip("shared-list", _SHARED, {"used_up": lambda split: split.attribute, "shared_list": True}),
    Slip(
        "gini",
        "splits are chosen by the Gini index; entropy is the sum of -p log2 p",
        {"score": gini_gain},
    ),
    Slip(
        "unweighted",
        _UNWEIGHTED,
        {"score": lambda branches: unweighted_gain(list(filter(any, branches)))},
    ),
    Slip("unweighted", _UNWEIGHTED, {"score": unweighted_gain}),
]
# This may be an honest program. It is not accepted, since too many wrong trees fit it as well.
UNSTABLE_SORT = Slip(
    "unstable-sort",
    "only thresholds beside repeated values are missed. If your sort may reorder equal values,"
    " as numpy.argsort does, make it stable or sort by class too, and tell your grader",
    {"neighbours": in_any_order(surely=False), "must_try": in_any_order(surely=True)},
)
# These leave the tree right.
LABEL_SLIPS = [
    Slip(
        "true-labels",
        "the file holds the true labels; write what the tree predicts",
        {"predicts": "the truth"},
    ),
    Slip(
        "strict-less",
        "prediction uses < for <=; a value equal to the threshold is True",
        {"predicts": "<"},
    ),
]


class VariedSearch(PlainSearch):
    """The plain search, with thresholds found in another way."""

    def __init__(
        self, data: Dataset, options: Options, rule: Thresholds | None, test: Dataset | None
    ) -> None:
        """Search the data under options and a rule, which may look at the test rows."""
        super().__init__(data, options if rule else options._replace(thresholds="value"))
        self._rule, self._test = rule, test

    def thresholds(self, rows: list[int], attribute: Attribute) -> list[float]:
        """Return the thresholds of an attribute to try on the rows, lowest first."""
        if self._rule is None:
            return super().thresholds(rows, attribute)
        if self._rule.at_each_node:
            return self._find(self._rule, rows, attribute)
        if attribute not in self._fixed_thresholds:
            self._fixed_thresholds[attribute] = self._find(self._rule, self.all_rows, attribute)
        return self._fixed_thresholds[attribute]

    def _find(self, rule: Thresholds, rows: Sequence[int], attribute: Attribute) -> list[float]:
        """Return the thresholds that a rule finds for an attribute among some training rows."""
        values: list[Any] = []
        labels: list[Any] = []
        extra = [(self._test, range(len(self._test)))] if self._test else []
        for data, chosen in [(self.data, rows), *extra]:
            known = data.rows_with_value(attribute, chosen)
            values += map(rule.sorted_as, pick(data.column(attribute), known))
            names = (
                [*data.target.values, ""]
                if rule.labelled_as == "text"
                else range(data.target.missing + 1)
            )
            labels += (names[data.labels[row]] for row in known)
        pairs = (sorted(map(float, pair)) for pair in rule.neighbours(values, labels))
        found = {rule.between(lower, upper) for lower, upper in pairs}
        return sorted(threshold for threshold in found if threshold == threshold)
