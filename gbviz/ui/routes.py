"""What the browser asks over HTTP: our files, and its session.

Steps, edits and sliders' moves come this way so that they never rerun a page or wait behind one.
"""

import gzip
import hashlib
import mimetypes
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from urllib.parse import quote

import msgspec
from anyio import to_thread
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from gbviz.client.files import served_by
from gbviz.errors import InputError
from gbviz.limits import MAX_TABLES_BYTES
from gbviz.player import files as player_files
from gbviz.player.wire import dumps
from gbviz.session import exchange
from gbviz.session.downloads import download
from gbviz.ui.visits import Visit, by_token

_JSON = "application/json"
_GONE, _STALE, _REFUSED = 410, 409, 422


def routes() -> list[Route]:
    """`base` is whatever folder the app is hosted under."""
    return [
        Route("/{base:path}gbviz/session/{call}", _call, methods=["POST"]),
        Route("/{base:path}gbviz/files-{version}/{name}", _file),
    ]


@cache
def files_folder() -> str:
    """Named after the content, so that browsers may keep the files for good."""
    content = repr(sorted(_own_files().items())) + version("plotly")
    return f"gbviz/files-{hashlib.sha256(content.encode()).hexdigest()[:12]}"


@cache
def _own_files() -> dict[str, str]:
    return served_by(__package__)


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


async def _call(request: Request) -> Response:
    call, length = request.path_params["call"], request.headers.get("content-length", "")
    if (visit := by_token.get(request.headers.get("x-session", ""))) is None:
        return Response(status_code=_GONE)
    if call == "progress":  # asked while a fit holds the session's lock
        return JSONResponse(visit.session.work.fitting)
    if call not in _CALLS or not length.isdecimal():
        return Response(status_code=404)
    if int(length) > MAX_TABLES_BYTES:
        return Response(status_code=413)
    try:
        return await to_thread.run_sync(_CALLS[call], visit, await request.body())
    except msgspec.DecodeError:
        return Response(status_code=400)


def _sync(visit: Visit, body: bytes) -> Response:
    request = msgspec.json.decode(body, type=exchange.Request)
    with visit.lock:
        if (reply := exchange.exchange(visit.session, request)) is None:
            return Response(status_code=_GONE)
        reply |= {"needsRerun": visit.needs_rerun, "controls": visit.instant_controls}
        return Response(dumps(reply), media_type=_JSON)


def _scenes(visit: Visit, body: bytes) -> Response:
    request = msgspec.json.decode(body, type=exchange.ScenesRequest)
    with visit.lock:
        showing = visit.session.stage.showing()
    scenes = exchange.scenes(showing, request)
    return Response(scenes, 200 if scenes else _STALE, media_type=_JSON)


def _download(visit: Visit, body: bytes) -> Response:
    try:
        with visit.lock:
            name, content = download(visit.session.work, msgspec.json.decode(body, type=str))
    except InputError as error:
        return Response(str(error), _REFUSED, media_type="text/plain")
    headers = {"X-File-Name": quote(name)}
    if isinstance(content, bytes):
        return Response(content, headers=headers)
    # Streamlit would compress each piece on the thread that serves everyone.
    return StreamingResponse(content, headers=headers | {"Content-Encoding": "identity"})


_CALLS: dict[str, Callable[[Visit, bytes], Response]] = {
    "sync": _sync,
    "scenes": _scenes,
    "download": _download,
}
