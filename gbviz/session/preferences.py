"""Choices that belong to the visitor and not to a table."""

from dataclasses import dataclass, replace
from typing import Any

from gbviz.errors import InputError
from gbviz.limits import MAX_ROWS, MAX_VARIANTS, MAX_WORKSHEET_DECIMALS, WORKSHEET_DECIMALS
from gbviz.render.controls import Number, Toggle
from gbviz.session.action import Action

HAND_SIZE = 12  # rows that can be followed with a calculator

_NUMBERS = {
    "variants": ("Variants", 1, MAX_VARIANTS),
    "worksheet_set": ("Set", 0, 9999),
    "worksheet_decimals": ("Round to decimals", 1, MAX_WORKSHEET_DECIMALS),
    "sample_size": ("Sample size", 2, MAX_ROWS),
    "sample_seed": ("Seed", 0, 9999),
}


@dataclass(frozen=True)
class Preferences:
    variants: int = 4
    worksheet_set: int = 0
    worksheet_decimals: int = WORKSHEET_DECIMALS
    uses_own_table: bool = False
    asks_first: bool = False
    sample_size: int = HAND_SIZE
    sample_seed: int = 0
    shows_more_settings: bool = False

    def number(self, name: str, tip: str = "") -> Number:
        return Number(
            _NUMBERS[name][0], getattr(self, name), "prefer", name, tip=tip, step=1, width=130
        )

    def toggle(self, name: str, label: str, tip: str) -> Toggle:
        return Toggle(label, getattr(self, name), "prefer", name, tip=tip)

    def after(self, action: Action) -> "Preferences":
        name = action.subject
        if name not in _NUMBERS:
            return replace(self, **{name: action.value_as(bool)})
        label, low, high = _NUMBERS[name]
        if not low <= action.value_as(int) <= high:
            raise InputError(f"{label} must be from {low:,} to {high:,}.")
        changes: dict[str, Any] = {name: action.value_as(int)}
        return replace(self, **changes)
