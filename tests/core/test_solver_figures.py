"""What the solver and the checks make of targets that move or have an area."""

import random

import pytest

import ropewright as rw
from ropewright._game.validation import find_errors
from ropewright._solver.proofs import Prover
from ropewright._solver.static_level import StaticLevel
from support.levels import level, path, rect, spin, switch
from support.markers import U_SHAPE, box, random_figure

WALL = rect(500, 0, 40, 1000, "wall")
GOAL = rw.Goal(id="g", x=400, y=400)
BEYOND = {"id": "g", "x": 700, "y": 300}
WINNABLE = {
    "an area that pokes through a wall": [WALL, rw.Goal(**BEYOND, area=box(460, 200))],
    "an area whose centre is in a wall": [WALL, rw.Goal(id="g", x=520, y=300, area=box(90, 10))],
    "a concave area": [rw.Goal(id="g", x=300, y=300, area=U_SHAPE)],
    "a checkpoint across the way": [GOAL, rw.Checkpoint(id="c", x=250, y=500, area=box(10, 1000))],
    "an area that opens a door": [
        rect(500, 0, 40, 1000, open_when=("red",)),
        switch(200, 700, "red", area=U_SHAPE),
        rw.Goal(**BEYOND),
    ],
    "a goal that comes through a wall": [WALL, rw.Goal(**BEYOND, motion=path((-400, 0), speed=200))],
    "a goal that orbits through a wall": [WALL, rw.Goal(**BEYOND, spin=spin(90, -150))],
    "a pickup that leaves a wall": [WALL, GOAL, rw.Pickup(id="p", x=520, y=200, motion=path((-300, 0), speed=90))],
    "a switch that sweeps round": [
        rect(500, 0, 40, 1000, open_when=("red",)),
        switch(200, 500, "red", area=box(200, 10), spin=spin(45)),
        rw.Goal(**BEYOND),
    ],
    "a teleporter whose exit leaves a wall": [
        WALL,
        rw.Teleporter(id="t", x=200, y=300, to=(320, 0), motion=path((200, 0))),
        rw.Goal(**BEYOND),
    ],
}


@pytest.mark.parametrize("name", WINNABLE)
def test_an_easy_level_is_solved_and_has_no_warning(name):
    made = level(*WINNABLE[name], speed=240)
    assert rw.check_level(made) == []
    assert rw.solve(made, budget=60).verdict == "solved"


def test_a_short_rope_wins_at_the_near_end_of_a_long_area():
    made = level(rw.Goal(id="g", x=600, y=100, area=box(700, 20)), anchor=(100, 100), length=160)
    assert (rw.check_level(made), rw.solve(made).verdict) == ([], "solved")
    least = rw.solve(made, least_rope=True)
    assert least.rope_at_least <= 142 <= least.rope_needed + 0.01 < 143


@pytest.mark.parametrize("fields", [{"area": box(300, 900)}, {"motion": path((0, 600))}, {"spin": spin(90, 50)}])
def test_what_stays_behind_a_wall_is_still_proved_to(fields):
    made = level(WALL, rw.Goal(**BEYOND, **fields))
    assert rw.solve(made).verdict == "impossible"
    assert [problem.code for problem in rw.check_level(made)] == ["out-of-reach"]


@pytest.mark.parametrize("fields", [{"area": box(30, 90)}, {"motion": path((0, 600))}])
def test_what_never_leaves_a_wall_is_buried(fields):
    assert [each.code for each in rw.check_level(level(WALL, rw.Goal(id="g", x=520, y=300, **fields)))] == ["buried"]


@pytest.mark.parametrize(
    "name", ["a checkpoint across the way", "a pickup that leaves a wall", "a switch that sweeps round"]
)
def test_the_review_finds_nothing_useless_and_its_bot_wins(name):
    rating = rw.rate_level(level(*WINNABLE[name], speed=240), budget=120)
    assert not [finding for finding in rating.findings if finding.code in ("dead-weight", "dead-checkpoint")]
    assert rating.win_rate is None or rating.win_rate > 0.8


def is_won_and_not_disproved(seed):
    """Walk at random in a cell on a short rope, and say whether that wins. If it does, nothing may be proved."""
    dice = random.Random(seed)
    cell = rect(180, 0, 20, 200), rect(0, 180, 200, 20)
    things = rw.Goal(id="g", **random_figure(dice)), *cell[: dice.choice((0, 2))]
    made = level(*things, anchor=(100, 100), length=dice.choice((40, 150)), size=(500, 500), radius=dice.choice((0, 8)))
    played = rw.Game(made)
    list(played.play(rw.Input(to=(dice.randint(0, 400), dice.randint(0, 400)), ticks=15) for _ in range(12)))
    if played.status == "won":
        assert not any(find_errors(made))
        assert Prover(StaticLevel(made)).no_win() is None, seed
    return played.status == "won"


def test_no_level_that_a_random_walk_wins_is_disproved():
    assert sum(map(is_won_and_not_disproved, range(150))) > 10
