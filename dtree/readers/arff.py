"""The ARFF parser. It reads a file as Weka does, but refuses what Weka would misread.

    @relation toy                   The header: a name,
    @attribute km numeric           then each attribute with its type,
    @attribute class {bike, bus}    which for a nominal one is a list of its values.
    @data
    2.5,bike                        Then a row on each line. ? is a missing value.

One tokenizer serves the header and the rows.
"""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

from dtree.data.attribute import Attribute
from dtree.errors import FileError, plural, shown
from dtree.readers.table import Heading, LineError, Syntax, Table, safe_for_float

# Commas and control characters separate tokens. Python's own idea of white space is wider.
_SEPARATORS = "".join(map(chr, range(33))) + ","
_QUOTED = r"'[^'\\]*(?:\\.[^'\\]*)*'" + "|" + r'"[^"\\]*(?:\\.[^"\\]*)*"'  # A backslash escapes.
_TOKEN = re.compile(
    r"""[^\0- ,'"%{}]+"""  # A bare word,
    + f"|{_QUOTED}"  # quoted text,
    + r"""|[{}]|[%'"].*"""  # a brace, or the rest of the line: a comment or an unclosed quote.
)
_ESCAPES = dict(zip("nrtabfv", "\n\r\t\a\b\f\v"))


def read_arff(path: str, lines: list[str]) -> Table:
    """Return the table in the lines of the ARFF file at a path.

    Its rows stay text until loading.py makes a `Dataset` of them, by `split_row` and `cell_text`.
    """
    headings, start = read_header(path, lines)
    rows = [
        at
        for at in range(start, len(lines))
        if lines[at].lstrip(_SEPARATORS)[:1] not in ("", "%")  # Not empty, nor a comment.
    ]
    syntax = Syntax(
        split_row=partial(split_row, [_omitted(heading) for heading in headings]),
        cell_text=cell_text,
        # The rest only speeds up the reading of plain rows.
        separator=",",
        special="{",
        is_cell=_is_one_value,
        blanks={"?": "nan", " ?": "nan"},
    )
    return Table(path, lines, rows, headings, syntax, declared=True)


def tokenize(line: str) -> list[str]:
    """Return the tokens of a line, without any comment.

    >>> tokenize("@attribute 'my sky' {dry, wet} % from the forecast")
    ['@attribute', "'my sky'", '{', 'dry', 'wet', '}']
    """
    tokens = _TOKEN.findall(line)
    if tokens and tokens[-1][0] == "%":
        tokens.pop()
    if tokens and tokens[-1][0] in "'\"" and not re.fullmatch(_QUOTED, tokens[-1]):
        raise LineError("a quote is not closed; close it, or write it as in 'it\\'s'")
    return tokens


def read_header(path: str, lines: list[str]) -> tuple[list[Heading], int]:
    """Return the attributes that a file's lines declare, and the line where rows may start."""
    headings: list[Heading] = []
    nested_in = None  # A relational attribute holds others, which are not columns.
    for at, line in enumerate(lines):
        try:
            keyword, *rest = tokenize(line) or [""]
            if nested_in is not None:
                if keyword.lower() == "@end" and (not rest or unquote(rest[0]) == nested_in.name):
                    nested_in = None
            elif keyword.lower() == "@attribute":
                headings.append(heading := read_attribute(rest, at))
                nested_in = heading if heading.unusable == "relational" else None
            elif keyword.lower() == "@data" and headings:
                lines[at] = " ".join(rest)  # A first row may follow on the same line.
                return headings, at
            elif keyword and (keyword.lower() != "@relation" or headings):
                expected = "@attribute or @data" if headings else "@relation or @attribute"
                raise LineError(f"expected {expected}, found {shown(keyword)}")
        except LineError as fault:
            raise FileError(path, at + 1, str(fault)) from None
    if nested_in is not None:
        cause = f"the relational attribute {shown(nested_in.name)} has no @end"
        raise FileError(path, nested_in.line + 1, cause)
    cause = "there is no @data line" if headings else "it is empty or has no @attribute"
    last = headings[-1].line if headings else 0
    raise FileError(path, last + 1, f"this is not a whole ARFF file: {cause}")


