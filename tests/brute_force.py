"""A slow learner that tries every split, and random tables for it. It shares no code with dtree.

A gain is kept as the fraction 2 ** (rows * gain), so comparisons are exact.
"""

import math
import random
from dataclasses import dataclass, field
from fractions import Fraction

from support import arff_text


@dataclass
class Table:
    attributes: dict  # Each name's values, or None if it is numeric.
    classes: list
    rows: list  # A row is its cells, then its class.

    def arff(self, rows=None):
        return arff_text({**self.attributes, "class": self.classes}, rows or self.rows)


@dataclass
class Tree:
    counts: list
    label: str
    question: "Question" = None
    branches: list = field(default_factory=list)  # Pairs of a branch's text and its subtree.

    def lines(self, start="", depth=-1):
        """Yield the text of each line with its node."""
        text = "|\t" * max(depth, 0) + f"{start}[{' '.join(map(str, self.counts))}]"
        yield text + ("" if self.branches else f": {self.label}"), self
        for name, child in self.branches:
            yield from child.lines(name + " ", depth + 1)

    def __str__(self):
        return "".join(text + "\n" for text, _ in self.lines())

    def predict(self, row):
        if not self.branches:
            return self.label
        children = dict(self.branches)
        value = row[self.question.column]
        if value is None:
            ordered = (children[name] for name in self.question.names)
            return max(ordered, key=lambda child: sum(child.counts)).predict(row)
        return children[self.question.names[self.question.answer(value)]].predict(row)


@dataclass
class Question:
    column: int
    names: list
    answer: object  # From a value to the position of its branch.

    def known(self, rows):
        parts = [[] for _ in self.names]
        for row in rows:
            if row[self.column] is not None:
                parts[self.answer(row[self.column])].append(row)
        return parts

    def divide(self, rows):
        parts = self.known(rows)
        largest = parts.index(max(parts, key=len))
        return [
            [
                row
                for row in rows
                if at == (largest if row[self.column] is None else self.answer(row[self.column]))
            ]
            for at in range(len(parts))
        ]

    def gain(self, rows):
        parts = self.known(rows)
        return disorder(sum(parts, [])) / math.prod(map(disorder, parts))

    def ratio(self, rows):
        sizes = [len(part) for part in self.known(rows)]
        return logarithm(self.gain(rows)) / logarithm(spread([*sizes, len(rows) - sum(sizes)]))


def logarithm(fraction):
    return math.log(fraction.numerator) - math.log(fraction.denominator)


def spread(counts):
    return Fraction(sum(counts) ** sum(counts), math.prod(count**count for count in counts))


def disorder(rows):
    labels = [row[-1] for row in rows]
    return spread([labels.count(label) for label in set(labels)])


def midpoint(low, high):
    if math.isinf(low) or math.isinf(high):
        return low
    middle = float((Fraction(repr(low)) + Fraction(repr(high))) / 2)
    return middle if middle < high else low


