"""Chapter 11: bagging and random forests."""

from functools import cache
from itertools import islice

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.engine.measures.quality import errors_of
from gbviz.engine.measures.tree_by_tree import averaged, boosted
from gbviz.engine.relatives import Bag, bagging, out_of_bag
from gbviz.engine.settings import Settings
from gbviz.engine.tree import ROOT
from gbviz.formatting import count, number, percent
from gbviz.lesson.learn import pictures
from gbviz.lesson.learn.course import BAGS, DIALS, Course
from gbviz.lesson.learn.part_two.tables import houses, shape
from gbviz.lesson.learn.pictures import COUNTED, MIDDLES, MINUTES, chart
from gbviz.lesson.learn.tables import USUAL_DAYS, visits
from gbviz.lesson.shared.scene import Note, Scene
from gbviz.render import staircase_charts as charts
from gbviz.render.figure import Figure, Key, axis, bars, line, padded, values
from gbviz.render.palette import INK, LIT_EDGE, colour_named, look
from gbviz.render.staircase_charts import Stairs

_MANY = int(DIALS["many trees"].high)
_HOUSES, _NEW = 70, 1000


def bootstrap(course: Course) -> Scene:
    draw, data = int(course["draw"]), visits(USUAL_DAYS)
    bag, dots = _park_bags()[draw], pictures.dots(data)
    is_out = bag.times_drawn == 0
    dots["marker"] |= {
        "size": np.where(is_out, 9, 10 * np.sqrt(bag.times_drawn)).round().tolist(),
        "symbol": np.where(is_out, "circle-open", "circle").tolist(),
        "color": np.where(is_out, LIT_EDGE, look(1).colour).tolist(),
        "line": {"width": np.where(is_out, 2, 0).tolist()},
    }
    layers = [charts.stairs(Stairs(MINUTES, bag.predict(MIDDLES)[:, 0]), width=2), dots]
    keys = [Key("●", "drawn (larger: more often)", "class-1"), Key("○", "left out", "lit-edge")]
    left_out = f"{is_out.sum()} of the {data.n_rows} points were left out"
    return Scene(
        "Make new samples from the one that you have",
        f"We cannot always count again. So draw {data.n_rows} points from our {data.n_rows}, "
        "putting each back. Some come twice, and some never. This is a bootstrap sample. Grow a "
        "deep tree on it: its bias is low, and its variance high.",
        figures=[chart(f"Bootstrap sample {draw + 1}", f"{left_out}.", layers, keys)],
        controls=course.another("draw", "Draw again"),
        notes=[Note(left_out, "On average, a little over a third are.")],
    )


def averaging(course: Course) -> Scene:
    trees, fresh = int(course["bags"]), visits(USUAL_DAYS, _NEW)
    bags = _park_bags()[:trees]
    fits = [bag.predict(MIDDLES)[:, 0] for bag in bags]
    predictions = np.mean([bag.predict(fresh.x) for bag in bags], axis=0)
    result = (
        f"It misses a new count by {number(errors_of(fresh, predictions).mean(), 1)} on average."
    )
    layers = [
        pictures.faint_stairs(fits[-10:]),
        charts.stairs(Stairs(MINUTES, np.mean(fits, axis=0))),
        pictures.dots(visits(USUAL_DAYS)),
    ]
    keys = [COUNTED, Key("━", "the mean", "ink"), Key("─", "the latest trees")]
    return Scene(
        "Average the trees: that is bagging",
        "Each tree has its own spikes, and in the mean they partly cancel. A model made of many "
        "is an ensemble. Unlike boosting's, these trees know nothing of each other, and each "
        "predicts the count itself. Add some.",
        figures=[chart(f"The mean of {count(trees, 'tree')}", result, layers, keys)],
        controls=course.slider("bags"),
        notes=[Note(f"With {count(trees, 'tree')}", result)],
    )


def random_features(course: Course) -> Scene:
    tried, data = int(course["features"]), houses(_HOUSES)
    names, places = [feature.name for feature in data.features], list(range(len(data.features)))
    roots = [bag.trees[0].shape.splits[ROOT].question.column for bag in _forest(tried)]
    first = np.bincount(roots, minlength=len(names)).tolist()
    figure = chart(
        f"What {BAGS} trees ask about first",
        "; ".join(f"{name}: {trees}" for name, trees in zip(names, first, strict=True)),
        [bars(places, first, {"color": INK}, name="First question")],
        y=axis("Trees", 0, BAGS),
        x=axis("Feature", -0.6, len(names) - 0.4, tickvals=places, ticktext=names),
    )
    title = "All six: this is bagging" if tried == len(names) else "This is a random forest"
    miss = number(_on_new_houses(tried)[-1], 1)
    return Scene(
        "A random forest makes its trees disagree",
        "Here six features predict a house's price. Area tells most, so bagged trees are alike, "
        "and so are their errors. A random forest lets each split try only a few features, drawn "
        "at random. Lower their number.",
        figures=[figure],
        controls=course.slider("features"),
        notes=[Note(title, f"It misses a new house's price by {miss} thousand on average.")],
    )


