"""Models that cannot be shown as a start plus a sum of trees."""

from gbviz.errors import InputError


def unsupported(what: str) -> InputError:
    return InputError(
        f"gbviz cannot explain {what}. It explains gradient-boosted trees for classification and "
        "regression, from scikit-learn, XGBoost, LightGBM or gbviz.fit."
    )


def unsupported_objective(name: str) -> InputError:
    is_ranking = "rank" in name
    return unsupported(f"a {'ranking ' if is_ranking else ''}model with the objective “{name}”")


def not_fitted(model: object) -> InputError:
    return InputError(f"This {type(model).__name__} has not been fitted yet.")
