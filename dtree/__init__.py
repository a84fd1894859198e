"""dtree, an exact ID3 decision-tree learner.

train = dtree.load("input/heart_train.arff")
test = dtree.load("input/heart_test.arff", like=train)
tree = dtree.DecisionTree(max_depth=5).train(train)
print(tree, tree.predict(test))
"""

from dtree.api import load, load_split
from dtree.data.dataset import Attribute, Dataset
from dtree.errors import DtreeError
from dtree.formats.model_file import load_model, save_model
from dtree.model.node import Node
from dtree.model.tree import DecisionTree

__all__ = [
    "Attribute",
    "Dataset",
    "DecisionTree",
    "DtreeError",
    "Node",
    "load",
    "load_model",
    "load_split",
    "save_model",
]
