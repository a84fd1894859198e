"""Scoring many smaller trees by cutting one large one, in place of learning each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dtree.dataset import Dataset
from dtree.experiments.scores import reached_counts
from dtree.id3.node import Node
from dtree.id3.options import Options
from dtree.id3.pruning import final_leaves, stays_split
from dtree.tree import DecisionTree, choose_search, learn


class Score(NamedTuple):
    """One tree's right answers on its training rows and on the test rows, and its leaves."""

    train_correct: int
    test_correct: int
    leaves: int


class CuttableTree:
    """An unpruned tree that knows how each of its nodes would do as a leaf."""

    def __init__(self, train: Dataset, test: Dataset, options: Options) -> None:
        """Grow the tree for `train` under the `options`, and send the `test` rows down it."""
        self.root = learn(choose_search(train, options, hurry=True), unpruned=True)
        tree = DecisionTree.from_options(options, (self.root, train.schema))
        self._class_codes = train.target.codes
        self._test_counts = reached_counts(self.root, tree.conform(test, scored=True))
        self.test_rows = sum(self._test_counts[self.root])

    def scores(self, settings: Iterable[Options]) -> Iterator[Score]:
        """Yield the score under each of the `settings`, whose limits must never get tighter."""
        # A curve by depth can have thousands of points. So the tree is opened up step by step,
        # and only the nodes that have just been split are scored again.
        score = self._as_leaves([self.root])
        unopened = [(self.root, 0)]
        for options in settings:
            if options.prune or options.counts_leaves:  # Pruning has to see the whole tree.
                yield self._as_leaves(final_leaves(self.root, options))
                continue
            opened, unopened = _open_up(unopened, options)
            lost = self._as_leaves(opened)
            won = self._as_leaves([child for node in opened for child in node.children])
            score = Score(
                score.train_correct - lost.train_correct + won.train_correct,
                score.test_correct - lost.test_correct + won.test_correct,
                score.leaves - lost.leaves + won.leaves,
            )
            yield score

    def _as_leaves(self, nodes: list[Node]) -> Score:
        """Return the score of the `nodes` as leaves."""
        train_correct = 0
        test_correct = 0
        for node in nodes:
            code = self._class_codes[node.label]
            train_correct += node.counts[code]
            if node in self._test_counts:
                test_correct += self._test_counts[node][code]
        return Score(train_correct, test_correct, len(nodes))


def _open_up(
    unopened: list[tuple[Node, int]], options: Options
) -> tuple[list[Node], list[tuple[Node, int]]]:
    """Split as many more nodes as some limits allow.

    Args:
        unopened: The nodes that have been leaves so far, each with its depth.
        options: The limits.

    Returns:
        The nodes that are split now, and the new `unopened`: those that looser limits could split.
    """
    opened = []
    still_unopened = []
    pending = list(unopened)
    while pending:
        node, depth = pending.pop()
        if stays_split(node, depth, options):
            opened.append(node)
            pending += [(child, depth + 1) for child in node.children]
        elif node.split:
            still_unopened.append((node, depth))
    return opened, still_unopened
