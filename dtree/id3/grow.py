"""ID3: at each node, stop or choose the best split, and go on with each branch.

A search holds the training set and the options, and finds the best split. The one to read is
`PlainSearch`, in search.py.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from dtree.errors import DtreeError
from dtree.id3.criteria import CRITERIA
from dtree.id3.entropy import Counts
from dtree.id3.exact import from_bits, impurity
from dtree.id3.interface import Rows, ScoredSplit, Search
from dtree.id3.node import Node
from dtree.id3.options import Options

# A leaf that may yet be split, with its training rows and its depth.
OpenNode = tuple[Node, Rows, int]

# The depth limit under --leaf-cost, if the user gives none. A binary split separates one value from
# the rest, so an attribute with thousands of values could make thousands of levels, which is slow.
DEPTH_WITH_LEAF_COST = 200

# A tree's text may take so many bytes in all, or so many for each training row, whichever is more.
MAX_TREE_BYTES = 60_000_000
MAX_BYTES_PER_ROW = 200


def grow_tree(search: Search[Rows]) -> Node:
    """Return the root of the tree for the training set and options that `search` holds."""
    root = Node.leaf(search.class_counts(search.all_rows), search.data.target.values)
    grow(search, (root, search.all_rows, 0), TreeSize(len(search.data)))
    return root


def grow(search: Search[Rows], top: OpenNode[Rows], tree_size: TreeSize) -> None:
    """Grow the whole tree below a leaf.

    Args:
        search: Finds the splits.
        top: The leaf, with its rows and depth.
        tree_size: The size of the tree so far, to which the new nodes are added.
    """
    open_nodes = [top]
    while open_nodes:  # A list in place of recursion, as a tree can be thousands of levels deep.
        node, rows, depth = open_nodes.pop()
        open_nodes += split_node(search, node, rows, depth)
        if node.children:
            tree_size.add_children(node, depth)


def split_node(search: Search[Rows], node: Node, rows: Rows, depth: int) -> list[OpenNode[Rows]]:
    """Turn a leaf into a decision, unless it should stay a leaf.

    Args:
        search: Finds the best split.
        node: The leaf.
        rows: The training rows that reach it.
        depth: The number of decisions above it.

    Returns:
        Its new children, each with its rows and depth. There are none if it stays a leaf.
    """
    if reason_to_stop(node.counts, depth, search.options):
        return []

    best = choose_split(search, rows)
    if best is None:  # No split gains any information.
        return []

    branches = search.divide(rows, best)
    branch_counts = [search.class_counts(branch) for branch in branches]
    if search.options.min_leaf > 1 and not large_enough(branch_counts, search.options):
        return []

    # A child's label is its most common class, or this node's label if it has no rows.
    classes = search.data.target.values
    node.split = best.split
    node.children = [Node.leaf(counts, classes, node.label) for counts in branch_counts]
    return [(child, branch, depth + 1) for child, branch in zip(node.children, branches)]


def reason_to_stop(counts: Counts, depth: int, options: Options) -> str | None:
    """Return why `options` make a leaf of a node with class `counts` at `depth`, or None.

    >>> reason_to_stop((4, 0), 1, Options())
    'its rows have one class'
    """
    size = sum(counts)
    if size == 0:
        return "it has no rows"
    if max(counts) == size:
        return "its rows have one class"
    if options.max_depth is not None and depth >= options.max_depth:
        return "it is at the depth limit"
    if size < options.min_split:
        return "it has fewer rows than --min-split"
    if options.leaf_cost > 0:
        if options.max_depth is None and depth >= DEPTH_WITH_LEAF_COST:
            return "it is at the depth limit"
        # Not even pure leaves could remove more impurity than the node has.
        if impurity(counts) <= from_bits(options.leaf_cost):
            return "no split could gain as much as --leaf-cost"
    return None


def choose_split(search: Search[Rows], rows: Rows) -> ScoredSplit | None:
    """Return the best split of the `rows` that `search` finds, or None if none gains anything."""
    if CRITERIA[search.options.criterion].choose is None:  # The highest gain wins, as in the lab.
        return search.best_candidate(rows)  # This is quicker than listing all that tie.
    tied = tied_for_best(search, rows)
    return tied[0] if tied else None


def tied_for_best(search: Search[Rows], rows: Rows) -> Sequence[ScoredSplit]:
    """Return the splits of the `rows` that tie for best in `search`, the winner first."""
    criterion = CRITERIA[search.options.criterion]
    if criterion.choose is None:
        return search.best_candidates(rows)
    return criterion.choose(search.best_by_attribute(rows), sum(search.class_counts(rows)))


def large_enough(branches: Iterable[Counts], options: Options) -> bool:
    """Return whether each of the `branches` is empty or meets the --min-leaf in `options`."""
    return not any(0 < sum(counts) < options.min_leaf for counts in branches)


class TreeSize:
    """An estimate of a growing tree's bytes as a .tree file, which must stay within the limit."""

    def __init__(self, row_count: int) -> None:
        """Start at nothing, for a tree that is grown from `row_count` rows."""
        self.bytes = 0
        self.limit = max(MAX_TREE_BYTES, MAX_BYTES_PER_ROW * row_count)

    def add_children(self, node: Node, depth: int) -> None:
        """Count the children of a `node` at `depth`, and raise an error if that is too much."""
        # A line has two bytes for each level and each class, and about 25 for its words.
        line_bytes = 2 * depth + 2 * len(node.counts) + 25
        self.bytes += len(node.children) * line_bytes
        if self.bytes > self.limit:
            raise DtreeError(
                f"the tree would be over the limit of {self.limit / 1e6:,.0f} MB as text;"
                " give a smaller depth, or --ignore a column that has many values"
            )
