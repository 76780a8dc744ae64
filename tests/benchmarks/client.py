"""A stand-in for a browser tab, on a real websocket. It draws nothing, but asks of the server all that a tab asks."""

import asyncio
import base64
import gzip
import json
import urllib.request
from contextlib import asynccontextmanager
from secrets import token_hex

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

PATIENCE = 300  # seconds
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def _fetch(address):
    with _DIRECT.open(urllib.request.Request(address, headers={"Accept-Encoding": "gzip"})) as response:
        return gzip.decompress(response.read()) if response.headers["Content-Encoding"] else response.read()


def _state(kind, widget):
    """What a widget reports when it is first drawn, or when the server sets it."""
    is_set = getattr(widget, "set_value", False)
    if kind in ("button_group", "multiselect"):
        labels = [getattr(option, "content", option) for option in widget.options]
        return {"string_array_value": {"data": widget.raw_values if is_set else [labels[at] for at in widget.default]}}
    if kind in ("selectbox", "radio") and is_set and widget.HasField("raw_value"):
        return {"string_value": widget.raw_value}
    value = getattr(widget, "value" if is_set else "default", None)
    if kind == "slider":
        return {"double_array_value": {"data": value}}
    field = {"checkbox": "bool", "number_input": "double", "text_input": "string", "text_area": "string"}.get(kind)
    return {f"{field}_value": value} if field else None


