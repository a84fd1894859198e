"""Every cut of every numeric attribute in a small node, scored at once.

In a pack of at most 255 rows, a row is one byte. An *order* lists a node's rows by one attribute,
and the orders of all the attributes are joined into one string. Each of its positions is a cut,
just after that row. `translate` and the arithmetic of long integers then work on all of them.

Those scores have 16 bits. Every cut that rounding could have misplaced is then scored exactly.
"""

from __future__ import annotations

from codecs import charmap_decode, utf_16_le_encode
from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from itertools import accumulate, compress, repeat
from math import log2
from operator import ne, or_
from struct import unpack

from dtree.fast_search import bits
from dtree.fast_search.group import (
    Classes,
    Found,
    Group,
    Neighbours,
    Subset,
    Wanted,
    gain_of,
    without_gaps,
)
from dtree.fast_search.keys import KeyedColumn

MOST_ROWS = 255
_ONLY_TRUE_TIES = 8  # In so few rows, gains that differ at all differ by more than the slack.
_ALL_BYTES = bytes(range(256))
_BIT = [1 << row for row in range(256)]
_N_LOG_N = [count and count * log2(count) for count in range(256)]
_IF_NONZERO = "\0" + "\1" * 255
_MOST_SCORE = 54_000  # Below the code points that UTF-16 keeps for itself.


