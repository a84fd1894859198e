"""A *pack*: some training rows, numbered afresh from 0 so that their masks are short.

Work on a mask takes time for every row of its pack, in the mask or not. So the nodes of a subtree
share a pack only until one is so small a part of it that packing its rows again is cheaper.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from dtree.data.attribute import look_up
from dtree.fast_search import masks, sweep
from dtree.fast_search.group import Group
from dtree.fast_search.halving import HalvingGroup
from dtree.fast_search.key_table import KeyColumn, KeyTable
from dtree.fast_search.many_values import ManyValuedGroup
from dtree.fast_search.nominal import BinaryGroup, MultiwayGroup
from dtree.fast_search.pack_column import PackColumn
from dtree.fast_search.planes import rows_by_key
from dtree.fast_search.sweep import SweepGroup
from dtree.id3.entropy import Counts

_SMALLEST_TO_REPACK = 1000  # Masks that are shorter than this are no faster.
_REPACK_RATIO = 6  # A node is packed again when its pack is this many times its size.
_MOST_VALUE_MASKS = 255  # A nominal attribute with more values is counted row by row.
_MOST_BINARY_COUNTS = 1000  # And so is one with more values times classes, under --binary.


class Pack:
    """Some training rows, in training order.

    Attributes:
        everything: The mask of all the rows.
        class_masks: The mask of the rows of each class.
        repack_size: A node with at most this many rows is searched faster in a pack of its own.
    """

    def __init__(
        self,
        table: KeyTable,
        columns: list[KeyColumn],
        target: KeyColumn,
        binary: bool,
        source: tuple[Pack, Sequence[int]] | None = None,
    ) -> None:
        """Hold some rows.

        Args:
            table: Their keys.
            columns: The attributes that might split them.
            target: The class.
            binary: Whether a nominal attribute is asked about one value at a time.
            source: The pack that they were taken from, and their numbers in it. The pack of the
                whole training set has none.
        """
        self._table = table
        self._key_columns = columns
        self._target = target
        self._binary = binary
        self._source = source
        self.is_small = table.row_count <= sweep.MOST_ROWS
        self.everything = masks.all_rows(table.row_count)
        by_class = rows_by_key(self.everything, table.planes(target))
        self.class_masks = [by_class.get(code, 0) for code in range(target.missing_key)]

        self.repack_size = 0
        if table.row_count >= _SMALLEST_TO_REPACK:
            self.repack_size = table.row_count // _REPACK_RATIO
        if not self.is_small and any(column.attribute.numeric for column in columns):
            self.repack_size = max(self.repack_size, sweep.MOST_ROWS)  # Sweep as soon as possible.

    def class_counts(self, mask: int) -> Counts:
        """Return how many rows of `mask` have each class."""
        return tuple([(mask & class_rows).bit_count() for class_rows in self.class_masks])

    def part(self, rows: Sequence[int]) -> Pack:
        """Return a new pack of these `rows`, which are in rising order."""
        columns = [column.column for column in self.columns.values()]
        return Pack(self._table.part(rows), columns, self._target, self._binary, (self, rows))

    @cached_property
    def training_rows(self) -> Sequence[int]:
        """Return each row's number in the training set."""
        if self._source is None:
            return range(self._table.row_count)
        source_pack, rows = self._source
        return look_up(source_pack.training_rows, rows)

    @cached_property
    def columns(self) -> dict[int, PackColumn]:
        """Return by index the columns that may split these rows."""
        columns = [PackColumn(column, self._table) for column in self._key_columns]
        return {column.index: column for column in columns if column.may_vary()}

    @cached_property
    def groups(self) -> list[Group]:
        """Return the columns in groups, each of which has its own way to search."""
        groups: list[Group] = []
        numeric = []
        nominal = []
        for column in self.columns.values():
            attribute = column.column.attribute
            if attribute.numeric:
                numeric.append(column)
            elif self._suits_masks(len(attribute.values)):
                nominal.append(column)
            else:
                labels = self._table.keys(self._target)
                groups.append(ManyValuedGroup(column, labels, self.class_masks, self._binary))
        if numeric:
            groups.append(SweepGroup(numeric) if self.is_small else HalvingGroup(numeric))
        if nominal:
            groups.append(BinaryGroup(nominal) if self._binary else MultiwayGroup(nominal))
        # Early attributes win ties, so searching them first lets more of the others be skipped.
        return sorted(groups, key=lambda group: group.first_index)

    def _suits_masks(self, value_count: int) -> bool:
        """Return whether a nominal column with `value_count` values is best counted by masks."""
        if self._binary and value_count * len(self.class_masks) > _MOST_BINARY_COUNTS:
            return False
        return value_count <= _MOST_VALUE_MASKS
