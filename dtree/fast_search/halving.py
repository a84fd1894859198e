"""The best cuts of numeric attributes in a large pack.

ranges.py narrows the cuts down with floats, on the planes that have been made so far. Here its
answer is made exact.
"""

from dtree.data.attribute import look_up
from dtree.fast_search import masks
from dtree.fast_search.group import Found, NumericGroup, Wanted
from dtree.fast_search.pack_column import PackColumn
from dtree.fast_search.planes import rows_with_highest_key, rows_with_lowest_key
from dtree.fast_search.ranges import promising_cuts
from dtree.fast_search.subset import Subset


class HalvingGroup(NumericGroup):
    """Numeric columns that are searched by halving ranges of their values."""

    def __init__(self, columns: list[PackColumn]) -> None:
        """Prepare to search the `columns`."""
        self.first_index = columns[0].index
        self._columns = {column.index: column for column in columns}
        # Columns that lack the same rows are searched at once, so that a good cut of one rules
        # out ranges of the others. In a table with no missing cells, that is all of them.
        by_missing_rows: dict[int, list[PackColumn]] = {}
        for column in columns:
            by_missing_rows.setdefault(column.missing_rows, []).append(column)
        self._batches = list(by_missing_rows.values())

    def search(self, subset: Subset, least_gain: int, wanted: Wanted) -> list[Found]:
        """Return the `wanted` cuts of `subset` that reach `least_gain`."""
        batches = self._batches
        if wanted == "every attribute":
            batches = [[column] for column in self._columns.values()]

        found = []
        for columns in batches:
            known = subset.without(columns[0].missing_rows)
            if known.impurity < least_gain:
                continue
            for index, cut in self._promising_cuts(columns, known, least_gain):
                gain = known.gain(cut)
                found.append((gain, index, cut))
                if wanted != "every attribute":
                    least_gain = max(least_gain, gain)
        return found

    def _promising_cuts(
        self, columns: list[PackColumn], subset: Subset, least_gain: int
    ) -> list[tuple[int, int]]:
        """Return, with its index, each cut of `subset` by `columns` that may be the best.

        Cuts that clearly fall short of `least_gain` are left out.
        """
        while True:
            planes = [(column.index, column.planes()) for column in columns]
            cuts, undivided_ranges = promising_cuts(planes, subset, least_gain)

            # Floats that look alike in their high planes may still differ, and hide a better cut.
            has_new_planes = False
            for index, rows in undivided_ranges:
                column = self._columns[index]
                if column.lacks_low_planes and _keys_differ(column, rows):
                    column.add_low_planes()
                    has_new_planes = True
            if not has_new_planes:
                return cuts

    def neighbours(self, mask: int, index: int, cut: int) -> tuple[int, int]:
        """Return the rows of `mask` just below and just above a `cut` of attribute `index`."""
        column = self._columns[index]
        just_below = rows_with_highest_key(cut, column.planes())
        just_above = rows_with_lowest_key(mask ^ cut, column.planes())
        if not column.lacks_low_planes:
            return masks.last_row(just_below), masks.first_row(just_above)

        # The high planes leave a few rows on each side, whose keys are compared in full.
        key_of = column.keys().__getitem__
        lower_row = max(masks.rows_in(just_below), key=key_of)
        upper_row = min(masks.rows_in(just_above), key=key_of)
        return lower_row, upper_row


def _keys_differ(column: PackColumn, mask: int) -> bool:
    """Return whether the rows of `mask` have more than one key in `column`."""
    keys = look_up(column.keys(), masks.rows_in(mask))
    return len(set(keys)) > 1
