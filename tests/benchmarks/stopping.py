"""How much work the server still does once a visitor has moved on: python -m tests.benchmarks.stopping"""

import asyncio

from tests.benchmarks.classroom import busy
from tests.benchmarks.client import Client
from tests.benchmarks.memory import table, upload
from tests.browser.harness import serve

HEAD_START = 0.3  # seconds of processor time


async def abandoned(server, work):
    """Stops waiting for the work once it is well under way. Gives the processor time up to then."""
    task, before = asyncio.create_task(work), busy(server)
    while busy(server) < before + HEAD_START and not task.done():
        await asyncio.sleep(0.01)
    assert task.cancel(), task.exception() or "The work was too short to abandon."
    await asyncio.wait([task])
    return busy(server)


async def main():
    with serve() as (url, server):
        async with Client(url).connected() as tab:
            await upload(tab, table(500_000, 19, separated="rarely"))
            await tab.go("formulas")
            for name, page, view, work in (
                ("The textbook's Newton steps", "fit", None, lambda: tab.go("convergence", "explore=1")),
                ("Gradient ascent", "convergence", None, lambda: tab.switch_to("Race with gradient ascent")),
                ("Firth's estimate", "existence", None, lambda: tab.switch_to("Firth's remedy")),
                ("Tests of each term", "fit", "Tests", lambda: tab.press(tab.find("Test each of the 19 terms"))),
            ):
                await tab.go(page, "explore=1")
                if view:
                    await tab.switch_to(view)
                since = await abandoned(server, work())
                await tab.go("formulas")
                print(f"{name}: {busy(server) - since:.2f} s more, with the next page", flush=True)
            await tab.go("data")
            since = await abandoned(server, tab.flip("Intercept"))
        await asyncio.sleep(5)
        print(f"A fit under separation, when the tab is closed: {busy(server) - since:.2f} s more")


if __name__ == "__main__":
    asyncio.run(main())
