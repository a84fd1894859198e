"""Scoring the splits of nominal attributes."""

from __future__ import annotations

from collections.abc import Sequence

from dtree.fast_search import bits
from dtree.fast_search.group import (
    Found,
    Group,
    Subset,
    Wanted,
    gain_of,
    n_log_n_table,
    without_gaps,
)
from dtree.fast_search.keys import KeyedColumn
from dtree.id3.entropy import Counts, total_counts
from dtree.id3.exact import impurity

MOST_MASKS = 255  # An attribute with more values is counted row by row.


class NominalGroup(Group):
    """Columns with a mask for each value, to be split into a branch for each."""

    def __init__(self, columns: list[tuple[KeyedColumn, int, dict[int, int]]]) -> None:
        """Hold columns, with their gaps and their masks by code."""
        self._masks = {column.place: masks for column, _, masks in columns}
        self._listed = [(each.place, gaps, list(masks.values())) for each, gaps, masks in columns]
        self._codes = {column.place: range(column.missing) for column, _, _ in columns}
        self.first_place = min(self._masks)

    def search(self, subset: Subset, floor: int, wanted: Wanted) -> list[Found]:
        """Return the wanted splits of a subset that gain at least the floor."""
        mask, classes, before = subset
        found, f = [], n_log_n_table(mask.bit_count())
        others = [members for members, _ in classes[1:]]
        for place, gaps, masks in self._listed:
            gain = without_gaps(subset, gaps)[2] if gaps and gaps & mask else before
            if gain < floor:
                continue
            for holders in masks:
                branch = mask & holders
                rest = branch.bit_count()
                if rest > 1:
                    gain -= f[rest]
                    for members in others:
                        count = (branch & members).bit_count()
                        gain += f[count]
                        rest -= count
                    gain += f[rest]
                    if gain < floor:
                        break
            else:
                found.append((gain, place, 0))
                if wanted != "each" and (floor := gain + (wanted == "first")) > before:
                    break
        return found

    def branches(self, mask: int, place: int, choice: int) -> list[int] | None:
        """Return the rows of a mask that have each value of an attribute, its only choice."""
        masks = self._masks[place]
        return [mask & masks.get(code, 0) for code in self._codes[place]]


class BinaryGroup(NominalGroup):
    """Columns with a mask for each value, to be asked about one value at a time."""

    def search(self, subset: Subset, floor: int, wanted: Wanted) -> list[Found]:
        """Return the wanted splits of a subset that gain at least the floor."""
        found = []
        for place, gaps, masks in self._listed:
            mask, _, before = known = without_gaps(subset, gaps)
            for code, holders in zip(self._masks[place], masks) if before >= floor else ():
                branch = mask & holders
                if branch and branch != mask and (gain := gain_of(branch, known)) >= floor:
                    found.append((gain, place, code))
                    if wanted != "each":
                        floor = gain + (wanted == "first")
        return found

    def branches(self, mask: int, place: int, choice: int) -> list[int] | None:
        """Return the rows of a mask with and without the chosen value of an attribute."""
        holders = mask & self._masks[place][choice]
        return [holders, mask ^ holders]


class ManyValuedGroup(Group):
    """One column with too many values for a mask each. It is counted row by row."""

    def __init__(
        self,
        column: KeyedColumn,
        planes: list[int],
        gaps: int,
        codes: Sequence[int],
        labels: Sequence[int],
        binary: bool,
    ) -> None:
        """Hold a column's planes, gaps and codes, and its rows' labels. `binary` is the option."""
        self.first_place, self._gaps, self._binary = column.place, gaps, binary
        self._planes, self._codes, self._labels = planes, codes, labels
        self._no_rows = (0,) * (max(labels) + 1)
        self._counted, self._table = 0, dict[int, Counts]()

    def _class_counts(self, mask: int) -> dict[int, Counts]:
        """Return the class counts of each code that occurs in a mask.

        A binary split takes only a few rows off a large node, so the large node's table is kept,
        and those rows are taken off it.
        """
        is_large = 2 * mask.bit_count() > self._counted.bit_count()
        if is_large and mask & self._counted == mask:
            table, rows, step = self._table, self._counted ^ mask, -1
        else:
            table, rows, step = {}, mask, 1
        for row in bits.positions(rows):
            counts = list(table.pop(self._codes[row], self._no_rows))
            counts[self._labels[row]] += step
            if any(counts):
                table[self._codes[row]] = tuple(counts)
        if is_large or not mask & self._counted:
            self._counted, self._table = mask, table
        return table

    def search(self, subset: Subset, floor: int, wanted: Wanted) -> list[Found]:
        """Return the best splits of a subset, if it could gain the floor."""
        mask, _, before = without_gaps(subset, self._gaps)
        if before < floor:
            return []
        table, place = self._class_counts(mask), self.first_place
        if not self._binary:
            return [(before - sum(map(impurity, table.values())), place, 0)]
        totals = total_counts(table.values())
        remaining = {
            counts: impurity(counts) + impurity([n - k for n, k in zip(totals, counts)])
            for counts in set(table.values())
        }
        least = min(remaining.values())
        return [
            (before - least, place, code) for code, its in table.items() if remaining[its] == least
        ]

    def branches(self, mask: int, place: int, choice: int) -> list[int] | None:
        """Return the rows of a mask with and without the chosen value, or None unless binary."""
        holders = bits.holders(mask, self._planes, choice)
        return [holders, mask ^ holders] if self._binary else None

    def sizes(self, mask: int, place: int, choice: int) -> list[int]:
        """Return how many rows of a mask a choice sends to each branch that gets any."""
        return super().sizes(mask, place, choice) or list(
            map(sum, self._class_counts(mask).values())
        )
