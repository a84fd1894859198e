"""What training learned about its columns. Every row passes through it, by whatever route."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from math import isnan, nan
from typing import NamedTuple

from dtree.data.attribute import Attribute, Column, floats, look_up
from dtree.data.cells import Cells, tidy, unwrap
from dtree.errors import DtreeError, shown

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
    """How a training table was written, to which later rows are held."""

    columns: Sequence[str] = ()  # All its names, for later files with no header.
    decimal_mark: str | None = None  # If it was given, or proved by some cell.
    missing: Sequence[str] = ()  # The user's own words for a missing cell.
    lookalikes: str | None = None  # Whether Yes and yes are one value: "merge" or "keep".
    declared: bool = True  # Whether its values were declared, rather than found in its cells.
    spellings: Mapping[str, Spellings] = {}  # By attribute's name, where they are not plain.

    def plain_text(self, text: str) -> str | None:
        """Return a cell's text tidied, or None if it says that the cell is missing."""
        text = tidy(text)
        return None if text in MISSING_WORDS or text in self.missing else text

    def numbers(self, cells: Cells) -> Column:
        """Return cells as a numeric column, or fail at the first that is not a number."""
        column = cells.column
        if not cells.attribute.numeric:
            table = [*(self._number(cells, text) for text in cells.texts), nan]
            column = floats(look_up(table, column))
        if blanks := {cells.number(word) for word in self.missing} - {None}:
            column = floats([nan if number in blanks else number for number in column])
        return column

    def _number(self, cells: Cells, text: str) -> float:
        """Return the number that one of the texts of some cells stands for."""
        if (plain := self.plain_text(unwrap(tidy(text)))) is None:
            return nan
        try:
            return cells.origin.parse_number(plain)
        except ValueError:
            if plain.lower() in TRUTHS:
                return TRUTHS[plain.lower()]
            from dtree.data.numbers import zero_dashes

            if plain in zero_dashes(cells.texts):
                return 0.0
            if text not in cells.tally():  # It is declared, but no row has it.
                return nan
            raise cells.error(
                text, f"is not a number; correct it, or pass --missing={shown(plain)}"
            ) from None
        except DtreeError as doubt:
            raise cells.error(text, str(doubt)) from None

    def values(self, cells: Cells, attribute: Attribute) -> list[str | None]:
        """Return the attribute's value for each text of some cells. None is a missing value.

        A text that is none of its values, an *unseen* one, comes back tidied.
        """
        meant: list[str | None] = list(cells.texts)
        strange = [
            at
            for at, text in enumerate(cells.texts)
            if text not in attribute.codes or text in self.missing
        ]
        if strange:
            matcher = _Matcher(cells, attribute, self)
            for at in strange:
                meant[at] = matcher.value(cells.texts[at])
        return meant


class _Matcher:
    """Finds the value of an attribute that a text means, where it is not spelled the same."""

    def __init__(self, cells: Cells, attribute: Attribute, conventions: Conventions) -> None:
        """Prepare for the texts of some cells, the attribute's values, and their conventions."""
        self._cells, self._attribute, self._conventions = cells, attribute, conventions
        amounts = {value: self._amount(value) for value in attribute.values}
        repeats = Counter(amounts.values())
        self._by_amount = {
            amount: value for value, amount in amounts.items() if repeats[amount] == 1
        }
        self._all_numbers = None not in repeats
        self._by_look = {look(value): value for value in attribute.values}

    def _amount(self, text: str) -> float | None:
        """Return what a text is worth as a number or a truth, or None if it is neither."""
        return TRUTHS.get(text.lower(), self._cells.number(text))

    def value(self, text: str) -> str | None:
        """Return the value that a text means, None if it is missing, or else the text tidied."""
        conventions, declared = self._conventions, self._cells.origin.declared
        if text in conventions.missing:
            return None
        if declared:
            return (
                self._by_amount.get(TRUTHS[text.lower()], text) if text.lower() in TRUTHS else text
            )
        plain: str | None = tidy(text)
        if plain not in self._attribute.codes or plain in conventions.missing:
            plain = conventions.plain_text(unwrap(tidy(text)))
        if plain is None or plain in self._attribute.codes:
            return plain
        amount = self._amount(plain)
        if amount is not None and amount in self._by_amount:
            return self._by_amount[amount]
        if amount is not None and isnan(amount) and self._all_numbers:
            return None
        twin = None if conventions.lookalikes == "keep" else self._by_look.get(look(plain))
        if twin is not None and conventions.lookalikes != "merge":
            raise lookalike_error(self._cells, text, twin)
        return plain if twin is None else twin


class Schema(NamedTuple):
    """The `attributes` and the class, `target`, with the `conventions` of their table."""

    attributes: list[Attribute]
    target: Attribute
    conventions: Conventions = Conventions()

    def only(self, names: Container[str]) -> "Schema":
        """Return this schema with just the attributes that have these names."""
        return self._replace(attributes=[each for each in self.attributes if each.name in names])

    def spellings(self, attribute: Attribute) -> Spellings:
        """Return how the training table wrote the column of `attribute`."""
        return self.conventions.spellings.get(attribute.name, Spellings(attribute.name))

    def encode(self, cells: Cells, attribute: Attribute) -> tuple[Column, Counter[str]]:
        """Return cells as a column of one of the attributes, and a count of its unseen values."""
        unseen = Counter[str]()
        if attribute.numeric:
            return self.conventions.numbers(cells), unseen
        cells = cells.as_text()
        values = self.conventions.values(cells, attribute)
        if any(value is not None and value not in attribute.codes for value in values):
            unseen = cells.rewritten(values).tally()
            for value in attribute.values:
                del unseen[value]
        return cells.codes(attribute, values), unseen


def look(text: str) -> str:
    """Return a text without letter case, character width or a final full stop."""
    from unicodedata import normalize

    return normalize("NFKC", text).casefold().removesuffix(".")


def lookalike_error(cells: Cells, text: str, twin: str) -> DtreeError:
    """Return the error for a text among some cells that may or may not be its twin."""
    advice = "pass --lookalikes merge if they are one value, or --lookalikes keep"
    return cells.error(text, f"looks like {shown(twin)}; {advice}")


def match_names(wanted: Iterable[str], present: Iterable[str]) -> dict[str, str]:
    """Return, for each wanted name, the one among those present that is it in any letter case.

    >>> match_names(["age", "sex"], ["AGE", "height"])
    {'age': 'AGE'}
    """
    wanted, present = dict.fromkeys(wanted), dict.fromkeys(present)
    spare = {name_key(name): name for name in present if name not in wanted}
    return {
        name: name if name in present else spare.pop(name_key(name))
        for name in wanted
        if name in present or name_key(name) in spare
    }


def name_key(name: str) -> str:
    """Return what is the same for all the spellings of a column's name."""
    return unwrap(name).removeprefix("# ").casefold()
