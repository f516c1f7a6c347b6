"""Every colour, for light and dark. Figures use the light one, and the player swaps it."""

from typing import NamedTuple

_COLOURS = {
    "ink": ("#1b2330", "#e9edf3"),
    "muted": ("#566173", "#a3adbd"),
    "line": ("#8791a1", "#737f92"),
    "faint": ("#dde2ea", "#2e3746"),
    "panel": ("#f2f5f9", "#1c232f"),
    "paper": ("#ffffff", "#11161f"),
    "lit": ("#fff3c9", "#3a3213"),
    "lit-edge": ("#946f00", "#e3bc45"),
    "follow": ("#7a3fc4", "#c5a1f7"),
    "follow-wash": ("#f1e9fc", "#2f2447"),
    # Hues after Okabe and Ito, which people with colour blindness can tell apart.
    "class-0": ("#b84a00", "#f79a5b"),
    "class-1": ("#0069a8", "#63b9f0"),
    "class-2": ("#007556", "#45cba3"),
    "class-3": ("#a1457c", "#eda0cb"),
    "class-4": ("#7a6600", "#e6d852"),
    "class-5": ("#454c9e", "#aab0f5"),
}
_TEXT_COLOURS = [
    "ink",
    "muted",
    "lit-edge",
    "follow",
    *(n for n in _COLOURS if n.startswith("class")),
]

INK, MUTED, LINE, FAINT, PAPER, LIT_EDGE, FOLLOW = (
    _COLOURS[name][0] for name in ("ink", "muted", "line", "faint", "paper", "lit-edge", "follow")
)
TO_DARK = dict(_COLOURS.values())

_SHAPES = [
    ("square", "■"),
    ("circle", "●"),
    ("triangle-up", "▲"),
    ("cross", "✚"),
    ("triangle-down", "▼"),
    ("star", "★"),
    ("x", "✖"),
]
CLASS_COLOURS = 6  # further classes use them again


class Look(NamedTuple):
    """How a class is drawn: always a shape as well as a colour."""

    css: str
    colour: str
    symbol: str
    glyph: str


def look(class_index: int) -> Look:
    name = f"class-{class_index % CLASS_COLOURS}"
    return Look(name, _COLOURS[name][0], *_SHAPES[class_index % len(_SHAPES)])


def colour_named(name: str) -> str:
    return _COLOURS[name][0]


def css_variables() -> str:
    """Dark under the class `gb-dark`, which a host sets, and in an exported file on a dark device."""
    light, dark = (
        f"--is-dark:{side};" + "".join(f"--{name}:{pair[side]};" for name, pair in _COLOURS.items())
        for side in (0, 1)
    )
    on_dark_device = f"@media (prefers-color-scheme:dark){{.standalone,.standalone .gb{{{dark}}}}}"
    on_paper = f".gb-light .gb{{{light}}}"
    classes = "".join(f".gb .{n}{{color:var(--{n})}}" for n in _TEXT_COLOURS)
    return f".gb{{{light}}}.gb-dark .gb{{{dark}}}{on_dark_device}{on_paper}{classes}\n"
