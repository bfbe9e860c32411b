"""Walls and corridors that have a width at each point."""

import json
import random
from itertools import pairwise

import pytest
import shapely
from msgspec.structs import replace

import ropewright as rw
from ropewright._geometry.tapers import tapered_area
from ropewright._model.estimates import count_points, loose_body_box
from ropewright._model.shapes import area_along, body_box, outline_of, rings_of, shape_fault, widths_at
from ropewright._sim.geometry.lattice import box_contains
from support.rooms import LEVEL_BOX, ROCK, floor_of

FUNNEL = rw.Corridor(id="c", points=((100, 300), (300, 300), (600, 300)), widths=(100, 60, 20))


def level_of(*things):
    return rw.Level(size=LEVEL_BOX[2:], objects=(ROCK, *things))


def width_at(line, x):
    return (floor_of(level_of(line)) & shapely.LineString([(x, 0), (x, 600)])).length


def test_a_straight_line_changes_its_width_evenly():
    assert [width_at(FUNNEL, x) for x in (200, 450)] == pytest.approx([80.4, 40.09], abs=0.03)


def test_a_curve_eases_into_a_waist_and_does_not_overshoot():
    widths = [width_at(replace(FUNNEL, widths=(80, 20, 80), smooth=True), x) for x in range(110, 600, 10)]
    assert (min(widths), max(widths) < 81) == (pytest.approx(20, abs=0.05), True)
    assert width_at(replace(FUNNEL, widths=(80, 20, 80), smooth=True), 280) < 22  # a straight taper has 26 there


@pytest.mark.parametrize("smooth", [False, True])
def test_equal_widths_give_the_outline_of_one_width(smooth):
    plain = rw.Wall(id="w", points=((0, 0), (90, 10), (40, 80)), thickness=14, smooth=smooth)
    assert outline_of(replace(plain, thickness=3, widths=(14, 14, 14))) == outline_of(plain)


@pytest.mark.parametrize("seed", range(4))
def test_the_area_is_all_that_the_pen_covers(seed):
    chance = random.Random(seed)
    for _ in range(40):
        reach, cell = chance.choice([3, 10, 40]), chance.choice([97, 1000])
        places = chance.sample(range(reach * reach), chance.randrange(2, 9))
        stops = [((cell * (place % reach), cell * (place // reach)), chance.randrange(200, 9000)) for place in places]
        discs = [shapely.Point(point).buffer(width / 2, 32) for point, width in stops]
        wanted = shapely.union_all([(a | b).convex_hull for a, b in pairwise(discs)])
        area = tapered_area(stops)
        assert area.is_valid
        assert (wanted.buffer(-20) - area).area < 500, stops  # chords deepen a crevice between two arcs
        assert wanted.buffer(20).covers(area), stops


@pytest.mark.parametrize("seed", range(3))
def test_any_wall_has_a_valid_shape_within_its_estimates(seed):
    chance = random.Random(seed)
    for _ in range(40):
        points = [(20 * chance.randrange(12), 20 * chance.randrange(12)) for _ in range(chance.randrange(1, 8))]
        widths = [chance.choice([0.1, 4, 20, 90, 300]) for _ in points]
        wall = rw.Wall(id="w", points=points, widths=widths, smooth=chance.random() < 0.6, closed=chance.random() < 0.4)
        assert shape_fault(wall) is None, wall
        assert box_contains(loose_body_box(wall), body_box(wall))
        assert sum(map(len, rings_of(wall))) <= 2 * count_points(wall) + 20
        for (x, y), width in zip(points, widths, strict=True):
            assert area_along(wall).covers(shapely.Point(100 * x, 100 * y).buffer(max(1, 49 * width - 20))), wall


def test_added_and_removed_points_leave_the_other_widths_as_they_were():
    assert widths_at(FUNNEL, [(100, 300), (200, 310), (300, 300), (600, 300)]) == (100, 80, 60, 20)
    assert widths_at(FUNNEL, [(100, 300), (600, 300)]) == (100, 20)
    loop = rw.Corridor(id="c", points=((0, 0), (90, 0), (90, 90), (0, 0)), widths=(40, 30, 20, 10))
    assert widths_at(loop, [(0, 0), (90, 90), (0, 0)]) == (40, 20, 10)


def test_only_a_level_with_widths_is_version_3(tmp_path):
    for line, version in ((FUNNEL, 3), (replace(FUNNEL, widths=()), 2)):
        rw.save_level(level_of(line), file := tmp_path / f"{version}.rope.json")
        assert (json.loads(file.read_text())["version"], rw.load_level(file)) == (version, level_of(line))


@pytest.mark.parametrize(
    ("widths", "cause"),
    [
        ([10, 20], "must have one for each of the 3 points, not 2"),
        ([10, 0, 20], "entry 2: must be from 0.1"),
        ([10, None, 20], "entry 2: must be a number"),
        (30, "must be a list"),
    ],
)
def test_bad_widths_are_refused_with_their_place(tmp_path, widths, cause):
    rw.save_level(level_of(FUNNEL), file := tmp_path / "a.rope.json")
    file.write_text(file.read_text().replace("[100, 60, 20]", json.dumps(widths)))
    with pytest.raises(rw.LevelError, match=f'a.rope.json.*"c".*widths: {cause}'):
        rw.load_level(file)


def through_tiled(tmp_path, change):
    rw.export_level(level_of(FUNNEL), file := tmp_path / "a.tmj")
    tiled = json.loads(file.read_text())

    def things(layers):
        for layer in layers:
            yield from (*layer.get("objects", ()), *things(layer.get("layers", ())))

    (line,) = (thing for thing in things(tiled["layers"]) if thing["type"] == "corridor")
    change(line, next(each for each in line["properties"] if each["name"] == "widths"))
    file.write_text(json.dumps(tiled))
    level, report = rw.import_level(file)
    return level.objects[1], " ".join(report)


def test_widths_are_a_property_in_tiled(tmp_path):
    assert through_tiled(tmp_path, lambda *_: None)[0] == FUNNEL
    assert through_tiled(tmp_path, lambda _, widths: widths.update(value="30,40.5, 50"))[0].widths == (30, 40.5, 50)
    line, report = through_tiled(tmp_path, lambda _, widths: widths.update(value="30, 40"))
    assert (line, "one number for each point" in report) == (FUNNEL, True)


def test_widths_follow_a_point_that_is_added_in_tiled(tmp_path):
    def change(line, _):
        line["x"] += 33
        line["polyline"].insert(1, {"x": 100, "y": 0})

    assert through_tiled(tmp_path, change)[0].widths == (100, 80, 60, 20)
