"""The training rows that reach a node.

A *pack* is a list of rows with a mask for each class and features made of masks. The nodes below
share it, each being just a mask in it, until one is so small a part that packing again is cheaper.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import compress

from dtree.data.dataset import Dataset
from dtree.model import bits
from dtree.model.cuts import Classes
from dtree.model.features import Binary, Crowded, Feature, Nominal, Numeric
from dtree.model.index import Field, Index
from dtree.model.node import largest
from dtree.model.options import Options
from dtree.model.splits import Split

_SMALLEST_REPACKED = 500  # Shorter masks are no faster.
_REPACK_SHARE = 6  # Pack again below a sixth.
_MOST_MASKS = 255  # A nominal attribute with more values is crowded.


class Pack:
    """Some training rows, in training order, as masks."""

    def __init__(
        self, index: Index, fields: list[Field], rows: Sequence[int], options: Options
    ) -> None:
        """Pack `rows` of `index`, for a search of `fields` under `options`."""
        self.index, self.fields, self.rows, self.options = index, fields, rows, options
        self.everything = (1 << len(rows)) - 1
        self._table = b"".join(map(index.rows.__getitem__, rows))
        members = bits.groups(self.everything, self._planes(index.target))
        self.classes = [members.get(code, 0) for code in range(index.target.attribute.missing)]

    @cached_property
    def features(self) -> list[Feature]:
        """Return the attributes that differ among these rows."""
        features = [feature for feature in map(self._feature, self.fields) if feature.varies]
        self.fields, self._table = [feature.field for feature in features], b""
        return features

    def _feature(self, field: Field) -> Feature:
        """Return `field` as the right kind of feature."""
        if field.attribute.numeric:
            return Numeric(field, self.rows, self._planes(field), self.options.thresholds)
        if len(field.attribute.values) > _MOST_MASKS:
            return Crowded(self.index, field, self.rows, self.options.binary)
        kind = Binary if self.options.binary else Nominal
        return kind(field, self.everything, self._planes(field))

    def _planes(self, field: Field) -> list[int]:
        """Return the planes of `field` for these rows."""
        return bits.planes_of(self._table, self.index.width, field.start, field.digits)

    def is_too_wide_for(self, size: int) -> bool:
        """Return whether `size` rows would be searched faster in a pack of their own."""
        return len(self.rows) >= _SMALLEST_REPACKED and 0 < size * _REPACK_SHARE <= len(self.rows)

    def part(self, rows: Sequence[int]) -> Rows:
        """Return the training `rows`, which are among these, in whichever pack suits them."""
        if self.is_too_wide_for(len(rows)):
            pack = Pack(self.index, self.fields, sorted(rows), self.options)
            return Rows(pack, pack.everything)
        return Rows(self, bits.mask_of(map(set(rows).__contains__, self.rows)) if rows else 0)


class Rows:
    """A `mask` of rows in a `pack`, with their class `counts`."""

    __slots__ = ("pack", "mask", "counts")

    def __init__(self, pack: Pack, mask: int) -> None:
        """Count the rows of `mask` in `pack`."""
        self.pack, self.mask = pack, mask
        self.counts = tuple([(mask & members).bit_count() for members in pack.classes])

    def numbers(self) -> list[int]:
        """Return these rows' positions in the training set."""
        return list(bits.select(self.pack.rows, self.mask))

    def classes(self) -> Classes:
        """Return the mask and count of each class that these rows have."""
        return list(compress(zip(self.pack.classes, self.counts), self.counts))

    def compact(self) -> Rows:
        """Return these rows, in a pack of their own if that pays."""
        if self.pack.is_too_wide_for(self.mask.bit_count()):
            return self.pack.part(self.numbers())
        return self

    def divide(self, feature: Feature, way: int) -> tuple[Split, list[Rows]]:
        """Return the split that is this `way` of `feature`, and the rows of its branches."""
        gaps = self.mask & feature.gaps
        split = feature.split(self.mask ^ gaps, way)
        masks = feature.branches(self.mask ^ gaps, way)
        if masks is None:
            *branches, lacking = self.route(split)
            branches[largest(list(map(len, branches)))] += lacking
            return split, list(map(self.pack.part, branches))
        if gaps:
            masks[largest([mask.bit_count() for mask in masks])] |= gaps
        return split, [Rows(self.pack, mask) for mask in masks]

    def route(self, split: Split) -> list[list[int]]:
        """Return the training rows in each branch of any `split`, and last those with no value."""
        return split.route(self.pack.index.data.column(split.attribute), self.numbers())


def all_rows(data: Dataset, options: Options) -> Rows:
    """Return the rows of `data`, each of which has a class, ready for a search under `options`."""
    index = Index(data)
    # Nominal attributes are quick to score, and give the numeric search a gain to beat.
    fields = sorted(index.fields, key=lambda field: field.attribute.numeric)
    pack = Pack(index, fields, range(len(data)), options)
    return Rows(pack, pack.everything)
