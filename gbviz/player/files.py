"""The files that the player needs, all from installed packages."""

import json
from importlib.resources import files

from gbviz.render import palette

_ASSETS = files(__package__) / "assets"


def plotly_script() -> bytes:
    return (files("plotly") / "package_data" / "plotly.min.js").read_bytes()


def stylesheet(*more: str) -> str:
    sheets = [
        (_ASSETS / name).read_text("utf-8")
        for name in ("player.css", "layouts.css", "course.css", "teacher.css", *more)
    ]
    return palette.css_variables() + "".join(sheets)


def modules() -> dict[str, str]:
    """ES modules, by file name."""
    written = {f.name: f.read_text("utf-8") for f in _ASSETS.iterdir() if f.name.endswith(".js")}
    return written | {"palette.js": f"export const TO_DARK = {json.dumps(palette.TO_DARK)};\n"}
