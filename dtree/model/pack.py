"""A *pack*: a list of training rows, to which masks refer."""

from bisect import bisect_left
from collections.abc import Sequence

from dtree.model import bits
from dtree.model.index import Field, Index


class Pack:
    """Some training `rows`, in training order, with a mask for each of the `classes`."""

    def __init__(self, index: Index, rows: Sequence[int]) -> None:
        """Gather `rows` from `index`."""
        self.index, self.rows = index, rows
        self.everything = (1 << len(rows)) - 1
        self._table = b"".join(map(index.rows.__getitem__, rows))
        members = bits.groups(self.everything, self.planes(index.target))
        self.classes = [members.get(code, 0) for code in range(index.target.attribute.missing)]
        self._listed: dict[int, tuple[list[int], tuple[int, ...]]] = {}

    def planes(self, field: Field) -> list[int]:
        """Return the planes of `field` for these rows."""
        return bits.planes_of(self._table, self.index.width, field.start, field.digits)

    def counts(self, mask: int) -> tuple[int, ...]:
        """Return how many rows of `mask` have each class."""
        return tuple([(mask & members).bit_count() for members in self.classes])

    def listing(self, mask: int) -> tuple[list[int], tuple[int, ...]]:
        """Return the training rows in `mask` and their class counts. The last answer is kept."""
        if mask not in self._listed:
            self._listed = {mask: (list(bits.select(self.rows, mask)), self.counts(mask))}
        return self._listed[mask]

    def mask_of_row(self, row: int) -> int:
        """Return the mask of just the training `row`."""
        return 1 << len(self.rows) - 1 - bisect_left(self.rows, row)
