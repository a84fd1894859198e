"""Whether data is fit for an exam: no right program can lose by it, and every known slip shows."""

from dtree.dataset import Dataset
from dtree.formats.tree_reader import parse_tree
from dtree.grading.trees.checker import Checker
from dtree.grading.trees.labels import follow_tree, label_fault
from dtree.grading.trees.node_rows import NodeRows
from dtree.grading.trees.readings import READINGS
from dtree.grading.trees.slips import TREE_SLIPS, Slip
from dtree.grading.trees.submitted_tree import SubmittedTree
from dtree.grading.trees.variants import Variant
from dtree.id3.options import Options

EXAM_DEPTH = 3  # Slips that do not show in the full tree show at this depth.


def is_fair(train: Dataset, test: Dataset) -> bool:
    """Return whether the rows `train` and `test` make a fair exam."""
    full = Checker(train, Options(), lambda _: test)
    shallow = Checker(train, Options(EXAM_DEPTH), lambda _: test)
    trees = {checker: _own_tree(checker) for checker in (shallow, full)}
    slips = [slip for slip in TREE_SLIPS if _can_show(slip, train)]

    for reading in READINGS.values():
        for slip in reversed(slips):  # The last slips are the ones that most often stay hidden.
            variant = slip.made_in(reading)
            if all(checker.explained_by(variant, tree) for checker, tree in trees.items()):
                return False
        if not _is_the_only_tree(full, trees[full], reading):
            return False
    return _shows_slips_in_labels(full, trees[full], test)


def _own_tree(checker: Checker) -> SubmittedTree:
    """Return the tree that `checker` itself grows, as if it had been submitted."""
    root, _ = parse_tree("", str(checker.our_tree))
    return SubmittedTree(root, checker.train.schema)


def _can_show(slip: Slip, train: Dataset) -> bool:
    """Return whether `train` has the kind of attribute with which `slip` does any harm."""
    if slip.name == "shared-list":
        return not all(attribute.numeric for attribute in train.attributes)
    if slip.threshold_changes or slip.name in ("numeric-once", "swapped"):
        return any(attribute.numeric for attribute in train.attributes)
    return True


def _is_the_only_tree(checker: Checker, tree: SubmittedTree, reading: Variant) -> bool:
    """Return whether `reading` gives `tree` for the data of `checker`, with no tie anywhere."""
    findings = checker.explained_by(reading, tree)
    if findings is None:
        return False
    if any(_has_tied_classes(rows) for rows in findings.rows.values()):
        return False
    decisions = [findings.rows[node] for node in findings.decisions]
    return all(len(rows.winning_splits(reading)) == 1 for rows in decisions)


def _has_tied_classes(rows: NodeRows) -> bool:
    """Return whether two classes are equally the most common among the `rows`."""
    return rows.counts.count(max(rows.counts)) > 1


def _shows_slips_in_labels(checker: Checker, tree: SubmittedTree, test: Dataset) -> bool:
    """Tell whether the test rows catch both of the slips that change only the labels.

    Args:
        checker: Has the training rows.
        tree: The right tree for them.
        test: The test rows.

    Returns:
        Whether copying the true labels, and predicting with < for <=, each give a wrong label.
    """
    labels = checker.our_tree.predict(test)
    if labels == test.classes():
        return False
    if not any(attribute.numeric for attribute in test.attributes):
        return True
    findings = checker.explained_by(Variant(), tree)
    assert findings
    strict_ends = follow_tree(tree, findings, test, strict=True)
    return label_fault(labels, strict_ends, test) is not None
