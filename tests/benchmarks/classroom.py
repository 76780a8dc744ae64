"""A class on one server, over real websockets on loopback: python -m tests.benchmarks.classroom [STUDENTS ...]"""

import asyncio
import random
import sys
import time

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from logitcore.data.examples import EXAMPLES
from pages.widgets.contents import PAGES
from tests.benchmarks.reading import megabytes
from tests.browser.harness import serve

SECONDS, PAUSE = 120, 5


def operate(element, state, rng):
    """Set a widget's state as the browser would."""
    kind = element.WhichOneof("type")
    state.id = getattr(element, kind).id
    if kind == "button_group":
        state.string_array_value.data.append(rng.choice(element.button_group.options).content)
    elif kind == "slider":
        slider = element.slider
        state.double_array_value.data.append(
            slider.min + slider.step * rng.randrange(int((slider.max - slider.min) / slider.step))
        )
    else:
        state.trigger_value = True


async def student(url, seed, waits, errors):
    rng = random.Random(seed)
    await asyncio.sleep(rng.uniform(0, PAUSE))
    async with connect(
        url.replace("http", "ws") + "/_stcore/stream",
        subprotocols=["streamlit"],
        max_size=None,
        proxy=None,
        ping_interval=None,
        open_timeout=60,
    ) as socket:
        query, widgets, page = f"example={rng.choice(list(EXAMPLES))}", [], ""
        for _ in range(SECONDS // PAUSE):
            request = BackMsg()
            if widgets and rng.random() < 0.65:
                operate(rng.choice(widgets), request.rerun_script.widget_states.widgets.add(), rng)
            else:
                page = rng.choice(list(PAGES)).replace("start", "")
            request.rerun_script.page_name, request.rerun_script.query_string = page, query
            start, widgets = time.perf_counter(), []
            await socket.send(request.SerializeToString())
            while True:
                reply = ForwardMsg.FromString(await asyncio.wait_for(socket.recv(), 120))
                element = reply.delta.new_element
                if element.WhichOneof("type") in ("button_group", "slider", "button"):
                    widgets.append(element)
                elif element.HasField("exception") or reply.HasField("page_not_found"):
                    errors.append(element.exception.message)
                elif reply.HasField("page_info_changed"):
                    query = reply.page_info_changed.query_string
                elif reply.HasField("script_finished") and reply.script_finished != reply.FINISHED_EARLY_FOR_RERUN:
                    break
            waits.append(time.perf_counter() - start)
            await asyncio.sleep(PAUSE - waits[-1])


async def lecture(students):
    waits, errors = [], []
    with serve() as (url, server):
        await asyncio.gather(*(student(url, seed, waits, errors) for seed in range(students)))
        middle, tail = np.quantile(waits, [0.5, 0.95])
        print(
            f"{students} students, from a cold server: {len(waits)} actions, {len(errors)} errors, "
            f"median {middle:.3f} s, "
            f"95% within {tail:.3f} s, peak {megabytes('VmHWM', server.pid):.0f} MB",
            *set(errors),
        )


if __name__ == "__main__":
    for count in sys.argv[1:] or ["60"]:
        asyncio.run(lecture(int(count)))
