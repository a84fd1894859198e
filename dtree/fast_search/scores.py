"""A rough gain for every position in the orders of sweep.py, with no loop over the positions.

Let information(k, K) be K log K - k log k - (K - k) log (K - k), the bits that it takes to tell
which k of K rows are below a cut. If a cut has n of the N rows below it, and k of the K rows of a
class, its gain is

    information(n, N) - the sum over the classes of information(k, K).

These terms are scaled and rounded to 16 bits, and laid side by side in one long integer, with a
*lane* for each position. One subtraction then works on all the lanes, just as 50_40_30 - 10_20_30
is 40_20_00. No lane ever goes below zero, so none borrows from the next.

Terms are looked up in C by treating them as characters: a text codec turns each byte into the
character that a table has for it, and UTF-16 turns each character into 16 bits.
"""

from codecs import charmap_decode, utf_16_le_encode
from functools import cache, lru_cache
from math import log2
from struct import unpack

from dtree.fast_search import masks
from dtree.fast_search.subset import Subset

_HIGHEST_SCORE = 54_000  # Below the characters that UTF-16 keeps for itself.
_EVERY_BYTE = bytes(range(256))
_N_LOG_N = [0.0] + [count * log2(count) for count in range(1, 256)]
_ONE_UNLESS_ZERO = "\0" + "\1" * 255


class Scorer:
    """Scores the orders of the nodes in one small pack."""

    def __init__(self, missing_rows: list[int]) -> None:
        """Prepare for columns that lack these `missing_rows`, a mask for each."""
        self._missing_rows = missing_rows
        self._incomplete_rows = 0  # The rows that lack any of the columns.
        for mask in missing_rows:
            self._incomplete_rows |= mask
        # For each class's mask, a `translate` table that turns its rows to 1 and the others to 0.
        self._class_tables: dict[int, bytes] = {}

    def scores(self, orders: bytes, subset: Subset, rank_tables: list[bytes]) -> bytes:
        """Score every position.

        Args:
            orders: The rows, in the order of each column.
            subset: The same rows, with their classes.
            rank_tables: For each column, a table from a row to the rank of its value. If these
                are given, a position between equal values scores 0.

        Returns:
            Two bytes for each position, the low one first.
        """
        size = subset.size
        scale = _HIGHEST_SCORE >> size.bit_length()  # A gain is at most one bit for each row.
        lanes, order_ends = _lanes_for_size(size, len(self._missing_rows), scale)
        incomplete_rows = subset.mask & self._incomplete_rows
        if incomplete_rows:
            lanes = self._size_lanes_with_missing(subset, scale)

        for class_rows, class_count in subset.classes:
            if class_count == 1:  # Its information is 0 for every cut.
                continue
            if class_rows not in self._class_tables:
                self._class_tables[class_rows] = masks.flags(class_rows).ljust(256, b"\0")
            is_in_class = orders.translate(self._class_tables[class_rows])
            counts_below = _running_counts(is_in_class, class_count, order_ends)
            if class_rows & incomplete_rows:
                lanes -= self._class_lanes_with_missing(
                    counts_below, class_rows & subset.mask, scale
                )
            else:
                lanes -= _look_up(counts_below, _class_terms(class_count, scale))

        if rank_tables:
            lanes &= self._lanes_between_different_values(orders, rank_tables)
        return lanes.to_bytes(2 * len(orders), "little")

    def _size_lanes_with_missing(self, subset: Subset, scale: int) -> int:
        """Return information(n, N) at `scale`, where N counts the rows of `subset` with a value."""
        terms = []
        for missing_rows in self._missing_rows:
            known_count = (subset.mask & ~missing_rows).bit_count()
            terms.append(_size_terms(known_count, scale).ljust(subset.size, "\0"))
        return _as_lanes("".join(terms))

    def _class_lanes_with_missing(self, counts_below: bytes, class_rows: int, scale: int) -> int:
        """Return information(k, K) at `scale` for a class that has missing cells.

        `counts_below` holds each k, and a column's K counts the `class_rows` that have a value.
        """
        terms = []
        for counts, missing_rows in zip(self._by_column(counts_below), self._missing_rows):
            known_count = (class_rows & ~missing_rows).bit_count()
            column_terms, _ = charmap_decode(counts, "strict", _class_terms(known_count, scale))
            terms.append(column_terms)
        return _as_lanes("".join(terms))

    def _lanes_between_different_values(self, orders: bytes, rank_tables: list[bytes]) -> int:
        """Return lanes that are all 1s where the next row has another value, and 0 elsewhere.

        `orders` lists the rows in order of each column. `rank_tables` has a table for each column,
        which turns a row into the rank of its value.
        """
        rank_bytes = b"".join(map(bytes.translate, self._by_column(orders), rank_tables))
        ranks = int.from_bytes(rank_bytes, "little")
        # Shifting by a byte lines each rank up with the next, and ^ gives 0 where they are equal.
        changes = (ranks ^ (ranks >> 8)).to_bytes(len(orders), "little")
        return _look_up(changes, _ONE_UNLESS_ZERO) * 0xFFFF

    def _by_column(self, joined: bytes) -> tuple[bytes, ...]:
        """Cut `joined`, which has a byte for each position, into a piece for each column."""
        column_count = len(self._missing_rows)
        return unpack(f"{len(joined) // column_count}s" * column_count, joined)


