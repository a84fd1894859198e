"""A model-written stand-in for a student's run_dtree.py. No student wrote it.

As written it follows the lab handout. Setting BUG to a name from BUGS plants that one mistake.
"""

import math
import os
import sys

BUG = ""

BUGS = {
    "gain_ratio": "Splits are ranked by C4.5's gain ratio instead of information gain.",
    "error_rate": "Impurity is the share of misclassified rows instead of entropy.",
    "two_branches_scored": "The gain adds up only the first two branches of a feature.",
    "root_entropy_reused": "Every node's gain starts from the entropy of the whole training set.",
    "small_gain_ignored": "A gain below 0.001 is taken for rounding noise, and the node stops.",
    "splits_without_gain": "A node is split even when no feature has any gain.",
    "empty_branch_veto": "A feature is passed over if one of its branches would get no rows.",
    "nearly_pure_stop": "A node counts as pure when its majority's share rounds to 100 percent.",
    "hidden_depth_limit": "With no depth given, the tree still stops at depth 10.",
    "depth_never_restored": "The depth counter goes up at each split and never comes back down.",
    "parent_label_at_limit": "A leaf cut off by the depth limit takes its parent's plurality.",
    "first_label_when_stuck": "A mixed leaf with no useful split takes its first row's label.",
    "labels_left_unsorted": "Thresholds come from sorted values beside labels in file order.",
    "one_label_per_value": "A value seen with both labels keeps only its last for thresholds.",
    "last_gap_missed": "No threshold is made between an attribute's two largest values.",
    "threshold_rounded": "Thresholds are rounded to two decimals before they are used.",
    "threshold_shared": "A threshold is dropped if an earlier attribute has the same number.",
    "duplicates_dropped": "Identical training rows are counted only once.",
    "substring_match": "Prediction matches a value by substring, so 'male' follows 'female'.",
    "zero_is_missing": "Prediction takes a numeric 0 for a missing value and stops at that node.",
}

USAGE = """Usage: python run_dtree.py dataset [depth]
  dataset - base name of input arff files in the input/ folder
  depth (optional) - maximum depth of tree, set as a positive integer value"""

EPSILON = 1e-12


class Feature:
    """A question about one column: its nominal value, or whether it is <= a threshold."""

    def __init__(self, name, column, values, threshold=None):
        self.name = name
        self.column = column
        self.values = values
        self.threshold = threshold

    def answer(self, row):
        """Return the name of the branch that the row belongs to."""
        if self.threshold is None:
            return row[self.column]
        return str(row[self.column] <= self.threshold)

    def partition(self, rows):
        """Return a dict from each branch to its rows."""
        groups = {value: [] for value in self.values}
        for row in rows:
            groups[self.answer(row)].append(row)
        return groups


class Node:
    """A place in the tree. It is a leaf while its feature is None."""

    def __init__(self, counts, label):
        self.counts = counts
        self.label = label
        self.feature = None
        self.children = {}

    def __str__(self):
        text = "[" + " ".join(map(str, self.counts)) + "]"
        return text if self.feature else f"{text}: {self.label}"


class DecisionTree:
    """An ID3 tree, learned from the rows that it is given."""

    def __init__(self, attributes, rows, max_depth):
        if BUG == "duplicates_dropped":
            rows = list(dict.fromkeys(rows))
        if BUG == "hidden_depth_limit":
            max_depth = max_depth or 10
        self.classes = attributes[-1][1]
        self.rows = rows
        self.max_depth = max_depth or math.inf
        self.depth = 0
        self.root = self.grow(rows, make_features(attributes[:-1], rows), self.classes[0])

    def count(self, rows):
        """Return the number of rows in each class."""
        labels = [row[-1] for row in rows]
        return [labels.count(label) for label in self.classes]

    def plurality(self, counts, default):
        """Return the commonest class, or the default if there are no rows."""
        return self.classes[counts.index(max(counts))] if any(counts) else default

    def gain(self, feature, rows):
        """Return the information gained by splitting the rows on the feature."""
        groups = list(feature.partition(rows).values())
        if BUG == "empty_branch_veto" and not all(groups):
            return 0
        if BUG == "two_branches_scored":
            groups = groups[:2]
        before = entropy(self.count(rows))
        if BUG == "root_entropy_reused":
            before = entropy(self.count(self.rows))
        after = sum(len(group) / len(rows) * entropy(self.count(group)) for group in groups)
        if BUG == "gain_ratio":
            return (before - after) / (entropy([len(group) for group in groups]) or 1)
        return before - after

    def best_feature(self, features, rows):
        """Return the feature with the most gain, or None if none has any."""
        needed = EPSILON
        if BUG == "small_gain_ignored":
            needed = 0.001
        if BUG == "splits_without_gain":
            needed = -math.inf
        gains = {feature: self.gain(feature, rows) for feature in features}
        useful = {feature: gain for feature, gain in gains.items() if gain > needed}
        return highest(useful) if useful else None

    def grow(self, rows, features, parent_label):
        """Return the subtree for the rows, using only the given features."""
        counts = self.count(rows)
        node = Node(counts, self.plurality(counts, parent_label))
        if max(counts) == len(rows):
            return node
        if BUG == "nearly_pure_stop" and round(max(counts) / len(rows), 2) == 1:
            return node
        if self.depth >= self.max_depth:
            if BUG == "parent_label_at_limit":
                node.label = parent_label
            return node
        node.feature = self.best_feature(features, rows)
        if node.feature is None:
            if BUG == "first_label_when_stuck":
                node.label = rows[0][-1]
            return node
        remaining = [feature for feature in features if feature is not node.feature]
        self.depth += 1
        for value, group in node.feature.partition(rows).items():
            node.children[value] = self.grow(group, remaining, node.label)
        if BUG == "depth_never_restored":
            return node
        self.depth -= 1
        return node

    def predict(self, row):
        """Return the label of the leaf that the row reaches."""
        node = self.root
        while node.feature:
            if BUG == "zero_is_missing" and not row[node.feature.column]:
                break
            value = node.feature.answer(row)
            if BUG == "substring_match":
                value = next(branch for branch in node.children if value in branch)
            node = node.children[value]
        return node.label


