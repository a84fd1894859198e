"""Differences between texts that a person does not see, or does not mean."""

import re

# No-break spaces become spaces. NUL, the byte-order mark and the zero-width space are removed.
_INVISIBLE = str.maketrans("\u00a0\u202f", "  ", "\0\ufeff\u200b")
_QUOTED_AFTER_SPACES = r' +"((?:[^"]|"")*)"\s*'


def without_padding(text: str) -> str:
    """Return `text` without the spaces that a CSV file put after the separator before it.

    Such spaces hide a cell's quotes from ordinary CSV readers, so those quotes go too.

    >>> without_padding(" dry"), without_padding(' "light rain"')
    ('dry', 'light rain')
    """
    if not text.startswith(" "):
        return text
    if quoted := re.fullmatch(_QUOTED_AFTER_SPACES, text):
        return quoted[1].replace('""', '"')
    return text.lstrip(" ")


def tidy(text: str) -> str:
    r"""Return `text` without the differences that a reader cannot see.

    >>> tidy(" light\u00a0rain "), tidy("cafe\u0301") == "caf\u00e9"
    ('light rain', True)
    """
    if '"' in text:
        text = without_padding(text)
    if not text.isascii() or "\0" in text:
        from unicodedata import normalize

        text = normalize("NFC", text.translate(_INVISIBLE))
    return text.strip()


def unwrap(text: str) -> str:
    """Return `text` without any single or double quotes around it."""
    if len(text) > 1 and text[0] in "'\"" and text[-1] == text[0]:
        return text[1:-1]
    return text


def lookalike_key(text: str) -> str:
    """Return `text` without letter case, character width or a final full stop.

    >>> lookalike_key("Yes.") == lookalike_key("yes")
    True
    """
    from unicodedata import normalize

    return normalize("NFKC", text).casefold().removesuffix(".")


def name_key(name: str) -> str:
    """Return what is the same for all the spellings of a column's `name`.

    >>> name_key(' "Total  Spend"'), name_key("# total spend")
    ('total spend', 'total spend')
    """
    bare = unwrap(tidy(name)).removeprefix("# ")  # NumPy writes its header as a comment.
    return " ".join(bare.split()).casefold()


def numbered_names(names: list[str]) -> list[str]:
    """Return `names` with a number added to each repeat, as pandas adds them.

    >>> numbered_names(["age", "other", "other", "other"])
    ['age', 'other', 'other.1', 'other.2']
    """
    taken = set(names)
    last_number: dict[str, int] = {}
    different = []
    for name in names:
        if name not in last_number:
            last_number[name] = 0
            different.append(name)
            continue
        number = last_number[name] + 1
        while f"{name}.{number}" in taken:
            number += 1
        last_number[name] = number
        different.append(f"{name}.{number}")
    return different
