"""The ARFF reader."""

import csv
import gzip
import json
import math
from collections import Counter

import pytest
from support import INPUT

import dtree
from dtree.data.read_options import ReadOptions
from dtree.readers import arff, data_files
from dtree.readers.table import DecimalMarks

HEADER = (
    "@relation r\n@attribute x numeric\n@attribute k {p,'q r'}\n@attribute class {a,b}\n@data\n"
)
CLEAN = HEADER + "1,p,a\n2.5,'q r',b\n?,?,a\n"


def load(tmp_path, text, **choices):
    path = tmp_path / "t.arff"
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    data = dtree.load(path, **choices)
    return repr({name: list(column) for name, column in data.columns.items()}), data.classes()


def survey(path):
    """Return rows, attributes, missing cells and the last column's counts, as Weka gives them."""
    table = data_files.open_table(str(path), ReadOptions())
    columns = table.read_cells(table.rows, table.names, (), DecimalMarks())
    missing = 0
    for cells in columns.values():
        if cells.are_numbers:
            missing += sum(map(math.isnan, cells.column))
        else:
            missing += len(table.rows) - cells.tally().total()
    last = columns[table.names[-1]]
    counts = last.tally() if last.origin.declared else Counter()
    return len(table.rows), len(table.names), missing, counts


def test_public_files_are_read_as_weka_reads_them(reference):
    with open(reference / "arff" / "expected.tsv", encoding="utf-8") as file:
        entries = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(entries) == 100
    for entry in entries:
        path = reference / "arff" / "files" / entry["file"]
        if entry["file"] == "byu-lenses_test.arff":  # It lacks only @relation.
            assert survey(path)[:3] == (72, 5, 0)
        elif entry["status"] != "ok" or entry["file"] == "statlib-chscase_foot.arff":
            with pytest.raises(dtree.DtreeError, match=r"\.arff:\d+: "):
                survey(path)
        else:
            sizes = (int(entry[key]) for key in ("rows", "attributes", "missing_cells"))
            counts = Counter(json.loads(entry["class_counts_json"] or "{}"))
            assert survey(path) == (*sizes, counts), entry["file"]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n") + "\x1a",
        CLEAN.replace("\n", "\r").rstrip(),
        CLEAN.replace("\n", " \n\n% it's a comment\n"),
        CLEAN.replace("\n", " % a, b\n"),
        b"% caf\xe9\n" + CLEAN.encode(),
        CLEAN.replace("@relation r\n", ""),
        CLEAN.replace("@attribute", "  @ATTRIBUTE\t").replace("numeric", "Real [0,9]"),
        CLEAN.replace("k {", '"k"{ '),
        CLEAN.replace("@data\n", "@data "),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("1,p,a", "'1',\"p\",'\\141',"),
        CLEAN.replace("1,p,a", "+1.0E0,,p a {1}"),
        CLEAN.replace("1,p,a", "{0 1d}").replace("2.5", "0x1.4p1"),
        CLEAN.replace("?,?", "NaN,?"),
        CLEAN + "7,p,?\n",
    ],
)
def test_ordinary_files_read_like_a_clean_one(tmp_path, text):
    expected = "{'x': [1.0, 2.5, nan], 'k': [0, 1, 2]}", ["a", "b", "a"]
    assert load(tmp_path, text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "1,p,a,a\n", ":9: 4 values for 3 attributes"),
        (CLEAN + "1,p\n1,p,a,a\n", ":9: 2 values for 3 attributes"),
        (CLEAN + "1,q r,a\n", ":9: 4 values"),
        (CLEAN + "1,'q r,a\n", ":9: a quote is not closed"),
        (CLEAN + "1,'" + "\\'" * 30_000, ":9: a quote is not closed"),
        (CLEAN + "1,P,a\nx,p,a\n1,p\n", ":9: 'P'"),
        (gzip.compress(CLEAN.encode(), mtime=0), "gzip"),
        (CLEAN + "1,P,a\n", ":9: 'P' in column 'k' is not declared; did you mean 'p'"),
        (CLEAN + "1,'?',a\n", ":9: '.' in column 'k' is not declared"),
        (CLEAN + "1_0,p,a\n", ":9: '1_0' in column 'x' is not a number"),
        (CLEAN + "٣,p,a\n", ":9: .* is not a number"),
        (CLEAN + "NA,p,?\n", ":9: 'NA' in column 'x' is not a number"),
        (CLEAN + "{1 p, 0 2}\n", ":9: sparse indexes must rise"),
        (CLEAN + "{3 p}\n", ":9: sparse indexes"),
        (CLEAN + "{0 1} {0.5}\n", ":9: row weights"),
        (CLEAN.encode() + b"1,caf\xe9,a\n", ":9: .*--encoding"),
        (CLEAN.encode().replace(b"q r", b"\xe9"), ":3: .*--encoding"),
        (CLEAN.encode("utf-16"), ":1: .*--encoding utf-16"),
        (CLEAN.replace("{a,b}", "{a,a}"), ":4: the value 'a' is declared twice"),
        (CLEAN.replace("{a,b}", "{a,\nb}"), ":4: the list of values must end"),
        (CLEAN.replace("attribute k", "attribute x"), ":3: two columns are named 'x'"),
        (CLEAN.replace("x numeric", "my x numeric"), ":2: 'x' is not a type"),
        (CLEAN.replace("{a,b}", "real"), ":4: the class 'class' is declared numeric.*--class"),
        (CLEAN.replace("@data\n", ""), ":5: expected @attribute or @data"),
        (HEADER, "no training row"),
        ("", ":1: .*empty"),
        ("{\\rtf1\\ansi\n" + CLEAN, "RTF"),
        ("<!DOCTYPE html>\n", "web page"),
        (b"PK\x03\x04\x14\x00", "workbook"),
    ],
    ids=lambda value: repr(value[-30:]),
)
def test_broken_files_name_the_line_and_the_cause(tmp_path, text, message):
    with pytest.raises(dtree.DtreeError, match=message):
        load(tmp_path, text)


