"""Each node's class probabilities, and the labels that follow from them."""

from collections.abc import Sequence
from math import fsum

from dtree.id3.node import Node
from dtree.id3.options import Options


def probabilities(root: Node, options: Options) -> dict[Node, list[float]]:
    """Return the probability of each class at each node below a root, under the options.

    Plainly, these are a node's class shares, or its parent's if it is empty. With smoothing, a
    child moves from its parent's estimate only part of the way, the less so the fewer rows the
    parent has. Unless the metric is accuracy, the classes are then weighted equally.
    """
    shares = {root: [count / root.size for count in root.counts]}
    for node, _ in root.walk():
        rows, above = node.size, shares[node]
        for child in node.children:
            if not (size := child.size):
                shares[child] = above
            elif not options.smoothing:
                shares[child] = [count / size for count in child.counts]
            else:
                step = rows / (rows + options.smoothing)
                moves = zip(above, child.counts, node.counts)
                shares[child] = [
                    each + step * (new / size - old / rows) for each, new, old in moves
                ]
    if options.metric != "accuracy":
        for node, its in shares.items():
            weighted = [each / count if count else 0.0 for each, count in zip(its, root.counts)]
            total = fsum(weighted)
            shares[node] = [each / total for each in weighted]
    return shares


def relabel(root: Node, classes: Sequence[str], options: Options) -> None:
    """Give each node below a root the most probable of the classes under the options."""
    if options.adjusts_shares:  # Else it has that label already.
        for node, its in probabilities(root, options).items():
            node.label = classes[its.index(max(its))]


def merge_alike(root: Node) -> None:
    """Make a leaf of each node below a root whose leaves all have its own label."""
    for node, _ in reversed(list(root.walk())):
        if all(child.split is None and child.label == node.label for child in node.children):
            node.split, node.children = None, ()
