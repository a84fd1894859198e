"""How wide text is in Helvetica, which PDF has built in and Arial matches."""

import re
from collections.abc import Callable
from unicodedata import combining, normalize

# The characters from space to tilde, in thousandths of the font size.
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
_WIDEST = 1000  # Assumed for any other character, so that text never outgrows its place.
_BOLD, _FALLBACK_BOLD = 1.1, 1.2


def text_width(text: str, size: float, bold: bool = False) -> float:
    """Return the width of a text at a font size, or a little more if it is bold or not Latin."""
    return _width(text, _WIDTHS) * size * (_BOLD if bold else 1)


def room_for(text: str, size: float, bold: bool = False) -> float:
    """Return a width that holds a text at a font size, bold or not, in either font."""
    fallback = _width(text, _FALLBACK_WIDTHS) * size * (_FALLBACK_BOLD if bold else 1)
    return max(text_width(text, size, bold), fallback)


def _width(text: str, widths: tuple[int, ...]) -> float:
    """Return the width of a text at size 1, in a font with these widths."""
    letters = (char for char in normalize("NFD", text) if not combining(char))
    return sum(widths[ord(char) - 32] if " " <= char <= "~" else _WIDEST for char in letters) / 1000


def wrapped(
    text: str,
    size: float,
    width: float,
    bold: bool = False,
    measure: Callable[[str, float, bool], float] = room_for,
) -> list[str]:
    """Return a text at a font size, bold or not, in lines that measure at most a width.

    Lines break after a space or an underscore, or else anywhere.
    """
    lines = [""]
    for word in re.findall(r"[^ _]+[ _]*|[ _]+", text):
        for piece in word if measure(word.rstrip(), size, bold) > width else [word]:
            if lines[-1] and measure((lines[-1] + piece).rstrip(), size, bold) > width:
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines if line.strip()]
