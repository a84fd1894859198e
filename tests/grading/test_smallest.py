"""The smallest table on which a program goes wrong."""

import json
from functools import cache

import pytest
import stand_in
from submissions import BUGS, program, second_program, write_files
from support import INPUT

import dtree
from dtree.grading.tables.header import read_header
from dtree.grading.tables.series import small_tables


def check_run(work, files, *options):
    """Return the exit status of check --run on a program, and the smallest table."""
    folder = write_files(work.path / "mine", files)
    result = work.dtree("check", "--run", folder, "--json", *options)
    return result.returncode, json.loads(result.stdout)["smallest"]


@cache
def series(name):
    header = read_header(str(INPUT / f"{name}_train.arff"))
    return header, small_tables(header)


@pytest.mark.parametrize("name", ["heart", "diabetes", "tennis"])
def test_no_honest_stand_in_is_accused(tmp_path, name):
    header, tables = series(name)
    assert len(tables) > 50
    for table in tables:
        (tmp_path / "train").write_text(header.file_text(table.train))
        (tmp_path / "test").write_text(header.file_text(table.test))
        for habits in stand_in.CORRECT:
            _, labels, _ = stand_in.solve(
                tmp_path / "train", tmp_path / "test", table.depth, habits
            )
            assert labels.split() == table.labels, habits


@pytest.mark.parametrize(
    "files",
    [program(*stand_in.PARSERS, after="input()"), second_program()],
    ids=["first", "second"],
)
def test_a_right_program_passes(work, files):
    assert check_run(work, files) == (0, None)


# The first of these changes no label. The second needs equal values of different classes, where
# honest readings disagree.
UNSEEN_BUGS = {"swapped", "one_label_per_value"}


@pytest.mark.parametrize("bug", [bug for bug in BUGS if bug not in UNSEEN_BUGS])
def test_each_bug_is_shown_on_a_table_that_repeats_it(work, bug):
    status, smallest = check_run(work, BUGS[bug])
    assert status == 1

    work.write("input/again_train.arff", smallest["train"])
    work.write("input/again_test.arff", smallest["test"])
    train, test = (dtree.load(work.path / f"input/again_{part}.arff") for part in ("train", "test"))
    right_labels = dtree.DecisionTree(smallest["depth"]).train(train).predict(test)
    assert (len(train), right_labels) == (smallest["rows"], smallest["right_labels"])

    labels = write_files(work.path / "output", {"again.labels": ""}) / "again.labels"
    depth = [smallest["depth"]] if smallest["depth"] else []
    work.python("mine/run_dtree.py", "again", *depth)
    assert labels.read_text().split() != right_labels


def test_the_report_shows_the_arithmetic_whatever_the_trees_format(work):
    write_files(work.path / "plain", program("gini"))
    report = work.dtree("check", "--run", "plain").stdout
    assert "Your split: age<=5.5" in report and "The best split: age<=2.5" in report
    assert report.endswith("Then run: python run_dtree.py small 1\n")

    write_files(
        work.path / "odd", program("gini", after="open('output/small.tree', 'w').write('?')")
    )
    report = work.dtree("check", "--run", "odd").stdout
    assert "could not be read" in report and "= 0.2813" in report


def test_a_crash_is_shown_too(work):
    status, smallest = check_run(work, program(before="1 / 0"))
    assert (status, smallest["rows"]) == (1, 2)
    assert "  ZeroDivisionError: division by zero" in smallest["report"]


def test_small_tables_take_the_header_of_the_named_data_set(work):
    _, smallest = check_run(work, program("minority"), "toy")
    assert smallest["train"].startswith(work.read("input/toy_train.arff").split("@data")[0])
    assert "no run_dtree.py" in work.refused("check", "--run", "input")
    assert work.dtree("check", "heart", 3, "--run", "mine").returncode == 2
