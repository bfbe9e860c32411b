"""The paths and the circles that movers follow. A player sees a faint line, and a designer more."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import copysign, dist
from typing import Any

import shapely

from ropewright._drawing.kept import kept
from ropewright._drawing.look import Look, faded
from ropewright._drawing.places import is_foremost, rim_round, spot_of
from ropewright._kinds.glyph import glyph_radius, polar
from ropewright._model.objects import LevelObject, Motion, Solid
from ropewright._model.progress import reported
from ropewright._model.shapes import area_outline, centre_of, motion_of, pivot_of, reach_of, spin_of, stops_of
from ropewright._scene.overlays import draw_pivot
from ropewright._scene.primitives import Discs, Group, Lines, Paint, chevron, circle
from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, add, subtract, to_point, to_units

_ARROW = 6 * UNITS_PER_PIXEL


def _colour_of(mover: LevelObject, look: Look) -> str:
    return look.solid_style(mover).paint.stroke if isinstance(mover, Solid) else look.colour_of(mover)


def _draw_hub(mover: LevelObject, look: Look) -> list[Any]:
    """Return the pivot of a marker. A solid wears its own, and an area's symbol stands for one that it would cover."""
    if isinstance(mover, Solid) or (area_outline(mover) and spot_of(mover) == pivot_of(mover)):
        return []
    return [draw_pivot(pivot_of(mover), look.colours.floor, look.colours.ink)]


def draw_player_guides(movers: Iterable[LevelObject], look: Look) -> list[Any]:
    """Return each path and circle once. A ring of orbs would pile its circles up into a line that looks deadly."""
    guides: dict[object, list[Any]] = {}
    for mover in reported([*filter(is_foremost, movers)]):
        paint = Paint("", faded(_colour_of(mover, look), 0.35), 1.3, (4, 5))
        pivot, reach, motion = pivot_of(mover), reach_of(mover), motion_of(mover)
        if motion:
            route = [add(pivot, offset) for offset in stops_of(motion)]
            guides[tuple((round(x, -2), round(y, -2)) for x, y in route)] = [Lines([route], paint)]
        elif reach:
            hub = _draw_hub(mover, look)
            guides[round(pivot[0], -2), round(pivot[1], -2), round(reach, -2)] = [circle(pivot, reach, paint), *hub]
    return [primitive for guide in guides.values() for primitive in guide]


def _draw_sweep(mover: LevelObject, speed: float, colour: str) -> Iterator[Any]:
    """Yield the circles between which a spinning solid sweeps, or an orbit, with arrows the way it turns."""
    pivot, reach = pivot_of(mover), reach_of(mover)
    paint = Paint("", faded(colour, 0.55), 1, (4, 3))
    if isinstance(mover, Solid):
        rims = [shapely.LinearRing(ring) for ring in rim_round(mover) if len(ring) > 2]
        hub = shapely.Point(pivot)
        is_inside = sum(shapely.Polygon(rim).contains(hub) for rim in rims) % 2
        if not is_inside and (gap := round(min((rim.distance(hub) for rim in rims), default=0))):
            yield circle(pivot, gap, paint)
        paint = paint._replace(fill=faded(colour, 0.04))
    yield circle(pivot, reach, paint)
    for angle in (45, 135, 225, 315) if speed else ():
        tip, onward = polar(reach / UNITS_PER_PIXEL, angle), polar(100, angle + copysign(90, speed))
        yield chevron(colour, add(pivot, to_point(tip)), to_point(onward), min(_ARROW, reach // 4), 6)


def _draw_path(mover: LevelObject, motion: Motion, colour: str) -> Iterator[Any]:
    """Yield a dashed line with arrows the way it first goes, and a hollow copy at the far end unless it loops."""
    centre = centre_of(mover)
    offsets, hollow = stops_of(motion), Paint("", faded(colour, 0.45), 1, (2, 3))
    route = [add(centre, offset) for offset in offsets]
    if motion.mode != "loop" and isinstance(mover, Solid):
        yield Group([Lines(rim_round(mover), hollow, True)], offset=offsets[-1])
    elif motion.mode != "loop" and (ring := area_outline(mover)):
        yield Group([Lines([ring], hollow, True)], offset=offsets[-1])
    elif motion.mode != "loop":
        yield circle(route[-1], to_units(glyph_radius(mover)), hollow)
    yield Lines([route], Paint("", faded(colour, 0.85), 1, (5, 4)))
    legs = list(pairwise(route))
    step = max(1, len(legs) // len(motion.path)) if motion.smooth else 1
    for start, end in legs[step // 2 :: step]:
        if size := min(_ARROW, round(dist(start, end) * step / 4)):
            yield chevron(colour, ((start[0] + end[0]) // 2, (start[1] + end[1]) // 2), subtract(end, start), size, 6)
    nodes = [centre, *(add(centre, to_point(offset)) for offset in motion.path)]
    yield Discs([Disc("", node, 0) for node in nodes], Paint(colour), 2.5)


def _guides_of(mover: LevelObject, look: Look) -> list[Any]:
    colour, spin, motion = _colour_of(mover, look), spin_of(mover), motion_of(mover)
    primitives = list(_draw_sweep(mover, spin.speed, colour)) if spin and reach_of(mover) else []
    primitives += _draw_hub(mover, look) if spin else []
    return [*primitives, *_draw_path(mover, motion, colour)] if motion and motion.path else primitives


def draw_designer_guides(movers: Iterable[LevelObject], look: Look) -> list[Any]:
    return [primitive for mover in filter(is_foremost, movers) for primitive in kept(_guides_of, mover, look)]
