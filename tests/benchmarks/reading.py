"""Reading and coding against pandas.read_csv: python -m tests.benchmarks.reading"""

import io
import multiprocessing
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from logitcore import InputError, build_design, read_table
from logitcore.data.reader import memory_to_read
from tests.benchmarks.timing import seconds
from tests.cases import simulated


def csv(rows, columns, digits=4, **options):
    X, y = simulated(0, rows, columns)
    frame = pd.DataFrame(np.round(X[:, 1:], digits), columns=[f"x{j}" for j in range(1, columns)])
    return frame.assign(y=y.astype(int)).to_csv(index=False, **options).encode()


def load(content):
    try:
        return build_design(read_table(content), "y")
    except InputError as error:
        return error


def megabytes(field, process="self"):
    """VmRSS or its peak, VmHWM. Linux only."""
    return int(Path(f"/proc/{process}/status").read_text().split(field + ":")[1].split()[0]) / 1024


def growth(content):
    load(b"x,y\n1,0\n2,1\n")
    before, start = megabytes("VmRSS"), time.perf_counter()
    result = load(content)
    verdict = "refused" if isinstance(result, InputError) else "read"
    taken, peak = time.perf_counter() - start, megabytes("VmHWM") - before
    forecast = memory_to_read(content) / 2**20
    return f"{verdict} in {taken:.2f} s, peak +{peak:.0f} MB, forecast {forecast:.0f} MB"


if __name__ == "__main__":
    for name, content in {"4 decimals": csv(100_000, 10), "17 digits": csv(100_000, 10, 17)}.items():
        ours, peer = seconds(partial(load, content)), seconds(lambda c=content: pd.read_csv(io.BytesIO(c)))
        print(f"100,000 x 10, {name}: {ours * 1e3:.0f} ms, {ours / peer:.2f} times read_csv")
    files = {f"{rows:,} x 20": csv(rows, 20, 1) for rows in (62_500, 125_000, 250_000, 500_000, 510_000)}
    files["500,000 x 20, decimal commas"] = csv(500_000, 20, 1, sep=";", decimal=",")
    files["500,000 x 20, spaces"] = csv(500_000, 20, 1, sep=" ")
    files["100,000 x 100"], files["100,000 x 110"] = csv(100_000, 100, 1), csv(100_000, 110, 1)
    for name, content in files.items():
        with multiprocessing.get_context("spawn").Pool(1) as fresh:
            print(f"{name}, {len(content) / 2**20:.0f} MB: {fresh.apply(growth, [content])}")
