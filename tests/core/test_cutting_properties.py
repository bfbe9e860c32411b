"""Cuts in seeded random scenes, judged by shapely and by the referee, which see the same play without the blade.

For a longer search, call the `check_` functions with other seeds.
"""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import dist
from random import Random

import pytest
import shapely
from msgspec.structs import replace

import ropewright as rw
from ropewright._game.editable import EditableGame
from ropewright._sim.cutting import cuts, sweeps
from support.blades import blunted, busy_scene, roaming_run, scene_of, solid, somewhere
from support.levels import hold, outcome, path, rect, spin, switch
from support.referee import (
    INTERIORS_MEET,
    assert_enters_no_solid,
    assert_every_bend_is_held,
    homotopy_word,
    pins_in,
    units,
)

STEPS = 120  # in which a move is played slowly
BLADES = 6  # tried in each scene, one at a time
RUNS = ["not never"]  # A motion with a condition starts from its drawn place when a live edit adds it.


def gap(state, centre, radius):
    return shapely.LineString(state.rope).distance(shapely.Point(centre)) - radius


def pin_of(orb):
    x, y = units((orb.x, orb.y))
    return {"blade": (x + Fraction(1, 1_000_033), Fraction(y))}


def line_of(state):
    return [units(point) for point in state.rope]


def shapes_of(scene):
    return {each.id: shapely.Polygon(map(units, each.points)) for each in scene.objects if isinstance(each, rw.Polygon)}


def with_things(scene, *things):
    kept = [each for each in scene.objects if each.id not in {thing.id for thing in things}]
    return replace(scene, objects=(*kept, *things))


def wound(rng, things, **settings):
    """Return a game in which the rope has been led about."""
    game = EditableGame(scene_of(rng, things, **settings))
    for _ in range(rng.randint(2, 12)):
        game.step(to=somewhere(rng))
    return game


def blades_about(rng, states):
    """Yield still blades near the places that the rope takes, but clear of its first, and of the player."""
    trail = shapely.LineString([state.player for state in states])
    for _ in range(BLADES):
        a, b = rng.choice(list(pairwise(rng.choice(states).rope)))
        share, spread = rng.random(), rng.choice([1, 15])
        x, y = (round(a[axis] + (b[axis] - a[axis]) * share + rng.uniform(-spread, spread), 2) for axis in (0, 1))
        radius = rng.choice([0, 0, 0.5, 3, 8])
        if gap(states[0], (x, y), radius) > 0.05 and trail.distance(shapely.Point(x, y)) > radius + 5:
            yield rw.Orb(id="blade", x=x, y=y, radius=radius, cuts_rope=True)


def meeting(states, orb, doubt):
    """Return the first of these close states in which the rope may have met the orb, and the first in which it has."""
    pin, maybe = pin_of(orb), None
    for index, (before, state) in enumerate(pairwise(states), 1):
        clearance = gap(state, (orb.x, orb.y), orb.radius)
        if clearance < doubt:
            maybe = maybe or index
            walked = [*line_of(before), units(state.player)]
            if clearance < -0.05 or homotopy_word(walked, pin) != homotopy_word(line_of(state), pin):
                return maybe, index
    return maybe, None


def judge_tick(game, scene, states, orb, doubt, to=None):
    """Play one tick with the orb, compare it with the slow states, and return the state and where they met it."""
    start = game.snapshot()
    game.edit(with_things(scene, orb))
    state, (maybe, surely) = hold(game, 1, to=to), meeting(states, orb, doubt)
    game.restore(start)
    if state.status == "playing":
        assert surely is None, "the rope passed over the blade"
    else:
        assert outcome(state) == ("lost", "cut", "blade")
        assert maybe is not None, "the rope never came near the blade"
        assert abs(gap(state, (orb.x, orb.y), orb.radius)) < 0.06, "the game did not stop at the cut"
    return state, maybe, surely


