"""The floor: a painted area, slow or fast ground, or a conveyor."""

from typing import Annotated

from ropewright._geometry.regions import in_order
from ropewright._kinds.glyph import Colour, Shape, line, polygon
from ropewright._kinds.kind import FieldHandle, Kind, Rules, Tool, only_restricts
from ropewright._model.fields import Idle, Number
from ropewright._model.motion import pace_of
from ropewright._model.objects import MAX_SPEED, Region
from ropewright._model.oriented import Velocity
from ropewright._model.shapes import outline_of
from ropewright._model.signals import Terms
from ropewright._sim.geometry.lattice import XY
from ropewright._sim.systems.floor import NORMAL_SPEED, FloorData, FloorSystem

_SPEED = Number(
    "The player's speed on it is multiplied by this: less than 1 is slow, and more is fast.", "times", 0, 1000
)
_FLOW = Velocity(
    "How fast it carries the player, to the right and down, as a conveyor.",
    Number("", "px/s", -MAX_SPEED, MAX_SPEED, timing="rate"),
)
_ONLY_PAINT = Idle(lambda floor: floor.is_paint, "It is only paint, so there is nothing to switch.")
_WHEN = Terms("It acts only while all of these hold.", title="Acts when", idle=_ONLY_PAINT)


class Floor(Region, frozen=True, kw_only=True):
    """A painted area, which may slow the player, speed them up or carry them. It does not move a cursor."""

    type = "floor"
    leading = ("speed", "flow", "color", "when")
    speed: Annotated[float, _SPEED] = 1.0
    flow: Annotated[XY, _FLOW] = (0.0, 0.0)
    when: Annotated[tuple[str, ...], _WHEN] = ()

    @property
    def is_paint(self) -> bool:
        """Whether it is only there to be seen."""
        return self.speed == 1 and not any(self.flow)


def _compile(floor: Floor) -> FloorData:
    flow = pace_of(floor.flow[0]), pace_of(floor.flow[1])
    ring = outline_of(floor)
    outline = in_order([ring])[0] if ring else ring  # Which corner is listed first plays no part.
    return FloorData(floor.id, outline, round(floor.speed * NORMAL_SPEED), flow)


_TILE = polygon((-1, -0.8), (1, -0.8), (1, 0.8), (-1, 0.8))
_CHEVRONS = "".join(line((x - 0.2, -0.4), (x + 0.2, 0), (x - 0.2, 0.4)) for x in (-0.35, 0.35))
KIND = Kind(
    Floor,
    Tool("Shift+G", "rooms", "own", synonyms="ground paint safe area conveyor belt slow fast mud boost wind current"),
    Colour("#6fb7c9", "#2a7f96"),
    (Shape(_TILE, "tint", "own"), Shape(_CHEVRONS, stroke="own", width=0.16)),
    Rules(FloorSystem, _compile, applies=lambda floor: not floor.is_paint, is_ordered=True),
    version=3,
    handles=(FieldHandle("flow", "velocity", "Drag to make it a conveyor. Shift goes in steps of 15°."),),
    freedom=only_restricts,  # The player still only walks, and no proof rests on how fast.
)
