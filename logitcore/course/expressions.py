"""Working out a chapter's numbers. Chapters are part of the app, so no visitor's text is ever evaluated here."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
from jinja2 import Environment, StrictUndefined

from logitcore.course import scene
from logitcore.course.figures import FIGURES, VALUES
from logitcore.notation import typeset

DIGITS = 3

type Names = dict[str, Any]


def _written(value: Any) -> str:
    return value if isinstance(value, str) else typeset(value, DIGITS)


def _decimal(value: Any, digits: int = DIGITS) -> str:
    return typeset(np.array(value, dtype=float), digits)


# LaTeX has its own use for braces, so a value is written << value >>.
_JINJA = Environment("<%", "%>", "<<", ">>", "<#", "#>", undefined=StrictUndefined, trim_blocks=True, finalize=_written)
_JINJA.filters["decimal"] = _decimal
_JINJA.globals |= FIGURES | VALUES | {"fraction": Fraction, "log": math.log, "exp": math.exp}
_JINJA.globals |= {own.__name__: own for own in (scene.at, scene.table, scene.without_intercept, scene.flipped)}


def filled_in(template: str) -> tuple[str, Names]:
    """The text with its numbers in LaTeX, and the names that it sets."""
    module = _JINJA.from_string(template).make_module()
    return str(module), {name: value for name, value in vars(module).items() if not name.startswith("_")}


def value_of(expression: str, names: Names) -> Any:
    return _compiled(expression)(names)


@cache
def _compiled(expression: str) -> Callable[..., Any]:
    return _JINJA.compile_expression(expression, undefined_to_none=False)
