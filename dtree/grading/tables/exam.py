"""Fresh data on which every honest reading gives one tree, and every slip another.

Rows start with random labels that follow a rough rule. They are then mended until their tree has
no tie, and each threshold lies between two values that are neighbours in the whole training set.
"""

import random
from itertools import accumulate
from typing import Any, NamedTuple

from dtree.data.attribute import Attribute, number_text
from dtree.dataset import Dataset
from dtree.formats.tree_reader import parse_tree
from dtree.grading.trees.checker import Checker
from dtree.grading.trees.labels import follow_tree, label_fault
from dtree.grading.trees.readings import READINGS
from dtree.grading.trees.slips import TREE_SLIPS
from dtree.grading.trees.submitted_tree import SubmittedTree
from dtree.id3.node import Node
from dtree.id3.options import Options
from dtree.id3.splits import ThresholdSplit
from dtree.tree import DecisionTree, choose_search

DEPTH = 3  # Slips that do not show in the full tree show at this depth.

_ATTRIBUTES = [
    Attribute("water"),
    Attribute("soil", ["clay", "loam", "sand"]),
    Attribute("light"),
    Attribute("fed", ["often", "seldom"]),
    Attribute("height"),
]
_CLASS = Attribute("class", ["negative", "positive"])
_TRAINING_ROWS, _TEST_ROWS, _MOST_MENDINGS = 200, 60, 25

Row = dict[str, Any]


class Exam(NamedTuple):
    """The rows of the two files."""

    train: list[Row]
    test: list[Row]


def make_exam(seed: int) -> Exam:
    """Return the verified exam for a seed."""
    chance = random.Random(
        f"exam {seed}"
    )  # Only its random() is used: that is the same on every Python.
    while True:
        rows = _rough_rows(chance)
        if any(not _mend(rows) for _ in range(_MOST_MENDINGS)):
            _round_values(rows, chance)
            if _is_fair(exam := Exam(rows, _test_rows(rows, chance))):
                return exam


def arff_text(name: str, rows: list[Row]) -> str:
    """Return the ARFF file with this name and rows, with nothing that a simple parser lacks."""
    lines = [f"@relation {name}"]
    for each in *_ATTRIBUTES, _CLASS:
        lines.append(
            f"@attribute {each.name} "
            + ("numeric" if each.numeric else "{" + ", ".join(each.values) + "}")
        )
    cells = (
        [each if isinstance(each, str) else number_text(each) for each in row.values()]
        for row in rows
    )
    return "\n".join([*lines, "@data", *map(",".join, cells)]) + "\n"


def _dataset(rows: list[Row]) -> Dataset:
    """Return rows as a data set."""
    columns = [[row[each.name] for row in rows] for each in _ATTRIBUTES]
    return Dataset(_ATTRIBUTES, columns, _CLASS, [row[_CLASS.name] for row in rows])


def _rough_rows(chance: random.Random) -> list[Row]:
    """Return random rows, whose class follows a random weighted sum of their cells."""
    weights, rows = (
        [(1 + chance.random()) * (1 if chance.random() < 0.5 else -1) for _ in _ATTRIBUTES],
        [],
    )
    for _ in range(_TRAINING_ROWS):
        shares = [chance.random() for _ in _ATTRIBUTES]
        row: Row = {
            each.name: share if each.numeric else each.values[int(share * len(each.values))]
            for each, share in zip(_ATTRIBUTES, shares)
        }
        is_high = (
            sum(round(1000 * weight * (share - 0.5)) for weight, share in zip(weights, shares)) > 0
        )
        rows.append({**row, _CLASS.name: _CLASS.values[is_high]})
    return rows


