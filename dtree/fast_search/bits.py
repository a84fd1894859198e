"""Sets of rows as the bits of one integer, a *mask*. Row 0 is the lowest bit.

Two masks intersect with `&` and are counted with `bit_count`, in C and 30 rows at a time. A column
of keys becomes one mask for each binary digit, a *plane*: the rows in which that digit is 0. From
the highest digit down, each plane divides a set of rows into those with lower and higher keys.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate, count
from operator import add

_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")
_DIGIT_IS_ZERO = [(b"1" * (1 << at) + b"0" * (1 << at)) * (128 >> at) for at in range(8)]
_TRANSPOSE_ABOVE = 4000  # Digits. Fewer are quicker to spell out as text.


def planes_of(keys: bytes | bytearray, digits: int) -> list[int]:
    """Return the planes, highest first, of so many low digits of keys of one byte each.

    >>> [f"{plane:04b}" for plane in planes_of(bytes([0, 1, 2, 3]), digits=2)]
    ['0011', '0101']
    """
    if len(keys) * (digits - 2) <= _TRANSPOSE_ABOVE:
        backwards = keys[::-1]
        return [int(backwards.translate(each), 2) for each in _DIGIT_IS_ZERO[digits - 1 :: -1]]
    # Eight rows of eight digits are a square. Transpose all the squares at once, by swapping
    # their off-diagonal blocks of side 4, then 2, then 1.
    parts = [int.from_bytes(keys[start::8], "little") for start in range(8)]
    for side, pattern in (4, b"\x0f"), (2, b"\x33"), (1, b"\x55"):
        keep = int.from_bytes(pattern * (len(keys) // 8 + 1), "little")
        for low in range(8):
            if not low & side:
                swapped = (parts[low] >> side ^ parts[low + side]) & keep
                parts[low] ^= swapped << side
                parts[low + side] ^= swapped
    everything = (1 << len(keys)) - 1
    return [everything ^ ones for ones in parts[digits - 1 :: -1]]


def equal_to(keys: bytes | bytearray, key: int) -> int:
    """Return the rows that have a key, among keys of one byte each.

    >>> bin(equal_to(bytes([7, 7, 3, 7]), 7))
    '0b1011'
    """
    return int(keys[::-1].translate((b"0" * key + b"1").ljust(256, b"0")), 2)


def groups(mask: int, planes: Iterable[int]) -> dict[int, int]:
    """Return for each key that occurs in a mask the rows that have it, given the keys' planes."""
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


def holders(mask: int, planes: Sequence[int], key: int) -> int:
    """Return the rows of a mask that have a key, given the keys' planes."""
    for plane in reversed(planes):
        mask = mask ^ mask & plane if key & 1 else mask & plane
        key >>= 1
    return 0 if key else mask


def extreme_rows(mask: int, planes: Iterable[int], highest: bool) -> int:
    """Return the rows of a mask that have its highest key, or else its lowest, by some planes."""
    for plane in planes:
        lower = mask & plane
        mask = (mask ^ lower if highest else lower) or mask
    return mask


def between(mask: int, planes: Iterable[int], low_row: int, high_row: int) -> int:
    """Return the rows of a mask whose keys, by some planes, lie from one row's to another's."""
    low, high = 1 << low_row, 1 << high_row
    like_low = like_high = mask
    for plane in planes:
        lower = like_low & plane
        if low & plane:
            like_low = lower
        else:
            like_low, mask = like_low ^ lower, mask & ~lower
        lower = like_high & plane
        if high & plane:
            like_high, mask = lower, mask & ~(like_high ^ lower)
        else:
            like_high ^= lower
    return mask


def positions(mask: int) -> list[int]:
    """Return the rows of a mask, in rising order.

    >>> positions(0b10110)
    [1, 2, 4]
    """
    if mask.bit_count() < 8:
        found = []
        while mask:
            found.append(mask.bit_length() - 1)
            mask ^= 1 << found[-1]
        return found[::-1]
    skipped = bin(mask)[:1:-1].split("1")[:-1]
    return list(map(add, accumulate(map(len, skipped)), count()))


def flags(mask: int) -> bytes:
    """Return a byte for each row up to the last in a mask: 1 if it is in the mask, else 0."""
    return bin(mask)[:1:-1].encode().translate(_TO_FLAGS)
