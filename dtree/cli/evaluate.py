"""`dtree evaluate`: measure a tree on the test set or by cross-validation."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from dtree.cli import console, learning, trees, trials
from dtree.cli.parser import Parser, UsageError
from dtree.dataset import Dataset
from dtree.errors import FileError
from dtree.experiments.scores import Measurement, measure, standard_error, summarize
from dtree.id3.splits import quoted
from dtree.readers.loading import open_table, read_later_table
from dtree.readers.new_rows import as_trained
from dtree.tree import DecisionTree, train_quickly


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in a parser."""
    parser.set_usage("dataset [depth] | MODEL --test FILE")
    trials.add_arguments(parser)
    parser.add_json()
    learning.add_arguments(parser)


def run(args: Namespace) -> None:
    """Print the report that the arguments ask for."""
    saved = trees.saved_tree(args)
    report = summarize([_measure_saved(saved, args)] if saved else _measure_learned(args))
    if args.json:
        console.print_json({"folds": args.folds, **report})
        return
    if args.folds:
        console.print_lines(
            [f"{args.folds} folds: rows are pooled, and sizes and AUC are means.", ""]
        )
    console.print_lines(_lines(report))
    metric = saved.options.metric if saved else args.metric or "accuracy"
    if report["test"]["correct"] <= report["baseline"]["correct"] and metric == "accuracy":
        advice = "--metric balanced-accuracy" if args.auto else "dtree train" if saved else "--auto"
        usual = quoted(report["baseline"]["label"])
        console.print_lines(
            ["", f"This tree is no better than always answering {usual}; try {advice}."]
        )


def _measure_saved(tree: DecisionTree, args: Namespace) -> Measurement:
    """Return the measurement of a saved tree on the test file in the arguments."""
    if args.test is None:
        raise UsageError("a saved model needs --test FILE to be measured on")
    schema, options = tree.needed_schema(), learning.read_options(args)
    test = read_later_table(open_table(args.test, options, schema), schema, options, scored=True)
    console.note(*test.notes)
    if (found := set(test.classes()) - {None}) and found.isdisjoint(tree.target.values):
        cause = f"the tree knows no class in it; {as_trained(tree.target)}"
        raise FileError(args.test, None, cause)
    return measure(tree, trials.scorable(test))


def _measure_learned(args: Namespace) -> list[Measurement]:
    """Return the measurement of each tree that is learned from the data set in the arguments."""
    task = learning.Task(args)

    def trial(train: Dataset, read_test: trials.TestReader) -> Measurement:
        """Return the measurement of the tree for some training rows, on their test rows."""
        tree = train_quickly(train, task.options(train))
        return measure(tree, read_test(tree.needed_schema()))

    return trials.run_trials(task, trial)


def score_lines(report: dict[str, Any]) -> list[str]:
    """Return a report's test scores beside those of the baseline, the majority class."""
    classes = sum(recall is not None for recall in report["recall"].values())
    rows = [
        ("accuracy", report["test"]["accuracy"], report["baseline"]["accuracy"]),
        ("balanced accuracy", report["balanced_accuracy"], 1 / classes),
        ("AUC", report["auc"], report["auc"] and 0.5),
    ]
    heading = ["", "tree", f"baseline (always {quoted(report['baseline']['label'])})"]
    return console.table([heading, *([name, *map(_decimals, both)] for name, *both in rows)])


def _lines(report: dict[str, Any]) -> Iterator[str]:
    """Yield a report as lines of text."""
    scores: list[list[object]] = [["", "accuracy", "error", "correct", "rows"]]
    for title, score in (("Training", report["train"]), ("Test", report["test"])):
        shares = map(_decimals, (score["accuracy"], score["error"]))
        scores.append([title, *shares, score["correct"], score["rows"]])
    yield from console.table(scores)
    noise = standard_error(report["test"]["accuracy"], report["test"]["rows"])
    yield f"One standard error of the test accuracy is {noise:.3f}."
    yield ""
    yield from score_lines(report)

    yield ""
    yield "Test rows by true class (down) and prediction (across):"
    confusion: list[list[object]] = [
        ["", *map(quoted, report["classes"]), "precision", "recall", "F1"]
    ]
    for name, counts in zip(report["classes"], report["confusion"]):
        shares = map(_decimals, (report[key][name] for key in ("precision", "recall", "f1")))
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
    """Return a share to three decimals, or "n/a" if there is none."""
    return "n/a" if share is None else f"{share:.3f}"
