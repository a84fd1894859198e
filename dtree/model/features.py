"""An attribute as the search sees it in one pack of rows, and the *ways* to split on it.

A way is a number that only its own feature understands: a cut, a value's code, or 0 where an
attribute has a single split. Every `mask` here is a node's rows that have the attribute.
"""

from __future__ import annotations

from collections import defaultdict

from dtree.model import bits
from dtree.model.cuts import Best, Classes, best_cuts, impurities
from dtree.model.entropy import impurity, total_counts
from dtree.model.index import Field
from dtree.model.logs import NLOGN
from dtree.model.options import Options
from dtree.model.pack import Pack
from dtree.model.splits import EqualsSplit, Split, ThresholdSplit
from dtree.model.sweep import sweep
from dtree.model.thresholds import midpoint

_MOST_MASKS = 255  # A nominal attribute with more values is crowded.


class Feature:
    """What all kinds of attribute can do."""

    field: Field
    gaps: int  # The pack's rows that lack the attribute.
    varies: bool  # Whether the pack's rows differ in it at all.

    def best(self, mask: int, classes: Classes, ceiling: int) -> Best:
        """Return the best ways to split `mask`, if they leave `classes` at most `ceiling`."""
        raise NotImplementedError

    def in_order(self, mask: int, ways: list[int]) -> list[int]:
        """Return equally good `ways` to split `mask`, starting with the one that wins the tie."""
        return sorted(ways)

    def split(self, mask: int, way: int) -> Split:
        """Return the question that splits `mask` in this `way`."""
        raise NotImplementedError

    def branches(self, mask: int, way: int) -> list[int] | None:
        """Return the masks into which this `way` divides `mask`, or None if they are too many."""
        raise NotImplementedError

    def sizes(self, mask: int, way: int) -> list[int]:
        """Return how many rows of `mask` this `way` sends to each branch."""
        return [branch.bit_count() for branch in self.branches(mask, way) or ()]


