"""Logit Lab's core. The names here are public; see docs/python.md."""

from logitcore.errors import InputError
from logitcore.model.fit import fit
from logitcore.model.likelihood import evaluate

__all__ = ["InputError", "evaluate", "fit"]
