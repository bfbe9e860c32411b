"""The tools that draw walls and corridors, by clicks or freehand."""

from itertools import dropwhile
from typing import ClassVar

from ropewright import Corridor, Wall
from ropewright._api.geometry import Point, squared_distance, to_pixels
from ropewright_editor.document.points import straightened
from ropewright_editor.keys import with_key_names
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.rock import add_carvers, show_carvers
from ropewright_editor.tools.tool import ToolContext
from ropewright_editor.tools.tracing import TracingTool

_STROKE_FROM = 14  # screen px; a shorter drag is an unsteady click
_TREMOR = 4  # screen px by which a freehand line may miss the pointer's


def _clear_of(end: Point, aimed: Point, stroke: list[Point]) -> list[Point]:
    """Return the stroke without its beginning, up to three times as far as its end was moved by snapping."""
    return list(dropwhile(lambda at: squared_distance(at, end) <= 9 * squared_distance(end, aimed), stroke))


class LineTool(TracingTool):
    """Draws a line by clicks, or freehand by a drag. A drag that begins a line also ends it, as a pencil does."""

    kind: ClassVar[str]

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._stroke: list[Point] = []  # where the pointer has been since the press
        self._is_freehand = False

    @property
    def hint(self) -> str:
        sizes = "[ and ] set the width, and Shift+S the curve."
        if self.points:
            return with_key_names(f"Enter or a double click ends it; a click on its first point closes it. {sizes}")
        return with_key_names(f"Click along the {self.kind}, or drag to draw it freehand. {sizes}")

    def preview(self, points: list[Point], *, closed: bool) -> None:
        """Preview the objects that these points make."""
        raise NotImplementedError

    def show(self, points: list[Point]) -> None:
        super().show(points)
        closed = len(points) > 3 and points[0] == points[-1]
        self.preview(points[:-1] if closed else points, closed=closed)

    def press(self, pointer: Pointer) -> None:
        self._stroke, self._is_freehand = [], False
        super().press(pointer)

    def _drawn(self, pointer: Pointer) -> list[Point]:
        """Return the stroke so far. Its ends snap, so it joins them from a little way off, or it would have hooks."""
        first, last = self.points[-1], self._next_point(pointer)
        if pointer.shift or self._press is None:
            return [last] if last != first else []
        if len(self._stroke) > 8 and pointer.is_near(self.points[0], _STROKE_FROM):
            last = self.points[0]
        middle = self._stroke
        for end, aimed in ((first, self._press.at), (last, pointer.at)):
            middle = _clear_of(end, aimed, middle)[::-1]
        line = [first, *middle, last]
        is_straight = len(straightened([self._press.at, *self._stroke], pointer.units(_TREMOR))) == 2
        return ([last] if last != first else []) if is_straight else straightened(line, pointer.units(_TREMOR))[1:]

    def drag(self, pointer: Pointer) -> None:
        if self._press is None or not self.points:
            return
        self._stroke.append(pointer.at)
        self._is_freehand = self._is_freehand or not pointer.is_near(self._press.at, _STROKE_FROM)
        if self._is_freehand:
            self.show([*self.points, *self._drawn(pointer)])

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        drawn = self._drawn(pointer) if self._press and self.points and self._is_freehand else []
        is_whole, self._press = len(self.points) == 1, None
        self.points += drawn
        if drawn and len(self.points) > 3 and self.points[-1] == self.points[0]:
            self.points.pop()
            self.finish(closed=True)
        elif drawn and is_whole:
            self.finish(closed=False)


class WallTool(LineTool):
    kind = Wall.type

    def _wall(self, points: list[Point], closed: bool) -> Wall:
        return self.context.new(Wall, points=list(map(to_pixels, points)), closed=closed)

    def preview(self, points: list[Point], *, closed: bool) -> None:
        self.document.show_preview([self._wall(points, closed)])

    def finish(self, *, closed: bool) -> None:
        if len(self.points) < 2:
            self.context.say("a wall needs two points")
            return
        wall = self._wall(self.points, closed)
        self.cancel()
        self.context.add(wall)


class CorridorTool(LineTool):
    kind = Corridor.type

    def _corridor(self, points: list[Point], closed: bool) -> Corridor:
        return self.context.new(Corridor, points=list(map(to_pixels, points + points[:closed])))

    def preview(self, points: list[Point], *, closed: bool) -> None:
        show_carvers(self.document, [self._corridor(points, closed)])

    def finish(self, *, closed: bool) -> None:
        corridor = self._corridor(self.points, closed)
        self.cancel()
        if advice := add_carvers(self.document, "Add corridor", [corridor]):
            self.context.say(advice)
