"""The solids, and the kinds that cut them. Their classes are in `_model`, since all geometry is built on them."""

from ropewright._kinds.glyph import WALL
from ropewright._kinds.kind import RADIUS_HANDLE, Kind, Tool, only_restricts
from ropewright._model.objects import Corridor, Pillar, Polygon, Rect, Room, Wall

RECT = Kind(Rect, Tool("R", "solids", "box", synonyms="rectangle box square"), WALL, freedom=only_restricts)
POLYGON = Kind(Polygon, Tool("P", "solids", "outline", synonyms="pen shape"), WALL, freedom=only_restricts)
PILLAR = Kind(
    Pillar,
    Tool("L", "solids", "radial", "radius", "circle ellipse oval", {"radius": 30, "sides": 6}),
    WALL,
    handles=(RADIUS_HANDLE,),
    freedom=only_restricts,
)
THICK_LINE = Kind(
    Wall, Tool("W", "solids", "own", synonyms="line polyline pencil stroke"), WALL, version=2, freedom=only_restricts
)
CORRIDOR = Kind(
    Corridor, Tool("", "rooms", "own", synonyms="tunnel carve dig passage"), WALL, version=2, freedom=only_restricts
)
ROOM = Kind(Room, Tool("F", "rooms", "own", synonyms="carve dig chamber area"), WALL, version=3, freedom=only_restricts)
