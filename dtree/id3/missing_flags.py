"""Letting a tree ask whether a cell is missing, which is `--ask-missing`.

The search knows nothing of this. It is given a *flag* for each attribute with missing cells: one
more nominal column, which says True or False. A split on a flag then becomes a `MissingSplit`.
"""

from dtree.data.attribute import Attribute
from dtree.data.schema import Schema
from dtree.dataset import Dataset
from dtree.id3.node import Node
from dtree.id3.splits import MissingSplit

_TRUE_CODE = 0
_FALSE_CODE = 1


class MissingFlag(Attribute):
    """A column that says whether a row lacks another attribute, its `source`."""

    def __init__(self, source: Attribute) -> None:
        """Describe the flag for the attribute `source`."""
        super().__init__(f"{source.name} is missing", ["True", "False"])
        self.source = source


def with_flags(data: Dataset) -> Dataset:
    """Return `data` with a flag for each attribute that some rows lack.

    The flags come last, so an attribute wins a tie with a flag.
    """
    attributes = list(data.attributes)
    columns = [data.column(attribute) for attribute in attributes]
    for attribute in data.attributes:
        flag = MissingFlag(attribute)
        if data.count_missing(attribute) == 0 or flag.name in data.columns:
            continue
        codes = bytearray([_TRUE_CODE]) * len(data)
        for row in data.rows_with_value(attribute, range(len(data))):
            codes[row] = _FALSE_CODE
        attributes.append(flag)
        columns.append(bytes(codes))
    return Dataset.from_stored(Schema(attributes, data.target), columns, data.labels)


def replace_flags(root: Node) -> None:
    """Turn each split on a flag, from `root` down, into a question about the flag's source."""
    for node, _ in root.walk():
        if node.split and isinstance(node.split.attribute, MissingFlag):
            # The first branch has the rows that lack the source, as a MissingSplit needs. That
            # holds with --binary too: "flag = True" ties with "flag = False", and comes first.
            node.split = MissingSplit(node.split.attribute.source)
