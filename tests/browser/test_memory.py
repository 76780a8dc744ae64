import sys

import pytest

from tests.benchmarks.reading import csv, megabytes
from tests.browser.harness import go, said, serve, upload, visit


@pytest.mark.skipif(sys.platform != "linux", reason="Reads the server's peak memory from /proc.")
def test_an_upload_at_the_limits_fits_a_small_host(page):
    with serve() as (url, server):
        upload(visit(page, f"{url}/data"), csv(500_000, 20, 1))
        for lesson in ("Fit", "Score", "Hessian", "Convergence"):
            assert "500,000 rows" in said(go(page, lesson))
        assert megabytes("VmHWM", server.pid) < 690
