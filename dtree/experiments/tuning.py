"""`--auto`: choosing the options by cross-validation on the training rows."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import inf
from typing import Any

from dtree import parallel
from dtree.data.sampling import Folds
from dtree.dataset import Dataset
from dtree.experiments.cutting import CuttableTree
from dtree.experiments.scores import Measurement, mean, measure
from dtree.id3.options import MANY_VALUES, Options
from dtree.tree import train_quickly

# Ways to grow, as --binary and --criterion. Plain gain with a branch for each value is absent,
# since it splits on names and other attributes with many values.
_GROWTH = ((True, "gain"), (True, "gain-ratio"), (False, "gain-ratio"))
_CONFIDENCES = (0.25, 0.1, 0.03, 0.01, 0.001)
_MIN_SPLITS = (2, 10, 20, 40, 80, 160, 320, 640, 1280)
_SMOOTHINGS = (3, 10, 30, 100, 300, 1000)
_LEAF_COST = 0.2  # In rows that are labelled rightly.
_AUC_TOLERANCE = 0.0015
_LARGE = 500_000  # Cells. One fold of such a table is steady enough, and so is plain gain.


def choose_options(train: Dataset, fixed: Mapping[str, Any], seed: int) -> Options:
    """Return the best options for training rows that agree with the fixed ones, by name.

    For accuracy, the best gets most rows right, less a cost for each leaf. For the other metrics,
    it is the simplest whose AUC is nearly the highest. The seed shuffles the folds.
    """
    groups = _candidates(train, fixed)
    candidates, by_accuracy = (
        [each for alike in groups for each in alike],
        groups[0][0].metric == "accuracy",
    )
    if len(train) < 2:
        return candidates[0]
    folds = _folds(train, 10 if train.cells <= 15_000 else 5 if train.cells <= 60_000 else 3, seed)

    def try_group(job: tuple[int, list[Options]]) -> list[tuple[float, int]]:
        """Return the merit and size on a fold of each of some candidates, which share a tree."""
        fold, alike = job
        part, rest = map(train.subset, folds[fold])
        tree = CuttableTree(part, rest, alike[0])
        return (
            [(each.test, each.leaves) for each in tree.scores(alike)]
            if by_accuracy
            else list(tree.areas(alike))
        )

    tried = range(1 if train.cells > _LARGE else folds.count)
    jobs = list(product(tried, groups))
    results = [
        each
        for group in parallel.share("tuning", try_group, jobs, train.cells * len(jobs))
        for each in group
    ]
    by_candidate = [zip(*results[at :: len(candidates)]) for at in range(len(candidates))]
    merits, sizes = zip(*(map(mean, each) for each in by_candidate))
    if by_accuracy:
        costs = [
            (_LEAF_COST * size - merit * folds.count, size) for merit, size in zip(merits, sizes)
        ]
    else:
        enough = max(merits) - _AUC_TOLERANCE
        costs = [(size if merit >= enough else inf, -merit) for merit, size in zip(merits, sizes)]
    return candidates[costs.index(min(costs))]


def _folds(data: Dataset, count: int, seed: int) -> Folds:
    """Return up to so many folds of some data, shuffled by a seed."""
    return Folds(range(len(data)), data.labels, min(len(data), count), seed)


def _candidates(train: Dataset, fixed: Mapping[str, Any]) -> list[list[Options]]:
    """Return the options to try on training rows, given fixed ones, grouped by how they grow."""
    widest = max((len(attribute.values) for attribute in train.attributes), default=0)
    base = Options(30 if widest > MANY_VALUES else None, thresholds="node-midpoint")
    growth: Sequence[tuple[bool, str]] = _GROWTH[:2] if widest > MANY_VALUES else _GROWTH
    cuts: list[dict[str, Any]] = [{"prune": True, "confidence": each} for each in _CONFIDENCES]
    if fixed.get("metric", "accuracy") != "accuracy":
        sizes = [size for size in _MIN_SPLITS if len(train) / 2000 <= size] or _MIN_SPLITS[-1:]
        growth, cuts = (
            _GROWTH[:1],
            [{"min_split": a, "smoothing": b} for a in sizes for b in _SMOOTHINGS],
        )
    elif train.cells > _LARGE and not widest:
        growth = _GROWTH[:1]
    groups = {}
    for binary, criterion in growth:
        grown = base._replace(binary=binary and widest > 0, criterion=criterion)
        alike = list(dict.fromkeys(grown._replace(**{**cut, **fixed}).checked() for cut in cuts))
        groups[alike[0]] = alike
    return list(groups.values())


def estimate(
    data: Dataset, fixed: Mapping[str, Any], seed: int
) -> tuple[Options, list[Measurement]]:
    """Return what `choose_options` does, and how that does on folds when it is done inside each."""
    if len(data) < 2:
        return choose_options(data, fixed, seed), []
    folds = _folds(data, 5 if data.cells <= 60_000 else 3, seed)

    def trial(fold: int | None) -> Any:
        """Return the measurement on a fold or, for None, the options for all the rows."""
        if fold is None:
            return tuple(choose_options(data, fixed, seed))
        train, test = map(data.subset, folds[fold])
        return measure(train_quickly(train, choose_options(train, fixed, seed)), test)

    chosen, *trials = parallel.share("tuning", trial, [None, *range(folds.count)], data.cells * 50)
    return Options(*chosen), trials
