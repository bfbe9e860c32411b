"""The tool that sets things spinning."""

from ropewright import LevelObject
from ropewright_editor.document.change import MANY
from ropewright_editor.document.picking import things_at
from ropewright_editor.document.spinning import can_spin, spun_together
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.rule_handles import pivot_target
from ropewright_editor.tools.tool import Tool, ToolContext


class SpinTool(Tool):
    """A selected object takes the rest of the selection with it."""

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._press: Pointer | None = None
        self._is_dragging = False

    @property
    def hint(self) -> str:
        return "Click a solid or an orb to spin it, or drag from it to its pivot. Selected objects spin together."

    @property
    def is_busy(self) -> bool:
        return self._press is not None

    def _thing_at(self, pointer: Pointer) -> LevelObject | None:
        return next(filter(can_spin, things_at(self.document, pointer.at, pointer.units(4), self.context.tick)), None)

    def hover(self, pointer: Pointer) -> None:
        self.sketch.hovered = thing.id if (thing := self._thing_at(pointer)) else None

    def press(self, pointer: Pointer) -> None:
        if (thing := self._thing_at(pointer)) is None:
            self.context.say("only a solid or an orb can spin; press on one")
            return
        if thing.id not in self.document.selection:
            self.document.select([thing.id])
        self._press, self.sketch.hovered = pointer, None

    def _spun(self, press: Pointer, pointer: Pointer) -> list[LevelObject]:
        self._is_dragging = self._is_dragging or pointer.has_left(press)
        things = self.document.selected
        pivot = pivot_target(things, pointer, lambda: self.snap(pointer)) if self._is_dragging else None
        return spun_together(things, pivot)

    def drag(self, pointer: Pointer) -> None:
        if self._press and len(self.document.selection) <= MANY:
            self.document.show_preview(self._spun(self._press, pointer))

    def release(self, pointer: Pointer) -> None:
        if self._press:
            things = self._spun(self._press, pointer)
            self.cancel()
            self.document.commit("Spin", things)

    def cancel(self) -> None:
        self._press, self._is_dragging = None, False
        super().cancel()
