"""Explore, and the tables that it makes."""

from dataclasses import replace
from functools import partial

from gbviz.data.sheet import Sheet
from gbviz.errors import InputError
from gbviz.formatting import number
from gbviz.lesson.explore import clicking
from gbviz.lesson.explore.challenges import CHALLENGES
from gbviz.lesson.explore.deck import FIRST, LAST, Explore, percent_held_out, tab_of
from gbviz.lesson.explore.evaluation import Evaluation
from gbviz.lesson.explore.experiments import EXPERIMENTS
from gbviz.lesson.explore.holding_out import EarlyStop
from gbviz.lesson.explore.views import TableHistory, Views
from gbviz.lesson.shared.scene import Deck
from gbviz.lesson.studies.deck import StudyDeck
from gbviz.render.controls import Button, Choice, Control
from gbviz.render.panels import Group
from gbviz.session.action import Action
from gbviz.session.memory_estimates import evaluation_bytes
from gbviz.session.open_table import OpenTable, example_table
from gbviz.session.pages.studies import study_in_view
from gbviz.session.settings_panel import settings_panel, typed_number
from gbviz.session.work import Effect, Handler, Work
from gbviz.workspace.documents import Lesson
from gbviz.workspace.examples import TROLL_2
from gbviz.workspace.shapes import SHAPES, Recipe
from gbviz.workspace.view_state import HOLD_OUTS, ViewState
from gbviz.workspace.workspace import Workspace

_SLIDERS: dict[str, tuple[str, list[float]]] = {
    "size": ("Rows", [30, 50, 80, 100, 200, 300, 500, 1000, 2000, 5000]),
    "noise": ("Noise", [n / 20 for n in range(21)]),
}
_PREPARED = {each.title for each in EXPERIMENTS.values()} | {c.title for c in CHALLENGES.values()}


def sidebar(work: Work) -> list[Control]:
    recipe, history = work.table.recipe, work.tables.history

    def slider(name: str) -> Choice:
        value, (label, stops) = getattr(recipe, name), _SLIDERS[name]
        options = {stop: number(stop, None) for stop in sorted({*stops, value})}
        return Choice(label, value, "make", name, options=options, look="stops")

    names, shape = {name: name for name in SHAPES}, recipe and recipe.shape
    shapes = Choice("Or make a table", shape, "make", "shape", options=names, look="pills")
    sliders = list[Control]()
    buttons = [
        Button("Undo", "undo", is_enabled=bool(history.past), repeats=True),
        Button("Redo", "redo", is_enabled=bool(history.future), repeats=True),
    ]
    if recipe:
        sliders.append(Group([slider("size"), slider("noise")], "columns"))
        buttons.append(Button("Draw again", "make", subject="seed", repeats=True))
    return [shapes, *sliders, Group(buttons), *settings_panel(work)]


def deck(work: Work) -> Deck:
    study = study_in_view(work)
    return StudyDeck(study, tab_of(work.position.view_state.view)) if study else _one_run(work)


def _one_run(work: Work, table_id: str | None = None) -> Explore:
    table = work.tables[table_id or work.table.id]
    view_state = work.view_state_in(table.id)
    percent, seed = percent_held_out(table.workspace, view_state), table.workspace.settings.seed

    def evaluation(kind: str, workspace: Workspace) -> Evaluation:
        def make() -> Evaluation:
            stages = partial(Evaluation.stages, workspace, percent, seed)
            return work.fitter.finish(workspace, (percent, seed), stages)

        kept = work.cache.keep(kind, (workspace.fit_key, percent, seed), make, evaluation_bytes)
        return kept.with_settings(workspace.settings)

    is_comparing = view_state.view == "compare"
    pinned = evaluation("pinned", table.pinned) if table.pinned and is_comparing else None
    holders = [each.name for each in work.tables.own.values() if each.pinned]
    pinned_elsewhere = holders[-1] if holders and not table.pinned else ""
    own = evaluation("evaluation", table.workspace)
    early_stop, finished = work.position_in(table.id).early_stop, work.progress.finished
    history = TableHistory(table.recipe, table.pinned_recipe, early_stop, finished)
    made = Explore(table.workspace, view_state, own, pinned, pinned_elsewhere, history)
    work.progress = work.progress.with_finished(made.challenge_met)
    return made


def greet(work: Work) -> None:
    """Six rows make a poor map, so a newcomer is lent a shape for as long as they stay here."""
    is_newcomer = work.table is example_table(TROLL_2) and "explore" not in work.position.places
    tables = work.tables.own.values()
    made_here = [each for each in tables if each.recipe or each.workspace.title in _PREPARED]
    if not is_newcomer or not all(each.is_disposable or each in made_here for each in tables):
        return
    if made_here:
        work.greet_with(made_here[-1])
        return
    recipe = Recipe.clear()
    work.greet_with(OpenTable.new(recipe.workspace(), recipe=recipe, is_disposable=True))
    work.effects.append(Effect("play"))


def _make(work: Work, action: Action) -> None:
    recipe = work.tables[action.table].recipe or Recipe.clear()
    if action.subject == "seed":
        recipe = recipe._replace(seed=recipe.seed + 1)
    elif action.subject == "size":
        recipe = recipe._replace(size=round(_on_slider(action)))
    elif action.subject == "noise":
        recipe = recipe._replace(noise=_on_slider(action))
    elif action.value in SHAPES:
        recipe = recipe.with_shape(action.value)
        work.keep_table_in_use()
    _make_from(work, work.tables[action.table], recipe)


