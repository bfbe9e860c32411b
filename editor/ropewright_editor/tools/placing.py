"""Tools that make an object with one press, and an optional drag."""

from math import copysign
from typing import Any, ClassVar

from ropewright import Entity, Image, Instance, LevelObject, Motion, Text
from ropewright._api.fields import format_number
from ropewright._api.geometry import ORIGIN, UNITS_PER_PIXEL, Box, Point, segment_box, subtract, to_pixels
from ropewright._api.objects import Kind
from ropewright_editor.document.editor_layers import in_game_of_type
from ropewright_editor.document.prefabs import require_placeable, title_of
from ropewright_editor.document.transforms import placed_at
from ropewright_editor.keys import with_key_names
from ropewright_editor.scenery.picking import things_at
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.snapping import along_main_axis
from ropewright_editor.tools.tool import Tool, ToolContext, pixels

_UNARMED = "choose a prefab or a kind in the Library first"


class KindTool(Tool):
    """The base of the tools that make an object of a declared kind."""

    advice: ClassVar[str]  # the hint, in which {name} is the kind's name and {field} the field that a drag sets

    def __init__(self, context: ToolContext, kind: Kind) -> None:
        super().__init__(context)
        self._kind, self._field = kind, kind.tool.field
        self._origin = ORIGIN

    @property
    def hint(self) -> str:
        return with_key_names(self.advice.format(name=self._kind.name, field=self._field))

    def _new_at(self, point: Point, **fields: Any) -> LevelObject:
        x, y = to_pixels(point)
        return self.context.new(self._kind.record, x=x, y=y, **fields)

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


def dragged_box(tool: Tool, origin: Point, pointer: Pointer) -> Box:
    """Return the snapped box of a drag, and note its size. A drag along a grid line makes one that is a cell thick."""
    cell, lean = tool.context.snapping.pitch(pointer), subtract(pointer.at, origin)
    spans = [span or copysign(cell, way) for span, way in zip(subtract(tool.snap(pointer), origin), lean, strict=True)]
    if pointer.shift:
        spans = [copysign(max(map(abs, spans)), span) for span in spans]
    left, top, right, bottom = box = segment_box(origin, (origin[0] + int(spans[0]), origin[1] + int(spans[1])))
    tool.sketch.note = f"{pixels(right - left)} × {pixels(bottom - top)}"
    return box


class RectTool(KindTool):
    advice = "Drag from corner to corner. Shift makes a square; Ctrl suspends snapping."

    def shape(self, origin: Point, dragged_to: Pointer | None) -> LevelObject | None:
        if dragged_to is None:
            return None
        left, top, right, bottom = dragged_box(self, origin, dragged_to)
        width, height = to_pixels((right - left, bottom - top))
        return self._new_at((left, top), width=width, height=height)

    def finish(self, thing: LevelObject | None) -> None:
        if thing is None:
            self.context.say("drag to draw a rect, or press S to select")
        super().finish(thing)


class RadialTool(KindTool):
    """Places an object at the press. A drag sets the length that its kind names."""

    advice = "Click to place a {name}, or press at its centre and drag for its {field}."

    def shape(self, origin: Point, dragged_to: Pointer | None) -> LevelObject:
        if dragged_to is None:
            return self._new_at(origin)
        length = self.context.snapping.length(origin, dragged_to) / UNITS_PER_PIXEL
        self.sketch.note = f"{self._field} {format_number(length)}"
        return self._new_at(origin, **{self._field: length})

    def finish(self, thing: LevelObject | None) -> None:
        super().finish(thing)
        if thing:
            self.context.last_used.remember(thing, self._field)


class PatrolTool(KindTool):
    advice = "Press to place the {name} and drag to where it patrols. The Path tool (M) draws longer paths."

    def shape(self, origin: Point, dragged_to: Pointer | None) -> LevelObject:
        offset = self._offset_to(origin, dragged_to) if dragged_to else ORIGIN
        return self._new_at(origin, motion=Motion(path=(to_pixels(offset),)) if offset != ORIGIN else None)


class LinkTool(KindTool):
    """Places a marker at the press. A drag sets the offset that its kind names."""

    advice = "Press to place a {name} and drag to where it leads. Shift keeps to an axis."

    def shape(self, origin: Point, dragged_to: Pointer | None) -> LevelObject:
        if dragged_to is None or (offset := self._offset_to(origin, dragged_to)) == ORIGIN:
            return self._new_at(origin)
        self.sketch.note = f"{self._field} {pixels(offset[0])}, {pixels(offset[1])}"
        return self._new_at(origin, **{self._field: to_pixels(offset)})


class PointTool(KindTool):
    """Places a marker at a click. Where a level may have only one, it moves that one."""

    advice = "Click where the {name} should be."

    def shape(self, origin: Point, dragged_to: Pointer | None) -> LevelObject:
        existing = in_game_of_type(self.document, self._kind.name) if self._kind.is_single else []
        thing = existing[0] if existing else self._new_at(ORIGIN)
        return placed_at(thing, self.snap(dragged_to, {thing.id}) if dragged_to else origin)

    def finish(self, thing: LevelObject | None) -> None:
        if thing:
            self.document.add(f"Place {thing.type}", [thing])


class TextTool(Tool):
    """Chooses where a text goes. Nothing joins the level until something has been typed."""

    hint = "Click where the middle of the text should be, and type. Click a text to change it."

    def _text_at(self, pointer: Pointer) -> Text | None:
        return next((thing for thing in things_at(self.document, pointer.at, 0) if isinstance(thing, Text)), None)

    def hover(self, pointer: Pointer) -> None:
        text = self._text_at(pointer)
        self.sketch.hovered, self.sketch.crosshair = (text.id, None) if text else (None, self.snap(pointer))

    def release(self, pointer: Pointer) -> None:
        if self.is_busy:
            x, y = to_pixels(self.snap(pointer))
            self.cancel()
            self.context.open(self._text_at(pointer) or self.context.new(Text, x=x, y=y, text="Text"))


class StampTool(Tool):
    @property
    def hint(self) -> str:
        if not isinstance(stamp := self.document.stamp, Instance | Entity | Image):
            return "Choose a prefab or a kind in the Library, then click to place it."
        if isinstance(stamp, Instance):
            name = title_of(self.document.assets, stamp.prefab)
        else:
            name = stamp.kind if isinstance(stamp, Entity) else stamp.image
        return f"Click to place {name}. {with_key_names('Ctrl suspends snapping; Esc puts the tool away.')}"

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

    def unhover(self) -> None:
        super().unhover() if self.is_busy else self.cancel()

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        self.hover(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self.is_busy:
            self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        if not self.is_busy:
            return
        thing = self._copy_at(pointer)
        self.cancel()
        if thing is None:
            self.context.say(_UNARMED)
            return
        if isinstance(thing, Instance):
            require_placeable(self.document, self.document.assets, thing.prefab)
        self.context.add(thing)
