"""What a site shows while Python loads: a new visitor's first pages, with their scenes."""

import base64
from itertools import islice

from gbviz.errors import InputError
from gbviz.lesson.scene import places
from gbviz.limits import MAX_EXPORT_STEPS
from gbviz.player.export import CHUNK, packed
from gbviz.player.wire import dumps, scene_json
from gbviz.session.action import Action
from gbviz.session.autosave import Saved
from gbviz.session.exchange import Request
from gbviz.session.stage import Obstacle
from gbviz.site.host import Host

_VIEW = "page", "table", "rowIds", "grid", "stage", "panels"


def preview_files(lesson_file: bytes, page: str) -> dict[str, bytes]:
    """By name, as assets/previews.js asks for them."""
    host = Host(lesson_file, lambda _: None)
    reply = host.sync(Request([Action("page", value=page)], Saved()))
    showing, files = host.session.stage.showing(), {}
    if isinstance(showing, Obstacle):
        raise InputError(showing.reason)
    if showing:
        reply["stage"]["id"] = f"preview of {page}"  # so that the same lesson gives the same files
        scenes = (scene_json(showing.deck.scene(place)) for place in places(showing.deck))
        for index, (_, chunk) in enumerate(packed(islice(scenes, MAX_EXPORT_STEPS))):
            files[f"{page}-{index}.bin"] = base64.b64decode(chunk)
    view = {key: reply[key] for key in _VIEW}
    return files | {f"{page}.json": dumps({"view": view, "chunks": len(files), "chunkSize": CHUNK})}
