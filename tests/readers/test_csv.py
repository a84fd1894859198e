"""The CSV reader."""

import csv
import io
import random
import re
import shlex

import pytest
from support import csv_text, heart_rows

import dtree
from dtree.data.sampling import hold_out

CLEAN = "size,colour,class\n1200.5,red,no\n2.25,light blue,yes\n,red,yes\n4,?,no\n"


SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


def load(tmp_path, text, **choices):
    (tmp_path / "t.csv").write_bytes(text.encode() if isinstance(text, str) else text)
    return dtree.load(tmp_path / "t.csv", **choices)


def contents(data):
    columns = {
        attribute.name: (attribute.values, list(data.column(attribute)))
        for attribute in data.attributes
    }
    return repr(columns), data.target.values, data.classes()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").rstrip(),
        CLEAN.replace("\n", "\n  \n,,\n"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace(",", '", "').replace("\n", '"\n"').join(['"', '"']),
        CLEAN.replace("\n,red", "\nN/A,red").replace("?", ""),
        CLEAN.replace("1200.5", '"$1,200.50"').replace("2.25", "2.25e0").replace("4,", "４,"),
        CLEAN.replace("light blue", "light\u00a0blue"),
        CLEAN + "Total,1206.75,1\n\nSource: our survey\n",
        CLEAN + "9,green,\n",
        CLEAN.replace("\n,red", "\nsize,colour,class\n,red"),
        "Sizes, by colour\n\n" + CLEAN,
        "Report,,\nExported,2024-01-31,\n,,\n" + CLEAN,
        CLEAN.replace(",", "|"),
        CLEAN.replace("class\n", "class\n(mm),,\n"),
        "# made by a logger, version 2, do not edit\n" + CLEAN.replace("\n4", "\n# a pause\n4"),
        "# " + CLEAN,
        CLEAN.replace("\n,red", "\nNULL,red").replace("?", "\\N"),
        CLEAN.replace("\n,red", "\nNone,red").replace("?", "#N/A"),
        'size   colour  class\n 1200.5 red no\n2.25 "light blue"\tyes\n?  red yes\n4 ? no \n',
        SEMICOLONS,
        "sep=;\nMy table;;\n" + SEMICOLONS.replace("1200", "1.200"),
        SEMICOLONS.replace("1200", "1\u00a0200"),
        SEMICOLONS.replace(";", "\t"),
    ],
)
def test_ordinary_files_read_like_a_clean_one(tmp_path, text):
    columns = (
        "{'size': ((), [1200.5, 2.25, nan, 4.0]), 'colour': (('light blue', 'red'), [1, 0, 1, 2])}"
    )
    assert contents(load(tmp_path, text)) == (columns, ("no", "yes"), ["no", "yes", "yes", "no"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "#DIV/0!,red,no\n", ":6: '#DIV/0!' in column 'size' is not a number"),
        (CLEAN + "5,Red,no\n", ":6: 'Red' in column 'colour' looks like 'red'.*--lookalikes"),
        (CLEAN + "5,red,Yes\n", ":6: 'Yes' .* looks like 'yes'"),
        (CLEAN + "5,red\n", ":6: 2 cells where the table has 3"),
        (CLEAN + "5,5,red,no\n", ":6: 4 cells where the table has 3"),
        (CLEAN + '5,red,"no\n6,red,no\n', ":6: a quote is not closed"),
        (CLEAN + "5%,red,no\n", ":6: '5%' .* has another unit"),
        (CLEAN.encode() + b"5,caf\xe9,no\n", ":6: .*--encoding"),
        ('x,class\n"1,200",a\n7,b\n', ":2: '1,200' .* could be 1200 or 1.2; pass --decimal"),
        ("x;class\n1.200;a\n7;b\n", ":2: '1.200' .* could be 1.2 or 1200"),
        ("x,y\n1,0\n2,0.5\n", ":3: '0.5' in column 'y' is not a whole number.*--class"),
        ("2019,2020,grade\n" + "1,2,a\n3,4,b\n" * 15, ":1: .*--header"),
        (",0,1,2\n0,1.5,2.5,1\n1,3.5,4.5,0\n", ":1: .*--header"),
        ("2019,2020,k\n1,2,a\n2,3,a\n3,4,b\n", ":1: .*--header yes"),
        ("a,b;c\nd,e;f\ng,h;f\n", ":1: .*--separator comma or --separator semicolon"),
        ("x,y,k\nmm,g,label\n1,2,a\n2,3,a\n", ":2: .*--skip 2.*--skip 1"),
        ("x,y,k\n1,2,a\n2,oops,a\nbad,3,b\n4,5,b\n5,6\n6,7,a\n7,8,b\n", ":3: 'oops'"),
        ("x,k\n" + "".join(f"1,{1500 + n}\n" for n in range(40)), "categories, not amounts"),
        (
            "x,k\n" + "".join(f"{20 + n % 40},a\n" for n in range(400)) + "unknown,b\n" * 30,
            ":402: 'unknown'",
        ),
        ("x,k\n1.5,a\n-,a\n-,b\n2,b\n4,b\n", ":3: '-' in column 'x' is not a number"),
        ("x:k\n1:a\n", ":1: there is only one column.*--separator"),
        ("x,k,notes\n1,a,\n", "'notes' is empty; name another with --class"),
        ("x,class\n", "no training row"),
        ("\n \n", ":1: the file is empty"),
    ],
)
def test_ambiguous_files_name_the_line_and_the_cause(tmp_path, text, message):
    with pytest.raises(dtree.DtreeError, match=message):
        load(tmp_path, text)


