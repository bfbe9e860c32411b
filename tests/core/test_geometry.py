"""Our exact geometry against shapely's."""

import math
from fractions import Fraction

import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st

import ropewright as rw
from ropewright._geometry.polygons import clockwise_ring, convex_pieces, doubled_area, outline_fault
from ropewright._geometry.trig import ONE, cos_sin
from ropewright._model.shapes import outline_of
from ropewright._sim.geometry.grid import Grid
from ropewright._sim.geometry.lattice import boxes_meet, segment_box, turn
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.rings import corners_of
from ropewright._sim.geometry.sweep import END, disc_touch, first_touch, obstruction
from support.referee import INTERIORS_MEET

coarse = st.tuples(*[st.integers(-8, 8).map(lambda value: value * 100)] * 2)
points = coarse | st.tuples(st.integers(-900, 900), st.integers(-900, 900))
radii = st.sampled_from([0, 0, 1, 100, 137, 300])


@st.composite
def rings(draw):
    """Stars round the origin: simple, mostly concave, and sometimes long enough to be indexed."""
    corners = draw(st.lists(coarse, min_size=3, max_size=9) | st.lists(points, min_size=50, max_size=70, unique=True))
    ring = clockwise_ring(sorted(corners, key=lambda point: (math.atan2(point[1], point[0]), point)))
    assume(len(ring) > 2 and shapely.Polygon(ring).is_valid)
    return ring


def way(start, end):
    return shapely.LineString([start, end]) if start != end else shapely.Point(start)


def at(start, end, time):
    return shapely.Point([a + (b - a) * time / END for a, b in zip(start, end, strict=True)])


@given(rings(), st.lists(st.tuples(points, points, radii), min_size=10, max_size=10))
def test_touching_agrees_with_shapely(ring, moves):
    shape, outline = shapely.Polygon(ring), Outline(ring)
    for start, end, radius in moves:
        touch, gap = first_touch([outline], start, end, radius), shape.distance(way(start, end))
        if radius == 0:
            assert (touch is not None) == shape.intersects(way(start, end))
        elif abs(gap - radius) > 1e-9:
            assert (touch is not None) == (gap < radius)
        if touch and touch[0] > 0:
            assert shape.distance(at(start, end, touch[0])) == pytest.approx(radius, abs=1e-6)
            assert shape.distance(way(start, at(start, end, touch[0] * 0.999).coords[0])) >= radius - 1e-9


@given(rings(), st.lists(st.tuples(points, points, radii), min_size=10, max_size=10))
def test_blocking_agrees_with_shapely(ring, moves):
    shape, outline = shapely.Polygon(ring), Outline(ring)
    for start, end, radius in moves:
        if shape.contains(shapely.Point(start)) or shape.distance(shapely.Point(start)) < radius:
            continue
        hit, gap = obstruction([outline], start, end, radius), shape.distance(way(start, end))
        if radius == 0:
            assert (hit is not None) == way(start, end).relate_pattern(shape, INTERIORS_MEET)
        elif abs(gap - radius) > 1e-9:
            assert (hit is not None) == (gap < radius)


@given(rings(), points, st.lists(points, min_size=10, max_size=10))
def test_a_shifted_outline_encloses_what_shapely_says(ring, step, probes):
    outline = Outline(ring).shifted(step)
    shape = shapely.Polygon([(x + step[0], y + step[1]) for x, y in ring])
    assert [outline.encloses(probe) for probe in probes] == [shape.contains(shapely.Point(p)) for p in probes]


@given(rings())
def test_convex_pieces_tile_the_polygon(ring):
    pieces = convex_pieces(ring)
    assert all(turn(*corner) >= 0 for piece in pieces for corner in corners_of(piece))
    assert sum(map(doubled_area, pieces)) == doubled_area(ring)
    assert shapely.union_all([shapely.Polygon(piece) for piece in pieces]).equals(shapely.Polygon(ring))


def test_an_l_shape_needs_two_pieces():
    assert len(convex_pieces([(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (0, 2)])) == 2


def test_touching_includes_the_boundary_far_from_the_origin():
    far = 24_999_000
    assert disc_touch((far - 500, far + 300), (far + 500, far + 300), (far, far), 300) == END // 2
    assert disc_touch((far - 500, far + 301), (far + 500, far + 301), (far, far), 300) is None


@pytest.mark.parametrize(
    ("ring", "fault"),
    [
        ([(0, 0), (9, 0), (0, 9)], None),
        ([(0, 0), (5, 0), (9, 0)], "has no area"),
        ([], "has no area"),
        ([(0, 0), (9, 9), (9, 0), (0, 9)], "crosses or touches itself"),
        ([(0, -10), (6, 8), (-10, -3), (10, -3), (-6, 8)], "crosses or touches itself"),
        ([(0, 0), (9, 0), (9, 9), (5, 0), (0, 9)], "crosses or touches itself"),
    ],
)
def test_outline_faults(ring, fault):
    assert outline_fault(ring) == fault


@given(st.fractions(-720, 720, max_denominator=1000))
def test_the_sine_is_right_and_symmetric(degrees):
    cos, sin = cos_sin(degrees)
    assert (cos / ONE, sin / ONE) == pytest.approx((math.cos(math.radians(degrees)), math.sin(math.radians(degrees))))
    assert cos_sin(-degrees) == (cos, -sin)
    assert cos_sin(90 - degrees) == (sin, cos)


def test_a_tie_rounds_the_same_way_on_both_sides():
    assert cos_sin(Fraction(30))[1] == ONE // 2
    corners = outline_of(rw.Pillar(id="p", x=0, y=0, radius=10.01, sides=6))
    assert corners == ((867, 501), (0, 1001), (-867, 501), (-867, -501), (0, -1001), (867, -501))


def test_a_rect_turns_clockwise_about_its_centre():
    turned = rw.Rect(id="r", x=0, y=0, width=40, height=20, angle=90)
    assert outline_of(turned) == ((3000, -1000), (3000, 3000), (1000, 3000), (1000, -1000))


boxes = st.builds(segment_box, *[st.tuples(*[st.integers(-(10**6), 10**6) | st.integers(-9000, 9000)] * 2)] * 2)


@given(st.lists(boxes, max_size=40), st.lists(boxes, min_size=5, max_size=5))
def test_the_grid_agrees_with_a_plain_scan(stored, queries):
    grid = Grid()
    for key, box in enumerate(stored):
        grid.insert(key, box)
    for key, box in list(enumerate(stored))[::3]:
        grid.remove(key, box)
    for query in queries:
        assert sorted(grid.query(query)) == [k for k, box in enumerate(stored) if k % 3 and boxes_meet(box, query)]
