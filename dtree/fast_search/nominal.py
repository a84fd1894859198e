"""Scoring the splits of nominal attributes, with a mask for each value."""

from dtree.fast_search.group import Found, Group, Wanted, next_least_gain
from dtree.fast_search.pack_column import PackColumn
from dtree.fast_search.planes import rows_by_key
from dtree.fast_search.subset import Subset


class MultiwayGroup(Group):
    """Nominal columns that are split into a branch for each value."""

    def __init__(self, columns: list[PackColumn]) -> None:
        """Make a mask for each value of the `columns`."""
        self.first_index = columns[0].index
        self._value_masks = {}  # By attribute, a mask for every value, in the order of the codes.
        self._columns = []
        for column in columns:
            by_code = rows_by_key(column.known_rows(), column.planes())
            codes = range(len(column.column.attribute.values))
            self._value_masks[column.index] = [by_code.get(code, 0) for code in codes]
            self._columns.append((column.index, column.missing_rows, list(by_code.values())))

    def search(self, subset: Subset, least_gain: int, wanted: Wanted) -> list[Found]:
        """Return the `wanted` splits of `subset` that reach `least_gain`.

        An attribute's gain starts as the whole impurity, and each branch's impurity is taken off.
        It can only fall, so the attribute is given up as soon as it is too low.
        """
        mask = subset.mask
        n_log_n = subset.n_log_n
        # One class need not be counted, since it has whatever rows the others leave.
        counted_classes = [class_rows for class_rows, _ in subset.classes[1:]]
        found = []
        for index, missing_rows, value_masks in self._columns:
            gain = subset.impurity
            if missing_rows:
                gain = subset.without(missing_rows).impurity
            for value_rows in value_masks:
                branch = mask & value_rows
                uncounted = branch.bit_count()
                if uncounted > 1:  # A smaller branch has no impurity.
                    gain -= n_log_n[uncounted]
                    for class_rows in counted_classes:
                        class_count = (branch & class_rows).bit_count()
                        gain += n_log_n[class_count]
                        uncounted -= class_count
                    gain += n_log_n[uncounted]
                    if gain < least_gain:
                        break
            if gain >= least_gain:
                found.append((gain, index, 0))
                least_gain = next_least_gain(gain, wanted)
                if least_gain > subset.impurity:  # No split can gain so much.
                    break
        return found

    def branches(self, mask: int, index: int, choice: int) -> list[int] | None:
        """Return the rows of `mask` with each value of attribute `index`. `choice` is always 0."""
        return [mask & value_rows for value_rows in self._value_masks[index]]


class BinaryGroup(Group):
    """Nominal columns that are asked about one value at a time."""

    def __init__(self, columns: list[PackColumn]) -> None:
        """Make a mask for each value that occurs in the `columns`."""
        self.first_index = columns[0].index
        self._columns = columns
        self._value_masks = {
            column.index: rows_by_key(column.known_rows(), column.planes()) for column in columns
        }

    def search(self, subset: Subset, least_gain: int, wanted: Wanted) -> list[Found]:
        """Return the `wanted` splits of `subset` that reach `least_gain`."""
        found = []
        for column in self._columns:
            known = subset.without(column.missing_rows)
            if known.impurity < least_gain:
                continue
            mask = known.mask
            for code, value_rows in self._value_masks[column.index].items():
                branch = mask & value_rows
                if branch and branch != mask:
                    gain = known.gain(branch)
                    if gain >= least_gain:
                        found.append((gain, column.index, code))
                        least_gain = next_least_gain(gain, wanted)
        return found

    def branches(self, mask: int, index: int, choice: int) -> list[int] | None:
        """Return the rows of `mask` with and without the code `choice` of attribute `index`."""
        with_value = mask & self._value_masks[index][choice]
        return [with_value, mask ^ with_value]
