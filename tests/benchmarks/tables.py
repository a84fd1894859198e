"""The benchmarks' inputs: generated tables, and public ones from DTREE_REFERENCE."""

import os
import random
import re
from bisect import bisect
from pathlib import Path

from timing import ROOT

from dtree.data.sampling import hold_out

PLAIN_VALUES = ["v0", "v1", "v2", "v3"]
QUOTED_VALUES = ["'no checking'", "'0<=X<200'", "'>=200'", "'critical/other existing credit'"]
REFERENCE = Path(os.environ.get("DTREE_REFERENCE", "")).resolve()


def public_table(name):
    """Return the path of a public CSV table, or None if there are none here."""
    path = REFERENCE / "tables" / f"{name}.csv"
    return path if path.exists() else None


def public_file(name):
    """Return the header and the rows of a public ARFF file, or None if there are none here."""
    path = REFERENCE / "arff" / "files" / f"{name}.arff"
    return split_arff(path) if path.exists() else None


def split_arff(path):
    """Return an ARFF file's header, and its rows without blank lines or comments."""
    header, data = re.split(r"(?im)^@data.*\n", path.read_text("utf-8", "replace"))
    lines = [line.strip() for line in data.split("\n")]
    rows = [line + "\n" for line in lines if line and not line.startswith("%")]
    return header + "@data\n", rows


def arff_header(kinds, classes):
    """Return a header with an attribute of each of these kinds, and so many classes."""
    lines = [f"@attribute a{number} {kind}\n" for number, kind in enumerate(kinds)]
    labels = ",".join(f"c{number}" for number in range(classes))
    return f"@relation generated\n{''.join(lines)}@attribute class {{{labels}}}\n@data\n"


def with_test_rows(size):
    """Return how many rows to make for a training set of this size: a fifth more, to test."""
    return size + size // 5


def four_decimals(number):
    return f"{number:.4f}"


class Tables:
    """Writes tables in a folder. Each method returns the training file and the test file."""

    def __init__(self, folder):
        self.folder = folder
        self._generated = {}

    def write(self, header, train, test):
        number = len(list(self.folder.glob("*_train.arff")))
        paths = [self.folder / f"t{number}_{part}.arff" for part in ("train", "test")]
        for path, rows in zip(paths, (train, test)):
            path.write_text(header + "".join(rows), "utf-8")
        return paths

    def heart(self):
        header, train = split_arff(ROOT / "input" / "heart_train.arff")
        _, test = split_arff(ROOT / "input" / "heart_test.arff")
        return self.write(header, train, test)

    def public(self, name):
        """Split a public ARFF file 80/20, or return None if it is not here."""
        found = public_file(name)
        if found is None:
            return None
        header, rows = found
        return self.write(header, *hold_out(rows, 0.2, 1))

    def as_csv(self, paths):
        for path in paths:
            header, rows = split_arff(path)
            names = ",".join(re.findall(r"@attribute (\S+)", header))
            path.with_suffix(".csv").write_text(names + "\n" + "".join(rows), "utf-8")
        return [path.with_suffix(".csv") for path in paths]

    def generated(self, size, numeric=0, nominal=0, **choices):
        """Return what `_generate` does, writing each different table only once."""
        key = repr((size, numeric, nominal, choices))
        if key not in self._generated:
            self._generated[key] = self._generate(size, numeric, nominal, **choices)
        return self._generated[key]

    def _generate(
        self, size, numeric, nominal, classes=2, values=PLAIN_VALUES, missing=0, spell=four_decimals
    ):
        """Write a table whose class follows a linear rule, but for 10% of random labels.

        Args:
            size: The number of training rows.
            numeric: The number of attributes with normally distributed numbers.
            nominal: The number of nominal attributes.
            classes: The number of classes, which are about equally common.
            values: The values of each nominal attribute.
            missing: The share of the cells that are missing.
            spell: Gives the text of a number.
        """
        chance = random.Random(size + numeric)
        weights = [chance.gauss(0, 1) for _ in range(numeric)]
        effects = [{value: chance.gauss(0, 1) for value in values} for _ in range(nominal)]
        scores = []
        lines = []
        for _ in range(with_test_rows(size)):
            numbers = [chance.gauss(0, 1) for _ in range(numeric)]
            words = chance.choices(values, k=nominal)
            numeric_score = sum(number * weight for number, weight in zip(numbers, weights))
            nominal_score = sum(effect[word] for effect, word in zip(effects, words))
            scores.append(numeric_score + nominal_score)
            cells = [*map(spell, numbers), *words]
            if missing:
                cells = ["?" if chance.random() < missing else cell for cell in cells]
            lines.append(",".join(cells))

        rows_per_class = len(scores) // classes
        class_limits = sorted(scores)[rows_per_class::rows_per_class][: classes - 1]
        rows = []
        for line, score in zip(lines, scores):
            is_noise = chance.random() < 0.1
            label = chance.randrange(classes) if is_noise else bisect(class_limits, score)
            rows.append(f"{line},c{label}\n")
        kinds = ["numeric"] * numeric + ["{" + ",".join(values) + "}"] * nominal
        return self.write(arff_header(kinds, classes), rows[:size], rows[size:])

    def small_integers(self, size, width):
        """Like scanned digits: 10 classes, each a noisy pattern of values from 0 to 16."""
        chance = random.Random(5)
        patterns = [chance.choices([0, 0, 2, 6, 10, 14], k=width) for _ in range(10)]
        rows = []
        for _ in range(with_test_rows(size)):
            label = chance.randrange(10)
            noisy = [round(chance.gauss(pixel, 6)) for pixel in patterns[label]]
            cells = [str(min(16, max(0, pixel))) for pixel in noisy]
            rows.append(f"{','.join(cells)},c{label}\n")
        return self.write(arff_header(["numeric"] * width, 10), rows[:size], rows[size:])

    def alternating(self, size, classes):
        """Classes that take turns along one attribute, which makes the deepest possible tree."""
        rows = [f"{row},c{row % classes}\n" for row in range(size)]
        return self.write(arff_header(["numeric"], classes), rows, rows)

    def sparse(self, size, width):
        """Word counts: 1% of the cells are filled, and the early columns decide the class."""
        chance = random.Random(1)
        rows = []
        for _ in range(with_test_rows(size)):
            filled_columns = sorted(chance.sample(range(width), width // 100))
            label = 1 if filled_columns[0] < 70 else 0
            if chance.random() < 0.1:
                label = 1 - label
            cells = "".join(f"{column} {chance.randint(1, 4)}," for column in filled_columns)
            rows.append(f"{{{cells}{width} c{label}}}\n")
        return self.write(arff_header(["numeric"] * width, 2), rows[:size], rows[size:])
