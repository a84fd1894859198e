"""A submission's result as its student sees it: a text file, or Gradescope's tests."""

import json
import os
from collections.abc import Container
from pathlib import Path

from dtree.errors import DtreeError, visible
from dtree.grading.marking.one_submission import Result

_START = "Score: "


def feedback_text(result: Result) -> str:
    """Return the feedback file for a `result`."""
    lines = [f"{_START}{result.score:g} of {len(result.marks)}", *result.remarks]
    for title, mark in result.marks.items():
        lines += ["", f"{title}: {mark.score:g} of 1"]
        lines += [f"  {line}" for line in mark.feedback]
    if result.smallest:
        lines += ["", *result.smallest]
    return "".join(visible(line) + "\n" for line in lines)


def gradescope_tests(result: Result, secret_titles: Container[str]) -> list[dict[str, object]]:
    """Return a `result` as Gradescope's tests. Those with `secret_titles` are hidden for now."""
    wrong_titles = [title for title, mark in result.marks.items() if mark.not_learned]
    tests = []
    for title, mark in result.marks.items():
        lines = [*result.remarks, *mark.feedback]
        # The smallest failing table is shown once, with the first case that went wrong.
        if result.smallest and title == wrong_titles[0]:
            lines += ["", *result.smallest]
        test = {
            "name": title,
            "score": mark.score,
            "max_score": 1,
            "output": "\n".join(map(visible, lines)),
            "visibility": "after_published" if title in secret_titles else "visible",
        }
        tests.append(test)
    return tests


def require_feedback_or_nothing(path: Path) -> None:
    """Raise an error if there is a file at `path`, unless it is feedback from an earlier run."""
    if os.path.lexists(path) and not _text_at(path).startswith(_START):
        raise DtreeError(f"{path}: feedback would overwrite this; name another folder with -o")


def require_results_or_nothing(path: Path) -> None:
    """Raise an error if there is a file at `path`, unless it is empty or Gradescope's results."""
    if not path.is_file() or path.stat().st_size == 0:
        return
    try:
        earlier = json.loads(_text_at(path))
    except (ValueError, RecursionError):
        earlier = None
    if not isinstance(earlier, dict) or "tests" not in earlier:
        raise DtreeError(f"{path}: --gradescope would overwrite this; name another file")


def _text_at(path: Path) -> str:
    """Return the text at `path`, or "" if it is no ordinary file."""
    return path.read_text("utf-8", "replace") if path.is_file() else ""
