"""A session as JSON, for the script in the browser. It is the same through every host."""

import msgspec

from gbviz.data.sheet import id_runs
from gbviz.lesson.scene import Place
from gbviz.player.wire import dumps, outline, scene_json
from gbviz.render.controls import button
from gbviz.render.figure import Json
from gbviz.render.messages import message_html
from gbviz.session.action import Action
from gbviz.session.autosave import Saved
from gbviz.session.session import Session
from gbviz.session.stage import Obstacle, Showing, scene_at

_MOST_PLACES = 32


class Request(msgspec.Struct):
    actions: list[Action] = []
    saved: Saved | None = None  # with the first request to a session
    held: frozenset[str] = frozenset()  # the keys of the records that the browser has
    deck: str = ""  # the id of the deck on its stage


class ScenesRequest(msgspec.Struct):
    deck: str
    places: list[str]
    follow: int | None


def exchange(session: Session, request: Request) -> Json | None:
    """Apply the browser's actions, and give all that it draws and keeps. None before a restore."""
    if request.saved:
        session.restore(request.saved, *request.actions)
    elif session.is_restored:
        session.apply(*request.actions)
    else:
        return None
    work, grid = session.work, session.grid()
    effects, work.effects = work.effects, []
    return {
        "revision": session.revision,
        "page": work.page,
        "table": work.table.id,
        "rowIds": id_runs(work.workspace.sheet.row_ids),
        "message": work.message,
        "effects": [effect._asdict() for effect in effects],
        "grid": grid and grid._asdict(),
        "stage": _stage_json(session.stage.showing(), request.deck),
        "save": msgspec.to_builtins(session.autosave.save(work, request.held)),
    }


def scenes(showing: Showing | Obstacle | None, request: ScenesRequest) -> bytes | None:
    """None if the deck that they are asked of is no longer the one in view."""
    if not isinstance(showing, Showing) or showing.id != request.deck:
        return None
    deck = showing.deck
    places = [Place.nearest(deck, text) for text in request.places[:_MOST_PLACES]]
    return dumps([scene_json(scene_at(deck, place, request.follow)) for place in places])


def _stage_json(showing: Showing | Obstacle | None, deck_on_stage: str) -> Json | None:
    if showing is None:
        return None
    if isinstance(showing, Obstacle):
        offer = button(showing.offer) if showing.offer else ""
        return {"obstacle": message_html([showing.reason], is_problem=True, ending=offer)}
    stage = {**showing._asdict(), "deck": None, "place": str(showing.place)}
    if showing.id != deck_on_stage:  # the scene in view comes along, which saves a round trip
        scene = scene_json(scene_at(showing.deck, showing.place, showing.follow))
        stage["deck"] = {"chapters": outline(showing.deck.chapters), "scene": scene}
    return stage
