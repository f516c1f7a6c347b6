"""What to try after the course or the Walkthrough."""

from gbviz.render.controls import StageButton

OTHER_PAGES = [
    (StageButton("Work it by hand", "page", "practice"), "Practice marks each step, with hints."),
    (StageButton("Experiment", "page", "explore"), "Hundreds of rows, and many more trees."),
    (StageButton("Ask why", "page", "why"), "Where the formulas come from."),
    (StageButton("Bring your own table", "page", "data"), "From a CSV or Excel file."),
]
