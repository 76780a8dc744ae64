"""A slow line on loopback, between the browser and a server. It can be cut, and pointed at another server."""

import asyncio
import threading
import time
from contextlib import suppress

ROUND_TRIP = 0.15  # seconds


class Line:
    def __init__(self, url):
        self.target, self.is_cut, self.writers = url, False, set()
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        self.server = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"

    def cut(self):
        self.is_cut = True
        self.loop.call_soon_threadsafe(lambda: [writer.close() for writer in self.writers])

    def mend(self):
        self.is_cut = False

    def close(self):
        self.cut()
        self._run(self._stop())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    async def _stop(self):
        self.server.close()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _connect(self, reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            if not self.is_cut:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", int(self.target.split(":")[-1]))
                self.writers |= {writer, far_writer}
                await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))
                self.writers -= {writer, far_writer}
        writer.close()

    async def _carry(self, reader, writer):
        queue = asyncio.Queue(400)

        async def deliver():
            while True:
                due, data = await queue.get()
                await asyncio.sleep(due - time.monotonic())
                if not data:
                    return writer.close()
                if not writer.is_closing():
                    writer.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(2**18):
                await queue.put((time.monotonic() + ROUND_TRIP / 2, data))
        await queue.put((0, b""))
        await delivering
