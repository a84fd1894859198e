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
from dtree.id3.estimates import Estimates, probabilities, relabel
from dtree.id3.grow import grow_tree
from dtree.id3.interface import Search
from dtree.id3.node import Node
from dtree.id3.options import Options
from dtree.id3.search import PlainSearch
from dtree.readers.new_rows import AnyRows, conform

# The plain search is quick enough up to this size, which takes in all the lab's data sets.
PLAIN_ROWS = 700
PLAIN_CELLS = 6500

_NOT_TRAINED = "the tree is not trained yet; call train(data) first"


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

    # Both are None until the tree is trained.
    _root: Node | None = None
    _schema: Schema | None = None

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
        leaf_cost: float = 0,
        max_leaves: int | None = None,
        ask_missing: bool = False,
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
            metric: With "balanced-accuracy" or "auc", labels weight the classes equally.
            smoothing: Pull each node's probabilities towards its parent's, as if by so many rows.
            leaf_cost: Keep only the splits that gain this many bits for each leaf that they add,
                summed over their rows. With no max_depth, the tree is then at most 200 deep.
            max_leaves: Prune to the best tree with at most this many leaves.
            ask_missing: Let a node ask whether a cell is missing.
        """
        options = Options(
            max_depth=max_depth,
            min_leaf=min_leaf,
            min_split=min_split,
            binary=binary,
            thresholds=thresholds,
            criterion=criterion,
            prune=prune,
            metric=metric,
            smoothing=smoothing,
            leaf_cost=leaf_cost,
            max_leaves=max_leaves,
            ask_missing=ask_missing,
        )
        if confidence is not None:
            options = options._replace(confidence=confidence)
        self.options = options.checked()
        if confidence is not None and not prune:
            raise DtreeError("confidence needs prune=True")

    @staticmethod
    def from_options(options: Options, learned: tuple[Node, Schema] | None = None) -> DecisionTree:
        """Return a tree with valid `options`, and with any root and schema already `learned`."""
        tree = DecisionTree.__new__(DecisionTree)  # This skips __init__, which checks keywords.
        tree.options = options
        if learned:
            tree._root, tree._schema = learned
        return tree

    def train(self, data: Dataset) -> DecisionTree:
        """Learn from `data`, and return this tree."""
        search = choose_search(data, self.options)
        self._root = learn(search)
        self._schema = data.schema
        return self

    def predict(self, rows: AnyRows) -> list[str]:
        """Return the label for each of the `rows`: a data set, a list of dicts or a data frame."""
        leaves = self.leaves_for(self.conform(rows))
        return [leaf.label for leaf in leaves]

    def predict_proba(self, rows: AnyRows) -> list[dict[str, float]]:
        """Return for each of the `rows` the probability of each class, whatever the metric."""
        estimates = probabilities(self.root, self.options)
        leaves = self.leaves_for(self.conform(rows))
        return [dict(zip(self.target.values, estimates[leaf])) for leaf in leaves]

    def classify(self, row: Mapping[str, object]) -> str:
        """Return the label for one `row`, which maps attributes' names to values or None."""
        if hasattr(row, "items"):  # A row of a data frame has items, but is no Mapping.
            row = dict(row.items())
        return self.predict([row])[0]

    def accuracy(self, rows: AnyRows) -> float:
        """Return the share of right labels among those of the `rows` that have a class."""
        data = self.conform(rows, scored=True)
        correct, total = data.score(self.predict(data))
        if total == 0:
            raise DtreeError("no row has a class to score by")
        return correct / total

    def leaves_for(self, data: Dataset) -> list[Node]:
        """Return the leaf that each row reaches, for `data` in the terms of this tree's schema."""
        leaves = [self.root] * len(data)
        for node, rows in self.root.visit(data):  # Each decision sends its rows to its branches.
            if node.split is None:
                for row in rows:
                    leaves[row] = node
        return leaves

    def adjusted_probabilities(self) -> Estimates:
        """Return each node's probabilities if smoothing or class weights apply, or else {}."""
        if not self.options.adjusts_shares:
            return {}
        return probabilities(self.root, self.options)

    def conform(self, rows: AnyRows, scored: bool = False) -> Dataset:
        """Return `rows` as this tree reads them, with their classes if they are to be `scored`."""
        data = conform(self.needed_schema(), rows, scored)
        if data is not rows:  # A data set that needed no converting has no new notes.
            for note in data.notes:
                warnings.warn(note, stacklevel=3)
        return data

    def needed_schema(self) -> Schema:
        """Return the schema with only the attributes that the tree asks about."""
        schema = self.schema
        names: set[str] = set()
        # Going level by level, a large tree soon meets every attribute, and the rest is skipped.
        level = [self.root]
        while level and len(names) < len(schema.attributes):
            names.update(node.split.attribute.name for node in level if node.split)
            level = [child for node in level for child in node.children]
        return schema.only(names)

    @property
    def root(self) -> Node:
        """Return the top node."""
        if self._root is None:
            raise DtreeError(_NOT_TRAINED)
        return self._root

    @property
    def schema(self) -> Schema:
        """Return what training learned about its columns."""
        if self._schema is None:
            raise DtreeError(_NOT_TRAINED)
        return self._schema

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
        if self._root is None:
            return f"DecisionTree({options})"
        depths = [depth for node, depth in self.root.walk() if node.split is None]
        return f"<DecisionTree({options}): leaves {len(depths)}, depth {max(depths)}>"

    def _repr_svg_(self) -> str | None:
        """Return the picture that a notebook shows, or None if the tree is not trained."""
        from dtree.drawing.svg import svg_bytes
        from dtree.drawing.tree_picture import fitting_levels, tree_picture

        if self._root is None:
            return None
        levels = fitting_levels(self.root)
        picture = tree_picture(self.root, self.target, "", levels, self.adjusted_probabilities())
        return svg_bytes(picture).decode()

    def __eq__(self, other: object) -> bool:
        """Return whether the `other` tree asks the same questions and has the same leaf labels.

        Two trees that are not trained yet are equal if their options are.
        """
        if not isinstance(other, DecisionTree):
            return NotImplemented
        if self._root is None and other._root is None:
            return self.options == other.options
        if self._root is None or other._root is None:
            return False
        return _same_tree(self._root, other._root)


