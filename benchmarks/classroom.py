"""A class of learners on one server, each a real websocket client with a table of their own.

GBVIZ_MINUTES sets the length of the main run (default 1).
"""

import asyncio
import base64
import itertools
import json
import os
import random
import re
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks import pages
from benchmarks.harness import Server, chromium, gbviz_command, serving
from benchmarks.tables import synthetic
from gbviz.data.reading import read
from gbviz.engine.settings import Settings
from gbviz.workspace import lesson_files
from gbviz.workspace.documents import Lesson
from gbviz.workspace.workspace import Workspace

STEP_SECONDS, EDIT_SECONDS = 2, 15
WINDOW, STEPS_A_WINDOW = 9, 4  # as the player fetches ahead, after an edit and while stepping
_MARK = re.compile(rb">(\d+)\.125<")  # each learner's own number, in the table on their stage


@dataclass
class Tally:
    edits: list[float] = field(default_factory=list)
    errors: int = 0
    leaks: int = 0


class Learner:
    """Speaks as the browser does: to Streamlit by websocket, and to its session over HTTP."""

    def __init__(self, server: Server, socket: ClientConnection) -> None:
        self.server, self.socket, self.token = server, socket, secrets.token_hex(16)
        self.reply: dict[str, Any] = {"table": "", "save": {"keys": []}}

    async def open(self) -> None:
        await self.load_page()
        await self.sync(saved={})

    async def load_page(self) -> None:
        message = BackMsg()
        message.rerun_script.SetInParent()
        await self.socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
            element = reply.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            if reply.HasField("script_finished"):
                return

    async def act(self, name: str, **details: object) -> bytes:
        content = await self.sync(actions=[{"name": name, "table": self.reply["table"], **details}])
        while self.reply["panels"]["fitting"]:
            content = await self.sync()
        return content

    async def sync(self, **request: object) -> bytes:
        content = await self._post("sync", {"held": self.reply["save"]["keys"], **request})
        self.reply = json.loads(content)
        if self.reply["message"]:
            raise RuntimeError(self.reply["message"])
        return content

    async def scenes(self, count: int) -> None:
        stage = self.reply["stage"]
        places = [
            f"{chapter}/{phase}/{index}"
            for chapter, _, _, phases in stage["deck"]["chapters"]
            for phase, _, steps, *_ in phases
            for index in range(steps)
        ]
        await self._post(
            "scenes", {"deck": stage["id"], "places": places[5:][:count], "follow": None}
        )

    async def _post(self, call: str, request: object) -> bytes:
        body = json.dumps(request).encode()
        reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port)
        head = f"POST /gbviz/session/{call} HTTP/1.0\r\nHost: 127.0.0.1\r\nX-Session: {self.token}"
        writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
        status, _, content = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if b" 200 " not in status[:20]:
            raise RuntimeError(status[:200])
        return content


def _connect(server: Server) -> connect:
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    return connect(address, max_size=None, open_timeout=60, ping_interval=None, proxy=None)


async def _learn(server: Server, number: int, end: float, tally: Tally) -> None:
    draw = random.Random(number)
    await asyncio.sleep(draw.uniform(0, EDIT_SECONDS))
    try:
        async with _connect(server) as socket:
            learner = Learner(server, socket)
            await learner.open()
            own = "".join(
                f"No\t{draw.randrange(90)}\t{draw.choice(['Red', 'Blue'])}\t{draw.choice(['Yes', 'No'])}\n"
                for _ in range(13)
            )
            block = f"{own}No\t{number}.125\tRed\tNo"
            await learner.act("paste", subject="Likes Popcorn", row=99, value=[block, True])
            await learner.act("step", subject="walkthrough", value="tree-1/grow/0")
            steps = 0.0
            while time.monotonic() < end:
                start = time.monotonic()
                age = str(draw.randrange(90))
                scene = await learner.act("cell", subject="Age", row=1, value=[age])
                tally.edits.append(1e3 * (time.monotonic() - start))
                tally.leaks += set(_MARK.findall(scene)) != {str(number).encode()}
                await learner.scenes(WINDOW)
                await asyncio.sleep(EDIT_SECONDS / 2)
                steps += EDIT_SECONDS / STEP_SECONDS
                while steps >= STEPS_A_WINDOW:
                    steps -= STEPS_A_WINDOW
                    await learner.scenes(STEPS_A_WINDOW)
                await asyncio.sleep(start + EDIT_SECONDS - time.monotonic())
    except Exception as error:
        tally.errors += 1
        print(f"Learner {number}: {error!r}")


def _largest_lesson() -> bytes:
    """6,250 rows × 5 features × 500 trees × 64 leaves is the limit."""
    sheet = read(synthetic(6250).to_csv(index=False).encode()).sheet
    workspace = Workspace.guess("Large", sheet, "y", Settings(n_trees=500, max_leaves=64))
    return lesson_files.to_file(Lesson(workspace))


async def _hog(server: Server, end: float, lesson: bytes) -> None:
    """Refits the largest lesson allowed, again and again."""
    async with _connect(server) as socket:
        learner = Learner(server, socket)
        await learner.open()
        await learner.act("upload", subject="large.gbviz", value=base64.b64encode(lesson).decode())
        for seed in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(1)):
            if b"tree-500" not in await learner.act("setting", subject="seed", value=seed):
                raise RuntimeError("The largest lesson was not fitted.")


async def lecture(
    server: Server, size: int, seconds: float, has_hog: bool
) -> tuple[Tally, list[float]]:
    tally, hog = Tally(), _largest_lesson() if has_hog else None
    end, process = time.monotonic() + seconds, psutil.Process(server.pid)
    jobs = [_learn(server, number, end, tally) for number in range(size)]
    everyone = asyncio.gather(*jobs, *([_hog(server, end, hog)] if hog else []))
    megabytes = []
    while time.monotonic() < end:
        await asyncio.sleep(seconds / 30)
        megabytes.append(process.memory_info().rss / 2**20)
    await asyncio.wait_for(everyone, 120)
    return tally, megabytes


def report() -> Iterator[str]:
    with (
        chromium() as browser,
        pages.baseline() as server,
        pages.open_baseline(browser, server.url) as page,
    ):
        alone = pages.Timings.of([pages.baseline_press(page, "ArrowRight") for _ in range(15)])
    yield f"One learner's step in the baseline: {alone.median:.0f} ms.\n"
    yield "| Class | Minutes | Edit, median ms | p95 | Errors | Leaks | Memory as time passes, MB |"
    yield "|---|--:|--:|--:|--:|--:|--:|"
    main = 60 * float(os.environ.get("GBVIZ_MINUTES", 1))
    for size, seconds, has_hog in [
        (100, main, False),
        (100, 45, True),
        (200, 45, False),
        (400, 45, False),
    ]:
        with serving(gbviz_command()) as server:
            tally, memory = asyncio.run(lecture(server, size, seconds, has_hog))
            tally.errors += server.log.read_text().count("Traceback")
        median, p95 = np.percentile(tally.edits, [50, 95])
        parts = np.array_split(np.array(memory), int(np.clip(seconds // 300, 3, 10)))
        peaks = ", ".join(f"{part.max():.0f}" for part in parts)
        name = f"{size}{', and the largest fit' if has_hog else ''}"
        yield (
            f"| {name} | {seconds / 60:g} | {median:.0f} | {p95:.0f} | {tally.errors} | "
            f"{tally.leaks} | {peaks} |"
        )
