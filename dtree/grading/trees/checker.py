"""The checker: find the honest reading that explains a submitted tree, or else its faults."""

from collections.abc import Callable, Iterable
from functools import cached_property

from dtree.data.schema import Schema
from dtree.dataset import Dataset
from dtree.errors import DtreeError, FileError
from dtree.explaining.every_node import require_entropy
from dtree.formats.tree_reader import WrittenNode, parse_tree
from dtree.formats.tree_text import labels_text, tree_text
from dtree.grading.trees.faults import Fault, FaultFound, unreadable
from dtree.grading.trees.labels import follow_tree, label_codes, label_fault, label_lines
from dtree.grading.trees.node_rows import TrainingSet
from dtree.grading.trees.other_data import other_data_fault
from dtree.grading.trees.readings import OWN_READINGS, READINGS
from dtree.grading.trees.right_trees import RightTrees
from dtree.grading.trees.slips import STRICT_LESS, TREE_SLIPS, TRUE_LABELS, Slip, other_depth_limit
from dtree.grading.trees.submitted_tree import SubmittedTree
from dtree.grading.trees.tree_check import Findings, TreeCheck
from dtree.grading.trees.variants import Variant
from dtree.grading.trees.verdict import Verdict
from dtree.id3.criteria import CRITERIA, INFORMATION_GAIN
from dtree.id3.options import Options
from dtree.tree import DecisionTree, learn

MOST_VARIED_CELLS = 50_000  # Other readings and slips need the plain search, which is slow.
_MOST_FAULTS = 50


