"""The one kind of error that users see, and help with wording it."""

from collections.abc import Sequence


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
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(text.casefold(), by_folded, n=1, cutoff=0)
    return f"; did you mean {shown(by_folded[nearest[0]])}?" if nearest else ""
