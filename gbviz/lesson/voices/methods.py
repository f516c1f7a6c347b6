"""The wording that depends on how trees are grown."""

from dataclasses import dataclass

from gbviz.engine.arrays import Mask
from gbviz.engine.methods import NO_COVER, XGBoost
from gbviz.engine.rounding import clean_sum
from gbviz.formatting import number
from gbviz.lesson.formula import Num, Term, Word, equation, exact, squared
from gbviz.lesson.glossary import TERMS
from gbviz.lesson.scene import Html, Note
from gbviz.lesson.story import Moment, Story


@dataclass(frozen=True)
class ClassicWording:
    story: Story
    curvature: str  # what the task divides a leaf's residuals by

    prunes = False
    takes_base_score = False
    split_columns = 1  # how many of a leaf's columns a gain is worked out from
    penalty_remark = ""
    unknown = "γ"  # a leaf's output, while it is being derived
    tie_rule = "We take the first column, then its first question."
    leaf_remark = ""

    @property
    def gain_note(self) -> Note:
        return Note("Gain", f"{TERMS['gain']} S is their sum, and n their number.", is_term=True)

    @property
    def givens(self) -> str:
        """What someone working by hand must be told."""
        return ""

    @property
    def gain_hint(self) -> str:
        return "For each side, square the sum of its residuals and divide by its number of rows."

    def split_reason(self, moment: Moment, among: str, here: Mask, yes: Mask) -> str:
        return f"No other question groups the residuals of {among} better."

    def gain_formula(self, moment: Moment, here: Mask, yes: Mask, gain: float) -> Html:
        a, b, c = (self._part(moment, rows) for rows in (yes, here & ~yes, here))
        digits = max(3, self.story.digits)
        return equation(
            Word("gain"), self._gain_rule(), worked=a + b - c, result=gain, digits=digits
        )

    def with_penalty(self, curvature: Term, is_worked: bool = True) -> Term:
        return curvature

    def _gain_rule(self) -> Term:
        yes, no, both = (Word("S", side, "2") / Word("n", side) for side in ("yes", "no", ""))
        return yes + no - both

    def _part(self, moment: Moment, rows: Mask) -> Term:
        return squared(Num(clean_sum(moment.residuals[rows]))) / exact(int(rows.sum()))


class XGBoostWording(ClassicWording):
    prunes = True
    takes_base_score = True
    split_columns = 2
    penalty_remark = " XGBoost adds ½λw², a price on long steps."
    unknown = "w"  # here γ is the price of a split
    tie_rule = "XGBoost takes the first column, then its last question."
    leaf_remark = " Adding λ shrinks it, most of all in a small leaf."

    @property
    def gain_note(self) -> Note:
        text = (
            f"A node's is (Σ r)² / (cover + λ), where its cover is {self.curvature}. "
            "It is large when the residuals do not cancel out."
        )
        return Note("Similarity", text, is_term=True)

    @property
    def givens(self) -> str:
        return f"Use XGBoost, with λ = {number(self.story.run.settings.reg_lambda, None)}."

    @property
    def gain_hint(self) -> str:
        return f"Each side's similarity is (Σ r)² / ({self.curvature} + λ)."

    def split_reason(self, moment: Moment, among: str, here: Mask, yes: Mask) -> str:
        rule = XGBoost(moment.run.settings, 1)
        a, b, c = (
            number(
                float(
                    rule.similarity(clean_sum(moment.residuals[rows]), moment.hessians[rows].sum())
                )
            )
            for rows in (here, yes, here & ~yes)
        )
        return f"It turns a similarity of {a} into {b} and {c}, and no question gains more."

    def with_penalty(self, curvature: Term, is_worked: bool = True) -> Term:
        return curvature + (exact(self.story.run.settings.reg_lambda) if is_worked else Word("λ"))

    def _gain_rule(self) -> Term:
        return Word("similarity", "yes") + Word("similarity", "no") - Word("similarity")

    def _part(self, moment: Moment, rows: Mask) -> Term:
        if moment.hessians[rows].sum() + self.story.run.settings.reg_lambda < NO_COVER:
            return exact(0)
        cover = self.with_penalty(Num(moment.hessians[rows].sum()))
        return squared(Num(clean_sum(moment.residuals[rows]))) / cover


METHODS = {"classic": ClassicWording, "xgboost": XGBoostWording}