class Numeric(Feature):
    """A numeric attribute. A way is a cut."""

    def __init__(self, field: Field, pack: Pack, rule: str) -> None:
        """Gather `field` for the rows of `pack`; `rule` places the thresholds."""
        everything, planes = pack.everything, pack.planes(field)
        self.field, self.pack, self.rule = field, pack, rule
        self.gaps = everything ^ planes.pop(0) if field.flagged else 0
        self.planes = [plane for plane in planes if 0 < plane < everything]
        self.varies = bool(self.planes)

    def best(self, mask: int, classes: Classes, ceiling: int) -> Best:
        """Return the best cuts of `mask`, if they leave `classes` at most `ceiling`."""
        kinds = len(classes)
        # Found by measurement: the bounds pay for themselves with more rows, or fewer values.
        if kinds < 6 or mask.bit_count() > min(kinds**3, len(self.field.numbers) * kinds // 4):
            return best_cuts(mask, self.planes, classes, ceiling)
        pack = self.pack
        least, firsts = sweep(*pack.listing(mask), self.field.keys, pack.index.data.labels, ceiling)
        return least, [bits.rows_below(mask, self.planes, pack.mask_of_row(row)) for row in firsts]

    def in_order(self, mask: int, ways: list[int]) -> list[int]:
        """Return the cuts `ways` of `mask`: lowest first, or by earliest row under `value`."""
        if self.rule == "value":
            return sorted(ways, key=lambda cut: -bits.lowest_rows(mask ^ cut, self.planes))
        return sorted(ways)

    def split(self, mask: int, way: int) -> Split:
        """Return the question that makes the cut `way` in `mask`."""
        field = self.field
        lower = self._rank(bits.highest_rows(way, self.planes))
        upper = self._rank(bits.lowest_rows(mask ^ way, self.planes))
        if self.rule == "value":
            return ThresholdSplit(field.attribute, field.numbers[upper], strict=True)
        if self.rule == "midpoint" and lower + 1 < upper:  # Other nodes' values lie between.
            threshold = field.threshold_after(lower)
        else:
            threshold = midpoint(field.numbers[lower], field.numbers[upper])
        return ThresholdSplit(field.attribute, threshold, strict=False)

    def branches(self, mask: int, way: int) -> list[int]:
        """Return the rows of `mask` below and above the cut `way`."""
        return [way, mask ^ way]

    def _rank(self, mask: int) -> int:
        """Return the rank of the value in the first row of `mask`."""
        return self.field.keys[self.pack.rows[-mask.bit_length()]]


class Nominal(Feature):
    """A nominal attribute with a branch for each value, and a mask for each."""

    def __init__(self, field: Field, pack: Pack) -> None:
        """Group the rows of `pack` by their value in `field`."""
        self.field = field
        self.groups = bits.groups(pack.everything, pack.planes(field))
        self.gaps = self.groups.pop(field.attribute.missing, 0)
        self.masks = list(self.groups.values())
        self.varies = len(self.masks) > 1

    def best(self, mask: int, classes: Classes, ceiling: int) -> Best:
        """Return the one split of `mask`, if it leaves `classes` at most `ceiling`."""
        remaining = 0
        for group in self.masks:
            branch = mask & group
            size = branch.bit_count()
            if size > 1:
                remaining += NLOGN[size]
                for members, _ in classes:
                    remaining -= NLOGN[(branch & members).bit_count()]
                if remaining > ceiling:
                    return ceiling, []
        return remaining, [0]

    def split(self, mask: int, way: int) -> Split:
        """Return the attribute's question, whatever the `mask` and `way`."""
        return self.field.value_split

    def branches(self, mask: int, way: int) -> list[int]:
        """Return the rows of `mask` that have each value; there is only one `way`."""
        return [mask & self.groups.get(code, 0) for code in range(self.field.attribute.missing)]


class Binary(Nominal):
    """A nominal attribute under `--binary`. A way is the code of the value asked about."""

    def best(self, mask: int, classes: Classes, ceiling: int) -> Best:
        """Return the best values for `mask`, if they leave `classes` at most `ceiling`."""
        size, codes = mask.bit_count(), []
        for code, group in self.groups.items():
            if (branch := mask & group) and branch != mask:
                remaining = sum(impurities(branch, classes, size))
                if remaining < ceiling:
                    ceiling, codes = remaining, [code]
                elif remaining == ceiling:
                    codes.append(code)
        return ceiling, codes

    def split(self, mask: int, way: int) -> Split:
        """Return the question about the value `way`, whatever the `mask`."""
        return EqualsSplit(self.field.attribute, way)

    def branches(self, mask: int, way: int) -> list[int]:
        """Return the rows of `mask` with and without the value `way`."""
        return [mask & self.groups[way], mask & ~self.groups[way]]


class Crowded(Feature):
    """A nominal attribute with too many values for a mask each. It is counted row by row."""

    def __init__(self, field: Field, pack: Pack, binary: bool) -> None:
        """Gather `field` for the rows of `pack`; `binary` is the option."""
        self.field, self.pack, self.binary = field, pack, binary
        self.codes = list(map(field.keys.__getitem__, pack.rows))
        self.gaps = bits.mask_of(map(field.attribute.missing.__eq__, self.codes))
        self.varies = min(self.codes) < max(self.codes)

    def _table(self, mask: int) -> dict[int, list[int]]:
        """Return the class counts of each value that occurs in `mask`."""
        rows, counts = self.pack.listing(mask)
        codes, labels = self.field.keys, self.pack.index.data.labels
        table: dict[int, list[int]] = defaultdict(([0] * len(counts)).copy)
        for row in rows:
            table[codes[row]][labels[row]] += 1
        return table

    def best(self, mask: int, classes: Classes, ceiling: int) -> Best:
        """Return the best ways to split `mask`, if they leave `classes` at most `ceiling`."""
        table = self._table(mask)
        if self.binary:
            totals = total_counts(table.values())
            scores = {
                counts: impurity(counts) + impurity([n - k for n, k in zip(totals, counts)])
                for counts in set(map(tuple, table.values()))
            }
            remaining = {code: scores[tuple(counts)] for code, counts in table.items()}
        else:
            remaining = {0: sum(map(impurity, table.values()))}
        least = min(ceiling, *remaining.values())
        return least, [way for way, left in remaining.items() if left == least]

    def split(self, mask: int, way: int) -> Split:
        """Return the question for this `way`, whatever the `mask`."""
        return EqualsSplit(self.field.attribute, way) if self.binary else self.field.value_split

    def branches(self, mask: int, way: int) -> list[int] | None:
        """Return the rows of `mask` with and without the value `way`, or None unless binary."""
        if not self.binary:
            return None
        holders = bits.mask_of(map(way.__eq__, self.codes))
        return [mask & holders, mask & ~holders]

    def sizes(self, mask: int, way: int) -> list[int]:
        """Return how many rows of `mask` this `way` sends to each branch that gets any."""
        return super().sizes(mask, way) or list(map(sum, self._table(mask).values()))


def make_feature(field: Field, pack: Pack, options: Options) -> Feature:
    """Return `field` in `pack` as the kind of feature that `options` call for."""
    if field.attribute.numeric:
        return Numeric(field, pack, options.thresholds)
    if len(field.attribute.values) > _MOST_MASKS:
        return Crowded(field, pack, options.binary)
    return Binary(field, pack) if options.binary else Nominal(field, pack)
