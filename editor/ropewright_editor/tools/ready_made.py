"""Tools that make a common thing in one gesture, which would otherwise take several tools and fields."""

from ropewright import LevelObject, Motion, Orb, Polygon, Rect, Switch
from ropewright._api.geometry import UNITS_PER_PIXEL, Point, add, segment_box, to_pixels, to_units
from ropewright._api.objects import KINDS, label
from ropewright_editor.document import doors
from ropewright_editor.document.groups import new_group_name
from ropewright_editor.document.spinning import spinning
from ropewright_editor.document.transforms import altered
from ropewright_editor.keys import with_key_names
from ropewright_editor.scenery.scenery import scenery_of
from ropewright_editor.tools.placing import KindTool, RadialTool, RectTool, dragged_box
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.tool import Tool, ToolContext, pixels

_FIRST_SECONDS = 3.0
_FIRST_ARM, _HALF_THICKNESS = 80 * UNITS_PER_PIXEL, 6 * UNITS_PER_PIXEL
_CRATE_SIDE = 40 * UNITS_PER_PIXEL
_PITCH = 6  # An orb follows another at this many radii, which leaves a player of their size a place to wait.
_MOST_IN_ROW = 200
_PATROL_SPEED = 120.0  # px/s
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
        key, layer = self.document.id_source().new("cross"), self.document.view_state.active_layer
        return spinning(Polygon(id=key, layer=layer, points=outline, deadly=True))

    def finish(self, thing: LevelObject | None) -> None:
        if thing:
            self.document.add("Add cross", [thing])


class CrateTool(KindTool):
    """Draws a rect that the player can push. It takes nothing from the last rect, which may have been deadly."""

    advice = "Click to place a crate, or drag from corner to corner. It can be pushed, and presses hold switches."

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context, KINDS[Rect.type])

    def shape(self, origin: Point, dragged_to: Pointer | None) -> LevelObject:
        box = dragged_box(self, origin, dragged_to) if dragged_to else segment_box(origin, origin, _CRATE_SIDE // 2)
        (x, y), (width, height) = to_pixels(box[:2]), to_pixels((box[2] - box[0], box[3] - box[1]))
        key, layer = self.document.id_source().new("crate"), self.document.view_state.active_layer
        return Rect(id=key, layer=layer, x=x, y=y, width=width, height=height, pushable=True)

    def finish(self, thing: LevelObject | None) -> None:
        if thing:
            self.document.add("Add crate", [thing])


class PatrolRowTool(Tool):
    """Fills a dragged box with a group of orbs, which cross it in opposite directions by turns."""

    hint = with_key_names("Drag a box to fill it with orbs that cross it. With Shift they run along it instead.")

    def _orbs(self, press: Pointer, pointer: Pointer) -> list[LevelObject]:
        box = segment_box(self.context.snapping.snap(self.document, press)[0], self.snap(pointer))
        values, ids = self.context.last_used.values_for(Orb), self.document.id_source()
        radius, spans = to_units(Orb(id="orb", x=0, y=0, **values).radius), (box[2] - box[0], box[3] - box[1])
        across = int((spans[1] <= spans[0]) != pointer.shift)  # This is the axis that the orbs travel on.
        along, travel = 1 - across, max(0, spans[across] - 2 * radius)
        count = min(_MOST_IN_ROW, max(1, round(spans[along] / (_PITCH * radius))))
        self.sketch.band, self.sketch.note = box, f"{count} orb{'s' * (count > 1)}"
        group, orbs = new_group_name(self.document) if count > 1 else "", list[LevelObject]()
        for number in range(count):
            way, place, path = (-1) ** number, [0, 0], [0, 0]
            place[along] = box[along] + spans[along] * (2 * number + 1) // (2 * count)
            place[across], path[across] = box[across] + (spans[across] - way * travel) // 2, way * travel
            x, y = to_pixels((place[0], place[1]))
            motion = Motion(path=(to_pixels((path[0], path[1])),), speed=_PATROL_SPEED) if travel else None
            orbs.append(Orb(id=ids.new(Orb.type), x=x, y=y, motion=motion, group=group, **values))
        return orbs

    def drag(self, pointer: Pointer) -> None:
        if self._press and pointer.has_left(self._press):
            self.sketch.crosshair = None
            self.document.show_preview(self._orbs(self._press, pointer))

    def release(self, pointer: Pointer) -> None:
        if self.is_busy:
            self.drag(pointer)
            orbs = list(self.document.preview.values())
            self.cancel()
            self.document.add("Add patrols", orbs) if orbs else self.context.say("drag a box for the orbs to cross")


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
            # A door takes no part in the rope's puzzle, whatever the last rect did.
            plain = altered(thing, id=self.document.id_source().new("door"), must_touch=False, cuts_rope=False)
            *senders, door = doors.wired(scenery_of(self.document).wiring, self.openers, plain)
            self.document.open_layers([door])
            self.document.commit("Add door", [*senders, door], select=[door.id])
