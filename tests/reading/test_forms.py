"""The same small table, saved and typed in many ways."""

import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from logitcore import InputError, build_design, fit, read_table
from logitcore.data.model import Model
from tests.cases import DATA, assert_matches, layer

X, Y = [0.5, -1.25, 2, 3.5], [0, 1, 0, 1]
BODY = "0.5,0\n-1.25,1\n2,0\n3.5,1\n"
CLEAN = "x,y\n" + BODY
FRAME = pd.DataFrame({"x": X, "y": Y})


def read(text, **options):
    return read_table(text.encode(), **options)


def assert_is_the_table(table):
    design = build_design(table, table.names[-1])
    assert (design.X[:, 1:].T.tolist(), design.y.tolist()) == ([X], Y)


@pytest.mark.parametrize("case", layer("file"))
def test_cases(case):
    table = read_table(DATA / case["file"])
    if case["status"] == "refuse":
        with pytest.raises(InputError, match=case["message_names"]):
            build_design(table, "y")
        return
    design = build_design(table, "y", **case["options"])
    assert len(design.y) == case["rows"]
    assert_matches(fit(design.X, design.y), case)


@pytest.mark.parametrize(
    "text",
    [
        "My data\n\n" + CLEAN,
        "Survey, 2024\n" + CLEAN,
        "Results of the second study,\n,\n" + CLEAN,
        "Exported,2024-01-05\nRows,4\n\n" + CLEAN,
        "# one, two\n# three\n" + CLEAN,
        "# x,y\n" + BODY,
        "Inputs,Results\n" + CLEAN,
        "x,y\n(mg),(0/1)\n" + BODY,
        "sep=,\n" + CLEAN,
        CLEAN.replace("\n", ",\n"),
        "x,y\n" + BODY.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n\n") + ",\n,\n",
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace("2,0\n", "2,0\n   \n# remark\n"),
        CLEAN + "Total,2\n",
        CLEAN + "\nSource: our own survey\n",
        BODY,
        "A title\n" + BODY,
        "```csv\n" + CLEAN + "```\n",
        "| x | y |\n|---|:-:|\n| 0.5 | 0 |\n| -1.25 | 1 |\n| 2 | 0 |\n| 3.5 | 1 |",
        "x | y\n--|--\n0.5 | 0\n-1.25 | 1\n2 | 0\n3.5 | 1",
        '"x" "y"\n"1" 0.5 0\n"2" -1.25 1\n"3" 2 0\n"4" 3.5 1\n',
        '"x","y"\n"1",0.5,0\n"2",-1.25,1\n"3",2,0\n"4",3.5,1\n',
        FRAME.to_csv(),
        FRAME.to_string(),
        "body mass   y\n0.5         0\n-1.25       1\n2           0\n3.5         1\n",
        "x y\n0,5 0\n-1,25 1\n2 0\n3,5 1",
        'x, y\n"0,5", "no"\n"−1,25", "YES"\n2, "No "\n"3,5", "yes"',
        "0,5;0\n-1,25;1\n2;0\n3,5;1",
        "x,y\n０．５,0\n－１．２５,1\n２,0\n３．５,1",
        "x,y\n1/2,F\n-5/4,T\n2e0,F\n+3.5,T",
        "x,y\n$0.50,1\n-$1.25,2\n$2,1\n$3.50,2",
        "x;y\n0,5 €;-1\n-1,25 €;1\n2 €;-1\n3,5 €;1",
        "x,y\n50%,fail\n-125%,Pass\n200 %,FAIL\n350%,pass",
        "x,y\n0.5 kg,not ill\n-1.25 kg,ill\n2 kg,not ill\n3.5 kg,ill",
        "x = 0.5, -1.25, 2, 3.5\ny = 0, 1, 0, 1",
        "x <- c(0.5,-1.25,2,3.5); y <- c(0,1,0,1)",
        "x: 0,5; -1,25; 2; 3,5\ny: no yes no yes",
        "x = [0.5 -1.25 2 3.5] and y = [0 1 0 1]",
        "x 0.5 -1.25 2 3.5\ny 0 1 0 1",
        "| x | 0.5 | -1.25 | 2 | 3.5 |\n|---|---|---|---|---|\n| y | No | Yes | No | Yes |",
        "(0.5, 0), (-1.25, 1), (2, 0), (3.5, 1)",
        "x = 0,5 -1,25 2 3,5\ny = 0,1,0,1",
    ],
)
def test_text_forms(text):
    assert_is_the_table(read(text))


