"""Work saved by the release that wrote format 1, with that release's fits. The samples must never be edited."""

import json

import pytest

from logitcore import fit
from logitcore.storage.first_defaults import with_first_defaults
from logitcore.storage.work import from_file
from tests.cases import DATA

SAMPLES = json.loads((DATA / "format-1" / "defaults.json").read_text())
FILES = {case["file"]: case for case in json.loads((DATA / "reading" / "expected.json").read_text())}
WRONG = {"a share as a predictor": "counts_and_share.csv", "a hidden older sheet": "hidden_sheet.xlsx"}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["about"])
def test_it_opens_with_the_same_fit_unless_that_was_wrong(sample):
    work = from_file(json.dumps(sample["work"]).encode())
    source, model = with_first_defaults(work.source, work.model)
    table = source.read()
    assert model == model.resolved(table) and source.options.sheet == table.sheet
    assert {*model.taken, *model.predictors} <= set(table.names)
    design = model.design(table)
    result = fit(design.X, design.y)
    if sample["about"] in WRONG:
        assert result.loglik == pytest.approx(FILES[WRONG[sample["about"]]]["loglik"])
    else:
        assert (len(design.y), result.coef) == (sample["rows"], pytest.approx(sample["coef"], rel=1e-6))