def read_attribute(tokens: list[str], line: int) -> Heading:
    """Return the attribute that is declared by the tokens after @attribute, on this line."""
    if len(tokens) < 2 or tokens[0] in "{}":
        raise LineError("@attribute needs a name and a type")
    name, kind = unquote(tokens[0]), tokens[1].lower()
    if kind == "{":
        return Heading(name, line, Attribute(name, read_values(tokens[2:])))
    if kind in ("numeric", "real", "integer"):
        return Heading(name, line, Attribute(name))
    if kind in ("string", "date", "relational"):
        return Heading(name, line, unusable=kind)
    raise LineError(
        f"{shown(tokens[1])} is not a type; write numeric, string, date or {{a, b}},"
        " and put a name with spaces in quotes"
    )


def read_values(tokens: list[str]) -> list[str]:
    """Return the nominal values in the tokens that follow an opening brace."""
    if "}" not in tokens:
        raise LineError("the list of values must end with } on the same line")
    values: dict[str, None] = {}
    for value in map(unquote, tokens[: tokens.index("}")]):
        if value in values:
            raise LineError(f"the value {shown(value)} is declared twice; remove one")
        values[value] = None
    return list(values)


def split_row(omitted: Sequence[str], line: str) -> list[str]:
    """Return a token for each attribute in a row's line, given what a sparse row leaves out."""
    tokens = tokenize(line)
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        if not re.fullmatch(r"\+?1(\.0*)?", tokens[-2]):
            raise LineError("row weights are not supported; repeat the row instead")
        del tokens[-3:]
    if tokens[0] == "{":
        tokens = _expand_sparse(tokens, omitted)
    if "{" in tokens or "}" in tokens:
        raise LineError("a brace is out of place; put a value with one in quotes")
    if len(tokens) != len(omitted):
        short = len(tokens) < len(omitted)
        raise LineError(
            f"{plural(len(tokens), 'value')} for {plural(len(omitted), 'attribute')}; "
            + ("write ? for a missing one" if short else "quote any with a space or comma")
        )
    return tokens


def cell_text(token: str) -> str | None:
    """Return the value of a token in a row. Only a bare ? is missing, and gives None."""
    token = token.strip(_SEPARATORS)
    return None if token == "?" else unquote(token)


def parse_number(text: str) -> float:
    """Return a value as a number, in Java's forms too (1d, 2f, 0x1p3), or raise ValueError."""
    if not safe_for_float(text):
        raise ValueError
    try:
        return float(text)
    except ValueError:
        digits = re.sub(r"(?<=[\d.])[dDfF]$", "", text)
        hexadecimal = re.fullmatch(r"(?i)[-+]?0x[\da-f.]{1,20}p[-+]?\d\d?", digits)
        return float.fromhex(digits) if hexadecimal else float(digits)


def unquote(token: str) -> str:
    """Return the text of a token: itself if bare, else its inside with escapes decoded."""
    if token[0] not in "'\"":
        return token
    if "\\" not in token:
        return token[1:-1]
    return re.sub(r"\\(?:([0-3][0-7]{2}|[0-7]{1,2})|(.))", _unescape, token[1:-1])


def _unescape(escape: re.Match[str]) -> str:
    """Return the character for an escape, whose groups are octal digits or one character."""
    octal, char = escape.groups()
    return chr(int(octal, 8)) if octal else _ESCAPES.get(char, char)


def _omitted(heading: Heading) -> str:
    """Return the token for a column that a sparse row leaves out: 0, or its first value."""
    if heading.declared is None or heading.declared.numeric:
        return "0"
    values = heading.declared.values
    return "'" + values[0].replace("\\", "\\\\") + "'" if values else "?"


def _expand_sparse(tokens: list[str], omitted: Sequence[str]) -> list[str]:
    """Return all the tokens of a row that is written { index value ... }, given the omitted."""
    if tokens[-1] != "}" or len(tokens) % 2:
        raise LineError("a sparse row must be written {index value, index value}")
    dense, last = list(omitted), -1
    for index, value in zip(tokens[1:-1:2], tokens[2:-1:2]):
        place = int(index) if index.isdecimal() and len(index) < 10 else len(dense)
        if not last < place < len(dense):
            cause = f"sparse indexes must rise, from 0 to at most {len(dense) - 1}"
            raise LineError(f"{cause}; found {shown(index)}")
        dense[place], last = value, place
    return dense


@lru_cache(maxsize=1 << 16)
def _is_one_value(text: str) -> bool:
    """Return whether a text holds a single token, and that a value."""
    try:
        return tokenize(text + " .")[1:] == ["."] and text.strip(_SEPARATORS) not in "{}"
    except LineError:
        return False
