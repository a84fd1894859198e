"""What can be wrong with a submission."""

from typing import NamedTuple

from dtree.formats.tree_reader import WrittenNode


class Fault(NamedTuple):
    """Something wrong at a `line`, of a `kind` that a program can tell, worded as `message`."""

    line: int
    kind: str
    message: str


def split_fault(node: WrittenNode, kind: str, complaint: str) -> Fault:
    """Return a `complaint` of this `kind` about the split of `node`, which its branches show."""
    return Fault(node.line, kind, f"in the split on line {node.children[0].line}, {complaint}")
