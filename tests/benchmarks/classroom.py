"""A class on one server, over real websockets on loopback: python -m tests.benchmarks.classroom [STUDENTS ...]"""

import argparse
import asyncio
import random
import time
from itertools import chain, cycle, islice
from pathlib import Path

import numpy as np
import psutil

from logitcore.budget import DEFAULT_MB
from logitcore.course.chapter import CHAPTERS
from pages.widgets.contents import PAGES
from tests.benchmarks.client import Client
from tests.benchmarks.reading import megabytes
from tests.browser.harness import serve
from tests.cases import ROOT

PAUSE = 5  # seconds from one action of a student to their next


def own_data(seed):
    """From 20 to 200 rows with one to three predictors, which no other student has."""
    rng = np.random.default_rng(seed)
    rows, width = rng.integers(20, 201), rng.integers(1, 4)
    X = rng.normal(size=(rows, width))
    y = rng.random(rows) < 1 / (1 + np.exp(-X @ rng.normal(size=width)))
    X = X * rng.uniform(1, 10, width) + rng.uniform(0, 50, width)
    lines = [",".join([*(f"{value:.1f}" for value in row), str(int(event))]) for row, event in zip(X, y, strict=True)]
    return "\n".join([",".join([*(f"x{j + 1}" for j in range(width)), "y"]), *lines])


async def operate(tab, widget, rng):
    if hasattr(widget, "click_mode"):
        await tab.choose(widget, rng.choice(widget.options).content)
    elif hasattr(widget, "step"):
        value = widget.min + widget.step * rng.randrange(int((widget.max - widget.min) / widget.step))
        await tab.set(widget, double_array_value={"data": [value]})
    else:
        await tab.press(widget)


async def paste(tab, text):
    await tab.set(*tab.widgets("text_area"), string_value=text)
    await tab.press(tab.find("Use this text"))


def arriving(tab, seed):
    yield tab.go("data")
    yield tab.switch_to("Paste or type")
    yield paste(tab, own_data(seed))


def exploring(tab, rng, pages):
    """They leave alone the controls that could put an example in place of their own data."""
    while True:
        widgets = [own for own in tab.widgets("button_group", "slider", "button") if "example" not in own.label]
        if widgets and tab.page != "data" and rng.random() < 0.65:
            yield operate(tab, rng.choice(widgets), rng)
        else:
            page = rng.choice(pages).replace("start", "")
            yield tab.go(page, "explore=1" if page in CHAPTERS else "")


def reading(tab, rng):
    """From some chapter on: move a slider, guess at the question, ask to be shown if that was wrong, and continue."""

    def button(*labels):
        return next((own for own in tab.widgets("button") if own.label in labels), None)

    for name in islice(cycle(CHAPTERS), rng.randrange(len(CHAPTERS)), None):
        yield tab.go(name, "step=")
        while True:
            for slider in tab.widgets("slider")[:1]:
                yield operate(tab, slider, rng)
            for box in tab.widgets("radio", "text_input")[:1]:
                yield tab.set(box, string_value=rng.choice(getattr(box, "options", ["1/2", "0.25", "3"])))
            for label in ("Check", "Show me"):
                if button(label):
                    yield tab.press(button(label))
            if not (onward := button("Continue", "Skip this step")):
                break
            yield tab.press(onward)


async def student(url, seed, options, waits, errors):
    rng = random.Random(seed)
    pages = [page for page in PAGES if (options.app / "pages" / f"{page}.py").exists()]
    await asyncio.sleep(rng.uniform(0, PAUSE))
    arrival = time.perf_counter()  # each keeps their own beat, or one early queue would bunch the class for good
    async with Client(url).connected() as tab:
        actions = chain(arriving(tab, seed), reading(tab, rng) if options.course else exploring(tab, rng, pages))
        for action in islice(actions, options.seconds // PAUSE):
            start = time.perf_counter()
            await action
            waits.append(time.perf_counter() - start)
            await asyncio.sleep((arrival - time.perf_counter()) % PAUSE)
        await tab.go("fit", "")
        errors += tab.errors if "Pasted data" in tab.text else ["Their own data were not in use."]


async def lecture(students, options):
    waits, errors = [], []
    with serve(cwd=options.app, megabytes=DEFAULT_MB) as (url, server):
        everyone = asyncio.gather(*(student(url, seed, options, waits, errors) for seed in range(students)))
        while len(waits) < students * (options.seconds // PAUSE) / 2 and not everyone.done():
            await asyncio.sleep(0.05)
        half, before = len(waits), busy(server)
        await everyone
        middle, tail = np.quantile(waits, [0.5, 0.95])
        each = (busy(server) - before) / (len(waits) - half + students)  # with each student's last look at the fit
        print(
            f"{students} students, from a cold server: {len(waits)} actions, {len(errors)} errors, "
            f"median {middle:.3f} s, 95% within {tail:.3f} s, peak {megabytes('VmHWM', server.pid):.0f} MB. "
            f"In the second half: 95% within {np.quantile(waits[half:], 0.95):.3f} s, {1e3 * each:.1f} ms of CPU each.",
            *set(errors),
        )


def busy(server):
    """Its processor time so far, in seconds."""
    return sum(psutil.Process(server.pid).cpu_times()[:2])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int, nargs="*", default=[60])
    parser.add_argument("--course", action="store_true", help="work through the chapters, in place of exploring")
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--app", type=Path, default=ROOT, help="another checkout, to compare with")
    given = parser.parse_args()
    for count in given.students:
        asyncio.run(lecture(count, given))
