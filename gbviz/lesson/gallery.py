"""A run's charts by name, for use outside the player."""

import numpy as np

from gbviz.fitting.run import Run
from gbviz.lesson.explore.decision_map import DecisionMap
from gbviz.lesson.explore.study import Study
from gbviz.lesson.walkthrough.staging import Stager
from gbviz.measures.quality import importances
from gbviz.render.figure import Figure
from gbviz.render.history_charts import Series, loss_chart
from gbviz.render.measure_charts import importance_chart


def gallery(run: Run, number: int) -> dict[str, Figure]:
    study = Study(run.data, np.zeros(run.data.n_rows, bool), run)
    stager = Stager(study.narration)
    shares = importances(run)[number]
    return {
        "predictions": stager.chart("predictions", number, 0),
        "residuals": stager.chart("residuals", number, 0),
        "loss": loss_chart(
            "Loss", study.narration.loss, [Series("training", study.training_losses)], number
        ),
        "importance": importance_chart(
            [f.name for f in run.data.features], shares, np.argsort(-shares)
        ),
        "map": DecisionMap(study, ()).figure("Decision map", number),
    }
