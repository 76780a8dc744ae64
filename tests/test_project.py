"""The shape of the tree, and the manual's examples."""

import ast

import pytest

from pages.widgets.router import PAGES
from tests.cases import ROOT, run_examples

# Each part may import only those before it.
LAYERS = ["errors", "model", "notation", "data", "study", "dataset", "practice", "display"]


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
    banned += ["pandas"] * (layer == "model")
    assert paths
    for path in paths:
        assert not [name for name in imports(path) if any(f"{name}.".startswith(f"{own}.") for own in banned)], path


def test_only_guarded_page_scripts_sit_in_pages():
    scripts = {path.stem: path.read_text(encoding="utf-8") for path in (ROOT / "pages").glob("*.py")}
    assert scripts.keys() == PAGES.keys()
    assert all("\nensure_routed()\n" in text for text in scripts.values())


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples(page):
    run_examples(ROOT / page)
