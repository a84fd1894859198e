"""`dtree curve`: a learning curve as a table, and as a chart."""

from argparse import Namespace

from dtree.cli import learning, trials
from dtree.cli.console import Console, table
from dtree.cli.parser import Parser, UsageError, number_between, positive_integer
from dtree.dataset import Dataset
from dtree.drawing.output import check_format, render
from dtree.experiments import curves
from dtree.experiments.curve_chart import curve_chart
from dtree.files import replace_files
from dtree.id3.options import Options


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("dataset [depth] --by depth|min-leaf|min-split|size")
    add = parser.add_argument
    add(
        "--by",
        choices=[*curves.LIMITS, "size"],
        default="depth",
        help="what changes along the curve (default: depth)",
    )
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
    parser.add_example("diabetes --plot depth.pdf", "Tabulate and draw accuracy by depth.")
    parser.add_example(
        "heart --by size --values 20,50,200", "Learn from samples of 20, 50 and 200 rows."
    )


def _values(text: str) -> list[float]:
    """Return the values in a comma-separated `text`: counts as ints, and shares as floats."""
    values: list[float] = []
    for part in text.split(","):
        word = part.strip()
        if word.endswith("%"):
            percent = number_between(1e-9, 100, "from above 0 to 100", word.removesuffix("%"))
            values.append(percent / 100)
        elif "." in word:
            values.append(number_between(1e-9, 1, "of rows, or a share up to 1", word))
        elif word:
            values.append(positive_integer(word))
    return values


def run(args: Namespace, console: Console) -> None:
    """Print on the `console`, and perhaps draw, the curve that `args` ask for."""
    values = []
    for group in args.values or []:
        values += group
    has_shares = any(isinstance(value, float) for value in values)
    if args.by != "size" and (args.repeats or has_shares):
        raise UsageError("shares in --values, and --repeats, go with --by size")
    if args.plot:
        check_format(args.plot)
    task = learning.Task(args, console)

    def trial(train: Dataset, options: Options, read_test: trials.TestReader) -> curves.Trial:
        """Learn trees from `train` with these `options`, and return their scores.

        `read_test` is given a schema, and returns the test rows.
        """
        test = read_test(train.schema)
        if args.by == "size":
            repeats = args.repeats or curves.REPEATS
            return curves.size_trial(train, test, options, values, args.seed, repeats)
        return curves.limit_trial(train, test, options, args.by, values)

    points = curves.curve(trials.run_trials(task, trial))
    if args.plot:
        chart = curve_chart(points, args.by, task.name)
        replace_files([(args.plot, render(chart, args.plot))])
    if args.json:
        console.print_json({"by": args.by, "points": [_figures(point) for point in points]})
    else:
        averaged = args.folds is not None or args.by == "size"
        console.print_lines(_table(points, args.by, averaged))


def _figures(point: curves.Point) -> dict[str, float]:
    """Return all the figures of a `point`, by name."""
    return {
        "value": point.value,
        "train_accuracy": point.train,
        "test_accuracy": point.test,
        "train_error": round(1 - point.train, 15),  # Or 1 - 0.9 would be 0.09999999999999998.
        "test_error": round(1 - point.test, 15),
        "train_sd": point.train_sd,
        "test_sd": point.test_sd,
        "leaves": point.leaves,
    }


def _table(points: list[curves.Point], by: str, averaged: bool) -> list[str]:
    """Return the lines of a curve's table.

    Args:
        points: The curve.
        by: What changes along it, such as "depth".
        averaged: Whether each point is a mean of several runs, and so has standard deviations.
    """
    if by == "min-split":  # The points assignment tabulates errors.
        headings = {"train_error": "training error", "test_error": "test error"}
    else:
        headings = {"train_accuracy": "training accuracy", "test_accuracy": "test accuracy"}
    if averaged:
        headings.update(train_sd="training sd", test_sd="test sd")

    rows = [[by, *headings.values(), "leaves"]]
    for point in points:
        figures = _figures(point)
        cells = [f"{figures[key]:.3f}" for key in headings]
        leaves = f"{point.leaves:.1f}" if averaged else f"{point.leaves:.0f}"
        rows.append([str(point.value), *cells, leaves])
    return table(rows)
