"""Tools that make an object with one press, and an optional drag."""

from math import copysign
from typing import Any

from ropewright import LevelObject, Motion, Rect
from ropewright._api.fields import format_number
from ropewright._api.geometry import ORIGIN, UNITS_PER_PIXEL, Point, segment_box, subtract, to_pixels
from ropewright._api.objects import Kind
from ropewright_editor.document.editor_layers import in_game_of_type
from ropewright_editor.document.transforms import placed_at
from ropewright_editor.keys import with_key_names
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.snapping import along_main_axis
from ropewright_editor.tools.tool import Tool, ToolContext, pixels


class _PressAndDrag(Tool):
    def __init__(self, context: ToolContext, hint: str) -> None:
        super().__init__(context)
        self._hint = with_key_names(hint)
        self._press: Pointer | None = None
        self._origin = ORIGIN
        self._is_dragging = False

    @property
    def hint(self) -> str:
        return self._hint

    @property
    def is_busy(self) -> bool:
        return self._press is not None

    def shape(self, origin: Point, dragged_to: Pointer | None) -> LevelObject | None:
        raise NotImplementedError

    def finish(self, thing: LevelObject | None) -> None:
        if thing:
            self.context.add(thing)

    def _offset_to(self, origin: Point, pointer: Pointer) -> Point:
        """Return the snapped offset of the pointer. Shift keeps it level or upright."""
        offset = subtract(self.snap(pointer), origin)
        return along_main_axis(offset) if pointer.shift else offset

    def press(self, pointer: Pointer) -> None:
        self._origin = self.snap(pointer)
        self._press, self.sketch.crosshair = pointer, None
        self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self._press:
            self._is_dragging = self._is_dragging or pointer.has_left(self._press)
            thing = self.shape(self._origin, pointer if self._is_dragging else None)
            self.document.show_preview([thing] if thing else [])

    def release(self, pointer: Pointer) -> None:
        if self._press:
            self.drag(pointer)
            thing = next(iter(self.document.preview.values()), None)
            self.cancel()
            self.finish(thing)

    def cancel(self) -> None:
        self._press, self._is_dragging = None, False
        super().cancel()


class RectTool(_PressAndDrag):
    def __init__(self, context: ToolContext) -> None:
        super().__init__(context, "Drag from corner to corner. Shift makes a square; Ctrl suspends snapping.")

    def shape(self, origin: Point, dragged_to: Pointer | None) -> LevelObject | None:
        if dragged_to is None:
            return None
        # A drag along a grid line still makes a wall, one cell thick.
        cell, lean = self.context.snapping.pitch(dragged_to), subtract(dragged_to.at, origin)
        spans = [
            span or copysign(cell, way) for span, way in zip(subtract(self.snap(dragged_to), origin), lean, strict=True)
        ]
        if dragged_to.shift:
            spans = [copysign(max(map(abs, spans)), span) for span in spans]
        left, top, right, bottom = segment_box(origin, (origin[0] + int(spans[0]), origin[1] + int(spans[1])))
        self.sketch.note = f"{pixels(right - left)} × {pixels(bottom - top)}"
        (x, y), (width, height) = to_pixels((left, top)), to_pixels((right - left, bottom - top))
        return self.context.new(Rect, x=x, y=y, width=width, height=height)

    def finish(self, thing: LevelObject | None) -> None:
        if thing is None:
            self.context.say("drag to draw a rect, or press S to select")
        super().finish(thing)


class RadialTool(_PressAndDrag):
    """Places an object at the press. A drag sets the length that its kind names."""

    def __init__(self, context: ToolContext, kind: Kind) -> None:
        field = kind.tool.field
        super().__init__(context, f"Click to place a {kind.name}, or press at its centre and drag for its {field}.")
        self._kind, self._field = kind.record, field

    def shape(self, origin: Point, dragged_to: Pointer | None) -> LevelObject:
        fields: dict[str, Any] = dict(zip("xy", to_pixels(origin), strict=True))
        if dragged_to:
            fields[self._field] = self.context.snapping.length(origin, dragged_to) / UNITS_PER_PIXEL
            self.sketch.note = f"{self._field} {format_number(fields[self._field])}"
        return self.context.new(self._kind, **fields)

    def finish(self, thing: LevelObject | None) -> None:
        super().finish(thing)
        if thing:
            self.context.last_used.remember(thing, self._field)


class PatrolTool(_PressAndDrag):
    def __init__(self, context: ToolContext, kind: Kind) -> None:
        super().__init__(
            context,
            f"Press to place the {kind.name} and drag to where it patrols. The Path tool (M) draws longer paths.",
        )
        self._kind = kind.record

    def shape(self, origin: Point, dragged_to: Pointer | None) -> LevelObject:
        offset = self._offset_to(origin, dragged_to) if dragged_to else ORIGIN
        x, y = to_pixels(origin)
        return self.context.new(
            self._kind, x=x, y=y, motion=Motion(path=(to_pixels(offset),)) if offset != ORIGIN else None
        )


class LinkTool(_PressAndDrag):
    """Places a marker at the press. A drag sets the offset that its kind names."""

    def __init__(self, context: ToolContext, kind: Kind) -> None:
        super().__init__(context, f"Press to place a {kind.name} and drag to where it leads. Shift keeps to an axis.")
        self._kind = kind

    def shape(self, origin: Point, dragged_to: Pointer | None) -> LevelObject:
        fields: dict[str, Any] = dict(zip("xy", to_pixels(origin), strict=True))
        if dragged_to and (offset := self._offset_to(origin, dragged_to)) != ORIGIN:
            fields[self._kind.tool.field] = to_pixels(offset)
            self.sketch.note = f"{self._kind.tool.field} {pixels(offset[0])}, {pixels(offset[1])}"
        return self.context.new(self._kind.record, **fields)


class PointTool(_PressAndDrag):
    """Places a marker at a click. Where a level may have only one, it moves that one."""

    def __init__(self, context: ToolContext, kind: Kind) -> None:
        super().__init__(context, f"Click where the {kind.name} should be.")
        self._kind = kind

    def shape(self, origin: Point, dragged_to: Pointer | None) -> LevelObject:
        existing = in_game_of_type(self.document, self._kind.name) if self._kind.is_single else []
        thing = existing[0] if existing else self.context.new(self._kind.record, x=0, y=0)
        return placed_at(thing, self.snap(dragged_to, {thing.id}) if dragged_to else origin)

    def finish(self, thing: LevelObject | None) -> None:
        if thing:
            self.document.add(f"Place {thing.type}", [thing])
