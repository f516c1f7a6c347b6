"""The tables that a visitor has left, each with its edits."""

from dataclasses import replace
from weakref import WeakSet

from gbviz.data.examples import EXAMPLES, example
from gbviz.data.sheet import Sheet, unique_names
from gbviz.data.workspace import Workspace
from gbviz.ui.history import State

MOST_DRAFTS = 3  # besides the examples


class Drafts(dict[str, State]):
    """By title, the latest last."""

    def __init__(self) -> None:
        self.disposable: WeakSet[Sheet] = WeakSet()  # these can be made again, so need no draft

    def swap(self, leaving: State, arriving: Workspace) -> None:
        """One table joins the drafts, as another comes into use."""
        title = leaving.workspace.title
        is_untouched_example = title in EXAMPLES and leaving.workspace is example(title)
        self.pop(title, None)
        if leaving.workspace.sheet not in self.disposable and not is_untouched_example:
            self[title] = leaving
        for title in [t for t, draft in self.items() if _is_same_work(draft.workspace, arriving)]:
            del self[title]
        if arriving.title in self:  # a namesake must not take the draft's place
            name = unique_names([*{*self, *EXAMPLES}, arriving.title])[-1]
            self[name] = State(*(replace(each, title=name) for each in self.pop(arriving.title)))
        for title in [title for title in self if title not in EXAMPLES][:-MOST_DRAFTS]:
            del self[title]


def _is_same_work(one: Workspace, other: Workspace) -> bool:
    return vars(one) | {"title": ""} == vars(other) | {"title": ""}
