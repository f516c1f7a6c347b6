"""Where a visitor is in the course. It belongs to no table, and a browser's tabs share it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

import msgspec

from gbviz.lesson.concepts import CONCEPTS
from gbviz.lesson.learn.course import Course


class _Shared(msgspec.Struct):
    place: str
    finished: tuple[str, ...]
    answers: dict[str, int]


@dataclass(frozen=True)
class Studies:
    course: Course = field(default_factory=Course)
    place: str = ""
    loan: tuple[str, str] | None = None  # the ids of the table lent, and the one to go back to

    @property
    def shared(self) -> str:
        """As JSON. Empty until the course is begun."""
        shared = _Shared(self.place, self.course.finished, dict(self.course.answers))
        return msgspec.json.encode(shared).decode() if self.place or shared.answers else ""

    def with_shared(self, text: str, is_in_view: bool = False) -> "Studies":
        """A course that is in view stays on its screen, and only gains finished chapters."""
        shared = _Shared("", (), {})
        with suppress(ValueError):
            shared = msgspec.json.decode(text, type=_Shared)
        if is_in_view:
            finished = tuple(dict.fromkeys([*self.course.finished, *shared.finished]))
            return replace(self, course=replace(self.course, finished=finished))
        answers = {
            key: chosen
            for key, chosen in shared.answers.items()
            if key in CONCEPTS and chosen in range(len(CONCEPTS[key].options))
        }
        course = replace(self.course, finished=shared.finished, answers=answers)
        return replace(self, course=course, place=shared.place)
