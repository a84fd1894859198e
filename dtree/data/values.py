"""The one place where cells become values.

Training rows, test files, dicts and data frames all pass through `to_column`, so a cell means the
same by every route.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from math import isnan, nan
from typing import NamedTuple, TypeVar

from dtree.data.attribute import Attribute, Column, floats, look_up, recode
from dtree.data.cells import Cells
from dtree.data.schema import MISSING_WORDS, TRUTHS, Conventions, Meaning
from dtree.data.text import lookalike_key, tidy, unwrap
from dtree.errors import DtreeError, FileError, option_text, shown

Item = TypeVar("Item")
Result = TypeVar("Result")


class Converted(NamedTuple):
    """A `column` in an attribute's terms, and the `meanings` of the texts that it was made from.

    A text that is none of a nominal attribute's values, an *unseen* one, means itself, tidied. In
    the column it is missing.
    """

    column: Column
    meanings: dict[str, Meaning]


class TextError(Exception):
    """A complaint about a text. Whoever knows which cell holds the text reports it."""


def to_column(cells: Cells, attribute: Attribute, conventions: Conventions) -> Converted:
    """Return `cells` as a column of `attribute`, by the `conventions` of the training table."""
    if cells.are_numbers and attribute.numeric:
        if conventions.missing:
            return Converted(_without_missing_numbers(cells.column, cells, conventions), {})
        return Converted(cells.column, {})
    if cells.are_numbers:
        cells = cells.as_text()

    # 1. Find the meaning of each different text. Most are simply one of the attribute's values.
    meanings: dict[str, Meaning] = {}
    meaning_of = None
    for text in cells.texts:
        if text in attribute.codes and text not in conventions.missing:
            meanings[text] = text
            continue
        if meaning_of is None:  # It takes time to prepare, so wait until a text needs it.
            meaning_of = interpreter(cells, attribute, conventions)
        try:
            meanings[text] = meaning_of(text)
        except TextError as complaint:
            raise cells.error(text, str(complaint)) from None

    # 2. Give each cell the number or code of its text. The last entry is for missing cells.
    if attribute.numeric:
        numbers = [number if isinstance(number, float) else nan for number in meanings.values()]
        column = floats(look_up([*numbers, nan], cells.column))
        return Converted(_without_missing_numbers(column, cells, conventions), meanings)
    missing = attribute.missing
    codes = [
        attribute.codes.get(value, missing) if isinstance(value, str) else missing
        for value in meanings.values()
    ]
    return Converted(recode(cells.column, [*codes, missing], missing), meanings)


def first_fault_of(read: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Return what `read` gives for each of `items`. If some fail, raise the earliest line's fault.

    Tables are read a column at a time, but the user should hear of the first fault in the file.
    """
    results = []
    faults = []
    for item in items:
        try:
            results.append(read(item))
        except FileError as fault:
            faults.append(fault)
    if faults:
        raise min(faults, key=lambda fault: fault.line or 0)
    return results


def interpreter(
    cells: Cells, attribute: Attribute, conventions: Conventions
) -> Callable[[str], Meaning]:
    """Return the function that says what a text of `cells` means for `attribute`.

    It follows the training table's `conventions`, and raises TextError if it cannot tell.
    """
    if attribute.numeric:
        return _NumberInterpreter(cells, attribute, conventions).meaning
    return _ValueInterpreter(cells, attribute, conventions).meaning


def plain_text(text: str, conventions: Conventions) -> str | None:
    """Return `text` tidied, or None if it stands for a missing cell under the `conventions`."""
    text = tidy(text)
    if text in MISSING_WORDS or text in conventions.missing:
        return None
    return text


def lookalike_complaint(twin: str) -> str:
    """Return the complaint about a text that may or may not be the same value as its `twin`."""
    advice = "pass --lookalikes merge if they are one value, or --lookalikes keep"
    return f"looks like {shown(twin)}; {advice}"


def _without_missing_numbers(column: Column, cells: Cells, conventions: Conventions) -> Column:
    """Return `column` with NaN for numbers, such as -999, that the `conventions` call missing.

    Those are spelled as the table of `cells` spells its numbers.
    """
    missing_numbers = {cells.number(word) for word in conventions.missing} - {None}
    if not missing_numbers:
        return column
    return floats([nan if number in missing_numbers else number for number in column])