def check_walk(rng):
    game = wound(rng, [solid(rng, f"s{number}") for number in range(12)])
    scene, start, (x, y) = game.level, game.snapshot(), game.state.player
    solids = shapely.union_all(list(shapes_of(scene).values()))
    ends = [somewhere(rng) for _ in range(20)]
    free = [end for end in ends if solids.distance(shapely.LineString([units((x, y)), units(end)])) > 3]
    if not free or (end := max(free, key=lambda end: dist(end, (x, y)))) == (x, y):
        return
    shares = [step / STEPS for step in range(1, STEPS + 1)]
    states = [game.state, *(hold(game, 1, to=(x + (end[0] - x) * at, y + (end[1] - y) * at)) for at in shares)]
    assert_enters_no_solid(line_of(states[-1]), shapes_of(scene))
    assert_every_bend_is_held(line_of(states[-1]), shapes_of(scene))
    game.restore(start)
    for orb in blades_about(rng, states):
        state, maybe, surely = judge_tick(game, scene, states, orb, dist(end, (x, y)) / STEPS + 0.05, end)
        if surely:
            step = dist(state.player, (x, y)) / dist(end, (x, y)) * STEPS
            assert maybe - 1.1 <= step <= surely + 0.1
        yield state.status


def check_walk_on_the_grid(rng):
    """A point walks along faces and over corners, and its rope meets blades of no size exactly."""
    points = [(x, y) for x in range(0, 101, 5) for y in range(0, 101, 5)]
    things = [rect(10 * rng.randint(1, 8), 10 * rng.randint(1, 8), 10, rng.choice([10, 20])) for _ in range(7)]
    game = EditableGame(scene_of(rng, things, anchor=(0, 0), start=(0, 0)))
    scene, solids = game.level, shapely.union_all([shapely.box(*box_of(each)) for each in things])
    for end in rng.sample([point for point in points if point[0] % 10 == point[1] % 10 == 0], 25):
        before, start = game.state, game.snapshot()
        way = shapely.LineString([before.player, end])
        after, onward = hold(game, 1, to=end), game.snapshot()
        if after.player != end or way.relate_pattern(solids, INTERIORS_MEET):
            continue
        left, top, right, bottom = shapely.LineString(before.rope[-3:] + after.rope[-3:]).bounds
        near = [(x, y) for x, y in points if left <= x <= right and top <= y <= bottom]
        for x, y in rng.sample(near, min(3, len(near))):
            orb, spot = rw.Orb(id="blade", x=x, y=y, radius=0, cuts_rope=True), shapely.Point(x, y)
            if not spot.intersects(shapely.LineString([*before.rope, end])):
                words = [homotopy_word(line, pin_of(orb)) for line in ([*line_of(before), units(end)], line_of(after))]
                is_cut = words[0] != words[1] or spot.intersects(shapely.LineString(after.rope))
                game.restore(start)
                game.edit(with_things(scene, orb))
                assert hold(game, 1, to=end).cause == ("cut" if is_cut else None)
                yield game.status
        game.restore(onward)


def box_of(thing):
    return thing.x, thing.y, thing.x + thing.width, thing.y + thing.height


def check_crates(rng):
    """No blade gets past a rope that crates push, and the game stops at a cut."""
    things = [solid(rng, f"s{number}", pushable=True) for number in range(9)]
    orbs = [rw.Orb(id=f"b{n}", x=x, y=y, radius=0, cuts_rope=True) for n in range(3) for x, y in [somewhere(rng)]]
    game = rw.Game(scene_of(rng, things + orbs, radius=3, speed=120))
    before = game.state
    for _ in game.play(roaming_run(rng, 14)):
        state = game.state
        for orb in orbs if state.status == "playing" else ():
            walked, pin = [*line_of(before), units(state.player)], pin_of(orb)
            assert homotopy_word(walked, pin) == homotopy_word(line_of(state), pin)
        if state.cause == "cut":
            assert gap(state, state.orbs[state.by], 0) < 0.06
        before = state
    yield game.status


