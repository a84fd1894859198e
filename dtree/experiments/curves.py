"""Learning curves: accuracy by a limit on the tree, or by the number of training rows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dtree import parallel
from dtree.data.sampling import shuffled
from dtree.dataset import Dataset
from dtree.errors import DtreeError
from dtree.experiments.averages import deviation, mean
from dtree.experiments.cutting import CuttableTree, Score
from dtree.id3.options import Options

# The names that --by takes for limits, and their names in `Options`.
LIMITS = {"depth": "max_depth", "min-leaf": "min_leaf", "min-split": "min_split"}
REPEATS = 5
_USUAL_LIMITS = [1, 2, 4, 8, 16, 32, 64, 128]
_USUAL_SHARES = [0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0]
_LAB_DEPTH = 10  # The lab asks for depths up to this, even if the tree ends sooner.

# One tree on a curve: the value on the x axis, training accuracy, test accuracy, leaves.
# It is a plain tuple, so that a worker can send it.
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
    """Score a tree at each value of one limit. Only the largest tree is grown.

    Args:
        train: The training rows.
        test: The test rows.
        options: The other options.
        by: The limit: "depth", "min-leaf" or "min-split".
        values: Its values. The default is every depth, or the powers of 2 up to 128.

    Returns:
        One run for each value, in rising order.
    """
    if by == "depth" and not values:
        tree = CuttableTree(train, test, options)
        tightest_first = _every_depth(tree, options)
    else:
        # A low depth is a tight limit, but so is a high minimum of rows.
        tightest_first = sorted(set(values or _USUAL_LIMITS), reverse=by != "depth")
        tree = CuttableTree(train, test, _with_limit(options, by, tightest_first[-1]))
    scores = tree.scores(_with_limit(options, by, value) for value in tightest_first)
    runs = [_run(value, score, tree) for value, score in zip(tightest_first, scores)]
    return [[run] for run in sorted(runs)]


def _every_depth(tree: CuttableTree, options: Options) -> list[int]:
    """Return the depths from 1 to that of `tree`, and on to the lab's if the `options` allow."""
    deepest = max(depth for _, depth in tree.root.walk())
    asked_for = min(_LAB_DEPTH, options.max_depth or _LAB_DEPTH)
    return list(range(1, max(deepest, asked_for) + 1))


def _with_limit(options: Options, by: str, value: Any) -> Options:
    """Return the `options` with the limit that `by` names set to `value`."""
    return options._replace(**{LIMITS[by]: value})


def size_trial(
    train: Dataset,
    test: Dataset,
    options: Options,
    values: Sequence[float] = (),
    seed: int = 1,
    repeats: int = REPEATS,
) -> Trial:
    """Score trees that learn from samples of the training rows.

    Args:
        train: The rows to take samples of.
        test: The test rows.
        options: How the trees are grown.
        values: The samples' sizes. An int is a number of rows, and a float is a share of them.
        seed: Shuffles the rows for the first repeat. Each later repeat takes the next seed.
        repeats: How many samples to take of each size.

    Returns:
        For each size, a run for each repeat.
    """
    sizes = [_sample_size(value, len(train)) for value in values or _USUAL_SHARES]
    if max(sizes) > len(train):
        raise DtreeError(f"--values asks for {max(sizes)} rows, but only {len(train)} train")
    # Each repeat shuffles once. Its samples are the first rows of that order, so a larger sample
    # holds every smaller one.
    orders = [shuffled(range(len(train)), seed + repeat) for repeat in range(repeats)]

    def run_sample(sample: tuple[int, int]) -> Run:
        """Learn and score one tree. `sample` is its number of rows, and which repeat it is."""
        size, repeat = sample
        rows = sorted(orders[repeat][:size])
        tree = CuttableTree(train.subset(rows), test, options)
        (score,) = tree.scores([options])
        return _run(size, score, tree)

    samples_by_size = []
    for size in sizes:
        if size == len(train):  # Every sample of all the rows is the same one.
            samples_by_size.append([(size, 0)] * repeats)
        else:
            samples_by_size.append([(size, repeat) for repeat in range(repeats)])
    distinct = {sample for samples in samples_by_size for sample in samples}
    jobs = sorted(distinct, reverse=True)  # Largest first, so that the workers finish together.
    answers = parallel.share("sampling", run_sample, jobs, train.cells * repeats)
    runs = dict(zip(jobs, answers))
    return [[runs[sample] for sample in samples] for samples in samples_by_size]


def _sample_size(value: float, row_count: int) -> int:
    """Return the rows that `value` asks for: itself if an int, else that share of `row_count`."""
    if isinstance(value, int):
        return value
    return max(1, round(value * row_count))


def _run(value: int, score: Score, tree: CuttableTree) -> Run:
    """Return the run for one `score` of `tree`, with `value` as its position on the x axis."""
    if tree.test_rows == 0:
        raise DtreeError("a fold has no test row with a class; use fewer --folds")
    train_accuracy = score.train_correct / tree.root.size
    test_accuracy = score.test_correct / tree.test_rows
    return value, train_accuracy, test_accuracy, score.leaves


def curve(trials: Sequence[Trial]) -> list[Point]:
    """Return the points for the `trials`, pooling their runs at each value."""
    points = {}
    longest: Trial = max(trials, key=len)
    for index in range(len(longest)):
        pooled = []
        for trial in trials:
            # A tree that ends at a lesser depth keeps its last score.
            pooled += trial[min(index, len(trial) - 1)]
        value, _, _, _ = longest[index][0]
        _, train, test, leaves = zip(*pooled)
        points[value] = Point(
            value, mean(train), mean(test), deviation(train), deviation(test), mean(leaves)
        )
    return sorted(points.values())
