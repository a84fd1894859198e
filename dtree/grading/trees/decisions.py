"""Which split of the training rows a written decision stands for.

That takes some care, since its threshold may have been rounded.
"""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from dtree.formats.tree_reader import WrittenNode
from dtree.grading.trees.faults import FaultFound, node_fault, split_fault
from dtree.grading.trees.node_rows import Division, NodeRows
from dtree.grading.trees.readings import every_pair
from dtree.grading.trees.rounding import Window, exact_window
from dtree.grading.trees.submitted_tree import SubmittedTree
from dtree.grading.trees.variants import ThresholdRule, Variant
from dtree.id3.options import Options
from dtree.id3.splits import Split, ThresholdSplit, quoted

# True things to say of a threshold that is not a candidate, by the rule that would have found it.
_WHAT_IT_IS = {
    ThresholdRule(): "it is a threshold of the whole training set",
    ThresholdRule(every_pair, at_each_node=True): "it is a midpoint of this node's own rows",
    ThresholdRule(every_pair): "it is a midpoint, but the class does not change there",
    None: "it is a value in the data, not a midpoint",
}


class Decision(NamedTuple):
    """A written decision, as it is understood.

    Attributes:
        division: What its split does to the node's rows.
        possible_splits: The splits that the program may hold, since rounding hides which.
        children: The written child for each branch, or None if there is none.
        branches: The training rows that really take each branch.
    """

    division: Division
    possible_splits: list[Split]
    children: list[WrittenNode | None]
    branches: list[NodeRows]


class DecisionReader:
    """Reads the decisions of one tree, as one variant of ID3 would have meant them."""

    def __init__(self, tree: SubmittedTree, variant: Variant, reverses_counts: bool) -> None:
        """Prepare to read the decisions.

        Args:
            tree: The submitted tree.
            variant: How it may have been grown.
            reverses_counts: Whether its class counts are taken to be in reverse order.
        """
        self._tree = tree
        self._variant = variant
        self._reverses_counts = reverses_counts

    def read(self, node: WrittenNode, rows: NodeRows) -> Decision:
        """Return what `node` does to its `rows`, or raise FaultFound if that is not allowed."""
        printed = self._tree.splits[node]
        _check_form(node, printed, rows.training.options)
        children = self._tree.children[node]
        if self._variant.swaps_branches and printed.operator != "each":
            children = children[::-1]

        splits = [printed]
        if isinstance(printed, ThresholdSplit):
            splits = self._unrounded(node, printed, children, rows)

        # Rounding, or a tie for the largest branch, may leave a choice. The counts settle it.
        divisions = [rows.division(split) for split in splits]
        choices = [(division, outcome) for division in divisions for outcome in division.outcomes]
        misfits = [self._misfit(children, outcome) for _, outcome in choices]
        least_misfit = min(misfits)
        closest = [choice for choice, misfit in zip(choices, misfits) if misfit == least_misfit]
        division, branches = closest[0]

        possible_splits = [printed, *(other.split for other, _ in closest)]
        decision = Decision(division, possible_splits, children, branches)
        self._check_absent_branches(node, decision)
        return decision

    def _unrounded(
        self,
        node: WrittenNode,
        printed: ThresholdSplit,
        children: list[WrittenNode | None],
        rows: NodeRows,
    ) -> list[Split]:
        """Find the candidates that a printed threshold may stand for.

        Args:
            node: The written decision.
            printed: Its split, with the threshold as printed.
            children: Its child for each branch.
            rows: Its training rows.

        Returns:
            The splits at those thresholds. If there is none, FaultFound is raised.
        """
        assert node.split
        rule = self._variant.thresholds
        window = self._tree.windows[node.split.printed]
        splits = _splits_within(window, printed, rule, rows)
        # If only the printed number gives the printed counts, then it was not rounded at all.
        fits_as_rounded = self._counts_fit(splits, children, rows)
        if not fits_as_rounded and self._counts_fit([printed], children, rows):
            window = exact_window(printed.threshold)
            splits = _splits_within(window, printed, rule, rows)
        if splits:
            return splits

        name = quoted(printed.attribute.name)
        complaint = f"{node.split.printed} is not a candidate threshold of {name}"
        for other_rule, description in _WHAT_IT_IS.items():
            if _splits_within(window, printed, other_rule, rows):
                complaint += f"; {description}"
                break
        raise FaultFound(split_fault(node, "threshold", complaint))

    def _counts_fit(
        self, splits: list[Split], children: list[WrittenNode | None], rows: NodeRows
    ) -> bool:
        """Return whether any of the `splits` of the `rows` gives the `children` their counts."""
        outcomes = (outcome for split in splits for outcome in rows.division(split).outcomes)
        return any(self._misfit(children, outcome) == 0 for outcome in outcomes)

    def _misfit(self, children: list[WrittenNode | None], branches: list[NodeRows]) -> int:
        """Return how far the counts of the written `children` are from those of the `branches`.

        It is 0 if they all agree. A child with the wrong number of rows costs more than one that
        has the right number in the wrong classes.
        """
        misfit = 0
        for child, branch in zip(children, branches):
            if child is not None and child.counts != self.as_printed(branch):
                misfit += 1 + 2 * abs(child.size - branch.size)
        return misfit

    def as_printed(self, rows: NodeRows) -> tuple[int, ...]:
        """Return the class counts of the `rows` in the order in which the tree prints them."""
        return rows.counts[::-1] if self._reverses_counts else rows.counts

    def _check_absent_branches(self, node: WrittenNode, decision: Decision) -> None:
        """Raise FaultFound if `node` leaves out a branch of its `decision` that it should have."""
        if None not in decision.children:
            return
        # A program may leave out its empty branches, but then it must leave out all of them.
        names = decision.division.split.branch_names()
        absent = [
            (name, branch)
            for name, child, branch in zip(names, decision.children, decision.branches)
            if child is None and (branch.size > 0 or self._tree.lists_empty_branches)
        ]
        if absent:
            name, branch = absent[0]
            if len(absent) > 1:
                name += f" (and {len(absent) - 1} more)"
            why = "it has training rows" if branch.size else "other empty branches are listed"
            message = f"the branch {name} is absent, but {why}"
            raise FaultFound(node_fault(node, "absent-branch", message))


