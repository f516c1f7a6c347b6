"""Why each step is as it is, on the learner's own table."""

import json

from gbviz.data.workspace import Node, OwnSplit
from gbviz.lesson.story import Story
from gbviz.lesson.why.deck import Why
from gbviz.ui.actions import common_actions
from gbviz.ui.session import current
from gbviz.ui.sidebar import sidebar
from gbviz.ui.stage import show_deck
from gbviz.ui.weights import why_bytes

session = current()
asked, leaf = session.viewpoint.node, session.viewpoint.leaf


def ask_about_tree(field: list[str]) -> None:
    moments = Story(session.run()).moments()
    moment = moments[min(int(field[1]), len(moments) - 1)]
    session.look(node=Node(moment.round, moment.output, ""), leaf=None)


def choose(choice: str) -> None:
    node, *question = json.loads(choice)
    own = OwnSplit(*question) if question else None
    session.change(lambda workspace: workspace.with_own_split(Node.parse(node), own))


sidebar(session)
show_deck(
    session,
    ("why", session.workspace, asked, leaf),
    lambda progress: Why(session.run(progress), asked, leaf),
    {
        **common_actions(session),
        "node": lambda node: session.look(node=Node.parse(node)),
        "leaf": lambda node: session.look(leaf=Node.parse(node).path),
        "tree": ask_about_tree,
        "choose": choose,
    },
    pace=6000,
    weigh=lambda: why_bytes(session.run()),
)