def test_other_encodings_and_spaces_inside_labels(tmp_path):
    text = CLEAN.replace("{a,b}", "{é\u00a0,b}").replace(",a\n", ",é\u00a0\n")
    assert load(tmp_path, text.encode("cp1252"), encoding="cp1252")[1][0] == "é\u00a0"


def test_a_numeric_class_is_labels_once_named(tmp_path):
    text = "@attribute y real\n@attribute x real\n@data\n10,1\n2.0,2\n"
    assert load(tmp_path, text, class_name="y")[1] == ["10", "2"]


def test_what_is_left_out_is_named_once(work):
    header = "@attribute CLASS {a,b}\n@attribute s string\n@attribute d date\n@attribute k {p,q}\n"
    work.write("one.arff", header + "@data\na,'x, y',1,p\nb,z,2,q\n?,z,3,q\n")
    work.write("two.arff", "@attribute k {r,q,p}\n@attribute CLASS {b,a}\n@data\nr,a\nq,b\np,?\n")
    result = work.dtree("run", "one.arff", "--test", "two.arff")
    assert result.stdout == "Accuracy: 1.00 (2 out of 2 correct)\n"
    assert work.read("output/one.labels") == "a\nb\na\n"
    columns, rows, unknown = result.stderr.splitlines()
    assert "'s' (string), 'd' (date)" in columns
    assert "1 training row with no class" in rows
    assert "1 in 'k' (such as 'r')" in unknown


def test_a_test_file_may_lack_the_class_but_no_attribute_that_is_asked_about(work):
    work.write("rows.arff", "@attribute sky {wet}\n@attribute km real\n@data\nwet,9\n")
    assert work.ok("run", "toy", "--test", "rows.arff") == "Accuracy: n/a (0 out of 0 correct)\n"
    work.write("rows.arff", "@attribute sky {wet}\n@data\nwet\n")
    assert "no column 'km'" in work.refused("run", "toy", "--test", "rows.arff")


def test_a_small_file_cannot_declare_a_huge_table(work):
    header = "".join(f"@attribute a{number} real\n" for number in range(10_000))
    work.write("huge.arff", header + "@attribute class {a}\n@data\n" + "{}\n" * 10_000)
    assert "over the limit of 100,000,000 cells" in work.refused("run", "huge.arff")


def test_a_huge_file_is_refused_before_it_is_read(monkeypatch):
    monkeypatch.setattr(data_files, "MAX_CELLS", 1000)
    monkeypatch.setattr(data_files, "read_lines", None)
    with pytest.raises(dtree.DtreeError, match="over the limit"):
        dtree.load(INPUT / "heart_train.arff")


def test_the_first_error_of_a_long_file_is_found_on_two_cores(work):
    rows = ["1,p,a\n"] * 90_000
    rows[40_000] = rows[46_000] = rows[80_000] = "1,p\n"
    work.write("long.arff", HEADER + "".join(rows))
    assert work.refused("run", "long.arff", "--test", "long.arff").startswith("long.arff:40006: ")


@pytest.mark.parametrize("row", ["1,p,a", " 1 , 'q r',b", "?,?,a", "{0 2}", "1d,p,b % late"])
def test_blocks_give_what_the_plain_path_does(tmp_path, monkeypatch, row):
    text = HEADER + "2.5,p,b\n" * 20 + row + "\n"
    plain = load(tmp_path, text)
    monkeypatch.setattr(arff, "SMALL_TABLE_CELLS", 0)
    assert load(tmp_path, text) == plain
