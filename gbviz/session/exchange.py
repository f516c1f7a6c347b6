"""A session as JSON, for the script in the browser. It is the same through every host."""

import msgspec

from gbviz.data.sheet import id_runs
from gbviz.lesson.shared.scene import Place
from gbviz.render.control_sets import html_of
from gbviz.render.figure import Json
from gbviz.render.panels import Text, column
from gbviz.session.action import Action
from gbviz.session.autosave import Saved
from gbviz.session.progress import Entries
from gbviz.session.session import Panels, Session
from gbviz.session.stage import Obstacle, Showing, Stage, scene_at
from gbviz.web.wire import dumps, outline

_MOST_PLACES = 32


class Request(msgspec.Struct):
    actions: list[Action] = []
    saved: Saved | None = None  # to begin a new session with
    progress: Entries | None = None  # if another tab has changed it
    held: frozenset[str] = frozenset()  # the keys of the records that the browser has
    deck: str = ""  # the id of the deck on its stage
    is_presenting: bool = False


class ScenesRequest(msgspec.Struct):
    deck: str
    places: list[str]
    follow: int | None
    with_questions: bool = False  # those of Ask first


def exchange(session: Session, request: Request) -> Json:
    """Apply the browser's actions, and give all that it draws and keeps."""
    if request.progress is not None:
        session.take_up(request.progress)
    session.work.present(request.is_presenting)
    session.apply(*request.actions)
    work, view = session.work, session.view()
    effects, work.effects = work.effects, []
    return {
        "page": work.page,
        "table": work.table.id,
        "rowIds": id_runs(work.workspace.sheet.row_ids),
        "message": work.message,
        "effects": [effect._asdict() for effect in effects],
        "panels": _panels_json(view.panels),
        "grid": view.grid and msgspec.to_builtins(view.grid, enc_hook=str),  # for its Html
        "stage": _stage_json(view.stage, request),
        "hasMore": view.has_more,
        "save": msgspec.to_builtins(session.autosave.save(work, request.held)),
    }


def scenes(stage: Stage, request: ScenesRequest) -> bytes | None:
    """None if the deck that they are asked of is no longer the one in view."""
    showing = stage.showing() if stage.deck_id == request.deck else None
    if not isinstance(showing, Showing):
        return None
    deck = showing.deck
    places = [Place.nearest(deck, text) for text in request.places[:_MOST_PLACES]]
    return dumps(
        [scene_at(deck, place, request.follow, request.with_questions) for place in places]
    )


def _panels_json(panels: Panels) -> Json:
    return {
        "picker": column(panels.picker),
        "sidebar": column(panels.sidebar),
        "main": column(panels.main),
        "dialog": html_of(*panels.dialog),
        "fitting": html_of(*panels.fitting),
    }


def _stage_json(showing: Showing | Obstacle | None, request: Request) -> Json | None:
    if showing is None:
        return None
    if isinstance(showing, Obstacle):
        return {"obstacle": Text([showing.reason], True, showing.offer).html()}
    stage = {**showing._asdict(), "deck": None, "place": str(showing.place)}
    if showing.id != request.deck:  # the scene in view comes along, which saves a round trip
        scene = scene_at(showing.deck, showing.place, showing.follow, request.is_presenting)
        stage["deck"] = {"chapters": outline(showing.deck.chapters), "scene": scene}
    return stage
