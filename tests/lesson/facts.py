"""What is true of one tree, worked out from the table and the scores alone."""

import re

import numpy as np

ROWS = r"([Rr]ows? \d+(?:(?:, | and )\d+)*|\d+ rows)"


class Facts:
    def __init__(self, run, number, output):
        self.run, self.k, self.y = run, output, run.data.y
        self.old, self.new = (run.rounds[number + i].scores for i in (-1, 0))
        self.tree, drawn = run.rounds[number].trees[output], run.rounds[number].drawn
        self.drawn = np.ones(len(self.y), bool) if drawn is None else drawn
        self.before, self.after = (self.rounded(self.predict(s)) for s in (self.old, self.new))
        errors = (self.y - self.before)[:, output]
        self.cap = np.quantile(abs(errors), 0.9, method="inverted_cdf")
        residuals = {
            "absolute_error": np.where(errors >= -1e-12, 1, -1),
            "huber": errors.clip(-self.cap, self.cap),
        }.get(run.settings.loss, errors)
        self.errors, self.residuals = self.rounded(errors), self.rounded(residuals)

    @classmethod
    def at(cls, run, place):
        number, output = re.match(r"tree-(\d+)(?:\.(\d+))?", place).groups()
        return cls(run, int(number), int(output or 1) - 1)

    def rounded(self, values):
        if (decimals := self.run.settings.decimals) is None:
            return values
        return np.round(values + np.sign(values) * 1e-11, decimals)

    def losses(self, scores):
        """Each row's."""
        if self.run.data.task != "regression":
            both, y = with_both_classes(scores, 0), with_both_classes(self.y, 1 - self.y)
            return np.logaddexp.reduce(both - (both * y).sum(axis=1, keepdims=True), axis=1)
        size = abs(self.y - scores)[:, 0]
        return {
            "absolute_error": size,
            "huber": np.where(size <= self.cap, size**2 / 2, self.cap * (size - self.cap / 2)),
        }.get(self.run.settings.loss, size**2 / 2)

    def loss_after(self, step, rows):
        return self.losses(self.old + step * (np.arange(self.y.shape[1]) == self.k))[rows].sum()

    def predict(self, scores):
        if self.run.data.task == "regression":
            return scores
        both = with_both_classes(scores, 0)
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
            self.residuals[s].sum() ** 2 / size if (size := cover[s].sum() + penalty) > 1e-12 else 0
            for s in [*sides, here]
        )
        return a + b - c

    def every_answer(self):
        for feature, x in zip(self.run.data.features, self.run.data.x, strict=True):
            yield np.isnan(x)
            for value in np.unique(x[~np.isnan(x)]):
                yes = x == value if feature.is_category else x <= value
                yield from (yes, yes | np.isnan(x))


def with_both_classes(values, other):
    return np.hstack([values, other + 0 * values]) if values.shape[1] == 1 else values


def names(text, rows):
    said = [int(n) for n in re.findall(r"\d+", text)]
    return said == ([rows.sum()] if text[0].isdigit() else list(np.flatnonzero(rows) + 1))
