"""Logit Lab's core. The names here are public; see docs/python.md."""

from logitcore.data.design import build_design
from logitcore.data.reader import read_table
from logitcore.errors import InputError
from logitcore.model.fit import fit
from logitcore.model.likelihood import evaluate
from logitcore.practice.review import check_answer

__all__ = ["InputError", "build_design", "check_answer", "evaluate", "fit", "read_table"]
