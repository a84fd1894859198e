"""scikit-learn doing dtree's job: scikit_peer.py TRAIN.arff TEST.arff [DEPTH]."""

import sys

import pandas
from sklearn.tree import DecisionTreeClassifier


def read(path):
    with open(path, encoding="utf-8") as file:
        while not file.readline().lower().startswith("@data"):
            pass
        return pandas.read_csv(file, header=None, na_values="?", quotechar="'")


train, test = read(sys.argv[1]), read(sys.argv[2])
features = pandas.get_dummies(pandas.concat([train, test]).iloc[:, :-1]).rename(columns=str)
depth = int(sys.argv[3]) if sys.argv[3:] else None
tree = DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=0)
tree.fit(features[: len(train)], train.iloc[:, -1])
print((tree.predict(features[len(train) :]) == test.iloc[:, -1]).mean())
