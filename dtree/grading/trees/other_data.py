"""Recognizing a tree that was not grown from this training set at all.

Such a tree is wrong at nearly every line, and one message says more than all those faults.
"""

from dtree.dataset import Dataset
from dtree.errors import shown
from dtree.formats.tree_reader import WrittenNode
from dtree.grading.trees.faults import Fault
from dtree.grading.trees.submitted_tree import find_name
from dtree.id3.entropy import Counts, total_counts
from dtree.id3.splits import counts_text

OTHER_DATA = "other-data"
_START = "this tree seems to be made from other data"


def other_data_fault(root: WrittenNode, train: Dataset, counts: Counts) -> Fault | None:
    """Tell whether a tree is about other rows or other classes.

    Args:
        root: The written tree.
        train: The training set that it should be about.
        counts: The class counts of that set.

    Returns:
        The one fault to report if it is, or else None.
    """
    leaves = [node for node in root.nodes() if node.split is None]
    if root.split is None or not all(leaf.has_counts for leaf in leaves):
        return None

    # One wrong count is an ordinary fault. Here the whole tree agrees on other rows.
    leaf_total = total_counts([leaf.counts for leaf in leaves])
    if leaf_total == root.counts and root.counts not in (counts, counts[::-1]):
        message = f"{_START}: its rows are {counts_text(root.counts)}"
        return Fault(root.line, OTHER_DATA, f"{message}, not {counts_text(counts)}")

    # Another edition of the same rows may have other names for its classes.
    labels = list(dict.fromkeys(leaf.label for leaf in leaves))
    if all(find_name(label, train.target.codes) is None for label in labels):
        listed = " or ".join(shown(label) for label in labels[:3])
        message = f"{_START}, or to rename its classes: the training file has no class {listed}"
        return Fault(root.line, OTHER_DATA, message, is_misprint=True)
    return None
