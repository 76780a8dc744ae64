"""The server's peak memory under the default budget: python -m tests.benchmarks.memory [-v] [SCENARIO ...]"""

import asyncio
import json
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import numpy as np
import pandas as pd
import psutil

from logitcore.budget import DEFAULT_MB, MB
from logitcore.storage.packing import packed
from tests.benchmarks.classroom import own_data, paste
from tests.benchmarks.client import Client
from tests.benchmarks.reading import csv, megabytes
from tests.browser.harness import serve
from tests.cases import ROOT

LESSONS = ["fit", "likelihood", "score", "hessian", "convergence", "existence", "linear_model"]


class Server:
    """Linux records the process's own peak. That of a child, which reads workbooks, is sampled."""

    def __init__(self, url, process):
        self.url, self.process, self.peak, self.sampled = url, psutil.Process(process.pid), 0, 0
        self.since = time.perf_counter()

    async def watch(self):
        while True:
            with suppress(psutil.NoSuchProcess):
                own = self.process.memory_info().rss
                # Until it has started its own program, a child is the parent's memory under another name.
                children = [child for child in self.process.children() if child.cmdline() != self.process.cmdline()]
                self.sampled = max(self.sampled, (own + sum(child.memory_info().rss for child in children)) / MB)
            await asyncio.sleep(0.03)

    @property
    def now(self):
        return megabytes("VmRSS", self.process.pid)

    def report(self, stage, tab=None, detail=False):
        """The peak is that since the last report."""
        if detail and "-v" not in sys.argv:
            return
        peak, self.sampled = max(self.sampled, megabytes("VmHWM", self.process.pid)), 0
        self.peak = max(self.peak, peak)
        with open(f"/proc/{self.process.pid}/clear_refs", "w") as peaks:
            peaks.write("5")
        seconds, self.since = time.perf_counter() - self.since, time.perf_counter()
        said = [alert.body[:150] for alert in tab.widgets("alert") if alert.format == alert.ERROR] if tab else []
        print(f"  {stage}: {self.now:.0f} MB, peak {peak:.0f} MB, {seconds:.1f} s", *said, flush=True)
        assert not (tab and tab.errors), tab.errors


@asynccontextmanager
async def watched():
    with serve(megabytes=DEFAULT_MB) as (url, process):
        server = Server(url, process)
        watching = asyncio.create_task(server.watch())
        try:
            yield server
        finally:
            watching.cancel()


async def upload(tab, content, name="data.csv"):
    await tab.go("data")
    await tab.switch_to("Upload")
    await tab.pick_file(content, name)


async def every_view(server, tab):
    for page in LESSONS:
        await tab.go(page, "explore=1")
        for view in [option.content for option in tab.find("View").options]:
            await tab.choose(tab.find("View"), view)
            server.report(f"  {page}, {view}", tab, detail=True)
            for label in [switch.label for switch in tab.widgets("checkbox")]:
                await tab.flip(label)
                server.report(f"    {label}", tab, detail=True)
                await tab.flip(label)
            for button in [own for own in tab.widgets("button") if own.label.startswith("Test each")]:
                await tab.press(button)
                server.report(f"    {button.label}", tab, detail=True)
            for button in tab.widgets("download_button"):
                if (size := len(await tab.download(button)) / MB) > 1:
                    server.report(f"    {button.label}, {size:.0f} MB", tab, detail=True)
            if view == "The verdict" and (flips := tab.widgets("multiselect")[0]).options:
                await tab.set(flips, string_array_value={"data": flips.options[:1]})
                server.report("    an outcome flipped", tab, detail=True)
                await tab.set(tab.widgets("multiselect")[0], string_array_value={"data": []})


async def save(tab):
    await tab.set(tab.find("Save or reopen work"), bool_value=True)
    return await tab.download(tab.find("Download my work"))


async def leave(server):
    await asyncio.sleep(25)
    server.report("25 s after the last visitor left")


async def tour(server, content):
    async with Client(server.url).connected() as tab:
        await upload(tab, content)
        server.report(f"{len(content) / MB:.0f} MB uploaded", tab)
        assert "data.csv ·" in tab.text
        await every_view(server, tab)
        server.report("every view and download", tab)
        await save(tab)
        server.report("work saved", tab)


async def changes(server, content):
    tab = Client(server.url)
    async with tab.connected():
        await upload(tab, content, "first.csv")
        server.report("uploaded", tab)
        await tab.flip("Intercept")
        server.report("intercept off", tab)
        await tab.go("score", "explore=1")
        await tab.switch_to("No intercept")
        await tab.flip("Intercept (in this view only)")
        server.report("and on again in one view", tab)
        await upload(tab, content[: content.rindex(b"\n", 0, -1)], "second.csv")
        server.report("another uploaded", tab)
        await tab.press(next(own for own in tab.widgets("button") if own.label.startswith("Go back to")))
        server.report("back to the first", tab)
    async with tab.connected():
        await tab.go("data")
        server.report("reloaded", tab)
        saved = await save(tab)
        server.report(f"both saved, in {len(saved) / MB:.0f} MB", tab)
        await tab.go("fit")
        await tab.pick_file(saved, "work.json")
        server.report("reopened", tab)
        assert "Your saved work is open" in tab.text and "first.csv ·" in tab.text, tab.text
    await leave(server)


