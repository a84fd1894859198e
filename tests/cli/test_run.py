"""The lab's command, as a grader runs it."""

import pytest
from point_sets import DISTANCES, point_set
from support import CASES, INPUT, ROOT

import dtree

USAGE = """\
Usage: python run_dtree.py dataset [depth]
  dataset - base name of input arff files in the input/ folder
  depth (optional) - maximum depth of tree, set as a positive integer value
"""


TENNIS = """\
[9 5]
Outlook=Sunny [2 3]
|\tHumidity=High [0 3]: No
|\tHumidity=Normal [2 0]: Yes
Outlook=Overcast [4 0]: Yes
Outlook=Rain [3 2]
|\tWind=Strong [0 2]: No
|\tWind=Weak [3 0]: Yes
"""


PUBLISHED = [
    ("heart", "full", [], "0.70 (72 out of 103"),
    ("heart", "depth5", [5], "0.72 (74 out of 103"),
    ("heart", "depth1", [1], "0.73 (75 out of 103"),
    ("heart", "binary", ["--binary"], "0.74 (76 out of 103"),
    ("diabetes", "full", [], "0.67 (67 out of 100"),
    ("diabetes", "depth5", [5], "0.69 (69 out of 100"),
    ("diabetes", "depth1", [1], "0.68 (68 out of 100"),
    ("diabetes", "binary", ["--binary"], "0.67 (67 out of 100"),
]


@pytest.mark.parametrize(("name", "_", "arguments", "score"), PUBLISHED)
def test_published_accuracy(work, name, _, arguments, score):
    result = work.lab(name, *arguments)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == f"Accuracy: {score} correct)\n"


@pytest.mark.parametrize(("name", "run", "arguments", "_"), PUBLISHED)
def test_published_files(work, reference, name, run, arguments, _):
    work.lab(name, *arguments)
    for kind in ("tree", "labels"):
        expected = reference / "lab" / "expected" / f"{name}.{run}.{kind}"
        assert work.read(f"output/{name}.{kind}") == expected.read_bytes().decode()


@pytest.mark.parametrize("name", ["heart_train", "heart_test", "diabetes_train", "diabetes_test"])
def test_samples_have_the_labs_rows(reference, name):
    ours = dtree.load(INPUT / f"{name}.arff")
    theirs = dtree.load(reference / "lab" / f"{name}.arff")
    assert (ours.columns, ours.classes()) == (theirs.columns, theirs.classes())
    for our_attribute, their_attribute in zip(ours.attributes, theirs.attributes, strict=True):
        assert our_attribute.values == their_attribute.values


@pytest.mark.parametrize("name", DISTANCES)
def test_point_sets_are_the_generators(name):
    assert (INPUT / f"{name}.csv").read_text() == point_set(DISTANCES[name])


def test_tennis_is_the_handouts_tree(work):
    work.lab("tennis")
    assert work.read("output/tennis.tree") == TENNIS


def test_output_folder_is_current(work):
    for arguments in (["heart", 5], ["diabetes", 5], ["tennis"]):
        work.lab(*arguments)
    work.ok("draw", "tennis")
    written = list((work.path / "output").iterdir())
    assert len(written) == 7
    for path in written:
        assert path.read_bytes() == (ROOT / "output" / path.name).read_bytes(), path.name


def test_no_arguments(work):
    result = work.lab()
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == "Error, incorrect number of arguments\n" + USAGE


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["heart", "1", "2"], "'2' is one too many"),
        (["heart", "0"], "depth must be a positive integer"),
        (["heart", "-3"], "depth must be a positive integer"),
        (["heart", "2.5"], "depth must be a positive integer"),
        (["heart", "x"], "depth must be a positive integer"),
        (["heart", "²"], "depth must be a positive integer"),
        (["hart"], "data sets in input: diabetes, heart, high_overlap"),
        (["heart", "--test", "gone.arff"], "gone.arff does not exist"),
        (["heart", "--min-leaf", "0"], "--min-leaf must be a positive integer"),
        (["heart", "--test-fraction", "0.2"], "divides one file"),
        (["heart", "--confidence", "0.1"], "needs --prune"),
        (["heart", "--bnary"], "unknown option"),
    ],
)
def test_wrong_arguments(work, arguments, cause):
    result = work.lab(*arguments)
    first, rest = result.stderr.split("\n", 1)
    assert (result.returncode, result.stdout, rest) == (2, "", USAGE)
    assert first.startswith("Error, ") and cause in first
    assert not (work.path / "output").exists()


def test_errors_are_utf8_whatever_the_locale(work):
    result = work.lab("heart", "雨", env={"PYTHONIOENCODING": "cp1252"})
    assert "not '雨'" in result.stderr


def test_a_command_that_fails_prints_none_of_its_notes(work):
    assert "rows train" in work.lab("high_overlap").stderr
    work.write("taken", "This file is in the way of the output folder.")
    assert "cannot write" in work.refused("run", "high_overlap", "--output-dir", "taken")


def test_absent_test_file_is_named(work):
    (work.path / "input/toy_test.arff").unlink()
    assert "toy_test.arff does not exist" in work.lab("toy").stderr


@pytest.mark.parametrize("name", sorted(path.stem for path in CASES.glob("*.labels")))
def test_cases(work, name):
    work.ok("run", name, "--input-dir", CASES)
    assert work.read(f"output/{name}.labels") == (CASES / f"{name}.labels").read_text()


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("adjacent", "x<=1.0000000000000002=True [1 0]: a\n"),
        ("tiny_threshold", "x<=2e-09=False [1 1]\n|\tx<=4e-09=True"),
        ("zero_gain", "[6 6]: a\n"),
        ("no_split", "[1 2]: b\n"),
        ("empty_branch", "k=r [0 0]: b\n"),
        ("nan_inf", "x<=2=True [3 0]: a\n"),
        ("quotes_spaces", "my k='p ' [0 1]: b\nmy k=x,y [1 0]: a\nmy k='it\\'s'"),
        ("stray_commas", "x<=2.5=True [2 0]"),
        ("range_comment", "x<=7=True"),
        ("sparse", "x<=2=False [0 1]: b c\n"),
    ],
)
def test_case_trees(name, part):
    assert part in str(dtree.DecisionTree().train(dtree.load(CASES / f"{name}_train.arff")))


def test_row_weights_are_refused(work):
    message = work.refused("run", "weights", "--input-dir", CASES)
    assert "weights_train.arff:7: row weights" in message


def test_class_and_ignore(work):
    work.ok("run", "tennis", "--class", "Wind", "--ignore", "Outlook", "--ignore", "Humidity")
    tree = work.read("output/tennis.tree")
    assert tree.startswith("[6 8]\n") and "class=" in tree
    assert "Outlook" not in tree and "Humidity" not in tree
    assert "did you mean 'Wind'?" in work.refused("run", "tennis", "--ignore", "Wnd")
