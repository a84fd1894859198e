"""How good a tree is: accuracy, confusion, size and the worth of each attribute."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import fsum, sqrt
from typing import Any, TypedDict

from dtree.data.dataset import Dataset
from dtree.id3.exact import exact_gain, in_bits
from dtree.tree import DecisionTree


class Measurement(TypedDict):
    """What one tree did on one test set."""

    classes: tuple[str, ...]
    train_correct: int
    train_rows: int
    confusion: dict[tuple[str, str], int]  # Test rows by true class and prediction.
    size: dict[str, int]
    gains: dict[str, float]  # By attribute, in bits for each training row.


def measure(tree: DecisionTree, test: Dataset) -> Measurement:
    """Return the measurement of the trained `tree` on `test`."""
    nodes = list(tree.root.walk())
    leaves = [node for node, _ in nodes if node.split is None]
    gains = dict.fromkeys((attribute.name for attribute in tree.attributes), 0)
    for node, _ in nodes:
        if node.split:
            gains[node.split.attribute.name] += exact_gain(
                [child.counts for child in node.children]
            )
    pairs = Counter(zip(test.classes(), tree.predict(test)))
    rows = tree.root.size
    return {
        "classes": test.target.values,
        "train_correct": sum(max(leaf.counts) for leaf in leaves),
        "train_rows": rows,
        "confusion": {(true, label): n for (true, label), n in pairs.items() if true is not None},
        "size": {"nodes": len(nodes), "leaves": len(leaves), "depth": max(d for _, d in nodes)},
        "gains": {name: in_bits(amount, rows) for name, amount in gains.items()},
    }


def summarize(trials: Sequence[Measurement]) -> dict[str, Any]:
    """Return the report on `trials`, as for JSON. Rows are pooled, and sizes averaged."""
    classes = list(dict.fromkeys(name for trial in trials for name in trial["classes"]))
    confusion: Counter[tuple[str, str]] = Counter()
    gains: dict[str, float] = {}
    for trial in trials:
        confusion.update(trial["confusion"])
        gains.update({name: gains.get(name, 0) + bits for name, bits in trial["gains"].items()})
    matrix = [[confusion[true, label] for label in classes] for true in classes]
    right = [confusion[name, name] for name in classes]
    total_gain = fsum(gains.values())
    return {
        "train": _score(*(sum(t[k] for t in trials) for k in ("train_correct", "train_rows"))),
        "test": _score(sum(right), confusion.total()),
        "classes": classes,
        "confusion": matrix,
        "precision": dict(zip(classes, map(_share, right, map(sum, zip(*matrix))))),
        "recall": dict(zip(classes, map(_share, right, map(sum, matrix)))),
        **{key: mean(trial["size"][key] for trial in trials) for key in trials[0]["size"]},
        "importance": {
            name: _share(gains[name], total_gain) or 0.0
            for name in sorted(gains, key=lambda name: -gains[name])
        },
    }


def _score(correct: int, rows: int) -> dict[str, float]:
    """Return the figures for `correct` answers on `rows` rows."""
    return {
        "correct": correct,
        "rows": rows,
        "accuracy": correct / rows,
        "error": (rows - correct) / rows,
    }


def _share(part: float, whole: float) -> float | None:
    """Return `part` over `whole`, or None if there is no whole."""
    return part / whole if whole else None


def mean(values: Iterable[float]) -> float:
    """Return the mean of `values`."""
    listed = list(values)
    return fsum(listed) / len(listed)


def deviation(values: Sequence[float]) -> float:
    """Return the sample standard deviation of `values`, or 0 if they are all alike."""
    if min(values) == max(values):
        return 0.0
    centre = mean(values)
    return sqrt(fsum((value - centre) ** 2 for value in values) / (len(values) - 1))


def standard_error(accuracy: float, rows: int) -> float:
    """Return the standard error of an `accuracy` measured on `rows` rows."""
    return sqrt(accuracy * (1 - accuracy) / rows)
