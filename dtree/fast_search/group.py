"""A *group*: those columns of a pack that are searched together, in the same way.

A group does not build `Split` objects, as most splits lose. It names a split by its attribute's
index and one integer, the *choice*:

    numeric attribute           the *cut*: the mask of the rows that are below the threshold
    nominal, with --binary      the code of the value that is asked about
    nominal, a branch a value   0, as there is nothing to choose
"""

from typing import Literal

from dtree.fast_search.subset import Subset

# What a search is for: the split that wins, all that tie for the highest gain, or all that tie
# for the highest gain of their own attribute. The less is wanted, the more can be skipped.
Wanted = Literal["winner", "ties", "every attribute"]

# A split that a group has found: its gain, its attribute's index, and the choice.
Found = tuple[int, int, int]


class Group:
    """What every kind of group can do."""

    first_index: int  # The lowest index of its attributes.

    def search(self, subset: Subset, least_gain: int, wanted: Wanted) -> list[Found]:
        """Return the `wanted` splits of `subset` that reach `least_gain`, and perhaps others."""
        raise NotImplementedError

    def branches(self, mask: int, index: int, choice: int) -> list[int] | None:
        """Divide some rows by a split.

        Args:
            mask: The rows, all of which have a value for the attribute.
            index: The attribute's index.
            choice: Which of its splits.

        Returns:
            The mask of each branch, or None if there are too many branches to make masks for.
        """
        raise NotImplementedError

    def sizes(self, mask: int, index: int, choice: int) -> list[int]:
        """Return how many rows of `mask` each branch gets from `choice` on attribute `index`."""
        branches = self.branches(mask, index, choice)
        assert branches is not None
        return [branch.bit_count() for branch in branches]


class NumericGroup(Group):
    """A group whose choices are cuts."""

    def branches(self, mask: int, index: int, choice: int) -> list[int] | None:
        """Return the rows of `mask` below and above the cut `choice`. `index` is not needed."""
        return [choice, mask ^ choice]

    def neighbours(self, mask: int, index: int, cut: int) -> tuple[int, int]:
        """Find the rows on the two sides of a cut.

        Args:
            mask: The rows that are cut, all of which have a value for the attribute.
            index: The attribute's index.
            cut: The rows below the threshold.

        Returns:
            A row with the highest value below the threshold, and the earliest row with the lowest
            value above it.
        """
        raise NotImplementedError


def next_least_gain(gain: int, wanted: Wanted) -> int:
    """Return the least gain that is still worth looking for, after a split with this `gain`.

    That depends on which splits are `wanted`.
    """
    if wanted == "winner":
        return gain + 1  # A later split loses a tie.
    if wanted == "ties":
        return gain
    return 1  # One attribute's gain says nothing of the next, so any gain at all will do.
