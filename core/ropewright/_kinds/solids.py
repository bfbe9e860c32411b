"""The solids, and the kinds that cut them. Their classes are in `_model`, since all geometry is built on them."""

from functools import partial

from ropewright._kinds.glyph import WALL
from ropewright._kinds.kind import RADIUS_HANDLE, Kind, Subtype, Tool, only_restricts
from ropewright._model.objects import Corridor, Pillar, Polygon, Rect, Room, Solid, Wall

_DOOR = Subtype("door", "A solid that is gone while it is open.")
_CRATE = Subtype("crate", "A solid that the player pushes. It presses hold switches, and holds doors open.", "crate")


def _subtype(solid: Solid) -> Subtype | None:
    return _DOOR if solid.open_when else _CRATE if solid.pushable else None


_solid = partial(Kind, colour=WALL, subtype=_subtype, freedom=only_restricts)

RECT = _solid(Rect, Tool("R", "solids", "box", synonyms="rectangle box square"))
POLYGON = _solid(Polygon, Tool("P", "solids", "outline", synonyms="pen shape"))
PILLAR = _solid(
    Pillar,
    Tool("L", "solids", "radial", "radius", "circle ellipse oval", {"radius": 30, "sides": 6}),
    handles=(RADIUS_HANDLE,),
)
THICK_LINE = _solid(Wall, Tool("W", "solids", "own", synonyms="line polyline pencil stroke"), version=2)
CORRIDOR = Kind(
    Corridor, Tool("", "rooms", "own", synonyms="tunnel carve dig passage"), WALL, version=2, freedom=only_restricts
)
ROOM = Kind(Room, Tool("F", "rooms", "own", synonyms="carve dig chamber area"), WALL, version=3, freedom=only_restricts)
