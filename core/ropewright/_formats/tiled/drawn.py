"""Tiled's polylines, texts and tiles as walls, corridors, rooms, floors, patches, text and images."""

from collections.abc import Sequence

from msgspec.structs import replace

from ropewright._formats.disk.xml_text import xml_safe
from ropewright._formats.tiled.properties import EXACT, FLIPPED_ACROSS, FLIPPED_DOWN, INK, Json, read_colour, shown_size
from ropewright._formats.tiled.shapes import TiledShape, shape_of
from ropewright._formats.tiled.source import number
from ropewright._kinds.decorations import Image, Patch, Text, patch_over
from ropewright._kinds.entity import Entity
from ropewright._kinds.instance import Instance
from ropewright._model.objects import Corridor, LevelObject, Region, Wall
from ropewright._model.shapes import widths_at
from ropewright._sim.geometry.lattice import ORIGIN, XY, add, subtract, to_pixels, to_point

_TILED_SIZE, _TILED_INK = 16, "#000000"  # Tiled leaves these out


def can_be(thing: Json, record: type[LevelObject]) -> bool:
    """Return whether a Tiled object has what the kind needs. A box of the class "wall" is just a solid."""
    shape = shape_of(thing)
    if record in (Wall, Corridor):
        return shape == "polyline" or (shape == "polygon" and EXACT in thing["properties"])
    if issubclass(record, Patch | Region):
        return shape in ("polygon", "rect", "ellipse", "capsule")
    if record is Instance:
        return EXACT in thing["properties"] or bool(_prefab_of(thing))
    return shape == "text" if record is Text else shape == "gid" if record is Image else record is not Entity


def _prefab_of(thing: Json) -> object:
    return next((value for name, value in thing["properties"].items() if name.lower() == "prefab"), None)


def drawn_fields(thing: Json, drawn: TiledShape, record: type[LevelObject]) -> Json:
    """Return the fields that follow from where and how a Tiled object is drawn."""
    if record in (Wall, Corridor):
        points = drawn.points
        return {"points": points + points[: "polygon" in thing and record is Corridor]}
    if issubclass(record, Region):
        return {"points": drawn.points}
    if record is Patch:
        flat = patch_over([*map(to_point, drawn.own_points)] or [ORIGIN], id="patch")
        place = dict(zip("xy", drawn.frame(flat.x, flat.y), strict=True)) | {"angle": drawn.angle, "flip": False}
        return place | {"outline": flat.outline, "width": flat.width, "height": flat.height}
    fields: Json = dict(zip("xy", drawn.centre, strict=True))
    if record is Image:
        fields |= {"width": abs(drawn.size[0]), "height": abs(drawn.size[1])}
    return fields | {"angle": drawn.angle} if record in (Text, Image) else fields


def widths_for(original: Wall | Corridor, drawn: Sequence[XY]) -> tuple[float, ...]:
    """Return the original's `widths` for the points that it has now. It may also have been moved as a whole."""
    if not (original.widths and drawn):
        return ()
    old, new = [*map(to_point, original.points)], [*map(to_point, drawn)]
    steps = ORIGIN, subtract(old[0], new[0]), subtract(old[-1], new[-1])
    back = max(steps, key=lambda step: len({add(point, step) for point in new}.intersection(old)))
    return widths_at(original, [to_pixels(add(point, back)) for point in new])


def needed_fields(thing: Json, record: type[LevelObject]) -> Json:
    """Return the other fields that a new object cannot be made without."""
    if record is Text:
        return {"text": thing["text"].get("text")}
    if record is Image:
        return {"image": thing["tile"].image}
    return {"prefab": _prefab_of(thing)} if record is Instance else {"kind": thing["class"]} if record is Entity else {}


def with_content(made: LevelObject, thing: Json, original: LevelObject | None, exact: Json) -> LevelObject:
    """Return the object with what Tiled holds in the object itself rather than in properties."""
    if isinstance(made, Wall) and "polygon" in thing:
        return replace(made, closed=True)
    if isinstance(made, Image):
        across, down = (bool(int(number(thing, "gid")) & flag) for flag in (FLIPPED_ACROSS, FLIPPED_DOWN))
        angle = (made.angle + 180) % 360 if down else made.angle
        return replace(made, image=thing["tile"].image or made.image, flip=across != down, angle=angle)
    if isinstance(made, Text):
        held, was = thing["text"], original if isinstance(original, Text) else None
        text, size = held.get("text"), number(held, "pixelsize") or _TILED_SIZE
        ink = read_colour(held.get("color", _TILED_INK))
        return replace(
            made,
            text=was.text if was and xml_safe(was.text) == text else text,
            size=was.size if was and shown_size(was) == size else size,
            color=made.color if ink == exact.get(INK, _TILED_INK) else ink,
        )
    return made
