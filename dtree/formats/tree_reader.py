"""Reading a tree from text: ours exactly, the ways in which students vary it, and Weka's."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from dtree.data.attribute import Attribute
from dtree.errors import FileError, shown
from dtree.files import NOT_UTF8, has_stray_bytes, read_text
from dtree.formats.branch_text import QUOTED, BranchError, WrittenSplit, read_split, unquoted
from dtree.id3.node import Node
from dtree.id3.splits import quoted

_COUNT = r"\d{1,15}(?:\.0*)?"
_TAIL = rf"\[\s*({_COUNT}(?:[\s,]+{_COUNT})*)\s*\]\s*(?::(.*))?"
_LINE = re.compile(rf"((?:{QUOTED}|[^'\[])*){_TAIL}")
_UNQUOTED_LINE = re.compile(rf"(.*?){_TAIL}")  # Students print quotes and brackets as they come.
_NUMPY_COUNT = re.compile(r"(?<=[\[ ])np\.int\d\d\((\d+)\)(?=[,\]])")
_WEKA_TITLE = re.compile(r"(?m)^(J48 (un)?pruned tree|Id3)[ \t]*\n[-\s]*")
_WEKA_LEAF = re.compile(r"(.*): (.*?)(?: \(([\d.]{1,20})(?:/([\d.]{1,20}))?\))?")
MAX_LINE = 20_000  # Characters, after the indent.


class WrittenNode(Node):
    """A node as a file has it, right or wrong. `counted` is false where it has no counts."""

    split: WrittenSplit | None
    children: list[WrittenNode]

    def __init__(self, line: int, branch: str, counts: Sequence[int], label: str | None) -> None:
        """Hold the branch, counts and any label that stand on a line."""
        self.line, self.branch, self.counts = line, branch, tuple(counts)
        self.label, self.is_leaf, self.counted = label or "", label is not None, bool(counts)
        self.split, self.children = None, []
        self.rows: float | None = sum(counts) if counts else None  # J48 gives just these two.
        self.errors: float | None = None


def read_tree(path: str, encoding: str | None = None) -> WrittenNode:
    """Return the root of the tree in the file at a path, which is UTF-8 or in some encoding."""
    return parse_tree(path, read_text(path, encoding))


def guess_classes(root: WrittenNode) -> Attribute:
    """Return the classes of the tree at a root, in the order that its leaves' counts suggest."""
    votes, names = Counter[tuple[int, str]](), dict[int, str]()
    for node, _ in root.walk():
        if not node.split and node.size and node.counts.count(max(node.counts)) == 1:
            votes[node.counts.index(max(node.counts)), node.label] += node.size
    for (place, label), _ in votes.most_common():
        if label not in names.values():
            names.setdefault(place, label)
    labels = [names.get(place, f"(class {place + 1})") for place in range(len(root.counts))]
    return Attribute(
        "", dict.fromkeys(labels or [node.label for node, _ in root.walk() if not node.split])
    )


def parse_tree(path: str, text: str) -> WrittenNode:
    """Return the root of the tree in the text of the file at a path."""
    first, read_line = 1, _read_line
    if title := _WEKA_TITLE.search(text):  # The tree ends at the first empty line.
        first, text = text.count("\n", 0, title.end()) + 1, text[title.end() :].split("\n\n")[0]
    if (
        title
        or "[" not in text
        and " = " in text
        or re.search(r"\(\d+\.\d+(/[\d.]+)?\)\s*$", text[-99:])
    ):
        read_line = _read_weka_line
    lines = text.split("\n")
    has_bars = any(line.lstrip().startswith("|") for line in lines)
    nodes: list[WrittenNode] = []
    open_levels: list[tuple[int, WrittenNode]] = []  # A node, and how its branches are indented.
    for number, line in enumerate(lines, first):
        body = line.lstrip("| \t\u00a0")
        if not body.strip():
            continue
        margin = line[: len(line) - len(body)]
        indent = margin.count("|") if has_bars else len(margin.expandtabs())
        if len(body) > MAX_LINE:
            raise FileError(path, number, f"this line is over the limit of {MAX_LINE:,} characters")
        if has_stray_bytes(body):
            raise FileError(path, number, NOT_UTF8)
        node = read_line(path, number, body.strip())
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
    """Return the node for the text of a numbered line, less its indent, in the file at a path."""
    plain = _NUMPY_COUNT.sub(r"\1", text) if "np.int" in text else text
    match = _LINE.fullmatch(plain) or _UNQUOTED_LINE.fullmatch(plain)
    if not match:
        cause = f"expected a branch and its class counts, as in `a=b [9 5]`, found {shown(text)}"
        raise FileError(path, number, cause)
    branch, counts, label = (part.strip() for part in match.groups(""))
    whole = [int(count.partition(".")[0]) for count in counts.replace(",", " ").split()]
    return WrittenNode(number, branch, whole, unquoted(label) if label else None)


def _read_weka_line(path: str, number: int, text: str) -> WrittenNode:
    """Return the node for the text of a numbered line that Weka printed, in the file at a path."""
    leaf = _WEKA_LEAF.fullmatch(text)
    branch, label, rows, errors = leaf.groups() if leaf else (text, None, None, None)
    # Weka adds no quotes, so those of a value such as '(-inf-3]' are part of it.
    branch = re.sub(r"(?<== )'.*'$", lambda value: quoted(value[0]), branch)
    node = WrittenNode(number, branch, (), "" if label == "null" else label)
    if label == "null":  # Id3's empty leaf.
        node.rows = 0
    elif rows:
        try:
            node.rows, node.errors = float(rows), float(errors or 0)
        except ValueError:
            raise FileError(path, number, f"expected a count, found {shown(text)}") from None
    return node


def _finish(path: str, node: WrittenNode) -> None:
    """Work out a node's split from its branches, in the file at a path."""
    if node.is_leaf:
        return
    if not node.children:
        raise FileError(path, node.line, "this node has neither a label nor branches")
    try:
        node.split = read_split([child.branch for child in node.children])
    except BranchError as error:
        raise FileError(path, node.children[error.position].line, str(error)) from None
    if not node.counted:
        node.counts = tuple(map(sum, zip(*(child.counts for child in node.children))))
