"""`dtree evaluate`: measure a tree on the test set or by cross-validation."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from dtree.cli import console, learning, trials
from dtree.cli.parser import Parser
from dtree.data.dataset import Dataset
from dtree.experiments.scores import Measurement, measure, standard_error, summarize
from dtree.id3.splits import quoted
from dtree.tree import train_quickly


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("dataset [depth]")
    trials.add_arguments(parser)
    parser.add_json()
    learning.add_arguments(parser)


def run(args: Namespace) -> None:
    """Print the report that `args` ask for."""
    task = learning.Task(args)

    def trial(train: Dataset, read_test: trials.TestReader) -> Measurement:
        """Return the measurement of the tree for some training rows, on their test rows."""
        tree = train_quickly(train, task.options(train))
        return measure(tree, read_test(tree.needed_schema()))

    report = summarize(trials.run_trials(task, trial))
    if args.json:
        console.print_json({"folds": args.folds, **report})
        return
    if args.folds:
        heading = (
            f"{args.folds} folds of {task.files.paths.train}: rows are pooled, and sizes are means."
        )
        console.print_lines([heading, ""])
    console.print_lines(_lines(report))


def _lines(report: dict[str, Any]) -> Iterator[str]:
    """Yield the `report` as text."""
    scores: list[list[object]] = [["", "accuracy", "error", "correct", "rows"]]
    for title, score in (("Training", report["train"]), ("Test", report["test"])):
        shares = map(_decimals, (score["accuracy"], score["error"]))
        scores.append([title, *shares, score["correct"], score["rows"]])
    yield from console.table(scores)
    noise = standard_error(report["test"]["accuracy"], report["test"]["rows"])
    yield f"One standard error of the test accuracy is {noise:.3f}."

    yield ""
    yield "Test rows by true class (down) and prediction (across):"
    confusion: list[list[object]] = [["", *map(quoted, report["classes"]), "precision", "recall"]]
    for name, counts in zip(report["classes"], report["confusion"]):
        shares = map(_decimals, (report["precision"][name], report["recall"][name]))
        confusion.append([quoted(name), *counts, *shares])
    yield from console.table(confusion)

    sizes = (f"{report[key]:.1f}".removesuffix(".0") for key in ("nodes", "leaves", "depth"))
    yield ""
    yield "Tree: {} nodes, {} leaves, depth {}".format(*sizes)
    used = [
        [quoted(name), _decimals(share)] for name, share in report["importance"].items() if share
    ]
    if used:
        yield ""
        yield "Attribute importance, as a share of the tree's information gain:"
        yield from console.table(used)


def _decimals(share: float | None) -> str:
    """Return `share` to three decimals, or "n/a" if there is none."""
    return "n/a" if share is None else f"{share:.3f}"
