"""Tables as programs print and export them."""

import pandas as pd
import pytest

from logitcore import build_design, read_table

AGES, GROUPS, Y = [43, 27, 56, 28], ["Not exposed", "Exposed"] * 2, [1, 0, 0, 1]
R = """\
  age       group y
1  43 Not exposed 1
2  27     Exposed 0
3  56 Not exposed 0
4  28     Exposed 1
"""
TIBBLE = """\
# A tibble: 4 × 3
    age group           y
  <int> <chr>       <dbl>
1    43 Not exposed     1
2    27 Exposed         0
3    56 Not exposed     0
4    28 Exposed         1
"""
WRAPPED = "".join(line[:17] + "\n" for line in R.splitlines()) + "  y\n1 1\n2 0\n3 0\n4 1\n"
ROWS = "43,Not exposed,1\n27,Exposed,0\n56,Not exposed,0\n28,Exposed,1\n"


def marked(text, mark):
    return "".join(mark + line for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(
    "text",
    [
        R,
        R.lstrip(),
        "> trial\n" + R + "> \n",
        marked(R, "## "),
        "```\n" + marked(R, "## ") + "```\n",
        "trial <- read.csv(path)\ntrial\n" + marked(R, "#> "),
        WRAPPED,
        marked(WRAPPED, "## "),
        TIBBLE,
        marked(TIBBLE, "#> "),
        TIBBLE.replace("\n  <int>", "\n* <int>"),
        TIBBLE + "# ℹ 96 more rows\n# ℹ Use `print(n = ...)` to see more rows\n",
        str(pd.DataFrame({"age": AGES, "group": GROUPS, "y": Y})),
        "| **age** | **group** | **y** |\n|--|--|--|\n"
        + ROWS.replace(",", " | ").replace("\n", " |\n| ").join(["| ", ""])[:-2],
        "age,group,y\nHow old are you?,Were you exposed?,Did you fall ill?\n" + ROWS,
        "age,group,y\nAge in years,Study group,Ill\n" + ROWS,
        'age,group,y\nAge,Group,Did you fall ill?\n"{""id"":1}","{""id"":2}","{""id"":3}"\n' + ROWS,
        "age,group,y\nOpen-Ended Response,,Response\n" + ROWS,
        "Measured,,y\nage,group,\n" + ROWS,
        "age,About the study,\n,group,y\n" + ROWS,
        "Variable,Type,Meaning\nage,number,In years\ngroup,label,Exposure\ny,code,1 if ill\n,,\nage,group,y\n" + ROWS,
    ],
)
def test_the_same_four_rows(text):
    table = read_table(text.encode())
    assert table.frame[["age", "group", "y"]].to_numpy().T.tolist() == [AGES, GROUPS, Y]
    assert build_design(table).terms == ["Intercept", "age", "group = Not exposed"]


def test_an_abridged_printout_says_so():
    for text in (TIBBLE + "# … with 96 more rows\n", str(pd.DataFrame({"x": range(100), "y": [0, 1] * 50}))):
        table = read_table(text.encode())
        assert any("leaves out" in note for note in table.notes) and not table.problems


def test_row_names_with_spaces():
    text = "               mpg am\nMazda RX4     21.0  1\nMazda RX4 Wag 21.5  0\nValiant       18.1  0"
    assert read_table(text.encode()).frame.to_numpy().tolist()[1] == ["Mazda RX4 Wag", 21.5, 0]


def test_a_survey_of_nothing_but_labels():
    table = read_table(b"Q1,Q2\nWhere do you live?,Did you vote?\nTown,Yes\nCity,No\nTown,No")
    assert (table.names, len(table.frame), table.find("Did you vote?")) == (["Q1", "Q2"], 3, "Q2")
    assert len(read_table(b"who,remark\nAl,I like it a great deal\nBo,Fine\nCy,Fine").frame) == 3


@pytest.mark.parametrize(
    "text",
    [
        "             Disease  No disease  Total\nExposed        30        70       100\n"
        "Not exposed    12        88       100",
        "Disease No disease\nExposed 30 70\nNot exposed 12 88",
        "         disease\nexposure  No Yes\n  No      88  12\n  Yes     70  30",
        "     y\nx      0  1\n  A   88 12\n  B   70 30",
        "##          outcome\n## arm       Died Survived Sum\n##   Drug      30       70 100\n"
        "##   Placebo   12       88 100\n##   Sum       42      158 200",
        "y     0   1  All\nsex             \nf    88  12  100\nm    70  30  100\nAll 158  42  200",
        "Group,Infarction,,Total\n,Yes,No,\nPlacebo,12,88,100\nAspirin,30,70,100",
    ],
)
def test_printed_cross_tables(text):
    design = build_design(read_table(text.encode()))
    assert sorted(zip(design.matrix[:, 1], design.successes, design.trials, strict=True)) == [
        (0, 12, 100),
        (1, 30, 100),
    ]


def test_margins_are_known_by_their_sums():
    text = "sex,arm,yes,no\nm,a,3,7\nm,b,5,6\nm,All,8,13\nf,a,2,9\nf,b,6,6\nf,All,8,15\nBoth,a,5,16\nBoth,b,11,12"
    assert build_design(read_table(text.encode())).individuals == 44
    assert len(read_table(text.encode(), keep_footer=True).frame) == 8
    assert len(read_table(b"parent,yes,no\nMother,3,7\nFather,5,6\nBoth,9,2").frame) == 3
    assert len(read_table(b"site,yes,no\nA,3,7\nB,5,6\nC,8,13").frame) == 3


@pytest.mark.parametrize(
    "text",
    ["yes,no,n\n3,7,10\n5,6,11\n8,13,21", ",yes,no\nA,3,7\nB,5,6\nTotal,8,13\nTotal,16,26"],
    ids=["no labels", "a total that includes a total"],
)
def test_further_margins(text):
    assert build_design(read_table(text.encode())).individuals == 21


def test_a_total_settles_that_commas_separate_thousands():
    text = "Group\tYes\tNo\tTotal\nPlacebo\t189\t10,845\t11,034\nAspirin\t104\t10,933\t11,037"
    assert build_design(read_table(text.encode())).trials.tolist() == [11034, 11037]
