"""A column of keys as one mask for each binary digit.

A *plane* is the mask of the rows in which one digit of the key is 0. Planes are listed from the
highest digit down. The examples in this file all use this column:

    row           3   2   1   0
    key           1   3   0   2
    in binary    01  11  00  10
    high plane    1   0   1   0     the rows whose keys are 0 or 1
    low plane     0   0   1   1     the rows whose keys are even

So `rows & high_plane` is the lower half of some rows, and the next plane halves each half.
"""

from collections.abc import Iterable, Sequence

from dtree.fast_search import masks

_MOST_DIGITS_AS_TEXT = 4000  # Above this, transposing is the quicker way to make planes.

# For each digit, a table for `translate` that turns a byte to "1" if that digit is 0, else to "0".
_IS_DIGIT_ZERO = [
    (b"1" * 2**digit + b"0" * 2**digit) * (128 // 2**digit)  # Such as "11001100..." for digit 1.
    for digit in range(8)
]


def planes_of(keys: bytes | bytearray, digit_count: int) -> list[int]:
    """Return the planes of the lowest `digit_count` digits of `keys`, which have one byte each.

    >>> [f"{plane:04b}" for plane in planes_of(bytes([2, 0, 3, 1]), digit_count=2)]
    ['1010', '0011']
    """
    # Transposing finds all eight digits, in about the time that text takes for two.
    if len(keys) * (digit_count - 2) > _MOST_DIGITS_AS_TEXT:
        everything = masks.all_rows(len(keys))
        planes = [everything ^ ones for ones in _transposed(keys)[:digit_count]]
    else:
        backwards = keys[::-1]  # In the text of a binary number, row 0 comes last.
        planes = [int(backwards.translate(table), 2) for table in _IS_DIGIT_ZERO[:digit_count]]
    return planes[::-1]


def _transposed(keys: bytes | bytearray) -> list[int]:
    """Return for each digit, lowest first, the mask of the rows in which `keys` have a 1 there.

    Eight keys of eight digits are a square of bits, with a key on each line. Transposing the
    square puts a digit on each line. To transpose a square, swap its top right and bottom left
    quarters, and then transpose each quarter in the same way:

        a b c d      a b i j      a e i m
        e f g h  ->  e f m n  ->  b f j n
        i j k l      c d k l      c g k o
        m n o p      g h o p      d h l p

    >>> [f"{ones:04b}" for ones in _transposed(bytes([2, 0, 3, 1]))[:2]]
    ['1100', '0101']
    """
    # One integer holds the same line of every square, so all the squares are done at once.
    lines = [int.from_bytes(keys[line::8], "little") for line in range(8)]
    square_count = len(keys) // 8 + 1
    for side, pattern in (4, 0b00001111), (2, 0b00110011), (1, 0b01010101):
        left_quarters = int.from_bytes(bytes([pattern]) * square_count, "little")
        for top in range(8):
            if top & side == 0:  # This line is in the top half of its square.
                bottom = top + side
                # Two bits are swapped by flipping both, if they differ.
                differing = ((lines[top] >> side) ^ lines[bottom]) & left_quarters
                lines[top] ^= differing << side
                lines[bottom] ^= differing
    return lines


def rows_by_key(mask: int, planes: Iterable[int]) -> dict[int, int]:
    """Return for each key that occurs in `mask` the rows that have it, given the keys' `planes`.

    >>> rows_by_key(0b0111, [0b1010, 0b0011]) == {0: 0b0010, 2: 0b0001, 3: 0b0100}
    True
    """
    by_prefix = {0: mask}  # The rows, by the digits of their keys that have been read so far.
    for plane in planes:
        by_longer_prefix = {}
        for prefix, rows in by_prefix.items():
            lower = rows & plane
            if lower:
                by_longer_prefix[2 * prefix] = lower
            if lower != rows:
                by_longer_prefix[2 * prefix + 1] = rows ^ lower
        by_prefix = by_longer_prefix
    return by_prefix


def rows_with_key(mask: int, planes: Sequence[int], key: int) -> int:
    """Return the rows of `mask` that have `key`, given the keys' `planes`.

    >>> bin(rows_with_key(0b1111, [0b1010, 0b0011], key=3))
    '0b100'
    """
    for plane in reversed(planes):
        if key % 2 == 0:
            mask &= plane
        else:
            mask ^= mask & plane
        key //= 2
    if key > 0:  # The key has more digits than any in the column.
        return 0
    return mask


def rows_with_lowest_key(mask: int, planes: Iterable[int]) -> int:
    """Return the rows of `mask` that have its lowest key, as far as `planes` can tell.

    >>> bin(rows_with_lowest_key(0b1101, [0b1010, 0b0011]))
    '0b1000'
    """
    for plane in planes:
        lower = mask & plane
        if lower:
            mask = lower
    return mask


def rows_with_highest_key(mask: int, planes: Iterable[int]) -> int:
    """Return the rows of `mask` that have its highest key, as far as `planes` can tell.

    >>> bin(rows_with_highest_key(0b1011, [0b1010, 0b0011]))
    '0b1'
    """
    for plane in planes:
        lower = mask & plane
        if lower != mask:
            mask ^= lower
    return mask


def rows_below(mask: int, planes: Iterable[int], row: int) -> tuple[int, int]:
    """Return the rows of `mask` whose keys, by `planes`, are below that of `row`, and equal to it.

    >>> [f"{rows:04b}" for rows in rows_below(0b1111, [0b1010, 0b0011], row=0)]
    ['1010', '0001']
    """
    row_mask = 1 << row
    below = 0
    equal = mask  # The rows that agree with `row` in every digit so far.
    for plane in planes:
        with_zero = equal & plane
        if row_mask & plane:
            equal = with_zero
        else:  # `row` has a 1 here, so those with a 0 are below it.
            below |= with_zero
            equal ^= with_zero
    return below, equal
