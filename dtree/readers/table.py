"""An open data file: its header, and its rows still as text.

Rows stay text until it is known which of them train, so that a test row can have no say in how the
training rows are understood. A row is known by its line's position, counted from 0.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from dtree.data.cells import Cells
from dtree.data.read_options import ReadOptions
from dtree.dataset import Dataset
from dtree.errors import DtreeError, FileError
from dtree.files import has_stray_bytes


class LineError(Exception):
    """A fault in a line. Whoever knows the line's number reports it."""


class DecimalMarks(NamedTuple):
    """The decimal marks, where known, of the table being read and of the training table."""

    own: str | None = None
    training: str | None = None


class Table(ABC):
    """What an ARFF file and a CSV file have in common."""

    path: str
    encoding: str
    lines: list[str]
    rows: list[int]  # The positions of the lines that are rows.
    names: list[str]  # Those of the columns.
    first_line: int  # Where the header starts, or else the first row.
    declared: bool  # Whether the header declares types.
    has_header: bool = True
    notes: Sequence[str] = ()  # What was left out around the rows, in words for the user.
    skipped: Mapping[int, str] = {}  # The lines that --skip left out, counted from 1.

    @abstractmethod
    def split_row(self, row: int) -> list[str]:
        """Return the cells of `row` as they are written, or raise FileError if it is broken."""

    def split_rows(self, rows: Sequence[int]) -> list[list[str]]:
        """Return what `split_row` does for each of the `rows`."""
        return [self.split_row(row) for row in rows]

    @abstractmethod
    def read_cells(
        self,
        rows: Sequence[int],
        names: Collection[str],
        as_text: Collection[str],
        marks: DecimalMarks,
    ) -> dict[str, Cells]:
        """Return some columns' cells, by name.

        Args:
            rows: The rows to read.
            names: The columns to read.
            as_text: Those to keep as text, even if they hold numbers.
            marks: The decimal marks that are known.
        """

    @abstractmethod
    def training_set(self, rows: Sequence[int], options: ReadOptions) -> Dataset:
        """Return those of the `rows` that have a class, read by the user's `options`."""

    def decimal_mark(
        self, rows: Sequence[int], options: ReadOptions, used: Collection[str], in_doubt: bool
    ) -> str | None:
        """Return the table's decimal mark, or None if none need be known.

        Args:
            rows: The rows that may prove it.
            options: The user's options, which may give it.
            used: The columns that may be read as numbers.
            in_doubt: Whether even a point needs proof, as the training table's mark did.
        """
        return None

    def error(self, line: int, cause: str) -> FileError:
        """Return the error for a `cause` on a `line`, counted from 0."""
        return FileError(self.path, line + 1, cause)

    def stray_byte_error(self, line: int) -> FileError:
        """Return the error for a byte on a `line` that the encoding has no character for."""
        other = "utf-8" if "1252" in self.encoding else "cp1252"
        advice = f"pass the file's encoding, such as --encoding {other}"
        return FileError(self.path, line + 1, f"a byte here is not valid {self.encoding}; {advice}")

    def refuse_stray_bytes(self, cells: Cells) -> None:
        """Raise an error for the first of the `cells` with a byte that could not be decoded."""
        for position, text in enumerate(cells.texts):
            if has_stray_bytes(text):
                raise self.stray_byte_error(cells.origin.rows[cells.column.index(position)])

    def earliest_fault(self, fault: FileError, read: Callable[[list[int]], object]) -> FileError:
        """Return the first fault in the file, now that some call of `read` has met a `fault`.

        Rows may have been read in a shuffled order, and a broken row is met before any bad cell.
        """
        if fault.path != self.path or fault.line is None:
            return fault
        faults = [fault]
        sound_rows = []
        for row in self.rows:
            try:
                self.split_row(row)
            except FileError as broken:
                if len(faults) == 1:  # Only the first broken row matters.
                    faults.append(broken)
            else:
                sound_rows.append(row)
        try:
            read(sound_rows)
        except DtreeError as other:
            if isinstance(other, FileError) and other.line is not None:
                faults.append(other)
        return min(faults, key=lambda found: found.line or 0)
