"""The lookup tables by which exported code reads a cell.

Exported SQL and Python have no copy of the reader's rules. The model remembers how the training
file spelled its cells, and this module turns that memory into plain tables for both of them.
Every table is keyed by a cell's text, less any spaces at its ends.
"""

from collections import Counter
from collections.abc import Sequence
from math import inf, isfinite
from typing import NamedTuple

from dtree.data.attribute import Attribute, number_text
from dtree.data.numbers import BLANKS, missing_numbers
from dtree.data.schema import MISSING_WORDS, TRUTHS, Schema


def _number_words() -> dict[str, float | None]:
    """Return what some words, in lower case, mean in any numeric column. None is missing."""
    words: dict[str, float | None] = {word.lower(): None for word in (*MISSING_WORDS, *BLANKS)}
    words.update(TRUTHS)
    for word in ("inf", "infinity"):
        words[word] = inf
        words["-" + word] = -inf
    return words


NUMBER_WORDS = _number_words()
# DuckDB imports a column of these words as booleans, which it then spells like this.
_AS_BOOLEAN = {"yes": "true", "t": "true", "no": "false", "f": "false"}


class NominalLookup(NamedTuple):
    """How to read a cell of a nominal attribute."""

    header: str  # The column's name as the training file spelled it.
    values: dict[str, str]  # The value that each text means. Any other text is missing.
    trims: bool  # False if spaces at the ends matter, as in the declared values "a" and "a ".


class NumericLookup(NamedTuple):
    """How to read a cell of a numeric attribute."""

    header: str
    exceptions: dict[str, float | None]  # Texts that are looked up, before NUMBER_WORDS.
    replacements: Sequence[tuple[str, str]]  # What turns any other text into a plain number.
    missing_numbers: list[float]  # Numbers that stand for a missing cell, such as -999.


def nominal_lookup(schema: Schema, attribute: Attribute) -> NominalLookup:
    """Return how to read a nominal `attribute` of a `schema`."""
    spellings = schema.spellings(attribute)
    trims = all(value == value.strip(" ") for value in attribute.values)

    # From the least certain to the most, so that a later entry replaces an earlier one.
    meanings: dict[str, object] = {}
    meanings.update(_other_forms(attribute, schema.conventions.lookalikes == "merge"))
    meanings.update({value: value for value in attribute.values})
    meanings.update(dict.fromkeys(schema.conventions.missing))
    for text, value in spellings.texts.items():
        meanings[text.strip(" ") if trims else text] = value

    values = {text: str(value) for text, value in meanings.items() if value in attribute.codes}
    return NominalLookup(spellings.name, values, trims)


def _other_forms(attribute: Attribute, any_case: bool) -> dict[str, str]:
    """Return the texts that a database or a data frame may make of an `attribute`'s values.

    The code 07 may come back as 7 or 7.0, and True as true or 1. With `any_case`, the usual letter
    cases of every value are included too. A text that could mean two values is left out.
    """
    may_be_boolean = all(value.lower() in _AS_BOOLEAN for value in attribute.values)
    pairs = []
    for value in attribute.values:
        forms = set()
        number = _as_number(value)
        if number is not None:
            forms.update([number_text(number), repr(number)])
        words = [word for word, truth in TRUTHS.items() if truth == number]
        if any_case:
            words.append(value)
        for word in words:
            forms.update([word.lower(), word.title(), word.upper()])
        if may_be_boolean:
            forms.add(_AS_BOOLEAN[value.lower()])
        pairs += [(form, value) for form in sorted(forms) if form not in MISSING_WORDS]
    meanings_of_form = Counter(form for form, _ in pairs)
    return {form: value for form, value in pairs if meanings_of_form[form] == 1}


def _as_number(value: str) -> float | None:
    """Return what a nominal `value` is worth as a truth or a finite number, if it is one."""
    try:
        number = float(TRUTHS.get(value.lower(), value))
    except ValueError:
        return None
    return number if isfinite(number) else None


def numeric_lookup(schema: Schema, attribute: Attribute) -> NumericLookup:
    """Return how to read a numeric `attribute` of a `schema`."""
    spellings = schema.spellings(attribute)
    conventions = schema.conventions

    exceptions: dict[str, float | None] = dict.fromkeys(conventions.missing)
    for text, number in spellings.texts.items():
        assert not isinstance(number, str)
        text = text.strip(" ")
        if text.lower() not in NUMBER_WORDS or NUMBER_WORDS[text.lower()] != number:
            exceptions[text] = number

    replacements = list(spellings.replacements)
    if conventions.decimal_mark == "," and (",", ".") not in replacements:
        # New rows may have decimals where training had only whole numbers.
        replacements.append((",", "."))
    blanks = missing_numbers(conventions.missing, conventions.decimal_mark)
    return NumericLookup(spellings.name, exceptions, replacements, blanks)
