"""Sets of rows as the bits of one integer, a *mask*. The first row is the highest bit.

Two masks intersect with `&` and are counted with `bit_count`, in C and 30 rows at a time. A column
of small whole numbers, its *keys*, becomes one mask for each binary digit, a *plane*: the rows in
which that digit is 0. Going from the highest digit down, each plane divides a set of rows into
those with lower keys and those with higher ones.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

_DIGIT_IS_ZERO = [
    (b"1" * (1 << digit) + b"0" * (1 << digit)) * (128 >> digit) for digit in range(8)
]
_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")
_FROM_FLAGS = bytes.maketrans(b"\0\1", b"01")


def planes_of(table: bytes, width: int, start: int, digits: int) -> list[int]:
    """Return the planes, highest first, of keys with `digits` binary digits.

    `table` has `width` bytes for each row. The key is at `start` in them, lowest byte first.
    """
    planes = []
    for lowest in range(0, digits, 8):
        column = table[start + lowest // 8 :: width]
        planes += [int(column.translate(each), 2) for each in _DIGIT_IS_ZERO[: digits - lowest]]
    planes.reverse()
    return planes


def groups(mask: int, planes: Iterable[int]) -> dict[int, int]:
    """Return for each key that occurs in `mask` the rows that have it, given the `planes`."""
    by_key = {0: mask}
    for plane in planes:
        halves = {}
        for key, rows in by_key.items():
            if lower := rows & plane:
                halves[2 * key] = lower
            if lower != rows:
                halves[2 * key + 1] = rows ^ lower
        by_key = halves
    return by_key


def lowest_rows(mask: int, planes: Iterable[int]) -> int:
    """Return the rows of `mask` that have its lowest key, given the `planes`."""
    for plane in planes:
        mask = mask & plane or mask
    return mask


def highest_rows(mask: int, planes: Iterable[int]) -> int:
    """Return the rows of `mask` that have its highest key, given the `planes`."""
    for plane in planes:
        mask = mask ^ (mask & plane) or mask
    return mask


def rows_below(mask: int, planes: Iterable[int], row: int) -> int:
    """Return the rows of `mask` with lower keys than the one `row`, given the `planes`."""
    below = 0
    for plane in planes:
        lower = mask & plane
        if row & plane:
            mask = lower
        else:
            below, mask = below | lower, mask ^ lower
    return below


def select(items: Sequence[int], mask: int) -> Iterator[int]:
    """Return those of `items`, one for each row, whose rows are in `mask`."""
    return compress(items, f"{mask:0{len(items)}b}".encode().translate(_TO_FLAGS))


def mask_of(flags: Iterable[bool]) -> int:
    """Return the mask of the rows whose `flags` are true."""
    return int(bytes(flags).translate(_FROM_FLAGS), 2)
