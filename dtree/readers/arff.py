"""From the text of an ARFF file to a `Dataset`.

    @relation toy                   The header: a name,
    @attribute km numeric           then each attribute with its type,
    @attribute class {bike, bus}    which for a nominal one is a list of its values.
    @data
    2.5,bike                        Then a row on each line. ? is a missing value.

Start at `ArffTable`. It reads the header, splits each row into tokens, gathers the tokens into
columns, and makes a `Dataset` of those. The file is read as Weka reads it, but what Weka would
misread is refused.
"""

import re
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from math import nan
from typing import NamedTuple

from dtree.data.attribute import Attribute, floats, index_cells, look_up
from dtree.data.cells import Cells, Origin
from dtree.data.left_out import labelled_cells, left_out_note, unlabelled_note
from dtree.data.read_options import ReadOptions
from dtree.data.schema import Conventions, Roles, Schema, assign_roles
from dtree.data.values import first_fault_of, to_column
from dtree.dataset import Dataset
from dtree.errors import plural, shown, suggestion
from dtree.files import has_stray_bytes
from dtree.readers.table import DecimalMarks, LineError, Table

SMALL_TABLE_CELLS = 4000  # A larger table is read in blocks, which gives the same result sooner.

# Commas and control characters separate tokens. Python's own idea of white space is wider.
_SEPARATORS = "".join(map(chr, range(33))) + ","
_QUOTED = r"'[^'\\]*(?:\\.[^'\\]*)*'" + "|" + r'"[^"\\]*(?:\\.[^"\\]*)*"'  # A backslash escapes.
_TOKEN = re.compile(
    r"""[^\0- ,'"%{}]+"""  # A bare word,
    + f"|{_QUOTED}"  # quoted text,
    + r"""|[{}]|[%'"].*"""  # a brace, or the rest of the line: a comment or an unclosed quote.
)
_ESCAPES = dict(zip("nrtabfv", "\n\r\t\a\b\f\v"))


class Declaration(NamedTuple):
    """One @attribute line."""

    attribute: Attribute
    kind: str  # nominal or numeric, or one that is no feature: string, date or relational.
    line: int


