"""A node of a tree, and ways to go through the nodes below it. None of them recurses."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from dtree.dataset import Dataset
from dtree.id3.entropy import Counts
from dtree.id3.splits import Split

# A node without its children: its counts, its label, its split and its number of children.
Record = tuple[Counts, str, Split | None, int]


class Node:
    """A leaf or a decision.

    Attributes:
        counts: How many of the training rows that reach it have each class.
        label: The class that it predicts as a leaf.
        split: Its question, or None at a leaf.
        children: The nodes below it, in the order of the split's branches. A leaf has none.
    """

    __slots__ = ("counts", "label", "split", "children")

    def __init__(self, counts: Counts, label: str) -> None:
        """Make a leaf with these class `counts` and this `label`."""
        self.counts = counts
        self.label = label
        self.split: Split | None = None
        self.children: Sequence[Node] = ()

    @staticmethod
    def leaf(counts: Counts, classes: Sequence[str], inherited: str = "") -> Node:
        """Return a leaf labelled with whichever of the `classes` has the highest of the `counts`.

        The first class wins a tie. A leaf with no rows takes the `inherited` label.

        >>> Node.leaf((3, 3), ["yes", "no"])
        <Node [3, 3]: 'yes'>
        """
        most = max(counts)
        if most == 0:
            return Node(counts, inherited)
        return Node(counts, classes[counts.index(most)])

    @property
    def size(self) -> int:
        """Return the number of training rows that reach this node."""
        return sum(self.counts)

    def largest_branch(self) -> int:
        """Return the index of the child that rows go to if they lack the split's attribute."""
        return largest([child.size for child in self.children])

    def visit(self, data: Dataset) -> Iterator[tuple[Node, Sequence[int]]]:
        """Send the rows of `data` down from here. Yield each node that any reach, with its rows."""
        pending: list[tuple[Node, Sequence[int]]] = [(self, range(len(data)))]
        while pending:
            node, rows = pending.pop()
            yield node, rows
            if node.split is None:
                continue
            column = data.columns[node.split.attribute.name]
            branches, missing_rows = node.split.route(column, rows)
            if missing_rows:
                branches[node.largest_branch()] += missing_rows
            for child, branch in zip(node.children, branches):
                if branch:
                    pending.append((child, branch))

    def walk(self) -> Iterator[tuple[Node, int]]:
        """Yield this node and all below it in pre-order, each with its depth below this one."""
        pending = [(self, 0)]
        while pending:
            node, depth = pending.pop()
            yield node, depth
            for child in reversed(node.children):  # The last to be added is the first to be taken.
                pending.append((child, depth + 1))

    def trace(self) -> Iterator[tuple[Node, list[str]]]:
        """Yield this node and all below it in pre-order, each with the branches that lead to it.

        That path is one list, which changes as the walk goes on. Copy it to keep it.
        """
        path: list[str] = []
        branch_to: dict[Node, str] = {}
        for node, depth in self.walk():
            if depth > 0:
                del path[depth - 1 :]  # What is left leads to this node's parent.
                path.append(branch_to.pop(node))
            if node.split:
                branch_to.update(zip(node.children, node.split.branch_names()))
            yield node, path

    def records(self) -> list[Record]:
        """Return this node and all below it as a flat list, in pre-order."""
        return [
            (node.counts, node.label, node.split, len(node.children)) for node, _ in self.walk()
        ]

    def __reduce__(self) -> tuple[Callable[[list[Record]], Node], tuple[list[Record]]]:
        """Return how to pickle or copy this node: as a flat list, so that any depth will do."""
        return from_records, (self.records(),)

    def __repr__(self) -> str:
        """Return the counts, and the question or else the label."""
        if self.split:
            return f"<Node {list(self.counts)} splits on {self.split.question()}>"
        return f"<Node {list(self.counts)}: {self.label!r}>"


def from_records(records: Sequence[Record]) -> Node:
    """Return the root of the tree that `records` list in pre-order, or raise ValueError."""
    # Read backwards, every node comes after its children. They wait here, the first child on top.
    waiting: list[Node] = []
    for counts, label, split, child_count in reversed(records):
        node = Node(counts, label)
        if split:
            if len(waiting) < child_count:
                raise ValueError("a node lacks some of its branches")
            node.split = split
            node.children = [waiting.pop() for _ in range(child_count)]
        waiting.append(node)
    if len(waiting) != 1:
        raise ValueError("a node has no parent")
    return waiting[0]


def largest(sizes: Sequence[float]) -> int:
    """Return the index of the greatest of the `sizes`, the first on a tie."""
    return sizes.index(max(sizes))
