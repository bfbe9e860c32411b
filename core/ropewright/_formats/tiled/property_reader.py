"""The properties of one Tiled object or map, as fields and custom properties.

`original` is the record as it was when Ropewright exported it, if it did.
"""

from collections.abc import Callable
from typing import Any

from msgspec import NODEFAULT
from msgspec.structs import replace

from ropewright._formats.disk.json_text import is_same_value
from ropewright._formats.stored.versions import VERSION
from ropewright._formats.tiled.properties import (
    CUSTOM,
    EXACT,
    Json,
    Slot,
    custom_name,
    custom_value,
    field_value,
    is_close,
    reserved_names,
    slots_of,
)
from ropewright._model.fields import LevelError, Number, Record, fields_of, show
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Spin, Wrap


def _is_unchanged(written: Any, theirs: Any) -> bool:
    """Return whether a value is as it was written. Tiled rounds only floats, so any other must be the same."""
    return is_close(written, theirs) if isinstance(written, float) else is_same_value(written, theirs)


class PropertyReader:
    def __init__(self, properties: Json, version: int, note: Callable[[str], None]) -> None:
        """Read these properties. One that names a field newer than `version` is the designer's own."""
        self._left = {name: value for name, value in properties.items() if name != EXACT}
        self._version, self._note = version, note
        self._known: dict[str, tuple[str, Any]] = {}  # each exported custom property's key and value, by name

    def note_original_properties(
        self, made: Level | LevelObject, original: Level | LevelObject | None, shown: int
    ) -> None:
        """Note the original's custom properties. One whose name has since become a field's gets the prefix now."""
        for key, value in original.properties.items() if original else ():
            then, now = custom_name(key, made, shown), custom_name(key, made, VERSION)
            if then in self._left and now not in self._left:
                self._left[now] = self._left.pop(then)
            self._known[now] = key, value

    def take(self, key: str) -> None:
        del self._left[next(name for name in self._left if name.lower() == key)]

    def _read(self, slot: Slot, raw: Any, original: Record | None) -> Any:
        value = slot.clean(raw)
        if self._version == 1 and value in getattr(slot.field.spec, "newer_options", ()):
            raise LevelError(f"can be {show(value)} only in a map that was exported as version 2")
        is_unchanged = original and _is_unchanged(field_value(slot.value_in(original)), field_value(value))
        return slot.value_in(original) if original and is_unchanged else value

    def fields(self, record: type[Record], original: Record | None) -> Json:
        """Return the values that properties give to a record's fields, and take those properties out."""
        given, values = {name.lower(): value for name, value in self._left.items()}, dict[str, Any]()
        slots = slots_of(record, self._version)
        if not original and issubclass(record, LevelObject):
            slots = {
                field.name: Slot(field) for field in fields_of(record) if field.name in ("radius", "sides")
            } | slots
        for key, slot in slots.items():
            name, spec, default = slot.field
            if key in given:
                try:
                    value = self._read(slot, given[key], original)
                except LevelError as error:
                    self._note(f"ignored: the property {key}, which {error}")
                    continue
                self.take(key)
            elif original and default is not NODEFAULT:
                value = None if isinstance(spec, Number) and spec.none_means else default
                value = value if slot.axis is None else default[slot.axis]
            else:
                continue
            if slot.axis is not None:
                pair = values.get(name, getattr(original, name, (0, 0) if default is NODEFAULT else default))
                value = (*pair[: slot.axis], value, *pair[slot.axis + 1 :])
            values[name] = value
        return values

    def spin(self, original: Spin | None) -> Spin | None:
        """Return the object's spin, which it has if it has a speed."""
        slots = slots_of(Spin, self._version) if self._version > 1 else {}
        given = [name.lower() for name in self._left if name.lower() in slots]
        if "spin_speed" not in given:
            for name in given:
                self._note(f"ignored: the property {name}, which needs spin_speed")
                self.take(name)
            return None
        fields = self.fields(Spin, original)
        return replace(original, **fields) if original else Spin(**fields) if "speed" in fields else None

    def wrap(self, original: Wrap | None) -> Wrap | None:
        """Return the solid's wrap, which it has if it has a way or a number of degrees."""
        if self._version < 3 or not any(name.lower() in slots_of(Wrap, self._version) for name in self._left):
            return None
        fields = self.fields(Wrap, original)
        return replace(original, **fields) if original else Wrap(**fields) if fields else None

    def inert_names(self, record: type[Record]) -> list[str]:
        """Return the names of the remaining properties that a later version would have taken for fields."""
        later = reserved_names(record, VERSION) - reserved_names(record, self._version)
        return [name for name in self._left if name.lower() in later]

    def custom(self) -> Json:
        """Return the remaining properties. An unchanged one gets back its own key and value, whatever Tiled held."""
        left, known = self._left, self._known
        kept = dict(
            pair for name, pair in known.items() if name in left and _is_unchanged(custom_value(pair[1]), left[name])
        )
        changed = {name: value for name, value in left.items() if name not in known or known[name][0] not in kept}
        return kept | {name.removeprefix(CUSTOM): value for name, value in changed.items()}
