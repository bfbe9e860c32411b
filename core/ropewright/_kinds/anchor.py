"""The anchor."""

from ropewright._kinds.glyph import ROPE, Shape, circle, line
from ropewright._kinds.kind import Kind, Tool, only_restricts
from ropewright._model.objects import Marker


class Anchor(Marker, frozen=True, kw_only=True):
    """The fixed end of the rope. A level without one has no rope."""

    type = "anchor"


_SHANK = circle(0.16, 0, -0.48) + line((0, -0.3), (0, 0.62)) + line((-0.28, -0.1), (0.28, -0.1))
_GLYPH = (
    Shape(circle(), "pale", "own"),
    Shape(_SHANK + "M-0.53 0.23C-0.36 0.75 0.36 0.75 0.53 0.23", stroke="own", width=0.16),
)
KIND = Kind(Anchor, Tool("A", "markers", "point"), ROPE, _GLYPH, is_single=True, freedom=only_restricts)
