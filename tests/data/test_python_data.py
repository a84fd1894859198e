"""Data that is built in Python: dicts, lists and data frames."""

import datetime
import re
from decimal import Decimal

import pytest
from support import ROOT

import dtree
from dtree import Attribute, Dataset, DecisionTree

DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
COLUMNS = {"km": [1.5, None, 8.0, 9.0], "sky": ["dry", "wet", None, "wet"], "by": list("aabb")}


class NAType:
    """Stands in for the type of pandas' NA."""


class Series(list):
    """Stands in for a column of polars, which has `cat` whatever its type."""

    cat = None

    def __init__(self, name, values, dtype):
        super().__init__(values)
        self.name = name
        self.dtype = dtype


class PolarsFrame:
    def __init__(self, *columns):
        self._columns = columns

    def get_columns(self):
        return list(self._columns)


class ArrowScalar:
    def __init__(self, value):
        self._value = value

    def as_py(self):
        return self._value


class ArrowTable:
    def __init__(self, columns):
        self.column_names = list(columns)
        self.columns = [list(map(ArrowScalar, values)) for values in columns.values()]


def contents(data):
    return repr(data.attributes), repr(list(map(list, data.columns.values()))), data.classes()


def test_every_column_of_toy_data_is_learned_from():
    week = {"day": DAYS, "class": ["work"] * 5 + ["rest"] * 2}
    assert DecisionTree().train(Dataset.from_columns(week)).accuracy(week) == 1
    people = [{"age": age, "floor": age % 2, "class": age >= 65} for age in range(18, 78)]
    assert DecisionTree().train(Dataset.from_rows(people)).root.split.threshold == 64.5


@pytest.mark.parametrize(
    "identifiers", [range(60), [10**18 + n for n in range(60)], [f"n{n}" for n in range(60)]]
)
def test_tune_leaves_out_identifiers_and_says_so(identifiers):
    columns = {"key": identifiers, "floor": [1, 2] * 30, "class": ["a"] * 30 + ["b"] * 30}
    with pytest.warns(UserWarning, match="left out.*'key'"):
        tree = dtree.tune(Dataset.from_columns(columns))
    assert [attribute.name for attribute in tree.attributes] == ["floor"]


def test_names_that_look_alike_do_not_stop_a_table():
    data = Dataset.from_columns({"name": ["Al", "al", *"bcdef"], "class": list("aabbabb")})
    assert len(data.attributes[0].values) == 7


def test_dates_are_left_out_with_a_warning():
    days = [datetime.date(2024, 1, day) for day in (1, 2, 3, 4)]
    with pytest.warns(UserWarning, match=r"'day' \(dates\)"):
        assert list(Dataset.from_columns({"day": days, **COLUMNS}).columns) == ["km", "sky"]


@pytest.mark.parametrize(
    ("values", "cells", "classes"),
    [
        ([True, False], [True, False], ["True", "False"]),
        ([1, 0], [1, 0], ["1", "0"]),
        ([1, 0], [True, False], ["1", "0"]),
        ([2.0, 1.0], [1, None], ["1.0", None]),
        (["a", "b"], [1, 0], ["b", "a"]),
    ],
)
def test_a_cell_is_a_value_before_it_is_a_position(values, cells, classes):
    data = Dataset([Attribute("x")], [[1, 2]], Attribute("c", values), cells)
    assert data.classes() == classes


@pytest.mark.parametrize(("values", "cells"), [([1, 2], [0, 1]), (["yes", "no"], [True, False])])
def test_a_cell_that_could_be_misread_as_a_position_is_refused(values, cells):
    with pytest.raises(dtree.DtreeError, match="is not a value of 'c'"):
        Dataset([Attribute("x")], [[1, 2]], Attribute("c", values), cells)


def check_frame(frame):
    """Check that a frame of COLUMNS is read, and labelled, as the dict itself is."""
    expected = Dataset.from_columns(COLUMNS)
    assert contents(Dataset.from_columns(frame)) == contents(expected)
    tree = DecisionTree().train(expected)
    assert tree.predict(frame) == tree.predict(COLUMNS)


def test_frames_are_known_by_their_methods():
    check_frame(PolarsFrame(*(Series(name, values, "Object") for name, values in COLUMNS.items())))
    check_frame(ArrowTable(COLUMNS))


@pytest.mark.parametrize(
    ("library", "maker"), [("pandas", "DataFrame"), ("polars", "DataFrame"), ("pyarrow", "table")]
)
def test_real_frames(library, maker):
    check_frame(getattr(pytest.importorskip(library), maker)(COLUMNS))


def test_a_frames_categories_are_nominal():
    frame = PolarsFrame(Series("zone", [1, 2], "Categorical"), Series("c", "ab", "String"))
    assert repr(Dataset.from_columns(frame).attributes) == "[Attribute('zone', ['1', '2'])]"


def test_a_number_never_passes_through_text(tmp_path):
    (tmp_path / "t.csv").write_text("x;class\n1,5;low\n2,5;low\n500,5;high\n")
    tree = DecisionTree().train(dtree.load(tmp_path / "t.csv"))
    cells = [1.234, NAType(), Decimal("1.234"), "1,234", "1.234", 10**400]
    assert tree.predict({"x": cells}) == ["low", "low", "low", "low", "high", "high"]


def test_strange_arguments_raise_our_error(tmp_path):
    class timedelta64(int):  # NumPy's is a whole number too, and has no value as a float.
        def __float__(self):
            raise TypeError

        def __str__(self):
            return "3 days"

    data = Dataset.from_columns(COLUMNS)
    with pytest.raises(dtree.DtreeError, match="'3 days' in column 'km' is not a number"):
        DecisionTree().train(data).classify({"km": timedelta64(3), "sky": "dry"})
    with pytest.raises(dtree.DtreeError, match="seed"):
        dtree.tune(data, seed=None)
    tree = DecisionTree().train(
        Dataset.from_columns({"x": ["\ud800", "p"], "class": "a b".split()})
    )
    with pytest.raises(dtree.DtreeError, match="surrogate"):
        dtree.save_model(tree, tmp_path / "m.json")
    assert not (tmp_path / "m.json").exists()


@pytest.mark.parametrize("package", ["data", "readers"])
def test_the_manuals_examples_run(work, package):
    manual = (ROOT / "dtree" / package / "README.md").read_text("utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.S)
    result = work.python("-c", "\n".join(examples))
    assert examples and (result.returncode, result.stderr) == (0, "")
