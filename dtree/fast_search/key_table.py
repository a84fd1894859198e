"""All the keys of a training set in one block of bytes, row after row.

A row is one slice of the block, and a column is a slice with a step. So both picking some rows
and reading a column are done in C.
"""

from __future__ import annotations

import struct
import sys
from array import array
from collections.abc import Sequence
from itertools import pairwise
from math import nan
from typing import Any

from dtree import parallel
from dtree.data.attribute import Attribute
from dtree.dataset import Dataset
from dtree.fast_search import keys, masks
from dtree.fast_search.keys import FLOAT_SIZE, FORMATS, Keys
from dtree.fast_search.planes import planes_of

_NAN_BITS = int.from_bytes(struct.pack(">d", nan), "big")
_ROWS_PER_BLOCK = 1000


class KeyColumn:
    """What one column's keys mean, and where they lie in each row of a table."""

    def __init__(
        self, index: int, attribute: Attribute, column_keys: Keys, key_size: int, offset: int
    ) -> None:
        """Describe a column.

        Args:
            index: The attribute's position in the data set.
            attribute: The attribute.
            column_keys: What keys.py made of its cells.
            key_size: The number of bytes in a key.
            offset: The number of bytes before the key in each row.
        """
        _, number_bytes, has_missing = column_keys
        self.index = index
        self.attribute = attribute
        self.key_size = key_size
        self.offset = offset
        self.has_missing = has_missing
        self.is_float = key_size == FLOAT_SIZE
        self.numbers = array("d", number_bytes)  # The number for each rank, if it is ranked.
        if self.is_float:
            self.missing_key = _NAN_BITS
        elif attribute.numeric:
            self.missing_key = len(self.numbers)
        else:
            self.missing_key = attribute.missing

    def number(self, key: Any) -> float:
        """Return the number that a `key` of a numeric column stands for."""
        number: float = key if self.is_float else self.numbers[key]
        return number