class Checker:
    """The data and options that submissions are held to."""

    def __init__(
        self,
        train: Dataset,
        options: Options,
        read_test: Callable[[Schema], Dataset],
        one_rule: bool = False,
    ) -> None:
        """Prepare to judge any number of submissions.

        Args:
            train: The training set.
            options: The options that the trees should have been grown with.
            read_test: Reads the columns of the test rows that a schema names.
            one_rule: Whether thresholds must be found just as the options say.
        """
        require_entropy(options)
        self.train = train
        self.options = options
        self._read_test = read_test
        by_plain_gain = CRITERIA[options.criterion] is INFORMATION_GAIN
        self._tries_variants = by_plain_gain and train.cells <= MOST_VARIED_CELLS
        self.readings = READINGS
        if one_rule or not self._tries_variants:
            self.readings = {"": OWN_READINGS[options.thresholds]}
        self._training_sets: dict[int, TrainingSet] = {}
        self._test_sets: dict[frozenset[str], Dataset] = {}
        self._right_trees: dict[str, RightTrees] = {}

    def judge(self, tree: str | Fault, labels: str | Fault | None = None) -> Verdict:
        """Return the verdict on the text of a `tree`, and on the text of its `labels` if given.

        A Fault stands in for the text of a file that could not be read.
        """
        if tree == self._our_text and (labels is None or labels == self.our_labels()):
            return Verdict([], labels_checked=labels is not None)
        verdict = self.judge_tree(tree)
        if verdict.is_misprinted:
            return verdict._replace(has_right_labels=self.are_right_labels(labels))
        if verdict.faults or labels is None:
            return verdict
        fault, slip = self.judge_labels(verdict, labels)
        return verdict._replace(faults=[fault] if fault else [], slip=slip, labels_checked=True)

    def judge_tree(self, text: str | Fault) -> Verdict:
        """Return the verdict on the `text` of a tree. A Fault stands for an unreadable file."""
        if isinstance(text, Fault):
            return Verdict([text])
        try:
            root, remark_line = parse_tree("", text)
        except FileError as error:
            return Verdict([unreadable(error.line, error.cause)])
        except MemoryError:
            return Verdict([unreadable(1, "it is too large")])
        try:
            tree = SubmittedTree(root, self.train.schema)
        except FaultFound as misprint:
            return Verdict([self._other_data(root) or misprint.fault])

        for description, reading in self.readings.items():
            findings = self.explained_by(reading, tree)
            if findings:
                remarks = [description, *dict.fromkeys(findings.remarks)]
                if remark_line:
                    remarks.append(f"the text from line {remark_line} on is no part of the tree")
                summary = "; ".join(remark for remark in remarks if remark)
                return Verdict([], summary or None, tree=tree, findings=findings)
        return self._wrong_tree(tree)

    def _wrong_tree(self, tree: SubmittedTree) -> Verdict:
        """Return the verdict on a `tree` that no reading explains."""
        slip, readings = self._find_slip(tree)
        # The faults are worded by the reading that the student seems to follow.
        attempts = [self._check(reading, tree, _MOST_FAULTS) for reading in readings]
        findings = max(attempts, key=lambda attempt: _how_well_it_fits(attempt, tree))
        other_data = None if slip else self._other_data(tree.root)
        faults = [other_data] if other_data else findings.faults
        return Verdict(faults, None, slip, tree=tree, findings=findings)

    def _other_data(self, root: WrittenNode) -> Fault | None:
        """Return the fault that the tree at `root` was made from other data, if it was."""
        return other_data_fault(root, self.train, self.training_set().root.counts)

    def _find_slip(self, tree: SubmittedTree) -> tuple[Slip | None, Iterable[Variant]]:
        """Return a slip that explains all of `tree`, and the readings that it may then follow."""
        for slips in (TREE_SLIPS, [other_depth_limit(max(tree.depth, 1))]):
            for reading in self.readings.values():
                fitting = [slip for slip in slips if self._has_slip(tree, slip, reading)]
                if fitting:
                    advice = dict.fromkeys(slip.advice for slip in fitting)  # Several may fit.
                    return fitting[0]._replace(advice=". Or: ".join(advice)), [reading]
        return None, self.readings.values()

    def _has_slip(self, tree: SubmittedTree, slip: Slip, reading: Variant) -> bool:
        """Return whether `tree` is right for a program that follows `reading` but has `slip`."""
        variant = slip.made_in(reading)
        needs_own_search = variant.first_row > 0 or not variant.searches_like(reading)
        if needs_own_search and not self._tries_variants:
            return False
        return self.explained_by(variant, tree) is not None

    def explained_by(self, variant: Variant, tree: SubmittedTree) -> Findings | None:
        """Return the findings on `tree` if `variant` finds no fault with it, or else None."""
        findings = self._check(variant, tree, most_faults=1)
        return None if findings.faults else findings

    def _check(self, variant: Variant, tree: SubmittedTree, most_faults: int) -> Findings:
        """Check a tree, with its class counts read in whichever order fits better.

        Args:
            variant: How the tree may have been grown.
            tree: The submitted tree.
            most_faults: The check stops when it has found this many faults.

        Returns:
            What the check found.
        """
        training = self.training_set(variant.first_row)
        counts = training.root.counts
        # The root shows the order of the counts. If it fits both ways, as [7 7] does, try both.
        # If it fits neither way, the counts are read in the declared order.
        reversals = []
        if tree.root.counts == counts or tree.root.counts[::-1] != counts:
            reversals.append(False)
        if tree.root.counts[::-1] == counts:
            reversals.append(True)
        attempts = [
            TreeCheck(tree, training, variant, reverses_counts).run(most_faults)
            for reverses_counts in reversals
        ]
        return max(attempts, key=lambda attempt: len(attempt.right_nodes))

    def judge_labels(
        self, verdict: Verdict, labels: str | Fault
    ) -> tuple[Fault | None, Slip | None]:
        """Tell whether labels follow from their tree, which may itself be right or wrong.

        Args:
            verdict: The verdict on a tree that could be read.
            labels: The text of the labels, which may be unreadable.

        Returns:
            The first fault, if there is one, and the slip that explains it, if there is one.
        """
        if isinstance(labels, Fault):
            return labels, None
        assert verdict.tree and verdict.findings
        test = self.test_set(split.attribute.name for split in verdict.tree.splits.values())
        lines = label_lines(labels, len(test))
        fault = label_fault(lines, follow_tree(verdict.tree, verdict.findings, test), test)
        if fault is None:
            return None, None
        if label_codes(lines, test.target) == list(test.labels):
            return fault, TRUE_LABELS
        strict_ends = follow_tree(verdict.tree, verdict.findings, test, strict=True)
        if label_fault(lines, strict_ends, test) is None:
            return fault, STRICT_LESS
        return fault, None

    def are_right_labels(self, labels: str | Fault | None) -> bool:
        """Return whether some right tree gives the test rows the labels in the text `labels`."""
        if not isinstance(labels, str):
            return False
        if labels == self.our_labels():
            return True
        test = self._whole_test
        if test is None:
            return False
        codes = label_codes(label_lines(labels, len(test)), self.train.target)
        for description, reading in self.readings.items():
            if description not in self._right_trees:
                self._right_trees[description] = RightTrees(self.training_set(), test, reading)
            if self._right_trees[description].can_give(codes):
                return True
        return False

    def training_set(self, first_row: int = 0) -> TrainingSet:
        """Return the training set from `first_row` on, as long as that leaves any row."""
        if first_row not in self._training_sets:
            data = self.train
            if 0 < first_row < len(data):
                data = data.subset(range(first_row, len(data)))
            self._training_sets[first_row] = TrainingSet(
                data, self.options, lambda: self._whole_test
            )
        return self._training_sets[first_row]

    def test_set(self, names: Iterable[str] = ()) -> Dataset:
        """Return the test rows, with at least the attributes that have these `names`."""
        if self._tries_variants and self._whole_test is not None:
            return self._whole_test
        wanted = frozenset(names)
        if wanted not in self._test_sets:
            self._test_sets[wanted] = self._read_test(self.train.schema.only(wanted))
        return self._test_sets[wanted]

    @cached_property
    def _whole_test(self) -> Dataset | None:
        """Return all the columns of the test rows, or None if some cannot be read."""
        try:
            return self._read_test(self.train.schema)
        except DtreeError:
            return None

    @cached_property
    def our_tree(self) -> DecisionTree:
        """Return the tree that dtree itself grows."""
        root = learn(self.training_set().search)
        return DecisionTree.from_options(self.options, (root, self.train.schema))

    @cached_property
    def _our_text(self) -> str:
        """Return the text of our own .tree file."""
        return tree_text(self.our_tree.root)

    def our_labels(self) -> str:
        """Return the text of our own .labels file."""
        names = [attribute.name for attribute in self.our_tree.needed_schema().attributes]
        return labels_text(self.our_tree.predict(self.test_set(names)))


def _how_well_it_fits(findings: Findings, tree: SubmittedTree) -> tuple[int, int]:
    """Return a score for the `findings` of one reading on `tree`. A higher one fits better.

    It is the number of right nodes. A tie goes to the reading that finds more of the thresholds
    exactly as they are printed.
    """
    as_printed = [
        node
        for node, decision in findings.decisions.items()
        if decision.division.split.key == tree.splits[node].key
    ]
    return len(findings.right_nodes), len(as_printed)
