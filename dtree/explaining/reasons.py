"""Why each row gets its label."""

from collections import defaultdict
from collections.abc import Sequence

from dtree.dataset import Dataset
from dtree.id3.estimates import probabilities
from dtree.id3.splits import quoted
from dtree.tree import DecisionTree


class Reason:
    """A leaf's label, probabilities and path, and the attributes on the path that a row lacks."""

    def __init__(
        self,
        label: str,
        probabilities: list[float],
        path: Sequence[str] = (),
        missing: Sequence[str] = (),
    ) -> None:
        """Hold a label, the probability of each class, the path and the missing attributes."""
        self.label, self.probabilities, self.path, self.missing = (
            label,
            probabilities,
            path,
            missing,
        )

    def why(self) -> str:
        """Return the path in words."""
        gaps = f" (largest branch for missing {', '.join(map(quoted, self.missing))})"
        return (", ".join(self.path) or "(the tree is one leaf)") + gaps * bool(self.missing)


def reasons(tree: DecisionTree, data: Dataset, with_paths: bool) -> list[Reason]:
    """Return the reason for the label that a tree gives each row of the data, paths if asked."""
    leaves, estimates = tree.leaves_for(data), probabilities(tree.root, tree.options)
    of_leaf = {leaf: Reason(leaf.label, estimates[leaf]) for leaf in set(leaves)}
    found = [of_leaf[leaf] for leaf in leaves]
    if with_paths:
        for node, path in tree.root.trace():
            if node in of_leaf:
                of_leaf[node].path = path.copy()
        for row, names in _missed_questions(tree, data).items():
            found[row] = Reason(
                found[row].label, found[row].probabilities, found[row].path, list(names)
            )
    return found


def _missed_questions(tree: DecisionTree, data: Dataset) -> dict[int, dict[str, None]]:
    """Return for rows of the data the attributes that a tree asked for in vain, in that order."""
    missed: dict[int, dict[str, None]] = defaultdict(dict)
    patchy = {each.name for each in data.attributes if data.count_missing(each)}
    for node, rows in tree.root.visit(data) if patchy else ():
        if (split := node.split) and split.attribute.name in patchy:
            _, gaps = split.route(data.column(split.attribute), rows)
            for row in gaps:
                missed[row][split.attribute.name] = None
    return missed
