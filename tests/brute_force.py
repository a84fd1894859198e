"""A slow learner that tries every split, and random tables for it. It shares no code with dtree.

Logarithms would bring rounding, so none is taken where gains are compared. In place of an impurity
(rows times entropy) it keeps the fraction 2 ** impurity. Sums then become products, differences
become quotients, and a gain of zero is the fraction 1.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from support import arff_text


@dataclass
class Table:
    attributes: dict  # Each name's values, or None if it is numeric.
    classes: list
    rows: list  # A row is its cells, then its class. None is a missing cell.

    def arff(self, rows=None):
        """Return the table as an ARFF file, or its header with other `rows`."""
        return arff_text({**self.attributes, "class": self.classes}, rows or self.rows)


@dataclass
class Question:
    column: int
    names: list  # The text of each branch.
    answer: Callable  # From a value to the position of its branch.

    def known(self, rows):
        """Return the rows of each branch, leaving out those that have no value."""
        parts = [[] for _ in self.names]
        for row in rows:
            if row[self.column] is not None:
                parts[self.answer(row[self.column])].append(row)
        return parts

    def divide(self, rows):
        """Return the rows of each branch. Those that have no value join the largest."""
        sizes = [len(part) for part in self.known(rows)]
        largest = sizes.index(max(sizes))
        parts = [[] for _ in self.names]
        for row in rows:
            value = row[self.column]
            branch = largest if value is None else self.answer(value)
            parts[branch].append(row)
        return parts

    def gain(self, rows):
        """Return 2 to the power of the impurity that this question removes."""
        parts = self.known(rows)
        known_rows = [row for part in parts for row in part]
        return disorder(known_rows) / math.prod(disorder(part) for part in parts)

    def ratio(self, rows):
        """Return the gain ratio, in which the rows that have no value count as a branch."""
        sizes = [len(part) for part in self.known(rows)]
        sizes.append(len(rows) - sum(sizes))
        return logarithm(self.gain(rows)) / logarithm(spread(sizes))


@dataclass
class Tree:
    counts: list
    label: str
    question: Question | None = None
    branches: list = field(default_factory=list)  # Pairs of a branch's text and its subtree.
    rows: list = field(default_factory=list)
    depth: int = 0

    def lines(self, start="", depth=-1):
        """Yield the text of each line of the .tree file, with its node."""
        indent = "|\t" * max(depth, 0)
        counts = " ".join(map(str, self.counts))
        text = f"{indent}{start}[{counts}]"
        if not self.branches:
            text += f": {self.label}"
        yield text, self
        for name, child in self.branches:
            yield from child.lines(name + " ", depth + 1)

    def __str__(self):
        return "".join(text + "\n" for text, _ in self.lines())

    def predict(self, row):
        if not self.branches:
            return self.label
        child_by_name = dict(self.branches)  # The branches may have been shuffled.
        children = [child_by_name[name] for name in self.question.names]
        value = row[self.question.column]
        if value is None:
            return max(children, key=lambda child: sum(child.counts)).predict(row)
        return children[self.question.answer(value)].predict(row)


def logarithm(fraction):
    """Return the logarithm of a fraction that may be too large for a float."""
    return math.log(fraction.numerator) - math.log(fraction.denominator)


def spread(counts):
    """Return 2 to the power of the impurity of some counts."""
    total = sum(counts)
    return Fraction(total**total, math.prod(count**count for count in counts))


def disorder(rows):
    """Return the `spread` of the classes of some rows."""
    labels = [row[-1] for row in rows]
    return spread([labels.count(label) for label in set(labels)])


def midpoint(low, high):
    if math.isinf(low) or math.isinf(high):
        return low
    middle = float((Fraction(repr(low)) + Fraction(repr(high))) / 2)
    return middle if middle < high else low


def yes_or_no(column, text, is_true):
    """Return the question with this text, whose True branch takes the values that pass a test."""
    names = [text + "=True", text + "=False"]
    return Question(column, names, lambda value: 0 if is_true(value) else 1)


def threshold_question(column, name, threshold, strict):
    number = repr(threshold).removesuffix(".0")
    if strict:
        return yes_or_no(column, f"{name}<{number}", lambda value: value < threshold)
    return yes_or_no(column, f"{name}<={number}", lambda value: value <= threshold)


def equals_question(column, name, wanted):
    return yes_or_no(column, f"{name}={wanted}", lambda value: value == wanted)


class Learner:
    """Takes the keywords of `DecisionTree`.

    With `chance`, a random.Random, ties fall at random and branches are shuffled.
    """

    def __init__(self, table, chance=None, **options):
        self.table = table
        self.chance = chance
        self.options = options
        self.rows = [row for row in table.rows if row[-1] is not None]

    def option(self, name, default=None):
        return self.options.get(name, default)

    def thresholds(self, column, node_rows):
        """Return the thresholds to try at a node, in the order in which they win ties."""
        rule = self.option("thresholds", "midpoint")
        rows = self.rows if rule == "midpoint" else node_rows
        labels_by_value = {}
        for row in rows:
            if row[column] is not None:
                labels_by_value.setdefault(row[column], set()).add(row[-1])
        if rule == "value":
            return list(labels_by_value)

        thresholds = []
        for low, high in pairwise(sorted(labels_by_value)):
            class_changes = len(labels_by_value[low] | labels_by_value[high]) > 1
            if class_changes or rule == "node-midpoint":
                thresholds.append(midpoint(low, high))
        return thresholds

    def questions(self, rows):
        """Yield every possible question, in the order in which they win ties."""
        strict = self.option("thresholds") == "value"
        for column, (name, values) in enumerate(self.table.attributes.items()):
            if values is None:
                for threshold in self.thresholds(column, rows):
                    yield threshold_question(column, name, threshold, strict)
            elif self.option("binary"):
                for value in values:
                    yield equals_question(column, name, value)
            else:
                yield Question(column, [f"{name}={value}" for value in values], values.index)

    def best(self, rows):
        """Return the questions that tie for best, or none if nothing gains."""
        scored = [(question.gain(rows), question) for question in self.questions(rows)]
        scored = [(gain, question) for gain, question in scored if gain > 1]
        if not scored:
            return []
        if self.option("criterion") == "gain-ratio":
            return self.best_by_ratio(scored, rows)
        highest = max(gain for gain, _ in scored)
        return [question for gain, question in scored if gain == highest]

    def best_by_ratio(self, scored, rows):
        """Of each column's best questions with at least the mean gain, return the best by ratio."""
        highest_by_column = {}
        for gain, question in scored:
            highest_by_column[question.column] = max(
                gain, highest_by_column.get(question.column, 1)
            )
        total = math.prod(highest_by_column.values())

        rivals = []
        for gain, question in scored:
            reaches_mean = gain ** len(highest_by_column) >= total
            if reaches_mean and gain == highest_by_column[question.column]:
                rivals.append(question)
        highest = max(question.ratio(rows) for question in rivals)
        return [question for question in rivals if question.ratio(rows) > highest - 1e-11]

    def pick(self, tied):
        return self.chance.choice(tied) if self.chance else tied[0]

    def choose_question(self, rows, counts, depth):
        """Return the question to ask at a node, or None if it is a leaf."""
        max_depth = self.option("max_depth") or math.inf
        is_pure = max(counts) == len(rows)
        if is_pure or depth >= max_depth or len(rows) < self.option("min_split", 1):
            return None
        tied = self.best(rows)
        if not tied:
            return None
        question = self.pick(tied)
        min_leaf = self.option("min_leaf", 1)
        if any(0 < len(part) < min_leaf for part in question.divide(rows)):
            return None
        return question

    def grow(self, rows=None, depth=0, inherited=None, question=None):
        """Return the tree for `rows`. A given `question` is asked, right or wrong."""
        if rows is None:
            rows = self.rows
        classes = self.table.classes
        counts = [sum(row[-1] == label for row in rows) for label in classes]
        most_common = [label for label, count in zip(classes, counts) if count == max(counts)]
        label = self.pick(most_common)
        if not rows and not self.chance:
            label = inherited
        tree = Tree(counts, label, rows=rows, depth=depth)

        tree.question = question or self.choose_question(rows, counts, depth)
        if tree.question is None:
            return tree
        children = [self.grow(part, depth + 1, label) for part in tree.question.divide(rows)]
        tree.branches = list(zip(tree.question.names, children))
        if self.chance:
            self.chance.shuffle(tree.branches)
        return tree


