"""How well, and how quickly, programs are judged by running them."""

import json
import random
import statistics
import time

import stand_in
from submissions import BUGS, program, second_program, write_files
from timing import dtree, print_row, run

CLASS_SIZE = 200


def check_run(folder, files):
    """Return the seconds that check --run takes on a program, and its smallest failing table."""
    write_files(folder / "one", files)
    start = time.perf_counter()
    printed = run(dtree("check", "--run", "one", "--json"), folder, status=None)
    return time.perf_counter() - start, json.loads(printed)["smallest"]


def planted_bugs(tables):
    """Print how many planted bugs check --run shows, on how many rows, and in what time."""
    honest = [program(*habits) for habits in stand_in.CORRECT] + [second_program()]
    right_runs = [check_run(tables.folder, files) for files in honest]
    wrong_runs = {bug: check_run(tables.folder, files) for bug, files in BUGS.items()}
    rows = [smallest["rows"] for _, smallest in wrong_runs.values() if smallest]
    missed = [bug for bug, (_, smallest) in wrong_runs.items() if not smallest]
    accused = [smallest for _, smallest in right_runs if smallest]

    print_row("check --run", "Result", header=True)
    print_row("bugs shown", f"{len(rows)} of {len(BUGS)}; not {', '.join(missed)}")
    print_row("rows in their tables", f"median {statistics.median(rows):g}, at most {max(rows)}")
    print_row("right programs accused", f"{len(accused)} of {len(honest)}")
    for kind, runs in (("right", right_runs), ("wrong", wrong_runs.values())):
        times = [seconds for seconds, _ in runs]
        summary = f"median {statistics.median(times):.1f}, at most {max(times):.1f}"
        print_row(f"seconds for a {kind} program", summary)


def whole_lab(tables):
    """Print the time to grade the whole lab for a class in which one in four has a bug."""
    chance = random.Random(1)
    for number in range(CLASS_SIZE):
        habits = set(chance.choice(stand_in.CORRECT))
        if number % 4 == 0:
            habits.add(chance.choice(stand_in.SLIPS))
        write_files(tables.folder / "lab" / str(number), program(*habits))

    start = time.perf_counter()
    printed = run(dtree("grade", "lab", "--run", "--json", "-o", "lab_marks"), tables.folder)
    seconds = time.perf_counter() - start
    full_marks = sum(entry["score"] == 9 for entry in json.loads(printed)["submissions"])
    print_row("Job", "Seconds", header=True)
    print_row(f"the whole lab for {CLASS_SIZE}, of whom {full_marks} get full marks", seconds)
