"""The decision tree: train it, predict with it, print it, compare it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from dtree.data.dataset import Attribute, Dataset, number_text
from dtree.data.reading import Reading
from dtree.errors import DtreeError
from dtree.model.growth import grow_tree
from dtree.model.node import Node
from dtree.model.options import Options
from dtree.model.pruning import prune
from dtree.model.text import tree_text


class DecisionTree:
    """An ID3 tree. Once trained it has a `root`, its `attributes` and its class, `target`."""

    def __init__(self, max_depth: int | None = None, **options: object) -> None:
        """Prepare a tree of at most `max_depth` decisions on a path, with other `options`."""
        self.options = Options(max_depth).but(**options)
        self.attributes: list[Attribute] = []
        self.target = Attribute("class", [])
        self.reading = Reading()
        self._root: Node | None = None

    @property
    def root(self) -> Node:
        """Return the top node."""
        if self._root is None:
            raise DtreeError("the tree is not trained yet; call train(data) first")
        return self._root

    @root.setter
    def root(self, node: Node) -> None:
        """Make `node` the top node."""
        self._root = node

    def train(self, data: Dataset) -> DecisionTree:
        """Learn from `data`, and return this tree."""
        self.root = grow_tree(data, self.options)
        if self.options.prune:
            prune(self.root, self.options)
        self.attributes, self.target, self.reading = data.attributes, data.target, data.reading
        return self

    def predict(self, data: Dataset) -> list[str]:
        """Return the label for each row of `data`."""
        return [leaf.label for leaf in self.leaves_for(data)]

    def accuracy(self, data: Dataset) -> float:
        """Return the share of right labels among the rows of `data` that have a class."""
        correct, total = data.score(self.predict(data))
        if not total:
            raise DtreeError("no row has a class to score by")
        return correct / total

    def classify(self, row: Mapping[str, str | float | None]) -> str:
        """Return the label for one `row`, which maps each attribute's name to a value or None."""
        columns = [[_cell(attribute, row)] for attribute in self.attributes]
        return self.predict(Dataset(self.attributes, columns, self.target, [0]))[0]

    def leaves_for(self, data: Dataset) -> list[Node]:
        """Return the leaf that each row of `data` reaches."""
        leaves = [self.root] * len(data)
        for node, rows in self.visit(data):
            if node.split is None:
                for row in rows:
                    leaves[row] = node
        return leaves

    def visit(self, data: Dataset) -> Iterator[tuple[Node, Sequence[int]]]:
        """Yield each node that rows of `data` reach, with those rows. Parents come first."""
        columns = {attribute.name: data.column(attribute) for attribute in self.attributes}
        pending: list[tuple[Node, Sequence[int]]] = [(self.root, range(len(data)))]
        while pending:
            node, rows = entry = pending.pop()
            yield entry
            if split := node.split:
                branches = split.route(columns[split.attribute.name], rows)
                if gaps := branches.pop():
                    branches[node.largest_branch()] += gaps
                for entry in zip(node.children, branches):
                    if entry[1]:
                        pending.append(entry)

    def __str__(self) -> str:
        """Return the text of the tree's `.tree` file."""
        return tree_text(self.root)

    def __eq__(self, other: object) -> bool:
        """Return whether `other` asks the same questions and has the same labels at its leaves."""
        if not isinstance(other, DecisionTree):
            return NotImplemented
        pairs = [(self.root, other.root)]
        for mine, theirs in pairs:
            if mine.split and theirs.split:
                branches = dict(zip(theirs.split.branch_names(), theirs.children))
                names = mine.split.branch_names()
                if branches.keys() != set(names):
                    return False
                pairs += zip(mine.children, map(branches.__getitem__, names))
            elif mine.split or theirs.split or mine.label != theirs.label:
                return False
        return True


def learn(data: Dataset, options: Options) -> DecisionTree:
    """Return the tree for `data` under `options`."""
    return DecisionTree(**vars(options)).train(data)


def _cell(attribute: Attribute, row: Mapping[str, str | float | None]) -> float:
    """Return the number or the code that `row` has for `attribute`."""
    try:
        value = row[attribute.name]
        if attribute.numeric:
            return float("nan" if value is None else value)
    except (KeyError, TypeError, ValueError):
        kind = "number" if attribute.numeric else "value"
        raise DtreeError(f"the row needs a {kind}, or None, for {attribute.name!r}") from None
    if isinstance(value, float) and str(value) not in attribute.codes:
        value = number_text(float(value))
    return attribute.code(None if value is None else str(value))
