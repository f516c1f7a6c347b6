"""A few lines of text in a box."""

from collections.abc import Sequence
from html import escape


def message_html(lines: Sequence[str], is_problem: bool = False, ending: str = "") -> str:
    """`ending` is markup."""
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in lines)
    kind = 'class="gb message problem" role="alert"' if is_problem else 'class="gb message"'
    return f"<div {kind}>{paragraphs}{ending}</div>"
