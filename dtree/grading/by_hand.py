"""One node's arithmetic, set out as a student would work it by hand."""

import re
from collections.abc import Iterator, Sequence
from typing import TypedDict

from dtree.errors import DtreeError, shown
from dtree.formats.tree_text import counts_text
from dtree.grading.check import Verdict
from dtree.grading.positions import Position
from dtree.grading.variants import Variant
from dtree.id3.entropy import Counts, entropy, information_gain, total_counts
from dtree.id3.node import Node
from dtree.id3.splits import Split

_MOST_WORKED, _LEADING_THRESHOLDS = 15, 3
_MOST_RANKED_ROWS = 5000  # Above this, the next best thresholds take too long to list.


class BranchWorking(TypedDict):
    """One branch of a split."""

    branch: str
    counts: Counts
    weight: float
    entropy: float


class Working(TypedDict):
    """One split at a node, and the next best thresholds of its attribute with their gains."""

    title: str
    split: str
    branches: list[BranchWorking]
    gain: float
    next_best: dict[str, float]


def find_node(root: Node, position: Position, path: str) -> tuple[Node, Position, list[str]]:
    """Return the node below a root that a path names, with its position and its branches' names.

    The path is as explain prints it, though spaces do not matter and / may stand for a comma.
    """
    node, names = root, list[str]()
    rest = re.sub(r"(?i)^root($|[,/])|^[./]$", "", _compact(path))
    while rest:
        branches = node.split.branch_names() if node.split else []
        patterns = (re.escape(_compact(name)) + "([,/;]|$)" for name in branches)
        place = next((at for at, each in enumerate(patterns) if re.match(each, rest)), None)
        if node.split is None or place is None:
            choices = f"its branches are {', '.join(branches[:20])}" if branches else "it is a leaf"
            raise DtreeError(
                f"--node: {', '.join(names) or 'the root'} has no branch {shown(rest)}; {choices}"
            )
        names.append(branches[place])
        rest = rest[len(_compact(names[-1])) + 1 :]
        position = position.move(node.split).outcomes[0][place]
        node = node.children[place]
    return node, position, names


def _compact(path: str) -> str:
    """Return a path without its spaces, or the .0 of a whole threshold."""
    return re.sub(r"(<=?-?\d+)\.0+=", r"\1=", "".join(path.split()))


def working(title: str, position: Position, split: Split, variant: Variant) -> Working:
    """Return the titled working of a split at a position, with the thresholds of a variant."""
    branches, rows = position.move(split).branches, sum(position.counts)
    known = sum(map(sum, branches))
    ranked = position.ranked(split.attribute, variant) if rows <= _MOST_RANKED_ROWS else []
    others = [each for _, each in ranked if each.split.key != split.key]
    return {
        "title": title,
        "split": split.question(),
        "branches": [
            {
                "branch": name,
                "counts": counts,
                "weight": sum(counts) / (known or 1),
                "entropy": entropy(counts),
            }
            for name, counts in zip(split.branch_names(), branches)
        ],
        "gain": known / rows * information_gain(branches),
        "next_best": {
            each.split.question(): known / rows * information_gain(each.branches)
            for each in others[:_LEADING_THRESHOLDS]
        },
    }


def best_workings(position: Position, variant: Variant) -> list[Working]:
    """Return the working of each leading attribute's best split at a position, under a variant."""
    return [working("", position, best.split, variant) for best in position.leaders[:_MOST_WORKED]]


def departure(verdict: Verdict) -> tuple[list[str], Position, list[Working]] | None:
    """Return the path to a verdict's first fault, its position, and their split beside the best."""
    if verdict.review is None or not verdict.faults:
        return None
    review, line, workings = verdict.review, verdict.faults[0].line, []
    node = max((each for each in review.positions if each.line <= line), key=lambda each: each.line)
    path = next(path for each, path in review.tree.root.trace() if each is node)
    position, variant = review.positions[node], review.variant
    if decision := review.decisions.get(node):
        workings.append(working("Your split", position, decision.move.split, variant))
    if verdict.faults[0].kind in ("split", "threshold", "early-stop"):
        for best in list(position.best.values())[:1]:
            workings.append(working("The best split", position, best.split, variant))
    return path, position, workings


def working_lines(
    path: Sequence[str], counts: Counts, workings: Sequence[Working]
) -> Iterator[str]:
    """Yield as text the entropy of the node with this path and class counts, and some workings."""
    rows = sum(counts)
    terms = " ".join(f"- {count}/{rows} log2({count}/{rows})" for count in counts if count)
    yield f"{', '.join(path) or 'Root'} {counts_text(counts)}"
    yield f"  entropy = {terms or 0} = {entropy(counts):.4f}"
    for each in workings:
        yield ""
        yield ": ".join(filter(None, [each["title"], each["split"]]))
        filled = [branch for branch in each["branches"] if branch["weight"]]
        whole = total_counts([branch["counts"] for branch in filled])
        width = max(
            (len(branch["branch"] + counts_text(branch["counts"])) for branch in filled), default=0
        )
        for branch in filled:
            start = f"{branch['branch']} {counts_text(branch['counts'])}".ljust(width + 1)
            weight = f"{sum(branch['counts'])}/{sum(whole)}"
            yield f"  {start}  entropy {branch['entropy']:.4f}  weight {weight}"
        after = " + ".join(f"{branch['weight']:.4f} x {branch['entropy']:.4f}" for branch in filled)
        drop = f"{entropy(whole):.4f} - ({after or 0})"
        if sum(whole) < rows:
            drop = f"{sum(whole)}/{rows} with a value x ({drop})"
        yield f"  gain = {drop} = {each['gain']:.4f}"
        if each["next_best"]:
            yield "  others on this attribute: " + ", ".join(
                f"{name} gains {gain:.4f}" for name, gain in each["next_best"].items()
            )
