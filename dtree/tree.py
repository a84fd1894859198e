"""The decision tree: train it, predict with it, print it, compare it."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Any

from dtree.data.attribute import MAX_CLASSES, Attribute
from dtree.data.schema import Schema
from dtree.dataset import Dataset
from dtree.errors import DtreeError
from dtree.formats.tree_text import tree_text
from dtree.id3.criteria import CRITERIA
from dtree.id3.estimates import merge_alike, probabilities, relabel
from dtree.id3.grow import grow_tree
from dtree.id3.interface import Search
from dtree.id3.node import Node
from dtree.id3.options import Options
from dtree.id3.pruning import prune
from dtree.id3.search import PlainSearch
from dtree.readers.new_rows import AnyRows, conform

PLAIN_ROWS, PLAIN_CELLS = 250, 3000  # The plain search is quick enough up to this size.


class DecisionTree:
    """An ID3 tree. Once trained it has a `root`, and the `schema` of its training rows.

    >>> data = Dataset.from_columns({"km": [1, 2, 8, 9], "class": ["bike", "bike", "bus", "bus"]})
    >>> tree = DecisionTree().train(data)
    >>> print(tree, end="")
    [2 2]
    km<=5=True [2 0]: bike
    km<=5=False [0 2]: bus
    >>> tree.predict([{"km": 3}, {"km": 7}])
    ['bike', 'bus']
    """

    def __init__(
        self,
        max_depth: int | None = None,
        *,
        min_leaf: int = 1,
        min_split: int = 1,
        binary: bool = False,
        thresholds: str = "midpoint",
        criterion: str = "gain",
        prune: bool = False,
        confidence: float | None = None,
        metric: str = "accuracy",
        smoothing: float = 0,
    ) -> None:
        """Prepare a tree. The defaults are the lab's.

        Args:
            max_depth: The most decisions on a path.
            min_leaf: Stop where the best split would give a branch fewer rows than this.
            min_split: Stop at a node with fewer rows than this.
            binary: Ask about one nominal value at a time.
            thresholds: "midpoint", "node-midpoint", or "value" for the points assignment.
            criterion: "gain" or "gain-ratio".
            prune: Apply C4.5's error-based pruning.
            confidence: With prune, a lower one prunes harder. The default is 0.25.
            metric: With "balanced-accuracy" or "auc", the classes are weighted equally.
            smoothing: Pull each node's probabilities towards its parent's, as if by so many rows.
        """
        options = Options(max_depth, min_leaf, min_split, binary, thresholds, criterion, prune)
        options = options._replace(metric=metric, smoothing=smoothing)
        if confidence is not None:
            options = options._replace(confidence=confidence)
        self.options = options.checked()
        if confidence is not None and not prune:
            raise DtreeError("confidence needs prune=True")
        self._learned: tuple[Node, Schema] | None = None

    def train(self, data: Dataset) -> DecisionTree:
        """Learn from a data set, and return this tree."""
        search = choose_search(data, self.options)
        root = learn(search)
        self._learned = root, data.schema
        return self

    def predict(self, rows: AnyRows) -> list[str]:
        """Return the label for each row of a data set, a list of dicts or a data frame."""
        return [leaf.label for leaf in self.leaves_for(self.conform(rows))]

    def predict_proba(self, rows: AnyRows) -> list[dict[str, float]]:
        """Return for each of the rows the probability of each class. Its label has the highest."""
        estimates = probabilities(self.root, self.options)
        leaves = self.leaves_for(self.conform(rows))
        return [dict(zip(self.target.values, estimates[leaf])) for leaf in leaves]

    def adjusted_probabilities(self) -> dict[Node, list[float]]:
        """Return each node's probabilities, or nothing if they are just its class shares."""
        return probabilities(self.root, self.options) if self.options.adjusts_shares else {}

    def leaves_for(self, data: Dataset) -> list[Node]:
        """Return the leaf that each row reaches, of data in the terms of this tree's schema."""
        leaves = [self.root] * len(data)
        for node, rows in self.root.visit(data):  # Each decision sends its rows to its branches.
            if node.split is None:
                for row in rows:
                    leaves[row] = node
        return leaves

    def classify(self, row: Mapping[str, object]) -> str:
        """Return the label for one row, which maps attributes' names to values or None."""
        return self.predict([dict(row.items()) if hasattr(row, "items") else row])[0]

    def accuracy(self, rows: AnyRows) -> float:
        """Return the share of right labels among those of the rows that have a class."""
        data = self.conform(rows, scored=True)
        correct, total = data.score(self.predict(data))
        if not total:
            raise DtreeError("no row has a class to score by")
        return correct / total

    def conform(self, rows: AnyRows, scored: bool = False) -> Dataset:
        """Return rows as this tree reads them, with their classes if they are to be scored."""
        data = conform(self.needed_schema(), rows, scored)
        for note in data.notes if data is not rows else ():
            warnings.warn(note, stacklevel=3)
        return data

    def needed_schema(self) -> Schema:
        """Return the schema with only the attributes that the tree asks about."""
        names, nodes = set[str](), [self.root]
        for node in nodes:
            if node.split and len(names) < len(self.attributes):
                names.add(node.split.attribute.name)
                nodes += node.children
        return self.schema.only(names)

    @staticmethod
    def from_options(options: Options, learned: tuple[Node, Schema] | None = None) -> DecisionTree:
        """Return a tree with these options, and with a root and schema if it has learned them."""
        tree = DecisionTree()
        tree.options, tree._learned = options, learned
        return tree

    def _trained(self) -> tuple[Node, Schema]:
        """Return the root and the schema, or raise an error if there are none yet."""
        if self._learned is None:
            raise DtreeError("the tree is not trained yet; call train(data) first")
        return self._learned

    @property
    def root(self) -> Node:
        """Return the top node."""
        root, _ = self._trained()
        return root

    @property
    def schema(self) -> Schema:
        """Return what training learned about its columns."""
        _, schema = self._trained()
        return schema

    @property
    def attributes(self) -> list[Attribute]:
        """Return the attributes of the training rows."""
        return self.schema.attributes

    @property
    def target(self) -> Attribute:
        """Return the class attribute."""
        return self.schema.target

    def __str__(self) -> str:
        """Return the text of the tree's .tree file."""
        return tree_text(self.root)

    def __repr__(self) -> str:
        """Return the options that are not the lab's, and the size if the tree is trained."""
        options = ", ".join(f"{name}={value!r}" for name, value in self.options.changes().items())
        if self._learned is None:
            return f"DecisionTree({options})"
        depths = [depth for node, depth in self.root.walk() if node.split is None]
        return f"<DecisionTree({options}): leaves {len(depths)}, depth {max(depths)}>"

    def _repr_svg_(self) -> str | None:
        """Return the picture that a notebook shows, or None if the tree is not trained."""
        from dtree.drawing.svg import svg_bytes
        from dtree.drawing.tree_picture import fitting_levels, tree_picture

        if self._learned is None:
            return None
        levels = fitting_levels(self.root)
        picture = tree_picture(self.root, self.target, "", levels, self.adjusted_probabilities())
        return svg_bytes(picture).decode()

    def __eq__(self, other: object) -> bool:
        """Return whether the other tree asks the same questions and has the same leaf labels."""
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


