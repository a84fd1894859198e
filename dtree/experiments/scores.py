"""How good a tree is: its scores beside a baseline, its size, and the worth of each attribute."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import fsum, sqrt
from typing import Any, TypedDict

from dtree.dataset import Dataset
from dtree.experiments.auc import Ranking, mean_area
from dtree.experiments.averages import mean
from dtree.id3.entropy import Counts, total_counts
from dtree.id3.estimates import probabilities
from dtree.id3.exact import exact_gain, in_bits
from dtree.id3.node import Node
from dtree.tree import DecisionTree

Report = dict[str, Any]  # What `summarize` returns, and `evaluate --json` prints.


class Measurement(TypedDict):
    """What one tree did on one test set. It is a plain dict, so that a worker can send it."""

    classes: tuple[str, ...]
    majority: str  # The most common class in training.
    train_correct: int
    train_rows: int
    confusion: dict[tuple[str, str], int]  # Test rows by true class and prediction.
    rankings: dict[str, Ranking]  # By class.
    size: dict[str, int]  # The tree's nodes, leaves and depth.
    gains: dict[str, float]  # By attribute, in bits for each training row.


def reached_counts(root: Node, test: Dataset) -> dict[Node, Counts]:
    """Return the class counts of the `test` rows at each node that any reach, from `root` down."""
    labels = test.labels
    reached: dict[Node, Counts] = {}
    for node, rows in reversed(list(root.visit(test))):  # Children come before their parents.
        if node.split:
            children = [child for child in node.children if child in reached]
            reached[node] = total_counts([reached[child] for child in children])
        else:
            counts = [0] * (test.target.missing + 1)
            for row in rows:
                counts[labels[row]] += 1
            reached[node] = tuple(counts[:-1])  # The last is of the rows with no class.
    return reached


def measure(tree: DecisionTree, test: Dataset) -> Measurement:
    """Return the measurement of a trained `tree` on the `test` rows."""
    root = tree.root
    target = tree.target
    test = tree.conform(test, scored=True)
    nodes = list(root.walk())
    leaves = [node for node, _ in nodes if node.split is None]
    depth = max(depth for _, depth in nodes)

    estimates = probabilities(root, tree.options)
    confusion = Counter[tuple[str, str]]()
    rankings: dict[str, Ranking] = {name: [] for name in target.values}
    for node, counts in reached_counts(root, test).items():
        if node.split:
            continue
        for true_class, count in zip(test.target.values, counts):
            if count > 0:
                confusion[true_class, node.label] += count
        size = sum(counts)
        for name, probability, count in zip(target.values, estimates[node], counts):
            rankings[name].append((probability, count, size - count))

    return {
        "classes": test.target.values,
        "majority": Node.leaf(root.counts, target.values).label,
        "train_correct": sum(leaf.counts[target.codes[leaf.label]] for leaf in leaves),
        "train_rows": root.size,
        "confusion": dict(confusion),
        "rankings": rankings,
        "size": {"nodes": len(nodes), "leaves": len(leaves), "depth": depth},
        "gains": attribute_gains(tree),
    }


def attribute_gains(tree: DecisionTree) -> dict[str, float]:
    """Return what the splits on each attribute of `tree` gain, in bits for each training row."""
    gains = {attribute.name: 0 for attribute in tree.attributes}
    for node, _ in tree.root.walk():
        if node.split:
            branches = [child.counts for child in node.children]
            gains[node.split.attribute.name] += exact_gain(branches)
    return {name: in_bits(gain, tree.root.size) for name, gain in gains.items()}


def importance(gains: dict[str, float]) -> dict[str, float]:
    """Return each attribute's share of all the `gains`, the highest first."""
    total = fsum(gains.values())
    in_order = sorted(gains, key=lambda name: -gains[name])
    return {name: gains[name] / total if total else 0.0 for name in in_order}


def summarize(trials: Sequence[Measurement]) -> Report:
    """Combine the measurements in `trials`, one for each test set or fold, into one report.

    Accuracy, precision, recall and F1 are worked out from all the test rows together. The AUC and
    the tree's size are means over the trials. The baseline always answers the class that was most
    common in training.
    """
    all_names = [name for trial in trials for name in trial["classes"]]
    classes = list(dict.fromkeys(all_names))  # Each class once, in the order first met.
    confusion = Counter[tuple[str, str]]()
    gains: dict[str, float] = defaultdict(float)
    baseline_correct = 0
    for trial in trials:
        confusion.update(trial["confusion"])
        for (true_class, _), count in trial["confusion"].items():
            if true_class == trial["majority"]:
                baseline_correct += count
        for name, bits in trial["gains"].items():
            gains[name] += bits

    precision = {}
    recall = {}
    f1 = {}
    for name in classes:
        right = confusion[name, name]
        actual = sum(confusion[name, label] for label in classes)
        predicted = sum(confusion[true_class, name] for true_class in classes)
        precision[name] = _share(right, predicted)
        recall[name] = _share(right, actual)
        f1[name] = _share(2 * right, actual + predicted)  # The harmonic mean of those two.

    train_correct = sum(trial["train_correct"] for trial in trials)
    train_rows = sum(trial["train_rows"] for trial in trials)
    test_correct = sum(confusion[name, name] for name in classes)
    test_rows = confusion.total()
    return {
        "train": _score(train_correct, train_rows),
        "test": _score(test_correct, test_rows),
        "baseline": {"label": trials[0]["majority"], **_score(baseline_correct, test_rows)},
        "balanced_accuracy": mean(share for share in recall.values() if share is not None),
        "auc": _auc(trials, classes),
        "classes": classes,
        "confusion": [[confusion[name, label] for label in classes] for name in classes],
        "precision": precision,
        "recall": recall,
        "f1": f1,
        "nodes": mean(trial["size"]["nodes"] for trial in trials),
        "leaves": mean(trial["size"]["leaves"] for trial in trials),
        "depth": mean(trial["size"]["depth"] for trial in trials),
        "importance": importance(gains),
    }


def _auc(trials: Sequence[Measurement], classes: Sequence[str]) -> float | None:
    """Return the mean AUC of the `trials`, over the `classes`."""
    areas = [mean_area(trial["rankings"].values()) for trial in trials]
    known = [area for area in areas if area is not None]
    if len(known) == len(trials):
        return mean(known)

    # A fold whose test rows have one class has no AUC, so all the folds are ranked together.
    pooled: dict[str, Ranking] = {name: [] for name in classes}
    for trial in trials:
        for name, ranking in trial["rankings"].items():
            pooled[name] += ranking
    return mean_area(pooled.values())


def _score(correct: int, rows: int) -> dict[str, float]:
    """Return the accuracy and error of getting `correct` answers out of `rows`."""
    return {
        "correct": correct,
        "rows": rows,
        "accuracy": correct / rows,
        "error": (rows - correct) / rows,
    }


def _share(part: float, whole: float) -> float | None:
    """Return `part` over `whole`, or None if the whole is 0."""
    return part / whole if whole else None


def standard_error(accuracy: float, rows: int) -> float:
    """Return the standard error of an `accuracy`, where `rows` is the size of the test set."""
    return sqrt(accuracy * (1 - accuracy) / rows)
