"""Reading a tree from text: ours exactly, the ways in which students vary it, and Weka's."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from dtree.data.attribute import Attribute
from dtree.errors import FileError, shown
from dtree.files import NOT_UTF8, has_stray_bytes, read_text
from dtree.formats.branch_text import QUOTED, BranchError, WrittenSplit, read_split, unquoted
from dtree.id3.node import Node
from dtree.id3.splits import quoted

MAX_LINE = 20_000  # Characters, after the indent.

_COUNT = r"\d{1,15}(?:\.0*)?"  # 9, or 9.0
# [9 5]: yes, or [9, 5] -> yes
_COUNTS_AND_LABEL = rf"\[\s*({_COUNT}(?:[\s,]+{_COUNT})*)\s*\]\s*(?:(?::|[-=]+>)(.*))?"
_LINE = re.compile(rf"((?:{QUOTED}|[^'\[])*){_COUNTS_AND_LABEL}")
# Students print quotes and brackets as they come, so theirs need not be in pairs.
_UNQUOTED_LINE = re.compile(rf"(.*?){_COUNTS_AND_LABEL}")
_NUMPY_COUNT = re.compile(r"(?<=[\[ ])np\.int\d\d\((\d+)\)(?=[,\]])")  # np.int64(9)
# What comes before a line's text: bars, white space, box-drawing characters, and twigs such as |--.
_MARGIN = re.compile(r"^(?:[|+`]-+>? |[| \t\u00a0\u2500-\u257f])+")
_TEST = re.compile(r"\w.*[=<>]|[=<>].*\w")  # A sign, with a name or a value beside it.

_WEKA_TITLE = re.compile(r"(?m)^(J48 (un)?pruned tree|Id3)[ \t]*\n[-\s]*")
_WEKA_LEAF = re.compile(r"(.*): (.*?)(?: \(([\d.]{1,20})(?:/([\d.]{1,20}))?\))?")  # a = b: no (3.0)
_WEKA_ENDING = re.compile(r"\(\d+\.\d+(/[\d.]+)?\)\s*$")


class WrittenNode(Node):
    """A node as a file has it, right or wrong.

    Attributes:
        line: Its line in the file, counted from 1.
        branch: The text of the branch that leads to it.
        is_leaf: Whether it has a label.
        has_counts: Whether its class counts are in the file. If not, they are its children's sums.
        rows: How many rows it says that it has, if it does.
        errors: How many of those are not of its label. J48 gives this in place of class counts.
    """

    split: WrittenSplit | None
    children: list[WrittenNode]

    def __init__(self, line: int, branch: str, counts: Sequence[int], label: str | None) -> None:
        """Hold the `branch`, `counts` and any `label` that stand on a `line`."""
        super().__init__(tuple(counts), label or "")
        self.children = []
        self.line = line
        self.branch = branch
        self.is_leaf = label is not None
        self.has_counts = bool(counts)
        self.rows: float | None = sum(counts) if counts else None
        self.errors: float | None = None

    def nodes(self) -> list[WrittenNode]:
        """Return this node and all below it, in the order of the file."""
        return [node for node, _ in self.walk() if isinstance(node, WrittenNode)]


class _Line(NamedTuple):
    """A line with some `text`, its `number`, and the `column` where that text starts."""

    number: int
    column: int
    text: str


def read_tree(path: str, encoding: str | None = None) -> WrittenNode:
    """Return the root of the tree in the file at `path`, which is UTF-8 or in some `encoding`."""
    root, _ = parse_tree(path, read_text(path, encoding))
    return root


def parse_tree(path: str, text: str) -> tuple[WrittenNode, int | None]:
    """Read a tree, or raise FileError at the first line that stops that.

    Args:
        path: The file, for messages.
        text: Its text.

    Returns:
        The root, and the first line of any remark that follows the tree.
    """
    title = _WEKA_TITLE.search(text)
    first_number = 1
    if title:  # Weka's tree runs from its title to the first empty line.
        first_number = text.count("\n", 0, title.end()) + 1
        text = text[title.end() :].split("\n\n")[0]
    lines = _split_lines(path, text, first_number)
    if not lines:
        raise FileError(path, 1, "the file is empty")

    # With no title, Weka's trees are known by their style: Id3 prints `a = b` with no counts, and
    # J48 ends with a leaf's rows, such as (3.0/1.0). Only the end need be searched for that.
    is_id3_output = "[" not in text and " = " in text
    if title or is_id3_output or _WEKA_ENDING.search(text[-99:]):
        return _build(path, lines, _read_weka_line), None

    # Lines after the tree, such as an accuracy, are a remark if the tree is whole without them.
    length = _tree_length(lines)
    if 0 < length < len(lines):
        try:
            root = _build(path, lines[:length], _read_line)
            if _has_all_its_rows(root):
                return root, lines[length].number
        except FileError:
            pass  # It is no whole tree, so the next line was meant as a part, and is the fault.
    return _build(path, lines, _read_line), None


def guess_classes(root: WrittenNode) -> Attribute:
    """Return the classes of the tree at `root`, in the order that its leaves' counts suggest."""
    leaves = [node for node in root.nodes() if node.is_leaf]
    if not root.counts:
        return Attribute("", dict.fromkeys(leaf.label for leaf in leaves))

    # A leaf with a clear majority votes that its label is the class of its largest count.
    votes = Counter[tuple[int, str]]()
    for leaf in leaves:
        if leaf.size and leaf.counts.count(max(leaf.counts)) == 1:
            votes[leaf.counts.index(max(leaf.counts)), leaf.label] += leaf.size
    names: dict[int, str] = {}
    for (code, label), _ in votes.most_common():
        if label not in names.values():
            names.setdefault(code, label)
    labels = [names.get(code, f"(class {code + 1})") for code in range(len(root.counts))]
    return Attribute("", dict.fromkeys(labels))


