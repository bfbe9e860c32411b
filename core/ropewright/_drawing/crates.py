"""The frame and the brace by which a crate is known, whatever its outline and its colour."""

import shapely

from ropewright._drawing.places import Polygons
from ropewright._kinds.appearance import is_dark
from ropewright._kinds.glyph import mixed_colour
from ropewright._scene.primitives import Lines, Paint
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, Point

_WIDEST_FRAME = 8 * UNITS_PER_PIXEL
_LONGEST_BAY = 1.75  # times the crate's width; a longer crate has a brace in each of several bays
_MOST_BAYS = 40


def _area_of(rim: Polygons) -> shapely.Geometry:
    """Return the area within a rim, which may have holes, or be no valid shape while it is being edited."""
    area: shapely.Geometry = shapely.Polygon()
    for ring in (ring for ring in rim if len(ring) > 2):
        area = shapely.symmetric_difference(area, shapely.Polygon(ring).buffer(0))
    return area


def _braces(panel: shapely.Geometry) -> shapely.Geometry:
    """Return a cross in each bay of the least box round the panel. That box is upright if it can be."""
    box = min(shapely.envelope(panel), shapely.oriented_envelope(panel).buffer(1, join_style="mitre"), key=shapely.area)
    corner, one, _, other = shapely.get_coordinates(box)[:4] @ [1, 1j]
    across, along = sorted((one - corner, other - corner), key=abs)
    count = 1 if abs(along) < _LONGEST_BAY * abs(across) else min(_MOST_BAYS, round(abs(along) / abs(across)))
    stops = [corner + along * number / count for number in range(count + 1)]
    lines = [(stops[bay] + side, stops[bay + 1] + across - side) for bay in range(count) for side in (0, across)]
    crosses = (shapely.LineString([(end.real, end.imag) for end in line]) for line in lines)
    return shapely.GeometryCollection([shapely.intersection(panel, line) for line in crosses])


def _points(line: shapely.Geometry) -> list[Point]:
    return [(round(x), round(y)) for x, y in shapely.get_coordinates(line).tolist()]


def draw_frame(rim: Polygons, fill: str) -> list[Lines]:
    """Return the frame and the brace of a crate that is filled with this colour."""
    area = _area_of(rim)
    if not shapely.area(area):
        return []
    panel = shapely.buffer(
        area, -min(_WIDEST_FRAME, 0.56 * shapely.area(area) / shapely.length(area)), join_style="mitre"
    )
    if panel.is_empty:
        return []
    frame = [_points(ring) for ring in shapely.get_rings(shapely.get_parts(panel))]
    braces = [_points(line) for line in shapely.get_parts(shapely.get_parts(_braces(panel))) if line.length]
    ink = mixed_colour(fill, "#ffffff" if is_dark(fill) else "#000000", 0.5)
    return [Lines(frame + braces, Paint("", ink, 1.4))]
