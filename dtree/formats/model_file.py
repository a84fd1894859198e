"""A trained tree as a JSON file. dtree/README.md describes the format."""

import json
import os
from math import isinf, isnan
from typing import Any, NamedTuple

from dtree.data.attribute import Attribute
from dtree.data.read_options import ReadOptions
from dtree.data.schema import Conventions, Schema
from dtree.errors import DtreeError
from dtree.files import has_stray_bytes, read_text
from dtree.id3.entropy import total_counts
from dtree.id3.estimates import relabel
from dtree.id3.node import Node, Record, from_records
from dtree.id3.options import Options
from dtree.id3.splits import Split, SplitKey, make_split

FORMAT = "dtree-model"
VERSION = 2


class Model(NamedTuple):
    """All that is saved of a tree."""

    root: Node
    schema: Schema
    options: Options


def model_text(model: Model) -> str:
    """Return the file for a model, with a line for each attribute and each node."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    attributes, target, conventions = model.schema
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "options": model.options._asdict(),
        "reading": {name: getattr(conventions, name) for name in Conventions._fields[:4]},
        "class": _describe(target),
    }
    lists = {
        "attributes": map(_describe, attributes),
        "nodes": (_node_entry(node) for node, _ in model.root.walk()),
    }
    entries = [f'"{name}": {encode(value)}' for name, value in fields.items()]
    for name, items in lists.items():
        entries.append(f'"{name}": [\n  ' + ",\n  ".join(map(encode, items)) + "\n ]")
    return "{\n " + ",\n ".join(entries) + "\n}\n"


def _describe(attribute: Attribute) -> dict[str, object]:
    """Return the entry for an attribute."""
    if attribute.numeric:
        return {"name": attribute.name, "type": "numeric"}
    return {"name": attribute.name, "type": "nominal", "values": attribute.values}


def _node_entry(node: Node) -> dict[str, object]:
    """Return the entry for a node."""
    if node.split is None:
        return {"counts": node.counts, "label": node.label}
    name, test, value = node.split.key
    entry: dict[str, object] = {"counts": node.counts, "attribute": name, "test": test}
    if value is not None:
        entry["value"] = json_value(value)
    if node.split.between:
        entry["between"] = list(map(json_value, node.split.between))
    return entry


def json_value(value: str | float) -> str | float:
    """Return a nominal value or a threshold for JSON, where an infinity has to be a string."""
    return str(value) if isinstance(value, float) and isinf(value) else value


def is_model(path: str) -> bool:
    """Return whether there is a file at a path that is, or was meant to be, a saved model."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as file:
        start = file.read(100).removeprefix(b"\xef\xbb\xbf").lstrip()
    return start.startswith(b"{") and (FORMAT.encode() in start or path.endswith(".json"))


def read_model(path: str) -> Model:
    """Return the model in the file at a path."""
    text = read_text(path)
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        if FORMAT in text[:100]:
            raise DtreeError(f"{path}: the model is damaged ({error}); save it again") from None
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise DtreeError(f"{path}: this is not a dtree model; make one with dtree train")
    version = saved.get("version")
    if isinstance(version, int) and version > VERSION:
        raise DtreeError(
            f"{path}: this model has the newer format version {version}; upgrade dtree"
        )
    try:
        _require(version in (1, VERSION), "it has no valid version")
        schema, options = _schema(saved), Options(**saved["options"]).checked()
        return Model(_root(saved["nodes"], schema, options), schema, options)
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
        DtreeError,
    ) as error:
        cause = f"{error} is absent" if isinstance(error, KeyError) else error
        raise DtreeError(f"{path}: the model is damaged ({cause}); save it again") from None


def _schema(saved: dict[str, Any]) -> Schema:
    """Return the schema in a decoded file."""
    conventions = Conventions(**saved["reading"])
    ReadOptions(lookalikes=conventions.lookalikes).checked()
    _require(conventions.decimal_mark in (None, ".", ","), "the decimal mark is not valid")
    target, *attributes = map(_attribute, [saved["class"], *saved["attributes"]])
    for texts in (
        conventions.columns,
        conventions.missing,
        [each.name for each in (target, *attributes)],
    ):
        _texts(texts)
    return Schema(attributes, target, conventions)


def _attribute(entry: dict[str, Any]) -> Attribute:
    """Return the attribute that an entry describes."""
    _require(entry["type"] in ("numeric", "nominal"), "an attribute has an unknown type")
    return Attribute(entry["name"], _texts(entry["values"]) if entry["type"] == "nominal" else None)


def _root(entries: list[dict[str, Any]], schema: Schema, options: Options) -> Node:
    """Return the root that nodes' entries describe, checking that they fit a schema and options."""
    classes, attributes = schema.target.values, {each.name: each for each in schema.attributes}
    splits: dict[SplitKey, tuple[Split, int]] = {}
    records: list[Record] = []
    for entry in entries:
        if "test" not in entry:
            records.append((tuple(entry["counts"]), entry["label"], None, 0))
            continue
        name, test, value = entry["attribute"], entry["test"], entry.get("value")
        if test in ("<=", "<"):
            _require(not isnan(value := float(entry["value"])), "a threshold is not a number")
        if "between" in entry or (name, test, value) not in splits:
            lower, upper = map(float, entry.get("between", [0, 0]))
            split = make_split(
                attributes[name], test, value, (lower, upper) if lower < upper else None
            )
            splits[split.key] = split, len(split.conditions())
        records.append((tuple(entry["counts"]), "", *splits[name, test, value]))
    for counts in {counts for counts, *_ in records}:
        whole = all(type(count) is int and count >= 0 for count in counts)
        _require(whole and len(counts) == len(classes), "a node has impossible counts")
    root = from_records(records)
    _require(root.size > 0, "it has no training rows")
    pending, labels = [(root, "")], {}
    for node, inherited in pending:
        labels[node], node.label = node.label, Node.leaf(node.counts, classes, inherited).label
        if node.split:
            total = total_counts([child.counts for child in node.children])
            _require(total == node.counts, "the counts of a node's branches do not add up")
            pending += [(child, node.label) for child in node.children]
    relabel(root, classes, options)
    as_saved = all(node.split or node.label == label for node, label in labels.items())
    _require(as_saved, "a label does not follow from its counts")
    return root


def _texts(items: Any) -> list[str]:
    """Return some items, which must be a list of different strings."""
    sound = isinstance(items, list) and not has_stray_bytes("".join(items))
    _require(sound and len(set(items)) == len(items), "a list of names or values is not valid")
    return list(items)


def _require(condition: bool, cause: str) -> None:
    """Raise ValueError with a cause unless a condition holds."""
    if not condition:
        raise ValueError(cause)
