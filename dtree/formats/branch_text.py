"""Working out a node's split from how its branches are written in a .tree file."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dtree.data.attribute import Attribute
from dtree.errors import shown
from dtree.id3.splits import ESCAPES, OPPOSITES, Condition, Split, SplitKey, quoted

QUOTED = r"'[^'\\]*(?:\\.[^'\\]*)*'"  # Text in single quotes, in which a backslash escapes.
_NAME = rf"({QUOTED}\s*|(?!{QUOTED})[^=<]+?)"  # An attribute's name, in quotes or bare.
_FLOAT = r"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,3})?|inf|infinity)"
_NUMBER = rf"\s*(?:np\.float64\()?({_FLOAT})\)?\s*"  # 2.5, or np.float64(2.5)
_YES_WORDS = ("true", "t", "yes")
_NO_WORDS = ("false", "f", "no")
_ANSWER = rf"(?:[=:]*\s*({'|'.join(_YES_WORDS + _NO_WORDS)}))?"

_COMPARISON = re.compile(rf"(?i){_NAME}(<=|<|>=|>){_NUMBER}{_ANSWER}")  # x<=2.5=True, or x > 2.5
_IN_BRACKETS = re.compile(r"[(\[]([^=<>]+[<>]=?[^=<>]+)[)\]]([\s=:a-zA-Z]*)")  # (x<=2.5): yes
_EQUALITY = re.compile(rf"(?i){_NAME}=(\s*{QUOTED}\s*|[^'].*?)=\s*(true|false)")  # a=b=True
_IS_MISSING = re.compile(rf"({QUOTED}|[^=<]+) is missing=(True|False)")  # x is missing=True
_VALUE = re.compile(rf"({QUOTED}\s*|[^=]+)=(.+)")  # a=b
_UNESCAPED = {escape: char for char, escape in ESCAPES.items()}


class _Branch(NamedTuple):
    """What the text of one branch means."""

    key: SplitKey  # The question.
    answer: str  # "True", "False" or a nominal value.
    printed: str = ""  # Any threshold, exactly as it was printed.


class BranchError(ValueError):
    """A branch that cannot be read, at `position` among its siblings."""

    def __init__(self, position: int, cause: str) -> None:
        """Report a `cause` for the branch at `position`."""
        super().__init__(cause)
        self.position = position


class WrittenSplit(Split):
    """A split as a file has it, which may lack some branches or have them in another order."""

    def __init__(self, key: SplitKey, answers: Sequence[str], printed: str) -> None:
        """Hold a question's `key`, its `answers` in the file's order, and a `printed` threshold."""
        name, self.operator, self.operand = key
        self.attribute = Attribute(name)
        self.answers = answers
        self.printed = printed

    def conditions(self) -> list[Condition]:
        """Return what each branch knows about the attribute."""
        if self.operator == "each":
            return [Condition("=", answer) for answer in self.answers]
        if_true, if_false = super().conditions()
        return [if_true if answer == "True" else if_false for answer in self.answers]

    def branch_names(self) -> list[str]:
        """Return each branch as dtree would word it."""
        return [f"{self.question()}={quoted(answer)}" for answer in self.answers]


def read_split(texts: Sequence[str]) -> WrittenSplit:
    """Return the split whose branches are written as `texts`, or raise BranchError."""
    branches = [_read_branch(texts, position) for position in range(len(texts))]
    first = branches[0]
    seen = set()
    for position, branch in enumerate(branches):
        if branch.key != first.key:
            cause = f"this is not the same test as {shown(texts[0])} above, yet is indented like it"
            raise BranchError(position, cause)
        if branch.answer in seen:
            raise BranchError(position, "this branch is given twice")
        seen.add(branch.answer)
    return WrittenSplit(first.key, [branch.answer for branch in branches], first.printed)


def _read_branch(texts: Sequence[str], position: int) -> _Branch:
    """Return the meaning of the branch at `position` among the `texts` of a node's branches."""
    text = texts[position]
    sibling = texts[1 - position] if len(texts) == 2 else ""
    branch = (
        _as_comparison(text, sibling)
        or _as_missing(text)
        or _as_equality(text)
        or _as_unequal_pair(text, sibling)
        or _as_value(text)
    )
    if branch is None:
        cause = f"expected a test such as a=b or x<=2.5=True, found {shown(text)}"
        raise BranchError(position, cause)
    return branch


def _as_comparison(text: str, sibling: str) -> _Branch | None:
    """Read `text` as x<=2.5=True, or as x>2.5 beside its `sibling`. Return None if it is not."""
    bracketed = _IN_BRACKETS.fullmatch(text)
    if bracketed:
        text = " ".join(bracketed.groups())
    match = _COMPARISON.fullmatch(text)
    if not match:
        return None
    name, operator, number, word = match.groups()
    if operator in ("<", "<="):
        answer = "False" if word and word.lower() in _NO_WORDS else "True"
        return _Branch((unquoted(name), operator, float(number)), answer, number)
    if word:
        return None
    # A bare name may end in ">", so a>=5 is the value 5 of "a>" unless its sibling is a<5.
    sibling_operator = sibling.replace(name.strip(), "", 1)[:2]
    if operator == ">=" and "<" not in sibling_operator:
        return None
    return _Branch((unquoted(name), OPPOSITES[operator], float(number)), "False", number)


def _as_missing(text: str) -> _Branch | None:
    """Read `text` as x is missing=True. Return None if it is not.

    A table could have a true-or-false column named "x is missing", whose branches would look just
    the same. So both are read as that column, which is all that comparing and drawing need.
    """
    match = _IS_MISSING.fullmatch(text)
    if not match:
        return None
    return _Branch((unquoted(match[1]) + " is missing", "each", None), match[2])


def _as_equality(text: str) -> _Branch | None:
    """Read `text` as a=b=True. Return None if it is not."""
    match = _EQUALITY.fullmatch(text)
    if not match:
        return None
    name, value, word = match.groups()
    return _Branch((unquoted(name), "=", unquoted(value)), word.title())


def _as_unequal_pair(text: str, sibling: str) -> _Branch | None:
    """Read `text` and its `sibling` as a=b and a!=b, in either order. Return None if they are not.

    Both are needed, since a bare name may end in "!".
    """
    for equal, unequal, answer in ((sibling, text, "False"), (text, sibling, "True")):
        name, sign, value = map(str.strip, unequal.partition("!="))
        match = _VALUE.fullmatch(equal)
        if sign and match and match[1].strip() == name and match[2].strip() == value:
            return _Branch((unquoted(name), "=", unquoted(value)), answer)
    return None


def _as_value(text: str) -> _Branch | None:
    """Read `text` as a=b, where each value has a branch. Return None if it is not."""
    match = _VALUE.fullmatch(text)
    if not match:
        return None
    return _Branch((unquoted(match[1]), "each", None), unquoted(match[2]))


def unquoted(text: str) -> str:
    """Return the name, value or label that `text` holds, bare or in quotes."""
    text = text.strip()
    if text.startswith("'") and re.fullmatch(QUOTED, text):
        return re.sub(r"\\.", lambda escape: _UNESCAPED.get(escape[0], escape[0]), text[1:-1])
    return text
