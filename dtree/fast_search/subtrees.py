"""Growing the subtrees of a large table on several cores.

One process splits the top of the tree until each subtree is a fair job. The workers then grow the
subtrees, and send them back as plain values, since objects cannot cross between processes.
"""

from dtree import parallel
from dtree.fast_search.search import FastSearch, PackedRows
from dtree.id3.entropy import Counts
from dtree.id3.grow import OpenNode, TreeSize, grow, reason_to_stop, split_node
from dtree.id3.node import Node, Record, from_records
from dtree.id3.splits import Split, SplitKey, make_split

# Sorting whole columns for the lab's thresholds pays if the tree will have hundreds of them. That
# is likely if it may be this deep, and has for each column this many rows in a minority class.
_DEEP = 9
_MINORITY_ROWS_PER_COLUMN = 50

_PlainSplit = tuple[SplitKey, tuple[float, float] | None]  # A split's `key` and `between`.
_PlainRecord = tuple[Counts, str, _PlainSplit | None, int]


def grow_on_all_cores(search: FastSearch) -> Node:
    """Return the root of the tree for the training set and options that `search` holds."""
    root = Node.leaf(search.all_rows.counts, search.data.target.values)
    tree_size = TreeSize(root.size)
    subtrees = _split_the_top(search, root, tree_size)
    subtrees.sort(key=lambda subtree: -subtree[0].size)  # So that no long job comes last.

    def grow_subtree(top: OpenNode[PackedRows]) -> list[_PlainRecord]:
        """Grow the subtree below `top`. Return it as plain values if this process is a worker."""
        grow(search, top, tree_size)
        node, _, _ = top
        return _plain_records(node) if parallel.in_worker() else []

    results = parallel.share("growing", grow_subtree, subtrees, search.data.cells)

    # A subtree that was grown here is in place already. Attach those that the workers sent.
    splits: dict[_PlainSplit, Split] = {}
    for (node, _, depth), records in zip(subtrees, results):
        if records:
            grown = from_records(_with_splits(search, records, splits))
            node.split = grown.split
            node.children = grown.children
            # The worker added these nodes only to its own copy of the size.
            for below, levels in node.walk():
                if below.children:
                    tree_size.add_children(below, depth + levels)
    return root


def _split_the_top(
    search: FastSearch, root: Node, tree_size: TreeSize
) -> list[OpenNode[PackedRows]]:
    """Split the nodes that are too large for one job. Meanwhile the other cores sort columns.

    Args:
        search: Finds the splits.
        root: The root, still a leaf.
        tree_size: The size of the tree so far.

    Returns:
        The leaves that may yet be split.
    """
    options = search.options
    job_size = parallel.job_size(root.size)
    # A node's minority rows, those outside its most common class, hint at how much splitting
    # is still to come. Sorting the columns pays only if there is much.
    enough_to_sort = _MINORITY_ROWS_PER_COLUMN * len(search.columns)
    may_need_sorting = (
        options.thresholds == "midpoint"
        and (options.max_depth is None or options.max_depth >= _DEEP)
        and job_size < root.size
        and root.size - max(root.counts) > enough_to_sort
    )
    columns_to_sort = search.columns if may_need_sorting else []

    subtrees = []
    minority_rows = 0
    pending = [(root, search.all_rows, 0)]
    with search.class_changes.sort_ahead(columns_to_sort) as finish_sorting:
        while pending:
            node, rows, depth = pending.pop()
            if node.size > job_size:
                pending += split_node(search, node, rows, depth)
                tree_size.add_children(node, depth)
                continue
            minority_rows += node.size - max(node.counts)
            if not reason_to_stop(node.counts, depth, options):
                subtrees.append((node, rows, depth))
        if minority_rows > enough_to_sort:
            finish_sorting()
    return subtrees


def _plain_records(top: Node) -> list[_PlainRecord]:
    """Return the subtree at `top` as values that can be sent to another process."""
    return [
        (counts, label, (split.key, split.between) if split else None, branch_count)
        for counts, label, split, branch_count in top.records()
    ]


def _with_splits(
    search: FastSearch, plain_records: list[_PlainRecord], splits: dict[_PlainSplit, Split]
) -> list[Record]:
    """Undo `_plain_records`.

    Args:
        search: Has the attributes.
        plain_records: What a worker sent.
        splits: The splits that have been made so far, for nodes to share. New ones are added.

    Returns:
        The records, with splits in place of their plain values.
    """
    attributes = {attribute.name: attribute for attribute in search.data.attributes}
    records: list[Record] = []
    for counts, label, plain_split, branch_count in plain_records:
        if plain_split is None:
            records.append((counts, label, None, 0))
            continue
        if plain_split not in splits:
            (name, operator, operand), between = plain_split
            splits[plain_split] = make_split(attributes[name], operator, operand, between)
        records.append((counts, label, splits[plain_split], branch_count))
    return records
