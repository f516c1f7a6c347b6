"""How far a learner has got in the course, and all that they have moved or answered."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from gbviz.engine.links import logistic
from gbviz.engine.measures.cross_validation import FOLDS
from gbviz.lesson.learn.tables import COUNTS, HOURS, MANY_TREES, USUAL_DAYS
from gbviz.lesson.shared.concepts import CONCEPTS, concept_scene
from gbviz.lesson.shared.scene import Scene
from gbviz.render.control_sets import html_of
from gbviz.render.controls import Button, Look, Slider
from gbviz.render.markup import Html


class Dial(NamedTuple):
    """A number that a slider sets, or a drag across a chart."""

    label: str
    low: float
    high: float
    step: float
    start: float
    is_upright: bool = False  # whether a drag sets it by height

    def nearest(self, value: float) -> float:
        steps = round((min(max(value, self.low), self.high) - self.low) / self.step)
        return round(self.low + steps * self.step, 6)


PARK_TREES, BAGS = 40, 30
DIALS = {
    "guess": Dial("Your guess", 0, 100, 1, 20, is_upright=True),
    "hour": Dial("Hour", HOURS[0], HOURS[-1], 1, 13),
    "trees": Dial("Trees", 0, PARK_TREES, 1, 1),
    "height": Dial("People", 0, 100, 1, 0, is_upright=True),
    "threshold": Dial("Threshold", HOURS[0] + 0.5, HOURS[-1] - 0.5, 1, 15.5),
    "leaves": Dial("Leaves", 2, 6, 1, 2),
    "rate": Dial("Learning rate", 0.05, 1, 0.05, 0.5),
    "slow rate": Dial("Learning rate", 0.02, 1, 0.02, 1),
    "exam trees": Dial("Trees", 0, 20, 1, 0),
    "probability": Dial("Probability", 0.01, 0.99, 0.01, 0.75),
    "odds": Dial("Odds", 0, 10, 0.1, 3),
    "log-odds": Dial("Log-odds", -4, 4, 0.1, 0),
    "start": Dial("Start at", 0.05, 0.95, 0.05, 0.5),
    "score": Dial("Start at log-odds", -4, 4, 0.1, 0),
    "noisy trees": Dial("Trees", 0, MANY_TREES, 1, 5),
    "days": Dial("Days", 0, 99, 1, USUAL_DAYS + 1),
    "line": Dial("Line", 0, 4, 1, 0),
    "prediction": Dial("Prediction", 20, 100, 1, 47),
    "loss": Dial("Loss", 0, 2, 1, 0),
    "outlier": Dial("People at the concert", 0, 300, 2, 220, is_upright=True),
    "part": Dial("Part", 0, 2, 1, 2),
    "lambda": Dial("λ", 0, 20, 1, 0),
    # Part 2
    "boxes": Dial("Leaves", 2, 12, 1, 5),
    "stumps": Dial("Stumps", 1, 30, 1, 1),
    "depth": Dial("Depth", 1, 3, 1, 1),
    "tree size": Dial("Leaves", 2, 14, 1, 2),
    "samples": Dial("Samples", 1, 12, 1, 4),
    "draw": Dial("Sample", 0, BAGS - 1, 1, 0),
    "bags": Dial("Trees", 1, BAGS, 1, 1),
    "features": Dial("Features at each split", 1, 6, 1, 6),
    "many trees": Dial("Trees", 1, 120, 1, 15),
    "stump": Dial("Stump", 1, 10, 1, 1),
    "voters": Dial("Stumps", 1, 60, 1, 3),
    "margin": Dial("Score", -3, 3, 0.1, 0),
    "fold": Dial("Fold", 1, FOLDS, 1, 1),
    "which rate": Dial("Rate", 0, 3, 1, 3),
    "brake": Dial("Setting", 0, 2, 1, 0),
    "tries": Dial("Tries", 1, 40, 1, 10),
    "advice": Dial("Step", 0, 5, 1, 0),
    "penalty": Dial("λ", 0, 5, 0.5, 0),
    "bins": Dial("Bins", 2, 32, 1, 4),
    "grown leaves": Dial("Leaves", 2, 8, 1, 6),
    "levels": Dial("Depth", 1, 4, 1, 2),
    "customer": Dial("Row", 1, 7, 1, 3),
}
# These are the one probability on other scales.
_TO_PROBABILITY: dict[str, Callable[[float], float]] = {
    "odds": lambda odds: odds / (1 + odds),
    "log-odds": lambda score: float(logistic(np.array(score))),
}


@dataclass(frozen=True)
class Course:
    dials: Mapping[str, float] = field(default_factory=dict)
    counts: tuple[float, ...] = COUNTS  # of people in the park, after any dragging
    answers: Mapping[str, int] = field(default_factory=dict)  # the option chosen, by question
    finished: tuple[str, ...] = ()  # the chapters whose last screen has been reached
    is_presented: bool = False
    changed_cakes: tuple[int, ...] = ()  # those that now have the other result

    def __getitem__(self, dial: str) -> float:
        if dial == "height":
            return self.counts[HOURS.index(int(self["hour"]))]
        return self.dials.get(dial, DIALS[dial].start)

    def slider(self, dial: str, label: str = "") -> Html:
        own_label, low, high, step, *_ = DIALS[dial]
        return Slider(
            label or own_label, self[dial], "dial", dial, low=low, high=high, step=step
        ).html()

    def choices(self, dial: str, labels: Iterable[str]) -> Html:
        """A button for each of its values, which count from 0."""
        buttons = (
            Button(label, "dial", str(index), subject=dial, is_current=index == self[dial])
            for index, label in enumerate(labels)
        )
        return html_of(*buttons)

    def one_more(self, dial: str, label: str) -> Html:
        """A button that raises it by one, until it is at its highest and starts again."""
        is_at_the_end = self[dial] >= DIALS[dial].high
        label = "Start again" if is_at_the_end else label
        return self.another(dial, label, look="primary")

    def another(self, dial: str, label: str, look: Look = "secondary") -> Html:
        """A button that goes round its values."""
        _, low, high, *_ = DIALS[dial]
        then = self[dial] + 1 if self[dial] < high else low
        return Button(label, "dial", f"{then:g}", subject=dial, look=look, repeats=True).html()

    def question(self, key: str) -> Scene:
        return concept_scene(CONCEPTS[key], self.answers.get(key), next_answers=self.is_presented)

    def with_dial(self, dial: str, value: float) -> "Course":
        value = DIALS[dial].nearest(value)
        if dial == "height":
            heights = zip(HOURS, self.counts, strict=True)
            counts = tuple(value if hour == self["hour"] else old for hour, old in heights)
            return replace(self, counts=counts)
        if dial in _TO_PROBABILITY:
            dial, value = "probability", max(0.01, _TO_PROBABILITY[dial](value))
        return replace(self, dials={**self.dials, dial: value})

    def with_cake_changed(self, cake: int) -> "Course":
        return replace(self, changed_cakes=tuple(sorted({*self.changed_cakes} ^ {cake})))

    def dragged(self, dial: str, x: float, y: float, start_x: float) -> "Course":
        """A drag of the height takes hold of the point nearest to where it began."""
        course = self.with_dial("hour", start_x) if dial == "height" else self
        return course.with_dial(dial, y if DIALS[dial].is_upright else x)
