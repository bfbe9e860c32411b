"""The goal."""

from ropewright._kinds.glyph import Colour, Shape, circle, line, polygon
from ropewright._kinds.kind import RADIUS_HANDLE, Kind, Rules, Tool, disc_of, only_restricts
from ropewright._model.objects import SPEEDS, DiscRadius, Marker, MarkerMotion, MarkerSpin, OptionalArea
from ropewright._model.signals import ActsWhen
from ropewright._sim.systems.goal import GoalSystem


class Goal(Marker, frozen=True, kw_only=True):
    """Touching it wins, once the required pickups and deliveries are done and the rope is on every must-touch solid."""

    type = "goal"
    leading = (*SPEEDS, "area", "radius", "when")
    radius: DiscRadius = 20.0
    when: ActsWhen = ()
    area: OptionalArea = None
    motion: MarkerMotion = None
    spin: MarkerSpin = None


_FLAG = line((-0.3, -0.5), (-0.3, 0.55)) + polygon((-0.3, -0.5), (0.5, -0.22), (-0.3, 0.08))
_CHEQUERS = tuple(((at, at), (at + 0.5, at), (at + 0.5, at + 0.5), (at, at + 0.5)) for at in (0, 0.5))
KIND = Kind(
    Goal,
    Tool("G", "markers", "radial", "radius", "exit finish area zone"),
    Colour("#56d97f", "#1c9c4d"),
    (Shape(circle(), "tint", "own"), Shape(_FLAG, "own", "own", 0.1)),
    Rules(GoalSystem, disc_of),
    pattern=_CHEQUERS,
    needs_room=True,
    is_target=True,
    handles=(RADIUS_HANDLE,),
    freedom=only_restricts,
)
