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
        # What a training file showed, to which later files are held.
        self.training_columns: list[str] = []
        self.training_mark: str | None = None
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in (None, *allowed):
                raise DtreeError(f"{name} must be {allowed[0]!r} or {allowed[1]!r}")

    def after(self, training: "Reading") -> "Reading":
        """Return a copy of these choices, with what `training` has settled about later files."""
        reading = Reading()
        vars(reading).update(
            vars(self),
            missing=_listed(self.missing + training.missing),
            lookalikes=self.lookalikes or training.lookalikes,
            training_columns=training.training_columns,
            training_mark=training.training_mark,
        )
        return reading


def _listed(names: Iterable[object]) -> list[str]:
    """Return the different `names` as a list of text. One string is one name."""
    return [names] if isinstance(names, str) else list(dict.fromkeys(map(str, names)))