def test_options_settle_what_is_ambiguous(tmp_path):
    def column(text, **choices):
        data = load(tmp_path, text, **choices)
        return data.attributes[0].values or repr(list(data.column(data.attributes[0])))

    genes = "g,class\naa,x\nAa,y\nAa,x\n"
    assert column(genes, lookalikes="keep") == ("Aa", "aa")
    assert column(genes, lookalikes="merge") == ("Aa",)
    assert column('x,class\n"1,200",a\n', decimal="point") == "[1200.0]"
    assert column('x,class\n"1,200",a\n', decimal="comma") == "[1.2]"
    assert column("x,class\n1,a\n-9,a\nnone,b\n", missing=["-9", "none"]) == "[1.0, nan, nan]"
    assert column("x,class\n10,a\n9,a\n3+,b\n", nominal="x") == ("9", "10", "3+")
    assert column("7,8\n1,0\n", header="yes") == "[1.0]"
    assert column("p,a\nq,b\n", header="no") == ("p", "q")


def test_negative_numbers_as_accountants_write_them(tmp_path):
    data = load(tmp_path, "x,class\n(1.5),a\n2-,b\n($3),a\n−4,b\n")
    assert list(data.columns["x"]) == [-1.5, -2, -3, -4]


def test_no_header_and_labels_of_whole_numbers(tmp_path):
    data = load(tmp_path, "1.5,p,1.0e+01\n2.5,q,2.000\n3.5,p,2\n")
    assert [attribute.name for attribute in (*data.attributes, data.target)] == [
        "x1",
        "x2",
        "class",
    ]
    assert (data.target.values, data.classes()) == (("2", "10"), ["10", "2", "2"])


def test_tables_of_words_with_and_without_a_header(tmp_path):
    rows = "sun,NA,go\nrain,EU,stay\nsun,EU,go\nrain,NA,stay\n"
    assert len(load(tmp_path, rows)) == len(load(tmp_path, "sky,region,plan\n" + rows)) == 4
    assert load(tmp_path, rows).attributes[1].values == ("EU", "NA")


def test_columns_that_are_not_features_are_named(tmp_path):
    rows = [
        f'{n},Name {n},{n % 28 + 1}/1/2020,"note,\n{n}",,{n},{["2", "4", "more"][n % 3]},{n % 2}\n'
        for n in range(30)
    ]
    data = load(tmp_path, "UserID,name,joined,note,void,age,doors,class\n" + "".join(rows))
    assert [(attribute.name, attribute.values) for attribute in data.attributes] == [
        ("age", ()),
        ("doors", ("2", "4", "more")),
    ]
    (note,) = data.notes
    assert all(f"'{name}'" in note for name in ("UserID", "name", "joined", "note", "void"))


