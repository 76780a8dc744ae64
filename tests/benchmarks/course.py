"""The course against a one-chart Streamlit app, in Chromium: python -m tests.benchmarks.course"""

from statistics import median

from logitcore.course.chapter import CHAPTERS, chapter
from tests.benchmarks.pages import ROUNDS, first_wait, floor_server, new_page
from tests.browser.harness import chromium, click, serve, visit


def answering(browser, url, name):
    """The wait after Show me in each step, for a reader who goes through the whole chapter."""
    page, waits = visit(new_page(browser), f"{url}/{name}"), []
    for step in chapter(name).steps.values():
        if step.ask:
            waits.append(click(page, "Show me").evaluate("window.changed - window.pressed"))
            click(page, "Continue")
    page.context.close()
    return waits


def main():
    with serve() as (url, _), floor_server() as (floor_url, _), chromium() as browser:
        print("chapter | new visitor | answering its first step | its last | the median of all")
        for name in CHAPTERS:
            pairs = [(first_wait(browser, f"{url}/{name}"), first_wait(browser, floor_url)) for _ in range(ROUNDS)]
            ours, base = map(median, zip(*pairs, strict=True))
            steps = answering(browser, url, name)
            cells = [f"{wait:.0f} ms" for wait in (steps[0], steps[-1], median(steps))]
            print(name, f"{ours:.0f} ms, {ours / base:.2f}x", *cells, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
