"""A tree as one SQL expression, which gives a row's label or the probability of a class.

The expression has two parts. The inner SELECT reads each cell once, so that a number is a number
and a missing cell is NULL, even in a table of plain text. The outer CASE is the tree.
"""

import sys
from collections.abc import Iterator, Mapping
from math import copysign, isinf
from typing import NamedTuple

from dtree.data.attribute import Attribute, number_text
from dtree.data.schema import Schema
from dtree.errors import DtreeError, shown
from dtree.formats.lookups import NUMBER_WORDS, nominal_lookup, numeric_lookup
from dtree.formats.rules import missing_branch
from dtree.id3.node import Node
from dtree.id3.splits import Condition

MAX_NESTING = 8  # SQLite's parser fails at about 15 CASEs inside one another.
_INDENT = "  "
_EXACT_DIGITS = 15  # Up to so many digits, every engine reads a decimal as the same float.


class _Subtree(NamedTuple):
    """A part of the tree that is still to be written."""

    node: Node
    nesting: int  # How many CASEs it is inside.
    tests: tuple[str, ...]  # What leads to it from the innermost CASE. With none, it is the ELSE.


def sql_lines(
    root: Node, schema: Schema, probabilities: Mapping[Node, float] | None = None
) -> list[str]:
    """Return the expression for the tree at `root`, given the `schema` of what it asks about.

    It gives a leaf's label or, if there are `probabilities`, the leaf's entry in those.
    """
    if root.split is None:
        return [_result(root, probabilities)]
    # DuckDB does not let a result have the name of the column that it reads, so each is numbered.
    aliases = {
        attribute.name: _name(f"{number}. {attribute.name}")
        for number, attribute in enumerate(schema.attributes, 1)
    }
    lines = ["(SELECT CASE", *_absent_column_lines(schema)]
    lines += [*_tree_lines(root, aliases, probabilities), "END FROM (SELECT"]
    for attribute in schema.attributes:
        if attribute.numeric:
            reading = _numeric_lines(schema, attribute)
        else:
            reading = _nominal_lines(schema, attribute)
        reading[-1] += f" AS {aliases[attribute.name]}"
        if attribute is not schema.attributes[-1]:
            reading[-1] += ","
        lines += [_INDENT + line for line in reading]
    return [*lines, ") AS cells)"]


def _absent_column_lines(schema: Schema) -> Iterator[str]:
    """Yield WHENs that give NULL if the table lacks one of the columns in `schema`.

    Other engines raise an error for that, but SQLite takes an unknown "name" for the text 'name'.
    """
    for attribute in schema.attributes:
        if attribute.numeric:
            header = numeric_lookup(schema, attribute).header
        else:
            lookup = nominal_lookup(schema, attribute)
            header = lookup.header
            if header.strip() in lookup.values or header in lookup.values:
                continue  # A real cell may hold this text.
        yield f"{_INDENT}WHEN CAST({_name(header)} AS TEXT) = {_literal(header)} THEN NULL"


def _tree_lines(
    root: Node, aliases: Mapping[str, str], probabilities: Mapping[Node, float] | None
) -> Iterator[str]:
    """Yield the WHENs and the ELSE for the tree at `root`, with labels or else `probabilities`.

    The `aliases` give each attribute's name in the inner SELECT. The branch that takes missing
    values, which is usually the largest, comes last and needs no test, since NULL fails all the
    others. It carries on the same CASE. Only the other branches nest, so even a very deep tree
    nests little. Past MAX_NESTING, tests are joined by AND instead.
    """
    pending: list[_Subtree | str] = [_Subtree(root, 1, ())]  # A string is a finished line.
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
            continue
        node, nesting, tests = item
        indent = _INDENT * nesting
        start = f"WHEN {' AND '.join(tests)} THEN" if tests else "ELSE"
        if node.split is None:
            yield f"{indent}{start} {_result(node, probabilities)}"
            continue
        if tests and nesting < MAX_NESTING:
            yield f"{indent}{start} CASE"
            pending.append(indent + "END")
            nesting += 1
            tests = ()

        # The stack gives these back in reverse.
        last = node.children[missing_branch(node)]
        pending.append(_Subtree(last, nesting, tests))
        branches = list(zip(node.children, node.split.conditions()))
        for child, condition in reversed(branches):
            if child is not last:
                test = _test(aliases[node.split.attribute.name], condition)
                pending.append(_Subtree(child, nesting, (*tests, test)))


