"""The mark for one case. One mistake costs once.

Half is for learning the right tree. The other half is shared by a readable tree, the labels and,
if the program was run, its accuracy line.
"""

import re
from typing import NamedTuple

from dtree.errors import shown
from dtree.grading.marking.cases import Case
from dtree.grading.programs.program import Work
from dtree.grading.trees.checker import Checker
from dtree.grading.trees.faults import Fault
from dtree.grading.trees.labels import label_codes, label_lines
from dtree.grading.trees.other_data import OTHER_DATA
from dtree.grading.trees.verdict import Verdict

UNREADABLE = "unreadable"
NO_FILES = "no files"

_MOST_FAULTS_SHOWN = 10
_LABELS_SHOW_LEARNING = "The labels are those of a right tree, which earns the half for learning."
_COUNTS = re.compile(r"(\d{1,9})(?:\.0)? ?(?:out of|of|/) ?(\d{1,9})(?:\.0)?")  # 35 out of 50
_SHARE = re.compile(r"(?<![\d.])(\d{1,3}(?= ?%)|\d{0,3}\.\d{1,20}) ?(%?)")  # 0.70, or 70%


class Mark(NamedTuple):
    """The outcome of one case.

    Attributes:
        score: From 0 to 1.
        feedback: Lines for the student.
        review: The reasons why a person should look, if any.
        not_learned: Why the half for learning was lost, in a few words, or "" if it was not.
    """

    score: float
    feedback: list[str]
    review: tuple[str, ...] = ()
    not_learned: str = ""


def mark_case(case: Case, work: Work) -> Mark:
    """Return the mark for the `work` that a submission has for `case`."""
    checker = case.checker
    verdict = None if work.tree is None else checker.judge_tree(work.tree)
    feedback = _tree_feedback(case, verdict)

    # Where the text of the tree cannot show what was learned, the labels can.
    if verdict is not None and not verdict.is_misprinted:
        is_readable = True
        learned = not verdict.faults
    else:
        is_readable = False
        learned = checker.are_right_labels(work.labels)
        if learned:
            feedback.append(_LABELS_SHOW_LEARNING)

    # These parts share one half of the mark equally, and learning is the other half.
    complaints = _labels_complaints(case, work, verdict)
    parts = {"a readable tree": is_readable, "the labels": not complaints}
    if work.ending is not None:
        accuracy_complaints = _accuracy_complaints(checker, work, learned)
        parts["the accuracy line"] = not accuracy_complaints
        complaints += accuracy_complaints
    score = 0.5 * sum(parts.values()) / len(parts)
    lost = [part for part, is_earned in parts.items() if not is_earned]
    if learned:
        score += 0.5
    else:
        lost.insert(0, "learning")

    one_line_says_it_all = work.has_no_files or _is_from_other_data(verdict)
    if lost and not one_line_says_it_all:
        feedback += [*complaints, f"Marks were lost for: {', '.join(lost)}."]
    if work.trouble or work.has_no_files:
        feedback += work.last_words()

    not_learned = "" if learned else _why_not_learned(work, verdict)
    return Mark(round(score, 2), feedback, _reasons_for_review(work, verdict), not_learned)


def _tree_feedback(case: Case, verdict: Verdict | None) -> list[str]:
    """Return the lines about the tree for `case`. `verdict` is None if there is no tree."""
    path = case.output_path("tree")
    if verdict is None:
        return [f"{path} is missing"]
    shortened = verdict._replace(faults=verdict.faults[:_MOST_FAULTS_SHOWN])
    return shortened.lines(path, "")


def _reasons_for_review(work: Work, verdict: Verdict | None) -> tuple[str, ...]:
    """Return why a person should look at `work`. `verdict` is None if it has no tree."""
    reasons = []
    if work.trouble:
        reasons.append(work.trouble)
    elif work.ending is not None and work.has_no_files:
        reasons.append(NO_FILES)
    if verdict is not None and verdict.is_misprinted:
        reasons.append(UNREADABLE)
    return tuple(reasons)


