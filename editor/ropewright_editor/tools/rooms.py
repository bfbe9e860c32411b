"""The tool that draws rooms by painting cells of the grid."""

from collections.abc import Iterator

from ropewright import Room
from ropewright._api.geometry import Box, Point, subtract
from ropewright_editor.document.rooms import RoomEdit, Stroke
from ropewright_editor.keys import with_key_names
from ropewright_editor.tools.last_used import BRUSH
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.rock import add_carvers, lowest_rank, show_carvers
from ropewright_editor.tools.snapping import along_main_axis
from ropewright_editor.tools.tool import Tool, ToolContext


def _steps(start: Point, end: Point) -> Iterator[Point]:
    """Yield the cells after the first along a line. Each shares a side with the one before, so a player can follow."""
    (x, y), (across, down) = start, subtract(end, start)
    while (x, y) != end:
        if y == end[1] or (
            x != end[0] and (2 * abs(x - start[0]) + 1) * abs(down) < (2 * abs(y - start[1]) + 1) * abs(across)
        ):
            x += 1 if across > 0 else -1
        else:
            y += 1 if down > 0 else -1
        yield x, y


class BrushTool(Tool):
    """Paints cells of the grid as rooms, or erases them."""

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._stroke: Stroke | None = None
        self._pointer: Pointer | None = None  # where it was last seen
        self._first = self._last = (0, 0)  # the brush's top left cell, at the press and now
        self._erases = False

    def _option(self, name: str) -> int:
        return int(self.context.last_used.get(BRUSH, name))

    @property
    def hint(self) -> str:
        verb, other = ("erase rooms", "paints") if self._option("erase") else ("paint rooms", "erases")
        return with_key_names(f"Drag to {verb}; Ctrl {other}, and Shift keeps to a line. [ and ] set the size.")

    def _cell_at(self, pointer: Pointer) -> Point:
        """Return the top left cell of a brush that is centred on the pointer."""
        cell = self.context.snapping.grid
        x, y = ((2 * part - (self._option("size") - 1) * cell) // (2 * cell) for part in pointer.at)
        return x, y

    def _box_at(self, place: Point) -> Box:
        (x, y), cell, size = place, self.context.snapping.grid, self._option("size")
        return x * cell, y * cell, (x + size) * cell, (y + size) * cell

    def hover(self, pointer: Pointer) -> None:
        self._pointer, self.sketch.band = pointer, self._box_at(self._cell_at(pointer))

    def unhover(self) -> None:
        self._pointer = self.sketch.band = None

    def redraw(self) -> None:
        if self._pointer:
            self.hover(self._pointer)

    def press(self, pointer: Pointer) -> None:
        self._press, self._stroke = pointer, Stroke(self.document, self.context.snapping.grid)
        self._erases = bool(self._option("erase")) != (pointer.ctrl or pointer.alt)
        self._first = self._last = self._cell_at(pointer)
        self.hover(pointer)
        self._cover(self._stroke, [self._first])

    def double_click(self, pointer: Pointer) -> None:
        self.press(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self._stroke is None:
            return
        place = self._cell_at(pointer)
        if pointer.shift:  # The line replaces the stroke so far, so that a wavering start leaves no bump.
            step = along_main_axis(subtract(place, self._first))
            place = self._first[0] + step[0], self._first[1] + step[1]
        self._pointer, self.sketch.band = pointer, self._box_at(place)
        if place != self._last and pointer.shift:
            self._stroke = Stroke(self.document, self._stroke.cell)
            self._cover(self._stroke, [self._first, *_steps(self._first, place)])
        elif place != self._last:
            self._cover(self._stroke, list(_steps(self._last, place)))
        self._last = place

    def _edit(self, stroke: Stroke) -> RoomEdit:
        return stroke.erased() if self._erases else stroke.painted(self.context.new(Room, points=()))

    def _is_new(self, edit: RoomEdit) -> bool:
        return bool(edit.put) and edit.put[0].id not in self.document.index

    def _cover(self, stroke: Stroke, places: list[Point]) -> None:
        stroke.cover(list(map(self._box_at, places)))
        if self._is_new(edit := self._edit(stroke)):
            show_carvers(self.document, edit.put)
        else:  # A room that is to go is shown beneath everything, where it cuts nothing.
            buried = {room.id: lowest_rank(self.document) for room in edit.removed}
            self.document.show_preview([*edit.put, *edit.removed], edit.ranks | buried)

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        if self._stroke is None:
            return
        edit, verb = self._edit(self._stroke), "Erase room" if self._erases else "Paint room"
        self.cancel()
        if not self._is_new(edit):
            removed, ids = ([room.id for room in rooms] for rooms in (edit.removed, edit.put))
            self.document.commit(
                verb, edit.put, remove=removed, ranks=edit.ranks, select=ids if ids or removed else None
            )
        elif advice := add_carvers(self.document, verb, edit.put):
            self.context.say(advice)
        self.hover(pointer)

    def cancel(self) -> None:
        self._stroke = None
        super().cancel()
