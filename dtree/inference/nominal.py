"""The tidy texts of an undeclared column, and the values of a nominal attribute."""

from math import isnan

from dtree.data.attribute import Attribute
from dtree.data.cells import Cells
from dtree.data.numbers import amounts, is_blank
from dtree.data.schema import Conventions
from dtree.data.text import lookalike_key, unwrap
from dtree.data.values import lookalike_complaint, plain_text


def tidy_cells(cells: Cells, conventions: Conventions) -> Cells:
    """Return `cells` as the rules judge them: tidied, and missing where the `conventions` say."""
    if cells.are_numbers:
        return cells
    cells = cells.rewritten([plain_text(text, conventions) for text in cells.texts])
    # Quotes that wrap every value of a column are not part of the values.
    if all(unwrap(text) != text or is_blank(text) for text in cells.texts):
        cells = cells.rewritten([plain_text(unwrap(text), conventions) for text in cells.texts])
    # Among numbers, NA is missing. Among words, it may be North America.
    if any(map(is_blank, cells.texts)) and all(map(amounts, cells.texts)):
        cells = cells.rewritten([None if is_blank(text) else text for text in cells.texts])
    return cells


def nominal_attribute(cells: Cells, conventions: Conventions) -> Attribute:
    """Return the nominal attribute for tidy `cells`, with lookalikes as the `conventions` say.

    Its values are sorted: first numbers, by their amounts, and then words.
    """
    numbers = []
    words = []
    for value in _values(cells, conventions.lookalikes):
        number = cells.number(value)
        if number is None or isnan(number):
            words.append(value)
        else:
            numbers.append((number, value))
    number_values = [value for _, value in sorted(numbers)]
    return Attribute(cells.name, number_values + sorted(words))


def _values(cells: Cells, lookalikes: str | None) -> list[str]:
    """Return the texts of `cells` that are values, given the user's choice about `lookalikes`."""
    if lookalikes == "keep":
        return list(cells.texts)
    value_by_key: dict[str, str] = {}
    if lookalikes == "merge":  # The most usual spelling stands for the others.
        for text, _ in cells.tally().most_common():
            value_by_key.setdefault(lookalike_key(text), text)
    else:
        for text in cells.texts:
            twin = value_by_key.setdefault(lookalike_key(text), text)
            if twin != text:
                raise cells.error(text, lookalike_complaint(twin))
    return list(value_by_key.values())
