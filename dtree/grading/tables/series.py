"""The series of small tables that a program is tried on, smallest first.

Most bugs show on almost any random table. The rare ones need a table that is chosen for them.
In each table only a few attributes vary, so that it can be worked by hand.
"""

from collections.abc import Iterator, Mapping, Sequence

from dtree.data.attribute import Attribute
from dtree.grading.tables.chance import Chance
from dtree.grading.tables.header import Header, Row
from dtree.grading.tables.small_table import SmallTable, small_table

# The cells of the attributes that vary, each row's class as "a" or "b", and the depth limit.
_Plan = tuple[Mapping[Attribute, Sequence[float | str]], str, int | None]

_RANDOM_SIZES = [*range(3, 13)] * 4 + [*range(12, 21)] * 2 + [24, 28, 32, 36]  # In rows.
_DEPTHS = (None, 1, 2, None, 1, 3)

# The classes of rows with the values 0, 1, 2 and so on of a numeric attribute, and a depth limit.
_ALONG_A_NUMBER = [
    ("ab", None),
    ("abab", 10),  # The limit has two digits.
    ("aabab", 1),  # Gain ratio takes another threshold.
    ("aaabaabbab", 1),  # So do the Gini index and the error rate.
    ("ab" * 12, None),  # The tree is 23 deep, beyond any limit that is built in.
    ("a" * 250 + "b", None),  # The root is 99.6% pure, and must still be split.
]

# Each word is a row: the value, 0 or 1, of each nominal attribute, and then the class.
_ACROSS_NOMINAL_VALUES = [
    ("00a 00a 01b 10b 11a", None),  # Both branches need the second attribute.
    ("100b 100b 100b 000a 000a 011a 011a 001b 010b", None),  # No split of the 0 side gains.
    ("0a 0a 0b 1a 1b 1b", None),  # The gain is 0.08,
    ("0a " * 6 + "0b " * 5 + "1a " * 5 + "1b " * 6, None),  # 0.006,
    ("0a " * 50 + "0b " * 49 + "1a " * 49 + "1b " * 50, None),  # and 0.00007.
    # The first gains 7e-05 and the second nearly 1, but as text "7e-05" is the greater.
    ("00a " * 4 + "01b " * 5 + "10a " * 5 + "11b " * 6, 1),
]


def small_tables(header: Header) -> list[SmallTable]:
    """Return the series of tables with the attributes of `header`. It is always the same."""
    plans = [*_chosen_plans(header), *_random_plans(header)]
    plans.sort(key=lambda plan: len(plan[1]))  # By the number of rows.
    tables = []
    for columns, classes, depth in plans:
        table = small_table(header, _rows(header, columns, classes), depth)
        if table:
            tables.append(table)
    return tables


def constant_cell(attribute: Attribute) -> float | str:
    """Return the cell that every row has for an `attribute` that does not vary."""
    return 1.0 if attribute.numeric else attribute.values[0]


def _rows(
    header: Header, columns: Mapping[Attribute, Sequence[float | str]], classes: str
) -> list[Row]:
    """Make the rows of one table.

    Args:
        header: The attributes and the class.
        columns: The cells of each attribute that varies. The others are constant.
        classes: A letter for each row: "a" for the first class, and "b" for the second.

    Returns:
        The rows.
    """
    rows = []
    for number, letter in enumerate(classes):
        row = [
            columns[attribute][number] if attribute in columns else constant_cell(attribute)
            for attribute in header.attributes
        ]
        rows.append([*row, header.target.values["ab".index(letter)]])
    return rows


def _chosen_plans(header: Header) -> Iterator[_Plan]:
    """Yield the plan of each chosen table for which `header` has the attributes."""
    numeric = [attribute for attribute in header.attributes if attribute.numeric]
    nominal = [attribute for attribute in header.attributes if len(attribute.values) > 1]
    if numeric:
        for classes, depth in _ALONG_A_NUMBER:
            values = [float(value) for value in range(len(classes))]
            yield {numeric[0]: values}, classes, depth
    for text, depth in _ACROSS_NOMINAL_VALUES:
        words = text.split()
        attribute_count = len(words[0]) - 1
        if attribute_count <= len(nominal):
            columns = {}
            for index, attribute in enumerate(nominal[:attribute_count]):
                columns[attribute] = [attribute.values[int(word[index])] for word in words]
            yield columns, "".join(word[-1] for word in words), depth


def _random_plans(header: Header) -> Iterator[_Plan]:
    """Yield the plans of seeded random tables with the attributes of `header`."""
    chance = Chance("small tables")
    for number, size in enumerate(_RANDOM_SIZES):
        # Every attribute takes its turn, so that one which a program ignores is noticed.
        varying = [header.attributes[-1 - number % len(header.attributes)]]
        other_count = chance.one_of([0, 1, 2] if size < 12 else [1, 2, 4])
        varying += chance.shuffled(header.attributes)[:other_count]
        columns = {attribute: _random_cells(attribute, size, chance) for attribute in varying}
        classes = "".join(chance.one_of("ab") for _ in range(size))
        yield columns, classes, _DEPTHS[number % len(_DEPTHS)]


def _random_cells(attribute: Attribute, count: int, chance: Chance) -> Sequence[float | str]:
    """Return `count` cells of `attribute`, drawn by `chance`."""
    if not attribute.numeric:
        return [chance.one_of(attribute.values) for _ in range(count)]
    # Whole numbers run from 0 to past 10, which as text comes before 9. Some tables have halves
    # or quarters, whose midpoints are still exact as floats.
    step = chance.one_of([1.0, 1.0, 1.0, 0.5, 0.25])
    numbers = [step * number for number in range(count + 9)]
    if chance.fraction() < 0.25:
        return [chance.one_of(numbers[::2]) for _ in range(count)]  # Some are equal.
    return chance.shuffled(numbers)[:count]
