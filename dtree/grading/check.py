"""Is a submitted tree one that the learner could grow, under some way of breaking ties?"""

from __future__ import annotations

from dtree import progress
from dtree.data.dataset import Dataset
from dtree.errors import shown, suggestion
from dtree.formats.branch_text import find_word
from dtree.formats.tree_reader import WrittenNode
from dtree.formats.tree_text import counts_text
from dtree.grading.faults import Fault, split_fault
from dtree.grading.interpret import Decision, Interpreter
from dtree.grading.positions import Move, Position
from dtree.id3.exact import impurity, in_bits
from dtree.id3.gain_ratio import split_information
from dtree.id3.grow import large_enough, reason_to_stop
from dtree.id3.options import Options
from dtree.id3.splits import quoted
from dtree.tree import choose_search

_OFF_BY_ONE = "; is your depth off by one? (depth 1 is one decision)"


class Checker:
    """The training set and options that submissions are held to."""

    def __init__(self, train: Dataset, options: Options) -> None:
        """Prepare to check trees for `train` under `options`."""
        self.target, self.options = train.target, options
        self.attributes = {attribute.name: attribute for attribute in train.attributes}
        search = choose_search(train, options, hurry=True)
        self.start = Position(search, search.all_rows)


class Review:
    """The check of one tree: its `faults` in line order, and its `decisions` as understood."""

    def __init__(self, checker: Checker, root: WrittenNode) -> None:
        """Hold the tree at `root` to `checker`."""
        self._checker, self._options = checker, checker.options
        self.decisions: dict[WrittenNode, Decision] = {}
        self.faults: list[Fault] = []
        self._interpreter = Interpreter(root, checker.attributes, checker.options)
        self._reversed = False
        pending = [(root, checker.start, 0)]
        while pending:
            node, position, depth = pending.pop()
            progress.show(f"checking: line {node.line:,}")
            self._check_counts(node, position.counts)
            if node.split is None:
                self._check_leaf(node, position, depth)
            else:
                branches = self._check_decision(node, position, depth)
                pending += reversed([(child, below, depth + 1) for child, below in branches])
        self.faults = sorted(self._interpreter.faults + self.faults, key=lambda fault: fault.line)

    def _fault(self, node: WrittenNode, kind: str, message: str) -> None:
        """Record a fault of this `kind` at `node`, worded as `message`."""
        self.faults.append(Fault(node.line, kind, message))

    def _check_counts(self, node: WrittenNode, counts: tuple[int, ...]) -> None:
        """Compare `node` with the true `counts`. Reversed counts are reported once."""
        if not node.counted or node.counts == counts:
            return
        message = f"the counts should be {counts_text(counts)}, not {counts_text(node.counts)}"
        if node.counts == counts[::-1]:
            if self._reversed:
                return
            self._reversed = True
            order = ", ".join(map(quoted, self._checker.target.values))
            message += f"; the classes seem to be in reverse order (they go {order})"
        self._fault(node, "counts", message)

    def _check_leaf(self, node: WrittenNode, position: Position, depth: int) -> None:
        """Check the label of the leaf `node`, and that `position` at `depth` may stop."""
        target, counts = self._checker.target, position.counts
        code = find_word(node.label, target.codes)
        if code is None:
            hint = suggestion(node.label, list(target.values))
            self._fault(node, "label", f"{shown(node.label)} is not a class{hint}")
        elif counts[code] < max(counts):
            plurality = quoted(target.values[counts.index(max(counts))])
            message = f"the label should be {plurality}, the most common class here"
            self._fault(node, "label", f"{message}, not {quoted(node.label)}")
        if reason_to_stop(counts, depth, self._options) or not position.best:
            return
        moves = list(map(position.move, position.best_splits()))
        if all(map(self._is_allowed, moves)):
            bits = in_bits(moves[0].gain, sum(counts))
            message = (
                f"this leaf stops too early: {moves[0].split.question()} gains {bits:.3g} bits"
            )
            if depth + 1 == self._options.max_depth:
                message += _OFF_BY_ONE
            self._fault(node, "early-stop", message)

    def _check_decision(
        self, node: WrittenNode, position: Position, depth: int
    ) -> list[tuple[WrittenNode, Position]]:
        """Check the decision `node` at `position` and `depth`; return the branches to check."""
        reason = reason_to_stop(position.counts, depth, self._options)
        if reason or not position.best:
            message = f"this node should be a leaf: {reason or 'no split gains any information'}"
            too_deep = depth == self._options.max_depth
            if too_deep and all(child.is_leaf for child in node.children):
                message += _OFF_BY_ONE
            self._fault(node, "too-deep" if too_deep else "late-stop", message)
            return []
        decision = self._interpreter.decision(node, position)
        if decision is None:
            return []
        self.decisions[node] = decision
        if complaint := self._why_not_best(decision.move, position):
            self.faults.append(split_fault(node, "split", complaint))
        elif not self._is_allowed(decision.move):
            message = "this node should be a leaf: a branch has fewer rows than --min-leaf"
            self._fault(node, "late-stop", message)
        return [(child, rows) for child, rows in zip(decision.children, decision.branches) if child]

    def _why_not_best(self, move: Move, position: Position) -> str | None:
        """Return how `move` falls short of the best at `position`, or None if it does not."""
        rivals = [each for each in position.best if each.split.attribute is move.split.attribute]
        best, size = (rivals or position.best)[0], sum(position.counts)
        if self._options.criterion == "gain":
            measure, spread, best_spread = "gain", 0, 0
            scores = in_bits(move.gain, size), in_bits(best.exact_gain, size)
        else:
            measure, spread = "gain ratio", impurity(move.sizes)
            best_spread = split_information(best, size)
            scores = move.gain / (spread or 1), best.exact_gain / best_spread
        if rivals and (move.gain, spread) == (best.exact_gain, best_spread):
            return None
        places = next((n for n in range(3, 17) if round(scores[0], n) != round(scores[1], n)), 3)
        complaint = (
            f"{move.split.question()} has a {measure} of {scores[0]:.{places}f}, but"
            f" {position.best_splits()[0].question()} has {scores[1]:.{places}f}"
        )
        if spread and scores[0] >= scores[1]:
            complaint += "; only an attribute's best gain, if at least the average, competes"
        return complaint

    def _is_allowed(self, move: Move) -> bool:
        """Return whether all the branches of `move` are large enough."""
        return large_enough((branch.counts for branch in move.outcomes[0]), self._options)
