"""What the browser fetches over HTTP: the player's files, and scenes.

Scenes come this way so that fetching ahead never reruns a page or waits behind one.
"""

import gzip
import hashlib
import mimetypes
import secrets
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from weakref import WeakMethod, WeakValueDictionary

import orjson
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gbviz.lesson.scene import Deck, Place
from gbviz.player import files as player_files
from gbviz.player.wire import dumps, outline, scene_json
from gbviz.ui.cache import Cache

_MOST_PLACES = 32
_MOST_REQUEST_BYTES = 8192


class Published:
    """A deck that is found by its random token, for as long as its visitor's cache holds this."""

    def __init__(self, deck: Deck, owner: Cache) -> None:
        self.deck, self.token, self.touch = deck, secrets.token_urlsafe(18), WeakMethod(owner.touch)
        self.chapters = dumps(outline(deck)).decode()
        _published[self.token] = self


_published: WeakValueDictionary[str, Published] = WeakValueDictionary()


def routes() -> list[Route]:
    """`base` is whatever folder the app is hosted under."""
    return [
        Route("/{base:path}gbviz/scenes", _scenes, methods=["POST"]),
        Route("/{base:path}gbviz/files-{version}/{name}", _file),
    ]


@cache
def files_folder() -> str:
    """Named after the content, so that browsers may keep the files for good."""
    content = repr(sorted(_own_files().items())) + version("plotly")
    return f"gbviz/files-{hashlib.sha256(content.encode()).hexdigest()[:12]}"


@cache
def _own_files() -> dict[str, str]:
    own = {file.name: file.read_text("utf-8") for file in (files(__package__) / "assets").iterdir()}
    return player_files.modules() | own | {"app.css": player_files.stylesheet() + own["app.css"]}


@cache
def _packed(name: str) -> bytes:
    content = player_files.plotly_script() if name == "plotly.js" else _own_files()[name].encode()
    return gzip.compress(content, 4)


def _file(request: Request) -> Response:
    name = request.path_params["name"]
    if name != "plotly.js" and name not in _own_files():
        return Response(status_code=404)
    kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
    headers = {"Content-Encoding": "gzip", "Cache-Control": "max-age=31536000, immutable"}
    return Response(_packed(name), headers=headers, media_type=kind)


async def _scenes(request: Request) -> Response:
    try:
        if int(request.headers["content-length"]) > _MOST_REQUEST_BYTES:
            return Response(status_code=413)
        asked = orjson.loads(await request.body())
        if (published := _published.get(asked["token"])) is None:
            return Response(status_code=410)
        deck = published.deck
        places = [Place.within(deck, text) for text in asked["places"][:_MOST_PLACES]]
        follow = None if asked["follow"] is None else int(asked["follow"])
    except (LookupError, ValueError, TypeError, AttributeError):
        return Response(status_code=404)
    if touch := published.touch():  # stepping needs no rerun, and must not count as idling
        touch()
    scenes = await run_in_threadpool(lambda: [scene_json(deck.scene(p, follow)) for p in places])
    return Response(dumps(scenes), media_type="application/json")
