"""dtree against rpart, YDF, Weka and scikit-learn, whole process, in seconds."""

import math
import sys
from importlib.util import find_spec
from statistics import geometric_mean

from tables import QUOTED_VALUES
from timing import HERE, dtree, on_one_core, print_row, r_script, seconds, weka


def peer_commands(files, depth_argument):
    """Return each peer's command for two files and any depth, or None if it is not installed."""
    arguments = [*files, *depth_argument]
    python = [sys.executable, HERE / "python_peer.py"]
    weka_depth = depth_argument[0] if depth_argument else -1
    return {
        "rpart": r_script("rpart_peer.R", ["rpart", "data.table"], *arguments),
        "YDF": [*python, "ydf", *arguments] if find_spec("ydf") else None,
        "scikit-learn": [*python, "scikit", *arguments] if find_spec("sklearn") else None,
        "J48": weka("J48 -U -M 1", *files),
        "REPTree": weka(f"REPTree -P -M 1 -L {weka_depth}", *files),
    }


def race(tables, workloads):
    """Print a row for each workload: its title, files, depth, and peers that cannot run it."""
    peer_names = list(peer_commands(["", ""], []))
    print_row("Workload", "dtree", "one core", *peer_names, "Speed-up", header=True)
    speed_ups = []
    one_core_speed_ups = []
    for title, files, depth, unable in workloads:
        if files is None:
            print_row(title, "needs DTREE_REFERENCE")
            continue
        depth_argument = [depth] if depth else []
        command = dtree("run", files[0], *depth_argument, "--test", files[1])
        ours = seconds(command, tables.folder)
        ours_on_one_core = seconds(command, tables.folder, preexec_fn=on_one_core)

        peer_times = []
        for name, peer_command in peer_commands(files, depth_argument).items():
            if name in unable:
                peer_times.append("n/a")
            else:
                peer_times.append(attempt(peer_command, tables.folder))

        speed_up_text = ""
        measured = [time for time in peer_times if isinstance(time, float)]
        if measured:
            speed_ups.append(min(measured) / ours)
            one_core_speed_ups.append(min(measured) / ours_on_one_core)
            speed_up_text = f"{speed_ups[-1]:.1f}x"
        print_row(title, ours, ours_on_one_core, *peer_times, speed_up_text)

    if speed_ups:
        print(
            f"\nGeometric mean of {len(speed_ups)} speed-ups: {geometric_mean(speed_ups):.2f}x,"
            f" and {geometric_mean(one_core_speed_ups):.2f}x on one core"
        )


def attempt(command, folder):
    """Return a peer's seconds, or a word that says why there are none."""
    if command is None:
        return "absent"
    try:
        return seconds(command, folder)
    except RuntimeError:
        return "fails"


def workloads(tables, race=race):
    generate = tables.generated
    numeric = generate(100_000, numeric=20)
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


def skewed(number):
    """Return the text of an amount like money spent: 0 for half of the rows, and a long tail."""
    return f"{math.exp(3 * number):.3g}" if number > 0 else "0"


def other_inputs(tables, race=race):
    generate = tables.generated
    workloads = {
        "30,000 x (10 + 10), 10% missing": generate(30_000, 10, 10, missing=0.1),
        "50,000 x 20 skewed": generate(50_000, 20, spell=skewed),
        "50,000 x 20, 17 digits": generate(50_000, 20, spell=repr),
        "50,000 x 20 quoted labels": generate(50_000, nominal=20, values=QUOTED_VALUES),
        **{
            name: tables.public(name)
            for name in ("weka-credit-g", "weka-hypothyroid", "uci-mushroom")
        },
    }
    race(tables, [(title, files, None, []) for title, files in workloads.items()])


def awkward_shapes(tables, race=race):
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
