"""Showing a student the smallest table that their program fails."""

from collections.abc import Iterator, Sequence

from dtree.errors import plural, shown
from dtree.explaining.by_hand import WorkedNode, work_node
from dtree.formats.tree_text import counts_order
from dtree.grading.programs.smallest import NAME, WRONG_LABELS, Failure, arguments_for
from dtree.grading.programs.submission import PROGRAM
from dtree.grading.tables.header import Header, Row, cell_text, row_text
from dtree.grading.trees.checker import Checker
from dtree.grading.trees.departure import work_first_fault
from dtree.grading.trees.labels import label_lines
from dtree.id3.options import Options

_MOST_TREE_LINES = 40


def failure_json(header: Header, failure: Failure) -> dict[str, object]:
    """Return a `failure` as --json prints it. `header` starts the files of its table."""
    table = failure.table
    return {
        "rows": len(table.train),
        "depth": table.depth,
        "train": header.file_text(table.train),
        "test": header.file_text(table.test),
        "right_labels": table.labels,
        "labels": _their_labels(failure),
        "report": failure_lines(header, failure),
    }


def failure_lines(header: Header, failure: Failure) -> list[str]:
    """Return the report on a `failure`. `header` declares the attributes of its table."""
    table = failure.table
    test = header.dataset(table.test)
    checker = Checker(header.dataset(table.train), Options(table.depth), lambda _: test)
    depth = "no depth limit" if table.depth is None else f"a depth limit of {table.depth}"
    shown_columns = _varying_columns(table.train)

    lines = [f"Your program goes wrong on these {len(table.train)} training rows, with {depth}."]
    if failure.kind != WRONG_LABELS:  # A crash matters more than the table, so it comes first.
        lines += _no_labels_lines(failure)
    if len(shown_columns) < len(header.attributes):
        lines.append("The attributes that are not shown are the same in every row.")
    classes = {header.target.name: [str(row[-1]) for row in table.train]}
    lines += ["", *_table_lines(header, shown_columns, table.train, classes), ""]

    lines += [f"A right tree is this. {counts_order(header.target.values)}", ""]
    lines += [*_indented(str(checker.our_tree).splitlines()), ""]
    if isinstance(failure.work.tree, str):
        their_lines = failure.work.tree.splitlines()[:_MOST_TREE_LINES]
        lines += ["Your program wrote this tree.", "", *_indented(their_lines), ""]

    if failure.kind == WRONG_LABELS:
        lines += _wrong_labels_lines(header, shown_columns, failure)
        lines += _arithmetic_lines(checker, failure)
    return lines + _repeat_lines(header, failure)


def _their_labels(failure: Failure) -> list[str] | None:
    """Return the lines of the labels file in a `failure`, or None if there is none to read."""
    if not isinstance(failure.work.labels, str):
        return None
    return label_lines(failure.work.labels, len(failure.table.test))


def _varying_columns(rows: list[Row]) -> list[int]:
    """Return the positions of the attributes that are not the same in all the `rows`."""
    return [column for column in range(len(rows[0]) - 1) if len({row[column] for row in rows}) > 1]


def _table_lines(
    header: Header, columns: list[int], rows: list[Row], more_columns: dict[str, list[str]]
) -> list[str]:
    """Set out some rows for reading.

    Args:
        header: Has the attributes' names.
        columns: The positions of the attributes to show.
        rows: The rows.
        more_columns: The heading and cells of each column to add on the right.

    Returns:
        The lines, headings first.
    """
    texts = []
    for column in columns:
        texts.append([header.attributes[column].name, *(cell_text(row[column]) for row in rows)])
    texts += [[heading, *cells] for heading, cells in more_columns.items()]
    padded = []
    for cells in texts:
        width = max(map(len, cells))
        padded.append([cell.ljust(width) for cell in cells])
    return _indented(["  ".join(cells).rstrip() for cells in zip(*padded)])


def _no_labels_lines(failure: Failure) -> list[str]:
    """Return the lines that report a `failure` to write one label for each test row."""
    their_labels = _their_labels(failure)
    if their_labels is None:
        complaint = f"It did not write output/{NAME}.labels."
    else:
        test_rows = plural(len(failure.table.test), "test row")
        complaint = f"Its labels file has {plural(len(their_labels), 'line')} for {test_rows}."
    return [complaint, *failure.work.last_words(), ""]


def _wrong_labels_lines(header: Header, columns: list[int], failure: Failure) -> list[str]:
    """Set out the test rows that a program labelled wrongly.

    Args:
        header: The attributes and the class of the table.
        columns: The positions of the attributes to show.
        failure: The table, and what the program made of it.

    Returns:
        A sentence, and a table of those rows with the right label beside the wrong one.
    """
    table = failure.table
    their_labels = _their_labels(failure) or []
    rows = [table.test[number] for number in failure.wrong_rows]
    answers = {
        "right label": [table.labels[number] for number in failure.wrong_rows],
        # `shown` makes any text safe to print, and [1:-1] takes off the quotes that it adds.
        "your label": [shown(their_labels[number])[1:-1] for number in failure.wrong_rows],
    }
    which = "this test row" if len(rows) == 1 else "these test rows"
    title = f"However ties are broken, a right tree labels {which} differently from yours."
    return [title, "", *_table_lines(header, columns, rows, answers), ""]


def _arithmetic_lines(checker: Checker, failure: Failure) -> list[str]:
    """Return the working at the node where the tree in `failure` parts from `checker`'s."""
    tree = failure.work.tree
    verdict = checker.judge_tree(tree) if tree is not None else None
    working = work_first_fault(verdict) if verdict else None
    if verdict and working:
        fault = verdict.faults[0]
        title = f"This is the node where the trees part: {fault.message}."
        return [title, "", *_indented(list(working.lines())), ""]

    if verdict and not verdict.faults:
        return ["Your tree is right, so look at how it is used to label a row.", ""]

    advice = "Your tree could not be read, so compare your own numbers with these."
    working = _last_decision(checker, failure.wrong_rows[0])
    title = "This is the last decision on the test row's way down the right tree."
    return [advice, title, "", *_indented(list(working.lines())), ""]


def _last_decision(checker: Checker, test_row: int) -> WorkedNode:
    """Return the working of the deepest decision that a `test_row` meets in `checker`'s tree."""
    root = checker.our_tree.root
    decisions = [
        node for node, rows in root.visit(checker.test_set()) if node.split and test_row in rows
    ]
    path = next(path for node, path in root.trace() if node is decisions[-1])
    _, working = work_node(checker.training_set().search, root, ", ".join(path))
    return working


def _repeat_lines(header: Header, failure: Failure) -> list[str]:
    """Return how to repeat the run in `failure`, with files that start with `header`."""
    return [
        f"To repeat the run, make two files that start as {header.path} does, down to @data.",
        *_file_lines("train", failure.table.train),
        *_file_lines("test", failure.table.test),
        f"Then run: python {PROGRAM} {' '.join(arguments_for(failure.table))}",
    ]


def _file_lines(part: str, rows: list[Row]) -> Iterator[str]:
    """Yield the instruction to put these `rows` in the file for `part`, train or test."""
    yield f"In input/{NAME}_{part}.arff, add:"
    yield from _indented([row_text(row) for row in rows])


def _indented(lines: Sequence[str]) -> list[str]:
    """Return the `lines` set in from the margin."""
    return [f"    {line}".rstrip() for line in lines]
