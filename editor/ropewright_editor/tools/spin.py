"""The tool that sets things spinning."""

from collections.abc import Iterable

from ropewright import LevelObject
from ropewright_editor.document.change import MANY
from ropewright_editor.document.groups import with_their_groups
from ropewright_editor.document.spinning import can_spin, note_on_still, spun_together, why_no_spin
from ropewright_editor.keys import with_key_names
from ropewright_editor.scenery.picking import foreground_at
from ropewright_editor.tools.grip import Handle, handle_at
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.rule_handles import pivot_target, spin_handles
from ropewright_editor.tools.tool import Tool, ToolContext


class SpinTool(Tool):
    """Sets objects spinning. A selected one takes the rest of the selection along, and any other its group."""

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._handle: Handle | None = None  # under the pointer, or held

    @property
    def hint(self) -> str:
        if self._handle:
            return with_key_names(self._handle.hint)
        return "Click a solid or a marker to spin it, or drag from it to its pivot. Selected objects spin together."

    def handles(self, zoom: float) -> list[Handle]:
        return [] if self._is_dragging else list(spin_handles(self.document.selected_stack))

    def _things_at(self, pointer: Pointer) -> list[LevelObject]:
        return foreground_at(self.document, pointer.at, pointer.units(4), self.context.tick)

    def _thing_at(self, pointer: Pointer) -> LevelObject | None:
        return next(filter(can_spin, self._things_at(pointer)), None)

    def hover(self, pointer: Pointer) -> None:
        self._handle = handle_at(self.handles(pointer.zoom), pointer)
        self.sketch.hovered = thing.id if not self._handle and (thing := self._thing_at(pointer)) else None

    def press(self, pointer: Pointer) -> None:
        self.hover(pointer)
        if not self._handle:
            if self.sketch.hovered is None:
                things = self._things_at(pointer)
                self.context.say(why_no_spin(things) if things else "press on a solid or a marker to spin it")
                return
            if self.sketch.hovered not in self.document.selection:
                self.document.select(with_their_groups(self.document, [self.sketch.hovered]))
        self._press, self.sketch.hovered = pointer, None

    def _spun(self, press: Pointer, pointer: Pointer) -> Iterable[LevelObject]:
        self._is_dragging = self._is_dragging or pointer.has_left(press)
        if self._handle:
            held = frozenset(self.document.selection)
            return self.pull(self._handle, press, pointer, held) if self._is_dragging else ()
        things = self.document.selected
        pivot = pivot_target(things, pointer, lambda: self.snap(pointer)) if self._is_dragging else None
        spun = spun_together(things, pivot)
        if len(spun) <= MANY:
            self.document.show_preview(spun)
        return spun

    def drag(self, pointer: Pointer) -> None:
        if self._press and len(self.document.selection) <= MANY:
            self._spun(self._press, pointer)

    def release(self, pointer: Pointer) -> None:
        if self._press:
            things, verb = self._spun(self._press, pointer), self._handle.verb if self._handle else "Spin"
            self.cancel()
            self.document.commit(verb, things)
            if note := note_on_still(self.document.selected):
                self.context.say(note)

    def cancel(self) -> None:
        self._handle = None
        super().cancel()
