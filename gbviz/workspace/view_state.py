"""What a user is looking at on the Explore, Why and Practice pages."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gbviz.workspace.workspace import Node, Workspace

HOLD_OUTS = (20, 30, 50)
_FIRST_ROOT = Node(1, 0, "")


class Exercise(NamedTuple):
    """Names one practice problem, the same for everyone."""

    skill: str = "round"
    number: int = 0
    is_own_table: bool = False


@dataclass(frozen=True)
class ViewState:
    view: str = "map"
    axes: tuple[str, ...] = ()  # the map's columns; by default the two most important
    pen: int = 1  # the class that a click on the map adds
    holdout: int = 30  # percent
    pinned: Workspace | None = None
    node: Node = _FIRST_ROOT  # the Why page explains this node's tree, and its split
    leaf: str | None = None  # and the leaf of that tree with this path
    exercise: Exercise = field(default_factory=Exercise)
