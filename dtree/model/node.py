"""A node of a tree, and ways to go through the nodes below it. None of them recurses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from dtree.data.dataset import Attribute
from dtree.model.splits import Split, SplitKey, make_split

# A node as plain values: its class counts and its split, if any. In pre-order they give a tree.
Record = tuple[tuple[int, ...], SplitKey | None]


class Node:
    """Class `counts` of training rows and a `label`; if not a leaf, a `split` and `children`."""

    __slots__ = ("counts", "label", "split", "children")

    def __init__(
        self, counts: tuple[int, ...], classes: Sequence[str], inherited: str = ""
    ) -> None:
        """Make a leaf with `counts` of `classes`. If it is empty its label is `inherited`."""
        most = max(counts)
        self.counts = counts
        self.label = classes[counts.index(most)] if most else inherited
        self.split: Split | None = None
        self.children: Sequence[Node] = ()

    @property
    def size(self) -> int:
        """Return the number of training rows that reach this node."""
        return sum(self.counts)

    def largest_branch(self) -> int:
        """Return the position of the child that rows with no value go to."""
        return largest([child.size for child in self.children])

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
        """Return this node and all below it as plain values."""
        return [(node.counts, node.split.key if node.split else None) for node, _ in self.walk()]

    def restore(
        self, records: Iterable[Record], attributes: Sequence[Attribute], classes: Sequence[str]
    ) -> list[Node]:
        """Regrow this node from `records` about `attributes` and `classes`; return their nodes."""
        by_name = {attribute.name: attribute for attribute in attributes}
        splits: dict[SplitKey, tuple[Split, int]] = {}
        vacancies: list[tuple[list[Node], str]] = []  # A parent's children and label, per branch.
        nodes: list[Node] = []
        for counts, key in records:
            node = self
            if vacancies:
                siblings, inherited = vacancies.pop()
                siblings.append(node := Node(counts, classes, inherited))
            elif nodes:
                raise ValueError("a node has no parent")
            nodes.append(node)
            if key:
                if key not in splits:
                    split = make_split(by_name[key[0]], key[1], key[2])
                    splits[key] = split, len(split.conditions())
                node.split, branches = splits[key]
                node.children = children = list[Node]()
                vacancies += [(children, node.label)] * branches
        if vacancies:
            raise ValueError("a node lacks some of its branches")
        return nodes


def largest(sizes: Sequence[int]) -> int:
    """Return the position of the branch with the greatest of `sizes`, the first on a tie."""
    return sizes.index(max(sizes))
