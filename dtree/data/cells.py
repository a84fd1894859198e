"""One column as the file spells it, on its way to numbers or codes."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Container, Sequence
from itertools import chain

from dtree.data.dataset import Codes, Column, recode
from dtree.data.sheet import STRAY_BYTES, Part, Sheet
from dtree.errors import DtreeError, shown
from dtree.files import has_stray_bytes

NAN = float("nan")


class Cells:
    """The cells of one column. Each distinct spelling is interpreted once."""

    def __init__(self, sheet: Sheet, rows: Sequence[int], place: int, parts: Sequence[Part]):
        """Hold the `parts` read for `rows` from the column at `place` in `sheet`."""
        self.sheet, self.rows, self.place, self.parts = sheet, rows, place, parts
        self.name = sheet.names[place]
        spellings = chain.from_iterable(part[0] for part in parts if isinstance(part, tuple))
        self._texts = {word: sheet.text(word) for word in dict.fromkeys(spellings)}
        # The distinct values, but for those in parts that were read as plain numbers.
        self.texts = [text for text in dict.fromkeys(self._texts.values()) if text is not None]
        self.spelled = all(isinstance(part, tuple) for part in parts)

    def spelled_out(self) -> Cells:
        """Return this column with every part as spellings, reading it again if need be."""
        if self.spelled:
            return self
        return read_cells(self.sheet, self.rows, [self.name], ())[0]

    def tally(self) -> Counter[str]:
        """Return how many cells hold each of `texts`."""
        tally: Counter[str] = Counter()
        for part in self.parts:
            if isinstance(part, tuple):
                for code, count in Counter(part[1]).items():
                    if (text := self._texts[part[0][code]]) is not None:
                        tally[text] += count
        return tally

    def numbers(self) -> Column:
        """Return the column as floats, or fail at the first cell that is not a number."""
        number_of: dict[str | None, float] = {None: NAN}
        for text in self.texts:
            try:
                number_of[text] = self.sheet.number(text)
            except ValueError:
                advice = "" if self.sheet.typed else ", or see --missing, --nominal and --ignore"
                raise self.error(text, f"is not a number; correct it{advice}") from None
            except DtreeError as doubt:
                raise self.error(text, str(doubt)) from None
        column = array("d")
        for part in self.parts:
            if isinstance(part, bytes):
                column.frombytes(part)
            else:
                table = [number_of[self._texts[spelling]] for spelling in part[0]]
                column.fromlist(list(map(table.__getitem__, part[1])))
        return column

    def codes(self, code: Callable[[str | None], int]) -> Codes:
        """Return the column with each value, None if it is missing, replaced by its `code`."""
        for text in filter(has_stray_bytes, self.texts):
            raise self.error(text, STRAY_BYTES)
        code_of = {spelling: code(text) for spelling, text in self._texts.items()}
        pieces = [
            recode(part[1], list(map(code_of.__getitem__, part[0])))
            for part in self.parts
            if isinstance(part, tuple)
        ]
        narrow = [piece for piece in pieces if isinstance(piece, bytes)]
        if len(narrow) == len(pieces) and code(None) < 256:
            return b"".join(narrow)
        return list(chain.from_iterable(pieces))

    def error(self, text: str, complaint: str) -> DtreeError:
        """Return the error that makes `complaint` about the first cell that holds `text`."""
        cells = self.spelled_out()
        holds = cells._texts.__getitem__
        spellings = chain.from_iterable(
            map(part[0].__getitem__, part[1]) for part in cells.parts if isinstance(part, tuple)
        )
        row = min(row for row, spelling in zip(self.rows, spellings) if holds(spelling) == text)
        if has_stray_bytes(text):
            return self.sheet.error(row, STRAY_BYTES)
        return self.sheet.error(row, f"{shown(text)} in column {shown(self.name)} {complaint}")


def read_cells(
    sheet: Sheet, rows: Sequence[int], names: Sequence[str], numeric: Container[str]
) -> list[Cells]:
    """Return the columns `names` for `rows` of `sheet`; those in `numeric` may be numbers."""
    places = {name: place for place, name in enumerate(sheet.names)}
    wanted = set(names)
    parts = sheet.read(rows, [name in numeric or name not in wanted for name in sheet.names])
    return [Cells(sheet, rows, places[name], parts[places[name]]) for name in names]
