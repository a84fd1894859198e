"""The lab's threshold for a cut, without listing all the thresholds of its attribute.

It is at the first change of class, among all the training rows, from the cut's lower value on.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from dtree import parallel
from dtree.data.attribute import Column, floats, look_up
from dtree.dataset import Dataset
from dtree.fast_search import bits
from dtree.fast_search.group import Neighbours
from dtree.fast_search.keys import FLOAT_SIZE, KeyedColumn
from dtree.fast_search.pack import Pack

# After so many looks at its planes, sorting a whole column would have been as quick.
_MOST_RANK_LOOKS, _MOST_FLOAT_LOOKS = 4000, 12
_STRIDE = 16

_Sorted = tuple[bytes, bytes]  # Packed: rows in order of value, and the value at every stride.


class _Order:
    """Rows in order of value."""

    def __init__(self, rows: _Sorted, values: Column, labels: Sequence[int]) -> None:
        """Hold sorted rows, with the values and labels of the whole training set."""
        self._rows, self._landmarks = memoryview(rows[0]).cast("I"), array("d", rows[1])
        self._value_of, self._labels = values.__getitem__, labels

    def first_change(self, lower: float) -> tuple[float, float]:
        """Return the values around the first change of label, from a lower value on."""
        rows, value_of, labels = self._rows, self._value_of, self._labels
        end = bisect_left(self._landmarks, lower) * _STRIDE
        at = end and bisect_left(rows, lower, end - _STRIDE + 1, min(end, len(rows)), key=value_of)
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
        self._known: list[dict[float, tuple[float, float]]] = [{} for _ in data.attributes]
        self._sole_class: dict[tuple[int, int], int | None] = {}
        self._orders: dict[int, _Order] = {}

    @contextmanager
    def sort_ahead(self, columns: Sequence[KeyedColumn]) -> Iterator[Callable[[], None]]:
        """Start other cores sorting those of the columns that are floats. Yield a way to finish."""
        wanted = [
            each for each in columns if each.size == FLOAT_SIZE and each.place not in self._orders
        ]
        with parallel.start("sorting", self._sort, wanted, len(self._data) * len(wanted)) as finish:
            yield lambda: self._orders.update(
                (each.place, self._order(each, rows)) for each, rows in zip(wanted, finish())
            )

    @cached_property
    def _all_rows(self) -> list[int]:
        """Return every row. One list of them serves all the sorts."""
        return list(range(len(self._data)))

    def _sort(self, column: KeyedColumn, rows: list[int] | None = None) -> _Sorted:
        """Return in order of a column these rows, or else all that have a value in it."""
        values = self._data.column(column.attribute)
        if rows is None:
            rows, values = self._all_rows, floats(values).tolist()
            if column.has_gaps:
                rows = self._data.rows_with_value(column.attribute, rows)
        rows = sorted(rows, key=values.__getitem__)
        return array("I", rows).tobytes(), floats(look_up(values, rows[::_STRIDE])).tobytes()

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
        known = self._known[column.place]
        if (around := known.get(lower)) is None:
            around = known[lower] = self._in_order(column, cut, pack).first_change(lower)
        return around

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

    def _order(self, column: KeyedColumn, rows: _Sorted) -> _Order:
        """Return rows that are sorted by a column, ready to be searched."""
        return _Order(rows, self._data.column(column.attribute), self._data.labels)

    def _in_order(self, column: KeyedColumn, cut: Neighbours, pack: Pack) -> _Order:
        """Return in order at least the rows whose values of a column lie in a cut, in a pack."""
        if column.place not in self._orders:
            self._looks[column.place] += 1
            if self._looks[column.place] <= _MOST_FLOAT_LOOKS and not pack.is_small:
                ends = pack.rows[cut.lower_row], pack.rows[cut.upper_row]
                mask = bits.between(self._pack.everything, self._pack.planes(column), *ends)
                return self._order(column, self._sort(column, bits.positions(mask)))
            self._orders[column.place] = self._order(column, self._sort(column))
        return self._orders[column.place]
