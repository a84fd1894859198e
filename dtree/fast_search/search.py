"""`FastSearch`, which answers every question as `PlainSearch` does."""

from __future__ import annotations

from functools import lru_cache
from itertools import compress, groupby
from operator import attrgetter, sub

from dtree import progress
from dtree.dataset import Dataset
from dtree.fast_search import bits
from dtree.fast_search.group import Group, Wanted
from dtree.fast_search.keys import key_table
from dtree.fast_search.pack import Pack
from dtree.fast_search.thresholds import ClassChanges
from dtree.id3.entropy import Counts
from dtree.id3.exact import impurity
from dtree.id3.interface import ScoredSplit
from dtree.id3.node import largest
from dtree.id3.options import Options
from dtree.id3.search import midpoint
from dtree.id3.splits import EqualsSplit, Split, ThresholdSplit, ValueSplit

_midpoint = lru_cache(maxsize=4096)(midpoint)  # A node often has a cut that its parent had.


class Rows:
    """The training rows at a node: a `mask` in a `pack`, and their class `counts`."""

    __slots__ = ("pack", "mask", "counts")

    def __init__(self, pack: Pack, mask: int, counts: Counts) -> None:
        """Hold a mask in a pack, with its class counts."""
        self.pack, self.mask, self.counts = pack, mask, counts

    @staticmethod
    def all_of(pack: Pack) -> Rows:
        """Return all the rows of a pack."""
        return Rows(pack, pack.everything, pack.counts(pack.everything))


class FastCandidate:
    """A choice on one attribute at a node. Its split is worked out only if it is asked for."""

    __slots__ = ("search", "rows", "exact_gain", "place", "choice", "group", "known")

    def __init__(
        self, search: FastSearch, rows: Rows, gain: int, place: int, choice: int, group: Group
    ) -> None:
        """Hold a choice on the attribute at a place in a group, with its gain on some rows."""
        self.search, self.rows, self.exact_gain = search, rows, gain
        self.place, self.choice, self.group = place, choice, group
        self.known = rows.mask & ~gaps if (gaps := rows.pack.gaps.get(place)) else rows.mask

    @property
    def sizes(self) -> list[int]:
        """Return how many rows the branches get."""
        return self.group.sizes(self.known, self.place, self.choice)

    @property
    def split(self) -> Split:
        """Return the question."""
        search, place = self.search, self.place
        column, split = search.columns[place], search.value_splits[place]
        if column.attribute.numeric:
            lower, upper, _, _ = sides = self.group.neighbours(self.known, place, self.choice)
            numbers, rule = column.numbers, search.options.thresholds
            between = (numbers[lower], numbers[upper]) if numbers else (lower, upper)
            if rule == "value":
                threshold = between[1]
            else:
                threshold = _midpoint(
                    *search.class_changes.first(column, sides, self.rows.pack)
                    if rule == "midpoint"
                    else between
                )
            split = ThresholdSplit(column.attribute, threshold, rule == "value", between)
        elif search.options.binary:
            split = EqualsSplit(column.attribute, self.choice)
        return split

    def tie_order(self) -> tuple[int, int]:
        """Return a key that is least for the candidate that wins a tie."""
        search = self.search
        if search.options.thresholds == "value" and search.data.attributes[self.place].numeric:
            return self.place, self.group.neighbours(self.known, self.place, self.choice).upper_row
        return self.place, self.choice  # A lower cut is a part of a higher one, so a lesser mask.


