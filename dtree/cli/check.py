"""`dtree check`: judge submitted trees, or find the smallest table that a program fails."""

import os
from argparse import Namespace
from glob import glob

from dtree import progress
from dtree.cli import learning
from dtree.cli.console import Console
from dtree.cli.parser import Parser, UsageError
from dtree.cli.run_options import add_run_options
from dtree.grading.trees.checker import Checker
from dtree.grading.trees.faults import read_submitted
from dtree.grading.trees.verdict import Verdict


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("(dataset [depth] --tree FILE... | --run FOLDER)")
    add = parser.add_argument
    explanation = "the submitted trees; a .labels file beside one is checked too"
    add("--tree", nargs="+", action="extend", metavar="FILE", help=explanation)
    explanation = "run the folder's run_dtree.py, with your rights, on small tables"
    add("--run", metavar="FOLDER", help=explanation)
    parser.add_json()
    add_run_options(parser)
    learning.add_arguments(parser, pruning=False)
    parser.add_example("--run .", "Show the smallest table on which your program goes wrong.")
    parser.add_example("heart 5 --tree output/heart.tree", "Check a tree and the labels beside it.")


def run(args: Namespace, console: Console) -> int:
    """Print on the `console` the verdict that `args` ask for. Return 1 for a fault, or else 0."""
    if args.run is not None:
        from dtree.cli.check_program import check_program

        return check_program(args, console)
    if not args.tree:
        raise UsageError("--tree must name the files to check, or --run the folder of a program")
    if args.tree[-1].isdigit() and not os.path.exists(args.tree[-1]):
        raise UsageError("the depth must come before --tree")
    return _check_trees(args, console)


def checker_for(args: Namespace, console: Console) -> Checker:
    """Return the checker for the data set and options in `args`. Notes go to the `console`."""
    task = learning.Task(args, console)
    train = task.training_set()
    return Checker(train, task.options(train), task.files.test_set, args.thresholds is not None)


def _check_trees(args: Namespace, console: Console) -> int:
    """Print on the `console` the verdict on each tree in `args`. Return 1 for a fault, or 0."""
    paths = [path for pattern in args.tree for path in _expanded(pattern)]
    checker = checker_for(args, console)
    lines = []
    entries = []
    for step in progress.steps("checking", len(paths)):
        tree_path = paths[step]
        labels_path = os.path.splitext(tree_path)[0] + ".labels"
        labels = read_submitted(labels_path) if os.path.exists(labels_path) else None
        verdict = checker.judge(read_submitted(tree_path), labels)
        if len(paths) > 1:
            lines.append(verdict.summary(tree_path, labels_path))
        else:
            lines += verdict.lines(tree_path, labels_path)
        entries.append(_as_json(verdict, tree_path, labels_path))

    passed = all(entry["ok"] for entry in entries)
    if args.json:
        console.print_json({"ok": passed, "files": entries})
    else:
        console.print_lines(lines)
    return 0 if passed else 1


def _expanded(pattern: str) -> list[str]:
    """Return the paths that `pattern` stands for. Windows leaves wildcards to the program."""
    if os.path.exists(pattern):
        return [pattern]
    return sorted(glob(pattern)) or [pattern]


def _as_json(verdict: Verdict, tree_path: str, labels_path: str) -> dict[str, object]:
    """Return the JSON for a `verdict` on the files at `tree_path` and `labels_path`."""
    source = labels_path if verdict.labels_checked else tree_path
    faults = [
        {"file": source, "line": fault.line, "kind": fault.kind, "message": fault.message}
        for fault in verdict.faults
    ]
    return {
        "file": tree_path,
        "ok": not verdict.faults,
        "labels_checked": verdict.labels_checked,
        "has_right_labels": verdict.has_right_labels,
        "faults": faults,
        "reading": verdict.reading,
        "slip": f"{verdict.slip.name}: {verdict.slip.advice}" if verdict.slip else None,
    }