def _result(leaf: Node, probabilities: Mapping[Node, float] | None) -> str:
    """Return the label of a `leaf` in SQL, or its entry in `probabilities` if there are any."""
    return _literal(leaf.label if probabilities is None else probabilities[leaf])


def _test(column: str, condition: Condition) -> str:
    """Return a `condition` on a `column` in SQL."""
    if condition.operator == "missing":
        return f"{column} IS NULL"
    if condition.operator == "present":
        return f"{column} IS NOT NULL"
    operator = "<>" if condition.operator == "!=" else condition.operator
    return f"{column} {operator} {_literal(condition.operand)}"


def _nominal_lines(schema: Schema, attribute: Attribute) -> list[str]:
    """Return the SQL that gives the value of a nominal `attribute` of a `schema`, or NULL."""
    lookup = nominal_lookup(schema, attribute)
    text = f"CAST({_name(lookup.header)} AS TEXT)"
    if lookup.trims:
        text = f"TRIM({text})"
    lines = [f"CASE {text}"]
    for spelling, value in lookup.values.items():
        lines.append(f"{_INDENT}WHEN {_literal(spelling)} THEN {_literal(value)}")
    return [*lines, "END"]


def _numeric_lines(schema: Schema, attribute: Attribute) -> list[str]:
    """Return the SQL that gives the number in a numeric `attribute` of a `schema`, or NULL."""
    lookup = numeric_lookup(schema, attribute)
    column = _name(lookup.header)
    text = f"TRIM(CAST({column} AS TEXT))"

    # A column that needs no replacement is cast as it is: SQLite rounds a float that becomes text.
    plain = text if lookup.replacements else column
    for old, new in lookup.replacements:
        plain = f"REPLACE({plain}, {_literal(old)}, {_literal(new)})"
    if (".", "") in lookup.replacements:
        # Points marked thousands in training. But a database spells its own numbers with a decimal
        # point, and no test of a column's type is portable, so the text's shape has to tell.
        is_plain = f"LTRIM({text}, '-.0123456789e') = '' AND {text} NOT LIKE '%.___'"
        plain = f"CASE WHEN {is_plain} THEN {text} ELSE {plain} END"
    number = f"CAST({plain} AS DOUBLE PRECISION)"
    for blank in lookup.missing_numbers:
        number = f"NULLIF({number}, {_literal(blank)})"

    return [
        "CASE",
        *_lookup_lines(text, lookup.exceptions),
        *_lookup_lines(f"LOWER({text})", NUMBER_WORDS),
        f"{_INDENT}ELSE {number}",
        "END",
    ]


def _lookup_lines(text: str, numbers: Mapping[str, float | None]) -> Iterator[str]:
    """Yield the WHENs that turn the SQL expression `text` into a number.

    `numbers` gives the number, or None, for each spelling. Those with the same result share a WHEN.
    """
    spellings_of: dict[float | None, list[str]] = {}
    for spelling, number in numbers.items():
        spellings_of.setdefault(number, []).append(_literal(spelling))
    for number, spellings in spellings_of.items():
        yield f"{_INDENT}WHEN {text} IN ({', '.join(spellings)}) THEN {_literal(number)}"


def _literal(value: str | float | None) -> str:
    """Return a `value` in SQL: a text, a number, or NULL for None."""
    if value is None:
        return "NULL"
    if isinstance(value, str):
        return _in_quotes(value, "'")
    if isinf(value):  # The engines share no way to write infinity, so the largest float stands in.
        value = copysign(sys.float_info.max, value)
    text = number_text(value)
    if len(text) > _EXACT_DIGITS and "e" not in text:
        text += "e0"  # With an exponent it is read as a float, not as a decimal to be rounded.
    return text


def _name(name: str) -> str:
    """Return a column's `name` in SQL."""
    return _in_quotes(name, '"')


def _in_quotes(text: str, quote: str) -> str:
    """Return `text` with the character `quote` on each side, and doubled wherever it is inside."""
    if "\0" in text:
        raise DtreeError(f"SQL cannot hold the NUL character in {shown(text)}")
    return quote + text.replace(quote, quote + quote) + quote
