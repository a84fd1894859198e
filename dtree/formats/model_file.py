"""A trained tree as a JSON file. The README in this folder describes the format."""

import json
import os
from collections.abc import Iterable, Sequence
from math import isinf, isnan
from typing import Any, NamedTuple

from dtree.data.attribute import Attribute
from dtree.data.read_options import ReadOptions
from dtree.data.schema import Conventions, Schema, Spellings
from dtree.errors import DtreeError
from dtree.files import UTF8_MARK, has_stray_bytes, read_text
from dtree.id3.entropy import total_counts
from dtree.id3.estimates import relabel
from dtree.id3.node import Node, Record, from_records
from dtree.id3.options import Options
from dtree.id3.splits import Split, make_split

FORMAT = "dtree-model"
VERSION = 3

_START = 100  # A model names its format within so many characters.
# Using whatever a damaged file has in place of a number, list or name raises one of these.
_DAMAGE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, DtreeError)
_to_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode

_Entry = dict[str, Any]  # A JSON object.


class Model(NamedTuple):
    """All that is saved of a tree."""

    root: Node
    schema: Schema
    options: Options


def model_text(model: Model) -> str:
    """Return the file for a `model`, with a line for each attribute and each node."""
    schema = model.schema
    reading = {
        "columns": schema.conventions.columns,
        "decimal_mark": schema.conventions.decimal_mark,
        "missing": schema.conventions.missing,
        "lookalikes": schema.conventions.lookalikes,
    }
    attributes = [_attribute_entry(attribute, schema) for attribute in schema.attributes]
    fields = {
        "format": _to_json(FORMAT),
        "version": _to_json(VERSION),
        "options": _to_json(model.options._asdict()),
        "reading": _to_json(reading),
        "class": _to_json(_attribute_entry(schema.target, schema)),
        "attributes": _json_list(attributes),
        "nodes": _json_list(_node_entry(node) for node, _ in model.root.walk()),
    }
    lines = [f' "{name}": {text}' for name, text in fields.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _json_list(entries: Iterable[_Entry]) -> str:
    """Return `entries` as a JSON list, with each on a line of its own."""
    lines = ["\n  " + _to_json(entry) for entry in entries]
    return "[" + ",".join(lines) + "\n ]"


def _attribute_entry(attribute: Attribute, schema: Schema) -> _Entry:
    """Return what is saved of an `attribute` of a `schema`."""
    entry: _Entry = {"name": attribute.name, "type": "numeric" if attribute.numeric else "nominal"}
    if not attribute.numeric:
        entry["values"] = attribute.values
    spellings = schema.conventions.spellings.get(attribute.name)
    if spellings is not None:
        entry["spellings"] = {
            "name": spellings.name,
            "texts": {text: json_value(meaning) for text, meaning in spellings.texts.items()},
            "replacements": spellings.replacements,
        }
    return entry


def _node_entry(node: Node) -> _Entry:
    """Return what is saved of a `node`."""
    if node.split is None:
        return {"counts": node.counts, "label": node.label}
    name, test, value = node.split.key
    entry: _Entry = {"counts": node.counts, "attribute": name, "test": test}
    if value is not None:
        entry["value"] = json_value(value)
    if node.split.between:
        entry["between"] = list(map(json_value, node.split.between))
    return entry


def json_value(value: str | float | None) -> str | float | None:
    """Return a `value` for JSON, which has no infinity, so that has to be a string."""
    if isinstance(value, float) and isinf(value):
        return str(value)
    return value


def is_model(path: str) -> bool:
    """Return whether there is a file at `path` that is, or was meant to be, a saved model."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as file:
        start = file.read(_START).removeprefix(UTF8_MARK).lstrip()
    return start.startswith(b"{") and (FORMAT.encode() in start or path.endswith(".json"))


def read_model(path: str) -> Model:
    """Return the model in the file at `path`, of this version or any earlier one."""
    text = read_text(path)
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        if FORMAT in text[:_START]:
            raise _damaged(path, str(error)) from None
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise DtreeError(f"{path}: this is not a dtree model; make one with dtree train")
    version = saved.get("version")
    if isinstance(version, int) and version > VERSION:
        raise DtreeError(
            f"{path}: this model has the newer format version {version}; upgrade dtree"
        )
    try:
        # Each version has only added keys, and an absent key takes its default.
        _require(version in range(1, VERSION + 1), "it has no valid version")
        schema = _read_schema(saved)
        options = Options(**saved["options"]).checked()
        root = _read_nodes(saved["nodes"], schema)
        _check_counts(root)
        _label_nodes(root, schema.target.values, options)
    except KeyError as error:
        raise _damaged(path, f"{error} is absent") from None
    except _DAMAGE as error:
        raise _damaged(path, str(error)) from None
    return Model(root, schema, options)


def _read_schema(saved: _Entry) -> Schema:
    """Return the schema in a `saved` model."""
    target = _read_attribute(saved["class"])
    attributes = [_read_attribute(entry) for entry in saved["attributes"]]
    _check_texts([attribute.name for attribute in (target, *attributes)])

    spellings = {}
    for attribute, entry in zip([target, *attributes], [saved["class"], *saved["attributes"]]):
        if "spellings" in entry:
            spellings[attribute.name] = _read_spellings(entry["spellings"], attribute)

    conventions = Conventions(**saved["reading"], spellings=spellings)
    _check_texts(conventions.columns)
    _check_texts(conventions.missing)
    _require(conventions.decimal_mark in (None, ".", ","), "the decimal mark is not valid")
    ReadOptions(lookalikes=conventions.lookalikes).checked()
    return Schema(attributes, target, conventions)


def _read_attribute(entry: _Entry) -> Attribute:
    """Return the attribute that an `entry` describes."""
    if entry["type"] == "numeric":
        return Attribute(entry["name"])
    _require(entry["type"] == "nominal", "an attribute has an unknown type")
    _check_texts(entry["values"])
    return Attribute(entry["name"], entry["values"])


def _read_spellings(entry: _Entry, attribute: Attribute) -> Spellings:
    """Return the spellings of an `attribute` that an `entry` describes."""
    texts: dict[str, str | float | None] = {}
    for text, meaning in entry["texts"].items():
        if meaning is None:
            texts[text] = None
        elif attribute.numeric:
            texts[text] = _read_number(meaning)
        else:
            _require(isinstance(meaning, str), "a spelling does not stand for a value")
            texts[text] = meaning
    replacements = []
    for old, new in entry["replacements"]:
        _check_texts([old, new])
        replacements.append((old, new))
    _check_texts([entry["name"]])
    _check_texts(list(texts))
    return Spellings(entry["name"], texts, tuple(replacements))


def _read_nodes(entries: list[_Entry], schema: Schema) -> Node:
    """Return the root of the tree that `entries` describe, in the terms of a `schema`."""
    attributes = {attribute.name: attribute for attribute in schema.attributes}
    records: list[Record] = []
    for entry in entries:
        counts = tuple(entry["counts"])
        if "test" in entry:
            split = _read_split(entry, attributes[entry["attribute"]])
            branches = len(split.attribute.values) if split.operator == "each" else 2
            records.append((counts, "", split, branches))
        else:
            _require(entry["label"] in schema.target.codes, "a label is not one of the classes")
            records.append((counts, entry["label"], None, 0))

    for counts in {record[0] for record in records}:
        are_whole = all(type(count) is int and count >= 0 for count in counts)
        are_complete = len(counts) == len(schema.target.values)
        _require(are_whole and are_complete, "a node has impossible counts")
    return from_records(records)


def _read_split(entry: _Entry, attribute: Attribute) -> Split:
    """Return the split on an `attribute` that a node's `entry` describes."""
    if entry["test"] not in ("<=", "<"):
        return make_split(attribute, entry["test"], entry.get("value"))
    between = None
    if "between" in entry:
        lower, upper = map(float, entry["between"])
        if lower < upper:
            between = lower, upper
    return make_split(attribute, entry["test"], _read_number(entry["value"]), between)


def _read_number(value: str | float) -> float:
    """Return a saved `value` as a number. This undoes `json_value`."""
    number = float(value)
    _require(not isnan(number), "a value is not a number")
    return number


def _check_counts(root: Node) -> None:
    """Raise ValueError unless `root` has rows, and every node's rows are those of its branches."""
    _require(root.size > 0, "it has no training rows")
    for node, _ in root.walk():
        if node.split:
            total = total_counts([child.counts for child in node.children])
            _require(total == node.counts, "the counts of a node's branches do not add up")


def _label_nodes(root: Node, classes: Sequence[str], options: Options) -> None:
    """Give the decisions below `root` one of the `classes` as a label, by the `options`.

    Only a leaf's label is saved, and it is kept. Under smoothing or a metric, the release that
    saved the model may have chosen labels by another rule, and a model must not change its answers.
    """
    saved_labels = {}
    nodes = [(root, "")]  # Each with its parent's label. The list grows as it is read.
    for node, inherited in nodes:
        most_common = Node.leaf(node.counts, classes, inherited).label
        if node.split:
            node.label = most_common
            nodes += [(child, most_common) for child in node.children]
        elif options.adjusts_shares:
            saved_labels[node] = node.label
        else:
            _require(node.label == most_common, "a label does not follow from its counts")
    relabel(root, classes, options)
    for leaf, label in saved_labels.items():
        leaf.label = label


def _check_texts(items: Any) -> None:
    """Raise ValueError unless `items` are a list of different strings."""
    cause = "a list of names or values is not valid"
    _require(isinstance(items, list) and len(set(items)) == len(items), cause)
    _require(not has_stray_bytes("".join(items)), cause)  # Joining fails on anything but strings.


def _require(condition: bool, cause: str) -> None:
    """Raise ValueError with a `cause` unless the `condition` holds."""
    if not condition:
        raise ValueError(cause)


def _damaged(path: str, cause: str) -> DtreeError:
    """Return the error for a model at `path` that cannot be used, for a `cause`."""
    return DtreeError(f"{path}: the model is damaged ({cause}); save it again")
