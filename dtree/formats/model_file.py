"""A trained tree as a JSON file. `dtree/README.md` describes the format."""

from __future__ import annotations

import os
from math import isinf, isnan

from dtree.data.dataset import Attribute
from dtree.data.reading import Reading
from dtree.errors import DtreeError
from dtree.files import has_stray_bytes, read_text, replace_files
from dtree.model.entropy import total_counts
from dtree.model.node import Node, Record
from dtree.model.tree import DecisionTree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = "dtree-model"
VERSION = 1


def save_model(tree: DecisionTree, path: str | os.PathLike[str]) -> None:
    """Write `tree` to the file `path`, whole or not at all."""
    replace_files({os.fspath(path): model_text(tree).encode()})


def model_text(tree: DecisionTree) -> str:
    """Return the model file for `tree`, with a line for each attribute and each node."""
    import json

    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "options": vars(tree.options),
        "reading": {
            "columns": tree.reading.training_columns,
            "decimal_mark": tree.reading.training_mark,
            "missing": tree.reading.missing,
            "lookalikes": tree.reading.lookalikes,
        },
        "class": _describe(tree.target),
    }
    lists = {
        "attributes": map(_describe, tree.attributes),
        "nodes": (_node_entry(node) for node, _ in tree.root.walk()),
    }
    entries = [f'"{name}": {encode(value)}' for name, value in fields.items()]
    for name, items in lists.items():
        entries.append(f'"{name}": [\n  ' + ",\n  ".join(map(encode, items)) + "\n ]")
    return "{\n " + ",\n ".join(entries) + "\n}\n"


def _describe(attribute: Attribute) -> dict[str, object]:
    """Return the entry for `attribute`."""
    if attribute.numeric:
        return {"name": attribute.name, "type": "numeric"}
    return {"name": attribute.name, "type": "nominal", "values": attribute.values}


def _node_entry(node: Node) -> dict[str, object]:
    """Return the entry for `node`."""
    if node.split is None:
        return {"counts": node.counts, "label": node.label}
    name, test, value = node.split.key
    entry: dict[str, object] = {"counts": node.counts, "attribute": name, "test": test}
    if value is not None:
        entry["value"] = json_value(value)
    return entry


def json_value(value: str | float) -> str | float:
    """Return a nominal `value` or a threshold for JSON, where an infinity has to be a string."""
    return str(value) if isinstance(value, float) and isinf(value) else value


def load_model(path: str | os.PathLike[str]) -> DecisionTree:
    """Return the tree in the model file `path`."""
    import json

    text = read_text(path := os.fspath(path))
    try:
        model = json.loads(text)
    except (ValueError, RecursionError) as error:
        if FORMAT in text[:100]:
            raise DtreeError(f"{path}: the model is damaged ({error}); save it again") from None
        model = None
    if not isinstance(model, dict) or model.get("format") != FORMAT:
        raise DtreeError(f"{path}: this is not a dtree model; make one with run --save")
    version = model.get("version")
    if isinstance(version, int) and version > VERSION:
        raise DtreeError(
            f"{path}: this model has the newer format version {version}; upgrade dtree"
        )
    try:
        _require(version == VERSION, "it has no valid version")
        return _build_tree(model)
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


def _build_tree(model: dict[str, Any]) -> DecisionTree:
    """Return the tree that the decoded `model` holds, checking that it is consistent."""
    tree = DecisionTree(**model["options"])
    reading = model["reading"]
    tree.reading = Reading(missing=_texts(reading["missing"]), lookalikes=reading["lookalikes"])
    tree.reading.training_columns = _texts(reading["columns"])
    tree.reading.training_mark = reading["decimal_mark"]
    tree.target, *tree.attributes = map(_attribute, [model["class"], *model["attributes"]])
    _texts([attribute.name for attribute in (tree.target, *tree.attributes)])
    classes, entries = tree.target.values, model["nodes"]
    records = list(map(_record, entries))
    for counts in {counts for counts, _ in records}:
        whole = all(type(count) is int and count >= 0 for count in counts)
        _require(whole and len(counts) == len(classes), "a node has impossible counts")
    _require(bool(records) and any(records[0][0]), "it has no training rows")
    tree.root = Node(records[0][0], classes)
    for node, entry in zip(tree.root.restore(records, tree.attributes, classes), entries):
        if node.split:
            total = total_counts([child.counts for child in node.children])
            _require(total == node.counts, "the counts of a node's branches do not add up")
        elif entry["label"] != node.label:
            raise ValueError("a label does not follow from its counts")
    return tree


def _attribute(entry: dict[str, Any]) -> Attribute:
    """Return the attribute that `entry` describes."""
    _require(entry["type"] in ("numeric", "nominal"), "an attribute has an unknown type")
    return Attribute(entry["name"], _texts(entry["values"]) if entry["type"] == "nominal" else None)


def _record(entry: dict[str, Any]) -> Record:
    """Return the node that `entry` describes."""
    if "test" not in entry:
        return tuple(entry["counts"]), None
    value = entry.get("value")
    if entry["test"] in ("<=", "<"):
        value = float(entry["value"])
        _require(not isnan(value), "a threshold is not a number")
    return tuple(entry["counts"]), (entry["attribute"], entry["test"], value)


def _texts(items: list[str]) -> list[str]:
    """Return `items`, which must be a list of different strings."""
    sound = isinstance(items, list) and not has_stray_bytes("".join(items))
    _require(sound and len(set(items)) == len(items), "a list of names or values is not valid")
    return items


def _require(condition: bool, cause: str) -> None:
    """Raise ValueError with `cause` unless `condition` holds."""
    if not condition:
        raise ValueError(cause)
