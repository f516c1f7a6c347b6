"""A run's charts by name, for use outside the player."""

import numpy as np

from gbviz.engine.measures.quality import importances
from gbviz.engine.run import Run
from gbviz.lesson.explore.decision_map import DecisionMap
from gbviz.lesson.explore.evaluation import Evaluation
from gbviz.lesson.walkthrough.staging import Stager
from gbviz.render.figure import Figure
from gbviz.render.history_charts import Series, loss_chart
from gbviz.render.measure_charts import importance_chart


def gallery(run: Run, number: int) -> dict[str, Figure]:
    evaluation = Evaluation.on_every_row(run)
    stager = Stager(evaluation.narration)
    shares = importances(run)[number]
    return {
        "predictions": stager.chart("predictions", number, 0),
        "residuals": stager.chart("residuals", number, 0),
        "loss": loss_chart(
            "Loss",
            evaluation.narration.loss,
            [Series("training", evaluation.training_losses)],
            number,
        ),
        "importance": importance_chart(
            [f.name for f in run.data.features], shares, np.argsort(-shares)
        ),
        "map": DecisionMap(evaluation, ()).figure("Decision map", number),
    }