def test_serial_dates_are_left_out_if_so_named(tmp_path):
    data = load(tmp_path, "start_date,candidates,k\n45000,45000,a\n,45001,b\n")
    assert list(data.columns) == ["candidates"]


def test_numpys_header(tmp_path):
    assert load(tmp_path, "# class,x\n1,5\n0,6\n").classes() == ["1", "0"]


def test_an_index_column_and_percentages(tmp_path):
    data = load(tmp_path, ",x1,y\n0,7%,a\n1,12.5%,b\n")
    assert {name: list(column) for name, column in data.columns.items()} == {"x1": [0.07, 0.125]}


def test_a_last_column_that_starts_empty(tmp_path):
    assert len(load(tmp_path, "1,a,\n" * 300 + "2,b,7\n", class_name="x2").attributes) == 2


@pytest.mark.parametrize(
    ("train", "rows", "labels"),
    [
        ("sun,hot,no\nsun,mild,no\nrain,mild,yes\n", "sun,hot\n", ["no"]),
        ("sun,hot,no\nsun,mild,no\nrain,mild,yes\n", "sun,\nrain,mild\n", ["no", "yes"]),
        ("on,k\ntrue,a\nfalse,b\n", "on\nFALSE\nTrue\n", ["b", "a"]),
        ("1,0,a\n4,0,b\n", "1,\n4,\n", ["a", "b"]),
        ("a,1,0\nb,4,0\n", "4,0\n", ["b"]),
        ("x,k\n1,a\n4,b\n", 'x\n1\n""\n4\n', ["a", "a", "b"]),
        ("x,k\n1,a\n4,b\n", "x\n1,5\n3,5\n", ["a", "b"]),
        ("w,n,k\npart,1,a\ntotal,1,b\n", "w,n\npart,1\ntotal,1\n", ["a", "b"]),
        ("w,n,k\np,1,a\np,4,b\n", "w,n\np,1\nTotal,4\n", ["a", "b"]),
        ("n,w,k\n1,p,a\n4,p,b\n", "n,w\n1,p\n4,p\nTotal,\n", ["a", "b"]),
        ("n,k\n1,a\n4,b\n", "ref,n\nA7,\n8,4\n9,1\n", ["a", "b", "a"]),
        ("n,k\n1,a\n4,b\n", "ref,n\n,(mm)\n8,4\n9,1\n", ["b", "a"]),
        ("n,n,k\n1,1,a\n1,4,b\n", "n,n\n4,1\n1,4\n", ["a", "b"]),
        ("w,n,m,k\nRome,1,1,a\nNew York,1,1,b\n", "w,n,m\nRome,1,1\nNew York,,\n", ["a", "b"]),
    ],
)
def test_every_new_row_gets_its_label(tmp_path, train, rows, labels):
    tree = dtree.DecisionTree().train(
        load(tmp_path, train, class_name="x1" if train[0] == "a" else None)
    )
    assert tree.predict(load(tmp_path, rows, like=tree)) == labels


