"""What the user chose about how a table is read."""

from collections.abc import Iterable
from typing import NamedTuple

from dtree.errors import DtreeError, require_choice

CHOICES = {"lookalikes": ("merge", "keep"), "decimal": ("point", "comma"), "header": ("yes", "no")}


class ReadOptions(NamedTuple):
    """The defaults suit every table that is not ambiguous. `dtree.load` explains each option."""

    encoding: str = "utf-8"
    class_name: str | None = None
    ignore: Iterable[str] = ()
    nominal: Iterable[str] = ()
    missing: Iterable[str] = ()
    lookalikes: str | None = None
    decimal: str | None = None
    header: str | None = None

    def checked(self) -> "ReadOptions":
        """Return these options with their lists as tuples, or raise an error for a wrong one."""
        for name, allowed in CHOICES.items():
            require_choice(name, getattr(self, name), (*allowed, None))
        if not isinstance(self.encoding, str) or not isinstance(self.class_name, str | None):
            raise DtreeError("encoding and class_name must be text")
        return self._replace(
            ignore=_listed(self.ignore),
            nominal=_listed(self.nominal),
            missing=_listed(self.missing),
        )


def _listed(items: object) -> tuple[str, ...]:
    """Return the different items as text. A string or a number is one item."""
    many = isinstance(items, Iterable) and not isinstance(items, str)
    return tuple(
        dict.fromkeys(map(str, items if isinstance(items, Iterable) and many else [items]))
    )
