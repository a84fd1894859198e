"""The lab's threshold for a cut, found without listing all the thresholds of its attribute.

The lab fixes its thresholds on the whole training set, wherever the class changes. Say that a node
is cut between its values 10 and 40, and that the training set has these:

    value   10   20   30   40
    class   no   no  yes  yes

The threshold is at the first change of class from 10 on, which is between 20 and 30.

Sorting a column makes such questions quick, but is slow itself, and most trees ask only a few.
So the first questions about a column are answered by a *look* at its planes.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from dtree import parallel
from dtree.data.attribute import floats
from dtree.dataset import Dataset
from dtree.fast_search import masks
from dtree.fast_search.key_table import KeyColumn
from dtree.fast_search.pack import Pack
from dtree.fast_search.planes import rows_below, rows_with_key

# After so many looks at a column, sorting it would have been as quick.
_MOST_FLOAT_LOOKS = 12
_MOST_RANK_LOOKS = 4000
_ROWS_PER_RANK_LOOK = 5000  # In a longer table, one look at a rank counts as several.

Change = tuple[float, float]  # The values just below and just above a change of class.


class ClassChanges:
    """Where the class changes along each numeric attribute of a training set."""

    def __init__(self, data: Dataset, pack: Pack) -> None:
        """Prepare for `data`, all of whose rows are in `pack`."""
        self._data = data
        self._pack = pack
        # These are by the attribute's index, and the last two by a rank or value as well.
        self._look_counts = [0] * len(data.attributes)
        self._sorted_rows: dict[int, Sequence[int]] = {}
        self._class_of_rank: dict[tuple[int, int], int | None] = {}
        self._change_from_value: dict[tuple[int, float], Change] = {}

    def first_change(self, column: KeyColumn, pack: Pack, lower_row: int, upper_row: int) -> Change:
        """Find the first change of class in a cut.

        Args:
            column: The attribute that is cut.
            pack: The pack of the node that is cut.
            lower_row: The row of that pack just below the cut.
            upper_row: The row just above it.

        Returns:
            The two training values around the change.
        """
        index = column.index
        keys = pack.columns[index].keys()
        lower_key = keys[lower_row]
        if not column.is_float:
            change = self._look_at_ranks(column, lower_key, keys[upper_row])
            if change is not None:
                return change

        lower = column.number(lower_key)
        change = self._change_from_value.get((index, lower))
        if change is None:
            if index in self._sorted_rows:
                rows = self._sorted_rows[index]
            elif column.is_float and self._may_look_at_floats(index, pack):
                rows = self._look_at_floats(column, pack, lower_row, upper_row)
            else:
                rows = self._sort(column)
                self._sorted_rows[index] = rows
            values = self._data.column(column.attribute)
            change = _first_change(rows, values, self._data.labels, lower)
            self._change_from_value[index, lower] = change
        return change

    @contextmanager
    def sort_ahead(self, columns: Sequence[KeyColumn]) -> Iterator[Callable[[], None]]:
        """Start workers sorting the floats among `columns`. Yield a function that finishes that."""
        unsorted = [
            column
            for column in columns
            if column.is_float and column.index not in self._sorted_rows
        ]

        def sort_as_bytes(column: KeyColumn) -> bytes:
            """Return the rows in order of `column`, in a form that a worker can send."""
            return self._sort(column).tobytes()

        cells = len(self._data) * len(unsorted)
        with parallel.start("sorting", sort_as_bytes, unsorted, cells) as finish_jobs:

            def finish_sorting() -> None:
                """Wait for the sorted rows, and keep them."""
                for column, row_bytes in zip(unsorted, finish_jobs()):
                    self._sorted_rows[column.index] = array("I", row_bytes)

            yield finish_sorting

    def _look_at_ranks(self, column: KeyColumn, rank: int, upper_rank: int) -> Change | None:
        """Step from `rank` towards `upper_rank` in `column`, and return the first change of class.

        Return None if the column has had too many looks.
        """
        while rank + 1 < upper_rank:  # If no earlier step has the change, the last one must.
            if self._look_counts[column.index] >= _MOST_RANK_LOOKS:
                return None
            label = self._only_class(column, rank)
            if label is None or label != self._only_class(column, rank + 1):
                break
            rank += 1
        return column.numbers[rank], column.numbers[rank + 1]

    def _only_class(self, column: KeyColumn, rank: int) -> int | None:
        """Return the class of all the rows that have `rank` in `column`, or None if they differ."""
        index = column.index
        if (index, rank) not in self._class_of_rank:
            self._look_counts[index] += 1 + len(self._data) // _ROWS_PER_RANK_LOOK
            rows = rows_with_key(self._pack.everything, self._pack.columns[index].planes(), rank)
            label = self._data.labels[masks.last_row(rows)]
            all_agree = rows & self._pack.class_masks[label] == rows
            self._class_of_rank[index, rank] = label if all_agree else None
        return self._class_of_rank[index, rank]

    def _may_look_at_floats(self, index: int, pack: Pack) -> bool:
        """Return whether to place a cut of attribute `index` by a look at its planes.

        That is quicker than sorting the column, but only for a few cuts, and while `pack` is large.
        """
        # A tree that has come down to small packs has many more cuts to come.
        return self._look_counts[index] < _MOST_FLOAT_LOOKS and not pack.is_small

    def _look_at_floats(
        self, column: KeyColumn, pack: Pack, lower_row: int, upper_row: int
    ) -> list[int]:
        """Sort only the training rows that are near a cut.

        Args:
            column: The attribute that is cut.
            pack: The pack of the node that is cut.
            lower_row: The row of that pack just below the cut.
            upper_row: The row just above it.

        Returns:
            In order, at least the training rows whose values lie from the one row's to the other's.
        """
        self._look_counts[column.index] += 1
        everything = self._pack.everything
        planes = self._pack.columns[column.index].planes()
        too_low, _ = rows_below(everything, planes, pack.training_rows[lower_row])
        below_upper, like_upper = rows_below(everything, planes, pack.training_rows[upper_row])
        nearby = (below_upper | like_upper) ^ too_low
        values = self._data.column(column.attribute)
        return sorted(masks.rows_in(nearby), key=values.__getitem__)

    def _sort(self, column: KeyColumn) -> "array[int]":
        """Return all the training rows that have a value in `column`, in order of that value."""
        rows = self._every_row
        if column.has_missing:
            rows = self._data.rows_with_value(column.attribute, rows)
        values = floats(self._data.column(column.attribute)).tolist()
        return array("I", sorted(rows, key=values.__getitem__))

    @cached_property
    def _every_row(self) -> list[int]:
        """Return the numbers of the training rows. One list of them serves all the sorts."""
        return list(range(len(self._data)))


def _first_change(
    rows: Sequence[int], values: Sequence[float], labels: Sequence[int], lower: float
) -> Change:
    """Find the first change of class from some value on.

    Args:
        rows: Training rows, in order of value.
        values: The value in every training row.
        labels: The class of every training row.
        lower: The value to start from.

    Returns:
        The two values around the change.

    >>> _first_change(range(4), [10, 20, 30, 40], [0, 0, 1, 1], lower=10)
    (20, 30)
    """
    value_of = values.__getitem__
    start = bisect_left(rows, lower, key=value_of)
    first_label = labels[rows[start]]
    position = start + 1
    while labels[rows[position]] == first_label:
        position += 1

    value = values[rows[position]]
    if value == lower:  # The lower value has several classes itself, so the change is just above.
        above = bisect_right(rows, lower, position, key=value_of)
    else:
        above = bisect_left(rows, value, start, position, key=value_of)
    return values[rows[above - 1]], values[rows[above]]
