import numpy as np
import pytest
from scipy.stats import binom

from logitcore.lessons.point import Point
from logitcore.practice.working import cells, mark_working
from tests.cases import likelihood, with_ones

THREE = Point(likelihood(with_ones([0, 1, 2]), [0, 1, 1]), np.array([0, np.log(2)]))
TABLE = Point(likelihood(with_ones([0, 1]), [10, 30], [30, 40]), np.array([0, np.log(2)]))


def marks(point=THREE, **steps):
    typed = {}
    for name, text in steps.items():
        typed |= dict(zip([cell for cell in cells(point) if cell[0] == name], text.split(), strict=False))
    return [(mark.state, *mark.mistakes) for mark in mark_working(point, typed).values()]


def test_the_whole_example():
    result = marks(
        eta="0 log2 2ln2",
        pi="1/2 2/3 0.8",
        residual="-1/2 0.333 1/5",
        weight="1/4 2/9 4/25",
        loglik="log(4/15)",
        score="1/30 11/15",
        hessian="-569/900 -122/225 -0.542 -194/225",
        update="-166/113 log2+401/226",
    )
    assert result == [("right",)] * 21


@pytest.mark.parametrize(
    ("step", "text", "mistake"),
    [
        ("score", "-511/27000 466/3375", "variance-factor"),
        ("score", "-1/30 -11/15", "reversed-residual"),
        ("score", "1/90 11/45", "mean-for-sum"),
        ("score", "-5 -7", "odds-for-probability"),
        ("loglik", "-0.574", "base-ten"),
        ("hessian", "569/900 122/225", "hessian-sign"),
        ("update", "166/113 -1.08", "newton-sign"),
        ("score", "0.03 0.73", "rounded-too-far"),
    ],
)
def test_slips_are_named(step, text, mistake):
    assert set(marks(**{step: text})) == {("wrong", mistake)}


def test_an_unknown_slip_is_not_named_and_later_steps_get_credit():
    assert marks(pi="1/2 0.7 4/5", score="0 0.7") == [
        ("right",),
        ("wrong", "rounded-too-far"),
        ("right",),
        ("follows",),
        ("follows",),
    ]
    assert marks(pi="1/2 0.9", residual="-1/2 0.1") == [("right",), ("wrong",), ("right",), ("follows",)]


def test_rounding_carried_from_lines_off_the_page():
    assert marks(score="0.033 0.733") == [("follows",), ("right",)]


def test_unreadable_cells_are_neither_wrong_nor_carried():
    assert marks(pi="1/", residual="-1/2") == [("unreadable",), ("right",)]


def test_a_two_by_two_table_is_worked_in_two_rows():
    # The probabilities are 1/2 and 2/3, so 15 and 80/3 events are expected.
    result = marks(
        TABLE,
        eta="0 log2",
        pi="1/2 2/3",
        residual="-5 10/3",
        weight="15/2 80/9",
        loglik="30log(1/2)+30log(2/3)+10log(1/3)",
        score="-5/3 10/3",
        hessian="-295/18 -80/9 -80/9 -80/9",
        update="-2/3 log2+25/24",
    )
    assert result == [("right",)] * len(cells(TABLE)) == [("right",)] * 17


def test_the_loglik_of_counts_may_have_its_constant():
    loglik = binom.logpmf([10, 30], [30, 40], [1 / 2, 2 / 3]).sum()
    assert marks(TABLE, loglik=f"{loglik:.3f}") == [("right",)]


@pytest.mark.parametrize(
    ("step", "text", "mistake"),
    [
        ("residual", "19/2 88/3", "trials-left-out"),
        ("residual", "-1/6 1/12", "share-for-count"),
        ("weight", "1/4 2/9", "trials-left-out"),
    ],
)
def test_slips_with_counts(step, text, mistake):
    assert set(marks(TABLE, **{step: text})) == {("wrong", mistake)}
