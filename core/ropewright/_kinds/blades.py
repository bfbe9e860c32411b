"""What the kinds that can cut the rope share: the field, and the saw blade by which they are known."""

from typing import Annotated

from ropewright._kinds.glyph import Glyph, Shape, circle, polar, polygon
from ropewright._model.fields import Flag

CutsRope = Annotated[bool, Flag("The game is lost when it touches the rope.", of_rope=True, since=3)]
BulletsCutRope = Annotated[bool, Flag("The game is lost when a bullet touches the rope.", of_rope=True, since=3)]


def _saw(teeth: int, root: float, tip: float) -> str:
    """Return the outline of a saw blade, whose teeth all lean one way."""
    pitch = 360 / teeth
    tooth = ((root, 0), (0.35 * root + 0.65 * tip, 0.45), (tip, 1.02))
    return polygon(*(polar(radius, pitch * (count + share)) for count in range(teeth) for radius, share in tooth))


# Each of these is painted in the colour of cutters. The first two lie under a marker's own glyph and its sprite.
SAW: Glyph = (Shape(_saw(9, 1.1, 1.5), "own", "shade"),)
OPEN_SAW: Glyph = (Shape(_saw(9, 1.2, 1.65) + circle(1.02), "own", "shade"),)
BULLET_SAW: Glyph = (Shape(_saw(4, 0.95, 1.9), "own", "shade"),)
