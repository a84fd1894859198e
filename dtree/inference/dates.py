"""Recognizing a column of dates or times, in the spellings that spreadsheets export."""

import re
from collections.abc import Iterable
from datetime import date
from itertools import permutations

_MONTHS = "january february march april may june july august september october november december"
# A month may be written as sep, sept or september.
_MONTH_NUMBERS = {
    name[:length]: number for number, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, 9)
}
_TIME = re.compile(
    r"(^|[t ,]+)([01]?\d|2[0-4]):[0-5]\d"  # Hours and minutes,
    r"(:[\d.,]+)? ?([ap]m)?"  # any seconds, and am or pm,
    r" ?(z|utc|gmt|[-+][\d:]+)?$"  # and any time zone.
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
_DIVIDER = re.compile(r"(?<=\d)(?:st|nd|rd|th)[ ,]+|[-/.,年月日 ]+")


def are_dates(texts: Iterable[str]) -> bool:
    """Return whether each of the `texts` is a valid calendar date, month or time of day.

    >>> are_dates(["2024-01-31 09:30", "5 Jan 2024", "Feb-24", "03/2024"])
    True
    >>> [are_dates([text]) for text in ["2024-13", "31/02/2024", "10-14", "1.2.3"]]
    [False, False, False, False]
    """
    valid_days = {""}  # A time on its own leaves nothing.
    for text in texts:
        day = _WEEKDAY.sub("", _TIME.sub("", text.lower()))
        if day in valid_days:
            continue
        parts = _DIVIDER.split(day.removesuffix("日").removesuffix("月"))
        if not _is_date(parts):
            return False
        valid_days.add(day)
    return True


def _is_date(parts: list[str]) -> bool:
    """Return whether some order of two or three `parts` is a year, a month and perhaps a day."""
    ends = (parts[0], parts[-1])  # A year is never in the middle.
    if len(parts) == 2:
        return any(_is_month(year, month) for year, month in permutations(parts))
    if len(parts) == 3:
        orders = permutations(parts)
        return any(year in ends and _is_day(year, month, day) for year, month, day in orders)
    return False


def _is_month(year: str, month: str) -> bool:
    """Return whether `year` and `month` are a month of some year, as in Feb-24 or 03/2024."""
    if month in _MONTH_NUMBERS:
        return _is_full_year(year) or (year.isdecimal() and len(year) <= 2)
    # With no name to go by, both must be written in full, or 10-12 would be a date.
    return _is_full_year(year) and len(month) == 2 and month.isdecimal() and 1 <= int(month) <= 12


def _is_day(year: str, month: str, day: str) -> bool:
    """Return whether `year`, `month` and `day` are a day of the calendar."""
    is_year = _is_full_year(year) or (year.isdecimal() and len(year) == 2)
    if not is_year or not day.isdecimal() or not (month in _MONTH_NUMBERS or month.isdecimal()):
        return False
    try:
        # The calendar repeats every 400 years, so this also serves for a year of two digits.
        date(2000 + int(year) % 400, _MONTH_NUMBERS.get(month) or int(month), int(day))
    except (ValueError, OverflowError):
        return False
    return True


def _is_full_year(text: str) -> bool:
    """Return whether `text` is a likely year of four digits."""
    return text.isdecimal() and len(text) == 4 and "1000" <= text < "2200"
