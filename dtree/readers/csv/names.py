"""The names of a CSV file's columns: those in its header, or else x1, x2, ..., class."""

import re
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from dtree.data.schema import Schema
from dtree.data.text import numbered_names
from dtree.errors import plural
from dtree.readers.csv.first_rows import FirstRows
from dtree.readers.csv.splitting import written_cells
from dtree.readers.table import LineError

ROW_NAMES = "row names"

_NUMBER_OF = re.compile(r"# \S+ ")  # "# of rooms" is a name, where "# x" starts a comment.


class ColumnNames(NamedTuple):
    """The `names` of a table's columns, all different, and how the header had them."""

    names: list[str]
    written: Mapping[str, str] = {}  # Each as the header has it, before it was tidied.
    unnamed: Set[str] = frozenset()  # Those that stand in for empty ones.
    repeats: Sequence[str] = ()  # Those that were numbered because they came again.
    row_names: str | None = None  # The one for a first column that R's header leaves out.


def header_names(first: FirstRows, top: int) -> ColumnNames:
    """Return the names in the header, which is at index `top` among the `first` rows."""
    line = first.lines[top]
    cells = first.rows[top]
    uncommented = first.text.commented_cells(line)
    if uncommented and not _NUMBER_OF.match(cells[0]):
        cells = uncommented
    cells = cells[: _used_width(first, top, cells)]

    given = [cell or f"column {number}" for number, cell in enumerate(cells, 1)]
    has_row_names = is_one_cell_short(first, top)
    if has_row_names:
        *names, row_names = numbered_names([*given, ROW_NAMES])
    else:
        _require_width(first, top, len(cells))
        names = numbered_names(given)
        row_names = None
    unnamed = {name for name, cell in zip(names, cells) if not cell}
    repeats = [name for name, given_name in zip(names, given) if name != given_name]

    try:
        as_written = written_cells(first.text.lines[line], first.text.separator)
    except LineError:  # A header that is written as a comment may hold anything.
        as_written = []
    written = {name: text for name, cell, text in zip(names, cells, as_written) if name == cell}
    if row_names:
        names = [row_names, *names]
    return ColumnNames(names, written, unnamed, repeats, row_names)


def is_one_cell_short(first: FirstRows, top: int) -> bool:
    """Row names: return whether the header, at `top` among the `first` rows, lacks their column.

    R starts each row with a name of its own, and writes no header cell above those names. So the
    header must be one cell short, and the first cells below it must all differ.

    Example: "width,kind" above "r1,2.5,fern" and "r2,3.5,moss".
    """
    if first.width <= 2 or len(first.rows[top]) != first.width - 1:
        return False
    below = [row for row in first.rows[top + 1 :] if len(row) == first.width]
    # A first column of fractions is data, which the header has simply failed to name.
    row_names = {row[0] for row in below if "." not in row[0] or first.is_word(row[0])}
    # If every last cell is empty, the rows are wider only because they end in a separator.
    return len(row_names) == len(below) and any(row[-1] for row in below)


def stand_in_names(first: FirstRows, top: int, schema: Schema | None) -> ColumnNames:
    """Return names for `first` rows that start at `top` with no header, given any `schema`."""
    cells = first.rows[top]
    width = _used_width(first, top, cells)
    if schema is None:
        return ColumnNames([*(f"x{number}" for number in range(1, width)), "class"])

    # New rows must have the training table's columns, with or without its class.
    line = first.lines[top]
    trained = list(schema.conventions.columns)
    class_name = schema.target.name
    had_header = any(
        name not in (f"x{number}", "class", class_name) for number, name in enumerate(trained, 1)
    )
    if had_header or not trained:
        raise first.text.error(line, "there is no header, but columns are matched by name; add one")
    for names in (trained, [name for name in trained if name != class_name]):
        if names and width <= len(names) <= len(cells):
            return ColumnNames(names)
    cause = f"{plural(width, 'column')} and no header, but training had {len(trained)}"
    raise first.text.error(line, cause)


def _used_width(first: FirstRows, top: int, cells: list[str]) -> int:
    """Return the number of `cells` at `top` among the `first` rows, less any unused at the end."""
    if cells[-1]:
        return len(cells)
    text = first.text
    padding = text.separator + ' \t"'
    empty_cells = []  # How many each line ends with. Those that every line has are unused.
    for line in first.lines[top:]:
        content = text.lines[line].rstrip(padding)
        empty_cells.append(text.lines[line].count(text.separator, len(content)))
    return len(cells) - min(empty_cells)


def _require_width(first: FirstRows, top: int, width: int) -> None:
    """Refuse a header of this `width`, at `top`, if none of the `first` rows below it fits it."""
    below = first.rows[top + 1 :]
    if len(below) > 1 and all(len(row) < width or any(row[width:]) for row in below):
        line = first.lines[top]
        cause = f"this row has {plural(width, 'cell')}, but those below have {first.width}"
        advice = f"correct it or, if it is a title, pass --skip {line + 1}"
        raise first.text.error(line, f"{cause}; {advice}")
