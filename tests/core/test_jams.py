"""The shortcuts that keep a jam's ticks short change no answer, and the work that is left stays small."""

import json
import math
import random
import sys
from pathlib import Path

import pytest

import ropewright as rw
from ropewright._sim.displacement import Shoves
from ropewright._sim.geometry import angles, obstacles
from ropewright._sim.geometry.angles import TURN, rotated, rotation
from ropewright._sim.geometry.edge_index import EdgeIndex
from ropewright._sim.geometry.lattice import (
    add,
    boxes_meet,
    divide_rounded,
    first_near,
    points_near,
    segment_box,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.rings import corners_of
from ropewright._sim.geometry.sweep import obstruction
from ropewright._sim.geometry.vicinity import Vicinity
from ropewright._sim.rope import shearing
from ropewright._sim.rope.surroundings import steady_sides
from ropewright._sim.steering import plan_walk
from support import jams

# The checksums are those of `trace_of` in an engine that had none of these shortcuts.
TRACES = json.loads(Path(jams.__file__).with_name("jam_levels").joinpath("traces.json").read_text())


def offset(rng, reach, grid=1):
    return rng.randint(-reach, reach) * grid, rng.randint(-reach, reach) * grid


def star(rng, count, grid):
    """Return the points of a clockwise outline round the origin."""
    points = {offset(rng, 2000 // grid, grid) for _ in range(count)}
    return sorted(points, key=lambda point: (math.atan2(point[1], point[0]), point))


def game_before(name, tick):
    """Return the game of a jam just before this tick, and an iterator whose next step plays it."""
    level, run = jams.load_jam(name)
    game = rw.Game(level)
    ticks = game.play(run)
    while game.tick < tick - 1:
        next(ticks)
    return game, ticks


@pytest.mark.parametrize("family", ["jam", "seeded", "coarse"])
def test_jams_play_as_they_do_without_shortcuts(family):
    names = [name for name in TRACES if name.startswith(family)]
    assert len(names) >= 5
    assert [name for name in names if jams.trace_of(name) != TRACES[name]] == []


@pytest.mark.parametrize(
    ("name", "tick", "most_calls"),
    [
        ("jam-1", 119, 130_000),
        ("jam-2", 6, 98_000),
        ("jam-3", 67, 48_000),
        ("jam-4", 140, 43_000),
        ("jam-5", 130, 46_000),
    ],
)
def test_the_work_of_a_jam_s_worst_tick_stays_bounded(name, tick, most_calls):
    """Each bound is about a third above the count, and far below the count without shortcuts."""
    _, ticks = game_before(name, tick)
    events, earlier = [], sys.getprofile()
    sys.setprofile(lambda _frame, event, _value: events.append(event))
    try:
        next(ticks)
    finally:
        sys.setprofile(earlier)
    assert most_calls // 4 < events.count("call") < most_calls


@pytest.mark.parametrize("count", [3, 16, 17, 129, 1100])
def test_an_edge_index_finds_what_a_scan_finds(count):
    rng = random.Random(count)
    points = star(rng, count, 10)
    index, boxes = EdgeIndex(points), [segment_box(at, after) for _, at, after in corners_of(points)]
    for _ in range(100):
        corner = rng.choice([offset(rng, 200, 10), rng.choice(points)])
        box = segment_box(corner, add(corner, offset(rng, rng.choice((0, 5, 200)), 10)))
        assert index.query(box) == [number for number, other in enumerate(boxes) if boxes_meet(box, other)]


def test_a_few_obstacles_are_found_as_many_are(monkeypatch):
    def answers():
        rng, found, solids = random.Random(0), [], obstacles.Obstacles()
        for _ in range(300):
            key = rng.randrange(12)
            if rng.random() < 0.3:
                solids.take(key)
            else:
                outline = Outline(star(rng, 5, 100), key).shifted(offset(rng, 50, 100))
                solids.put(outline, outline.box)
            solids.absent = frozenset([rng.randrange(12)])
            found.append([each.key for each in solids.near(segment_box(offset(rng, 50, 100), offset(rng, 50, 100)))])
        return found

    scanned = answers()
    monkeypatch.setattr(obstacles, "_FEW", -1)
    assert any(scanned)
    assert scanned == answers()


@pytest.mark.parametrize("denominator", [1, 2, 3, 4, 7, 12])
def test_points_are_tried_in_the_order_of_their_distance(denominator):
    for x in range(-denominator, denominator + 1):
        for y in range(-denominator, denominator + 1):
            tried = []
            assert first_near((5, -3), (x, y), 1, denominator, tried.append) is None
            assert tried == points_near((5, -3), (x, y), 1, denominator)
            for point in tried[:5]:
                assert first_near((5, -3), (x, y), 1, denominator, point.__eq__) == point


def test_a_turned_point_rounds_its_ties_away_from_the_pivot():
    one = angles._ONE
    for by in [(one // 2, 0), (one // 2, one // 4), rotation(TURN // 7)]:
        for x in range(-5, 6):
            expected = divide_rounded(x * by[0] - 2 * by[1], one), divide_rounded(x * by[1] + 2 * by[0], one)
            assert rotated((x, 2), (0, 0), by) == expected


@pytest.mark.parametrize("seed", range(12))
def test_a_vicinity_answers_as_the_outlines_do(seed):
    rng, hits = random.Random(seed), 0
    grid = rng.choice((1, 100))
    outlines = [Outline(star(rng, rng.choice((5, 30)), grid), key).shifted(offset(rng, 15, 100)) for key in range(3)]
    for _ in range(25):
        centre, radius = offset(rng, 3000 // grid, grid), rng.choice((1, 100, 300))
        vicinity = Vicinity(lambda box: [each for each in outlines if boxes_meet(each.box, box)], centre, radius)
        for reach in (100, 100, 300, 300, 1000, 1000, 3000, 3000, 100):
            start, end = (add(centre, offset(rng, reach // grid, grid)) for _ in range(2))
            hit = obstruction(outlines, start, end, radius)
            hits += hit is not None
            assert vicinity.obstruction(start, end) == hit
            assert vicinity.stops(start, end) == (hit is not None)
            assert vicinity.stops(start, end, [1]) == (obstruction(outlines[1:2], start, end, radius) is not None)
            assert vicinity.compare_distance(end) == min(each.compare_distance(end, radius) for each in outlines)
    assert hits > 10


@pytest.mark.parametrize(("name", "tick"), [("jam-1", 117), ("jam-2", 3), ("jam-3", 65)])
def test_kept_shoves_are_the_walks_that_would_be_planned_now(name, tick):
    game, ticks = game_before(name, tick)
    rng, world, start, slides = random.Random(0), game._sim.world, game._sim.state.player, 0
    shoves, targets = Shoves(world), [add(start, offset(rng, reach)) for reach in (4, 60, 3000) for _ in range(40)]
    for _ in range(3):
        shoves.start_at(start)
        walks = [shoves.walk_to(target) for target in targets]
        assert walks == [plan_walk(world, start, target) for target in targets]
        slides += sum(walk != [target] for walk, target in zip(walks, targets, strict=True))
        next(ticks)
    assert slides > 20


def test_a_peg_keeps_its_side_in_a_turn_only_if_it_does_in_all_four_shears():
    rng, seen = random.Random(0), set()
    for _ in range(3000):
        starts = [offset(rng, 6) for _ in range(3)]
        pegs = [(start, add(start, offset(rng, 2))) for start in starts]
        shears = [[shearing._sheared(peg, axis, half) for peg in pegs] for axis in (0, 1) for half in (0, 1)]
        sides = {steady_sides(a, b)(c) for a, b, c in shears}
        side = shearing.sheared_sides(pegs[0], pegs[1])(pegs[2])
        assert sides == {side} if side else sides not in ({1}, {-1})
        seen.add(side)
    assert seen >= {-1, 0, 1}
