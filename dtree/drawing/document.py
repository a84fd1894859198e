"""Flowing headings, paragraphs, figures and tables onto A4 pages."""

from collections.abc import Sequence

from dtree.drawing.fonts import text_width, wrapped
from dtree.drawing.shapes import CENTRE, GREY, RIGHT, Path, Picture, Text

PAGE_WIDTH = 595
PAGE_HEIGHT = 842
MARGIN = 56
TEXT_WIDTH = PAGE_WIDTH - 2 * MARGIN

_TOP_MARGIN = 48
_LINE_SPACING = 1.32  # From one baseline to the next, as a multiple of the font size.
_BLOCK_SPACING = 7
_SMALL_FONT_SIZE = 9  # For captions, tables and page numbers.
_TABLE_ROW_HEIGHT = 13


class Document:
    """Pages, filled from the top. A block is never split, and a heading stays with the next."""

    def __init__(self) -> None:
        """Start with no pages."""
        self.pages: list[Picture] = []
        # How far down the last page is filled. Starting at the foot makes the first block open one.
        self._y: float = PAGE_HEIGHT
        self._headings: list[Picture] = []  # They wait for the block that follows them.

    def heading(self, text: str, size: float = 12) -> None:
        """Add a heading with this `text` and font `size`."""
        block = Picture(TEXT_WIDTH, size * 1.8)
        block.add(Text(0, size * 1.25, text, size, bold=True))
        self._headings.append(block)

    def paragraph(self, text: str, size: float = 10) -> None:
        """Add a paragraph of `text` in this font `size`."""
        self._add_together([_text_block(text, size)])

    def figures(self, pictures: Sequence[Picture], caption: str) -> None:
        """Add `pictures` side by side, above their `caption`."""
        tallest = max(picture.height for picture in pictures)
        block = Picture(TEXT_WIDTH, tallest + 2)
        for index, picture in enumerate(pictures):
            block.paste(picture, index * TEXT_WIDTH / len(pictures), 0)
        self._add_together([block, _text_block(caption, _SMALL_FONT_SIZE)])

    def table(self, rows: Sequence[Sequence[str]], caption: str) -> None:
        """Add a table of `rows`, of which the first is the header, above its `caption`."""
        block = Picture(TEXT_WIDTH, _TABLE_ROW_HEIGHT * len(rows) + 10)
        # The first column is as wide as its names need. The others share the rest equally.
        names_width = max(text_width(row[0], _SMALL_FONT_SIZE, bold=True) for row in rows)
        column_width = (TEXT_WIDTH - names_width) / (len(rows[0]) - 1)
        for index, (name, *cells) in enumerate(rows):
            y = _TABLE_ROW_HEIGHT * index + 12
            if index > 0:
                y += 2  # This leaves room for the rule under the header.
            block.add(Text(0, y, name, _SMALL_FONT_SIZE))
            for column, cell in enumerate(cells, 1):
                right_edge = names_width + column_width * column
                block.add(Text(right_edge, y, cell, _SMALL_FONT_SIZE, RIGHT))

        # Rules go above the header, below it, and below the last row.
        for rule_y in (2, 16, block.height - 4):
            block.add(Path([(0, rule_y), (TEXT_WIDTH, rule_y)], GREY, width=0.5))
        self._add_together([block, _text_block(caption, _SMALL_FONT_SIZE)])

    def _add_together(self, blocks: list[Picture]) -> None:
        """Put `blocks` one below another on a single page, after any headings that wait."""
        blocks = self._headings + blocks
        self._headings = []
        height = sum(block.height for block in blocks)
        if self._y + height > PAGE_HEIGHT - MARGIN:
            self._start_page()
        for block in blocks:
            self.pages[-1].paste(block, MARGIN, self._y)
            self._y += block.height
        self._y += _BLOCK_SPACING

    def _start_page(self) -> None:
        """Add a page that is empty but for its number, and go to its top."""
        page = Picture(PAGE_WIDTH, PAGE_HEIGHT)
        number = str(len(self.pages) + 1)
        page.add(
            Text(PAGE_WIDTH / 2, PAGE_HEIGHT - 32, number, _SMALL_FONT_SIZE, CENTRE, colour=GREY)
        )
        self.pages.append(page)
        self._y = _TOP_MARGIN


def _text_block(text: str, size: float) -> Picture:
    """Return `text` in this font `size`, broken into lines. Its own line breaks are ignored."""
    one_line = " ".join(text.split())
    lines = wrapped(one_line, size, TEXT_WIDTH, measure=text_width)
    block = Picture(TEXT_WIDTH, len(lines) * size * _LINE_SPACING)
    for index, line in enumerate(lines):
        block.add(Text(0, size * (1 + index * _LINE_SPACING), line, size))
    return block
