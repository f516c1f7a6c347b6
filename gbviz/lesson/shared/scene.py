"""What the player shows. `str` fields are plain text; `Html` is already escaped."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from gbviz.render.controls import Button
from gbviz.render.figure import Figure
from gbviz.render.markup import NOTHING, Html


class Note(NamedTuple):
    """A remark beside the main thread."""

    title: str
    text: str
    action: Button | None = None
    is_term: bool = False


@dataclass(frozen=True)
class Scene:
    heading: str
    sentence: str
    make_question: "Callable[[], Scene] | None" = None
    link: Button | None = None
    formula: Html = NOTHING
    fold: Note | None = None  # the formula stays behind its title until that is pressed
    row_formulas: Mapping[int, Html] = field(default_factory=dict)  # shown while following a row
    table: Html = NOTHING
    tree: Html = NOTHING
    figures: Sequence[Figure] = ()
    notes: Sequence[Note] = ()
    tabs: Html = NOTHING  # in place of the deck's chapters
    controls: Html = NOTHING
    algorithm: Html = NOTHING  # for a panel that is closed at first
    teacher: Html = NOTHING  # a teacher's own notes, and the fields to write them in
    layout: str = ""  # words that name a grid in the player's CSS
    has_every_row: bool = True  # if not, following another row needs a new scene

    @cached_property
    def question(self) -> "Scene | None":
        """What Ask first shows before this one. It is made on demand, as few visitors see it."""
        return self.make_question() if self.make_question else None


class Phase(NamedTuple):
    key: str
    label: str
    steps: int
    folded: int = 0  # Next skips this many steps at its end, until the learner opens one
    leads_out: bool = False  # Next presses its scene's button, even if that has yet to be drawn


class Chapter(NamedTuple):
    key: str  # "tree-3": a kind, and a number if there are several of that kind
    label: str
    joiner: str  # written before the label, to make the chapters read as a sum
    phases: Sequence[Phase]


class Place(NamedTuple):
    """A step, named so that it can be found again after an edit."""

    chapter: str
    phase: str
    step: int = 0

    def __str__(self) -> str:
        return f"{self.chapter}/{self.phase}/{self.step}"

    @classmethod
    def nearest(cls, deck: "Deck", text: str) -> "Place":
        """The place that `text` names or, if an edit has removed it, the closest that is left."""
        return cls.nearest_among(deck.chapters, text)

    @classmethod
    def nearest_among(cls, chapters: Sequence[Chapter], text: str) -> "Place":
        key, phase_key, step = [*text.split("/"), "", ""][:3]
        kind = key.partition("-")[0]
        of_kind = [each for each in chapters if each.key.partition("-")[0] == kind]
        closest = of_kind[-1] if of_kind else chapters[0]
        chapter = next((each for each in of_kind if each.key == key), closest)
        phase = next((each for each in chapter.phases if each.key == phase_key), None)
        if phase is None:
            return cls(chapter.key, chapter.phases[0].key)
        wanted = int(step[:9]) if step.isdecimal() else 0
        return cls(chapter.key, phase.key, min(wanted, phase.steps - 1))


class Deck(Protocol):
    """A run of scenes, each made when it is asked for."""

    @property
    def chapters(self) -> Sequence[Chapter]: ...

    def scene(self, place: Place, follow: int | None = None) -> Scene: ...


def places(deck: Deck) -> list[Place]:
    return [
        Place(chapter.key, phase.key, index)
        for chapter in deck.chapters
        for phase in chapter.phases
        for index in range(phase.steps)
    ]