def _same_tree(first_root: Node, second_root: Node) -> bool:
    """Return whether the trees at `first_root` and `second_root` agree, in any branch order."""
    pending = [(first_root, second_root)]
    while pending:
        first, second = pending.pop()
        if first.split is None and second.split is None:
            if first.label != second.label:
                return False
            continue
        if first.split is None or second.split is None:
            return False
        first_children = dict(zip(first.split.branch_names(), first.children))
        second_children = dict(zip(second.split.branch_names(), second.children))
        if first_children.keys() != second_children.keys():
            return False
        for branch, child in first_children.items():
            pending.append((child, second_children[branch]))
    return True


def choose_search(data: Dataset, options: Options, hurry: bool = False) -> Search[Any]:
    """Choose the plain search for small data, and else its accelerator. Both give the same tree.

    Args:
        data: The training set.
        options: How the tree is to be grown.
        hurry: Whether to take the accelerator at any size, as experiments with many trees do.

    Returns:
        The search, ready for `learn`.
    """
    data = training_rows(data)
    if options.ask_missing:
        from dtree.id3.missing_flags import with_flags

        data = with_flags(data)

    cells = len(data) * (len(data.attributes) + 1)
    # The plain search makes a branch for each declared value, even one that no row has.
    most_values = max((len(attribute.values) for attribute in data.attributes), default=0)
    is_small = len(data) <= PLAIN_ROWS and max(cells, most_values) <= PLAIN_CELLS
    if is_small and not hurry:
        return PlainSearch(data, options)
    if not CRITERIA[options.criterion].uses_entropy:  # The accelerator knows no other measure.
        return PlainSearch(data, options)

    from dtree.fast_search.search import FastSearch

    return FastSearch(data, options)


def training_rows(data: Dataset) -> Dataset:
    """Return the rows of `data` that have a class, or raise an error if no tree can be grown."""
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
    if len(data) == 0:
        raise DtreeError("there is no training row with a class")
    return data


def learn(search: Search[Any], unpruned: bool = False) -> Node:
    """Return the root of the tree that `search` leads to: grown, pruned and labelled.

    A learning curve asks for it `unpruned`, and then prunes it in several ways.
    """
    # Most steps are imported only when they are needed, so that the lab's command starts sooner.
    options = search.options
    if isinstance(search, PlainSearch):
        root = grow_tree(search)
    else:
        from dtree.fast_search.subtrees import grow_on_all_cores

        root = grow_on_all_cores(search)  # type: ignore[arg-type]

    if options.ask_missing:
        from dtree.id3.missing_flags import replace_flags

        replace_flags(root)

    if (options.prune or options.leaf_cost or options.max_leaves) and not unpruned:
        from dtree.id3.pruning import prune

        prune(root, options)

    if options.smoothing or options.metric != "accuracy":
        relabel(root, search.data.target.values, options)
    return root


def train_quickly(data: Dataset, options: Options) -> DecisionTree:
    """Return the tree for `data` under `options`, as one of many that an experiment grows."""
    root = learn(choose_search(data, options, hurry=True))
    return DecisionTree.from_options(options, (root, data.schema))
