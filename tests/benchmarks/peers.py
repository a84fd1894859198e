"""dtree against Weka and scikit-learn, whole process, in seconds."""

import math
import statistics
import sys
from importlib.util import find_spec
from pathlib import Path

from tables import QUOTED_VALUES
from timing import dtree, print_row, seconds, weka


def race(tables, workloads):
    """Print a row for each workload: its title, files, depth, and peers that cannot run it."""
    print_row("Workload", "dtree", "scikit-learn", "J48", "REPTree", "Speed-up", header=True)
    ratios = []
    for title, files, depth, unable in workloads:
        if files is None:
            print_row(title, "needs DTREE_REFERENCE", "", "", "", "")
            continue
        limit = [depth] if depth else []
        scikit = [sys.executable, Path(__file__).with_name("scikit_peer.py"), *files, *limit]
        commands = {
            "scikit-learn": find_spec("sklearn") and find_spec("pandas") and scikit,
            "J48": weka("J48 -U -M 1", *files),
            "REPTree": weka(f"REPTree -P -M 1 -L {depth or -1}", *files),
        }
        ours = seconds(dtree("run", files[0], *limit, "--test", files[1]), tables.folder)
        times = [
            "n/a" if name in unable else attempt(command, tables.folder) if command else "absent"
            for name, command in commands.items()
        ]
        if measured := [time for time in times if isinstance(time, float)]:
            ratios.append(min(measured) / ours)
        print_row(title, ours, *times, f"{ratios[-1]:.1f}x" if measured else "")
    return ratios


def attempt(command, folder):
    try:
        return seconds(command, folder)
    except RuntimeError:
        return "fails"


def nine_workloads(tables):
    numeric = tables.generated(100_000, numeric=20)
    public = ("nursery", "spambase", "waveform5000", "letter")
    ratios = race(
        tables,
        [
            ("heart, depth 5", tables.heart(), 5, []),
            *((name, tables.public(f"uci-{name}"), None, []) for name in public),
            (
                "20,000 x (10 + 10), 5 classes",
                tables.generated(20_000, 10, 10, classes=5),
                None,
                [],
            ),
            ("100,000 x 20 nominal", tables.generated(100_000, nominal=20), None, []),
            ("100,000 x 20 numeric, depth 5", numeric, 5, ["J48"]),
            ("100,000 x 20 numeric", numeric, None, []),
        ],
    )
    if ratios:
        print(
            f"\nGeometric mean of {len(ratios)} speed-ups: {statistics.geometric_mean(ratios):.2f}x"
        )


def other_inputs(tables):
    generate = tables.generated
    workloads = {
        "30,000 x (10 + 10), 10% missing": generate(30_000, 10, 10, missing=0.1),
        "20,000 x 10 numeric, 20 classes": generate(20_000, 10, classes=20),
        "50,000 x 20 skewed": generate(
            50_000, 20, spell=lambda x: f"{math.exp(3 * x) * (x > 0):.3g}"
        ),
        "50,000 x 20, 17 digits": generate(50_000, 20, spell=repr),
        "50,000 x 20 quoted labels": generate(50_000, nominal=20, values=QUOTED_VALUES),
        **{
            name: tables.public(name)
            for name in ("weka-credit-g", "weka-hypothyroid", "uci-mushroom")
        },
    }
    race(tables, [(title, files, None, []) for title, files in workloads.items()])


def awkward_shapes(tables):
    many = [f"v{number}" for number in range(10_000)]
    race(
        tables,
        [
            ("2,000 x 1,000 numeric", tables.generated(2000, 1000), None, []),
            ("10,000 x 10, 100 classes", tables.generated(10_000, 10, classes=100), None, []),
            (
                "50,000 x 6, one with 10,000 values",
                tables.generated(50_000, 5, 1, values=many),
                None,
                ["scikit-learn"],
            ),
            ("5,000 alternating labels", tables.alternating(5000, 2), None, []),
            ("2,000 x 5,000 sparse", tables.sparse(2000, 5000), None, ["scikit-learn"]),
        ],
    )
