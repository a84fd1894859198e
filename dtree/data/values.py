"""The values of a nominal column: which there are, and which of them each cell means."""

from collections.abc import Callable
from math import isnan

from dtree.data.cells import Cells
from dtree.data.dataset import Attribute, Codes
from dtree.data.reading import Reading
from dtree.errors import DtreeError, shown, suggestion

_LOOKALIKE_ADVICE = "pass --lookalikes merge if they are one value, or --lookalikes keep"


def codes(cells: Cells, attribute: Attribute, reading: Reading) -> Codes:
    """Return `cells` in the codes of `attribute`, by `reading`."""
    if declared := cells.sheet.listed(cells.name):
        for text in cells.texts:
            if text not in declared.codes:
                advice = suggestion(text, list(declared.values)) or "; declare it"
                raise cells.error(text, f"is not declared{advice}")
    meaning = _meanings(cells, attribute, reading.lookalikes)
    return cells.codes(lambda text: attribute.code(meaning(text)))


def strangers(cells: Cells, attribute: Attribute, reading: Reading) -> list[str]:
    """Return the values in `cells` that `attribute` does not have, by `reading`."""
    meant = map(_meanings(cells, attribute, reading.lookalikes), cells.texts)
    return [value for value in meant if value is not None and value not in attribute.codes]


def found_values(cells: Cells, lookalikes: str | None) -> list[str]:
    """Return the values in `cells`, numbers first and in order; `lookalikes` is the option."""
    values = cells.texts
    if lookalikes != "keep":
        if lookalikes == "merge":  # The most usual spelling stands for the others.
            values = [text for text, _ in cells.tally().most_common()]
        by_look: dict[str, str] = {}
        for text in values:
            twin = by_look.setdefault(_look(text), text)
            if twin != text and lookalikes != "merge":
                raise _doubt(cells, text, twin)
        values = list(by_look.values())
    numbers = {text: _number(cells, text) for text in values}
    figures = {text: each for text, each in numbers.items() if each is not None and each == each}
    return sorted(values, key=lambda text: (text not in figures, figures.get(text, 0), text))


def found_labels(cells: Cells, lookalikes: str | None) -> list[str]:
    """Return the classes in `cells`, whole numbers as plain digits; `lookalikes` is the option."""
    numbers = set()
    for text in cells.texts:
        if (number := _number(cells, text)) is None:
            return found_values(cells, lookalikes)
        numbers.add((number, text))
    for number, text in sorted(each for each in numbers if not isnan(each[0])):
        if not number.is_integer():
            raise cells.error(text, "is not a whole number, so not a class; name one with --class")
    return list(map(str, sorted({int(number) for number, _ in numbers if not isnan(number)})))


def _meanings(
    cells: Cells, attribute: Attribute, lookalikes: str | None
) -> Callable[[str | None], str | None]:
    """Return a function from a text in `cells` to the value of `attribute` that it means.

    Text that means none of them comes back as it is. `lookalikes` is the option.
    """
    exact = cells.sheet.listed(cells.name)
    others = [] if exact else [text for text in cells.texts if text not in attribute.codes]
    meant: dict[str | None, str | None] = {}
    if others:
        by_number = {_number(cells, value): value for value in attribute.values}
        by_look = {} if lookalikes == "keep" else {_look(each): each for each in attribute.values}
        for text in others:
            number = _number(cells, text)
            if number is not None and number in by_number:
                meant[text] = by_number[number]
            elif number is not None and isnan(number) and None not in by_number:
                meant[text] = None
            elif twin := by_look.get(_look(text)):
                # Every program that saves a table has its own way to write true and false.
                if lookalikes != "merge" and text.lower() not in ("true", "false"):
                    raise _doubt(cells, text, twin)
                meant[text] = twin
    return lambda text: meant.get(text, text)


def _number(cells: Cells, text: str) -> float | None:
    """Return `text` as a number in the file of `cells`, or None if it is not one."""
    try:
        return cells.sheet.number(text)
    except (ValueError, DtreeError):
        return None


def _look(text: str) -> str:
    """Return `text` without letter case, character width or a final full stop."""
    from unicodedata import normalize

    return normalize("NFKC", text).casefold().removesuffix(".")


def _doubt(cells: Cells, text: str, twin: str) -> DtreeError:
    """Return the error for `text` among `cells`, which may or may not be its `twin`."""
    return cells.error(text, f"looks like {shown(twin)}; {_LOOKALIKE_ADVICE}")
