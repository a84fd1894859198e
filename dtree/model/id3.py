"""ID3: stop, choose, split, go on."""

from collections.abc import Sequence

from dtree.model.node import Node
from dtree.model.options import Options
from dtree.model.rows import Rows
from dtree.model.search import best_split

Bud = tuple[Node, Rows, int]  # A leaf that may yet grow, with its training rows and its depth.


def grow(bud: Bud, classes: Sequence[str], options: Options) -> None:
    """Grow the whole tree below `bud` under `options`, with labels from `classes`."""
    buds = [bud]
    while buds:  # A list in place of recursion, since a tree can be thousands of levels deep.
        buds += sprout(buds.pop(), classes, options)


def sprout(bud: Bud, classes: Sequence[str], options: Options) -> list[Bud]:
    """Split `bud` if `options` allow; return its children, labelled from `classes`, as buds."""
    node, rows, depth = bud

    # Stop if the rows have one class, or a limit is reached.
    if options.reason_to_stop(node.counts, depth):
        return []

    # Choose the split with the highest information gain. Stop if none has any.
    choice = best_split(rows)
    if choice is None:
        return []
    split, branches = choice
    if not options.allows(branch.counts for branch in branches):
        return []

    # Split. Each child takes its plurality class, or this node's if it has no rows.
    node.split = split
    node.children = [Node(branch.counts, classes, node.label) for branch in branches]

    # Go on with each child.
    return [(child, branch, depth + 1) for child, branch in zip(node.children, branches)]
