"""Holding one submitted tree to one variant of ID3, under any way of breaking ties."""

from collections.abc import Hashable
from typing import NamedTuple

from dtree import progress
from dtree.formats.tree_reader import WrittenNode
from dtree.grading.trees.decisions import Decision, DecisionReader
from dtree.grading.trees.faults import Fault, FaultFound, node_fault, split_fault
from dtree.grading.trees.node_rows import Division, NodeRows, TrainingSet
from dtree.grading.trees.rounding import may_seem_to_gain
from dtree.grading.trees.submitted_tree import SubmittedTree
from dtree.grading.trees.variants import Variant
from dtree.id3.criteria import CRITERIA, GAIN_RATIO, gain_ratio, split_information
from dtree.id3.exact import in_bits
from dtree.id3.grow import reason_to_stop
from dtree.id3.interface import ScoredSplit
from dtree.id3.splits import counts_text, quoted


class Findings(NamedTuple):
    """What one check of a tree found.

    Attributes:
        variant: The variant that the tree was held to.
        faults: The faults, in line order. Nothing below a wrong decision is checked.
        remarks: The allowed ways in which the tree differs from ours.
        right_nodes: The nodes that have no fault.
        rows: The training rows of each node that was reached.
        decisions: What each decision that was understood does.
    """

    variant: Variant
    faults: list[Fault]
    remarks: list[str]
    right_nodes: list[WrittenNode]
    rows: dict[WrittenNode, NodeRows]
    decisions: dict[WrittenNode, Decision]


