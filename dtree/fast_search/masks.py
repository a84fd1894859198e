"""A set of rows as the bits of one integer, which is called a *mask*.

Row 0 is the lowest bit, so 0b10110 holds rows 1, 2 and 4. Python works through an integer 30 bits
at a time, in C, which makes these far quicker than a loop over the rows:

    first & second      the rows that are in both masks
    first | second      the rows that are in either
    whole ^ part        the rest of a mask, when a part of it is taken away
    mask.bit_count()    the number of rows
"""

from itertools import accumulate, count
from operator import add

_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")


def all_rows(row_count: int) -> int:
    """Return the mask of the first `row_count` rows.

    >>> bin(all_rows(3))
    '0b111'
    """
    return (1 << row_count) - 1


def first_row(mask: int) -> int:
    """Return the lowest row of a `mask` that is not empty.

    >>> first_row(0b10110)
    1
    """
    # Negating an integer flips every bit above its lowest 1, so only that 1 is in both.
    return (mask & -mask).bit_length() - 1


def last_row(mask: int) -> int:
    """Return the highest row of a `mask` that is not empty.

    >>> last_row(0b10110)
    4
    """
    return mask.bit_length() - 1


def rows_in(mask: int) -> list[int]:
    """Return the rows of `mask`, in rising order.

    >>> rows_in(0b10110)
    [1, 2, 4]
    """
    # A row's number is the count of the 0s before it, plus the count of the 1s before it.
    # In the example the digits are "01101", and the runs of 0s before each 1 are "0", "" and "0".
    runs_of_zeros = _digits(mask).split("1")[:-1]
    zeros_before = accumulate(map(len, runs_of_zeros))  # 1, 1, 2
    ones_before = count()  # 0, 1, 2
    return list(map(add, zeros_before, ones_before))


def rows_with_byte(cells: bytes | bytearray, byte: int) -> int:
    """Return the mask of the rows that hold `byte`, among `cells` of one byte each.

    >>> bin(rows_with_byte(bytes([7, 7, 3, 7]), 7))
    '0b1011'
    """
    # Spell out the mask as text, with row 0 last, and let `int` read it.
    digit_for_byte = (b"0" * byte + b"1").ljust(256, b"0")
    return int(cells[::-1].translate(digit_for_byte), 2)


def flags(mask: int) -> bytes:
    """Return a byte for each row up to the last in `mask`: 1 if it is in the mask, and else 0.

    >>> list(flags(0b10110))
    [0, 1, 1, 0, 1]
    """
    return _digits(mask).encode().translate(_DIGITS_TO_FLAGS)


def _digits(mask: int) -> str:
    """Return the binary digits of `mask` with row 0 first: backwards, and without the "0b"."""
    return bin(mask)[:1:-1]
