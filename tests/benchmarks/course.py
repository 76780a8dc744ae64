"""The course against a one-chart Streamlit app, in Chromium: python -m tests.benchmarks.course [CHAPTER ...]"""

import sys
from statistics import median

from logitcore.course.chapter import CHAPTERS, chapter
from logitcore.practice.question import LETTERS
from tests.benchmarks.pages import first_wait, floor_server, new_page
from tests.browser.harness import PRESS_MS, chromium, click, fill, serve, settle, visit
from tests.course.answers import ANSWERS

ARRIVALS, READINGS = 7, 5
LINKS = "", "existence?step=steeper", "hessian?step=direction"  # Start; a chart with a slider; and formulas too
READING_MS = 1500  # the least that anyone spends on a step before they answer it


def move_sliders(page, step):
    for control, wanted in zip(step.controls, step.solved, strict=True):
        presses = round((wanted - control.start) / control.step)
        for _ in range(abs(presses)):
            page.get_by_role("slider", name=control.label).press("ArrowRight" if presses > 0 else "ArrowLeft")


def answer(page, step):
    """Gives the right answer, and returns the wait after Check."""
    page.wait_for_timeout(READING_MS)
    right = ANSWERS[step.chapter][step.id]
    if step.ask.reach:
        move_sliders(page, step)
    elif step.ask.options:
        page.get_by_test_id("stRadio").locator("label:has(input)").nth(LETTERS.index(right)).click(delay=PRESS_MS)
    else:
        fill(page, "Your answer", right)
    click(settle(page), "Check").get_by_text("Right.", exact=True).wait_for()
    return page.evaluate("window.changed - window.pressed")


def answering(browser, url, name):
    """The first and the last step's wait, for a reader who goes through the whole chapter."""
    first, *between, last = [step for step in chapter(name).steps.values() if step.ask]
    page = visit(new_page(browser), f"{url}/{name}")
    waits = [answer(page, first)]
    for _ in between:
        click(click(page, "Continue"), "Show me")
    waits.append(answer(click(page, "Continue"), last))
    page.context.close()
    return waits


def medians(runs):
    return map(median, zip(*runs, strict=True))


def arriving(browser, *addresses):
    return medians([first_wait(browser, address) for address in addresses] for _ in range(ARRIVALS))


def main():
    with serve() as (url, _), floor_server() as (floor_url, _), chromium() as browser:
        print("chapter | new visitor | times the one-chart app | answering its first step | its last")
        for name in sys.argv[1:] or CHAPTERS:
            ours, floor = arriving(browser, f"{url}/{name}", floor_url)
            steps = [f"{wait:.0f} ms" for wait in medians(answering(browser, url, name) for _ in range(READINGS))]
            print(name, f"{ours:.0f} ms", f"{ours / floor:.2f}", *steps, sep=" | ", flush=True)
        # At any address but the root, Streamlit first looks for the server in the wrong place, and waits 0.1 s.
        print("address | new visitor | times the one-chart app | times that app at a page's address")
        for link in LINKS:
            ours, *floors = arriving(browser, f"{url}/{link}", floor_url, f"{floor_url}/chart")
            print(f"/{link}", f"{ours:.0f} ms", *(f"{ours / floor:.2f}" for floor in floors), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
