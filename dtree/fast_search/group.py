"""A *group*: a pack's columns of one kind. They are searched together.

A split is found as a *choice*: a cut of a numeric attribute, the code of the value that a binary
split asks about, or 0 for a branch for each value. A *cut* divides rows into lower and higher
values, and is the mask of the lower. A split divides only the rows that have a value.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from dtree.id3.exact import n_log_n

# What is asked for: the winner, all that tie with it, or those of each attribute by itself.
Wanted = Literal["first", "tied", "each"]
# For each class in a node: its mask, and its number of rows there.
Classes = list[tuple[int, int]]
# Rows to be split: their mask, their classes, and their impurity.
Subset = tuple[int, Classes, int]
# The gain of a split, its attribute's place in the header, and the choice.
Found = tuple[int, int, int]


class Neighbours(NamedTuple):
    """The keys on the two sides of a cut, and a row with each: for the upper, the earliest."""

    lower: Any
    upper: Any
    lower_row: int
    upper_row: int


class Group:
    """What every kind of group can do."""

    first_place: int

    def search(self, subset: Subset, floor: int, wanted: Wanted) -> list[Found]:
        """Return the wanted splits of a subset that gain at least the floor, and perhaps others."""
        raise NotImplementedError

    def branches(self, mask: int, place: int, choice: int) -> list[int] | None:
        """Return the masks that a choice on an attribute makes of a mask, or None if too many."""
        return [choice, mask ^ choice]

    def sizes(self, mask: int, place: int, choice: int) -> list[int]:
        """Return how many rows of a mask a choice on an attribute sends to the branches."""
        return [branch.bit_count() for branch in self.branches(mask, place, choice) or ()]

    def neighbours(self, mask: int, place: int, cut: int) -> Neighbours:
        """Return what lies on the two sides of a cut of a mask, on a numeric attribute."""
        raise NotImplementedError


class _AnyCount(dict[int, int]):
    """The values of `n_log_n` by subscript, which is quicker than a call."""

    def __missing__(self, count: int) -> int:
        """Work out, keep and return the value for a count."""
        self[count] = value = n_log_n(count)
        return value


_ANY_COUNT, _SMALL_COUNTS = _AnyCount(), list(map(n_log_n, range(256)))


def n_log_n_table(size: int) -> Sequence[int] | dict[int, int]:
    """Return `n_log_n` as a table, for counts up to a size."""
    return _SMALL_COUNTS if size < 256 else _ANY_COUNT


def without_gaps(subset: Subset, gaps: int) -> Subset:
    """Return the rows of a subset that have a value in a column with these gaps.

    Gain on just these rows, not divided by their number, is scaled by their share.
    """
    mask, classes, _ = subset
    if not (absent := mask & gaps):
        return subset
    size, left = (mask := mask ^ absent).bit_count(), []
    f = n_log_n_table(size)
    impurity = f[size]
    for members, _ in classes:
        if total := (mask & members).bit_count():
            left.append((members, total))
            impurity -= f[total]
    return mask, left, impurity


def gain_of(part: int, subset: Subset) -> int:
    """Return the gain of dividing a part of a subset from the rest."""
    mask, classes, impurity = subset
    size, count = mask.bit_count(), part.bit_count()
    f = n_log_n_table(size)
    gain = impurity - f[count] - f[size - count]
    for members, total in classes:
        count = (part & members).bit_count()
        gain += f[count] + f[total - count]
    return gain
