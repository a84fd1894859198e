"""What a split is judged by. To add a criterion, such as Gini, add an entry to `CRITERIA`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dtree.id3.entropy import Branches, information_gain
from dtree.id3.exact import exact_gain, impurity

if TYPE_CHECKING:
    from dtree.id3.interface import ScoredSplit

# For each attribute, its splits that tie for the highest gain.
ByAttribute = Sequence[Sequence["ScoredSplit"]]


class Criterion(NamedTuple):
    """One way to judge splits.

    Attributes:
        gain: Gives a split's gain from the class counts of its branches.
        exact_gain: Gives that gain times the number of rows, as a whole number on any fixed
            scale, so that rounding cannot decide a tie.
        choose: Given each attribute's best splits and the node's number of rows, gives the
            splits that tie for the win. If it is None, the highest gain wins.
    """

    gain: Callable[[Branches], float]
    exact_gain: Callable[[Branches], int]
    choose: Callable[[ByAttribute, int], list["ScoredSplit"]] | None = None

    @property
    def uses_entropy(self) -> bool:
        """Return whether the gain is information gain, the only one that the accelerator knows."""
        return self.gain is information_gain


def split_information(candidate: "ScoredSplit", row_count: int) -> int:
    """Return how finely `candidate` divides a node of `row_count` rows, as an impurity.

    The rows that lack the attribute count as one more branch.
    """
    sizes = candidate.sizes
    return impurity([*sizes, row_count - sum(sizes)])


def gain_ratio(candidate: "ScoredSplit", row_count: int) -> float:
    """Return the gain of `candidate` over its split information, in a node of `row_count` rows."""
    information = split_information(candidate, row_count)
    if information == 0:
        return 0.0
    return candidate.exact_gain / information


def highest_gain_ratio(by_attribute: ByAttribute, row_count: int) -> list["ScoredSplit"]:
    """Choose as C4.5 does, which does not favour attributes with many values.

    Args:
        by_attribute: Each attribute's splits of highest gain.
        row_count: The number of rows in the node.

    Returns:
        The splits that tie for the highest gain ratio, among those with at least the average gain.
    """
    total_gain = sum(tied[0].exact_gain for tied in by_attribute)
    best: list[ScoredSplit] = []
    best_gain = 0  # The best ratio so far is best_gain / best_information.
    best_information = 1
    for tied in by_attribute:
        gain = tied[0].exact_gain
        # The average gain is total_gain / len(by_attribute). Multiplying avoids rounding it.
        is_below_average = gain * len(by_attribute) < total_gain
        if is_below_average:  # Its ratio could be high only because it hardly divides the rows.
            continue
        for candidate in tied:
            information = split_information(candidate, row_count)
            # Cross-multiplying compares the two ratios with no rounding.
            lead = gain * best_information - best_gain * information
            if lead > 0:
                best = [candidate]
                best_gain = gain
                best_information = information
            elif lead == 0:
                best.append(candidate)
    return best


INFORMATION_GAIN = Criterion(information_gain, exact_gain)
GAIN_RATIO = Criterion(information_gain, exact_gain, highest_gain_ratio)

# By the names that --criterion takes.
CRITERIA = {"gain": INFORMATION_GAIN, "gain-ratio": GAIN_RATIO}
