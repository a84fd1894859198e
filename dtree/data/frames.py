"""Rows and columns as a program gives them: lists of dicts, dicts of lists, and data frames.

The frames of pandas, polars and pyarrow are known by their methods, so none of them is imported.
"""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from dtree.data.text import numbered_names
from dtree.errors import DtreeError, shown

# How pandas, polars and pyarrow begin the name of the type of a column of categories.
_CATEGORY_TYPES = ("category", "Categorical", "Enum", "dictionary")
_NOT_COLUMNS = "expected a dict with a list for each column, or a data frame"


def has_columns(table: object) -> bool:
    """Return whether `table` gives its columns by name, as a dict or a data frame does."""
    return any(hasattr(table, method) for method in ("items", "get_columns", "column_names"))


def named_columns(table: Any) -> dict[str, Any]:
    """Return the columns of `table`, a dict or a data frame, by name. Repeats are numbered."""
    if hasattr(table, "get_columns"):  # polars
        pairs = [(column.name, column) for column in table.get_columns()]
    elif hasattr(table, "column_names"):  # pyarrow
        pairs = list(zip(table.column_names, table.columns))
    elif hasattr(table, "items"):  # pandas, or a dict
        pairs = list(table.items())
    else:
        raise DtreeError(_NOT_COLUMNS)
    names = numbered_names([str(name) for name, _ in pairs])
    return dict(zip(names, (column for _, column in pairs)))


def listed_columns(columns: Mapping[str, Any]) -> dict[str, list[object]]:
    """Return `columns` as lists, or raise an error unless they make lists of one length."""
    lists = {}
    for name, column in columns.items():
        if not isinstance(column, Iterable) or isinstance(column, str):
            raise DtreeError(_NOT_COLUMNS)
        if isinstance(column, Mapping | Set):
            advice = "pass a data frame as it is"
            raise DtreeError(f"a column must be a list, not a dict or set; {advice}")
        if hasattr(column, "to_pylist"):  # pyarrow
            lists[name] = column.to_pylist()
        else:
            lists[name] = _unwrapped(list(column))
    if len(set(map(len, lists.values()))) > 1:
        raise DtreeError("the columns must have the same length")
    return lists


def is_categorical(column: object) -> bool:
    """Return whether a data frame marks `column` as categories."""
    for field in ("dtype", "type"):
        if hasattr(column, field):
            return str(getattr(column, field)).startswith(_CATEGORY_TYPES)
    return hasattr(column, "cat")


def listed_rows(rows: object) -> list[Mapping[Any, object]]:
    """Return `rows` as a list of dicts, or raise an error if they are something else."""
    if isinstance(rows, Iterable) and not isinstance(rows, str):
        listed = list(rows)
    else:
        listed = [rows]
    if not all(isinstance(row, Mapping) for row in listed):
        found = shown(repr(rows)).strip('"')
        advice = "a file is read by dtree.load(path)"
        raise DtreeError(f"expected a Dataset or a list of dicts, not {found}; {advice}")
    return listed


def column_of(rows: list[Mapping[Any, object]], key: object) -> list[object]:
    """Return what each of the `rows` has under `key`."""
    for number, row in enumerate(rows, 1):
        if key not in row:
            raise DtreeError(f"row {number} needs a value, or None, for {key!r}")
    return _unwrapped([row[key] for row in rows])


def _unwrapped(values: list[Any]) -> list[object]:
    """Return `values` with each of pyarrow's wrappers replaced by the Python value inside it."""
    if not any(hasattr(value_type, "as_py") for value_type in set(map(type, values))):
        return values
    return [value.as_py() if hasattr(value, "as_py") else value for value in values]