def _on_slider(action: Action) -> float:
    label, stops = _SLIDERS[action.subject]
    value = typed_number(str(action.value))
    if value is None or not stops[0] <= value <= stops[-1]:
        raise InputError(f"{label} must be from {stops[0]:g} to {stops[-1]:,g}.")
    return value


def _try_shape(work: Work, action: Action) -> None:
    if action.value in SHAPES:
        _make_from(work, work.tables[action.table], Recipe.clear(action.value))


def _make_from(work: Work, table: OpenTable, recipe: Recipe) -> None:
    """From one made table to the next, the settings and the pinned run stay."""
    if table.recipe is None:
        work.turn_to(OpenTable.new(recipe.workspace(), recipe=recipe, is_disposable=True))
        work.step_to(work.table.id, "explore", LAST)  # it may be the one that greeted the visitor
        return
    old = table.workspace
    made = recipe.workspace(old.settings_for_another_table).with_loss_of(old)
    if made.sheet.names == old.sheet.names:  # the same kind of table, so every choice still applies
        made = replace(old.with_choices_on(made.sheet), title=made.title, own_splits={}, notes={})
    if table.has_edited_cells:  # those edits exist nowhere else, so their table stays in the list
        pin = {"pinned": table.pinned, "pinned_recipe": table.pinned_recipe}
        work.turn_to(OpenTable.new(made, recipe=recipe, is_disposable=True, **pin))
        return
    if old.title != table.recipe.shape:  # the visitor has named it
        made = replace(made, title=old.title)
    work.tables.put(replace(table, workspace=made.with_notes_of(old), original=made, recipe=recipe))


def _experiment(action: Action) -> Lesson:
    experiment = EXPERIMENTS[action.value_as(str)]
    return Lesson(experiment.workspace, experiment.view_state, "explore", FIRST)


def _challenge(work: Work, action: Action) -> None:
    workspace = CHALLENGES[action.value_as(str)].workspace
    work.open(Lesson(workspace, ViewState("holdout"), "explore", LAST), is_disposable=True)


def _set_axis(work: Work, action: Action, side: int) -> None:
    names = _one_run(work, action.table).views.decision_map.names
    chosen = work.tables[action.table].workspace.features[action.value_as(int)]
    if chosen in names and names.index(chosen) != side:
        names.reverse()
    names[side] = chosen
    work.look(action.table, axes=tuple(names))


def _add_row(work: Work, action: Action) -> None:
    views, old = _one_run(work, action.table).views, work.tables[action.table].workspace
    place = action.value_as(tuple[float, float])
    _edit(work, action.table, views, clicking.with_row_at(old, views, *place))


def _click_map(work: Work, action: Action) -> None:
    """On a point it changes that row's target, and elsewhere it adds a row."""
    if action.row is None:
        _add_row(work, action)
        return
    views, old = _one_run(work, action.table).views, work.tables[action.table].workspace
    if (row := old.sheet.find_row(action.row)) is None:
        raise InputError("That point's row has been deleted.")
    _edit(work, action.table, views, clicking.with_next_target(old, views, row))


def _edit(work: Work, table_id: str, views: Views, sheet: Sheet) -> None:
    work.look(table_id, axes=tuple(views.decision_map.names))  # or the edit might swap the columns
    work.change(table_id, lambda old: old.with_sheet(sheet))


def _pin(work: Work, action: Action) -> None:
    table = work.tables[action.table]
    pinned = table.workspace if action.name == "pin" else None
    work.tables.put(table.changed(pinned=pinned, pinned_recipe=table.recipe))


def _compare_methods(work: Work, action: Action) -> None:
    table = work.tables[action.table]
    classic, xgboost = map(table.workspace.with_method, ("classic", "xgboost"))
    work.tables.put(table.changed(pinned=classic, pinned_recipe=table.recipe, workspace=xgboost))


def _stop_at(work: Work, action: Action) -> None:
    kept, evaluation = action.value_as(int), _one_run(work, action.table).views.evaluation
    work.change(action.table, lambda old: old.with_settings(n_trees=kept))
    if evaluation.has_test and kept == evaluation.test_losses.argmin():
        stop = EarlyStop(kept, evaluation.run.n_rounds, evaluation.test_losses.item(kept))
        work.move(action.table, early_stop=stop)


def _set_threshold(work: Work, action: Action) -> None:
    threshold = action.value_as(float)
    work.change(action.table, lambda old: old.with_settings(threshold=threshold), "threshold")


ACTIONS: dict[str, Handler] = {
    "make": _make,
    "shape": _try_shape,
    "stop_at": _stop_at,
    "experiment": lambda work, action: work.open(_experiment(action), is_disposable=True),
    "challenge": _challenge,
    "visit_experiment": lambda work, action: work.borrow(_experiment(action), during="explore"),
    "show_answer": lambda work, action: work.step_to(action.table, "explore", LAST),
    "view": lambda work, action: work.look(action.table, view=action.value_as(str)),
    "across": lambda work, action: _set_axis(work, action, 0),
    "up": lambda work, action: _set_axis(work, action, 1),
    "pen": lambda work, action: work.look(action.table, pen=action.value_as(int)),
    "holdout": lambda work, a: work.look(a.table, holdout=HOLD_OUTS[a.value_as(int)]),
    "map": _click_map,
    "add_row": _add_row,
    "pin": _pin,
    "unpin": _pin,
    "methods": _compare_methods,
    "threshold": _set_threshold,
}
