"""The user's choices about how a data file is read."""

from collections.abc import Iterable

from dtree.errors import DtreeError

CHOICES = {"lookalikes": ("merge", "keep"), "decimal": ("point", "comma"), "header": ("yes", "no")}


class Reading:
    """How to read a file. The defaults suit every file that is not ambiguous."""

    def __init__(
        self,
        *,
        encoding: str = "utf-8",
        class_name: str | None = None,
        ignore: Iterable[str] = (),
        nominal: Iterable[str] = (),
        missing: Iterable[str] = (),
        lookalikes: str | None = None,
        decimal: str | None = None,
        header: str | None = None,
    ) -> None:
        """Keep the choices, each of which means what its command-line flag means.

        `encoding`, `class_name`, `ignore` and `nominal` apply to any file; `missing`,
        `lookalikes`, `decimal` and `header` only to CSV.
        """
        self.encoding = encoding
        self.class_name = class_name
        self.ignore = _listed(ignore)
        self.nominal = _listed(nominal)
        self.missing = _listed(missing)
        self.lookalikes = lookalikes
        self.decimal = decimal
        self.header = header
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in (None, *allowed):
                raise DtreeError(f"{name} must be {allowed[0]!r} or {allowed[1]!r}")

    def after(self, training: "Reading") -> "Reading":
        """Return these choices, with what `training` has settled about the meaning of values."""
        reading = Reading(**vars(self))
        reading.missing += training.missing
        reading.lookalikes = self.lookalikes or training.lookalikes
        return reading


def _listed(names: Iterable[str]) -> list[str]:
    """Return `names` as a list. One string is one name."""
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))
