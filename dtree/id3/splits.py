"""The kinds of question that a node can ask. Each routes rows and words its own branches."""

from collections.abc import Iterable
from math import isfinite
from typing import NamedTuple

from dtree.data.attribute import Attribute, Column, number_text

# A split as plain values: its attribute's name, "=", "<=", "<" or "each", and any operand.
SplitKey = tuple[str, str, str | float | None]
# The rows of each branch, and the rows that have no value.
Routes = tuple[list[list[int]], list[int]]

OPPOSITES = {"=": "!=", "<=": ">", "<": ">=", "!=": "=", ">": "<=", ">=": "<"}
ESCAPES = {"\\": "\\\\", "'": "\\'", "\t": "\\t", "\r": "\\r", "\n": "\\n"}
_RESERVED = frozenset("=<[]|").union(ESCAPES)


class Condition(NamedTuple):
    """What is true of an attribute in one branch, such as <= 2.5 or != red."""

    operator: str
    operand: str | float


class Split:
    """A question about an attribute, with one branch for each answer."""

    __slots__ = ("attribute", "operator", "operand")
    attribute: Attribute
    operator: str
    operand: str | float | None
    between: tuple[float, float] | None = None  # Only for a threshold.

    @property
    def key(self) -> SplitKey:
        """Return plain values that tell this split from any other."""
        return self.attribute.name, self.operator, self.operand

    def route(self, column: Column, rows: Iterable[int]) -> Routes:
        """Return which of the rows take each branch, and which have no value in the column."""
        raise NotImplementedError

    def conditions(self) -> list[Condition]:
        """Return what each branch knows about the attribute."""
        assert self.operand is not None
        return [Condition(each, self.operand) for each in (self.operator, OPPOSITES[self.operator])]

    def question(self) -> str:
        """Return the question as a .tree file words it, such as age<=54.5."""
        name = quoted(self.attribute.name)
        return name if self.operand is None else name + self.operator + operand_text(self.operand)

    def branch_names(self) -> list[str]:
        """Return each branch as a .tree file words it, such as age<=54.5=True."""
        question = self.question()
        return [question + "=True", question + "=False"]

    def __repr__(self) -> str:
        """Return the kind of split and its question."""
        return f"<{type(self).__name__} {self.question()}>"


class ThresholdSplit(Split):
    """Is a number at most, or below, a threshold?"""

    __slots__ = ("threshold", "between")

    def __init__(
        self,
        attribute: Attribute,
        threshold: float,
        strict: bool = False,
        between: tuple[float, float] | None = None,
    ) -> None:
        """Ask if the attribute is below the threshold or, unless strict, equal to it.

        The threshold lies between two neighbouring values of the node's rows, if they are known.
        """
        self.attribute, self.operator = attribute, "<" if strict else "<="
        self.operand = self.threshold = threshold
        self.between = between

    def shortest(self) -> float:
        """Return the threshold with as few decimals as still divide the node's rows alike.

        >>> ThresholdSplit(Attribute("x"), 0.3456, between=(0.3171, 0.3741)).shortest()
        0.35
        """
        if self.between and isfinite(self.threshold):
            lower, upper = self.between
            for decimals in range(20):
                near = round(self.threshold, decimals)
                for each in (
                    near,
                    round(near - 10**-decimals, decimals),
                    round(near + 10**-decimals, decimals),
                ):
                    if lower < each <= upper if self.operator == "<" else lower <= each < upper:
                        return float(each)
        return self.threshold

    def route(self, column: Column, rows: Iterable[int]) -> Routes:
        """Return which of the rows answer True and False, and which have no value in the column."""
        true: list[int] = []
        false: list[int] = []
        gaps: list[int] = []
        threshold, equal = self.threshold, false if self.operator == "<" else true
        for row in rows:
            value = column[row]
            if value < threshold:
                true.append(row)
            elif value > threshold:
                false.append(row)
            else:
                (equal if value == threshold else gaps).append(row)
        return [true, false], gaps


class EqualsSplit(Split):
    """Does a nominal attribute have one particular value?"""

    __slots__ = ("code",)

    def __init__(self, attribute: Attribute, code: int) -> None:
        """Ask if the attribute has the value with this code."""
        self.attribute, self.operator, self.operand = attribute, "=", attribute.values[code]
        self.code = code

    def route(self, column: Column, rows: Iterable[int]) -> Routes:
        """Return which of the rows answer True and False, and which have no value in the column."""
        true: list[int] = []
        false: list[int] = []
        gaps: list[int] = []
        code, missing = self.code, self.attribute.missing
        for row in rows:
            value = column[row]
            (true if value == code else gaps if value == missing else false).append(row)
        return [true, false], gaps


class ValueSplit(Split):
    """Which value does a nominal attribute have?"""

    __slots__ = ("_names",)

    def __init__(self, attribute: Attribute) -> None:
        """Give each value of the attribute a branch."""
        self.attribute, self.operator, self.operand = attribute, "each", None
        self._names: list[str] = []

    def route(self, column: Column, rows: Iterable[int]) -> Routes:
        """Return which of the rows have each value in the column, and which have none."""
        assert isinstance(column, bytes | list)
        by_code: list[list[int]] = [[] for _ in range(self.attribute.missing + 1)]
        for row in rows:
            by_code[column[row]].append(row)
        gaps = by_code.pop()
        return by_code, gaps

    def conditions(self) -> list[Condition]:
        """Return what each branch knows about the attribute."""
        return [Condition("=", value) for value in self.attribute.values]

    def branch_names(self) -> list[str]:
        """Return each branch as a .tree file words it, such as sex=male."""
        if not self._names:
            self._names = [f"{self.question()}={quoted(each)}" for each in self.attribute.values]
        return self._names


def make_split(
    attribute: Attribute,
    operator: str,
    operand: str | float | None,
    between: tuple[float, float] | None = None,
) -> Split:
    """Return the split on an attribute with this operator and operand, or raise ValueError.

    A threshold may be known to lie between two values.
    """
    if attribute.numeric and operator in ("<=", "<") and isinstance(operand, float):
        return ThresholdSplit(attribute, operand, operator == "<", between)
    if operator == "=" and isinstance(operand, str) and operand in attribute.codes:
        return EqualsSplit(attribute, attribute.codes[operand])
    if operator == "each" and attribute.values:
        return ValueSplit(attribute)
    raise ValueError(f"{attribute.name!r} cannot be split by {operator!r} {operand!r}")


def quoted(text: str) -> str:
    """Return a name, value or label as a .tree file holds it: bare, if that can be read back.

    >>> print(quoted("light blue"), quoted("<=50K"))
    light blue '<=50K'
    """
    if text and text == text.strip() and _RESERVED.isdisjoint(text):
        return text
    return "'" + "".join(ESCAPES.get(char, char) for char in text) + "'"


def operand_text(operand: str | float) -> str:
    """Return a nominal value or a threshold as a .tree file holds it."""
    return quoted(operand) if isinstance(operand, str) else number_text(operand)
