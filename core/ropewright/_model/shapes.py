"""Where objects lie on the lattice."""

from ropewright._geometry.polygons import outline_fault, rect_outline, regular_outline
from ropewright._model.fields import MAX_COORDINATE, LevelError
from ropewright._model.objects import LevelObject, Marker, Motion, Pillar, Polygon, Rect, Solid, label
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    XY,
    Box,
    Point,
    add,
    box_around,
    box_contains,
    box_sum,
    to_pixels,
    to_point,
    to_units,
)

WORLD: Box = box_around([ORIGIN], to_units(MAX_COORDINATE))


def motion_of(thing: LevelObject) -> Motion | None:
    return getattr(thing, "motion", None)


def is_static(thing: LevelObject) -> bool:
    """Whether it is a solid that is in the same place for the whole of every game. Proofs rest on this."""
    return isinstance(thing, Solid) and not thing.motion


def outline_of(solid: Solid) -> tuple[Point, ...]:
    """The clockwise outline at the drawn place."""
    if isinstance(solid, Rect):
        left, top, width, height = map(to_units, (solid.x, solid.y, solid.width, solid.height))
        return rect_outline(left, top, width, height, solid.angle)
    if isinstance(solid, Pillar):
        x, y = centre_of(solid)
        return tuple((x + dx, y + dy) for dx, dy in regular_outline(to_units(solid.radius), solid.sides, solid.angle))
    assert isinstance(solid, Polygon)
    return tuple(map(to_point, solid.points))


def shape_fault(solid: Solid) -> str | None:
    """Why the solid is no valid shape, as the end of a sentence, or None."""
    if isinstance(solid, Rect) and solid.angle == 0:
        return None if solid.width and solid.height else "has no area"
    return outline_fault(outline_of(solid))


def body_box(thing: LevelObject) -> Box:
    """The bounds of the object itself at its drawn place, without zone, range or path."""
    if isinstance(thing, Solid):
        return box_around(outline_of(thing) or [ORIGIN])
    assert isinstance(thing, Marker)
    return box_around([centre_of(thing)], to_units(getattr(thing, "radius", 0)))


def travel_box(thing: LevelObject) -> Box:
    """The bounds of the offsets that the object takes."""
    motion = motion_of(thing)
    return box_around([ORIGIN, *map(to_point, motion.path)]) if motion else (0, 0, 0, 0)


def swept_bounds(thing: LevelObject) -> Box:
    """All that the object covers as it moves."""
    return box_sum(body_box(thing), travel_box(thing))


def require_in_world(thing: LevelObject) -> None:
    if not box_contains(WORLD, swept_bounds(thing)):
        raise LevelError(f"reaches beyond ±{MAX_COORDINATE:,} px, counting its radius, turning and motion")


def valid_outline(solid: Solid) -> tuple[Point, ...]:
    """Raises LevelError for an invalid shape."""
    if fault := shape_fault(solid):
        raise LevelError(f"{label(solid)} {fault}")
    return outline_of(solid)


def centre_of(thing: LevelObject) -> Point:
    """The middle of an object, from which its path is drawn."""
    if isinstance(thing, Marker | Pillar):
        return to_units(thing.x), to_units(thing.y)
    left, top, right, bottom = body_box(thing)
    return (left + right) // 2, (top + bottom) // 2


def route_of(thing: LevelObject) -> list[XY]:
    """In pixels, the line that the object's middle follows, back to its start for a loop. Empty without a motion."""
    if (motion := motion_of(thing)) is None:
        return []
    offsets = [ORIGIN, *map(to_point, motion.path), *[ORIGIN] * (motion.mode == "loop")]
    return [to_pixels(add(centre_of(thing), offset)) for offset in offsets]
