"""The lab's two output files: a tree's text, and a list of labels."""

from collections.abc import Iterable

from dtree.id3.node import Node
from dtree.id3.splits import counts_text, quoted

INDENT = "|\t"


def tree_text(root: Node) -> str:
    """Return the .tree file for the tree at `root`: a line for each node, parents first.

    A line has the branch that leads to the node, its class counts, and its label if it is a leaf.
    """
    lines = []
    # A stack of the nodes still to write, each with the start of its line and its depth.
    pending = [(root, "", 0)]
    while pending:
        node, start, depth = pending.pop()
        if node.split is None:
            lines.append(f"{start}{counts_text(node.counts)}: {quoted(node.label)}\n")
            continue
        lines.append(f"{start}{counts_text(node.counts)}\n")
        indent = INDENT * depth
        branches = list(zip(node.split.branch_names(), node.children))
        for name, child in reversed(branches):  # So that the first branch is on top of the stack.
            pending.append((child, f"{indent}{name} ", depth + 1))
    return "".join(lines)


def labels_text(labels: Iterable[str]) -> str:
    """Return the .labels file for some predicted `labels`: one on each line."""
    lines = []
    for label in labels:
        lines.append(label_text(label) + "\n")
    return "".join(lines)


def label_text(label: str) -> str:
    """Return a `label` as a .labels file holds it: as it is, unless it would break the line."""
    if "\n" in label or "\r" in label:
        return quoted(label)
    return label


def counts_order(classes: Iterable[str]) -> str:
    """Return the sentence that tells which of the `classes` each count belongs to."""
    return f"Counts are in the order {', '.join(map(quoted, classes))}."
