"""Growing the subtrees of a large table on several cores."""

from dtree import parallel
from dtree.fast_search.search import FastSearch, Rows
from dtree.id3.grow import OpenNode, grow, open_root, reason_to_stop, split_node
from dtree.id3.node import Node, from_records
from dtree.id3.splits import Split, SplitKey, make_split

_DEEP = 9  # From this depth on, a tree has hundreds of thresholds.
_PlainSplit = tuple[SplitKey, tuple[float, float] | None]
_PlainRecord = tuple[tuple[int, ...], str, _PlainSplit | None, int]


def grow_on_all_cores(search: FastSearch) -> Node:
    """Return the root of the tree for the training set and options that the search holds."""
    root, rows, depth = open_root(search)
    subtrees = _split_large_nodes(search, (root, rows, depth))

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


def _split_large_nodes(search: FastSearch, top: OpenNode[Rows]) -> list[OpenNode[Rows]]:
    """Split nodes from the top down until each is one job. Return those, the largest first.

    Meanwhile the other cores sort the columns for the lab's thresholds, in case all need them.
    """
    root, _, _ = top
    options, job_size = search.options, parallel.job_size(root.size)

    def need_many_thresholds(open_nodes: list[OpenNode[Rows]]) -> bool:
        """Return whether helpers that grow these nodes would each have to sort the columns."""
        is_deep = (options.max_depth or _DEEP) >= _DEEP and job_size < root.size
        mixed_rows = sum(node.size - max(node.counts) for node, _, _ in open_nodes)
        return (
            options.thresholds == "midpoint" and is_deep and mixed_rows > 50 * len(search.columns)
        )

    open_nodes, jobs = [top], []
    with search.class_changes.sort_ahead(search.columns * need_many_thresholds([top])) as finish:
        while open_nodes:
            node, rows, depth = open_node = open_nodes.pop()
            if node.size > job_size:
                open_nodes += split_node(search, node, rows, depth)
            elif not reason_to_stop(node.counts, depth, options):
                jobs.append(open_node)
        if len(jobs) > 1 and need_many_thresholds(jobs):
            finish()
    return sorted(jobs, key=lambda job: -job[0].size)
