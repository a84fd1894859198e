"""How wide text is in Helvetica, which PDF has built in and Arial matches."""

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
_WIDEST = 1000  # Assumed for any other character, so that text never outgrows its place.
_BOLD = 1.1


def text_width(text: str, size: float, bold: bool = False) -> float:
    """Return the width of `text` at the font `size`, or a little more if `bold` or not Latin."""
    letters = (char for char in normalize("NFD", text) if not combining(char))
    total = sum(_WIDTHS[ord(char) - 32] if " " <= char <= "~" else _WIDEST for char in letters)
    return total * size / 1000 * (_BOLD if bold else 1)
