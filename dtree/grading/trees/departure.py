"""The arithmetic at the first node where a submitted tree departs from a right one."""

from dtree.explaining.by_hand import WorkedNode, work_split
from dtree.grading.trees.verdict import Verdict

_ABOUT_THE_CHOICE = ("split", "threshold", "early-stop")  # Kinds of fault.


def work_first_fault(verdict: Verdict) -> WorkedNode | None:
    """Return the student's split beside the best one at the first fault in `verdict`.

    Return None if there is no fault, or it is not in a node.
    """
    tree = verdict.tree
    findings = verdict.findings
    if tree is None or findings is None or not verdict.faults:
        return None
    fault = verdict.faults[0]
    if fault.node is None:
        return None

    node = fault.node
    rows = findings.rows[node]
    search = rows.training.varied_search(findings.variant.thresholds)
    splits = []
    if node.split and rows.size > 0 and fault.kind != "counts":
        theirs = tree.splits[node]
        if node in findings.decisions:
            theirs = findings.decisions[node].division.split
        splits.append(work_split(search, rows.row_numbers, theirs, "Your split"))
    if fault.kind in _ABOUT_THE_CHOICE and rows.best:
        best = next(iter(rows.best.values())).split
        splits.append(work_split(search, rows.row_numbers, best, "The best split"))

    path = next(path for visited, path in tree.root.trace() if visited is node)
    return WorkedNode(path, rows.counts, splits)
