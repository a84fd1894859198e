"""Python's own values as cells, so that they are read as a file's cells are.

A number that arrives as a number stays one, so no decimal mark can change it.
"""

from array import array
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from enum import Enum, auto
from functools import cache
from math import inf, isnan, nan
from numbers import Integral, Real
from typing import Any

from dtree.data.attribute import Attribute, Column, floats, number_text, store_codes
from dtree.data.cells import Cells, Origin, text_cells
from dtree.data.numbers import NumberStyle
from dtree.data.schema import TRUTHS, Conventions
from dtree.data.values import to_column
from dtree.errors import DtreeError, shown


class Kind(Enum):
    """What a Python value is, as far as a table cares."""

    MISSING = auto()
    TRUTH = auto()
    NUMBER = auto()
    TEXT = auto()
    OTHER = auto()  # A date, for example. It is read as the text that `str` makes of it.


@cache
def kind_of_type(value_type: type) -> Kind:
    """Return the kind of the values of `value_type`. NumPy's and pandas' are known by name."""
    name = value_type.__name__
    if name in ("NoneType", "NAType", "NaTType"):
        return Kind.MISSING
    if name in ("bool", "bool_"):
        return Kind.TRUTH
    if issubclass(value_type, str):
        return Kind.TEXT
    # NumPy counts a span of time as a whole number, though it has a unit.
    if issubclass(value_type, Real | Decimal) and name != "timedelta64":
        return Kind.NUMBER
    return Kind.OTHER


def kind_of(value: object) -> Kind:
    """Return the kind of one `value`."""
    value_type: type = type(value)
    return kind_of_type(value_type)


def kinds_among(values: Sequence[object]) -> set[Kind]:
    """Return the kinds of those of the `values` that are not missing."""
    return set(map(kind_of_type, set(map(type, values)))) - {Kind.MISSING}


def python_origin(size: int, decimal_mark: str | None = None) -> Origin:
    """Return the origin of `size` rows from a program, with any known `decimal_mark`."""
    return Origin(range(size), _row_error, NumberStyle(decimal_mark).parse, decimal_mark or ".")


def _row_error(row: int, cause: str) -> DtreeError:
    """Return the error for a `cause` in a `row` that is counted from 0."""
    return DtreeError(f"row {row + 1}: {cause}")


def cells_as_text(name: str, values: Sequence[object], origin: Origin) -> Cells:
    """Return the column called `name` with the texts of `values`, which come from `origin`."""
    return text_cells(name, [_text(value, origin.decimal_mark) for value in values], origin)


def cells_as_given(name: str, values: Sequence[object], origin: Origin) -> Cells:
    """Return the column called `name` from `origin`: numbers if all `values` are, else texts."""
    if kinds_among(values) <= {Kind.NUMBER}:
        return Cells(name, (), _numbers(values), origin, are_numbers=True)
    return cells_as_text(name, values, origin)


def cells_as_numbers(
    attribute: Attribute, values: Sequence[object], origin: Origin, conventions: Conventions
) -> Cells:
    """Return the cells of a numeric `attribute`, whose `values` may mix numbers and texts.

    Only the texts are read, as their `origin` and the training table's `conventions` say.
    """
    numbers = _numbers(values)
    if not kinds_among(values) <= {Kind.NUMBER}:
        # `numbers` has NaN in place of each text. Read the texts alone, and fill those cells in.
        others = [None if kind_of(value) is Kind.NUMBER else value for value in values]
        parsed, _ = to_column(cells_as_text(attribute.name, others, origin), attribute, conventions)
        numbers = floats([read if isnan(given) else given for given, read in zip(numbers, parsed)])
    return Cells(attribute.name, (), numbers, origin, are_numbers=True)


def declared_column(attribute: Attribute, values: Sequence[Any]) -> Column:
    """Return `values` as a column of `attribute`, or raise an error for one that cannot be its."""
    if attribute.numeric and isinstance(values, array):
        return floats(values)
    if attribute.numeric:
        kinds = kinds_among(values)
        if not kinds <= {Kind.NUMBER, Kind.TRUTH}:
            raise DtreeError(f"{shown(attribute.name)} has no values, so needs numbers")
        if Kind.TRUTH in kinds:
            values = [int(value) if kind_of(value) is Kind.TRUTH else value for value in values]
        return _numbers(values)
    if isinstance(values, bytes) and max(values, default=0) <= attribute.missing < 256:
        return values  # It is stored already: it is a column of another data set.

    code_by_amount = {_amount(value): code for value, code in attribute.codes.items()}
    code_by_amount.pop(None, None)
    codes = [_declared_code(value, attribute, code_by_amount) for value in values]
    return store_codes(codes, attribute.missing)


def _declared_code(
    value: Any, attribute: Attribute, code_by_amount: dict[float | None, int]
) -> int:
    """Return the code of one `value` of `attribute`, whose numbers are in `code_by_amount`.

    A whole number may be a value's position, but only if it could not be mistaken for a value.
    """
    text = _text(value, ".")
    if text is None or text in attribute.codes:
        return attribute.code(text)
    if kind_of(value) in (Kind.NUMBER, Kind.TRUTH) and _amount(text) in code_by_amount:
        return code_by_amount[_amount(text)]  # True is 1, and 1 is 1.0.
    if kind_of(value) is Kind.NUMBER and not code_by_amount:  # No value is a number.
        if value in range(attribute.missing + 1):
            return int(value)
    raise DtreeError(f"{shown(text)} is not a value of {shown(attribute.name)}")


def _amount(text: str) -> float | None:
    """Return what `text` is worth as a truth or a plain number, or None if it is neither."""
    if text.lower() in TRUTHS:
        return TRUTHS[text.lower()]
    try:
        return float(text)
    except ValueError:
        return None


def _numbers(values: Sequence[Any]) -> Column:
    """Return `values` as a numeric column, with NaN for each that is not a number."""
    if set(map(type, values)) <= {float, int, type(None)}:  # The usual case can be quicker.
        with suppress(OverflowError):
            return floats([nan if value is None else float(value) for value in values])
    return floats([_float(value) if kind_of(value) is Kind.NUMBER else nan for value in values])


def _float(number: Any) -> float:
    """Return `number` as a float. One that is too large is infinite, as it would be in a file."""
    try:
        return float(number)
    except OverflowError:
        return inf if number > 0 else -inf
    except ValueError:  # A Decimal has a kind of NaN that refuses to be converted.
        return nan


def _text(value: object, decimal_mark: str) -> str | None:
    """Return `value` as a file with this `decimal_mark` would hold it, or None if it is missing."""
    if isinstance(value, str):
        return value
    kind = kind_of(value)
    if kind is Kind.MISSING:
        return None
    if kind is Kind.NUMBER:
        number = _float(value)
        if isnan(number):
            return None
        if isinstance(value, Integral) and abs(number) < inf:
            return str(value)  # A float would lose the last digits of a long one.
        if isinstance(value, Decimal):
            return str(value).replace(".", decimal_mark)
        return number_text(number).replace(".", decimal_mark)
    text = str(value)
    return None if text == "NaT" else text  # NumPy's missing time has no type of its own.
