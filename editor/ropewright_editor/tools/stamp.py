"""The tool that places what is chosen in the Library."""

from ropewright import Entity, Instance, LevelObject
from ropewright_editor.document.prefabs import require_placeable, title_of
from ropewright_editor.document.transforms import placed_at
from ropewright_editor.keys import with_key_names
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.tool import Tool, ToolContext

_UNARMED = "choose a prefab or a kind in the Library first"


class StampTool(Tool):
    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._is_pressed = False

    @property
    def hint(self) -> str:
        if not isinstance(stamp := self.document.stamp, Instance | Entity):
            return "Choose a prefab or a kind in the Library, then click to place it."
        name = title_of(self.document.assets, stamp.prefab) if isinstance(stamp, Instance) else stamp.kind
        return f"Click to place {name}. {with_key_names('Ctrl suspends snapping; Esc puts the tool away.')}"

    @property
    def is_busy(self) -> bool:
        return self._is_pressed

    def _copy_at(self, pointer: Pointer) -> LevelObject | None:
        document, at = self.document, self.snap(pointer)
        self.sketch.crosshair = at
        if (stamp := document.stamp) is None:
            return None
        return placed_at(stamp, at, id=document.id_source().new(stamp.type), layer=document.view_state.active_layer)

    def hover(self, pointer: Pointer) -> None:
        thing = self._copy_at(pointer)
        if thing != next(iter(self.document.preview.values()), None):  # a running game follows each preview
            self.document.show_preview([thing] if thing else [])

    def press(self, pointer: Pointer) -> None:
        self._is_pressed = True
        self.hover(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self._is_pressed:
            self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        if not self._is_pressed:
            return
        thing = self._copy_at(pointer)
        self.cancel()
        if thing is None:
            self.context.say(_UNARMED)
            return
        if isinstance(thing, Instance):
            require_placeable(self.document, self.document.assets, thing.prefab)
        self.context.add(thing)

    def cancel(self) -> None:
        self._is_pressed = False
        super().cancel()
