"""A *pack*: some training rows, gathered so that masks can refer to them.

The nodes of a subtree share one pack. Each is just a mask in it, until it is so small a part that
packing its rows again is cheaper.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from dtree.fast_search import bits, sweep
from dtree.fast_search.cuts import PlaneGroup
from dtree.fast_search.group import Group
from dtree.fast_search.keys import KeyedColumn, KeyTable
from dtree.fast_search.nominal import MOST_MASKS, BinaryGroup, ManyValuedGroup, NominalGroup
from dtree.fast_search.sweep import SweepGroup

_SMALLEST_REPACKED = 1000  # Shorter masks are no faster.
_REPACK_SHARE = 8  # Pack again below an eighth.


class Pack:
    """Training `rows`, in training order, with their keys and a mask for each of the `classes`."""

    def __init__(
        self, rows: Sequence[int], table: KeyTable, columns: list[KeyedColumn], binary: bool
    ) -> None:
        """Hold rows with their table and its columns, the class last. `binary` is the option."""
        self.rows, self.table, self._binary = rows, table, binary
        *self._columns, self._target = columns
        self.everything = (1 << len(rows)) - 1
        members = bits.groups(self.everything, table.planes(self._target))
        self.classes = [members.get(code, 0) for code in range(self._target.missing)]
        self._is_small = len(rows) <= sweep.MOST_ROWS
        # A node of at most so many rows is searched faster in a pack of its own.
        self.repack_size = len(rows) // _REPACK_SHARE * (len(rows) >= _SMALLEST_REPACKED)
        if not self._is_small and any(column.attribute.numeric for column in self._columns):
            self.repack_size = max(self.repack_size, sweep.MOST_ROWS)

    def counts(self, mask: int) -> tuple[int, ...]:
        """Return how many rows of a mask have each class."""
        return tuple([(mask & members).bit_count() for members in self.classes])

    def part(self, chosen: Sequence[int]) -> Pack:
        """Return a pack of the chosen rows of this one."""
        rows, columns = [self.rows[row] for row in chosen], [*self._columns, self._target]
        return Pack(rows, self.table.part(chosen), columns, self._binary)

    @cached_property
    def groups(self) -> list[Group]:
        """Return the columns whose cells differ, in groups of one kind and with the same gaps."""
        table, everything, varying = self.table, self.everything, []
        members: dict[tuple[Any, int], list[Any]] = defaultdict(list)
        found: list[Group] = []
        for column in self._columns:
            swept = self._is_small and column.attribute.numeric
            planes = table.planes(column) if column.has_gaps or not swept else []
            gaps = bits.holders(everything, planes, column.missing) if column.has_gaps else 0
            if swept:
                keys = table.keys(column)
                if keys.count(keys[0]) == len(keys):
                    continue
                members[SweepGroup, gaps].append((column, keys))
            elif not any(0 < plane < everything for plane in planes):
                continue
            elif column.attribute.numeric:
                members[PlaneGroup, gaps].append((column, planes))
            elif column.missing > MOST_MASKS:
                cells = table.keys(column), table.keys(self._target)
                found.append(ManyValuedGroup(column, planes, gaps, *cells, self._binary))
            else:
                kind = BinaryGroup if self._binary else NominalGroup
                members[kind, gaps].append((column, bits.groups(everything ^ gaps, planes)))
            varying.append(column)
        self._columns = varying
        found += [kind(columns, gaps, everything) for (kind, gaps), columns in members.items()]
        return sorted(found, key=lambda group: group.first_place)