class FastSearch:
    """A training set, prepared for searching whole columns at once."""

    def __init__(self, data: Dataset, options: Options) -> None:
        """Prepare to split the data, whose rows all have a class, as the options say."""
        self.data, self.options = data, options
        self.columns, table = key_table(data)
        pack = Pack(lambda: range(len(data)), table, self.columns, options.binary)
        self.all_rows, self._no_rows = Rows.all_of(pack), Rows(pack, 0, pack.counts(0))
        self.class_changes = ClassChanges(data, pack)
        self.value_splits: list[Split] = list(map(ValueSplit, data.attributes))

    def class_counts(self, rows: Rows) -> Counts:
        """Return how many of the rows have each class."""
        return rows.counts

    def row_numbers(self, rows: Rows) -> list[int]:
        """Return where the rows are in the training set, in rising order."""
        return [rows.pack.rows[row] for row in bits.positions(rows.mask)]

    def best_candidate(self, rows: Rows) -> FastCandidate | None:
        """Return the split of the rows with the highest gain, or None if none has any."""
        best = self._search(rows, "first")
        return best[0] if best else None

    def best_candidates(self, rows: Rows) -> list[FastCandidate]:
        """Return all the splits of the rows that tie for the highest gain, the winner first."""
        return self._search(rows, "tied")

    def best_by_attribute(self, rows: Rows) -> list[list[FastCandidate]]:
        """Return the best candidates of each attribute that gains anything on the rows."""
        found = []
        for _, alike in groupby(self._search(rows, "each"), attrgetter("place")):
            tied = list(alike)
            if len(tied) > 1:
                most = max([candidate.exact_gain for candidate in tied])
                tied = [candidate for candidate in tied if candidate.exact_gain == most]
            found.append(tied)
        return found

    def _search(self, rows: Rows, wanted: Wanted) -> list[FastCandidate]:
        """Return the wanted candidates for the rows, in the order in which they win ties."""
        progress.show("growing")
        pack, counts = rows.pack, rows.counts
        if pack.is_too_large(counts, wanted):
            pack = pack.part(bits.positions(rows.mask))
            rows = Rows(pack, pack.everything, counts)
        before = impurity(counts)
        subset = rows.mask, list(compress(zip(pack.classes, counts), counts)), before
        best: list[tuple[int, int, int, Group]] = []
        record, holder = 1, len(self.columns)  # The gain to match, and the place that has it.
        for group in pack.groups:
            if (floor := record + (wanted == "first" and group.first_place > holder)) > before:
                continue
            for gain, place, choice in group.search(subset, floor, wanted):
                if gain > record and wanted != "each":
                    best, record, holder = [(gain, place, choice, group)], gain, place
                elif gain >= record and (wanted != "first" or place <= holder):
                    best.append((gain, place, choice, group))
        found = [FastCandidate(self, rows, *each) for each in best]
        return sorted(found, key=FastCandidate.tie_order) if len(found) > 1 else found

    def divide(
        self, rows: Rows, candidate: ScoredSplit, missing_to: int | None = None
    ) -> list[Rows]:
        """Return the rows of each branch. Any with no value go to `missing_to`, or the largest."""
        if not isinstance(candidate, FastCandidate):
            return self._divide_row_by_row(rows, candidate.split, missing_to)
        rows = candidate.rows  # The search may have packed them again.
        pack = rows.pack
        masks = candidate.group.branches(candidate.known, candidate.place, candidate.choice)
        if masks is None:
            return self._divide_row_by_row(rows, candidate.split, missing_to)
        if gaps := rows.mask ^ candidate.known:
            masks[largest(candidate.sizes) if missing_to is None else missing_to] |= gaps
        if len(masks) == 2:
            true, false = masks
            counts = pack.counts(true)
            return [
                Rows(pack, true, counts),
                Rows(pack, false, tuple(map(sub, rows.counts, counts))),
            ]
        return [Rows(pack, mask, pack.counts(mask)) if mask else self._no_rows for mask in masks]

    def _divide_row_by_row(self, rows: Rows, split: Split, gaps_to: int | None) -> list[Rows]:
        """Return what `divide` does for any split, with each branch in a pack of its own."""
        pack = rows.pack
        position = {pack.rows[row]: row for row in bits.positions(rows.mask)}
        branches, gaps = split.route(self.data.column(split.attribute), position)
        branches[largest(list(map(len, branches))) if gaps_to is None else gaps_to] += gaps
        return [
            Rows.all_of(pack.part([position[row] for row in sorted(branch)]))
            if branch
            else self._no_rows
            for branch in branches
        ]
