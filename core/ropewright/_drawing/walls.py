"""The solids that never change, merged so that those which look alike show no seams."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from ropewright._drawing.kept import kept
from ropewright._drawing.look import Look, SolidStyle
from ropewright._drawing.places import Polygons, polygons_of
from ropewright._geometry.regions import difference
from ropewright._model.objects import Rect, Solid
from ropewright._model.progress import reported
from ropewright._model.shapes import shape_fault
from ropewright._scene.primitives import Lines, Mass, Paint
from ropewright._sim.geometry.lattice import ORIGIN, Box, box_around, box_corners, to_units


def draw_teeth(polygons: Polygons, colour: str) -> Lines:
    """Return a cutter's teeth. They are painted first, so that the solid hides all but what stands out."""
    return Lines(polygons, Paint("", colour, 6, (2, 4.5)), True)


def _area(solid: Solid) -> shapely.Geometry:
    rings = [] if shape_fault(solid) else polygons_of(solid)
    return shapely.polygons(rings[0]) if len(rings) == 1 else shapely.MultiPolygon([(ring, ()) for ring in rings])


def _bounds(solid: Solid) -> Box:
    if isinstance(solid, Rect) and not solid.angle:
        return _box_of(solid)
    return box_around([point for ring in polygons_of(solid) for point in ring] or [ORIGIN])


def _uncovered(solid: Solid, *covers: Solid) -> Polygons:
    rings = [ring for cover in covers for ring in polygons_of(cover)]
    return [part for ring in polygons_of(solid) for part in difference([tuple(ring), *map(tuple, rings)])]


def _covers(solids: Sequence[Solid], turns: Sequence[int]) -> dict[int, list[Solid]]:
    """Return, by place, the solids that lie over each one in the level but are painted in an earlier turn."""
    covers: dict[int, list[Solid]] = defaultdict(list)
    if list(turns) != sorted(turns):
        bounds = np.array([_bounds(solid) for solid in reported(solids)], float)
        boxes = shapely.box(*(bounds + np.array([0.25, 0.25, -0.25, -0.25])).T)  # Those that only touch are left out.
        late, turn_at = np.flatnonzero(turns), np.array(turns)
        unders, overs = shapely.STRtree(boxes).query(boxes[late])
        pairs = np.column_stack([late[unders], overs])
        pairs = pairs[(pairs[:, 0] < overs) & (turn_at[pairs[:, 0]] > turn_at[overs])]
        for under, over in reported(sorted(pairs.tolist())):
            if shapely.relate_pattern(kept(_area, solids[under]), kept(_area, solids[over]), "T********"):
                covers[under].append(solids[over])
    return covers


def _box_of(rect: Rect) -> Box:
    left, top = to_units(rect.x), to_units(rect.y)
    return left, top, left + to_units(rect.width), top + to_units(rect.height)


def draw_walls(solids: Sequence[Solid], look: Look) -> list[Any]:
    """Return a mass for each style. A solid loses the parts that later solids of another style cover.

    Those with a rule are painted last, so that their edges show, and every tile of the canvas agrees on that order.
    """
    by_fields: dict[object, SolidStyle] = {}
    for solid in solids:
        if (key := (solid.color, solid.deadly, solid.cuts_rope)) not in by_fields:
            by_fields[key] = look.solid_style(solid)
    styles = sorted(dict.fromkeys(by_fields.values()), key=lambda style: (style.has_teeth, bool(style.paint.stripes)))
    turn_of = {style: turn for turn, style in enumerate(styles)}
    by_key = {key: turn_of[style] for key, style in by_fields.items()}
    turns = [by_key[solid.color, solid.deadly, solid.cuts_rope] for solid in solids]
    covers, shapes = _covers(solids, turns), [(list[Box](), list[Any]()) for _ in styles]
    for place, solid in enumerate(reported(solids)):
        boxes, polygons = shapes[turns[place]]
        if place in covers:
            polygons += kept(_uncovered, solid, *covers[place])
        elif isinstance(solid, Rect) and not solid.angle:
            boxes.append(_box_of(solid))
        else:
            polygons += polygons_of(solid)
    primitives: list[Any] = []
    for style, (boxes, polygons) in zip(styles, shapes, strict=True):
        if style.has_teeth:
            primitives.append(draw_teeth([*map(box_corners, boxes), *polygons], style.paint.stroke))
        if len(boxes) + len(polygons) > 1 or (style.has_teeth and (boxes or polygons)):
            primitives.append(Mass(boxes, polygons, style.paint))
        else:
            primitives.append(Lines([*map(box_corners, boxes), *polygons], style.paint, True))
    return primitives
