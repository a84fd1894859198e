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


class Duel(NamedTuple):
    """Two learners on the same `rows`: how many only the first gets right, and only the second."""

    wins: int
    losses: int
    rows: int

    @property
    def p(self) -> float:
        """Return how often a fair coin would give so uneven a result: the two-sided sign test."""
        tosses = self.wins + self.losses
        tail = sum(comb(tosses, heads) for heads in range(min(self.wins, self.losses) + 1))
        return min(1.0, 2 * tail / (1 << tosses))


class Study:
    """One data set, and what trees do on it."""

    def __init__(self, name: str, folder: str, options: Options | None = None) -> None:
        """Load the data set with this name from a folder, to be learned under any options."""
        self.name, self.options = name, options or Options()
        self._files = DataFiles(locate(name, folder, None), ReadOptions())
        self.train = self._files.training_set()
        self.test = self._files.test_set(self.train.schema)

    def tree(self, options: Options) -> DecisionTree:
        """Return the tree for the training set under some options."""
        return train_quickly(self.train, options)

    def report(self, options: Options) -> dict[str, Any]:
        """Return what `dtree evaluate` finds under some options."""
        return summarize([measure(self.tree(options), self.test)])

    def by_limit(self, by: str) -> list[Point]:
        """Return the curve by the named limit."""
        return curves.curve([curves.limit_trial(self.train, self.test, self.options, by)])

    @cached_property
    def by_depth(self) -> list[Point]:
        """Return the curve by depth. Its last point is the full tree."""
        return self.by_limit("depth")

    @cached_property
    def by_size(self) -> list[Point]:
        """Return the curve by the number of training rows."""
        return curves.curve([curves.size_trial(self.train, self.test, self.options)])

    @cached_property
    def auto(self) -> Options:
        """Return the options that `--auto` chooses."""
        return choose_options(self.train, {}, seed=1)

    @property
    def noise(self) -> float:
        """Return one standard error of the full tree's test accuracy."""
        return standard_error(self.by_depth[-1].test, len(self.test))

    def duel(self, options: Options) -> Duel:
        """Return how the tree under some options does against the full tree on the test set."""
        return self._duel(options, [(self.train, self.test)])

    def cross_duel(self, options: Options) -> Duel:
        """Return the same for some options, but over folds of the training file."""
        folds = Folds(range(len(self.train)), self.train.labels, FOLDS, seed=1)
        divisions = (folds[fold] for fold in range(FOLDS))
        return self._duel(
            options,
            ((self.train.subset(train), self.train.subset(test)) for train, test in divisions),
        )

    def _duel(self, options: Options, trials: Iterable[tuple[Dataset, Dataset]]) -> Duel:
        """Return how some options do against the full tree, over trials' training and test sets."""
        outcomes = []
        for train, test in trials:
            first, second = (
                train_quickly(train, each).predict(test) for each in (options, self.options)
            )
            outcomes += [(a == c) - (b == c) for a, b, c in zip(first, second, test.classes())]
        return Duel(outcomes.count(1), outcomes.count(-1), len(outcomes))
