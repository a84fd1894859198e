"""Scoring many smaller trees by cutting one large one, in place of learning each."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from operator import ne
from typing import NamedTuple

from dtree.dataset import Dataset
from dtree.experiments.scores import area_under_curve, rankings, reached_counts
from dtree.id3.estimates import probabilities
from dtree.id3.node import Node
from dtree.id3.options import Options
from dtree.id3.pruning import final_leaves, stays_split
from dtree.tree import train_quickly


class Score(NamedTuple):
    """One tree's right answers on its training rows and on the test rows, and its leaves."""

    train: int
    test: int
    leaves: int


class CuttableTree:
    """An unpruned tree that knows how each of its nodes would do as a leaf."""

    def __init__(self, train: Dataset, test: Dataset, options: Options) -> None:
        """Grow the tree for training rows under options, and send the test rows down it."""
        unmerged = "accuracy" if options.metric == "accuracy" else "auc"
        tree = train_quickly(train, options._replace(prune=False, metric=unmerged))
        self.root, self._codes = tree.root, tree.target.codes
        self._reached = reached_counts(tree.root, tree.conform(test, scored=True))
        self.test_rows = sum(self._reached[self.root])

    def scores(self, settings: Iterable[Options]) -> Iterator[Score]:
        """Yield the score under each of some settings, whose limits never get tighter."""
        score, frontier = self._as_leaves([self.root]), [(self.root, 0)]
        for options in settings:
            if options.prune:
                yield self._as_leaves(final_leaves(self.root, options))
                continue
            opened, waiting = [], []  # Only the leaves so far can change.
            for node, depth in frontier:
                if stays_split(node, depth, options):
                    opened.append(node)
                    frontier += [(child, depth + 1) for child in node.children]
                elif node.split:
                    waiting.append((node, depth))
            lost = self._as_leaves(opened)
            won = self._as_leaves([child for node in opened for child in node.children])
            score = Score(*(now - old + new for now, old, new in zip(score, lost, won)))
            frontier = waiting
            yield score

    def _as_leaves(self, nodes: list[Node]) -> Score:
        """Return the score of some nodes as leaves."""
        codes, reached = self._codes, self._reached
        train = sum([node.counts[codes[node.label]] for node in nodes])
        test = sum([reached[node][codes[node.label]] for node in nodes if node in reached])
        return Score(train, test, len(nodes))

    def areas(self, settings: Iterable[Options]) -> Iterator[tuple[float, int]]:
        """Yield under each of some settings the AUC on the test rows, and the changes of label."""
        estimates = cache(
            lambda smoothing: probabilities(self.root, Options(metric="auc", smoothing=smoothing))
        )
        leaves_of = cache(partial(final_leaves, self.root))
        for options in settings:
            its, leaves = estimates(options.smoothing), leaves_of(options._replace(smoothing=0))
            tested = ((its[leaf], self._reached[leaf]) for leaf in leaves if leaf in self._reached)
            labels = [its[leaf].index(max(its[leaf])) for leaf in leaves]
            yield area_under_curve(rankings(tested)) or 0.5, sum(map(ne, labels, labels[1:]))
