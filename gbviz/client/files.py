"""The scripts and styles that a host serves, as one folder."""

from importlib.resources import files

from gbviz.player import files as player_files


def assets_of(package: str) -> dict[str, str]:
    assets = sorted((files(package) / "assets").iterdir(), key=str)
    return {file.name: file.read_text("utf-8") for file in assets}


def picture(name: str) -> str:
    return (files(__package__) / "assets" / f"{name}.svg").read_text("utf-8")


def served_by(host: str) -> dict[str, str]:
    """The player's, the client's and the `host` package's, by name. All styles are in app.css."""
    own = assets_of(__package__) | assets_of(host)
    sheets = [own.pop(name) for name in list(own) if name.endswith(".css")]
    return player_files.modules() | own | {"app.css": player_files.stylesheet() + "".join(sheets)}
