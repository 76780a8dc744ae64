import json
import re

import pytest

from logitcore import InputError
from logitcore.data.model import Model
from logitcore.data.source import Source
from logitcore.storage import keys
from logitcore.storage.key import Key
from logitcore.storage.packing import packed
from logitcore.storage.work import Work, from_link, to_link
from tests.cases import DATA, ROOT

KEYS = {name: key for name, key in vars(keys).items() if isinstance(key, Key)}


def is_registered(part, name, value):
    for key in KEYS.values():
        pattern = re.escape(key.name).replace(r"\{\}", ".+")
        if key.part == part and re.fullmatch(pattern, name) and key.accepts(value):
            return True
    return False


def test_every_released_key_and_value_is_registered():
    links = json.loads((DATA / "format-1" / "links.json").read_text(encoding="utf-8"))
    files = [json.loads(path.read_text(encoding="utf-8")) for path in (DATA / "format-1").glob("[aw]*.json")]
    for document in [*links, *files]:
        for part in ("view", "answers"):
            assert all(is_registered(part, *item) for item in document.get(part, {}).items()), document


@pytest.mark.parametrize("name", KEYS)
def test_a_key_is_used_and_reads_nonsense_as_its_default(name):
    key = KEYS[name].at(0, 0)
    users = [*(ROOT / "pages").rglob("*.py"), *(ROOT / "logitcore" / "visit").glob("*.py")]
    assert any(re.search(rf"keys\.{name}\b", path.read_text(encoding="utf-8")) for path in users)
    for junk in (None, -(10**400), float("inf")):
        assert key.get(Work(None, None, {key.name: junk}, {key.name: junk})) == key.default


def test_data_in_any_encoding_travel_in_a_link():
    work = Work(Source("typed", "t", "größe,y\n1,0".encode("cp1252")), Model("y"))
    assert from_link(to_link(work)) == work
    data = {"kind": "typed", "name": "t", "text": work.source.content.decode(errors="surrogateescape")}
    format_1 = json.dumps({"logit_lab": 1, "data": data, "model": {"outcome": "y"}})
    assert from_link(packed(format_1.encode(), 9)).source == work.source


def test_packed_data_inside_a_link_count_towards_its_limit():
    data = {"kind": "typed", "name": "t", "packed": packed(b"x,y\n" + b"1,0\n" * 10**6, 9)}
    with pytest.raises(InputError, match="more than a link may"):
        from_link(packed(json.dumps({"logit_lab": 1, "data": data, "model": {"outcome": "y"}}).encode(), 9))
