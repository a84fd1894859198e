"""A Python library doing dtree's job: python_peer.py scikit|ydf TRAIN.arff TEST.arff [DEPTH]."""

import sys

import pandas


def read(path):
    with open(path, encoding="utf-8") as file:
        while not file.readline().lower().startswith("@data"):
            pass
        return pandas.read_csv(file, header=None, na_values="?", quotechar="'").rename(columns=str)


train = read(sys.argv[2])
test = read(sys.argv[3])
depth = int(sys.argv[4]) if len(sys.argv) > 4 else None
if sys.argv[1] == "ydf":
    import ydf

    ydf.verbose(0)
    levels = depth + 1 if depth else -1  # YDF counts the root.
    options = {"max_depth": levels, "min_examples": 1, "validation_ratio": 0.0}
    labels = ydf.CartLearner(train.columns[-1], **options).train(train).predict_class(test)
else:
    from sklearn.tree import DecisionTreeClassifier

    features = pandas.get_dummies(pandas.concat([train, test]).iloc[:, :-1])
    tree = DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=0)
    labels = tree.fit(features[: len(train)], train.iloc[:, -1]).predict(features[len(train) :])
print((labels.astype(str) == test.iloc[:, -1].astype(str)).mean())
