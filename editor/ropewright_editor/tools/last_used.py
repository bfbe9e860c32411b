"""The values that new objects take."""

from itertools import islice
from typing import Any

from ropewright import Corridor, LevelObject, Solid
from ropewright._api.fields import Direction, fields_of
from ropewright._api.objects import KINDS
from ropewright_editor.document.change import MANY, Change
from ropewright_editor.document.document import Document
from ropewright_editor.scenery.scenery import scenery_of
from ropewright_editor.tools.rock import is_maze

# These say where or which an object is, not what it is like.
_OWN_FIELDS = {"id", "name", "layer", "properties", "x", "y", "width", "height", "points", "angle", "motion"}
# Nor does a new object take another's part in a puzzle.
_OWN_FIELDS |= {"signal", "open_when", "when", "order", "must_avoid", "wrap", "cargo", "spin", "area", "pushable"}
_OWN_FIELDS |= {"group", "closed", "text", "image", "outline", "prefab", "kind", "flip", "phase", "widths", "flow"}
BRUSH, LARGEST_BRUSH = "brush", 50  # the name of the tool that paints rooms, and its greatest size in cells
FLOOR_TOOL = "floor tool"  # The options of that tool are kept apart from the fields of a floor.
AS_AREA = "as area"  # the name under which it is kept, for each kind, whether its tool draws an area
_TOOL_OPTIONS: dict[str, dict[str, Any]] = {
    "wall": {"thickness": 20, "smooth": False},
    "corridor": {"width": 60, "smooth": True},
    "polygon": {"smooth": False},
    FLOOR_TOOL: {"sort": "Conveyor"},
    AS_AREA: dict.fromkeys(KINDS, False),
    BRUSH: {"size": 2, "erase": False},
}


class LastUsed:
    """Remembers, for each kind, the values last drawn or typed in one document."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._values = {name: dict(kind.tool.values) for name, kind in KINDS.items()}
        for name, options in _TOOL_OPTIONS.items():
            self._values.setdefault(name, {}).update(options)
        document.changed.connect(self._note_edits)

    def values_for(self, kind: type[LevelObject]) -> dict[str, Any]:
        flags = {"deadly": is_maze(self._document)} if issubclass(kind, Solid) else {}
        values = {"layer": self._document.view_state.active_layer} | flags | self._values.get(kind.type, {})
        return values | {"signal": scenery_of(self._document).wiring.new_signal()} if "signal" in values else values

    def remember(self, thing: LevelObject, name: str) -> None:
        self.set(thing.type, name, getattr(thing, name))

    def has(self, kind: str, name: str) -> bool:
        """Return whether this field is one of the options of that kind's tool."""
        return name in _TOOL_OPTIONS.get(kind, {})

    def get(self, kind: str, name: str) -> Any:
        return self._values[kind][name]

    def set(self, kind: str, name: str, value: Any) -> None:
        self._values.setdefault(kind, {})[name] = value

    def _note_edits(self, change: Change) -> None:
        newest = list(islice(reversed(change.after.items()), MANY))[::-1]
        edited = ((change.before[key].thing, new.thing) for key, new in newest if key in change.before)
        for old, new in {new.type: (old, new) for old, new in edited if old.type == new.type}.values():
            for name, spec, _ in fields_of(type(new)):
                is_own = name in _OWN_FIELDS and not (name == "width" and isinstance(new, Corridor))
                if not (is_own or isinstance(spec, Direction)) and getattr(old, name) != getattr(new, name):
                    self.remember(new, name)
