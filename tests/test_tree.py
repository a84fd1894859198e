"""The Python API."""

import copy
import pickle
import re

import pytest
from support import CASES, INPUT, ROOT, csv_text, heart_rows

import dtree
from dtree.id3.options import Options
from dtree.id3.search import PlainSearch
from dtree.tree import choose_search


def learn(path, **options):
    return dtree.DecisionTree(**options).train(dtree.load(path))


def test_the_readmes_examples_run(work):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    assert "1 passed" in work.python("-m", "pytest", work.write("test_toy.py", examples[0])).stdout
    result = work.python("-c", examples[1])
    assert result.stderr == ""
    assert result.stdout.startswith((ROOT / "output" / "heart.tree").read_text())


def test_toy_data_needs_no_file():
    columns = {"x": [1, 2, 3, 4], "sky": ["wet", None, "dry", "wet"], "c": ["a", "a", "b", "b"]}
    rows = [dict(zip(columns, cells)) for cells in zip(*columns.values())]
    target = dtree.Attribute("c", ["a", "b"])
    for data in (
        dtree.Dataset([dtree.Attribute("x")], [[1, 2, 3, 4]], target, [0, 0, 1, 1]),
        dtree.Dataset([dtree.Attribute("x")], [range(1, 5)], target, "aabb"),
        dtree.Dataset.from_columns(columns, class_name="c"),
        dtree.Dataset.from_rows(iter(rows), class_name="c"),
    ):
        tree = dtree.DecisionTree().train(data)
        assert str(tree) == "[2 2]\nx<=2.5=True [2 0]: a\nx<=2.5=False [0 2]: b\n"
        assert tree.predict(rows) == tree.predict(columns) == tree.predict(data) == list("aabb")
        assert tree.accuracy(rows) == 1


def test_every_route_reads_a_row_alike(tmp_path):
    text = "on,sex,n,class\nTRUE,female,1,a\nFALSE,female,1,b\nTRUE,male,1,c\nTRUE,male,5,d\n"
    (tmp_path / "t.csv").write_text(text + "TRUE,male,6,d\n")
    (tmp_path / "new.csv").write_text("on,sex,n\nfalse,female,1\nTrue,Female,1\nTrue,male,-999\n")
    rows = [
        {"on": False, "sex": "female", "n": 1},
        {"on": True, "sex": "Female", "n": "1"},
        {"on": 1, "sex": "male", "n": -999},
    ]
    train = dtree.load(tmp_path / "t.csv", missing=["-999"], lookalikes="merge")
    tree = dtree.DecisionTree().train(train.subset(range(5)))
    dtree.save_model(tree, tmp_path / "m.json")
    for model in (tree, dtree.load_model(tmp_path / "m.json")):
        assert model.predict(dtree.load(tmp_path / "new.csv", like=model)) == ["b", "a", "d"]
        assert model.predict(rows) == list(map(model.classify, rows)) == ["b", "a", "d"]
    strict = learn(tmp_path / "t.csv")
    with pytest.raises(dtree.DtreeError, match="'Female' in column 'sex' looks like 'female'"):
        strict.classify(rows[1])
    with pytest.warns(UserWarning, match="such as 'other'"):
        assert strict.classify({**rows[1], "sex": "other"}) == "c"


def test_deep_trees_data_and_errors_can_be_pickled_and_copied():
    data = dtree.load(CASES / "deep_train.arff")
    tree = dtree.DecisionTree().train(data)
    with pytest.raises(dtree.DtreeError) as caught:
        dtree.load("absent.arff")
    for clone in (copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))):
        assert clone(tree) == tree and str(clone(tree)) == str(tree)
        assert clone(tree).accuracy(clone(data)) == 1
        assert str(clone(caught.value)) == str(caught.value)


def test_what_a_prompt_and_a_notebook_show(work):
    tree = learn(INPUT / "toy_train.arff", max_depth=2)
    assert repr(dtree.DecisionTree(binary=True)) == "DecisionTree(binary=True)"
    assert repr(tree) == "<DecisionTree(max_depth=2): leaves 3, depth 2>"
    assert repr(tree.root) == "<Node [4, 4] splits on km<=3.5>"
    assert repr(tree.attributes) == "[Attribute('km'), Attribute('sky', ['dry', 'wet'])]"
    assert tree._repr_svg_().startswith("<svg") and dtree.DecisionTree()._repr_svg_() is None
    assert work.ok("--version") == f"dtree {dtree.__version__}\n"


def test_classify_one_row():
    tree = learn(INPUT / "tennis_train.arff")
    day = {"Outlook": "Rain", "Temperature": "Hot", "Humidity": "High", "Wind": "Weak"}
    assert tree.classify(day) == "Yes"
    assert tree.classify({**day, "Outlook": None}) == tree.classify({**day, "Outlook": "?"}) == "No"
    assert learn(INPUT / "toy_train.arff").classify({"km": 4, "sky": "dry"}) == "bus"


