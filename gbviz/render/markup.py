"""`Html` is markup that is safe to show. Any other `str` is plain text, and is escaped here in `render`."""

from typing import NewType

Html = NewType("Html", str)
NOTHING = Html("")
