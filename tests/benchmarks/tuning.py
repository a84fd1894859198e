"""The tuned tree on real tables: its ranking, the truth of its probabilities, and its speed."""

import sys
from collections import defaultdict
from importlib.util import find_spec
from statistics import geometric_mean, mean

from accuracy import plain_cells
from peers import attempt
from tables import public_table
from timing import HERE, dtree, print_row, r_script, seconds

from dtree import load, tune
from dtree.data.sampling import Folds
from dtree.experiments.auc import mean_area

CLASS_NAMES = {
    "telco": "Churn",
    "credit": "default",
    "mammography": "class",
    "titanic": "Survived",
    "stroke": "stroke",
    "marvel": "ALIGN",
}
SEEDS = (1, 2, 3)
FOLDS = 3
BINS = 10


def with_dtree(metric):
    """Return a learner: given data and a fold, it gives labels, probabilities and leaves."""

    def learn(data, fold):
        tree = tune(data.subset(fold.train), metric=metric)
        test = data.subset(fold.test)
        labels = [data.target.codes[label] for label in tree.predict(test)]
        probabilities = [list(row.values()) for row in tree.predict_proba(test)]
        leaves = sum(1 for node, _ in tree.root.walk() if node.split is None)
        return labels, probabilities, leaves

    return learn


def with_scikit(class_weight):
    """Return a learner like those of `with_dtree`, whose leaf size is tuned for AUC."""

    def learn(data, fold):
        import pandas
        from scikit_search import search

        columns = {attribute.name: plain_cells(data, attribute) for attribute in data.attributes}
        features = pandas.get_dummies(pandas.DataFrame(columns))
        classes = [data.labels[row] for row in fold.train]
        tree = search(features.iloc[fold.train], classes, class_weight).best_estimator_
        test = features.iloc[fold.test]
        return tree.predict(test).tolist(), tree.predict_proba(test).tolist(), tree.get_n_leaves()

    return learn


def calibration_error(probabilities, happened):
    """Return the mean distance, by bins, between an event's probability and its frequency."""
    surplus = [0.0] * BINS
    for probability, did_happen in zip(probabilities, happened):
        surplus[min(int(probability * BINS), BINS - 1)] += probability - did_happen
    return sum(map(abs, surplus)) / len(happened)


def fold_scores(truth, labels, probabilities):
    """Return the accuracy, balanced accuracy, AUC and calibration error on one fold.

    The last two are means over the classes, each against the rest.
    """
    recalls = []
    rankings = []
    calibration_errors = []
    for code in set(truth):
        is_of_class = [int(true == code) for true in truth]
        of_class = [row[code] for row in probabilities]
        recalls.append(mean(label == code for label, true in zip(labels, truth) if true == code))
        rankings.append([(p, is_of, 1 - is_of) for p, is_of in zip(of_class, is_of_class)])
        calibration_errors.append(calibration_error(of_class, is_of_class))
    accuracy = mean(label == true for label, true in zip(labels, truth))
    return accuracy, mean(recalls), mean_area(rankings), mean(calibration_errors)


def table_scores(learn, data):
    """Return a learner's mean scores and leaves over every fold of every seed."""
    results = []
    for seed in SEEDS:
        folds = Folds(range(len(data)), data.labels, FOLDS, seed)
        for number in range(FOLDS):
            fold = folds[number]
            labels, probabilities, leaves = learn(data, fold)
            truth = [data.labels[row] for row in fold.test]
            results.append([*fold_scores(truth, labels, probabilities), leaves])
    return column_means(results)


def column_means(rows):
    return [mean(column) for column in zip(*rows)]


def print_scores(title, learner, figures):
    *scores, leaves = figures
    print_row(title, learner, *(f"{score:.4f}" for score in scores), f"{leaves:.1f}")


def quality(tables):
    """Print each learner's scores on held-out rows of each table, and their means."""
    if not all(map(public_table, CLASS_NAMES)):
        print("This part needs DTREE_REFERENCE.")
        return
    # --metric auc gives the same labels and probabilities as --metric balanced-accuracy.
    learners = {
        "dtree": with_dtree("accuracy"),
        "`--metric balanced-accuracy`": with_dtree("balanced-accuracy"),
    }
    if find_spec("sklearn"):
        learners["scikit-learn"] = with_scikit(None)
        learners["scikit-learn, balanced"] = with_scikit("balanced")

    headings = ["Accuracy", "Balanced accuracy", "AUC", "Calibration error", "Leaves"]
    print_row("Table", "Learner", *headings, header=True)
    results = defaultdict(list)
    for name, class_name in CLASS_NAMES.items():
        data = load(public_table(name), class_name=class_name).labelled()
        for learner, learn in learners.items():
            results[learner].append(table_scores(learn, data))
            print_scores(name, learner, results[learner][-1])
    for learner, figures in results.items():
        print_scores("mean", learner, column_means(figures))


def speed(tables):
    """Print the seconds of `train` and of its peers, which get the columns that dtree uses."""
    if not all(map(public_table, CLASS_NAMES)):
        print("This part needs DTREE_REFERENCE.")
        return
    print_row("Table", "dtree train", "scikit-learn", "rpart", header=True)
    speed_ups = defaultdict(list)
    for name, class_name in CLASS_NAMES.items():
        path = public_table(name)
        columns = [attribute.name for attribute in load(path, class_name=class_name).attributes]
        if name == "mammography":  # It has no header, and the peers choose columns by name.
            text = ",".join([*columns, class_name]) + "\n" + path.read_text()
            path = tables.folder / path.name
            path.write_text(text)
        arguments = [path, class_name, *columns]
        scikit = [sys.executable, HERE / "scikit_search.py", *arguments]
        commands = {
            "scikit-learn": scikit if find_spec("sklearn") else None,
            "rpart": r_script("rpart_search.R", ["rpart", "data.table"], *arguments),
        }
        ours = seconds(dtree("train", path, "--class", class_name), tables.folder)
        times = {peer: attempt(command, tables.folder) for peer, command in commands.items()}
        print_row(name, ours, *times.values())
        for peer, time in times.items():
            if isinstance(time, float):
                speed_ups[peer].append(time / ours)
    print()
    for peer, ratios in speed_ups.items():
        print(
            f"Geometric mean of {len(ratios)} speed-ups over {peer}: {geometric_mean(ratios):.2f}x"
        )


def awkward_shapes(tables):
    """Print the seconds of `train` on tables with many values or many classes."""
    files = {}
    for count in (90, 1000):
        values = [f"v{number}" for number in range(count)]
        title = f"12,000 x 3, each with {count:,} values"
        files[title] = tables.generated(12_000, nominal=3, values=values)
    files["5,000 x 10 numeric, 100 classes"] = tables.generated(5000, numeric=10, classes=100)
    print_row("Table", "dtree train", header=True)
    for title, (train, _) in files.items():
        print_row(title, seconds(dtree("train", train), tables.folder))
