"""The lab's threshold for a cut, without listing all the thresholds of its attribute.

It is at the first change of class, among all the training rows, from the cut's lower value on.
"""

import struct
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property

from dtree import parallel
from dtree.data.attribute import Column, floats
from dtree.data.dataset import Dataset
from dtree.fast_search import bits
from dtree.fast_search.group import Neighbours
from dtree.fast_search.keys import FLOAT_SIZE, KeyedColumn
from dtree.fast_search.pack import Pack

# After so many looks at its planes, sorting a whole column would have been as quick.
_MOST_RANK_LOOKS, _MOST_FLOAT_LOOKS = 4000, 12
_STRIDE = 32


class _Order:
    """Rows in order of value."""

    def __init__(self, rows: Sequence[int], values: Column, labels: Sequence[int]) -> None:
        """Hold sorted rows, with the values and labels of the whole training set."""
        self._rows, self._value_of, self._labels = rows, values.__getitem__, labels
        self._landmarks = list(map(self._value_of, rows[::_STRIDE]))

    def first_change(self, lower: float) -> tuple[float, float]:
        """Return the values around the first change of label, from a lower value on."""
        rows, value_of, labels = self._rows, self._value_of, self._labels
        end = bisect_left(self._landmarks, lower) * _STRIDE
        at = bisect_left(rows, lower, max(end - _STRIDE, 0), min(end, len(rows)), key=value_of)
        label = labels[rows[at]]
        while labels[rows[at]] == label:
            at += 1
        # The class changes just below that row's value, or just above if it is the lower one.
        value = value_of(rows[at])
        if value == lower:
            at += 1
            if value_of(rows[at]) == lower:
                end = bisect_right(self._landmarks, lower) * _STRIDE
                at = bisect_right(rows, lower, at, min(end, len(rows)), key=value_of)
        else:
            while value_of(rows[at - 1]) == value:
                at -= 1
        return value_of(rows[at - 1]), value_of(rows[at])


class ClassChanges:
    """Where the class changes along each numeric attribute of a training set."""

    def __init__(self, data: Dataset, pack: Pack) -> None:
        """Prepare for the data, all of whose rows are in a pack."""
        self._data, self._pack = data, pack
        self._looks = [0] * len(data.attributes)
        self._known: dict[tuple[int, float], tuple[float, float]] = {}
        self._sole_class: dict[tuple[int, int], int | None] = {}
        self._orders: dict[int, _Order] = {}

    def sort_ahead(self, columns: Sequence[KeyedColumn]) -> None:
        """Sort those of the columns that are floats on all cores, rather than in each helper."""
        wanted = [
            each for each in columns if each.size == FLOAT_SIZE and each.place not in self._orders
        ]
        packed = parallel.share("sorting", self._sort, wanted, len(self._data) * len(wanted))
        self._orders |= {
            each.place: self._order(each, memoryview(rows).cast("I"))
            for each, rows in zip(wanted, packed)
        }

    @cached_property
    def _all_rows(self) -> list[int]:
        """Return every row. One list of them serves all the sorts."""
        return list(range(len(self._data)))

    def _sort(self, column: KeyedColumn) -> bytes:
        """Return packed the rows that have a value in a column, in order of value."""
        rows = self._all_rows
        if column.has_gaps:
            rows = self._data.rows_with_value(column.attribute, rows)
        value_of = floats(self._data.column(column.attribute)).tolist().__getitem__
        return struct.pack(f"{len(rows)}I", *sorted(rows, key=value_of))

    def first(self, column: KeyedColumn, cut: Neighbours, pack: Pack) -> tuple[float, float]:
        """Return the values around the first change of class at a cut of a column, in a pack."""
        lower, upper, _, _ = cut
        if column.size != FLOAT_SIZE:
            while lower + 1 < upper and self._looks[column.place] < _MOST_RANK_LOOKS:
                label = self._class_at(column, lower)
                if label is None or label != self._class_at(column, lower + 1):
                    upper = lower + 1
                else:
                    lower += 1
            if lower + 1 == upper:
                return column.numbers[lower], column.numbers[upper]
            lower = column.numbers[lower]
        if (column.place, lower) not in self._known:
            self._known[column.place, lower] = self._in_order(column, cut, pack).first_change(lower)
        return self._known[column.place, lower]

    def _class_at(self, column: KeyedColumn, rank: int) -> int | None:
        """Return the class of all the rows that have a rank in a column, or None if they differ."""
        if (column.place, rank) not in self._sole_class:
            self._looks[column.place] += 1 + len(self._data) // 5000
            rows = bits.holders(self._pack.everything, self._pack.planes(column), rank)
            label = self._data.labels[rows.bit_length() - 1]
            self._sole_class[column.place, rank] = (
                label if rows & self._pack.classes[label] == rows else None
            )
        return self._sole_class[column.place, rank]

    def _order(self, column: KeyedColumn, rows: Sequence[int]) -> _Order:
        """Return rows that are sorted by a column, ready to be searched."""
        return _Order(rows, self._data.column(column.attribute), self._data.labels)

    def _in_order(self, column: KeyedColumn, cut: Neighbours, pack: Pack) -> _Order:
        """Return in order at least the rows whose values of a column lie in a cut, in a pack."""
        if column.place not in self._orders:
            self._looks[column.place] += 1
            if self._looks[column.place] <= _MOST_FLOAT_LOOKS and not pack.is_small:
                ends = pack.rows[cut.lower_row], pack.rows[cut.upper_row]
                rows = bits.positions(
                    bits.between(self._pack.everything, self._pack.planes(column), *ends)
                )
                return self._order(
                    column, sorted(rows, key=self._data.column(column.attribute).__getitem__)
                )
            self._orders[column.place] = self._order(
                column, memoryview(self._sort(column)).cast("I")
            )
        return self._orders[column.place]
