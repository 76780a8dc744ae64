"""Printed sheets and saved answers rely on these. If one fails, add a kind or a format and leave format 1 alone."""

import hashlib
import json

import numpy as np
import pytest

from logitcore.practice.dice import Dice
from logitcore.practice.kinds import question
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.question import setting
from logitcore.practice.quiz import quiz
from logitcore.practice.worksheets import open_sheet
from tests.cases import DATA

RELEASE = DATA / "format-1"
KINDS = json.loads((RELEASE / "kinds.json").read_text())
# What the release itself gives with OpenBLAS's SkylakeX kernels, whose rounding makes one 0.8750 print as 0.875 and one
# -0.1 as -0.1000.
ON_SKYLAKE = {"newton-lines": "47ea2690e377b222"}


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def fingerprint(questions):
    """The problems and which options they offer, apart from the wording of solutions."""
    asked = [question(kind, seed) for kind, seed in questions]
    return digest(repr([(one.prompt, one.key, [option.mistake for option in one.options]) for one in asked]))


def test_sheet_numbers():
    sheets = [open_sheet(f"1-{topics}-{1000 + seed}") for topics in (1, 15, 63) for seed in range(1, 41)]
    assert fingerprint(own for sheet in sheets for own in sheet.questions) == "11837da79948375e"


def test_quiz_numbers():
    assert fingerprint(own for number in range(1, 101) for own in quiz(number)) == "3266ea95c0330887"


def test_problem_numbers():
    problems = [setting(Dice("working", number).point()) for number in range(1, 201)]
    assert digest("".join(problems)) == "421be5fa12a5ab68"


@pytest.mark.parametrize("kind", KINDS)
def test_each_kinds_slips_and_options(kind):
    slips, parts = set(), []
    for seed in range(300):
        asked = question(kind, seed)
        typed = asked.target.slips if asked.target else {}
        slips |= {*typed, *(option.mistake for option in asked.options if option.mistake)}
        options = [(option.text, option.mistake) for option in asked.options]
        wrong = [(mistake, (np.round(value, 7) + 0.0).tolist()) for mistake, value in typed.items()]
        parts.append((asked.prompt, asked.key, options, wrong))
    assert sorted(slips) == KINDS[kind]["slips"]
    assert digest(repr(parts)) in (KINDS[kind]["digest"], ON_SKYLAKE.get(kind))


def test_mistake_ids():
    assert set((RELEASE / "mistakes.txt").read_text().split()) <= MISTAKES.keys()
