"""Splitting lines into cells. This is the only module that calls the standard `csv` module."""

import csv
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from dtree.data.read_options import SEPARATORS
from dtree.data.text import tidy, unwrap
from dtree.errors import FileError
from dtree.files import MAX_BYTES
from dtree.readers.table import LineError

SPACES = SEPARATORS["spaces"]

_UNCLOSED = 'a quote is not closed; write one inside a cell as ""'


def split_lines(
    lines: Iterable[str], separator: str, skip_spaces: bool = True
) -> list[tuple[int, list[str]]]:
    """Return each row in `lines`, as the position of its first line and its cells.

    A space as the `separator` is any run of spaces. With `skip_spaces`, those after another
    separator are dropped too.
    """
    if separator == SPACES:
        lines = [line.replace("\t", " ").strip(" ") for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=skip_spaces)
    rows = []
    start = 0
    # The limit on a cell's length is shared with any program that uses dtree, so it is put back.
    callers_limit = csv.field_size_limit(MAX_BYTES)
    try:
        for cells in reader:
            rows.append((start, cells))
            start = reader.line_num
    except csv.Error as error:
        raise LineError(f"this row cannot be read ({error})") from None
    finally:
        csv.field_size_limit(callers_limit)
    return rows


def written_cells(line: str, separator: str) -> list[str]:
    """Return the cells of `line`, by `separator`, as they are written. Padding is kept.

    A database that imports the file sees them so, and exported code must know them.

    >>> written_cells('a, b, "c"', ","), written_cells('a, "b, c"', ",")
    (['a', ' b', ' "c"'], ['a', 'b, c'])
    """
    cells = _one_row(line, separator, skip_spaces=True)
    if separator != SPACES and (line.startswith(" ") or separator + " " in line):
        # Only a reader that skips the padding sees a quote after it, and what the quote protects.
        with suppress(LineError):
            padded_cells = _one_row(line, separator, skip_spaces=False)
            if len(padded_cells) == len(cells):
                return padded_cells
    return cells


def _one_row(line: str, separator: str, skip_spaces: bool) -> list[str]:
    """Return the cells of `line`, by `separator`, and without padding if asked to `skip_spaces`."""
    rows = split_lines([line, "end"], separator, skip_spaces)
    if len(rows) < 2:  # An open quote has taken in the added line.
        raise LineError(_UNCLOSED)
    _, cells = rows[0]
    return cells or [""]


def written_rows(lines: list[str], separator: str, width: int) -> list[list[str]] | None:
    """Return `written_cells` for many `lines` at once, by `separator`, if all have `width`."""
    if has_padded_quotes(lines, separator):
        if _even_rows(lines, separator, width, skip_spaces=True) is None:
            return None
    return _even_rows(lines, separator, width, skip_spaces=separator == SPACES)


def has_padded_quotes(lines: Sequence[str], separator: str) -> bool:
    """Return whether any cell of `lines`, by `separator`, has spaces before an opening quote."""
    text = separator + separator.join(lines)  # Now every cell comes after a separator.
    return ' "' in text and re.search(f'{re.escape(separator)} +"', text) is not None


def _even_rows(
    lines: list[str], separator: str, width: int, skip_spaces: bool
) -> list[list[str]] | None:
    """Return the cells of each of the `lines`, or None unless each is one row of this `width`.

    `separator` and `skip_spaces` are as in `split_lines`.
    """
    try:
        # A quote that is left open takes in the added line, and so a row will be lacking.
        numbered_rows = split_lines([*lines, "end"], separator, skip_spaces)
    except LineError:
        return None
    rows = [cells for _, cells in numbered_rows[:-1]]
    if len(rows) != len(lines) or set(map(len, rows)) != {width}:
        return None
    return rows


class CsvText(NamedTuple):
    """The `lines` of the file at `path`, once its `separator` is known."""

    path: str
    lines: list[str]
    separator: str

    def cells(self, line: int) -> list[str]:
        """Return the cells on a `line`, however many they are, tidied and without quotes."""
        return [unwrap(cell) for cell in self._tidy_cells(line, self.lines[line])]

    def commented_cells(self, line: int) -> list[str]:
        """Return the cells after the "# " that starts a `line`, or none if it is no comment."""
        if not self.lines[line].startswith("# "):
            return []
        return self._tidy_cells(line, self.lines[line].removeprefix("# "))

    def _tidy_cells(self, line: int, text: str) -> list[str]:
        """Return the tidied cells of a `text` that is on a `line`."""
        try:
            [(_, cells)] = split_lines([text], self.separator)
        except LineError as fault:
            raise self.error(line, str(fault)) from None
        return [tidy(cell) for cell in cells]

    def error(self, line: int, cause: str) -> FileError:
        """Return the error for a `cause` on a `line`, counted from 0."""
        return FileError(self.path, line + 1, cause)

    def note(self, line: int, remark: str) -> str:
        """Return the note that makes a `remark` about a `line`, counted from 0."""
        return f"{self.path}:{line + 1}: {remark}"

    def join_broken_cells(self) -> None:
        """Move the rest of a quoted cell that holds line breaks up to the line where it starts.

        Its other lines are left empty, so that every row is one line, and keeps its number.
        """
        lines = self.lines
        # A line with an odd number of quotes may leave one open.
        opened = [line for line, text in enumerate(lines) if '"' in text and text.count('"') % 2]
        for start in opened:
            count = self._lines_in_row(start)
            if count is None and not lines[start].startswith("#"):  # A comment may hold anything.
                raise self.error(start, _UNCLOSED)
            if count:
                whole_row = "\n".join(lines[start : start + count])
                lines[start : start + count] = [whole_row] + [""] * (count - 1)

    def _lines_in_row(self, start: int) -> int | None:
        """Return how many lines the row at `start` takes, or None if its quote is not closed."""
        rest = (self.lines[line] + "\n" for line in range(start, len(self.lines)))
        reader = csv.reader(rest, delimiter=self.separator, skipinitialspace=True, strict=True)
        callers_limit = csv.field_size_limit(MAX_BYTES)
        try:
            next(reader)
        except csv.Error:
            return None
        finally:
            csv.field_size_limit(callers_limit)
        return reader.line_num
