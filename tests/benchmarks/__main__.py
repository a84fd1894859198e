"""The benchmarks: python tests/benchmarks [PART ...]. Each part prints a Markdown table."""

import argparse
import platform
import sys
import tempfile
from pathlib import Path

sys.path[1:1] = map(str, Path(__file__).resolve().parents[1:3])

import accuracy  # noqa: E402
import commands  # noqa: E402
import peers  # noqa: E402
from tables import Tables  # noqa: E402

PARTS = {
    "peers": peers.workloads,
    "others": peers.other_inputs,
    "shapes": peers.awkward_shapes,
    "commands": commands.every_command,
    "course": commands.course,
    "limits": commands.limits,
    "accuracy": accuracy.accuracy,
    "rare": accuracy.rare_classes,
}

parser = argparse.ArgumentParser("python tests/benchmarks", description=__doc__)
parser.add_argument(
    "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)} (default: all)"
)
chosen = parser.parse_args().parts or PARTS
if unknown := set(chosen) - set(PARTS):
    parser.error(f"no part {unknown.pop()}")
print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
with tempfile.TemporaryDirectory() as folder:
    tables = Tables(Path(folder))
    for part in chosen:
        print(f"\n## {part}\n")
        PARTS[part](tables)
