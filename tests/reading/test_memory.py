"""Small files that unpack to a great deal, and the forecast of the memory that reading takes."""

import io
import random
import subprocess
import sys
import zipfile
from weakref import WeakSet

import numpy as np
import openpyxl
import pandas as pd
import pytest

from logitcore import InputError, budget, read_table
from logitcore.data import limits, memory
from logitcore.data.labelled import SPSS_LIBRARY
from logitcore.data.reader import memory_to_read
from tests.cases import DATA, ROOT
from tests.reading.writers import FORMS, ods, sav, stata, xls, xlsx

MB = 2**20
SMALL = pd.DataFrame({"x": np.arange(40) / 4, "g": ["low", "high"] * 20, "y": [0, 0, 1, 1] * 10})


@pytest.mark.parametrize("write", FORMS)
def test_sixty_small_files_fit_in_the_budget(write):
    content = write(SMALL)
    assert read_table(content).frame["x"].tolist() == SMALL["x"].tolist()
    assert memory_to_read(content) < 7.5 * MB


def test_the_spss_library_is_set_aside_only_while_a_file_is_read(monkeypatch):
    monkeypatch.setattr(budget, "_leases", WeakSet())
    monkeypatch.delenv(budget.SETTING, raising=False)
    largest = limits.FILE_BYTES + memory.MOST
    with budget.reserve(largest):
        assert len(read_table(sav(SMALL)).frame) == 40
        free = budget.DEFAULT_MB * MB - budget.IDLE - budget.KEPT_FOR_SMALL - largest
        with budget.reserve(free - SPSS_LIBRARY // 2):
            assert len(read_table(stata(SMALL)).frame) == 40
            with pytest.raises(budget.NoRoom, match="Try again"):
                read_table(sav(SMALL))


def far_cell(place):
    book, file = openpyxl.load_workbook(io.BytesIO(xlsx(SMALL))), io.BytesIO()
    book.active[place] = "see above"
    book.save(file)
    return file.getvalue()


def repeated_ods_rows():
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(ods(SMALL))) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            many = b'<table:table-row table:number-rows-repeated="20000">'
            new.writestr(name, old.read(name).replace(b"<table:table-row>", many))
    return file.getvalue()


def notes(length, rows):
    return pd.DataFrame({"note": pd.Series(["a" * length] * rows, dtype=object), "y": 1})


SWELLING = {
    "shared strings": lambda: (DATA / "reading" / "long_notes.xlsx").read_bytes(),
    "far cell": lambda: far_cell("C1048576"),
    "xls strings": lambda: xls(notes(30_000, 500)),
    "ods repeats": repeated_ods_rows,
    "Stata long text": lambda: stata(notes(20_000, 2_000), convert_strl=["note"]),
}


@pytest.mark.parametrize("name", SWELLING)
def test_a_file_that_swells_is_refused_within_a_small_allowance(name):
    content = SWELLING[name]()
    assert memory_to_read(content) < 20 * MB
    with pytest.raises(InputError, match="limit on memory"):
        read_table(content)


def test_moderate_swelling_is_foreseen_and_read():
    assert read_table(far_cell("Z5000")).frame["y"].sum() == 20
    assert read_table(xlsx(notes(3_000, 400))).frame.shape == (400, 2)


def test_a_header_cannot_pad_every_row():
    with pytest.raises(InputError, match="far wider"):
        read_table(b"x,y" + b"," * 1500 + b"\n" + (b"1,0" + b"," * 1500 + b"\n") * 120 + b"1,0\n" * 50_000)


def test_a_damaged_spss_file_cannot_crash_the_reader():
    rng, whole, refused = random.Random(1), sav(SMALL, row_compress=True), 0
    for _ in range(4):
        content = bytearray(whole)
        for at in rng.sample(range(176, 600), 30):
            content[at] = 255
        try:
            read_table(bytes(content))
        except InputError:
            refused += 1
    assert refused


PEAK = """
import sys
from logitcore import read_table
from tests.benchmarks.reading import megabytes
content = sys.stdin.buffer.read()
read_table(b"x,y\\n1,no\\n2,yes\\n")
open("/proc/self/clear_refs", "w").write("5")
before = megabytes("VmRSS")
read_table(content)
print(megabytes("VmHWM") - before)
"""
LARGE = {
    "numbers": lambda: b"a,b,y\n" + b"1.25,-3.5,0\n" * 200_000,
    "prices": lambda: b"a,y\n" + b"".join(b"$%d,1\n" % i for i in range(50_000)),
    "blank lines": lambda: (b"1," * 999 + b"2\n") * 3 + b"\n" * 20_000 + b"1," * 999 + b"2\n",
    "a long label": lambda: stata(pd.DataFrame({"g": [0] * 30_000}), value_labels={"g": {0: "a" * 30_000}}),
}


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize("name", LARGE)
def test_the_forecast_is_on_the_safe_side(name):
    content = LARGE[name]()
    peak = subprocess.run([sys.executable, "-c", PEAK], input=content, cwd=ROOT, capture_output=True, check=True)
    assert float(peak.stdout) * MB < memory_to_read(content) < 100 * MB
