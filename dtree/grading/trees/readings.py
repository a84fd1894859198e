"""The honest *readings* of the handout, which differ in how thresholds are found.

The order of counts, empty branches and splits with no gain need no entry here, since tree_check.py
allows for them under every reading.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from dtree.grading.trees.variants import PairRule, ThresholdRule, Variant


def every_pair(values: Sequence[Any], labels: Sequence[Any]) -> list[tuple[Any, Any]]:
    """Return all the neighbouring `values` of some rows, whatever their `labels`."""
    return list(pairwise(sorted(set(values))))


def neighbouring_rows(by_class: bool, equal_values: bool) -> PairRule:
    """Make the rule that sorts the rows, and pairs neighbours whose classes differ.

    Args:
        by_class: Whether rows of equal value are sorted by class, or stay in the file's order.
        equal_values: Whether two rows of equal value are a pair too.

    Returns:
        The rule.
    """

    def pairs(values: Sequence[Any], labels: Sequence[Any]) -> list[tuple[Any, Any]]:
        """Return the pairs of values for the rows with these `values` and `labels`."""
        rows = list(zip(values, labels))
        if by_class:
            rows.sort()
        else:
            rows.sort(key=lambda row: row[0])
        found = []
        for (lower, lower_label), (upper, upper_label) in pairwise(rows):
            if lower_label != upper_label and (equal_values or lower != upper):
                found.append((lower, upper))
        return found

    return pairs


def _all_readings() -> dict[str, Variant]:
    """Return every reading by its description, which is empty for ours. Ours comes first."""
    rules = {"": ThresholdRule(), "every midpoint": ThresholdRule(every_pair)}
    for equal_values in (False, True):
        start = "midpoints where the class changes between rows sorted by value"
        end = ", even equal ones" if equal_values else ""
        by_class = neighbouring_rows(True, equal_values)
        rules[start + end] = ThresholdRule(neighbouring_rows(False, equal_values))
        rules[f"{start} and class{end}"] = ThresholdRule(by_class)
        rules[f"{start} and label{end}"] = ThresholdRule(by_class, sorts_labels_as_text=True)

    readings = {}
    for description, rule in rules.items():
        readings[description] = Variant(rule)
        again = "thresholds found again at each node"
        if description:
            again += f"; {description}"
        readings[again] = Variant(rule._replace(at_each_node=True))
    return readings


READINGS = _all_readings()

# The reading that each value of --thresholds stands for.
OWN_READINGS = {
    "midpoint": Variant(),
    "node-midpoint": Variant(ThresholdRule(every_pair, at_each_node=True)),
    "value": Variant(None),
}
