"""All that ID3 asks of a search. The plain search and its accelerator both provide it."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from dtree.dataset import Dataset
from dtree.id3.entropy import Counts
from dtree.id3.options import Options
from dtree.id3.splits import Split

Rows = TypeVar("Rows")  # The training rows at a node, in whatever form a search keeps them.


class ScoredSplit(Protocol):
    """A split, and what it does to the rows that have its attribute."""

    @property
    def split(self) -> Split:
        """Return the question."""

    @property
    def exact_gain(self) -> int:
        """Return the gain as a whole number, as exact.py explains."""

    @property
    def sizes(self) -> list[int]:
        """Return how many rows the branches get. Empty ones may be left out."""


class Search(Protocol[Rows]):
    """A training set in which every row has a class, and how to split its rows."""

    data: Dataset
    options: Options
    all_rows: Rows

    def class_counts(self, rows: Rows) -> Counts:
        """Return how many of the `rows` have each class."""

    def row_numbers(self, rows: Rows) -> list[int]:
        """Return where the `rows` are in the training set, in rising order."""

    def best_candidate(self, rows: Rows) -> ScoredSplit | None:
        """Return the split of the `rows` with the highest gain, or None if none has any."""

    def best_candidates(self, rows: Rows) -> Sequence[ScoredSplit]:
        """Return all the splits of the `rows` that tie for the highest gain, the winner first."""

    def best_by_attribute(self, rows: Rows) -> Sequence[Sequence[ScoredSplit]]:
        """Return the best splits of the `rows` on each attribute that gains anything, in order."""

    def divide(
        self, rows: Rows, candidate: ScoredSplit, missing_to: int | None = None
    ) -> list[Rows]:
        """Send a node's rows down the branches of a split.

        Args:
            rows: The node's rows.
            candidate: The split.
            missing_to: The branch for rows that lack the attribute. The default is the largest.

        Returns:
            The rows of each branch.
        """
