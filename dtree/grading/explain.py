"""Why a tree is what it is: the learner's scores at every node."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from dtree import progress
from dtree.data.dataset import Dataset
from dtree.id3.exact import impurity, in_bits
from dtree.id3.gain_ratio import best_by_ratio, split_information
from dtree.id3.grow import large_enough, reason_to_stop
from dtree.id3.interface import ScoredSplit
from dtree.id3.node import Node
from dtree.id3.splits import quoted
from dtree.tree import DecisionTree, choose_search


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
    """Yield the explanation of each node of a tree, which was learned from the training rows."""
    search, by_ratio = (
        choose_search(train, tree.options, hurry=True),
        tree.options.criterion != "gain",
    )
    rows_at = {tree.root: search.all_rows}
    for number, (node, path) in enumerate(tree.root.trace()):
        progress.show(f"explaining: node {number:,}")
        rows = rows_at.pop(node)
        stopped = reason_to_stop(node.counts, len(path), tree.options)
        candidates, tied = [], []
        if not stopped:
            leaders = search.best_by_attribute(rows)
            candidates = _candidates(tree, node, leaders, by_ratio)
            most = max((each[0].exact_gain for each in leaders), default=0)
            best = [each for ties in leaders for each in ties if each.exact_gain == most]
            if by_ratio:
                best = best_by_ratio(leaders, node.size)
            tied = [each.split.question() for each in best]
            branches = search.divide(rows, best[0].split) if best else []
            rows_at.update(zip(node.children, branches))
            if not best:
                stopped = "no split gains any information"
            elif not large_enough(map(search.class_counts, branches), tree.options):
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
    tree: DecisionTree, node: Node, leaders: Sequence[Sequence[ScoredSplit]], by_ratio: bool
) -> list[Candidate]:
    """Return the candidate of every attribute of a tree at a node, from their leading splits."""
    found: dict[str, Candidate] = {}
    for tied in sorted(leaders, key=lambda tied: -tied[0].exact_gain):
        best, ratio = tied[0], None
        if by_ratio:
            best = min(tied, key=lambda each: split_information(each, node.size))
            ratio = best.exact_gain / split_information(best, node.size)
        split, gain = best.split, in_bits(best.exact_gain, node.size)
        name = split.attribute.name
        found[name] = Candidate(attribute=name, split=split.question(), gain=gain, ratio=ratio)
    for name in (attribute.name for attribute in tree.attributes if attribute.name not in found):
        ratio = 0.0 if by_ratio else None
        found[name] = Candidate(attribute=name, split=quoted(name), gain=0.0, ratio=ratio)
    return list(found.values())
