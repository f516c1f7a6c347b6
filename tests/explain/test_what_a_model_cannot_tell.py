"""Offsets, missing values, categories and starts: right, or refused, but never wrongly "Checked"."""

import json

import catboost
import numpy as np
import pandas as pd
import pytest
import xgboost as xgb
from sklearn.linear_model import LinearRegression

import gbviz
from tests.explain.test_lesson import lesson
from tests.fitted_models import TASKS, assert_agrees, data, estimator, fitted
from tests.helpers import all_words, check_scene

X, Y = data("regression", True)
EXPOSURE = np.log(np.linspace(0.05, 1, len(X)))
COUNTS = np.random.default_rng(0).poisson(np.exp(EXPOSURE + Y.clip(-1, 2)))


def last(explanation, column="prediction"):
    return explanation.to_frame()[column].iloc[-1]


def said(*given, **more):
    return " ".join(map(all_words, lesson(*given, **more).values()))


def test_an_old_xgboost_file_needs_the_frames_own_categories():
    model, rows, _ = fitted("xgboost", "regression")
    saved = json.loads(model.get_booster().save_raw("json"))
    saved["learner"]["gradient_booster"]["model"]["cats"] = {
        "enc": [],
        "feature_segments": [],
        "sorted_idx": [],
    }
    old = xgb.Booster(model_file=bytearray(json.dumps(saved).encode()))
    assert_agrees(old, rows)
    whole = rows.dropna()
    for one in (
        whole.iloc[0],
        whole.iloc[0].to_dict(),
        whole[:1].astype({"c": "str"}).astype({"c": "category"}),
    ):
        with pytest.raises(gbviz.InputError, match="has not kept the categories of “c”"):
            gbviz.explain(old, one)


def test_a_dmatrix_tells_its_missing_value_and_a_frame_is_refused():
    rows = X.assign(a=X["a"].mask(np.arange(len(X)) % 5 == 0, -999))
    matrix = xgb.DMatrix(rows, Y + 50 * (rows["a"] == -999), missing=-999)
    booster = xgb.train({"nthread": 1}, matrix, 5)
    assert last(gbviz.explain(booster, matrix)) == pytest.approx(booster.predict(matrix)[0], 1e-5)
    with pytest.raises(gbviz.InputError, match=r"xgboost.DMatrix\(X, missing=-999\)"):
        gbviz.explain(booster, rows)


def test_a_dmatrix_with_categories():
    model, rows, _ = fitted("xgboost", "multiclass")
    matrix = xgb.DMatrix(rows, enable_categorical=True)
    assert_agrees(model.get_booster(), rows, given=matrix)


def test_a_missing_value_that_32_bits_round_and_a_multiindex():
    rows = X.astype("float32").mask(X.median() < X, np.float32(-999.9))
    assert_agrees(estimator("xgboost", "regression", missing=-999.9).fit(rows, Y), rows, range(6))
    rows = X.set_axis(pd.MultiIndex.from_tuples([("s", "a"), ("s", "b")]), axis=1)
    assert_agrees(estimator("xgboost", "regression").fit(rows, Y), rows)


def test_xgboosts_base_margin():
    model = estimator("xgboost", "regression", objective="count:poisson")
    model.fit(X, COUNTS, base_margin=EXPOSURE)
    expected, matrix = (
        model.predict(X, base_margin=EXPOSURE)[3],
        xgb.DMatrix(X, base_margin=EXPOSURE),
    )
    for explanation in (
        gbviz.explain(model, X, row=3, offset=EXPOSURE),
        gbviz.explain(model, X.iloc[3], offset=EXPOSURE[3], contributions="shap"),
        gbviz.explain(model.get_booster(), X, row=3, offset=EXPOSURE),
        gbviz.explain(model.get_booster(), matrix, row=3),
    ):
        assert last(explanation) == pytest.approx(expected, 1e-5)
    assert "No offset was given" in all_words(lesson(model, X)["answer/features/0"])
    assert "No offset" not in said(model, X, offset=EXPOSURE)


def test_catboosts_baseline():
    pool = catboost.Pool(X, Y, baseline=EXPOSURE)
    model = estimator("catboost", "regression").fit(pool)
    for explanation in (
        gbviz.explain(model, pool, row=3),
        gbviz.explain(model, X, row=3, offset=EXPOSURE, contributions="shap"),
    ):
        assert last(explanation) == pytest.approx(model.predict(pool)[3], 1e-6)
    assert "No offset was given" in said(model, X)


def test_catboost_names_a_category_that_comes_late_in_a_long_table():
    rows = pd.DataFrame({"town": ["Ayr", "Bath"] * 1500 + ["Cork"] * 500, "age": 1.0})
    model = estimator("catboost", "regression", cat_features=["town"], one_hot_max_size=5)
    text = said(model.fit(rows, 9.0 * (rows["town"] == "Cork")), rows)
    assert "Cork" in text and "another category" not in text


def test_lightgbms_init_score():
    model = estimator("lightgbm", "regression").fit(X, Y + 48, init_score=np.full(len(X), 50))
    explanation = gbviz.explain(model, X, Y + 48, offset=50)
    assert last(explanation) == pytest.approx(model.predict(X)[0] + 50)
    assert f"residual of {Y[0] - 2:.3f}".replace("-", "−") in said(model, X, Y + 48, offset=50)
    with pytest.raises(gbviz.InputError, match="trained with init_score"):
        gbviz.explain(model, X)
    centred = estimator("lightgbm").fit(X, np.arange(len(X)) % 2)
    assert "No offset was given" in said(centred, X)


