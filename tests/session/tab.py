"""A browser tab without the browser: it talks to a session in the same JSON, and keeps what it must."""

import itertools
import json
import secrets

import msgspec

from gbviz.player.wire import dumps
from gbviz.session import controls as c
from gbviz.session import exchange
from gbviz.session.session import Session
from tests.helpers import words


class Tab:
    """`database` is shared between the tabs of one browser."""

    def __init__(self, database=None, launch=None, page="walkthrough", waiting=()):
        self.database = {} if database is None else database
        self.launch, self.numbers, self.sender = launch, itertools.count(1), secrets.token_hex(4)
        self.records, self.stored, self.save = {}, set(), None
        self._start(page, True, *waiting)

    def restart(self, *waiting):
        """The server does, or the session expires. The tab stays open."""
        self._start(self.work.page, False, *waiting)

    def reload(self, *waiting):
        self._start(self.work.page, True, *waiting)

    def _start(self, page, is_new_page, *waiting):
        self.session = Session(self.launch, page)
        saved = {"records": self.records, "isNewTab": self.save is None}
        if self.save:
            saved |= {"desk": self.save["desk"], "progress": json.dumps(self.save["progress"])}
        if is_new_page:
            firm = [key for key in self.stored if key not in self.save["disposable"]]
            in_database = {*firm, *(part for key in firm for part in self.save["lasting"][key])}
            self.records = {k: v for k, v in self.records.items() if k not in in_database}
            for table in self.database.values():
                self.records |= table
            others = [key for key in self.database if key not in self.stored]
            saved |= {"records": self.records, "others": others}
            self.stored = set(self.database)
        self.exchange(*waiting, saved=saved)

    def exchange(self, *actions, saved=None, is_reply_lost=False):
        request = {"actions": actions, "saved": saved, "held": list(self.records)}
        request = msgspec.json.decode(json.dumps(request), type=exchange.Request)
        reply = json.loads(dumps(exchange.exchange(self.session, request)))
        if is_reply_lost:
            return
        self.reply, self.save = reply, reply["save"]
        known, lasting = self.records | self.save["news"], self.save["lasting"]
        self.records = {key: known[key] for key in self.save["keys"]}
        for key in self.stored - {*lasting, *self.save["unopened"]}:
            self.database.pop(key, None)
        for key in lasting.keys() - self.stored:
            self.database[key] = {each: self.records[each] for each in [key, *lasting[key]]}
        self.stored = set(lasting)

    def action(self, name, subject="", value=None, row=None):
        """For the table on screen now, to be sent now or later."""
        about = {"table": self.reply["table"], "subject": subject, "value": value, "row": row}
        return {"name": name, **about, "sender": self.sender, "number": next(self.numbers)}

    def do(self, name, value=None, subject="", row=None):
        self.exchange(self.action(name, subject, value, row))

    def row_id(self, number):
        return [i for first, n in self.reply["rowIds"] for i in range(first, first + n)][number - 1]

    def type(self, column, row, text, name="cell"):
        is_added = row > self.sheet.n_rows
        row_id = secrets.randbits(48) if is_added else self.row_id(row)
        self.do(name, [text, is_added], self.sheet[column].id, row_id)

    def control(self, label):
        panels = self.session.panels()
        in_dialog = panels.dialog.controls if panels.dialog else ()
        everything = _flat([*panels.picker, *panels.sidebar, *panels.main, *in_dialog])
        return next((each for each in everything if getattr(each, "label", "") == label), None)

    def use(self, label, value=None):
        """A widget: the host applies its action, and the tab then catches up."""
        control = self.control(label)
        if isinstance(control, c.Choice) and value in control.options.values():
            value = next(key for key, text in control.options.items() if text == value)
        is_field = isinstance(control, c.Field)
        self._by_widget(control.action.with_value(value) if is_field else control.action)

    def upload(self, content, name="table.csv"):
        content = content.encode() if isinstance(content, str) else content
        self._by_widget(exchange.Action("upload", subject=name, value=content))

    def open(self, page):
        self._by_widget(exchange.Action("page", value=page))

    def _by_widget(self, action):
        self.session.apply(action)
        self.exchange()

    @property
    def work(self):
        return self.session.work

    @property
    def sheet(self):
        return self.work.workspace.sheet

    def cells(self, column):
        return self.sheet[column].cells.tolist()

    @property
    def titles(self):
        return list(self.control("Table").options.values())

    @property
    def scene(self):
        return self.reply["stage"]["deck"]["scene"]

    @property
    def text(self):
        """All that the page says outside the grid's cells."""
        panels, stage = self.session.panels(), self.reply["stage"] or {}
        controls = _flat([*panels.sidebar, *panels.main])
        said = [*(line for each in controls for line in _lines(each)), self.reply["message"]]
        scene = stage["deck"]["scene"] if "deck" in stage else {}
        html = [scene.get(part, "") for part in ("heading", "sentence", "notes", "controls")]
        html += [stage.get("obstacle", ""), (self.reply["grid"] or {}).get("html", "")]
        return " ".join([*said, *map(words, html)])


def _flat(controls):
    for control in controls:
        yield control
        yield from _flat(getattr(control, "controls", ()))


def _lines(control):
    return getattr(control, "lines", [getattr(control, "markdown", getattr(control, "label", ""))])
