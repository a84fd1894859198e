"""Running a measurement once on the test set, or once for each fold."""

from collections.abc import Callable
from typing import TypeVar

from dtree import parallel
from dtree.cli import console
from dtree.cli.learning import Task
from dtree.cli.parser import Parser, UsageError, positive_integer
from dtree.data.dataset import Dataset
from dtree.data.sampling import Division
from dtree.errors import DtreeError

Result = TypeVar("Result")


def add_arguments(parser: Parser) -> None:
    """Add to `parser` the choice of cross-validation."""
    explanation = "cross-validate on the one file, or on the training file of a pair"
    parser.add_argument("--folds", type=positive_integer, metavar="K", help=explanation)


def run_trials(task: Task, measure: Callable[[Dataset, Dataset], Result]) -> list[Result]:
    """Return what `measure` finds on each training and test set of `task`."""
    if task.args.folds is None:
        train, test = task.both_sets()
        if test.labels.count(test.target.missing) == len(test):
            raise DtreeError(
                "no test row has a class to score by; see --test, --test-fraction and --folds"
            )
        return [measure(train, test)]
    if task.args.test or task.args.test_fraction is not None:
        raise UsageError("--folds makes its own test sets; leave out --test and --test-fraction")
    source = task.files
    divisions = source.folds(task.args.folds)
    whole = source.training_set(source.table.rows)  # Any fault or note is about the whole file.

    def trial(division: Division) -> tuple[Result, list[str]]:
        """Return the measurement on one `division`, and its notes."""
        return measure(*source.fold(division)), console.take_notes()

    results = parallel.share("folds", trial, divisions, whole.cells * len(divisions))
    console.note(*whole.notes)
    for fold, (_, notes) in enumerate(results, 1):
        console.note(*(f"fold {fold}: {text}" for text in notes))
    return [result for result, _ in results]
