"""dtree, an exact ID3 decision-tree learner.

>>> import dtree
>>> data = dtree.Dataset.from_rows([{"km": 1, "class": "bike"}, {"km": 9, "class": "bus"}])
>>> dtree.DecisionTree(max_depth=5).train(data).classify({"km": 2})
'bike'
"""

from dtree.api import entropy, information_gain, load, load_model, load_split, save_model, tune
from dtree.data.attribute import Attribute
from dtree.data.schema import Schema
from dtree.dataset import Dataset
from dtree.errors import DtreeError
from dtree.id3.node import Node
from dtree.tree import DecisionTree

__version__ = "1.2.0"
__all__ = [
    "Attribute",
    "Dataset",
    "DecisionTree",
    "DtreeError",
    "Node",
    "Schema",
    "entropy",
    "information_gain",
    "load",
    "load_model",
    "load_split",
    "save_model",
    "tune",
]
