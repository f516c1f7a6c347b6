"""Work that takes many fits. It is done a little at a time, and can be shown before it ends."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import Self

import numpy as np

from gbviz.data.sampling import stratified
from gbviz.engine.dataset import Dataset
from gbviz.engine.settings import Settings
from gbviz.errors import InputError
from gbviz.lesson.explore.holding_out import FEWEST_OF_A_CLASS
from gbviz.lesson.shared.scene import Note, Scene

MOST_ROWS = 1000


class Study(ABC):
    def __init__(self, data: Dataset, settings: Settings) -> None:
        self.data = _sampled(data, settings.seed)
        self.settings = settings
        self._all_rows = data.n_rows
        self.slices = 0
        self.is_done = self.is_stopped = False
        self.refusal = ""

    @property
    def is_running(self) -> bool:
        return not (self.is_done or self.is_stopped)

    def advance(self, seconds: float = math.inf) -> Self:
        if not self.is_running:
            return self
        deadline = time.monotonic() + seconds
        self.slices += 1
        try:
            self.is_done = not any(time.monotonic() > deadline for _ in self._under_way)
        except InputError as error:  # one of the fits is over a limit
            self.is_stopped, self.refusal = True, str(error)
        return self

    @abstractmethod
    def scene(self) -> Scene:
        """What is known so far."""

    @abstractmethod
    def _work(self) -> Iterator[object]:
        """It yields after each tree, where it can be interrupted."""

    @cached_property
    def _under_way(self) -> Iterator[object]:
        return self._work()

    def _about_the_sample(self) -> list[Note]:
        if self.data.n_rows == self._all_rows:
            return []
        text = f"This uses {self.data.n_rows:,} of the {self._all_rows:,} rows, to be quick."
        return [Note("A sample", f"{text} All of them may favour larger trees.", is_term=True)]


def _sampled(data: Dataset, seed: int) -> Dataset:
    """A rare class keeps enough rows to learn from some and test on others."""
    if data.n_rows <= MOST_ROWS:
        return data
    classes = data.observed_classes
    rows = stratified(classes, MOST_ROWS, seed, stream=MOST_ROWS)
    for rare in np.flatnonzero(np.bincount(classes[rows]) < FEWEST_OF_A_CLASS):
        rows = np.union1d(rows, np.flatnonzero(classes == rare)[:FEWEST_OF_A_CLASS])
    return data.take(rows)
