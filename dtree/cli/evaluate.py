"""`dtree evaluate`: measure a tree on the test set or by cross-validation."""

from argparse import Namespace

from dtree.cli import learning, trees, trials
from dtree.cli.console import Console, table
from dtree.cli.parser import Parser, UsageError
from dtree.cli.score_tables import baseline_table, decimals
from dtree.dataset import Dataset
from dtree.errors import FileError
from dtree.experiments.findings import ranks_usefully
from dtree.experiments.scores import Measurement, Report, measure, standard_error, summarize
from dtree.id3.options import Options
from dtree.id3.splits import quoted
from dtree.readers.data_files import read_new_file
from dtree.readers.new_rows import as_trained
from dtree.tree import DecisionTree, train_quickly


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("dataset [depth] | MODEL --test FILE")
    trials.add_arguments(parser)
    parser.add_json()
    learning.add_arguments(parser)
    parser.add_example("heart --prune --folds 10", "Cross-validate a pruned tree.")
    parser.add_example("model.json --test new.csv", "Measure a saved model on other rows.")


def run(args: Namespace, console: Console) -> None:
    """Print on the `console` the report that `args` ask for."""
    saved = trees.saved_tree(args)
    if saved:
        report = summarize([_measure_saved(saved, args, console)])
    else:
        report = summarize(trials.run_trials(learning.Task(args, console), _learn_and_measure))
    if args.json:
        console.print_json({"folds": args.folds, **report})
        return

    lines = []
    if args.folds:
        lines += [f"{args.folds} folds: rows are pooled, and sizes and AUC are means.", ""]
    lines += [*_accuracy_lines(report), ""]
    lines += [*baseline_table(report), ""]
    lines += [*_confusion_lines(report), ""]
    lines += _tree_lines(report)

    metric = saved.options.metric if saved else args.metric or "accuracy"
    if metric == "accuracy" and report["test"]["correct"] <= report["baseline"]["correct"]:
        usual = quoted(report["baseline"]["label"])
        advice = _advice(report, saved, args.auto)
        lines += ["", f"This tree is no better than always answering {usual}{advice}."]
    console.print_lines(lines)


def _learn_and_measure(
    train: Dataset, options: Options, read_test: trials.TestReader
) -> Measurement:
    """Learn a tree from `train` with these `options`, and return its measurement.

    `read_test` is given the schema that the tree needs, and returns the test rows.
    """
    tree = train_quickly(train, options)
    return measure(tree, read_test(tree.needed_schema()))


def _measure_saved(tree: DecisionTree, args: Namespace, console: Console) -> Measurement:
    """Measure a saved `tree` on the test file in `args`, with any notes for the `console`."""
    if args.test is None:
        raise UsageError("a saved model needs --test FILE to be measured on")
    test = read_new_file(args.test, tree.needed_schema(), learning.read_options(args), scored=True)
    console.note(*test.notes)
    test_classes = set(test.classes()) - {None}
    if test_classes and test_classes.isdisjoint(tree.target.values):
        cause = f"the tree knows no class in it; {as_trained(tree.target)}"
        raise FileError(args.test, None, cause)
    return measure(tree, trials.scorable(test))


def _advice(report: Report, saved: DecisionTree | None, auto: bool) -> str:
    """Say what might help a tree that is no better than the baseline.

    Args:
        report: The tree's scores.
        saved: The tree, if it is a saved model.
        auto: Whether it was learned with --auto.

    Returns:
        A clause to end a sentence with, or "" if nothing is likely to help.
    """
    if saved and saved.options.leaf_cost == 0:  # Tuning sets a leaf cost, so this is untuned.
        return "; try dtree train"
    if not saved and not auto:
        return "; try --auto"
    if ranks_usefully(report):  # The tree is tuned and sees a pattern, but its labels hide that.
        return "; try learning it with --metric balanced-accuracy"
    return ""


def _accuracy_lines(report: Report) -> list[str]:
    """Return the training and test accuracy in `report`, and how far the latter may be off."""
    rows: list[list[object]] = [["", "accuracy", "error", "correct", "rows"]]
    for title, score in (("Training", report["train"]), ("Test", report["test"])):
        accuracy = decimals(score["accuracy"])
        error = decimals(score["error"])
        rows.append([title, accuracy, error, score["correct"], score["rows"]])
    noise = standard_error(report["test"]["accuracy"], report["test"]["rows"])
    return [*table(rows), f"One standard error of the test accuracy is {noise:.3f}."]


def _confusion_lines(report: Report) -> list[str]:
    """Return the confusion matrix in `report`, with each class's precision, recall and F1."""
    names = [quoted(name) for name in report["classes"]]
    rows: list[list[object]] = [["", *names, "precision", "recall", "F1"]]
    for name, counts in zip(report["classes"], report["confusion"]):
        shares = [decimals(report[key][name]) for key in ("precision", "recall", "f1")]
        rows.append([quoted(name), *counts, *shares])
    return ["Test rows by true class (down) and prediction (across):", *table(rows)]


def _tree_lines(report: Report) -> list[str]:
    """Return the tree's size in `report`, and the importance of the attributes that it uses."""
    nodes = _count_text(report["nodes"])
    leaves = _count_text(report["leaves"])
    depth = _count_text(report["depth"])
    lines = [f"Tree: {nodes} nodes, {leaves} leaves, depth {depth}"]
    rows = []
    for name, share in report["importance"].items():
        if share > 0:
            rows.append([quoted(name), decimals(share)])
    if rows:
        lines += ["", "Attribute importance, as a share of the tree's information gain:"]
        lines += table(rows)
    return lines


def _count_text(count: float) -> str:
    """Return a `count`, which over folds is a mean, with one decimal if it needs it."""
    return f"{count:.1f}".removesuffix(".0")
