"""The best cuts of numeric attributes in a small pack, found by scoring every cut at once.

In a pack of at most 255 rows, a row's number is one byte. An *order* lists a node's rows by one
attribute, with any missing cells last. The orders of all the attributes are joined:

    row       0    1    2
    age      40   20   30        order 1 2 0
    height  1.6  1.9  1.5        order 2 0 1        orders = bytes([1, 2, 0, 2, 0, 1])

Each *position* in the orders stands for the cut just after it. scores.py gives every position a
rough score, and the few that are near the highest are then scored exactly.
"""

from __future__ import annotations

from itertools import accumulate, compress
from operator import ne

from dtree.fast_search import masks, scores
from dtree.fast_search.group import Found, NumericGroup, Wanted
from dtree.fast_search.pack_column import PackColumn
from dtree.fast_search.subset import Subset

MOST_ROWS = 255

_EVERY_ROW = bytes(range(256))
_MASK_OF_ROW = [1 << row for row in range(256)]


class SweepGroup(NumericGroup):
    """Numeric columns that are sorted once, for all the nodes in a small pack.

    A column's *slot* is its number within the group, and so tells which of the orders is its own.
    """

    def __init__(self, columns: list[PackColumn]) -> None:
        """Sort the rows by each of the `columns`."""
        self.first_index = columns[0].index
        self._indexes = [column.index for column in columns]
        self._missing_rows = [column.missing_rows for column in columns]
        self._keys = [column.keys() for column in columns]
        self._scorer = scores.Scorer(self._missing_rows)

        every_row = list(range(len(self._keys[0])))
        everything = masks.all_rows(len(every_row))
        self._whole_orders = []
        for keys, missing_rows in zip(self._keys, self._missing_rows):
            key_of = list(keys).__getitem__  # A list is the quickest to look in.
            if missing_rows:
                order = sorted(_as_bytes(everything ^ missing_rows), key=key_of)
                order += _as_bytes(missing_rows)
            else:
                order = sorted(every_row, key=key_of)
            self._whole_orders.append(bytearray(order))

        # The masks and orders of the nodes from the top of the pack down to the last one searched.
        self._path = [(everything, b"".join(self._whole_orders))]
        # No cut may fall between equal values. Ruling those cuts out takes time, and many tables
        # have none, so these tables stay empty until one is met.
        self._rank_tables: list[bytes] = []

    def search(self, subset: Subset, least_gain: int, wanted: Wanted) -> list[Found]:
        """Return the `wanted` cuts of `subset`. Knowing the `least_gain` would save no work."""
        size = subset.size
        orders = self._orders(subset.mask)
        rough_scores = self._scorer.scores(orders, subset, self._rank_tables)
        margin = len(subset.classes) + 1  # Rounding moves a score by under 1 for each of its terms.
        if wanted == "every attribute":
            positions = scores.near_highest_of_each(rough_scores, size, margin)
        else:
            positions = scores.near_highest(rough_scores, margin)

        found = []
        for position in positions:
            slot = position // size
            keys = self._keys[slot]
            if keys[orders[position]] == keys[orders[position + 1]]:
                self._rank_tables = self._make_rank_tables()
                return self.search(subset, least_gain, wanted)  # This happens once in a pack.

            cut = 0
            for row in orders[slot * size : position + 1]:
                cut += _MASK_OF_ROW[row]
            gain = subset.without(self._missing_rows[slot]).gain(cut)
            found.append((gain, self._indexes[slot], cut))
            if gain == subset.impurity and wanted == "winner":  # No later cut can beat this.
                break
        return found

    def neighbours(self, mask: int, index: int, cut: int) -> tuple[int, int]:
        """Return the rows of `mask` just below and just above a `cut` of attribute `index`."""
        orders = self._orders(mask)
        order_start = self._indexes.index(index) * mask.bit_count()
        first_above = order_start + cut.bit_count()
        return orders[first_above - 1], orders[first_above]

    def _orders(self, mask: int) -> bytes:
        """Return the orders of the rows of `mask`, by deleting rows from those of an ancestor."""
        ancestor_mask, orders = self._path[-1]
        while mask & ancestor_mask != mask:
            self._path.pop()
            ancestor_mask, orders = self._path[-1]
        if mask != ancestor_mask:
            orders = orders.translate(None, _as_bytes(ancestor_mask ^ mask))
            self._path.append((mask, orders))
        return orders

    def _make_rank_tables(self) -> list[bytes]:
        """Return for each column a `translate` table from a row to the rank of its value."""
        tables = []
        for keys, order in zip(self._keys, self._whole_orders):
            if isinstance(keys, bytes):  # These keys are ranks already, and fit in a table.
                tables.append(keys.ljust(256))
                continue
            rising_keys = [keys[row] for row in order]
            # The rank goes up by 1 wherever a key differs from the one before it.
            ranks = accumulate(map(ne, rising_keys, rising_keys[1:]), initial=0)
            tables.append(bytes.maketrans(order, bytes(ranks)))
        return tables


def _as_bytes(mask: int) -> bytes:
    """Return the rows of a `mask` in a small pack, as one byte each."""
    return bytes(compress(_EVERY_ROW, masks.flags(mask)))
