"""Editors of the choices that the engine declares. They offer plain words, and submit the keys that files hold."""

import dataclasses
from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from PySide6.QtCore import Qt

from ropewright._api.fields import Choice, Number, Record, Variant, Wording, fields_of
from ropewright_editor.document.transforms import altered
from ropewright_editor.fields.editors import ChoiceEditor, Submit, TextEditor, is_common
from ropewright_editor.look.widgets import plain_tip


@cache
def variant_of(kind: type[Record]) -> tuple[str, Variant] | None:
    """Return the name of the kind's choice that has a variant, with that variant."""
    choices = ((name, spec) for name, spec, _ in fields_of(kind) if isinstance(spec, Choice))
    return next(((name, spec.variant) for name, spec in choices if spec.variant), None)


def amount_of(record: Record, name: str, variant: Variant) -> float | None:
    """Return the number that makes the record the variant of its choice `name`, or None if it is not that variant."""
    return (getattr(record, variant.field) or None) if getattr(record, name) == variant.option else None


class WordedEditor(ChoiceEditor):
    """The editor of a choice, which says what each option means."""

    def __init__(self, submit: Submit, spec: Choice, *more: Wording) -> None:
        wordings = *spec.wordings, *more
        self._spec, self._titles = spec, [wording.title for wording in wordings]
        super().__init__(lambda title: submit(self._value_of(self._titles.index(title))), self._titles)
        for place, wording in enumerate(wordings):
            self.menu.setItemData(place, plain_tip(wording.meaning), Qt.ItemDataRole.ToolTipRole)

    def _value_of(self, place: int) -> Any:
        return self._spec.options[place]

    def display(self, values: Sequence[Any]) -> None:
        self.menu.setCurrentIndex(self._spec.options.index(values[0]) if is_common(values) else -1)


class VariantEditor(WordedEditor):
    """The editor of a choice that has a variant. It shows whole records, and submits a function of each."""

    def __init__(self, submit: Submit, name: str, spec: Choice, variant: Variant) -> None:
        self._name, self._variant = name, variant
        super().__init__(submit, spec, variant.wording)

    def _value_of(self, place: int) -> Any:
        variant, is_variant = self._variant, place == len(self._spec.options)
        option = variant.option if is_variant else self._spec.options[place]

        def chosen(record: Record) -> Record:
            amount = (getattr(record, variant.field) or variant.first) if is_variant else 0
            return altered(record, **{self._name: option, variant.field: amount})

        return chosen

    def display(self, values: Sequence[Any]) -> None:
        options = self._spec.options
        places = {
            len(options) if amount and option == self._variant.option else options.index(option)
            for option, amount in set(map(attrgetter(self._name, self._variant.field), values))
        }
        self.menu.setCurrentIndex(places.pop() if len(places) == 1 else -1)


class AmountEditor(TextEditor):
    """The editor of a variant's number. Typing one chooses the variant too, so that it takes a single step."""

    def __init__(self, submit: Submit, name: str, spec: Number, variant: Variant) -> None:
        """Make the editor. `name` is that of the choice. The line is empty for a record that is not the variant."""
        self._name, self._variant = name, variant
        spec = dataclasses.replace(spec, none_means=f"not {variant.wording.title.lower()}")
        super().__init__(lambda value: submit(lambda record: self._with_amount(record, value)), spec)

    def _with_amount(self, record: Record, value: Any) -> Record:
        variant, old = self._variant, amount_of(record, self._name, self._variant)
        new = value(old) if callable(value) else value
        return altered(record, **{self._name: variant.option, variant.field: new or 0}) if new or old else record

    def display(self, values: Sequence[Any]) -> None:
        super().display(list({amount_of(record, self._name, self._variant) for record in values}))