def random_attribute(chance):
    """Return an attribute's values (None if it is numeric), and a pool to draw its cells from."""
    if chance.random() < 0.4:
        values = [f"v{number}" for number in range(chance.randint(1, 5))]
        pool = list(values)
    else:
        values = None
        pool = [chance.randint(-60, 60) / 10 for _ in range(chance.choice([2, 3, 6, 40]))]
        if chance.random() < 0.1:
            pool += [math.inf, -math.inf]
    missing_count = chance.choice([0, 0, 1, len(pool)])
    return values, pool + [None] * missing_count


def random_table(seed, size=None):
    """Return a table rich in ties, repeated values, missing cells and classes."""
    chance = random.Random(seed)
    classes = [f"c{number}" for number in range(chance.choice([2, 2, 2, 3, 4, 7]))]
    attributes = {}
    pools = []
    for number in range(chance.randint(1, 5)):
        values, pool = random_attribute(chance)
        attributes[f"a{number}"] = values
        pools.append(pool)

    rows = []
    for _ in range(size or chance.choice([2, 5, 9, 16, 30, 50])):
        cells = [chance.choice(pool) for pool in pools]
        if chance.random() < 0.4:  # The first attribute decides, so there is something to learn.
            label = classes[pools[0].index(cells[0]) % len(classes)]
        else:
            label = chance.choice(classes)
        rows.append([*cells, label])
    if chance.random() < 0.2:  # Add a row with no class.
        rows.append([*rows[0][:-1], None])
    return Table(attributes, classes, rows)


def random_options(seed):
    """Return keywords for `DecisionTree` or `Learner`."""
    chance = random.Random(-seed)
    return {
        "max_depth": chance.choice([None, None, None, 1, 2, 4]),
        "thresholds": ["midpoint", "node-midpoint", "value"][seed % 3],
        "binary": chance.random() < 0.3,
        "criterion": chance.choice(["gain", "gain", "gain-ratio"]),
        "min_leaf": chance.choice([1, 1, 1, 1, 2, 3]),
        "min_split": chance.choice([1, 1, 1, 4, 8]),
    }
