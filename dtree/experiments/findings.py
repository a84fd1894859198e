"""What an analyst should know before trusting a tree: a baseline as good, a leak, copied rows."""

from array import array
from collections.abc import Iterable

from dtree.dataset import Dataset
from dtree.experiments.scores import Report, standard_error
from dtree.id3.exact import exact_gain, impurity
from dtree.id3.node import Node

_LEAK_SHARE = 0.8  # One attribute that removes this much of the class's entropy is suspect.
_FEWEST_ROWS_FOR_LEAK = 30  # With fewer, one attribute may do that by chance.
_USEFUL_AUC = 0.6  # From here up, the tree ranks rows clearly better than chance.


def beats_baseline(report: Report, metric: str) -> bool:
    """Return whether the labels in `report` beat always giving the usual one, under `metric`.

    The lead must be more than one standard error, or it could well be luck.
    """
    score, baseline = score_and_baseline(report, metric)
    return score - baseline > standard_error(score, report["test"]["rows"])


def score_and_baseline(report: Report, metric: str) -> tuple[float, float]:
    """Return the score in `report` that `metric` chooses labels for, and the baseline's."""
    if metric == "accuracy":
        return report["test"]["accuracy"], report["baseline"]["accuracy"]
    return report["balanced_accuracy"], balanced_baseline(report)


def balanced_baseline(report: Report) -> float:
    """Return the balanced accuracy of always giving one label, for the classes in `report`."""
    tested_classes = [name for name, recall in report["recall"].items() if recall is not None]
    return 1 / len(tested_classes)


def ranks_usefully(report: Report) -> bool:
    """Return whether the probabilities in `report` tell the classes apart."""
    return report["auc"] is not None and report["auc"] >= _USEFUL_AUC


def likely_leak(root: Node) -> str | None:
    """Return the attribute that by itself all but gives the class away at `root`, if one does."""
    if root.split is None or root.size < _FEWEST_ROWS_FOR_LEAK:
        return None
    # Such an attribute would win at the root. Add up its gains until another is asked about.
    name = root.split.attribute.name
    gain = 0
    pending = [root]
    while pending:
        node = pending.pop()
        if node.split and node.split.attribute.name == name:
            gain += exact_gain([child.counts for child in node.children])
            pending += node.children
    return name if gain >= _LEAK_SHARE * impurity(root.counts) else None


def copied_rows(data: Dataset) -> int:
    """Return how many rows of `data` are the same as an earlier row, class and all."""
    columns: list[Iterable[float]] = [data.labels]
    for attribute in data.attributes:
        column = data.column(attribute)
        if attribute.numeric:
            # A missing number is NaN, which does not equal itself. As whole numbers, its bits do.
            column = array("q", array("d", column).tobytes())
        columns.append(column)
    # Hashes take far less memory than the rows would, and two different rows next to never clash.
    distinct = set(map(hash, zip(*columns)))
    return len(data) - len(distinct)
