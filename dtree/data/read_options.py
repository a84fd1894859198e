"""What the user chose about how a table is read."""

from collections.abc import Iterable
from typing import NamedTuple

from dtree.errors import DtreeError, require_choice

CHOICES = {"lookalikes": ("merge", "keep"), "decimal": ("point", "comma"), "header": ("yes", "no")}
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": " "}


class ReadOptions(NamedTuple):
    """The defaults suit every table that is not ambiguous. `dtree.load` explains each option."""

    encoding: str = "utf-8"
    class_name: str | None = None
    ignore: Iterable[str] = ()
    nominal: Iterable[str] = ()
    numeric: Iterable[str] = ()
    missing: Iterable[str] = ()
    lookalikes: str | None = None
    decimal: str | None = None
    header: str | None = None
    separator: str | None = None
    skip: Iterable[int] = ()

    def checked(self) -> "ReadOptions":
        """Return these options in their plainest form, or raise an error for a wrong one."""
        for name, allowed in CHOICES.items():
            require_choice(name, getattr(self, name), (*allowed, None))
        if not isinstance(self.encoding, str) or not isinstance(self.class_name, str | None):
            raise DtreeError("encoding and class_name must be text")
        lines = _texts(self.skip)
        if not all(line.isdecimal() and int(line) > 0 for line in lines):
            raise DtreeError("skip must hold line numbers, counted from 1")
        return self._replace(
            ignore=_texts(self.ignore),
            nominal=_texts(self.nominal),
            numeric=_texts(self.numeric),
            missing=_texts(word.strip() for word in _texts(self.missing)),
            separator=None if self.separator is None else _character(self.separator),
            skip=tuple(map(int, lines)),
        )


def _character(separator: object) -> str:
    """Return the character for a `separator` that the user gave, by its name or as itself."""
    by_name = {**SEPARATORS, "\\t": "\t", "space": " "}
    character = by_name.get(str(separator), separator)
    if not isinstance(character, str) or len(character) != 1 or character in '"\r\n\0':
        raise DtreeError(f"the separator must be one character, or {', '.join(SEPARATORS)}")
    return character


def _texts(items: object) -> tuple[str, ...]:
    """Return the different `items` as text. A string or a number counts as one item."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        return (str(items),)
    return tuple(dict.fromkeys(map(str, items)))