class ArffTable(Table):
    """An ARFF file whose header has been read.

    >>> lines = ["@attribute km numeric", "@attribute class {bike, bus}", "@data", "2.5,bike"]
    >>> table = ArffTable("toy.arff", lines, "utf-8")
    >>> data = table.training_set(table.rows, ReadOptions())
    >>> data.attributes, list(data.columns["km"]), data.classes()
    ([Attribute('km')], [2.5], ['bike'])
    """

    declared = True

    def __init__(self, path: str, lines: list[str], encoding: str) -> None:
        """Read the header in the `lines` of the file at `path`, which has this `encoding`."""
        self.path = path
        self.encoding = encoding
        self.lines = lines
        self.declarations, data_line = self._read_header()
        self.names = list(self.declarations)
        self.first_line = self.declarations[self.names[0]].line

        # A first row may follow @data on the same line. Empty lines and comments are no rows.
        lines[data_line] = " ".join(tokenize(lines[data_line])[1:])
        self.rows = []
        for line in range(data_line, len(lines)):
            first_character = lines[line].lstrip(_SEPARATORS)[:1]
            if first_character not in ("", "%"):
                self.rows.append(line)

    def _read_header(self) -> tuple[dict[str, Declaration], int]:
        """Return the declarations by name, and the position of the @data line."""
        declarations: dict[str, Declaration] = {}
        name = ""  # That of the latest attribute.
        in_relational = False  # Such an attribute holds others, which are not columns.
        for line, text in enumerate(self.lines):
            try:
                tokens = tokenize(text)
                if not tokens:
                    continue
                keyword = tokens[0].lower()
                if in_relational:
                    if keyword == "@end" and (len(tokens) == 1 or unquote(tokens[1]) == name):
                        in_relational = False
                elif keyword == "@attribute":
                    declaration = read_declaration(tokens[1:], line)
                    name = declaration.attribute.name
                    if not text.isascii() and has_stray_bytes(_all_text(declaration.attribute)):
                        raise self.stray_byte_error(line)
                    if name in declarations:
                        raise LineError(f"two columns are named {shown(name)}; rename one")
                    declarations[name] = declaration
                    in_relational = declaration.kind == "relational"
                elif keyword == "@data" and declarations:
                    return declarations, line
                elif declarations:
                    raise LineError(f"expected @attribute or @data, found {shown(tokens[0])}")
                elif keyword != "@relation":
                    raise LineError(f"expected @relation or @attribute, found {shown(tokens[0])}")
            except LineError as fault:
                raise self.error(line, str(fault)) from None

        # The file has ended too soon.
        if not declarations:
            raise self.error(0, "this is not a whole ARFF file: it is empty or has no @attribute")
        last_line = declarations[name].line
        if in_relational:
            raise self.error(last_line, f"the relational attribute {shown(name)} has no @end")
        raise self.error(last_line, "this is not a whole ARFF file: there is no @data line")

    def training_set(self, rows: Sequence[int], options: ReadOptions) -> Dataset:
        """Return those of the `rows` that have a class, read by the user's `options`."""
        # 1. Choose the class and the features.
        roles = assign_roles(self.names, options)
        target, class_kind, class_line = self.declarations[roles.class_name]
        if class_kind != "nominal" and not roles.class_was_named:
            advice = (
                "name a nominal attribute with --class, or name this one there if it holds labels"
            )
            cause = f"the class {shown(target.name)} is declared {class_kind}; {advice}"
            raise self.error(class_line, cause)
        features = []
        left_out = {}
        for name in roles.features:
            kind = self.declarations[name].kind
            if kind in ("nominal", "numeric") or name in roles.nominal or name in roles.numeric:
                features.append(name)
            else:
                left_out[name] = kind

        # 2. Read their cells. `conventions` records how the file is written, for reading new rows.
        as_text = {target.name, *roles.nominal}
        cells = self.read_cells(rows, {target.name, *features}, as_text, DecimalMarks())
        conventions = Conventions(self.names, None, list(options.missing), options.lookalikes)

        # 3. Find each row's label, and leave out the rows that have none.
        if class_kind != "nominal":
            target = _retyped_attribute(cells[target.name], roles, conventions)
        labels = to_column(cells[target.name], target, conventions).column
        unlabelled = labels.count(target.missing)
        if unlabelled or not labels:
            cells = labelled_cells(cells, labels, target)
            labels = to_column(cells[target.name], target, conventions).column

        # 4. Turn each feature's cells into numbers, or into the codes of its values.
        attributes = []
        for name in features:
            attribute, kind, _ = self.declarations[name]
            if name in roles.numeric:
                attribute = Attribute(name)
            elif name in roles.nominal and kind != "nominal":
                attribute = _retyped_attribute(cells[name], roles, conventions)
            attributes.append(attribute)
        # This converts each attribute in turn. Of several bad cells, it reports the file's first.
        columns = first_fault_of(
            lambda feature: to_column(cells[feature.name], feature, conventions).column, attributes
        )

        data = Dataset.from_stored(Schema(attributes, target, conventions), columns, labels)
        data.left_out = left_out
        if left_out:
            data.notes.append(left_out_note(left_out))
        if unlabelled:
            data.notes.append(unlabelled_note(unlabelled))
        return data

    def read_cells(
        self,
        rows: Sequence[int],
        names: Collection[str],
        as_text: Collection[str],
        marks: DecimalMarks,
    ) -> dict[str, Cells]:
        """Return the cells in `rows` of the columns with these `names`, some of them `as_text`.

        ARFF always has a decimal point, so the `marks` do not matter.
        """
        origin = Origin(rows, self.error, parse_number)
        wanted = {index: name for index, name in enumerate(self.names) if name in names}
        if len(rows) * len(self.names) > SMALL_TABLE_CELLS:
            from dtree.readers.blocks import Syntax, read_in_blocks

            numeric = {name for name in names if self.declarations[name].kind != "nominal"}
            blanks = {"?": "nan", " ?": "nan"}
            syntax = Syntax(separator=",", special="{", blanks=blanks, is_cell=_is_one_token)
            columns = read_in_blocks(self, syntax, wanted, numeric - set(as_text), origin)
        else:  # Split each row into tokens, and then gather each column's tokens.
            token_rows = [self.split_row(row) for row in rows]
            columns = []
            for index, name in wanted.items():
                tokens, positions = index_cells([row[index] for row in token_rows])
                columns.append(Cells(name, tokens, positions, origin))
        checked = first_fault_of(lambda cells: self._as_declared(cells, as_text), columns)
        return {cells.name: cells for cells in checked}

    def split_row(self, row: int) -> list[str]:
        """Return a token for each attribute in `row`."""
        try:
            tokens = tokenize(self.lines[row])
            if "{" in tokens or "}" in tokens:
                tokens = _without_braces(tokens, self._sparse_defaults)
        except LineError as fault:
            raise self.error(row, str(fault)) from None
        if len(tokens) == len(self.names):
            return tokens
        found = f"{plural(len(tokens), 'value')} for {plural(len(self.names), 'attribute')}"
        if len(tokens) < len(self.names):
            raise self.error(row, f"{found}; write ? for a missing one")
        raise self.error(row, f"{found}; quote any with a space or comma")

    def _as_declared(self, tokens: Cells, as_text: Collection[str]) -> Cells:
        """Return a column's `tokens` as its type, unless it is among those wanted `as_text`."""
        if tokens.are_numbers:  # Reading in blocks has parsed them already.
            return tokens
        # Only a bare ? is missing. In quotes, it is an ordinary value.
        bare_tokens = [token.strip(_SEPARATORS) for token in tokens.texts]
        cells = tokens.rewritten(
            [None if token == "?" else unquote(token) for token in bare_tokens]
        )
        if not "".join(cells.texts).isascii():
            self.refuse_stray_bytes(cells)

        attribute, kind, _ = self.declarations[cells.name]
        if kind == "nominal":
            for text in cells.texts:
                if text not in attribute.codes:
                    advice = suggestion(text, attribute.values, cutoff=0) or "; declare it"
                    raise cells.error(text, f"is not declared{advice}")
            return cells._replace(origin=cells.origin._replace(declared=True))

        if kind == "numeric" and cells.name not in as_text:
            numbers = []
            for text in cells.texts:
                try:
                    numbers.append(parse_number(text))
                except ValueError:
                    raise cells.error(text, "is not a number; correct it") from None
            column = floats(look_up([*numbers, nan], cells.column))  # The last is for missing.
            return Cells(cells.name, (), column, cells.origin, are_numbers=True)
        return cells

    @cached_property
    def _sparse_defaults(self) -> list[str]:
        """Return the token that each attribute has in a sparse row that leaves it out."""
        return [_sparse_default(attribute) for attribute, _, _ in self.declarations.values()]


