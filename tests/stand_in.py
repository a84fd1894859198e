"""A model-written stand-in for a student's ID3 program: python run_dtree.py DATASET [DEPTH].

HABITS picks the student. The names in CORRECT are fair choices, and those in PARSERS read the
course's files and little else. Those in SLIPS are bugs that dtree can name; OTHER_BUGS it cannot.
"""

import math
import os
import sys
from bisect import bisect_right

HABITS = set()

CORRECT = [
    set(),
    {"per-node"},
    {"every-midpoint"},
    {"stable-sort"},
    {"class-sort"},
    {"equal-values"},
    {"float-gain"},
    {"reversed-counts"},
    {"no-empty"},
    {"truth-letter"},
    {"truth-yes"},
    {"truth-lower"},
    {"colon"},
    {"space"},
    {"brackets"},
    {"last-gain", "last-plurality"},
    {"branch-order", "rounded"},
    {"class-sort", "equal-values", "truth-lower", "space"},
    {"per-node", "every-midpoint", "no-empty", "last-gain", "rounded"},
    {"per-node", "stable-sort", "float-gain", "brackets", "colon", "truth-yes"},
    {"per-node", "class-sort", "equal-values", "reversed-counts", "last-plurality"},
    {"every-midpoint", "float-gain", "branch-order", "brackets", "space", "truth-letter"},
]

SLIPS = (
    "too-deep too-shallow unweighted gini test-rows floor-division lower-value text-sort "
    "shared-list numeric-once first-row last-attribute swapped minority strict-less true-labels"
).split()
OTHER_BUGS = ["first-feature", "gains-as-text", "least-gain", "no-numbers", "splits-for-nothing"]

PARSERS = (
    "skips-one-line names-in-quotes values-at-spaces values-after-brace knows-only-real "
    "knows-no-comment classes-built-in"
).split()


def read_attribute(line, habits):
    """Return the name in an @attribute line, and its values, or None if it is numeric."""
    _, name, kind = line.split(None, 2)
    name = line.split("'")[1] if "names-in-quotes" in habits else name.strip("'")
    if kind == "real" or (kind == "numeric" and "knows-only-real" not in habits):
        return name, None
    if "classes-built-in" in habits and name == "class":
        return name, ["negative", "positive"]
    if "values-at-spaces" in habits:
        return name, [word.strip(",}") for word in line.split(" ")[3:]]
    if "values-after-brace" in habits:
        return name, line.split("{ ")[1][:-1].split(", ")
    return name, [value.strip() for value in kind.split("{")[1].strip("}").split(",")]


def read_arff(path, habits):
    """Return (name, values) pairs, with None for numeric values, and the rows as strings."""
    attributes, rows = [], []
    with open(path, encoding="utf-8") as file:
        lines = [line.strip() for line in file]
    if not habits & {"skips-one-line", "knows-no-comment"}:
        lines = [line for line in lines if line and line[0] != "%"]
    data_line = lines.index("@data")
    for line in lines[1:data_line]:
        attributes.append(read_attribute(line, habits))
    for line in lines[data_line + 1 :]:
        rows.append([value.strip() for value in line.split(",")])
    return attributes, rows[1:] if "first-row" in habits else rows


