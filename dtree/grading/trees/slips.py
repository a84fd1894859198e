"""Known *slips*: mistakes in following the handout.

A slip is named only if the whole file is right once that slip is assumed. A bug that is not listed
here is still caught, and programs/smallest.py shows it on a small table.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from dtree.data.attribute import number_text
from dtree.grading.trees.variants import Variant
from dtree.id3.entropy import Branches, entropy, total_counts


class Slip(NamedTuple):
    """One mistake.

    Attributes:
        name: A word for programs.
        advice: What to look for in the program.
        changes: The fields of a `Variant` that it changes.
        threshold_changes: The fields of a `ThresholdRule` that it changes.
    """

    name: str
    advice: str
    changes: Mapping[str, Any] = {}
    threshold_changes: Mapping[str, Any] = {}

    def made_in(self, reading: Variant) -> Variant:
        """Return the variant of a program that follows `reading`, but has this slip."""
        rule = reading.thresholds
        if rule is not None:
            rule = rule._replace(**self.threshold_changes)
        return reading._replace(thresholds=rule, **self.changes)


def gini_gain(branches: Branches) -> float:
    """Return how far `branches` with these class counts lower the Gini index, times their rows."""
    after = sum(_purity(counts) for counts in branches)
    return round(after - _purity(total_counts(branches)), 9)


def _purity(counts: Any) -> float:
    """Return (1 - Gini index) for the class `counts`, multiplied by the number of rows.

    The Gini index is 1 less the sum of the squared class shares. So for [3 1] the result is
    (9/16 + 1/16) * 4, which is (9 + 1) / 4. With no rows it is 0.
    """
    return float(sum(count * count for count in counts) / max(sum(counts), 1))


def unweighted_gain(branches: Branches) -> float:
    """Return the entropy of all the `branches` together, less the plain mean of their entropies."""
    after = sum(entropy(counts) for counts in branches) / len(branches)
    return round(entropy(total_counts(branches)) - after, 9)


def unweighted_gain_of_filled(branches: Branches) -> float:
    """Return the `unweighted_gain` of those `branches` that have any rows."""
    return unweighted_gain([counts for counts in branches if any(counts)])


def other_depth_limit(depth: int) -> Slip:
    """Return the slip of growing the tree with `depth` as its limit, whatever was asked for."""
    advice = f"the tree is the right one for a depth limit of {depth}"
    return Slip("other-depth", advice, {"depth_limit": lambda asked: depth})


_SHARED = "a used feature is removed from a list that sibling branches share; pass each a copy"
_UNWEIGHTED = "branch entropies are averaged without weights; weight each by its share of the rows"

SWAPPED = Slip(
    "swapped",
    "True and False are swapped in print; True is the side where value <= threshold",
    {"swaps_branches": True},
)
TREE_SLIPS = [
    Slip(
        "too-deep",
        "the depth limit is one too deep; stop when depth >= limit, the root being at 0",
        {"depth_limit": lambda asked: None if asked is None else asked + 1},
    ),
    Slip(
        "too-shallow",
        "the depth limit is one too shallow; depth 1 still has one decision",
        {"depth_limit": lambda asked: None if asked is None else asked - 1},
    ),
    Slip(
        "first-row",
        "the first data row is skipped; look at the parser, just after @data",
        {"first_row": 1},
    ),
    SWAPPED,
    Slip(
        "minority",
        "a leaf takes the minority label; look for a min or a < where it is chosen",
        {"takes_minority": True},
    ),
    Slip(
        "floor-division",
        "thresholds are a floor division; write (a + b) / 2, not //",
        threshold_changes={"between": lambda lower, upper: (lower + upper) // 2},
    ),
    Slip(
        "lower-value",
        "a threshold is the lower value; take the midpoint of the two",
        threshold_changes={"between": min},
    ),
    Slip(
        "test-rows",
        "thresholds use the test rows; find them from the training set alone",
        threshold_changes={"uses_test_rows": True},
    ),
    Slip(
        "text-sort",
        "numbers are sorted as text; turn them to floats before sorting",
        threshold_changes={"sort_key": number_text},
    ),
    Slip(
        "last-attribute",
        "the last attribute is never tried; look at the range of that loop",
        {"attributes": slice(-1)},
    ),
    Slip(
        "numeric-once",
        "a numeric attribute is dropped after one use; it may be cut again lower down",
        {"used_up": lambda split: split.attribute},
    ),
    Slip("shared-list", _SHARED, {"used_up": lambda split: split.key, "shares_list": True}),
    Slip("shared-list", _SHARED, {"used_up": lambda split: split.attribute, "shares_list": True}),
    Slip(
        "gini",
        "splits are chosen by the Gini index; entropy is the sum of -p log2 p",
        {"score": gini_gain},
    ),
    Slip("unweighted", _UNWEIGHTED, {"score": unweighted_gain_of_filled}),
    Slip("unweighted", _UNWEIGHTED, {"score": unweighted_gain}),
]

# These two leave the tree right, and change only the labels.
TRUE_LABELS = Slip("true-labels", "the file holds the true labels; write what the tree predicts")
STRICT_LESS = Slip(
    "strict-less", "prediction uses < for <=; a value equal to the threshold is True"
)
