"""Accuracy and leaves over 10 folds: dtree's options against J48's defaults, on the same folds."""

import json
import re
from statistics import mean

from tables import public_file
from timing import dtree, print_row, run, weka

from dtree.data.sampling import folds

# --auto was designed on the first group. The second shows how that carries over.
GROUPS = {
    "20 sets": """
        weka-vote weka-soybean weka-breast-cancer weka-credit-g weka-labor weka-ionosphere
        weka-glass weka-iris weka-diabetes weka-segment-challenge uci-anneal uci-autos uci-zoo
        uci-audiology uci-breast.w uci-car uci-colic uci-credit.a uci-heart.c uci-tic-tac-toe""",
    "12 other sets": """
        weka-hypothyroid weka-unbalanced weka-contact-lenses uci-kr.vs.kp uci-splice uci-arrhythmia
        uci-cylinder.bands uci-bridges.version1 uci-spambase uci-nursery uci-waveform5000
        course-lymph_train""",
}
LEARNERS = ["", "--prune", "--prune --binary --thresholds node-midpoint", "--auto"]


def ours(tables, header, rows, options):
    path, _ = tables.write(header, rows, [])
    command = dtree("evaluate", path, "--folds", 10, "--json", *options.split())
    report = json.loads(run(command, tables.folder))
    return report["test"]["accuracy"], report["leaves"]


def j48(tables, header, rows):
    correct = wrong = leaves = 0
    for division in folds(rows, 10, 1):
        output = run(weka("J48", *tables.write(header, *division)), tables.folder)
        correct += int(re.search(r"Correctly Classified Instances +(\d+)", output)[1])
        wrong += int(re.search(r"Incorrectly Classified Instances +(\d+)", output)[1])
        leaves += int(re.search(r"Number of Leaves\s+:\s+(\d+)", output)[1])
    return correct / (correct + wrong), leaves / 10


def auto_against_j48(tables):
    groups = [list(map(public_file, names.split())) for names in GROUPS.values()]
    if not all(map(all, groups)):
        print("This part needs DTREE_REFERENCE.")
        return

    def means(score, *options):
        for group in groups:
            accuracies, leaves = zip(*(score(tables, *file, *options) for file in group))
            yield from (f"{mean(accuracies):.2%}", f"{mean(leaves):.1f}")

    print_row("Learner", *(cell for title in GROUPS for cell in (title, "leaves")), header=True)
    for options in LEARNERS:
        print_row(f"`{options}`" if options else "the lab's rules", *means(ours, options))
    print_row("J48, defaults", *(means(j48) if weka("J48", "", "") else ["absent"] * 4))
