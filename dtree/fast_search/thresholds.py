"""The lab's threshold for a cut, without listing all the thresholds of its attribute."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from dtree.fast_search import bits
from dtree.fast_search.keys import KeyedColumn
from dtree.fast_search.pack import Pack

_MOST_LOOKS = 1500  # By then, a pass over the whole column would have been as quick.


class ClassChanges:
    """Where the class changes along one attribute, among all the training rows."""

    def __init__(self, pack: Pack, column: KeyedColumn, labels: Sequence[int]) -> None:
        """Prepare for a column of the pack of all the rows, which have these labels."""
        self._pack, self._column, self._labels = pack, column, labels
        self._sole_class: dict[int, int | None] = {}

    def first(self, lower: int, upper: int) -> int:
        """Return the lowest rank after which the class changes. It does between these two."""
        while lower + 1 < upper:
            if len(self._sole_class) > _MOST_LOOKS:
                return self._changes[bisect_left(self._changes, lower)]
            if (label := self._class_at(lower)) is None or label != self._class_at(lower + 1):
                break
            lower += 1
        return lower

    def _class_at(self, rank: int) -> int | None:
        """Return the class of all the rows that have a rank, or None if they differ."""
        if rank not in self._sole_class:
            rows = bits.holders(self._pack.everything, self._planes, rank)
            label = self._labels[rows.bit_length() - 1]
            self._sole_class[rank] = label if rows & self._pack.classes[label] == rows else None
        return self._sole_class[rank]

    @cached_property
    def _planes(self) -> list[int]:
        """Return the planes of the column."""
        return self._pack.table.planes(self._column)

    @cached_property
    def _changes(self) -> list[int]:
        """Return every rank after which the class changes."""
        seen = [0] * (self._column.missing + 1)  # For each rank, a bit for each class that has it.
        for rank, label in zip(self._pack.table.keys(self._column), self._labels):
            seen[rank] |= 1 << label
        return [rank for rank, (a, b) in enumerate(pairwise(seen)) if a != b or a & (a - 1)]
