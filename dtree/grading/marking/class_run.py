"""Grading a whole class: who has submitted, in what order they run, and what goes wrong for all."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from dtree import parallel, progress
from dtree.grading.marking.one_submission import Grader, Result, TryAlone
from dtree.grading.programs.folders import files_in
from dtree.grading.programs.submission import PROGRAM, SKIPPED, is_zip

_LEAST_CLASS = 3  # With fewer submissions, failing alike says nothing about the setup.


def is_one_submission(top: Path, graded_names: Container[str]) -> bool:
    """Return whether `top` is itself a submission, and not a folder of them.

    A student's folder with one folder in it looks like a class of one. The `graded_names`, which
    are in the gradebook already, tell the two apart.
    """
    if is_zip(top) or (top / "src" / PROGRAM).is_file():
        return True
    if top.name in graded_names and not any(name in graded_names for name in submissions_in(top)):
        return True
    if not (top / PROGRAM).is_file():
        return any(top.glob("output/*.tree"))  # One student's results, without their program.
    # There is a program at the top. But a class's folder may hold a stray program, and a student's
    # folder an old copy. So it is a class only if two or more other entries have work in them.
    files = [file for file in files_in(top, SKIPPED) if file.name == PROGRAM or is_zip(file)]
    entries_with_work = {file.relative_to(top).parts[0] for file in files} - {PROGRAM}
    return len(entries_with_work) < 2


def submissions_in(top: Path) -> dict[str, Path]:
    """Return each folder and zip file in `top`, by the name that it gets in the gradebook."""
    entries = [
        entry
        for entry in sorted(top.iterdir())
        if not entry.name.startswith(".") and entry.name not in SKIPPED
    ]
    submissions = {entry.name: entry for entry in entries if entry.is_dir()}
    for archive in filter(is_zip, entries):
        name = archive.name if archive.stem in submissions else archive.stem
        submissions[name] = archive
    return dict(sorted(submissions.items()))


def grade_class(grader: Grader, submissions: Mapping[str, Path]) -> dict[str, Result]:
    """Return the result that `grader` gives each of the `submissions`, by name.

    Programs run side by side, one to a core. Any that runs out of time is graded again afterwards,
    with the machine to itself.
    """
    names = list(submissions)
    results = {}
    if grader.settings is not None:  # With no settings, no program is run.
        results = _grade_side_by_side(grader, submissions)
    remaining = [name for name in names if name not in results]
    for step in progress.steps("grading one at a time", len(remaining)):
        name = remaining[step]
        results[name] = grader.grade(submissions[name])
    return {name: results[name] for name in names}


def _grade_side_by_side(grader: Grader, submissions: Mapping[str, Path]) -> dict[str, Result]:
    """Return by name the result that `grader` gives those `submissions` that end in time."""
    assert grader.settings
    results = {}
    with ThreadPoolExecutor(parallel.cores()) as pool:
        try:
            jobs = [
                (name, pool.submit(grader.grade, path, is_alone=False))
                for name, path in submissions.items()
            ]
            for step in progress.steps("grading", len(jobs)):
                name, job = jobs[step]
                if not isinstance(job.exception(), TryAlone):
                    results[name] = job.result()
        except BaseException:  # Such as Ctrl-C. The threads then end their programs.
            grader.settings.cancelled.set()
            pool.shutdown(cancel_futures=True)
            raise
    return results


def setup_warning(results: Iterable[Result]) -> str:
    """Return a warning if most of the `results` fail some case alike, or else ""."""
    class_size = 0
    failures = Counter[tuple[str, str]]()
    for result in results:
        class_size += 1
        for title, mark in result.marks.items():
            if mark.not_learned:
                failures[title, mark.not_learned] += 1
    if class_size < _LEAST_CLASS or not failures:
        return ""
    (title, cause), count = failures.most_common(1)[0]
    if count <= class_size / 2:
        return ""
    return (
        f"{count} of {class_size} submissions fail alike on {title} ({cause}), so the setup may be"
        " at fault; read one's feedback, and check --input-dir, --python and --timeout"
    )
