"""Counting right answers."""

from collections.abc import Sequence
from operator import eq

from dtree.data.dataset import Dataset


def count_correct(predicted: Sequence[str], data: Dataset) -> tuple[int, int]:
    """Return how many `predicted` labels are right for `data`, and how many rows have a class."""
    truth = data.classes()
    return sum(map(eq, predicted, truth)), len(truth) - truth.count(None)


def accuracy_line(correct: int, total: int) -> str:
    """Return the lab's line of output for `correct` rows out of `total`."""
    share = f"{correct / total:.2f}" if total else "n/a"
    return f"Accuracy: {share} ({correct} out of {total} correct)"