@pytest.mark.parametrize(
    ("train", "rows", "message"),
    [
        ("1,2,a\n4,5,b\n", "0,1.5,2.5\n", "'2.5' in column 'class' is not a class"),
        ("1,2,a\n4,5,b\n", "0,1,2,a\n", "4 columns and no header, but training had 3"),
        ("x\tk\n0,5\ta\n7.500\tb\n", "x\tk\n7.500\tb\n", "could be 7.5 or 7500"),
    ],
)
def test_new_rows_that_do_not_fit_are_refused(tmp_path, train, rows, message):
    dtree.save_model(dtree.DecisionTree().train(load(tmp_path, train)), tmp_path / "m.json")
    with pytest.raises(dtree.DtreeError, match=message):
        load(tmp_path, rows, like=dtree.load_model(tmp_path / "m.json"))


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ([f"2024-{n % 12 + 1:02}" for n in range(60)], "dates"),
        ([f"{n % 28 + 1}-Feb-24" for n in range(60)], "dates"),
        ([f"March {n % 9 + 1}, 2024 10:15 PM" for n in range(60)], "dates"),
        ([f"2024-{n % 3 + 13}" for n in range(60)], "nominal"),
        ([f"1.{n % 3}.4" for n in range(60)], "nominal"),
        ([f"{n % 7:03}" for n in range(60)], "nominal"),
        (["36", "38", "40", "XL"] * 15, "nominal"),
        ([str(1000 + n * 7 % 60) for n in range(60)], "it counts the rows"),
        ([str(1000 + n) for n in range(40)], "numeric"),
        ([str(1000 + 7 * n + n % 5) for n in range(60)], "it counts the rows"),
        (["NA", *(str(1000 + 7 * n) for n in range(60))], "it counts the rows"),
        ([str(1000 + 7 * n) for n in range(40)], "numeric"),
        ([str(1000 + 7 * (n * 11 % 60)) for n in range(60)], "numeric"),
        ([str(1000 + 311 * n) for n in range(60)], "numeric"),
        ([str(10**18 + n * 11 % 60) for n in range(60)], "identifiers or free text"),
        ([str(10**18 + n % 3) for n in range(60)], "nominal"),
        ([str(10**18 * (n % 3 + 1)) for n in range(60)], "numeric"),
        ([str(15_600_000 + 997 * n) for n in range(60)], "identifiers"),
        ([str(1_500_000 + 1000 * n) for n in range(60)], "numeric"),
        ([f"name {n % 150}" for n in range(900)], "identifiers or free text"),
        ([f"town {n % 150}" for n in range(1500)], "nominal"),
        (
            [f"{n % 15}.5 kg" for n in range(60)],
            "numbers with the unit 'kg', which must be removed",
        ),
        (["$5", " $ -   ", "-", "($2)"] * 15, "numeric"),
    ],
    ids=lambda value: value[0],
)
def test_kinds_of_column(tmp_path, cells, kind):
    rows = "".join(f'"{cell}",{row % 4},{row % 2}\n' for row, cell in enumerate(cells))
    data = load(tmp_path, "k,other,class\n" + rows)
    assert (
        data.left_out.get("k") or ("numeric" if data.attributes[0].numeric else "nominal")
    ) == kind


def test_a_counter_is_kept_if_it_is_alone_or_asked_for(tmp_path):
    rows = "".join(f"{n},{n % 3},{n // 30}\n" for n in range(60))
    assert list(load(tmp_path, "t,k,class\n" + rows, ignore="k").columns) == ["t"]
    assert list(load(tmp_path, "t,k,class\n" + rows, numeric="t").columns) == ["t", "k"]


@pytest.mark.parametrize(
    "text",
    [
        "a,b;c\nd,e;f\ng,h;f\n",
        "x,y,k\nmm,g,label\n1,2,a\n2,3,a\n",
        "2019,2020,k\n1,2,a\n2,3,a\n3,4,b\n",
        "x,k\n1.5,a\n--,a\n2,b\n4,b\n",
        "x,k\nYes,a\nyes,b\n",
        'x,k\n"1,200",a\n7,b\n',
        "x,k\n1,0.5\n2,1.5\n",
        "A title, with, too many, commas\n1,2,a\n2,3,a\n",
        b"x,k\ncaf\xe9,a\n",
    ],
)
def test_each_option_that_a_message_suggests_works(work, text):
    message = work.refused("rules", work.write("t.csv", text))
    suggested = re.findall(r"--\w+[= ](?:'[^']*'|[\w-]+)", message)
    assert suggested
    for option in suggested:
        work.ok("rules", "t.csv", *shlex.split(option))


def test_skip_drops_a_line_of_the_test_file_only_if_it_is_the_same(work):
    work.write("t.csv", "x,y,k\nmm,g,label\n1,2,a\n2,3,b\n")
    work.write("u.csv", "x,y,k\n1,2,a\n2,3,b\n")
    for test in ("t.csv", "u.csv"):
        assert "2 out of 2" in work.ok("run", "t.csv", "--test", test, "--skip", 2)


def test_new_rows_in_other_words_stop_the_run(work):
    work.write("t.csv", "sex,note,class\nfemale,p,a\nmale,p,b\n")
    work.ok(
        "run", "t.csv", "--test", work.write("u.csv", b"sex,note,class\nmale,\xe9,b\nmale,P,b\n")
    )
    message = work.refused("run", "t.csv", "--test", work.write("u.csv", "sex\nF\nM\n"))
    assert "knows no value in column 'sex'" in message