class SweepGroup(Group):
    """Numeric columns in a small pack."""

    def __init__(self, columns: list[tuple[KeyedColumn, int, Sequence[float]]]) -> None:
        """Sort columns, which have these gaps and keys. The gaps come last."""
        self._places = [column.place for column, _, _ in columns]
        self._gaps = [gaps for _, gaps, _ in columns]
        self._keys = [keys for _, _, keys in columns]
        self.first_place, self._any_gaps = self._places[0], reduce(or_, self._gaps)
        rows = list(range(len(self._keys[0])))
        everything, self._sorted = (1 << len(rows)) - 1, []
        for _, gaps, keys in columns:
            known = _rows_of(everything ^ gaps) if gaps else rows
            order = bytearray(sorted(known, key=list(keys).__getitem__))
            self._sorted.append(order + _rows_of(gaps) if gaps else order)
        self._path = [(everything, b"".join(self._sorted))]  # Masks within masks, with orders.
        self._members: dict[int, bytes] = {}  # For each class, a table that turns its rows to 1.
        self._ranks: list[bytes] = []

    def _orders(self, mask: int) -> bytes:
        """Return the orders of a mask, from those of the last mask that held all its rows."""
        path = self._path
        while mask & path[-1][0] != mask:
            path.pop()
        wider, orders = path[-1]
        if wider != mask:
            orders = orders.translate(None, _rows_of(wider ^ mask))
            path.append((mask, orders))
        return orders

    def search(self, subset: Subset, floor: int, wanted: Wanted) -> list[Found]:
        """Return the wanted cuts of a subset. The floor would save nothing."""
        mask, classes, before = subset
        size, orders, found = mask.bit_count(), self._orders(mask), list[Found]()
        scores, slack = self._scores(orders, mask, classes), len(classes) + 1
        if wanted == "each":
            self._find_ranks()
            starts = range(0, len(orders), size)
            ends = [
                start + end
                for start in starts
                for end in _near_highest(scores[2 * start : 2 * (start + size)], slack)
            ]
        else:
            ends = _near_highest(scores, slack)
        for end in ends:
            number, below = divmod(end, size)
            keys, place = self._keys[number], self._places[number]
            if found and size <= _ONLY_TRUE_TIES and wanted == "first" and place > found[0][1]:
                break
            if keys[orders[end]] == keys[orders[end + 1]]:  # Equal values: many tables have none.
                self._find_ranks()
                return self.search(subset, floor, wanted)
            cut = 0
            if 2 * below < size:
                for row in orders[end - below : end + 1]:
                    cut += _BIT[row]
            else:
                for row in orders[end + 1 : end - below + size]:
                    cut += _BIT[row]
                cut ^= mask
            gain = gain_of(cut, without_gaps(subset, self._gaps[number]))
            found.append((gain, place, cut))
            if gain == before and wanted == "first":
                break
        return found

    def _scores(self, orders: bytes, mask: int, classes: Classes) -> bytes:
        """Return two bytes of gain for each position in the orders of a mask with these classes.

        Gain is what it takes to tell each row's side, less what it takes within each class.
        """
        length, size, absent = len(orders), mask.bit_count(), mask & self._any_gaps
        scale = _MOST_SCORE >> size.bit_length()
        scores, last_rows = _size_terms(size, length // size, scale)
        if absent:  # Each attribute has its own terms, for just the rows that have it.
            sizes = [(mask & ~gaps).bit_count() for gaps in self._gaps]
            sides = [_side_terms(each, scale).ljust(size, "\0") for each in sizes]
            scores = _number("".join(sides))
        for members, total in classes:
            if total > 1:
                if (table := self._members.get(members)) is None:
                    table = self._members[members] = bits.flags(members).ljust(256, b"\0")
                ones = int.from_bytes(orders.translate(table), "little")
                # Dividing by 1 - 256 gives running totals. Each order's last row resets them.
                below = ((last_rows * total - ones) // 255).to_bytes(length, "little")
                if missing := members & absent:
                    totals = [total - (missing & gaps).bit_count() for gaps in self._gaps]
                    tables = map(_class_terms, totals, repeat(scale))
                    terms = map(charmap_decode, self._parts(below), repeat("strict"), tables)
                    scores -= _number("".join([text for text, _ in terms]))
                else:
                    scores -= _look_up(below, _class_terms(total, scale))
        if self._ranks:  # No cut falls between equal values.
            parts = self._parts(orders)
            ranks = int.from_bytes(b"".join(map(bytes.translate, parts, self._ranks)), "little")
            scores &= (
                _look_up((ranks ^ ranks >> 8).to_bytes(length, "little"), _IF_NONZERO) * 0xFFFF
            )
        return scores.to_bytes(2 * length, "little")

    def _parts(self, joined: bytes) -> tuple[bytes, ...]:
        """Return the part for each attribute of something that is joined as the orders are."""
        return unpack(f"{len(joined) // len(self._places)}s" * len(self._places), joined)

    def _find_ranks(self) -> None:
        """Make for each attribute a table from a row to a byte that only equal values share."""
        for keys, order in zip(self._keys[len(self._ranks) :], self._sorted):
            if isinstance(keys, bytes):
                self._ranks.append(keys.ljust(256))
            else:
                rising = [keys[row] for row in order]
                ranks = bytes(accumulate(map(ne, rising, rising[1:]), initial=0))
                self._ranks.append(bytes.maketrans(order, ranks))

    def neighbours(self, mask: int, place: int, cut: int) -> Neighbours:
        """Return what lies on the two sides of a cut of a mask, on the attribute at this place."""
        orders, number = self._orders(mask), self._places.index(place)
        keys, start = self._keys[number], number * len(orders) // len(self._places)
        above = start + cut.bit_count()
        low, high = orders[above - 1], orders[above]
        return Neighbours(keys[low], keys[high], low, high)


def _rows_of(mask: int) -> bytes:
    """Return the rows of a mask in a small pack."""
    return bytes(compress(_ALL_BYTES, bits.flags(mask)))


def _look_up(cells: bytes, table: str) -> int:
    """Return an integer that has, for each cell, the 16 bits of that character of a table."""
    text, _ = charmap_decode(cells, "strict", table)
    return _number(text)


def _number(text: str) -> int:
    """Return an integer that has the 16 bits of each character of a text, the first lowest."""
    return int.from_bytes(utf_16_le_encode(text)[0], "little")


def _near_highest(scores: bytes, slack: int) -> list[int]:
    """Return where scores of two bytes are above zero, and within a slack of the highest."""
    high = scores[1::2]
    top = _ALL_BYTES.translate(None, _ALL_BYTES.translate(None, high))[-1]
    found, enough = [], 1
    while (top + 1) * 256 > enough:
        at = high.find(top)
        while at >= 0:
            if (score := top << 8 | scores[2 * at]) >= enough:
                found.append((at, score))
                if score - slack > enough:
                    enough = score - slack
            at = high.find(top, at + 1)
        top -= 1
    return sorted([at for at, score in found if score >= enough])


def _information(whole: int, scale: int, extra: int = 0) -> str:
    """Return for each size of part the bits that tell which of so many rows are in it.

    They are scaled, with an extra amount, and are characters in a text.
    """
    f, parts = _N_LOG_N, range(whole // 2 + 1)
    half = "".join([chr(int((f[whole] - f[n] - f[whole - n]) * scale) + extra) for n in parts])
    return half + half[: (whole + 1) // 2][::-1]


@cache
def _class_terms(total: int, scale: int) -> str:
    """Return the scaled information in each part of a class's total, as a table to look up."""
    return _information(total, scale).ljust(256, "\0") + "\u0100"  # A wide table is read faster.


@cache
def _side_terms(size: int, scale: int) -> str:
    """Return the scaled information at each position of an order of this size, rounded up."""
    return _information(size, scale, 2)[1:-1] + "\0"


@lru_cache(maxsize=1024)
def _size_terms(size: int, orders: int, scale: int) -> tuple[int, int]:
    """Return the `_side_terms` of so many orders of this size and scale, as an integer.

    Also return an integer with a byte for each position, which is 1 where an order ends.
    """
    last_row = bytes(size - 1) + b"\1"
    return _number(_side_terms(size, scale) * orders), int.from_bytes(last_row * orders, "little")
