"""What ARFF and CSV files share: lines of cells, converted in blocks.

A sheet keeps its rows as text until it is told which of them to read, so a test row can have no
say in how the training rows are understood. A block of plain lines is joined, split once and
sliced into columns, with no Python loop over its cells.
"""

from __future__ import annotations

import struct
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count

from dtree import parallel
from dtree.data.dataset import Attribute, Codes, store_codes
from dtree.errors import DtreeError, FileError
from dtree.files import has_stray_bytes

MAX_CELLS = 100_000_000
TOO_MANY_CELLS = f"the table is over the limit of {MAX_CELLS:,} cells; use fewer rows or columns"
_BLOCK_CELLS = 16_000
_FEWEST_BLOCK_ROWS = 100
_MOST_KNOWN_FLOATS = 8000  # Looking a spelling up beats parsing it only while they are few.

# One column of one block: packed floats, or the distinct spellings and a code for each cell.
Part = bytes | tuple[list[str], Codes]


class Sheet:
    """An open data file. A *row* is the index in `lines` of a line that holds data."""

    typed = False  # Whether the header declares the columns' types.
    separator = ","
    has_header = True
    decimal_mark: str | None = None  # If the user gave it, or cells with commas proved it.
    syntax = ""  # Characters that a line with plain cells never has.
    blanks: dict[str, str] = {}  # Usual spellings of a missing number, each mapped to "nan".

    def __init__(self, path: str, lines: list[str]) -> None:
        """Start on the file `path` with its `lines`. A subclass reads the header."""
        self.path = path
        self.lines = lines
        self.rows: list[int] = []
        self.names: list[str] = []
        self.name_rows: list[int] = []  # Where each name stands.
        self.unnamed: set[str] = set()  # The names that stand in for an empty one.
        self.declared: dict[str, Attribute] = {}
        self.unusable: dict[str, str] = {}  # The type of each column that cannot be a feature.
        self.notes: list[str] = []
        self._known_float = cache(float)

    def split(self, rows: Sequence[int]) -> Iterable[Sequence[str]]:
        """Return the spellings in each of `rows`, one for each name, by the format's full rules."""
        raise NotImplementedError

    def text(self, spelling: str) -> str | None:
        """Return the value that `spelling` stands for, or None if it is missing."""
        raise NotImplementedError

    def number(self, text: str) -> float:
        """Return `text` as a number, or raise ValueError."""
        return float(plain_digits(text))

    def floats(self, cells: Sequence[str]) -> list[float]:
        """Return `cells` as numbers if all are plainly written, or raise ValueError."""
        float(self.blanks.get(cells[0], cells[0]))  # Most columns of words end here.
        plain_digits("".join(cells))
        few = self._known_float.cache_info().currsize < _MOST_KNOWN_FLOATS
        convert = self._known_float if few else float
        try:
            return list(map(convert, cells))
        except ValueError:
            return list(map(convert, map(self.blanks.get, cells, cells)))

    def is_whole_cell(self, spelling: str) -> bool:
        """Return whether `spelling`, found between two separators, is exactly one cell."""
        return True

    def listed(self, name: str) -> Attribute | None:
        """Return the attribute `name` if the header lists its values."""
        declared = self.declared.get(name)
        return declared if declared and not declared.numeric else None

    def find(self, names: Sequence[str]) -> dict[str, str]:
        """Return this file's name for each of `names` that it has, in any letter case."""
        wanted, present = set(names), set(self.names)
        spare = {name.casefold(): name for name in self.names if name not in wanted}
        return {
            name: name if name in present else spare.pop(name.casefold())
            for name in names
            if name in present or name.casefold() in spare
        }

    def error(self, row: int, cause: str) -> DtreeError:
        """Return the error for `cause` on the line with index `row`."""
        return FileError(self.path, row + 1, cause)

    def check_names(self) -> None:
        """Refuse a header with a repeated or undecodable name, and a table over the limit."""
        seen = set()
        for name, row in zip(self.names, self.name_rows):
            if has_stray_bytes(name):
                raise self.error(row, STRAY_BYTES)
            if name in seen:
                raise self.error(row, f"two columns are named {name!r}; rename one")
            seen.add(name)
        if len(self.rows) * len(self.names) > MAX_CELLS:
            raise self.error(self.rows[MAX_CELLS // len(self.names)], TOO_MANY_CELLS)

    def read(self, rows: Sequence[int], numeric: Sequence[bool]) -> list[Sequence[Part]]:
        """Return each column's parts for `rows`, trying as numbers those marked in `numeric`."""
        step = max(_BLOCK_CELLS // len(numeric), _FEWEST_BLOCK_ROWS)
        blocks = parallel.share(
            "reading",
            lambda start: self._read_block(rows[start : start + step], numeric),
            range(0, len(rows), step),
            len(rows) * len(numeric) // 3,
        )
        return list(zip(*blocks)) or [()] * len(numeric)

    def _read_block(self, rows: Sequence[int], numeric: Sequence[bool]) -> list[Part]:
        """Return one part for each column of `rows`; `numeric` is as in `read`."""
        stride = len(numeric) + 1  # A line feed stands as a cell of its own between the rows.
        joined = f"{self.separator}\n{self.separator}".join([self.lines[row] for row in rows])
        if not any(char in joined for char in self.syntax):
            cells = joined.split(self.separator)
            ends = cells[stride - 1 :: stride]
            if len(cells) == len(rows) * stride - 1 and ends.count("\n") == len(ends):
                parts = [self._convert(cells[at::stride], each) for at, each in enumerate(numeric)]
                spellings = {word for part in parts if isinstance(part, tuple) for word in part[0]}
                if all(map(self.is_whole_cell, spellings)):
                    return parts
        return list(map(self._convert, zip(*self.split(rows)), numeric))

    def _convert(self, cells: Sequence[str], numeric: bool) -> Part:
        """Return `cells` as floats if they are `numeric` and plainly so, else as spellings."""
        if numeric:
            try:
                return struct.pack(f"{len(cells)}d", *self.floats(cells))
            except ValueError:
                pass
        spellings: dict[str, int] = defaultdict(count().__next__)
        codes = list(map(spellings.__getitem__, cells))
        return list(spellings), store_codes(codes, len(spellings))


STRAY_BYTES = "a byte here is not valid text; pass the file's encoding, such as --encoding cp1252"


def plain_digits(text: str) -> str:
    """Return `text`, or raise ValueError for what only Python reads as digits, such as 1_0."""
    if "_" in text or not text.isascii():
        raise ValueError
    return text
