"""A node of a tree, and ways to go through the nodes below it. None of them recurses."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from dtree.dataset import Dataset
from dtree.id3.entropy import Counts
from dtree.id3.splits import Split

# A node without its children: counts, label, split, and how many children follow in pre-order.
Record = tuple[Counts, str, Split | None, int]


class Node:
    """The class `counts` of some training rows and a `label`. A decision also has a `split`.

    A decision's `children` are in the order of its branches. A leaf has none.
    """

    __slots__ = ("counts", "label", "split", "children")

    def __init__(self, counts: Counts, label: str) -> None:
        """Make a leaf with these class counts and this label."""
        self.counts, self.label = counts, label
        self.split: Split | None = None
        self.children: Sequence[Node] = ()

    @staticmethod
    def leaf(counts: Counts, classes: Sequence[str], inherited: str = "") -> Node:
        """Return a leaf labelled with the most common of the classes, or if empty, the inherited.

        >>> Node.leaf((3, 3), ["yes", "no"])
        <Node [3, 3]: 'yes'>
        """
        most = max(counts)
        return Node(counts, classes[counts.index(most)] if most else inherited)

    @property
    def size(self) -> int:
        """Return the number of training rows that reach this node."""
        return sum(self.counts)

    def largest_branch(self) -> int:
        """Return the position of the child that rows with no value go to."""
        return largest([child.size for child in self.children])

    def visit(self, data: Dataset) -> Iterator[tuple[Node, Sequence[int]]]:
        """Send the data's rows down from here. Yield each node that any reach, with those rows."""
        pending: list[tuple[Node, Sequence[int]]] = [(self, range(len(data)))]
        while pending:
            node, rows = pending.pop()
            yield node, rows
            if split := node.split:
                branches, gaps = split.route(data.column(split.attribute), rows)
                if gaps:
                    branches[node.largest_branch()] += gaps
                for child, branch in zip(node.children, branches):
                    if branch:
                        pending.append((child, branch))

    def walk(self) -> Iterator[tuple[Node, int]]:
        """Yield this node and all below it in pre-order, each with its depth below this one."""
        pending = [(self, 0)]
        while pending:
            node, depth = entry = pending.pop()
            yield entry
            for child in reversed(node.children):
                pending.append((child, depth + 1))

    def trace(self) -> Iterator[tuple[Node, list[str]]]:
        """Yield this node and all below it in pre-order, each with the branches that lead to it.

        That path is one list, which changes as the walk goes on.
        """
        path: list[str] = []
        names: dict[Node, str] = {}
        for node, depth in self.walk():
            if depth:
                path[depth - 1 :] = [names.pop(node)]
            if node.split:
                names.update(zip(node.children, node.split.branch_names()))
            yield node, path

    def records(self) -> list[Record]:
        """Return this node and all below it as a flat list."""
        return [
            (each.counts, each.label, each.split, len(each.children)) for each, _ in self.walk()
        ]

    def __reduce__(self) -> tuple[Callable[[list[Record]], Node], tuple[list[Record]]]:
        """Return how to pickle or copy this node: as a flat list, so that any depth will do."""
        return from_records, (self.records(),)

    def __repr__(self) -> str:
        """Return the counts, and the question or else the label."""
        what = f" splits on {self.split.question()}" if self.split else f": {self.label!r}"
        return f"<Node {list(self.counts)}{what}>"


def from_records(records: Sequence[Record]) -> Node:
    """Return the root of the tree that the records describe, or raise ValueError."""
    built: list[Node] = []  # Subtrees that wait for their parent, its first child on top.
    for counts, label, split, branches in reversed(records):
        node = Node(counts, label)
        if split:
            if len(built) < branches:
                raise ValueError("a node lacks some of its branches")
            node.split, node.children = split, built[: -branches - 1 : -1]
            del built[-branches:]
        built.append(node)
    if len(built) != 1:
        raise ValueError("a node has no parent")
    return built[0]


def largest(sizes: Sequence[int]) -> int:
    """Return the position of the greatest of some branches' sizes, the first on a tie."""
    return sizes.index(max(sizes))
