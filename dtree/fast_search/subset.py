"""The rows that are to be split, and the exact gain of dividing them in two.

Impurity and gain are the whole numbers of id3/exact.py. The impurity of n rows with class counts
c1, c2, ... is n log n - c1 log c1 - c2 log c2 - ..., and gain is the impurity that a split removes.
"""

from __future__ import annotations

from collections.abc import Sequence

from dtree.id3 import exact

# For each class that occurs in a subset: the mask of its rows in the pack, and its count there.
Classes = list[tuple[int, int]]


class _GrowingTable(dict[int, int]):
    """`n_log_n` by subscript, which is quicker than a call. A value is added when first needed."""

    def __missing__(self, count: int) -> int:
        """Work out, keep and return the value for `count`."""
        self[count] = exact.n_log_n(count)
        return self[count]


_TABLE_FOR_ANY_COUNT = _GrowingTable()
_SMALL_COUNTS = 256
_TABLE_FOR_SMALL_COUNTS = [exact.n_log_n(count) for count in range(_SMALL_COUNTS)]  # Quicker still.


class Subset:
    """Some rows of a pack.

    Attributes:
        mask: The rows.
        size: Their number.
        classes: The classes that they have.
        impurity: Their impurity, which is the most that any split could gain.
        n_log_n: A table of `exact.n_log_n`, for counts up to the size.
    """

    __slots__ = ("mask", "size", "classes", "impurity", "n_log_n")

    def __init__(self, mask: int, size: int, classes: Classes) -> None:
        """Describe the rows of `mask`, which number `size` and have these `classes`."""
        n_log_n: Sequence[int] | dict[int, int] = _TABLE_FOR_ANY_COUNT
        if size < _SMALL_COUNTS:
            n_log_n = _TABLE_FOR_SMALL_COUNTS
        impurity = n_log_n[size]
        for _, class_count in classes:
            impurity -= n_log_n[class_count]
        self.mask = mask
        self.size = size
        self.classes = classes
        self.impurity = impurity
        self.n_log_n = n_log_n

    def without(self, missing_rows: int) -> Subset:
        """Return the rows that are not in `missing_rows`, the mask of a column's missing cells.

        An exact gain is a total over rows, not a mean. So to measure it on just these rows is to
        scale it by their share, as the plain search does.
        """
        dropped = self.mask & missing_rows
        if not dropped:
            return self
        mask = self.mask ^ dropped
        classes = []
        for class_rows, _ in self.classes:
            class_count = (mask & class_rows).bit_count()
            if class_count > 0:
                classes.append((class_rows, class_count))
        return Subset(mask, mask.bit_count(), classes)

    def gain(self, part: int) -> int:
        """Return the gain of dividing the rows of the mask `part` from the rest."""
        n_log_n = self.n_log_n
        part_size = part.bit_count()
        gain = self.impurity - n_log_n[part_size] - n_log_n[self.size - part_size]
        for class_rows, class_count in self.classes:
            in_part = (part & class_rows).bit_count()
            gain += n_log_n[in_part] + n_log_n[class_count - in_part]
        return gain
