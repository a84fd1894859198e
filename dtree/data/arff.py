"""The ARFF parser. It reads a file as Weka does, but refuses what Weka would misread."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from dtree.data.dataset import Attribute
from dtree.data.sheet import STRAY_BYTES, Sheet, plain_digits
from dtree.errors import plural, shown
from dtree.files import has_stray_bytes

# Commas and control characters separate tokens. Python's own idea of white space is wider.
_GAPS = "".join(map(chr, range(33))) + ","
_TOKEN = re.compile(
    r"""
    [^\0- ,'"%{}]+                    # a bare word
    | '[^'\\]*(?:\\.[^'\\]*)*'        # quoted text, in which a backslash escapes
    | "[^"\\]*(?:\\.[^"\\]*)*"
    | %.*                             # a comment
    | [{}'"]                          # a brace, or a quote that never closes
    """,
    re.VERBOSE,
)
_ESCAPES = dict(zip("nrtabfv", "\n\r\t\a\b\f\v"))
_NUMERIC_TYPES = ("numeric", "real", "integer")
_OTHER_TYPES = ("string", "date", "relational")


class ArffSheet(Sheet):
    """An ARFF file. A cell's spelling is its token, with any quotes."""

    typed = True
    syntax = "{"
    blanks = {"?": "nan", " ?": "nan"}

    def __init__(self, path: str, lines: list[str]) -> None:
        """Read the header from the `lines` of the file `path`, and find the rows."""
        super().__init__(path, lines)
        self._omitted: list[str] = []  # What each column holds where a sparse row leaves it out.
        start = self._read_header()
        self.rows = [
            row for row in range(start, len(lines)) if lines[row].lstrip(_GAPS)[:1] not in "%"
        ]
        self.check_names()

    def _tokens(self, row: int) -> list[str]:
        """Return the tokens on the line `row`, without any comment."""
        tokens = _TOKEN.findall(self.lines[row])
        if tokens and tokens[-1][0] == "%":
            tokens.pop()
        if "'" in tokens or '"' in tokens:
            raise self.error(row, "a quote is not closed; close it, or write it as in 'it\\'s'")
        return tokens

    def _read_header(self) -> int:
        """Read the declarations, and return the index of the line where rows may start."""
        statements = (
            (row, found) for row in range(len(self.lines)) if (found := self._tokens(row))
        )
        row = 0
        for row, (keyword, *rest) in statements:
            if keyword.lower() == "@attribute":
                self._read_attribute(row, rest, statements)
            elif keyword.lower() == "@data" and self.names:
                self.lines[row] = " ".join(rest)  # A first row may follow on the same line.
                return row
            elif keyword.lower() != "@relation" or self.names:
                expected = "@attribute or @data" if self.names else "@relation or @attribute"
                raise self.error(row, f"expected {expected}, found {shown(keyword)}")
        cause = "there is no @data line" if self.names else "it is empty or has no @attribute"
        raise self.error(row, f"this is not a whole ARFF file: {cause}")

    def _read_attribute(
        self, row: int, tokens: list[str], statements: Iterator[tuple[int, list[str]]]
    ) -> None:
        """Add the attribute that `tokens` declare on `row`; skip the `statements` nested in it."""
        if len(tokens) < 2 or tokens[0] in "{}":
            raise self.error(row, "@attribute needs a name and a type")
        name, kind, omitted = _unquote(tokens[0]), tokens[1].lower(), "0"
        if kind == "{":
            values = self._read_values(row, tokens[2:])
            self.declared[name] = Attribute(name, values)
            omitted = tokens[2] if values else "?"
        elif kind in _NUMERIC_TYPES:
            self.declared[name] = Attribute(name)
        elif kind in _OTHER_TYPES:
            self.unusable[name] = kind
        else:
            raise self.error(
                row,
                f"{shown(tokens[1])} is not a type; write numeric, string, date or {{a, b}},"
                " and put a name with spaces in quotes",
            )
        if kind == "relational" and not any(
            inner[0].lower() == "@end" and list(map(_unquote, inner[1:2])) in ([], [name])
            for _, inner in statements
        ):
            raise self.error(row, f"the relational attribute {shown(name)} has no @end")
        self.names.append(name)
        self.name_rows.append(row)
        self._omitted.append(omitted)

    def _read_values(self, row: int, tokens: list[str]) -> list[str]:
        """Return the nominal values in the `tokens` that follow an opening brace on `row`."""
        if "}" not in tokens:
            raise self.error(row, "the list of values must end with } on the same line")
        values: dict[str, None] = {}
        for value in map(_unquote, tokens[: tokens.index("}")]):
            if has_stray_bytes(value):
                raise self.error(row, STRAY_BYTES)
            if value in values:
                raise self.error(row, f"the value {shown(value)} is declared twice; remove one")
            values[value] = None
        return list(values)

    def split(self, rows: Sequence[int]) -> Iterator[list[str]]:
        """Yield the tokens of each of `rows`, dense or sparse, one for each attribute."""
        for row in rows:
            tokens = self._tokens(row)
            if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
                if not re.fullmatch(r"\+?1(\.0*)?", tokens[-2]):
                    raise self.error(row, "row weights are not supported; repeat the row instead")
                del tokens[-3:]
            if tokens[0] == "{":
                tokens = self._expand(row, tokens)
            if "{" in tokens or "}" in tokens:
                raise self.error(row, "a brace is out of place; put a value with one in quotes")
            if len(tokens) != len(self.names):
                short = len(tokens) < len(self.names)
                raise self.error(
                    row,
                    f"{plural(len(tokens), 'value')} for {plural(len(self.names), 'attribute')}; "
                    + ("write ? for a missing one" if short else "quote any with a space or comma"),
                )
            yield tokens

    def _expand(self, row: int, tokens: list[str]) -> list[str]:
        """Return the dense form of the sparse `row`, whose `tokens` are { index value ... }."""
        if tokens[-1] != "}" or len(tokens) % 2:
            raise self.error(row, "a sparse row must be written {index value, index value}")
        dense, last = self._omitted.copy(), -1
        for index, value in zip(tokens[1:-1:2], tokens[2:-1:2]):
            place = int(index) if index.isdecimal() and len(index) < 10 else len(dense)
            if not last < place < len(dense):
                cause = f"sparse indexes must rise, from 0 to at most {len(dense) - 1}"
                raise self.error(row, f"{cause}; found {shown(index)}")
            dense[place], last = value, place
        return dense

    def is_whole_cell(self, spelling: str) -> bool:
        """Return whether `spelling` is one value, with nothing but gaps around it."""
        return _is_one_value(spelling)

    def text(self, spelling: str) -> str | None:
        """Return the value of the token `spelling`. Only a bare ? is missing, and gives None."""
        token = spelling.strip(_GAPS)
        return None if token == "?" else _unquote(token)

    def number(self, text: str) -> float:
        """Return `text` as a number, in Java's forms too (1d, 2f, 0x1p3), or raise ValueError."""
        try:
            return super().number(text)
        except ValueError:
            digits = re.sub(r"(?<=[\d.])[dDfF]$", "", plain_digits(text))
            hexadecimal = re.fullmatch(r"(?i)[-+]?0x[\da-f.]{1,20}p[-+]?\d\d?", digits)
            return float.fromhex(digits) if hexadecimal else float(digits)


@lru_cache(maxsize=1 << 16)
def _is_one_value(spelling: str) -> bool:
    """Return whether `spelling` holds a single token, and that a value."""
    tokens = _TOKEN.findall(spelling)
    return len(tokens) == 1 and tokens[0][0] != "%" and tokens[0] not in ("{", "}", "'", '"')


def _unquote(token: str) -> str:
    """Return the text of `token`: itself if bare, else its inside with escapes decoded."""
    if token[0] not in "'\"":
        return token
    if "\\" not in token:
        return token[1:-1]
    return re.sub(r"\\(?:([0-3][0-7]{2}|[0-7]{1,2})|(.))", _unescape, token[1:-1])


def _unescape(escape: re.Match[str]) -> str:
    """Return the character for `escape`, whose groups are octal digits or one character."""
    octal, char = escape.groups()
    return chr(int(octal, 8)) if octal else _ESCAPES.get(char, char)
