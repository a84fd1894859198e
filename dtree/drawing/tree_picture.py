"""A tree as boxes and lines. A box has its share of the rows, and its class shares as a bar."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from dtree.data.attribute import Attribute, number_text
from dtree.drawing import styles
from dtree.drawing.fonts import room_for, wrapped
from dtree.drawing.layout import centres
from dtree.drawing.shapes import GREY, INK, WHITE, Path, Picture, Text, legible, rectangle
from dtree.formats.rules import merge
from dtree.formats.tree_text import counts_text
from dtree.id3.node import Node
from dtree.id3.splits import Condition, Split, ThresholdSplit

_MOST_NODES, _MOST_LEVELS, _MOST_BRANCHES, _MOST_COUNTS = 120, 12, 30, 8
_MARGIN, _GAP, _LINE, _WRAP = 12, 8, 11, 130

Estimates = Mapping[Node, Sequence[float]]
_Known = dict[Attribute, tuple[Condition, ...]]  # What the path to a node says.


class _Box(NamedTuple):
    """One node as drawn."""

    answer: list[str]  # The lines of the branch that leads to it.
    picture: Picture
    depth: int
    children: range


def fitting_levels(root: Node) -> int:
    """Return how many levels of decisions below a root make a readable picture."""
    on_level = Counter[int]()
    for node, depth in root.walk():
        on_level[depth + 1] += min(len(node.children), _MOST_BRANCHES)
    levels, shown = 1, 1 + on_level[1]
    while levels < _MOST_LEVELS and (shown := shown + on_level[levels + 1]) <= _MOST_NODES:
        levels += 1
    return levels


def cut_notice(root: Node, levels: int) -> str:
    """Return the sentence that a root's tree is cut after so many levels, or "" if it is not."""
    deepest = max(depth for _, depth in root.walk())
    return f"Cut off at depth {levels} of {deepest}; dashed boxes go on." * (levels < deepest)


def tree_picture(
    root: Node, target: Attribute, title: str, levels: int, estimates: Estimates
) -> Picture:
    """Return the titled picture of a root's tree for a target, down to so many levels.

    Where there are estimates of the classes' probabilities, they take the place of plain shares.
    """
    boxes = _boxes(root, target, levels, estimates)
    slots = [max([box.picture.width, *(room_for(line, 9) for line in box.answer)]) for box in boxes]
    xs = [x + _MARGIN for x in centres(slots, [box.children for box in boxes], _GAP)]
    width = max(x + slot / 2 for x, slot in zip(xs, slots)) - _MARGIN
    remarks = [
        cut_notice(root, levels),
        _about_estimates(estimates.get(root, ())),
    ]
    header = _header(target, title, remarks, max(width, 320))

    # Each level has room for its longest answer, and then for its tallest box.
    answers, heights = Counter[int](), dict[int, float]()
    for box in boxes:
        answers[box.depth] = max(answers[box.depth], len(box.answer))
        heights[box.depth] = max(heights.get(box.depth, 0), box.picture.height)
    steps = (heights[depth] + 25 + _LINE * answers[depth + 1] for depth in heights)
    tops = list(accumulate(steps, initial=2 * _MARGIN + header.height))
    picture = Picture(max(width, header.width) + 2 * _MARGIN, tops[-1] - 25 + _MARGIN)
    picture.place(header, _MARGIN, _MARGIN)
    for box, x in zip(boxes, xs):
        y = tops[box.depth]
        fork = y + heights[box.depth] + 10
        if below := box.children:
            picture.add(Path([(x, y + box.picture.height), (x, fork)], GREY))
            picture.add(Path([(xs[below[0]], fork), (xs[below[-1]], fork)], GREY))
        for child in below:
            end = tops[box.depth + 1] - 3 - _LINE * len(boxes[child].answer)
            picture.add(Path([(xs[child], fork), (xs[child], end)], GREY))
        lines = enumerate(reversed(box.answer))
        picture.add(*(Text(x, y - 4 - _LINE * at, line, 9, align=0.5) for at, line in lines))
        picture.place(box.picture, x - box.picture.width / 2, y)
    return picture


def _about_estimates(at_root: Sequence[float]) -> str:
    """Return what estimates of probability mean, given those at the root if there are any."""
    is_even = len({round(each, 9) for each in at_root if each}) == 1
    return f"P is smoothed{', with the classes weighted equally' * is_even}." if at_root else ""


