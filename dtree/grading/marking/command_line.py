"""The mark for the handout's rules about the command line. Each rule has an equal share."""

import re
from collections.abc import Sequence

from dtree.errors import shown
from dtree.grading.marking.marks import Mark
from dtree.grading.programs.process import TIMED_OUT
from dtree.grading.programs.program import Work

# The first is the one that must give a usage message.
BAD_ARGUMENTS = [[], ["heart", "0"], ["heart", "-1"], ["heart", "abc"], ["no_such_data"]]

_TRACEBACK = re.compile(r'Traceback \(most recent call last\)|File ".*", line \d+')
_USAGE = re.compile(r"(?i)usage|run_dtree|data ?set")


def mark_command_line(refusals: Sequence[Work], ordinary_runs: Sequence[Work]) -> Mark:
    """Return the mark for how a program treats its command line.

    `refusals` are its runs with each of BAD_ARGUMENTS, and `ordinary_runs` those on the cases.
    """
    complaints = []
    for arguments, work in zip(BAD_ARGUMENTS, refusals):
        complaint = _refusal_complaint(work, needs_usage=not arguments)
        if complaint:
            complaints.append(f"`{' '.join(['python run_dtree.py', *arguments])}` {complaint}.")
    complaint = _output_complaint(ordinary_runs)
    if complaint:
        complaints.append(complaint)

    rule_count = len(BAD_ARGUMENTS) + 1
    score = round(1 - len(complaints) / rule_count, 2)
    review = (TIMED_OUT,) if any(work.trouble == TIMED_OUT for work in refusals) else ()
    return Mark(score, complaints or ["ok"], review)


def _refusal_complaint(work: Work, needs_usage: bool) -> str:
    """Return what is wrong with `work`, a run with bad arguments, or "" if nothing is.

    The program must exit with a message. If `needs_usage` is true, that must be a usage message.
    """
    wanted = "should exit with a usage message" if needs_usage else "should exit with a message"
    if work.ending is None or work.trouble == TIMED_OUT:
        return f"{wanted}, but it did not end in time"
    said = (work.ending.stdout + work.ending.stderr).strip()
    last_line = said.rpartition("\n")[2]
    if _TRACEBACK.search(work.ending.stderr):
        return f"{wanted}, but it crashed: {shown(last_line)}"
    if work.tree or work.labels or re.search(r"\d out of \d", said):
        return f"{wanted}, but it went on to learn a tree"
    if not said:
        return f"{wanted}, but it printed nothing"
    if needs_usage and not _USAGE.search(said):
        return f"{wanted}, but it printed only {shown(last_line)}"
    return ""


def _output_complaint(ordinary_runs: Sequence[Work]) -> str:
    """Return how the `ordinary_runs` fall short of printing one line alone, or else "".

    Whether that line is right is marked with each case.
    """
    outputs = [work.ending.stdout.strip() for work in ordinary_runs if work.ending]
    for output in outputs:
        lines = [line for line in output.splitlines() if line.strip()]
        if len(lines) > 1:
            other = next((line for line in lines if "accuracy" not in line.lower()), lines[0])
            return f"Standard output should hold only the accuracy, but it has {shown(other)} too."
    if not any(re.search(r"\d", output) for output in outputs):
        return "Standard output should hold the accuracy, but no run printed it."
    return ""
