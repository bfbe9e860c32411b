"""The rope enters no solid, every bend is held, and no solid changes sides: see support.referee."""

import math
from itertools import pairwise

import msgspec
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st

import ropewright as rw
from support.levels import level, path, polygon
from support.referee import INTERIORS_MEET, Referee, units
from support.scenes import (
    DIRECTIONS,
    SHAPES,
    any_points,
    grid_points,
    half_grid_points,
    is_playable,
    motions,
    scenes,
    solids,
)

still_solids = st.lists(solids(), min_size=3, max_size=9)
holds = st.lists(st.tuples(half_grid_points | any_points, st.integers(1, 20)), min_size=3, max_size=8)


def mixed_solids(stride=1):
    return st.tuples(st.lists(solids(motions(stride)), min_size=1, max_size=3), st.lists(solids(), max_size=5)).map(
        lambda groups: groups[0] + groups[1]
    )


def hop(referee, target):
    """Move a cursor straight to the target if nothing would deflect it, so that the walk is known."""
    game = referee.game
    snapshot, way = game.snapshot(), shapely.LineString([units(game.state.player), units(target)])
    if way.length == 0 or any(way.relate_pattern(shape, INTERIORS_MEET) for shape in referee.shapes.values()):
        return
    game.step(to=target)
    if game.state.player == target:
        referee.check()
    else:
        game.restore(snapshot)


@given(scenes(still_solids), st.lists(grid_points, min_size=15, max_size=40))
def test_a_point_that_grazes_walls_and_walks_back(scene, targets):
    referee = Referee(rw.Game(scene))
    route = [referee.game.state.player]
    for target in targets:
        hop(referee, target)
        route.append(referee.game.state.player)
    for target in reversed(route):
        hop(referee, target)
    assume(referee.game.state.player == route[0])
    assert referee.game.state.rope_length == 0


@given(still_solids, st.data(), st.lists(grid_points, min_size=15, max_size=30))
def test_an_anchor_on_a_corner_or_an_edge(things, data, targets):
    corners = things[0].points
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(corners)]
    scene = data.draw(scenes(st.just(things), anchors=st.sampled_from([*corners, *middles])))
    referee = Referee(rw.Game(scene))
    for target in targets:
        hop(referee, target)


@given(scenes(still_solids), st.lists(st.tuples(grid_points, st.integers(0, 3)), min_size=15, max_size=30))
def test_moves_straight_through_a_bend(scene, moves):
    referee = Referee(rw.Game(scene))
    for target, overshoot in moves:
        hop(referee, target)
        (x, y), (px, py) = referee.game.state.rope[-2:]
        hop(referee, (x + (x - px) * overshoot / 2, y + (y - py) * overshoot / 2))


@given(st.sampled_from([0, 0.5, 3]).flatmap(lambda radius: scenes(still_solids, radius=radius, speed=150)), holds)
def test_a_player_that_slides_on_walls(scene, inputs):
    referee = Referee(rw.Game(scene))
    for target, ticks in inputs:
        for _ in range(ticks):
            before = shapely.Point(referee.game.state.player)
            assert before.distance(shapely.Point(referee.step(to=target).player)) <= 2.5 + 0.03


@given(
    st.tuples(st.sampled_from([0, 3]), st.integers(10, 70)).flatmap(
        lambda pair: scenes(still_solids, radius=pair[0], length=pair[1], speed=150)
    ),
    holds,
)
def test_a_player_at_the_end_of_the_rope(scene, inputs):
    referee = Referee(rw.Game(scene))
    for target, ticks in inputs:
        for _ in range(ticks):
            referee.step(to=target)


