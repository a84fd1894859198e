"""Dicts, lists and data frames as cells, so that they are read as a file's are."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from math import nan
from numbers import Integral, Real
from typing import Any

from dtree.data.attribute import Attribute, floats, number_text
from dtree.data.cells import Cells, Origin, text_cells
from dtree.data.numbers import NumberStyle
from dtree.errors import DtreeError, shown


def listed_rows(rows: object) -> list[Mapping[Any, object]]:
    """Return rows as a list of dicts, or raise an error if they are something else."""
    listed = list(rows) if isinstance(rows, Iterable) and not isinstance(rows, str) else [rows]
    if not all(isinstance(row, Mapping) for row in listed):
        raise DtreeError(
            f"expected a Dataset or a list of dicts, not {shown(repr(rows)).strip(chr(34))};"
            " a file is read by dtree.load(path)"
        )
    return listed  # type: ignore[return-value]


def column_of(rows: list[Mapping[Any, object]], name: object) -> list[object]:
    """Return what each of the rows has under a name."""
    for number, row in enumerate(rows, 1):
        if name not in row:
            raise DtreeError(f"row {number} needs a value, or None, for {name!r}")
    return [row[name] for row in rows]


def listed_columns(columns: Any) -> dict[str, list[object]]:
    """Return a dict of lists, or a data frame, as lists of one length by name."""
    pairs: list[Any] = list(columns.items()) if hasattr(columns, "items") else [("", None)]
    if not all(isinstance(each, Iterable) and not isinstance(each, str) for _, each in pairs):
        raise DtreeError("expected a dict with a list for each column, or a data frame")
    if any(isinstance(each, Mapping | Set) for _, each in pairs):
        raise DtreeError("a column must be a list, not a dict or set; pass a data frame as it is")
    listed = {str(name): list(values) for name, values in pairs}
    if len(listed) < len(pairs) or len(set(map(len, listed.values()))) > 1:
        raise DtreeError("the columns must have different names and the same length")
    return listed


def categorical(columns: Any) -> set[str]:
    """Return the names of the columns that a data frame marks as categories."""
    return {str(name) for name, each in columns.items() if hasattr(each, "cat")}


def python_origin(decimal_mark: str | None = None, declared: bool = False) -> Origin:
    """Return the origin of cells with no file, given any decimal mark and if they are declared."""
    return Origin(
        NumberStyle(decimal_mark).parse,
        lambda row, cause: DtreeError(f"row {row + 1}: {cause}"),
        declared,
    )


def cells_of(name: str, values: list[Any], as_text: bool, origin: Origin) -> Cells:
    """Return the named column of these values from an origin, as text if asked or if need be."""
    kinds = set(map(type, values)) - {type(None)}
    if not as_text and bool not in kinds and all(issubclass(kind, Real) for kind in kinds):
        numbers = floats([nan if value is None else value for value in values])
        return Cells(Attribute(name), numbers, origin)
    return text_cells(name, map(_text, values), origin)


def _text(value: object) -> str | None:
    """Return a value as a file would hold it, or None if it is missing."""
    if isinstance(value, str):
        return value
    if value is None or str(value) in ("nan", "<NA>", "NaT"):  # The last two are pandas' own.
        return None
    if isinstance(value, Real) and not isinstance(value, Integral):
        return number_text(float(value))
    return str(value)
