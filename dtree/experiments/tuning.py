"""`--auto`: choosing how to grow and how hard to prune, by cross-validation on training rows."""

from collections.abc import Mapping
from typing import Any

from dtree import parallel
from dtree.data.dataset import Dataset
from dtree.data.sampling import Folds
from dtree.experiments.cutting import CuttableTree, Score
from dtree.experiments.scores import standard_error
from dtree.id3.options import MANY_VALUES, Options

# Ways to grow, as --binary and --criterion. Plain gain with a branch for each value is absent,
# since it splits on names and other attributes with many values.
_GROWTH = ((True, "gain-ratio"), (True, "gain"), (False, "gain-ratio"))
_CONFIDENCES = (0.1, 0.03, 0.01, 0.001)


def choose_options(train: Dataset, fixed: Mapping[str, Any], seed: int) -> Options:
    """Return the best options for `train` that agree with `fixed`; `seed` shuffles the folds.

    The best gives the fewest leaves among those within one standard error of the most accurate.
    """
    candidates = _candidates(train, fixed)
    if len(train) < 2:
        return candidates[0][0]
    # A larger table gives steadier estimates, so it needs fewer folds.
    count = min(len(train), 10 if train.cells <= 15_000 else 5 if train.cells <= 60_000 else 3)

    folds = Folds(range(len(train)), train.labels, count, seed)

    def try_all(fold: int) -> list[Score]:
        """Return each candidate's score on one `division`. Those that grow alike share a tree."""
        part, rest = map(train.subset, folds[fold])
        trees = ((CuttableTree(part, rest, alike[0]), alike) for alike in candidates)
        return [score for tree, alike in trees for score in tree.scores(alike)]

    by_candidate = list(
        zip(*parallel.share("tuning", try_all, range(count), train.cells * count * 3))
    )
    accuracy = [sum(score[1] for score in scores) / len(train) for scores in by_candidate]
    leaves = [sum(score[2] for score in scores) for scores in by_candidate]
    enough = max(accuracy) - standard_error(max(accuracy), len(train))
    contenders = (number for number, each in enumerate(accuracy) if each >= enough)
    best = min(contenders, key=lambda number: (leaves[number], -accuracy[number]))
    return [options for alike in candidates for options in alike][best]


def _candidates(train: Dataset, fixed: Mapping[str, Any]) -> list[list[Options]]:
    """Return the options to try on `train`, given `fixed`, grouped by how they grow."""
    has_nominal = not all(attribute.numeric for attribute in train.attributes)
    base = Options(thresholds="node-midpoint", prune=True)
    groups, ways = {}, list(_GROWTH)
    if any(len(each.values) > MANY_VALUES for each in train.attributes):
        base, ways = base._replace(max_depth=30), ways[:2]
    for binary, criterion in ways:
        growth = base._replace(binary=binary and has_nominal, criterion=criterion)._replace(**fixed)
        confidences = [growth.confidence] if "confidence" in fixed else _CONFIDENCES
        groups[growth.flags()] = [growth._replace(confidence=each) for each in confidences]
    return list(groups.values())
