"""Reading text files, and replacing files whole or not at all."""

import io
import os
import stat
from collections.abc import Sequence
from typing import NamedTuple

from dtree.errors import FileError

MAX_BYTES = 1_000_000_000
NOT_UTF8 = "this file is not UTF-8; write it again with open(path, 'w', encoding='utf-8')"
UTF8_MARK = b"\xef\xbb\xbf"  # The byte-order mark that Excel and Notepad put first.

_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_PIECE = 1 << 16  # How many characters are read at a time.
# How files that are not plain text begin, in lower case, and what to tell the user.
_OTHER_FORMATS = {
    (b"{\\rtf",): "an RTF document; save it as plain text",
    (b"pk\x03\x04", b"\xd0\xcf\x11"): "a workbook or zip archive; export the table as CSV",
    (b"<!doctype", b"<html", b"<?xml"): "a web page or XML; download the raw file instead",
    (b"%pdf-",): "a PDF document; save it as plain text",
    (b"\x1f\x8b",): "compressed with gzip; unpack it first",
}

_Identity = tuple[int, int] | str

# The files that this process has read, once `protect_inputs` is called. The record belongs to the
# process so that no command can forget to pass one of its inputs on to `replace_files`.
_inputs: set[_Identity] | None = None


class _Replacement(NamedTuple):
    """One ordinary file that is being replaced."""

    path: str  # As the user wrote it, for messages.
    target: str  # The file itself, after following any symbolic links.
    draft: str  # Where the new content is written first.
    backup: str  # Where the old file may wait until all is well.


def protect_inputs() -> None:
    """From now on, refuse to write over any file that has been read."""
    global _inputs
    _inputs = set()


def read_lines(path: str, encoding: str | None) -> list[str]:
    """Return the lines of the file or pipe at `path`, without their line ends.

    Data is in the user's `encoding`. With None, the file is one of ours and must be UTF-8. A byte
    that does not decode is kept as a surrogate, which is harmless in a comment.
    """
    lines = [""]
    try:
        with open(path, "rb") as file:
            status = os.fstat(file.fileno())
            if _inputs is not None and stat.S_ISREG(status.st_mode):
                _inputs.add(_identity(path))
            if status.st_size > MAX_BYTES:
                raise _too_large(path)
            _check_start(path, file.peek(200)[:200], encoding)

            # Reading whole lines, a piece at a time, never holds the file twice in memory.
            text = io.TextIOWrapper(file, encoding or "utf-8", "surrogateescape")
            length = 0
            while piece := text.read(_PIECE) + text.readline(MAX_BYTES - length):
                length += len(piece)
                if length > MAX_BYTES:  # A pipe does not tell its size in advance.
                    raise _too_large(path)
                lines.pop()  # The last piece ended in a line feed, which left an empty line.
                lines.extend(piece.split("\n"))
    except OSError as error:
        raise FileError(path, None, f"cannot read it: {error.strerror}") from None
    except (LookupError, UnicodeError):
        raise FileError(path, None, f"cannot read it as {encoding}; check --encoding") from None
    lines[0] = lines[0].removeprefix("\ufeff")  # The byte-order mark.
    return lines


def read_text(path: str, encoding: str | None = None) -> str:
    """Return what `read_lines` reads from `path` in an `encoding`, joined by line feeds."""
    return "\n".join(read_lines(path, encoding))


def _check_start(path: str, start: bytes, encoding: str | None) -> None:
    """Refuse the file at `path` if its `start` shows that it is not text in the `encoding`."""
    beginning = start.removeprefix(UTF8_MARK).lstrip().lower()
    for signatures, description in _OTHER_FORMATS.items():
        if beginning.startswith(signatures):
            raise FileError(path, 1, f"this file is {description}")

    # UTF-16 and UTF-32 are "wide": they take several bytes even for a plain letter.
    has_utf16_mark = start.startswith(_UTF16_MARKS)
    file_is_wide = has_utf16_mark or b"\0" in start[:4]
    encoding_is_wide = len("a".encode(encoding or "utf-8").removeprefix(UTF8_MARK)) > 1
    if encoding_is_wide or not file_is_wide:
        return
    if encoding is None:
        cause = NOT_UTF8
    elif has_utf16_mark:
        cause = "this file is UTF-16 text; save it as UTF-8, or pass --encoding utf-16"
    else:
        cause = f"this file is not {encoding} text; check --encoding"
    raise FileError(path, 1, cause)


def has_stray_bytes(text: str) -> bool:
    """Return whether `text` holds a byte that `read_text` could not decode."""
    return not text.isascii() and any("\ud800" <= char <= "\udfff" for char in text)


def _identity(path: str) -> _Identity:
    """Return a value that is the same for all the names of the existing file at `path`."""
    status = os.stat(path)
    if status.st_ino == 0:  # Some network and cloud drives do not number their files.
        return os.path.normcase(os.path.realpath(path))
    return status.st_dev, status.st_ino


