"""The overlays that solids cut short: fields of view and lines of fire."""

from collections.abc import Callable, Collection
from typing import Any

from ropewright._scene.primitives import Lines, Paint
from ropewright._scene.visibility import Edge, exposed_edges, facing_edges, ray_ends, visible_area
from ropewright._sim.geometry.angles import rotated, rotation
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    UNITS_PER_PIXEL,
    Box,
    Point,
    box_corners,
    ceil_sqrt,
    segment_box,
    squared_distance,
    with_length,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.overlays import Overlay
from ropewright._sim.system import MarkerState

MOST_SOLIDS = 300  # A view that holds more is cut short, so that a frame stays quick.
_FIRST_REACH = 400 * UNITS_PER_PIXEL
_LONG = 1 << 16  # A direction has this length before it is turned, so that rounding hardly changes it.


def needs_solids(overlay: Overlay) -> bool:
    return overlay.form == "view" or overlay.form == "rays"


class Sight:
    """Draws fields of view and lines of fire, and keeps each until its marker or a solid near it changes."""

    def __init__(self, area: Box, solids_near: Callable[[Box], list[Outline]], movers: Collection[int] = ()) -> None:
        """Take the solids from a function, which must give the same Outline for one while it stays put."""
        self._area, self._solids_near, self._movers = area, solids_near, movers
        self._still_edges: dict[str, tuple[Any, list[Edge]]] = {}
        self._answers: dict[tuple[str, str], tuple[Any, list[list[Point]]]] = {}
        self._rotations: dict[int, Point] = {}

    def draw(self, marker: MarkerState, colour: str, overlay: Overlay) -> Lines:
        reach = self._reach_across(overlay.centre) if overlay.radius is None else overlay.radius
        solids, radius = self._look_round(overlay.centre, reach)
        key, question = (marker.id, overlay.form), (marker.centre, overlay, solids)
        if key not in self._answers or self._answers[key][0] != question:
            self._answers[key] = question, self._trace(marker, overlay, radius, solids)
        lines = self._answers[key][1]
        if overlay.form == "rays":
            return Lines(lines, Paint("", colour + ("cc" if marker.is_alert else "88"), 1.0, (4, 6)))
        return Lines(
            lines, Paint(colour + "2a", colour + "cc") if marker.is_alert else Paint(colour + "16", colour + "66"), True
        )

    def _reach_across(self, centre: Point) -> int:
        return ceil_sqrt(max([squared_distance(centre, corner) for corner in box_corners(self._area)]))

    def _look_round(self, centre: Point, radius: int) -> tuple[list[Outline], int]:
        """Return the solids near a disc, and its radius, which is less if there would be too many."""
        reach, solids_near = min(radius, _FIRST_REACH), self._solids_near
        solids = solids_near(segment_box(centre, centre, reach))
        while len(solids) > MOST_SOLIDS and reach > _FIRST_REACH // 16:
            radius = reach = reach // 2
            solids = solids_near(segment_box(centre, centre, reach))
        while reach < radius:
            further = min(radius, 2 * reach)
            more = solids_near(segment_box(centre, centre, further))
            if len(more) > MOST_SOLIDS:
                break
            solids, reach = more, further
        return solids, reach

    def _edges(self, marker: MarkerState, centre: Point, radius: int, solids: list[Outline]) -> list[Edge]:
        """Return the edges that may hide something. An eye that stays put forgets the still ones that are hidden."""
        eye, still = marker.centre, [solid for solid in solids if solid.key not in self._movers]
        earlier, question = self._still_edges.get(marker.id), (eye, centre, radius, still)
        if earlier is None or earlier[0] != question:
            edges = facing_edges(eye, 2 * radius, still)
            is_roaming = earlier is not None and earlier[0][0] != eye
            self._still_edges[marker.id] = question, edges if is_roaming else exposed_edges(eye, centre, radius, edges)
        moving = [solid for solid in solids if solid.key in self._movers]
        return [*self._still_edges[marker.id][1], *facing_edges(eye, 2 * radius, moving)]

    def _trace(self, marker: MarkerState, overlay: Overlay, radius: int, solids: list[Outline]) -> list[list[Point]]:
        eye, centre = marker.centre, overlay.centre
        if overlay.form == "view":
            edges = self._edges(marker, centre, radius, solids) if self._movers else None
            return [visible_area(eye, centre, radius, solids, edges)]
        for angle in overlay.angles:
            if angle not in self._rotations:
                self._rotations[angle] = rotation(angle)
        aim = with_length(overlay.direction, _LONG)
        directions = [rotated(aim, ORIGIN, self._rotations[angle]) for angle in dict.fromkeys(overlay.angles)]
        return [[eye, end] for end in ray_ends(eye, radius, directions, solids)]
