"""Growing the subtrees of a large table on several cores."""

from collections.abc import Callable, Iterator

from dtree import parallel
from dtree.fast_search.search import FastSearch, Rows
from dtree.id3.grow import OpenNode, grow, open_root, reason_to_stop, split_node
from dtree.id3.node import Node, from_records
from dtree.id3.splits import Split, SplitKey, make_split

# A tree has hundreds of thresholds if it may be this deep, and for each column has so many rows
# that are not of their node's class.
_DEEP, _MIXED_ROWS = 9, 50
_PlainSplit = tuple[SplitKey, tuple[float, float] | None]
_PlainRecord = tuple[tuple[int, ...], str, _PlainSplit | None, int]


def grow_on_all_cores(search: FastSearch) -> Node:
    """Return the root of the tree for the training set and options that the search holds."""
    root, _, _ = top = open_root(search)
    subtrees = [
        (node, rows, depth)
        for (node, rows, depth), is_large in top_nodes(search, top)
        if not is_large and not reason_to_stop(node.counts, depth, search.options)
    ]
    subtrees.sort(key=lambda subtree: -subtree[0].size)

    def grow_subtree(open_node: OpenNode[Rows]) -> list[_PlainRecord]:
        """Grow a subtree. Return it as plain values if this process is a helper."""
        node, rows, depth = open_node
        # A copy of the rows, so that the pack that the search gives them is freed with this job.
        grow(search, node, Rows(rows.pack, rows.mask, rows.counts), depth)
        records = node.records() if parallel.in_helper() else []
        return [
            (counts, label, (split.key, split.between) if split else None, size)
            for counts, label, split, size in records
        ]

    attributes = {attribute.name: attribute for attribute in search.data.attributes}
    splits: dict[_PlainSplit | None, Split | None] = {None: None}
    results = parallel.share("growing", grow_subtree, subtrees, search.data.cells)
    for (node, _, _), records in zip(subtrees, results):
        for counts, _, key, _ in records:
            if key and key not in splits:
                (name, operator, operand), between = key
                splits[key] = make_split(attributes[name], operator, operand, between)
            if key or not any(counts):  # The helper counted these only against its own limits.
                search.limits.count(splits[key], sum(counts), not key)
        if records:
            grown = from_records(
                [(counts, label, splits[key], size) for counts, label, key, size in records]
            )
            node.split, node.children = grown.split, grown.children
    return root


def top_nodes(
    search: FastSearch, top: OpenNode[Rows], step: Callable[..., list[OpenNode[Rows]]] = split_node
) -> Iterator[tuple[OpenNode[Rows], bool]]:
    """Yield nodes from the top down, in pre-order, and whether each is too large for one job.

    A step gives the children of those that are. Meanwhile the other cores sort the columns for the
    lab's thresholds, in case every job needs them.
    """
    root, _, _ = top
    options, job_size = search.options, parallel.job_size(root.size)
    is_deep = options.thresholds == "midpoint" and (options.max_depth or _DEEP) >= _DEEP
    many_rows = _MIXED_ROWS * len(search.columns)
    may_need = is_deep and job_size < root.size and root.size - max(root.counts) > many_rows
    pending, mixed_rows = [top], 0
    with search.class_changes.sort_ahead(search.columns if may_need else ()) as finish_sorting:
        while pending:
            node, rows, depth = open_node = pending.pop()
            if is_large := node.size > job_size:
                pending += reversed(step(search, node, rows, depth))
            else:
                mixed_rows += node.size - max(node.counts)
            yield open_node, is_large
        if mixed_rows > many_rows:
            finish_sorting()
