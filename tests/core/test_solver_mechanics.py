"""The solver among doors, signals and spinners: what it wins, what it proves, and what it must never claim."""

import math
import random

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._solver.locks import find_locks
from ropewright._solver.proofs import Prover
from ropewright._solver.static_level import StaticLevel
from support.levels import level, path, rect

GOAL = rw.Goal(id="exit", x=900, y=100)
CELL = rect(600, 600, 100, 10), rect(600, 690, 100, 10), rect(600, 610, 10, 80), rect(690, 610, 10, 80)


def barrier(x, name="door", **fields):
    """A wall across the level, whose only gap the solid with these fields fills."""
    return rect(x, 0, 20, 400), rect(x, 400, 20, 200, name, **fields), rect(x, 600, 20, 400)


def key(x, y, signal="red", **fields):
    return rw.Pickup(id=f"{signal}-key", x=x, y=y, signal=signal, **{"required": False} | fields)


def switch(x, y, signal="red", **fields):
    return rw.Switch(id=f"{signal}-switch", x=x, y=y, signal=signal, **fields)


def post(x, y, **fields):
    return rect(x - 15, y - 15, 30, 30, f"post{x}-{y}", **fields)


def walker(*objects, **settings):
    return level(*objects, speed=400, **settings)


def uncrossable(scene):
    return replace(scene, rope=replace(scene.rope, can_cross=False))


ROPE = {"anchor": (100, 100)}
RED, BLUE = barrier(300, open_when=["red"]), barrier(600, "second", open_when=["blue"])
WINNABLE = {
    "key and door": walker(*RED, key(100, 900), GOAL),
    "key and door, on a rope": walker(*RED, key(100, 900, required=True), GOAL, **ROPE, length=1400),
    "key behind the first door": level(*RED, *BLUE, key(100, 900), key(450, 50, "blue"), GOAL),
    "six keys": walker(
        *barrier(500, open_when=["all red"]), *(replace(key(60 * n, 900 - 90 * n), id=f"k{n}") for n in range(6)), GOAL
    ),
    "toggle twice": walker(
        *barrier(300, open_when=["red"]),
        *barrier(600, "second", open_when=["not red", "blue"]),
        switch(100, 900, mode="toggle"),
        key(450, 50, "blue"),
        replace(GOAL, x=100, y=300, when=["not red", "blue"]),
    ),
    "timed switch": walker(*RED, switch(150, 800, mode="hold", seconds=1.5), GOAL),
    "deadly door that cuts": walker(
        *barrier(300, open_when=["red"], deadly=True, cuts_rope=True), key(100, 500), replace(GOAL, y=900), **ROPE
    ),
    "gate": walker(*barrier(300, motion=path((0, 200), mode="gate", when=["red"])), switch(100, 900), GOAL),
    "door open over the start": walker(rect(50, 50, 100, 100, open_when=["not red"]), switch(100, 900), GOAL, **ROPE),
    "goal in a door": walker(rect(800, 0, 200, 200, open_when=["red"]), key(100, 900), GOAL),
    "goal under a spinner": walker(rect(800, 60, 200, 80, spin=rw.Spin(speed=45, pivot=(-90, 0))), GOAL),
    "revolving door": walker(
        rect(300, 0, 20, 398), rect(305, 400, 10, 200, spin=rw.Spin(speed=40)), rect(300, 602, 20, 398), GOAL
    ),
    "optional pickup walled in": walker(*CELL, rw.Pickup(id="bonus", x=650, y=650, required=False), GOAL),
    "goal that waits": walker(switch(100, 900), replace(GOAL, when=["red"])),
    "orb on the goal": walker(rw.Orb(id="o", x=900, y=100, radius=80, when=["not red"]), switch(700, 400), GOAL),
    "door held by the rope": walker(*barrier(600, open_when=["red"]), post(300, 800, signal="red"), GOAL, **ROPE),
    "gate held by the rope": walker(
        *barrier(600, motion=path((0, 200), mode="gate", when=["red"])), post(300, 800, signal="red"), GOAL, **ROPE
    ),
    "switch to keep off": walker(switch(500, 100, radius=60), replace(GOAL, when=["not red"])),
    "pillar to keep off": walker(
        rect(500, 90, 20, 910, "hot", signal="red"),
        post(500, 40),
        replace(GOAL, y=400, when=["not red"]),
        anchor=(90, 400),
        start=(100, 400),
    ),
    "gate that shuts on a signal": walker(
        rect(500, 0, 20, 400),
        rect(500, 600, 20, 400),
        rect(500, 200, 20, 200, "gate", motion=path((0, 200), speed=400, mode="gate", when=["not red"])),
        switch(100, 900),
        GOAL,
    ),
    "order": walker(post(600, 600, order=1), post(300, 500, order=2), post(600, 200, order=3), GOAL, **ROPE),
    "order, uncrossable": uncrossable(walker(post(700, 600, order=1), post(400, 400, order=2), GOAL, **ROPE)),
    "powered goal": walker(
        post(300, 500, signal="red"), post(700, 500, signal="red"), replace(GOAL, when=["all red"]), **ROPE
    ),
    "forbidden post": walker(
        post(500, 100, signal="red"), replace(GOAL, radius=0, when=["not red"]), post(500, 300), **ROPE
    ),
    "powered door": walker(*barrier(600, open_when=["red"]), post(300, 700, signal="red"), GOAL, **ROPE),
}