def _mend(rows: list[Row]) -> bool:
    """Change the rows wherever their tree is open to doubt. Return whether any were changed."""
    search, changed = choose_search(_dataset(rows), Options(), hurry=True), False
    pending = [search.all_rows]
    for reaching in pending:
        counts = search.class_counts(reaching)
        if not all(counts):
            continue
        here, best = (
            [rows[at] for at in search.row_numbers(reaching)],
            search.best_candidates(reaching),
        )
        split = best[0].split if len(best) == 1 else None
        branches = search.divide(reaching, best[0]) if split else []
        sizes = [sum(search.class_counts(branch)) for branch in branches]
        if split is None or min(sizes) < 2:  # A tie in gain, or a thin branch: make this a leaf.
            for row in here:
                row[_CLASS.name] = Node.leaf(counts, _CLASS.values).label
            changed = True
            continue
        if counts[0] == counts[1]:
            rows.remove(here[0])
            return True
        if isinstance(split, ThresholdSplit):
            name = split.attribute.name
            lower, upper = sorted(here, key=lambda row: row[name])[sizes[0] - 1 : sizes[0] + 1]
            if (next_value := min(row[name] for row in rows if row[name] > lower[name])) < upper[
                name
            ]:
                upper[name], changed = (lower[name] + next_value) / 2, True
        pending += branches
    return changed


def _decisions(rows: list[Row]) -> list[tuple[ThresholdSplit, list[Row]]]:
    """Return each numeric split in the tree of some rows, with the rows that reach it."""
    data = _dataset(rows)
    return [
        (node.split, [rows[at] for at in reaching])
        for node, reaching in DecisionTree().train(data).root.visit(data)
        if isinstance(node.split, ThresholdSplit)
    ]


def _round_values(rows: list[Row], chance: random.Random) -> None:
    """Give the rows whole values in the same order, with random steps between them.

    One threshold of each attribute falls between 998 and 1001, which are not neighbours as text.
    """
    thresholds = {split.attribute.name: split.threshold for split, _ in _decisions(rows)}
    for name in (each.name for each in _ATTRIBUTES if each.numeric):
        in_order = sorted(rows, key=lambda row: row[name])
        below = sum(row[name] <= thresholds.get(name, 0.5) for row in rows)
        steps = [3 if at == below else 2 + int(3 * chance.random()) for at in range(len(rows))]
        for row, value in zip(in_order, accumulate(steps)):
            row[name] = float(value + 998 - sum(steps[:below]))


def _test_rows(rows: list[Row], chance: random.Random) -> list[Row]:
    """Return test rows for training rows: one right on each threshold, and the rest at random."""

    def any_of(choices: list[Row]) -> Row:
        """Return one of the choices."""
        return choices[int(chance.random() * len(choices))]

    test = [
        {**any_of(here), split.attribute.name: split.threshold} for split, here in _decisions(rows)
    ]
    test += [{name: any_of(rows)[name] for name in rows[0]} for _ in range(_TEST_ROWS - len(test))]
    for row, label in zip(test, DecisionTree().train(_dataset(rows)).predict(_dataset(test))):
        if chance.random() < 0.7:  # The others keep a class that is as good as random.
            row[_CLASS.name] = label
    return sorted(test, key=lambda _: chance.random())


def _is_fair(exam: Exam) -> bool:
    """Return whether each slip changes an exam's output, and each reading gives it with no tie."""
    train, test = _dataset(exam.train), _dataset(exam.test)
    checkers = [Checker(train, Options(depth), lambda _: test) for depth in (None, DEPTH)]
    outputs = [(str(checker.our_tree), checker.our_labels()) for checker in checkers]
    trees = [SubmittedTree(parse_tree("", text)[0], train.schema) for text, _ in outputs]
    for reading in READINGS.values():
        for slip in reversed(TREE_SLIPS):
            if all(
                checker.explained_by(slip.made_in(reading), tree)
                for checker, tree in zip(checkers, trees)
            ):
                return False
        review = checkers[0].explained_by(reading, trees[0])
        if review is None or any(len(set(each.counts)) == 1 for each in review.rows.values()):
            return False
        for node, decision in review.decisions.items():
            position, split = review.rows[node], decision.division.split
            if len(position.best) > 1 or len(decision.possible_splits) > 1:
                return False
            if isinstance(split, ThresholdSplit):  # No other threshold may divide the rows alike.
                values = [train.column(split.attribute)[row] for row in position.row_numbers]
                lower, upper = sorted(values)[sum(decision.division.candidate.branches[0]) - 1 :][
                    :2
                ]
                if (
                    sum(
                        lower <= each < upper
                        for each in position.thresholds(split.attribute, reading.thresholds)
                    )
                    > 1
                ):
                    return False
    assert review
    labels = outputs[0][1].split()
    strict_ends = follow_tree(trees[0], review, test, strict=True)
    return labels != test.classes() and label_fault(labels, strict_ends, test) is not None