class _NumberInterpreter:
    """Finds the number that a text means."""

    def __init__(self, cells: Cells, attribute: Attribute, conventions: Conventions) -> None:
        """Prepare for the texts of `cells`, in a numeric `attribute` under the `conventions`."""
        self._cells = cells
        self._conventions = conventions
        trained = conventions.spellings.get(attribute.name)
        self._met_in_training = trained.texts if trained else {}

    def meaning(self, text: str) -> Meaning:
        """Return the number that `text` means, or None if it is a missing cell."""
        plain = plain_text(unwrap(tidy(text)), self._conventions)
        if plain is None:
            return None
        try:
            number = self._cells.origin.parse_number(plain)
        except DtreeError as doubt:
            raise TextError(str(doubt)) from None
        except ValueError:
            return self._word_meaning(plain)
        return None if isnan(number) else number

    def _word_meaning(self, word: str) -> Meaning:
        """Return the number that a `word` stands for, or raise TextError.

        True is 1 and false is 0. In a column of money, a dash is 0, as accountants write it.
        """
        from dtree.data.numbers import zero_dashes

        if word.lower() in TRUTHS:
            return TRUTHS[word.lower()]
        if word in zero_dashes(self._cells.texts):
            return 0.0
        # New rows may have a dash but no currency sign to show that the column is money.
        if word in self._met_in_training:
            return self._met_in_training[word]
        raise TextError(f"is not a number; correct it, or pass {option_text('--missing', word)}")


class _ValueInterpreter:
    """Finds the value of a nominal attribute that a text means, however it is spelled."""

    def __init__(self, cells: Cells, attribute: Attribute, conventions: Conventions) -> None:
        """Prepare for the texts of `cells`, in a nominal `attribute` under the `conventions`."""
        self._cells = cells
        self._attribute = attribute
        self._conventions = conventions

        # A value's *amount* is the number that it spells, or None. By it, 2.0 finds the value 2.
        amounts = {value: self._amount(value) for value in attribute.values}
        self._all_are_numbers = None not in amounts.values()
        # 450 cannot be told from 0450 by its amount, so neither is found that way.
        repeats = Counter(amounts.values())
        self._by_amount = {
            amount: value for value, amount in amounts.items() if repeats[amount] == 1
        }
        self._by_lookalike_key = {lookalike_key(value): value for value in attribute.values}

    def meaning(self, text: str) -> str | None:
        """Return the value that `text` means, None if it is missing, or else `text` tidied."""
        if text in self._conventions.missing:
            return None
        if self._cells.origin.declared:  # It is exact, except that true and false equal 1 and 0.
            if text not in self._attribute.codes and text.lower() in TRUTHS:
                return self._by_amount.get(TRUTHS[text.lower()], text)
            return text

        # 1. The same text, once it is tidied, and then without its quotes.
        tidied = tidy(text)
        if tidied in self._attribute.codes and tidied not in self._conventions.missing:
            return tidied
        plain = plain_text(unwrap(tidied), self._conventions)
        if plain is None or plain in self._attribute.codes:
            return plain

        # 2. The same number: 2.0 is 2, and TRUE is 1. Among numbers, NA is missing.
        amount = self._amount(plain)
        if amount is not None and amount in self._by_amount:
            return self._by_amount[amount]
        if amount is not None and isnan(amount) and self._all_are_numbers:
            return None

        # 3. A lookalike, such as Yes for yes, of which only the user can decide.
        twin = self._by_lookalike_key.get(lookalike_key(plain))
        if twin is None or self._conventions.lookalikes == "keep":
            return plain
        if self._conventions.lookalikes == "merge":
            return twin
        raise TextError(lookalike_complaint(twin))

    def _amount(self, text: str) -> float | None:
        """Return what `text` is worth as a truth or a number, or None if it is neither."""
        if text.lower() in TRUTHS:
            return TRUTHS[text.lower()]
        return self._cells.number(text)
