"""The lesson's terms, each in a line or two."""

from gbviz.formatting import capital
from gbviz.lesson.scene import Note

TERMS = {
    "odds": "How many times as likely one outcome is as the other. Odds of 2 mean two to one.",
    "log-odds": "The natural log of the odds: 0 is an even chance, above 0 is likely and below 0 "
    "unlikely. It has no upper or lower limit, so trees can be added to it safely.",
    "logistic function": "Squeezes any log-odds into a probability between 0 and 1. "
    "It undoes the step from probability to log-odds.",
    "residual": "Observed minus predicted: what the model still gets wrong about a row. Above 0, "
    "the prediction should rise; below 0, it should fall.",
    "decision tree": "A few yes-or-no questions, one after another. A row's answers lead it to a "
    "box at the bottom, called a leaf.",
    "gain": "How much better two leaves fit the residuals than one does: it is large when each "
    "side holds residuals that are alike.",
    "leaf output": "What a tree adds for every row that lands in that leaf, before the learning "
    "rate. It is a correction, not a class.",
    "learning rate": "The share of each tree's output that is added. Small steps need more trees, "
    "but tend to predict new rows better.",
    "gradient": "The slope of the loss. Boosting is gradient descent in which each step downhill "
    "is taken by adding a tree.",
    "Newton step": "A jump to the lowest point of the parabola that matches a curve where you "
    "stand: minus the slope, divided by the curvature.",
    "softmax": "Turns a row's scores into probabilities that add up to 1. Only the differences between "
    "the scores matter.",
    "similarity": "XGBoost's measure of a node: the square of its residuals' sum, divided by its cover "
    "plus λ.",
    "cover": "The sum of the curvature of the loss over a node's rows: how much evidence it holds.",
    "pruning": "Cutting off splits that gain too little to be worth their price, γ. It keeps trees from "
    "fitting noise.",
    "pseudo-residual": "Minus the slope of the loss, which is what a tree is fitted to. For squared error it "
    "is the plain residual.",
    "squared-error loss": "Half the square of the error. Large errors weigh most, and the mean makes it "
    "least.",
    "absolute error": "The size of the error, whatever its sign. The median makes it least, and outliers "
    "have little pull.",
    "Huber loss": "Like squared error for errors up to δ, and like absolute error beyond: smooth, yet hard "
    "for outliers to move.",
    "overfitting": "Getting better on the training rows while getting worse on new ones.",
    "early stopping": "Keeping only the trees up to the lowest held-out loss, where overfitting "
    "begins.",
    "partial dependence": "How the model's prediction changes with one column, on average over the "
    "others.",
    "AUC": "The chance that a positive row gets a higher probability than a negative one: 1 is "
    "perfect and 0.5 is guessing. It does not depend on the threshold.",
    "log loss": "Minus the log of the probability given to what really happened, averaged over "
    "the rows. It is 0 for a perfect model, and boosting works to lower it.",
}

# Everyday words: explained beside a step, but not underlined wherever they occur.
_PLAIN_WORDS = {
    "threshold": "The cut-off for an answer: a probability this high or higher counts as a yes. It "
    "takes no part in training.",
    "split": "One question, which divides a group of rows in two. Every column is tried, at every "
    "place where it could be cut.",
    "score": "The running total for one class: the start, plus what that class's trees add. It has no "
    "limits.",
    "prediction": "The running total: the first leaf, plus the learning rate times each tree's output.",
}
DEFINITIONS = TERMS | _PLAIN_WORDS


def term(name: str) -> Note:
    return Note(capital(name), DEFINITIONS[name], is_term=True)