def _check_form(node: WrittenNode, split: Split, options: Options) -> None:
    """Raise FaultFound if the `split` at `node` is not of the kind that `options` call for."""
    if split.attribute.numeric and options.thresholds == "value":
        operator, form = "<", "must have the form `name<number` under --thresholds value"
    elif split.attribute.numeric:
        operator, form = "<=", "must have the form `name<=number`"
    elif options.binary:
        operator, form = "=", "must have the form `name=value=True` under --binary"
    else:
        operator, form = "each", "must have one branch for each value"
    if split.operator != operator:
        fault = split_fault(node, "split", f"a split on {quoted(split.attribute.name)} {form}")
        # A program may print < and mean <=, but other branches are another tree.
        raise FaultFound(fault._replace(is_misprint=split.attribute.numeric))


def _splits_within(
    window: Window, printed: ThresholdSplit, rule: ThresholdRule | None, rows: NodeRows
) -> list[Split]:
    """List the candidate splits that lie near a printed threshold.

    Args:
        window: The least and the greatest threshold to take.
        printed: The split as printed, which gives the attribute and the operator.
        rule: How candidate thresholds are found.
        rows: The training rows at the node.

    Returns:
        A split for each candidate threshold in the window, lowest first.
    """
    low, high = window
    thresholds = rows.thresholds(printed.attribute, rule)
    inside = thresholds[bisect_left(thresholds, low) : bisect_right(thresholds, high)]
    strict = printed.operator == "<"
    return [ThresholdSplit(printed.attribute, threshold, strict) for threshold in inside]
