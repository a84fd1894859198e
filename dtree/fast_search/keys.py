"""Turning a column's cells into *keys*: a few bytes each, which sort as the cells do.

    nominal   The key is the cell's code.
    ranked    The key is the number's rank among the column's different numbers. The cells
              7.5, 2.0, 7.5, 9.0 get the keys 1, 0, 1, 2.
    float     The key is the number's own eight bytes. This is for a long column whose numbers
              rarely repeat, where ranking would cost more than it saves.

A missing cell has the highest key: the one just past the last code or rank, or else NaN.
"""

import struct
import sys
from array import array
from collections.abc import Sequence
from itertools import filterfalse, repeat
from math import isnan, nan
from typing import Any

from dtree.data.attribute import Attribute, Column, floats, index_cells, recode

FLOAT_SIZE = 8
# The letter by which `struct` and `memoryview` know a key of each size in bytes.
FORMATS: dict[int, Any] = {1: "B", 2: "H", 4: "I", FLOAT_SIZE: "d"}

_FEWEST_ROWS_FOR_FLOATS = 1000
_SAMPLE_SIZE = 1000
_LEAST_SHARE_DIFFERENT = 0.9

# The highest byte of a float holds its sign and most of its exponent.
_HIGHEST_BYTE = FLOAT_SIZE - 1 if sys.byteorder == "little" else 0
_HIGHEST_BYTE_OF_NEGATIVE_ZERO = 0x80
_HIGHEST_BYTES_OF_NAN = (0x7F, 0xFF)

# A column's keys, the floats that its ranks stand for, and whether any cell is missing.
# They are built-in values, so that a worker can send them.
Keys = tuple[bytes, bytes, bool]


def suits_float_keys(column: Column) -> bool:
    """Return whether a numeric `column` is long and, to judge by a sample, rarely repeats."""
    if len(column) < _FEWEST_ROWS_FOR_FLOATS:
        return False
    sample = column[:: len(column) // _SAMPLE_SIZE + 1]
    return len(set(sample)) >= _LEAST_SHARE_DIFFERENT * len(sample)


def nominal_keys(attribute: Attribute, column: Column) -> Keys:
    """Return the keys for the `column` of a nominal `attribute`."""
    return _as_bytes(column, attribute.missing), b"", attribute.missing in column


def ranked_keys(column: Column) -> Keys:
    """Return the keys of a numeric `column` as ranks.

    >>> keys, numbers, has_missing = ranked_keys([7.5, 2.0, nan, 7.5])
    >>> list(keys), list(array("d", numbers)), has_missing
    ([1, 0, 2, 1], [2.0, 7.5], True)
    """
    # Find the different cells. Read as a whole number, a float is quicker to look up in a dict,
    # and NaN equals itself.
    bit_patterns = struct.unpack(f">{len(column)}q", floats(column))
    different_patterns, codes = index_cells(bit_patterns)
    different_bytes = struct.pack(f">{len(different_patterns)}q", *different_patterns)
    different_cells = array("d", different_bytes).tolist()

    numbers = sorted(set(filterfalse(isnan, different_cells)))
    missing_key = len(numbers)
    rank_of = dict(zip(numbers, range(len(numbers))))
    key_of_code = list(map(rank_of.get, different_cells, repeat(missing_key)))
    keys = recode(codes, key_of_code, missing_key)
    return _as_bytes(keys, missing_key), floats(numbers).tobytes(), missing_key in key_of_code


def float_keys(column: Column) -> Keys:
    """Return the numbers of `column` as their own keys. Equal cells must get equal bytes."""
    keys = floats(column).tobytes()
    # Searching these bytes is much quicker than looking at every number.
    highest_bytes = keys[_HIGHEST_BYTE::FLOAT_SIZE]

    missing_count = 0
    if any(byte in highest_bytes for byte in _HIGHEST_BYTES_OF_NAN):
        missing_count = sum(map(isnan, column))
    if missing_count > 0 and missing_count != keys.count(struct.pack("d", nan)):
        # NaN has many patterns of bits, and only the usual one is the highest key.
        keys = floats([nan if isnan(number) else number for number in column]).tobytes()

    row = highest_bytes.find(_HIGHEST_BYTE_OF_NEGATIVE_ZERO)
    if row >= 0:
        numbers = array("d", keys)
        while row >= 0:
            numbers[row] += 0.0  # This turns -0.0 into 0.0, and changes no other number.
            row = highest_bytes.find(_HIGHEST_BYTE_OF_NEGATIVE_ZERO, row + 1)
        keys = numbers.tobytes()
    return keys, b"", missing_count > 0


def _as_bytes(keys: Sequence[float], highest: int) -> bytes:
    """Return whole `keys` as bytes, each in as few as the `highest` needs."""
    if isinstance(keys, bytes):
        return keys
    if highest < 2**8:
        key_size = 1
    elif highest < 2**16:
        key_size = 2
    else:
        key_size = 4
    return struct.pack(f"{len(keys)}{FORMATS[key_size]}", *keys)
