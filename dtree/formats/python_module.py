"""A tree as a Python module with no imports. The nodes are a list, so any depth will do."""

from collections.abc import Iterator

from dtree.data.numbers import BLANKS, missing_numbers
from dtree.data.schema import MISSING_WORDS, Schema
from dtree.id3.node import Node

_FUNCTIONS = '''

def predict(row):
    """Return the label for a row: a dict from column names to numbers, text or None."""
    node = NODES[0]
    while not isinstance(node, str):
        name, test, operand, branches, largest = node
        cell = _value(row.get(name), VALUES[name]) if name in VALUES else _number(row.get(name))
        if cell is None:  # A missing or unseen value takes the largest branch.
            branch = largest
        elif test == "each":
            branch = VALUES[name].index(cell)
        else:
            true = "=" in test and cell == operand or "<" in test and cell < operand
            branch = 0 if true else 1
        node = NODES[branches[branch]]
    return node


def _number(cell):
    """Return a cell as a number, or None if it is missing. Raise ValueError if it is neither."""
    text = str(cell).strip()
    if text in MISSING_WORDS or text.lower() in BLANKS:
        return None
    if isinstance(cell, str) and DECIMAL_COMMA and "," in text:
        text = text.replace(".", "").replace(",", ".")
    number = float({"true": 1, "false": 0}.get(text.lower(), text))
    return None if number in MISSING_NUMBERS else number


def _value(cell, values):
    """Return the one of some values that a cell means, or None if it is missing or unseen."""
    if cell is None or cell != cell:
        return None
    for text in str(cell), str(cell).strip():
        if text in values:
            return text
    alike = [value for value in values if _form(value) == _form(text)]
    return alike[0] if len(alike) == 1 and text not in MISSING_WORDS else None


def _form(text):
    """Return what is the same for all the spellings of a value."""
    try:
        return float({"true": 1, "false": 0}.get(text.lower(), text))
    except ValueError:
        return text.casefold().removesuffix(".") if MERGE_LOOKALIKES else text'''


def python_lines(root: Node, schema: Schema) -> Iterator[str]:
    """Yield the module for the tree at a root, given the schema of what it asks about."""
    conventions = schema.conventions
    yield '"""A decision tree, written by dtree. Call predict(row)."""'
    yield ""
    yield 'inf = float("inf")'
    settings = {
        "MISSING_WORDS": [*MISSING_WORDS, *conventions.missing],
        "BLANKS": [*map(str.lower, BLANKS), "<na>"],
        "MISSING_NUMBERS": missing_numbers(conventions.missing, conventions.decimal_mark),
        "DECIMAL_COMMA": conventions.decimal_mark == ",",
        "MERGE_LOOKALIKES": conventions.lookalikes == "merge",
        "VALUES": {each.name: each.values for each in schema.attributes if not each.numeric},
    }
    yield from (f"{name} = {value!r}" for name, value in settings.items())
    yield "# A label, or: a column, a test, its operand, its branches' nodes, the largest branch."
    yield "NODES = ["
    numbers = {node: number for number, (node, _) in enumerate(root.walk())}
    for node in numbers:
        branches = [numbers[child] for child in node.children]
        entry = (*node.split.key, branches, node.largest_branch()) if node.split else node.label
        yield f"    {entry!r},"
    yield from ("]" + "\n" + _FUNCTIONS).split("\n")
