"""The training set, prepared once for the search: every cell becomes a *key* of a few bytes.

A nominal cell's key is its code, and a number's key is its rank among the column's different
values. In both, the key just past the last stands for a missing cell. Ranking a long column whose
values rarely repeat would cost more than it saves, so there a number is its own key: once its sign
is dealt with, a float's bits are in the order of its value.
"""

import struct
import sys
from array import array
from collections.abc import Sequence
from itertools import filterfalse, pairwise, repeat
from math import isnan, nan
from typing import Any, NamedTuple

from dtree import parallel
from dtree.data.attribute import Attribute, Column, floats, recode, store_codes
from dtree.data.cells import index_cells
from dtree.dataset import Dataset
from dtree.fast_search import bits

FLOAT_SIZE = 8
HIGH_BYTES = 3  # Those of a float that nearly always tell it from its neighbours.
_NAN_BITS = int.from_bytes(struct.pack(">d", nan), "big")
_FORMATS: dict[int, Any] = {1: "B", 2: "H", 4: "I", FLOAT_SIZE: "d"}
_SAMPLE, _FEWEST_UNRANKED, _MOSTLY = 1000, 1000, 0.9
_BLOCK_ROWS = 1000

# A column's packed keys, the packed number for each rank, and whether it may have gaps.
_Keys = tuple[bytes | memoryview, bytes, bool]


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

    cells: bytes | bytearray
    width: int

    @property
    def size(self) -> int:
        """Return the number of rows."""
        return len(self.cells) // self.width

    def part(self, rows: Sequence[int]) -> "KeyTable":
        """Return the table of these rows."""
        cells, width = self
        if len(rows) > _BLOCK_ROWS:  # A slice for every row at once would take much memory.
            blocks = (rows[at : at + _BLOCK_ROWS] for at in range(0, len(rows), _BLOCK_ROWS))
            return KeyTable(b"".join([self.part(block).cells for block in blocks]), width)
        return KeyTable(b"".join([cells[(at := row * width) : at + width] for row in rows]), width)

    def keys(self, column: KeyedColumn) -> Sequence[Any]:
        """Return a column's key in each row."""
        if column.size == 1:
            return bytes(self.cells[column.start :: self.width])
        wide = memoryview(self.cells).cast(_FORMATS[column.size])
        return wide[column.start // column.size :: self.width // column.size]

    def planes(self, column: KeyedColumn, most_bytes: int = FLOAT_SIZE) -> list[int]:
        """Return the planes of a column's keys, highest first. Of floats, so many bytes will do."""
        is_float, planes = column.size == FLOAT_SIZE, []
        digits = 64 if is_float else (column.missing + column.has_gaps - 1).bit_length()
        for byte in reversed(range((digits + 7) // 8)[-most_bytes if is_float else 0 :]):
            planes += bits.planes_of(self._bytes(column, byte), min(digits - 8 * byte, 8))
        if not is_float:
            return planes
        # Negative numbers are the lower, and among them a digit of 1 is. Many digits never differ.
        everything = (1 << self.size) - 1
        negative = everything ^ planes[0]
        varying = [
            plane ^ negative
            for above, plane in pairwise(planes)
            if 0 < plane < everything and plane != above
        ]
        return [negative, *varying]

    def gaps(self, column: KeyedColumn) -> int:
        """Return the mask of the rows that lack a column."""
        is_float, rows = column.size == FLOAT_SIZE, -1
        key = _NAN_BITS if is_float else column.missing
        for byte in range(column.size)[-2 if is_float else 0 :]:  # They tell NaN from any number.
            rows &= bits.equal_to(self._bytes(column, byte), key >> 8 * byte & 0xFF)
        return rows

    def _bytes(self, column: KeyedColumn, byte: int) -> bytes | bytearray:
        """Return one byte, counted from the lowest, of a column's key in each row."""
        start = column.start + (byte if sys.byteorder == "little" else column.size - 1 - byte)
        return self.cells[start :: self.width]


def key_table(data: Dataset) -> tuple[list[KeyedColumn], KeyTable]:
    """Return the columns of a data set, its class last, and the table of their keys."""
    attributes, stored = [*data.attributes, data.target], [*data.columns.values(), data.labels]
    keyed = {
        at: _own_keys(each, column) for at, (each, column) in enumerate(zip(attributes, stored))
    }
    unranked = [place for place, keys in keyed.items() if keys is None]
    ranks = parallel.share(
        "sorting", lambda at: _ranks(stored[at]), unranked, len(data) * len(unranked) // 2
    )
    found = {**{place: keys for place, keys in keyed.items() if keys}, **dict(zip(unranked, ranks))}
    sizes = {place: len(keys) // len(data) for place, (keys, _, _) in found.items()}
    width = sum(sizes.values()) + -sum(sizes.values()) % max(sizes.values())
    cells, start, columns = bytearray(width * len(data)), 0, []
    for place in sorted(
        sizes, key=lambda place: (-sizes[place], place)
    ):  # So that each is aligned.
        (keys, packed, has_gaps), size, attribute = found[place], sizes[place], attributes[place]
        numbers = array("d", packed)
        missing = len(numbers) if attribute.numeric else attribute.missing
        columns.append(KeyedColumn(place, attribute, numbers, missing, has_gaps, start, size))
        if size == 1:
            cells[start::width] = keys
        else:
            memoryview(cells).cast(_FORMATS[size])[start // size :: width // size] = memoryview(
                keys
            ).cast(_FORMATS[size])
        start += size
    return sorted(columns), KeyTable(cells, width)


def _own_keys(attribute: Attribute, column: Column) -> _Keys | None:
    """Return an attribute's column as it is, if that can serve for its keys."""
    if not attribute.numeric:
        return _pack(column, attribute.missing), b"", attribute.missing in column
    sample = column[:: len(column) // _SAMPLE + 1]
    if len(column) < _FEWEST_UNRANKED or len(set(sample)) < _MOSTLY * len(sample):
        return None
    keys = memoryview(floats(column)).cast("B")
    signs, at = keys.tobytes()[7 if sys.byteorder == "little" else 0 :: FLOAT_SIZE], -1
    gaps = sum(map(isnan, column)) if 0x7F in signs or 0xFF in signs else 0
    if gaps and gaps != keys.tobytes().count(struct.pack("d", nan)):  # Not all are the highest key.
        return None
    while (at := signs.find(0x80, at + 1)) >= 0:
        column[at] += 0.0  # type: ignore[index]  # -0.0 equals 0.0, so it must have the same bits.
    return keys, b"", gaps > 0


def _ranks(column: Column) -> _Keys:
    """Return the keys of a numeric column as ranks."""
    # As a whole number, a float is quicker to look up, and NaN equals itself.
    patterns, codes = index_cells(struct.unpack(f">{len(column)}q", floats(column)))
    values = array("d", struct.pack(f">{len(patterns)}q", *patterns)).tolist()
    numbers = sorted(set(filterfalse(isnan, values)))
    missing = len(numbers)
    ranks = list(map(dict(zip(numbers, range(missing))).get, values, repeat(missing)))
    keys = recode(store_codes(codes, len(ranks)), ranks, missing)
    return _pack(keys, missing), floats(numbers).tobytes(), missing in ranks


def _pack(keys: Column, highest: int) -> bytes:
    """Return keys as bytes, each in as few as the highest needs."""
    if isinstance(keys, bytes):
        return keys
    size = 1 if highest < 1 << 8 else 2 if highest < 1 << 16 else 4
    return struct.pack(f"{len(keys)}{_FORMATS[size]}", *keys)
