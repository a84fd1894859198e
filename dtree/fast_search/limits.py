"""Refusing a tree that attributes with very many values would make far larger than its table."""

from dtree.data.dataset import Dataset
from dtree.errors import DtreeError, shown
from dtree.id3.options import MANY_VALUES
from dtree.id3.splits import Split

MAX_EMPTY_BRANCHES = 1_000_000
MAX_ROWS_ASKED = 20_000_000  # About one of many values, or 50 times each row if that is more.


class Limits:
    """What a growing tree has used so far."""

    def __init__(self, data: Dataset) -> None:
        """Start on the tree for some data."""
        self._data, self._empty_branches, self._rows_asked = data, 0, 0
        self.passed = False  # Whether the whole tree has been counted, and so is only revisited.

    def can_be_reached(self) -> bool:
        """Return whether any tree for the data could be refused."""
        most = max((attribute.missing for attribute in self._data.attributes), default=0)
        return most > MANY_VALUES or most * len(self._data) > MAX_EMPTY_BRANCHES

    def count(self, split: Split | None, rows: int, empty_branches: int) -> None:
        """Count any split of so many rows, and so many empty branches, or raise an error."""
        if self.passed:
            return
        self._empty_branches += empty_branches
        if split and split.operator == "=" and split.attribute.missing > MANY_VALUES:
            self._rows_asked += rows
            if self._rows_asked > max(MAX_ROWS_ASKED, 50 * len(self._data)):
                self._refuse("take thousands of values off one at a time")
        if self._empty_branches > MAX_EMPTY_BRANCHES:
            self._refuse(f"have over {MAX_EMPTY_BRANCHES:,} empty branches")

    def _refuse(self, what: str) -> None:
        """Raise the error for a tree that would do this."""
        widest = shown(max(self._data.attributes, key=lambda each: len(each.values)).name)
        advice = f"give a smaller depth, or pass --ignore {widest}, which has the most values"
        raise DtreeError(f"the tree would {what}; {advice}")
