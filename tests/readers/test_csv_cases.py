"""Small tables of kinds that programs have misread, and real tables as people download them."""

import csv
import json

import pytest
from support import CASES

import dtree
from dtree.data.read_options import ReadOptions
from dtree.readers.data_files import DataFiles, Paths

TABLES = CASES / "csv"


def load(name, **options):
    return dtree.load(TABLES / (name if "." in name else f"{name}.csv"), **options)


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("zero_codes", "0450 450 0072 450"),
        ("null_numbers", "large large small"),
        ("bool_digits", "yes no yes"),
        ("unused_column", "cherry apple"),
        ("blank_row", "apple cherry apple"),
        ("last_row", "yes no no no"),
    ],
)
def test_new_rows(work, name, labels):
    work.ok("run", TABLES / f"{name}.csv", "--test-fraction", 0, "--save", "m.json")
    assert work.ok("predict", "m.json", TABLES / f"{name}_new.csv").split() == labels.split()
    tree = dtree.load_model(work.path / "m.json")
    assert tree.predict(load(f"{name}_new", like=tree)) == labels.split()


@pytest.mark.parametrize(
    ("name", "rows", "attributes", "classes"),
    [
        ("zero_codes", 12, {"minutes": 0}, "0072 0450 450"),
        ("mixed_codes", 70, {"diagnosis": 14}, "a b"),
        ("counter_leak", 60, {"noise": 0}, "case control"),
        ("repeated_index", 330, {"x": 0}, "churn stay"),
        ("null_numbers", 12, {"rooms": 0}, "large small"),
        ("null_class", 270, {"x": 0}, "churn stay"),
        ("single_quotes", 4, {"a": 2}, "no yes"),
        ("semicolon_cells", 200, {"age": 0, "browser": 3}, "no yes"),
        ("spaces.dat", 10, {"x1": 0, "x2": 0}, "1 2"),
        ("comments", 10, {"length": 0, "mass": 0}, "a b"),
        ("row_names", 24, {"width": 0, "depth": 0}, "fern moss"),
    ],
)
def test_shapes(name, rows, attributes, classes):
    data = load(name)
    assert {attribute.name: len(attribute.values) for attribute in data.attributes} == attributes
    assert (len(data), list(data.target.values)) == (rows, classes.split())
    half, _ = dtree.load_split(TABLES / (name if "." in name else f"{name}.csv"))
    assert list(half.columns) == list(attributes)


def test_numbers():
    assert dtree.DecisionTree().train(load("thousands")).root.split.threshold == 2000
    assert list(load("accounting").columns["amount"]) == [1234, -56, 12]
    assert load("decimal_classes", nominal="stars").target.values == ("3.5", "4.0", "4.5")


@pytest.mark.parametrize("missing", ["NULL", "", "?", "NA", "n/a", " #N/A", "unknown"])
def test_a_missing_cell_does_not_hide_the_doubt_about_grouping(tmp_path, missing):
    path = tmp_path / "t.csv"
    path.write_text((TABLES / "grouped_with_null.csv").read_text().replace("NULL", missing))
    with pytest.raises(dtree.DtreeError, match=":4: '1.806' .* pass --decimal"):
        dtree.load(path, missing=["unknown"])
    assert dtree.load(path, missing=["unknown"], decimal="comma").columns["price"][2] == 1806


def test_padded_numbers_are_told_how_to_come_back():
    (note,) = load("padded_numbers").notes
    assert "leading zeros" in note and "--numeric 'amount'" in note
    assert load("padded_numbers", numeric="amount").columns["amount"][0] == 257


def test_an_untidy_file_gets_the_same_labels_as_dicts():
    path = TABLES / "untidy_export.csv"
    tree = dtree.DecisionTree(binary=True).train(dtree.load(path))
    with open(path, encoding="utf-8", newline="") as file:
        assert tree.predict(csv.DictReader(file)) == tree.predict(dtree.load(path, like=tree))


def test_a_held_out_cell_changes_no_training_value():
    train, test = dtree.load_split(TABLES / "held_out_mark.csv")
    assert 4.5 in test.columns["w"] and max(train.columns["w"]) < 9


@pytest.mark.parametrize("seed", range(5))
def test_each_fold_has_its_share_of_a_rare_class(seed):
    files = DataFiles(Paths("", str(TABLES / "rare_class.csv"), None), ReadOptions(), 0, seed)
    schema = files.training_set().schema
    folds = files.folds(4, schema)
    for fold in range(4):
        assert files.test_set(schema, folds[fold].test).classes().count("fault") == 1


def test_the_encoding_is_for_data_and_trees_are_utf8(work):
    options = [TABLES / "cp1252.csv", "--encoding", "cp1252", "--test-fraction", 0]
    work.ok("run", *options)
    assert ": ok" in work.ok("check", *options, "--tree", "output/cp1252.tree")
    work.write("other.tree", work.read("output/cp1252.tree").encode("cp1252"))
    assert "encoding='utf-8'" in work.dtree("check", *options, "--tree", "other.tree").stdout


@pytest.mark.parametrize(
    ("name", "options", "rows", "left_out"),
    [
        ("telco", [], 7043, ["customerID"]),
        ("credit", ["--class", "default"], 1000, []),
        ("mammography", [], 11183, []),
        ("titanic", ["--class", "Survived"], 891, ["PassengerId", "Name", "Ticket", "Cabin"]),
        ("penguins", ["--class", "species"], 344, []),
        ("steak", ["--class", "How do you like your steak prepared?"], 432, ["RespondentID"]),
    ],
)
def test_real_tables(work, reference, name, options, rows, left_out):
    path = reference / "tables" / f"{name}.csv"
    report = json.loads(work.ok("evaluate", path, 3, *options, "--json"))
    assert report["train"]["rows"] + report["test"]["rows"] == rows
    assert list(dtree.load(path, class_name=(options or [None])[-1]).left_out) == left_out
