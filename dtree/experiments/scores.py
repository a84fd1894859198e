"""How good a tree is: its scores beside a baseline, its size, and the worth of each attribute."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import fsum, sqrt
from typing import Any, TypedDict

from dtree.dataset import Dataset
from dtree.id3.entropy import Counts
from dtree.id3.estimates import probabilities
from dtree.id3.exact import exact_gain, in_bits
from dtree.id3.node import Node
from dtree.tree import DecisionTree

# For one class, at each leaf: its probability, and how many test rows are and are not of it.
Ranking = list[tuple[float, int, int]]


class Measurement(TypedDict):
    """What one tree did on one test set."""

    classes: tuple[str, ...]
    majority: str  # The most common class in training.
    train_correct: int
    train_rows: int
    confusion: dict[tuple[str, str], int]  # Test rows by true class and prediction.
    rankings: dict[str, Ranking]
    size: dict[str, int]
    gains: dict[str, float]  # By attribute, in bits for each training row.


def reached_counts(root: Node, test: Dataset) -> dict[Node, Counts]:
    """Return the class counts of the test rows that reach each node below a root, if any do."""
    found: dict[Node, Counts] = {}
    for node, rows in reversed(list(root.visit(test))):
        if node.split:
            found[node] = tuple(
                map(sum, zip(*[found[each] for each in node.children if each in found]))
            )
        else:
            counts = [0] * (test.target.missing + 1)
            for row in rows:
                counts[test.labels[row]] += 1
            found[node] = tuple(counts[:-1])
    return found


def rankings(leaves: Iterable[tuple[Sequence[float], Counts]]) -> list[Ranking]:
    """Return the ranking of each class, given each leaf's probabilities and test counts."""
    by_leaf = (
        [(each, count, size - count) for each, count in zip(its, counts)]
        for its, counts in leaves
        for size in [sum(counts)]
    )
    return list(map(list, zip(*by_leaf)))


def area_under_curve(by_class: Iterable[Ranking]) -> float | None:
    """Return how often a row of a class is ranked above another row, as a mean over the classes.

    A tie counts half. Return None if no class has both kinds of row.

    >>> area_under_curve([[(0.9, 2, 0), (0.5, 1, 1), (0.1, 0, 1)]])
    0.9166666666666666
    """
    areas = []
    for ranking in by_class:
        tied: dict[float, list[int]] = defaultdict(lambda: [0, 0])
        for probability, of_class, others in ranking:
            tied[probability][0] += of_class
            tied[probability][1] += others
        above, all_of_class, others_below = 0.0, 0, 0
        for _, (of_class, others) in sorted(tied.items()):
            above += of_class * (others_below + others / 2)
            all_of_class, others_below = all_of_class + of_class, others_below + others
        if all_of_class and others_below:
            areas.append(above / (all_of_class * others_below))
    return mean(areas) if areas else None


def measure(tree: DecisionTree, test: Dataset) -> Measurement:
    """Return the measurement of a trained tree on test rows."""
    root, test, target = tree.root, tree.conform(test, scored=True), tree.target
    nodes = list(root.walk())
    leaves = [node for node, _ in nodes if node.split is None]
    gains = dict.fromkeys((attribute.name for attribute in tree.attributes), 0)
    for node, _ in nodes:
        if node.split:
            gains[node.split.attribute.name] += exact_gain(
                [child.counts for child in node.children]
            )
    reached = {
        leaf: counts for leaf, counts in reached_counts(root, test).items() if not leaf.split
    }
    confusion = Counter[tuple[str, str]]()
    for leaf, counts in reached.items():
        for true, count in zip(test.target.values, counts):
            if count:
                confusion[true, leaf.label] += count
    estimates = probabilities(root, tree.options)
    return {
        "classes": test.target.values,
        "majority": Node.leaf(root.counts, target.values).label,
        "train_correct": sum(leaf.counts[target.codes[leaf.label]] for leaf in leaves),
        "train_rows": root.size,
        "confusion": dict(confusion),
        "rankings": dict(
            zip(target.values, rankings((estimates[leaf], its) for leaf, its in reached.items()))
        ),
        "size": {"nodes": len(nodes), "leaves": len(leaves), "depth": max(d for _, d in nodes)},
        "gains": {name: in_bits(amount, root.size) for name, amount in gains.items()},
    }


def summarize(trials: Sequence[Measurement]) -> dict[str, Any]:
    """Return the report on some trials, as for JSON. Rows are pooled; sizes and AUC are means."""
    classes = list(dict.fromkeys(name for trial in trials for name in trial["classes"]))
    confusion, usual = Counter[tuple[str, str]](), 0
    gains: dict[str, float] = defaultdict(float)
    for trial in trials:
        confusion.update(trial["confusion"])
        usual += sum(n for (true, _), n in trial["confusion"].items() if true == trial["majority"])
        for name, bits in trial["gains"].items():
            gains[name] += bits
    matrix = [[confusion[true, label] for label in classes] for true in classes]
    right = [confusion[name, name] for name in classes]
    actual, predicted = list(map(sum, matrix)), list(map(sum, zip(*matrix)))
    recall = list(map(_share, right, actual))
    f1 = [_share(2 * hits, one + other) for hits, one, other in zip(right, actual, predicted)]
    total_gain = fsum(gains.values())
    return {
        "train": _score(*(sum(t[k] for t in trials) for k in ("train_correct", "train_rows"))),
        "test": _score(sum(right), confusion.total()),
        "baseline": {"label": trials[0]["majority"], **_score(usual, confusion.total())},
        "balanced_accuracy": mean(each for each in recall if each is not None),
        "auc": _mean_area(trials, classes),
        "classes": classes,
        "confusion": matrix,
        "precision": dict(zip(classes, map(_share, right, predicted))),
        "recall": dict(zip(classes, recall)),
        "f1": dict(zip(classes, f1)),
        **{key: mean(trial["size"][key] for trial in trials) for key in trials[0]["size"]},
        "importance": {
            name: _share(gains[name], total_gain) or 0.0
            for name in sorted(gains, key=lambda name: -gains[name])
        },
    }


def _mean_area(trials: Sequence[Measurement], classes: Sequence[str]) -> float | None:
    """Return the mean AUC of trials or, if one has none, the AUC of their classes pooled."""
    areas = [area_under_curve(trial["rankings"].values()) for trial in trials]
    if None not in areas:
        return mean(area or 0 for area in areas)
    return area_under_curve(
        [leaf for trial in trials for leaf in trial["rankings"].get(name, ())] for name in classes
    )


def _score(correct: int, rows: int) -> dict[str, float]:
    """Return the figures for so many correct answers on so many rows."""
    return {
        "correct": correct,
        "rows": rows,
        "accuracy": correct / rows,
        "error": (rows - correct) / rows,
    }


def _share(part: float, whole: float) -> float | None:
    """Return a part over its whole, or None if there is no whole."""
    return part / whole if whole else None


def mean(values: Iterable[float]) -> float:
    """Return the mean of some values."""
    listed = list(values)
    return fsum(listed) / len(listed)


def deviation(values: Sequence[float]) -> float:
    """Return the sample standard deviation of some values, or 0 if they are all alike."""
    if min(values) == max(values):
        return 0.0
    centre = mean(values)
    return sqrt(fsum((value - centre) ** 2 for value in values) / (len(values) - 1))


def standard_error(accuracy: float, rows: int) -> float:
    """Return the standard error of an accuracy that was measured on so many rows."""
    return sqrt(accuracy * (1 - accuracy) / rows)
