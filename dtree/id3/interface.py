"""All that ID3 asks of a search. The plain search and its accelerator both provide it."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from dtree.data.dataset import Dataset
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
        """Return the gain, on the scale of exact.py."""

    @property
    def sizes(self) -> list[int]:
        """Return how many rows the branches get. Empty ones may be left out."""


class Search(Protocol[Rows]):
    """A training set in which every row has a class, and how to split its rows."""

    data: Dataset
    options: Options
    all_rows: Rows

    def class_counts(self, rows: Rows) -> Counts:
        """Return how many of the rows have each class."""

    def row_numbers(self, rows: Rows) -> list[int]:
        """Return where the rows are in the training set, in rising order."""

    def best_split(self, rows: Rows) -> Split | None:
        """Return the split of the rows with the highest gain, or None if none has any."""

    def best_candidates(self, rows: Rows) -> Sequence[ScoredSplit]:
        """Return all the splits of the rows that tie for the highest gain, the winner first."""

    def best_by_attribute(self, rows: Rows) -> Sequence[Sequence[ScoredSplit]]:
        """Return such a list for each attribute that gains anything on the rows, in order."""

    def divide(self, rows: Rows, split: Split, gaps_to: int | None = None) -> list[Rows]:
        """Return the rows of each branch. Those with no value go to `gaps_to`, or the largest."""
