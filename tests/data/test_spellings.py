"""What a schema remembers of how its training file was written."""

import dtree


def spellings(tmp_path, text, **options):
    (tmp_path / "t.csv").write_text(text, encoding="utf-8")
    data = dtree.load(tmp_path / "t.csv", **options)
    return data.schema.spellings(data.attributes[0])


def test_a_tidy_column_has_nothing_to_remember(tmp_path):
    assert spellings(tmp_path, "x,class\n1.5,a\n2,b\n") == ("x", {}, ())


def test_names_and_values_are_remembered_as_they_were_written(tmp_path):
    text = 'n, "city" ,class\n1, Oslo,a\n2,Oslo,a\n3, "Rome",b\n4,NULL,b\n5,OSLO,\n'
    found = spellings(tmp_path, text, ignore="n", lookalikes="merge")
    assert found.name == ' "city" '
    assert found.texts == {" Oslo": "Oslo", ' "Rome"': "Rome", "NULL": None, "OSLO": "Oslo"}


def test_numbers_get_a_recipe_and_its_exceptions(tmp_path):
    found = spellings(tmp_path, 'x,class\n"$1,200",a\n($3),b\n-,a\nNA,b\n')
    assert found.replacements == ((",", ""), ("$", ""), (")", ""), ("(", "-"))
    assert found.texts == {"-": 0, "NA": None}
    assert spellings(tmp_path, "x;class\n1,5;a\n2;b\n").replacements == ((",", "."),)


def test_one_new_row_may_use_a_spelling_that_training_met(tmp_path):
    (tmp_path / "t.csv").write_text("x,class\n$5,a\n$6,a\n-,b\n")
    tree = dtree.DecisionTree().train(dtree.load(tmp_path / "t.csv"))
    assert tree.classify({"x": "-"}) == "b"
