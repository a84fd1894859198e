"""The benchmarks: python tests/benchmarks [PART ...]. Each part prints a Markdown table."""

import argparse
import platform
import sys
import tempfile
from pathlib import Path

# The benchmarks import the tests' own modules, and the dtree of this checkout.
TESTS = Path(__file__).resolve().parent.parent
sys.path[1:1] = [str(TESTS), str(TESTS.parent)]

import accuracy  # noqa: E402
import commands  # noqa: E402
import compare  # noqa: E402
import grading  # noqa: E402
import peers  # noqa: E402
import tuning  # noqa: E402
from tables import Tables  # noqa: E402

PARTS = {
    "peers": peers.workloads,
    "others": peers.other_inputs,
    "shapes": peers.awkward_shapes,
    "commands": commands.every_command,
    "course": commands.course,
    "bugs": grading.planted_bugs,
    "lab": grading.whole_lab,
    "limits": commands.limits,
    "accuracy": accuracy.accuracy,
    "estimate": accuracy.printed_estimate,
    "tuned": tuning.quality,
    "train": tuning.speed,
    "cliffs": tuning.awkward_shapes,
}


def main():
    parser = argparse.ArgumentParser("python tests/benchmarks", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)} (default: all)"
    )
    parser.add_argument(
        "--against",
        type=Path,
        metavar="CHECKOUT",
        help=f"time this checkout and another in turn, on the parts {', '.join(compare.PARTS)}",
    )
    arguments = parser.parse_args()
    available = compare.PARTS if arguments.against else PARTS
    for part in arguments.parts:
        if part not in available:
            parser.error(f"choose parts from {', '.join(available)}, not {part}")
    if arguments.against and not (arguments.against / "run_dtree.py").exists():
        parser.error(f"{arguments.against} is not a checkout of dtree")

    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    with tempfile.TemporaryDirectory() as folder:
        tables = Tables(Path(folder))
        for part in arguments.parts or available:
            print(f"\n## {part}\n")
            if arguments.against:
                compare.print_part(part, tables, arguments.against.resolve())
            else:
                PARTS[part](tables)


main()
