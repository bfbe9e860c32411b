"""A project's kinds while they are being edited. Names that they pass through on the way are not remembered."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Generic

from ropewright import LevelError
from ropewright._api.fields import DeclaredField, DeclaredKind, show
from ropewright_editor.document.transforms import altered
from ropewright_editor.project.design.former_names import Named, answering_to, following, settled
from ropewright_editor.project.design.renamed_choices import Words, renames_between

_FIRST_OPTIONS = ("first", "second")


@dataclass
class Entry(Generic[Named]):
    now: Named
    origin: Named | None = None  # as it was saved
    fields: "Draft[DeclaredField]" = field(default_factory=lambda: Draft(()))  # of a kind
    choices: dict[str, str] = field(default_factory=dict)  # of a field: what each saved option is called now

    @property
    def renames(self) -> dict[str, str]:
        now = getattr(self.now, "options", ())
        return {old: new for old, new in self.choices.items() if old != new and new in now}


class Draft(Generic[Named]):
    """A list that is being edited: the kinds, or one kind's fields."""

    def __init__(self, saved: Sequence[Named]) -> None:
        self._saved: Sequence[Named] = saved
        self.entries: list[Entry[Named]] = [
            Entry(each, each, Draft(getattr(each, "fields", ())), {word: word for word in getattr(each, "options", ())})
            for each in saved
        ]

    def result(self) -> tuple[Named, ...]:
        def finished(entry: Entry[Named]) -> Named:
            fields = {"fields": entry.fields.result()} if isinstance(entry.now, DeclaredKind) else {}
            return following(altered(entry.now, **fields), entry.origin)

        return settled([*map(finished, self.entries)])

    def renames(self) -> Words:
        """Return the renamed choices of the kinds' fields."""
        fields = ((kind.now.name, each) for kind in self.entries for each in kind.fields.entries)
        return {(kind, each.now.name): each.renames for kind, each in fields if each.renames}

    def add(self, new: Named) -> None:
        """Add an entry, with a number after its name, so that it takes over no stored value."""
        known = [*self._saved, *(entry.now for entry in self.entries)]
        name = next(name for number in count(1) if answering_to(name := f"{new.name}{number}", known) is None)
        self.entries.append(Entry(altered(new, name=name)))

    def change(self, entry: Entry[Named], name: str, value: Any) -> None:
        """Set one field of an entry. Raises LevelError, and then changes nothing."""
        if name == "name":
            value = value.strip()
            if any(other.now.name == value for other in self.entries if other is not entry):
                raise LevelError(f"the name {show(value)} is in use")
        now: Any = entry.now
        if not isinstance(now, DeclaredField):
            entry.now = altered(now, **{name: value})
            return
        renames = renames_between(now.options, value) if name == "options" else {}
        entry.now = _field_with(now, name, value, renames)
        entry.choices = {old: renames.get(new, new) for old, new in entry.choices.items()}

    def takes_over(self, entry: Entry[Named]) -> bool:
        """Return whether levels may hold another entry's values under the name that this one has now."""
        owner = answering_to(entry.now.name, self._saved)
        return owner is not None and owner is not entry.origin


def _field_with(old: DeclaredField, name: str, value: Any, renames: dict[str, str]) -> Any:
    """Return the field with one value changed. A default that a new type or new options cannot hold is dropped."""
    if name not in ("type", "options"):
        return altered(old, **{name: value})
    changes = {name: value}
    if name == "type" and value != old.type:
        changes |= {"min": None, "max": None, "options": _FIRST_OPTIONS if value == "choice" else ()}
    former = {word: renames.get(option, option) for word, option in old.renamed_options.items()}
    options = changes.get("options", old.options)
    new = altered(old, default=None, renamed_options={a: b for a, b in former.items() if b in options}, **changes)
    with suppress(LevelError):
        return altered(new, default=renames.get(old.default, old.default))
    return new
