"""This checkout against another, such as the last release. A ratio above 1 means slower now."""

from functools import partial

import commands
import peers
from timing import ROOT, dtree, print_row, runs_needed, seconds_once

PEER_PARTS = {
    "peers": peers.workloads,
    "others": peers.other_inputs,
    "shapes": peers.awkward_shapes,
}
PARTS = [*PEER_PARTS, "commands"]


def print_part(part, tables, other_checkout):
    # Each checkout works in its own folder, since it may not read the other's saved models.
    folders = [tables.folder / "other", tables.folder / "this"]
    for folder in folders:
        folder.mkdir(exist_ok=True)
    sides = list(zip([other_checkout, ROOT], folders))

    print_row("Workload", "The other", "This one", "Ratio", header=True)
    if part == "commands":
        compare_commands(tables, sides)
    else:
        PEER_PARTS[part](tables, race=partial(compare_runs, sides=sides))


def compare_runs(tables, workloads, sides):
    """Time `run` on the workloads that are otherwise raced against the peers."""
    for title, files, depth, _ in workloads:
        if files is None:
            print_row(title, "needs DTREE_REFERENCE")
            continue
        train, test = files
        arguments = [train, depth, "--test", test] if depth else [train, "--test", test]
        pair = [dtree("run", *arguments, checkout=checkout) for checkout, _ in sides]
        print_comparison(title, pair, sides)


def compare_commands(tables, sides):
    for input_title, (train, test) in commands.inputs(tables).items():
        other, this = (
            commands.commands_for(train, test, folder, checkout) for checkout, folder in sides
        )
        for title in this:
            print_comparison(f"{input_title}: {title}", [other[title], this[title]], sides)


def print_comparison(title, pair, sides):
    """Time a pair of commands in turn, so that a change in the machine's load falls on both."""
    other_times = []
    these_times = []
    while not other_times or len(other_times) < runs_needed(other_times[0]):
        for times, command, (checkout, folder) in zip([other_times, these_times], pair, sides):
            times.append(seconds_once(command, folder, checkout=checkout))
    ratio = min(these_times) / min(other_times)
    print_row(title, min(other_times), min(these_times), f"{ratio:.2f}")