async def student(tab, seed):
    await tab.go("data")
    await tab.switch_to("Paste or type")
    await paste(tab, own_data(seed))
    await tab.go(LESSONS[seed % len(LESSONS)], "explore=1")
    return "Pasted data ·" in tab.text


async def crowd(server, content, visitors=5, students=40):
    async with AsyncExitStack() as stack:
        tabs = [await stack.enter_async_context(Client(server.url).connected()) for _ in range(visitors + students)]
        await asyncio.gather(*(upload(tab, content) for tab in tabs[:visitors]))
        admitted = [tab for tab in tabs[:visitors] if "data.csv ·" in tab.text]
        refused = [tab for tab in tabs[:visitors] if "too little free" in tab.text]
        server.report(f"{len(admitted)} admitted and {len(refused)} refused")
        served = await asyncio.gather(*map(student, tabs[visitors:], range(students), strict=True))
        server.report(f"{sum(served)} of {students} students served beside them")
        await asyncio.gather(*(every_view(server, tab) for tab in admitted))
        server.report("every view and download")
    await leave(server)


async def whole_class(server, students=300):
    async with AsyncExitStack() as stack:
        tabs = [await stack.enter_async_context(Client(server.url).connected()) for _ in range(students)]
        served = [await student(tab, seed) for seed, tab in enumerate(tabs[:20])]
        server.report("20 students")
        served += await asyncio.gather(*map(student, tabs[20:], range(20, students), strict=True))
        server.report(f"{sum(served)} of {students} students served")
    await leave(server)


async def workbook(server):
    async with Client(server.url).connected() as tab:
        await upload(tab, next((ROOT / "tests").rglob("long_notes.xlsx")).read_bytes(), "long_notes.xlsx")
        server.report("uploaded", tab)


async def link(server):
    data = {"kind": "typed", "name": "Packed", "packed": packed(b"x,y\n" + b"1,0\n" * 12_000_000, 9)}
    document = json.dumps({"logit_lab": 1, "data": data, "model": {"outcome": "y"}})
    async with Client(server.url).connected() as tab:
        await tab.go("fit", "s=" + packed(document.encode(), 9))
        server.report(f"opened: {tab.widgets('alert')[0].body}", tab)


async def large_paste(server):
    async with Client(server.url).connected() as tab:
        await tab.go("data")
        await tab.switch_to("Paste or type")
        await tab.pick_file(csv(500_000, 20, 1), "", "paster")
        server.report("pasted", tab)
        await every_view(server, tab)
        server.report("every view and download", tab)
    await leave(server)


def table(rows, numbers, words=0, levels=0, separated=False):
    """Numbers, columns of text that differ in every row, and a category."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(rows, numbers)).round(1)).add_prefix("x")
    y = frame.x0 + (0 if separated else rng.logistic(size=rows)) > 0
    y = y.where(frame.x0 != 0, rng.random(rows) < 0.5) if separated == "quasi" else y
    if separated == "rarely":  # only the few rows that have this indicator
        y = frame.x0 + rng.logistic(size=rows) > 0
        frame["x1"] = (y & (rng.random(rows) < 0.001)).astype(int)
    for j in range(words):
        frame[f"note{j}"] = [f"n{value:x}" for value in rng.integers(2**24, size=rows)]
    if levels:
        frame["site"] = [f"s{value}" for value in rng.integers(levels, size=rows)]
    return frame.assign(y=y.astype(int)).to_csv(index=False).encode()


SCENARIOS = {
    "long": lambda server: tour(server, csv(500_000, 20, 1)),
    "wide": lambda server: tour(server, csv(100_000, 100, 1)),
    "long-changes": lambda server: changes(server, csv(500_000, 20, 1)),
    "wide-changes": lambda server: changes(server, csv(100_000, 100, 1)),
    "five-large": lambda server: crowd(server, csv(500_000, 20, 1)),
    "five-middling": lambda server: crowd(server, csv(100_000, 20, 1)),
    "class": whole_class,
    "workbook": workbook,
    "link": link,
    "paste": large_paste,
    "narrow": lambda server: tour(server, table(500_000, 1)),
    "text": lambda server: tour(server, table(300_000, 2, words=15)),
    "levels": lambda server: tour(server, table(400_000, 5, levels=20)),
    "separated": lambda server: tour(server, table(500_000, 19, separated=True)),
    "quasi-separated": lambda server: tour(server, table(500_000, 19, separated="quasi")),
    "rarely-separated": lambda server: tour(server, table(500_000, 19, separated="rarely")),
}


async def main(names):
    for name in names:
        print(name)
        async with watched() as server:
            await SCENARIOS[name](server)
            print(f"  PEAK {server.peak:.0f} MB of {DEFAULT_MB}")


if __name__ == "__main__":
    asyncio.run(main([name for name in sys.argv[1:] if name != "-v"] or SCENARIOS))
