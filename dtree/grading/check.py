"""Is a submitted tree one that the learner could grow, under some way of breaking ties?"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from dtree import progress
from dtree.data.dataset import Attribute, Dataset
from dtree.errors import shown, suggestion
from dtree.formats.branch_text import WrittenSplit, find_word
from dtree.formats.tree_reader import WrittenNode
from dtree.grading.positions import Move, Position
from dtree.grading.rounding import Precision, candidates
from dtree.model.entropy import impurity, in_bits
from dtree.model.options import THRESHOLD_RULES, Options
from dtree.model.rows import all_rows
from dtree.model.search import split_information
from dtree.model.splits import Split, ThresholdSplit, make_split, quoted
from dtree.model.text import counts_text

_TRUTHS = {"True": 0, "False": 1}
_THRESHOLD_SLIPS = {
    "midpoint": "it is a midpoint from the whole training set",
    "node-midpoint": "it looks as if thresholds are taken per node, from that node's own rows",
    "value": "it is a value in the data, not a midpoint",
}


class Fault(NamedTuple):
    """Something wrong at a `line`, of a `kind` that a program can tell, worded as `message`."""

    line: int
    kind: str
    message: str


class Decision(NamedTuple):
    """What a submitted decision means: the splits it may be, and its node for each branch."""

    splits: list[Split]
    children: list[WrittenNode | None]


class Checker:
    """The training set and options that submissions are held to."""

    def __init__(self, train: Dataset, options: Options) -> None:
        """Prepare to check trees for `train` under `options`."""
        self.target, self.options = train.target, options
        self.attributes = {attribute.name: attribute for attribute in train.attributes}
        self.start = Position(all_rows(train, options))


class Review:
    """The check of one tree: its `faults` in line order, and its `decisions` as understood."""

    def __init__(self, checker: Checker, root: WrittenNode) -> None:
        """Hold the tree at `root` to `checker`."""
        self._checker, self._options = checker, checker.options
        self.decisions: dict[WrittenNode, Decision] = {}
        self.faults: list[Fault] = []
        splits = [node.split for node, _ in root.walk() if isinstance(node.split, WrittenSplit)]
        self._precision = Precision(split.printed for split in splits if split.printed)
        self._reversed = False
        pending = [(root, checker.start, 0)]
        while pending:
            node, position, depth = pending.pop()
            progress.show(f"checking: line {node.line:,}")
            self._check_counts(node, position.counts)
            if node.split is None:
                self._check_leaf(node, position, depth)
            else:
                branches = self._check_decision(node, node.split, position, depth)
                pending += reversed([(child, below, depth + 1) for child, below in branches])
        self.faults.sort(key=lambda fault: fault.line)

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
        if self._options.reason_to_stop(counts, depth) or not position.best:
            return
        moves = list(map(position.move, position.best_splits()))
        if all(map(self._is_allowed, moves)):
            bits = in_bits(moves[0].gain, sum(counts))
            message = (
                f"this leaf stops too early: {moves[0].split.question()} gains {bits:.3g} bits"
            )
            if depth + 1 == self._options.max_depth:
                message += "; is your depth off by one? (depth 1 is one decision)"
            self._fault(node, "early-stop", message)

    def _check_decision(
        self, node: WrittenNode, written: WrittenSplit, position: Position, depth: int
    ) -> list[tuple[WrittenNode, Position]]:
        """Check `node`, `written` at `position` and `depth`; return the branches to check next."""
        reason = self._options.reason_to_stop(position.counts, depth)
        if reason or not position.best:
            message = f"this node should be a leaf: {reason or 'no split gains any information'}"
            too_deep = depth == self._options.max_depth
            if too_deep and all(child.is_leaf for child in node.children):
                message += "; is your depth off by one? (depth 1 is one decision)"
            self._fault(node, "too-deep" if too_deep else "late-stop", message)
            return []
        splits = self._interpret(node, written, position)
        if not splits:
            return []
        children = self._match_branches(node, written, splits[0])
        options = [(move, each) for move in map(position.move, splits) for each in move.outcomes()]
        misfits = [sum(_misfits(children, outcome)) for _, outcome in options]
        fitting = [option for option, misfit in zip(options, misfits) if misfit == min(misfits)]
        move, outcome = fitting[0]
        self.decisions[node] = Decision([each.split for each, _ in fitting], children)
        self._check_choice(node, move, position)
        return [(child, below) for child, below in zip(children, outcome) if child]

    def _interpret(
        self, node: WrittenNode, written: WrittenSplit, position: Position
    ) -> list[Split]:
        """Return the splits that `written`, at `node` and `position`, may stand for."""
        name, operator, operand = written.key
        attribute = self._checker.attributes.get(name)
        if attribute is None:
            hint = suggestion(name, list(self._checker.attributes))
            self._fault(node, "split", f"there is no attribute {shown(name)}{hint}")
            return []
        wanted, form = self._form(attribute)
        if operator != wanted:
            self._fault(node, "split", f"under these options, a split on {quoted(name)} {form}")
            return []
        if isinstance(operand, float):
            thresholds = self._thresholds(node, written, attribute, position) or [operand]
            return [ThresholdSplit(attribute, each, operator == "<") for each in thresholds]
        if operand is not None:
            if (code := find_word(operand, attribute.codes)) is None:
                self._fault(node, "split", f"{quoted(name)} has no value {shown(operand)}")
                return []
            operand = attribute.values[code]
        return [make_split(attribute, operator, operand)] if attribute.values else []

    def _form(self, attribute: Attribute) -> tuple[str, str]:
        """Return the operator that a split on `attribute` must have, and that in words."""
        if attribute.numeric:
            operator = "<" if self._options.thresholds == "value" else "<="
            return operator, f"has the form `name{operator}number` (see --thresholds)"
        if self._options.binary:
            return "=", "has the form `name=value=True` (see --binary)"
        return "each", "has one branch for each value (see --binary)"

    def _thresholds(
        self, node: WrittenNode, written: WrittenSplit, attribute: Attribute, position: Position
    ) -> list[float]:
        """Return what the threshold of `written` on `attribute`, at `node` and `position`, is."""
        window = self._precision.window(written.printed)
        found = candidates(position.rows, attribute, self._options.thresholds, window)
        if not found:
            rules = (
                rule
                for rule in THRESHOLD_RULES
                if candidates(position.rows, attribute, rule, window)
            )
            slip = _THRESHOLD_SLIPS.get(next(rules, ""))
            message = f"{written.printed} is not a candidate threshold of {quoted(attribute.name)}"
            self._fault(node, "threshold", f"{message}; {slip}" if slip else message)
        return found

    def _match_branches(
        self, node: WrittenNode, written: WrittenSplit, split: Split
    ) -> list[WrittenNode | None]:
        """Return the child of `node`, as `written`, for each branch of `split`, or None."""
        places = split.attribute.codes if written.key[1] == "each" else _TRUTHS
        children: list[WrittenNode | None] = [None] * len(places)
        for answer, child in zip(written.answers, node.children):
            place = find_word(answer, places)
            if place is None or children[place]:
                self._fault(child, "branch", f"{written.question()} has no branch {shown(answer)}")
            else:
                children[place] = child
        absent = [name for name, child in zip(split.branch_names(), children) if child is None]
        if absent:
            more = f" (and {len(absent) - 1} more)" if absent[1:] else ""
            message = f"the branch {absent[0]}{more} is absent; even one with no rows is listed"
            self._fault(node, "absent-branch", message)
        return children

    def _check_choice(self, node: WrittenNode, move: Move, position: Position) -> None:
        """Check that `move`, made by `node`, is among the best at `position`."""
        best, size = position.best[0], sum(position.counts)
        if self._options.criterion == "gain":
            measure, scores = "gain", (in_bits(move.gain, size), in_bits(best.gain, size))
            is_best = move.gain == best.gain
        else:
            spread = impurity(move.sizes)
            spreads = [
                split_information(position.rows, each, each.ways()[0]) for each in position.best
            ]
            measure, scores = "gain ratio", (move.gain / (spread or 1), best.gain / spreads[0])
            is_best = any(
                (offer.feature.field.attribute, offer.gain, its)
                == (move.split.attribute, move.gain, spread)
                for offer, its in zip(position.best, spreads)
            )
        if not is_best:
            places = next((n for n in range(3, 17) if len({round(s, n) for s in scores}) == 2), 3)
            message = (
                f"{move.split.question()} has a {measure} of {scores[0]:.{places}f}, but"
                f" {position.best_splits()[0].question()} has {scores[1]:.{places}f}"
            )
            if scores[0] >= scores[1] and measure != "gain":
                message += "; only an attribute's best gain, if at least the average, competes"
            self._fault(node, "split", message)
        elif not self._is_allowed(move):
            message = (
                "this node should be a leaf: its split gives a branch fewer rows than --min-leaf"
            )
            self._fault(node, "late-stop", message)

    def _is_allowed(self, move: Move) -> bool:
        """Return whether all the branches of `move` are large enough."""
        return self._options.allows(branch.counts for branch in move.outcomes()[0])


def _misfits(children: list[WrittenNode | None], outcome: list[Position]) -> Iterator[int]:
    """Yield for each of `children` how far its counts are from those in `outcome`."""
    for child, position in zip(children, outcome):
        if child:
            yield abs(child.size - sum(position.counts)) * 2 + (child.counts != position.counts)
