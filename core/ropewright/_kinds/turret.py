"""The turret."""

from math import ceil
from typing import Annotated

from ropewright._kinds.glyph import Colour, Shape, circle, polar, polygon
from ropewright._kinds.kind import Kind, Rules, Tool
from ropewright._model.fields import Number
from ropewright._model.motion import pace_of
from ropewright._model.objects import MAX_SPAN, Marker, speed_field
from ropewright._model.shapes import centre_of
from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import to_units
from ropewright._sim.systems.turret import TurretData, TurretSystem
from ropewright._sim.track import TICKS_PER_SECOND


class Turret(Marker, frozen=True, kw_only=True):
    """Aims at the player, and fires while the player is in range."""

    type = "turret"
    range: Annotated[
        float | None, Number("It fires at a player whose centre is this near.", "px", 0, 2 * MAX_SPAN, "everywhere")
    ] = None
    period: Annotated[float, Number("The least time between shots.", "s", 0, 86_400)] = 1.0
    bullet_speed: Annotated[float, speed_field("How fast its bullets fly.")] = 240.0
    bullet_radius: Annotated[float, Number("The radius of its bullets.", minimum=0)] = 4.0


def _compile(turret: Turret) -> TurretData:
    period = ceil(round(turret.period * TICKS_PER_SECOND, 6))  # rounded first, since 0.1 s is not exact as a float
    shot = Disc(turret.id, centre_of(turret), to_units(turret.bullet_radius))
    reach = None if turret.range is None else to_units(turret.range)
    return TurretData(shot, reach, period, pace_of(turret.bullet_speed))


_BARREL_SIDE = (0, 0.24), (1.5, 0.24), (1.5, 0.34), (1.85, 0.34)
_GLYPH = (
    Shape(polygon(*(polar(1.1, 22.5 + 45 * k) for k in range(8))), "pale", "own"),
    Shape(polygon(*_BARREL_SIDE, *((x, -y) for x, y in _BARREL_SIDE[::-1])), "own", "shade", follows="turning"),
    Shape(circle(0.6), "own", "shade"),
)
KIND = Kind(
    Turret,
    Tool("T", "hazards", "radial", "range", "enemy gun", {"range": 200}),
    Colour("#ff9147", "#e8670f"),
    _GLYPH,
    Rules(TurretSystem, _compile, "hit by {}", ("shot", "▼")),
    needs_room=True,
    zone_field="range",
    is_zone_dashed=True,
)