@pytest.mark.parametrize("text", ["1 0 1", "1,0,1", "[1, 0, 1]", "yes no Yes", "1\n0\n1", "y = 1 0 1", "yes\nno\nyes"])
def test_a_bare_list(text):
    table = read(text)
    assert build_design(table, table.names[0]).y.tolist() == [1, 0, 1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["größe", "dose_µg", "âge", "año", "€", "x²", "Ø"])
def test_encodings(name, encoding):
    assert read_table(CLEAN.replace("x", name).encode(encoding)).names == [name, "y"]


@pytest.mark.parametrize("name", ["возраст", "年齢", "عمر", "a.b", "x:y", "$x$", "it's", "![](u)", "=2+2", "# of kids"])
def test_names_stay_as_typed(name):
    assert build_design(read(CLEAN.replace("x", name)), "y").terms == ["Intercept", name]


def test_repeated_names():
    assert read("x,x,y\n1,2,0\n3,4,1").names == ["x", "x (2)", "y"]


@pytest.mark.parametrize("engine", ["openpyxl", "odf"])
def test_workbooks(engine):
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine=engine) as writer:
        pd.DataFrame({"About": ["A note"]}).to_excel(writer, sheet_name="cover", index=False)
        FRAME.to_excel(writer, sheet_name="data", startrow=2, startcol=1)
        (FRAME * 2).to_excel(writer, sheet_name="twice", index=False)
    assert_is_the_table(read_table(file.getvalue()))
    assert read_table(file.getvalue(), sheet="twice").frame["x"].tolist() == [2 * x for x in X]


def xls():
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("data")
    for (i, j), cell in np.ndenumerate(np.array([["x", "y"], *zip(X, Y, strict=True)], dtype=object)):
        sheet.write(i, j, cell)
    book.save(file)
    return file.getvalue()


def stata(version):
    file = io.BytesIO()
    FRAME.to_stata(file, write_index=False, version=version, value_labels={"y": {0: "no", 1: "yes"}})
    return file.getvalue()


@pytest.mark.parametrize("content", [xls(), stata(114), stata(118)], ids=["xls", "dta114", "dta118"])
def test_binary_files(content):
    assert_is_the_table(read_table(content))
    with pytest.raises(InputError):
        read_table(content[:150])


def test_workbooks_past_the_limits_are_refused_unread():
    book, far, bomb = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(far)
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 110 * 2**20)
    for file in (far, bomb):
        with pytest.raises(InputError, match="limit"):
            read_table(file.getvalue())


@pytest.mark.parametrize(
    ("cells", "other", "values"),
    [
        (["4,750", "1,250"], "0,5", [4.75, 1.25]),
        (["4,750", "1,250"], "0.5", [4750, 1250]),
        (["4.750", "950"], "0,5", [4750, 950]),
        (["4,750", "0,125"], "1", [4.75, 0.125]),
        (["4,750", "1,250,000"], "1", [4750, 1250000]),
        (["1.234,5", "2.000"], "1", [1234.5, 2000]),
        (["1\u00a0234,5", "1'000"], "1", [1234.5, 1000]),
        (["7"] * 400 + ["7,5"], "1", [7] * 400 + [7.5]),
    ],
)
def test_the_decimal_mark_comes_from_the_whole_file(cells, other, values):
    table = read("x;z\n" + "".join(f"{cell};{other}\n" for cell in cells))
    assert table.frame["x"].tolist() == values
    assert any("“x”" in note for note in table.notes)


def test_an_unsettled_comma_is_asked_about():
    text = "x\ty\n4,750\t0\n1,250\t1\n"
    with pytest.raises(InputError, match=r"4,750.*Choose the decimal mark"):
        build_design(read(text), "y")
    assert [read(text, decimal=mark).frame["x"][0] for mark in ".,"] == [4750, 4.75]