def tokenize(line: str) -> list[str]:
    """Return the tokens of a `line`, in the header or among the rows, without any comment.

    >>> tokenize("@attribute 'my sky' {dry, wet} % from the forecast")
    ['@attribute', "'my sky'", '{', 'dry', 'wet', '}']
    """
    tokens = _TOKEN.findall(line)
    if tokens and tokens[-1][0] == "%":
        tokens.pop()
    if tokens and tokens[-1][0] in "'\"" and not re.fullmatch(_QUOTED, tokens[-1]):
        raise LineError("a quote is not closed; close it, or write it as in 'it\\'s'")
    return tokens


def read_declaration(tokens: list[str], line: int) -> Declaration:
    """Return what is declared by the `tokens` that follow @attribute on a `line`."""
    if len(tokens) < 2 or tokens[0] in ("{", "}"):
        raise LineError("@attribute needs a name and a type")
    name = unquote(tokens[0])
    kind = tokens[1].lower()
    if kind in ("numeric", "real", "integer"):
        return Declaration(Attribute(name), "numeric", line)
    if kind in ("string", "date", "relational"):
        return Declaration(Attribute(name), kind, line)
    if kind != "{":
        advice = "write numeric, string, date or {a, b}, and put a name with spaces in quotes"
        raise LineError(f"{shown(tokens[1])} is not a type; {advice}")

    if "}" not in tokens:
        raise LineError("the list of values must end with } on the same line")
    values = [unquote(token) for token in tokens[2 : tokens.index("}")]]
    seen = set()
    for value in values:
        if value in seen:
            raise LineError(f"the value {shown(value)} is declared twice; remove one")
        seen.add(value)
    return Declaration(Attribute(name, values), "nominal", line)


