"""Random play among crates, judged without the engine's geometry."""

import random

import pytest
import shapely
from msgspec.structs import replace

import ropewright as rw
from ropewright._game.editable import EditableGame
from support.crates import random_yard
from support.referee import INTERIORS_MEET, Referee, assert_enters_no_solid, assert_every_bend_is_held, units


def _shapes(state, known):
    return known | {name: shapely.Polygon(map(units, points)) for name, points in state.solids.items()}


def _overlap(first, second):
    return first.relate_pattern(second, INTERIORS_MEET)


def check_crates(level, before, after, state):
    """A crate keeps its shape, stays in the level, and enters nothing but a mover."""
    area = (
        shapely.box(0, 0, *units(level.size))
        .union(
            shapely.Point(units((level.objects[0].x, level.objects[0].y))).buffer(
                level.player.radius * 100 + 1, cap_style="square"
            )
        )
        .envelope
    )
    fixed = [each.id for each in level.objects if isinstance(each, rw.Solid) and not (each.motion or each.spin)]
    moved = 0
    for name in (each.id for each in level.objects if getattr(each, "pushable", False)):
        steps = {
            (b[0] - a[0], b[1] - a[1]) for a, b in zip(*(s[name].exterior.coords for s in (before, after)), strict=True)
        }
        assert len(steps) == 1, f"{name} has changed its shape"
        moved += steps != {(0, 0)}
        assert area.covers(after[name]) or not area.covers(before[name]), f"{name} has left the level"
        for other in fixed:
            if other != name and other not in state.open and _overlap(after[name], after[other]):
                assert _overlap(before[name], before[other]), f"{name} has entered {other}"
    return moved


def play_checked(seed):
    level, run = random_yard(seed)
    game = rw.Game(level)
    referee, moved, was_open = Referee(game), 0, game.state.open
    has_movers = any(getattr(each, "motion", None) or getattr(each, "spin", None) for each in level.objects)
    for held in run:
        for _ in range(held["ticks"]):
            before = dict(referee.outlines)
            game.step(to=held.get("to"), move=held.get("move"))
            state = game.state
            if state.status != "playing":
                assert not state.by.startswith("c"), "a crate has lost the game"
                assert has_movers or state.cause == "cut" or (state.cause == "crossed" and state.by.startswith("w"))
                return moved
            referee.check()
            moved += check_crates(level, before, referee.outlines, state)
            for door in set(was_open) - set(state.open):
                assert not any(_overlap(before[door], before[name]) for name in before if name.startswith("c"))
            was_open = state.open
            plate = level.objects[-1]
            gap = min(referee.outlines[f"c{n}"].distance(shapely.Point(units((plate.x, plate.y)))) for n in range(5))
            assert gap > plate.radius * 100 - 1e-6 or state.signals == ("red",)
    return moved


def leap_checked(seed):
    """A cursor leaps too far for the referee to follow the rope's sides, so only the rest is judged."""
    level, run = random_yard(seed, speeds=[None])
    game = rw.Game(level)
    shapes, moved = _shapes(game.state, {}), 0
    for held in run * 3:
        x, y = game.state.player
        game.step(to=held.get("to") or (x + 3000 * held["move"][0], y + 3000 * held["move"][1]))
        state, before = game.state, shapes
        if state.status != "playing":
            assert not state.by.startswith("c"), "a crate has lost the game"
            break
        shapes = _shapes(state, shapes)
        solid = {name: shape for name, shape in shapes.items() if name not in state.open}
        assert_enters_no_solid([*map(units, state.rope)], solid)
        assert_every_bend_is_held([*map(units, state.rope)], solid)
        player = shapely.Point(units(state.player))
        assert all(shape.distance(player) >= level.player.radius * 100 - 1e-7 for shape in solid.values())
        assert state.rope_length <= (level.rope.length or 1e9)
        moved += check_crates(level, before, shapes, state)
    return moved


def test_the_rope_and_the_crates_stay_legal():
    assert sum(play_checked(seed) for seed in range(10)) > 50


def test_a_cursor_breaks_nothing():
    assert sum(leap_checked(seed) for seed in range(20)) > 40


