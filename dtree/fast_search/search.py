"""`FastSearch`, which answers every question as `PlainSearch` does."""

from __future__ import annotations

from itertools import compress
from operator import sub

from dtree import progress
from dtree.dataset import Dataset
from dtree.fast_search import masks
from dtree.fast_search.group import Group, NumericGroup, Wanted
from dtree.fast_search.key_table import make_key_table
from dtree.fast_search.pack import Pack
from dtree.fast_search.subset import Subset
from dtree.fast_search.thresholds import ClassChanges
from dtree.id3.entropy import Counts
from dtree.id3.interface import ScoredSplit
from dtree.id3.node import largest
from dtree.id3.options import Options
from dtree.id3.search import midpoint
from dtree.id3.splits import EqualsSplit, Split, ThresholdSplit, ValueSplit

_ANY_GAIN = 1  # The least exact gain that is above zero.


class PackedRows:
    """The training rows at a node."""

    __slots__ = ("pack", "mask", "counts")

    def __init__(self, pack: Pack, mask: int, counts: Counts) -> None:
        """Hold the rows of `mask` in `pack`, which have these class `counts`."""
        self.pack = pack
        self.mask = mask
        self.counts = counts

    @staticmethod
    def all_of(pack: Pack) -> PackedRows:
        """Return all the rows of `pack`."""
        return PackedRows(pack, pack.everything, pack.class_counts(pack.everything))


class FastCandidate:
    """A split that a group has found. Its question is worked out only if it is asked for."""

    __slots__ = ("_search", "rows", "group", "exact_gain", "index", "choice", "known_rows")

    def __init__(
        self, search: FastSearch, rows: PackedRows, group: Group, gain: int, index: int, choice: int
    ) -> None:
        """Hold a split.

        Args:
            search: The search that it is part of.
            rows: The rows that it splits.
            group: The group that found it.
            gain: Its exact gain.
            index: Its attribute's index.
            choice: Which split of that attribute it is, as group.py explains.
        """
        self._search = search
        self.rows = rows
        self.group = group
        self.exact_gain = gain
        self.index = index
        self.choice = choice
        self.known_rows = rows.mask  # Those of the rows that have a value for the attribute.
        missing_rows = rows.pack.columns[index].missing_rows
        if missing_rows:
            self.known_rows &= ~missing_rows

    @property
    def sizes(self) -> list[int]:
        """Return how many rows the branches get."""
        return self.group.sizes(self.known_rows, self.index, self.choice)

    @property
    def split(self) -> Split:
        """Return the question."""
        search = self._search
        if isinstance(self.group, NumericGroup):
            return self._threshold_split(self.group)
        if search.options.binary:
            return EqualsSplit(search.data.attributes[self.index], self.choice)
        return search.value_splits[self.index]

    def tie_order(self) -> tuple[int, int]:
        """Return a key that is least for the candidate that wins a tie."""
        if self._search.options.thresholds == "value" and isinstance(self.group, NumericGroup):
            # The threshold is the value above the cut, and that of the earliest row wins.
            _, upper_row = self.group.neighbours(self.known_rows, self.index, self.choice)
            return self.index, upper_row
        # The first code wins, or the lowest cut. That is a part of any higher cut, so its mask is
        # the smaller number.
        return self.index, self.choice

    def _threshold_split(self, group: NumericGroup) -> Split:
        """Return the question that makes this cut, which `group` has found."""
        search = self._search
        pack = self.rows.pack
        column = search.columns[self.index]
        keys = pack.columns[self.index].keys()
        lower_row, upper_row = group.neighbours(self.known_rows, self.index, self.choice)
        lower = column.number(keys[lower_row])
        upper = column.number(keys[upper_row])

        rule = search.options.thresholds
        if rule == "value":
            threshold = upper
        elif rule == "node-midpoint":
            threshold = midpoint(lower, upper)
        else:
            below, above = search.class_changes.first_change(column, pack, lower_row, upper_row)
            threshold = midpoint(below, above)
        strict = rule == "value"
        return ThresholdSplit(column.attribute, threshold, strict, (lower, upper))


