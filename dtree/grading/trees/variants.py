"""A *variant*: ID3 with some small changes. Every honest reading and every slip is one."""

from collections.abc import Callable, Hashable, Sequence
from math import isnan
from typing import Any, NamedTuple

from dtree.data.attribute import Attribute
from dtree.dataset import Dataset
from dtree.id3.entropy import Branches
from dtree.id3.exact import exact_gain
from dtree.id3.options import Options
from dtree.id3.search import PlainSearch, class_changes, midpoint
from dtree.id3.splits import Split

# From the values and labels of some rows to the pairs of values that give a threshold.
PairRule = Callable[[Sequence[Any], Sequence[Any]], list[tuple[Any, Any]]]


class ThresholdRule(NamedTuple):
    """How thresholds are found. The defaults are ours.

    Attributes:
        pairs: Chooses the pairs of values that give a threshold.
        at_each_node: Whether that is done again with each node's rows.
        between: Makes the threshold from a pair.
        sort_key: What a value is sorted as.
        sorts_labels_as_text: Whether rows that are sorted by class too go by the labels' text,
            rather than by their declared order.
        uses_test_rows: Whether the test rows are among the rows.
    """

    pairs: PairRule = class_changes
    at_each_node: bool = False
    between: Callable[[float, float], float] = midpoint
    sort_key: Callable[[float], Any] = float
    sorts_labels_as_text: bool = False
    uses_test_rows: bool = False


class Variant(NamedTuple):
    """One way in which a program may grow and print its tree. The defaults are ours.

    Attributes:
        thresholds: How thresholds are found. None stands for --thresholds value.
        score: What a split is judged by, given the class counts of its branches.
        depth_limit: Turns the limit that was asked for into the one that is used.
        first_row: The first training row that is read.
        attributes: The attributes that are tried.
        used_up: What a split takes off the list of things to try further down.
        shares_list: Whether that is gone for later siblings too.
        swaps_branches: Whether True is printed for False.
        takes_minority: Whether a leaf is labelled with its least common class.
    """

    thresholds: ThresholdRule | None = ThresholdRule()
    score: Callable[[Branches], float] = exact_gain
    depth_limit: Callable[[int | None], int | None] | None = None
    first_row: int = 0
    attributes: slice = slice(None)
    used_up: Callable[[Split], Hashable] | None = None
    shares_list: bool = False
    swaps_branches: bool = False
    takes_minority: bool = False

    def searches_like(self, other: "Variant") -> bool:
        """Return whether this variant and the `other` find the same best split of any rows."""
        return (
            self.thresholds == other.thresholds
            and self.score is other.score
            and self.attributes == other.attributes
            and self.used_up is other.used_up
        )


class VariedSearch(PlainSearch):
    """The plain search, with thresholds found by another rule."""

    def __init__(
        self, data: Dataset, options: Options, rule: ThresholdRule | None, test: Dataset | None
    ) -> None:
        """Prepare the search.

        Args:
            data: The training set.
            options: The options of learning.
            rule: How thresholds are found. None stands for --thresholds value.
            test: The test rows, if the rule uses them.
        """
        own_rule = "value" if rule is None else "midpoint"
        super().__init__(data, options._replace(thresholds=own_rule))
        self._rule = rule
        self._test = test

    def thresholds(self, rows: list[int], attribute: Attribute) -> list[float]:
        """Return the thresholds of `attribute` to try on the `rows`, lowest first."""
        if self._rule is None:
            return super().thresholds(rows, attribute)
        if self._rule.at_each_node:
            return self._find(self._rule, rows, attribute)
        if attribute not in self._fixed_thresholds:
            self._fixed_thresholds[attribute] = self._find(self._rule, self.all_rows, attribute)
        return self._fixed_thresholds[attribute]

    def _find(self, rule: ThresholdRule, rows: Sequence[int], attribute: Attribute) -> list[float]:
        """Return the thresholds that `rule` finds for `attribute` among the training `rows`."""
        sources = [(self.data, rows)]
        if self._test:
            sources.append((self._test, range(len(self._test))))

        values: list[Any] = []
        labels: list[Any] = []
        for data, source_rows in sources:
            known = data.rows_with_value(attribute, source_rows)
            column = data.column(attribute)
            values += [rule.sort_key(column[row]) for row in known]
            if rule.sorts_labels_as_text:
                classes = data.classes()
                labels += [classes[row] or "" for row in known]
            else:
                labels += [data.labels[row] for row in known]

        thresholds = set()
        for pair in rule.pairs(values, labels):
            lower, upper = sorted(map(float, pair))
            thresholds.add(rule.between(lower, upper))
        # A floor division of an infinite value is NaN, which is no threshold.
        return sorted(threshold for threshold in thresholds if not isnan(threshold))
