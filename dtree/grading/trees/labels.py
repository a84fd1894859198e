"""Reading a submitted .labels file, and telling whether it follows from the submitted tree."""

from collections.abc import Collection

from dtree.data.attribute import Attribute
from dtree.dataset import Dataset
from dtree.errors import plural, shown
from dtree.formats.branch_text import unquoted
from dtree.formats.tree_reader import WrittenNode
from dtree.grading.trees.faults import Fault
from dtree.grading.trees.submitted_tree import SubmittedTree, find_name
from dtree.grading.trees.tree_check import Findings
from dtree.id3.splits import Split, ThresholdSplit


def label_lines(text: str, row_count: int) -> list[str]:
    """Return the lines of the `text` of a labels file that should have `row_count` of them.

    Blank lines at the end are dropped only while there are too many, since a label may be blank.
    """
    lines = text.removesuffix("\n").split("\n") if text else []
    while len(lines) > row_count and not lines[-1].strip():
        lines.pop()
    return lines


def label_codes(lines: list[str], target: Attribute) -> list[int | None]:
    """Return the code of the class of `target` that each of the `lines` names, or else None."""
    codes: dict[str, int | None] = {}
    for line in set(lines):
        if line in target.codes:
            codes[line] = target.codes[line]
        else:
            codes[line] = find_name(unquoted(line), target.codes)
    return [codes[line] for line in lines]


def label_fault(lines: list[str], ends: list[list[WrittenNode]], test: Dataset) -> Fault | None:
    """Check labels against the tree that should have given them.

    Args:
        lines: The submitted labels.
        ends: The nodes at which each test row may end, from `follow_tree`.
        test: The test rows.

    Returns:
        The first fault, or None if every label follows from the tree.
    """
    if len(lines) != len(test):
        message = f"the file has {plural(len(lines), 'label')} for {plural(len(test), 'test row')}"
        return Fault(min(len(lines), len(test)) + 1, "labels", message)

    wrong_rows = []
    for row, code in enumerate(label_codes(lines, test.target)):
        # A row ends at a decision if its branch is left out. Any class will do for it.
        allowed = [
            code if end.split else find_name(end.label, test.target.codes) for end in ends[row]
        ]
        if code is None or code not in allowed:
            wrong_rows.append(row)
    if not wrong_rows:
        return None

    row = wrong_rows[0]
    end = ends[row][0]
    expected = "a class" if end.split else shown(end.label)
    message = f"this test row reaches line {end.line} of your tree, {expected},"
    message += f" not {shown(lines[row])} ({len(wrong_rows)} of {len(lines)} labels do not follow)"
    return Fault(row + 1, "labels", message)


def follow_tree(
    tree: SubmittedTree, findings: Findings, test: Dataset, strict: bool = False
) -> list[list[WrittenNode]]:
    """Send the test rows down a submitted tree, right or wrong.

    Args:
        tree: The tree.
        findings: What its check found, which tells the thresholds more exactly than its text.
        test: The test rows.
        strict: Whether a value equal to a threshold answers False, as with < for <=.

    Returns:
        The nodes at which each row may end. There are several where a rounded threshold, or a tie
        for the largest branch, leaves its way open.
    """
    ends: list[list[WrittenNode]] = [[] for _ in range(len(test))]
    pending = [(tree.root, set(range(len(test))))]
    while pending:
        node, rows = pending.pop()
        if node.split is None:
            for row in rows:
                ends[row].append(node)
            continue

        # A row goes down every branch to which any of the possible splits sends it.
        column = test.column(tree.splits[node].attribute)
        children = tree.children[node]
        branches: list[set[int]] = [set() for _ in children]
        for split in _possible_splits(tree, findings, node, {column[row] for row in rows}):
            if strict and isinstance(split, ThresholdSplit):
                split = ThresholdSplit(split.attribute, split.threshold, strict=True)
            routes, missing = split.route(column, rows)
            for branch, route in zip(branches, routes):
                branch.update(route)

        # Rows that lack the attribute take the largest branch, or all that tie for largest.
        largest_size = max(child.size for child in node.children)
        for child, branch in zip(children, branches):
            if child is None:  # The branch was left out, so its rows end at this decision.
                for row in branch:
                    ends[row].append(node)
                continue
            if child.size == largest_size:
                branch.update(missing)
            if branch:
                pending.append((child, branch))
    return ends


def _possible_splits(
    tree: SubmittedTree, findings: Findings, node: WrittenNode, test_cells: Collection[float]
) -> list[Split]:
    """List the splits that a student's program may really hold at one decision.

    Args:
        tree: The submitted tree.
        findings: What its check found.
        node: The decision.
        test_cells: The values of the decision's attribute in the test rows that reach it.

    Returns:
        The splits. If the check did not understand the decision, they are the two ends of the range
        of numbers that round to the printed threshold.
    """
    printed = tree.splits[node]
    if node in findings.decisions:
        decision = findings.decisions[node]
        computed = findings.rows[node].as_computed(decision.division.split, test_cells)
        return [*decision.possible_splits, *computed]
    if node.split and isinstance(printed, ThresholdSplit):
        window = tree.windows[node.split.printed]
        return [ThresholdSplit(printed.attribute, end, printed.operator == "<") for end in window]
    return [printed]
