"""Why a tree is what it is: the learner's scores at every node."""

from collections.abc import Iterator
from typing import TypedDict

from dtree import progress
from dtree.data.dataset import Dataset
from dtree.model.entropy import impurity, in_bits
from dtree.model.node import Node
from dtree.model.rows import Rows, all_rows
from dtree.model.search import Offer, offers, split_information, winners
from dtree.model.splits import quoted
from dtree.model.tree import DecisionTree


class Candidate(TypedDict):
    """One attribute's best split at a node."""

    attribute: str
    split: str
    gain: float
    ratio: float | None  # Only under the gain-ratio criterion.


class Explanation(TypedDict):
    """One node: either its `split` and what `ties` with it, or its `label` and why it `stopped`."""

    path: list[str]
    counts: tuple[int, ...]
    entropy: float
    candidates: list[Candidate]  # Highest gain first; none if no search was needed.
    split: str | None
    ties: list[str]
    label: str | None
    stopped: str | None


def explain(tree: DecisionTree, train: Dataset) -> Iterator[Explanation]:
    """Yield the explanation of each node of `tree`, which was learned from `train`."""
    rows_at = {tree.root: all_rows(train, tree.options)}
    for number, (node, path) in enumerate(tree.root.trace()):
        progress.show(f"explaining: node {number:,}")
        rows = rows_at.pop(node)
        stopped = tree.options.reason_to_stop(node.counts, len(path))
        candidates, tied = [], []
        if not stopped:
            rows = rows.compact()
            offered = offers(rows)
            candidates, best = _candidates(tree, node, rows, offered), winners(rows, offered)
            tied = [offer.split(way).question() for offer in best for way in offer.ways()]
            branches = rows.divide(best[0].feature, best[0].ways()[0])[1] if best else []
            rows_at.update(zip(node.children, branches))
            if not best:
                stopped = "no split gains any information"
            elif not tree.options.allows(branch.counts for branch in branches):
                stopped = f"the best split, {tied[0]}, gives a branch fewer rows than --min-leaf"
            elif node.split is None:
                stopped = f"pruning removed the split on {tied[0]}"
        yield {
            "path": path.copy(),
            "counts": node.counts,
            "entropy": in_bits(impurity(node.counts), node.size),
            "candidates": candidates,
            "split": None if stopped else tied[0],
            "ties": tied[1:],
            "label": node.label if stopped else None,
            "stopped": stopped,
        }


def _candidates(
    tree: DecisionTree, node: Node, rows: Rows, offered: list[Offer]
) -> list[Candidate]:
    """Return the candidate of every attribute of `tree` at `node`, from `offered` on its `rows`."""
    by_ratio = tree.options.criterion == "gain-ratio"
    found: dict[str, Candidate] = {}
    for offer in sorted(offered, key=lambda offer: (-offer.gain, offer.feature.field.start)):
        name, way, ratio = offer.feature.field.attribute.name, offer.ways()[0], None
        if by_ratio:
            way = min(offer.ways(), key=lambda way: split_information(rows, offer, way))
            ratio = offer.gain / split_information(rows, offer, way)
        gain = in_bits(offer.gain, node.size)
        found[name] = Candidate(
            attribute=name, split=offer.split(way).question(), gain=gain, ratio=ratio
        )
    for name in (attribute.name for attribute in tree.attributes if attribute.name not in found):
        ratio = 0.0 if by_ratio else None
        found[name] = Candidate(attribute=name, split=quoted(name), gain=0.0, ratio=ratio)
    return list(found.values())
