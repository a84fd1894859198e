"""The kinds of question that a node can ask. Each routes rows and words its own branches."""

from collections.abc import Iterable
from functools import lru_cache
from math import isnan
from typing import NamedTuple

from dtree.data.attribute import Attribute, Column, number_text

# A split as plain values: its attribute's name, its operator and its operand.
SplitKey = tuple[str, str, str | float | None]
# The rows of each branch, and the rows that cannot answer because their cell is missing.
Routes = tuple[list[list[int]], list[int]]

OPPOSITES = {"=": "!=", "<=": ">", "<": ">=", "!=": "=", ">": "<=", ">=": "<"}
ESCAPES = {"\\": "\\\\", "'": "\\'", "\t": "\\t", "\r": "\\r", "\n": "\\n"}
_NEED_QUOTES = frozenset("=<[]|").union(ESCAPES)  # These mean something in a .tree file.


class Condition(NamedTuple):
    """What is true of an attribute in one branch, such as <= 2.5 or != red.

    The operators "missing" and "present" need no operand, and have "" for one.
    """

    operator: str
    operand: str | float


class Split:
    """A question about an attribute, with one branch for each answer.

    Attributes:
        attribute: What is asked about.
        operator: "<=" or "<" for a threshold, "=" for one nominal value, "each" for a branch for
            each value, or "missing".
        operand: The threshold or the value, or None if the operator needs neither.
        between: For a threshold, the two training values on either side of it, if they are known.
    """

    __slots__ = ("attribute", "operator", "operand")
    attribute: Attribute
    operator: str
    operand: str | float | None
    between: tuple[float, float] | None = None

    @property
    def key(self) -> SplitKey:
        """Return plain values that tell this split from any other."""
        return self.attribute.name, self.operator, self.operand

    def route(self, column: Column, rows: Iterable[int]) -> Routes:
        """Return which of the `rows` take each branch, and which lack a value in `column`."""
        raise NotImplementedError

    def conditions(self) -> list[Condition]:
        """Return what each branch knows about the attribute."""
        assert self.operand is not None
        if_true = Condition(self.operator, self.operand)
        if_false = Condition(OPPOSITES[self.operator], self.operand)
        return [if_true, if_false]

    def question(self) -> str:
        """Return the question as a .tree file words it, such as age<=54.5."""
        name = quoted(self.attribute.name)
        if self.operand is None:
            return name
        return name + self.operator + operand_text(self.operand)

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
        """Make the question.

        Args:
            attribute: A numeric attribute.
            threshold: The number to compare it with.
            strict: Whether to ask < in place of <=.
            between: The node's two values on either side of the threshold, if they are known.
        """
        self.attribute = attribute
        self.operator = "<" if strict else "<="
        self.operand = threshold
        self.threshold = threshold
        self.between = between

    def route(self, column: Column, rows: Iterable[int]) -> Routes:
        """Return which of the `rows` answer True and False, and which lack a value in `column`."""
        true_rows: list[int] = []
        false_rows: list[int] = []
        missing_rows: list[int] = []
        threshold = self.threshold
        equal_rows = false_rows if self.operator == "<" else true_rows
        for row in rows:
            value = column[row]
            if value < threshold:
                true_rows.append(row)
            elif value > threshold:
                false_rows.append(row)
            elif value == threshold:
                equal_rows.append(row)
            else:  # A missing number is NaN, for which every comparison is false.
                missing_rows.append(row)
        return [true_rows, false_rows], missing_rows


class EqualsSplit(Split):
    """Does a nominal attribute have one particular value?"""

    __slots__ = ("code",)

    def __init__(self, attribute: Attribute, code: int) -> None:
        """Ask whether `attribute` has the value with this `code`."""
        self.attribute = attribute
        self.operator = "="
        self.operand = attribute.values[code]
        self.code = code

    def route(self, column: Column, rows: Iterable[int]) -> Routes:
        """Return which of the `rows` answer True and False, and which lack a value in `column`."""
        true_rows: list[int] = []
        false_rows: list[int] = []
        missing_rows: list[int] = []
        wanted_code = self.code
        missing_code = self.attribute.missing
        for row in rows:
            code = column[row]
            if code == wanted_code:
                true_rows.append(row)
            elif code == missing_code:
                missing_rows.append(row)
            else:
                false_rows.append(row)
        return [true_rows, false_rows], missing_rows


