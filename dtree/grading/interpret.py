"""What a written decision means in terms of the training set, and what is ill-formed in it."""

from collections.abc import Mapping
from typing import NamedTuple

from dtree.data.attribute import Attribute
from dtree.errors import shown, suggestion
from dtree.formats.branch_text import WrittenSplit, find_word
from dtree.formats.tree_reader import WrittenNode
from dtree.grading.faults import Fault, split_fault
from dtree.grading.positions import Move, Position
from dtree.grading.rounding import Precision, candidates, last_digit_window
from dtree.id3.options import Options
from dtree.id3.splits import Split, ThresholdSplit, make_split, quoted

_TRUTHS = {"True": 0, "False": 1}
_THRESHOLD_SLIPS = {
    "midpoint": "it is a midpoint from the whole training set",
    "node-midpoint": "it looks as if thresholds are taken per node, from that node's own rows",
    "any-midpoint": "it is a midpoint, but the class does not change there",
    "any-value": "it is a value in the data, not a midpoint",
}


class Decision(NamedTuple):
    """A written decision's `move`, and its node and true rows for each branch."""

    move: Move
    extremes: list[Split]  # Its lowest and highest reading, if its threshold may be rounded.
    children: list[WrittenNode | None]
    branches: list[Position]


class Interpreter:
    """Reads the decisions of one tree, and collects their `faults` of form."""

    def __init__(
        self, root: WrittenNode, attributes: Mapping[str, Attribute], options: Options
    ) -> None:
        """Prepare for the tree at `root`, which should use `attributes` under `options`."""
        self._attributes, self._options = attributes, options
        splits = [node.split for node, _ in root.walk() if isinstance(node.split, WrittenSplit)]
        self._precision = Precision(split.printed for split in splits if split.printed)
        self.faults: list[Fault] = []

    def decision(self, node: WrittenNode, position: Position) -> Decision | None:
        """Return what `node` does at `position`, or None if it makes no sense there."""
        assert node.split
        splits = self._splits(node, node.split, position)
        if not splits:
            return None
        children = self._children(node, node.split, splits[0])
        # Rounding, or a tie for the largest branch, may leave a choice. The counts settle it.
        choices = [(move, each) for move in map(position.move, splits) for each in move.outcomes]
        misfits = [_misfit(children, branches) for _, branches in choices]
        least = min(misfits)
        fitting = [choice for choice, misfit in zip(choices, misfits) if misfit == least]
        move, branches = fitting[0]
        counts = [child.counts for child in children if child]
        if node.split.key[1] != "each" and least and counts[::-1] == [b.counts for b in branches]:
            self._fault(node, "branch", "its True and False branches seem to be swapped")
            children.reverse()
        extremes = [move.split]
        if isinstance(move.split, ThresholdSplit):
            keys = {each.split.key for each, _ in fitting} | {node.split.key}
            extremes = [
                make_split(move.split.attribute, *key[1:]) for key in {min(keys), max(keys)}
            ]
        return Decision(move, extremes, children, branches)

    def _fault(self, node: WrittenNode, kind: str, complaint: str) -> None:
        """Record a `complaint` of this `kind` about the split of `node`."""
        self.faults.append(split_fault(node, kind, complaint))

    def _splits(self, node: WrittenNode, written: WrittenSplit, position: Position) -> list[Split]:
        """Return the splits that `written`, below `node`, may stand for at `position`."""
        name, operator, operand = written.key
        attribute = self._attributes.get(name)
        if attribute is None:
            fault = f"there is no attribute {shown(name)}{suggestion(name, list(self._attributes))}"
        elif operator != (form := self._form(attribute))[0]:
            fault = f"under these options, a split on {quoted(name)} {form[1]}"
        elif isinstance(operand, float):
            thresholds = self._thresholds(node, written.printed, attribute, position) or [operand]
            return [ThresholdSplit(attribute, each, operator == "<") for each in thresholds]
        elif operand is None and attribute.values:
            return [make_split(attribute, operator, None)]
        elif operand is not None and (code := find_word(operand, attribute.codes)) is not None:
            return [make_split(attribute, operator, attribute.values[code])]
        else:
            fault = f"{quoted(name)} has no value {shown(operand or written.answers[0])}"
        self._fault(node, "split", fault)
        return []

    def _form(self, attribute: Attribute) -> tuple[str, str]:
        """Return the operator that a split on `attribute` must have, and that in words."""
        if attribute.numeric:
            operator = "<" if self._options.thresholds == "value" else "<="
            return operator, f"has the form `name{operator}number` (see --thresholds)"
        if self._options.binary:
            return "=", "has the form `name=value=True` (see --binary)"
        return "each", "has one branch for each value (see --binary)"

    def _thresholds(
        self, node: WrittenNode, printed: str, attribute: Attribute, position: Position
    ) -> list[float]:
        """Return the thresholds of `attribute` at `position` that `node`'s `printed` may be."""
        place = position, attribute, self._precision.window(printed)
        found = candidates(*place, self._options.thresholds)
        if not found:
            slips = (slip for rule, slip in _THRESHOLD_SLIPS.items() if candidates(*place, rule))
            fault = f"{printed} is not a candidate threshold of {quoted(attribute.name)}"
            fault += f"; {slip}" if (slip := next(slips, None)) else ""
            if found := candidates(
                *place[:2], last_digit_window(printed), self._options.thresholds
            ):
                fault += " (if it is only rounded, print more digits)"
            self._fault(node, "threshold", fault)
        return found

    def _children(
        self, node: WrittenNode, written: WrittenSplit, split: Split
    ) -> list[WrittenNode | None]:
        """Return the child of `node`, as `written`, for each branch of `split`, or None."""
        places = split.attribute.codes if written.key[1] == "each" else _TRUTHS
        children: list[WrittenNode | None] = [None] * len(places)
        for answer, child in zip(written.answers, node.children):
            place = find_word(answer, places)
            if place is None or children[place]:
                fault = f"{written.question()} has no branch {shown(answer)}"
                fault += suggestion(answer, list(places))
                self.faults.append(Fault(child.line, "branch", fault))
            else:
                children[place] = child
        absent = [name for name, child in zip(split.branch_names(), children) if child is None]
        if absent and len(children) - len(absent) == len(node.children):  # None was misspelled.
            more = f" (and {len(absent) - 1} more)" if absent[1:] else ""
            fault = f"the branch {absent[0]}{more} is absent; even one with no rows is listed"
            self.faults.append(Fault(node.line, "absent-branch", fault))
        return children


def _misfit(children: list[WrittenNode | None], branches: list[Position]) -> int:
    """Return how far the counts of `children` are from those of the true `branches`."""
    return sum(
        2 * abs(child.size - sum(branch.counts)) + (child.counts != branch.counts)
        for child, branch in zip(children, branches)
        if child
    )