class Client:
    def __init__(self, url):
        self.url, self.page, self.query = url, "", ""
        self.entries, self.files = {}, {}  # the browser's storage, which outlasts a connection

    @asynccontextmanager
    async def connected(self):
        """Each use is a fresh load of the page."""
        self.states, self.cached, self.elements, self.heard, self.errors = {}, {}, [], set(), []
        options = {"subprotocols": ["streamlit"], "max_size": None, "proxy": None, "ping_interval": None}
        address = self.url.replace("http", "ws") + "/_stcore/stream"
        async with connect(address, open_timeout=PATIENCE, **options) as self.socket:
            yield self

    # What is on the screen.

    def widgets(self, *kinds):
        return [widget for kind, widget in self.elements if kind in kinds]

    def find(self, label):
        """By its label, or by the name of its component."""
        named = (widget for _, widget in self.elements if getattr(widget, "id", ""))
        return next(own for own in named if label in (getattr(own, "label", ""), getattr(own, "component_name", "")))

    @property
    def text(self):
        bodies = (widget.body for widget in self.widgets("markdown", "alert", "heading"))
        return " ".join(bodies).replace("\u2060", "").replace("\\", "")

    # What a visitor does. Each ends when the server has nothing left to do about it.

    async def go(self, page, query=None):
        self.page, self.query = page, self.query if query is None else query
        await self.run()

    async def set(self, widget, **value):
        self.states[widget.id] = WidgetState(id=widget.id, **value)
        await self.run()

    async def press(self, button):
        await self.run(WidgetState(id=button.id, trigger_value=True))

    async def flip(self, label):
        switch = self.find(label)
        await self.set(switch, bool_value=not self.states[switch.id].bool_value)

    async def choose(self, group, option):
        await self.set(group, string_array_value={"data": [option]})

    async def switch_to(self, option):
        groups = self.widgets("button_group")
        await self.choose(next(own for own in groups if option in (one.content for one in own.options)), option)

    async def pick_file(self, content, name, component="picker"):
        self.files[file := token_hex(8)] = content
        size = len(content)
        self._say(self.find(component), {"id": file, "files": [[name, size]], "count": 1, "size": size})
        await self.run()

    async def download(self, button, delay=0.15):
        """`delay` is the time between hearing where the file is and asking for it."""
        request = BackMsg(backend_operation_request={"deferred_file": {"file_id": button.deferred_file_id}})
        request.backend_operation_request.session_id = self.session
        await self.socket.send(request.SerializeToString())
        while not (reply := await self._receive()).HasField("backend_operation_response"):
            pass
        response = reply.backend_operation_response
        if response.error_msg:
            raise RuntimeError(response.error_msg)
        await asyncio.sleep(delay)
        return await asyncio.to_thread(_fetch, self.url + response.deferred_file.url)

    # The protocol.

    async def run(self, *triggers):
        while triggers is not None:
            await self.send(*triggers)
            await self._draw()
            triggers = self._run_scripts()

    async def send(self, *triggers):
        request = BackMsg()
        rerun = request.rerun_script
        rerun.page_name, rerun.query_string, rerun.context_info.url = self.page, self.query, f"{self.url}/{self.page}"
        rerun.widget_states.widgets.extend([*self.states.values(), *triggers])
        rerun.cached_message_hashes.extend(self.cached)
        await self.socket.send(request.SerializeToString())

    async def _receive(self):
        async with asyncio.timeout(PATIENCE):
            return ForwardMsg.FromString(await self.socket.recv())

    async def _draw(self):
        drawn, cached = {}, {}
        while True:
            reply = await self._receive()
            place, kind = tuple(reply.metadata.delta_path), reply.WhichOneof("type")
            if kind == "ref_hash":
                reply, kind = self.cached[reply.ref_hash], "delta"
            if reply.metadata.cacheable:
                cached[reply.hash] = reply
            if kind == "delta":
                holder = reply.delta.new_element if reply.delta.HasField("new_element") else reply.delta.add_block
                if own := holder.WhichOneof("type"):
                    drawn[place] = own, getattr(holder, own)
            elif kind == "new_session":
                drawn, self.session = {}, reply.new_session.initialize.session_id
            elif kind == "navigation":
                pages, shown = reply.navigation.app_pages, reply.navigation.page_script_hash
                self.page = next(page.url_pathname for page in pages if page.page_script_hash == shown)
            elif kind == "page_info_changed":
                self.query = reply.page_info_changed.query_string
            elif kind == "page_not_found":
                self.errors.append(f"No page {self.page}")
            elif kind == "script_finished" and reply.script_finished != reply.FINISHED_EARLY_FOR_RERUN:
                break
        self.elements, self.cached, before, self.states = list(drawn.values()), cached, self.states, {}
        self.errors += [exception.message for exception in self.widgets("exception")]
        for kind, widget in self.elements:
            if not (name := getattr(widget, "id", "")):
                continue
            if name in before and not getattr(widget, "set_value", False):
                self.states[name] = before[name]
            elif value := _state(kind, widget):
                self.states[name] = WidgetState(id=name, **value)

    def _run_scripts(self):
        """What those in pages/widgets/browser do. Gives the triggers for a further run, or None if none is needed."""
        triggers = None
        for component in self.widgets("bidi_component"):
            name, data = component.component_name, json.loads(component.json or "null")
            if name == "keeper":
                self.entries = data["entries"] or self.entries
            elif name == "greeter" and data["question"] and self._is_new(data["question"]):
                hello = json.dumps([{"event": "hello", "value": {"entries": self.entries, "again": False}}])
                triggers = [
                    WidgetState(id=f"$$STREAMLIT_INTERNAL_KEY_{component.id}__events", json_trigger_value=hello)
                ]
            elif name == "courier" and self._is_new((data["trip"], data["start"])):
                self._say(component, self._carry(data))
                triggers = triggers or []
        return triggers

    def _is_new(self, order):
        is_new = order not in self.heard
        self.heard.add(order)
        return is_new

    def _carry(self, order):
        file, start = order["file"], order["start"]
        if "piece" in order:
            self.files[file] = self.files.get(file, b"")[:start] + base64.b64decode(order["piece"])
            return {"done": len(self.files[file])}
        piece = self.files.get(file, b"")[start : start + order["most"]]
        return {"start": start, "piece": base64.b64encode(piece).decode()}

    def _say(self, component, said):
        self.states[component.id] = WidgetState(id=component.id, json_value=json.dumps({"said": said}))
