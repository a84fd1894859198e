"""A tree as if-then rules: one for each leaf, with one clause for each attribute on its path."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from dtree.data.attribute import Attribute
from dtree.formats.tree_text import counts_text
from dtree.id3.node import Node
from dtree.id3.splits import Condition, operand_text, quoted


class Clause(NamedTuple):
    """All that a path says about one attribute."""

    attribute: Attribute
    conditions: tuple[Condition, ...]
    or_missing: bool  # Whether rows that lack the attribute take the path too.
    text: str


class Rule(NamedTuple):
    """A leaf, and the clauses that lead to it."""

    leaf: Node
    clauses: list[Clause]

    def text(self, probabilities: Sequence[float] = (), complete: Container[Attribute] = ()) -> str:
        """Return the rule in words, with the highest of any probabilities.

        It does not mention gaps in the attributes that are known to be complete.
        """
        parts = [
            f"({text} or missing)" if or_missing and attribute not in complete else text
            for attribute, _, or_missing, text in self.clauses
        ]
        premise = " AND ".join(parts) or "true"
        ending = f" P={max(probabilities):.2f}" if probabilities else ""
        return (
            f"IF {premise} THEN {quoted(self.leaf.label)} {counts_text(self.leaf.counts)}{ending}"
        )


def rules(root: Node) -> Iterator[Rule]:
    """Yield the rule for each leaf below a root. Every row meets exactly one."""
    pending: list[tuple[Node, dict[Attribute, Clause]]] = [(root, {})]
    while pending:
        node, clauses = pending.pop()
        if node.split is None:
            yield Rule(node, list(clauses.values()))
            continue
        attribute = node.split.attribute
        earlier = clauses.get(attribute, Clause(attribute, (), True, ""))
        largest = node.children[node.largest_branch()]
        for child, condition in zip(reversed(node.children), reversed(node.split.conditions())):
            conditions = merge(attribute, earlier.conditions, condition)
            or_missing = earlier.or_missing and child is largest
            text = _wording(quoted(attribute.name), conditions)
            pending.append(
                (child, {**clauses, attribute: Clause(attribute, conditions, or_missing, text)})
            )


def merge(
    attribute: Attribute, earlier: tuple[Condition, ...], new: Condition
) -> tuple[Condition, ...]:
    """Return what earlier conditions on an attribute and a new one say together, in few words."""
    if new.operator == "=":
        return (new,)
    if new.operator == "!=":
        if len(earlier) + 2 != len(attribute.values):
            return (*earlier, new)
        (left,) = set(attribute.values) - {each.operand for each in (*earlier, new)}
        return (Condition("=", left),)
    # A later threshold lies within the range so far. A lower limit (>, >=) comes first.
    other_side = tuple(each for each in earlier if (">" in each.operator) != (">" in new.operator))
    return (new, *other_side) if ">" in new.operator else (*other_side, new)


def _wording(name: str, conditions: tuple[Condition, ...]) -> str:
    """Return merged conditions on the attribute with this name, such as 2.5 < x <= 7."""
    first, *others = conditions
    if not others:
        return f"{name} {first.operator} {operand_text(first.operand)}"
    if first.operator == "!=":
        return f"{name} not in {{{', '.join(operand_text(each.operand) for each in conditions)}}}"
    lower = f"{operand_text(first.operand)} {first.operator.replace('>', '<')}"
    return f"{lower} {_wording(name, tuple(others))}"
