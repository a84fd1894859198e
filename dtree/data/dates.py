"""Recognizing a column of dates or times, in the spellings that spreadsheets export."""

import re
from collections.abc import Iterable
from datetime import date
from itertools import permutations

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:size]: at for at, name in enumerate(_MONTHS.split(), 1) for size in (3, 4, 9)
}
_TIME = re.compile(
    r"(^|[t ,]+)([01]?\d|2[0-4]):[0-5]\d(:[\d.,]+)? ?([ap]m)? ?(z|utc|gmt|[-+][\d:]+)?$"
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
_DIVIDER = re.compile(r"(?<=\d)(?:st|nd|rd|th)[ ,]+|[-/.,年月日 ]+")


def are_dates(texts: Iterable[str]) -> bool:
    """Return whether each text is a valid calendar date, month or time of day.

    >>> are_dates(["2024-01-31 09:30", "5 Jan 2024", "Feb-24", "03/2024"])
    True
    >>> [are_dates([text]) for text in ["2024-13", "31/02/2024", "10-14", "1.2.3"]]
    [False, False, False, False]
    """
    valid = {""}
    for text in texts:
        day = _WEEKDAY.sub("", _TIME.sub("", text.lower()))
        if day not in valid:
            if not _is_date(_DIVIDER.split(day.removesuffix("日").removesuffix("月"))):
                return False
            valid.add(day)
    return True


def _is_date(parts: list[str]) -> bool:
    """Return whether some order of two or three parts is a year, a month and perhaps a day."""
    if len(parts) not in (2, 3):
        return False
    for year, month, *day in permutations(parts):
        named = month in _MONTH_NUMBERS
        if year not in (parts[0], parts[-1]) or not all(
            map(str.isdecimal, [year, *day, *[month] * (not named)])
        ):
            continue
        is_year = (
            len(year) == 4 and "1000" <= year < "2200" or len(year) == 2 and bool(named or day)
        )
        if (is_year or named and not day and len(year) == 1) and (named or day or len(month) == 2):
            try:
                date(
                    2000 + int(year) % 400,
                    _MONTH_NUMBERS.get(month) or int(month),
                    int(day[0]) if day else 1,
                )
                return True
            except (ValueError, OverflowError):
                pass
    return False
