"""How good dtree's trees are beside those of other learners, on the same folds."""

import csv
import json
import re
from collections import defaultdict
from math import isnan
from statistics import mean

from tables import public_file
from timing import dtree, print_row, r_script, run, weka

from dtree import load, load_model
from dtree.data.sampling import Folds

SETS = """
    weka-vote weka-soybean weka-breast-cancer weka-credit-g weka-labor weka-ionosphere weka-glass
    weka-iris weka-diabetes weka-segment-challenge uci-anneal uci-autos uci-zoo uci-audiology
    uci-breast.w uci-car uci-colic uci-credit.a uci-heart.c uci-tic-tac-toe weka-hypothyroid
    weka-unbalanced weka-contact-lenses uci-kr.vs.kp uci-splice uci-arrhythmia uci-cylinder.bands
    uci-bridges.version1 uci-spambase uci-nursery uci-waveform5000 course-lymph_train""".split()
FOLDS = 10


def evaluate(tables, path, *options):
    """Return the accuracy and mean leaves that `dtree evaluate` finds by cross-validation."""
    command = dtree("evaluate", path, "--folds", FOLDS, "--json", *options)
    report = json.loads(run(command, tables.folder))
    return report["test"]["accuracy"], report["leaves"]


def j48(tables, header, rows, folds):
    """Return the accuracy and mean leaves of Weka's J48."""
    correct = 0
    leaves = 0
    for fold in range(folds.count):
        train = [rows[row] for row in folds[fold].train]
        test = [rows[row] for row in folds[fold].test]
        output = run(weka("J48", *tables.write(header, train, test)), tables.folder)
        correct += int(re.search(r"Correctly Classified Instances +(\d+)", output)[1])
        leaves += int(re.search(r"Number of Leaves\s+:\s+(\d+)", output)[1])
    return correct / len(rows), leaves / folds.count


def plain_cells(data, attribute):
    """Return a column as numbers or simple words that any peer can read, with None if missing."""
    if attribute.numeric:
        return [None if isnan(value) else value for value in data.column(attribute)]
    return [None if code == attribute.missing else f"v{code}" for code in data.column(attribute)]


def in_r(tables, command, data, folds):
    """Return the accuracy and mean leaves of rpart, and those of C5.0."""
    fold_of = {row: fold for fold in range(folds.count) for row in folds[fold].test}
    columns = {
        "fold": [fold_of[row] for row in range(len(data))],
        "y": [f"c{label}" for label in data.labels],
    }
    for index, attribute in enumerate(data.attributes):
        columns[f"a{index}"] = plain_cells(data, attribute)
    with open(tables.folder / "folds.csv", "w", newline="") as file:
        csv.writer(file).writerows([list(columns), *zip(*columns.values())])
    lines = run(command, tables.folder).splitlines()
    return [[float(word) for word in line.split()] for line in lines]


def labelled_sets(tables):
    """Yield each set's header, its rows that have a class, the path of those, and their Dataset."""
    for name in SETS:
        header, rows = public_file(name)
        rows = [row for row in rows if not row.endswith("?\n")]
        path, _ = tables.write(header, rows, [])
        data = load(path)
        assert len(data) == len(rows)
        yield header, rows, path, data


def accuracy(tables):
    """Print the mean accuracy and leaves of each learner over the sets."""
    if not all(map(public_file, SETS)):
        print("This part needs DTREE_REFERENCE.")
        return
    r_command = r_script("accuracy_peers.R", ["rpart", "C50"], "folds.csv")
    results = defaultdict(list)
    for header, rows, path, data in labelled_sets(tables):
        folds = Folds(range(len(data)), data.labels, FOLDS, 1)
        results["the lab's rules"].append(evaluate(tables, path))
        results["`--prune`"].append(evaluate(tables, path, "--prune"))
        results["`--auto`"].append(evaluate(tables, path, "--auto"))
        if weka("J48", "", ""):
            results["J48"].append(j48(tables, header, rows, folds))
        if r_command:
            of_rpart, of_c50 = in_r(tables, r_command, data, folds)
            results["rpart"].append(of_rpart)
            results["C5.0"].append(of_c50)

    print_row("Learner", "Accuracy", "Leaves", header=True)
    for learner, figures in results.items():
        accuracies, leaves = zip(*figures)
        print_row(learner, f"{mean(accuracies):.2%}", f"{mean(leaves):.1f}")


def printed_estimate(tables):
    """Print how far the accuracy that `train` expects is from that on rows which it never saw."""
    if not all(map(public_file, SETS)):
        print("This part needs DTREE_REFERENCE.")
        return
    expected = []
    held_out = []
    for header, rows, _, data in labelled_sets(tables):
        folds = Folds(range(len(data)), data.labels, FOLDS, 1)
        estimates = []
        correct = 0
        for fold in range(FOLDS):
            train_rows = [rows[row] for row in folds[fold].train]
            path, _ = tables.write(header, train_rows, [])
            command = dtree("train", path, "-o", "model.json", "--json")
            estimates.append(
                json.loads(run(command, tables.folder))["estimate"]["test"]["accuracy"]
            )
            test = data.subset(folds[fold].test)
            correct += load_model(tables.folder / "model.json").accuracy(test) * len(test)
        expected.append(mean(estimates))
        held_out.append(correct / len(data))

    distances = [abs(estimate - truth) for estimate, truth in zip(expected, held_out)]
    print_row("Mean estimate", "Mean on held-out rows", "Mean distance on a set", header=True)
    print_row(f"{mean(expected):.2%}", f"{mean(held_out):.2%}", f"{mean(distances):.2%}")
