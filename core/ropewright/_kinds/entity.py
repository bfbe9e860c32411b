"""An object of a kind that the project declares."""

from typing import Annotated

from ropewright._kinds.glyph import Colour, Shape, circle, polygon
from ropewright._kinds.kind import Kind, Tool
from ropewright._model.fields import Text
from ropewright._model.objects import Marker, Radius


class Entity(Marker, frozen=True, kw_only=True):
    """Something for your own game, with its values in `properties`. The rules take no notice of it."""

    type = "entity"
    kind: Annotated[str, Text("The name of a kind that the project declares.", required=True)]
    radius: Radius = 12.0


_GLYPH = (Shape(polygon((0, -1.1), (1.1, 0), (0, 1.1), (-1.1, 0)), "pale", "own"), Shape(circle(0.3), "own"))
KIND = Kind(Entity, Tool("", "reuse", "own"), Colour("#c9a6ff", "#7446c2"), _GLYPH, version=2)