def replace_files(files: Sequence[tuple[str, bytes]]) -> None:
    """Write `files`, each a path and its bytes, so that either all of them change or none does.

    Each is first written as a draft beside the old file, and the drafts are renamed at the end.
    A symbolic link is followed, and permissions are kept. A stream, such as a pipe or
    /dev/stdout, cannot be replaced, and is simply written to.
    """
    replacements: dict[_Replacement, bytes] = {}
    streams: list[tuple[str, str | int, bytes]] = []
    targets = set()
    for path, content in files:
        if os.path.isdir(path) or not os.path.basename(path):
            raise FileError(path, None, "cannot write it: it is a folder")
        if _inputs and os.path.isfile(path) and _identity(path) in _inputs:
            raise FileError(path, None, "this command also reads that file; name another")
        stream = _stream_at(path)
        if stream is not None:
            streams.append((path, stream, content))
            continue
        target = os.path.realpath(path)
        if target in targets:
            raise FileError(path, None, "this command writes that file twice; name another")
        targets.add(target)
        unused = os.path.join(os.path.dirname(target), f".dtree-{os.urandom(8).hex()}")
        replacements[_Replacement(path, target, unused + ".new", unused + ".old")] = content

    try:
        for replacement, content in replacements.items():
            _write_draft(replacement, content)
        # What goes to a stream cannot be taken back, so it waits until the drafts are safe.
        for path, stream, content in streams:
            _write_stream(path, stream, content)
        _publish(list(replacements))
    finally:
        for replacement in replacements:
            if os.path.exists(replacement.draft):
                _remove(replacement.draft)


def _stream_at(path: str) -> str | int | None:
    """Return what to open if `path` is a stream: a path or a file descriptor. Else return None."""
    if not os.path.exists(path):
        return None
    if not os.path.isfile(path):
        return path
    # After `>> log` in a shell, /dev/stdout is one more name of the ordinary file `log`. Only by
    # writing to the descriptor that the shell opened do we add to that file.
    for descriptor in ("1", "2", os.path.basename(path)):  # The last is for /dev/fd/3 and so on.
        alias = "/dev/fd/" + descriptor
        if os.path.isfile(alias) and _identity(alias) == _identity(path):
            return int(descriptor)
    return None


def _write_stream(path: str, stream: str | int, content: bytes) -> None:
    """Write `content` to the `stream` that `_stream_at` found for `path`."""
    try:
        with open(stream, "wb", closefd=isinstance(stream, str)) as file:
            file.write(content)
    except OSError as error:
        raise _cannot_write(path, error) from None


def _write_draft(replacement: _Replacement, content: bytes) -> None:
    """Write `content` to the draft of a `replacement`, with the permissions of any old file."""
    path, target, draft, _ = replacement
    try:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        with open(draft, "xb") as file:
            if os.path.exists(target):
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            file.write(content)
    except OSError as error:
        raise _cannot_write(path, error) from None


def _publish(replacements: list[_Replacement]) -> None:
    """Rename the drafts of `replacements` to their targets. If one fails, put all of them back."""
    try:
        for path, target, draft, backup in replacements:
            # A single file needs no backup, since renaming either happens whole or fails.
            # But Windows does not rename onto a read-only file, so that one must move aside.
            needs_backup = len(replacements) > 1 or not os.access(target, os.W_OK)
            try:
                if needs_backup and os.path.exists(target):
                    os.replace(target, backup)
                os.replace(draft, target)
            except OSError as error:
                raise _cannot_write(path, error) from None
    except BaseException:  # Ctrl-C too.
        _put_back(replacements)
        raise
    for replacement in replacements:
        if os.path.exists(replacement.backup):
            _remove(replacement.backup)


def _put_back(replacements: list[_Replacement]) -> None:
    """Undo as much of the `replacements` as `_publish` had done when it was stopped."""
    for _, target, draft, backup in replacements:
        was_renamed = not os.path.exists(draft)
        has_backup = os.path.exists(backup)
        # A single file that was renamed with no backup stays, since the old one is gone.
        if was_renamed and (has_backup or len(replacements) > 1):
            _remove(target)
        if has_backup:
            os.replace(backup, target)


def _remove(path: str) -> None:
    """Remove the file at `path`."""
    try:
        os.remove(path)
    except PermissionError:  # Windows does not remove a file while it is read-only.
        os.chmod(path, stat.S_IREAD | stat.S_IWRITE)
        os.remove(path)


def _too_large(path: str) -> FileError:
    """Return the error for a file at `path` that is over the limit."""
    return FileError(path, None, f"the file is over the limit of {MAX_BYTES:,} bytes")


def _cannot_write(path: str, error: OSError) -> FileError:
    """Return what to tell the user of the system's `error` in writing to `path`."""
    cause = f"cannot write it: {error.strerror}"
    if isinstance(error, PermissionError) and os.name == "nt":  # Excel locks what it has open.
        cause += "; if it is open in another program, close it"
    return FileError(path, None, cause)
