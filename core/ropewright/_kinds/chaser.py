"""The chaser."""

from typing import Annotated

from ropewright._kinds.blades import CutsRope
from ropewright._kinds.glyph import Colour, Shape, circle, line
from ropewright._kinds.kind import (
    RADIUS_HANDLE,
    FieldHandle,
    Kind,
    NeedsSight,
    Rules,
    Tool,
    disc_of,
    only_restricts,
)
from ropewright._model.fields import Flag, Number
from ropewright._model.motion import pace_of
from ropewright._model.objects import MAX_SPAN, Marker, Radius, label, speed_field
from ropewright._model.problems import Problem, warning
from ropewright._model.shapes import centre_of
from ropewright._model.signals import ActsWhen
from ropewright._sim.geometry.lattice import to_units
from ropewright._sim.systems.chaser import ChaserData, ChaserSystem, is_in_zone


class Chaser(Marker, frozen=True, kw_only=True):
    """A deadly disc that heads for a player in its zone."""

    type = "chaser"
    leading = ("speed", "zone", "radius", "guard", "needs_sight", "through_walls", "cuts_rope", "when")
    zone: Annotated[float, Number("It chases a player whose centre is this near.", minimum=0, maximum=2 * MAX_SPAN)]
    radius: Radius = 12.0
    speed: Annotated[float, speed_field("How fast it chases.")] = 120.0
    guard: Annotated[bool, Flag("The zone stays at home, and the chaser returns there.", title="Guards home")] = False
    needs_sight: NeedsSight = False
    through_walls: Annotated[bool, Flag("It passes through solids. If not, it slides along them.", since=2)] = True
    when: ActsWhen = ()
    cuts_rope: CutsRope = False


def _compile(chaser: Chaser) -> ChaserData:
    zone, pace = to_units(chaser.zone), pace_of(chaser.speed)
    return ChaserData(disc_of(chaser), zone, pace, chaser.guard, chaser.needs_sight, not chaser.through_walls)


def _check_start(chaser: Chaser, start: Marker) -> Problem | None:
    if not (chaser.when or chaser.needs_sight) and is_in_zone(_compile(chaser), disc_of(chaser), centre_of(start)):
        return warning("start-in-zone", f"the start is inside the zone of {label(chaser)}", chaser, start)
    return None


_EYES = (
    "M-0.62 -0.42L-0.1 -0.12C-0.45 0.15 -0.62 0.05 -0.62 -0.42Z M0.62 -0.42L0.1 -0.12C0.45 0.15 0.62 0.05 0.62 -0.42Z"
)
_GLYPH = (
    Shape(circle(), "own", "shade"),
    Shape(_EYES, "ink", follows="looking"),
    Shape(line((-0.26, 0.44), (0.26, 0.44)), stroke="ink", width=0.13, follows="looking"),
)
KIND = Kind(
    Chaser,
    Tool("C", "hazards", "radial", "zone", "enemy", {"zone": 120}),
    Colour("#ffd836", "#f7c600"),
    _GLYPH,
    Rules(ChaserSystem, _compile, "caught by {}", ("chase", "●")),
    zone_field="zone",
    check_start=_check_start,
    handles=(RADIUS_HANDLE, FieldHandle("zone", "length")),
    freedom=only_restricts,
)