def unquote(token: str) -> str:
    """Return the text of a `token`: itself if it is bare, else its inside with escapes decoded."""
    if token[0] not in "'\"":
        return token
    if "\\" not in token:
        return token[1:-1]
    return re.sub(r"\\(?:([0-3][0-7]{2}|[0-7]{1,2})|(.))", _unescape, token[1:-1])


def parse_number(text: str) -> float:
    """Return `text` as a number, in Java's forms too (1d, 2f, 0x1p3), or raise ValueError."""
    if not text.isascii() or "_" in text:  # Python alone would accept 1_0, and Arabic digits.
        raise ValueError
    try:
        return float(text)
    except ValueError:
        digits = re.sub(r"(?<=[\d.])[dDfF]$", "", text)
        if re.fullmatch(r"(?i)[-+]?0x[\da-f.]{1,20}p[-+]?\d\d?", digits):
            return float.fromhex(digits)
        return float(digits)


# The rest is for what the lab's files do not have, such as escapes, sparse rows and great size.


def _all_text(attribute: Attribute) -> str:
    """Return the name and the values of `attribute` as one text."""
    return attribute.name + "".join(attribute.values)


def _unescape(escape: re.Match[str]) -> str:
    """Return the character for an `escape`, whose groups are octal digits or one character."""
    octal, character = escape.groups()
    if octal:
        return chr(int(octal, 8))
    return _ESCAPES.get(character, character)


def _without_braces(tokens: list[str], defaults: Sequence[str]) -> list[str]:
    """Return ordinary `tokens` for a row that has a weight, or is sparse and has `defaults`."""
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        if not re.fullmatch(r"\+?1(\.0*)?", tokens[-2]):
            raise LineError("row weights are not supported; repeat the row instead")
        tokens = tokens[:-3]
    written = tokens
    if tokens[0] == "{":
        written = tokens[1:-1]
        tokens = _expand_sparse(tokens, defaults)
    if "{" in written or "}" in written:
        raise LineError("a brace is out of place; put a value with one in quotes")
    return tokens


def _expand_sparse(tokens: list[str], defaults: Sequence[str]) -> list[str]:
    """Return the `defaults`, changed as the `tokens` of a row written {index value, ...} say."""
    if tokens[-1] != "}" or len(tokens) % 2:
        raise LineError("a sparse row must be written {index value, index value}")
    dense = list(defaults)
    previous = -1
    for index, value in zip(tokens[1:-1:2], tokens[2:-1:2]):
        is_index = index.isdecimal() and len(index) < 10
        if not is_index or not previous < int(index) < len(dense):
            cause = f"sparse indexes must rise, from 0 to at most {len(dense) - 1}"
            raise LineError(f"{cause}; found {shown(index)}")
        previous = int(index)
        dense[previous] = value
    return dense


def _sparse_default(attribute: Attribute) -> str:
    """Return the token for an `attribute` that a sparse row leaves out: 0, or its first value."""
    if attribute.numeric:
        return "0"
    if not attribute.values:
        return "?"
    return "'" + attribute.values[0].replace("\\", "\\\\") + "'"


def _retyped_attribute(cells: Cells, roles: Roles, conventions: Conventions) -> Attribute:
    """Return the attribute for `cells` that are nominal only by their `roles`, and `conventions`.

    The header lists no values for such a column, so they are inferred as a CSV file's are.
    """
    from dtree.inference.class_column import class_attribute
    from dtree.inference.nominal import nominal_attribute, tidy_cells

    if cells.name == roles.class_name:
        return class_attribute(cells, roles, conventions)
    return nominal_attribute(tidy_cells(cells, conventions), conventions)


@lru_cache(maxsize=1 << 16)
def _is_one_token(text: str) -> bool:
    """Return whether the `text` between two commas is a single token, and no brace."""
    try:
        tokens = tokenize(text + " .")  # A comment would swallow the added token.
    except LineError:
        return False
    return tokens[1:] == ["."] and tokens[0] not in ("{", "}")
