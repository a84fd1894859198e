"""Which branches of a node a picture shows, and the answer that is written on each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dtree.data.attribute import Attribute, number_text
from dtree.drawing.shapes import legible
from dtree.formats.branch_text import WrittenSplit
from dtree.formats.conditions import merge, other_values, short_threshold
from dtree.formats.rules import missing_branch
from dtree.id3.node import Node
from dtree.id3.splits import Condition, Split, ThresholdSplit

MOST_BRANCHES = 30
_MOST_VALUES_LISTED = 3


class _Known(NamedTuple):
    """What the path to a node has found out about one attribute."""

    conditions: tuple[Condition, ...] = ()
    may_be_missing: bool = True  # Whether a row that lacks the attribute can come this far.


class Branch(NamedTuple):
    """A branch as it is drawn. The root is a branch with no answer.

    Attributes:
        node: The node that it leads to.
        answer: The words on it, such as "<= 2.5" or "Sunny".
        takes_missing: Whether a row goes this way if it lacks the attribute that is asked about.
        is_gathered: Whether it stands for many small branches, whose counts its node adds up.
        known: What the path down to its node says about each attribute that was asked about.
    """

    node: Node
    answer: str = ""
    takes_missing: bool = False
    is_gathered: bool = False
    known: Mapping[Attribute, _Known] = {}


def branches_below(parent: Branch) -> list[Branch]:
    """Return the branches that leave the node of `parent`. If many, the smallest become one."""
    node = parent.node
    if node.split is None:
        return []
    attribute = node.split.attribute
    earlier = parent.known.get(attribute, _Known())

    # A .tree file does not say what the program that wrote it does with a missing cell.
    child_for_missing = None
    if earlier.may_be_missing and not isinstance(node.split, WrittenSplit):
        child_for_missing = node.children[missing_branch(node)]

    smallest = _smallest(node.children)
    branches = []
    for child, condition in zip(node.children, node.split.conditions()):
        if child in smallest:
            continue
        takes_missing = child is child_for_missing
        conditions = merge(attribute, earlier.conditions, condition)
        known = {**parent.known, attribute: _Known(conditions, may_be_missing=takes_missing)}
        answer = _answer(node.split, condition, conditions)
        branches.append(Branch(child, answer, takes_missing, known=known))
    if smallest:
        branches.append(_gathered(smallest))
    return branches


def _smallest(children: Sequence[Node]) -> set[Node]:
    """Return those of a node's `children` that there is no room to draw one by one."""
    if len(children) <= MOST_BRANCHES:
        return set()
    largest_first = sorted(children, key=lambda child: child.size, reverse=True)
    return set(largest_first[MOST_BRANCHES - 1 :])  # One branch is kept free to stand for these.


def _gathered(nodes: set[Node]) -> Branch:
    """Return one branch that stands for all the `nodes`."""
    counts_by_class = zip(*(node.counts for node in nodes))
    totals = tuple(sum(counts) for counts in counts_by_class)
    return Branch(Node(totals, label=""), f"{len(nodes):,} more values", is_gathered=True)


def _answer(split: Split, condition: Condition, conditions: Sequence[Condition]) -> str:
    """Return the words on the branch of `split` that has this `condition`.

    `conditions` are all that the path says about the attribute, this one included.
    """
    operator, operand = condition
    if operator in ("missing", "present"):
        return operator
    if operator == "=":
        return legible(str(operand))
    if operator == "!=":
        return _remaining_values(split.attribute, conditions)
    if isinstance(split, ThresholdSplit):
        return f"{operator} {number_text(short_threshold(split))}"
    return f"{operator} {number_text(float(operand))}"  # A .tree file's threshold stays as it is.


def _remaining_values(attribute: Attribute, conditions: Sequence[Condition]) -> str:
    """Return in words the values of `attribute` that the `conditions` leave possible.

    They are named, because a negation can be hard to read: think of "not No".
    """
    last = conditions[-1]
    if last.operator == "=":  # All the others have been ruled out.
        return legible(str(last.operand))
    values = other_values(attribute, conditions)
    # A tree that was read from a .tree file does not know its attributes' values.
    if not values or len(values) > _MOST_VALUES_LISTED:
        return "any other value"
    return " or ".join(legible(value) for value in values)