@pytest.mark.parametrize("seed", range(20))
def test_one_leap_pushes_a_crate_as_far_as_many_steps_and_as_shapely_says(seed):
    level, _ = random_yard(seed)
    walls = [
        each
        for each in level.objects
        if isinstance(each, rw.Solid) and not (each.motion or each.spin or each.open_when)
    ]
    y = 10 * (seed % 20) + 10
    ours = rw.Rect(id="ours", x=-60, y=y, width=20, height=20, pushable=True)
    ends = []
    for speed in (None, 700):
        objects = (rw.Start(id="start", x=-80, y=y + 10), ours, *walls)
        player = rw.PlayerSettings(radius=level.player.radius, speed=speed)
        game = rw.Game(rw.Level(objects=objects, origin=(-100, -100), size=(500, 500), player=player))
        shapes = _shapes(game.state, {})
        for _ in range(50 if speed else 1):
            game.step(to=(5000, y + 10))
        ends.append(units(game.state.solids["ours"][0]))
    lane = shapely.box(-4000, y * 100, 40000, y * 100 + 2000)
    parts = [part for wall in walls for part in shapely.get_parts(lane.intersection(shapes[wall.id])) if part.area]
    front = min([part.bounds[0] for part in parts], default=40000)
    assert ends[0] == ends[1]
    assert ends[0] == ((front + 1e-6) // 1 - 2000, y * 100)


def rope_leap_checked(seed):
    """Wander, and then push head-on in one leap and in many steps. Return how many pushes were compared."""
    level, run = random_yard(seed, speeds=[None])
    dice = random.Random(seed)
    things = [
        each
        for each in level.objects
        if not (isinstance(each, rw.Solid) and (each.motion or each.spin or each.open_when))
    ]
    blade = rw.Orb(id="blade", x=dice.randint(0, 240), y=dice.randint(0, 240), radius=2, cuts_rope=True)
    game, stops = rw.Game(replace(level, objects=(*things, blade))), 0
    for held in run:
        game.step(to=held.get("to"))
        for name in (each.id for each in things if isinstance(each, rw.Rect) and each.pushable and not each.angle):
            (left, top), _, (_, bottom), _ = game.state.solids[name]
            x, y = round(left - level.player.radius, 2), round((top + bottom) / 2, 2)
            start = game.snapshot()
            game.step(to=(x, y))
            if game.state.player == (x, y) and game.status == "playing" and game.state.solids[name][0] == (left, top):
                stops += _leap_and_steps_agree(game, name, x, y)
            game.restore(start)
    return stops


def _leap_and_steps_agree(game, name, x, y):
    ready, ends = game.snapshot(), []
    for count in (1, 40):
        game.restore(ready)
        for step in range(1, count + 1):
            game.step(to=(x + 80 * step / count, y))
            if game.state.player != (round(x + 80 * step / count, 2), y):
                break
        ends.append((game.state.solids[name][0], game.state.player[1] == y))
    if not (ends[0][1] and ends[1][1]):  # The player has been turned aside, which depends on the length of a move.
        return 0
    assert ends[0][0] == pytest.approx(ends[1][0], abs=0.011)
    return 1


def test_one_leap_takes_the_rope_as_far_as_many_steps():
    assert sum(rope_leap_checked(seed) for seed in range(20)) > 30


def test_no_bullet_is_ever_in_a_crate():
    seen = 0
    for seed in range(6):
        level, run = random_yard(seed, speeds=[240, 900])
        turret = rw.Turret(id="turret", x=120, y=120, period=0.1, shots=7, spread=300, bullet_speed=60, range=None)
        game = EditableGame(replace(level, objects=(*level.objects, turret)))
        game.simulation.world.is_harmless = True
        for _ in game.play(rw.Input(**held) for held in run):
            state = game.state
            crates = shapely.union_all([shapely.Polygon(state.solids[f"c{number}"]) for number in range(5)])
            seen += len(state.bullets)
            assert not state.bullets or crates.distance(shapely.MultiPoint(state.bullets)) > turret.bullet_radius - 1e-6
    assert seen > 1000
