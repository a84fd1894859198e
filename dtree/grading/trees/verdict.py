"""The verdict on one submitted tree and its labels, and how it is worded."""

from typing import NamedTuple

from dtree.errors import plural
from dtree.grading.trees.faults import Fault
from dtree.grading.trees.slips import SWAPPED, Slip
from dtree.grading.trees.submitted_tree import SubmittedTree
from dtree.grading.trees.tree_check import Findings

_RIGHT_LABELS = "The labels are those of a right tree, so only its printing needs a look."


class Verdict(NamedTuple):
    """What was found in a tree and its labels.

    Attributes:
        faults: What is wrong. With none, the tree and any labels are right.
        reading: How a right tree differs from ours, if it does.
        slip: A known mistake that explains all the faults.
        labels_checked: Whether the tree is right and has labels. Any faults are then the labels'.
        has_right_labels: Whether the tree is misprinted, but a right one gives its labels.
        tree: The tree, if it could be read.
        findings: What the check of its nodes found.
    """

    faults: list[Fault]
    reading: str | None = None
    slip: Slip | None = None
    labels_checked: bool = False
    has_right_labels: bool = False
    tree: SubmittedTree | None = None
    findings: Findings | None = None

    @property
    def is_misprinted(self) -> bool:
        """Return whether all that is known to be wrong is how the tree is written."""
        if self.slip is not None and self.slip.name == SWAPPED.name:
            return True
        return bool(self.faults) and all(fault.is_misprint for fault in self.faults)

    def lines(self, tree_path: str, labels_path: str) -> list[str]:
        """Return the verdict as text, for the files at `tree_path` and `labels_path`."""
        if not self.faults:
            line = f"{tree_path}: ok"
            if self.labels_checked:
                line += ", and so are its labels"
            if self.reading:
                line += f" (reading: {self.reading})"
            return [line]

        start = tree_path
        if self.labels_checked:
            start = f"{tree_path}: the tree is right, but {labels_path}"
        lines = [f"{start}:{fault.line}: {fault.message}" for fault in self.faults]
        if self.slip:
            lines.append(f"Likely slip: {self.slip.advice}.")
        if self.has_right_labels:
            lines.append(_RIGHT_LABELS)
        return lines

    def summary(self, tree_path: str, labels_path: str) -> str:
        """Return the verdict in one line, for the files at `tree_path` and `labels_path`."""
        lines = self.lines(tree_path, labels_path)
        summary = lines[0]
        if len(self.faults) > 1:
            summary += f" (and {plural(len(self.faults) - 1, 'more fault')})"
        # Remarks follow the line of each fault, or the one line that says "ok".
        remarks = lines[max(len(self.faults), 1) :]
        if remarks:
            summary += ". " + " ".join(remarks)
        return summary
