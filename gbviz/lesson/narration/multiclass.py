"""Many classes: a score and a tree for each, and softmax to make probabilities of them."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.formatting import listing
from gbviz.lesson.link_formulas import softmax_formula
from gbviz.lesson.narration.base import OpeningStep, Verdict
from gbviz.lesson.narration.classes import Classes
from gbviz.lesson.overshoots import model_overshoot
from gbviz.lesson.step import Step
from gbviz.lesson.story import Moment
from gbviz.lesson.table import by_class, numbers
from gbviz.render.formula import (
    MOST_TERMS,
    Num,
    Word,
    equation,
    exact,
    ln,
    side_by_side,
    statement,
    total,
)
from gbviz.render.markup import Html


class Multiclass(Classes):
    score = "score"

    @property
    def _n_classes(self) -> int:
        return len(self.story.labels)

    def conventions(self, moment: Moment) -> dict[str, str]:
        return {"start": "Scores are the logs of the shares, centred on 0."}

    def score_name(self, output: int) -> str:
        return f"{self.story.class_names[output]} score"

    def opening(self) -> Sequence[OpeningStep]:
        if self.story.run.method.base_score is None:
            first = [OpeningStep("count", "Count", self._counts)]
            first.append(OpeningStep("scores", "Scores", self._first_scores))
        else:
            first = [OpeningStep("scores", "Scores", self._equal_scores)]
        return [*first, OpeningStep("softmax", "Softmax", self._first_softmax)]

    def conversion(self, moment: Moment) -> Callable[[], Step] | None:
        is_last = moment.output == self._n_classes - 1
        return partial(self._new_probabilities, moment) if is_last else None

    def residual_sentence(self, moment: Moment) -> str:
        name = self.story.class_names[moment.output]
        return (
            f"Each class gets a tree of its own. For this one, count {name} as 1 and every other class "
            f"as 0, then subtract the probability of {name} from the start of the round."
        )

    def leaf_sentence(self) -> str:
        return "Dividing by Σp(1 − p) turns residuals into a change of score."

    def verdict(self, scores: Floats) -> Verdict:
        story, p = self.story, self.story.run.predictions(scores[None, :])[0]
        order = np.argsort(-p, kind="stable").tolist()
        chances = listing([f"{story.class_names[k]} {story.show(p[k])}" for k in order], 4)
        tie = " They tie, so the first is taken." if p[order[0]] == p[order[1]] else ""
        return Verdict(
            f"{story.run.data.target}: {story.class_names[order[0]]}",
            f"Softmax turns the scores into probabilities: {chances}. The likeliest class wins.{tie}",
            self.softmax_formula(scores, p, order[0]),
            "softmax",
            order[0],
        )

    def softmax_formula(self, scores: Floats, p: Floats, k: int, row: str = "") -> Html:
        name = Word(f"p({self.story.labels[k]})", row)
        one = softmax_formula(name, scores, k, p[k], self.story.digits)
        if len(p) > MOST_TERMS or self.story.run.settings.decimals is not None:
            return one
        everything = total([Num(each) for each in p])
        return side_by_side(
            one, equation(Word("all"), worked=everything, result=p.sum(), digits=self.story.digits)
        )

    def _counts(self) -> Step:
        story, counts = self.story, np.bincount(self.story.classes)
        tally = listing(
            [f"{name} in {n:,}" for name, n in zip(story.class_names, counts, strict=True)], 4
        )
        return Step(
            heading=f"Count the {self._n_classes} classes: {tally}",
            question="What share of the rows does each class have?",
            sentence=(
                f"The goal is to predict {story.run.data.target}. The model keeps a score for "
                "each class, and they start from these counts."
            ),
            formula=side_by_side(
                *(
                    equation(
                        Word("share", label),
                        worked=exact(n) / exact(counts.sum()),
                        result=n / counts.sum(),
                        digits=3,
                    )
                    for label, n in zip(story.labels[:3], counts, strict=False)
                )
            ),
            features=range(len(story.run.data.features)),
            term="score",
        )

    def _first_scores(self) -> Step:
        story, counts = self.story, np.bincount(self.story.classes)
        mean = np.log(counts / counts.sum()).mean()

        def formula(i: int) -> Html:
            k = story.output_of(i)
            return equation(
                Word(self.score_name(k)),
                ln(Word("share")) - Word("mean of the logs"),
                worked=ln(exact(counts[k]) / exact(counts.sum())) - Num(mean),
                result=story.run.start[k],
                digits=story.digits,
            )

        return Step(
            heading="The first guess: a score for each class",
            question="What score does each class start with?",
            sentence=(
                "Each is the natural log of the class's share. Only their differences matter, so the "
                "mean of the logs is taken off to centre them on 0."
            ),
            row_formula=formula,
            columns=by_class(self.story, "{} score", story.run.rounds[0].scores, is_new=True),
            tree="first leaf",
            term="score",
        )

    def _equal_scores(self) -> Step:
        start = self.story.run.start[0]
        return Step(
            heading=f"Every class starts with a score of {self.story.show(start)}",
            question="Where do the scores start?",
            sentence=f"The goal is to predict {self.story.run.data.target}. The base score is set, so "
            "no class is favoured.",
            formula=statement(Word("each score"), Num(start), digits=self.story.digits),
            columns=by_class(self.story, "{} score", self.story.run.rounds[0].scores, is_new=True),
            tree="first leaf",
            term="score",
        )

    def _first_softmax(self) -> Step:
        return self._softmax(0, "Softmax makes probabilities that add up to 1", 0)

    def _new_probabilities(self, moment: Moment) -> Step:
        run = self.story.run
        right = int((run.verdicts(moment.after.predictions) == self.story.classes).sum())
        heading = (
            f"After round {moment.round}, {right:,} of {run.data.n_rows:,} rows are classified "
            "correctly"
        )
        return self._softmax(moment.round, heading, moment.output)

    def _softmax(self, number: int, heading: str, output: int) -> Step:
        story, run = self.story, self.story.run
        scores, p = run.rounds[number].scores, run.after(number).predictions
        ready = "Now that every class has had its tree, raise" if number else "Raise"
        return Step(
            heading=heading,
            question="What probabilities do these scores give?",
            sentence=f"{ready} e to each of a row's scores, and divide by the total. If one class "
            "rises, the others fall.",
            row_formula=lambda i: self.softmax_formula(
                scores[i], p[i], story.output_of(i), f"row {story.row(i)}"
            ),
            columns=[
                *by_class(self.story, "p({})", p, is_new=True),
                numbers("Sum", p.sum(axis=1), story.digits),
            ],
            charted=number,
            output=output,
            notes=model_overshoot(story, number - 1, number, self.loss) if number else [],
            term="softmax",
            link=Moment(story, max(1, number)).why("Why softmax?", "softmax/bars/0"),
        )
