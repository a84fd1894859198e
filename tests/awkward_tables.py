"""Seeded CSV tables whose names and cells need tidying before they can be read."""

import csv
import io
import random
import unicodedata

NAMES = ["größe", "price", 'say "hi"', "it's", "select", "a;b", "雨 mm", "x\\y", "café", "%s {0}"]
VALUE_LISTS = [
    ["café", "crème brûlée", "thé"],
    ["Yes", "No", "No internet service"],
    ["it's", 'a "b" c', "'); DROP TABLE t; --", "back\\slash"],
    ["007", "012", "3"],
    ["TRUE", "FALSE"],
]
MISSING_VALUES = ["", " ", "?", "NULL", "\\N", "#N/A", "unknown"]
MISSING_NUMBERS = [*MISSING_VALUES, "NA", "NaN", "nan", "n/a", "None", "-999"]
OPTIONS = {"lookalikes": "merge", "missing": ["unknown", "-999"]}


def untidy(text, chance):
    """Return a text in one of the spellings that look the same on a screen."""
    return chance.choice(
        [
            text,
            text,
            text + " ",
            " " + text,
            text + "\u00a0",
            text.replace(" ", "\u00a0"),
            text + "\u200b",
            unicodedata.normalize("NFD", text),
        ]
    )


def accounting(number):
    if abs(number) < 200:
        return "$ -"
    return f"(${-number:,.2f})" if number < 0 else f"${number:,.2f}"


def european(number):
    return f"{number:,.2f}".translate(str.maketrans(",.", ".,"))


POINT_STYLES = [
    repr,
    accounting,
    lambda number: str(round(number / 100)),
    lambda number: f"{number:,.1f}",
    lambda number: f"{number / 30:.1f}%",
    lambda number: f"{number:.2e}",
    lambda number: f"'{number:.1f}'",
    lambda number: f"{number:.1f}".replace("-", "−"),
    lambda number: "inf" if number > 2500 else "-inf" if number < -2500 else f"{number:.1f}",
]
COMMA_STYLES = [
    european,
    lambda number: european(number) + "\u00a0€",
    lambda number: european(round(number)).removesuffix(",00"),
    lambda number: european(number).replace(".", "\u202f"),
    lambda number: european(number / 30) + " %",
]


def numeric_column(size, style, chance):
    return [
        chance.choice(MISSING_NUMBERS)
        if chance.random() < 0.1
        else untidy(style(chance.uniform(-3000, 3000)), chance)
        for _ in range(size)
    ]


def nominal_column(size, chance):
    values = chance.choice(VALUE_LISTS)
    in_quotes = chance.random() < 0.25
    cells = []
    for _ in range(size):
        value = chance.choice(values)
        value = chance.choice([value, value, value.upper(), value.lower()])
        if chance.random() < 0.1:
            cells.append(chance.choice(MISSING_VALUES))
        else:
            cells.append(untidy(f"'{value}'" if in_quotes else value, chance))
    return cells


def awkward_table(seed, size=80):
    """Return a table's text, its separator, and the options that dtree.load needs for it."""
    chance = random.Random(seed)
    decimal = chance.choice(["point", "point", "comma"])
    styles = POINT_STYLES if decimal == "point" else COMMA_STYLES
    separator = "," if decimal == "point" else ";"
    columns = [numeric_column(size, style, chance) for style in chance.sample(styles, 2)]
    columns += [nominal_column(size, chance) for _ in range(2)]
    chance.shuffle(columns)
    columns.append([chance.choice(["stay", "won't", "née"]) for _ in range(size)])
    header = [untidy(name, chance) for name in chance.sample(NAMES, 4)] + ["class"]

    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows([header, *zip(*columns)])
    return text.getvalue(), separator, {**OPTIONS, "decimal": decimal, "separator": separator}
