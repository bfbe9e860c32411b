"""The tools that draw a room, a floor or a marker's area, as a rectangle by a drag or as any outline by clicks."""

from math import hypot

from ropewright import Floor, LevelError, LevelObject, Polygon, Room
from ropewright._api.fields import fields_of
from ropewright._api.geometry import XY, Point, box_corners, convex_hull, subtract
from ropewright._api.objects import Kind, Region
from ropewright_editor.document.points import area_fields
from ropewright_editor.document.transforms import altered
from ropewright_editor.keys import with_key_names
from ropewright_editor.tools.last_used import FLOOR_TOOL
from ropewright_editor.tools.placing import dragged_box
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.rock import add_carvers, show_carvers
from ropewright_editor.tools.snapping import along_main_axis
from ropewright_editor.tools.tool import ToolContext
from ropewright_editor.tools.tracing import OutlineTool

_BOX_FROM = 10  # screen px; a shorter drag is an unsteady click
FLOOR_SORTS = {"Paint": 1.0, "Slow": 0.5, "Fast": 2.0, "Conveyor": 1.0}  # with the speed of each
_FIRST_FLOW = 120.0  # px/s


class RegionTool(OutlineTool):
    """Draws a rectangle by a drag, or any outline by clicks."""

    @property
    def hint(self) -> str:
        return with_key_names("Shift makes a square; Ctrl suspends snapping.") if self._is_dragging else super().hint

    def _dragged_corners(self, pointer: Pointer) -> list[Point]:
        """Return the rectangle that is being dragged from the first point, or nothing if this is no such drag."""
        if self._press is None or len(self.points) != 1:
            return []
        self._is_dragging = self._is_dragging or not pointer.is_near(self._press.at, _BOX_FROM)
        return list(box_corners(dragged_box(self, self.points[0], pointer))) if self._is_dragging else []

    def show_box(self, corners: list[Point]) -> None:
        self.preview(self.shape(corners))

    def drag(self, pointer: Pointer) -> None:
        if corners := self._dragged_corners(pointer):
            self.sketch.crosshair, self.sketch.line = None, [*corners, corners[0]]
            self.show_box(corners)
        else:
            super().drag(pointer)

    def release(self, pointer: Pointer) -> None:
        if corners := self._dragged_corners(pointer):
            self.points = corners
            self.finish(closed=True)
        elif len(self.points) > 1:
            super().release(pointer)
        self._press = None

    def interrupt(self) -> None:
        if self._is_dragging:
            self.cancel()
        super().interrupt()


class RoomTool(RegionTool):
    record = Room
    advice = "Drag a rectangle, or click the corners of an outline. Rooms that touch are joined."

    def preview(self, shape: Polygon | Region) -> None:
        assert isinstance(shape, Room)
        show_carvers(self.document, [shape])

    def add(self, shape: Polygon | Region) -> str:
        assert isinstance(shape, Room)
        return add_carvers(self.document, "Add room", [shape])


class FloorTool(RegionTool):
    """Draws a floor of the sort that the tool's option names."""

    record = Floor
    _way: Point | None = None  # of the drag under way

    @property
    def _sort(self) -> str:
        return str(self.context.last_used.get(FLOOR_TOOL, "sort"))

    @property
    def hint(self) -> str:
        if self.points:
            return super().hint
        way = " It flows the way that you drag, or along its first edge." if self._sort == "Conveyor" else ""
        return f"Drag a rectangle, or click the corners of an outline.{way}"

    def _dragged_corners(self, pointer: Pointer) -> list[Point]:
        if corners := super()._dragged_corners(pointer):
            self._way = along_main_axis(subtract(pointer.at, self.points[0]))
        return corners

    def _flow(self, points: list[Point]) -> XY:
        across, down = self._way or subtract(points[1], points[0])
        length = hypot(across, down) or 1
        return round(across * _FIRST_FLOW / length, 2), round(down * _FIRST_FLOW / length, 2)

    def shape(self, points: list[Point]) -> Polygon | Region:
        sort = self._sort
        floor, speed = super().shape(points), FLOOR_SORTS[sort]
        assert isinstance(floor, Floor)
        is_alike = speed != 1 and floor.speed != 1 and (floor.speed < 1) == (speed < 1)  # as the last speed typed
        flow = self._flow(points) if sort == "Conveyor" else (0, 0)
        colour = floor.color if sort == "Paint" else ""
        return altered(floor, speed=floor.speed if is_alike else speed, flow=flow, color=colour)

    def add(self, shape: Polygon | Region) -> str:
        super().add(shape)
        is_idle = self._sort != "Paint" and self.document.settings.player.speed is None
        return "floors do not act on a player who is the pointer; give the player a speed" if is_idle else ""

    def cancel(self) -> None:
        self._way = None
        super().cancel()


class AreaTool(RegionTool):
    """Draws a marker's area, as a rectangle by a drag or as any outline by clicks."""

    def __init__(self, context: ToolContext, kind: Kind) -> None:
        super().__init__(context)
        self._kind = kind
        self.advice = f"Drag a rectangle for the {kind.name}, or click the corners of an outline."

    def _marker(self, points: list[Point]) -> LevelObject | None:
        """Return the marker with this area, or None if the points are no simple polygon."""
        try:
            # The radius that was last used means nothing to an area.
            radius = next(default for name, _, default in fields_of(self._kind.record) if name == "radius")
            return self.context.new(self._kind.record, radius=radius, **area_fields(points))
        except LevelError:
            return None

    def show(self, points: list[Point]) -> None:
        marker = self._marker(points)
        self.sketch.line, self.sketch.line_is_faulty = points, marker is None and len(convex_hull(points)) > 2
        self.document.show_preview([marker] if marker else [])

    def show_box(self, corners: list[Point]) -> None:
        self.document.show_preview(list(filter(None, [self._marker(corners)])))

    def finish(self, *, closed: bool) -> None:
        if marker := self._marker(self.points):
            self.cancel()
            self.context.add(marker)
        elif len(convex_hull(self.points)) < 3:
            self.context.say("an area needs three corners that are not in one line")
        else:
            self.context.say("an area must not cross itself; Backspace drops the last corner")