def _header(target: Attribute, title: str, remarks: list[str], width: float) -> Picture:
    """Return a title, what is predicted with any remarks, and the target's legend, at a width."""
    about = " ".join(
        filter(None, [f"Predicting {legible(target.name)}." * bool(target.name), *remarks])
    )
    header = Picture(0, 0)
    for text, size, bold in (legible(title), 12, True), (about, 9, False):
        for line in wrapped(text, size, width, bold):
            header.height += size + 3
            header.width = max(header.width, room_for(line, size, bold))
            header.add(Text(0, header.height - 4, line, size, bold=bold))
    legend = styles.legend(
        target.values,
        lambda number, x, y: [rectangle(x - 9, y - 4, x + 9, y + 4, styles.colour(number))],
        width,
    )
    header.place(legend, -1, header.height + 2)
    header.width, header.height = max(header.width, legend.width), header.height + legend.height
    return header


def _boxes(root: Node, target: Attribute, levels: int, estimates: Estimates) -> list[_Box]:
    """Return the boxes for `tree_picture`'s arguments, parents first."""
    boxes: list[_Box] = []
    queue: list[tuple[Sequence[Node], str, _Known, int]] = [([root], "", {}, 0)]
    for (node, *others), answer, known, depth in queue:
        first_child = len(queue)
        if others:
            node = Node(tuple(map(sum, zip(*(each.counts for each in (node, *others))))), "")
        elif node.split and depth < levels:
            queue += [
                (*branch, depth + 1) for branch in _branches(node.children, node.split, known)
            ]
        is_cut = bool(others or node.split and depth == levels)
        picture = _box_picture(node, target, root.size, estimates.get(node), is_cut)
        boxes.append(
            _Box(wrapped(answer, 9, _WRAP), picture, depth, range(first_child, len(queue)))
        )
    return boxes


def _branches(
    nodes: Sequence[Node], split: Split, known: _Known
) -> list[tuple[list[Node], str, _Known]]:
    """Return each of a split's nodes with its answer and what is then known, given what was.

    If they are many, the smallest go together.
    """
    crowded, attribute = len(nodes) > _MOST_BRANCHES, split.attribute
    rest = sorted(nodes, key=lambda node: -node.size)[_MOST_BRANCHES - 1 :] if crowded else []
    hidden, branches = set(rest), []
    for node, condition in zip(nodes, split.conditions()):
        if node not in hidden:
            merged = merge(attribute, known.get(attribute, ()), condition)
            operator, operand = merged[-1] if attribute.values else condition
            operand = split.shortest() if isinstance(split, ThresholdSplit) else operand
            answer = {"=": "", "!=": "not "}.get(operator, operator + " ")
            answer += legible(operand) if isinstance(operand, str) else number_text(operand)
            branches.append(([node], answer, {**known, attribute: merged}))
    return branches + [(rest, f"{len(rest):,} more values", known)] * crowded


def _box_picture(
    node: Node, target: Attribute, rows: int, estimate: Sequence[float] | None, is_cut: bool
) -> Picture:
    """Return a node's box, given the target, all the rows, any estimate, and if it is cut off."""
    is_leaf = node.split is None and not is_cut
    heading = legible(node.label) if is_leaf else "…"
    if node.split:
        heading = legible(node.split.attribute.name).removesuffix("?") + "?"
    shares = estimate or [count / node.size for count in node.counts if node.size]
    captions = [f"{_percent(node.size / (rows or 1))} of rows"] if node.counts else []
    if shares:
        code = target.codes.get(node.label, shares.index(max(shares)))
        if code < min(len(shares), len(target.values)):
            label = legible(target.values[code], 24)
            share_text = f"{_percent(shares[code])} {'are ' * label[:1].isdigit()}{label}"
            captions.insert(0, f"P({label}) = {shares[code]:.2f}" if estimate else share_text)
    captions += [counts_text(node.counts)] * (0 < len(node.counts) <= _MOST_COUNTS)
    lines = wrapped(heading, 10, _WRAP, bold=is_leaf)
    width = 10 + max(
        [
            34,
            *(room_for(line, 10, is_leaf) for line in lines),
            *(room_for(line, 8) for line in captions),
        ]
    )
    bar = 5 + 12 * len(lines)
    picture = Picture(width, bar + 11 + 10 * len(captions))
    fill = (
        styles.colour(target.codes[node.label], 0.85)
        if is_leaf and node.label in target.codes
        else WHITE
    )
    picture.add(
        rectangle(0, 0, width, picture.height, fill, GREY)._replace(dash=(3, 2) if is_cut else ())
    )
    picture.add(
        *(
            Text(width / 2, 12 * at, line, align=0.5, bold=is_leaf)
            for at, line in enumerate(lines, 1)
        )
    )
    left = 5.0
    for number, share in enumerate(shares):
        if share:
            picture.add(
                rectangle(
                    left, bar, left := left + (width - 10) * share, bar + 7, styles.colour(number)
                )
            )
    for at, line in enumerate(captions):
        picture.add(Text(width / 2, bar + 17 + 10 * at, line, 8, 0.5, colour=GREY if at else INK))
    return picture


def _percent(share: float) -> str:
    """Return a share as a whole percentage, which is 0% or 100% only if it is exactly so."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
