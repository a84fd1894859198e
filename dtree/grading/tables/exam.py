"""An *exam*: fresh data on which every honest reading gives one tree, and every slip another.

Rows start with random cells, and labels that follow a rough rule. They are then mended until their
tree has no tie, and each threshold lies between two values that are neighbours in the whole
training set. fairness.py has the last word on the result.
"""

import os
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from dtree.dataset import Dataset
from dtree.errors import DtreeError
from dtree.grading.tables.chance import Chance
from dtree.grading.tables.fairness import is_fair
from dtree.grading.tables.header import Header, Row
from dtree.id3.node import Node
from dtree.id3.options import Options
from dtree.id3.splits import ThresholdSplit
from dtree.tree import choose_search, train_quickly

_TRAINING_ROWS = 200
_TEST_ROWS = 60
_MOST_ATTEMPTS = 300
_MOST_MENDINGS = 25
_MOST_ATTRIBUTES = 100


class Exam(NamedTuple):
    """The rows of the two files."""

    train: list[Row]
    test: list[Row]


def random_seed() -> int:
    """Return a seed that nobody can guess."""
    return int.from_bytes(os.urandom(4), "big")


def make_exam(header: Header, seed: int) -> Exam:
    """Return an exam with the attributes of `header`, or raise an error if none is found.

    The same `seed` always gives the same exam.
    """
    if len(header.attributes) > _MOST_ATTRIBUTES:
        raise DtreeError(f"{header.path}: an exam can have at most {_MOST_ATTRIBUTES} attributes")
    chance = Chance(f"exam {seed}")
    for _ in range(_MOST_ATTEMPTS):
        rows = _rough_rows(header, chance)
        if not _mend_until_clear(header, rows):
            continue
        _make_values_whole(header, rows, chance)
        exam = Exam(rows, _test_rows(header, rows, chance))
        if is_fair(header.dataset(exam.train), header.dataset(exam.test)):
            return exam
    raise DtreeError(
        f"{header.path}: under this header, no exam was found that shows every known slip;"
        " one with about three numeric and two nominal attributes, or more, does best"
    )


def _rough_rows(header: Header, chance: Chance) -> list[Row]:
    """Return random rows with the attributes of `header`, drawn from `chance`.

    The class of a row is the sign of a weighted sum of its cells, so there is a tree to learn.
    """
    weights = _weights(header, chance)
    rows = []
    for _ in range(_TRAINING_ROWS):
        row: Row = []
        total = 0
        for attribute, weight in zip(header.attributes, weights):
            fraction = chance.fraction()
            total += round(1000 * weight * (fraction - 0.5))
            if attribute.numeric:
                row.append(fraction)
            else:
                row.append(attribute.values[int(fraction * len(attribute.values))])
        row.append(header.target.values[1 if total > 0 else 0])
        rows.append(row)
    return rows


def _weights(header: Header, chance: Chance) -> list[float]:
    """Return how much each attribute of `header` matters to the class, drawn from `chance`.

    Only a few matter, so that the tree uses them more than once. The last is one of them, to show
    up a loop that stops short of it.
    """
    shuffled = chance.shuffled(header.attributes)
    numeric = [attribute for attribute in shuffled if attribute.numeric]
    nominal = [attribute for attribute in shuffled if not attribute.numeric]
    important = [header.attributes[-1], *numeric[:3], *nominal[: 4 - len(numeric[:3])]]
    weights = []
    for attribute in header.attributes:
        weight = (1 + chance.fraction()) * chance.one_of([1, -1])
        weights.append(weight if attribute in important else 0)
    return weights


def _mend_until_clear(header: Header, rows: list[Row]) -> bool:
    """Mend the `rows` again and again, and return whether they end up needing no more.

    `header` declares their attributes.
    """
    for _ in range(_MOST_MENDINGS):
        if not _mend(header, rows):
            return True
    return False


