"""What can be wrong in a submitted file."""

import os
from typing import NamedTuple

from dtree.errors import FileError
from dtree.files import read_text
from dtree.formats.tree_reader import WrittenNode


class Fault(NamedTuple):
    """One thing that is wrong.

    Attributes:
        line: Where it is, counted from 1.
        kind: A word for programs, such as "counts" or "early-stop".
        message: A sentence for people.
        node: The node that is wrong, if the fault is in one.
        is_misprint: Whether only the text is known to be wrong. The program that printed it may
            still have learned the right tree.
    """

    line: int
    kind: str
    message: str
    node: WrittenNode | None = None
    is_misprint: bool = False


class FaultFound(Exception):
    """A `fault` that stops the reading of a node or a tree."""

    def __init__(self, fault: Fault) -> None:
        """Carry the `fault`."""
        super().__init__(fault.message)
        self.fault = fault


def unreadable(line: int | None, cause: str) -> Fault:
    """Return the fault of an unreadable file. `cause` says why, and `line` where, if known."""
    return Fault(line or 1, "unreadable", cause, is_misprint=True)


def node_fault(node: WrittenNode, kind: str, message: str) -> Fault:
    """Return a fault of this `kind`, with this `message`, at the line of `node`."""
    return Fault(node.line, kind, message, node)


def split_fault(node: WrittenNode, kind: str, complaint: str) -> Fault:
    """Return a fault of this `kind` that makes a `complaint` about the split of `node`.

    A split is printed on the lines of its branches, so the message names the first of those.
    """
    return node_fault(node, kind, f"in the split on line {node.children[0].line}, {complaint}")


def read_submitted(path: str) -> str | Fault:
    """Return the text of the submitted file at `path`, or the fault that it cannot be read."""
    if os.path.exists(path) and not os.path.isfile(path):  # Reading a pipe might never end.
        return unreadable(1, "it is not an ordinary file")
    try:
        return read_text(path)
    except FileError as error:
        return unreadable(error.line, error.cause)
    except MemoryError:
        return unreadable(1, "it is too large")
