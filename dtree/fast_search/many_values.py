"""Scoring the splits of a nominal attribute that has too many values for a mask each."""

from collections.abc import Sequence

from dtree.fast_search import masks
from dtree.fast_search.group import Found, Group, Wanted
from dtree.fast_search.pack_column import PackColumn
from dtree.fast_search.planes import rows_with_key
from dtree.fast_search.subset import Subset
from dtree.id3.entropy import Counts, total_counts
from dtree.id3.exact import impurity


class ManyValuedGroup(Group):
    """One nominal column, which is counted row by row."""

    def __init__(self, column: PackColumn, labels: Sequence[int], binary: bool) -> None:
        """Prepare to split `column`, in rows with these `labels`, in two if `binary` is set."""
        self.first_index = column.index
        self._column = column
        self._binary = binary
        self._counter = _ValueCounter(list(column.keys()), labels)

    def search(self, subset: Subset, least_gain: int, wanted: Wanted) -> list[Found]:
        """Return the best splits of `subset`, whatever is `wanted`, if `least_gain` is in reach."""
        known = subset.without(self._column.missing_rows)
        if known.impurity < least_gain:
            return []
        index = self._column.index
        counts_by_code = self._counter.count(known.mask)
        if not self._binary:
            gain = known.impurity - sum(map(impurity, counts_by_code.values()))
            return [(gain, index, 0)]

        # Many values have the same class counts, and so the same gain.
        totals = total_counts(counts_by_code.values())
        gain_by_counts = {}
        for counts in set(counts_by_code.values()):
            rest = [total - count for total, count in zip(totals, counts)]
            gain_by_counts[counts] = known.impurity - impurity(counts) - impurity(rest)
        best_gain = max(gain_by_counts.values())
        return [
            (best_gain, index, code)
            for code, counts in counts_by_code.items()
            if gain_by_counts[counts] == best_gain
        ]

    def branches(self, mask: int, index: int, choice: int) -> list[int] | None:
        """Return the rows of `mask` with and without the code `choice`, or None unless binary.

        The `index` is always that of the one column.
        """
        if not self._binary:
            return None
        with_value = rows_with_key(mask, self._column.planes(), choice)
        return [with_value, mask ^ with_value]

    def sizes(self, mask: int, index: int, choice: int) -> list[int]:
        """Return the sizes that `choice` on attribute `index` makes of `mask`, leaving out 0s."""
        if self._binary:
            return super().sizes(mask, index, choice)
        return [sum(counts) for counts in self._counter.count(mask).values()]


class _ValueCounter:
    """Counts the classes of each value in a column.

    A binary split takes only one value's rows off a large node, and what is left is searched
    again. So the counts of the last large node are remembered, to be corrected and not redone.
    """

    def __init__(self, codes: Sequence[int], labels: Sequence[int]) -> None:
        """Prepare to count rows that have these `codes` in the column, and these `labels`."""
        self._codes = codes
        self._labels = labels
        self._no_counts = (0,) * (max(labels) + 1)
        self._remembered_mask = 0
        self._remembered_counts: dict[int, Counts] = {}

    def count(self, mask: int) -> dict[int, Counts]:
        """Return the class counts of each code that occurs in `mask`, good until the next call."""
        is_inside = mask & self._remembered_mask == mask
        is_large = 2 * mask.bit_count() > self._remembered_mask.bit_count()
        if is_inside and is_large:
            self._add_rows(self._remembered_counts, self._remembered_mask ^ mask, -1)
            self._remembered_mask = mask
            return self._remembered_counts

        counts_by_code: dict[int, Counts] = {}
        self._add_rows(counts_by_code, mask, 1)
        if not is_inside:  # After a small branch, its large sister may be still to come.
            self._remembered_mask = mask
            self._remembered_counts = counts_by_code
        return counts_by_code

    def _add_rows(self, counts_by_code: dict[int, Counts], mask: int, step: int) -> None:
        """Add `step` to `counts_by_code` for each row of `mask`. Drop any code that has no rows."""
        for row in masks.rows_in(mask):
            code = self._codes[row]
            counts = list(counts_by_code.pop(code, self._no_counts))
            counts[self._labels[row]] += step
            if any(counts):
                counts_by_code[code] = tuple(counts)
