"""The one kind of error that users see."""


class DtreeError(Exception):
    """Input that dtree cannot use. The message is one line, written for the user."""


class FileError(DtreeError):
    """A file that cannot be read, with the `cause` and the `line` where there is one."""

    def __init__(self, path: str, line: int | None, cause: str) -> None:
        """Report `cause` in the file `path`, at `line` (counted from 1) unless that is None."""
        super().__init__(f"{path}: {cause}" if line is None else f"{path}:{line}: {cause}")
        self.line, self.cause = line, cause


def shown(text: str) -> str:
    """Return the user's `text` as a message quotes it: on one line, and cut if long."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def plural(count: int, noun: str) -> str:
    """Return `count` with its `noun`, as in "1 row" and "2 rows"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def suggestion(text: str, choices: list[str]) -> str:
    """Return a clause that offers the one of `choices` nearest to `text`, if there are any."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(text.casefold(), by_folded, n=1, cutoff=0)
    return f"; did you mean {shown(by_folded[nearest[0]])}?" if nearest else ""
