"""A tree as if-then rules: one for each leaf, with one clause for each attribute on its path."""

from collections.abc import Iterator
from typing import NamedTuple

from dtree.id3.node import Node
from dtree.id3.splits import Condition, operand_text, quoted


class Clause(NamedTuple):
    """All that a path says about one attribute."""

    conditions: tuple[Condition, ...]
    or_missing: bool  # Whether rows that lack the attribute take the path too.
    text: str


def rules(root: Node) -> Iterator[tuple[Node, dict[str, Clause]]]:
    """Yield each leaf below `root` with its clauses by attribute."""
    pending: list[tuple[Node, dict[str, Clause]]] = [(root, {})]
    while pending:
        node, clauses = pending.pop()
        if node.split is None:
            yield node, clauses
            continue
        name = node.split.attribute.name
        earlier = clauses.get(name, Clause((), True, ""))
        largest = node.children[node.largest_branch()]
        for child, condition in zip(reversed(node.children), reversed(node.split.conditions())):
            conditions = _merge(earlier.conditions, condition)
            or_missing = earlier.or_missing and child is largest
            text = _wording(quoted(name), conditions)
            clause = Clause(conditions, or_missing, f"({text} or missing)" if or_missing else text)
            pending.append((child, {**clauses, name: clause}))


def _merge(earlier: tuple[Condition, ...], new: Condition) -> tuple[Condition, ...]:
    """Return the `earlier` conditions that the `new` one does not imply, with it."""
    if new[0] == "=":
        return (new,)
    if new[0] == "!=":
        return (*earlier, new)
    # A later threshold lies within the range so far. A lower limit (>, >=) comes first.
    other_side = tuple(each for each in earlier if each[0][0] != new[0][0])
    return (new, *other_side) if new[0][0] == ">" else (*other_side, new)


def _wording(name: str, conditions: tuple[Condition, ...]) -> str:
    """Return merged `conditions` on the attribute `name`, such as `2.5 < x <= 7`."""
    operators = [operator for operator, _ in conditions]
    operands = [operand_text(operand) for _, operand in conditions]
    if len(conditions) == 1:
        return f"{name} {operators[0]} {operands[0]}"
    if operators[0] == "!=":
        return f"{name} not in {{{', '.join(operands)}}}"
    return f"{operands[0]} {operators[0].replace('>', '<')} {name} {operators[1]} {operands[1]}"
