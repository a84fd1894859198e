"""CSV for a spreadsheet, in which users' text stays text."""

import re
from collections.abc import Iterable

_NUMBER_OR_SIGN = re.compile(r"[-+]((\d[\d,]*\.?\d*|\.\d+)([eE][-+]?\d+)?%?)?")
_NEEDS_QUOTES = re.compile(r'[",\r\n]')


def csv_cell(text: str) -> str:
    """Return a text as a CSV cell. What a spreadsheet would run as a formula gets an apostrophe.

    >>> print(*map(csv_cell, ["=1+1", "-2.5", "-", "a, b"]))
    '=1+1 -2.5 - "a, b"
    """
    if text.lstrip(" ").startswith(
        ("=", "+", "-", "@", "\t", "\r")
    ) and not _NUMBER_OR_SIGN.fullmatch(text.strip(" ")):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def csv_line(texts: Iterable[str]) -> str:
    """Return a row of texts as a line of CSV, without its end."""
    return ",".join(map(csv_cell, texts)) or '""'
