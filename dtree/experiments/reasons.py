"""Why each row gets its label."""

from collections import defaultdict
from dataclasses import dataclass, replace

from dtree.data.dataset import Dataset
from dtree.id3.node import Node
from dtree.tree import DecisionTree


@dataclass(frozen=True, eq=False)
class Reason:
    """A leaf's label, class shares and path, and the attributes on the path that a row lacks."""

    label: str
    shares: list[float]
    path: list[str]
    missing: tuple[str, ...] = ()


def reasons(tree: DecisionTree, data: Dataset) -> list[Reason]:
    """Return the reason for the label that `tree` gives each row of `data`."""
    leaves = tree.leaves_for(data)
    reached = set(leaves)
    parents: dict[Node, Node] = {}
    of_leaf = {}
    for node, path in tree.root.trace():
        parents.update(dict.fromkeys(node.children, node))
        if node in reached:
            basis = node if node.size else parents[node]  # As for the label of an empty leaf.
            size = basis.size
            of_leaf[node] = Reason(
                node.label, [count / size for count in basis.counts], path.copy()
            )
    found = [of_leaf[leaf] for leaf in leaves]
    for row, names in _missed_questions(tree, data).items():
        found[row] = replace(found[row], missing=tuple(names))
    return found


def _missed_questions(tree: DecisionTree, data: Dataset) -> dict[int, dict[str, None]]:
    """Return for rows of `data` the attributes that `tree` asked for in vain, in that order."""
    missed: dict[int, dict[str, None]] = defaultdict(dict)
    patchy = {each.name for each in data.attributes if data.has_gaps(each)}
    for node, rows in tree.root.visit(data) if patchy else ():
        if (split := node.split) and split.attribute.name in patchy:
            _, gaps = split.route(data.column(split.attribute), rows)
            for row in gaps:
                missed[row][split.attribute.name] = None
    return missed
