"""CSV for a spreadsheet, in which users' text stays text."""

import re
from collections.abc import Iterable

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# A lone sign, or a signed number such as -1,200.5 or +3e2 or -12%, is no formula.
_SIGN_OR_NUMBER = re.compile(r"[-+]((\d[\d,]*\.?\d*|\.\d+)([eE][-+]?\d+)?%?)?")
_NEEDS_QUOTES = re.compile(r'[",\r\n]')


def csv_cell(text: str) -> str:
    """Return `text` as a CSV cell. What a spreadsheet would run as a formula gets an apostrophe.

    >>> print(csv_cell("=1+1"), csv_cell("-2.5"), csv_cell("-"), csv_cell("a, b"))
    '=1+1 -2.5 - "a, b"
    """
    trimmed = text.strip(" ")
    if trimmed.startswith(_FORMULA_STARTS) and not _SIGN_OR_NUMBER.fullmatch(trimmed):
        text = "'" + text
    if _NEEDS_QUOTES.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text


def csv_line(texts: Iterable[str]) -> str:
    """Return a row of `texts` as a line of CSV, without the line end."""
    line = ",".join(map(csv_cell, texts))
    return line or '""'  # Readers skip an empty line, so a lone empty cell needs quotes.
