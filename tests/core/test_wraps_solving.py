"""The solver, the review and Problems on levels with wraps and must-avoid solids."""

import math
import random

import pytest
from hypothesis import settings
from msgspec.structs import replace

import ropewright as rw
from support.levels import level, path, rect, spin, visit
from support.referee import Referee, degrees_round, is_on, units

GOAL = rw.Goal(id="goal", x=700, y=300)


def pillar(x, y, id="post", **fields):
    return rw.Pillar(id=id, x=x, y=y, radius=25, sides=8, **fields)


def room(*things, **fields):
    return level(*things, **{"anchor": (80, 300), "start": (100, 300), "size": (800, 600), "speed": 240} | fields)


def wins(made, run):
    game = rw.Game(made)
    list(game.play(run))
    return game.status == "won"


@pytest.mark.parametrize("way", ["either", "clockwise", "anticlockwise"])
@pytest.mark.parametrize("degrees", [0, 90, 720])
def test_the_search_winds_as_far_as_is_asked(way, degrees):
    made = room(pillar(400, 250, must_touch=True, wrap=rw.Wrap(way=way, degrees=degrees)), GOAL)
    solution = rw.solve(made, budget=20)
    assert solution.verdict == "solved"
    assert wins(made, solution.run)


def test_the_search_works_a_winch_that_opens_a_door():
    winch = pillar(300, 200, signal="a", wrap=rw.Wrap(way="anticlockwise", degrees=360), spin=spin(30, when=["a"]))
    walls = rect(550, 0, 20, 250), rect(550, 250, 20, 100, open_when=["a"]), rect(550, 350, 20, 250)
    assert rw.solve(room(winch, *walls, GOAL), budget=20).verdict == "solved"


class TestMustAvoid:
    MADE = room(pillar(400, 300, must_avoid=True), pillar(400, 120, "peg"), GOAL)

    def test_the_search_goes_round_something_else(self):
        assert rw.solve(self.MADE, budget=20).verdict == "solved"

    def test_the_route_is_one_that_wins(self):
        solution = rw.solve(self.MADE, route_only=True)
        assert visit(rw.Game(replace(self.MADE, player=rw.PlayerSettings(speed=None))), *solution.route).status == "won"

    def test_the_review_calls_nothing_dead_weight(self):
        assert [each.message for each in rw.rate_level(self.MADE).findings if each.code == "dead-weight"] == []

    def test_a_mover_that_must_be_avoided_can_be_waited_out(self):
        made = room(pillar(400, 300, must_avoid=True, motion=path((0, 200), mode="gate")), GOAL)
        assert rw.solve(made, budget=20).verdict == "solved"

    def test_a_solid_to_both_touch_and_avoid_is_proof(self):
        solution = rw.solve(room(pillar(400, 250, must_avoid=True, order=1), GOAL))
        assert (solution.verdict, solution.reason) == ("impossible", "the rope must both touch and avoid pillar post")


@pytest.mark.parametrize("seed", range(settings().max_examples // 20))
def test_a_level_that_a_walk_wins_is_never_impossible(seed):
    """The rules are read off a random walk, and the rope is only as long as that walk needs."""
    dice = random.Random(seed)
    posts = [pillar(200 + 130 * number, dice.uniform(120, 480), f"p{number}") for number in range(4)]
    walk = [(dice.uniform(120, 760), dice.uniform(40, 560)) for _ in range(5)]
    referee = Referee(rw.Game(room(*posts, speed=None)))
    states = [visit(referee.game, point) for point in walk]
    rope, ruled = [*map(units, states[-1].rope)], []
    for post in posts:
        turned = degrees_round(rope, referee.shapes[post.id])
        wrap = rw.Wrap(way="clockwise" if turned > 0 else "anticlockwise", degrees=math.floor(abs(turned)))
        fields = (
            {"must_touch": True, "wrap": wrap} if turned else {"must_avoid": not is_on(rope, referee.shapes[post.id])}
        )
        ruled.append(replace(post, **fields))
    goal = rw.Goal(id="goal", x=states[-1].player[0], y=states[-1].player[1])
    made = room(*ruled, goal, speed=None, length=math.ceil(max(state.rope_length for state in states)) + 30)
    assert visit(rw.Game(made), *walk).status == "won"
    assert rw.solve(made, budget=1).verdict in ("solved", "unknown")
    assert [each.message for each in rw.check_level(made)] == []


@pytest.mark.parametrize(
    ("thing", "anchor", "codes"),
    [
        (pillar(400, 200, must_avoid=True), (80, 300), []),
        (pillar(400, 200, must_avoid=True), None, ["no-rope"]),
        (pillar(400, 200, must_avoid=True, must_touch=True), (80, 300), ["touch-and-avoid"]),
        (pillar(400, 200, wrap=rw.Wrap(degrees=90)), (80, 300), ["idle-wrap"]),
        (pillar(400, 200, wrap=rw.Wrap(degrees=90), order=0), (80, 300), []),
        (rect(40, 280, 40, 40, must_avoid=True), (80, 300), ["anchor-on-avoided"]),
    ],
)
def test_problems(thing, anchor, codes):
    assert [problem.code for problem in rw.check_level(room(thing, GOAL, anchor=anchor))] == codes
