"""Reading text files, and replacing files whole or not at all."""

import os
from collections.abc import Mapping

from dtree.errors import DtreeError, FileError

MAX_BYTES = 1_000_000_000

_IMPOSTORS = {
    ("{\\rtf",): "an RTF document; save it as plain text",
    ("pk\x03\x04", "\udcd0\udccf\x11"): "a workbook or zip archive; export the table as CSV",
    ("<!doctype", "<html", "<?xml"): "a web page or XML; download the raw file instead",
    ("%pdf-",): "a PDF document; save it as plain text",
    ("\x1f\udc8b",): "compressed with gzip; unpack it first",
    ("\udcff\udcfe", "\udcfe\udcff"): "UTF-16 text; save it as UTF-8, or pass --encoding utf-16",
}


def read_text(path: str, encoding: str = "utf-8") -> str:
    """Return the text of the file `path` in `encoding`, with every line end as a line feed.

    A byte that does not decode is kept as a surrogate, which is harmless in a comment.
    """
    try:
        if os.path.getsize(path) > MAX_BYTES:
            raise FileError(path, None, f"the file is over the limit of {MAX_BYTES:,} bytes")
        with open(path, encoding=encoding, errors="surrogateescape") as file:
            text = file.read().removeprefix("\ufeff")
    except OSError as error:
        raise FileError(path, None, f"cannot read it: {error.strerror}") from None
    except (LookupError, UnicodeError):
        raise FileError(path, None, f"cannot read it as {encoding}; check --encoding") from None
    start = text[:200].lstrip().lower()
    for signatures, what in _IMPOSTORS.items():
        if start.startswith(signatures):
            raise FileError(path, 1, f"this file is {what}")
    if "\0" in start[:4]:
        raise FileError(path, 1, f"this file is not {encoding} text; check --encoding")
    return text


def has_stray_bytes(text: str) -> bool:
    """Return whether `text` holds a byte that `read_text` could not decode."""
    return not text.isascii() and any("\ud800" <= char <= "\udfff" for char in text)


def replace_files(contents: Mapping[str, bytes]) -> None:
    """Write `contents`, the bytes for each path. No file changes until all are on disk."""
    drafts: dict[str, str] = {}
    try:
        for path, content in contents.items():
            if not os.path.isfile(path) and (os.path.exists(path) or not os.path.basename(path)):
                raise DtreeError(f"{path}: cannot write it: it is not an ordinary file")
            folder = os.path.dirname(path) or "."
            os.makedirs(folder, exist_ok=True)
            drafts[path] = os.path.join(folder, f".dtree-{os.urandom(8).hex()}")
            with open(drafts[path], "xb") as file:
                file.write(content)
        try:
            _publish(drafts)
        except KeyboardInterrupt:  # Too late to stop: new files must not stand beside old ones.
            _publish(drafts)
    except OSError as error:
        raise DtreeError(f"{path}: cannot write it: {error.strerror}") from None
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            os.remove(draft)


def _publish(drafts: Mapping[str, str]) -> None:
    """Move the `drafts` that remain, given by final path, into place."""
    for path, draft in drafts.items():
        if os.path.exists(draft):
            os.replace(draft, path)