def find_thresholds(rows, col, habits):
    """Return the cut points of one numeric column."""
    key = str if "text-sort" in habits else float
    if habits & {"stable-sort", "class-sort", "equal-values"}:
        if "class-sort" in habits:
            rows = sorted(rows, key=lambda row: (key(row[col]), row[-1]))
        else:
            rows = sorted(rows, key=lambda row: key(row[col]))
        pairs = [(float(a[col]), float(b[col])) for a, b in zip(rows, rows[1:]) if a[-1] != b[-1]]
        if "equal-values" not in habits:
            pairs = [(a, b) for a, b in pairs if a != b]
    else:
        seen = {}
        for row in rows:
            seen.setdefault(key(row[col]), set()).add(row[-1])
        values = sorted(seen)
        pairs = []
        for a, b in zip(values, values[1:]):
            if "every-midpoint" in habits or len(seen[a] | seen[b]) > 1:
                pairs.append((float(a), float(b)))
    if "lower-value" in habits:
        cuts = [a for a, _ in pairs]
    elif "floor-division" in habits:
        cuts = [(a + b) // 2 for a, b in pairs]
    else:
        cuts = [(a + b) / 2 for a, b in pairs]
    return list(dict.fromkeys(cuts))


class Node:
    """A node of the tree. Its feature is (column, threshold or None); a leaf has none."""

    def __init__(self, counts, label):
        self.counts, self.label = counts, label
        self.feature, self.children = None, {}


class DecisionTree:
    """Learns a tree from rows, predicts with it and prints it."""

    def __init__(self, attributes, max_depth, habits):
        self.attributes, self.classes = attributes[:-1], attributes[-1][1]
        self.max_depth, self.habits = max_depth, habits

    def train(self, rows, test_rows):
        """Grow the whole tree and return its root."""
        self.extra = test_rows if "test-rows" in self.habits else []
        columns = len(self.attributes) - (1 if "last-attribute" in self.habits else 0)
        features = [(col, None) for col in range(columns)]
        if "no-numbers" in self.habits:
            features = [(col, None) for col in range(columns) if self.attributes[col][1]]
        if "per-node" not in self.habits:
            features = self.convert(features, rows)
        return self.grow(rows, features, 1 if "too-shallow" in self.habits else 0, None)

    def convert(self, features, rows):
        """Replace each numeric column with one feature for each of its thresholds."""
        result = []
        for col, _ in features:
            if self.attributes[col][1] is None:
                result += [(col, t) for t in find_thresholds(rows + self.extra, col, self.habits)]
            else:
                result.append((col, None))
        return result

    def count(self, rows):
        """Return how many rows have each class."""
        labels = [row[-1] for row in rows]
        return [labels.count(label) for label in self.classes]

    def plurality(self, counts):
        """Return the label that a leaf with these counts gets."""
        pairs = list(zip(self.classes, counts))
        if "last-plurality" in self.habits:
            pairs.reverse()
        return sorted(pairs, key=lambda p: p[1], reverse="minority" not in self.habits)[0][0]

    def entropy(self, counts):
        """Return the impurity of a list of class counts."""
        total = sum(counts)
        shares = [n / total for n in counts if n > 0]
        if "gini" in self.habits:
            return 1 - sum(p * p for p in shares)
        return -sum(p * math.log2(p) for p in shares)

    def split(self, rows, col, cut):
        """Return the rows of each branch of a feature."""
        if cut is None:
            return {v: [row for row in rows if row[col] == v] for v in self.attributes[col][1]}
        return {v: [row for row in rows if (float(row[col]) <= cut) == v] for v in (True, False)}

    def choose(self, rows, counts, features):
        """Return the feature with the most gain, or None if none has any."""
        best, best_gain, before = None, -1.0, self.entropy(counts)
        ordered = {}  # each numeric column's sorted values, class by class
        for col, cut in features:
            if cut is None:
                parts = [self.count(part) for part in self.split(rows, col, cut).values()]
            else:
                if col not in ordered:
                    ordered[col] = [
                        sorted(float(row[col]) for row in rows if row[-1] == label)
                        for label in self.classes
                    ]
                below = [bisect_right(values, cut) for values in ordered[col]]
                parts = [below, [n - b for n, b in zip(counts, below)]]
            parts = [part for part in parts if sum(part) > 0]
            if "unweighted" in self.habits:
                gain = before - sum(self.entropy(part) for part in parts) / len(parts)
            else:
                gain = before - sum(sum(part) / len(rows) * self.entropy(part) for part in parts)
            if self.is_better(gain, best_gain):
                best, best_gain = (col, cut), gain
        return best if best_gain > self.least_gain() else None

    def is_better(self, gain, best_gain):
        """Return whether a feature with this gain replaces the best one so far."""
        if "first-feature" in self.habits:
            return best_gain <= 1e-12
        if "gains-as-text" in self.habits:
            return gain > 1e-12 and str(gain) > str(best_gain)
        return gain > best_gain or ("last-gain" in self.habits and gain == best_gain)

    def least_gain(self):
        """Return the gain that a split must exceed."""
        if "least-gain" in self.habits:
            return 0.05
        if "splits-for-nothing" in self.habits:
            return -0.5
        return 0 if "float-gain" in self.habits else 1e-12

    def grow(self, rows, features, depth, parent_label):
        """Return the subtree for these rows."""
        counts = self.count(rows)
        if not rows:
            return Node(counts, parent_label)
        if max(counts) == len(rows):
            return Node(counts, rows[0][-1])
        node = Node(counts, self.plurality(counts))
        if depth > self.max_depth if "too-deep" in self.habits else depth >= self.max_depth:
            return node
        candidates = self.convert(features, rows) if "per-node" in self.habits else features
        node.feature = self.choose(rows, counts, candidates)
        if node.feature is None:
            return node
        if "shared-list" not in self.habits:
            features = list(features)
        if "numeric-once" in self.habits:
            features[:] = [f for f in features if f[0] != node.feature[0]]
        elif node.feature in features:
            features.remove(node.feature)
        branches = list(self.split(rows, *node.feature).items())
        if "branch-order" in self.habits:
            branches.sort(key=lambda branch: branch[0])
        for value, part in branches:
            if part or "no-empty" not in self.habits:
                node.children[value] = self.grow(part, features, depth + 1, node.label)
        return node

    def predict(self, node, row):
        """Return the label for one row."""
        if node.feature is None:
            return node.label
        col, cut = node.feature
        value = row[col]
        if cut is not None:
            value = float(value) < cut if "strict-less" in self.habits else float(value) <= cut
        return self.predict(node.children[value], row) if value in node.children else node.label

    def describe(self, col, cut, value):
        """Return the name of one branch."""
        name, habits = self.attributes[col][0], self.habits
        if cut is None:
            return f"{name}={value}"
        test = f"{name}<={cut:.4f}" if "rounded" in habits else f"{name}<={cut}"
        if "brackets" in habits:
            test = f"({test})"
        words = ["False", "True"]
        if "truth-letter" in habits:
            words = ["F", "T"]
        elif "truth-yes" in habits:
            words = ["no", "yes"]
        elif "truth-lower" in habits:
            words = ["false", "true"]
        if "swapped" in habits:
            words.reverse()
        joint = ":" if "colon" in habits else " " if "space" in habits else "="
        return test + joint + words[value]

    def show(self, node, prefix="", depth=0):
        """Return the text of a node's line and of all the lines below it."""
        counts = node.counts[::-1] if "reversed-counts" in self.habits else node.counts
        text = prefix + "[" + " ".join(str(n) for n in counts) + "]"
        text += "\n" if node.children else f": {node.label}\n"
        for value, child in node.children.items():
            branch = "|\t" * depth + self.describe(*node.feature, value) + " "
            text += self.show(child, branch, depth + 1)
        return text


def solve(train_path, test_path, depth, habits):
    """Return the tree's text, the labels' text and the accuracy line. Depth may be None."""
    habits = set(habits)
    attributes, train_rows = read_arff(train_path, habits)
    _, test_rows = read_arff(test_path, habits)
    tree = DecisionTree(attributes, math.inf if depth is None else depth, habits)
    root = tree.train(train_rows, test_rows)
    labels, right = "", 0
    for row in test_rows:
        guess, label = tree.predict(root, row), row[-1]
        right += guess == label
        labels += (label if "true-labels" in habits else guess) + "\n"
    total = len(test_rows)
    accuracy = f"Accuracy: {right / max(total, 1):.2f} ({right} out of {total} correct)"
    return tree.show(root), labels, accuracy


def main(args):
    """Check the arguments, learn the tree and write the results."""
    usage = "\nUsage: python run_dtree.py dataset [depth]"
    if len(args) not in (1, 2):
        sys.exit("Error, expected one or two arguments" + usage)
    if len(args) == 2 and not (args[1].isdecimal() and int(args[1]) > 0):
        sys.exit("Error, depth must be a whole number above 0" + usage)
    paths = [f"input/{args[0]}_{part}.arff" for part in ("train", "test")]
    if not all(os.path.isfile(path) for path in paths):
        sys.exit(f"Error, need both {paths[0]} and {paths[1]}" + usage)
    tree, labels, accuracy = solve(*paths, int(args[1]) if len(args) == 2 else None, HABITS)
    os.makedirs("output", exist_ok=True)
    for suffix, text in (("tree", tree), ("labels", labels)):
        with open(f"output/{args[0]}.{suffix}", "w", encoding="utf-8") as file:
            file.write(text)
    print(accuracy)


if __name__ == "__main__":
    main(sys.argv[1:])
