"""Where two written trees differ, whatever their branch order and spelling."""

from collections.abc import Iterator
from math import isclose
from typing import NamedTuple

from dtree.formats.branch_text import find_word, same_word
from dtree.formats.tree_reader import WrittenNode
from dtree.formats.tree_text import counts_text
from dtree.grading.rounding import FLOAT_NOISE
from dtree.id3.splits import quoted


class Difference(NamedTuple):
    """The branches that lead to a difference, and what each tree has there."""

    path: list[str]
    first: WrittenNode | None
    second: WrittenNode | None


def differences(first: WrittenNode, second: WrittenNode) -> Iterator[Difference]:
    """Yield each difference between two trees that has none above it."""
    path: list[str] = []
    pending: list[tuple[int, str, WrittenNode | None, WrittenNode | None]] = [
        (0, "", first, second)
    ]
    while pending:
        depth, branch, one, other = pending.pop()
        if depth:
            path[depth - 1 :] = [branch]
        if one is None or other is None or not _agree(one, other):
            yield Difference(path.copy(), one, other)
        else:
            pending += reversed([(depth + 1, *pair) for pair in _paired_branches(one, other)])


def _agree(one: WrittenNode, other: WrittenNode) -> bool:
    """Return whether two nodes have the same split or label, and agree on the counts both have."""
    if one.counted and other.counted and one.counts != other.counts:
        return False
    if None not in (one.rows, other.rows) and one.rows != other.rows:
        return False
    if one.split and other.split:
        (*mine, my_operand), (*theirs, their_operand) = one.split.key, other.split.key
        if isinstance(my_operand, float) and isinstance(their_operand, float):
            is_close = isclose(my_operand, their_operand, rel_tol=FLOAT_NOISE)
            return mine == theirs and (is_close or _divide_alike(one, other))
        return one.split.key == other.split.key
    if one.split or other.split:
        return False
    errors = {
        each.size - max(each.counts) if each.counted else each.errors for each in (one, other)
    }
    unlabelled = any(
        each.rows == 0 and not each.counted and not each.label for each in (one, other)
    )
    return len(errors - {None}) < 2 and (unlabelled or same_word(one.label, other.label))


def _divide_alike(one: WrittenNode, other: WrittenNode) -> bool:
    """Return whether two nodes, one of them J48's, send the same number of rows each way.

    In place of a midpoint, J48 prints the training value below it.
    """
    if all(child.counted for child in (*one.children, *other.children)):
        return False
    pairs = _paired_branches(one, other)
    return all(0 < _leaf_rows(mine) == _leaf_rows(theirs) for _, mine, theirs in pairs)


def _leaf_rows(node: WrittenNode | None) -> float:
    """Return how many rows the leaves below a node say that they have."""
    below = [each for each, _ in node.walk() if isinstance(each, WrittenNode)] if node else []
    return sum(each.rows or 0 for each in below if each.is_leaf)


def _paired_branches(
    one: WrittenNode, other: WrittenNode
) -> Iterator[tuple[str, WrittenNode | None, WrittenNode | None]]:
    """Yield each branch of either of two nodes that agree, with its child in each or None."""
    if one.split and other.split:
        unpaired = {answer: place for place, answer in enumerate(other.split.answers)}
        for name, answer, child in zip(one.split.branch_names(), one.split.answers, one.children):
            place = find_word(answer, unpaired)
            yield name, child, None if place is None else other.children[place]
            if place is not None:
                del unpaired[other.split.answers[place]]
        names = other.split.branch_names()
        for place in unpaired.values():
            yield names[place], None, other.children[place]


def describe(node: WrittenNode | None) -> str:
    """Return what a tree has at a node, in a few words."""
    if node is None:
        return "no such branch"
    what = (
        f"splits on {node.split.question()}" if node.split else f"is a leaf, {quoted(node.label)}"
    )
    if node.counts:
        return f"{counts_text(node.counts)} {what}"
    return what if node.errors is None else f"({node.rows:g} rows, {node.errors:g} wrong) {what}"
