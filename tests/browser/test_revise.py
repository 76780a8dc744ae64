from tests.browser.accessibility import serious_findings
from tests.browser.harness import click, reload, said, visit


def test_a_reload_keeps_the_question_and_cannot_undo_a_hint(page, url):
    first = said(visit(page, f"{url}/revise"))
    assert "Step 3." in first and said(reload(page)) == first
    click(click(page, "On my own"), "Show a hint")
    assert "Judge a straight line to revisit" in said(reload(page))
    assert serious_findings(page) == []
