"""The code that this app runs, to read beside the formulas."""

import inspect

from logitcore.model import likelihood, newton, rows


def method_files() -> dict[str, str]:
    """The whole text of each file, by its title."""
    files = {"One row": rows, "The likelihood": likelihood, "Newton's method": newton}
    return {title: inspect.getsource(module) for title, module in files.items()}
