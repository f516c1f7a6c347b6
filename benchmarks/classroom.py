"""A class of learners on one server, each a real websocket client with a table of their own.

GBVIZ_MINUTES sets the length of the main run (default 1).
"""

import asyncio
import json
import os
import random
import re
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
from gbviz.data import lesson_files
from gbviz.data.lesson_files import Lesson
from gbviz.data.reading import read
from gbviz.data.workspace import Workspace
from gbviz.engine.settings import Settings

STEP_SECONDS, EDIT_SECONDS = 2, 15
WINDOW, STEPS_A_WINDOW = 18, 8  # as the player fetches ahead
_MARK = re.compile(rb">(\d+)\.125<")  # each learner's own number, in the table on their stage


@dataclass
class Tally:
    edits: list[float] = field(default_factory=list)
    errors: int = 0
    leaks: int = 0


class Learner:
    def __init__(self, server: Server, socket: ClientConnection) -> None:
        self.server, self.socket, self.sent = server, socket, 0
        self.ids: dict[str, str] = {}
        self.data: dict[str, Any] = {}

    async def rerun(self, states: dict[str, Any] | None = None) -> None:
        message = BackMsg()
        message.rerun_script.SetInParent()
        for name, state in (states or {}).items():
            message.rerun_script.widget_states.widgets.add(
                id=self.ids[name], json_value=json.dumps(state)
            )
        await self.socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
            element = reply.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            if element.HasField("bidi_component"):
                part = element.bidi_component
                self.ids[part.component_name] = part.id
                self.data[part.component_name] = json.loads(part.json)
            if reply.HasField("script_finished"):
                return

    async def send(self, component: str, name: str, value: object) -> None:
        self.sent += 1
        event = {"number": self.sent, "name": name, "value": value}
        await self.rerun({f"gbviz_{component}": {"events": {"id": "load", "waiting": [event]}}})

    async def scenes(self, count: int) -> bytes:
        stage = self.data["gbviz_stage"]
        places = [
            f"{chapter}/{phase}/{index}"
            for chapter, _, _, phases in json.loads(stage["chapters"])
            for phase, _, steps in phases
            for index in range(steps)
        ]
        body = json.dumps(
            {"token": stage["token"], "places": places[4 : 4 + count], "follow": None}
        )
        reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port)
        head = (
            f"POST /gbviz/scenes HTTP/1.0\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        writer.write((head + body).encode())
        reply = await reader.read()
        writer.close()
        if b" 200 " not in reply[:20]:
            raise RuntimeError(reply[:200])
        return reply


def _connect(server: Server) -> connect:
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    return connect(address, max_size=None, open_timeout=60, ping_interval=None, proxy=None)


async def _learn(server: Server, number: int, end: float, tally: Tally) -> None:
    draw = random.Random(number)
    await asyncio.sleep(draw.uniform(0, EDIT_SECONDS))
    try:
        async with _connect(server) as socket:
            learner = Learner(server, socket)
            await learner.rerun()
            own = "".join(
                f"No\t{draw.randrange(90)}\t{draw.choice(['Red', 'Blue'])}\t{draw.choice(['Yes', 'No'])}\n"
                for _ in range(13)
            )
            cells = {"row": 6, "column": 0, "text": f"{own}No\t{number}.125\tRed\tNo"}
            await learner.send("editor", "paste", cells)
            steps = 0.0
            while time.monotonic() < end:
                start = time.monotonic()
                await learner.send(
                    "editor", "cell", {"row": 1, "column": 1, "text": str(draw.randrange(90))}
                )
                scene = await learner.scenes(1)
                tally.edits.append(1e3 * (time.monotonic() - start))
                tally.leaks += set(_MARK.findall(scene)) != {str(number).encode()}
                await learner.scenes(WINDOW)
                await asyncio.sleep(EDIT_SECONDS / 2)
                steps += EDIT_SECONDS / STEP_SECONDS
                if steps >= STEPS_A_WINDOW:
                    steps -= STEPS_A_WINDOW
                    await learner.scenes(STEPS_A_WINDOW)
                await asyncio.sleep(start + EDIT_SECONDS - time.monotonic())
    except Exception as error:
        tally.errors += 1
        print(f"Learner {number}: {error!r}")


def _largest_lesson() -> dict[str, str | None]:
    """As a tab would have saved it. 6,250 rows × 5 features × 500 trees × 64 leaves is the limit."""
    table = synthetic(6250).to_csv(index=False).encode()
    workspace = Workspace.guess(
        "Large", read(table).sheet, "y", Settings(n_trees=500, max_leaves=64)
    )
    document = lesson_files.document(Lesson(workspace))
    cells = ".".join(map(lesson_files.pack, document.pop("columns")))
    work = lesson_files.pack(
        {"lessons": [document] * 2, "is_pinned": False, "recipe": [], "counted": ""}
    )
    return {"work": work, "table": cells + " ", "progress": None, "link": None}


async def _hog(server: Server, end: float, saved: dict[str, str | None]) -> None:
    """Refits the largest lesson allowed, again and again."""
    async with _connect(server) as socket:
        learner = Learner(server, socket)
        await learner.rerun()
        while time.monotonic() < end:
            await learner.send("keeper", "restore", saved)
            if "tree-500" not in learner.data["gbviz_stage"]["chapters"]:
                raise RuntimeError("The largest lesson was not fitted.")


async def _lecture(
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
            tally, memory = asyncio.run(_lecture(server, size, seconds, has_hog))
            tally.errors += server.log.read_text().count("Traceback")
        median, p95 = np.percentile(tally.edits, [50, 95])
        parts = np.array_split(np.array(memory), int(np.clip(seconds // 300, 3, 10)))
        peaks = ", ".join(f"{part.max():.0f}" for part in parts)
        name = f"{size}{', and the largest fit' if has_hog else ''}"
        yield (
            f"| {name} | {seconds / 60:g} | {median:.0f} | {p95:.0f} | {tally.errors} | "
            f"{tally.leaks} | {peaks} |"
        )
