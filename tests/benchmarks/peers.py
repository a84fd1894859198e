"""dtree against rpart, YDF, Weka and scikit-learn, whole process, in seconds."""

import math
import statistics
import sys
from importlib.util import find_spec

from tables import QUOTED_VALUES
from timing import HERE, dtree, on_one_core, print_row, r_script, seconds, weka


def peer_commands(files, limit):
    """Return each peer's command for two files and any depth, or None if it is not installed."""
    python = [sys.executable, HERE / "python_peer.py"]
    return {
        "rpart": r_script("rpart_peer.R", ["rpart", "data.table"], *files, *limit),
        "YDF": find_spec("ydf") and [*python, "ydf", *files, *limit],
        "scikit-learn": find_spec("sklearn") and [*python, "scikit", *files, *limit],
        "J48": weka("J48 -U -M 1", *files),
        "REPTree": weka(f"REPTree -P -M 1 -L {(limit or [-1])[0]}", *files),
    }


def race(tables, workloads):
    """Print a row for each workload: its title, files, depth, and peers that cannot run it."""
    print_row(
        "Workload", "dtree", "one core", *peer_commands(["", ""], []), "Speed-up", header=True
    )
    ratios = []
    for title, files, depth, unable in workloads:
        if files is None:
            print_row(title, "needs DTREE_REFERENCE")
            continue
        limit = [depth] if depth else []
        command = dtree("run", files[0], *limit, "--test", files[1])
        ours = (
            seconds(command, tables.folder),
            seconds(command, tables.folder, preexec_fn=on_one_core),
        )
        times = [
            "n/a" if name in unable else attempt(command, tables.folder) if command else "absent"
            for name, command in peer_commands(files, limit).items()
        ]
        if measured := [time for time in times if isinstance(time, float)]:
            ratios.append([min(measured) / each for each in ours])
        print_row(title, *ours, *times, f"{ratios[-1][0]:.1f}x" if measured else "")
    if ratios:
        means = "{:.2f}x, and {:.2f}x on one core".format(
            *map(statistics.geometric_mean, zip(*ratios))
        )
        print(f"\nGeometric mean of {len(ratios)} speed-ups: {means}")


def attempt(command, folder):
    try:
        return seconds(command, folder)
    except RuntimeError:
        return "fails"


def workloads(tables):
    generate, numeric = tables.generated, tables.generated(100_000, numeric=20)
    public = ("nursery", "spambase", "waveform5000", "letter")
    race(
        tables,
        [
            ("heart, depth 5", tables.heart(), 5, []),
            *((name, tables.public(f"uci-{name}"), None, []) for name in public),
            ("4,500 x 64 small integers, 10 classes", tables.small_integers(4500, 64), None, []),
            ("20,000 x (10 + 10), 5 classes", generate(20_000, 10, 10, classes=5), None, []),
            ("20,000 x 10 numeric, 20 classes", generate(20_000, 10, classes=20), None, []),
            ("100,000 x 20 nominal", generate(100_000, nominal=20), None, []),
            ("100,000 x 20 numeric, depth 5", numeric, 5, ["J48"]),
            ("100,000 x 20 numeric", numeric, None, []),
        ],
    )


def other_inputs(tables):
    generate = tables.generated
    workloads = {
        "30,000 x (10 + 10), 10% missing": generate(30_000, 10, 10, missing=0.1),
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
            (
                "2,000 x 5,000 sparse",
                tables.sparse(2000, 5000),
                None,
                ["scikit-learn", "rpart", "YDF"],
            ),
        ],
    )
