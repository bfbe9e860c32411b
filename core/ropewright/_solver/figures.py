"""Targets that have an area or that move, for route finders that know only still discs."""

from collections.abc import Sequence
from math import dist

import shapely
from msgspec.structs import replace

from ropewright._geometry.regions import spot_in
from ropewright._model.motion import mover_of
from ropewright._model.objects import LevelObject
from ropewright._model.shapes import area_outline, area_points, centre_of, is_mover
from ropewright._sim.geometry.angles import TURN
from ropewright._sim.geometry.lattice import XY, Point, add, subtract, to_pixels, to_point
from ropewright._sim.state import GameState
from ropewright._sim.world import World
from ropewright._solver.paths import Target

_TOLERANCE = 25  # units within which the roomiest place of an area is found


def disc_within(marker: LevelObject, radius: int, preferred: Sequence[shapely.Geometry]) -> Target:
    """Return a disc, all of which touches the marker's area. Its centre lies in as many of these parts as it can."""
    region = reach = shapely.Polygon(area_outline(marker)).buffer(radius)
    for part in preferred:
        if (common := shapely.intersection(region, part).buffer(0)).area:
            region = common
    x, y = shapely.maximum_inscribed_circle(region, _TOLERANCE).coords[0]
    centre = round(x), round(y)
    return Target(marker.id, centre, int(reach.boundary.distance(shapely.Point(centre))))


def disc_around(target: Target, cover: shapely.Geometry, reach: float) -> Target:
    """Return a disc that holds every place within this reach of the cover."""
    left, top, right, bottom = shapely.bounds(cover).tolist()
    centre: XY = (left + right) / 2, (top + bottom) / 2
    return Target(target.id, centre, max(dist(centre, point) for point in shapely.get_coordinates(cover)) + reach)


def halted_marker(marker: LevelObject, percent: int) -> LevelObject:
    """Return a still copy of a marker that moves, where it is after this part of its path, or else of its turn."""
    mover = mover_of(marker)
    ticks = mover.track.cycle_ticks or (TURN // abs(mover.spin.pace) if mover.spin and mover.spin.pace else 0)
    centre = centre_of(marker)
    drawn = [centre, *(add(centre, to_point(offset)) for offset in area_points(marker))]
    centre, *corners = mover.placed(drawn, mover.free_pose(ticks * percent // 100))
    x, y = to_pixels(centre)
    fields = {"x": x, "y": y, "motion": None, "spin": None}
    hull = shapely.Polygon(corners) if corners else None
    area = {"area": [to_pixels(subtract(corner, centre)) for corner in corners]} if hull and hull.is_valid else {}
    return replace(marker, **fields, **area)


class Pursuit:
    """The places to head for in order to touch each moving marker of a game."""

    def __init__(self, things: Sequence[LevelObject], world: World) -> None:
        """The objects must be resolved."""
        self._figures = {
            figure.id: figure for system in world.active for figure in system.places.figures.values() if figure.mover
        }
        self._spots = {
            thing.id: spot_in(outline) if (outline := area_outline(thing)) else centre_of(thing)
            for thing in (things if self._figures else ())
            if is_mover(thing) and thing.id in self._figures
        }

    def __contains__(self, name: str) -> bool:
        return name in self._spots

    def spot(self, state: GameState, name: str) -> Point:
        """Return a point that is now on the marker."""
        figure = self._figures[name]
        assert figure.mover is not None
        return figure.mover.placed([self._spots[name]], figure.pose(state, state.marker_time))[0]
