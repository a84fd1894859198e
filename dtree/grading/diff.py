"""Where two written trees differ, whatever their branch order and spelling."""

from collections.abc import Iterator
from math import isclose
from typing import NamedTuple

from dtree.formats.tree_reader import WrittenNode
from dtree.grading.trees.rounding import FLOAT_NOISE
from dtree.id3.splits import counts_text, quoted

# A branch's name, and its child in each of two trees, or None where a tree lacks that branch.
_Pair = tuple[str, WrittenNode | None, WrittenNode | None]


class Difference(NamedTuple):
    """The branches that lead to a difference, and what each tree has there."""

    path: list[str]
    first: WrittenNode | None
    second: WrittenNode | None


def differences(first: WrittenNode, second: WrittenNode) -> Iterator[Difference]:
    """Yield each difference between the trees `first` and `second` that has none above it."""
    path: list[str] = []
    pending: list[tuple[int, _Pair]] = [(0, ("", first, second))]
    while pending:
        depth, (branch, one, other) = pending.pop()
        if depth > 0:
            del path[depth - 1 :]  # Back up to the parent of this branch.
            path.append(branch)
        if one is None or other is None or not _agree(one, other):
            yield Difference(path.copy(), one, other)
        else:
            pending += reversed([(depth + 1, pair) for pair in _paired_branches(one, other)])


def describe(node: WrittenNode | None) -> str:
    """Return what a tree has at `node`, in a few words."""
    if node is None:
        return "no such branch"
    if node.split:
        description = f"splits on {node.split.question()}"
    else:
        description = f"is a leaf, {quoted(node.label)}"
    if node.counts:
        return f"{counts_text(node.counts)} {description}"
    if node.errors is not None:
        return f"({node.rows:g} rows, {node.errors:g} wrong) {description}"
    return description


def _agree(one: WrittenNode, other: WrittenNode) -> bool:
    """Return whether nodes `one` and `other` agree in all that both of them tell."""
    if one.has_counts and other.has_counts and one.counts != other.counts:
        return False
    if one.rows is not None and other.rows is not None and one.rows != other.rows:
        return False
    if one.split is None and other.split is None:
        return _same_leaf(one, other)
    return _same_split(one, other)


def _same_leaf(one: WrittenNode, other: WrittenNode) -> bool:
    """Return whether leaves `one` and `other` have the same label and number of errors."""
    errors = {_errors(one), _errors(other)} - {None}
    if len(errors) > 1:
        return False
    if _is_empty_in_weka(one) or _is_empty_in_weka(other):
        return True
    return _spelled_alike(one.label) == _spelled_alike(other.label)


def _errors(leaf: WrittenNode) -> float | None:
    """Return how many rows of a `leaf` are not of its most common class, if the file tells."""
    if leaf.has_counts:
        return leaf.size - max(leaf.counts)
    return leaf.errors


def _is_empty_in_weka(leaf: WrittenNode) -> bool:
    """Return whether a `leaf` is one that Weka's Id3 gives no label, as it has no rows."""
    return leaf.rows == 0 and not leaf.has_counts and not leaf.label


def _same_split(one: WrittenNode, other: WrittenNode) -> bool:
    """Return whether nodes `one` and `other` are decisions that ask the same question."""
    if one.split is None or other.split is None:
        return False
    name, operator, operand = one.split.key
    other_name, other_operator, other_operand = other.split.key
    if name != other_name or operator != other_operator:
        return False
    if isinstance(operand, float) and isinstance(other_operand, float):
        return isclose(operand, other_operand, rel_tol=FLOAT_NOISE) or _divide_alike(one, other)
    return operand == other_operand


def _divide_alike(one: WrittenNode, other: WrittenNode) -> bool:
    """Return whether decisions `one` and `other` send equally many rows down each branch.

    This excuses different thresholds only in a tree from Weka's J48, which has no class counts. In
    place of a midpoint, J48 prints the training value below it.
    """
    if all(child.has_counts for child in (*one.children, *other.children)):
        return False
    pairs = _paired_branches(one, other)
    return all(0 < _leaf_rows(mine) == _leaf_rows(theirs) for _, mine, theirs in pairs)


def _leaf_rows(node: WrittenNode | None) -> float:
    """Return how many rows the leaves below `node` say that they have."""
    if node is None:
        return 0
    return sum(below.rows or 0 for below in node.nodes() if below.is_leaf)


def _paired_branches(one: WrittenNode, other: WrittenNode) -> Iterator[_Pair]:
    """Yield each branch that either of the nodes `one` and `other` has. They ask one question."""
    if one.split is None or other.split is None:
        return
    unpaired = dict(zip(other.split.answers, zip(other.split.branch_names(), other.children)))
    spellings = {_spelled_alike(answer): answer for answer in unpaired}
    for name, answer, child in zip(one.split.branch_names(), one.split.answers, one.children):
        if answer not in unpaired:
            answer = spellings.get(_spelled_alike(answer), answer)
        _, other_child = unpaired.pop(answer, ("", None))
        yield name, child, other_child
    for name, other_child in unpaired.values():
        yield name, None, other_child


def _spelled_alike(word: str) -> str:
    """Return a `word` as it is, but true and false in lower case, since programs differ in that."""
    return word.lower() if word.lower() in ("true", "false") else word
