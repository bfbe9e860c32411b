"""Tools that follow a line of clicked points."""

from collections.abc import Callable
from itertools import pairwise
from math import atan2, degrees, dist

from ropewright import LevelObject, Motion, Polygon
from ropewright._api.geometry import Point, add, convex_hull, subtract, to_pixels
from ropewright._api.objects import Region, centre_of, label, motion_of, shape_fault
from ropewright_editor.document.groups import with_their_groups
from ropewright_editor.document.spinning import advice_on, can_take
from ropewright_editor.document.transforms import altered
from ropewright_editor.keys import with_key_names
from ropewright_editor.scenery.picking import foreground_at, is_near
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.snapping import along_main_axis
from ropewright_editor.tools.tool import Tool, ToolContext, pixels

_CLOSING_REACH = 8  # screen px


class TracingTool(Tool):
    """Collects clicked points, until Enter, a double click, or a click on the first, which closes the line."""

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self.points: list[Point] = []

    @property
    def is_busy(self) -> bool:
        return bool(self.points)

    def show(self, points: list[Point]) -> None:
        """Preview what these points would make."""
        self.sketch.line = points

    def finish(self, *, closed: bool) -> None:
        raise NotImplementedError

    def closes_at(self, pointer: Pointer) -> bool:
        return len(self.points) > 2 and pointer.is_near(self.points[0], _CLOSING_REACH)

    def _next_point(self, pointer: Pointer) -> Point:
        if self.closes_at(pointer):
            return self.points[0]
        point = self.snap(pointer, self.document.preview)
        if pointer.shift and self.points:
            return add(self.points[-1], along_main_axis(subtract(point, self.points[-1])))
        return point

    def hover(self, pointer: Pointer) -> None:
        point = self.sketch.crosshair = self._next_point(pointer)
        if self.points:
            self.show(self.points if point == self.points[-1] else [*self.points, point])

    def redraw(self) -> None:
        if self.sketch.line:
            self.show(self.sketch.line)

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)

    def press(self, pointer: Pointer) -> None:
        self._press = pointer
        self._add(pointer)

    def release(self, pointer: Pointer) -> None:
        press, self._press = self._press, None
        if press and self.points and pointer.has_left(press):
            self._add(pointer)

    def _add(self, pointer: Pointer) -> None:
        point = self._next_point(pointer)
        if self.closes_at(pointer) or (len(self.points) > 2 and point == self.points[0]):
            self.finish(closed=True)
        elif point not in self.points[-1:]:
            self.points.append(point)
            self.show(self.points)

    def double_click(self, pointer: Pointer) -> None:
        self.confirm()

    def confirm(self) -> None:
        if self.points:
            self.finish(closed=False)

    def erase(self) -> bool:
        if not self.points:
            return False
        self.points.pop()
        if self.points:
            self.show(self.points)
        else:
            self.cancel()
        return True

    def take_back(self) -> None:
        self.erase()

    def nudge(self, step: Point, *, continues: bool) -> None:
        if not self.points:
            super().nudge(step, continues=continues)

    def interrupt(self) -> None:
        self._press = None  # the points so far are work, and stay

    def leave(self) -> None:
        if len(self.points) > 1:
            self.finish(closed=False)
        self.cancel()

    def cancel(self) -> None:
        self.points = []
        super().cancel()


class OutlineTool(TracingTool):
    """Draws an object of one kind, corner by corner."""

    record: type[Polygon | Region] = Polygon
    advice = "Click the polygon's first corner."

    @property
    def hint(self) -> str:
        if len(self.points) > 2:
            return with_key_names(
                "Close with Enter, a double click or a click on the first corner. Backspace drops a corner."
            )
        return with_key_names("Click the next corner. Esc cancels.") if self.points else self.advice

    def shape(self, points: list[Point]) -> Polygon | Region:
        return self.context.new(self.record, points=list(map(to_pixels, points)))

    def preview(self, shape: Polygon | Region) -> None:
        self.document.show_preview([shape])

    def add(self, shape: Polygon | Region) -> str:
        """Add the finished shape to the level, and return any advice for the designer."""
        self.context.add(shape)
        return ""

    def show(self, points: list[Point]) -> None:
        super().show(points)
        shape = self.shape(points) if len(convex_hull(points)) > 2 else None
        self.sketch.line_is_faulty = bool(shape and shape_fault(shape))
        self.preview(shape) if shape else self.document.show_preview()

    def finish(self, *, closed: bool) -> None:
        if len(convex_hull(self.points)) < 3:
            self.context.say(f"a {self.record.type} needs three corners that are not in one line")
            return
        shape = self.shape(self.points)
        self.cancel()
        advice = self.add(shape)
        if fault := shape_fault(shape):
            self.context.say(f"{label(shape)} {fault}; the level will not play until that is mended")
        elif advice:
            self.context.say(advice)


def _can_move(thing: LevelObject) -> bool:
    return can_take(thing, "motion")


