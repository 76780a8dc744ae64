"""Logit Lab's core. The names here are public; see docs/python.md."""

from logitcore.data.design import build_design
from logitcore.data.reader import read_table
from logitcore.errors import InputError
from logitcore.model.fit import fit
from logitcore.model.likelihood import evaluate

__all__ = ["InputError", "build_design", "evaluate", "fit", "read_table"]
