"""Every key in a link or in saved work, with its values and its default.

These are a stored format. Add keys and values freely, but changing one needs a new format and a migration.
"""

import sys

from logitcore.data.limits import MODEL_COLUMNS, ROWS
from logitcore.practice.mastery import Support
from logitcore.practice.quiz import LAST_NUMBER, LENGTH, MOST_REDRAWS, TOPIC_GROUPS
from logitcore.practice.skills import SKILLS
from logitcore.practice.worksheets import LAST_SET, MOST_VARIANTS, TOPICS
from logitcore.storage.key import Choice, Items, Key, Number, choice

_LAST = sys.maxsize

# The view that each page shows.
FIT_VIEW = choice("fit.view", "meaning", "effects", "tests", "predict", "downloads", "software")
LIKELIHOOD_VIEW = choice("likelihood.view", "rows", "surface", "derive", "odds", "latent")
ODDS_VIEW = choice("odds.view", "odds", "distribution", "latent")
SCORE_VIEW = choice("score.view", "balance", "live", "derive", "intercept", "residuals")
HESSIAN_VIEW = choice("hessian.view", "matrix", "rows", "direction", "duplicate", "errors", "derive")
CONVERGENCE_VIEW = choice("convergence.view", "overview", "steps", "race", "irls", "digits", "derive", "code")
EXISTENCE_VIEW = choice("existence.view", "verdict", "rising", "derive", "firth")
LINEAR_VIEW = choice("linear_model.view", "line", "derive", "error", "slopes")
WORKSHEETS_VIEW = choice("worksheets.view", "make", "open")

# The β that the lessons share. Where there is no MLE it opens at a Newton step.
BETA = choice("m.beta", "mle", "zero", "newton", "sliders", "typed")
BETA_ITERATE = Number("m.iterate", 2, 0, _LAST)
BETA_SLIDER = Number("m.slider.{}", 0.0, -1e6, 1e6)  # by column, in the slider's own unit
BETA_TYPED = Key("m.typed.{}", "0")  # by column

# Rows count from 1 and are the design's, so a row of counts is one. Columns and variables count from 0.
ROW = Number("m.row", 1, 1, ROWS)
ERROR_ROW = Number("m.error row", 1, 1, ROWS)
FIRST_ROW_SHOWN = Number("m.from", 1, 1, ROWS)
FIRST_COLUMN = Number("m.first", 0, 0, MODEL_COLUMNS)
SECOND_COLUMN = Number("m.second", 1, 0, MODEL_COLUMNS)
COPIED_COLUMN = Number("m.copy", 0, 0, MODEL_COLUMNS)
CHARTED_COLUMNS: Items[int] = Items("m.charts", (), (int,))
ACROSS = Number("m.across", 0, 0, MODEL_COLUMNS)

# By variable: typed text for a number, and a level's position for a category.
HELD_NUMBER, HELD_LEVEL = Key("m.held.{}", ""), Number("m.held.{}", 0, 0, MODEL_COLUMNS)
PREDICT_NUMBER, PREDICT_LEVEL = Key("m.predict.{}", ""), Number("m.predict.{}", 0, 0, MODEL_COLUMNS)

# The lessons' other controls.
LINES_SHOWN = Number("steps.{}", 1, 1, _LAST)  # by derivation
LANGUAGE = choice("fit.language", "r", "python")
PROBABILITY = Number("likelihood.pi", 0.8, 0.01, 0.99)
LOCATION = Number("likelihood.mu", 0.0, -5.0, 5.0)
SCALE = Number("likelihood.s", 1.0, 0.25, 3.0)
INTERCEPT = Key("m.intercept", True)
DIRECTION = Key("m.direction.{}", "0")  # by column
START = choice("m.start", "zero", "beta")
STEP = Number("m.step", 1, 1, _LAST)
HALVE = Key("convergence.halve", True)
ASCENT_SIZE = choice("convergence.size", 0.1, 1.0, 2.0, 4.0, 10.0).otherwise(1.0)
CENTRE = Key("convergence.centre", False)
FLIPPED: Items[int] = Items("m.flip", (), (int,))  # individuals, counted from 0 as in design.y

