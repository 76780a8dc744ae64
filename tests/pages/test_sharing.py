import base64
import gc
import json
import weakref
import zlib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logitcore import InputError
from logitcore.data.examples import EXAMPLES, example_source
from logitcore.storage import work as saved
from tests.cases import DATA
from tests.pages.driver import (
    choose,
    every_view,
    go,
    open_page,
    paste,
    reopen,
    study,
    unfold,
    upload,
    widget,
    words,
)

LINK = (DATA / "format-1" / "first.link").read_text().strip()
FILE = (DATA / "format-1" / "first.json").read_bytes()
TABLE = "x = 0, 1, 2\ny = 0, 1, 1"


def packed(document):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(document).encode())).decode()


def test_the_stored_link_opens():
    assert "Sum = score 1/30 11/15" in words(open_page("score", s=LINK))


def test_the_stored_file_opens_whole():
    app = reopen(open_page("data"), FILE)
    assert app.title[0].value == "Review questions" and app.success
    design = study(app).design
    assert (design.terms, design.meaning, design.X[0].tolist()) == (
        ["Intercept", "größe", "g = a"],
        "ok is no",
        [1, 4.75, 1],
    )
    assert saved.from_file(saved.to_file(saved.from_file(FILE))) == saved.from_file(FILE)


def test_a_link_restores_the_view_but_not_the_answers():
    app = go(paste(TABLE), "convergence")
    choose(choose(app, "convergence.view", "steps"), "m.step", 3)
    link = unfold(app, "link").sidebar.code[0].value.split("?s=")[1]
    assert widget(open_page("convergence", s=link), "m.step").value == 3
    assert not saved.from_link(link).answers and "travel inside the link" in words(app)


def test_an_upload_enters_neither_the_address_nor_a_link_unasked():
    app = upload(b"secret,y\n1,0\n2,1\n3,0", "private.csv")
    assert not app.query_params and not unfold(app, "link").sidebar.code


def test_an_address_of_format_1_opens_with_its_answers():
    app = open_page("review", s=packed({"logit_lab": 1, "answers": {"review-1": ["log(1-p)"]}, "lost": ["data"]}))
    assert app.success and "left out your data" in app.warning[0].value and "s" not in app.query_params


def test_large_typed_data_are_offered_as_a_file():
    rows = np.random.default_rng(0).random(3000)
    app = unfold(paste("x,y\n" + "".join(f"{x},{i % 2}\n" for i, x in enumerate(rows))), "link")
    assert "too large for a link" in words(app)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (LINK[:-9], "damaged"),
        ("%%%", "damaged"),
        (packed([1]), "damaged"),
        (packed({"logit_lab": 1, "view": {"a": {"b": 1}}}), "damaged"),
        (packed({"logit_lab": saved.FORMAT + 1}), "newer"),
        (packed({"logit_lab": 1, "page": "x" * 10**6}), "more than a link may"),
        (
            packed({"logit_lab": 1, "data": {"kind": "example", "name": "../x"}, "model": {"outcome": "y"}}),
            "no example",
        ),
        (
            packed({"logit_lab": 1, "data": {"kind": "example", "name": "beetles"}, "model": {"outcome": "z"}}),
            "Nothing was",
        ),
    ],
    ids=range(8),
)
def test_a_bad_link_says_so(link, cause):
    app = open_page("fit", s=link)
    assert cause in app.warning[0].value and "Challenger" in words(app)


@pytest.mark.parametrize(
    "content", [FILE[:200], FILE.replace(b'"logit_lab": 1', b'"logit_lab": 7'), b"[" * 10**5], ids=range(3)
)
def test_a_bad_file_changes_nothing(content):
    app = paste(TABLE)
    before = app.session_state.visit.work()
    assert "Nothing was changed" in words(reopen(app, content)) and app.session_state.visit.work() == before


@pytest.mark.parametrize("part", ["data", "model"])
def test_a_file_with_only_one_of_its_data_and_its_model_is_damaged(part):
    with pytest.raises(InputError, match="damaged"):
        saved.from_file(json.dumps(json.loads(FILE) | {part: None}).encode())


@given(st.data())
def test_any_change_to_a_file_gives_work_or_an_input_error(data):
    document = json.loads(FILE)
    part = data.draw(st.sampled_from([document, *(own for own in document.values() if isinstance(own, dict))]))
    junk = st.recursive(st.none() | st.booleans() | st.integers() | st.text(max_size=3), st.lists, max_leaves=3)
    part[data.draw(st.sampled_from(list(part)))] = data.draw(junk)
    try:
        work = saved.from_file(json.dumps(document).encode())
        assert len(work.model.design(work.source.read()).y)
    except InputError as error:
        assert str(error)


@pytest.mark.parametrize("junk", [-1, 10**400, "zzz", [None, 7]], ids=range(4))
def test_nonsense_in_a_links_controls_is_ignored(junk):
    keys = (
        "m.beta m.typed.0 m.iterate m.row m.from m.first m.second m.step m.flip m.across m.copy steps.score quiz.number"
    )
    work = saved.Work(example_source("penguins"), EXAMPLES["penguins"].model, dict.fromkeys(keys.split(), junk))
    app = open_page("mistakes", s=saved.to_link(replace(work, answers={"review-1": junk, "another.1.0": junk})))
    assert go(app, "review").title and len(list(every_view(app))) > 30


def test_two_visitors_never_see_each_others_data():
    first, second = paste("apple,y\n1,0\n2,1\n3,0\n4,1"), paste("melon,y\n1,1\n2,0\n3,1\n4,0")
    for _ in zip(every_view(first), every_view(second), strict=True):
        assert "melon" not in words(first) and "apple" not in words(second)
    assert study(first).fit.coef == pytest.approx(-study(second).fit.coef)


def test_nothing_outside_the_session_holds_a_visitors_data():
    app = upload(b"x,y\n1,0\n2,1\n3,0\n4,1")
    list(every_view(app))
    design = weakref.ref(study(app).design)
    del app
    open_page("fit")
    gc.collect()
    assert design() is None
