"""A session's controls, drawn as HTML inputs: all of the site's, and the app's instant ones."""

import msgspec

from gbviz.render import inputs
from gbviz.render.inputs import Label, Option
from gbviz.render.messages import message_html
from gbviz.session import controls as c


def draw_all(controls: c.Controls) -> str:
    return inputs.group(map(_draw, controls), "column") if controls else ""


def draw_dialog(dialog: c.Dialog) -> str:
    return inputs.dialog(dialog.title, _json(dialog.close), draw_all(dialog.controls))


def _draw(control: c.Control) -> str:
    match control:
        case c.Field():
            return _draw_field(control)
        case c.Button(label, action, tip, look, is_enabled, repeats):
            return inputs.button(Label(label, tip, _json(action)), look, is_enabled, repeats)
        case c.Text(lines, is_problem):
            return message_html(lines, is_problem)
        case c.Prose(markdown, look):
            return inputs.prose(markdown, look)
        case c.Code(text):
            return inputs.code(text)
        case c.Meter(label, share):
            return inputs.meter(label, share)
        case c.QrCode(link, width):
            import segno  # slow to import, and most visits never need it

            picture = segno.make(link, error="l", micro=False).png_data_uri(scale=8, border=3)
            return inputs.image(picture, "QR code of the link", width)
        case c.Menu(label, inner, table):
            return inputs.menu(label, table, draw_all(inner))
        case c.Group(inner, look):
            return inputs.group(map(_draw, inner), look)
    raise TypeError(f"There is no HTML for a {type(control).__name__}.")


def _draw_field(field: c.Field) -> str:
    label = Label(field.label, field.tip, _json(field.action), getattr(field, "width", None))
    match field:
        case c.Choice():
            return _draw_choice(field, label)
        case c.Toggle():
            return inputs.toggle(label, field.value)
        case c.Number(step=step):
            return inputs.number(label, field.value, step)
        case c.OptionalNumber():
            return inputs.optional_number(label, field.value)
        case c.Upload():
            return inputs.upload(label)
        case c.TextForm(submit=submit):
            return inputs.text_form(label, submit)
        case c.Fold(value=is_open, controls=inner):
            turn = _json(field.action.with_value(not is_open))
            return inputs.fold(field.label, turn, is_open, draw_all(inner))
    raise TypeError(f"There is no HTML for a {type(field).__name__}.")


def _draw_choice(field: c.Choice, label: Label) -> str:
    chosen = field.value if field.look == "many" else [field.value]
    options = [Option(_json(value), text, value in chosen) for value, text in field.options.items()]
    match field.look:
        case "slider":
            return inputs.slider(label, options)
        case "radio" | "pills" | "many":
            return inputs.boxes(label, options, field.look)
        case _:
            return inputs.select(label, options, shows_label=field.look == "list")


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
