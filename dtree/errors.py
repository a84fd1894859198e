"""The one kind of error that users see, and help with wording it."""

import re
from collections.abc import Sequence
from functools import lru_cache

# What would move a cursor, turn text round, or break a file.
CONTROL = r"[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"

_LONGEST_SHOWN = 60


class DtreeError(Exception):
    """Input that dtree cannot use. The message is one line, written for the user."""


class FileError(DtreeError):
    """A file that cannot be read, with the `cause` and the `line` where there is one."""

    def __init__(self, path: str, line: int | None, cause: str) -> None:
        """Report a `cause` in the file at `path`, and at a `line` (counted from 1) unless None."""
        super().__init__(path, line, cause)
        self.path = path
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        """Return the message, as path:line: cause."""
        if self.line is None:
            return f"{self.path}: {self.cause}"
        return f"{self.path}:{self.line}: {self.cause}"


def require_choice(name: str, value: object, choices: Sequence[object]) -> None:
    """Raise an error unless the `value` of the argument called `name` is one of the `choices`."""
    # Types are compared too, since Python holds that 1 == True.
    if not any(type(value) is type(choice) and value == choice for choice in choices):
        raise DtreeError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")


def shown(text: str) -> str:
    """Return a user's `text` as a message quotes it: on one line, and cut if it is long."""
    if len(text) > _LONGEST_SHOWN:
        text = text[: _LONGEST_SHOWN - 3] + "..."
    return repr(text)


def pasteable(text: str) -> str:
    """Return the whole of `text` on one line, quoted so that it can be pasted into a shell.

    A line break becomes a space, which is enough to name a column.

    >>> print(pasteable("cost in $"), pasteable("owner's age"))
    'cost in $' "owner's age"
    """
    line = visible(" ".join(text.splitlines()))
    if "'" not in line:
        return f"'{line}'"
    if not re.search(r'["$`\\!]', line):  # A shell acts on these between double quotes.
        return f'"{line}"'
    return "'" + line.replace("'", "'\\''") + "'"


def option_text(option: str, value: str) -> str:
    """Return an `option` with its `value`, as advice that can be pasted into a shell.

    >>> print(option_text("--nominal", "zip code"), option_text("--missing", "--"))
    --nominal 'zip code' --missing='--'
    """
    # On its own, a value that starts with a dash would be taken for another option. Words for a
    # missing cell often do, as -999 does, so they are always written in the safe way.
    if value.startswith("-") or option == "--missing":
        return f"{option}={pasteable(value)}"
    return f"{option} {pasteable(value)}"


def plural(count: int, noun: str) -> str:
    """Return a `count` with its `noun`, as in "1 row" and "2 rows"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count} {noun}s"


def suggestion(text: str, choices: Sequence[str], cutoff: float = 0.6) -> str:
    """Return a clause that offers the one of the `choices` that is closest to `text`.

    There is none if their likeness, from 0 to 1, is below the `cutoff`.

    >>> suggestion("colur", ["size", "colour"]), suggestion("banana", ["size", "colour"])
    ("; did you mean 'colour'?", '')
    """
    return _suggestion(text, tuple(choices), cutoff)


@lru_cache(maxsize=64)  # `check` meets the same misspelling under every reading and slip.
def _suggestion(text: str, choices: tuple[str, ...], cutoff: float) -> str:
    """Do the work of `suggestion` for `text`, `choices` and `cutoff`. A cache needs a tuple."""
    from difflib import get_close_matches

    # Comparing long texts is slow, so only their starts are compared.
    by_start = {choice[:100].casefold(): choice for choice in choices}
    nearest = get_close_matches(text[:100].casefold(), by_start, n=1, cutoff=cutoff)
    if not nearest:
        return ""
    return f"; did you mean {pasteable(by_start[nearest[0]])}?"


def visible(text: str) -> str:
    """Return `text` with its control characters, other than tabs, spelled out.

    >>> print(visible("caf\\xe9\\x1b[2J"))
    café\\x1b[2J
    """
    if text.isprintable():
        return text
    return re.sub(CONTROL, lambda match: ascii(match[0])[1:-1], text)
