"""Why a tree is what it is: the learner's scores at every node."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypedDict

from dtree import parallel
from dtree.id3.entropy import Counts
from dtree.id3.exact import impurity, in_bits
from dtree.id3.gain_ratio import best_by_ratio, split_information
from dtree.id3.grow import choose_split, large_enough, reason_to_stop
from dtree.id3.interface import ScoredSplit, Search
from dtree.id3.node import Node
from dtree.id3.splits import quoted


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
    rows: object
    path: list[str]


def explain(
    search: Search[Any], root: Node, render: Callable[[Explanation], list[str]]
) -> Iterator[str]:
    """Yield the rendered explanation of each node below a root, which a search has led to."""
    top, job_size = _Place(root, search.all_rows, []), parallel.job_size(root.size)

    def lines(start: _Place, alone: bool) -> Iterator[str]:
        """Yield the lines of the node at a start and, unless it is alone, of all below it."""
        pending = [start]
        while pending:
            explanation, children = _explain_node(search, pending.pop())
            yield from render(explanation)
            pending += () if alone else reversed(children)

    if search.data.cells < parallel.WORTH_A_HELPER or job_size == root.size:
        yield from lines(top, alone=False)
        return
    jobs, pending = [], [top]  # A job is a large node alone, or a small one with all below it.
    while pending:
        node, rows, _ = place = pending.pop()
        jobs.append((place, node.size > job_size))
        if node.size > job_size and node.split and (split := choose_split(search, rows)):
            pending += reversed(_children(place, search.divide(rows, split)))
    longest_first = sorted(jobs, key=lambda job: (job[1], -job[0].node.size))
    results = parallel.share(
        "explaining", lambda job: list(lines(*job)), longest_first, search.data.cells
    )
    done = {place.node: result for (place, _), result in zip(longest_first, results)}
    for place, _ in jobs:
        yield from done.pop(place.node)


def _children(place: _Place, branches: Sequence[object]) -> list[_Place]:
    """Return the places just below one, given the rows of its branches."""
    node, _, path = place
    names = node.split.branch_names() if node.split else []
    return list(map(_Place, node.children, branches, ([*path, name] for name in names)))


def _explain_node(search: Search[Any], place: _Place) -> tuple[Explanation, list[_Place]]:
    """Return the explanation of the node at a place in a search's tree, and its children."""
    node, rows, path = place
    stopped = reason_to_stop(node.counts, len(path), search.options)
    candidates, tied, children = [], [], []
    if not stopped:
        leaders = search.best_by_attribute(rows)
        candidates = _candidates(search, node.size, leaders)
        most = max((ties[0].exact_gain for ties in leaders), default=0)
        best = [each for ties in leaders for each in ties if each.exact_gain == most]
        if search.options.criterion != "gain":
            best = best_by_ratio(leaders, node.size)
        tied = [each.split.question() for each in best]
        branches = search.divide(rows, best[0].split) if best else []
        if node.split:
            children = _children(place, branches)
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
    search: Search[Any], rows: int, leaders: Sequence[Sequence[ScoredSplit]]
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
