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
def test_each_lesson_runs_from_first_step_to_last_and_every_page_opens(
    app, example, first, verdict
):
    app.choose("Example", example)
    expect(app.heading).to_contain_text(first)
    for _ in app.each_step():
        assert "stMain" not in " ".join(app.overflow())
    expect(app.heading).to_have_text(verdict)
    for page, text in [
        ("Explore", "Decision map"),
        ("Why it works", "Back to the Walkthrough"),
        ("Practice", "Your answer"),
        ("Teach", "Do it in"),
        ("Data", "columns"),
    ]:
        app.open(page)
        app.says(text)


def test_the_pruned_branch_stays_visible(app):
    app.choose("Example", "Drug dosage (XGBoost)")
    app.slide("gamma", 5)
    expect(app.stage).to_have_attribute("data-steps", "23")
    app.go(6)
    expect(app.heading).to_have_text("With γ = 3, 2 splits are pruned")
    expect(app.stage.locator(".question.pruned")).to_have_text(["Dosage ≤ 15?", "Dosage ≤ 5?"])


def test_the_task_is_shown_and_can_be_changed(visit):
    app = visit("data")
    app.upload("x,stars\n" + "1,1\n2,2\n3,3\n" * 3)
    expect(app.page.get_by_role("combobox", name="Task")).to_have_value("Many classes")
    app.choose("Task", "A number")
    app.choose("Loss", "Absolute error")
    app.click("Step through it →")
    expect(app.heading).to_have_text("The first guess is the median, 2.000")


def test_explore_compares_the_two_methods(visit):
    app = visit("explore").ready()
    app.click("Compare")
    app.click("Compare classic boosting with XGBoost")
    app.says("Pinned: classic trees")
    app.says("Now: XGBoost, depth 2, λ (lambda) 1")
