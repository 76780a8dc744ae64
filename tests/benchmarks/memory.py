"""The server's memory with one upload at the limits, and after its visitor leaves: python -m tests.benchmarks.memory"""

import sys
import time

from logitcore.data.model import Model
from logitcore.data.source import Source
from logitcore.storage.work import Work, to_link
from tests.benchmarks.reading import csv, megabytes
from tests.browser.harness import LAUNCH, chromium, go, said, serve, settle, upload, visit

LESSONS = ["Likelihood", "Score", "Hessian", "Convergence", "Existence", "Linear model", "Fit"]


def main(rows, columns):
    with serve(*LAUNCH, "--server.disconnectedSessionTTL", "5") as (url, server), chromium() as browser:

        def report(stage):
            print(
                f"{stage}: {megabytes('VmRSS', server.pid):.0f} MB, peak {megabytes('VmHWM', server.pid):.0f} MB",
                flush=True,
            )

        page, content = visit(browser.new_page(), f"{url}/data"), csv(rows, columns, 1)
        report(f"before {rows:,} x {columns} ({len(content) / 2**20:.0f} MB)")
        upload(page, content)
        report("fitted")
        for lesson in LESSONS:
            views = go(page, lesson).get_by_role("radiogroup", name="View").get_by_role("radio")
            for at in range(views.count()):
                start = time.perf_counter()
                views.nth(at).click()
                assert not settle(page).get_by_test_id("stException").count()
                if "-v" in sys.argv:
                    report(f"  {views.nth(at).inner_text()}, {time.perf_counter() - start:.1f} s")
        report("after every view")
        page.context.close()
        for _ in range(2):  # Streamlit drops an expired session when another ends
            time.sleep(11)
            visit(browser.new_page(), url).context.close()
        visit(browser.new_page(), url)
        report("after the visitor has left")


def counts(visitors=25):
    """Each visitor opens a link to a table of 100 groups with 4,800 trials in each, and stays."""
    text = "dose,site,n,y\n" + "".join(f"{row},s{row % 19},4800,{500 + 37 * row}\n" for row in range(100))
    link = to_link(Work(Source("typed", "Counts", text.encode()), Model("y", trials="n")))
    with serve() as (url, server), chromium() as browser:
        sizes = []
        for _ in range(visitors + 1):
            page = visit(browser.new_page(), f"{url}/fit?s={link}")
            assert "480,000 individuals" in said(go(go(page, "Score"), "Hessian"))
            sizes.append(megabytes("VmRSS", server.pid))
        each = (sizes[-1] - sizes[0]) / visitors
        print(f"{len(text):,} bytes of counts: {sizes[0]:.0f} MB with one visitor, {each:.1f} MB for each further one")


if __name__ == "__main__":
    counts()
    main(500_000, 20)
    main(100_000, 100)
