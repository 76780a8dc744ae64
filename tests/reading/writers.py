"""A frame as the bytes of each kind of file."""

import io
import tempfile
from pathlib import Path

import pyreadstat
import xlwt


def csv(frame):
    return frame.to_csv(index=False).encode()


def xlsx(frame, engine="openpyxl"):
    file = io.BytesIO()
    frame.to_excel(file, index=False, engine=engine)
    return file.getvalue()


def ods(frame):
    return xlsx(frame, "odf")


def xls(frame):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("data")
    for i, row in enumerate([list(frame), *frame.astype(object).to_numpy().tolist()]):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    book.save(file)
    return file.getvalue()


def stata(frame, version=118, **options):
    file = io.BytesIO()
    frame.to_stata(file, write_index=False, version=version, **options)
    return file.getvalue()


def sav(frame, **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "data.sav"
        pyreadstat.write_sav(frame, path, **options)
        return path.read_bytes()


def arff(frame):
    kinds = {name: "numeric" if frame[name].dtype.kind in "if" else "string" for name in frame}
    header = "".join(f"@attribute '{name}' {kind}\n" for name, kind in kinds.items())
    return f"@relation r\n{header}@data\n{frame.to_csv(index=False, header=False, na_rep='?')}".encode()


FORMS = [csv, xlsx, ods, xls, stata, sav, arff]
