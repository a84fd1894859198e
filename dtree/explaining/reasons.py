"""Why each row gets its label."""

from collections import defaultdict
from collections.abc import Sequence

from dtree.dataset import Dataset
from dtree.id3.estimates import probabilities
from dtree.id3.splits import quoted
from dtree.tree import DecisionTree


class Reason:
    """A label, and how a row came by it. Rows with the same reason share one of these."""

    def __init__(
        self,
        label: str,
        probabilities: list[float],
        path: Sequence[str] = (),
        missing: Sequence[str] = (),
    ) -> None:
        """Hold the reason.

        Args:
            label: The label of the leaf that the row reached.
            probabilities: That leaf's probability of each class.
            path: The branches that lead to the leaf.
            missing: The attributes that were asked about on the way, and that the row lacks.
        """
        self.label = label
        self.probabilities = probabilities
        self.path = path
        self.missing = missing

    def why(self) -> str:
        """Return the path in words."""
        words = ", ".join(self.path) or "(the tree is one leaf)"
        if self.missing:
            words += f" (largest branch for missing {', '.join(map(quoted, self.missing))})"
        return words


def reasons(tree: DecisionTree, data: Dataset, with_paths: bool) -> list[Reason]:
    """Return why `tree` gives each row of `data` its label.

    The paths, and the missing attributes met on them, are filled in only if `with_paths` is true.
    """
    leaves = tree.leaves_for(data)
    estimates = probabilities(tree.root, tree.options)
    # All the rows of a leaf share one Reason, so its path needs to be set only once.
    by_leaf = {leaf: Reason(leaf.label, estimates[leaf]) for leaf in set(leaves)}
    by_row = [by_leaf[leaf] for leaf in leaves]
    if not with_paths:
        return by_row

    for node, path in tree.root.trace():
        if node in by_leaf:
            by_leaf[node].path = path.copy()
    for row, names in _unanswered_questions(tree, data).items():
        shared = by_row[row]
        by_row[row] = Reason(shared.label, shared.probabilities, shared.path, names)
    return by_row


def _unanswered_questions(tree: DecisionTree, data: Dataset) -> dict[int, list[str]]:
    """Return for rows of `data` the attributes that `tree` asks about and they lack, in order."""
    unanswered: dict[int, list[str]] = defaultdict(list)
    incomplete = {attribute.name for attribute in data.attributes if data.count_missing(attribute)}
    if not incomplete:
        return unanswered

    for node, rows in tree.root.visit(data):
        if node.split is None or node.split.attribute.name not in incomplete:
            continue
        attribute = node.split.attribute
        _, missing_rows = node.split.route(data.column(attribute), rows)
        for row in missing_rows:
            if attribute.name not in unanswered[row]:
                unanswered[row].append(attribute.name)
    return unanswered
