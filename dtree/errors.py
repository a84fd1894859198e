"""The one kind of error that users see, and help with wording it."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# What would move a cursor, turn text round, or break a file.
CONTROL = r"[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


class DtreeError(Exception):
    """Input that dtree cannot use. The message is one line, written for the user."""


class FileError(DtreeError):
    """A file that cannot be read, with the `cause` and the `line` where there is one."""

    def __init__(self, path: str, line: int | None, cause: str) -> None:
        """Report a cause in the file at a path, and at a line (counted from 1) unless None."""
        super().__init__(path, line, cause)
        self.path, self.line, self.cause = path, line, cause

    def __str__(self) -> str:
        """Return the message, as path:line: cause."""
        return f"{self.path}{'' if self.line is None else f':{self.line}'}: {self.cause}"


def first_fault_of(read: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Return what reading each item gives. If some fail, raise the fault on the earliest line."""
    results, faults = [], []
    for item in items:
        try:
            results.append(read(item))
        except FileError as fault:
            faults.append(fault)
    if faults:
        raise min(faults, key=lambda fault: fault.line or 0)
    return results


def require_choice(name: str, value: object, choices: Sequence[object]) -> None:
    """Raise an error unless the value of the argument with this name is one of the choices."""
    if not any(type(value) is type(choice) and value == choice for choice in choices):
        raise DtreeError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")


def shown(text: str) -> str:
    """Return a user's text as a message quotes it: on one line, and cut if long."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def plural(count: int, noun: str) -> str:
    """Return a count with its noun, as in "1 row" and "2 rows"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def suggestion(text: str, choices: Sequence[str]) -> str:
    """Return a clause that offers the choice nearest to a text, if there are any choices."""
    return _suggestion(text, tuple(choices))


@lru_cache(maxsize=64)  # `check` meets the same misspelling under every reading and slip.
def _suggestion(text: str, choices: tuple[str, ...]) -> str:
    """Return what `suggestion` does for a text, with the choices in a form that can be kept."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(text[:100].casefold(), by_folded, n=1, cutoff=0.6)
    return f"; did you mean {shown(by_folded[nearest[0]])}?" if nearest else ""


def visible(text: str) -> str:
    """Return a text with its control characters, other than tabs, spelled out.

    >>> print(visible("caf\\xe9\\x1b[2J"))
    café\\x1b[2J
    """
    return text if text.isprintable() else re.sub(CONTROL, lambda char: ascii(char[0])[1:-1], text)
