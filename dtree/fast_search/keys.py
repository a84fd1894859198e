"""The training set, prepared once for the search: every cell becomes a small whole *key*.

A nominal cell's key is its code. A number's key is its rank among the column's different values.
In both, the key just past the last stands for a missing cell.
"""

import struct
import sys
from array import array
from collections.abc import Sequence
from itertools import filterfalse, repeat
from math import isnan
from typing import NamedTuple

from dtree import parallel
from dtree.data.attribute import Attribute, Column, look_up
from dtree.data.dataset import Dataset
from dtree.fast_search import bits

_FORMATS = {1: "B", 2: "H", 4: "I"}


class KeyedColumn(NamedTuple):
    """What one column's keys mean, and where they lie in each row of a table of keys."""

    place: int  # The attribute's position in the header.
    attribute: Attribute
    numbers: Sequence[float]  # The value of each rank.
    missing: int
    has_gaps: bool
    start: int
    size: int  # In bytes.


class KeyTable(NamedTuple):
    """The keys of some rows, row after row, each `width` bytes long."""

    cells: bytes
    width: int

    def part(self, rows: Sequence[int]) -> "KeyTable":
        """Return the table of these rows."""
        cells, width = self
        return KeyTable(b"".join([cells[row * width : row * width + width] for row in rows]), width)

    def keys(self, column: KeyedColumn) -> Sequence[int]:
        """Return a column's key in each row."""
        if column.size == 1:
            return self.cells[column.start :: self.width]
        wide = memoryview(self.cells).cast("H" if column.size == 2 else "I")
        return wide[column.start // column.size :: self.width // column.size].tolist()

    def planes(self, column: KeyedColumn) -> list[int]:
        """Return the planes of a column's keys, highest first."""
        planes: list[int] = []
        digits = (column.missing + column.has_gaps - 1).bit_length()
        for byte in range((digits + 7) // 8):
            start = column.start + (byte if sys.byteorder == "little" else column.size - 1 - byte)
            planes[:0] = bits.planes_of(self.cells[start :: self.width], min(digits - 8 * byte, 8))
        return planes


def key_table(data: Dataset) -> tuple[list[KeyedColumn], KeyTable]:
    """Return the columns of a data set, its class last, and the table of their keys."""
    attributes = [*data.attributes, data.target]
    jobs = list(zip(attributes, [*data.columns.values(), data.labels]))
    numeric_cells = len(data) * sum(attribute.numeric for attribute in attributes)
    keyed = parallel.share("sorting", lambda job: _keys(*job), jobs, numeric_cells // 2)
    sizes = [len(keys) // len(data) for keys, _, _ in keyed]
    width = sum(sizes) + -sum(sizes) % max(sizes)
    cells, start, columns = bytearray(width * len(data)), 0, {}
    for place in sorted(range(len(sizes)), key=lambda place: -sizes[place]):  # So each is aligned.
        (keys, packed, has_gaps), size, attribute = keyed[place], sizes[place], attributes[place]
        numbers = array("d", packed)
        missing = len(numbers) if attribute.numeric else attribute.missing
        columns[place] = KeyedColumn(place, attribute, numbers, missing, has_gaps, start, size)
        for byte in range(size):
            cells[start + byte :: width] = keys[byte::size]
        start += size
    return [columns[place] for place in range(len(sizes))], KeyTable(bytes(cells), width)


def _keys(attribute: Attribute, column: Column) -> tuple[bytes, bytes, bool]:
    """Return an attribute's column as packed keys, its packed numbers, and if it may have gaps."""
    if not attribute.numeric:
        return _pack(column, attribute.missing), b"", attribute.missing in column
    values = list(column)
    has_gaps = isnan(sum(values))  # Also true with both infinities, which does no harm.
    numbers = sorted(set(filterfalse(isnan, values) if has_gaps else values))
    ranks = dict(zip(numbers, range(len(numbers))))
    found = (
        list(map(ranks.get, values, repeat(len(numbers)))) if has_gaps else look_up(ranks, values)
    )
    keys = _pack(found, len(numbers))
    return keys, struct.pack(f"{len(numbers)}d", *numbers), has_gaps


def _pack(keys: Column, highest: int) -> bytes:
    """Return keys as bytes, each in as few as the highest needs."""
    if isinstance(keys, bytes):
        return keys
    size = 1 if highest < 1 << 8 else 2 if highest < 1 << 16 else 4
    return struct.pack(f"{len(keys)}{_FORMATS[size]}", *keys)