def choose_search(data: Dataset, options: Options, hurry: bool = False) -> Search[Any]:
    """Return the plain search for small data, else its accelerator. Both give the same tree.

    Experiments that grow many trees are in a hurry, and always get the accelerator.
    """
    data = training_rows(data)
    size = max([data.cells, *(len(attribute.values) for attribute in data.attributes)])
    is_small = len(data) <= PLAIN_ROWS and size <= PLAIN_CELLS
    if is_small and not hurry or not CRITERIA[options.criterion].uses_entropy:
        return PlainSearch(data, options)
    from dtree.fast_search.search import FastSearch

    return FastSearch(data, options)


def training_rows(data: Dataset) -> Dataset:
    """Return the rows of a data set that have a class, if a tree can be grown from them."""
    if not isinstance(data, Dataset):
        raise DtreeError(
            f"expected a Dataset, not {type(data).__name__}; make one with dtree.load(path),"
            " Dataset.from_rows or Dataset.from_columns"
        )
    if len(data.target.values) > MAX_CLASSES:
        raise DtreeError(
            f"the class {data.target.name!r} has {len(data.target.values):,} values, over the"
            f" limit of {MAX_CLASSES:,}; name another with --class"
        )
    data = data.labelled()
    if not len(data):
        raise DtreeError("there is no training row with a class")
    return data


def learn(search: Search[Any]) -> Node:
    """Return the root of the tree that a search leads to, pruned if its options say so."""
    if isinstance(search, PlainSearch):
        root = grow_tree(search)
    else:
        from dtree.fast_search.subtrees import grow_on_all_cores

        root = grow_on_all_cores(search)  # type: ignore[arg-type]
    if search.options.prune:
        prune(root, search.options)
    relabel(root, search.data.target.values, search.options)
    if search.options.metric == "balanced-accuracy":  # Only labels matter then.
        merge_alike(root)
    return root


def train_quickly(data: Dataset, options: Options) -> DecisionTree:
    """Return the tree for a data set under options, as one of many that an experiment grows."""
    root = learn(choose_search(data, options, hurry=True))
    return DecisionTree.from_options(options, (root, data.schema))
