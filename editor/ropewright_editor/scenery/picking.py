"""Finding the objects that lie under the pointer or in a box."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from ropewright import Corridor, Floor, Image, Instance, LevelObject, Patch, Rect, Solid, Wall
from ropewright._api.geometry import (
    ORIGIN,
    Box,
    Outline,
    Point,
    add,
    box_around,
    box_contains,
    box_corners,
    corners_of,
    first_touch,
    lying_within,
    squared_distance,
    to_pixels,
    to_point,
    to_units,
)
from ropewright._api.levels import area_of
from ropewright._api.objects import (
    Carver,
    Decoration,
    Marker,
    Region,
    area_along,
    area_outline,
    area_points,
    body_box,
    centre_of,
    is_generated,
    is_static,
    loose_body_box,
    outline_of,
    points_at,
    whole_id,
)
from ropewright._api.resolving import resolve_as_drawn
from ropewright._api.scene import carried_to, glyph_radius, placement_at
from ropewright._api.signals import Connection
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import is_in_game
from ropewright_editor.document.index import MOVES, UPRIGHT, Stack
from ropewright_editor.document.stacks import codes_of
from ropewright_editor.document.transforms import Traced, turned_vector
from ropewright_editor.scenery.scenery import scenery_of

_BACKDROP = 7  # the tier beneath all those of `tier_of`
Ground = Corridor | Region  # the kinds that other objects stand in, which give way to those in picking


def tier_of(thing: LevelObject) -> int:
    """Return the object's tier in picking. What is drawn over another has a lower one."""
    if area_points(thing):
        return 3
    if isinstance(thing, Decoration):
        return 1 if thing.in_front else 3
    if isinstance(thing, Ground):
        return 4 if isinstance(thing, Floor) else 5 if isinstance(thing, Corridor) else 6
    return 0 if isinstance(thing, Marker) else 2


def _area_of(thing: Wall | Corridor | Patch) -> shapely.Geometry:
    if not isinstance(thing, Patch):
        return area_along(thing)
    centre = centre_of(thing)
    ring = [add(centre, to_point(turned_vector(corner, thing.angle))) for corner in thing.corners]
    return shapely.make_valid(shapely.Polygon(ring)) if len(ring) > 2 else shapely.Point(centre)


def is_backdrop(document: Document, thing: LevelObject) -> bool:
    """Return whether the object is rock, a picture or a patch that fills the level, and so counts as empty space."""
    if isinstance(thing, Patch):
        area = area_of(document.settings)
        return box_contains(body_box(thing), area) and shapely.buffer(_area_of(thing), 1).covers(shapely.box(*area))
    can_fill = isinstance(thing, Image) or (isinstance(thing, Rect) and is_static(thing))
    return (
        can_fill and not getattr(thing, "angle", 0) % 90 and box_contains(body_box(thing), area_of(document.settings))
    )


def is_near(thing: LevelObject, point: Point, reach: int, placed: Sequence[Point] = ()) -> bool:
    """Return whether the object, which is no instance, is in reach. `placed` is its moved outline or centre."""
    if isinstance(thing, Wall | Corridor | Patch) and not placed:
        return bool(shapely.distance(_area_of(thing), shapely.Point(point)) <= reach)
    if isinstance(thing, Solid | Region | Decoration):
        return Outline(placed or outline_of(thing) or [ORIGIN]).compare_distance(point, reach) <= 0
    assert isinstance(thing, Marker)
    if ring := area_outline(thing):
        return Outline(placed or ring).compare_distance(point, reach) <= 0
    return (
        squared_distance(placed[0] if placed else centre_of(thing), point)
        <= (to_units(glyph_radius(thing)) + reach) ** 2
    )


def _in_pixels(box: Box) -> shapely.Geometry:
    return shapely.box(*to_pixels(box[:2]), *to_pixels(box[2:]))


def _rough_shape(thing: LevelObject) -> shapely.Geometry:
    """Return the line through a curve's own points, or for any other object the box round it, in pixels."""
    if isinstance(thing, Traced) and len(thing.points) > 1:
        return shapely.LineString(np.array(thing.points))
    return _in_pixels(loose_body_box(thing))


