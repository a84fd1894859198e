"""Saved models."""

import pytest
from brute_force import random_options, random_table
from support import CASES, INPUT, ROOT

import dtree
from dtree.id3.options import METRICS

VERSION_1 = ROOT / "tests" / "models" / "version1.json"
VERSION_3 = VERSION_1.with_name("version3.json")


def learn(path, **options):
    return dtree.DecisionTree(**options).train(dtree.load(path))


@pytest.mark.parametrize("seed", range(60))
def test_a_saved_tree_is_the_same_tree(tmp_path, seed):
    (tmp_path / "t.arff").write_text(random_table(seed).arff())
    tree = learn(
        tmp_path / "t.arff",
        **random_options(seed),
        prune=seed % 4 == 0,
        metric=METRICS[seed % 5 % 3],
        smoothing=seed % 7 * 5,
    )
    dtree.save_model(tree, tmp_path / "m.json")
    loaded = dtree.load_model(tmp_path / "m.json")
    assert loaded == tree and str(loaded) == str(tree)
    assert loaded._repr_svg_() == tree._repr_svg_()
    assert loaded.options == tree.options


def test_depth_1199(work):
    assert "1200 out of 1200" in work.ok("run", "deep", "--input-dir", CASES, "--save", "m.json")
    assert work.ok("predict", "m.json", CASES / "deep_test.arff") == work.read("output/deep.labels")
    assert dtree.load_model(work.path / "m.json") == learn(CASES / "deep_train.arff")
    why = work.ok("predict", "m.json", CASES / "deep_test.arff", "--why")
    assert why.splitlines()[-1].count("<=") == 1199


def test_a_version_1_model_still_opens():
    tree = dtree.load_model(VERSION_1)
    assert str(tree) == (VERSION_1.with_suffix(".tree")).read_text()
    assert tree.predict(dtree.load(INPUT / "heart_test.arff")).count("positive") == 30


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 4', "newer format version 4; upgrade"),
        ('"dtree-model"', '"other"', "not a dtree model"),
        ("{", "", "damaged"),
        ("\n ]\n}", "", "damaged"),
        ('"nodes"', '"knots"', "damaged"),
        ("[108, 92]", "[108, 93]", "do not add up"),
        ("[108, 92]", '[108, "92"]', "damaged"),
        ('"label": "negative"', '"label": "positive"', "label does not follow"),
        ('"attribute": "ca"', '"attribute": "cb"', "damaged"),
        ('"attribute": "ca"', '"attribute": "sex"', "damaged"),
        ("0.5", "NaN", "not a number"),
        ('{"counts": [4, 0], "label": "negative"},', "", "damaged"),
        ('"min_leaf": 1', '"min_leaf": 0', "damaged"),
    ],
)
def test_bad_models_get_a_clear_error(work, old, new, message):
    assert old in VERSION_1.read_text()
    work.write("m.json", VERSION_1.read_text().replace(old, new, 1))
    assert message in work.refused("predict", "m.json", "input/heart_test.arff")


def test_version_1_keeps_values_that_are_now_read_in_another_way(work):
    # Version 1 took NULL for a value, kept quotes, and read 0450 as a number.
    model = ROOT / "tests" / "models" / "version1_spellings.json"
    work.write("rows.csv", "k,code\nNULL,1\n'p',0450\n'p',0072\n'q',1\n")
    assert work.ok("predict", model, "rows.csv").split() == ["none", "high", "low", "q"]


def test_a_version_2_model_still_opens():
    tree = dtree.load_model(VERSION_1.with_name("version2.json"))
    labels = tree.predict(dtree.load(INPUT / "heart_test.arff"))
    assert (tree.options.metric, labels.count("positive")) == ("auc", 33)


def test_a_model_works_wherever_a_tree_is_wanted(work):
    work.ok("run", "heart", 5, "--save", "m.json")
    assert work.ok("rules", "m.json") == work.ok("rules", "heart", 5)
    assert work.ok("evaluate", "m.json", "--test", "input/heart_test.arff") == work.ok(
        "evaluate", "heart", 5
    )
    assert "same" in work.ok("diff", "m.json", "output/heart.tree")
    work.ok("draw", "m.json", "--title", "heart")
    work.ok("draw", "heart", 5)
    assert work.read("output/m.svg") == work.read("output/heart.svg")
    assert "finished tree" in work.dtree("rules", "m.json", "--prune").stderr


def test_an_old_balanced_model_keeps_its_labels_and_gives_true_probabilities(tmp_path):
    # Version 2 weighted the classes equally, however few their rows. Today Rain would be Yes.
    old = dtree.load_model(VERSION_1.with_name("version2_balanced.json"))
    dtree.save_model(old, tmp_path / "again.json")
    train = dtree.load(INPUT / "tennis_train.arff")
    for tree in (old, dtree.load_model(tmp_path / "again.json")):
        assert "Outlook=Rain [3 2]: No" in str(tree)
        assert sum(shares["No"] for shares in tree.predict_proba(train)) == pytest.approx(5)


def test_a_question_about_a_missing_cell_is_saved_drawn_and_compared(work):
    work.write("t.csv", "a=b,class\n" + "1,no\n2,no\n,yes\n" * 5)
    work.ok("run", "t.csv", "--test", "t.csv", "--ask-missing", "--save", "m.json")
    assert "'a=b' is missing=True [0 5]: yes" in work.read("output/t.tree")
    assert str(dtree.load_model(work.path / "m.json")) == work.read("output/t.tree")
    assert "same" in work.ok("diff", "m.json", "output/t.tree")
    work.ok("draw", "output/t.tree")
    assert "a=b is missing" in work.read("output/t.svg")


def test_a_version_3_model_opens_and_is_saved_as_it_was(tmp_path):
    tree = dtree.load_model(VERSION_3)
    assert tree.predict([{"price": "$1,300"}, {"price": 5}, {"price": None}]) == [
        "no",
        "yes",
        "maybe",
    ]
    dtree.save_model(tree, tmp_path / "m.json")
    assert (tmp_path / "m.json").read_text() == VERSION_3.read_text()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"name": "price "', '"name": 7'),
        ('"name": "price "', '"name": "\\ud800"'),
        ('"NA": null', '"NA": "many"'),
        ('"NA": null', '"NA": NaN'),
        ('["$", ""]', '["$"]'),
        ('["$", ""]', '["$", 1]'),
        ('"Plus ": "Plus"', '"Plus ": []'),
        ('"label": "yes"', '"label": "perhaps"'),
    ],
)
def test_damaged_spellings_and_labels_get_a_clear_error(tmp_path, old, new):
    assert old in VERSION_3.read_text()
    (tmp_path / "m.json").write_text(VERSION_3.read_text().replace(old, new))
    with pytest.raises(dtree.DtreeError, match="damaged"):
        dtree.load_model(tmp_path / "m.json")
