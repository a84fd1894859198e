"""Reading text files, and replacing files whole or not at all."""

import io
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from dtree.errors import FileError

MAX_BYTES = 1_000_000_000
NOT_UTF8 = "this file is not UTF-8; write it again with open(path, 'w', encoding='utf-8')"

_PIECE = 1 << 16
_IMPOSTORS = {
    (b"{\\rtf",): "an RTF document; save it as plain text",
    (b"pk\x03\x04", b"\xd0\xcf\x11"): "a workbook or zip archive; export the table as CSV",
    (b"<!doctype", b"<html", b"<?xml"): "a web page or XML; download the raw file instead",
    (b"%pdf-",): "a PDF document; save it as plain text",
    (b"\x1f\x8b",): "compressed with gzip; unpack it first",
}
_inputs: list[os.stat_result] | None = None  # The files read so far, if they are protected.


def protect_inputs() -> None:
    """From now on, refuse to write over any file that has been read."""
    global _inputs
    _inputs = []


def read_text(path: str, encoding: str | None = None) -> str:
    """Return the text of a file or pipe, with every line end as a line feed.

    Data is in the user's encoding. With none, the file is one of ours and must be UTF-8. A byte
    that does not decode is kept as a surrogate, which is harmless in a comment.
    """
    return "".join(_pieces(path, encoding))


def read_lines(path: str, encoding: str) -> list[str]:
    """Return the lines of what `read_text` does, without ever holding it all as one text."""
    lines = [""]
    for piece in _pieces(path, encoding):
        lines[-1:] = piece.split("\n")
    return lines


def _pieces(path: str, encoding: str | None) -> Iterator[str]:
    """Yield what `read_text` returns for a path and an encoding, in pieces of whole lines."""
    too_large = FileError(path, None, f"the file is over the limit of {MAX_BYTES:,} bytes")
    try:
        with open(path, "rb") as file:
            status = os.fstat(file.fileno())
            if _inputs is not None and stat.S_ISREG(status.st_mode):
                _inputs.append(status)
            if status.st_size > MAX_BYTES:
                raise too_large
            _check_start(path, file.peek(200)[:200], encoding)
            text = io.TextIOWrapper(file, encoding or "utf-8", "surrogateescape")
            length = 0
            while piece := text.read(_PIECE) + text.readline(MAX_BYTES - length):
                yield piece if length else piece.removeprefix("\ufeff")
                if (length := length + len(piece)) > MAX_BYTES:  # A pipe does not tell its size.
                    raise too_large
    except OSError as error:
        raise FileError(path, None, f"cannot read it: {error.strerror}") from None
    except (LookupError, UnicodeError):
        raise FileError(path, None, f"cannot read it as {encoding}; check --encoding") from None


def _check_start(path: str, start: bytes, encoding: str | None) -> None:
    """Refuse a file whose first bytes show that it is not text in an encoding."""
    for signatures, what in _IMPOSTORS.items():
        if start.removeprefix(b"\xef\xbb\xbf").lstrip().lower().startswith(signatures):
            raise FileError(path, 1, f"this file is {what}")
    has_mark = start.startswith((b"\xff\xfe", b"\xfe\xff"))
    if (has_mark or b"\0" in start[:4]) and len(
        "a".encode(encoding or "utf-8").strip(b"\xef\xbb\xbf")
    ) == 1:
        cause = f"this file is not {encoding} text; check --encoding"
        if has_mark:
            cause = "this file is UTF-16 text; save it as UTF-8, or pass --encoding utf-16"
        raise FileError(path, 1, cause if encoding else NOT_UTF8)


def has_stray_bytes(text: str) -> bool:
    """Return whether a text holds a byte that `read_text` could not decode."""
    return not text.isascii() and any("\ud800" <= char <= "\udfff" for char in text)


def replace_files(files: Sequence[tuple[str, bytes]]) -> None:
    """Write each path's bytes, so that either all the files change or none does.

    A symbolic link is followed, permissions are kept, and a device or pipe is written to.
    """
    targets = {path: _target(path) for path, _ in files}
    seen = set()
    for path, _ in files:
        if targets[path] and targets[path] in seen:
            raise FileError(path, None, "this command writes that file twice; name another")
        seen.add(targets[path])
    drafts: dict[str, str] = {}
    try:
        for path, content in sorted(files, key=lambda file: not targets[file[0]]):
            with _blaming(path):
                if target := targets[path]:
                    os.makedirs(os.path.dirname(target), exist_ok=True)
                    drafts[path] = _beside(target)
                with open(drafts.get(path, path), "xb" if target else "wb") as file:
                    if target and os.path.exists(target):
                        os.chmod(drafts[path], stat.S_IMODE(os.stat(target).st_mode))
                    file.write(content)
        _publish([(path, draft, targets[path]) for path, draft in drafts.items()])
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            os.remove(draft)


def _target(path: str) -> str:
    """Return the ordinary file that writing to a path should replace, or "" if it is a device."""
    if os.path.isdir(path) or not os.path.basename(path):
        raise FileError(path, None, "cannot write it: it is a folder")
    if os.path.exists(path):
        status = os.stat(path)
        if any(os.path.samestat(status, each) for each in _inputs or ()):
            raise FileError(path, None, "this command also reads that file; name another")
        if not stat.S_ISREG(status.st_mode):
            return ""
    return os.path.realpath(path)


def _beside(target: str) -> str:
    """Return an unused path in the folder of a file."""
    return os.path.join(os.path.dirname(target), f".dtree-{os.urandom(8).hex()}")


def _publish(moves: list[tuple[str, str, str]]) -> None:
    """Move each path's draft to its target. If one of several fails, put the old ones back."""
    backups = {target: _beside(target) for _, _, target in moves if len(moves) > 1}
    try:
        for path, draft, target in moves:
            with _blaming(path):
                if backups and os.path.exists(target):
                    os.replace(target, backups[target])
                os.replace(draft, target)
    except BaseException:
        for _, draft, target in moves if backups else ():
            if os.path.exists(backups[target]):
                os.replace(backups[target], target)
            elif not os.path.exists(draft):
                os.remove(target)
        raise
    for backup in filter(os.path.exists, backups.values()):
        os.remove(backup)


@contextmanager
def _blaming(path: str) -> Iterator[None]:
    """Report a failure of the system as one to write the file at a path."""
    try:
        yield
    except OSError as error:
        raise FileError(path, None, f"cannot write it: {error.strerror}") from None
