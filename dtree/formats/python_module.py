"""A tree as a Python module with no imports. The nodes are a list, so any depth will do."""

from collections.abc import Iterator, Sequence

from dtree.data.schema import Schema
from dtree.formats.lookups import NUMBER_WORDS, nominal_lookup, numeric_lookup
from dtree.formats.rules import missing_branch
from dtree.id3.estimates import Estimates
from dtree.id3.node import Node

# The part of the module that is the same for every tree.
_FUNCTIONS = '''

def predict(row):
    """Return the label for a row: a dict from column names to numbers, text or None."""
    label, _ = _leaf(row)
    return label


def predict_proba(row):
    """Return a dict with the probability of each class for a row."""
    _, probabilities = _leaf(row)
    return {label: probabilities.get(label, 0.0) for label in CLASSES}


def _leaf(row):
    """Return the leaf that a row reaches."""
    node = NODES[0]
    while len(node) > 2:
        name, test, operand, children, branch_if_missing = node
        value = _nominal(row, name) if name in NOMINAL else _numeric(row, name)
        if value is None:
            branch = branch_if_missing
        elif test == "each":
            branch = VALUES[name].index(value)
        elif test == "=":
            branch = 0 if value == operand else 1
        elif test == "<=":
            branch = 0 if value <= operand else 1
        elif test == "<":
            branch = 0 if value < operand else 1
        else:  # The test is whether the value is missing, and it is not.
            branch = 1
        node = NODES[children[branch]]
    return node


def _cell(row, header, name):
    """Return a row's cell under either spelling of a column's name, or None if it is missing."""
    cell = row.get(header, row.get(name))
    if not isinstance(cell, str) and str(cell) in ("nan", "NaN", "<NA>", "NaT"):
        return None
    return cell


def _nominal(row, name):
    """Return a row's value in a nominal column, or None if it is missing or unseen."""
    header, values, trims = NOMINAL[name]
    cell = _cell(row, header, name)
    if cell is None:
        return None
    return values.get(str(cell).strip(" ") if trims else str(cell))


def _numeric(row, name):
    """Return a row's number in a column, or None if it is missing. A word raises ValueError."""
    header, exceptions, replacements, missing_numbers = NUMERIC[name]
    cell = _cell(row, header, name)
    if cell is None:
        return None
    if isinstance(cell, str):
        cell = cell.strip(" ")
        if cell in exceptions:
            return exceptions[cell]
        if cell.strip().lower() in NUMBER_WORDS:
            return NUMBER_WORDS[cell.strip().lower()]
        is_plain = not cell.strip("-.0123456789e") and cell[-4:-3] != "."  # 1.234 may be 1234.
        if not is_plain:
            for old, new in replacements:
                cell = cell.replace(old, new)
    number = float(cell)
    return None if number in missing_numbers else number'''

_PROBABILITY = '''

def probability(row):
    """Return the probability of the chosen class for a row."""
    return predict_proba(row)[{!r}]'''


def python_lines(
    root: Node, schema: Schema, estimates: Estimates, chosen_class: str | None = None
) -> Iterator[str]:
    """Write a tree as a Python module.

    Args:
        root: The top of the tree.
        schema: The attributes that the tree asks about, and its classes.
        estimates: Each leaf's probability of each class.
        chosen_class: If given, the module also gets `probability(row)`, for this class.

    Returns:
        The module's lines.
    """
    yield '"""A decision tree, written by dtree. Call predict(row) or predict_proba(row)."""'
    yield ""
    yield 'inf = float("inf")'
    yield f"CLASSES = {list(schema.target.values)!r}"
    yield from _column_lines(schema)
    yield from _node_lines(root, schema.target.values, estimates)
    yield from _FUNCTIONS.split("\n")
    if chosen_class is not None:
        yield from _PROBABILITY.format(chosen_class).split("\n")


def _column_lines(schema: Schema) -> Iterator[str]:
    """Yield the tables by which the module reads the columns of a `schema`."""
    nominal = [attribute for attribute in schema.attributes if not attribute.numeric]
    numeric = [attribute for attribute in schema.attributes if attribute.numeric]
    values = {attribute.name: attribute.values for attribute in nominal}
    yield f"VALUES = {values!r}"
    yield f"NUMBER_WORDS = {NUMBER_WORDS!r}"
    yield ""
    yield "# A column's header, the value that each text means, and whether to trim spaces first."
    yield "NOMINAL = {"
    for attribute in nominal:
        yield f"    {attribute.name!r}: {tuple(nominal_lookup(schema, attribute))!r},"
    yield "}"
    yield "# A column's header, its odd texts, what to replace in others, and its missing numbers."
    yield "NUMERIC = {"
    for attribute in numeric:
        yield f"    {attribute.name!r}: {tuple(numeric_lookup(schema, attribute))!r},"
    yield "}"


def _node_lines(root: Node, classes: Sequence[str], estimates: Estimates) -> Iterator[str]:
    """Yield the list of the nodes below `root`, with each leaf's `estimates` for the `classes`."""
    yield "# A leaf: its label, and the probabilities that are not 0."
    yield "# A decision: a column, a test, its operand, its children, and where missing values go."
    yield "NODES = ["
    nodes = [node for node, _ in root.walk()]
    positions = {node: position for position, node in enumerate(nodes)}
    for node in nodes:
        if node.split is None:
            shares = {label: share for label, share in zip(classes, estimates[node]) if share}
            yield f"    {(node.label, shares)!r},"
        else:
            children = [positions[child] for child in node.children]
            yield f"    {(*node.split.key, children, missing_branch(node))!r},"
    yield "]"