def _rough_hits(document: Document, stack: Stack, box: Box) -> dict[str, bool]:
    """Say which generated shapes meet the box as thin lines, if the level has too many of them to outline."""
    if not (document.revision.base.is_overfull and scenery_of(document).is_overfull):
        return {}
    things, area = list(filter(is_generated, stack.things)), _in_pixels(box)
    hits = shapely.intersects(list(map(_rough_shape, things)), area).tolist() if things else []
    return {thing.id: is_hit for thing, is_hit in zip(things, hits, strict=True)}


def parts_of(document: Document, thing: LevelObject) -> list[LevelObject]:
    """Return what is drawn for the object, as it is carved. An empty instance is its placeholder's box."""
    outcome = resolve_as_drawn(document.revision).outcomes.get(thing.id)
    if outcome is None or isinstance(thing, Carver) or (outcome.is_refused and not isinstance(thing, Instance)):
        return [thing]
    if outcome.parts or not isinstance(thing, Instance):
        return [part.thing for part in outcome.parts.values()]
    body = document.index[thing.id].body
    left, top, right, bottom = *to_pixels(body[:2]), *to_pixels(body[2:])
    return [Rect(id=thing.id, x=left, y=top, width=right - left, height=bottom - top)]


def _is_near_at(thing: LevelObject, point: Point, reach: int, tick: int) -> bool:
    """Return whether a mover that is away from its drawn place is there."""
    if not placement_at(thing, tick):
        return False
    if isinstance(thing, Wall):  # its outline takes in the floor that it encloses
        rings = shapely.get_rings(shapely.get_parts(area_along(thing)))
        rims = ([carried_to(thing, (round(x), round(y)), tick) for x, y in ring.coords] for ring in rings[1:])
        if any(shapely.Polygon(rim).buffer(-reach).contains(shapely.Point(point)) for rim in rims):
            return False
    return is_near(thing, point, reach, points_at(thing, tick))


def _movers_at(document: Document, point: Point, reach: int, tick: int) -> Iterator[LevelObject]:
    box = box_around([point], reach)
    movers = document.index.within(box).having(MOVES)
    rough = _rough_hits(document, movers, box)
    yield from (thing for thing in movers.things if thing.id not in rough and _is_near_at(thing, point, reach, tick))
    for instance in document.of_type(Instance.type):
        left, top, right, bottom = (outcome := resolve_as_drawn(document.revision).outcomes[instance.id]).box
        is_close = left <= box[2] and box[0] <= right and top <= box[3] and box[1] <= bottom
        if is_close and any(_is_near_at(part.thing, point, reach, tick) for part in outcome.parts.values()):
            yield instance


def things_at(document: Document, point: Point, reach: int, tick: int = 0) -> list[LevelObject]:
    """Return the objects here from the top: movers as shown at this tick, then by tier, and direct hits first."""
    stack = document.index.touching(box := box_around([point], reach))
    if rough := _rough_hits(document, stack, box):
        stack = stack.where(np.array([key not in rough for key in stack.ids], bool))
    entries = list(stack)[::-1]
    carvers = (each for each in entries if isinstance(each.thing, Carver) and is_near(each.thing, point, 0))
    cut_below = {is_in_game(document, each.thing): each.rank for each in reversed(list(carvers))}  # on each side
    hits = []
    for entry in entries:
        thing = entry.thing
        is_cut = is_static(thing) and entry.rank < cut_below.get(is_in_game(document, thing), entry.rank)
        if document.is_editable(thing) and not is_cut:
            parts = parts_of(document, thing) if isinstance(thing, Instance) else [thing]
            if ways := [(tier_of(part), not is_near(part, point, 0)) for part in parts if is_near(part, point, reach)]:
                hits.append(((_BACKDROP, False) if is_backdrop(document, thing) else min(ways), thing))
    found = [thing for _, thing in sorted(hits, key=lambda hit: hit[0])]
    found += filter(document.is_editable, (document.thing(key) for key in reversed(rough) if rough[key]))
    away = _movers_at(document, point, reach, tick)
    return [thing for thing in away if thing not in found and document.is_editable(thing)] + found


