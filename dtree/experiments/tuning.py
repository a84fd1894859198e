"""Choosing a tree's options by cross-validation, for `train`, `--auto` and `tune`.

Each fold grows one large tree for each way to grow. Every other setting is a way to prune and
smooth that tree, so it can be scored without growing another.
"""

import pickle
from collections.abc import Mapping, Sequence
from itertools import product
from math import fsum
from operator import mul
from typing import Any, NamedTuple

from dtree import parallel
from dtree.data.sampling import Folds
from dtree.dataset import Dataset
from dtree.experiments.averages import mean
from dtree.experiments.scores import Measurement, measure, reached_counts
from dtree.experiments.settings import Grid, fold_count, grid_for, one_fold_is_enough
from dtree.id3.cost_pruning import leaf_impurities, worth_their_leaves
from dtree.id3.entropy import Counts
from dtree.id3.estimates import probabilities, relabel
from dtree.id3.node import Node
from dtree.id3.options import Options
from dtree.id3.pruning import leaves_within_limit, prune, reachable
from dtree.tree import DecisionTree, train_quickly, training_rows

# Both are shares of the best Brier score.
_LEAF_PENALTY = 0.0005  # A leaf must lower the score by this much to be worth reading.
_MOST_LOST = 0.02  # But no more than this is given up for a smaller tree.

_Outcome = tuple[float, int]  # A pruned tree's Brier score on a fold's test rows, and its leaves.


class _Attempt(NamedTuple):
    """How one setting did on one fold.

    Attributes:
        brier: The Brier score on the fold's test rows.
        leaves: The number of leaves.
        unpruned: The tree that it was cut from, pickled, as the worker sent it.
    """

    brier: float
    leaves: int
    unpruned: bytes


_FoldResults = dict[Options, _Attempt]  # By setting.


def choose_options(train: Dataset, fixed: Mapping[str, Any], seed: int) -> Options:
    """Find the options that give the best tree.

    Args:
        train: The training rows.
        fixed: The options that the user has set, by name.
        seed: Shuffles the rows before they are divided into folds.

    Returns:
        The options. They are the same for every metric, but for the metric itself.
    """
    train = training_rows(train)
    grid = grid_for(train, fixed)
    if len(train) < 2:
        return grid.ways_to_grow[0]._replace(leaf_cost=grid.leaf_costs[0])
    return _best(_cross_validate(train, grid, _folds(train, seed)))


def choose_and_estimate(
    train: Dataset, fixed: Mapping[str, Any], seed: int
) -> tuple[Options, list[Measurement]]:
    """Find the best options, and estimate how their tree will do on new rows.

    Args:
        train: The training rows.
        fixed: The options that the user has set, by name.
        seed: Shuffles the rows before they are divided into folds.

    Returns:
        What `choose_options` does, and a measurement for each fold. One row has no folds.
    """
    train = training_rows(train)
    if len(train) < 2:
        return choose_options(train, fixed, seed), []
    folds = _folds(train, seed)
    results = _cross_validate(train, grid_for(train, fixed), folds)

    measurements = []
    for fold, own_results in enumerate(results):
        # A setting that this fold helped to choose would look too good on it, so the others
        # choose. A fold that is alone has so many rows that the difference does not show.
        other_results = results[:fold] + results[fold + 1 :]
        options = _best(other_results or results)
        root = pickle.loads(own_results[options].unpruned)
        prune(root, options)
        relabel(root, train.target.values, options)
        tree = DecisionTree.from_options(options, (root, train.schema))
        measurements.append(measure(tree, train.subset(folds[fold].test)))
    return _best(results), measurements


def _folds(train: Dataset, seed: int) -> Folds:
    """Return the folds of the `train` rows, shuffled by `seed`."""
    return Folds(range(len(train)), train.labels, fold_count(train), seed)


