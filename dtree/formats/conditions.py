"""Saying briefly what the branches on a path tell about an attribute, for rules and pictures."""

from collections.abc import Sequence
from math import isfinite

from dtree.data.attribute import Attribute
from dtree.id3.splits import Condition, ThresholdSplit, operand_text, quoted

LOWER_LIMITS = (">", ">=")
UPPER_LIMITS = ("<", "<=")
_MOST_DECIMALS = 20


def short_threshold(split: ThresholdSplit) -> float:
    """Return the threshold of `split` with as few decimals as still divide its rows alike.

    >>> short_threshold(ThresholdSplit(Attribute("x"), 0.3456, between=(0.3171, 0.3741)))
    0.35
    """
    if split.between is None or not isfinite(split.threshold):
        return split.threshold
    lower, upper = split.between
    for decimals in range(_MOST_DECIMALS):
        nearest = round(split.threshold, decimals)
        step = 10**-decimals
        for number in (nearest, round(nearest - step, decimals), round(nearest + step, decimals)):
            if split.operator == "<":
                divides_alike = lower < number <= upper
            else:
                divides_alike = lower <= number < upper
            if divides_alike:
                return float(number)
    return split.threshold


def merge(
    attribute: Attribute, earlier: tuple[Condition, ...], new: Condition
) -> tuple[Condition, ...]:
    """Add the condition `new` to the `earlier` ones on `attribute`, and return as few as will do.

    In a range, the lower limit comes first.

    >>> merge(Attribute("x"), (Condition("<=", 9.0),), Condition("<=", 4.0))
    (Condition(operator='<=', operand=4.0),)
    """
    if new.operator in ("=", "missing"):
        return (new,)
    if new.operator == "present":  # Every other condition already needs a value.
        return earlier or (new,)
    if new.operator == "!=":
        excluded = (*having(earlier, ("!=",)), new)
        if len(excluded) == len(attribute.values) - 1:
            return (Condition("=", other_values(attribute, excluded)[0]),)
        return excluded
    # A new threshold lies within the range so far, so it replaces the limit on its own side.
    if new.operator in LOWER_LIMITS:
        return (new, *having(earlier, UPPER_LIMITS))
    return (*having(earlier, LOWER_LIMITS), new)


def having(conditions: Sequence[Condition], operators: Sequence[str]) -> list[Condition]:
    """Return those of the `conditions` that have one of the `operators`."""
    return [condition for condition in conditions if condition.operator in operators]


def other_values(attribute: Attribute, conditions: Sequence[Condition]) -> list[str]:
    """Return the values of a nominal `attribute` that no "!=" among `conditions` rules out."""
    excluded = {condition.operand for condition in having(conditions, ("!=",))}
    return [value for value in attribute.values if value not in excluded]


def conditions_text(attribute: Attribute, conditions: Sequence[Condition]) -> str:
    """Return merged `conditions` on an `attribute` in words. Several "=" mean any one of them.

    >>> conditions_text(Attribute("x"), [Condition(">", 2.5), Condition("<=", 7.0)])
    '2.5 < x <= 7'
    """
    name = quoted(attribute.name)
    first = conditions[0]
    if first.operator in ("missing", "present"):
        return f"{name} is {first.operator}"
    if len(conditions) == 1:
        return f"{name} {first.operator} {operand_text(first.operand)}"
    if attribute.numeric:
        lower, upper = conditions
        left = f"{operand_text(lower.operand)} {lower.operator.replace('>', '<')}"
        return f"{left} {name} {upper.operator} {operand_text(upper.operand)}"
    values = ", ".join(operand_text(condition.operand) for condition in conditions)
    relation = "in" if first.operator == "=" else "not in"
    return f"{name} {relation} {{{values}}}"
