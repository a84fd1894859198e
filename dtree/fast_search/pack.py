"""A *pack*: some training rows, gathered so that masks can refer to them.

The nodes of a subtree share one pack. Each is just a mask in it, until it is so small a part that
packing its rows again is cheaper.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

from dtree.data.attribute import look_up
from dtree.fast_search import bits, sweep
from dtree.fast_search.cuts import PlaneGroup
from dtree.fast_search.group import Group, Wanted
from dtree.fast_search.keys import FLOAT_SIZE, HIGH_BYTES, KeyedColumn, KeyTable
from dtree.fast_search.nominal import MOST_MASKS, BinaryGroup, ManyValuedGroup, NominalGroup
from dtree.fast_search.sweep import SweepGroup
from dtree.id3.entropy import Counts

_SMALLEST_REPACKED = 1000  # Shorter masks are no faster.
_REPACK_SHARE = 6  # Pack again below a sixth, or a third if the search is costly.
_MANY_CLASSES = 8


class Pack:
    """Training rows, in training order, with their keys and a mask for each of the `classes`."""

    def __init__(
        self,
        rows: Callable[[], Sequence[int]],
        table: KeyTable,
        columns: list[KeyedColumn],
        binary: bool,
    ) -> None:
        """Hold a way to list some rows, and their table with its columns, the class last.

        `binary` is the option.
        """
        self._list_rows, self.table, self._binary = rows, table, binary
        *self._columns, self._target = columns
        size = table.size
        self.gaps: dict[int, int] = {}  # The rows that lack each of the groups' columns, by place.
        self.everything, self._planes = (1 << size) - 1, dict[int, list[int]]()
        members = bits.groups(self.everything, table.planes(self._target))
        self.classes = [members.get(code, 0) for code in range(self._target.missing)]
        self.is_small = size <= sweep.MOST_ROWS
        self._repack_size = size // _REPACK_SHARE * (size >= _SMALLEST_REPACKED)
        self._has_planes = not self.is_small and any(
            column.attribute.numeric for column in self._columns
        )

    def is_too_large(self, counts: Counts, wanted: Wanted) -> bool:
        """Return whether a node with these counts is searched faster in a pack of its own.

        That is so sooner if the search of what is wanted will count its masks many times over.
        """
        if not self._has_planes:
            return sum(counts) <= self._repack_size
        is_costly = wanted == "each" or len(counts) - counts.count(0) >= _MANY_CLASSES
        return sum(counts) <= max(self._repack_size * (1 + is_costly), sweep.MOST_ROWS)

    @cached_property
    def rows(self) -> Sequence[int]:
        """Return where the rows are in the training set."""
        return self._list_rows()

    def counts(self, mask: int) -> tuple[int, ...]:
        """Return how many rows of a mask have each class."""
        return tuple([(mask & members).bit_count() for members in self.classes])

    def planes(self, column: KeyedColumn) -> list[int]:
        """Return the planes of a column, or for floats at least the high ones."""
        if column.place not in self._planes:
            self._planes[column.place] = self.table.planes(column, HIGH_BYTES)
        return self._planes[column.place]

    def part(self, chosen: Sequence[int]) -> Pack:
        """Return a pack of the chosen rows of this one."""
        columns = [*self._columns, self._target]
        return Pack(
            lambda: look_up(self.rows, chosen), self.table.part(chosen), columns, self._binary
        )

    @cached_property
    def groups(self) -> list[Group]:
        """Return the columns whose cells differ, in groups of one kind."""
        table, everything, varying = self.table, self.everything, []
        swept, ranged, nominal = [], [], []
        found: list[Group] = []
        for column in self._columns:
            gaps = 0
            if column.has_gaps:
                gaps = self.gaps[column.place] = table.gaps(column)
            if self.is_small and column.attribute.numeric:
                keys = table.keys(column)
                keys = keys.tolist() if isinstance(keys, memoryview) else keys
                if keys[0] == keys[-1] and keys.count(keys[0]) == len(keys):
                    continue
                swept.append((column, gaps, keys))
            elif column.size != FLOAT_SIZE and not any(
                0 < each < everything for each in self.planes(column)
            ):
                continue
            elif column.attribute.numeric:
                ranged.append((column, gaps, self.planes(column)))
            elif column.missing > MOST_MASKS:
                cells = list(table.keys(column)), table.keys(self._target)
                found.append(
                    ManyValuedGroup(column, self.planes(column), gaps, *cells, self._binary)
                )
            else:
                nominal.append((column, gaps, bits.groups(everything ^ gaps, self.planes(column))))
            varying.append(column)
        self._columns = varying
        if swept:
            found.append(SweepGroup(swept))
        if ranged:
            found.append(PlaneGroup(ranged, table))
        if nominal:
            found.append(BinaryGroup(nominal) if self._binary else NominalGroup(nominal))
        return sorted(found, key=lambda group: group.first_place)
