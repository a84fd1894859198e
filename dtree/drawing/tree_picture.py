"""A tree as boxes and lines, under a header that says how to read them."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import NamedTuple

from dtree.data.attribute import Attribute
from dtree.drawing import styles
from dtree.drawing.branches import MOST_BRANCHES, Branch, branches_below
from dtree.drawing.fonts import room_for, wrapped
from dtree.drawing.layout import centres
from dtree.drawing.node_box import WRAP_WIDTH, node_box
from dtree.drawing.shapes import CENTRE, GREY, Path, Picture, Text, legible, rectangle
from dtree.id3.estimates import Estimates
from dtree.id3.node import Node

# Unless the user asks for more, a picture stays within these.
_MOST_NODES = 120
_MOST_LEVELS = 12

_MARGIN = 12
_BOX_SPACING = 8  # The least distance between two boxes side by side.
_LEVEL_SPACING = 25  # From one level's boxes down to the next level's answers.
_FORK_DROP = 10  # From one level's boxes down to where their lines fork.
_ANSWER_SIZE = 9
_ANSWER_LINE_HEIGHT = 11
_LEAST_HEADER_WIDTH = 320
_THICK_LINE = 2.2


class _Box(NamedTuple):
    """One node as it is drawn."""

    picture: Picture
    answer: list[str]  # The lines of text on the branch that leads to it.
    takes_missing: bool  # Whether that branch is the one that missing cells take.
    depth: int
    children: range  # Their indexes in the list of all boxes.

    def width(self) -> float:
        """Return the room that the box and the answer above it need."""
        answer_widths = [room_for(line, _ANSWER_SIZE) for line in self.answer]
        return max([self.picture.width, *answer_widths])


class _Band(NamedTuple):
    """The strip of the page in which the boxes of one depth lie."""

    top: float
    bottom: float


def fitting_levels(root: Node) -> int:
    """Return how many levels below `root` make a readable picture. It is at least 1."""
    boxes_at_depth: Counter[int] = Counter()
    for node, depth in root.walk():
        boxes_at_depth[depth + 1] += min(len(node.children), MOST_BRANCHES)

    levels = 1
    boxes = 1 + boxes_at_depth[1]
    while levels < _MOST_LEVELS and boxes + boxes_at_depth[levels + 1] <= _MOST_NODES:
        levels += 1
        boxes += boxes_at_depth[levels]
    return levels


def cut_notice(root: Node, levels: int) -> str:
    """Return a sentence if the tree at `root` is deeper than the `levels` drawn, or else ""."""
    deepest = max(depth for _, depth in root.walk())
    if levels >= deepest:
        return ""
    return f"Cut off at depth {levels} of {deepest}; dashed boxes go on."


def tree_picture(
    root: Node, target: Attribute, title: str, levels: int, estimates: Estimates
) -> Picture:
    """Draw a tree, with its root at the top.

    Args:
        root: The root of the tree.
        target: The class attribute, whose values make the legend.
        title: The words at the top of the picture.
        levels: The depth below which nothing is drawn.
        estimates: Each node's probabilities. If this is empty, plain class shares are shown.

    Returns:
        A picture that is as large as the tree needs.
    """
    boxes = _boxes(root, target, levels, estimates)
    widths = [box.width() for box in boxes]
    children = [box.children for box in boxes]
    xs = [_MARGIN + x for x in centres(widths, children, _BOX_SPACING)]
    tree_width = max(x + width / 2 for x, width in zip(xs, widths)) - _MARGIN

    remarks = _remarks(root, target, levels, estimates)
    if any(box.takes_missing for box in boxes):
        remarks.append("A missing cell follows the thick line.")
    header = _header(title, remarks, target, max(tree_width, _LEAST_HEADER_WIDTH))

    bands = _bands(boxes, top=header.height + 2 * _MARGIN)
    picture = Picture(max(tree_width, header.width) + 2 * _MARGIN, bands[-1].bottom + _MARGIN)
    picture.paste(header, _MARGIN, _MARGIN)
    for index, box in enumerate(boxes):
        top = bands[box.depth].top
        picture.add(*_lines_to_children(index, boxes, xs, bands))
        for lines_below, line in enumerate(reversed(box.answer)):
            y = top - 4 - _ANSWER_LINE_HEIGHT * lines_below
            picture.add(Text(xs[index], y, line, _ANSWER_SIZE, CENTRE))
        picture.paste(box.picture, xs[index] - box.picture.width / 2, top)
    return picture


def _boxes(root: Node, target: Attribute, levels: int, estimates: Estimates) -> list[_Box]:
    """Return a box for each node down to `levels` below `root`, one level after another.

    `target` and `estimates` are as for `tree_picture`.
    """
    boxes: list[_Box] = []
    pending = deque([(Branch(root), 0)])
    while pending:
        branch, depth = pending.popleft()
        node = branch.node
        is_cut = branch.is_gathered or (node.split is not None and depth == levels)
        below = [] if is_cut else branches_below(branch)

        # The children's boxes will follow this one and all that are waiting now.
        first_child = len(boxes) + 1 + len(pending)
        for child in below:
            pending.append((child, depth + 1))
        box = _Box(
            picture=node_box(node, target, root.size, estimates.get(node), is_cut),
            answer=wrapped(branch.answer, _ANSWER_SIZE, WRAP_WIDTH),
            takes_missing=branch.takes_missing,
            depth=depth,
            children=range(first_child, first_child + len(below)),
        )
        boxes.append(box)
    return boxes


def _bands(boxes: Sequence[_Box], top: float) -> list[_Band]:
    """Return where each depth of the `boxes` lies on the page, with the root's at `top`."""
    boxes_at_depth: dict[int, list[_Box]] = {}
    for box in boxes:
        boxes_at_depth.setdefault(box.depth, []).append(box)

    bands: list[_Band] = []
    for side_by_side in boxes_at_depth.values():
        # A level has room for its longest answer, and then for its tallest box.
        if bands:
            answer_lines = max(len(box.answer) for box in side_by_side)
            top = bands[-1].bottom + _LEVEL_SPACING + _ANSWER_LINE_HEIGHT * answer_lines
        tallest = max(box.picture.height for box in side_by_side)
        bands.append(_Band(top, top + tallest))
    return bands