class KeyTable:
    """The keys of some rows."""

    def __init__(self, cells: bytes | bytearray, width: int) -> None:
        """Hold `cells`, in which each row is `width` bytes long."""
        self._cells = cells
        self._width = width
        self.row_count = len(cells) // width

    def part(self, rows: Sequence[int]) -> KeyTable:
        """Return the table of just these `rows`."""
        cells = self._cells
        width = self._width
        blocks = []
        # Join a block at a time, as a slice for every row at once would take much memory.
        for start in range(0, len(rows), _ROWS_PER_BLOCK):
            block = rows[start : start + _ROWS_PER_BLOCK]
            blocks.append(b"".join([cells[row * width : (row + 1) * width] for row in block]))
        return KeyTable(b"".join(blocks), width)

    def keys(self, column: KeyColumn) -> Sequence[Any]:
        """Return the key of `column` in each row."""
        key_size = column.key_size
        if key_size == 1:
            return bytes(self._cells[column.offset :: self._width])
        all_keys = memoryview(self._cells).cast(FORMATS[key_size])
        return all_keys[column.offset // key_size :: self._width // key_size]

    def planes(self, column: KeyColumn) -> list[int]:
        """Return the planes of a nominal or ranked `column`."""
        highest_key = column.missing_key if column.has_missing else column.missing_key - 1
        digit_count = highest_key.bit_length()
        planes = []
        for byte in reversed(range(column.key_size)):
            digits_in_byte = min(digit_count - 8 * byte, 8)
            if digits_in_byte > 0:
                planes += planes_of(self._key_bytes(column, byte), digits_in_byte)
        return planes

    def float_planes(self, column: KeyColumn, byte_count: int) -> list[int]:
        """Return the planes of the highest `byte_count` bytes of a `column` of floats.

        A float's first bit is 1 if it is negative. Its other bits rise with its distance from
        zero. So to put floats in order, the first plane is turned round, and in negative numbers
        so are all the others.
        """
        bit_planes = []
        for byte in reversed(range(FLOAT_SIZE - byte_count, FLOAT_SIZE)):
            bit_planes += planes_of(self._key_bytes(column, byte), 8)

        everything = masks.all_rows(self.row_count)
        negative_rows = everything ^ bit_planes[0]
        planes = [negative_rows]
        for previous, plane in pairwise(bit_planes):
            # A bit tells nothing if it is the same in every row, or repeats the bit before it.
            if 0 < plane < everything and plane != previous:
                planes.append(plane ^ negative_rows)
        return planes

    def missing_rows(self, column: KeyColumn) -> int:
        """Return the mask of the rows that have no value in `column`."""
        # The two highest bytes are enough to tell NaN from any number.
        first_byte = FLOAT_SIZE - 2 if column.is_float else 0
        missing_bytes = column.missing_key.to_bytes(column.key_size, "little")
        rows = masks.all_rows(self.row_count)
        for byte in range(first_byte, column.key_size):
            rows &= masks.rows_with_byte(self._key_bytes(column, byte), missing_bytes[byte])
        return rows

    def _key_bytes(self, column: KeyColumn, byte: int) -> bytes | bytearray:
        """Return one `byte`, counted from the lowest, of the key of `column` in each row."""
        if sys.byteorder == "big":
            byte = column.key_size - 1 - byte
        return self._cells[column.offset + byte :: self._width]


def make_key_table(data: Dataset) -> tuple[list[KeyColumn], KeyTable]:
    """Return the columns of `data`, with its class last, and the table of their keys."""
    attributes = [*data.attributes, data.target]
    whole_keys = _whole_keys(data)
    key_sizes = [FLOAT_SIZE] * len(attributes)
    for index, (key_bytes, _, _) in whole_keys.items():
        key_sizes[index] = len(key_bytes) // len(data)

    # A memoryview can reach a key only at a multiple of the key's size. So the largest keys come
    # first in a row, and the row is padded to a multiple of their size.
    largest_first = sorted(range(len(attributes)), key=lambda index: -key_sizes[index])
    padding = -sum(key_sizes) % max(key_sizes)
    width = sum(key_sizes) + padding

    cells = bytearray(width * len(data))
    columns = []
    offset = 0
    for index in largest_first:
        attribute = attributes[index]
        if index in whole_keys:
            column_keys = whole_keys[index]
        else:  # Floats are large, so they are copied only one column at a time.
            column_keys = keys.float_keys(data.column(attribute))
        column = KeyColumn(index, attribute, column_keys, key_sizes[index], offset)
        key_bytes, _, _ = column_keys
        _write_column(cells, width, column, key_bytes)
        columns.append(column)
        offset += column.key_size
    columns.sort(key=lambda column: column.index)
    return columns, KeyTable(cells, width)


def _whole_keys(data: Dataset) -> dict[int, Keys]:
    """Return by index the keys of each nominal or ranked column of `data`, and of its class."""
    by_index = {len(data.attributes): keys.nominal_keys(data.target, data.labels)}
    to_rank = {}
    for index, attribute in enumerate(data.attributes):
        column = data.column(attribute)
        if not attribute.numeric:
            by_index[index] = keys.nominal_keys(attribute, column)
        elif not keys.suits_float_keys(column):
            to_rank[index] = column

    work = len(data) * len(to_rank) // 2  # Ranking a cell is light work, so it counts as half.
    ranked = parallel.share("sorting", keys.ranked_keys, list(to_rank.values()), work)
    by_index.update(zip(to_rank, ranked))
    return by_index


def _write_column(cells: bytearray, width: int, column: KeyColumn, key_bytes: bytes) -> None:
    """Copy `key_bytes`, the keys of `column`, into `cells`, whose rows are `width` bytes long."""
    key_size = column.key_size
    if key_size == 1:
        cells[column.offset :: width] = key_bytes
        return
    all_keys = memoryview(cells).cast(FORMATS[key_size])
    column_keys = memoryview(key_bytes).cast(FORMATS[key_size])
    all_keys[column.offset // key_size :: width // key_size] = column_keys
