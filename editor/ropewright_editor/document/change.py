"""One edit, as plain data. Undo applies the inverse, by the same code as doing it."""

from dataclasses import dataclass

from ropewright import Level
from ropewright_editor.document.index import Entry


@dataclass(frozen=True)
class Change:
    """An added object is only in `after`, a removed one only in `before`, a changed one in both."""

    before: dict[str, Entry]
    after: dict[str, Entry]
    settings_before: Level
    settings_after: Level

    @property
    def alters_settings(self) -> bool:
        return self.settings_before != self.settings_after

    def inverse(self) -> "Change":
        return Change(self.after, self.before, self.settings_after, self.settings_before)