def _lines_to_children(
    index: int, boxes: Sequence[_Box], xs: Sequence[float], bands: Sequence[_Band]
) -> list[Path]:
    """Join a box to its children: down from it, across, and down to each child's answer.

    Args:
        index: The position of the box in `boxes`.
        boxes: All the boxes.
        xs: The centre of each box.
        bands: Where each depth lies on the page.

    Returns:
        The lines, of which a leaf has none.
    """
    box = boxes[index]
    if not box.children:
        return []

    band = bands[box.depth]
    fork_y = band.bottom + _FORK_DROP
    stem = [(xs[index], band.top + box.picture.height), (xs[index], fork_y)]
    crossbar = [(xs[box.children[0]], fork_y), (xs[box.children[-1]], fork_y)]
    lines = [Path(stem, GREY), Path(crossbar, GREY)]
    for child in box.children:
        answer_top = bands[box.depth + 1].top - 3 - _ANSWER_LINE_HEIGHT * len(boxes[child].answer)
        drop = [(xs[child], fork_y), (xs[child], answer_top)]
        if boxes[child].takes_missing:
            lines.append(Path(stem + drop, GREY, _THICK_LINE))
        else:
            lines.append(Path(drop, GREY))
    return lines


def _remarks(root: Node, target: Attribute, levels: int, estimates: Estimates) -> list[str]:
    """Return the sentences that explain the tree at `root`.

    `target`, `levels` and `estimates` are as for `tree_picture`.
    """
    remarks = []
    if target.name:  # A .tree file does not name its class.
        remarks.append(f"Predicting {legible(target.name)}.")
    notice = cut_notice(root, levels)
    if notice:
        remarks.append(notice)
    if estimates:
        remarks.append("P is the estimated probability of a class.")
    for node, probabilities in estimates.items():
        if node.split is None and probabilities[target.codes[node.label]] < max(probabilities):
            remarks.append("To find a rare class, a leaf may take a less probable label.")
            break
    return remarks


def _header(title: str, remarks: Sequence[str], target: Attribute, width: float) -> Picture:
    """Return the `title`, `remarks` and a legend of the `target`'s classes, wrapped at `width`."""
    header = Picture(0, 0)
    _add_lines(header, wrapped(legible(title), 12, width, bold=True), 12, bold=True)
    for remark in remarks:
        _add_lines(header, wrapped(remark, 9, width), 9, bold=False)
    legend = styles.legend(target.values, _legend_sample, width)
    header.paste(legend, -1, header.height + 2)  # Its samples then line up with the text.
    header.width = max(header.width, legend.width)
    header.height += legend.height
    return header


def _add_lines(header: Picture, lines: Sequence[str], size: float, bold: bool) -> None:
    """Enlarge `header` to take `lines` of text at its foot, in this font `size`, `bold` or not."""
    for line in lines:
        header.height += size + 3
        header.width = max(header.width, room_for(line, size, bold))
        header.add(Text(0, header.height - 4, line, size, bold=bold))


def _legend_sample(number: int, x: float, y: float) -> list[Path]:
    """Return a patch in the colour of the class with this `number`, centred on `x` and `y`."""
    return [rectangle(x - 9, y - 4, x + 9, y + 4, styles.colour(number))]