AWKWARD_CELLS = [
    *("a,b", "c;d", "e|f", "g\th", 'say "hi"', "two\nlines", "it's", "#5 road", "x y z", "1,5 kg"),
    *("=SUM(A1)", "é", "雨", "'quote", '"', ",", ";;", "p; q; r", "back\\slash", "-", "Total x"),
]


@pytest.mark.parametrize("seed", range(400))
def test_what_csv_writer_writes_is_read_back_or_gets_a_question(tmp_path, seed):
    chance, buffer = random.Random(seed), io.StringIO()
    pools = [
        chance.sample(AWKWARD_CELLS, 3) if chance.random() < 0.6 else [1.5, -2.25, 40.0, 7e-05]
        for _ in range(chance.randint(1, 4))
    ] + [chance.sample(AWKWARD_CELLS, 2)]
    names = [
        f"{chance.choice(['n', 'size, cm', 'a;b', 'full name'])}{column}"
        for column in range(len(pools))
    ]
    rows = [[chance.choice(pool) for pool in pools] for _ in range(chance.choice([4, 12, 300]))]
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
    separator = chance.choice(",;\t|")
    csv.writer(buffer, delimiter=separator, quoting=quoting).writerows([names, *rows])
    try:
        data = load(tmp_path, buffer.getvalue())
    except dtree.DtreeError as question:
        assert "--separator" in str(question)
        data = load(tmp_path, buffer.getvalue(), separator=separator)
    columns = [
        [attribute.values[code] for code in data.column(attribute)]
        if attribute.values
        else data.column(attribute)
        for attribute in data.attributes
    ]
    assert [attribute.name for attribute in (*data.attributes, data.target)] == names
    assert list(map(list, zip(*columns, data.classes()))) == rows


def test_words_that_start_late_in_a_long_column(tmp_path):
    data = load(tmp_path, "k,class\n" + "1,a\n2,b\n" * 9000 + "many,a\n" * 9000)
    assert data.attributes[0].values == ("1", "2", "many")
    assert data.columns["k"] == bytes([0, 1] * 9000 + [2] * 9000)


def test_heart_from_a_spreadsheet_gives_the_same_result(work):
    rows = heart_rows("train")
    work.write("clean.csv", csv_text(rows))
    title = ["Heart study", *[""] * 13]
    work.write("saved.csv", "\ufeff" + csv_text([title, *rows], ";").replace(".", ","))
    assert work.ok("run", "clean.csv") == work.ok("run", "saved.csv")
    for kind in ("tree", "labels"):
        assert work.read(f"output/clean.{kind}") == work.read(f"output/saved.{kind}")


def test_values_come_from_the_training_rows_alone(work):
    rows = [["p", "a"], ["q", "b"]] * 5
    rows[hold_out(range(10), 0.5, 1)[1][0]] = ["unseen", "new"]
    work.write("t.csv", csv_text([["k", "class"], *rows]))
    assert "4 out of 5" in work.ok("run", "t.csv")
    assert len(work.read("output/t.tree").splitlines()) == 3


@pytest.mark.parametrize(
    "cells", ["972 1.806 2.114 3.250 1.005 4.990", "1.806€ " * 2 + "2.114€ 3.250€ 1.005€ 4.990€"]
)
def test_points_that_may_group_thousands_are_a_question(tmp_path, cells):
    text = "cost\tclass\n" + "".join(f"{cell}\ta\n" for cell in cells.split())
    with pytest.raises(dtree.DtreeError, match="could be 1.806 or 1806; pass --decimal"):
        load(tmp_path, text)
    assert load(tmp_path, text, decimal="comma").columns["cost"][1] == 1806
    assert load(tmp_path, text.replace("4.990", "4.99")).columns["cost"][1] == 1.806


def test_a_name_may_start_with_a_number_sign(tmp_path):
    assert list(load(tmp_path, "# of rooms,class\n1,a\n2,b\n").columns) == ["# of rooms"]


def test_a_first_row_of_missing_words_is_data(tmp_path):
    text = "x,y,class\nunk,unk,c\n1,2,a\n3,4,b\n5,6,a\n"
    assert load(tmp_path, text, missing=["unk"]).classes() == list("caba")