@pytest.mark.parametrize(
    "settings", [{}, {"reg_lambda": 5}, {"boosting_type": "dart", "drop_rate": 0.9, "skip_drop": 0}]
)
def test_lightgbms_start_is_the_mean_to_all_its_digits(settings):
    y = (Y + 350_000.4).astype("float32").astype(float)
    start = gbviz.explain(estimator("lightgbm", "regression", **settings).fit(X, y), X).to_frame()
    assert start["score"][0] == pytest.approx(y.mean(), abs=1 if "drop_rate" in settings else 1e-3)


@pytest.mark.parametrize(
    ("library", "settings"),
    [
        ("classic", {"loss": "quantile", "alpha": 0.9}),
        ("histogram", {"loss": "quantile", "quantile": 0.9}),
        ("xgboost", {"objective": "reg:quantileerror", "quantile_alpha": 0.9}),
        ("lightgbm", {"objective": "quantile", "alpha": 0.9}),
        ("catboost", {"loss_function": "Quantile:alpha=0.9"}),
    ],
)
def test_a_quantile_model_is_not_said_to_correct_residuals(library, settings):
    text = said(estimator(library, "regression", **settings).fit(X, Y), X, Y)
    assert "puts the 90th percentile of y at" in text and "trained on quantile loss" in text
    assert "correct" not in text and "wrong" not in text


def test_a_start_from_another_model_is_said_on_the_first_screen():
    model = estimator("classic", "regression", init=LinearRegression()).fit(X, Y)
    assert "even the main one can show 0" in all_words(lesson(model, X)["answer/features/0"])


@pytest.mark.parametrize("library", ["classic", "xgboost", "catboost"])
def test_the_rows_own_values_are_shown_and_not_their_32_bit_forms(library):
    rows = pd.DataFrame({"a": [0.1, 0.7, 16_777_217, 1.1] * 10})
    model = estimator(library, "regression").fit(rows, [1, 5, 20, 9] * 10)
    for row, text in enumerate(["0.1", "0.7", "16\u202f777\u202f217"]):
        steps = lesson(model, rows, row=row)
        assert f"a = {text}:" in steps["answer/features/0"].figures[0].alt
        assert f"<b>{text}</b>" in steps["trees/first/0"].table


@pytest.mark.parametrize(
    ("library", "task", "settings"),
    [
        ("xgboost", "binary", {"objective": "binary:logitraw"}),
        ("lightgbm", "multiclass", {"objective": "multiclassova", "sigmoid": 0.8}),
        ("catboost", "multiclass", {"loss_function": "MultiClassOneVsAll"}),
    ],
)
def test_raw_log_odds_and_each_class_against_the_rest(library, task, settings):
    rows, y = data(task, True)
    model = estimator(library, task, **settings).fit(rows, y)
    options = {"xgboost": {"output_margin": True}, "lightgbm": {"raw_score": True}}
    scores = model.predict(rows, **options.get(library, {"prediction_type": "RawFormulaVal"}))[0]
    assert gbviz.explain(model, rows).to_frame()["score"].tail(np.size(scores)).tolist() == (
        pytest.approx(np.ravel(scores), abs=1e-6)
    )
    assert sum(check_scene(scene, place) for place, scene in lesson(model, rows, y).items()) > 5


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("library", ["xgboost", "lightgbm", "catboost"])
def test_shap_values_are_the_librarys_own(library, task):
    model, rows, _ = fitted(library, task)
    if library == "xgboost":
        theirs = model.get_booster().predict(
            xgb.DMatrix(rows, enable_categorical=True), pred_contribs=True
        )
    elif library == "lightgbm":
        theirs = model.predict(rows, pred_contrib=True)
    else:
        theirs = model.get_feature_importance(
            catboost.Pool(rows, cat_features=["c", "d"]), type="ShapValues"
        )
    ours = gbviz.explain(model, rows, row=2, contributions="shap").contributions
    np.testing.assert_allclose(ours.to_numpy().T.ravel(), np.ravel(theirs[2]), atol=1e-6)
    steps = lesson(model, rows, contributions="shap")
    assert steps["answer/features/0"].notes[0].title == "The bars are SHAP values"
    assert "Contribution" not in steps["trees/walk/0"].table
    with pytest.raises(gbviz.InputError, match="no SHAP values of its own"):
        gbviz.explain(*fitted("classic", task), contributions="shap")


def test_catboost_names_a_category_and_says_what_a_statistic_is():
    random = np.random.default_rng(0)
    rows = pd.DataFrame(
        {"town": random.choice(list("abcdef"), 300), "owns": random.choice(["no", "yes"], 300)}
    )
    y = (rows["town"] < "d") * 2 + (rows["owns"] == "yes") + random.normal(0, 0.1, 300)
    model = estimator("catboost", "regression", 20).fit(rows, y, cat_features=["town", "owns"])
    assert_agrees(model, rows, range(8))
    text = said(model, rows)
    assert "town scores low?" in text and ("owns is no?" in text or "owns is yes?" in text)
    with pytest.raises(gbviz.InputError, match="Give the frame"):
        gbviz.explain(model, catboost.Pool(rows, cat_features=["town", "owns"]))
