"""An open data file: its header, and its rows still as text.

Rows stay text until it is known which of them train, so that a test row can have no say in how the
training rows are understood.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from dtree.data.attribute import Attribute
from dtree.errors import FileError
from dtree.files import has_stray_bytes

MAX_CELLS = 100_000_000
TOO_MANY_CELLS = f"the table is over the limit of {MAX_CELLS:,} cells; use fewer rows or columns"


class LineError(Exception):
    """A fault in a line. Whoever knows the line's number reports it."""


class Heading(NamedTuple):
    """One column as the header has it."""

    name: str
    line: int  # Counted from 0.
    declared: Attribute | None = None
    unusable: str = ""  # Its declared type, if a feature cannot have that.
    unnamed: bool = False  # Whether the name only stands in for an empty one.


class Syntax(NamedTuple):
    """How a format writes rows. A cell as it is written, with any quotes, is its *spelling*."""

    split_row: Callable[[str], list[str]]  # A line's spellings, one a column, or LineError.
    cell_text: Callable[[str], str | None]  # What a spelling says. None is a missing cell.
    # These let blocks.py take a shortcut through many plain lines:
    separator: str
    special: str  # Characters that rule the shortcut out.
    is_cell: Callable[[str], bool] | None  # Whether what is between two separators is one cell.
    blanks: Mapping[str, str]  # Usual spellings of a missing number, each mapped to "nan".


class Table(NamedTuple):
    """A file's `lines`, and the positions among them of its `rows`."""

    path: str
    lines: list[str]
    rows: list[int]
    headings: list[Heading]
    syntax: Syntax
    declared: bool  # Whether the header declares types.
    has_header: bool = True
    notes: Sequence[str] = ()
    hint: str = ""  # To add to any error in the first row.
    encoding: str = "utf-8"
    skipped: Mapping[int, str] = {}  # The lines that --skip left out, counted from 1.

    @property
    def names(self) -> list[str]:
        """Return the names of the columns."""
        return [heading.name for heading in self.headings]

    def error(self, line: int, cause: str) -> FileError:
        """Return the error for a cause on a line, counted from 0."""
        return FileError(self.path, line + 1, cause + self.hint * (line == self.headings[0].line))

    def stray_byte(self, line: int) -> FileError:
        """Return the error for a byte on a line that the encoding has no character for."""
        other = "utf-8" if "1252" in self.encoding else "cp1252"
        advice = f"pass the file's encoding, such as --encoding {other}"
        return FileError(self.path, line + 1, f"a byte here is not valid {self.encoding}; {advice}")

    def split_row(self, row: int) -> list[str]:
        """Return the spellings in a row, one for each column."""
        try:
            return self.syntax.split_row(self.lines[row])
        except LineError as fault:
            raise self.error(row, str(fault)) from None

    def checked(self) -> "Table":
        """Return this table, unless it has a repeated or undecodable name or is over the limit."""
        seen = set()
        for heading in self.headings:
            if has_stray_bytes(
                "".join([heading.name, *(heading.declared.values if heading.declared else ())])
            ):
                raise self.stray_byte(heading.line)
            if heading.name in seen:
                raise self.error(
                    heading.line, f"two columns are named {heading.name!r}; rename one"
                )
            seen.add(heading.name)
        if len(self.rows) * len(seen) > MAX_CELLS:
            raise self.error(self.rows[MAX_CELLS // len(seen)], TOO_MANY_CELLS)
        return self


def safe_for_float(text: str) -> bool:
    """Return whether `float` can be trusted with a text. It takes 1_0, and Arabic digits."""
    return text.isascii() and "_" not in text
