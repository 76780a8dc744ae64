"""The server's memory with one upload at the limits, and after its visitor leaves: python -m tests.benchmarks.memory"""

import sys
import time

from tests.benchmarks.reading import csv, megabytes
from tests.browser.harness import LAUNCH, chromium, go, serve, settle, upload, visit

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


if __name__ == "__main__":
    main(500_000, 20)
    main(100_000, 100)
