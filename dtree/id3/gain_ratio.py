"""C4.5's gain ratio, which does not favour attributes with many values."""

from collections.abc import Sequence

from dtree.id3.exact import impurity
from dtree.id3.interface import ScoredSplit


def split_information(candidate: ScoredSplit, rows: int) -> int:
    """Return how finely a candidate divides so many rows. Those with no value count as a branch."""
    sizes = candidate.sizes
    return impurity([*sizes, rows - sum(sizes)])


def best_by_ratio(by_attribute: Sequence[Sequence[ScoredSplit]], rows: int) -> list[ScoredSplit]:
    """Return those of each attribute's best splits of so many rows that tie for the highest ratio.

    Only a gain of at least the average competes.
    """
    total = sum(tied[0].exact_gain for tied in by_attribute)
    best: list[ScoredSplit] = []
    best_gain, best_information = 0, 1
    for tied in by_attribute:
        gain = tied[0].exact_gain
        for candidate in tied if gain * len(by_attribute) >= total else ():
            information = split_information(candidate, rows)
            lead = gain * best_information - best_gain * information  # The ratios, undivided.
            if lead > 0:
                best, best_gain, best_information = [], gain, information
            if lead >= 0:
                best.append(candidate)
    return best
