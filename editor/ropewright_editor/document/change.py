"""An edit as plain data. Undo applies the inverse, by the same code as doing it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import msgspec

from ropewright import Level, LevelObject
from ropewright._api.fields import is_same
from ropewright._api.levels import LevelRevision, Ranked
from ropewright._api.objects import Placed
from ropewright_editor.document.index import Entry

Rewrite = Callable[[LevelObject], LevelObject]  # It returns the object itself if there is nothing to change.
MANY = 2000  # objects; a change to more is not followed one object at a time


@dataclass(frozen=True)
class Change:
    """An edit. An added object is only in `after`, a removed one only in `before`, and a changed one in both."""

    before: dict[str, Entry]
    after: dict[str, Entry]
    settings_before: Level
    settings_after: Level

    @property
    def alters_settings(self) -> bool:
        return not is_same(self.settings_before, self.settings_after)

    @property
    def is_sweeping(self) -> bool:
        """Whether the edit touches so many objects that a listener does better to begin again than to follow it."""
        return max(len(self.before), len(self.after)) > MANY

    def applied_to(self, revision: LevelRevision) -> LevelRevision:
        put = {key: Ranked(entry.rank, entry.thing) for key, entry in self.after.items()}
        return revision.edited(dict.fromkeys(self.before) | put, self.settings_after)

    def rewritten(self, rewrite: Rewrite) -> "Change":
        """Return the edit with each placed object put through this function. Only those name files or choices."""

        def anew(entries: dict[str, Entry]) -> dict[str, Entry]:
            return entries | {
                key: msgspec.structs.replace(entry, thing=rewrite(entry.thing))
                for key, entry in entries.items()
                if isinstance(entry.thing, Placed)
            }

        return replace(self, before=anew(self.before), after=anew(self.after))

    def inverse(self) -> "Change":
        return Change(self.after, self.before, self.settings_after, self.settings_before)
