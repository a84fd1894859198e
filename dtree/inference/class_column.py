"""The class attribute, where no header declares its values."""

from dtree.data.attribute import MAX_CLASSES, Attribute
from dtree.data.cells import Cells
from dtree.data.schema import Conventions, Roles
from dtree.errors import option_text
from dtree.inference.column_type import has_leading_zeros, has_long_integers
from dtree.inference.nominal import nominal_attribute, tidy_cells


def class_attribute(cells: Cells, roles: Roles, conventions: Conventions) -> Attribute:
    """Return the class attribute for `cells`, given the columns' `roles` and the `conventions`."""
    cells = tidy_cells(cells, conventions)
    if cells.name in roles.nominal:
        return nominal_attribute(cells, conventions)
    numbers = {}
    for text in cells.texts:
        number = cells.number(text)
        if number is not None:
            numbers[text] = number
    has_words = len(numbers) < len(cells.texts)

    # Codes: 0450 and 450 stay as they are written, unless the user says that they are numbers.
    has_codes = has_leading_zeros(cells) or has_long_integers(cells)
    if has_codes and (has_words or cells.name not in roles.numeric):
        return nominal_attribute(cells, conventions)

    # Words: yes and no are labels, and so are a few numbers among words.
    if has_words and len(numbers) <= max(10, 0.9 * len(cells.texts)):
        return nominal_attribute(cells, conventions)

    # What is left is all numbers, or nearly so. They may be amounts, which a tree cannot predict.
    refuse_measurement(cells, numbers, roles.class_was_named)
    if has_words:
        return nominal_attribute(cells, conventions)

    # Whole numbers: 1.0 and 1e0 both give the label 1.
    return Attribute(cells.name, sorted(set(map(int, numbers.values()))))


def refuse_measurement(cells: Cells, numbers: dict[str, float], was_named: bool) -> None:
    """Measurement: refuse `cells` as a class if their `numbers` have fractions or are many.

    Example: prices such as 3.75. Unless the class `was_named`, it may be the wrong column.
    """
    fractions = [text for text, number in numbers.items() if not number.is_integer()]
    different = len(set(numbers.values()))
    if fractions:
        example = fractions[0]
        complaint = "is not a whole number"
    elif different > 50 or different > max(10, len(cells.column) / 3):
        example = cells.texts[0]
        complaint = f"is one of {different:,} different numbers"
    else:
        return
    complaint += ", and dtree predicts categories, not amounts"
    if not was_named:
        complaint += "; name another column with --class"
    if different <= MAX_CLASSES:
        complaint += f"; if its values are categories, pass {option_text('--nominal', cells.name)}"
    raise cells.error(example, complaint)
