"""Reading a `.tree` file: ours exactly, and the ways in which students vary it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from dtree.errors import FileError, shown
from dtree.files import NOT_UTF8, has_stray_bytes, read_text
from dtree.formats.branch_text import QUOTED, BranchError, WrittenSplit, read_split, unquoted
from dtree.id3.entropy import total_counts
from dtree.id3.node import Node

_COUNT = r"\d{1,15}(?:\.0*)?"
_TAIL = rf"\[\s*({_COUNT}(?:[\s,]+{_COUNT})*)\s*\]\s*(?::(.*))?"
_LINE = re.compile(rf"((?:{QUOTED}|[^'\[])*){_TAIL}")
_UNQUOTED_LINE = re.compile(rf"(.*?){_TAIL}")  # Students print quotes and brackets as they come.


class WrittenNode(Node):
    """A node as a file has it, right or wrong. `counted` is false for a root with no line."""

    split: WrittenSplit | None
    children: list[WrittenNode]

    def __init__(self, line: int, branch: str, counts: Sequence[int], label: str | None) -> None:
        """Hold the `branch`, `counts` and any `label` that stand on `line`."""
        self.line, self.branch, self.counts = line, branch, tuple(counts)
        self.label, self.is_leaf, self.counted = label or "", label is not None, bool(counts)
        self.split, self.children = None, []


def read_tree(path: str, encoding: str | None = None) -> WrittenNode:
    """Return the root of the tree in the file `path`, which is in `encoding`."""
    lines = read_text(path, encoding).split("\n")
    has_bars = any(line.lstrip().startswith("|") for line in lines)
    nodes: list[WrittenNode] = []
    open_levels: list[tuple[int, WrittenNode]] = []  # A node, and how its branches are indented.
    for number, line in enumerate(lines, 1):
        body = line.lstrip("| \t\u00a0")
        if not body.strip():
            continue
        margin = line[: len(line) - len(body)]
        indent = margin.count("|") if has_bars else len(margin.expandtabs())
        node = _read_line(path, number, body.strip())
        if not nodes and node.branch:
            nodes.append(WrittenNode(number, "", (), None))
        if nodes:
            if not open_levels or indent > open_levels[-1][0]:
                if nodes[-1].is_leaf:
                    raise FileError(path, number, "this line is below a leaf")
                open_levels.append((indent, nodes[-1]))
            while len(open_levels) > 1 and indent < open_levels[-1][0]:
                open_levels.pop()
            if indent != open_levels[-1][0]:
                raise FileError(path, number, "this line is not indented like its siblings")
            open_levels[-1][1].children.append(node)
        nodes.append(node)
    if not nodes:
        raise FileError(path, 1, "the file is empty")
    for node in nodes:
        _finish(path, node)
    return nodes[0]


def _read_line(path: str, number: int, text: str) -> WrittenNode:
    """Return the node for `text`, which is line `number` of `path` without its indent."""
    if has_stray_bytes(text):
        raise FileError(path, number, NOT_UTF8)
    match = _LINE.fullmatch(text) or _UNQUOTED_LINE.fullmatch(text)
    if not match:
        cause = f"expected a branch and its class counts, as in `a=b [9 5]`, found {shown(text)}"
        raise FileError(path, number, cause)
    branch, counts, label = (part.strip() for part in match.groups(""))
    whole = [int(count.partition(".")[0]) for count in counts.replace(",", " ").split()]
    return WrittenNode(number, branch, whole, unquoted(label) if label else None)


def _finish(path: str, node: WrittenNode) -> None:
    """Work out the split of `node`, in the file `path`, from its branches."""
    if node.is_leaf:
        return
    if not node.children:
        raise FileError(path, node.line, "this node has neither a label nor branches")
    try:
        node.split = read_split([child.branch for child in node.children])
    except BranchError as error:
        raise FileError(path, node.children[error.position].line, str(error)) from None
    if not node.counted:
        node.counts = total_counts([child.counts for child in node.children])