def _is_from_other_data(verdict: Verdict | None) -> bool:
    """Return whether there is a `verdict`, and it says that the tree was made from other data."""
    return verdict is not None and any(fault.kind == OTHER_DATA for fault in verdict.faults)


def _why_not_learned(work: Work, verdict: Verdict | None) -> str:
    """Return in a few words why `work` lost the half for learning.

    `verdict` is the verdict on its tree, or None if it has no tree.
    """
    if work.trouble:
        return f"the program {work.trouble}"
    if verdict is None:
        return "there is no tree"
    if _is_from_other_data(verdict):
        return "the tree is made from other data"
    if verdict.is_misprinted:
        return "the tree cannot be read"
    return verdict.faults[0].message


def _labels_complaints(case: Case, work: Work, verdict: Verdict | None) -> list[str]:
    """Check the labels of one case. They may follow from the submitted tree, or from a right one.

    Args:
        case: The case.
        work: The files that the submission has for it.
        verdict: The verdict on its tree, or None if it has no tree.

    Returns:
        Lines that say what is wrong, or an empty list.
    """
    path = case.output_path("labels")
    if work.labels is None:
        return [f"{path} is missing"]
    if isinstance(work.labels, Fault):
        return [f"{path}:{work.labels.line}: {work.labels.message}"]

    complaints = [f"{path}: no right tree gives these labels"]
    if verdict is not None and verdict.tree is not None:
        fault, slip = case.checker.judge_labels(verdict, work.labels)
        if fault is None:
            return []
        complaints = [f"{path}:{fault.line}: {fault.message}"]
        if slip is not None:
            complaints.append(f"Likely slip: {slip.advice}.")
        if not verdict.faults:  # Its own tree is right, so the labels have to be that tree's.
            return complaints
    return [] if case.checker.are_right_labels(work.labels) else complaints


def _accuracy_complaints(checker: Checker, work: Work, learned: bool) -> list[str]:
    """Check that a program printed the accuracy of its own labels.

    Args:
        checker: Has the test rows, and our own labels for them.
        work: What the program wrote and printed.
        learned: Whether it learned a right tree. If so, the accuracy of our labels will do too.

    Returns:
        Lines that say what is wrong, or an empty list.
    """
    assert work.ending
    test = checker.test_set()
    total = len(test.labelled())
    sources = [work.labels] if isinstance(work.labels, str) else []
    if learned:
        sources.append(checker.our_labels())

    allowed = []  # The numbers of correct test rows that it may print.
    for text in sources:
        codes = label_codes(label_lines(text, len(test)), test.target)
        allowed.append(sum(code == truth for code, truth in zip(codes, test.labels)))
    if any(_states_accuracy(work.ending.stdout, correct, total) for correct in allowed):
        return []

    if not allowed:
        return ["With no labels and no right tree, the accuracy line cannot be checked."]
    expected = f"Accuracy: {allowed[0] / max(total, 1):.2f} ({allowed[0]} out of {total} correct)"
    last_line = work.ending.stdout.strip().rpartition("\n")[2]
    return [f"For its labels the program should print {expected!r}, not {shown(last_line)}."]


def _states_accuracy(printed: str, correct: int, total: int) -> bool:
    """Return whether the last accuracy in the `printed` text is `correct` out of `total`.

    The handout's wording is only an example, so the counts or the share may be left out.
    """
    lines = printed.lower().splitlines()
    statements = [line for line in lines if "accuracy" in line or _COUNTS.search(line)]
    if not statements:
        return False
    counts = _COUNTS.search(statements[-1])
    share = _SHARE.search(_COUNTS.sub("", statements[-1]))
    if counts and (int(counts[1]) != correct or int(counts[2]) != total):
        return False
    if share is None:
        return counts is not None

    # It may be rounded or cut off, so it has to be right to its last digit, give or take 1.
    digits, percent_sign = share.groups()
    number = float(digits)
    decimals = min(len(digits.partition(".")[2]), 9)
    exact = correct / max(total, 1)
    if percent_sign or number > 1:
        exact *= 100
    return bool(abs(number - exact) < 10**-decimals)
