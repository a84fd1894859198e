"""Scoring many smaller trees by cutting one large one, in place of learning each."""

from collections.abc import Iterable, Iterator

from dtree.data.dataset import Dataset
from dtree.id3.node import Node
from dtree.id3.options import Options
from dtree.id3.pruning import final_leaves, stays_split
from dtree.tree import train_quickly

# One tree's right answers on its training rows and on the test rows, and its number of leaves.
Score = tuple[int, int, int]


class CuttableTree:
    """An unpruned tree that knows how each of its nodes would do as a leaf."""

    def __init__(self, train: Dataset, test: Dataset, options: Options) -> None:
        """Grow the tree for `train` under `options`, and send the rows of `test` down it."""
        tree = train_quickly(train, options._replace(prune=False))
        truth = test.classes()
        self.root = tree.root
        self.test_rows = len(truth) - truth.count(None)
        self._hits = {
            node: [truth[row] for row in rows].count(node.label)
            for node, rows in tree.root.visit(test)
        }

    def scores(self, settings: Iterable[Options]) -> Iterator[Score]:
        """Yield the score under each of `settings`, whose limits never get tighter."""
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
            train, test, leaves = (now - old + new for now, old, new in zip(score, lost, won))
            score, frontier = (train, test, leaves), waiting
            yield score

    def _as_leaves(self, nodes: list[Node]) -> Score:
        """Return the score of `nodes` as leaves."""
        train = sum([max(node.counts) for node in nodes])
        return train, sum([self._hits.get(node, 0) for node in nodes]), len(nodes)
