"""The pages of a static site: the frame that its script fills, and the ways in to it."""

from collections.abc import Container, Iterable, Mapping

from gbviz.render.markup import Html, element, joined, script_json

# Every page starts so, which tells a later build what it may replace.
START = Html('<!doctype html>\n<!-- Made by gbviz site -->\n<html lang="en" class="gb-site">\n')

_HEAD = Html("""<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>""")

_FRAME = Html("""{start}{head}
<link rel="icon" href="{folder}/icon.svg">
<link rel="stylesheet" href="{folder}/app.css">
<link rel="preload" href="{folder}/font.woff2" as="font" crossorigin>
{preloads}
<body class="gb">
<aside class="site-side" id="side" aria-label="Table and settings">
  <img src="{folder}/logo.svg" alt="gbviz" width="120" height="32">
  <div data-slot="sidebar"></div>
  <footer>Your tables never leave this device. <a href="{licences}" target="_blank">Licences</a></footer>
</aside>
<header class="site-bar">
  <button class="opens-side" aria-controls="side"><span aria-hidden="true"></span>Table and settings</button>
  <nav aria-label="Pages">{links}</nav>
  <button class="theme" aria-label="Dark theme" title="Light or dark">◐</button>
</header>
<main>
  <noscript><p class="message problem">This lesson needs JavaScript, which is turned off.</p></noscript>
  <p class="message problem" id="unserved" hidden>This page could not load its scripts. Reload it to try
    again. It has to come from a web server, with the whole of its folder. To try it on your own machine, run
    <code>python -m http.server</code> in that folder.</p>
  <p class="message problem" id="mislabelled" hidden>This site's server does not send .js files as
    JavaScript, so the browser will not run them. Its owner should set their type to text/javascript.
    On Windows, Python's own server takes that type from the registry, where it may be text/plain.</p>
  <div data-slot="main"></div>
</main>
<p class="site-loading">Loading Python: <b>0%</b>.
  <span data-remark="meanwhile" hidden>Meanwhile, you can step through the Walkthrough and Learn.</span>
  <span role="status"><span data-remark="kept" hidden>Your change is kept, and will show when
    that is done.</span></span>
  <progress value="0" aria-label="Python's download"></progress></p>
<script type="application/json" id="settings">{settings}</script>
<script>{start_script}</script>
</html>
""")

# Some hosts serve a folder's index.html only by that name, so the name stays if it was given.
_WAY_IN = Html("""{start}{head}
<link rel="icon" href="data:,">
<script>
  const name = location.pathname.endsWith(".html") ? "index.html" : "";
  location.replace(`../${{name}}${{location.hash || "#{page}"}}`);
</script>
</html>
""")

_LICENCES = Html("""{start}{head}<link rel="icon" href="data:,">
<h1>Licences</h1><p>{about}</p>
{parts}</html>
""")


def frame(
    title: str,
    pages: Mapping[str, str],
    unlisted: Container[str],
    folder: str,
    modules: Iterable[str],
    licences: str,
    settings: str,
    start_script: str,
) -> Html:
    """`pages` gives each one's title, and `settings` is JSON."""
    preloads = (element("link", rel="modulepreload", href=f"{folder}/{name}") for name in modules)
    links = (
        element("a", text, href=f"#{name}", hidden=name in unlisted) for name, text in pages.items()
    )
    return _FRAME.format(
        start=START,
        head=_HEAD.format(title=title),
        folder=folder,
        preloads=joined(preloads),
        links=joined(links),
        licences=licences,
        settings=script_json(settings),
        start_script=Html(start_script),  # our own script
    )


def way_in(page: str) -> Html:
    """It stands at the address that `page` has in the app, and leads to that page of the site."""
    return _WAY_IN.format(start=START, head=_HEAD.format(title="gbviz"), page=page)


def licence_page(about: str, texts: Mapping[str, str]) -> Html:
    parts = joined(
        [element("h2", name), element("pre", text, style="white-space:pre-wrap"), "\n"]
        for name, text in texts.items()
    )
    head = _HEAD.format(title="Licences · gbviz")
    return _LICENCES.format(start=START, head=head, about=about, parts=parts)
