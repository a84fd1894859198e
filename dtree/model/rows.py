"""The training rows that reach a node.

The nodes of a subtree share a *scope*: one pack, and the features made for it. Each node is just a
mask in that pack, until it is so small a part that packing its rows again is cheaper.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import compress

from dtree.data.dataset import Dataset
from dtree.model import bits
from dtree.model.cuts import Classes
from dtree.model.features import Feature, make_feature
from dtree.model.index import Field, Index
from dtree.model.node import largest
from dtree.model.options import Options
from dtree.model.pack import Pack
from dtree.model.splits import Split

_SMALLEST_REPACKED = 500  # Shorter masks are no faster.
_REPACK_SHARE = 6  # Pack again below a sixth.


class Scope:
    """A `pack`, and the `features` that a search under `options` may use in it."""

    def __init__(self, pack: Pack, fields: list[Field], options: Options) -> None:
        """Prepare to search `fields` in `pack` under `options`."""
        self.pack, self._fields, self.options = pack, fields, options

    @cached_property
    def features(self) -> list[Feature]:
        """Return the attributes that differ among the pack's rows."""
        made = (make_feature(field, self.pack, self.options) for field in self._fields)
        return [feature for feature in made if feature.varies]

    def is_too_wide_for(self, size: int) -> bool:
        """Return whether `size` rows would be searched faster in a pack of their own."""
        width = len(self.pack.rows)
        return width >= _SMALLEST_REPACKED and 0 < size * _REPACK_SHARE <= width

    def part(self, rows: Sequence[int]) -> Rows:
        """Return the training `rows`, which are among the pack's, in whichever scope suits them."""
        if self.is_too_wide_for(len(rows)):
            pack, fields = Pack(self.pack.index, sorted(rows)), [f.field for f in self.features]
            return Rows(Scope(pack, fields, self.options), pack.everything)
        return Rows(self, bits.mask_of(map(set(rows).__contains__, self.pack.rows)) if rows else 0)


class Rows:
    """A `mask` of rows in a `scope`, with their class `counts`."""

    __slots__ = ("scope", "mask", "counts")

    def __init__(self, scope: Scope, mask: int) -> None:
        """Count the rows of `mask` in `scope`."""
        self.scope, self.mask, self.counts = scope, mask, scope.pack.counts(mask)

    def numbers(self) -> list[int]:
        """Return these rows' positions in the training set."""
        return list(bits.select(self.scope.pack.rows, self.mask))

    def classes(self) -> Classes:
        """Return the mask and count of each class that these rows have."""
        return list(compress(zip(self.scope.pack.classes, self.counts), self.counts))

    def compact(self) -> Rows:
        """Return these rows, in a pack of their own if that pays."""
        if self.scope.is_too_wide_for(self.mask.bit_count()):
            return self.scope.part(self.numbers())
        return self

    def divide(self, feature: Feature, way: int) -> tuple[Split, list[Rows]]:
        """Return the split that is this `way` of `feature`, and the rows of its branches."""
        gaps = self.mask & feature.gaps
        split = feature.split(self.mask ^ gaps, way)
        masks = feature.branches(self.mask ^ gaps, way)
        if masks is None:
            *branches, lacking = self.route(split)
            branches[largest(list(map(len, branches)))] += lacking
            return split, list(map(self.scope.part, branches))
        if gaps:
            masks[largest([mask.bit_count() for mask in masks])] |= gaps
        return split, [Rows(self.scope, mask) for mask in masks]

    def route(self, split: Split) -> list[list[int]]:
        """Return the training rows in each branch of any `split`, and last those with no value."""
        return split.route(self.scope.pack.index.data.column(split.attribute), self.numbers())


def all_rows(data: Dataset, options: Options) -> Rows:
    """Return the rows of `data`, each of which has a class, ready for a search under `options`."""
    pack = Pack(Index(data), range(len(data)))
    # Nominal attributes are quick to score, and give the numeric search a gain to beat.
    fields = sorted(pack.index.fields, key=lambda field: field.attribute.numeric)
    return Rows(Scope(pack, fields, options), pack.everything)