@pytest.mark.parametrize("header", ["x,y\n", ""])
@pytest.mark.parametrize("row", range(4))
@pytest.mark.parametrize("typo", ["4O", "1.2.3", '"2,5"', "5%"])
def test_a_typo_names_its_row_column_and_value(header, row, typo):
    rows = ["1.5,no", "2.5,yes", "3.5,no", "4.5,yes"]
    rows[row] = typo + rows[row][3:]
    table = read(header + "\n".join(rows))
    with pytest.raises(InputError, match=f"Row {row + 1} .*“{table.names[0]}”.*{typo.strip(chr(34))}"):
        build_design(table, table.names[1])
    assert len(build_design(table, table.names[1], []).y) == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("x,y\n", "no rows"),
        ("x,y\n1,0\n2\n3,1\n4,1", "Line 3"),
        ("x,y\n1,0\n2,5,1\n3,1\n4,1", "Line 3"),
        ("x,y\n0,5,0\n1,5,1\n2,5,0\n3,5,1", "Line 2"),
        ('x,g\n1,a\n2,"b\n3,a\n4,b\n', "quotation mark"),
        ("x,y\n1,5,0\n2,5,1\n3,5,0", "Line 2"),
        ("x y\n1 0\n2 1\n3", "Line 4"),
        ("x = 1, 2\ny = 0, 1, 1", "equally long"),
        ("<html><table>", "web page"),
    ],
)
def test_messages_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


STYLES = {
    "plain": lambda value: f"{value:.2f}",
    "comma": lambda value: f"{value:.2f}".replace(".", ","),
    "thousands": lambda value: f"{value:,.2f}",
    "continental": lambda value: f"{value:,.2f}".translate(str.maketrans(".,", ",.")),
    "minus": lambda value: f"{value:.2f}".replace("-", "−"),
    "exponent": lambda value: f"{value:.8E}",
    "pounds": lambda value: f"£{value:,.2f}",
}


@settings(max_examples=400)
@given(
    seed=st.integers(0, 10**6),
    separator=st.sampled_from([",", ";", "\t", "|", "   ", ", "]),
    style=st.sampled_from(list(STYLES)),
    labels=st.sampled_from([("0", "1"), ("No", "yes"), ("1", "2"), ("FALSE", "TRUE"), ("fail", "pass")]),
    above=st.sampled_from(["", "Trial results\n\n", "# saved by hand\n"]),
    gap=st.sampled_from(["NA", "?", "#N/A", "."]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_written_tables_read_back(seed, separator, style, labels, above, gap, ending, encoding):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(4, 30))
    x, y, group = np.round(rng.normal(size=n) * 10.0 ** rng.integers(0, 5), 2), np.arange(n) % 2, np.arange(n) // 2 % 2
    rows = [[STYLES[style](a), ["None", "Some"][g], labels[b]] for a, g, b in zip(x, group, y, strict=True)]
    rows.insert(int(rng.integers(n)), [gap, "None", labels[0]])
    lines = [separator.join(f'"{c}"' if separator[0] in c else c for c in row) for row in [["größe", "g", "y"], *rows]]
    design = build_design(read_table((above + "\n".join(lines)).replace("\n", ending).encode(encoding)), "y")
    assert_allclose(design.X[:, 1:], np.column_stack([x, group]))
    assert_array_equal(design.y, y)
    assert (design.dropped, design.terms[1]) == (1, "größe")


PIECES = [*'01,;\t| \n\n\n"#=:.-%x', "y", "NA", "1e999", "sep=", "PK\x03\x04", "<stata_dta>", "é", "\0", "Total", "²"]


@settings(max_examples=600)
@given(st.binary(max_size=200) | st.lists(st.sampled_from(PIECES), max_size=40).map(lambda p: "".join(p).encode()))
def test_any_bytes_give_a_table_or_an_input_error(content):
    try:
        table = read_table(content)
        design = Model.guess(table).design(table)
    except InputError as error:
        assert str(error)
    else:
        assert np.isfinite(design.X).all()
