"""How good dtree's trees are beside those of other learners, on the same folds."""

import csv
import json
import re
from importlib.util import find_spec
from statistics import mean

from tables import public_file, public_table
from timing import dtree, print_row, r_script, run, weka

from dtree import load
from dtree.data.sampling import Folds

SETS = """
    weka-vote weka-soybean weka-breast-cancer weka-credit-g weka-labor weka-ionosphere weka-glass
    weka-iris weka-diabetes weka-segment-challenge uci-anneal uci-autos uci-zoo uci-audiology
    uci-breast.w uci-car uci-colic uci-credit.a uci-heart.c uci-tic-tac-toe weka-hypothyroid
    weka-unbalanced weka-contact-lenses uci-kr.vs.kp uci-splice uci-arrhythmia uci-cylinder.bands
    uci-bridges.version1 uci-spambase uci-nursery uci-waveform5000 course-lymph_train""".split()
RARE_CLASSES = {
    "telco": "Churn",
    "credit": "default",
    "mammography": "class",
    "titanic": "Survived",
}


def evaluate(tables, path, *options):
    return json.loads(run(dtree("evaluate", path, "--json", *options), tables.folder))


def j48(tables, header, rows, folds):
    correct = leaves = 0
    for fold in range(folds.count):
        files = tables.write(header, *([rows[at] for at in part] for part in folds[fold]))
        output = run(weka("J48", *files), tables.folder)
        correct += int(re.search(r"Correctly Classified Instances +(\d+)", output)[1])
        leaves += int(re.search(r"Number of Leaves\s+:\s+(\d+)", output)[1])
    return correct / len(rows), leaves / folds.count


def cells(data, attribute):
    if attribute.numeric:
        return [value if value == value else None for value in data.column(attribute)]
    return [None if code == attribute.missing else f"v{code}" for code in data.column(attribute)]


def in_r(tables, command, data, folds):
    fold_of = {row: fold for fold in range(folds.count) for row in folds[fold].test}
    columns = [map(fold_of.get, range(len(data))), (f"c{label}" for label in data.labels)]
    columns += (cells(data, each) for each in data.attributes)
    with open(tables.folder / "folds.csv", "w", newline="") as file:
        csv.writer(file).writerows(
            [["fold", "y", *(f"a{at}" for at in range(len(data.attributes)))], *zip(*columns)]
        )
    return [list(map(float, line.split())) for line in run(command, tables.folder).splitlines()]


def accuracy(tables):
    if not all(map(public_file, SETS)):
        print("This part needs DTREE_REFERENCE.")
        return
    results, command = {}, r_script("accuracy_peers.R", ["rpart", "C50"], "folds.csv")
    for header, rows in map(public_file, SETS):
        rows = [row for row in rows if not row.endswith("?\n")]  # Those with a class.
        path, _ = tables.write(header, rows, [])
        data, found = load(path), {}
        assert len(data) == len(rows)
        folds = Folds(range(len(data)), data.labels, 10, 1)
        for options in "", "--prune", "--auto":
            report = evaluate(tables, path, "--folds", 10, *options.split())
            found[f"`{options}`" if options else "the lab's rules"] = (
                report["test"]["accuracy"],
                report["leaves"],
            )
        if weka("J48", "", ""):
            found["J48"] = j48(tables, header, rows, folds)
        if command:
            found["rpart"], found["C5.0"] = in_r(tables, command, data, folds)
        for learner, figures in found.items():
            results.setdefault(learner, []).append(figures)
    print_row("Learner", "Accuracy", "Leaves", header=True)
    for learner, figures in results.items():
        right, leaves = map(mean, zip(*figures))
        print_row(learner, f"{right:.2%}", f"{leaves:.1f}")


def tuned_scikit(data):
    """Return AUC, balanced accuracy and leaves with balanced weights and a tuned leaf size."""
    import pandas
    from sklearn.metrics import balanced_accuracy_score, roc_auc_score
    from sklearn.model_selection import GridSearchCV
    from sklearn.tree import DecisionTreeClassifier

    x = pandas.get_dummies(
        pandas.DataFrame({each.name: cells(data, each) for each in data.attributes})
    )
    y, folds, found = (
        pandas.Series(list(data.labels)),
        Folds(range(len(data)), data.labels, 3, 1),
        [],
    )
    for train, test in map(folds.__getitem__, range(3)):
        tree = DecisionTreeClassifier(criterion="entropy", class_weight="balanced", random_state=0)
        grid = {"min_samples_leaf": [5, 10, 20, 50, 100, 200, 400]}
        tree = (
            GridSearchCV(tree, grid, scoring="roc_auc").fit(x.iloc[train], y[train]).best_estimator_
        )
        area = roc_auc_score(y[test], tree.predict_proba(x.iloc[test])[:, 1])
        found.append(
            (
                area,
                balanced_accuracy_score(y[test], tree.predict(x.iloc[test])),
                tree.get_n_leaves(),
            )
        )
    return list(map(mean, zip(*found)))


def rare_classes(tables):
    if not all(map(public_table, RARE_CLASSES)):
        print("This part needs DTREE_REFERENCE.")
        return
    metrics, rows = ("auc", "balanced-accuracy"), {}
    for name, class_name in RARE_CLASSES.items():
        options = ["--class", class_name, "--auto", "--folds", 3, "--metric"]
        reports = (evaluate(tables, public_table(name), *options, metric) for metric in metrics)
        rows[name] = [
            [each[key] for key in ("auc", "balanced_accuracy", "leaves")] for each in reports
        ]
        if find_spec("sklearn"):
            rows[name].append(tuned_scikit(load(public_table(name), class_name=class_name)))
    rows["mean"] = [list(map(mean, zip(*learner))) for learner in zip(*rows.values())]
    print_row("Table", *(f"`--metric {metric}`" for metric in metrics), "scikit-learn", header=True)
    for name, learners in rows.items():
        print_row(name, *("{:.3f} / {:.3f} / {:.0f}".format(*each) for each in learners))
