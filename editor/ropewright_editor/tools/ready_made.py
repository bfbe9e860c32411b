"""Tools that make a common thing in one gesture, which would otherwise take several tools and fields."""

from ropewright import LevelObject, Polygon, Rect, Switch
from ropewright._api.geometry import UNITS_PER_PIXEL, Point, add, to_pixels
from ropewright._api.objects import KINDS, label
from ropewright_editor.document import doors
from ropewright_editor.document.spinning import spinning
from ropewright_editor.document.transforms import altered
from ropewright_editor.scenery.scenery import scenery_of
from ropewright_editor.tools.placing import KindTool, RadialTool, RectTool
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.tool import ToolContext, pixels

_FIRST_SECONDS = 3.0
_FIRST_ARM, _HALF_THICKNESS = 80 * UNITS_PER_PIXEL, 6 * UNITS_PER_PIXEL
_NO_OPENER = "first place a switch, or select the keys or pillars that should open the door"


class TimedSwitchTool(RadialTool):
    """Places a switch that stays on for some seconds after a touch."""

    advice = "Click to place a switch that stays on for a few seconds. The Door tool (Shift+D) draws what it opens."

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context, KINDS[Switch.type])

    def shape(self, origin: Point, dragged_to: Pointer | None) -> LevelObject:
        switch = super().shape(origin, dragged_to)
        assert isinstance(switch, Switch)
        return altered(switch, mode="hold", seconds=switch.seconds or _FIRST_SECONDS)


class CrossTool(KindTool):
    """Draws a deadly cross that spins about its centre."""

    advice = "Click to place a spinning cross, or press at its centre and drag for the length of its arms."

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context, KINDS[Polygon.type])

    def shape(self, origin: Point, dragged_to: Pointer | None) -> LevelObject:
        arm = self.context.snapping.length(origin, dragged_to) if dragged_to else _FIRST_ARM
        half = max(1, min(_HALF_THICKNESS, arm // 3))
        self.sketch.note = f"arms {pixels(arm)}" if dragged_to else ""
        corners, points = [(half, -half), (arm, -half), (arm, half)], list[Point]()
        for _ in range(4):
            points += corners
            corners = [(-y, x) for x, y in corners]  # This is a quarter turn clockwise.
        outline = tuple(to_pixels(add(origin, point)) for point in points)
        return spinning(self.context.new(Polygon, points=outline, deadly=True, smooth=False))


class DoorTool(RectTool):
    """Draws a rect that is already wired to what opens it."""

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context, KINDS[Rect.type])
        self._openers: tuple[object, list[LevelObject]] = None, []  # with the state that they were found in

    @property
    def openers(self) -> list[LevelObject]:
        state = self.document.revision, self.document.selection
        if state != self._openers[0]:  # The hint is asked for at every move of the pointer.
            self._openers = state, doors.openers_in(self.document, scenery_of(self.document).wiring)
        return self._openers[1]

    @property
    def hint(self) -> str:
        if not (openers := self.openers):
            return f"{_NO_OPENER.capitalize()}."
        who = f"{label(openers[0])} opens it" if len(openers) == 1 else f"It takes all {len(openers):,} to open it"
        return f"Drag from corner to corner. {who}; select other switches, keys or pillars first to change that."

    def finish(self, thing: LevelObject | None) -> None:
        if not self.openers:
            self.context.say(_NO_OPENER)
        elif thing is None:
            self.context.say("drag to draw a door, or press S to select")
        else:
            *senders, door = doors.wired(scenery_of(self.document).wiring, self.openers, thing)
            self.document.commit("Add door", [*senders, door], select=[door.id])