def _mend(header: Header, rows: list[Row]) -> bool:
    """Grow the tree of some rows, and change them wherever honest programs could disagree.

    Args:
        header: The attributes and the class.
        rows: The training rows, which are changed in place.

    Returns:
        Whether any row changed. If so, the tree may now be different, and needs another look.
    """
    search = choose_search(header.dataset(rows), Options(), hurry=True)
    changed = False
    pending = [search.all_rows]
    while pending:
        node_rows = pending.pop()
        counts = search.class_counts(node_rows)
        if max(counts) == sum(counts):
            continue
        here = [rows[number] for number in search.row_numbers(node_rows)]
        tied = search.best_candidates(node_rows)

        # A tie in gain, or a branch of under two rows, is settled by making this node pure.
        branches = search.divide(node_rows, tied[0]) if len(tied) == 1 else []
        sizes = [sum(search.class_counts(branch)) for branch in branches]
        if len(tied) != 1 or min(sizes) < 2:
            for row in here:
                row[-1] = Node.leaf(counts, header.target.values).label
            changed = True
            continue
        if counts[0] == counts[1]:  # Under a depth limit, this node's label would be a tie.
            rows.remove(here[0])
            return True  # The row numbers in `search` are now out of date.

        split = tied[0].split
        if isinstance(split, ThresholdSplit):
            column = header.attributes.index(split.attribute)
            in_order = sorted(here, key=lambda row: row[column])
            just_below = in_order[sizes[0] - 1]
            just_above = in_order[sizes[0]]
            if _make_neighbours(rows, column, just_below, just_above):
                changed = True
        pending += branches
    return changed


def _make_neighbours(rows: list[Row], column: int, lower: Row, upper: Row) -> bool:
    """Lower one cell until no value of its column lies between it and another.

    Thresholds that are found once, and those found again at each node, then agree.

    Args:
        rows: All the training rows.
        column: The position of a numeric attribute.
        lower: The node's row just below the threshold.
        upper: The node's row just above it, whose cell may be changed.

    Returns:
        Whether the cell had to change.
    """
    lower_value = float(lower[column])
    values = [float(row[column]) for row in rows]
    next_value = min(value for value in values if value > lower_value)
    if next_value == upper[column]:
        return False
    upper[column] = (lower_value + next_value) / 2
    return True


def _numeric_decisions(data: Dataset) -> Iterator[tuple[ThresholdSplit, list[int]]]:
    """Yield each numeric split in the tree of `data`, with the numbers of its rows."""
    for node, row_numbers in train_quickly(data, Options()).root.visit(data):
        if isinstance(node.split, ThresholdSplit):
            yield node.split, list(row_numbers)


def _make_values_whole(header: Header, rows: list[Row], chance: Chance) -> None:
    """Replace the values of each numeric attribute by whole numbers in the same order.

    One threshold of each attribute falls between 998 and 1001. Those are not neighbours as text,
    which shows up a program that sorts numbers as text.

    Args:
        header: The attributes and the class.
        rows: The training rows, which are changed in place.
        chance: Chooses the step from each value to the next.
    """
    decisions = _numeric_decisions(header.dataset(rows))
    thresholds = {split.attribute: split.threshold for split, _ in decisions}
    for column, attribute in enumerate(header.attributes):
        if not attribute.numeric:
            continue
        in_order = sorted(rows, key=lambda row: row[column])
        rows_below = sum(float(row[column]) <= thresholds.get(attribute, 0.5) for row in rows)
        steps = [chance.one_of([2, 3, 4]) for _ in rows]
        steps[rows_below] = 3
        start = 998 - sum(steps[:rows_below])
        for row, distance in zip(in_order, accumulate(steps)):
            row[column] = float(start + distance)


def _test_rows(header: Header, rows: list[Row], chance: Chance) -> list[Row]:
    """Make the test rows of an exam.

    Args:
        header: The attributes and the class.
        rows: The training rows.
        chance: Makes the random choices.

    Returns:
        A row on each threshold, to show up < for <=, among random mixtures of training cells.
    """
    data = header.dataset(rows)
    test = []
    for split, row_numbers in _numeric_decisions(data):
        row = rows[chance.one_of(row_numbers)].copy()
        row[header.attributes.index(split.attribute)] = split.threshold
        test.append(row)
    while len(test) < _TEST_ROWS:
        test.append([chance.one_of(rows)[column] for column in range(len(rows[0]))])

    predicted = train_quickly(data, Options()).predict(header.dataset(test))
    for row, label in zip(test, predicted):
        if chance.fraction() < 0.7:  # The others keep a class that is as good as random.
            row[-1] = label
    return chance.shuffled(test)
