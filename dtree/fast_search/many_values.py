"""Scoring the splits of a nominal attribute that has too many values to count by masks."""

from collections.abc import Sequence

from dtree.fast_search import masks
from dtree.fast_search.group import Found, Group, Wanted
from dtree.fast_search.pack_column import PackColumn
from dtree.fast_search.planes import rows_with_key
from dtree.fast_search.subset import Subset

# The class counts of one value's rows, as pairs of a class and its count. Classes with no rows are
# left out, since a value with a dozen rows may be in a table with hundreds of classes.
_Tally = frozenset[tuple[int, int]]


class ManyValuedGroup(Group):
    """One nominal column, which is counted row by row."""

    def __init__(
        self, column: PackColumn, labels: Sequence[int], class_masks: list[int], binary: bool
    ) -> None:
        """Prepare to search a column.

        Args:
            column: The column.
            labels: The class of each row in the pack.
            class_masks: The rows of each class.
            binary: Whether to ask about one value at a time.
        """
        self.first_index = column.index
        self._column = column
        self._class_masks = class_masks
        self._binary = binary
        self._counter = _ValueCounter(list(column.keys()), labels)

    def search(self, subset: Subset, least_gain: int, wanted: Wanted) -> list[Found]:
        """Return the `wanted` splits of `subset`, or none if `least_gain` is out of reach."""
        known = subset.without(self._column.missing_rows)
        if known.impurity < least_gain:
            return []
        index = self._column.index
        tally_by_code = self._counter.count(known.mask)
        if not self._binary:
            return [(_multiway_gain(known, tally_by_code), index, 0)]

        # Many values have the same tally, and so the same gain.
        gain_by_tally = self._binary_gains(known, set(tally_by_code.values()))
        best_gain = max(gain_by_tally.values())
        if best_gain < least_gain:
            return []
        best_tallies = {tally for tally, gain in gain_by_tally.items() if gain == best_gain}
        codes = [code for code, tally in tally_by_code.items() if tally in best_tallies]
        if wanted == "winner":
            codes = [min(codes)]
        return [(best_gain, index, code) for code in codes]

    def _binary_gains(self, subset: Subset, tallies: set[_Tally]) -> dict[_Tally, int]:
        """Return for each of the `tallies` the gain of dividing its rows from the rest of `subset`.

        This is the sum in `Subset.gain`, without the terms that cancel for a class with no rows.
        """
        n_log_n = subset.n_log_n
        totals: dict[int, int] = {}  # The subset's count of each class that is met.
        gains = {}
        for tally in tallies:
            gain = n_log_n[subset.size]
            size = 0
            for label, count in tally:
                if label not in totals:
                    totals[label] = (subset.mask & self._class_masks[label]).bit_count()
                total = totals[label]
                gain += n_log_n[count] + n_log_n[total - count] - n_log_n[total]
                size += count
            gains[tally] = gain - n_log_n[size] - n_log_n[subset.size - size]
        return gains

    def branches(self, mask: int, index: int, choice: int) -> list[int] | None:
        """Return the rows of `mask` with and without the code `choice`, or None unless binary.

        The `index` is always that of the one column.
        """
        if not self._binary:
            return None
        with_value = rows_with_key(mask, self._column.planes(), choice)
        return [with_value, mask ^ with_value]

    def sizes(self, mask: int, index: int, choice: int) -> list[int]:
        """Return how many rows of `mask` each branch gets, leaving out empty branches.

        `index` and `choice` name the split, as for `Group.branches`.
        """
        if self._binary:
            return super().sizes(mask, index, choice)
        tallies = self._counter.count(mask).values()
        return [sum(count for _, count in tally) for tally in tallies]


def _multiway_gain(subset: Subset, tally_by_code: dict[int, _Tally]) -> int:
    """Return the gain of giving a branch of `subset` to each value in `tally_by_code`."""
    n_log_n = subset.n_log_n
    gain = subset.impurity
    for tally in tally_by_code.values():
        size = 0
        for _, count in tally:
            gain += n_log_n[count]
            size += count
        gain -= n_log_n[size]
    return gain


class _ValueCounter:
    """Counts the classes of each value in a column.

    A binary split takes only one value's rows off a large node, and what is left is searched
    again. So the tallies of the last large node are remembered, to be corrected and not redone.
    """

    def __init__(self, codes: Sequence[int], labels: Sequence[int]) -> None:
        """Prepare to count rows that have these `codes` in the column, and these `labels`."""
        self._codes = codes
        self._labels = labels
        self._remembered_mask = 0
        self._remembered_tallies: dict[int, _Tally] = {}

    def count(self, mask: int) -> dict[int, _Tally]:
        """Return the tally of each code that occurs in `mask`. The next call may change it."""
        is_inside = mask & self._remembered_mask == mask
        is_large = 2 * mask.bit_count() > self._remembered_mask.bit_count()
        if is_inside and is_large:
            self._add_rows(self._remembered_tallies, self._remembered_mask ^ mask, -1)
            self._remembered_mask = mask
            return self._remembered_tallies

        tally_by_code: dict[int, _Tally] = {}
        self._add_rows(tally_by_code, mask, 1)
        if not is_inside:  # After a small branch, its large sister may be still to come.
            self._remembered_mask = mask
            self._remembered_tallies = tally_by_code
        return tally_by_code

    def _add_rows(self, tally_by_code: dict[int, _Tally], mask: int, step: int) -> None:
        """Add `step` to `tally_by_code` for each row of `mask`. Drop whatever comes to 0."""
        changed: dict[int, dict[int, int]] = {}  # By code, the count of each class.
        for row in masks.rows_in(mask):
            code = self._codes[row]
            if code not in changed:
                changed[code] = dict(tally_by_code.pop(code, ()))
            counts = changed[code]
            label = self._labels[row]
            counts[label] = counts.get(label, 0) + step
            if counts[label] == 0:
                del counts[label]
        for code, counts in changed.items():
            if counts:
                tally_by_code[code] = frozenset(counts.items())