class FastSearch:
    """A training set, prepared for searching whole columns at once."""

    def __init__(self, data: Dataset, options: Options) -> None:
        """Prepare to split `data`, whose rows all have a class, as `options` say."""
        self.data = data
        self.options = options
        columns, table = make_key_table(data)
        target = columns.pop()
        self.columns = columns
        pack = Pack(table, columns, target, options.binary)
        self.all_rows = PackedRows.all_of(pack)
        self.class_changes = ClassChanges(data, pack)
        # A large tree has very many of these, so its nodes share them.
        self.value_splits = [ValueSplit(attribute) for attribute in data.attributes]
        self._no_rows = PackedRows(pack, 0, pack.class_counts(0))

    def class_counts(self, rows: PackedRows) -> Counts:
        """Return how many of the `rows` have each class."""
        return rows.counts

    def row_numbers(self, rows: PackedRows) -> list[int]:
        """Return where the `rows` are in the training set, in rising order."""
        training_rows = rows.pack.training_rows
        return [training_rows[row] for row in masks.rows_in(rows.mask)]

    def best_candidate(self, rows: PackedRows) -> FastCandidate | None:
        """Return the split of the `rows` with the highest gain, or None if none has any."""
        best = self._best(rows, "winner")
        return best[0] if best else None

    def best_candidates(self, rows: PackedRows) -> list[FastCandidate]:
        """Return all the splits of the `rows` that tie for the highest gain, the winner first."""
        return self._best(rows, "ties")

    def best_by_attribute(self, rows: PackedRows) -> list[list[FastCandidate]]:
        """Return the best splits of the `rows` on each attribute that gains anything, in order."""
        rows, subset = _prepare(rows)
        best: dict[int, list[FastCandidate]] = {}
        for group in rows.pack.groups:
            for gain, index, choice in group.search(subset, _ANY_GAIN, "every attribute"):
                best_gain = best[index][0].exact_gain if index in best else 0
                if gain > best_gain:
                    best[index] = [FastCandidate(self, rows, group, gain, index, choice)]
                elif gain == best_gain and gain > 0:
                    best[index].append(FastCandidate(self, rows, group, gain, index, choice))

        for tied in best.values():
            if len(tied) > 1:
                tied.sort(key=FastCandidate.tie_order)
        return [best[index] for index in sorted(best)]

    def _best(self, rows: PackedRows, wanted: Wanted) -> list[FastCandidate]:
        """Return the `wanted` splits of `rows` that have the highest gain, the winner first."""
        rows, subset = _prepare(rows)
        best: list[tuple[Group, int, int]] = []
        best_gain = _ANY_GAIN
        best_index = len(self.columns)  # The attribute that first reached the best gain.
        for group in rows.pack.groups:
            least_gain = best_gain
            if wanted == "winner" and group.first_index > best_index:
                least_gain += 1  # All of this group would lose a tie.
            if least_gain > subset.impurity:
                continue
            for gain, index, choice in group.search(subset, least_gain, wanted):
                if gain > best_gain:
                    best = [(group, index, choice)]
                    best_gain = gain
                    best_index = index
                elif gain == best_gain and (wanted == "ties" or index <= best_index):
                    best.append((group, index, choice))

        candidates = []
        for group, index, choice in best:
            candidates.append(FastCandidate(self, rows, group, best_gain, index, choice))
        if len(candidates) > 1:
            candidates.sort(key=FastCandidate.tie_order)
        return candidates

    def divide(
        self, rows: PackedRows, candidate: ScoredSplit, missing_to: int | None = None
    ) -> list[PackedRows]:
        """Return those of the `rows` that take each branch of `candidate`.

        Rows that lack its attribute join the largest branch, unless `missing_to` names another.
        """
        if not isinstance(candidate, FastCandidate):  # It may be a split from a student's tree.
            return self._divide_row_by_row(rows, candidate.split, missing_to)
        rows = candidate.rows  # They are the same rows, but perhaps in a smaller pack.
        branches = candidate.group.branches(candidate.known_rows, candidate.index, candidate.choice)
        if branches is None:
            return self._divide_row_by_row(rows, candidate.split, missing_to)

        if candidate.known_rows != rows.mask:
            if missing_to is None:
                missing_to = largest([branch.bit_count() for branch in branches])
            branches[missing_to] |= rows.mask ^ candidate.known_rows

        pack = rows.pack
        if len(branches) == 2:  # The second branch has the rest, so it need not be counted.
            first, second = branches
            first_counts = pack.class_counts(first)
            second_counts = tuple(map(sub, rows.counts, first_counts))
            return [PackedRows(pack, first, first_counts), PackedRows(pack, second, second_counts)]
        return [
            PackedRows(pack, branch, pack.class_counts(branch)) if branch else self._no_rows
            for branch in branches
        ]

    def _divide_row_by_row(
        self, rows: PackedRows, split: Split, missing_to: int | None
    ) -> list[PackedRows]:
        """Divide `rows` by any `split`, with `missing_to` as for `divide`, into a new pack each."""
        pack = rows.pack
        row_in_pack = {pack.training_rows[row]: row for row in masks.rows_in(rows.mask)}
        branches, missing = split.route(self.data.column(split.attribute), row_in_pack)
        if missing_to is None:
            missing_to = largest([len(branch) for branch in branches])
        branches[missing_to] += missing

        divided = []
        for branch in branches:
            if branch:
                branch_pack = pack.part([row_in_pack[row] for row in sorted(branch)])
                divided.append(PackedRows.all_of(branch_pack))
            else:
                divided.append(self._no_rows)
        return divided


def _prepare(rows: PackedRows) -> tuple[PackedRows, Subset]:
    """Return `rows` in the pack in which they are best searched, and as the groups take them."""
    progress.show("growing")
    counts = rows.counts
    size = sum(counts)
    if 0 < size <= rows.pack.repack_size:
        pack = rows.pack.part(masks.rows_in(rows.mask))
        rows = PackedRows(pack, pack.everything, counts)
    all_classes = zip(rows.pack.class_masks, counts)
    present_classes = list(compress(all_classes, counts))  # Those whose count is not 0.
    return rows, Subset(rows.mask, size, present_classes)