def test_files_loaded_apart_are_matched_by_name_and_text(tmp_path):
    (tmp_path / "t.csv").write_text(csv_text(row[::-1] for row in heart_rows("test")))
    labels = learn(INPUT / "heart_train.arff", max_depth=5).predict(dtree.load(tmp_path / "t.csv"))
    assert labels == (ROOT / "output" / "heart.labels").read_text().split()


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: dtree.DecisionTree(0),
        lambda: dtree.DecisionTree(binary="no"),
        lambda: dtree.DecisionTree(confidence=0.1),
        lambda: dtree.DecisionTree(max_leaves=0),
        lambda: dtree.DecisionTree(leaf_cost=-1),
        lambda: dtree.DecisionTree(ask_missing="yes"),
        lambda: dtree.tune(dtree.load(INPUT / "toy_train.arff"), seed=None),
        lambda: dtree.tune(dtree.load(INPUT / "toy_train.arff"), metric="recall"),
        lambda: dtree.DecisionTree().train("input/heart_train.arff"),
        lambda: learn(INPUT / "toy_train.arff").predict("input/toy_test.arff"),
        lambda: learn(INPUT / "toy_train.arff").predict({"km": 1, "sky": "dry"}),
        lambda: dtree.load(INPUT / "toy_test.arff", like="toy"),
        lambda: dtree.save_model("m.json", dtree.DecisionTree()),
        lambda: dtree.entropy([3, -1]),
        lambda: dtree.entropy(["yes", "no"]),
        lambda: dtree.entropy({0: 9, 1: 5}),
        lambda: dtree.Dataset.from_columns({"x": {0: 5, 1: 7}, "c": {0: "a", 1: "b"}}),
        lambda: dtree.information_gain([9, 5]),
        lambda: dtree.information_gain([[9, 5], [1]]),
        lambda: dtree.Dataset.from_rows([]),
        lambda: dtree.Dataset.from_rows([[1, "a"]]),
        lambda: dtree.Dataset.from_rows([{"x": 1, "c": "a"}, {"y": 2, "c": "b"}]),
        lambda: dtree.Dataset.from_columns({"x": [1, 2], "c": ["a"]}),
        lambda: dtree.Dataset.from_columns({"x": [1], "c": ["a"]}, class_name="k"),
        lambda: dtree.Dataset([dtree.Attribute("x")], [["p"]], dtree.Attribute("c", ["a"]), [0]),
        lambda: dtree.Dataset([dtree.Attribute("x")], [[1]], dtree.Attribute("c", ["a"]), [7]),
        lambda: dtree.DecisionTree(thresholds="middle"),
        lambda: str(dtree.DecisionTree()),
        lambda: dtree.load("absent.arff"),
        lambda: dtree.load(INPUT / "high_overlap.csv", lookalikes="fold"),
        lambda: dtree.load_split(INPUT / "high_overlap.csv", test_fraction=-1),
        lambda: learn(INPUT / "toy_train.arff").predict(dtree.load(INPUT / "tennis_test.arff")),
        lambda: learn(INPUT / "toy_train.arff").classify({"sky": "dry"}),
        lambda: learn(INPUT / "toy_train.arff").classify({"km": "far", "sky": "dry"}),
    ],
)
def test_mistakes_raise_our_error(mistake):
    with pytest.raises(dtree.DtreeError):
        mistake()


@pytest.mark.parametrize(
    ("other", "equal"),
    [
        ("x,y,class\n1,0,a\n1,0,a\n3,0,b\n", True),  # Counts do not matter.
        ("y,x,class\n0,0,a\n0,4,b\n", True),
        ("x,y,class\n1,0,a\n4,0,b\n", False),
        ("y,x,class\n1,0,a\n3,0,b\n", False),
        ("x,y,class\n1,0,b\n3,0,a\n", False),
        ("x,y,class\n1,0,a\n", False),
    ],
)
def test_equality(tmp_path, other, equal):
    (tmp_path / "a.csv").write_text("x,y,class\n1,0,a\n3,0,b\n")
    (tmp_path / "b.csv").write_text(other)
    first, second = learn(tmp_path / "a.csv"), learn(tmp_path / "b.csv")
    assert (first == second, second == first) == (equal, equal)


def test_untrained_trees_are_compared_by_their_options():
    assert dtree.DecisionTree(3) == dtree.DecisionTree(3)
    assert dtree.DecisionTree(3) != dtree.DecisionTree(4)
    assert dtree.DecisionTree() != learn(INPUT / "toy_train.arff")
    assert learn(INPUT / "toy_train.arff") != dtree.DecisionTree()


@pytest.mark.parametrize("name", ["tennis", "heart", "diabetes"])
def test_the_labs_data_runs_the_plain_search(name):
    data = dtree.load(INPUT / f"{name}_train.arff")
    assert isinstance(choose_search(data, Options()), PlainSearch)