def part_at(document: Document, instance: Instance, point: Point, reach: int, tick: int = 0) -> str:
    """Return the id within the instance of its top part here, or "" if it has none."""
    parts = [part for part in reversed(parts_of(document, instance)) if part.id != instance.id]
    away = [part for part in parts if not is_static(part) and _is_near_at(part, point, reach, tick)]
    drawn = [part for part in parts if is_near(part, point, reach)]
    drawn.sort(key=lambda part: (tier_of(part), not is_near(part, point, 0)))
    return next((whole_id(part).removeprefix(f"{instance.id}/") for part in (*away, *drawn)), "")


def foreground_at(document: Document, point: Point, reach: int, tick: int = 0) -> list[LevelObject]:
    return [thing for thing in things_at(document, point, reach, tick) if not is_backdrop(document, thing)]


def wire_at(document: Document, point: Point, reach: int, tick: int = 0) -> Connection | None:
    """Return the nearest wire as drawn that has an end to edit. Its ends are those of `Scenery.wiring`."""
    scenery = scenery_of(document)
    circuit = scenery.wiring
    ends = {thing.id: thing for thing in circuit.things}

    def gap(wire: Connection) -> float:
        return float(shapely.LineString(wire.curve).distance(shapely.Point(point)))

    def is_editable(wire: Connection) -> bool:
        is_current = wire.signal in circuit.senders and wire.signal in circuit.listeners  # the picture may lag
        is_open = all(end.id in ends and document.is_editable(end) for end in wire.ends)
        return is_current and is_open and any(end.id not in circuit.parts for end in wire.ends)

    box = box_around([point], reach)
    wires = (wire for wire in scenery.circuit.connections(tick) if wire.may_meet(box))
    nearest = min(filter(is_editable, wires), key=gap, default=None)
    if nearest is None or gap(nearest) > reach:
        return None
    sender, listener = (end and ends[end.id] for end in (nearest.sender, nearest.listener))
    return nearest._replace(sender=sender, listener=listener)


def _meets(thing: LevelObject, box: Box) -> bool:
    if isinstance(thing, Wall | Corridor | Patch):
        return bool(shapely.intersects(_area_of(thing), shapely.box(*box)))
    if isinstance(thing, Region):
        rim = outline_of(thing) or (ORIGIN,)
        return bool(shapely.intersects(shapely.LineString([*rim, rim[0]]), shapely.box(*box)))
    if isinstance(thing, Solid | Decoration):
        outline = [Outline(outline_of(thing))]
        is_crossed = any(first_touch(outline, a, b, 0) for _, a, b in corners_of(box_corners(box)))
        return is_crossed or box_contains(box, body_box(thing))
    if ring := area_outline(thing):
        return bool(shapely.intersects(shapely.LinearRing(ring), shapely.box(*box)))
    x, y = centre_of(thing)
    return is_near(thing, (min(max(x, box[0]), box[2]), min(max(y, box[1]), box[3])), 0)


def ids_in(document: Document, box: Box) -> list[str]:
    """Return the ids of the objects that the box touches.

    It must hold a backdrop whole, and a corridor, a room or a floor too unless it meets nothing else, since other
    things stand in those. A box that lies wholly within a room or a floor does not meet it.
    """
    stack = document.index.touching(box)
    kinds = document.index.kinds[stack.slots]
    is_met, may_be_cut = lying_within(stack.bodies, box), bool(codes_of(Carver).take(kinds).any())
    rough = _rough_hits(document, stack, box)

    def meets(thing: LevelObject, traits: int) -> bool:
        if isinstance(thing, Ground) or is_backdrop(document, thing):
            return False
        if thing.id in rough:
            return rough[thing.id]
        if may_be_cut or isinstance(thing, Instance):
            return any(_meets(part, box) for part in parts_of(document, thing))
        return bool(traits & UPRIGHT) or _meets(thing, box)

    doubtful = stack.where(~is_met)
    is_met[~is_met] = list(map(meets, doubtful.things, doubtful.traits.tolist()))
    grounds = stack.where(codes_of(Ground).take(kinds)).things
    met_grounds = (each.id for each in grounds if (rough[each.id] if each.id in rough else _meets(each, box)))
    return stack.where(is_met).ids or list(met_grounds)
