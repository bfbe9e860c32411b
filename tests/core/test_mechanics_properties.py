"""The referee on turning solids, doors and a rope that cannot cross itself, in seeded random scenes."""

import math
import random

import pytest
import shapely
from hypothesis import settings
from msgspec.structs import replace

import ropewright as rw
from support.levels import level, path, polygon, spin, switch
from support.referee import INTERIORS_MEET, Referee, units
from support.scenes import DIRECTIONS, SHAPES, is_playable

each_seed = pytest.mark.parametrize("seed", range(settings().max_examples // 5))


def grid_point(dice):
    return dice.randint(0, 9) * 10, dice.randint(0, 9) * 10


def scene(dice, fields, **frame):
    """A solid for each entry of `fields`, where there is room. The rope lies across the middle, or starts short."""
    ends = {"anchor": (-30, dice.randint(2, 7) * 10), "start": (120, dice.randint(2, 7) * 10)}
    if dice.random() < 0.5:
        ends["anchor"] = grid_point(dice)
    frame = {"radius": 0, "origin": (-60, -60), "size": (220, 220)} | ends | frame
    things = []
    for number, own in enumerate(fields):
        for _ in range(5):
            (x, y), flip = grid_point(dice), dice.choice([1, -1])
            thing = polygon(*((x + flip * u * 10, y + v * 10) for u, v in dice.choice(SHAPES)), id=f"s{number}", **own)
            if is_playable(level(*things, thing, **frame)):
                things.append(thing)
                break
    return level(*things, **frame)


def any_spin(dice):
    """Its furthest corner goes about 1 px a tick."""
    pivot = dice.choice([(0, 0), (0, 0), (5, 5), (10, 0), (dice.uniform(-25, 25), dice.uniform(-25, 25))])
    return spin(dice.choice([1, -1]) * dice.choice([60, 90, 111.1]), *pivot)


def any_path(dice):
    dx, dy = dice.choice(DIRECTIONS)
    return path((dx * 40, dy * 40), speed=math.hypot(dx, dy) * 45)


def wander(referee, dice, ticks):
    """Yields each state, after the referee has passed it."""
    game, target = referee.game, None
    for tick in range(ticks):
        target = (dice.uniform(-20, 110), dice.uniform(-20, 110)) if tick % 25 == 0 else target
        before = game.state.player
        game.step(to=target)
        if math.dist(before, game.state.player) > 5:
            referee.rope = None  # squeezed out of a wedge or rolled round a corner, by a way that is not reported
        yield referee.check()
        if game.status != "playing":
            return


def assert_loss_is_true(referee):
    """The game stops just short of a loss, so what caused it must nearly be so."""
    state, near = referee.game.state, 4
    if state.cause == "pinched":
        others = [shape for name, shape in referee.shapes.items() if name != state.by]
        blockers = shapely.union_all([shapely.Point(referee.rope[0]), *others]).buffer(near)
        jaws = referee.shapes[state.by].buffer(near).intersection(blockers)
        assert jaws.intersects(shapely.MultiPoint(referee.rope).convex_hull)
    if state.cause == "crushed":
        player, reach = shapely.Point(referee.rope[-1]), referee.game.level.player.radius * 100 + 2 * near
        walls = [*referee.shapes.values(), shapely.box(-6000, -6000, 16000, 16000).exterior]
        assert sum(wall.distance(player) <= reach for wall in walls) >= 2


@each_seed
def test_turning_solids_while_the_player_walks(seed):
    dice = random.Random(seed)
    turning = [{"spin": any_spin(dice), "motion": any_path(dice) if dice.random() < 0.2 else None} for _ in range(3)]
    fields = turning[: dice.randint(1, 3)] + [{}] * dice.randint(0, 4)
    frame = {"radius": dice.choice([0, 0.5, 3]), "speed": 120, "length": dice.choice([None, None, 200])}
    referee = Referee(rw.Game(scene(dice, fields, **frame)))
    assert list(wander(referee, dice, 150))
    assert_loss_is_true(referee)


def faster(thing, times):
    return (
        replace(thing, spin=replace(thing.spin, speed=thing.spin.speed * times)) if getattr(thing, "spin", 0) else thing
    )


@each_seed
def test_one_fast_turn_equals_many_slow_ones(seed):
    """Up to a whole turn in one tick, far more than any of them is thick."""
    dice = random.Random(seed)
    made = scene(dice, [{"spin": any_spin(dice)} for _ in range(dice.randint(1, 2))] + [{}] * dice.randint(0, 3))
    referee, ticks = Referee(rw.Game(made)), dice.choice([10, 40, 120, 200])
    for _ in range(ticks):
        slow = referee.step()
    assert_loss_is_true(referee)
    fast = rw.Game(replace(made, objects=[faster(thing, ticks) for thing in made.objects]))
    fast.step()
    assert (fast.state.status, fast.state.cause) == (slow.status, slow.cause)
    if slow.status == "playing" and slow.player == rw.Game(made).state.player:
        assert (fast.state.rope, fast.state.solids) == (slow.rope, slow.solids)


@each_seed
def test_doors_that_open_and_shut_on_the_rope(seed):
    dice = random.Random(seed)
    doors = [{"open_when": [dice.choice(["a", "not a", "b", "all b"])]} for _ in range(5)]
    extras = [{"signal": "b"}, {"signal": "b"}, {"open_when": ["a"], "spin": any_spin(dice)}]
    gate = {"motion": replace(any_path(dice), mode="gate", when=["a"])}
    made = scene(dice, doors + dice.sample([*extras, gate], 3), radius=dice.choice([0, 2]), speed=150)
    switches = [switch(*grid_point(dice), "a", mode="hold", radius=12) for _ in range(4)]
    referee = Referee(rw.Game(replace(made, objects=(*made.objects, *switches))))
    before, rope = referee.game.state, referee.rope
    for state in wander(referee, dice, 250):
        for door in (thing for thing in made.objects if getattr(thing, "open_when", None) in (("a",), ("not a",))):
            if ("a" in before.signals) == (door.open_when == ("a",)):
                assert door.id in state.open
            elif door.id in state.open and not door.spin and set(state.open) <= set(before.open):
                outline = referee.outlines[door.id]
                line = shapely.LineString(rope) if len(set(rope)) > 1 else shapely.Point(rope[0])
                assert outline.intersects(line) or outline.distance(shapely.Point(rope[-1])) < made.player.radius * 100
        before, rope = state, referee.rope
    assert_loss_is_true(referee)


@each_seed
def test_a_rope_that_cannot_cross_among_things_that_move(seed):
    dice = random.Random(seed)
    moving = [{"spin": any_spin(dice)}, {"motion": any_path(dice)}, {"open_when": ["a"]}, {"signal": "a"}]
    fields = dice.sample(moving, dice.randint(0, 3)) + [{}] * 4
    frame = {"radius": dice.choice([0, 2]), "speed": 200, "length": dice.choice([None, 260]), "can_cross": False}
    referee = Referee(rw.Game(scene(dice, fields, **frame)))
    assert list(wander(referee, dice, 300))


@each_seed
def test_a_cursor_that_grazes_corners_is_stopped_just_when_the_rope_would_cross(seed):
    """A twin whose rope may cross takes each hop in small steps, and shows whether any of them crosses."""
    dice = random.Random(seed)
    made = scene(dice, [{}] * 6, can_cross=False)
    referee, twin = Referee(rw.Game(made)), rw.Game(replace(made, rope=rw.RopeSettings()))
    for target in (grid_point(dice) for _ in range(60)):
        start, saved, twin_saved = twin.state.player, referee.game.snapshot(), twin.snapshot()
        way = shapely.LineString([units(start), units(target)])
        if start == target or any(way.relate_pattern(shape, INTERIORS_MEET) for shape in referee.shapes.values()):
            continue
        twin.step(to=target)
        is_straight, gaps = twin.state.player == target, []
        twin.restore(twin_saved)
        if not is_straight:  # a point where two solids meet is in the way
            continue
        for step in range(1, 101):
            twin.step(to=[a + (b - a) * step / 100 for a, b in zip(start, target, strict=True)])
            gaps.append(touches_itself([units(point) for point in twin.state.rope]))
        referee.game.step(to=target)
        if referee.game.state.blocked or twin.state.player != target:
            assert twin.state.player != target or min(gaps) <= way.length / 100
            referee.rope = None
            referee.check()
            referee.game.restore(saved)
            twin.restore(twin_saved)
            referee.rope = None
        else:
            assert min(gaps) >= 0
            assert referee.game.state.rope == twin.state.rope
        referee.check()


def touches_itself(rope):
    """The gap between an end and the stretches other than its own; -1 if two stretches cross."""
    stretches = [shapely.LineString(rope[at : at + 2]) for at in range(len(rope) - 1)]
    if any(stretches[-1].crosses(other) for other in stretches[:-1]):
        return -1
    gaps = [each.distance(shapely.Point(rope[-1])) for each in stretches[:-1]]
    return min(gaps + [each.distance(shapely.Point(rope[0])) for each in stretches[1:]], default=math.inf)