class PathTool(TracingTool):
    """Gives a solid or a marker a path. A closed line makes a loop. The rest of its group goes with it."""

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._mover: LevelObject | None = None
        self._company: list[str] = []  # the ids of all that take the path

    @property
    def hint(self) -> str:
        if not self.points:
            return "Click the solid or marker that should move, then the points of its path."
        return with_key_names(
            "Click the path's points. Enter or a double click ends it; a click on the object makes a loop."
        )

    def _mover_at(self, pointer: Pointer) -> LevelObject | None:
        return next(filter(_can_move, foreground_at(self.document, pointer.at, pointer.units(4))), None)

    def hover(self, pointer: Pointer) -> None:
        if self.points:
            super().hover(pointer)
        else:
            self.sketch.hovered = mover.id if (mover := self._mover_at(pointer)) else None

    def press(self, pointer: Pointer) -> None:
        if self.points:
            super().press(pointer)
            return
        document = self.document
        selected = list(filter(_can_move, document.selected))
        is_one = selected and set(document.selection) == set(with_their_groups(document, [selected[0].id]))
        clicked = self._mover_at(pointer)
        self._mover = clicked or (selected[0] if selected and (is_one or len(selected) == 1) else None)
        if self._mover is None:
            things = foreground_at(document, pointer.at, pointer.units(4)) or document.selected
            refusal = f"no {things[0].type} can follow a path" + advice_on(things) if things else ""
            self.context.say(refusal or "click the solid or the marker that should follow a path")
            return
        self._company = with_their_groups(document, [self._mover.id])
        document.select(self._company)
        self.points, self._press, self.sketch.hovered = [centre_of(self._mover)], pointer, None
        if clicked is None:
            super().press(pointer)

    def closes_at(self, pointer: Pointer) -> bool:
        """Return whether a click here closes the loop, as one anywhere on the object does unless Ctrl is held."""
        mover = self._mover
        if mover is None or len(self.points) < 2 or pointer.ctrl or is_near(mover, self.points[-1], 0):
            return super().closes_at(pointer)
        return is_near(mover, pointer.at, pointer.units(4)) or super().closes_at(pointer)

    def interrupt(self) -> None:
        """Keep the points so far, and take them along with the object if that has been moved."""
        super().interrupt()
        if self.points and self._mover:
            self._mover = self.document.revision.thing(self._mover.id)
            if self._mover is None or not _can_move(self._mover):
                self.cancel()
            else:
                step = subtract(centre_of(self._mover), self.points[0])
                self.points = [add(point, step) for point in self.points]

    def _moving(self, points: list[Point], *, closed: bool) -> list[LevelObject]:
        assert self._mover is not None
        path = [to_pixels(subtract(point, points[0])) for point in points[1:]]
        motion = motion_of(self._mover) or Motion(path=())
        mode = "loop" if closed else "gate" if motion.mode == "gate" else "pingpong"
        motion = altered(motion, path=path, mode=mode)
        company = filter(None, map(self.document.revision.thing, self._company))
        return [altered(thing, motion=motion) for thing in company if _can_move(thing)]

    def show(self, points: list[Point]) -> None:
        self.document.show_preview(self._moving(points, closed=False))

    def finish(self, *, closed: bool) -> None:
        if len(self.points) < 2:
            self.context.say("click where it should move to")
            return
        movers = self._moving(self.points, closed=closed)
        self.cancel()
        self.document.commit("Draw path", movers)
        if len(movers) < len(self._company):
            self.context.say("some of the group cannot follow a path, and stay where they are")


class GuideTool(TracingTool):
    """Asks for the line along which the selection is repeated."""

    def __init__(self, context: ToolContext, start: Point, on_finish: Callable[[list[Point]], None]) -> None:
        super().__init__(context)
        self._start, self._on_finish = start, on_finish
        self.points = [start]

    @property
    def hint(self) -> str:
        return with_key_names("Click the line that the copies should follow. Enter or a double click ends it.")

    def finish(self, *, closed: bool) -> None:
        if len(self.points) < 2:
            self.context.say("click where the last copy should be")
            return
        line = self.points + self.points[:closed]
        self.cancel()
        self._on_finish(line)

    def press(self, pointer: Pointer) -> None:
        self.points = self.points or [self._start]
        super().press(pointer)

    def leave(self) -> None:
        self.cancel()


class RulerTool(TracingTool):
    """Measures along the points, and changes nothing. The last measure stays until the next begins."""

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._reading = ""

    @property
    def hint(self) -> str:
        return self._reading or with_key_names("Drag between two points, or click along a route and press Enter.")

    def show(self, points: list[Point]) -> None:
        super().show(points)
        if len(points) > 1:
            dx, dy = subtract(points[-1], points[-2])
            self.sketch.note = f"{pixels(sum(dist(a, b) for a, b in pairwise(points)))} px"
            bearing = degrees(atan2(dy, dx)) % 360
            self._reading = (
                f"{self.sketch.note} in all. Last leg: {pixels(dx)} across, {pixels(dy)} down, at {bearing:.1f}°."
            )

    def release(self, pointer: Pointer) -> None:
        is_single_drag = len(self.points) == 1
        super().release(pointer)
        if is_single_drag and len(self.points) == 2:
            self.finish(closed=False)

    def finish(self, *, closed: bool) -> None:
        self.show(self.points + self.points[:1] * closed)
        self.points = []

    def cancel(self) -> None:
        self._reading = ""
        super().cancel()