@given(
    st.tuples(st.sampled_from([0, 2]), st.sampled_from([None, None, 40, 80])).flatmap(
        lambda pair: scenes(mixed_solids(), radius=pair[0], length=pair[1], speed=150)
    ),
    holds,
)
def test_movers_while_the_player_moves_too(scene, inputs):
    referee = Referee(rw.Game(scene))
    for target, ticks in inputs:
        for _ in range(ticks):
            before = shapely.Point(referee.game.state.player)
            referee.game.step(to=target)
            if before.distance(shapely.Point(referee.game.state.player)) > 5:
                referee.rope = None  # squeezed out of a wedge or rolled round a corner, by a way that is not reported
            referee.check()


@given(st.randoms(use_true_random=True))
def test_movers_sweep_a_long_rope_over_still_solids(dice):
    ends = {"anchor": (-30, dice.randint(2, 7) * 10), "start": (120, dice.randint(2, 7) * 10)}
    things = []
    for number in range(9):
        (dx, dy), (x, y) = dice.choice(DIRECTIONS), (dice.randint(-1, 8) * 10, dice.randint(0, 8) * 10)
        motion = path((dx * 60, dy * 60), speed=math.hypot(dx, dy) * 60) if number < 3 else None
        thing = polygon(*((x + u * 10, y + v * 10) for u, v in dice.choice(SHAPES)), id=f"s{number}", motion=motion)
        things += [thing] * is_playable(level(*things, thing, radius=0, **ends))
    referee = Referee(rw.Game(level(*things, radius=0, origin=(-40, -40), **ends)))
    for _ in range(60):
        if referee.step().status != "playing":
            break


def _weave(scene, targets):
    """Hops that lay the rope among the solids where they stand at tick 0."""
    still = msgspec.structs.replace(scene, objects=[_with_motion(thing, None) for thing in scene.objects])
    referee = Referee(rw.Game(still))
    for target in targets:
        hop(referee, target)
    return referee.game


def _with_motion(thing, motion):
    return msgspec.structs.replace(thing, motion=motion) if isinstance(thing, rw.Solid) else thing


def _set_moving(woven, body, step, ticks):
    """The woven game, in a level where the body goes by `step` in so many ticks."""
    motion = rw.Motion(path=[step], speed=(step[0] ** 2 + step[1] ** 2) ** 0.5 * 60 / ticks)
    objects = [_with_motion(thing, motion) if thing.id in body else thing for thing in woven.level.objects]
    game = rw.Game(msgspec.structs.replace(woven.level, objects=objects))
    game._sim.state.player, game._sim.state.rope = woven._sim.state.player, woven._sim.state.rope
    return game


@given(
    scenes(still_solids),
    st.lists(grid_points, min_size=10, max_size=25),
    st.sets(st.sampled_from(["s0", "s1", "s2", "s3"]), min_size=1, max_size=2),
    st.sampled_from(DIRECTIONS),
    st.integers(1, 5),
)
def test_one_long_step_equals_many_short_ones(scene, targets, body, direction, cells):
    """Concave, diagonal, flush with walls, and up to ten times faster than thick."""
    woven = _weave(scene, targets)
    step, ticks = (direction[0] * cells * 10, direction[1] * cells * 10), cells * 10
    referee = Referee(_set_moving(woven, body, step, ticks))
    for _ in range(ticks):
        slow = referee.step()
        assume(slow.player == woven.state.player and slow.cause != "crushed")
    fast = _set_moving(woven, body, step, 1)
    fast.step()
    assert (fast.state.status, fast.state.cause) == (slow.status, slow.cause)
    if slow.status == "playing":
        assert fast.state.rope == slow.rope
    else:
        _assert_pinch_is_near(referee, body)


def _assert_pinch_is_near(referee, body):
    """The game stops just short of a pinch, so the body, the rope and something still must nearly meet."""
    rope = shapely.LineString(referee.rope)
    movers = shapely.union_all([shape for name, shape in referee.shapes.items() if name in body])
    others = [shape for name, shape in referee.shapes.items() if name not in body]
    blockers = shapely.union_all([shapely.Point(referee.rope[0]), *others])
    assert movers.buffer(8).intersection(blockers.buffer(8)).intersects(rope)
