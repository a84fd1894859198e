"""Why a tree is what it is: the learner's scores at every node."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypedDict

from dtree import parallel
from dtree.fast_search.search import FastSearch, Rows
from dtree.fast_search.subtrees import top_nodes
from dtree.id3.entropy import Counts
from dtree.id3.exact import impurity, in_bits
from dtree.id3.gain_ratio import best_by_ratio, split_information
from dtree.id3.grow import (
    OpenNode,
    add_children,
    choose_split,
    large_enough,
    open_root,
    reason_to_stop,
    split_node,
)
from dtree.id3.interface import ScoredSplit
from dtree.id3.node import Node
from dtree.id3.splits import quoted
from dtree.tree import learn


class Candidate(TypedDict):
    """One attribute's best split at a node."""

    attribute: str
    split: str
    gain: float
    ratio: float | None  # Only under the gain-ratio criterion.


class Explanation(TypedDict):
    """One node: either its `split` and what `ties` with it, or its `label` and why it `stopped`."""

    path: list[str]
    counts: Counts
    entropy: float
    candidates: list[Candidate]  # Highest gain first; none if no search was needed.
    split: str | None
    ties: list[str]
    label: str | None
    stopped: str | None


class _Place(NamedTuple):
    """A node, its training rows, and the branches that lead to it."""

    node: Node
    rows: Rows
    path: list[str]


def explain(search: FastSearch, render: Callable[[Explanation], list[str]]) -> Iterator[str]:
    """Return the rendered explanation of each node of the tree that a search leads to."""
    options = search.options
    # Unless the whole tree must be known first, it grows as it is explained, and is searched once.
    grows = not (options.prune or options.adjusts_shares or search.limits.can_be_reached())
    root, all_rows, _ = open_root(search)
    if not grows:
        root = learn(search)
        search.limits.passed = True

    def lines(start: _Place, alone: bool) -> Iterator[str]:
        """Yield the lines of the node at a start and, unless it is alone, of all below it."""
        pending = [start]
        while pending:
            explanation, children = _explain_node(search, pending.pop(), grows)
            yield from render(explanation)
            pending += () if alone else reversed(children)

    if search.data.cells < parallel.WORTH_A_HELPER or parallel.job_size(root.size) == root.size:
        return lines(_Place(root, all_rows, []), alone=False)
    tops = top_nodes(search, (root, all_rows, 0), split_node if grows else _follow_split)
    jobs, paths = [], {root: list[str]()}
    for (node, rows, _), is_large in tops:
        jobs.append((place := _Place(node, rows, paths[node]), is_large))
        paths.update(zip(node.children, _paths_below(place)) if is_large else ())
    longest_first = sorted(jobs, key=lambda job: (job[1], -job[0].node.size))
    results = parallel.share(
        "explaining", lambda job: list(lines(*job)), longest_first, search.data.cells
    )
    done = {place.node: result for (place, _), result in zip(longest_first, results)}
    return chain.from_iterable(done.pop(place.node) for place, _ in jobs)


def _follow_split(search: FastSearch, node: Node, rows: Rows, depth: int) -> list[OpenNode[Rows]]:
    """Return the children that a search has already given a node with these rows and depth."""
    split = node.split and choose_split(search, rows)  # It divides by its own splits quickly.
    branches = search.divide(rows, split) if split else []
    return [(child, branch, depth + 1) for child, branch in zip(node.children, branches)]


def _paths_below(place: _Place) -> list[list[str]]:
    """Return the paths to the children of the node at a place."""
    split = place.node.split
    return [[*place.path, name] for name in split.branch_names()] if split else []


def _explain_node(
    search: FastSearch, place: _Place, grows: bool
) -> tuple[Explanation, list[_Place]]:
    """Return the explanation of the node at a place in a search's tree, and its children.

    If the tree grows, the node gets them now.
    """
    node, rows, path = place
    stopped = reason_to_stop(node.counts, len(path), search.options)
    candidates, tied, children = [], [], []
    if not stopped:
        leaders = search.best_by_attribute(rows)
        candidates = _candidates(search, node.size, leaders)
        most = max((ties[0].exact_gain for ties in leaders), default=0)
        best: Sequence[ScoredSplit] = [
            each for ties in leaders for each in ties if each.exact_gain == most
        ]
        if search.options.criterion != "gain":
            best = best_by_ratio(leaders, node.size)
        branches, tied = [], [each.split.question() for each in best[1:]]
        if best:
            branches = search.divide(rows, split := best[0].split)
            tied.insert(0, split.question())
            if grows and not node.split:
                add_children(search, node, split, branches)
        if node.split:
            children = list(map(_Place, node.children, branches, _paths_below(place)))
        elif not best:
            stopped = "no split gains any information"
        elif not large_enough(map(search.class_counts, branches), search.options):
            stopped = f"the best split, {tied[0]}, gives a branch fewer rows than --min-leaf"
        else:
            stopped = f"pruning removed the split on {tied[0]}"
    return {
        "path": path,
        "counts": node.counts,
        "entropy": in_bits(impurity(node.counts), node.size),
        "candidates": candidates,
        "split": None if stopped else tied[0],
        "ties": tied[1:],
        "label": node.label if stopped else None,
        "stopped": stopped,
    }, children


def _candidates(
    search: FastSearch, rows: int, leaders: Sequence[Sequence[ScoredSplit]]
) -> list[Candidate]:
    """Return the candidate of each attribute of a search on so many rows, from their leaders."""
    by_ratio = search.options.criterion != "gain"
    found: dict[str, Candidate] = {}
    for tied in sorted(leaders, key=lambda tied: -tied[0].exact_gain):
        best, ratio = tied[0], None
        if by_ratio:
            best = min(tied, key=lambda each: split_information(each, rows))
            ratio = best.exact_gain / split_information(best, rows)
        split, gain = best.split, in_bits(best.exact_gain, rows)
        name = split.attribute.name
        found[name] = {"attribute": name, "split": split.question(), "gain": gain, "ratio": ratio}
    for name in (each.name for each in search.data.attributes if each.name not in found):
        found[name] = {
            "attribute": name,
            "split": quoted(name),
            "gain": 0.0,
            "ratio": 0.0 if by_ratio else None,
        }
    return list(found.values())
