"""Learning curves: accuracy by a limit on the tree, or by the number of training rows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dtree import parallel
from dtree.data.sampling import shuffled
from dtree.dataset import Dataset
from dtree.errors import DtreeError
from dtree.experiments.cutting import CuttableTree, Score
from dtree.experiments.scores import deviation, mean
from dtree.id3.options import Options

LIMITS = {"depth": "max_depth", "min-leaf": "min_leaf", "min-split": "min_split"}
REPEATS = 5
_USUAL_LIMITS = [1, 2, 4, 8, 16, 32, 64, 128]
_USUAL_SHARES = [0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0]
_LAB_DEPTH = 10  # The lab asks for depths up to this, even if the tree ends sooner.

# One tree on a curve: the value on the x axis, training accuracy, test accuracy, leaves.
Run = tuple[int, float, float, int]
Trial = list[list[Run]]  # The runs at each value, for one training and test set.


class Point(NamedTuple):
    """The runs at one value: mean accuracies, their standard deviations, and mean leaves."""

    value: int
    train: float
    test: float
    train_sd: float
    test_sd: float
    leaves: float


def limit_trial(
    train: Dataset, test: Dataset, options: Options, by: str, values: Sequence[int] = ()
) -> Trial:
    """Return the runs on training and test rows under options, with one limit at each value."""
    limit, order = LIMITS[by], sorted(set(values), reverse=by != "depth")  # Tightest first.
    if not order and by != "depth":
        order = _USUAL_LIMITS[::-1]
    tree = CuttableTree(train, test, _limited(options, limit, order[-1]) if order else options)
    if not order:
        deepest = max(depth for _, depth in tree.root.walk())
        order = list(range(1, max(deepest, min(_LAB_DEPTH, options.max_depth or _LAB_DEPTH)) + 1))
    scores = tree.scores(_limited(options, limit, value) for value in order)
    return sorted([_run(value, score, tree)] for value, score in zip(order, scores))


def _limited(options: Options, limit: str, value: Any) -> Options:
    """Return the options with the named limit at a value."""
    return options._replace(**{limit: value})


def size_trial(
    train: Dataset,
    test: Dataset,
    options: Options,
    values: Sequence[float] = (),
    seed: int = 1,
    repeats: int = REPEATS,
) -> Trial:
    """Return so many repeated runs on test rows, under options, for each size of training sample.

    The values are rows if integers, else shares. Each repeat shuffles with the next seed.
    """
    sizes = [
        value if isinstance(value, int) else max(1, round(value * len(train)))
        for value in values or _USUAL_SHARES
    ]
    if max(sizes) > len(train):
        raise DtreeError(f"--values asks for {max(sizes)} rows, but only {len(train)} train")
    orders = [shuffled(range(len(train)), seed + repeat) for repeat in range(repeats)]

    def attempt(job: tuple[int, int]) -> Run:
        """Return the run for a job, which is a size and a repeat."""
        size, repeat = job
        tree = CuttableTree(train.subset(sorted(orders[repeat][:size])), test, options)
        return _run(size, next(tree.scores([options])), tree)

    # Every sample of all the rows is the same one.
    jobs = [[(size, each if size < len(train) else 0) for each in range(repeats)] for size in sizes]
    distinct = sorted({job for row in jobs for job in row}, reverse=True)
    runs = dict(zip(distinct, parallel.share("sampling", attempt, distinct, train.cells * repeats)))
    return [[runs[job] for job in row] for row in jobs]


def _run(value: int, score: Score, tree: CuttableTree) -> Run:
    """Return the run at a value, from one score of a tree."""
    if not tree.test_rows:
        raise DtreeError("a fold has no test row with a class; use fewer --folds")
    return value, score.train / tree.root.size, score.test / tree.test_rows, score.leaves


def curve(trials: Sequence[Trial]) -> list[Point]:
    """Return the points for some trials. A tree that ends at a lesser depth keeps its score."""
    points = {}
    longest: Trial = max(trials, key=len)
    for place, runs in enumerate(longest):
        pooled = [run for trial in trials for run in trial[min(place, len(trial) - 1)]]
        _, train, test, leaves = zip(*pooled)
        spreads = deviation(train), deviation(test)
        points[runs[0][0]] = Point(runs[0][0], mean(train), mean(test), *spreads, mean(leaves))
    return sorted(points.values())
