"""The orb."""

from ropewright._kinds.blades import CutsRope
from ropewright._kinds.glyph import DANGER, Shape, circle, polar, polygon
from ropewright._kinds.kind import RADIUS_HANDLE, Kind, Rules, Tool, disc_of, only_restricts
from ropewright._model.motion import compile_motion, compile_spin
from ropewright._model.objects import SPEEDS, Marker, OptionalMotion, OptionalSpin, Radius
from ropewright._model.signals import ActsWhen
from ropewright._sim.systems.orb import OrbData, OrbSystem


class Orb(Marker, frozen=True, kw_only=True):
    """A deadly disc, usually on a path or in an orbit."""

    type = "orb"
    leading = (*SPEEDS, "radius", "cuts_rope", "when")
    radius: Radius = 10.0
    motion: OptionalMotion = None
    spin: OptionalSpin = None
    when: ActsWhen = ()
    cuts_rope: CutsRope = False


def _compile(orb: Orb) -> OrbData:
    return OrbData(disc_of(orb), compile_motion(orb), compile_spin(orb))


_SPIKES = polygon(*(polar(1.12 if k % 2 else 0.8, 18 * k) for k in range(20)))
_GLYPH = (Shape(_SPIKES, "own"), Shape(circle(0.42), "pale"))
_HUB = (Shape(circle(), "own", "shade"), _GLYPH[1])  # Spikes would blur the teeth of the saw blade round it.
KIND = Kind(
    Orb,
    Tool("O", "hazards", "patrol", synonyms="hazard"),
    DANGER,
    _GLYPH,
    Rules(OrbSystem, _compile, "hit by {}", moves_itself=True),
    vary=lambda orb, _: _HUB if orb.cuts_rope else _GLYPH,
    handles=(RADIUS_HANDLE,),
    freedom=only_restricts,
)
