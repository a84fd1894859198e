"""The header of a course's training file, under which all generated rows are written.

Students' parsers are written for the course's files and often read nothing else. So the lines
down to @data are copied byte for byte, with their names, quotes, spaces and line ends.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from dtree.data.attribute import Attribute, number_text
from dtree.data.read_options import ReadOptions
from dtree.dataset import Dataset
from dtree.errors import DtreeError
from dtree.readers.data_files import DataFiles, Paths

# A number or a nominal value for each attribute, and then the class.
Row = list[float | str]

_DATA_LINE = re.compile(r"(?im)(?:^|(?<=\r))[ \t]*@data\b[^\r\n]*(\r\n|\r|\n)")
_ATTRIBUTE_LINE = re.compile(r"(?im)(?:^|(?<=\r))[ \t]*@attribute[^\r\n]*")


class Header(NamedTuple):
    """The start of an ARFF file, down to @data.

    Attributes:
        path: The file that it was read from.
        text: Its exact text.
        line_end: How its lines end.
        attributes: The attributes that it declares, less the class.
        target: The class.
    """

    path: str
    text: str
    line_end: str
    attributes: list[Attribute]
    target: Attribute

    def file_text(self, rows: Sequence[Row]) -> str:
        """Return the ARFF file that has this header and these `rows`."""
        return self.text + "".join(row_text(row) + self.line_end for row in rows)

    def files(self, name: str, train: Sequence[Row], test: Sequence[Row]) -> dict[str, bytes]:
        """Return by file name the data set called `name`, with the rows `train` and `test`."""
        return {
            f"{name}_train.arff": self.file_text(train).encode(),
            f"{name}_test.arff": self.file_text(test).encode(),
        }

    def dataset(self, rows: Sequence[Row]) -> Dataset:
        """Return the `rows` as a data set."""
        columns = [[row[index] for row in rows] for index in range(len(self.attributes))]
        return Dataset(self.attributes, columns, self.target, [str(row[-1]) for row in rows])


def read_header(path: str) -> Header:
    """Return the header of the ARFF file at `path`, or raise an error if rows cannot follow it."""
    data = DataFiles(Paths("", path, path), ReadOptions()).training_set()
    text = Path(path).read_bytes().decode(errors="replace")
    data_line = _DATA_LINE.search(text)
    if data_line is None:
        raise DtreeError(f"{path}: generated data needs the header of an ARFF file")

    text = text[: data_line.end()]
    declarations = _ATTRIBUTE_LINE.findall(text)
    uses_every_attribute = len(declarations) == len(data.attributes) + 1
    has_class_last = data.target.name in declarations[-1] and len(data.target.values) > 1
    if not (data.attributes and uses_every_attribute and has_class_last):
        needs = "numeric and nominal attributes alone, and last a class with two or more values"
        raise DtreeError(f"{path}: generated data needs a header with {needs}")
    return Header(path, text, data_line[1], data.attributes, data.target)


def row_text(row: Row) -> str:
    """Return a `row` as a line of an ARFF file."""
    return ",".join(map(cell_text, row))


def cell_text(cell: float | str) -> str:
    """Return a `cell` as an ARFF file holds it, with quotes only if it needs them."""
    if not isinstance(cell, str):
        return number_text(cell)
    if re.fullmatch(r"[^\s,'\"%{}\\]+", cell) and cell != "?":
        return cell
    return "'" + re.sub(r"['\\]", r"\\\g<0>", cell) + "'"
