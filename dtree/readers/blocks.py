"""Reading many rows quickly, a block at a time, and on several cores if they are very many.

A block of plain lines is joined, split once and sliced into columns, with no Python loop over its
cells. Any other block is split line by line, by its format's full rules. Both give the same cells.
"""

from __future__ import annotations

import struct
from array import array
from collections.abc import Callable, Container, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from dtree import parallel
from dtree.data.attribute import Codes, index_cells, recode
from dtree.data.cells import Cells, Origin
from dtree.readers.table import Table

_BLOCK_CELLS = 16_000  # So many stay in the processor's cache.
_FEWEST_BLOCK_ROWS = 100

# One column of one block: packed floats, or its different texts and each cell's position there.
# A worker can send back only such built-in types.
_Texts = tuple[list[str], Codes]
_Part = bytes | _Texts


class Syntax(NamedTuple):
    """What must be known of a format to split many of its lines at once."""

    separator: str
    special: str  # Characters that rule the shortcut out.
    blanks: Mapping[str, str]  # Usual spellings of a missing number, each mapped to "nan".
    # Tells whether the text between two separators is one cell, if it may not be.
    is_cell: Callable[[str], bool] | None = None
    # Gives cells in the form that `float` reads, or raises ValueError if they need more care.
    for_float: Callable[[Sequence[str]], Sequence[str]] | None = None


def read_in_blocks(
    table: Table, syntax: Syntax, wanted: Mapping[int, str], numeric: Container[str], origin: Origin
) -> list[Cells]:
    """Return some columns of a table, as numbers or as the texts that are written in the file.

    Args:
        table: The table.
        syntax: How its format writes rows.
        wanted: The name of each column to read, by its index.
        numeric: The names of those to be read as numbers, if they are all plainly written.
        origin: The origin of the cells, which says which rows to read.
    """
    rows = origin.rows
    width = len(table.names)
    block_rows = max(_BLOCK_CELLS // width, _FEWEST_BLOCK_ROWS)
    blocks = [rows[start : start + block_rows] for start in range(0, len(rows), block_rows)]
    reader = _BlockReader(table, syntax, {index: name in numeric for index, name in wanted.items()})
    work = len(rows) * width // 3  # Reading a cell is about a third of the work of searching it.
    read_blocks = parallel.share("reading", reader.read, blocks, work)

    columns = []
    mixed = {}  # Columns with numbers in some blocks and words in others.
    for index, name in wanted.items():
        parts = [block[index] for block in read_blocks]
        packed = [part for part in parts if isinstance(part, bytes)]
        texts = [part for part in parts if isinstance(part, tuple)]
        if packed and texts:
            mixed[index] = name
        elif packed:
            columns.append(Cells(name, (), array("d", b"".join(packed)), origin, are_numbers=True))
        else:
            columns.append(_joined_texts(name, texts, origin))
    if mixed:  # The numbers have lost their spelling, so these columns are read again as text.
        columns += read_in_blocks(table, syntax, mixed, (), origin)
    return columns


def _joined_texts(name: str, parts: list[_Texts], origin: Origin) -> Cells:
    """Return the column called `name`, from `origin`, that is made of its blocks' `parts`."""
    different = list(dict.fromkeys(chain.from_iterable(texts for texts, _ in parts)))
    position_of = {text: position for position, text in enumerate(different)}
    recoded = [
        recode(positions, [position_of[text] for text in texts], len(different))
        for texts, positions in parts
    ]
    if len(different) < 256:
        return Cells(name, different, b"".join(map(bytes, recoded)), origin)
    return Cells(name, different, list(chain.from_iterable(recoded)), origin)


def _suits_float(text: str) -> bool:
    """Return whether `float` can be trusted with `text`. It takes 1_0, and Arabic digits."""
    return text.isascii() and "_" not in text


class _BlockReader:
    """Reads the wanted columns of one block after another."""

    def __init__(self, table: Table, syntax: Syntax, may_be_numbers: Mapping[int, bool]) -> None:
        """Prepare for a `table` in a `syntax`. `may_be_numbers` has each wanted column's index."""
        self._table = table
        self._syntax = syntax
        self._may_be_numbers = may_be_numbers

    def read(self, rows: Sequence[int]) -> dict[int, _Part]:
        """Return each wanted column of `rows`, by its index."""
        parts = self._read_at_once(rows)
        if parts is not None:
            return parts
        columns = list(zip(*self._table.split_rows(rows)))
        return {
            index: self._part(columns[index], may_be_numbers, all_suit_float=False)
            for index, may_be_numbers in self._may_be_numbers.items()
        }

    def _read_at_once(self, rows: Sequence[int]) -> dict[int, _Part] | None:
        """Return what `read` does for `rows`, or None if splitting at each separator is wrong."""
        lines = self._table.lines
        separator = self._syntax.separator
        width = len(self._table.names)

        # A line feed stands as one more cell between the rows, to show that each has its width.
        joined = f"{separator}\n{separator}".join([lines[row] for row in rows])
        if any(character in joined for character in self._syntax.special):
            return None
        if separator == " ":  # It stands for any run of spaces.
            joined = " ".join(filter(None, joined.split(" ")))
        cells = joined.split(separator)
        stride = width + 1
        row_ends = cells[width::stride]
        if len(cells) != len(rows) * stride - 1 or row_ends.count("\n") != len(row_ends):
            return None

        is_cell = self._syntax.is_cell
        all_suit_float = _suits_float(joined)
        parts = {}
        for index in range(width):
            is_wanted = index in self._may_be_numbers
            if not is_wanted and is_cell is None:
                continue
            # A column that is not wanted must still be checked, and numbers need no more check.
            part = self._part(
                cells[index::stride], self._may_be_numbers.get(index, True), all_suit_float
            )
            if is_cell and not isinstance(part, bytes):  # Bytes are packed numbers.
                texts, _ = part
                if not all(map(is_cell, texts)):
                    return None
            if is_wanted:
                parts[index] = part
        return parts

    def _part(self, cells: Sequence[str], may_be_numbers: bool, all_suit_float: bool) -> _Part:
        """Return `cells` as floats if they `may_be_numbers` and plainly are, else as texts.

        It may be known already that they `all_suit_float`.
        """
        if may_be_numbers and (all_suit_float or _suits_float("".join(cells))):
            try:
                return struct.pack(f"{len(cells)}d", *self._floats(cells))
            except ValueError:
                pass
        return index_cells(cells)

    def _floats(self, cells: Sequence[str]) -> list[float]:
        """Return `cells` as numbers if all are plainly written, or raise ValueError."""
        blanks = self._syntax.blanks
        if self._syntax.for_float:
            cells = self._syntax.for_float(cells)
        try:
            return list(map(float, cells))
        except ValueError:  # Try again, with "nan" in place of each usual blank.
            return [float(blanks.get(cell, cell)) for cell in cells]
