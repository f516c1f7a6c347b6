"""What the links and buttons on a stage do, on whichever page they stand."""

from gbviz.data.workspace import Node
from gbviz.lesson.explore.deck import FIRST
from gbviz.lesson.explore.experiments import EXPERIMENTS
from gbviz.ui.components import Handlers
from gbviz.ui.session import Session


def common_actions(session: Session) -> Handlers:
    def explain(target: str) -> None:
        place, _, node = target.partition(" ")
        asked = Node.parse(node)
        if place.startswith("leaf"):
            session.look(node=asked._replace(path=""), leaf=asked.path)
        else:
            session.look(node=asked, leaf=None)
        session.jump("why", place)
        session.next_page = "why"

    def start_experiment(key: str) -> None:
        session.load(EXPERIMENTS[key].workspace, is_generated=True)
        session.viewpoint = EXPERIMENTS[key].viewpoint
        session.jump("explore", FIRST)
        session.next_page = "explore"

    def back(_: object) -> None:
        session.next_page = "walkthrough"

    return {
        "why": explain,
        "walkthrough": back,
        "experiment": start_experiment,
        "round": lambda _: session.change(lambda old: old.with_settings(decimals=1)),
        "unchoose": lambda node: session.change(
            lambda old: old.without_own_split(Node.parse(node))
        ),
    }