class ValueSplit(Split):
    """Which value does a nominal attribute have?"""

    __slots__ = ()

    def __init__(self, attribute: Attribute) -> None:
        """Give each value of `attribute` a branch."""
        self.attribute = attribute
        self.operator = "each"
        self.operand = None

    def route(self, column: Column, rows: Iterable[int]) -> Routes:
        """Return which of the `rows` have each value in `column`, and which have none."""
        assert isinstance(column, bytes | list)
        rows_by_code: list[list[int]] = [[] for _ in range(self.attribute.missing + 1)]
        for row in rows:
            rows_by_code[column[row]].append(row)
        missing_rows = rows_by_code.pop()  # The last code stands for a missing cell.
        return rows_by_code, missing_rows

    def conditions(self) -> list[Condition]:
        """Return what each branch knows about the attribute."""
        return [Condition("=", value) for value in self.attribute.values]

    def branch_names(self) -> list[str]:
        """Return each branch as a .tree file words it, such as sex=male."""
        question = self.question()
        return [f"{question}={quoted(value)}" for value in self.attribute.values]


class MissingSplit(Split):
    """Is an attribute's cell missing? Every row can answer this."""

    __slots__ = ()

    def __init__(self, attribute: Attribute) -> None:
        """Ask whether a row lacks `attribute`."""
        self.attribute = attribute
        self.operator = "missing"
        self.operand = None

    def route(self, column: Column, rows: Iterable[int]) -> Routes:
        """Return which of the `rows` lack a value in `column`, and which have one.

        Every row has an answer, so the list of rows with no answer is empty.
        """
        true_rows: list[int] = []
        false_rows: list[int] = []
        numeric = self.attribute.numeric
        missing_code = self.attribute.missing
        for row in rows:
            is_missing = isnan(column[row]) if numeric else column[row] == missing_code
            if is_missing:
                true_rows.append(row)
            else:
                false_rows.append(row)
        return [true_rows, false_rows], []

    def conditions(self) -> list[Condition]:
        """Return what each branch knows about the attribute."""
        return [Condition("missing", ""), Condition("present", "")]

    def question(self) -> str:
        """Return the question as a .tree file words it, such as bmi is missing."""
        return quoted(self.attribute.name) + " is missing"


def make_split(
    attribute: Attribute,
    operator: str,
    operand: str | float | None,
    between: tuple[float, float] | None = None,
) -> Split:
    """Make a split from plain values, such as those in a saved model.

    Args:
        attribute: What is asked about.
        operator: "<=", "<", "=", "each" or "missing".
        operand: The threshold or the value, if the operator needs one.
        between: The two training values on either side of a threshold, if they are known.

    Returns:
        The split. ValueError is raised if these values do not fit together.
    """
    if attribute.numeric and operator in ("<=", "<") and isinstance(operand, float):
        return ThresholdSplit(attribute, operand, operator == "<", between)
    if operator == "=" and isinstance(operand, str) and operand in attribute.codes:
        return EqualsSplit(attribute, attribute.codes[operand])
    if operator == "each" and attribute.values:
        return ValueSplit(attribute)
    if operator == "missing":
        return MissingSplit(attribute)
    raise ValueError(f"{attribute.name!r} cannot be split by {operator!r} {operand!r}")


# A large tree has the same few counts and words on thousands of lines, so these two remember them.
@lru_cache(maxsize=4096)
def counts_text(counts: tuple[int, ...]) -> str:
    """Return class `counts` as a .tree file holds them.

    >>> counts_text((9, 5))
    '[9 5]'
    """
    return str(list(counts)).replace(",", "")


@lru_cache(maxsize=4096)
def quoted(text: str) -> str:
    """Return `text`, a name or a value, as a .tree file holds it: bare, if that can be read back.

    >>> print(quoted("light blue"), quoted("<=50K"))
    light blue '<=50K'
    """
    if text and text == text.strip() and _NEED_QUOTES.isdisjoint(text):
        return text
    escaped = "".join(ESCAPES.get(character, character) for character in text)
    return f"'{escaped}'"


def operand_text(operand: str | float) -> str:
    """Return `operand`, a nominal value or a threshold, as a .tree file holds it."""
    if isinstance(operand, str):
        return quoted(operand)
    return number_text(operand)
