"""What a written decision means in terms of the training set, and what is ill-formed in it."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from dtree.data.attribute import Attribute
from dtree.errors import shown, suggestion
from dtree.formats.branch_text import WrittenSplit, find_word
from dtree.formats.tree_reader import WrittenNode
from dtree.grading.positions import Move, Position, TrainingSet
from dtree.grading.rounding import Precision, exact_window, last_digit_window
from dtree.grading.variants import Thresholds, Variant, every_pair
from dtree.id3.splits import Split, ThresholdSplit, make_split, quoted

_TRUTHS = {"True": 0, "False": 1}
_THRESHOLD_HINTS = {
    Thresholds(): "it comes from the whole training set, but others in your tree do not",
    Thresholds(every_pair, at_each_node=True): "it looks as if thresholds are taken per node",
    Thresholds(every_pair): "it is a midpoint, but the class does not change there",
    None: "it is a value in the data, not a midpoint",
}


class Fault(NamedTuple):
    """Something wrong at a line: its kind, for programs, and its message, for people."""

    line: int
    kind: str
    message: str


class Decision(NamedTuple):
    """A written decision as understood: its move, and its node and true rows for each branch."""

    move: Move
    extremes: list[Split]  # The lowest and highest that it may be, if its threshold is rounded.
    children: list[WrittenNode | None]
    branches: list[Position]


class WrittenTree:
    """A submitted tree, with the habits that the whole file shows."""

    def __init__(self, root: WrittenNode) -> None:
        """Survey the tree at a root."""
        nodes, depths = zip(*root.walk())
        splits = [node.split for node in nodes if isinstance(node.split, WrittenSplit)]
        self.root, self.precision = root, Precision(each.printed for each in splits if each.printed)
        self.lists_empty_branches, self.depth = not all(node.size for node in nodes), max(depths)


def split_fault(node: WrittenNode, kind: str, complaint: str) -> Fault:
    """Return a complaint of this kind about the split of a node, which its branches show."""
    return Fault(node.line, kind, f"in the split on line {node.children[0].line}, {complaint}")


class Interpreter:
    """Reads the decisions of one tree."""

    def __init__(
        self, tree: WrittenTree, training: TrainingSet, variant: Variant, step: int
    ) -> None:
        """Prepare for a tree, a training set and a variant. Counts are in steps of 1 or -1."""
        self._tree, self._variant, self._step = tree, variant, step
        self._attributes, self._options = training.attributes, training.search.options
        self._faults: list[Fault] = []

    def decision(
        self, node: WrittenNode, position: Position, rounded: bool = True
    ) -> tuple[Decision | None, list[Fault]]:
        """Return what a node does at a position, if that makes sense, and its faults of form.

        A threshold may have been rounded, unless the counts show that it is meant as printed.
        """
        assert node.split
        self._faults = []
        splits = self._splits(node, node.split, position, rounded)
        if not splits:
            return None, self._faults
        children = self._children(node, node.split, splits[0])
        if self._variant.swapped and node.split.operator != "each":
            children.reverse()
        # Rounding, or a tie for the largest branch, may leave a choice. The counts settle it.
        choices = [(move, each) for move in map(position.move, splits) for each in move.outcomes]
        misfits = [self._misfit(children, branches) for _, branches in choices]
        fitting = [choice for choice, misfit in zip(choices, misfits) if misfit == min(misfits)]
        move, branches = fitting[0]
        if rounded and min(misfits) and isinstance(node.split.operand, float):
            as_printed = make_split(move.split.attribute, node.split.operator, node.split.operand)
            if not all(self._misfit(children, each) for each in position.move(as_printed).outcomes):
                return self.decision(node, position, rounded=False)
        if (
            node.split.operator != "each"
            and min(misfits)
            and not self._misfit(children[::-1], branches)
        ):
            self._faults.append(
                split_fault(node, "branch", "its True and False branches seem to be swapped")
            )
        if None in children and not self._faults:
            self._check_absent(node, move.split, children, branches)
        extremes = [move.split]
        if isinstance(move.split, ThresholdSplit):
            keys = {each.split.key for each, _ in fitting} | {node.split.key}
            extremes = [
                make_split(move.split.attribute, operator, at)
                for _, operator, at in {min(keys), max(keys)}
            ]
        return Decision(move, extremes, children, branches), self._faults

    def _splits(
        self, node: WrittenNode, written: WrittenSplit, position: Position, rounded: bool
    ) -> list[Split]:
        """Return what a node's written split may stand for at a position, if rounded or not."""
        name, operator, operand = written.key
        attribute = self._attributes.get(name)
        if attribute is None:
            fault = f"there is no attribute {shown(name)}{suggestion(name, list(self._attributes))}"
        elif operator != (form := self._form(attribute))[0]:
            fault = f"a split on {quoted(name)} {form[1]}"
        elif isinstance(operand, float):
            thresholds = self._thresholds(node, written, position, rounded) or [operand]
            return [ThresholdSplit(attribute, each, operator == "<") for each in thresholds]
        elif operand is None and attribute.values:
            return [make_split(attribute, operator, None)]
        elif operand is not None and (code := find_word(operand, attribute.codes)) is not None:
            return [make_split(attribute, operator, attribute.values[code])]
        else:
            fault = f"{quoted(name)} has no value {shown(operand or written.answers[0])}"
        self._faults.append(split_fault(node, "split", fault))
        return []

    def _form(self, attribute: Attribute) -> tuple[str, str]:
        """Return the operator that a split on an attribute must have, and that in words."""
        if attribute.numeric:
            if self._options.thresholds == "value":
                return "<", "has the form `name<number` under --thresholds value"
            return "<=", "has the form `name<=number`, unless checked with --thresholds value"
        if self._options.binary:
            return "=", "has the form `name=value=True` under --binary"
        return "each", "has one branch for each value, unless checked with --binary"

    def _thresholds(
        self, node: WrittenNode, written: WrittenSplit, position: Position, rounded: bool
    ) -> list[float]:
        """Return the thresholds at a position that a node's written one may be, rounded or not."""
        attribute = self._attributes[written.attribute.name]

        def within(rule: Thresholds | None, window: tuple[float, float]) -> list[float]:
            """Return the thresholds that a rule allows in a window."""
            allowed, (low, high) = position.thresholds(attribute, rule), window
            return allowed[bisect_left(allowed, low) : bisect_right(allowed, high)]

        rule, printed = self._variant.thresholds, written.printed
        window = self._tree.precision.window(printed) if rounded else exact_window(printed)
        if found := within(rule, window):
            return found
        fault = f"{printed} is not a candidate threshold of {quoted(attribute.name)}"
        hints = (hint for other, hint in _THRESHOLD_HINTS.items() if within(other, window))
        fault += f"; {hint}" if (hint := next(hints, None)) else ""
        if rounded and (found := within(rule, last_digit_window(printed))):
            fault += " (if it is only rounded, print more digits)"
        self._faults.append(split_fault(node, "threshold", fault))
        return found

    def _children(
        self, node: WrittenNode, written: WrittenSplit, split: Split
    ) -> list[WrittenNode | None]:
        """Return the child of a node, as it is written, for each branch of a split, or None."""
        places = split.attribute.codes if written.operator == "each" else _TRUTHS
        children: list[WrittenNode | None] = [None] * len(places)
        for answer, child in zip(written.answers, node.children):
            place = find_word(answer, places)
            if place is None or children[place]:
                fault = f"{written.question()} has no branch {shown(answer)}"
                self._faults.append(
                    Fault(child.line, "branch", fault + suggestion(answer, list(places)))
                )
                break
            children[place] = child
        return children

    def _check_absent(
        self,
        node: WrittenNode,
        split: Split,
        children: list[WrittenNode | None],
        branches: list[Position],
    ) -> None:
        """Find fault with a node that lacks children for a split's branches, unless by habit."""
        absent = {
            name: any(rows.counts)
            for name, child, rows in zip(split.branch_names(), children, branches)
            if child is None and (any(rows.counts) or self._tree.lists_empty_branches)
        }
        for name, has_rows in list(absent.items())[:1]:
            more = f" (and {len(absent) - 1} more)" * (len(absent) > 1)
            why = "it has training rows" if has_rows else "other empty branches are listed"
            self._faults.append(
                Fault(node.line, "absent-branch", f"the branch {name}{more} is absent, but {why}")
            )

    def _misfit(self, children: list[WrittenNode | None], branches: list[Position]) -> int:
        """Return how far the counts of some children are from those of the true branches."""
        return sum(
            2 * abs(child.size - sum(branch.counts))
            + (child.counts != branch.counts[:: self._step])
            for child, branch in zip(children, branches)
            if child
        )
