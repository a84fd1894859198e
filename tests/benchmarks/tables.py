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


def public_table(name):
    """Return the path of a public CSV table, or None if there are none here."""
    path = Path(os.environ.get("DTREE_REFERENCE", ""), "tables", f"{name}.csv").resolve()
    return path if path.exists() else None


def public_file(name):
    """Return the header and the rows of a public ARFF file, or None if there are none here."""
    path = Path(os.environ.get("DTREE_REFERENCE", "")) / "arff" / "files" / f"{name}.arff"
    return split_arff(path) if path.exists() else None


def split_arff(path):
    header, data = re.split(r"(?im)^@data.*\n", path.read_text("utf-8", "replace"))
    lines = map(str.strip, data.split("\n"))
    return header + "@data\n", [line + "\n" for line in lines if line[:1] not in "%"]


def arff_header(kinds, classes):
    lines = [f"@attribute a{number} {kind}\n" for number, kind in enumerate(kinds)]
    labels = ",".join(f"c{number}" for number in range(classes))
    return f"@relation generated\n{''.join(lines)}@attribute class {{{labels}}}\n@data\n"


class Tables:
    """Writes each table once. A method returns the training and test files."""

    def __init__(self, folder):
        self.folder, self._made = folder, {}

    def write(self, header, train, test):
        number = len(list(self.folder.glob("*_train.arff")))
        paths = [self.folder / f"t{number}_{part}.arff" for part in ("train", "test")]
        for path, rows in zip(paths, (train, test)):
            path.write_text(header + "".join(rows), "utf-8")
        return paths

    def heart(self):
        (header, train), (_, test) = (
            split_arff(ROOT / f"input/heart_{p}.arff") for p in ("train", "test")
        )
        return self.write(header, train, test)

    def public(self, name):
        if found := public_file(name):
            header, rows = found
            return self.write(header, *hold_out(rows, 0.2, 1))

    def as_csv(self, paths):
        for path in paths:
            header, rows = split_arff(path)
            names = ",".join(re.findall(r"@attribute (\S+)", header))
            path.with_suffix(".csv").write_text(names + "\n" + "".join(rows), "utf-8")
        return [path.with_suffix(".csv") for path in paths]

    def generated(self, size, numeric=0, nominal=0, **choices):
        key = repr((size, numeric, nominal, choices))
        if key not in self._made:
            self._made[key] = self._generate(size, numeric, nominal, **choices)
        return self._made[key]

    def _generate(
        self, size, numeric, nominal, classes=2, values=PLAIN_VALUES, missing=0, spell=None
    ):
        """A linear rule on normal values, with 10% random labels and a fifth more to test."""
        chance, spell = random.Random(size + numeric), spell or "{:.4f}".format
        weights = [chance.gauss(0, 1) for _ in range(numeric)]
        effects = [{value: chance.gauss(0, 1) for value in values} for _ in range(nominal)]
        scores, lines = [], []
        for _ in range(size + size // 5):
            numbers, words = (
                [chance.gauss(0, 1) for _ in weights],
                chance.choices(values, k=nominal),
            )
            scores.append(
                sum(map(float.__mul__, numbers, weights)) + sum(map(dict.get, effects, words))
            )
            cells = [*map(spell, numbers), *words]
            lines.append(
                ",".join("?" if missing and chance.random() < missing else c for c in cells)
            )
        limits = sorted(scores)[len(scores) // classes :: len(scores) // classes][: classes - 1]
        labels = (
            chance.randrange(classes) if chance.random() < 0.1 else bisect(limits, s)
            for s in scores
        )
        rows = [f"{line},c{label}\n" for line, label in zip(lines, labels)]
        kinds = ["numeric"] * numeric + ["{" + ",".join(values) + "}"] * nominal
        return self.write(arff_header(kinds, classes), rows[:size], rows[size:])

    def small_integers(self, size, width):
        """Like scanned digits: 10 classes, each a noisy pattern of values from 0 to 16."""
        chance, rows = random.Random(5), []
        patterns = [chance.choices([0, 0, 2, 6, 10, 14], k=width) for _ in range(10)]
        for _ in range(size + size // 5):
            label = chance.randrange(10)
            cells = (min(16, max(0, round(chance.gauss(each, 6)))) for each in patterns[label])
            rows.append(f"{','.join(map(str, cells))},c{label}\n")
        return self.write(arff_header(["numeric"] * width, 10), rows[:size], rows[size:])

    def alternating(self, size, classes):
        rows = [f"{row},c{row % classes}\n" for row in range(size)]
        return self.write(arff_header(["numeric"], classes), rows, rows)

    def sparse(self, size, width):
        """Word counts: 1% of the cells are filled, and the early columns decide the class."""
        chance, rows = random.Random(1), []
        for _ in range(size + size // 5):
            places = sorted(chance.sample(range(width), width // 100))
            label = (places[0] < 70) != (chance.random() < 0.1)
            cells = "".join(f"{place} {chance.randint(1, 4)}," for place in places)
            rows.append(f"{{{cells}{width} c{label:d}}}\n")
        return self.write(arff_header(["numeric"] * width, 2), rows[:size], rows[size:])
