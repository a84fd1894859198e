"""The lab's two output files: a tree's text, and a list of labels."""

from collections.abc import Iterable
from functools import cache

from dtree.id3.node import Node
from dtree.id3.splits import quoted

INDENT = "|\t"


def tree_text(root: Node) -> str:
    """Return the .tree file for the tree at a root: a line for each node, in pre-order.

    A line has the branch that leads to the node, its class counts, and its label if it is a leaf.
    """
    counted, labelled = cache(counts_text), cache(quoted)  # A large tree repeats both.
    lines, pending = [], [(root, "", "")]  # A node, the start of its line, its children's indent.
    while pending:
        node, start, indent = pending.pop()
        if node.split is None:
            lines.append(f"{start}{counted(node.counts)}: {labelled(node.label)}\n")
            continue
        lines.append(f"{start}{counted(node.counts)}\n")
        deeper = indent + INDENT
        for child, name in zip(reversed(node.children), reversed(node.split.branch_names())):
            pending.append((child, f"{indent}{name} ", deeper))
    return "".join(lines)


def counts_text(counts: Iterable[int]) -> str:
    """Return class counts as a .tree file has them.

    >>> counts_text([9, 5])
    '[9 5]'
    """
    return str(list(counts)).replace(",", "")


def labels_text(labels: Iterable[str]) -> str:
    """Return the .labels file for some predicted labels: one on each line."""
    return "".join([label_text(label) + "\n" for label in labels])


def label_text(label: str) -> str:
    """Return a label as a .labels file holds it: as it is, unless it would break the line."""
    return quoted(label) if "\n" in label or "\r" in label else label


def counts_order(classes: Iterable[str]) -> str:
    """Return the sentence that says which of the classes each count is of."""
    return f"Counts are in the order {', '.join(map(quoted, classes))}."