def _best(results: Sequence[_FoldResults]) -> Options:
    """Return the setting with the best `results` over some folds, allowing for its leaves."""
    settings = list(results[0])
    briers = {options: mean(fold[options].brier for fold in results) for options in settings}
    leaves = {options: mean(fold[options].leaves for fold in results) for options in settings}
    best_brier = min(briers.values())
    penalty = _LEAF_PENALTY * best_brier
    allowed = [options for options in settings if briers[options] <= best_brier * (1 + _MOST_LOST)]
    # On a tie the first wins, which has the least smoothing and the lowest leaf cost.
    return min(allowed, key=lambda options: briers[options] + penalty * leaves[options])


def _cross_validate(train: Dataset, grid: Grid, folds: Folds) -> list[_FoldResults]:
    """Score every setting in `grid` on the `folds` of `train`, and return each fold's results.

    On a very large table only the first fold is used.
    """

    def try_way(job: tuple[int, Options]) -> tuple[bytes, list[_Outcome]]:
        """Grow one tree, and return it pickled, with the outcome of each way to prune it.

        `job` is the number of a fold, and the options to grow by.
        """
        fold, way = job
        division = folds[fold]
        # Grow the largest tree that any setting needs. The others are cut from it.
        loosest = way._replace(
            leaf_cost=grid.leaf_costs[0], max_leaves=None, smoothing=0, metric="accuracy"
        )
        root = train_quickly(train.subset(division.train), loosest).root
        outcomes = _outcomes(root, train.subset(division.test), way, grid)
        return pickle.dumps(root), outcomes  # A worker can send only plain values.

    folds_used = 1 if one_fold_is_enough(train) else folds.count
    jobs = list(product(range(folds_used), grid.ways_to_grow))
    answers = parallel.share("tuning", try_way, jobs, train.cells * len(jobs))

    results: list[_FoldResults] = [{} for _ in range(folds_used)]
    for (fold, way), (unpruned, outcomes) in zip(jobs, answers):
        prunings = product(grid.smoothings, grid.leaf_costs)
        for (smoothing, leaf_cost), (brier, leaves) in zip(prunings, outcomes):
            options = way._replace(smoothing=smoothing, leaf_cost=leaf_cost)
            results[fold][options] = _Attempt(brier, leaves, unpruned)
    return results


def _outcomes(root: Node, test: Dataset, way: Options, grid: Grid) -> list[_Outcome]:
    """Score each way to prune and smooth one tree.

    Args:
        root: The tree, which is left as it is.
        test: Rows that it has not seen.
        way: The options that it was grown by.
        grid: Has the smoothings and the leaf costs.

    Returns:
        An outcome for each smoothing and, within that, for each leaf cost.
    """
    test_counts = reached_counts(root, test)
    all_decisions = [node for node, _ in root.walk() if node.split]
    outcomes = []
    for smoothing in grid.smoothings:
        estimates = probabilities(root, way._replace(smoothing=smoothing))
        impurities = leaf_impurities(estimates)
        errors = {
            node: squared_error(estimates[node], counts) for node, counts in test_counts.items()
        }
        decisions = all_decisions
        for leaf_cost in grid.leaf_costs:
            # A higher cost only ever removes decisions, so each goes on from the one before.
            decisions = reachable(root, worth_their_leaves(decisions, impurities, leaf_cost))
            options = way._replace(leaf_cost=leaf_cost)
            leaves = leaves_within_limit(root, decisions, impurities, options)
            brier = fsum(errors.get(leaf, 0.0) for leaf in leaves) / len(test)
            outcomes.append((brier, len(leaves)))
    return outcomes


def squared_error(estimate: Sequence[float], counts: Counts) -> float:
    """Return the squared error of the probabilities in `estimate` on rows with class `counts`.

    A row's error is (1 - p)^2 for its own class, plus p^2 for each other class. That is 1 - 2p for
    its own class, plus p^2 for every class. Its mean over the rows is the Brier score.

    >>> squared_error([0.75, 0.25], (1, 0))
    0.125
    """
    squares = fsum(map(mul, estimate, estimate))
    own_class = fsum(map(mul, estimate, counts))
    return max(0.0, sum(counts) * (1 + squares) - 2 * own_class)  # Rounding may dip below 0.
