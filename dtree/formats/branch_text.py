"""Working out a node's split from how its branches are written."""

import re
from collections.abc import Sequence

from dtree.data.attribute import Attribute
from dtree.errors import shown
from dtree.id3.splits import ESCAPES, OPPOSITES, Condition, Split, SplitKey, quoted

QUOTED = r"'[^'\\]*(?:\\.[^'\\]*)*'"
_NAME = rf"({QUOTED}\s*|(?!{QUOTED})[^=<]+?)"
_FLOAT = r"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,3})?|inf|infinity)"
_NUMBER = rf"\s*(?:np\.float64\()?({_FLOAT})\)?\s*"
_TRUTH = r"=\s*(true|false)"
_ANSWERS = {
    "true": "True",
    "t": "True",
    "yes": "True",
    "false": "False",
    "f": "False",
    "no": "False",
}
_ANSWER = rf"(?:[=:]*\s*({'|'.join(_ANSWERS)}))?"
_COMPARISON = re.compile(rf"(?i){_NAME}(<=|<|>=|>){_NUMBER}{_ANSWER}")
_IN_BRACKETS = re.compile(r"[(\[]([^=<>]+[<>]=?[^=<>]+)[)\]]([\s=:a-zA-Z]*)")
_EQUALITY = re.compile(rf"(?i){_NAME}=(\s*{QUOTED}\s*|[^'].*?){_TRUTH}")
_VALUE = re.compile(rf"({QUOTED}\s*|[^=]+)=(.+)")
_UNESCAPED = {escape: char for char, escape in ESCAPES.items()}

_Branch = tuple[SplitKey, str, str]  # The question, this branch's answer, a threshold as printed.


class BranchError(ValueError):
    """A branch that cannot be read, at `position` among its siblings."""

    def __init__(self, position: int, cause: str) -> None:
        """Report a cause for the branch at a position."""
        super().__init__(cause)
        self.position = position


class WrittenSplit(Split):
    """A split as a file has it: the `answers` present, in the file's order."""

    def __init__(self, key: SplitKey, answers: Sequence[str], printed: str) -> None:
        """Hold a question's key, its answers, and any threshold as it was printed."""
        name, self.operator, self.operand = key
        self.attribute = Attribute(name)
        self.answers, self.printed = answers, printed

    def conditions(self) -> list[Condition]:
        """Return what each branch knows about the attribute."""
        if self.operator == "each":
            return [Condition("=", answer) for answer in self.answers]
        return [
            super(WrittenSplit, self).conditions()[answer == "False"] for answer in self.answers
        ]

    def branch_names(self) -> list[str]:
        """Return each branch as we would word it."""
        return [f"{self.question()}={quoted(answer)}" for answer in self.answers]


def read_split(texts: Sequence[str]) -> WrittenSplit:
    """Return the split whose branches are written as these texts."""
    branches = [_read_branch(position, text, texts) for position, text in enumerate(texts)]
    key, _, printed = branches[0]
    answers: dict[str, None] = {}
    for position, (its_key, answer, _) in enumerate(branches):
        if its_key != key:
            cause = f"this is not the same test as {shown(texts[0])} above, yet is indented like it"
            raise BranchError(position, cause)
        if answer in answers:
            raise BranchError(position, "this branch is given twice")
        answers[answer] = None
    return WrittenSplit(key, list(answers), printed)


def _read_branch(position: int, text: str, siblings: Sequence[str]) -> _Branch:
    """Return the meaning of a branch's text, given its position among its siblings.

    A bare name may hold > and !, so a>=5 and a!=b compare only beside a<5 and a=b.
    """
    other = siblings[1 - position] if len(siblings) == 2 else "="
    bracketed = _IN_BRACKETS.fullmatch(text)
    if match := _COMPARISON.fullmatch(" ".join(bracketed.groups()) if bracketed else text):
        name, operator, number, truth = match.groups()
        if operator[0] == "<":
            return (
                (unquoted(name), operator, float(number)),
                _ANSWERS[(truth or "true").lower()],
                number,
            )
        if not truth and (operator == ">" or "<" in other.replace(name.strip(), "", 1)[:2].strip()):
            return (unquoted(name), OPPOSITES[operator], float(number)), "False", number
    if match := _EQUALITY.fullmatch(text):
        return (unquoted(match[1]), "=", unquoted(match[2])), match[3].title(), ""
    for unequal, answer in ((text, "False"), (other, "True")):
        name, sign, value = map(str.strip, unequal.partition("!="))
        twin = _VALUE.fullmatch(other if unequal is text else text)
        if sign and twin and (twin[1].strip(), twin[2].strip()) == (name, value):
            return (unquoted(name), "=", unquoted(value)), answer, ""
    if match := _VALUE.fullmatch(text):
        return (unquoted(match[1]), "each", None), unquoted(match[2]), ""
    raise BranchError(position, f"expected a test such as a=b or x<=2.5=True, found {shown(text)}")


def unquoted(text: str) -> str:
    """Return the name, value or label that a text holds, bare or in quotes."""
    text = text.strip()
    if text.startswith("'") and re.fullmatch(QUOTED, text):
        return re.sub(r"\\.", lambda escape: _UNESCAPED.get(escape[0], escape[0]), text[1:-1])
    return text


def same_word(first: str, second: str) -> bool:
    """Return whether two words are one value. True and false may have any letter case."""
    return first == second or first.lower() == second.lower() in ("true", "false")


def find_word(word: str, words: dict[str, int]) -> int | None:
    """Return a word's position among some words, however true or false is spelled."""
    if word in words or word.lower() not in ("true", "false"):
        return words.get(word)
    return next((place for other, place in words.items() if same_word(word, other)), None)