def _driven(rng, thing, slowness):
    """Return the solid with a motion or a spin that makes one move in this many ticks."""
    offset, degrees = (rng.randint(-6, 6) * 10, rng.choice([-50, -20, 10, 40])), rng.choice([-80, -30, 45, 80])
    if rng.random() < 0.3:
        return replace(thing, spin=spin(60 * degrees / slowness, rng.randint(-10, 10), 0, when=RUNS))
    corners = [offset] if rng.random() < 0.7 else [offset, (rng.randint(-2, 2) * 5, 5)]
    length = sum(dist(a, b) for a, b in pairwise([(0, 0), *corners]))
    return replace(thing, motion=path(*corners, speed=60 * length / slowness, when=RUNS))


def check_push(rng):
    game = wound(rng, [solid(rng, f"s{number}") for number in range(7)], can_cross=rng.random() < 0.8)
    scene, start, rope = game.level, game.snapshot(), shapely.LineString(line_of(game.state))
    if rng.random() < 0.3:
        scene = replace(scene, rope=replace(scene.rope, length=round(game.state.rope_length + 1, 2)))
    shapes = shapes_of(scene)
    nearest = sorted(
        (each for each in scene.objects if each.id in shapes), key=lambda each: rope.distance(shapes[each.id])
    )
    movers, seed = nearest[: rng.choice([1, 1, 2, 3])], rng.random()
    slow, fast = (
        with_things(scene, *[_driven(Random(seed + n), each, slowness) for n, each in enumerate(movers)])
        for slowness in (STEPS, 1)
    )
    game.edit(slow)
    states = [game.state, *(hold(game, 1) for _ in range(STEPS))]
    game.restore(start)
    game.edit(fast)
    last = hold(game, 1)
    game.restore(start)
    is_same = shapely.LineString(last.rope).hausdorff_distance(shapely.LineString(states[-1].rope)) < 0.1
    if is_same and last.status == states[-1].status == "playing":
        for orb in blades_about(rng, states):
            yield judge_tick(game, fast, states, orb, 1.5)[0].status


def check_door(rng):
    doors = [solid(rng, f"d{number}", open_when=["red"]) for number in range(6)]
    game = wound(rng, [*doors, *(solid(rng, f"s{number}") for number in range(4))])
    game.edit(with_things(game.level, switch(*game.state.player, "red", "switch")))
    before, scene, start = hold(game, 1), game.level, game.snapshot()
    after = hold(game, 1)
    pins = pins_in({name: shape for name, shape in shapes_of(scene).items() if name not in after.open})
    for orb in blades_about(rng, [before, after]):
        game.restore(start)
        game.edit(with_things(scene, orb))
        words = [homotopy_word(line_of(state), pins | pin_of(orb)) for state in (before, after)]
        if abs(clearance := gap(after, (orb.x, orb.y), orb.radius)) > 0.001:
            is_cut = clearance < 0 or words[0] != words[1]
            assert hold(game, 1).cause == ("cut" if is_cut else None)
            yield game.status


