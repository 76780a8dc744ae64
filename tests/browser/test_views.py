"""What only a browser can show about the lessons: the live sliders, the step slider, and formulas that fit."""

import json
import re
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import expit

from logitcore.data.examples import EXAMPLES
from logitcore.dataset import example
from logitcore.practice.kinds import KINDS, question
from logitcore.practice.review import parts
from tests.browser.harness import click, fill, go, said, serve, settle, upload, visit
from tests.cases import ROOT, simulated
from tests.pages import driver

SCREENS = [{"width": 1280, "height": 720}, {"width": 390, "height": 844}]
CUT_OFF = """() => [...document.querySelectorAll('[data-testid=stMain] .katex')].filter(formula => {
    const room = (formula.closest('.katex-display') ?? formula.closest('[data-testid=stElementContainer]'))
        .getBoundingClientRect();
    return [...formula.querySelectorAll('.base > *, .base > .minner > *')].some(part => {
        const { left, right, width } = part.getBoundingClientRect();
        return width && (left < room.left - 1 || right > Math.min(room.right, innerWidth) + 1);
    });
}).map(formula => formula.querySelector('annotation').textContent)"""


def sums(page):
    texts = settle(page).locator(".mark-text.role-mark text").all_text_contents()
    return [float(text.replace("−", "-")) for text in texts]


def on_screen(page):
    return np.array(page.locator(".vega-bind input + span").all_text_contents(), dtype=float)


def score(X, y, beta):
    return X.T @ (y - expit(X @ beta))


def slide_to(page, beta):
    """Each slider takes its nearest setting."""
    move = "(input, value) => { input.value = value; input.dispatchEvent(new Event('input', { bubbles: true })) }"
    for slider, value in zip(page.locator(".vega-bind input").all(), beta, strict=True):
        slider.evaluate(move, float(value))
    return settle(page)


def own_rows(page, url, count):
    X, y = simulated(0, count, 2)
    upload(visit(page, f"{url}/data"), pd.DataFrame({"x": X[:, 1], "y": y.astype(int)}).to_csv(index=False).encode())
    click(go(page, "Score"), "Balance it yourself")
    return X, y


def test_the_tick_is_at_the_mle_and_nowhere_else(page, url):
    X, y, _ = example("challenger").study.design.data
    best = sm.Logit(y, X).fit(disp=0)
    click(click(visit(page, f"{url}/score?example=challenger"), "Balance it yourself"), "Typed")
    fill(fill(page, "β₀", "12.1"), "β₁", "-0.189")
    assert on_screen(page).tolist() == [12.1, -0.189]
    assert sums(page) == pytest.approx(score(X, y, on_screen(page)), rel=1e-3)
    assert f"ℓ is {best.llf - best.model.loglike(on_screen(page)):.3g} below" in said(page) and "✓" not in said(page)

    assert "✓ This is the MLE" in said(slide_to(page, best.params))
    assert on_screen(page) == pytest.approx(best.params, rel=1e-5)
    page.locator(".vega-bind input").first.press("ArrowRight")
    assert "✓" not in said(settle(page))


def test_the_live_sums_cover_rows_that_are_not_drawn(page, url):
    X, y = own_rows(page, url, 600)
    assert sums(page) == pytest.approx(score(X, y, np.zeros(2)), rel=1e-3)
    slide_to(page, [0.3, -0.4])
    assert sums(page) == pytest.approx(score(X, y, on_screen(page)), rel=1e-3)


def test_with_many_rows_the_sums_follow_on_release(page, url):
    X, y = own_rows(page, url, 5000)
    for slider in page.get_by_role("slider").all():
        slider.press("ArrowRight")
        settle(page)
    beta = np.array(page.get_by_test_id("stSliderThumbValue").all_text_contents(), dtype=float)
    assert beta.all() and sums(page) == pytest.approx(score(X, y, beta), rel=1e-3)


def test_the_step_slider_and_the_formula_agree_when_the_path_changes(page, url):
    visit(page, f"{url}/convergence?example=intercept-only")
    for name in ("Step by step", "Choose the start", "Typed"):
        click(page, name)
    fill(page, "β₀", "3").get_by_role("slider").press("ArrowRight")
    for _ in range(2):
        click(settle(page), "Halve a step if ℓ would fall")
        assert page.get_by_role("slider").input_value() == "2" and r"\beta^{(2)} = \beta^{(1)}" in said(page)


@pytest.mark.parametrize(
    "address", ["score?example=two-groups", "hessian?example=penguins", "likelihood?example=berkeley", "formulas"]
)
def test_no_formula_is_cut_off_on_a_page(page, url, address):
    visit(page, f"{url}/{address}")
    for screen in SCREENS:
        page.set_viewport_size(screen)
        assert settle(page).locator(".katex").count() and not page.evaluate(CUT_OFF)


def test_a_fraction_does_not_take_the_click_on_a_button_above_it(page, url):
    assert r"\frac{1}{4}" in said(click(visit(page, f"{url}/mistakes?explore=1"), "6"))
    assert "first wrong one" in said(click(page, "7"))


def lesson_formulas():
    """From every view of every example, and of the widest matrix that is typeset, as Markdown."""
    X, y = simulated(0, 40, 5)
    long_numbers = pd.DataFrame(X[:, 1:] * 1e-12).add_prefix("x").assign(y=y.astype(int))
    apps = [driver.open_page(example=name) for name in EXAMPLES]
    for app in [*apps, driver.upload(long_numbers.to_csv(index=False).encode())]:
        for _ in driver.every_view(app):
            yield from (one.value for one in [*app.latex, *app.markdown] if "$" in one.value)


def question_formulas():
    """The longest few of each kind."""
    for kind in KINDS:
        own = [question(kind, seed) for seed in range(30)]
        for asked in [*sorted(own, key=lambda asked: len(repr(asked)))[-3:], *parts().values()]:
            texts = [asked.prompt, *asked.solution, *(f"{option.text} {option.why}" for option in asked.options)]
            yield from (text.replace("$$", "\n$$\n") for text in texts)


def test_every_formula_fits_the_narrowest_place(page, tmp_path):
    """Visiting each view would take minutes, so all are set on one page, in less room than any has in the app."""
    same_shape = {re.sub(r"\d", "0", text): text for text in [*lesson_formulas(), *question_formulas()]}
    style = f"<style>{(ROOT / 'pages/widgets/style.css').read_text(encoding='utf-8')}</style>"
    markdown = "\n\n".join(same_shape.values())
    script = tmp_path / "gallery.py"
    script.write_text(
        f"import streamlit as st\nst.html({json.dumps(style)})\nst.title('Formulas')\n"
        f"st.container(width=320).markdown({json.dumps(markdown)})"
    )
    with serve(sys.executable, "-m", "streamlit", "run", str(script)) as (url, _):
        visit(page, url).locator(".katex").first.wait_for()
        for screen in SCREENS:
            page.set_viewport_size(screen)
            assert settle(page).locator(".katex").count() > 300 and page.evaluate(CUT_OFF) == []
