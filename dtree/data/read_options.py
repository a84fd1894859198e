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
        """Return these options with their lists as tuples, or raise an error for a wrong one."""
        for name, allowed in CHOICES.items():
            require_choice(name, getattr(self, name), (*allowed, None))
        if not isinstance(self.encoding, str) or not isinstance(self.class_name, str | None):
            raise DtreeError("encoding and class_name must be text")
        separator = {**SEPARATORS, "\\t": "\t", "space": " "}.get(
            str(self.separator), self.separator
        )
        if separator is not None and not (
            isinstance(separator, str) and len(separator) == 1 and separator not in '"\r\n\0'
        ):
            raise DtreeError(f"the separator must be one character, or {', '.join(SEPARATORS)}")
        if not all(line.isdecimal() and int(line) for line in _listed(self.skip)):
            raise DtreeError("skip must hold line numbers, counted from 1")
        return self._replace(
            ignore=_listed(self.ignore),
            nominal=_listed(self.nominal),
            numeric=_listed(self.numeric),
            missing=tuple(dict.fromkeys(map(str.strip, _listed(self.missing)))),
            separator=separator,
            skip=tuple(map(int, _listed(self.skip))),
        )


def _listed(items: object) -> tuple[str, ...]:
    """Return the different items as text. A string or a number is one item."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        return (str(items),)
    return tuple(dict.fromkeys(map(str, items)))
