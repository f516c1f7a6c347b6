"""A candidate question in words."""

from gbviz.lesson.story import Story
from gbviz.measures.contest import Contest


def candidate_text(story: Story, contest: Contest, index: int) -> str:
    """Two candidates may differ only in the side that blanks take."""
    asks = story.asks(contest.question(index))
    return f"{asks}, or blank" if contest.takes_blanks(index) else asks