def near_highest(scores: bytes, margin: int) -> list[int]:
    """Return the positions whose `scores` are above zero, and within `margin` of the highest.

    >>> near_highest(bytes([9, 0, 255, 0, 1, 1]), margin=2)  # The scores are 9, 255 and 257.
    [1, 2]
    """
    # Only the positions with the greatest high bytes are visited, and `find` skips the others.
    high_bytes = scores[1::2]
    # Deleting bytes twice is a quick way to list those that occur, in rising order.
    absent_bytes = _EVERY_BYTE.translate(None, high_bytes)
    high_byte = _EVERY_BYTE.translate(None, absent_bytes)[-1]

    found = []
    least_score = 1
    while high_byte * 256 + 255 >= least_score:
        position = high_bytes.find(high_byte)
        while position >= 0:
            score = high_byte * 256 + scores[2 * position]
            if score >= least_score:
                found.append((position, score))
                if score - margin > least_score:
                    least_score = score - margin
            position = high_bytes.find(high_byte, position + 1)
        high_byte -= 1
    return sorted([position for position, score in found if score >= least_score])


def near_highest_of_each(scores: bytes, size: int, margin: int) -> list[int]:
    """Return the positions within `margin` of the highest `scores` in each order of `size` rows."""
    positions = []
    for start in range(0, len(scores) // 2, size):
        for position in near_highest(scores[2 * start : 2 * (start + size)], margin):
            positions.append(start + position)
    return positions


def _running_counts(flags: bytes, total: int, order_ends: int) -> bytes:
    """Count the 1s so far in each order, with one division.

    A flag is its running count less the count before it. As long integers, in which moving by one
    position multiplies by 256, that is flags = counts - 256 * counts. So counts = -flags / 255.

    Args:
        flags: A byte of 0 or 1 for each position.
        total: The number of 1s in each order. It is taken off at each order's last position,
            which is no cut, so that the next order starts again from 0.
        order_ends: An integer with a byte for each position, which is 1 where an order ends.

    Returns:
        A byte for each position.

    >>> order_ends = int.from_bytes(bytes([0, 0, 1, 0, 0, 1]), "little")
    >>> list(_running_counts(bytes([1, 1, 0, 0, 1, 1]), 2, order_ends))
    [1, 2, 0, 0, 1, 0]
    """
    counts = (order_ends * total - int.from_bytes(flags, "little")) // 255
    return counts.to_bytes(len(flags), "little")


def _look_up(counts: bytes, table: str) -> int:
    """Return a lane for each of the `counts`, which holds that character of `table`."""
    # This is table[count] for every count, in one call that runs in C.
    terms, _ = charmap_decode(counts, "strict", table)
    return _as_lanes(terms)


def _as_lanes(terms: str) -> int:
    """Return an integer with a lane for each character of `terms`, the first lowest.

    >>> hex(_as_lanes(chr(1) + chr(2) + chr(3)))
    '0x300020001'
    """
    two_bytes_each, _ = utf_16_le_encode(terms)
    return int.from_bytes(two_bytes_each, "little")


def _information(total: int, scale: int, extra: int) -> str:
    """Return information(k, `total`) times `scale`, plus `extra`, as a character for each k."""
    first_half = []
    for part in range(total // 2 + 1):
        bits = _N_LOG_N[total] - _N_LOG_N[part] - _N_LOG_N[total - part]
        first_half.append(chr(int(bits * scale) + extra))
    # The second half mirrors the first. If the total is even, they share the middle.
    second_half = first_half[: (total + 1) // 2][::-1]
    return "".join(first_half + second_half)


@cache
def _class_terms(class_count: int, scale: int) -> str:
    """Return the table of information(k, `class_count`) at `scale`, rounded down."""
    table = _information(class_count, scale, extra=0).ljust(256, "\0")
    return table + "\u0100"  # Python decodes faster by a table that has a two-byte character.


@cache
def _size_terms(size: int, scale: int) -> str:
    """Return information(n, `size`) at `scale` for each position of one order.

    They are rounded up, with one to spare, so that taking off the classes' terms never leaves less
    than 1. The last position is no cut, and gets 0.
    """
    return _information(size, scale, extra=2)[1:-1] + "\0"


@lru_cache(maxsize=1024)
def _lanes_for_size(size: int, order_count: int, scale: int) -> tuple[int, int]:
    """Return what is the same for every node with `order_count` orders of `size` rows.

    That is the lanes of `_size_terms` at `scale`, and the order ends for `_running_counts`.
    """
    lanes = _as_lanes(_size_terms(size, scale) * order_count)
    one_order_end = bytes(size - 1) + b"\1"
    return lanes, int.from_bytes(one_order_end * order_count, "little")
