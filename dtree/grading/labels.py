"""Does a submitted .labels file follow from its tree?"""

from collections.abc import Collection
from math import isclose

from dtree.data.dataset import Dataset
from dtree.errors import plural, shown
from dtree.formats.branch_text import same_word, unquoted
from dtree.formats.tree_reader import WrittenNode
from dtree.formats.tree_text import label_text
from dtree.grading.interpret import Decision, Fault
from dtree.grading.positions import Position
from dtree.grading.review import Review
from dtree.grading.rounding import FLOAT_NOISE
from dtree.id3.splits import Split, ThresholdSplit


def label_lines(text: str, rows: int) -> list[str]:
    """Return the lines of a file's text, less blank ones at the end beyond so many rows."""
    lines = text.removesuffix("\n").split("\n") if text else []
    while len(lines) > rows and not lines[-1].strip():
        lines.pop()
    return lines


def says(line: str, label: str | None) -> bool:
    """Return whether a line holds a label."""
    return label is not None and (line == label_text(label) or same_word(unquoted(line), label))


def check_labels(
    lines: list[str], review: Review, test: Dataset, predicts: str = "<="
) -> list[Fault]:
    """Return the faults in lines of labels for the test rows, given the review of a right tree.

    The program predicts by "<=", or by "<", or writes "the truth".
    """
    if len(lines) != len(test):
        message = f"the file has {plural(len(lines), 'label')} for {plural(len(test), 'test row')}"
        return [Fault(min(len(lines), len(test)) + 1, "labels", message)]
    wrong = []
    for row, (nodes, truth) in enumerate(
        zip(_reached(review, test, predicts == "<"), test.classes())
    ):
        # Any class will do for a row that takes an empty branch which the tree leaves out.
        labels = [
            label
            for node in nodes
            for label in ([node.label] if node.is_leaf else test.target.values)
        ]
        if not any(
            says(lines[row], label) for label in ([truth] if predicts == "the truth" else labels)
        ):
            wrong.append((row, nodes[0].line, labels[0]))
    for row, line, label in wrong[:1]:
        message = f"this test row reaches line {line} of your tree, {shown(label)},"
        message += f" not {shown(lines[row])}"
        return [
            Fault(
                row + 1, "labels", f"{message} ({len(wrong)} of {len(lines)} labels do not follow)"
            )
        ]
    return []


def _reached(review: Review, test: Dataset, strict: bool) -> list[list[WrittenNode]]:
    """Return the nodes where each test row may end in a reviewed tree, by < if that is strict.

    There are several where a rounded threshold, or a tie for the largest branch, leaves it open.
    """
    reached: list[list[WrittenNode]] = [[] for _ in range(len(test))]
    pending = [(review.tree.root, set(range(len(test))), True)]
    while pending:
        node, rows, goes_on = pending.pop()
        if node.is_leaf or not goes_on:
            for row in rows:
                reached[row].append(node)
            continue
        decision = review.decisions[node]
        column = test.column(decision.move.split.attribute)
        splits = _as_applied(
            decision, review.positions[node], {column[row] for row in rows}, strict
        )
        routes, gaps = zip(*(split.route(column, rows) for split in splits))
        most = max(child.size for child in node.children)
        for child, *branches in zip(decision.children, *routes):
            if its_rows := set().union(*branches, gaps[0] if child and child.size == most else ()):
                pending.append((child or node, its_rows, child is not None))
    return reached


def _as_applied(
    decision: Decision, position: Position, cells: Collection[float], strict: bool
) -> list[Split]:
    """Return the splits that a decision at a position may apply to test cells, by < if strict."""
    split, data = decision.move.split, position.training.search.data
    if not isinstance(split, ThresholdSplit) or split.operator == "<":
        return decision.extremes
    thresholds = {each.threshold for each in decision.extremes if isinstance(each, ThresholdSplit)}
    if split.threshold in cells:  # Then it matters that (a + b) / 2 can be a little off in floats.
        column = data.column(split.attribute)
        for values in column, [column[row] for row in position.row_numbers]:
            lower = max((value for value in values if value <= split.threshold), default=0)
            upper = min((value for value in values if value > split.threshold), default=0)
            if isclose((lower + upper) / 2, split.threshold, rel_tol=FLOAT_NOISE):
                thresholds.add((lower + upper) / 2)
    return [ThresholdSplit(split.attribute, threshold, strict) for threshold in thresholds]
