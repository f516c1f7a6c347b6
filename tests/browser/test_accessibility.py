import pytest
from axe_playwright_python.sync_playwright import Axe


def serious_faults(app):
    """In our own markup: Streamlit's is not ours to mend."""
    app.page.wait_for_timeout(700)  # colours are measured once any fade has ended
    found = Axe().run(app.page, context=".gb").response["violations"]
    return [
        (fault["id"], fault["nodes"][0]["html"][:120], fault["nodes"][0]["failureSummary"][:200])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, theme):
    app = visit(color_scheme=theme).ready()
    faults = serious_faults(app)
    app.go(1)
    app.click("Follow row 2")
    for step in (9, 12, 21, 26):
        app.go(step)
        faults += serious_faults(app)
    app.choose("Table", "Penguins (three classes)")
    app.slide("Leaves per tree", 5)
    app.click("Tree 1 for Adelie")
    app.click("Leaf outputs")
    faults += serious_faults(app)
    for page, tabs in {
        "Learn": ["2 One tree", "7 Algorithm"],
        "Why it works": ["Leaf output", "Split"],
        "Explore": ["Map", "Confusion", "Rows", "Experiments"],
        "Practice": ["Hint"],
        "Data": ["Add column"],
    }.items():
        app.open(page)
        for tab in tabs:
            app.click(tab)
            faults += serious_faults(app)
    assert faults == []