def check_flight(rng):
    """An orb goes round its path in one tick, or a bullet right across the level."""
    game = wound(rng, [solid(rng, f"s{number}") for number in range(8)])
    scene, start, state = game.level, game.snapshot(), game.state
    solids = shapely.union_all([shapely.Polygon(each.points) for each in scene.objects if isinstance(each, rw.Polygon)])
    for _ in range(BLADES):
        (x, y), radius = somewhere(rng), rng.choice([0, 2, 6])
        if rng.random() < 0.5:
            corners = [(rng.randint(-40, 40), rng.randint(1, 40)) for _ in range(3)]
            motion = path(*corners, speed=30_000, mode="gate", when=RUNS)
            actor = rw.Orb(id="blade", x=x, y=y, radius=radius, motion=motion, cuts_rope=True)
            way = shapely.LineString([(x, y), *((x + dx, y + dy) for dx, dy in corners)])
        else:
            aim, end = rng.choice([(0, (200, y)), (90, (x, 200)), (180, (0, y)), (270, (x, 0))])
            shots = {"aim": aim, "period": 0.01, "bullet_speed": 30_000, "bullet_radius": radius}
            actor, way = rw.Turret(id="blade", x=x, y=y, cuts_rope=True, **shots), shapely.LineString([(x, y), end])
        places = shapely.line_interpolate_point(way, [step / 20 for step in range(int(20 * way.length) + 2)])

        def first(shape, slack, places=places, radius=radius):
            near = (shapely.distance(places, shape) <= radius + slack).nonzero()[0]
            return near[0] if len(near) else len(places) + 9

        rope, stops = shapely.LineString(state.rope), [shapely.Point(state.player)]
        stops += [solids] if isinstance(actor, rw.Turret) else []
        game.restore(start)
        game.edit(with_things(scene, actor))
        cause = hold(game, 1).cause
        is_sure = way.distance(rope) < radius - 0.001 or way.crosses(rope)
        if is_sure and first(rope, -0.001 if radius else 0.03) + 40 < min(first(stop, 0.03) for stop in stops):
            assert cause == "cut"
        elif first(rope, 0.03) > min(len(places), *(first(stop, -0.001) + 1 for stop in stops)):
            assert cause != "cut"
        yield "lost" if cause == "cut" else "playing"


def _blades_in(state, scene, signals):
    """Return the id, centre and radius of each blade that is on. Bullets are left out if only some turrets cut."""
    turrets = [each for each in scene.objects if isinstance(each, rw.Turret)]
    blades = [
        (each.id, (state.orbs | state.chasers)[each.id], each.radius)
        for each in scene.objects
        if isinstance(each, rw.Orb | rw.Chaser) and each.cuts_rope and set(each.when) <= set(signals)
    ]
    bullets = zip(state.bullets, state.bullet_radii, strict=True) if all(each.cuts_rope for each in turrets) else ()
    return blades + [("bullet", centre, radius) for centre, radius in bullets]


def check_busy_scene(rng):
    """Play is that of the level without blades until a cut, and no blade ever rests on a whole rope."""
    scene, run = busy_scene(rng), roaming_run(rng)
    game, twin = rw.Game(scene), rw.Game(blunted(scene))
    before = game.state
    for _ in zip(game.play(run), twin.play(run), strict=False):
        state = game.state
        blades = _blades_in(state, scene, before.signals)
        if state.status == "playing":
            assert state == twin.state
            assert all(gap(state, centre, radius) > -1e-6 for _, centre, radius in blades)
        elif state.cause == "cut" and state.open == before.open:
            discs = [(centre, radius) for name, centre, radius in blades if name == state.by]
            discs = discs or zip(state.bullets, state.bullet_radii, strict=True)
            assert min(gap(state, centre, radius) for centre, radius in discs) < 0.06
        before = state
    yield "lost" if game.state.cause == "cut" else "playing"


CHECKS = {  # Each has its number of seeds.
    check_walk: 30,
    check_walk_on_the_grid: 15,
    check_push: 50,
    check_door: 50,
    check_flight: 25,
    check_crates: 24,
    check_busy_scene: 30,
}


def search(check):
    return Counter(status for seed in range(CHECKS[check]) for status in check(Random(seed)))


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_cuts_are_those_that_the_referee_sees(check):
    statuses = search(check)
    assert min(statuses["lost"], statuses["playing"]) >= 5


@pytest.mark.parametrize(
    ("check", "module", "name", "fault"),
    [
        (check_walk, sweeps, "_pivots", lambda before, after: [before.pivot.point]),
        (check_push, sweeps, "_side_time", lambda *_: None),
        (check_door, cuts, "is_passed_over", lambda *_: False),
    ],
)
def test_a_planted_fault_is_found(monkeypatch, check, module, name, fault):
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(AssertionError):
        search(check)