def highest(scores):
    """Return the key with the highest score."""
    return max(scores, key=scores.get)


def entropy(counts):
    """Return the entropy of a list of counts, in bits."""
    shares = [count / sum(counts) for count in counts if count]
    if BUG == "error_rate":
        return 1 - max(shares, default=1)
    return -sum(share * math.log2(share) for share in shares)


def find_thresholds(rows, column):
    """Return the midpoints of neighbouring values between which the label changes."""
    numbers = [row[column] for row in rows]
    if BUG == "labels_left_unsorted":
        numbers.sort()
    labels_at = {}
    for number, row in zip(numbers, rows):
        labels_at.setdefault(number, set()).add(row[-1])
        if BUG == "one_label_per_value":
            labels_at[number] = {row[-1]}
    values = sorted(labels_at)
    if BUG == "last_gap_missed":
        values = values[:-1]
    return [
        (low + high) / 2
        for low, high in zip(values, values[1:])
        if len(labels_at[low] | labels_at[high]) > 1
    ]


def make_features(attributes, rows):
    """Return one feature for each nominal attribute and one for each threshold."""
    features = []
    for column, (name, values) in enumerate(attributes):
        if values:
            features.append(Feature(name, column, values))
            continue
        for cut in find_thresholds(rows, column):
            if BUG == "threshold_rounded":
                cut = round(cut, 2)
            if BUG == "threshold_shared" and any(old.threshold == cut for old in features):
                continue
            features.append(Feature(f"{name}<={cut:.12g}", column, ["True", "False"], cut))
    return features


def split_cells(text):
    """Return the comma-separated items of the text, without spaces or quotes around them."""
    return [cell.strip().strip("'\"") for cell in text.split(",")]


def read_arff(path):
    """Return the (name, values) of each attribute, with None for a numeric one, and the rows."""
    attributes, rows = [], []
    with open(path, encoding="utf-8") as file:
        for line in map(str.strip, file):
            if line.lower().startswith("@attribute"):
                head, brace, tail = line.split(None, 1)[1].partition("{")
                name = head if brace else head.rsplit(None, 1)[0]
                values = split_cells(tail.rstrip("}")) if brace else None
                attributes.append((name.strip().strip("'\""), values))
            elif line and line[0] not in "%@":
                cells = zip(split_cells(line), attributes)
                rows.append(tuple(cell if values else float(cell) for cell, (_, values) in cells))
    return attributes, rows


def write_branches(node, file, depth=0):
    """Write one line for each branch below the node, in pre-order."""
    for value, child in node.children.items():
        print("|\t" * depth + f"{node.feature.name}={value} {child}", file=file)
        write_branches(child, file, depth + 1)


def fail(reason):
    """Print the reason and the usage statement, and exit."""
    print(f"Error, {reason}\n{USAGE}")
    sys.exit(1)


def main(arguments):
    """Check the arguments, learn a tree, and test it."""
    if len(arguments) not in (1, 2):
        fail("incorrect number of arguments")
    name, max_depth = arguments[0], None
    if len(arguments) == 2:
        if not arguments[1].isdecimal() or int(arguments[1]) < 1:
            fail("depth must be a positive integer")
        max_depth = int(arguments[1])
    train_path, test_path = f"input/{name}_train.arff", f"input/{name}_test.arff"
    for path in (train_path, test_path):
        if not os.path.isfile(path):
            fail(f"{path} does not exist")

    attributes, train_rows = read_arff(train_path)
    _, test_rows = read_arff(test_path)
    tree = DecisionTree(attributes, train_rows, max_depth)
    labels = [tree.predict(row) for row in test_rows]

    os.makedirs("output", exist_ok=True)
    with open(f"output/{name}.tree", "w", encoding="utf-8") as file:
        print(tree.root, file=file)
        write_branches(tree.root, file)
    with open(f"output/{name}.labels", "w", encoding="utf-8") as file:
        file.writelines(label + "\n" for label in labels)
    correct = sum(label == row[-1] for label, row in zip(labels, test_rows))
    accuracy = correct / len(labels) if labels else 0
    print(f"Accuracy: {accuracy:.2f} ({correct} out of {len(labels)} correct)")


if __name__ == "__main__":
    main(sys.argv[1:])
