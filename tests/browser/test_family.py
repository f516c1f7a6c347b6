import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("example", "first", "verdict"),
    [
        ("Weights (regression)", "the mean, 71.167", "Weight (kg): 72.085"),
        ("Drug dosage (XGBoost)", "log-odds of 0.000", "Effective: Yes"),
        ("Penguins (three classes)", "Count the 3 classes", "species: Chinstrap"),
    ],
)
def test_each_lesson_runs_from_first_step_to_last(app, example, first, verdict):
    app.choose("Table", example)
    app.says("Gradient boosting, one number at a time")
    app.go(1)
    expect(app.heading).to_contain_text(first)
    for _ in app.each_step():
        assert "stMain" not in " ".join(app.overflow())
    app.press("ArrowLeft", app.steps - 2)
    expect(app.heading).to_have_text(verdict)


def test_the_pruned_branch_stays_visible(app):
    app.choose("Table", "Drug dosage (XGBoost)")
    app.slide("gamma", 5)
    expect(app.stage).to_have_attribute("data-steps", "25")
    app.go(7)
    expect(app.heading).to_have_text("With γ = 3, 2 splits are pruned")
    expect(app.stage.locator(".question.pruned")).to_have_text(["Dosage < 15?", "Dosage < 5?"])
