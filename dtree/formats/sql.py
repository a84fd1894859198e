"""A tree as one CASE expression in standard SQL. It has a WHEN for each rule, so nothing nests."""

from collections.abc import Iterator
from functools import cache, partial
from math import isinf

from dtree.data.attribute import number_text
from dtree.data.numbers import missing_numbers
from dtree.data.schema import TRUTHS, Conventions
from dtree.errors import DtreeError, shown
from dtree.formats.rules import Clause, rules
from dtree.id3.node import Node

MAX_CLAUSES = 900  # SQLite nests each AND, to a depth of 1,000.


def sql_lines(root: Node, conventions: Conventions) -> Iterator[str]:
    """Yield the expression for the tree at a root, whose training table had these conventions."""
    blanks = missing_numbers(conventions.missing, conventions.decimal_mark)
    condition = cache(partial(_condition, blanks))
    yield "CASE"
    for leaf, clauses in rules(root):
        if len(clauses) > MAX_CLAUSES:
            raise DtreeError(f"a rule in SQL has at most {MAX_CLAUSES} columns")
        premise = " AND ".join(map(condition, clauses)) or "1 = 1"
        yield f"  WHEN {premise} THEN {_literal(leaf.label)}"
    yield "END"


def _condition(blanks: list[float], clause: Clause) -> str:
    """Return a clause in SQL, where NULL, these blank numbers and unseen values are missing."""
    attribute, conditions, or_missing, _ = clause
    column = _quoted(attribute.name, '"')
    if attribute.numeric:
        for blank in blanks:
            column = f"NULLIF({column}, {_literal(blank)})"
        test = " AND ".join(
            f"{column} {operator} {_literal(operand)}" for operator, operand in conditions
        )
    else:
        named, is_equal = {each.operand for each in conditions}, conditions[0].operator == "="
        # With the missing ones, it is anything but the other values.
        listed = [each for each in attribute.values if (each in named) == (is_equal != or_missing)]
        if sorted(map(str.lower, attribute.values)) == sorted(TRUTHS):
            # A database may store true and false as text, as booleans, or as 1 and 0.
            column = f"LOWER(CAST({column} AS CHAR(5)))"
            listed = [
                form for each in map(str.lower, listed) for form in (each, f"{TRUTHS[each]:g}")
            ]
        operator = ("<>", "NOT IN") if or_missing else ("=", "IN")
        values = ", ".join(map(_literal, listed))
        test = (
            f"{column} {operator[0]} {values}"
            if len(listed) == 1
            else f"{column} {operator[1]} ({values})"
        )
    return f"({test} OR {column} IS NULL)" if or_missing else test


def _literal(value: str | float) -> str:
    """Return a text or a number in SQL, which reads a huge number as infinity."""
    if isinstance(value, str):
        return _quoted(value, "'")
    return str(value).replace("inf", "9e999") if isinf(value) else number_text(value)


def _quoted(text: str, quote: str) -> str:
    """Return a text between quotes of this kind."""
    if "\0" in text:
        raise DtreeError(f"SQL cannot hold the NUL character in {shown(text)}")
    return quote + text.replace(quote, 2 * quote) + quote
