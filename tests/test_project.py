"""The shape of the tree, and the manual's examples."""

import ast
import subprocess
import sys

import pytest

from logitcore.display.source import method_files
from pages.widgets.contents import PAGES
from tests.cases import ROOT, run_examples

# Each part may import only those before it.
LAYERS = [
    *["errors", "templating", "interruption", "budget", "model", "lessons", "notation", "listing", "data"],
    *["results", "study", "edits", "footprint", "dataset", "practice", "storage", "homework", "visit"],
    *["display", "course"],
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    paths = [*(ROOT / "logitcore").glob(f"{layer}.py"), *(ROOT / "logitcore" / layer).rglob("*.py")]
    banned = ["streamlit", "pages", *(f"logitcore.{later}" for later in LAYERS[LAYERS.index(layer) + 1 :])]
    if layer in ("model", "lessons"):
        banned.append("pandas")
    assert paths
    for path in paths:
        assert not [name for name in imports(path) if any(f"{name}.".startswith(f"{own}.") for own in banned)], path


def test_every_part_has_a_layer():
    parts = {path.relative_to(ROOT / "logitcore").parts[0] for path in (ROOT / "logitcore").rglob("*.py")}
    assert {part.removesuffix(".py") for part in parts} == {*LAYERS, "__init__", "launch"}


def test_pages_do_not_compute():
    for path in (ROOT / "pages").rglob("*.py"):
        assert not [name for name in imports(path) if name.startswith(("numpy", "scipy", "math", "logitcore.model"))]


def test_the_method_is_short_enough_to_read_beside_the_notes():
    assert sum(len(text.splitlines()) for text in method_files().values()) < 150


def test_importing_fits_nothing():
    script = """
import sys
called = set()
sys.setprofile(lambda frame, event, _: event == "call" and called.add(frame.f_code.co_qualname))
import logitcore
assert not {"maximise", "prepare", "Likelihood.at_eta"} & called
logitcore.fit([[1], [1]], [0, 1])
assert {"maximise", "prepare", "Likelihood.at_eta"} <= called
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_only_guarded_page_scripts_sit_in_pages():
    scripts = {path.stem: path.read_text(encoding="utf-8") for path in (ROOT / "pages").glob("*.py")}
    assert scripts.keys() == PAGES.keys()
    assert all("\nensure_routed()\n" in text for text in scripts.values())


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples(page):
    run_examples(ROOT / page)
