"""Flowing headings, paragraphs, figures and tables onto A4 pages."""

from collections.abc import Sequence

from dtree.drawing.fonts import text_width, wrapped
from dtree.drawing.shapes import GREY, Path, Picture, Text

PAGE_WIDTH, PAGE_HEIGHT, MARGIN = 595, 842, 56
TEXT_WIDTH = PAGE_WIDTH - 2 * MARGIN
_LEADING = 1.32


class Document:
    """Pages, filled from the top. A block is never split, and a heading stays with the next."""

    def __init__(self) -> None:
        """Start with no pages."""
        self.pages: list[Picture] = []
        self._y: float = PAGE_HEIGHT
        self._waiting: list[Picture] = []

    def heading(self, text: str, size: float = 12) -> None:
        """Add a heading with this text and font size."""
        block = Picture(TEXT_WIDTH, size * 1.8)
        block.add(Text(0, size * 1.25, text, size, bold=True))
        self._waiting.append(block)

    def paragraph(self, text: str, size: float = 10) -> None:
        """Add a paragraph of text at a font size."""
        self._place([_wrapped(text, size)])

    def figures(self, pictures: Sequence[Picture], caption: str) -> None:
        """Add pictures side by side, above their caption."""
        row = Picture(TEXT_WIDTH, max(picture.height for picture in pictures) + 2)
        for place, picture in enumerate(pictures):
            row.place(picture, place * TEXT_WIDTH / len(pictures), 0)
        self._place([row, _wrapped(caption, 9)])

    def table(self, rows: Sequence[Sequence[str]], caption: str) -> None:
        """Add a table of rows, the first being its header, above its caption."""
        block = Picture(TEXT_WIDTH, 13 * len(rows) + 10)
        first = max(text_width(row[0], 9, bold=True) for row in rows)
        step = (TEXT_WIDTH - first) / (len(rows[0]) - 1)
        for line, (name, *cells) in enumerate(rows):
            y = 13 * line + (14 if line else 12)
            block.add(Text(0, y, name, 9))
            block.add(*(Text(first + step * at, y, cell, 9, 1) for at, cell in enumerate(cells, 1)))
        for rule in (2, 16, block.height - 4):
            block.add(Path([(0, rule), (TEXT_WIDTH, rule)], GREY, 0.5))
        self._place([block, _wrapped(caption, 9)])

    def _place(self, blocks: list[Picture]) -> None:
        """Put blocks on one page, after any waiting heading."""
        blocks, self._waiting = self._waiting + blocks, []
        if self._y + sum(block.height for block in blocks) > PAGE_HEIGHT - MARGIN:
            self.pages.append(Picture(PAGE_WIDTH, PAGE_HEIGHT))
            number = str(len(self.pages))
            self.pages[-1].add(Text(PAGE_WIDTH / 2, PAGE_HEIGHT - 32, number, 9, 0.5, colour=GREY))
            self._y = MARGIN - 8
        for block in blocks:
            self.pages[-1].place(block, MARGIN, self._y)
            self._y += block.height
        self._y += 7


def _wrapped(text: str, size: float) -> Picture:
    """Return a text at a font size, broken into lines."""
    lines = wrapped(" ".join(text.split()), size, TEXT_WIDTH, measure=text_width)
    block = Picture(TEXT_WIDTH, len(lines) * size * _LEADING)
    block.add(*(Text(0, size * (1 + at * _LEADING), line, size) for at, line in enumerate(lines)))
    return block
