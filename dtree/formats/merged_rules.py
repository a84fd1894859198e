"""Fewer and plainer rules, for a reader who wants only the labels.

A tuned tree keeps a split that changes the probability even if both sides have the same label.
In a list of labels, such neighbours say the same thing twice, so they become one rule.
"""

from dtree.data.attribute import Attribute
from dtree.formats.conditions import LOWER_LIMITS, UPPER_LIMITS, having, other_values
from dtree.formats.rules import Clause, Rule, make_clause, rules
from dtree.id3.entropy import total_counts
from dtree.id3.node import Node
from dtree.id3.splits import Condition

_FEW_VALUES = 3  # So many values are listed, even if it is shorter to list those ruled out.
_PRESENT = (Condition("present", ""),)


def merged_rules(root: Node, short: bool = False) -> list[Rule]:
    """Return the rules of the tree at `root`, with neighbours that agree merged into one.

    Every row still meets exactly one. With `short`, thresholds are rounded as in the pictures.
    """
    merged: list[Rule] = []
    for rule in rules(root, short):
        rule = rule._replace(clauses=[_plainest(clause) for clause in rule.clauses])
        # A joined rule is wider, and so may now fit the one before it as well.
        while merged and (joined := _join_rules(merged[-1], rule)):
            merged.pop()
            rule = joined
        merged.append(rule)
    return merged


def _join_rules(first: Rule, second: Rule) -> Rule | None:
    """Return one rule that says the same as `first` and `second`, or None if there is none.

    They must have the same label, and the same clauses on every attribute but one.
    """
    if first.label != second.label:
        return None
    only_first = [clause for clause in first.clauses if clause not in second.clauses]
    only_second = [clause for clause in second.clauses if clause not in first.clauses]
    if len(only_first) != 1 or len(only_second) != 1:
        return None
    one, other = only_first[0], only_second[0]
    if one.attribute is not other.attribute:
        return None
    conditions = _either(one, other)
    if conditions is None:
        return None

    clauses = list(first.clauses)
    or_missing = one.or_missing or other.or_missing
    if conditions == _PRESENT and or_missing:  # That is true of every row.
        clauses.remove(one)
    else:
        clauses[clauses.index(one)] = make_clause(one.attribute, conditions, or_missing)
    counts = total_counts([first.counts, second.counts])
    return Rule(clauses, first.label, counts, first.leaves + second.leaves)


def _either(one: Clause, other: Clause) -> tuple[Condition, ...] | None:
    """Return the conditions on a value that meets `one` clause or the `other`, if there are any.

    Two ranges of numbers have them only if the second begins where the first ends.
    """
    if one.conditions[0].operator == "missing":
        return other.conditions
    if other.conditions[0].operator == "missing":
        return one.conditions
    if not one.attribute.numeric:
        return _naming(one.attribute, {*_allowed_values(one), *_allowed_values(other)})
    end = having(one.conditions, UPPER_LIMITS)
    beginning = having(other.conditions, LOWER_LIMITS)
    if not end or not beginning or end[0].operand != beginning[0].operand:
        return None
    limits = having(one.conditions, LOWER_LIMITS) + having(other.conditions, UPPER_LIMITS)
    return tuple(limits) or _PRESENT


def _plainest(clause: Clause) -> Clause:
    """Return a `clause` so that it lists the values that it allows, if they are few."""
    if clause.conditions[0].operator != "!=":
        return clause
    conditions = _naming(clause.attribute, _allowed_values(clause))
    return make_clause(clause.attribute, conditions, clause.or_missing)


def _allowed_values(clause: Clause) -> set[str]:
    """Return the values that a `clause` on a nominal attribute allows."""
    if clause.conditions[0].operator == "=":
        return {str(condition.operand) for condition in clause.conditions}
    return set(other_values(clause.attribute, clause.conditions))


def _naming(attribute: Attribute, allowed: set[str]) -> tuple[Condition, ...]:
    """Return the plainest conditions that an `attribute` has one of the `allowed` values."""
    excluded = [value for value in attribute.values if value not in allowed]
    if not excluded:
        return _PRESENT
    if len(allowed) <= max(_FEW_VALUES, len(excluded)):
        return tuple(Condition("=", value) for value in attribute.values if value in allowed)
    return tuple(Condition("!=", value) for value in excluded)