def _split_lines(path: str, text: str, first_number: int) -> list[_Line]:
    """Return the lines of `text`, which starts at line `first_number` of the file at `path`."""
    lines = []
    for number, line in enumerate(text.split("\n"), first_number):
        body = line.lstrip("| \t")
        if not body[:1].isalpha():  # The margin may go on, in rarer characters.
            body = _MARGIN.sub("", line)
        if len(body) > MAX_LINE:
            raise FileError(path, number, f"this line is over the limit of {MAX_LINE:,} characters")
        if body.strip():
            margin = line[: len(line) - len(body)]
            lines.append(_Line(number, len(margin.expandtabs()), body.strip()))
    return lines


def _tree_length(lines: list[_Line]) -> int:
    """Return how many of the `lines` belong to the tree, going by the last that is a node.

    A node has class counts and, unless it is on the first line, a test such as a=b.
    """
    for index in reversed(range(len(lines))):
        match = _match_line(lines[index].text)
        if match and (index == 0 or _TEST.search(match[1])):
            return index + 1
    return 0


def _has_all_its_rows(root: WrittenNode) -> bool:
    """Return whether the last leaf below `root` completes each decision above it."""
    node = root
    while node.split:
        lacks_a_branch = node.split.operator != "each" and len(node.children) < 2
        if lacks_a_branch or sum(child.size for child in node.children) < node.size:
            return False
        node = node.children[-1]
    return True


