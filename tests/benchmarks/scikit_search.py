"""scikit-learn doing the job of `dtree train`: scikit_search.py TABLE.csv CLASS COLUMN..."""

import sys

import pandas
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

LEAF_SIZES = [5, 10, 20, 50, 100, 200, 400]


def search(features, labels, class_weight=None):
    """Return a finished search for the leaf size with the best AUC, by three folds."""
    tree = DecisionTreeClassifier(criterion="entropy", class_weight=class_weight, random_state=0)
    grid = GridSearchCV(tree, {"min_samples_leaf": LEAF_SIZES}, scoring="roc_auc_ovr", cv=3)
    return grid.fit(features, labels)


if __name__ == "__main__":
    path, class_name, *columns = sys.argv[1:]
    table = pandas.read_csv(path, na_values=[" "]).dropna(subset=class_name)
    print(search(pandas.get_dummies(table[columns]), table[class_name]).best_score_)
