"""Fields of view and lines of fire, against the exact shadows that shapely cuts out of a disc."""

import random
from itertools import pairwise
from math import atan2, cos, dist, pi, sin

import pytest
import shapely

from ropewright._geometry.polygons import clockwise_ring, regular_outline
from ropewright._model.fields import MAX_COORDINATE
from ropewright._scene.sight import Sight
from ropewright._scene.visibility import ray_ends, visible_area
from ropewright._sim.geometry.lattice import add, box_corners, to_units
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.overlays import field_of_view
from ropewright._sim.system import MarkerState
from support.javascript import run_module

STEP = 2000  # Corners and eyes lie on a grid of this many units, so that they often coincide or line up.
LIMIT = to_units(MAX_COORDINATE)
AXES = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def random_ring(dice):
    x, y, width, height = (STEP * dice.randint(*span) for span in [(-9, 7)] * 2 + [(1, 6)] * 2)
    corners = list(box_corners((x, y, x + width, y + height)))
    if (form := dice.choice(["box", "box", "triangle", "dart"])) == "triangle":
        del corners[dice.randrange(4)]
    elif form == "dart":
        corners.insert(dice.randrange(4), (x + width // 2, y + height // 2))
    return clockwise_ring(corners)


def random_scene(seed, place):
    """Return an eye, a disc round it, and solids that touch and overlap. Every third scene is at the level's limits."""
    dice = random.Random(seed)
    shift = [dice.choice([-1, 1]) * (LIMIT - 13 * STEP) * (seed % 3 == 0) for _ in "xy"]
    rings = [[add(point, shift) for point in random_ring(dice)] for _ in range(dice.randint(1, 9))]
    a, b = dice.choice([*pairwise(rings[0])])
    eye = {
        "anywhere": add(shift, (dice.randint(-8 * STEP, 8 * STEP), dice.randint(-8 * STEP, 8 * STEP))),
        "on the grid": add(shift, (STEP * dice.randint(-8, 8), STEP * dice.randint(-8, 8))),
        "on a corner": a,
        "on an edge": ((a[0] + b[0]) // 2, (a[1] + b[1]) // 2),
        "inside": tuple(map(round, shapely.Polygon(rings[0]).representative_point().coords[0])),
    }[place]
    radius = STEP * dice.randint(2, 16)
    away = [dice.randint(-radius * 7 // 10, radius * 7 // 10) * (seed % 2) for _ in "xy"]
    return eye, add(eye, away), radius, rings


def shadow(eye, a, b, reach):
    """Return what an edge hides. It is the hull of the edge and of three points far behind it."""
    first, last = (atan2(y - eye[1], x - eye[0]) for x, y in (a, b))
    middle = atan2(sin(first) + sin(last), cos(first) + cos(last))
    far = [(eye[0] + reach * cos(angle), eye[1] + reach * sin(angle)) for angle in (first, middle, last)]
    return shapely.MultiPoint([a, b, *far]).convex_hull


def exact_view(eye, centre, radius, rings):
    edges = [edge for ring in rings for edge in pairwise([*ring, ring[0]])]
    reach = 4 * max(2 * radius, *(dist(eye, a) for a, _ in edges))
    hidden = [shadow(eye, a, b, reach) for a, b in edges if shapely.Polygon([eye, a, b]).area]
    hidden = shapely.union_all(shapely.buffer([*hidden, *map(shapely.Polygon, rings)], 0.1), grid_size=0.01)
    return shapely.Point(centre).buffer(radius, quad_segs=256) - hidden


def assert_is_exact(eye, centre, radius, rings):
    """Straight edges must be right to a few units. The round rim is made of chords, which may fall 1% short."""
    points = visible_area(eye, centre, radius, [*map(Outline, rings)])
    found = shapely.make_valid(shapely.Polygon(points if len(points) > 2 else None))
    exact, slack = exact_view(eye, centre, radius, rings), 2 + radius * 1e-5
    assert (found - exact.buffer(slack)).area == 0
    assert ((exact & shapely.Point(centre).buffer(0.99 * radius)).buffer(-slack) - found).area == 0
    return found


PLACES = ["anywhere", "on the grid", "on a corner", "on an edge", "inside"]


@pytest.mark.parametrize("place", PLACES)
def test_a_field_of_view_is_its_disc_without_the_shadows(place):
    areas = [assert_is_exact(*random_scene(seed, place)).area for seed in range(60)]
    assert any(areas) == (place != "inside")


@pytest.mark.parametrize("seed", range(6))
def test_a_kept_view_among_curves_follows_a_solid_that_moves(seed):
    dice, eye, radius = random.Random(seed), (0, 0), 30_000
    places = [
        (round(length * cos(angle)), round(length * sin(angle)))
        for angle, length in ((dice.uniform(0, 7), dice.uniform(9000, 28_000)) for _ in range(7))
    ]
    curves = [[add(place, point) for point in regular_outline(4000, 90, 0)] for place in places]
    solids = [Outline(curve, key) for key, curve in enumerate(curves)]
    sight, marker = (
        Sight((-radius, -radius, radius, radius), lambda _: list(solids), {0}),
        MarkerState("eye", eye, eye, False, False),
    )
    for _ in range(3):
        solids[0] = solids[0].shifted((dice.randint(-1500, 1500), dice.randint(-1500, 1500)))
        found = shapely.make_valid(shapely.Polygon(sight.draw(marker, "#ffffff", field_of_view(eye, radius)).lines[0]))
        exact = exact_view(eye, eye, radius, [list(solid.points) for solid in solids])
        assert (found - exact.buffer(30)).area == 0 == (exact.buffer(-60) - found).area


@pytest.mark.parametrize("place", PLACES)
def test_a_ray_ends_where_it_first_enters_a_solid(place):
    for seed in range(60):
        (eye, _, length, rings), dice = random_scene(seed, place), random.Random(seed)
        directions = [*AXES, (1, 1), (-2, 1), *((dice.randint(-999, 999), dice.randint(1, 999)) for _ in range(4))]
        ends = ray_ends(eye, length, directions, [*map(Outline, rings)])
        solid = shapely.union_all([*map(shapely.Polygon, rings)])
        for angle, end in zip(sorted(atan2(y, x) % (2 * pi) for x, y in directions), ends, strict=True):
            ray = shapely.LineString([eye, (eye[0] + length * cos(angle), eye[1] + length * sin(angle))])
            # A ray that only grazes a solid may stop there or go on.
            hits = [ray & solid.buffer(margin) for margin in (0.01, -0.01)]
            least, most = (length if hit.is_empty else hit.distance(shapely.Point(eye)) for hit in hits)
            assert least - 1 <= dist(eye, end) <= most + 1, (seed, angle)
            assert ray.distance(shapely.Point(end)) < 1


def test_no_ray_slips_between_two_solids_that_touch():
    quarters = [box_corners((x, y, x + 500, y + 500)) for x in (1000, -1500) for y in (-500, 0)]
    outlines = [*map(Outline, quarters), *(Outline(clockwise_ring((y, x) for x, y in ring)) for ring in quarters)]
    assert ray_ends((0, 0), 9000, AXES, outlines) == [(1000, 0), (0, 1000), (-1000, 0), (0, -1000)]


def test_a_view_can_span_the_largest_level():
    rings = [box_corners((-LIMIT // 2, -LIMIT, 0, 0)), box_corners((-LIMIT, LIMIT - 9000, LIMIT, LIMIT))]
    eye = LIMIT, -LIMIT
    assert assert_is_exact(eye, eye, 3 * LIMIT, rings).contains(shapely.Point(0, LIMIT // 2))


@pytest.mark.parametrize("place", PLACES)
def test_nothing_is_seen_within_a_radius_of_0(place):
    for seed in range(20):
        eye, _, _, rings = random_scene(seed, place)
        outlines = [*map(Outline, rings)]
        assert {*visible_area(eye, eye, 0, outlines), *ray_ends(eye, 0, AXES, outlines)} == {eye}


def test_javascript_finds_the_same_points():
    scenes = [random_scene(seed, place) for place in PLACES for seed in range(30)]
    script = """
    import { Outline, visible_area } from "./rules.js";
    for (const [eye, centre, radius, rings] of scenes)
      emit(visible_area(eye, centre, radius, rings.map((ring) => new Outline(ring))));
    """
    expected = [visible_area(eye, centre, radius, [*map(Outline, rings)]) for eye, centre, radius, rings in scenes]
    assert [[*map(tuple, points)] for points in run_module(script, scenes=scenes)] == expected
