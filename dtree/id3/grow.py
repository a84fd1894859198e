"""ID3: at each node, stop or choose the best split, and go on with each branch.

A search holds the training set and finds the best split. The one to read is `PlainSearch`, in
search.py.
"""

from __future__ import annotations

from collections.abc import Iterable

from dtree.id3.entropy import Counts
from dtree.id3.gain_ratio import best_by_ratio
from dtree.id3.interface import Rows, Search
from dtree.id3.node import Node
from dtree.id3.options import Options
from dtree.id3.splits import Split

# A leaf that may yet be split, with its training rows and its depth.
OpenNode = tuple[Node, Rows, int]


def grow_tree(search: Search[Rows]) -> Node:
    """Return the root of the tree for the training set and options that the search holds."""
    root, rows, depth = open_root(search)
    grow(search, root, rows, depth)
    return root


def grow(search: Search[Rows], node: Node, rows: Rows, depth: int) -> None:
    """Grow the whole tree below a leaf, given its rows and depth."""
    open_nodes = [(node, rows, depth)]
    while open_nodes:  # A list in place of recursion, as a tree can be thousands of levels deep.
        node, rows, depth = open_nodes.pop()
        open_nodes += split_node(search, node, rows, depth)


def open_root(search: Search[Rows]) -> OpenNode[Rows]:
    """Return the node that all the search's training rows reach, as a leaf."""
    counts = search.class_counts(search.all_rows)
    return Node.leaf(counts, search.data.target.values), search.all_rows, 0


def split_node(search: Search[Rows], node: Node, rows: Rows, depth: int) -> list[OpenNode[Rows]]:
    """Split a leaf, given its rows and depth. Return its children, or none if it stays a leaf."""
    if reason_to_stop(node.counts, depth, search.options):
        return []

    split = choose_split(search, rows)
    if split is None:  # No split gains any information.
        return []

    branches = search.divide(rows, split)
    add_children(search, node, split, branches)
    return [(child, branch, depth + 1) for child, branch in zip(node.children, branches)]


def add_children(search: Search[Rows], node: Node, split: Split, branches: list[Rows]) -> None:
    """Give a leaf a split, and a child for the rows of each branch, unless one is too small.

    A child's label is its most common class, or this node's label if it has no rows.
    """
    counts = [search.class_counts(branch) for branch in branches]
    if large_enough(counts, search.options):
        node.split = split
        node.children = [Node.leaf(each, search.data.target.values, node.label) for each in counts]


def reason_to_stop(counts: Counts, depth: int, options: Options) -> str | None:
    """Return why a node with these class counts is a leaf at this depth, or None if it may split.

    >>> reason_to_stop((4, 0), 1, Options())
    'its rows have one class'
    """
    size = sum(counts)
    if max(counts) == size:
        return "its rows have one class" if size else "it has no rows"
    if options.max_depth is not None and depth >= options.max_depth:
        return "it is at the depth limit"
    if size < options.min_split:
        return "it has fewer rows than --min-split"
    return None


def choose_split(search: Search[Rows], rows: Rows) -> Split | None:
    """Return the search's best split of the rows, or None if none gains any information."""
    if search.options.criterion == "gain":
        return search.best_split(rows)
    best = best_by_ratio(search.best_by_attribute(rows), sum(search.class_counts(rows)))
    return best[0].split if best else None


def large_enough(branches: Iterable[Counts], options: Options) -> bool:
    """Return whether every branch, given as class counts, is empty or meets --min-leaf."""
    return options.min_leaf == 1 or not any(0 < sum(each) < options.min_leaf for each in branches)
