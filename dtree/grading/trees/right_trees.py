"""All the right trees at once, to judge labels without seeing the tree that gave them.

Ties can be broken in any way, so there are many right trees. They share most of their nodes, and
differ only in the choice at each one. So each node is kept once, with all its choices.
"""

from collections.abc import Iterator, Sequence

from dtree.dataset import Dataset
from dtree.grading.trees.node_rows import NodeRows, TrainingSet
from dtree.grading.trees.rounding import may_seem_to_gain
from dtree.grading.trees.variants import Variant
from dtree.id3.grow import reason_to_stop
from dtree.id3.splits import Split


class _PossibleNode:
    """A node of some right tree, with the test rows that reach it, and what it may become.

    Attributes:
        leaf_labels: The classes that it may have as a leaf. There is none if it must be split.
        splits: For each way to split it, the children that test rows reach.
        is_open: Whether floating point may split it for no gain, after which anything may happen.
    """

    def __init__(self, rows: NodeRows, test_rows: tuple[int, ...], depth: int) -> None:
        """Start a node with these training `rows` and `test_rows`, at `depth`."""
        self.rows = rows
        self.test_rows = test_rows
        self.depth = depth
        self.leaf_labels: set[int] = set()
        self.splits: list[list[_PossibleNode]] = []
        self.is_open = False


class RightTrees:
    """Every tree that one reading allows, as far as some test rows can tell them apart."""

    def __init__(
        self,
        training: TrainingSet,
        test: Dataset,
        reading: Variant,
        narrowest: Variant | None = None,
    ) -> None:
        """Find the trees.

        Args:
            training: The training rows and options.
            test: The test rows.
            reading: Says which thresholds are tried.
            narrowest: If it is given, only its thresholds are sure to be tried. The trees are then
                those of every reading from this one to `reading`.
        """
        self._training = training
        self._test = test
        self._reading = reading
        self._narrowest = narrowest
        self._root = _PossibleNode(training.root, tuple(range(len(test))), 0)
        self._nodes = [self._root]
        self._known_nodes: dict[object, _PossibleNode] = {}
        for node in self._nodes:  # The list grows as children are found.
            self._find_choices(node)
        self._nodes.sort(key=lambda node: node.rows.size)  # Children before their parents.

    def can_give(self, labels: Sequence[int | None]) -> bool:
        """Return whether one of the trees gives the test rows exactly these `labels`, as codes."""
        if len(labels) != len(self._test) or None in labels:
            return False
        fitting: set[_PossibleNode] = set()
        for node in self._nodes:
            wanted = {labels[row] for row in node.test_rows}
            fits_as_leaf = len(wanted) <= 1 and wanted <= node.leaf_labels
            fits_when_split = any(fitting.issuperset(children) for children in node.splits)
            if node.is_open or fits_as_leaf or fits_when_split:
                fitting.add(node)
        return self._root in fitting

    def possible_labels(self) -> list[set[int]]:
        """Return for each test row the codes of all the labels that any of the trees gives it."""
        all_labels = set(range(len(self._training.data.target.values)))
        possible: list[set[int]] = [set() for _ in range(len(self._test))]
        for node in self._nodes:
            for row in node.test_rows:
                possible[row] |= all_labels if node.is_open else node.leaf_labels
        return possible

    def _find_choices(self, node: _PossibleNode) -> None:
        """Fill in the labels that `node` may have as a leaf, and the ways it may be split."""
        rows = node.rows
        splits: list[Split] = []
        may_stop = True
        if not reason_to_stop(rows.counts, node.depth, self._training.options):
            splits, may_stop = self._winning_splits(rows)
            node.is_open = may_stop and self._has_noise_for_gain(rows)

        for split in splits:
            if rows.division(split).meets_min_leaf():
                node.splits += self._ways_to_divide(node, split)
            else:
                may_stop = True
        if may_stop:
            most = max(rows.counts)
            node.leaf_labels = {code for code, count in enumerate(rows.counts) if count == most}

    def _winning_splits(self, rows: NodeRows) -> tuple[list[Split], bool]:
        """Return the splits of the `rows` that may win, and whether the node may be a leaf."""
        if self._narrowest is None:
            splits = rows.winning_splits(self._reading)
            return splits, not splits
        sure_best = rows.better_than(0, self._narrowest)
        # Exact gains are whole numbers, so 1 is the least gain above none.
        least_gain = sure_best.exact_gain if sure_best else 1
        return rows.splits_that_gain(least_gain, self._reading), sure_best is None

    def _has_noise_for_gain(self, rows: NodeRows) -> bool:
        """Return whether floating point can find a gain in some split of `rows` that has none."""
        if may_seem_to_gain([rows.counts]):  # A split may send every row the same way.
            return True
        for attribute in self._training.data.attributes:
            for gain, candidate in rows.ranking(attribute, self._reading):
                if gain == 0 and may_seem_to_gain(candidate.branches):
                    return True
        return False

    def _ways_to_divide(self, node: _PossibleNode, split: Split) -> Iterator[list[_PossibleNode]]:
        """Yield the children of `node` for each way in which `split` may divide its test rows."""
        column = self._test.column(split.attribute)
        test_cells = {column[row] for row in node.test_rows}
        for computed in node.rows.as_computed(split, test_cells):
            routes, missing = computed.route(column, node.test_rows)
            for branches in node.rows.division(split).outcomes:
                largest = max(branches, key=lambda branch: branch.size)
                children = []
                for branch, route in zip(branches, routes):
                    test_rows = sorted(route + missing) if branch is largest else route
                    if test_rows:
                        children.append(self._child(branch, tuple(test_rows), node.depth + 1))
                yield children

    def _child(self, rows: NodeRows, test_rows: tuple[int, ...], depth: int) -> _PossibleNode:
        """Return the node for these training `rows` and `test_rows` at `depth`, made only once."""
        key = (tuple(rows.row_numbers), test_rows, depth)
        if key not in self._known_nodes:
            self._known_nodes[key] = _PossibleNode(rows, test_rows, depth)
            self._nodes.append(self._known_nodes[key])
        return self._known_nodes[key]
