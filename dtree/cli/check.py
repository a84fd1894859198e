"""`dtree check`: judge submitted trees."""

import os
from argparse import Namespace
from glob import glob

from dtree import progress
from dtree.cli import console, learning
from dtree.cli.parser import Parser, UsageError
from dtree.grading.trees.checker import Checker
from dtree.grading.trees.faults import read_submitted
from dtree.grading.trees.verdict import Verdict


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in a parser."""
    parser.set_usage("dataset [depth] --tree FILE...")
    explanation = "the submitted trees; a .labels file beside one is checked too"
    parser.add_argument("--tree", nargs="+", action="extend", metavar="FILE", help=explanation)
    parser.add_json()
    learning.add_arguments(parser)


def checker_for(args: Namespace) -> Checker:
    """Return the checker for the data set and options in the arguments."""
    if args.prune or args.auto:
        raise UsageError(
            "dtree cannot judge a tree by --prune or --auto: pruned ties cannot be seen"
        )
    if args.metric or args.smoothing:
        raise UsageError(
            "dtree judges labels by the lab's rule; leave out --metric and --smoothing"
        )
    task = learning.Task(args)
    train = task.training_set()
    return Checker(train, task.options(train), task.files.test_set, args.thresholds is not None)


def run(args: Namespace) -> int:
    """Print the verdict on each file in the arguments. Return 1 if any has a fault, else 0."""
    if not args.tree:
        raise UsageError("--tree must name the files to check")
    if args.tree[-1].isdigit() and not os.path.exists(args.tree[-1]):
        raise UsageError("the depth must come before --tree")
    # Windows' shells leave wildcards to the program.
    paths = [
        path
        for each in args.tree
        for path in [each] * os.path.exists(each) or sorted(glob(each)) or [each]
    ]
    checker, lines, entries = checker_for(args), [], []
    for number in progress.steps("checking", len(paths)):
        tree, labels = paths[number], os.path.splitext(paths[number])[0] + ".labels"
        verdict = checker.judge(
            read_submitted(tree), read_submitted(labels) if os.path.exists(labels) else None
        )
        lines += [verdict.summary(tree, labels)] if len(paths) > 1 else verdict.lines(tree, labels)
        entries.append(_entry(verdict, tree, labels))
    passed = all(entry["ok"] for entry in entries)
    if args.json:
        console.print_json({"ok": passed, "files": entries})
    else:
        console.print_lines(lines)
    return int(not passed)


def _entry(verdict: Verdict, tree: str, labels: str) -> dict[str, object]:
    """Return the JSON for a verdict on the tree and labels with these paths."""
    source = labels if verdict.labels_checked else tree
    return {
        "file": tree,
        "ok": not verdict.faults,
        "labels_checked": verdict.labels_checked,
        "faults": [
            {"file": source, "line": fault.line, "kind": fault.kind, "message": fault.message}
            for fault in verdict.faults
        ],
        "reading": verdict.reading,
        "slip": verdict.slip and f"{verdict.slip.name}: {verdict.slip.advice}",
    }