# Which question is on screen.
QUIZ_NUMBER = Number("quiz.number", 1, 1, LAST_NUMBER)
QUIZ_QUESTION = Number("quiz.question", 0, 0, LENGTH)  # the last is the summary
REVIEW_QUESTION = choice("review.question", 0, 1, 2, 3, 4)
REVIEW_OUTCOME = choice("review.y", 0, 1)
REVIEW_ETA = Number("review.eta", 1.0, -4.0, 4.0)
REVIEW_REPEAT = Key("review.repeat", False)
REVIEW_INTERCEPT = Key("review.intercept", False)
WORKING_PROBLEM = choice("m.working", "data", "generated")
WORKING_INDIVIDUALS = Key("m.individuals", False)
WORKING_NUMBER = Number("working.number", 1, 1, LAST_NUMBER)
SHEET_TOPICS: Items[str] = Items("sheets.topics", tuple(TOPICS)[:4], (str,))
SHEET_VARIANTS = Number("sheets.variants", 30, 1, MOST_VARIANTS)
SHEET_SET = Number("sheets.set", 1, 1, LAST_SET)
SHEET_NUMBER = Key("sheets.open", "")

# Answers.
ATTEMPTS: Items[str] = Items("{}", (), (str,), part="answers")  # by question id
DRAFT = Key("draft.{}", "", part="answers")  # by question id
REDRAWS = Number("another.{}.{}", 0, 0, MOST_REDRAWS, part="answers")  # by quiz number and position
OWN_WORDS = Key("draft.words.{}", "", part="answers")  # by review question
POINT_MADE = Key("ticked.{}.{}", False, part="answers")  # by review question and point
WORKING_CELL = Key("working.{}.{}", "", part="answers")  # by problem name and cell name
WORKING_CHECKED = Key("working.{}.checked", False, part="answers")  # by problem name
DERIVATION = Key("derivation.{}", "", part="answers")  # by place in the app: the text that was last handed in

# Mastery. See visit/record.py.
OWN_SEED = Number("skills.seed", 0, 1, 2**31, part="answers")  # gives each student numbers of their own
MET = Key("met.{}", "", part="answers")  # by question id: its gist
OUTCOME = Number("outcome.{}.{}", 0, 1, _LAST, part="answers")  # by outcome and question id: when, in microseconds
PLACED = Key("placed.{}", "", part="answers")  # by place in the app: the id of the fresh question that stands there
SUPPORT: Choice[Support] = choice("support.{}", "none", "example", "gaps", part="answers")  # by question id
REVISE_SINCE = Number("revise.since", 0, 0, _LAST, part="answers")  # the last outcome's time when its task was set
REVISE_SKILL = choice("revise.skill", "", *SKILLS)  # empty for the weakest
QUIZ_TOPIC = choice("quiz.topic", "", *TOPIC_GROUPS)  # empty for the whole course

# The course. A step is named by its `place`, and attempts at its question are stored like any others.
LAST_CHAPTER = Key("course.last", "", part="answers")
CHAPTER_STEP = Key("course.at.{}", "", part="answers")  # by chapter
STEP_STANDING = choice("standing.{}", "open", "right", "shown", part="answers")  # by step
STEP_SLIDER = Number("control.{}.{}", 0.0, -1e6, 1e6, part="answers")  # by step and control
STEP_SWITCH = Key("control.{}.{}", False, part="answers")

# The Data page.
WAY_IN = choice("draft.way", "example", "upload", "paste", "grid", part="answers")

# A student's place on each practice page, by how its keys start. A link to any other page leaves it alone.
PLACES = {"mistakes": "quiz.", "review": "review.", "working": "working.", "worksheets": "sheets.", "revise": "revise."}
