"""The box of one node: its question or label, a bar of its class shares, and some figures."""

from collections.abc import Sequence

from dtree.data.attribute import Attribute
from dtree.drawing import styles
from dtree.drawing.fonts import room_for, wrapped
from dtree.drawing.shapes import CENTRE, GREY, INK, WHITE, Picture, Text, legible, rectangle
from dtree.id3.node import Node
from dtree.id3.splits import counts_text

WRAP_WIDTH = 130  # Names and values that are wider than this go on to another line.

_HEADING_SIZE = 10
_HEADING_LINE_HEIGHT = 12
_CAPTION_SIZE = 8
_CAPTION_LINE_HEIGHT = 10
_BAR_HEIGHT = 7
_PADDING = 5
_LEAST_INNER_WIDTH = 34
_LEAF_PALENESS = 0.85
_LONGEST_LABEL = 24  # In characters, within a caption.
_MOST_COUNTS = 8  # With more classes than this, the list of counts is left out.


def node_box(
    node: Node,
    target: Attribute,
    total_rows: int,
    probabilities: Sequence[float] | None,
    is_cut: bool,
) -> Picture:
    """Draw one node.

    Args:
        node: The node to draw.
        target: The class attribute, whose values give the colours.
        total_rows: How many training rows the whole tree has.
        probabilities: The node's estimate for each class, or None to show its plain class shares.
        is_cut: Whether the picture leaves out what lies below it. Its outline is then dashed.

    Returns:
        A picture that is just as large as the box.
    """
    is_leaf = node.split is None and not is_cut
    heading_lines = wrapped(_heading(node, is_leaf), _HEADING_SIZE, WRAP_WIDTH, bold=is_leaf)
    captions = _captions(node, target, total_rows, probabilities)

    text_widths = [room_for(line, _HEADING_SIZE, bold=is_leaf) for line in heading_lines]
    text_widths += [room_for(line, _CAPTION_SIZE) for line in captions]
    width = max([_LEAST_INNER_WIDTH, *text_widths]) + 2 * _PADDING
    bar_top = _PADDING + _HEADING_LINE_HEIGHT * len(heading_lines)
    bar_bottom = bar_top + _BAR_HEIGHT
    height = bar_bottom + _CAPTION_LINE_HEIGHT * len(captions) + 4
    picture = Picture(width, height)

    fill = WHITE
    if is_leaf and node.label in target.codes:  # A student's tree may have any label.
        fill = styles.colour(target.codes[node.label], _LEAF_PALENESS)
    outline = rectangle(0, 0, width, height, fill, stroke=GREY)
    if is_cut:
        outline = outline._replace(dash=(3, 2))
    picture.add(outline)

    for number, line in enumerate(heading_lines, 1):
        y = _HEADING_LINE_HEIGHT * number
        picture.add(Text(width / 2, y, line, _HEADING_SIZE, CENTRE, bold=is_leaf))
    _draw_bar(picture, probabilities or _class_shares(node), bar_top)
    for number, line in enumerate(captions, 1):
        y = bar_bottom + _CAPTION_LINE_HEIGHT * number
        colour = INK if number == 1 else GREY
        picture.add(Text(width / 2, y, line, _CAPTION_SIZE, CENTRE, colour=colour))
    return picture


def _heading(node: Node, is_leaf: bool) -> str:
    """Return the first words in the box of `node`: its question or, if it `is_leaf`, its label."""
    if node.split:
        # A survey's column names are often questions already.
        return legible(node.split.attribute.name).removesuffix("?") + "?"
    if is_leaf:
        return legible(node.label)
    return "…"  # The box stands for many small branches together.


def _class_shares(node: Node) -> list[float]:
    """Return each class's share of the rows of `node`. If it has no rows, the list is empty."""
    size = node.size
    if size == 0:
        return []
    return [count / size for count in node.counts]


def _captions(
    node: Node, target: Attribute, total_rows: int, probabilities: Sequence[float] | None
) -> list[str]:
    """Return the lines under the bar of `node`: its label's share, its size and its counts.

    `target`, `total_rows` and `probabilities` are as for `node_box`.
    """
    if not node.counts:  # A tree that was read from a file need not have counts.
        return []

    captions = []
    shares = probabilities or _class_shares(node)
    if shares:
        # A node that has no label of its own, as in a .tree file, shows its commonest class.
        code = target.codes.get(node.label, shares.index(max(shares)))
        # A wrong .tree file may have more counts than labels, or fewer.
        if code < len(shares) and code < len(target.values):
            captions.append(_share_caption(target.values[code], shares[code], bool(probabilities)))

    share_of_rows = node.size / max(total_rows, 1)
    captions.append(f"{_percent(share_of_rows)} of rows")
    if len(node.counts) <= _MOST_COUNTS:
        captions.append(counts_text(node.counts))
    return captions


def _share_caption(label: str, share: float, is_estimate: bool) -> str:
    """Return a caption such as "80% Yes", for the class `label` and its `share` of the rows.

    If `is_estimate` is true, the share is a probability, and is written "P(Yes) = 0.80".
    """
    label = legible(label, _LONGEST_LABEL)
    if is_estimate and 0.995 <= share < 1:  # Rounded to 1.00, it would claim to be certain.
        return f"P({label}) > 0.99"
    if is_estimate:
        return f"P({label}) = {share:.2f}"
    if label[:1].isdigit():  # "80% 1" would read as two numbers.
        return f"{_percent(share)} are {label}"
    return f"{_percent(share)} {label}"


def _percent(share: float) -> str:
    """Return `share` as a whole percentage, which is 0% or 100% only if it is exactly so.

    >>> [_percent(share) for share in (0, 0.001, 0.5, 0.999, 1)]
    ['0%', '<1%', '50%', '>99%', '100%']
    """
    if 0 < share < 0.005:
        return "<1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{share:.0%}"


def _draw_bar(picture: Picture, shares: Sequence[float], top: float) -> None:
    """Draw across `picture`, from `top` down, a bar that is divided by the classes' `shares`."""
    bar_width = picture.width - 2 * _PADDING
    left: float = _PADDING
    for code, share in enumerate(shares):
        if share:
            right = left + bar_width * share
            picture.add(rectangle(left, top, right, top + _BAR_HEIGHT, styles.colour(code)))
            left = right
