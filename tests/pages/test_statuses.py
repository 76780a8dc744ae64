"""No view claims a maximum, an inverse or a want of one that the data do not bear out."""

import json
import re

import numpy as np
import pytest

from logitcore.study import Study
from tests.pages.driver import choose, every_view, go, open_page, paste, specs, study, upload, widget, words

NO_MLE = "There is no finite maximum"
# The status, the data, and what every view must say. Each status follows from the table by inspection.
CASES = {
    "finite": ("finite", b"x,y\n1,0\n2,1\n3,0\n4,1", []),
    "finite counts": ("finite", b"x,n,y\n1,5,1\n2,5,3\n3,5,3", []),
    "complete": ("complete_separation", b"x,y\n1,0\n2,0\n3,1\n4,1", [NO_MLE]),
    "complete counts": ("complete_separation", b"x,n,y\n1,5,0\n2,5,0\n3,5,5", [NO_MLE]),
    "quasi": ("quasi_separation", b"x,y\n1,0\n2,0\n2,1\n4,1", [NO_MLE]),
    "quasi counts": ("quasi_separation", b"g,n,y\na,5,2\nb,5,3\nc,5,5", [NO_MLE, "settles at that value"]),
    "repeated": ("rank_deficient", b"a,b,y\n1,2,0\n2,4,1\n3,6,0\n4,8,1", ["many maxima", "adds nothing"]),
    "repeated counts": ("rank_deficient", b"a,b,n,y\n1,2,5,1\n2,4,5,3\n3,6,5,3", ["many maxima", "adds nothing"]),
    "both": ("complete_separation", b"a,b,y\n1,2,0\n2,4,0\n3,6,1\n4,8,1", [NO_MLE, "adds nothing"]),
    "undetermined": ("undetermined", b"x,y\n0,0\n1,1\n1.000000000000001,0\n2,1\n3,1\n4,1\n5,1", ["cannot decide"]),
}
ONE_MAXIMUM = r"The maximum was reached|One finite maximum|This is the MLE|\"MLE\"|Logit at the MLE"
A_MAXIMUM = rf"{ONE_MAXIMUM}|many maxima|this β is a maximum|below its maximum|The fitted probability\b"
# A share of repeated samples may have no MLE whatever the status of the data.
NONE = (
    r"(?<!%\) )ha(s|ve) no (MLE|maximum likelihood)"
    r"|No (curve|set of coefficients) fits best|no β is best|do not have one"
)
FALSE = {
    "finite": rf"{NONE}|many maxima|could be found",
    "rank_deficient": rf"{NONE}|{ONE_MAXIMUM}|could be found",
    "complete_separation": A_MAXIMUM,
    "quasi_separation": A_MAXIMUM,
    "undetermined": f"{A_MAXIMUM}|{NONE}",
}


@pytest.mark.parametrize("name", CASES)
def test_every_view_on_every_status(name):
    status, table, verdict = CASES[name]
    app = upload(table)
    assert (study(app).fit.status, study(app).design.has_counts) == (status, "counts" in name)
    for place in every_view(app):
        said = words(app)
        assert all(part in said for part in verdict) and bool(app.warning) >= bool(verdict), place
        assert not re.findall(FALSE[status], said + json.dumps(specs(app), ensure_ascii=False)), place
        if study(app).fit.aliased and place[1] != "derive":
            assert "H^{-1}U" not in said and "is negative definite" not in said, place


@pytest.mark.parametrize(
    ("table", "verdict"),
    [("x,y\n1,0\n2,0\n3,1\n4,1", "One finite maximum"), ("a,b,y\n1,2,0\n2,4,1\n3,6,0\n4,8,1", "many maxima")],
)
def test_the_model_without_its_intercept_gets_its_own_verdict(table, verdict):
    app = choose(choose(go(paste(table), "score"), "score.view", "intercept"), "m.intercept", False)
    assert verdict in words(app)
    assert [box.proto.title for box in [*app.success, *app.warning]].count("Without the intercept") == 1


def from_three():
    app = open_page("convergence", example="intercept-only")
    for key, value in {"convergence.view": "steps", "m.start": "beta", "m.beta": "typed", "m.typed.0": "3"}.items():
        choose(app, key, value)
    return app


def same(one, other):
    """Whether two remembered results hold the same numbers."""
    if isinstance(one, Study):
        return same(one.design.data, other.design.data)
    if isinstance(one, np.ndarray | float):
        return np.array_equal(one, other, equal_nan=np.asarray(one).dtype.kind == "f")
    if isinstance(one, tuple | list):
        return len(one) == len(other) and all(map(same, one, other, strict=True))
    if isinstance(one, dict):
        return same(list(one.items()), list(other.items()))
    if hasattr(one, "__dataclass_fields__"):
        return all(same(getattr(one, name), getattr(other, name)) for name in one.__dataclass_fields__)
    return one == other


def test_nothing_remembered_is_stale(monkeypatch):
    """Each control is changed in turn, and whatever is recalled is also worked out afresh."""
    remember, recalled = Study.remember, set()

    def checked(self, name, key, compute):
        found = remember(self, name, key, compute)
        assert same(found, compute()), name
        recalled.add(name)
        return found

    monkeypatch.setattr(Study, "remember", checked)
    choose(from_three(), "convergence.halve", False)
    changes = {"m.beta": "typed", "m.typed.0": "1", "m.typed.3": "-2", "m.first": 2, "m.second": 3, "m.start": "beta"}
    changes |= {"convergence.halve": False, "m.step": 2, "convergence.size": 4.0, "convergence.centre": True}
    changes |= {"m.direction.0": "1", "m.copy": 2, "m.intercept": False, "m.across": 1, "m.flip": [0]}
    app = paste("a,g,y\n1,p,0\n2,p,1\n3,p,0\n1,q,1\n2,q,0\n4,q,1\n1,r,0\n3,r,1\n5,r,0")
    for _ in every_view(app):
        for key, value in changes.items():
            try:
                before = widget(app, key).value
            except StopIteration:
                continue
            if before != value:
                choose(app, key, value)
                if key not in ("m.beta", "m.start"):
                    choose(app, key, before)
    choose(choose(open_page("existence", example="three-points"), "existence.view", "rising"), "m.beta", "zero")
    assert recalled >= {"point", "curvature", "path", "ascent", "irls", "what if", "contours", "slice", "slice top"}
    assert recalled >= {"observed", "rising", "search"}


def test_a_full_step_that_lowers_the_likelihood_says_so():
    assert "although it lowers ℓ. ℓ goes from −3.14576 to −6.76" in words(
        choose(from_three(), "convergence.halve", False)
    )


def test_a_probability_is_not_rounded_to_one():
    app = choose(open_page("score", example="three-points"), "m.typed.1", "50")
    assert "2 1 1 50 over 0.9999 1.929×10⁻²²" in words(app)  # e⁻⁵⁰


def test_an_interval_names_its_quantity():
    said = words(open_page("fit"))
    assert "Std. error Estimate's 95% low Estimate's 95% high z" in said
    assert "temperature −0.232163 0.108237 −0.4443 −0.02002" in said  # −0.232163 ∓ 1.96 × 0.108237


@pytest.mark.parametrize(("name", "rows", "whole"), [("two-groups", 6, True), ("penguins", 333, False)])
def test_only_the_whole_sum_is_called_h(name, rows, whole):
    said = words(choose(choose(open_page("hessian", example=name), "hessian.view", "rows"), "m.row", rows))
    assert ("and it is H." in said, "the block of H" in said) == (whole, not whole)