@pytest.mark.parametrize("name", WINNABLE)
def test_it_wins_and_nothing_that_is_needed_is_called_out_of_reach(name):
    scene = WINNABLE[name]
    solution, game = rw.solve(scene, budget=20), rw.Game(scene)
    assert solution.verdict == "solved", solution.reason
    assert list(game.play(solution.run))
    assert game.status == "won"
    assert [p.objects for p in rw.check_level(scene)] == [("bonus",)] * (name == "optional pickup walled in")


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        (walker(*RED, key(500, 900), GOAL), "goal exit is walled in; rect door can never open"),
        (walker(*RED, post(100, 500, signal="red"), GOAL), "goal exit is walled in; rect door can never open"),
        (
            walker(*RED, *BLUE, key(100, 900), key(900, 900, "blue"), GOAL),
            "goal exit is walled in; rect second can never open",
        ),
        (walker(*CELL, switch(650, 650), replace(GOAL, when=["red"])), "goal exit can never switch on"),
        (walker(switch(100, 900), replace(GOAL, when=["red", "not red"])), "goal exit can never switch on"),
        (walker(*RED, *CELL, key(100, 900), replace(GOAL, x=650, y=650)), "goal exit is walled in"),
        (walker(post(500, 500, order=0), GOAL), "the rope must touch rect post500-500, but there is no rope"),
        (
            walker(post(500, 500, order=1, cuts_rope=True), GOAL, **ROPE),
            "the rope must touch rect post500-500, but that cuts it",
        ),
        (
            walker(post(500, 500, spin=rw.Spin(speed=90)), GOAL, **ROPE, length=700),
            "goal exit is 772 px of rope away and the rope is 700",
        ),
    ],
)
def test_what_is_truly_impossible_is_proved(scene, reason):
    solution = rw.solve(scene)
    assert (solution.verdict, solution.reason) == ("impossible", reason)


def test_an_optional_pickup_adds_nothing_to_the_least_rope():
    found = rw.solve(walker(rw.Pickup(id="bonus", x=900, y=900, required=False), GOAL, **ROPE), route_only=True)
    assert (found.rope_needed, found.rope_needed_is_least) == (pytest.approx(772, abs=0.05), True)


def random_solid(dice, name):
    def condition():
        return dice.choice([(), (), ["red"], ["not red"], ["all blue"], ["blue", "not red"]])

    fields = {"signal": dice.choice(["", "", "", "red", "blue"]), "open_when": condition()}
    if dice.random() < 0.35:
        fields["spin"] = rw.Spin(speed=dice.choice([-900, 60, 300]), pivot=(dice.randint(-9, 9), 0), when=condition())
    if dice.random() < 0.25:
        mode, offset = dice.choice(["gate", "pingpong"]), (dice.randint(-40, 40), dice.randint(-40, 40))
        fields["motion"] = path(offset, speed=200, mode=mode, ease=dice.random() < 0.5, when=condition())
    size = dice.choice([(10, 10), (10, 50), (50, 10), (10, 120), (120, 10)])
    return rect(10 * dice.randint(-3, 11), 10 * dice.randint(-3, 11), *size, name, **fields)


@pytest.mark.parametrize("seed", range(4))
def test_no_level_won_by_random_play_is_disproved(seed):
    """The targets are put where the play only just touches them, so every level here is won narrowly."""
    dice, wins = random.Random(seed), 0
    while wins < 12:
        things = [random_solid(dice, f"s{n}") for n in range(6)]
        things += [
            make(dice.randint(20, 100), dice.randint(20, 100), signal)
            for make, signal in ((key, "red"), (switch, "blue"))
        ]
        radius, length = dice.choice([0, 3]), dice.randint(20, 110)
        scene = level(
            *things, start=(62, 62), anchor=(62, 62), radius=radius, speed=400, length=length, size=(120, 120)
        )
        scene = uncrossable(scene) if dice.random() < 0.3 else scene
        if any(problem.severity == "error" for problem in rw.check_level(scene)):
            continue
        run, game = (
            [rw.Input(to=(dice.randint(0, 120), dice.randint(0, 120)), ticks=12) for _ in range(5)],
            rw.Game(scene),
        )
        if not (states := [game.state for _ in game.play(run) if game.status == "playing"]):
            continue
        (x, y), angle, reach = max(states, key=lambda s: s.rope_length).player, dice.uniform(0, 7), radius + 0.48
        place = {"x": x + reach * math.cos(angle), "y": y + reach * math.sin(angle), "radius": 0.5}
        goal = rw.Goal(id="exit", when=dice.choice([(), ["red"], ["blue"]]), **place)
        game = rw.Game(replace(scene, objects=(*scene.objects, rw.Pickup(id="coin", **place), goal)))
        if list(game.play(run)) and game.status == "won":
            wins += 1
            assert Prover(StaticLevel(find_locks(game.level).level)).no_win() is None
            assert not [
                p for p in rw.check_level(game.level) if p.code == "out-of-reach" and p.objects[0] in ("exit", "coin")
            ]
            assert rw.solve(game.level, budget=0.05).verdict != "impossible"
