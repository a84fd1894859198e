"""What a table's columns are: their roles, their attributes, and how they were written."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from dtree.data.attribute import Attribute
from dtree.data.read_options import ReadOptions
from dtree.data.text import name_key
from dtree.errors import DtreeError, shown, suggestion

MISSING_WORDS = ("", "?", "NULL", "\\N", "#N/A")
TRUTHS = {"true": 1.0, "false": 0.0}

# What a text stands for: a nominal value, a number, or None for a missing cell.
Meaning = str | float | None


class Spellings(NamedTuple):
    """How one column of the training table was written, for exported code to follow."""

    name: str  # The header's cell, before it was tidied.
    texts: Mapping[str, Meaning] = {}  # The texts that do not simply stand for themselves.
    replacements: Sequence[tuple[str, str]] = ()  # Old and new text that make its numbers plain.


class Conventions(NamedTuple):
    """How a training table was written. New rows are read in the same way."""

    columns: Sequence[str] = ()  # All its names, for new files with no header.
    decimal_mark: str | None = None  # If it was given, or proved by some cell.
    missing: Sequence[str] = ()  # The user's own words for a missing cell.
    lookalikes: str | None = None  # Whether Yes and yes are one value: "merge" or "keep".
    declared: bool = True  # Whether its values were declared, rather than found in its cells.
    spellings: Mapping[str, Spellings] = {}  # By attribute's name, where they are not plain.


class Schema(NamedTuple):
    """The `attributes` and the class, `target`, with the `conventions` of their table."""

    attributes: list[Attribute]
    target: Attribute
    conventions: Conventions = Conventions()

    def only(self, names: Container[str]) -> "Schema":
        """Return this schema with just the attributes that have these `names`."""
        kept = [attribute for attribute in self.attributes if attribute.name in names]
        return self._replace(attributes=kept)

    def spellings(self, attribute: Attribute) -> Spellings:
        """Return how the training table wrote the column of `attribute`."""
        return self.conventions.spellings.get(attribute.name, Spellings(attribute.name))


class Roles(NamedTuple):
    """What the user's options make of a table's columns, by the table's own names."""

    class_name: str
    features: list[str]
    nominal: set[str]  # To be read as categories, whatever they hold.
    numeric: set[str]  # To be read as numbers, whatever they hold.
    class_was_named: bool


def assign_roles(names: Sequence[str], options: ReadOptions) -> Roles:
    """Return which of a table's column `names` is the class and which are features.

    Unless the `options` name the class, it is the column called class, or else the last one.
    """
    ignored = {find_column(name, names, "--ignore") for name in options.ignore}
    kept = [name for name in names if name not in ignored]
    called_class = [name for name in kept if name.lower() == "class"]
    if options.class_name is not None:
        class_name = find_column(options.class_name, names, "--class")
    elif called_class:
        class_name = called_class[-1]
    elif kept:
        class_name = kept[-1]
    else:
        raise DtreeError("no column is left to be the class")

    features = [name for name in kept if name != class_name]
    nominal = {find_column(name, names, "--nominal") for name in options.nominal}
    numeric = {find_column(name, names, "--numeric") for name in options.numeric}
    if both := nominal & numeric:
        raise DtreeError(f"{shown(min(both))} is given to both --nominal and --numeric")
    return Roles(class_name, features, nominal, numeric, options.class_name is not None)


def find_column(name: str, names: Sequence[str], option: str) -> str:
    """Return the one of a table's `names` that the user means by giving `name` to an `option`."""
    matches = match_names([name], names)
    if name not in matches:
        raise DtreeError(f"{option} {shown(name)} names no column{suggestion(name, names)}")
    return matches[name]


def match_names(wanted: Iterable[str], present: Iterable[str]) -> dict[str, str]:
    """Return, for each `wanted` name, the name among those `present` that spells it.

    The very same name is taken first. Otherwise letter case, quotes and spacing may differ.

    >>> match_names(["age", "sex"], ["AGE ", "height"])
    {'age': 'AGE '}
    """
    wanted = dict.fromkeys(wanted)
    present = dict.fromkeys(present)
    if wanted.keys() <= present.keys():
        return {name: name for name in wanted}
    # The names that no exact match takes. Each may stand for one wanted name at most.
    spare = {name_key(name): name for name in present if name not in wanted}
    matches = {}
    for name in wanted:
        if name in present:
            matches[name] = name
        elif name_key(name) in spare:
            matches[name] = spare.pop(name_key(name))
    return matches
