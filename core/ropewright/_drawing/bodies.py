"""The solids that move, open or light up, each with a look for every state that it can be in."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

import shapely

from ropewright._drawing.crates import draw_frame
from ropewright._drawing.kept import kept
from ropewright._drawing.look import Look, faded
from ropewright._drawing.places import Polygons, in_wholes, is_foremost, rim_round, spot_of
from ropewright._drawing.tags import has_tags, touch_glyph
from ropewright._drawing.walls import draw_teeth
from ropewright._kinds.glyph import FORBIDDEN
from ropewright._model.objects import LevelObject, Solid, whole_id
from ropewright._model.progress import reported
from ropewright._model.shapes import WORLD, body_box, is_static, must_be_touched, pivot_of, swept_bounds
from ropewright._scene.overlays import draw_pivot
from ropewright._scene.primitives import Figure, Lines, Paint
from ropewright._scene.stage import Body
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, box_union, grown_box


def _lights_up(solid: Solid) -> bool:
    return bool(solid.signal) or must_be_touched(solid) or solid.must_avoid


def is_body(thing: LevelObject) -> bool:
    """Say whether it is a solid that can look different from one tick to another."""
    return isinstance(thing, Solid) and (not is_static(thing) or _lights_up(thing))


def _movement(solid: Solid) -> str:
    """Return a key that is the same for solids that move as one. A crate, or one that lights up, is alone."""
    if solid.pushable or _lights_up(solid):
        return solid.id
    return repr((solid.motion, solid.spin and (solid.spin.speed, solid.spin.when, pivot_of(solid))))


def _touching(wholes: list[list[Solid]]) -> list[list[Solid]]:
    """Return the solids in groups, with those together whose boxes meet, directly or through others."""
    boxes = [shapely.box(*reduce(box_union, [kept(body_box, piece) for piece in pieces])) for pieces in wholes]
    tree, waiting, groups = shapely.STRtree(boxes), set(range(len(wholes))), []
    for first in range(len(wholes)):
        if first not in waiting:
            continue
        waiting.remove(first)
        found = [first]
        for place in found:
            neighbours = waiting.intersection(tree.query(boxes[place]).tolist())
            waiting -= neighbours
            found += neighbours
        groups.append([piece for place in sorted(found) for piece in wholes[place]])
    return groups


def _draw_touch_mark(solid: Solid, rim: Polygons, look: Look, *, is_lit: bool) -> Figure:
    """Return the ring of a solid that must be touched, which has a tick while the rope is on it."""
    spot = spot_of(solid)
    room = min((shapely.LinearRing(ring).distance(shapely.Point(spot)) for ring in rim if len(ring) > 2), default=0)
    return Figure(touch_glyph(look, is_lit=is_lit), spot, round(min(0.5 * room, 12 * UNITS_PER_PIXEL)), least=0)


def _draw_tape(rim: Polygons, look: Look) -> list[Lines]:
    """Return the barrier tape round a solid that the rope must avoid, which shows however far off its sign is."""
    paints = Paint("", look.shade(FORBIDDEN), 3.5), Paint("", "#ffffff", 2, (6, 6))
    return [Lines(rim, paint, True) for paint in paints]


def _draw_solid(solids: Sequence[Solid], look: Look, *, is_lit: bool) -> list[Any]:
    first, rim = solids[0], rim_round(*solids)
    paint, has_teeth, _ = look.solid_style(first, is_lit=is_lit)
    primitives: list[Any] = [Lines(rim, Paint("", faded(paint.stroke, 0.3), 9), True)] if is_lit else []
    if has_teeth:
        primitives.append(draw_teeth(rim, paint.stroke))
    primitives.append(Lines(rim, paint, True))
    if first.pushable:
        primitives += draw_frame(rim, paint.fill)
    if first.must_avoid and not (first.deadly or has_teeth):  # The tape would hide the danger.
        primitives += _draw_tape(rim, look)
    if first.must_touch and is_foremost(first) and not has_tags(first):
        primitives.append(_draw_touch_mark(first, rim, look, is_lit=is_lit))
    return primitives


def body_of(look: Look, *solids: Solid) -> Body:
    """Return the body of some solids that move as one and look alike."""
    first, colours = solids[0], look.colours
    pivots = [draw_pivot(pivot_of(first), colours.floor, colours.ink)] if first.spin else []
    plain = _draw_solid(solids, look, is_lit=False) + pivots
    lit = _draw_solid(solids, look, is_lit=True) + pivots if _lights_up(first) else []
    door = look.door_colour(first)
    gone = [Lines(rim_round(*solids), Paint(faded(door, 0.06), faded(door, 0.55), 1, (4, 4)), True)] if door else []
    box = reduce(box_union, [kept(swept_bounds, solid) for solid in solids])
    body = Body(whole_id(first), grown_box(box, 5 * UNITS_PER_PIXEL), plain, lit, gone, door or look.colour_of(first))
    return body._replace(box=WORLD, own_box=body.box) if first.pushable else body


def bodies_of(solids: Iterable[Solid], look: Look) -> list[Body]:
    """Return the bodies of these solids, in their order. A door stays apart, since each one shuts when it can."""
    alike: dict[object, list[list[Solid]]] = defaultdict(list)
    places: dict[str, int] = {}
    for pieces in reported(list(in_wholes(solids))):
        first = pieces[0]
        places[first.id] = len(places)
        alike[first.id if first.open_when else kept(_movement, first), look.solid_style(first)].append(pieces)
    groups = [group for wholes in alike.values() for group in (_touching(wholes) if len(wholes) > 1 else wholes)]
    return [kept(body_of, look, *group) for group in reported(sorted(groups, key=lambda group: places[group[0].id]))]