class TreeCheck:
    """The rules that one variant sets for the nodes of one tree."""

    def __init__(
        self, tree: SubmittedTree, training: TrainingSet, variant: Variant, reverses_counts: bool
    ) -> None:
        """Prepare the check.

        Args:
            tree: The submitted tree.
            training: The rows that it should have been grown from.
            variant: How it may have been grown.
            reverses_counts: Whether its counts are taken to be in reverse order.
        """
        self._tree = tree
        self._training = training
        self._variant = variant
        self._reverses_counts = reverses_counts
        self._reader = DecisionReader(tree, variant, reverses_counts)
        self._options = training.options
        if variant.depth_limit is not None:
            limit = variant.depth_limit(training.options.max_depth)
            self._options = training.options._replace(max_depth=limit)
        self._by_ratio = CRITERIA[training.options.criterion] is GAIN_RATIO

    def run(self, most_faults: int) -> Findings:
        """Check the nodes from the top down, and return the findings. Stop at `most_faults`."""
        root = self._tree.root
        found = Findings(self._variant, [], [], [], {root: self._training.root}, {})
        if self._reverses_counts:
            found.remarks.append("counts in reverse order")

        # Some slips strike a split or its attribute off the list of those to try: it is "used up".
        # That holds below the node or, if the program shares one list, for all later nodes.
        shared_list: set[Hashable] = set()
        pending = [(root, 0, shared_list)]  # A node, its depth, and what is used up above it.
        while pending and len(found.faults) < most_faults:
            progress.show("checking")
            node, depth, used_up = pending.pop()
            rows = found.rows[node]
            try:
                self._check_counts(node, rows)
                if node.split is None:
                    self._check_label(node, rows)
                    self._check_stop(node, rows, depth, used_up)
                    found.right_nodes.append(node)
                    continue
                self._check_may_split(node, rows, depth)
                decision = self._reader.read(node, rows)
                found.decisions[node] = decision
                found.remarks.extend(self._check_split(node, rows, decision, used_up))
            except FaultFound as error:
                found.faults.append(error.fault)
                continue

            found.right_nodes.append(node)
            if self._variant.used_up is not None:
                used_up = shared_list if self._variant.shares_list else used_up.copy()
                used_up.add(self._variant.used_up(decision.division.split))
            for child, branch in zip(decision.children, decision.branches):
                if child is not None:
                    found.rows[child] = branch
            pending += [(child, depth + 1, used_up) for child in reversed(node.children)]
        return found

    def _check_counts(self, node: WrittenNode, rows: NodeRows) -> None:
        """Raise FaultFound if `node` has counts, and they are not those of its `rows`."""
        counts = self._reader.as_printed(rows)
        if node.has_counts and node.counts != counts:
            message = f"the counts should be {counts_text(counts)}, not {counts_text(node.counts)}"
            raise FaultFound(node_fault(node, "counts", message))

    def _check_label(self, leaf: WrittenNode, rows: NodeRows) -> None:
        """Raise FaultFound unless the label of `leaf` is a most common class of its `rows`."""
        counts = rows.counts
        allowed_counts = [max(counts)]
        if self._variant.takes_minority:  # A class with no rows here may or may not be counted.
            allowed_counts = [min(counts), min((count for count in counts if count), default=0)]
        if counts[self._tree.label_codes[leaf]] not in allowed_counts:
            plurality = quoted(self._training.data.target.values[counts.index(max(counts))])
            message = f"the label should be {plurality}, the most common class here"
            raise FaultFound(node_fault(leaf, "label", f"{message}, not {quoted(leaf.label)}"))

    def _check_stop(
        self, leaf: WrittenNode, rows: NodeRows, depth: int, used_up: set[Hashable]
    ) -> None:
        """Raise FaultFound if a leaf should have been split.

        Args:
            leaf: The written leaf.
            rows: Its training rows.
            depth: Its depth.
            used_up: The attributes, and keys of splits, that are no longer tried.
        """
        if reason_to_stop(rows.counts, depth, self._options):
            return
        rivals = self._better_splits(rows, None, used_up)
        if rivals and all(rows.division(rival.split).meets_min_leaf() for rival in rivals):
            bits = in_bits(rivals[0].exact_gain, rows.size)
            question = rivals[0].split.question()
            message = f"this leaf stops too early: {question} gains {bits:.3g} bits"
            raise FaultFound(node_fault(leaf, "early-stop", message))

    def _check_may_split(self, node: WrittenNode, rows: NodeRows, depth: int) -> None:
        """Raise FaultFound if a `node` with these `rows` at `depth` should have been a leaf."""
        reason = reason_to_stop(rows.counts, depth, self._options)
        if reason:
            kind = "too-deep" if depth == self._options.max_depth else "late-stop"
            raise _should_be_a_leaf(node, kind, reason)

    def _check_split(
        self, node: WrittenNode, rows: NodeRows, decision: Decision, used_up: set[Hashable]
    ) -> list[str]:
        """Raise FaultFound unless a decision's split is one of the best.

        Args:
            node: The written decision.
            rows: Its training rows.
            decision: What it does.
            used_up: The attributes, and keys of splits, that are no longer tried.

        Returns:
            Remarks on any allowed way in which it differs from ours.
        """
        division = decision.division
        split = division.split
        tried = self._training.data.attributes[self._variant.attributes]
        if split.attribute not in tried or split.attribute in used_up or split.key in used_up:
            raise FaultFound(split_fault(node, "split", "the split is not among those tried"))

        rivals = self._better_splits(rows, division, used_up)
        if rivals:
            assert node.split
            shortfall = self._shortfall(division.candidate, rivals[0], rows.size)
            raise FaultFound(split_fault(node, "split", f"{node.split.question()} {shortfall}"))
        if not division.meets_min_leaf():
            raise _should_be_a_leaf(node, "late-stop", "a branch has fewer rows than --min-leaf")

        remarks = []
        if None in decision.children:
            remarks.append("empty branches left out")
        if split.key not in rows.best and self._variant.score(division.candidate.branches) <= 0:
            if not may_seem_to_gain(division.candidate.branches):
                raise _should_be_a_leaf(node, "late-stop", "no split gains any information")
            remarks.append("a split with no gain, which floating point can make about 1e-16")
        return remarks

    def _better_splits(
        self, rows: NodeRows, division: Division | None, used_up: set[Hashable]
    ) -> list[ScoredSplit]:
        """Find the splits that beat what the student did at one node.

        Args:
            rows: The training rows at the node.
            division: The student's split of them, or None for a leaf, which any gain beats.
            used_up: The attributes, and keys of splits, that are no longer tried.

        Returns:
            The best splits if they do better, or else an empty list.
        """
        if not self._variant.searches_like(self._training.own_reading):
            score = max(self._variant.score(division.candidate.branches), 0) if division else 0
            better = rows.better_than(score, self._variant, used_up)
            return [better] if better else []

        best = list(rows.best.values())
        if division is None:
            return best
        if division.split.key in rows.best:
            return []
        # Our search lists only the lowest of the thresholds that divide the rows alike.
        if any(self._are_equally_good(division.candidate, ours, rows.size) for ours in best):
            return []
        return best

    def _are_equally_good(self, theirs: ScoredSplit, ours: ScoredSplit, row_count: int) -> bool:
        """Return whether the splits `theirs` and `ours` have the same attribute and score.

        `row_count` is the number of rows at the node.
        """
        if theirs.split.attribute is not ours.split.attribute:
            return False
        if self._by_ratio:
            if split_information(theirs, row_count) != split_information(ours, row_count):
                return False
        return theirs.exact_gain == ours.exact_gain

    def _shortfall(self, theirs: ScoredSplit, best: ScoredSplit, row_count: int) -> str:
        """Return in words how `theirs` falls short of the `best` split of `row_count` rows."""
        if self._by_ratio:
            measure = "gain ratio"
            their_score = gain_ratio(theirs, row_count)
            best_score = gain_ratio(best, row_count)
        else:
            measure = "gain"
            their_score = in_bits(theirs.exact_gain, row_count)
            best_score = in_bits(best.exact_gain, row_count)

        # Print enough decimals to show that the two differ.
        places = 3
        for decimals in range(3, 17):
            if round(their_score, decimals) != round(best_score, decimals):
                places = decimals
                break
        words = f"has a {measure} of {their_score:.{places}f}"
        words += f", but {best.split.question()} has {best_score:.{places}f}"
        if self._by_ratio and their_score >= best_score:
            words += "; only an attribute's best gain, if at least the average, competes"
        return words


def _should_be_a_leaf(node: WrittenNode, kind: str, reason: str) -> FaultFound:
    """Return the fault, of this `kind`, that `node` should be a leaf for this `reason`."""
    return FaultFound(node_fault(node, kind, f"this node should be a leaf: {reason}"))
