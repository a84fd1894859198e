"""The kinds of question that a node can ask. Each routes rows and words its own branches."""

from __future__ import annotations

from collections.abc import Iterable

from dtree.data.dataset import Attribute, Column, number_text

# A split as plain values: an attribute's name, "=", "<=", "<" or "each", and any operand.
SplitKey = tuple[str, str, str | float | None]
# What is true of the rows in one branch, such as ("<=", 2.5) or ("!=", "red").
Condition = tuple[str, str | float]

OPPOSITES = {"=": "!=", "<=": ">", "<": ">=", "!=": "=", ">": "<=", ">=": "<"}
ESCAPES = {"\\": "\\\\", "'": "\\'", "\t": "\\t", "\r": "\\r", "\n": "\\n"}
_RESERVED = frozenset("=<[]|").union(ESCAPES)


class Split:
    """A question about `attribute`, with one branch for each answer."""

    __slots__ = ("attribute", "key")
    attribute: Attribute
    key: SplitKey

    def route(self, column: Column, rows: Iterable[int]) -> list[list[int]]:
        """Return the `rows` of each branch by their `column`, and last those with no value."""
        raise NotImplementedError

    def conditions(self) -> list[Condition]:
        """Return what each branch knows about the attribute."""
        _, operator, operand = self.key
        assert operand is not None
        return [(operator, operand), (OPPOSITES[operator], operand)]

    def question(self) -> str:
        """Return the question as a `.tree` file words it, such as `age<=54.5`."""
        operator, operand = self.conditions()[0]
        return quoted(self.attribute.name) + operator + operand_text(operand)

    def branch_names(self) -> list[str]:
        """Return each branch as a `.tree` file words it, such as `age<=54.5=True`."""
        question = self.question()
        return [question + "=True", question + "=False"]


class ThresholdSplit(Split):
    """Is a number at most, or below, a threshold?"""

    __slots__ = ("threshold", "strict")

    def __init__(self, attribute: Attribute, threshold: float, strict: bool) -> None:
        """Ask if `attribute` is below `threshold`, or equal to it too unless `strict`."""
        self.attribute, self.threshold, self.strict = attribute, threshold, strict
        self.key = (attribute.name, "<" if strict else "<=", threshold)

    def route(self, column: Column, rows: Iterable[int]) -> list[list[int]]:
        """Return the `rows` that are true, false and missing in `column`."""
        true: list[int] = []
        false: list[int] = []
        missing: list[int] = []
        threshold, equal = self.threshold, false if self.strict else true
        for row in rows:
            value = column[row]
            if value < threshold:
                true.append(row)
            elif value > threshold:
                false.append(row)
            else:
                (equal if value == threshold else missing).append(row)
        return [true, false, missing]


class EqualsSplit(Split):
    """Does a nominal attribute have one particular value?"""

    __slots__ = ("code",)

    def __init__(self, attribute: Attribute, code: int) -> None:
        """Ask if `attribute` has the value with this `code`."""
        self.attribute, self.code = attribute, code
        self.key = (attribute.name, "=", attribute.values[code])

    def route(self, column: Column, rows: Iterable[int]) -> list[list[int]]:
        """Return the `rows` that are true, false and missing in `column`."""
        branches: list[list[int]] = [[], [], []]
        branch_of: dict[float, list[int]] = {
            self.code: branches[0],
            self.attribute.missing: branches[2],
        }
        for row in rows:
            branch_of.get(column[row], branches[1]).append(row)
        return branches


class ValueSplit(Split):
    """Which value does a nominal attribute have?"""

    __slots__ = ("_names",)

    def __init__(self, attribute: Attribute) -> None:
        """Give each value of `attribute` a branch."""
        self.attribute = attribute
        self.key = (attribute.name, "each", None)
        self._names: list[str] = []

    def route(self, column: Column, rows: Iterable[int]) -> list[list[int]]:
        """Return the `rows` with each value in `column`, and last those with none."""
        assert isinstance(column, bytes | list)
        branches: list[list[int]] = [[] for _ in range(self.attribute.missing + 1)]
        for row in rows:
            branches[column[row]].append(row)
        return branches

    def conditions(self) -> list[Condition]:
        """Return what each branch knows about the attribute."""
        return [("=", value) for value in self.attribute.values]

    def question(self) -> str:
        """Return the attribute's name as a `.tree` file words it."""
        return quoted(self.attribute.name)

    def branch_names(self) -> list[str]:
        """Return each branch as a `.tree` file words it, such as `sex=male`."""
        if not self._names:
            self._names = [f"{self.question()}={quoted(each)}" for each in self.attribute.values]
        return self._names


def make_split(attribute: Attribute, operator: str, operand: str | float | None) -> Split:
    """Return the split on `attribute` whose key has this `operator` and `operand`."""
    if attribute.numeric and operator in ("<=", "<") and isinstance(operand, float):
        return ThresholdSplit(attribute, operand, operator == "<")
    if operator == "=" and isinstance(operand, str) and operand in attribute.codes:
        return EqualsSplit(attribute, attribute.codes[operand])
    if operator == "each" and attribute.values:
        return ValueSplit(attribute)
    raise ValueError(f"{attribute.name!r} cannot be split by {operator!r} {operand!r}")


def quoted(text: str) -> str:
    """Return a name, value or label `text` as a `.tree` file holds it: bare if that reads back."""
    if text and text == text.strip() and _RESERVED.isdisjoint(text):
        return text
    return "'" + "".join(ESCAPES.get(char, char) for char in text) + "'"


def operand_text(operand: str | float) -> str:
    """Return `operand`, a nominal value or a threshold, as a `.tree` file holds it."""
    return quoted(operand) if isinstance(operand, str) else number_text(operand)
