"""The rope, and the stretch of it that stops the player."""

from collections.abc import Sequence
from typing import Any

from ropewright._scene.primitives import Discs, Lines, Paint, circle
from ropewright._scene.stage import Colours
from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, Box, Point, boxes_meet, cross, dot, subtract


def _is_sharp(before: Point, bend: Point, after: Point) -> bool:
    """Say whether the rope turns by over 16° here."""
    coming, going = subtract(bend, before), subtract(after, bend)
    return 7 * abs(cross(coming, going)) > 2 * dot(coming, going)


def draw_rope(line: Sequence[Point], colour: str, view: Box) -> list[Any]:
    """Return the rope with a bead on each bend but the slight ones, of which a curve has many."""
    bends = [
        bend
        for before, bend, after in zip(line, line[1:], line[2:], strict=False)
        if boxes_meet((*bend, *bend), view) and _is_sharp(before, bend, after)
    ]
    beads = [Disc("", bend, 0) for bend in dict.fromkeys(bends)]
    return [Lines([line], Paint("", colour, 2.4)), Discs(beads, Paint(colour), 2.8)]


def draw_blocker(ends: tuple[Point, Point], colours: Colours) -> list[Any]:
    """Return a highlight on the stretch of rope that stops the player, or round the anchor if both ends are there."""
    paints = Paint("", colours.danger + "88", 9.0), Paint("", colours.ink, 2.6)
    if ends[0] == ends[1]:
        return [circle(ends[0], 17 * UNITS_PER_PIXEL, paint, 8.0) for paint in paints]
    return [Lines([ends], paint) for paint in paints]
