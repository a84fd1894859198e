"""How wide text is in Helvetica, which PDF has built in and Arial matches."""

import re
from collections.abc import Callable
from unicodedata import combining, normalize

# The widths of the characters from space to tilde, in thousandths of the font size.
_WIDTHS = (
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278,
    556, 556, 556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556,
    1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778,
    667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556,
    333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556,
    556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
)  # fmt: skip
# The same in DejaVu Sans, the widest font that viewers of SVG commonly use in Helvetica's place.
_FALLBACK_WIDTHS = (
    318, 401, 460, 838, 637, 951, 780, 275, 391, 391, 500, 838, 318, 361, 318, 337,
    637, 637, 637, 637, 637, 637, 637, 637, 637, 637, 337, 337, 838, 838, 838, 531,
    1000, 685, 687, 699, 771, 632, 576, 775, 752, 295, 295, 656, 558, 863, 749, 788,
    604, 788, 695, 635, 611, 732, 685, 989, 686, 611, 686, 391, 337, 391, 838, 500,
    500, 613, 635, 550, 635, 616, 353, 635, 634, 278, 278, 580, 278, 975, 634, 612,
    635, 635, 412, 521, 393, 634, 592, 818, 592, 592, 525, 637, 337, 637, 838,
)  # fmt: skip
_WIDEST = 1000  # Assumed for any other character, so that text never outgrows its room.
# Bold text is taken to be wider by these factors.
_BOLD = 1.1
_FALLBACK_BOLD = 1.2


def text_width(text: str, size: float, bold: bool = False) -> float:
    """Return the width of `text` in Helvetica of this `size`.

    If the text is `bold` or not in Latin letters, the result is a little too large.
    """
    width = _width_at_size_one(text, _WIDTHS) * size
    return width * _BOLD if bold else width


def room_for(text: str, size: float, bold: bool = False) -> float:
    """Return a width that holds `text` of this `size`, `bold` or not, in either font."""
    fallback_width = _width_at_size_one(text, _FALLBACK_WIDTHS) * size
    if bold:
        fallback_width *= _FALLBACK_BOLD
    return max(text_width(text, size, bold), fallback_width)


def _width_at_size_one(text: str, widths: tuple[int, ...]) -> float:
    """Return the width of `text` at size 1, in the font whose characters have these `widths`."""
    thousandths = 0
    for character in normalize("NFD", text):  # This form parts each accent from its letter.
        if " " <= character <= "~":
            thousandths += widths[ord(character) - ord(" ")]
        elif not combining(character):  # An accent takes no room of its own.
            thousandths += _WIDEST
    return thousandths / 1000


def wrapped(
    text: str,
    size: float,
    width: float,
    bold: bool = False,
    measure: Callable[[str, float, bool], float] = room_for,
) -> list[str]:
    """Break a text into lines, after a space or an underscore where possible.

    Args:
        text: The text to break.
        size: The font size.
        width: The most that a line may measure.
        bold: Whether the text is bold.
        measure: `room_for`, or `text_width` where the font is sure to be Helvetica.

    Returns:
        The lines, with no space at either end.
    """

    def fits(line: str) -> bool:
        """Return whether `line` is narrow enough."""
        return measure(line.rstrip(), size, bold) <= width

    # The pieces that stay whole: a word with the spaces or underscores after it, if that fits.
    pieces: list[str] = []
    for word in re.findall(r"[^ _]+[ _]*|[ _]+", text):
        if fits(word):
            pieces.append(word)
        else:
            pieces.extend(word)  # It is broken between any two characters.

    lines = [""]
    for piece in pieces:
        if lines[-1] and not fits(lines[-1] + piece):
            lines.append("")
        lines[-1] += piece
    return [line.strip() for line in lines if line.strip()]
