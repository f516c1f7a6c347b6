"""Step through gradient boosting on the table in the sidebar."""

from dataclasses import replace

from gbviz.lesson.walkthrough import Walkthrough
from gbviz.ui.actions import common_actions
from gbviz.ui.session import current
from gbviz.ui.sidebar import sidebar
from gbviz.ui.stage import show_deck

session = current()
workspace = session.workspace


def describe_newcomer(field: list[str]) -> None:
    name, text = field
    session.change(lambda old: replace(old, newcomer={**old.newcomer, name: text}))


sidebar(session)
show_deck(
    session,
    ("walkthrough", workspace),
    lambda progress: Walkthrough(session.run(progress), workspace.newcomer, workspace.row_noun),
    {"newcomer": describe_newcomer, **common_actions(session)},
)
