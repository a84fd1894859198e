"""Growing the subtrees of a large table on several cores."""

from dtree import parallel
from dtree.fast_search.search import FastSearch, Rows
from dtree.id3.grow import OpenNode, grow, open_root, reason_to_stop, split_node
from dtree.id3.node import Node, from_records
from dtree.id3.splits import Split, SplitKey, make_split

_PlainSplit = tuple[SplitKey, tuple[float, float] | None]
_PlainRecord = tuple[tuple[int, ...], str, _PlainSplit | None, int]


def grow_on_all_cores(search: FastSearch) -> Node:
    """Return the root of the tree for the training set and options that the search holds."""
    root, rows, depth = open_root(search)
    open_nodes, jobs = [(root, rows, depth)], []
    while open_nodes:
        node, rows, depth = open_node = open_nodes.pop()
        if node.size > parallel.job_size(root.size):
            open_nodes += split_node(search, node, rows, depth)
        elif not reason_to_stop(node.counts, depth, search.options):
            jobs.append((node.size, open_node))
    subtrees = [open_node for _, open_node in sorted(jobs, key=lambda job: -job[0])]
    if len(subtrees) > 1:
        search.prepare_for_many_nodes(sum(node.size - max(node.counts) for node, _, _ in subtrees))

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
