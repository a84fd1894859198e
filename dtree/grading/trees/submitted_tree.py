"""A submitted tree, with its names matched to the attributes, values and classes of the data."""

from collections.abc import Mapping

from dtree.data.attribute import Attribute
from dtree.data.schema import Schema
from dtree.errors import shown, suggestion
from dtree.formats.branch_text import WrittenSplit
from dtree.formats.tree_reader import WrittenNode
from dtree.grading.trees.faults import Fault, FaultFound, node_fault, split_fault, unreadable
from dtree.grading.trees.rounding import rounding_windows
from dtree.id3.splits import Split, make_split, quoted

_TRUTHS = {"True": 0, "False": 1}


def find_name(name: str, positions: Mapping[str, int]) -> int | None:
    """Return the entry for `name` in `positions`. Letter case matters only if two would fit."""
    if name in positions:
        return positions[name]
    alike = [position for known, position in positions.items() if known.lower() == name.lower()]
    return alike[0] if len(alike) == 1 else None


class SubmittedTree:
    """What a written tree says, in the terms of the training set.

    Attributes:
        root: The top node, as it was written.
        splits: Each decision's split, with its threshold just as printed.
        children: Each decision's child for each branch of its split, or None if there is none.
        label_codes: Each leaf's class.
        windows: For each printed threshold, the range of numbers that may have been rounded to it.
        lists_empty_branches: Whether any branch with no rows is printed.
        depth: The most decisions on a path.
    """

    def __init__(self, root: WrittenNode, schema: Schema) -> None:
        """Match the tree at `root` with `schema`, or raise FaultFound at its first misprint."""
        self.root = root
        self.splits: dict[WrittenNode, Split] = {}
        self.children: dict[WrittenNode, list[WrittenNode | None]] = {}
        self.label_codes: dict[WrittenNode, int] = {}
        self._attributes = schema.attributes
        self._positions = {
            attribute.name: index for index, attribute in enumerate(self._attributes)
        }

        nodes = root.nodes()
        for node in nodes:
            if node is not root and not node.has_counts:
                cause = "expected a branch and its class counts, as in `a=b [9 5]`"
                raise FaultFound(unreadable(node.line, cause))
            if node.split is None:
                self.label_codes[node] = _label_code(node, schema.target)
            else:
                self.splits[node] = self._split(node, node.split)
                self.children[node] = _children(node, node.split, self.splits[node])

        printed = [node.split.printed for node in nodes if node.split and node.split.printed]
        self.windows = rounding_windows(printed)
        self.lists_empty_branches = any(node.size == 0 for node in nodes)
        self.depth = max(depth for _, depth in root.walk())

    def _split(self, node: WrittenNode, written: WrittenSplit) -> Split:
        """Return the split of the training set that is `written` at `node`."""
        name, operator, operand = written.key
        index = find_name(name, self._positions)
        if index is None:
            hint = suggestion(name, list(self._positions))
            raise _misprint(
                split_fault(node, "split", f"there is no attribute {shown(name)}{hint}")
            )

        attribute = self._attributes[index]
        if attribute.numeric != isinstance(operand, float):
            kind = "numeric, so it needs a threshold" if attribute.numeric else "not numeric"
            raise _misprint(split_fault(node, "split", f"{quoted(name)} is {kind}"))
        if isinstance(operand, float) or (operand is None and attribute.values):
            return make_split(attribute, operator, operand)

        value = written.answers[0] if operand is None else operand
        code = find_name(value, attribute.codes)
        if code is None:
            complaint = f"{quoted(name)} has no value {shown(value)}"
            raise _misprint(split_fault(node, "split", complaint))
        return make_split(attribute, operator, attribute.values[code])


def _children(node: WrittenNode, written: WrittenSplit, split: Split) -> list[WrittenNode | None]:
    """Put the children of a decision in the order of its real branches.

    Args:
        node: The written decision.
        written: Its split as the file has it, with the branches in any order.
        split: The same split in the terms of the training set.

    Returns:
        The child for each branch, or None where the file leaves that branch out.
    """
    # The operator "each" means a branch for each value. Any other split has True and False.
    branches = split.attribute.codes if split.operator == "each" else _TRUTHS
    children: list[WrittenNode | None] = [None] * len(branches)
    for answer, child in zip(written.answers, node.children):
        branch = find_name(answer, branches)
        if branch is None or children[branch] is not None:
            hint = suggestion(answer, list(branches))
            message = f"{written.question()} has no branch {shown(answer)}{hint}"
            raise _misprint(node_fault(child, "branch", message))
        children[branch] = child
    return children


def _label_code(leaf: WrittenNode, target: Attribute) -> int:
    """Return the code of the label at `leaf` among the values of `target`."""
    code = find_name(leaf.label, target.codes)
    if code is None:
        hint = suggestion(leaf.label, target.values)
        raise _misprint(node_fault(leaf, "label", f"{shown(leaf.label)} is not a class{hint}"))
    return code


def _misprint(fault: Fault) -> FaultFound:
    """Return the exception for a `fault` that shows nothing about what the program learned."""
    return FaultFound(fault._replace(is_misprint=True))
