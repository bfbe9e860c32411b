"""The field that makes an actor cut the rope, and the saw blade by which such an actor is known."""

from functools import lru_cache
from typing import Annotated

from ropewright._kinds.glyph import Glyph, Shape, circle, polar, polygon
from ropewright._model.fields import Flag

CutsRope = Annotated[bool, Flag("The game is lost when it touches the rope.", of_rope=True, since=3, is_rare=True)]
BulletsCutRope = Annotated[
    bool, Flag("The game is lost when a bullet touches the rope.", of_rope=True, since=3, is_rare=True)
]

_TOOTH = 6  # px by which a tooth stands out at most. It is only a sign, so it must not seem to reach much further.
_STAMPED = 1.24  # A part that does not turn must keep within this many radii, or the page's stamp of it is clipped.


def _saw(teeth: int, root: float, tip: float) -> str:
    """Return the outline of a saw blade, whose teeth all lean one way."""
    pitch = 360 / teeth
    tooth = ((root, 0), (0.35 * root + 0.65 * tip, 0.45), (tip, 1.02))
    return polygon(*(polar(radius, pitch * (count + share)) for count in range(teeth) for radius, share in tooth))


def _teeth_for(radius: float, least: int) -> int:
    return max(least, min(48, round(radius / 2)))


@lru_cache(maxsize=256)
def saw_round(radius: float, *, is_open: bool) -> Glyph:
    """Return the saw blade for a marker of this radius in px. An open one is a ring, which can lie over a sprite."""
    root = 1 + (2 if is_open else 1) / max(10, radius)
    path = _saw(_teeth_for(radius, 6), root, root + _TOOTH / max(10, radius))
    return (Shape(path + circle(1.02) if is_open else path, "own", follows="turning"),)


@lru_cache(maxsize=256)
def bullet_saw(radius: float) -> tuple[Glyph, float]:
    """Return the saw blade for a bullet of this radius in px, and the radius at which to draw it."""
    hub = max(2, radius)
    size = (hub + min(_TOOTH, 1.4 * hub)) / _STAMPED
    return (Shape(_saw(_teeth_for(hub, 3), (hub + 0.3) / size, _STAMPED), "own"),), size
