"""Filling in the templates in templates/. In an HTML or XML template every value is escaped."""

from functools import cache
from typing import IO, Any

lazy from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape


def render(name: str, /, **values: Any) -> str:
    return _environment(name.endswith(".tex")).get_template(name).render(values)


def write(file: IO[bytes], name: str, /, **values: Any) -> None:
    """In UTF-8, a little at a time, for a document that may be large."""
    stream = _environment(name.endswith(".tex")).get_template(name).stream(values)
    stream.enable_buffering(1000)
    stream.dump(file, "utf-8")


@cache
def _environment(latex: bool) -> Environment:
    # LaTeX has its own use for braces, so its templates write <% for %> and << value >>.
    marks = ("<%", "%>", "<<", ">>", "<#", "#>") if latex else ("{%", "%}", "{{", "}}", "{#", "#}")
    return Environment(
        *marks,
        loader=PackageLoader("logitcore"),
        autoescape=select_autoescape(["html", "xml"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
