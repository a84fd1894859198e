"""Holding one submitted tree to one variant of ID3, under any way of breaking ties."""

from collections.abc import Hashable, Iterator

from dtree import progress
from dtree.errors import shown, suggestion
from dtree.formats.branch_text import find_word
from dtree.formats.tree_reader import WrittenNode
from dtree.formats.tree_text import counts_text
from dtree.grading.interpret import Decision, Fault, Interpreter, WrittenTree, split_fault
from dtree.grading.positions import Move, Position, TrainingSet
from dtree.grading.rounding import may_seem_to_gain
from dtree.grading.variants import READINGS, Thresholds, Variant, every_pair
from dtree.id3.exact import in_bits
from dtree.id3.gain_ratio import split_information
from dtree.id3.grow import large_enough, reason_to_stop
from dtree.id3.interface import ScoredSplit
from dtree.id3.search import Candidate
from dtree.id3.splits import quoted

# The reading that each value of --thresholds stands for.
OWN_READINGS = {
    "midpoint": READINGS[""],
    "node-midpoint": Variant(Thresholds(every_pair, at_each_node=True)),
    "value": Variant(None),
}
_OFF_BY_ONE = "; is your depth off by one? (depth 1 is one decision)"


class Review:
    """One such review. Its `faults` come in line order, and none below a wrong decision."""

    def __init__(
        self, tree: WrittenTree, training: TrainingSet, variant: Variant, backwards: bool
    ) -> None:
        """Hold a tree to a variant on a training set. Its counts may be written backwards."""
        self.tree, self.variant, self._step = tree, variant, -1 if backwards else 1
        self._data, options = training.search.data, training.search.options
        depth = options.max_depth and options.max_depth + variant.extra_depth
        self._options = options._replace(max_depth=depth)
        own = OWN_READINGS[options.thresholds]
        self._searches_as_we_do = (
            variant.thresholds,
            variant.score,
            variant.attributes,
            variant.used_up,
        ) == (own.thresholds, own.score, own.attributes, None)
        self.remarks = dict.fromkeys(["counts in reverse order"] * backwards)
        self.positions = {tree.root: training.root}  # The true rows of each node that was reached.
        self.decisions: dict[WrittenNode, Decision] = {}
        self._interpreter = Interpreter(tree, training, variant, self._step)
        self.passed = 0  # How many nodes had no fault.

    def faults(self) -> Iterator[Fault]:
        """Yield the topmost faults of the tree."""
        shared: set[Hashable] = set()
        pending = [(self.tree.root, 0, shared)]
        while pending:
            node, depth, used = pending.pop()
            progress.show("checking")
            position = self.positions[node]
            counts = position.counts[:: self._step]
            if node.counts != counts and not (node is self.tree.root and not node.counted):
                message = (
                    f"the counts should be {counts_text(counts)}, not {counts_text(node.counts)}"
                )
                yield Fault(node.line, "counts", message)
                continue
            check = self._check_leaf if node.is_leaf else self._check_decision
            faults = list(check(node, position, depth, used))
            yield from faults
            self.passed += not faults
            if (decision := self.decisions.get(node)) and not faults:
                if self.variant.used_up:
                    used = shared if self.variant.shared_list else used.copy()
                    used.add(self.variant.used_up(decision.move.split))
                self.positions.update(
                    (child, rows)
                    for child, rows in zip(decision.children, decision.branches)
                    if child
                )
                pending += [(child, depth + 1, used) for child in reversed(node.children)]

    def _check_leaf(
        self, node: WrittenNode, position: Position, depth: int, used: set[Hashable]
    ) -> Iterator[Fault]:
        """Yield the faults of a leaf at a position and depth, where some splits may be used up."""
        target, counts = self._data.target, position.counts
        code = find_word(node.label, target.codes)
        fewest = min(counts), min(filter(None, counts), default=0)
        if code is None:
            hint = suggestion(node.label, target.values)
            yield Fault(node.line, "label", f"{shown(node.label)} is not a class{hint}")
        elif counts[code] not in (fewest if self.variant.minority else [max(counts)]):
            plurality = quoted(target.values[counts.index(max(counts))])
            message = f"the label should be {plurality}, the most common class here"
            yield Fault(node.line, "label", f"{message}, not {quoted(node.label)}")
        if reason_to_stop(counts, depth, self._options):
            return
        rivals = self._rivals(position, None, used)
        if rivals and all(self._is_allowed(position.move(each.split)) for each in rivals):
            bits = in_bits(rivals[0].exact_gain, sum(counts))
            message = (
                f"this leaf stops too early: {rivals[0].split.question()} gains {bits:.3g} bits"
            )
            if depth + 1 == self._options.max_depth:
                message += _OFF_BY_ONE
            elif depth == self.tree.depth > 0:
                message += f"; was the tree grown with a depth limit of {depth}?"
            yield Fault(node.line, "early-stop", message)

    def _check_decision(
        self, node: WrittenNode, position: Position, depth: int, used: set[Hashable]
    ) -> Iterator[Fault]:
        """Yield the faults of a decision at a position and depth, where splits may be used up."""
        if reason := reason_to_stop(position.counts, depth, self._options):
            too_deep = depth == self._options.max_depth
            hint = _OFF_BY_ONE * (too_deep and all(child.is_leaf for child in node.children))
            yield Fault(
                node.line,
                "too-deep" if too_deep else "late-stop",
                f"this node should be a leaf: {reason}{hint}",
            )
            return
        decision, faults = self._interpreter.decision(node, position)
        yield from faults
        if decision is None:
            return
        self.decisions[node], move = decision, decision.move
        if faults:
            return
        if None in decision.children:
            self.remarks["empty branches left out"] = None
        allowed = self._data.attributes[self.variant.attributes]
        if move.split.attribute not in allowed or not used.isdisjoint(
            [move.split.attribute, move.split.key]
        ):
            yield split_fault(node, "split", "the split is not among those that are tried")
        elif rivals := self._rivals(position, move, used):
            shortfall = self._shortfall(move, rivals[0], sum(position.counts))
            yield split_fault(node, "split", f"{(node.split or move.split).question()} {shortfall}")
        elif not self._is_allowed(move):
            yield Fault(
                node.line,
                "late-stop",
                "this node should be a leaf: a branch has fewer rows than --min-leaf",
            )
        elif move.split.key not in position.best and self.variant.score(move.branches) <= 0:
            if may_seem_to_gain(move.branches):
                self.remarks["a split with no gain, which floating point can make about 1e-16"] = (
                    None
                )
            else:
                yield Fault(
                    node.line,
                    "late-stop",
                    "this node should be a leaf: no split gains any information",
                )

    def _rivals(
        self, position: Position, move: Move | None, used: set[Hashable]
    ) -> list[ScoredSplit]:
        """Return the best splits at a position that are not used up, if they beat any move."""
        if not self._searches_as_we_do:
            score = max(self.variant.score(move.branches), 0) if move else 0
            better = position.better_than(score, self.variant, used)
            return [better] if better else []
        best = list(position.best.values())
        if move is None or not best:
            return best
        if move.split.key in position.best:
            return []
        theirs, rows = Candidate(move.split, move.branches), sum(position.counts)
        for tied in best:  # Several thresholds may divide the rows alike.
            if (
                tied.split.attribute is move.split.attribute
                and tied.exact_gain == theirs.exact_gain
            ):
                same_ratio = split_information(tied, rows) == split_information(theirs, rows)
                if same_ratio or self._options.criterion == "gain":
                    return []
        return best

    def _shortfall(self, move: Move, best: ScoredSplit, rows: int) -> str:
        """Return how a move falls short of the best split of so many rows."""
        both, by_gain = (
            (Candidate(move.split, move.branches), best),
            self._options.criterion == "gain",
        )
        theirs, ours = (
            in_bits(each.exact_gain, rows)
            if by_gain
            else each.exact_gain / (split_information(each, rows) or 1)
            for each in both
        )
        places = next((n for n in range(3, 17) if round(theirs, n) != round(ours, n)), 3)
        measure = "gain" if by_gain else "gain ratio"
        return (
            f"has a {measure} of {theirs:.{places}f}, but"
            f" {best.split.question()} has {ours:.{places}f}"
        ) + "; only an attribute's best gain, if at least the average, competes" * (
            not by_gain and theirs >= ours
        )

    def _is_allowed(self, move: Move) -> bool:
        """Return whether all the branches of a move are large enough."""
        return self._options.min_leaf == 1 or large_enough(
            (each.counts for each in move.outcomes[0]), self._options
        )
