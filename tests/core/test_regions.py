import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from ropewright._geometry import regions
from ropewright._geometry.polygons import doubled_area, outline_fault
from ropewright._model.shapes import outline_of
from support.scenes import solids

SHEET = ((-5000, -5000), (15000, -5000), (15000, 15000), (-5000, 15000))


def assert_tiles(rings, area):
    """Rounding to the lattice may move an edge by half a unit."""
    assert all(outline_fault(ring) is None and doubled_area(ring) > 0 for ring in rings)
    slack = area.length + 1
    assert sum(map(doubled_area, rings)) / 2 == pytest.approx(area.area, abs=slack)
    assert shapely.union_all([shapely.Polygon(ring) for ring in rings]).symmetric_difference(area).area < slack


@given(st.lists(solids().map(outline_of), min_size=2, max_size=8))
def test_results_are_simple_clockwise_polygons_even_where_there_would_be_holes(rings):
    shapes = [shapely.Polygon(ring) for ring in rings]
    assert_tiles(regions.union(rings), shapely.union_all(shapes))
    assert_tiles(regions.difference([SHEET, *rings]), shapely.Polygon(SHEET).difference(shapely.union_all(shapes)))
    assert_tiles(regions.intersection(rings[:2]), shapes[0].intersection(shapes[1]).buffer(0))


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)), min_size=3, max_size=9, unique=True))
def test_any_scribble_untangles_and_thickens_into_simple_polygons(points):
    for rings in (
        regions.untangled(points),
        regions.thick_line(points, 3),
        regions.thick_line([*points, points[0]], 10),
    ):
        assert all(outline_fault(ring) is None for ring in rings)
