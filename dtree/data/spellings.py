"""Remembering how the training table spelled a column.

Exported SQL and Python must read the training table as dtree does. They follow what is remembered
here, and so need no second copy of the reader's rules.
"""

import re
from collections.abc import Mapping
from contextlib import suppress

from dtree.data.attribute import Attribute
from dtree.data.cells import Cells
from dtree.data.numbers import CURRENCIES
from dtree.data.schema import Conventions, Meaning, Spellings
from dtree.data.values import TextError, interpreter

# The replacements, of old text by new, that turn a column's numbers into plain ones.
Recipe = tuple[tuple[str, str], ...]

_PLAIN_NUMBER = re.compile(r" *[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)? *", re.ASCII)
_FOR_MARK = {".": [(",", "")], ",": [(".", ""), (",", ".")]}
_FOR_EITHER_MARK = [
    *((sign, "") for sign in CURRENCIES + "\"'\u00a0\u202f)"),
    ("(", "-"),
    ("\u2212", "-"),
    ("%", "e-2"),
]


def learn_spellings(
    written_name: str,
    cells: Cells,
    attribute: Attribute,
    conventions: Conventions,
    known: Mapping[str, Meaning],
) -> Spellings:
    """Find what exported code must know of one column of the training table.

    Args:
        written_name: The column's name as the header has it.
        cells: All its cells, those of rows with no class included.
        attribute: What the column became.
        conventions: Those of the table.
        known: The meanings that have been found already, by text.

    Returns:
        The column's name, and its texts that do not stand for themselves, such as " Yes" for
        "Yes". For numbers, also the replacements that make them plain, such as "$" by "".
    """
    if cells.are_numbers:  # The reader parsed them all, after making these replacements.
        return Spellings(written_name, {}, tuple(cells.origin.replacements))

    # Some texts occur only in rows with no class. Training has not found their meanings.
    meanings = dict(known)
    if others := [text for text in cells.texts if text not in known]:
        meaning_of = interpreter(cells, attribute, conventions)
        for text in others:
            with suppress(TextError):  # Its row has no class, so it cannot stop training.
                meanings[text] = meaning_of(text)

    if attribute.numeric:
        return _number_spellings(written_name, meanings, cells.origin.decimal_mark)
    respelled = {}
    for text, value in meanings.items():
        if value == text:
            continue
        if value is None or value in attribute.codes:  # An unseen value needs no entry.
            respelled[text] = value
    return Spellings(written_name, respelled)


def _number_spellings(written_name: str, meanings: dict[str, Meaning], mark: str) -> Spellings:
    """Return the spellings of the column `written_name`, whose texts have these `meanings`.

    The recipe for the table's decimal `mark` is taken unless the other leaves fewer exceptions, as
    it does for dollars in a table of semicolons.
    """
    recipes = [_recipe(meanings, mark)]
    other_recipe = _recipe(meanings, "," if mark == "." else ".")
    if other_recipe not in recipes:
        recipes.append(other_recipe)
    choices = [Spellings(written_name, _exceptions(meanings, recipe), recipe) for recipe in recipes]
    return min(choices, key=lambda spellings: len(spellings.texts))


def _recipe(meanings: dict[str, Meaning], mark: str) -> Recipe:
    """Return the replacements that the texts in `meanings` need, if `mark` is their decimal mark.

    >>> _recipe({"$1,200.50": 1200.5, "$7": 7.0}, ".")
    ((',', ''), ('$', ''))
    """
    number_texts = [text.strip(" ") for text, number in meanings.items() if number is not None]
    characters = "".join(number_texts)
    possible = [*_FOR_MARK[mark], *_FOR_EITHER_MARK, (" ", "")]
    return tuple((old, new) for old, new in possible if old in characters)


def _exceptions(meanings: dict[str, Meaning], recipe: Recipe) -> dict[str, Meaning]:
    """Return those of the `meanings` that a `recipe` does not give, by text with spaces trimmed."""
    exceptions = {}
    for text, number in meanings.items():
        replaced = text
        for old, new in recipe:
            replaced = replaced.replace(old, new)
        if not _PLAIN_NUMBER.fullmatch(replaced) or float(replaced) != number:
            exceptions[text.strip(" ")] = number
    return exceptions