class Learner:
    """With `chance`, a random.Random, ties fall at random and branches are shuffled."""

    def __init__(self, table, chance=None, **options):
        self.table, self.chance, self.option = table, chance, options.get
        self.rows = [row for row in table.rows if row[-1] is not None]

    def thresholds(self, column, rows):
        rule = self.option("thresholds", "midpoint")
        rows = [
            row for row in (self.rows if rule == "midpoint" else rows) if row[column] is not None
        ]
        if rule == "value":
            return list(dict.fromkeys(row[column] for row in rows))
        labels = {}
        for row in rows:
            labels.setdefault(row[column], set()).add(row[-1])
        values = sorted(labels)
        return [
            midpoint(low, high)
            for low, high in zip(values, values[1:])
            if rule == "node-midpoint" or len(labels[low] | labels[high]) > 1
        ]

    def questions(self, rows):
        """Yield every possible question, in the order in which they win ties."""
        strict = self.option("thresholds") == "value"
        for column, (name, values) in enumerate(self.table.attributes.items()):
            if values is None:
                for limit in self.thresholds(column, rows):
                    text = name + ("<" if strict else "<=") + repr(limit).removesuffix(".0")
                    answer = limit.__le__ if strict else limit.__lt__
                    yield Question(column, [text + "=True", text + "=False"], answer)
            elif self.option("binary"):
                for value in values:
                    text = f"{name}={value}"
                    yield Question(column, [text + "=True", text + "=False"], value.__ne__)
            else:
                yield Question(column, [f"{name}={value}" for value in values], values.index)

    def best(self, rows):
        scored = [(gain, each) for each in self.questions(rows) if (gain := each.gain(rows)) > 1]
        if self.option("criterion") != "gain-ratio":
            most = max((gain for gain, _ in scored), default=1)
            return [each for gain, each in scored if gain == most]
        tops = {}
        for gain, each in scored:
            tops[each.column] = max(gain, tops.get(each.column, 1))
        total = math.prod(tops.values())
        rivals = [q for gain, q in scored if gain == tops[q.column] and gain ** len(tops) >= total]
        most = max((each.ratio(rows) for each in rivals), default=0)
        return [each for each in rivals if each.ratio(rows) > most - 1e-11]

    def pick(self, tied):
        return self.chance.choice(tied) if self.chance else tied[0]

    def grow(self, rows=None, depth=0, inherited=None, question=None):
        """Return the tree for `rows`. A given `question` is asked, right or wrong."""
        rows, classes = self.rows if rows is None else rows, self.table.classes
        counts = [sum(row[-1] == label for row in rows) for label in classes]
        label = self.pick([label for label, n in zip(classes, counts) if n == max(counts)])
        tree = Tree(counts, label if rows or self.chance else inherited)
        tree.rows, tree.depth = rows, depth
        if question is None:
            limit = self.option("max_depth") or math.inf
            if (
                max(counts) == len(rows)
                or depth >= limit
                or len(rows) < self.option("min_split", 1)
            ):
                return tree
            if not (tied := self.best(rows)):
                return tree
            question = self.pick(tied)
            if any(0 < len(part) < self.option("min_leaf", 1) for part in question.divide(rows)):
                return tree
        children = [self.grow(part, depth + 1, tree.label) for part in question.divide(rows)]
        tree.question, tree.branches = question, list(zip(question.names, children))
        if self.chance:
            self.chance.shuffle(tree.branches)
        return tree


def random_table(seed, size=None):
    """Return a table rich in ties, repeated values, missing cells and classes."""
    chance = random.Random(seed)
    classes = [f"c{number}" for number in range(chance.choice([2, 2, 2, 3, 4, 7]))]
    attributes, pools = {}, []
    for number in range(chance.randint(1, 5)):
        if chance.random() < 0.4:
            pool = attributes[f"a{number}"] = [f"v{at}" for at in range(chance.randint(1, 5))]
        else:
            attributes[f"a{number}"] = None
            count = chance.choice([2, 3, 6, 40])
            pool = [chance.randint(-60, 60) / 10 + 0.0 for _ in range(count)]
            pool += [math.inf, -math.inf] * (chance.random() < 0.1)
        pools.append(pool + [None] * chance.choice([0, 0, 1, len(pool)]))
    rows = []
    for _ in range(size or chance.choice([2, 5, 9, 16, 30, 50])):
        cells = [chance.choice(pool) for pool in pools]
        guided = classes[pools[0].index(cells[0]) % len(classes)]
        rows.append([*cells, guided if chance.random() < 0.4 else chance.choice(classes)])
    rows += [[*rows[0][:-1], None]] * (chance.random() < 0.2)
    return Table(attributes, classes, rows)


def random_options(seed):
    chance = random.Random(-seed)
    return {
        "max_depth": chance.choice([None, None, None, 1, 2, 4]),
        "thresholds": ["midpoint", "node-midpoint", "value"][seed % 3],
        "binary": chance.random() < 0.3,
        "criterion": chance.choice(["gain", "gain", "gain-ratio"]),
        "min_leaf": chance.choice([1, 1, 1, 1, 2, 3]),
        "min_split": chance.choice([1, 1, 1, 4, 8]),
    }
