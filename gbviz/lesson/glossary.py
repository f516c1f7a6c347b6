"""The lesson's terms, each in a line or two."""

from gbviz.lesson.scene import Note

TERMS = {
    "odds": "How many times as likely one outcome is as the other. Odds of 2 mean two to one.",
    "log-odds": "The natural log of the odds: 0 is an even chance, above 0 is likely and below 0 "
    "unlikely. It has no upper or lower limit, so trees can be added to it safely.",
    "logistic function": "Squeezes any log-odds into a probability between 0 and 1. "
    "It undoes the step from probability to log-odds.",
    "threshold": "The probability from which a row is given the positive class. It takes no part "
    "in training.",
    "residual": "Observed minus predicted: what the model still gets wrong about a row. Above 0, "
    "the prediction should rise; below 0, it should fall.",
    "gain": "How much a split lowers the squared error of the residuals. It is large when each "
    "side holds residuals that are alike. S is a sum of residuals, and n a number of rows.",
    "leaf output": "What a tree adds for every row that lands in that leaf, before the learning "
    "rate. It is a correction, not a class.",
    "learning rate": "The share of each tree's output that is added. Small steps need more trees, "
    "but tend to predict new rows better.",
    "log loss": "Minus the log of the probability given to what really happened, averaged over "
    "the rows. It is 0 for a perfect model, and boosting works to lower it.",
}


def term(name: str) -> Note:
    return Note(name.capitalize(), TERMS[name], is_term=True)
