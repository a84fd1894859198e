"""`dtree curve`: a learning curve as a table, and as a chart."""

from argparse import Namespace

from dtree.cli import console, learning, trials
from dtree.cli.parser import Parser, UsageError, number_between, positive_integer
from dtree.dataset import Dataset
from dtree.drawing.output import check_format, render
from dtree.experiments import curves
from dtree.experiments.curve_chart import curve_chart
from dtree.files import replace_files


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in a parser."""
    parser.set_usage("dataset [depth] --by depth|min-leaf|min-split|size")
    add = parser.add_argument
    add("--by", choices=[*curves.LIMITS, "size"], default="depth", help="(default: depth)")
    add(
        "--values",
        nargs="+",
        type=_values,
        metavar="N,N",
        help="the values to try; a size is a number of rows, or a share such as 10%% or 0.1",
    )
    add("--repeats", type=positive_integer, metavar="N", help="samples of each size (default: 5)")
    add("--plot", metavar="FILE", help="also draw the curve, in a .svg or .pdf file")
    trials.add_arguments(parser)
    parser.add_json()
    learning.add_arguments(parser)


def _values(text: str) -> list[float]:
    """Return the counts, as integers, and the shares in a comma-separated text."""
    values: list[float] = []
    for word in filter(None, map(str.strip, text.split(","))):
        if word.endswith("%"):
            values.append(number_between(1e-9, 100, "from above 0 to 100", word[:-1]) / 100)
        elif "." in word:
            values.append(number_between(1e-9, 1, "of rows, or a share up to 1", word))
        else:
            values.append(positive_integer(word))
    return values


def run(args: Namespace) -> None:
    """Print, and perhaps draw, the curve that the arguments ask for."""
    values = [value for group in args.values or () for value in group]
    if args.by != "size" and (args.repeats or any(isinstance(each, float) for each in values)):
        raise UsageError("shares in --values, and --repeats, go with --by size")
    if args.plot:
        check_format(args.plot)
    task = learning.Task(args)

    def trial(train: Dataset, read_test: trials.TestReader) -> curves.Trial:
        """Return the runs for one training set, given a way to read its test set."""
        test, options = read_test(train.schema), task.options(train)
        if args.by == "size":
            repeats = args.repeats or curves.REPEATS
            return curves.size_trial(train, test, options, values, args.seed, repeats)
        return curves.limit_trial(train, test, options, args.by, values)

    points = curves.curve(trials.run_trials(task, trial))
    if args.plot:
        chart = curve_chart(points, args.by, task.name)
        replace_files([(args.plot, render(chart, args.plot))])
    if args.json:
        console.print_json({"by": args.by, "points": list(map(_entry, points))})
    else:
        console.print_lines(_table(points, args.by, spread=bool(args.folds) or args.by == "size"))


def _entry(point: curves.Point) -> dict[str, float]:
    """Return all the figures of a point, by name."""
    return {
        "value": point.value,
        "train_accuracy": point.train,
        "test_accuracy": point.test,
        "train_error": round(1 - point.train, 15),
        "test_error": round(1 - point.test, 15),
        "train_sd": point.train_sd,
        "test_sd": point.test_sd,
        "leaves": point.leaves,
    }


def _table(points: list[curves.Point], by: str, spread: bool) -> list[str]:
    """Return the table of points by some limit, with standard deviations if they spread."""
    measure = "error" if by == "min-split" else "accuracy"  # As the points assignment has it.
    keys = [f"train_{measure}", f"test_{measure}", *(("train_sd", "test_sd") if spread else ())]
    rows = [[by, *(key.replace("train", "training").replace("_", " ") for key in keys), "leaves"]]
    for point in points:
        figures = (f"{_entry(point)[key]:.3f}" for key in keys)
        rows.append([str(point.value), *figures, f"{point.leaves:.{int(spread)}f}"])
    return console.table(rows)