def _build(
    path: str, lines: list[_Line], read_line: Callable[[str, _Line], WrittenNode]
) -> WrittenNode:
    """Put the lines of a tree together, by their indents.

    Args:
        path: The file, for messages.
        lines: The lines of the tree.
        read_line: Turns one line into a node, in our style or in Weka's.

    Returns:
        The root. If the file has no line for it, one is made up.
    """
    first = read_line(path, lines[0])
    if _is_root_line(first, lines):
        root = first
        lines = lines[1:]
    else:
        root = WrittenNode(first.line, "", (), None)

    nodes = [root]
    # The decisions from the root down to the current line, each with the column of its branches.
    open_levels: list[tuple[int, WrittenNode]] = []
    for line in lines:
        node = read_line(path, line)
        if not open_levels or line.column > open_levels[-1][0]:
            # A deeper indent starts the branches of the node on the line before.
            if nodes[-1].is_leaf:
                raise FileError(path, line.number, "this line is below a leaf")
            open_levels.append((line.column, nodes[-1]))
        while len(open_levels) > 1 and line.column < open_levels[-1][0]:
            open_levels.pop()
        column, parent = open_levels[-1]
        if line.column != column:
            raise FileError(path, line.number, "this line is not indented like its siblings")
        parent.children.append(node)
        nodes.append(node)

    for node in nodes:
        if not node.is_leaf:
            _finish_decision(path, node)
    return root


def _is_root_line(first: WrittenNode, lines: list[_Line]) -> bool:
    """Return whether the `first` node of the `lines` is the root, and not one of its branches."""
    if not first.branch:
        return True
    if not first.has_counts:
        return False
    has_no_sibling = len(lines) > 1 and all(line.column > lines[0].column for line in lines[1:])
    return has_no_sibling or not _TEST.search(first.branch)


def _match_line(text: str) -> re.Match[str] | None:
    """Return the branch, counts and label in the `text` of a line, or None if it has no counts."""
    if "np.int" in text:
        text = _NUMPY_COUNT.sub(r"\1", text)
    return _LINE.fullmatch(text) or _UNQUOTED_LINE.fullmatch(text)


def _read_line(path: str, line: _Line) -> WrittenNode:
    """Return the node on a `line` of the file at `path`."""
    if has_stray_bytes(line.text):
        raise FileError(path, line.number, NOT_UTF8)
    match = _match_line(line.text)
    if not match:
        expected = "a branch and its class counts, as in `a=b [9 5]`"
        raise FileError(path, line.number, f"expected {expected}, found {shown(line.text)}")
    branch, counts, label = (part.strip() for part in match.groups(""))
    whole_counts = [int(count.partition(".")[0]) for count in counts.replace(",", " ").split()]
    return WrittenNode(line.number, branch, whole_counts, unquoted(label) if label else None)


def _read_weka_line(path: str, line: _Line) -> WrittenNode:
    """Return the node on a `line` that Weka printed, in the file at `path`."""
    if has_stray_bytes(line.text):
        raise FileError(path, line.number, NOT_UTF8)
    leaf = _WEKA_LEAF.fullmatch(line.text)
    branch, label, rows, errors = leaf.groups() if leaf else (line.text, None, None, None)
    # Weka adds no quotes, so those of a value such as '(-inf-3]' are part of it.
    branch = re.sub(r"(?<== )'.*'$", lambda value: quoted(value[0]), branch)
    node = WrittenNode(line.number, branch, (), label)
    if label == "null":  # Id3's empty leaf.
        node.label = ""
        node.rows = 0
    elif rows:
        try:
            node.rows = float(rows)
            node.errors = float(errors or 0)
        except ValueError:
            raise FileError(
                path, line.number, f"expected a count, found {shown(line.text)}"
            ) from None
    return node


def _finish_decision(path: str, node: WrittenNode) -> None:
    """Work out the split of a `node` from its branches, in the file at `path`."""
    if not node.children:
        raise FileError(path, node.line, "this node has neither a label nor branches")
    try:
        node.split = read_split([_without_extra_sign(child.branch) for child in node.children])
    except BranchError as error:
        raise FileError(path, node.children[error.position].line, str(error)) from None
    if not node.has_counts:
        by_class = zip(*(child.counts for child in node.children))
        node.counts = tuple(map(sum, by_class))


def _without_extra_sign(branch: str) -> str:
    """Return a `branch` such as "age=<= 31.5" as "age<= 31.5".

    The space tells it from a nominal value such as <=50K.
    """
    if " " not in branch:
        return branch
    return re.sub(r"^([^=<>']+)=\s*(<=?|>=?)(?= [-+.\d]+$)", r"\1\2", branch)
