"""`dtree check`: judge submitted trees."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import cache

from dtree import progress
from dtree.cli import console, learning
from dtree.cli.parser import Parser, UsageError
from dtree.data.dataset import Dataset
from dtree.errors import FileError, plural
from dtree.files import read_text
from dtree.formats.tree_reader import read_tree
from dtree.grading.check import Checker, Review
from dtree.grading.faults import Fault
from dtree.grading.labels import check_labels

Verdict = tuple[str, list[Fault]]  # The last file that was looked at, and its faults.


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("dataset [depth] --tree FILE...")
    explanation = "the submitted trees; a .labels file beside one is checked too"
    parser.add_argument("--tree", nargs="+", action="extend", metavar="FILE", help=explanation)
    parser.add_json()
    learning.add_arguments(parser)


def run(args: Namespace) -> int:
    """Print the verdict on each file in `args`. Return 1 if any has a fault, else 0."""
    if not args.tree:
        raise UsageError("--tree must name the files to check")
    if args.tree[-1].isdigit() and not os.path.exists(args.tree[-1]):
        raise UsageError("the depth must come before --tree")
    if args.prune or args.auto:
        raise UsageError("check cannot judge --prune or --auto: pruned ties cannot be seen")
    task = learning.Task(args)
    train = task.training_set()
    checker = Checker(train, task.options(train))
    test = cache(lambda: task.files.test_set(train.schema))
    verdicts = [
        _judge(args.tree[number], checker, test)
        for number in (progress.steps("checking", len(args.tree)) if args.tree[1:] else [0])
    ]
    passed = not any(faults for _, faults in verdicts)
    if args.json:
        console.print_json({"ok": passed, "files": list(map(_entry, args.tree, verdicts))})
    else:
        for path, verdict in zip(args.tree, verdicts):
            console.print_lines(_lines(path, verdict, brief=len(verdicts) > 1))
    return int(not passed)


def _judge(path: str, checker: Checker, test: Callable[[], Dataset]) -> Verdict:
    """Return `checker`'s verdict on the tree `path` in `encoding`, and its labels for `test`."""
    labels_path = os.path.splitext(path)[0] + ".labels"
    try:
        root = read_tree(path)
        review = Review(checker, root)
        if review.faults or not os.path.exists(labels_path):
            return path, review.faults
        labels = read_text(path := labels_path)
    except FileError as error:
        return path, [Fault(error.line or 1, "unreadable", error.cause)]
    return path, check_labels(labels, root, review.decisions, test())


def _lines(path: str, verdict: Verdict, brief: bool) -> Iterator[str]:
    """Yield the `verdict` on the tree `path`: every fault, or one line if `brief`."""
    source, faults = verdict
    if not faults:
        yield f"{path}: ok" + (", and so are its labels" if source != path else "")
    start = "" if source == path else f"{path}: the tree is right, but "
    end = f" (and {plural(len(faults) - 1, 'more fault')})" if brief and faults[1:] else ""
    for fault in faults[:1] if brief else faults:
        yield f"{start}{source}:{fault.line}: {fault.message}{end}"


def _entry(path: str, verdict: Verdict) -> dict[str, object]:
    """Return the JSON for the `verdict` on the tree `path`."""
    source, faults = verdict
    entries = [{"file": source, **fault._asdict()} for fault in faults]
    return {"file": path, "ok": not faults, "labels_checked": source != path, "faults": entries}
