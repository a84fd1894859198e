"""Turning a table's rows into columns of cells, a block of rows at a time.

In a large file, a block of plain lines is joined, split once and sliced into columns, with no
Python loop over its cells. Any other block is split line by line, by its format's full rules.
"""

from __future__ import annotations

import struct
from array import array
from collections.abc import Callable, Mapping, Sequence
from itertools import chain

from dtree import parallel
from dtree.data.attribute import Attribute, Codes, Column, look_up, recode, store_codes
from dtree.data.cells import index_cells
from dtree.readers.table import Table, safe_for_float

_BLOCK_CELLS = 16_000
_FEWEST_BLOCK_ROWS = 100
_SHORTCUT_CELLS = 4000  # Fewer are read in a moment anyway.
_MOST_KNOWN_FLOATS = 8000  # Looking a spelling up beats parsing it only while they are few.

# One column of one block: packed floats, or the different spellings and a code for each cell.
_Part = bytes | tuple[list[str], Codes]
# Gives cells in the form that `float` reads, or raises ValueError if they need more care.
PlainNumbers = Callable[[Sequence[str]], Sequence[str]]


def read_columns(
    table: Table, rows: Sequence[int], numeric: Mapping[int, bool], plain: PlainNumbers
) -> dict[int, tuple[Attribute, Column]]:
    """Return some rows of a table's columns, by place: as numbers, or as codes for their texts.

    `numeric` holds the wanted places, and for each whether plain numbers may be read as such.
    """
    width, reader = len(table.headings), _BlockReader(table, numeric, plain)
    step = max(_BLOCK_CELLS // width, _FEWEST_BLOCK_ROWS)
    blocks = [rows[start : start + step] for start in range(0, len(rows), step)]
    results = parallel.share("reading", reader.read, blocks, len(rows) * width // 3)
    columns, mixed = {}, {}
    for number, place in enumerate(numeric):
        name, parts = table.headings[place].name, [block[number] for block in results]
        packed = [part for part in parts if isinstance(part, bytes)]
        if not packed:
            columns[place] = _join_texts(name, parts, table)
        elif len(packed) == len(parts):
            columns[place] = Attribute(name), array("d", b"".join(packed))
        else:
            mixed[place] = False
    return columns | (read_columns(table, rows, mixed, plain) if mixed else {})


def _join_texts(name: str, parts: Sequence[_Part], table: Table) -> tuple[Attribute, Column]:
    """Return the named column of a table from its parts, none of which is floats."""
    pieces = [part for part in parts if isinstance(part, tuple)]
    different = dict.fromkeys(chain.from_iterable(spellings for spellings, _ in pieces))
    texts = list(map(table.syntax.cell_text, different))
    attribute = Attribute(name, dict.fromkeys(text for text in texts if text is not None))
    code_of = dict(zip(different, map(attribute.code, texts))).__getitem__
    coded = [
        recode(codes, list(map(code_of, spellings)), attribute.missing)
        for spellings, codes in pieces
    ]
    if attribute.missing < 256:
        return attribute, b"".join(map(bytes, coded))
    return attribute, list(chain.from_iterable(coded))


class _KnownFloats(dict[str, float]):
    """The number for each spelling, parsed only once."""

    def __missing__(self, spelling: str) -> float:
        """Parse, keep and return the number for a spelling."""
        self[spelling] = number = float(spelling)
        return number


class _BlockReader:
    """Reads the wanted columns of one block after another."""

    def __init__(self, table: Table, numeric: Mapping[int, bool], plain: PlainNumbers) -> None:
        """Prepare for a table. The other arguments are those of `read_columns`."""
        self._table, self._numeric, self._plain = table, numeric, plain
        self._known = _KnownFloats()

    def read(self, rows: Sequence[int]) -> list[_Part]:
        """Return a part for each wanted column of these rows."""
        table = self._table
        if len(rows) * len(table.headings) > _SHORTCUT_CELLS and (parts := self._shortcut(rows)):
            return parts
        columns = list(zip(*map(table.split_row, rows)))
        return [self._convert(columns[place], each) for place, each in self._numeric.items()]

    def _shortcut(self, rows: Sequence[int]) -> list[_Part] | None:
        """Return what `read` does, or None if splitting at each separator would not be right."""
        lines, syntax = self._table.lines, self._table.syntax
        stride = len(self._table.headings) + 1  # A line feed stands as a cell between the rows.
        joined = f"{syntax.separator}\n{syntax.separator}".join([lines[row] for row in rows])
        if any(char in joined for char in syntax.special):
            return None
        if syntax.separator == " ":  # It stands for any run of spaces.
            joined = " ".join(filter(None, joined.split(" ")))
        cells = joined.split(syntax.separator)
        ends = cells[stride - 1 :: stride]
        if len(cells) != len(rows) * stride - 1 or ends.count("\n") != len(ends):
            return None
        safe = safe_for_float(joined)
        parts = [self._convert(cells[at::stride], each, safe) for at, each in self._numeric.items()]
        if syntax.is_cell:
            others = [
                self._convert(cells[at::stride], True, safe)
                for at in range(stride - 1)
                if at not in self._numeric
            ]
            words = {word for part in parts + others if isinstance(part, tuple) for word in part[0]}
            if not all(map(syntax.is_cell, words)):
                return None
        return parts

    def _convert(self, cells: Sequence[str], numeric: bool, safe: bool = False) -> _Part:
        """Return cells as floats if they may be numeric and plainly are, else as spellings.

        They may already be known to be safe for `float`.
        """
        if numeric and (safe or safe_for_float("".join(cells))):
            try:
                return struct.pack(f"{len(cells)}d", *self._floats(cells))
            except ValueError:
                pass
        spellings, codes = index_cells(cells)
        return spellings, store_codes(codes, len(spellings))

    def _floats(self, cells: Sequence[str]) -> Sequence[float]:
        """Return cells as numbers if all are plainly written, or raise ValueError."""
        blanks, cells = self._table.syntax.blanks, self._plain(cells)
        float(blanks.get(cells[0], cells[0]))  # Most columns of words end here.
        try:
            if len(self._known) < _MOST_KNOWN_FLOATS:
                return look_up(self._known, cells)
            return list(map(float, cells))
        except ValueError:
            return list(map(float, map(blanks.get, cells, cells)))
