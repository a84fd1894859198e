"""Inferring a whole table's schema from its training rows, which alone have a say in it."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from dtree.data.attribute import Attribute, Column
from dtree.data.cells import Cells
from dtree.data.left_out import labelled_cells, left_out_note, unlabelled_note
from dtree.data.schema import Conventions, Roles, Schema, Spellings
from dtree.data.spellings import learn_spellings
from dtree.data.values import first_fault_of, to_column
from dtree.errors import shown
from dtree.inference.class_column import class_attribute
from dtree.inference.column_type import is_numeric
from dtree.inference.nominal import nominal_attribute, tidy_cells
from dtree.inference.not_features import (
    COUNTS_THE_ROWS,
    EMPTY,
    why_numbers_are_no_feature,
    why_texts_are_no_feature,
)


class Outline(NamedTuple):
    """What is known of a whole table besides its cells."""

    size: int  # All its rows, whether or not they train.
    written_names: Mapping[str, str] = {}  # Each name as the header has it, before it was tidied.
    unnamed: Container[str] = ()  # Columns whose names stand in for empty ones.
    left_out: Mapping[str, str] = {}  # Columns that the layout has ruled out already, with why.
    must_keep: Container[str] = ()  # Columns that a program gave, which stay unless they are empty.


class InferredTable(NamedTuple):
    """A schema, and the rows that it was inferred from. `Dataset` explains the other fields."""

    schema: Schema
    columns: list[Column]
    labels: Column
    notes: list[str]
    left_out: dict[str, str]
    identifiers: dict[str, str]


class Judgement(NamedTuple):
    """What one column is."""

    attribute: Attribute | None  # None if it is left out.
    objection: str | None = None  # Why it is no feature. A program's column is kept all the same.


def infer_table(
    table: Mapping[str, Cells], roles: Roles, conventions: Conventions, outline: Outline
) -> InferredTable:
    """Return the schema and the training rows of a table whose columns are not declared.

    Args:
        table: The cells of the class and of the features, by name.
        roles: Which columns those are, and what the user said of them.
        conventions: How the table is written.
        outline: What else is known of the table.
    """
    # 1. The class comes first, since a row with no class has no say in anything else.
    target = class_attribute(table[roles.class_name], roles, conventions)
    labels = to_column(table[roles.class_name], target, conventions).column
    unlabelled = labels.count(target.missing)
    labelled = table
    if unlabelled or not labels:
        labelled = labelled_cells(table, labels, target)
        labels = to_column(labelled[roles.class_name], target, conventions).column

    # 2. Decide what each other column is.
    judgements = _judge_columns(labelled, roles, conventions, outline)
    attributes = []
    left_out = dict(outline.left_out)
    identifiers = {}
    for name, (attribute, objection) in judgements.items():
        if attribute:
            attributes.append(attribute)
            if objection:  # It is kept only because a program gave it. Tuning leaves it out.
                identifiers[name] = objection
        elif objection:
            left_out[name] = objection

    # 3. Turn the cells into values, and remember how they were spelled.
    converted = first_fault_of(
        lambda attribute: to_column(labelled[attribute.name], attribute, conventions), attributes
    )
    spellings = {}
    for attribute, (_, meanings) in zip(attributes, converted):
        name = attribute.name
        written_name = outline.written_names.get(name, name)
        learned = learn_spellings(written_name, table[name], attribute, conventions, meanings)
        if learned != Spellings(name):  # A column that is written plainly needs no entry.
            spellings[name] = learned

    schema = Schema(attributes, target, conventions._replace(spellings=spellings))
    columns = [column for column, _ in converted]
    notes = _notes(schema, columns, left_out, unlabelled)
    return InferredTable(schema, columns, labels, notes, left_out, identifiers)


def _judge_columns(
    table: Mapping[str, Cells], roles: Roles, conventions: Conventions, outline: Outline
) -> dict[str, Judgement]:
    """Return what each feature of `table` is, given its `roles`, `conventions` and `outline`."""
    found = first_fault_of(
        lambda name: judge_column(table[name], roles, conventions, outline), roles.features
    )
    judgements = dict(zip(roles.features, found))
    if all(judgement.objection for judgement in found):
        # With nothing else to learn from, a counter is what the table is about: a time, perhaps.
        for name, judgement in judgements.items():
            if judgement.objection == COUNTS_THE_ROWS:
                judgements[name] = Judgement(Attribute(name))
    return judgements


def judge_column(
    cells: Cells, roles: Roles, conventions: Conventions, outline: Outline
) -> Judgement:
    """Return what `cells` are, given their table's `roles`, `conventions` and `outline`."""
    name = cells.name
    # 1. The user's word settles it.
    if name in roles.numeric:
        return Judgement(Attribute(name))
    if name in roles.nominal:
        return Judgement(nominal_attribute(tidy_cells(cells, conventions), conventions))

    # 2. Numbers, which may be no feature.
    cells = tidy_cells(cells, conventions)
    if is_numeric(cells):
        attribute = Attribute(name)
        column = to_column(cells, attribute, conventions).column
        unnamed = name in outline.unnamed
        objection = why_numbers_are_no_feature(cells, column, outline.size, unnamed)
        if objection == EMPTY or (objection and name not in outline.must_keep):
            return Judgement(None, objection)
        return Judgement(attribute, objection)

    # 3. Text, which may be no feature either.
    objection = why_texts_are_no_feature(cells)
    if objection and name not in outline.must_keep:
        return Judgement(None, objection)
    if objection and conventions.lookalikes is None:
        # Among many names some are bound to look alike, which is no reason to stop and ask.
        conventions = conventions._replace(lookalikes="keep")
    return Judgement(nominal_attribute(cells, conventions), objection)


def _notes(
    schema: Schema, columns: list[Column], left_out: dict[str, str], unlabelled: int
) -> list[str]:
    """Return the notes on a `schema`, its `columns`, those `left_out`, and `unlabelled` rows."""
    notes = []
    if "NA" in schema.target.values:
        notes.append("NA is taken as a class; if it is none, pass --missing NA")
    if left_out:
        notes.append(left_out_note(left_out))
    # A column of "x" or nothing cannot divide the rows, since its empty cells count as missing.
    one_valued = [
        shown(attribute.name)
        for attribute, column in zip(schema.attributes, columns)
        if len(attribute.values) == 1 and attribute.missing in column
    ]
    if one_valued:
        advice = "to learn from a column of one value, fill its empty cells"
        notes.append(f"{advice}: {', '.join(one_valued)}")
    if unlabelled:
        notes.append(unlabelled_note(unlabelled))
    return notes
