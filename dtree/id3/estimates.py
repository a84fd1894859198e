"""Each node's class probabilities, and the labels that follow from them."""

from collections.abc import Sequence

from dtree.id3.entropy import Counts
from dtree.id3.node import Node, largest
from dtree.id3.options import Options

Estimates = dict[Node, list[float]]  # The probability of each class at each node.

# A class with fewer training rows than this may be a mistyped label, so it is not weighted up.
FEWEST_ROWS_TO_WEIGHT = 10


def probabilities(root: Node, options: Options) -> Estimates:
    """Return the probability of each class at `root` and each node below it.

    These are a node's class shares, or its parent's probabilities if it has no rows. Of the
    `options`, only smoothing changes them.
    """
    estimates = {root: _shares(root.counts)}
    for parent, _ in root.walk():
        for child in parent.children:
            if child.size == 0:
                estimates[child] = estimates[parent]
            elif options.smoothing == 0:
                estimates[child] = _shares(child.counts)
            else:
                estimates[child] = _smoothed(child, parent, estimates[parent], options.smoothing)
    return estimates


def _shares(counts: Counts) -> list[float]:
    """Return each of the class `counts` as a share of their total."""
    size = sum(counts)
    return [count / size for count in counts]


def _smoothed(child: Node, parent: Node, start: list[float], smoothing: float) -> list[float]:
    """Move from a parent's probabilities part of the way towards its child's class shares.

    A split of few rows may be chance, so the fewer rows the parent has, the less of the change in
    shares is believed. This is known as hierarchical shrinkage.

    Args:
        child: The node whose probabilities are wanted.
        parent: The node above it.
        start: The parent's probabilities.
        smoothing: The number of rows at which half of a change is believed.

    Returns:
        The child's probabilities.
    """
    child_size = child.size
    parent_size = parent.size
    believed = parent_size / (parent_size + smoothing)
    return [
        probability + believed * (child_count / child_size - parent_count / parent_size)
        for probability, child_count, parent_count in zip(start, child.counts, parent.counts)
    ]


def class_weights(training_counts: Counts, metric: str) -> list[float]:
    """Return what a row of each class counts for under `metric`, given the `training_counts`.

    For accuracy all rows count alike. Otherwise all classes do, so a rare class's rows count more.

    >>> class_weights((900, 100, 1), "balanced-accuracy")
    [1.0, 9.0, 1.0]
    """
    weights = []
    for count in training_counts:
        if metric == "accuracy" or count < FEWEST_ROWS_TO_WEIGHT:
            weights.append(1.0)
        else:
            weights.append(max(training_counts) / count)
    return weights


def relabel(root: Node, classes: Sequence[str], options: Options) -> None:
    """Give each node from `root` down the best of the `classes` under the `options`.

    For accuracy that is the most probable class. For the other metrics it is the class with the
    highest probability times weight, among those that the node's rows have.
    """
    if not options.adjusts_shares:  # Each node has its most common class already.
        return
    estimates = probabilities(root, options)
    weights = class_weights(root.counts, options.metric)
    for node, _ in root.walk():
        if node.size == 0:  # It keeps its parent's label, which the end of this loop gave it.
            continue
        merits = []
        for probability, weight, count in zip(estimates[node], weights, node.counts):
            if count == 0 and options.metric != "accuracy":
                merits.append(0.0)
            else:
                merits.append(probability * weight)
        node.label = classes[largest(merits)]
        for child in node.children:
            child.label = node.label
