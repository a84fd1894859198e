"""The area under the ROC curve: how well a tree's probabilities rank rows."""

from collections import Counter
from collections.abc import Iterable

from dtree.experiments.averages import mean

# For one class, an entry for each leaf: the probability that it gives the class, and how many of
# its test rows are positive (of that class) and negative (of any other).
Ranking = list[tuple[float, int, int]]


def area_under_curve(ranking: Ranking) -> float | None:
    """Return how often a `ranking` puts a positive row above a negative one. A tie counts half.

    The result is None unless there are rows of both kinds.

    >>> area_under_curve([(0.9, 2, 0), (0.5, 1, 1), (0.1, 0, 1)])
    0.9166666666666666
    """
    positives = Counter[float]()  # By probability, since leaves can share one.
    negatives = Counter[float]()
    for probability, positive_count, negative_count in ranking:
        positives[probability] += positive_count
        negatives[probability] += negative_count
    pairs = positives.total() * negatives.total()
    if pairs == 0:
        return None

    pairs_in_order = 0.0
    negatives_below = 0
    for probability in sorted(positives):
        pairs_in_order += positives[probability] * (negatives_below + negatives[probability] / 2)
        negatives_below += negatives[probability]
    return pairs_in_order / pairs


def mean_area(rankings: Iterable[Ranking]) -> float | None:
    """Return the mean area of the `rankings`, one for each class, or None if none has an area."""
    areas = [area_under_curve(ranking) for ranking in rankings]
    known = [area for area in areas if area is not None]
    return mean(known) if known else None
