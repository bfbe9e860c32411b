"""Sockets and added rope in seeded random levels, judged without the engine's geometry."""

import math
import random

import pytest
import shapely
from msgspec.structs import replace

import ropewright as rw
from ropewright._sim import leg
from ropewright._sim.systems import socket as socket_rules
from ropewright._solver.reach import reachable_area
from support.levels import level, rect
from support.referee import INTERIORS_MEET, Referee, assert_no_side_changes, units
from support.sockets import random_plugging, reel, socket


def entry_of(start, end, marker, radius):
    """Return the share of the move at which the player comes onto the marker from outside it, or None."""
    (x, y), (dx, dy) = (start[0] - marker.x, start[1] - marker.y), (end[0] - start[0], end[1] - start[1])
    a, b, c = dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - (marker.radius + radius) ** 2
    share = (-b - math.sqrt(b * b - a * c)) / a if c > 0 and b * b >= a * c else -1
    return share if 0 <= share <= 1 else None


def expected_after(state, end, made, shapes):
    """Return the line that the rope must be like after a straight move, and its limit; or None if it goes taut."""
    start, line = state.player, [*state.rope]
    limit = made.rope.length if state.rope_limit is None else state.rope_limit
    markers = [thing for thing in made.objects if thing.type == "socket" or thing.id in state.pickups]
    entries = [(entry_of(start, end, marker, made.player.radius), marker) for marker in markers]
    for share, marker in [
        *sorted((each for each in entries if each[0] is not None), key=lambda each: each[0]),
        (1, None),
    ]:
        place = tuple(a + (b - a) * share for a, b in zip(start, end, strict=True))
        if not shapes and limit is not None and math.dist(line[0], place) > limit - 0.05:
            return None
        if isinstance(marker, rw.Pickup):
            limit = limit and limit + marker.rope
        elif marker:
            sight, length = shapely.LineString([units((marker.x, marker.y)), units(place)]), marker.length or limit
            is_hidden = any(sight.relate_pattern(shape, INTERIORS_MEET) for shape in shapes.values())
            if not is_hidden and (length is None or length >= marker.radius + made.player.radius):
                line, limit = [(marker.x, marker.y), place], length
    return [*line, end], limit


def check_straight_moves(seed):
    """Play long moves of a cursor: in the open on a short rope, or among solids on a long one. Return the plugs."""
    dice, plugs, has_solids = random.Random(seed), 0, seed % 2

    def spot():
        return round(dice.uniform(20, 380), 2), round(dice.uniform(20, 380), 2)

    lengths = [None, 9000, 9500] if has_solids else [None, 25, 120, 300]
    things = [socket(*spot(), dice.choice(lengths), f"k{n}", radius=dice.choice([16, 45])) for n in range(6)]
    things += [reel(*spot(), dice.randint(1, 60), f"r{n}", radius=20) for n in range(6)]
    things += [rect(*spot(), 12, 25, f"s{n}") for n in range(10 * has_solids)]
    made = level(*things, start=(-90, -90), anchor=(-90, -90), radius=dice.choice([0, 8]), origin=(-200, -200))
    made = replace(made, rope=rw.RopeSettings(length=dice.choice([None, 9000 if has_solids else 400])))
    referee = Referee(rw.Game(made))
    for end in (spot() for _ in range(30)):
        before, way = referee.game.state, shapely.LineString([units(referee.game.state.player), units(end)])
        if any(way.distance(shape) < 100 * made.player.radius + 3 for shape in referee.shapes.values()):
            continue
        expected, referee.rope = expected_after(before, end, made, referee.shapes), None
        state = referee.step(to=end)
        if expected:
            line, limit = expected
            assert (state.player, state.rope[0], state.rope_limit or made.rope.length) == (end, line[0], limit), seed
            assert_no_side_changes([*map(units, line)], [*map(units, state.rope)], referee.shapes)
            plugs += line[0] != before.rope[0]
    return plugs


def check_crowded_level(seed):
    """Wander among movers, spinners and doors. Return how often the rope or its limit changed."""
    (made, steps), changes = random_plugging(seed), 0
    referee, sockets = Referee(rw.Game(made)), {(each.x, each.y) for each in made.objects if each.type == "socket"}
    game = referee.game
    for aim in (step["to"] for step in steps for _ in range(step["ticks"])):
        before, supply = game.state, game._sim.state.supply
        game.step(to=aim)
        if game.status != "playing":
            break
        referee.rope = None if game._sim.state.supply.plugs != supply.plugs else referee.rope
        state = referee.check()
        assert state.rope[0] == before.rope[0] or state.rope[0] in sockets, seed
        changes += (state.rope[0], state.rope_limit) != (before.rope[0], before.rope_limit)
    return changes


def test_a_long_move_plugs_in_and_adds_rope_as_the_oracle_says():
    assert sum(map(check_straight_moves, range(30))) > 100


def test_the_rope_keeps_its_three_properties_among_movers_and_doors():
    assert sum(map(check_crowded_level, range(25))) > 50


@pytest.mark.parametrize(
    ("module", "name", "fault"),
    [
        (socket_rules, "_can_plug", lambda *_: True),
        (leg, "lengthened", lambda supply, *_: supply),
        (leg.Leg, "resting_place", lambda self, *_: self.target),
    ],
)
def test_a_planted_fault_is_found(monkeypatch, module, name, fault):
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(AssertionError):
        sum(map(check_straight_moves, range(30)))


def test_no_level_that_a_run_wins_is_disproved_or_falsely_warned_of():
    """The goal lies as far from the anchor as the run gets, which is beyond the level's own rope."""
    wins, seeds = 0, iter(range(1000))
    while wins < 8:
        made, steps = random_plugging(seed := next(seeds))
        run, played = [rw.Input(**step) for step in steps], rw.Game(made)
        anchor = played.state.player
        x, y = max((played.state.player for _ in played.play(run)), key=lambda place: math.dist(place, anchor))
        made = replace(made, objects=(*made.objects, rw.Goal(id="goal", x=x, y=y, radius=1)))
        list((played := rw.Game(made)).play(run))
        if played.status == "won" and math.dist((x, y), anchor) > (made.rope.length or math.inf) + 10:
            wins += 1
            assert not [
                each for each in rw.check_level(made) if (each.code, each.objects) == ("out-of-reach", ("goal",))
            ]
            assert rw.solve(made, budget=0.25).verdict != "impossible", seed
            assert reachable_area(made).distance(shapely.Point(units((x, y)))) < 20, seed
