import pytest

from logitcore.display.exercises import TASKS
from logitcore.storage import keys
from pages.widgets.contents import PAGES
from tests.pages.driver import choose, open_chapter, open_page, study, widget, words


def test_every_task_leads_to_a_view_that_exists():
    for task in (task for group in TASKS.values() for task in group):
        assert task.page in PAGES, task
        assert not task.view or task.place == "data/transforms" or keys.VIEWS[task.page].accepts(task.view), task


def test_the_best_match_is_the_first_link():
    app = choose(open_page("exercises"), "draft.exercise", "Estimate the LD50.")
    first = app.main.get("page_link")[0].proto
    assert (first.page, first.query_string) == ("effects", "view=dose")
    assert "Nothing matches" in words(choose(app, "draft.exercise", "![a](b) $x$"))


@pytest.mark.parametrize(("view", "shown"), [("goodness", "goodness"), ("nonsense", "one")])
def test_an_address_names_a_view(view, shown):
    app = open_chapter("inference", example="beetles", view=view)
    assert widget(app, "inference.view").value == shown and study(app).design.individuals == 481
