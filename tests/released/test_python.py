"""What the released docs/python.md promises. A copy of that page is among the samples."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from logitcore import InputError, build_design, check_answer, evaluate, fit, read_table
from tests.cases import DATA, run_examples, with_ones


def test_its_examples():
    run_examples(DATA / "format-1" / "python.md")


def test_read_tables_overrides(tmp_path):
    path = tmp_path / "data.txt"
    path.write_bytes("a|b\ngröße|g|y\n1,500|NA|0\n-9|EU|1\nTotal|2|1".encode("cp1252"))
    overrides = {"encoding": "cp1252", "separator": "|", "header_line": 2, "decimal": ",", "sheet": None}
    table = read_table(path, as_text=["g"], missing=["-9"], keep_footer=False, **overrides)
    assert table.frame.fillna(0).to_numpy().tolist() == [[1.5, "NA", 0], [0, "EU", 1]]
    assert table.problems == {} and all(isinstance(note, str) for note in table.notes)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("x,n,y\n0,3,1\n1,4,2", {"trials": "n"}),
        ("x,n,y\n0,3,0.333\n1,4,0.5", {"trials": "n", "proportions": True}),
        ("x,f,y\n0,2,1\n1,2,2", {"failures": "f"}),
        ("x,n,y\n0,1,1\n0,2,0\n5,0,1\n1,2,1\n1,2,0", {"frequency": "n"}),
    ],
)
def test_x_and_y_have_a_row_for_each_individual(text, options):
    design = build_design(read_table(text.encode()), "y", **options)
    assert design.X.tolist() == with_ones([0, 0, 0, 1, 1, 1, 1]).tolist()
    assert (design.y.tolist(), design.terms, design.dropped) == ([1, 0, 0, 1, 1, 0, 0], ["Intercept", "x"], 0)
    assert all(isinstance(note, str) for note in design.notes)


def test_build_designs_options_and_column_order():
    table = read_table(b"x,g,y\n1,1,a\n4,2,b\n16,1,c")
    options = {"categorical": ["g"], "reference": {"g": 2}, "logs": ["x"], "centre": ["x"], "squares": ["x"]}
    design = build_design(table, "y", ["g", "x"], event=["a", "c"], intercept=True, products=[("x", "g")], **options)
    x, g = np.log(4) * np.array([-1, 0, 1]), np.array([1, 0, 1])
    assert_allclose(design.X, with_ones(g, x, x**2, x * g), atol=1e-15)
    assert (design.y.tolist(), design.event) == ([1, 0, 1], ("a", "c"))


def test_evaluates_fields():
    at = evaluate([[1, 0], [1, 1]], [0, 1], [0, np.log(2)])
    per_row = [[0, np.log(2)], [1 / 2, 2 / 3], [-1 / 2, 1 / 3], [1 / 4, 2 / 9], np.log([1 / 2, 2 / 3])]
    assert_allclose([at.eta, at.pi, at.residual, at.weight, at.row_loglik], per_row)
    assert_allclose([at.loglik, *at.score, *at.hessian[1]], [np.log(1 / 3), -1 / 6, 1 / 3, -2 / 9, -2 / 9])


def test_fits_fields():
    result = fit(with_ones([0, 0, 1], [0, 0, 2]), [0, 1, 1])
    assert (result.status, result.aliased, result.separated.tolist()) == ("quasi_separation", [2], [False, False, True])
    assert_allclose([result.coef, result.std_err], [[0, np.inf, np.nan], [2**0.5, np.nan, np.nan]], atol=1e-15)
    assert result.loglik == pytest.approx(np.log(1 / 4)) and result.direction @ [1, 1, 2] > 0
    finite = fit([[1], [1], [1]], [1, 0, 1])
    assert finite.separated is None and finite.direction is None
    first, second = finite.path[:2]
    assert_allclose([*first.beta, first.loglik, *first.score, *first.hessian[0]], [0, np.log(1 / 8), 1 / 2, -3 / 4])
    assert_allclose([*first.step, *second.beta, second.halvings], [2 / 3, 2 / 3, 0])


def test_check_answers_fields_and_ids():
    marked = check_answer("review-1", "1 + * 2")
    assert (marked.verdict, marked.position, marked.mistake, marked.read_as) == ("unreadable", 4, None, "")
    assert marked.message
    typed = {"review-3": "y - p", "review-3-second": "p^2 - p", "review-2-residual": "1/3"}
    chosen = {"review-2": "B", "review-3-reason": "C", "review-4": "A", "review-4-designs": "C", "review-5": "D"}
    assert {check_answer(part, text).verdict for part, text in (typed | chosen).items()} == {"correct"}
    assert check_answer("review-5-sum", "0").mistake == "sum-without-intercept"
    assert issubclass(InputError, ValueError)
