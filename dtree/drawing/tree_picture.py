"""A tree as boxes and lines, with each node's class shares as a bar."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dtree.data.attribute import Attribute
from dtree.drawing import styles
from dtree.drawing.fonts import text_width
from dtree.drawing.layout import centres
from dtree.drawing.shapes import GREY, WHITE, Path, Picture, Text, legible, rectangle
from dtree.errors import plural
from dtree.formats.tree_text import counts_text
from dtree.id3.entropy import total_counts
from dtree.id3.node import Node
from dtree.id3.splits import Condition, operand_text

_MOST_NODES, _MOST_LEVELS, _MOST_BRANCHES, _MOST_COUNTS = 120, 12, 30, 8
_MARGIN, _GAP, _BOX_HEIGHT, _LEVEL_HEIGHT = 12, 8, 38, 74


class _Box(NamedTuple):
    """One node as drawn. `answer` is the branch that leads to it."""

    answer: str
    heading: str
    counts: tuple[int, ...]
    depth: int
    label: str | None  # None unless it is a leaf.
    cut: bool  # Whether there is more below it than is shown.


def fitting_levels(root: Node) -> int:
    """Return how many levels of decisions below `root` make a readable picture."""
    on_level = Counter[int]()
    for node, depth in root.walk():
        on_level[depth + 1] += min(len(node.children), _MOST_BRANCHES)
    levels, shown = 1, 1 + on_level[1]
    while levels < _MOST_LEVELS and (shown := shown + on_level[levels + 1]) <= _MOST_NODES:
        levels += 1
    return levels


def cut_notice(root: Node, levels: int) -> str:
    """Return the sentence that the tree at `root` is cut after `levels`, or "" if it is not."""
    deepest = max(depth for _, depth in root.walk())
    return f"Cut off at depth {levels} of {deepest}; dashed boxes go on." * (levels < deepest)


def tree_picture(root: Node, target: Attribute, title: str, levels: int) -> Picture:
    """Return the picture of `tree` under `title`, down to the depth `levels`."""
    boxes, children = _boxes(root, levels)
    widths = [_width(box) for box in boxes]
    slots = [max(width, text_width(box.answer, 9)) for box, width in zip(boxes, widths)]
    xs = [x + _MARGIN for x in centres(slots, children, _GAP)]
    right = max(x + slot / 2 for x, slot in zip(xs, slots))
    legend = styles.legend(
        target.values,
        lambda number, x, y: [rectangle(x - 9, y - 4, x + 9, y + 4, styles.colour(number))],
        max(right - _MARGIN, 300),
    )
    heading = f"{legible(title)}. {cut_notice(root, levels)}".removesuffix(". ")
    top = 2 * _MARGIN + 14 + legend.height
    picture = Picture(
        max(right, _MARGIN + max(legend.width, text_width(heading, 11, bold=True))) + _MARGIN,
        top + max(box.depth for box in boxes) * _LEVEL_HEIGHT + _BOX_HEIGHT + _MARGIN,
    )
    picture.add(Text(_MARGIN, _MARGIN + 9, heading, 11, bold=True))
    picture.place(legend, _MARGIN - 1, _MARGIN + 15)
    for box, x, width, below in zip(boxes, xs, widths, children):
        y = top + box.depth * _LEVEL_HEIGHT
        fork = y + _BOX_HEIGHT + 10
        if below:
            picture.add(Path([(x, y + _BOX_HEIGHT), (x, fork)], GREY))
            picture.add(Path([(xs[below[0]], fork), (xs[below[-1]], fork)], GREY))
            picture.add(*(Path([(xs[each], fork), (xs[each], fork + 12)], GREY) for each in below))
        if box.depth:
            picture.add(Text(x, y - 4, box.answer, 9, align=0.5))
        picture.place(_box_picture(box, width, target.values), x - width / 2, y)
    return picture


def _boxes(root: Node, levels: int) -> tuple[list[_Box], list[list[int]]]:
    """Return the boxes from `root` down to `levels`, parents first, and each one's children."""
    boxes: list[_Box] = []
    children: list[list[int]] = []
    queue: list[tuple[Sequence[Node], str, int]] = [([root], "", 0)]
    for (node, *others), answer, depth in queue:
        first_child = len(queue)
        if others:
            counts = total_counts([each.counts for each in (node, *others)])
            boxes.append(_Box(answer, "…", counts, depth, None, cut=True))
        elif node.split is None:
            boxes.append(_Box(answer, legible(node.label), node.counts, depth, node.label, False))
        else:
            question = legible(node.split.attribute.name) + "?"
            boxes.append(_Box(answer, question, node.counts, depth, None, cut=depth == levels))
            if depth < levels:
                branches = _branches(node.children, node.split.conditions())
                queue += [(nodes, text, depth + 1) for nodes, text in branches]
        children.append(list(range(first_child, len(queue))))
    return boxes, children


def _branches(nodes: Sequence[Node], conditions: list[Condition]) -> list[tuple[list[Node], str]]:
    """Return each of `nodes` with its one of `conditions`; if many, the smallest go together."""
    crowded = len(nodes) > _MOST_BRANCHES
    rest = sorted(nodes, key=lambda node: -node.size)[_MOST_BRANCHES - 1 :] if crowded else []
    hidden, branches = set(rest), []
    for node, (operator, operand) in zip(nodes, conditions):
        if node not in hidden:
            prefix = {"=": "", "!=": "not "}.get(operator, operator + " ")
            value = legible(operand) if isinstance(operand, str) else operand_text(operand)
            branches.append(([node], prefix + value))
    return branches + [(rest, f"{len(rest):,} more values")] * crowded


def _caption(counts: tuple[int, ...]) -> str:
    """Return class `counts` in full if they are few, or else summed up."""
    if len(counts) <= _MOST_COUNTS:
        return counts_text(counts)
    return plural(sum(counts), "row") + (
        f", top class {max(counts) / sum(counts):.0%}" if any(counts) else ""
    )


def _width(box: _Box) -> float:
    """Return the width that the text of `box` needs."""
    return 10 + max(34, text_width(box.heading, 10), text_width(_caption(box.counts), 8))


def _box_picture(box: _Box, width: float, classes: Sequence[str]) -> Picture:
    """Return `box` at this `width`. A leaf is tinted by its place in `classes`."""
    picture = Picture(width, _BOX_HEIGHT)
    fill = WHITE if box.label is None else styles.colour(classes.index(box.label), 0.85)
    outline = rectangle(0, 0, width, _BOX_HEIGHT, fill, GREY)
    picture.add(outline._replace(dash=(3, 2) if box.cut else ()))
    picture.add(Text(width / 2, 12, box.heading, align=0.5))
    left, size = 5.0, sum(box.counts)
    for number, count in enumerate(box.counts):
        if count:
            right = left + (width - 10) * count / size
            picture.add(rectangle(left, 17, right, 24, styles.colour(number)))
            left = right
    picture.add(Text(width / 2, 33.5, _caption(box.counts), 8, align=0.5))
    return picture
