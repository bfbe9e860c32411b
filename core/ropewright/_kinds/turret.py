"""The turret."""

from typing import Annotated

from ropewright._kinds.blades import BulletsCutRope
from ropewright._kinds.glyph import Colour, Shape, circle, polar, polygon
from ropewright._kinds.kind import FieldHandle, Kind, NeedsSight, Rules, Tool, only_restricts
from ropewright._model.fields import Idle, Number, Whole
from ropewright._model.motion import angle_of, pace_of, ticks_of
from ropewright._model.objects import MAX_SPAN, SPEEDS, Marker, MarkerMotion, MarkerSpin, seconds_field, speed_field
from ropewright._model.oriented import Direction
from ropewright._model.shapes import centre_of
from ropewright._model.signals import ActsWhen
from ropewright._sim.data import Disc
from ropewright._sim.geometry.angles import rotated, rotation
from ropewright._sim.geometry.lattice import ORIGIN, to_units
from ropewright._sim.systems.turret import AIM_LENGTH, TurretData, TurretSystem

_AIM = Direction("A fixed direction to fire in, clockwise from the right.", none_means="at the player", since=2)
_AIM_HINT = "Drag to fix the aim; Shift goes in steps of 15°. Empty Aim in the inspector to track the player."
_ONE_SHOT = Idle(lambda turret: turret.shots == 1, "It takes two shots or more to make a fan.")
_SPREAD = Number("The angle of their fan; 360 makes an even ring.", "°", 0, 360, since=2, idle=_ONE_SHOT)


class Turret(Marker, frozen=True, kw_only=True):
    """Aims at the player or one fixed way, and fires while the player is in range."""

    type = "turret"
    leading = (
        *SPEEDS,
        "period",
        "bullet_speed",
        "range",
        "aim",
        "shots",
        "spread",
        "bullet_radius",
        "needs_sight",
        "cuts_rope",
        "when",
    )
    range: Annotated[
        float | None, Number("It fires at a player whose centre is this near.", "px", 0, 2 * MAX_SPAN, "everywhere")
    ] = None
    period: Annotated[float, seconds_field("The least time between shots.", "interval", title="Fires every")] = 1.0
    bullet_speed: Annotated[float, speed_field("How fast its bullets fly.")] = 240.0
    bullet_radius: Annotated[float, Number("The radius of its bullets.", minimum=0)] = 4.0
    aim: Annotated[float | None, _AIM] = None
    shots: Annotated[int, Whole("How many bullets it fires at once.", minimum=1, maximum=360, since=2)] = 1
    spread: Annotated[float, _SPREAD] = 0.0
    needs_sight: NeedsSight = False
    when: ActsWhen = ()
    cuts_rope: BulletsCutRope = False
    motion: MarkerMotion = None
    spin: MarkerSpin = None


def fan_of(turret: Turret) -> list[float]:
    """Return each bullet's angle from the aim, in degrees."""
    if turret.spread == 360:
        return [360 * shot / turret.shots for shot in range(turret.shots)]
    gaps = turret.shots - 1
    return [turret.spread * (2 * shot - gaps) / (2 * max(1, gaps)) for shot in range(turret.shots)]


def _compile(turret: Turret) -> TurretData:
    shot = Disc(turret.id, centre_of(turret), to_units(turret.bullet_radius))
    reach = None if turret.range is None else to_units(turret.range)
    aim = None if turret.aim is None else rotated((AIM_LENGTH, 0), ORIGIN, rotation(angle_of(turret.aim)))
    fan = [*map(angle_of, fan_of(turret))] if turret.shots > 1 else None
    return TurretData(shot, reach, ticks_of(turret.period), pace_of(turret.bullet_speed), turret.needs_sight, aim, fan)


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
    bullet_field="bullet_radius",
    handles=(
        FieldHandle("range", "length"),
        FieldHandle("aim", "direction", _AIM_HINT),
        FieldHandle("spread", "spread", "Drag to spread the fan; all the way round makes a ring."),
    ),
    freedom=only_restricts,
)
