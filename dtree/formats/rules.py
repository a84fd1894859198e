"""A tree as if-then rules: one for each leaf, with one clause for each attribute on its path."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from dtree.data.attribute import Attribute
from dtree.formats.conditions import conditions_text, merge, short_threshold
from dtree.id3.entropy import Counts
from dtree.id3.estimates import Estimates
from dtree.id3.node import Node
from dtree.id3.splits import Condition, Split, ThresholdSplit, counts_text, quoted


class Clause(NamedTuple):
    """All that a path says about one attribute."""

    attribute: Attribute
    conditions: tuple[Condition, ...]
    or_missing: bool  # Whether rows that lack the attribute take the path too.
    text: str  # The conditions in words. Many rules share a clause, so it is worded once.


class Rule(NamedTuple):
    """Some clauses, and what the tree says of the rows that meet them all."""

    clauses: list[Clause]
    label: str
    counts: Counts
    leaves: list[Node]  # There are several only if rules were merged.

    @property
    def size(self) -> int:
        """Return the number of training rows that meet this rule."""
        return sum(self.counts)

    def probability(self, estimates: Estimates, code: int) -> float:
        """Return the probability of the class with this `code`, given every node's `estimates`.

        For a merged rule, it is the average over the training rows that meet the rule.
        """
        if len(self.leaves) == 1 or self.size == 0:
            return estimates[self.leaves[0]][code]
        expected_rows = sum(leaf.size * estimates[leaf][code] for leaf in self.leaves)
        return expected_rows / self.size

    def text(self, probability: float | None = None, complete: Container[Attribute] = ()) -> str:
        """Return the rule in words, with the `probability` of its label if that is given.

        "Or missing" is left unsaid for the attributes in `complete`, which no row lacks.
        """
        parts = []
        for attribute, conditions, or_missing, text in self.clauses:
            if or_missing and attribute not in complete and conditions[0].operator != "missing":
                text = f"({text} or missing)"
            parts.append(text)
        premise = " AND ".join(parts) or "true"
        line = f"IF {premise} THEN {quoted(self.label)} {counts_text(self.counts)}"
        if probability is not None:
            line += " P" + probability_text(probability)
        return line


def probability_text(probability: float) -> str:
    """Return a `probability` with its sign. It is 0.00 or 1.00 only if it is exactly that.

    >>> probability_text(0.25), probability_text(0.999), probability_text(1.0)
    ('=0.25', '>0.99', '=1.00')
    """
    if 0 < probability < 0.005:
        return "<0.01"
    if 0.995 <= probability < 1:
        return ">0.99"
    return f"={probability:.2f}"


def make_clause(
    attribute: Attribute, conditions: tuple[Condition, ...], or_missing: bool
) -> Clause:
    """Return the clause that an `attribute` meets `conditions` or, if `or_missing`, is missing."""
    return Clause(attribute, conditions, or_missing, conditions_text(attribute, conditions))


def rules(root: Node, short: bool = False) -> Iterator[Rule]:
    """Yield the rule for each leaf below `root`. Every row meets exactly one.

    With `short`, thresholds are rounded as far as the training rows allow.
    """
    pending: list[tuple[Node, dict[Attribute, Clause]]] = [(root, {})]
    while pending:
        node, clauses = pending.pop()
        if node.split is None:
            yield Rule(list(clauses.values()), node.label, node.counts, [node])
            continue
        attribute = node.split.attribute
        earlier = clauses.get(attribute)
        earlier_conditions = earlier.conditions if earlier else ()
        missing_gets_here = earlier is None or earlier.or_missing
        child_for_missing = node.children[missing_branch(node)]
        branches = list(zip(node.children, _branch_conditions(node.split, short)))
        for child, condition in reversed(branches):  # The first goes on top of the stack.
            conditions = merge(attribute, earlier_conditions, condition)
            or_missing = missing_gets_here and child is child_for_missing
            clause = make_clause(attribute, conditions, or_missing)
            pending.append((child, {**clauses, attribute: clause}))


def missing_branch(node: Node) -> int:
    """Return the position of the branch that a decision `node` sends a missing value to."""
    if node.split and node.split.operator == "missing":
        return 0
    return node.largest_branch()


def _branch_conditions(split: Split, short: bool) -> list[Condition]:
    """Return the condition of each branch of a `split`, with a rounded threshold if `short`."""
    conditions = split.conditions()
    if short and isinstance(split, ThresholdSplit):
        threshold = short_threshold(split)
        return [Condition(condition.operator, threshold) for condition in conditions]
    return conditions