def out_of_bag_error(course: Course) -> Scene:
    trees, tried = int(course["bags"]), 2
    training, left_out = _on_own_houses(tried)
    new = _on_new_houses(tried)
    curves = {"training": training, "out-of-bag": left_out, "new houses": new}
    a, b, c = (number(each[trees - 1], 1) for each in curves.values())
    return Scene(
        "A forest can test itself",
        "Each tree's sample leaves some houses out. Predict a house with only those trees: the "
        "mean miss is the out-of-bag error. With enough trees it estimates the error on new "
        "houses, and no rows are set aside.",
        figures=[_against_trees("Mean miss, in thousands", curves, trees, "bags")],
        controls=course.slider("bags"),
        notes=[Note(f"Out-of-bag, it is {b}", f"On new houses it is {c}, and in training {a}.")],
    )


def more_trees(course: Course) -> Scene:
    trees, curves = int(course["many trees"]), _forest_and_boosting()
    boosting, forest = (percent(each[trees - 1]) for each in curves.values())
    result = f"The forest gets {forest} of new points wrong, and boosting {boosting}."
    return Scene(
        "More trees can overfit boosting, but not a forest",
        "These points are noisy. In a forest, another tree is one more draw, so the mean only "
        "settles. In boosting, another tree attacks what is still wrong, and in the end that is "
        "noise. Drag the line.",
        figures=[_against_trees("Share of new points wrong", curves, trees, "many trees")],
        controls=course.slider("many trees"),
        notes=[Note(f"With {count(trees, 'tree')}", result)],
    )


def _against_trees(measure: str, curves: dict[str, Floats], trees: int, dial: str) -> Figure:
    styles = [("ink", "solid", "━"), ("lit-edge", "dash", "╌"), ("class-2", "dot", "┅")]
    heights = np.array(list(curves.values()))
    y = axis(measure, *padded(heights.min(), heights.max(), 0.2))
    layers, keys, most = [], [], int(DIALS[dial].high)
    for (name, errors), (css, dash, glyph) in zip(curves.items(), styles, strict=False):
        x = list(range(1, most + 1))
        layers.append(line(x, values(errors), colour_named(css), 3, dash=dash, name=name))
        keys.append(Key(glyph, name, css))
    alt = "; ".join(f"{name} ends at {number(each[-1], 2)}" for name, each in curves.items())
    layers += pictures.upright(trees, y)
    return chart("Tree by tree", alt, layers, keys, y, axis("Trees", 0, most + 1), dragged=dial)


@cache
def _park_bags() -> list[Bag]:
    return list(islice(bagging(visits(USUAL_DAYS), seed=0), BAGS))


@cache
def _forest(tried: int) -> list[Bag]:
    return list(islice(bagging(houses(_HOUSES), 0, tried), BAGS))


@cache
def _on_new_houses(tried: int) -> Floats:
    fresh = houses(_NEW)
    return np.array([errors_of(fresh, p).mean() for p in averaged(_forest(tried), fresh.x)])


@cache
def _on_own_houses(tried: int) -> tuple[Floats, Floats]:
    """The mean miss after each tree: by all the trees, and by those that never saw a house."""
    data, bags = houses(_HOUSES), _forest(tried)
    training = [errors_of(data, p).mean() for p in averaged(bags, data.x)]
    left_out = [np.nanmean(errors_of(data, p)) for p in out_of_bag(bags, data)]
    return np.array(training), np.array(left_out)


@cache
def _forest_and_boosting() -> dict[str, Floats]:
    data, fresh = shape("Moons", 150, 0.65), shape("Moons", _NEW, 0.65, seed=1)
    settings = Settings(n_trees=_MANY, learning_rate=0.2, max_leaves=4)
    stages = {
        "boosting": boosted(data, settings, fresh.x),
        "random forest": islice(averaged(bagging(data, 0, 1), fresh.x), _MANY),
    }
    return {
        name: np.array([errors_of(fresh, p).mean() for p in each]) for name, each in stages.items()
    }
