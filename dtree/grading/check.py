"""The verdict on a submission: the reading that explains its tree, or else its faults and slip."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from dtree.data.dataset import Dataset
from dtree.data.schema import Schema
from dtree.errors import DtreeError, FileError, plural
from dtree.files import read_text
from dtree.formats.tree_reader import parse_tree
from dtree.formats.tree_text import labels_text, tree_text
from dtree.grading.interpret import Fault, WrittenTree
from dtree.grading.labels import check_labels, label_lines
from dtree.grading.positions import TrainingSet
from dtree.grading.review import OWN_READINGS, Review
from dtree.grading.variants import (
    LABEL_SLIPS,
    READINGS,
    SLIPS,
    UNSTABLE_SORT,
    Slip,
    Thresholds,
    Variant,
)
from dtree.id3.options import Options
from dtree.tree import DecisionTree, learn

MOST_VARIED_CELLS = 50_000  # Other readings and slips need the plain search.
_NO_NEW_SEARCH = {"extra_depth", "swapped", "minority"}
_MOST_FAULTS = 50


class Verdict(NamedTuple):
    """What was found in a tree and its labels. With no faults, they are right."""

    faults: list[Fault] = []
    reading: str | None = None  # If the tree is right, and not by our own reading.
    slip: Slip | None = None
    labels_checked: bool = False  # If so, the tree is right, and any faults are the labels'.
    review: Review | None = None


def read_submitted(path: str) -> str | Fault:
    """Return the text of a submitted file, or the fault that it cannot be read."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            return Fault(1, "unreadable", "it is not an ordinary file")
        return read_text(path)
    except FileError as error:
        return Fault(error.line or 1, "unreadable", error.cause)
    except MemoryError:
        return Fault(1, "unreadable", "it is too large")