def test_a_missing_word_leaves_a_column_of_that_name_alone(tmp_path):
    text = "unknown,y,class\n1,2,a\n5,3,b\nunknown,4,b\n"
    assert list(load(tmp_path, text, missing=["unknown"]).columns) == ["unknown", "y"]


def test_identifiers_with_a_repeated_row_are_still_left_out(tmp_path):
    rows = "".join(f"{7 * n},{n + 1},{n % 3},{'ab'[n % 2]}\n" for n in [*range(100), 50])
    assert list(load(tmp_path, "customer_id,row,x,class\n" + rows).columns) == ["x"]


def test_notes_on_a_column_of_ticks_and_on_a_class_found_by_name(work):
    work.write("t.csv", "class,member,result\n1,x,won\n2,,lost\n1,x,won\n2,,lost\n")
    notes = work.dtree("rules", "t.csv").stderr
    assert "fill its empty cells: 'member'" in notes and "'class', by its name" in notes


def test_a_counter_with_skips_is_found_in_shuffled_training_rows(tmp_path):
    rows = "".join(f"{100 + 4 * n + n % 3},{n % 5},{n // 60}\n" for n in range(120))
    (tmp_path / "t.csv").write_text("staff,floor,class\n" + rows)
    train, _ = dtree.load_split(tmp_path / "t.csv")
    assert train.left_out == {"staff": "it counts the rows"}


@pytest.mark.parametrize("missing", ["", "NA", "NULL"])
def test_a_surveys_second_header_is_left_out(tmp_path, missing):
    answers = "".join(f"{n % 7},{['yes', 'no'][n % 2]},{'ab'[n % 2]}\n" for n in range(40))
    data = load(tmp_path, f"age,smoke,class\n{missing},Response,Response\n" + answers)
    assert (len(data), data.target.values) == (40, ("a", "b"))
    assert data.notes[0].endswith(":2: left out a second header row")


def test_a_strange_first_row_of_a_small_table_is_kept_with_a_note(tmp_path):
    text = "smoke,class\nResponse,Response\nyes,a\nno,b\nyes,a\n"
    data = load(tmp_path, text)
    assert len(data) == 4 and "--skip 2" in data.notes[0]
    assert load(tmp_path, text, skip=[2]).notes == []


def test_repeated_names_are_numbered(tmp_path):
    data = load(tmp_path, "n,n,n.1,n,class\n1,2,3,4,a\n5,6,7,8,b\n")
    assert {name: column[0] for name, column in data.columns.items()} == {
        "n": 1,
        "n.2": 2,
        "n.1": 3,
        "n.3": 4,
    }
    assert "repeated names are numbered: 'n.2', 'n.3'" in data.notes[0]


@pytest.mark.parametrize("name", ["How much, " * 12, "owner's $5 \\ fee", "two\nlines", "-x"])
def test_advice_about_an_awkward_name_can_be_pasted(work, name):
    message = work.refused("rules", work.write("t.csv", f'x,"{name}"\n1,0.5\n2,1.5\n'))
    advice = message[message.index("--nominal") :]
    assert "THEN 0.5" in work.ok("rules", "t.csv", *shlex.split(advice))


def test_only_a_close_name_is_suggested(tmp_path):
    with pytest.raises(dtree.DtreeError, match="did you mean 'colour'"):
        load(tmp_path, CLEAN, class_name="color")
    with pytest.raises(dtree.DtreeError, match="'banana' names no column$"):
        load(tmp_path, CLEAN, class_name="banana")


def test_a_long_cell_is_read_and_the_callers_limit_is_kept(tmp_path):
    limit = csv.field_size_limit()
    long_cell = "x" * limit + "\ny"
    data = load(tmp_path, f'note,class\n"{long_cell}",a\nshort,b\n')
    assert long_cell in data.attributes[0].values
    assert csv.field_size_limit() == limit


def test_padded_quotes_protect_what_is_inside_them(tmp_path):
    data = load(tmp_path, 'n, "w", class\n1, "p, q", a\n2, "two\nlines", b\n3, "r", a\n')
    assert data.attributes[1].values == ("p, q", "r", "two\nlines")
