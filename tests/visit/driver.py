"""A visit without Streamlit, and a stand-in for the browser's files."""

import json
from dataclasses import replace

from msgspec import structs

from logitcore.data import typed_table
from logitcore.data.source import BrowserFile, Source, new_id
from logitcore.dataset import Draft
from logitcore.storage.entries import to_entries
from logitcore.visit import opening
from logitcore.visit.files import PIECE_BYTES
from logitcore.visit.visit import Visit


class Tab:
    def __init__(self, **query):
        self.visit, self.files, self.entries = Visit(), {}, {}
        self.load(**query)

    def load(self, page="fit", **query):
        opening.begin(self.visit, json.loads(json.dumps(self.entries)), query, page)
        return self.run()

    def run(self):
        files = self.visit.files
        while True:
            opening.catch_up(self.visit)
            if sending := files.next_to_send():
                self.files[sending.file.id], sending.done = sending.pieces[0], sending.file.size
            if fetching := files.next_to_fetch():
                fetching.receive(fetching.done, self.files.get(fetching.file.id, b"")[fetching.done :][:PIECE_BYTES])
            if not (sending or fetching):
                self.entries = to_entries(self.visit.work()) if self.visit.may_store else self.entries
                return self

    def picked(self, content, name):
        file = BrowserFile(new_id(), len(content))
        self.files[file.id] = content
        return Source("upload", name, b"", file=file)

    def upload(self, content, name="data.csv"):
        self.visit.ask(Draft(self.picked(content, name)))
        return self.run()

    def reopen(self, content):
        self.visit.saved_file = self.picked(content, "work.json")
        return self.run()

    def paste(self, text):
        self.visit.ask(Draft(Source("typed", "Pasted data", text.encode())))
        return self.run()

    def retype(self, old, new):
        source = self.visit.shown.source
        assert old in source.content.decode()
        self.visit.edit(typed_table.with_text(source, source.content.decode().replace(old, new)))
        return self.run()

    def set_cell(self, row, column, text):
        source = self.visit.shown.source
        rows = typed_table.rows_of(source)
        rows[row][column] = text
        self.visit.edit(typed_table.with_rows(source, rows))
        return self.run()

    def model(self, **changes):
        self.visit.change_model(**changes)
        return self.run()

    def read(self, **changes):
        source = self.visit.shown.source
        self.visit.edit(replace(source, options=structs.replace(source.options, **changes)))
        return self.run()

    @property
    def design(self):
        assert self.visit.draft is None, self.visit.draft.error
        return self.visit.dataset.study.design

    @property
    def shelf(self):
        return [setup.source.name for setup in self.visit.shelf]
