"""The experiments on one data set that the report draws on."""

from collections.abc import Iterable
from functools import cached_property
from math import comb
from typing import Any, NamedTuple

from dtree.data.read_options import ReadOptions
from dtree.data.sampling import Folds
from dtree.dataset import Dataset
from dtree.experiments import curves
from dtree.experiments.curves import Point
from dtree.experiments.scores import measure, standard_error, summarize
from dtree.experiments.tuning import choose_options
from dtree.id3.options import Options
from dtree.readers.data_files import DataFiles, locate
from dtree.tree import DecisionTree, train_quickly

FOLDS = 10
SIGNIFICANCE = 0.05


class Comparison(NamedTuple):
    """Two trees on the same `rows`: how many only the first gets right, and only the second."""

    wins: int
    losses: int
    rows: int

    @property
    def p_value(self) -> float:
        """Return how often a fair coin would give so uneven a result: the two-sided sign test.

        >>> Comparison(wins=3, losses=0, rows=50).p_value
        0.25
        """
        tosses = self.wins + self.losses
        fewer = min(self.wins, self.losses)
        ways_to_get_so_few = sum(comb(tosses, heads) for heads in range(fewer + 1))
        ways_in_all: int = 2**tosses
        one_sided = ways_to_get_so_few / ways_in_all
        return min(1.0, 2 * one_sided)

    @property
    def is_significant(self) -> bool:
        """Return whether the result is too uneven to be put down to chance."""
        return self.p_value <= SIGNIFICANCE


class Study:
    """One data set, and what trees do on it. The *full tree* is the one grown with no limit."""

    def __init__(self, name: str, folder: str, options: Options | None = None) -> None:
        """Load the data set called `name` from `folder`. Its full tree is grown with `options`."""
        self.name = name
        self.options = options or Options()
        files = DataFiles(locate(name, folder, None), ReadOptions())
        self.train = files.training_set()
        self.test = files.test_set(self.train.schema)

    def tree(self, options: Options) -> DecisionTree:
        """Return the tree that `options` give on the training set."""
        return train_quickly(self.train, options)

    def evaluate(self, options: Options) -> dict[str, Any]:
        """Return what `dtree evaluate --json` reports of the tree that `options` give."""
        return summarize([measure(self.tree(options), self.test)])

    def by_limit(self, limit: str) -> list[Point]:
        """Return the learning curve by a `limit`: "depth", "min-leaf" or "min-split"."""
        return curves.curve([curves.limit_trial(self.train, self.test, self.options, limit)])

    @cached_property
    def by_depth(self) -> list[Point]:
        """Return the learning curve by depth. It starts at 1, and ends with the full tree."""
        return self.by_limit("depth")

    @cached_property
    def by_size(self) -> list[Point]:
        """Return the learning curve by the number of training rows."""
        return curves.curve([curves.size_trial(self.train, self.test, self.options)])

    @cached_property
    def tuned_options(self) -> Options:
        """Return the options that `--auto` chooses."""
        return choose_options(self.train, {}, seed=1)

    @property
    def standard_error(self) -> float:
        """Return one standard error of the full tree's test accuracy."""
        return standard_error(self.by_depth[-1].test, len(self.test))

    def compare(self, options: Options) -> Comparison:
        """Compare the tree that `options` give with the full tree, on the test set."""
        return self._compare(options, [(self.train, self.test)])

    def compare_by_folds(self, options: Options) -> Comparison:
        """Compare `options` with the full tree's, by cross-validation on the training set."""
        folds = Folds(range(len(self.train)), self.train.labels, FOLDS, seed=1)
        trials = []
        for fold in range(FOLDS):
            training_rows, test_rows = folds[fold]
            trials.append((self.train.subset(training_rows), self.train.subset(test_rows)))
        return self._compare(options, trials)

    def _compare(self, options: Options, trials: Iterable[tuple[Dataset, Dataset]]) -> Comparison:
        """Compare `options` with the full tree's over `trials`, each a training and a test set."""
        wins = 0
        losses = 0
        rows = 0
        for train, test in trials:
            labels = train_quickly(train, options).predict(test)
            full_tree_labels = train_quickly(train, self.options).predict(test)
            for label, full_tree_label, truth in zip(labels, full_tree_labels, test.classes()):
                if label == truth and full_tree_label != truth:
                    wins += 1
                elif label != truth and full_tree_label == truth:
                    losses += 1
            rows += len(test)
        return Comparison(wins, losses, rows)
