"""Every question of every chapter, answered rightly and with each known slip."""

import re
from itertools import product

import numpy as np
import pytest

from logitcore.course.chapter import CHAPTERS, COURSE, chapter, read_chapter
from logitcore.course.step import NEARLY, usable, written
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.question import LETTERS
from tests.cases import ROOT
from tests.course.answers import ANSWERS

STEPS = [step for name in CHAPTERS for step in chapter(name).steps.values()]


def steps_with(field):
    chosen = [step for step in STEPS if step.ask and getattr(step.ask, field)]
    return pytest.mark.parametrize("step", chosen, ids=lambda step: step.place)


def typed(value):
    return ", ".join(f"{entry:.4g}" for entry in np.ravel(np.array(value, dtype=float)))


def assert_answered(reply, slip):
    """A second paragraph may say that the same value is right for the loss."""
    assert (reply.verdict, reply.text.partition("\n\nOr you")[0], reply.mistake) == (
        "incorrect",
        slip.reply,
        slip.mistake,
    )


@pytest.mark.parametrize("name", COURSE)
def test_a_chapters_shape(name):
    read = chapter(name)
    *_, recap, own = read.steps.values()
    prose = " ".join(
        f"{step.text} {step.ask.prompt if step.ask else ''} {step.explanation}" for step in read.steps.values()
    )
    assert 700 <= len(re.sub(r"\$\$.*?\$\$|\$.*?\$", "", prose, flags=re.DOTALL).split()) <= 1300
    assert read.question.endswith("?") and sum(bool(step.ask) for step in read.steps.values()) >= 5
    assert len(recap.skills) == 2 and own.figure.own
    assert all(step.explanation for step in read.steps.values() if step.ask)


@steps_with("answer")
def test_a_number(step):
    assert step.check(ANSWERS[step.chapter][step.id]).verdict == "correct"
    assert step.check(step.key.removeprefix("about ").strip("$")).verdict == "correct"
    for slip in step.ask.wrong:
        assert_answered(step.check(typed(step.value_of(slip.gives))), slip)
    assert step.check(typed(step.target.key + 77))[:2] == ("incorrect", step.ask.otherwise) and step.ask.otherwise
    assert step.check("?").verdict == "unreadable"


def test_rounding_on_the_way_is_not_called_a_wrong_method():
    wald = chapter("inference").steps["wald"]
    assert wald.check("5.95").verdict == "correct"  # 2.44 squared, where z is 2.4412
    assert wald.check("5.91")[:2] == ("incorrect", NEARLY)


@steps_with("formula")
def test_a_formula(step):
    assert step.check(ANSWERS[step.chapter][step.id]).verdict == "correct"
    for slip in step.ask.wrong:
        assert_answered(step.check(slip.gives), slip)


@steps_with("options")
def test_a_choice(step):
    right = ANSWERS[step.chapter][step.id]
    for letter, option in zip(LETTERS, step.ask.options, strict=False):
        assert step.check(letter)[:2] == ("correct" if letter == right else "incorrect", option.reply)


@steps_with("options")
def test_an_option_is_more_than_a_formula_so_that_it_has_an_accessible_name(step):
    assert all(re.sub(r"\$.*?\$", "", option.text).strip() for option in step.ask.options)


@steps_with("reach")
def test_a_task(step):
    """It is not done at the start, it can be done with the controls, and every reply to it can be had."""
    assert step.check(written([control.start for control in step.controls])).verdict == "incorrect"
    assert step.check(written(step.solved)).verdict == step.check(ANSWERS[step.chapter][step.id]).verdict == "correct"
    ranges = [
        [usable(own, round(v, 9)) for v in np.arange(own.low, own.high + 1e-9, own.step or 1)] for own in step.controls
    ]
    assert all(value in own for value, own in zip(step.solved, ranges, strict=True))
    replies = {step.check(written(setting)).text for setting in product(*ranges)}
    assert replies == {"", step.ask.otherwise, *(slip.reply for slip in step.ask.wrong)}


@pytest.mark.parametrize("step", [step for step in STEPS if step.controls], ids=lambda step: step.place)
def test_a_figure_can_be_drawn_at_the_ends_of_its_controls(step):
    for setting in product(*([usable(own, own.low), usable(own, own.high)] for own in step.controls)):
        assert all(step.pieces(setting, False)) and all(step.pieces(setting, True))


def test_larger_studies_are_drawn_on_the_same_axis_and_take_a_third_of_it():
    """Nine times the patients give a third of the standard error."""
    small, large = (chapter("inference").steps["spread"].pieces((copies,), True)[0] for copies in (1, 9))
    assert small.spec["layer"][0]["encoding"]["x"] == large.spec["layer"][0]["encoding"]["x"]
    widths = [figure.datasets["d0"]["x2"][0] - figure.datasets["d0"]["x"][0] for figure in (small, large)]
    assert widths[0] == pytest.approx(3 * widths[1])


def test_every_named_mistake_exists():
    slips = [slip for step in STEPS if step.ask for slip in (*step.ask.wrong, *step.ask.options)]
    assert {slip.mistake for slip in slips} - {None} <= MISTAKES.keys()


def test_every_link_to_a_step_leads_to_one():
    paths = [
        path
        for folder in ("logitcore", "pages", "docs")
        for kind in ("py", "md")
        for path in (ROOT / folder).rglob(f"*.{kind}")
    ]
    links = {link for path in paths for link in re.findall(r"(\w+)\?step=([\w-]+)", path.read_text(encoding="utf-8"))}
    assert links and not [(name, step) for name, step in links if name in CHAPTERS and step not in chapter(name).steps]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("## One\n", "id of its own"),
        ("## One <!-- a -->\n```ask\nprompt = 'p'\n```\n", "exactly one of"),
        ("## One <!-- a -->\n```figure\nshows = []\n```\n", "shows"),
    ],
)
def test_a_fault_in_a_chapter_names_its_step(body, cause):
    with pytest.raises(ValueError, match=f"step “One”.*{cause}"):
        read_chapter("score", f"# Why?\n\n{body}")
