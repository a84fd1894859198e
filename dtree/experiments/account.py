"""Everything that `train` says about a table and its tuned tree, as plain values."""

from collections.abc import Iterable
from typing import Any

from dtree.dataset import Dataset
from dtree.experiments.findings import beats_baseline, copied_rows, likely_leak
from dtree.experiments.scores import Measurement, attribute_gains, importance, summarize
from dtree.id3.estimates import class_weights
from dtree.tree import DecisionTree

Account = dict[str, Any]  # What `train --json` prints. README.md describes each key.


def account_of(
    tree: DecisionTree, data: Dataset, measurements: list[Measurement], ignored: Iterable[str]
) -> Account:
    """Gather the facts for a report.

    Args:
        tree: The tuned tree.
        data: The rows that it learned from.
        measurements: How the trees of the tuning folds did. There may be none.
        ignored: The columns that the user left out.

    Returns:
        The facts, ready for JSON.
    """
    estimate = None
    is_better = None
    if measurements:
        estimate = {"folds": len(measurements), **summarize(measurements)}
        is_better = beats_baseline(estimate, tree.options.metric)
    return {
        "class": data.target.name,
        "rows": len(data),
        "columns": _columns(data, ignored),
        "options": tree.options._asdict(),
        "leaves": sum(1 for node, _ in tree.root.walk() if node.split is None),
        "importance": importance(attribute_gains(tree)),
        "cut_off": _cut_off(tree),
        "estimate": estimate,
        "beats_baseline": is_better,
        "likely_leak": likely_leak(tree.root),
        "copied_rows": copied_rows(data),
    }


def _columns(data: Dataset, ignored: Iterable[str]) -> list[dict[str, Any]]:
    """Return how each column of `data` was read, or why it was left out or `ignored`."""
    columns: list[dict[str, Any]] = []
    for attribute in data.attributes:
        columns.append(
            {
                "name": attribute.name,
                "type": "numeric" if attribute.numeric else "nominal",
                "values": len(attribute.values),
                "missing": data.count_missing(attribute),
            }
        )
    reasons = {**data.left_out, **dict.fromkeys(ignored, "--ignore")}
    for name, why in reasons.items():
        columns.append({"name": name, "type": "left out", "why": why})
    return columns


def _cut_off(tree: DecisionTree) -> dict[str, Any] | None:
    """Return the rarer of two classes, and the probability above which `tree` gives that label.

    With any other number of classes there is no single cut-off, and the result is None.
    """
    counts = tree.root.counts
    codes = [code for code, count in enumerate(counts) if count > 0]
    if len(codes) != 2:
        return None
    common, rare = sorted(codes, key=lambda code: -counts[code])
    weights = class_weights(counts, tree.options.metric)
    # The rare class wins where p * its weight is above (1 - p) * the other's weight.
    probability = weights[common] / (weights[common] + weights[rare])
    return {"class": tree.target.values[rare], "probability": probability}
