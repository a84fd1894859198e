"""A small training table, with the test rows that every honest program must label alike."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from dtree.grading.tables.chance import Chance
from dtree.grading.tables.header import Header, Row
from dtree.grading.trees.node_rows import TrainingSet
from dtree.grading.trees.readings import every_pair
from dtree.grading.trees.right_trees import RightTrees
from dtree.grading.trees.variants import ThresholdRule, Variant
from dtree.id3.node import Node
from dtree.id3.options import Options
from dtree.id3.splits import ThresholdSplit
from dtree.tree import DecisionTree

_MIXED_ROWS = 20
_NEARBY = (0, 0.25, -0.25)  # Test values lie on a threshold, and this far to either side.


class SmallTable(NamedTuple):
    """The `train` rows, a `depth` limit or None, the `test` rows, and their right `labels`."""

    train: list[Row]
    depth: int | None
    test: list[Row]
    labels: list[str]

    def with_test_rows(self, row_numbers: Sequence[int]) -> "SmallTable":
        """Return this table with only the test rows that have these `row_numbers`."""
        test = [self.test[number] for number in row_numbers]
        labels = [self.labels[number] for number in row_numbers]
        return SmallTable(self.train, self.depth, test, labels)


def small_table(header: Header, train: list[Row], depth: int | None) -> SmallTable | None:
    """Find test rows for a training table.

    Args:
        header: The attributes and the class.
        train: The training rows.
        depth: The depth limit, if there is one.

    Returns:
        The table. It is None if no test row has a sure label, or if the tree is a single leaf,
        which the course's data never gives a program to print.
    """
    if not train:
        return None
    data = header.dataset(train)
    root = DecisionTree(depth).train(data).root
    if root.split is None:
        return None

    trial_rows = _trial_rows(header, train, root)
    trial_data = header.dataset(trial_rows)
    training = TrainingSet(data, Options(depth), lambda: None)
    # Gather every label that any honest program could give each trial row. Its thresholds lie
    # between those that every reading tries and those that any reading tries.
    possible: list[set[int]] = [set() for _ in trial_rows]
    for at_each_node in (False, True):
        widest = Variant(ThresholdRule(_pairs_of_any_reading, at_each_node))
        narrowest = Variant(ThresholdRule(_pairs_of_every_reading, at_each_node))
        trees = RightTrees(training, trial_data, widest, narrowest)
        for codes, more_codes in zip(possible, trees.possible_labels()):
            codes |= more_codes

    classes = header.target.values
    test: list[Row] = []
    labels = []
    for row, codes in zip(trial_rows, possible):
        if len(codes) == 1:  # Only a row with one possible label is a fair test.
            labels.append(classes[codes.pop()])
            # The class in the test file takes turns, so that copying it cannot pass for learning.
            test.append([*row[:-1], classes[len(test) % 2]])
    return SmallTable(train, depth, test, labels) if test else None


def _trial_rows(header: Header, train: list[Row], root: Node) -> list[Row]:
    """List the rows that may become test rows.

    Args:
        header: The attributes and the class.
        train: The training rows.
        root: The root of their tree.

    Returns:
        The training rows, rows on and near each threshold, and random mixtures, each only once.
    """
    rows = list(train)
    for node, row_numbers in root.visit(header.dataset(train)):
        if isinstance(node.split, ThresholdSplit):
            column = header.attributes.index(node.split.attribute)
            for number in (row_numbers[0], row_numbers[-1]):
                for distance in _NEARBY:
                    row = train[number].copy()
                    row[column] = max(node.split.threshold + distance, 0)
                    rows.append(row)

    chance = Chance("mixtures")
    for _ in range(_MIXED_ROWS):
        rows.append([chance.one_of(train)[column] for column in range(len(train[0]))])
    by_cells = {tuple(row[:-1]): row for row in rows}
    return list(by_cells.values())


def _classes_by_value(values: Sequence[Any], labels: Sequence[Any]) -> dict[Any, set[Any]]:
    """Return the `labels` that go with each of the `values`, lowest value first."""
    classes: dict[Any, set[Any]] = {value: set() for value in sorted(values)}
    for value, label in zip(values, labels):
        classes[value].add(label)
    return classes


def _pairs_of_any_reading(values: Sequence[Any], labels: Sequence[Any]) -> list[tuple[Any, Any]]:
    """Return the pairs that give a threshold in some reading, for these `values` and `labels`."""
    classes = _classes_by_value(values, labels)
    equal_pairs = [(value, value) for value in classes if len(classes[value]) > 1]
    return every_pair(values, labels) + equal_pairs


def _pairs_of_every_reading(values: Sequence[Any], labels: Sequence[Any]) -> list[tuple[Any, Any]]:
    """Return the pairs that give a threshold in all readings, for these `values` and `labels`."""
    classes = _classes_by_value(values, labels)
    # If the two values share no class, the class changes there however equal values are sorted.
    return [
        (lower, upper)
        for lower, upper in pairwise(classes)
        if classes[lower].isdisjoint(classes[upper])
    ]
