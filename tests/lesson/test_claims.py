"""What the Walkthrough says in words, checked against the table and the scores alone."""

import re
from collections import Counter

import numpy as np
import pytest

from gbviz.workspace.examples import example
from tests.helpers import scenes, walkthrough
from tests.lesson.test_mixes import mix

ROWS = r"([Rr]ows? \d+(?:(?:, | and )\d+)*|\d+ rows)"


class Facts:
    """One tree's situation, worked out afresh. No rounding, and every row drawn."""

    def __init__(self, run, place):
        number, output = re.match(r"tree-(\d+)(?:\.(\d+))?", place).groups()
        self.run, self.k, self.y = run, int(output or 1) - 1, run.data.y
        self.old, self.new = (run.rounds[int(number) + i].scores for i in (-1, 0))
        self.tree = run.rounds[int(number)].trees[self.k]
        self.before, self.after = self.predict(self.old), self.predict(self.new)
        errors = self.errors = (self.y - self.before)[:, self.k]
        cap = np.quantile(abs(errors), 0.9, method="inverted_cdf")
        self.residuals = {
            "absolute_error": np.where(errors >= -1e-12, 1, -1),
            "huber": errors.clip(-cap, cap),
        }.get(run.settings.loss, errors)

    def predict(self, scores):
        if self.run.data.task == "regression":
            return scores
        both = np.hstack([scores, 0 * scores]) if scores.shape[1] == 1 else scores
        powers = np.exp(both - both.max(axis=1, keepdims=True))
        return (powers / powers.sum(axis=1, keepdims=True))[:, : scores.shape[1]]

    def gain(self, here, yes):
        """−∞ for a split that the settings forbid."""
        settings, p, cover, penalty = self.run.settings, self.before[:, self.k], 1.0 * here, 0
        sides = [here & yes, here & ~yes]
        if min(side.sum() for side in sides) < settings.min_leaf_rows:
            return -np.inf
        if settings.method == "xgboost":
            penalty = settings.reg_lambda
            if self.run.data.task != "regression":
                cover = p * (1 - p) * min(2, self.y.shape[1])
            if min(cover[side].sum() for side in sides) < settings.min_cover - 1e-9:
                return -np.inf
        a, b, c = (
            self.residuals[s].sum() ** 2 / (cover[s].sum() + penalty) for s in [*sides, here]
        )
        return a + b - c

    def every_answer(self):
        for feature, x in zip(self.run.data.features, self.run.data.x, strict=True):
            yield np.isnan(x)
            for value in np.unique(x[~np.isnan(x)]):
                yes = x == value if feature.is_category else x <= value
                yield from (yes, yes | np.isnan(x))


def names(text, rows):
    said = [int(n) for n in re.findall(r"\d+", text)]
    return said == ([rows.sum()] if text[0].isdigit() else list(np.flatnonzero(rows) + 1))


def best_split(facts, place, yes_rows, no_rows):
    grown = facts.tree.unpruned or facts.tree
    path = list(grown.shape.splits)[int(place.rpartition("/")[2])]
    here, yes = grown.rows_under(path), grown.rows_under(path + "L")
    best = max(facts.gain(here, answer) for answer in facts.every_answer())
    is_best = facts.gain(here, yes) == pytest.approx(best, rel=1e-6, abs=1e-9)
    return is_best and names(yes_rows, yes) and names(no_rows, here & ~yes)


def moves(facts, _, rows, way):
    return names(rows, np.sign(facts.new - facts.old)[:, facts.k] == (1 if way == "up" else -1))


def furthest(facts, _, row):
    return abs(facts.errors[int(row) - 1]) == pytest.approx(abs(facts.errors).max())


def classified(facts, _, right):
    p, y = facts.after, facts.y
    is_right = (p >= 0.5) == y if y.shape[1] == 1 else p.argmax(axis=1) == y.argmax(axis=1)
    return is_right.sum() == int(right)


def got_worse(facts, _, rows):
    return names(rows, abs(facts.y - facts.after)[:, 0] - abs(facts.errors) >= 0.001)


def capped(facts, _, rows):
    return names(rows, ~np.isclose(facts.errors, facts.residuals))


CLAIMS = {
    rf"(?:better|gains more)\. It is yes for {ROWS}, and no for {ROWS}": best_split,
    rf"{ROWS} goe?s? (up|down)": moves,
    r"No row is further off than row (\d+)": furthest,
    r"(\d+) of (?:the )?\d+ rows (?:are classified )?correctly": classified,
    rf"{ROWS} got worse": got_worse,
    rf"That caps {ROWS}": capped,
}


def test_every_claim_about_a_tree_holds_over_seeded_mixes():
    checked = Counter()
    for seed, workspace in enumerate([*map(mix, range(60)), example("A wild value (Huber)")]):
        lesson = walkthrough(workspace.with_settings(decimals=None, subsample=1, n_trees=2))
        for place, scene in scenes(lesson).items():
            said = " | ".join([scene.heading, scene.sentence, *(n.title for n in scene.notes)])
            for pattern, holds in CLAIMS.items():
                for claim in re.finditer(pattern, said) if place.startswith("tree-") else []:
                    facts = Facts(lesson.story.run, place)
                    assert holds(facts, place, *claim.groups()), (seed, place, claim[0])
                    checked[holds] += 1
    assert set(checked) == set(CLAIMS.values())