class Checker:
    """The data and options that submissions are held to."""

    def __init__(
        self,
        train: Dataset,
        options: Options,
        read_test: Callable[[Schema], Dataset],
        one_rule: bool = False,
    ) -> None:
        """Hold trees to training rows and options, and labels to the test rows that are read.

        With one rule, thresholds must be found just as the options say.
        """
        self.train, self.options = train, options
        self._read_test = cache(lambda names: read_test(train.schema.only(names)))
        self._varies = train.cells <= MOST_VARIED_CELLS and options.criterion == "gain"
        self.readings = (
            {"": OWN_READINGS[options.thresholds]} if one_rule or not self._varies else READINGS
        )

        @cache
        def training_set(first_row: int) -> TrainingSet:
            """Return the training set from this row on."""
            rows = (
                train.subset(range(first_row, len(train))) if 0 < first_row < len(train) else train
            )
            return TrainingSet(rows, options, self._whole_test)

        self._training_set = training_set

    def _whole_test(self) -> Dataset | None:
        """Return all the columns of the test rows, if they can be read."""
        with suppress(DtreeError):
            return self._read_test(frozenset(self.train.columns))
        return None

    def test_set(self, names: frozenset[str] = frozenset()) -> Dataset:
        """Return the test rows with at least the attributes that have these names."""
        return (self._varies and self._whole_test()) or self._read_test(names)

    @cached_property
    def _ours(self) -> tuple[DecisionTree, str]:
        """Return our own tree, and its text."""
        root = learn(self._training_set(0).search)
        return DecisionTree.from_options(self.options, (root, self.train.schema)), tree_text(root)

    def our_output(self) -> tuple[str, str]:
        """Return the text of our own .tree and .labels files."""
        tree, text = self._ours
        names = frozenset(each.name for each in tree.needed_schema().attributes)
        return text, labels_text(tree.predict(self.test_set(names)))

    def judge(self, tree: str | Fault, labels: str | Fault | None = None) -> Verdict:
        """Return the verdict on the text of a tree and of any labels, which may be unreadable."""
        if isinstance(tree, Fault):
            return Verdict([tree])
        if tree == self._ours[1] and (labels is None or (tree, labels) == self.our_output()):
            return Verdict(labels_checked=labels is not None)
        try:
            verdict = self.judge_tree(WrittenTree(parse_tree("", tree)))
        except FileError as error:
            return Verdict([Fault(error.line or 1, "unreadable", error.cause)])
        except MemoryError:
            return Verdict([Fault(1, "unreadable", "it is too large")])
        if verdict.faults or labels is None or verdict.review is None:
            return verdict
        if isinstance(labels, Fault):
            return verdict._replace(faults=[labels], labels_checked=True)
        review = verdict.review
        test = self.test_set(
            frozenset(each.move.split.attribute.name for each in review.decisions.values())
        )
        lines = label_lines(labels, len(test))
        faults = check_labels(lines, review, test)
        fitting = (
            each
            for each in LABEL_SLIPS
            if not check_labels(lines, review, test, each.of(Variant()).predicts)
        )
        return verdict._replace(
            faults=faults, slip=next(fitting, None) if faults else None, labels_checked=True
        )

    def judge_tree(self, tree: WrittenTree) -> Verdict:
        """Return the verdict on a tree: the first reading that explains it all, or else a slip."""
        for name, reading in self.readings.items():
            if review := self.explains(reading, tree):
                return Verdict(
                    [], "; ".join(filter(None, [name, *review.remarks])) or None, review=review
                )
        slip, reading = self._find_slip(tree)
        # Word the faults by the reading that the student seems to follow.
        found = [
            (list(islice(review.faults(), _MOST_FAULTS)), review)
            for each in ([reading] if slip else self.readings.values())
            for review in self.reviews(each, tree)
        ]
        faults, review = max(found, key=lambda pair: pair[1].passed)
        return Verdict(faults, None, slip, review=review)

    def _find_slip(self, tree: WrittenTree) -> tuple[Slip | None, Variant]:
        """Return the first slip that explains a tree, and the reading in which it was made."""
        slips = [each for each in SLIPS if self._varies or each.changes.keys() <= _NO_NEW_SEARCH]
        for reading in self.readings.values():
            if fitting := [each for each in slips if self.explains(each.of(reading), tree)]:
                advice = dict.fromkeys(
                    each.advice for each in fitting
                )  # A small tree fits several.
                return fitting[0]._replace(advice=". Or: ".join(advice)), reading
        for reading in Variant(), Variant(Thresholds(at_each_node=True)):
            if self.readings is READINGS and self.explains(UNSTABLE_SORT.of(reading), tree):
                return UNSTABLE_SORT, reading
        return None, Variant()

    def explains(self, variant: Variant, tree: WrittenTree) -> Review | None:
        """Return a review in which a variant finds no fault with a tree, if there is one."""
        return next((each for each in self.reviews(variant, tree) if not any(each.faults())), None)

    def reviews(self, variant: Variant, tree: WrittenTree) -> Iterator[Review]:
        """Yield a review of a tree under a variant, for each order that its counts may be in."""
        training = self._training_set(variant.first_row)
        counts, backwards = training.root.counts, tree.root.counts[::-1]
        if tree.root.counts == counts or backwards != counts:
            yield Review(tree, training, variant, backwards=False)
        if backwards == counts:
            yield Review(tree, training, variant, backwards=True)


def verdict_lines(verdict: Verdict, tree: str, labels: str, brief: bool = False) -> list[str]:
    """Return a verdict on the tree and labels at these paths: each fault, or if brief a line."""
    reading = f" (reading: {verdict.reading})" if verdict.reading else ""
    if not verdict.faults:
        return [f"{tree}: ok{', and so are its labels' * verdict.labels_checked}{reading}"]
    start = f"{tree}: the tree is right, but {labels}" if verdict.labels_checked else tree
    lines = [f"{start}:{fault.line}: {fault.message}" for fault in verdict.faults]
    slip = [f"Likely slip: {verdict.slip.advice}."] if verdict.slip else []
    if brief:
        more = f" (and {plural(len(lines) - 1, 'more fault')})" * (len(lines) > 1)
        return [". ".join([lines[0] + more, *slip])]
    return lines + slip
