"""The least rope, the proofs about tours of pillars, hard puzzles, and the budget."""

import random
from itertools import count

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._solver import budget
from ropewright._solver.proofs import Prover
from ropewright._solver.static_level import StaticLevel
from support.levels import level, path, polygon, rect, spin, switch
from support.puzzles import four_doors, grid_of_posts, many_pickups, stored
from support.scenes import SHAPES, is_playable


def roped(scene, length):
    return replace(scene, rope=replace(scene.rope, length=length))


def wins(scene, run):
    game = rw.Game(scene)
    return bool(list(game.play(run))) and game.status == "won"


@pytest.mark.parametrize("make", [lambda: stored("gave-up"), grid_of_posts, four_doors, lambda: many_pickups(60)])
def test_it_wins_hard_puzzles(make):
    assert wins(make(), rw.solve(make(), budget=600).run)


def test_the_least_rope_unwinds_and_wins_with_just_that_rope():
    scene = roped(stored("fetch-and-unwind"), 100)
    found = rw.solve(scene, least_rope=True, budget=600)
    assert found.rope_needed == pytest.approx(792, abs=0.1)
    assert (found.rope_at_least, found.rope_needed_is_least) == (None, False)  # a pillar moves
    assert wins(roped(scene, found.rope_needed), found.run)


def test_the_least_rope_sets_aside_a_limit_too_short_even_for_the_start():
    scene = level(rw.Goal(id="g", x=500, y=100, radius=12), anchor=(50, 100), length=10)
    assert rw.solve(scene, least_rope=True, budget=600).rope_needed == pytest.approx(430, abs=0.1)


def test_a_cursor_hurries_to_beat_a_timed_switch():
    door, plate = rect(800, 0, 20, 1000, "door", open_when=["a"]), switch(100, 500, "a", mode="hold", seconds=0.2)
    scene = level(door, plate, rw.Goal(id="g", x=900, y=500))
    assert wins(scene, rw.solve(scene, budget=600).run)


def test_the_least_rope_by_pillars_is_proved_from_both_sides():
    posts = (rect(x, y, 40, 40, must_touch=True) for x, y in ((300, 300), (500, 700)))
    scene = level(*posts, rw.Goal(id="g", x=900, y=500, radius=12), anchor=(100, 500), start=(130, 500), speed=240)
    by_hand = (200**2 + 200**2) ** 0.5 + 40 + (160**2 + 440**2) ** 0.5 + 40 + (360**2 + 240**2) ** 0.5 - 20
    found = rw.solve(scene, least_rope=True, budget=600)
    assert found.rope_needed_is_least
    assert found.rope_at_least == pytest.approx(found.rope_needed, abs=0.06) == pytest.approx(by_hand, abs=0.1)
    verdicts = [rw.solve(roped(scene, by_hand + spare), budget=600).verdict for spare in (-0.2, 0.2)]
    assert verdicts == ["impossible", "solved"]


@pytest.mark.parametrize("length", [1100, 1500])
def test_a_rope_too_short_for_any_tour(length):
    found = rw.solve(roped(stored("nine-pillars"), length), budget=600)
    assert (found.verdict, "all 9 solids" in found.reason) == ("impossible", True)


def narrowly_won(dice):
    """Random play; then the rope must touch all that it did, in that order, and has not a unit to spare."""
    rules = [{}] * 12 + [{"open_when": ["a"]}, {"motion": path((20, 0))}, {"spin": spin(50)}]
    things = []
    for number in range(6):
        x, y = dice.randint(0, 9) * 10, dice.randint(0, 9) * 10
        things.append(
            polygon(*((x + u * 10, y + v * 10) for u, v in dice.choice(SHAPES)), id=f"s{number}", **dice.choice(rules))
        )
    anchor = dice.randint(-1, 11) * 10, dice.randint(-1, 11) * 10
    frame = {"anchor": anchor, "start": anchor, "radius": dice.choice([0, 1, 2]), "can_cross": dice.random() < 0.7}
    frame |= {"origin": (-30, -30), "size": (180, 180), "speed": 600}
    marked = level(*(replace(thing, order=0) for thing in things), **frame)
    if not is_playable(marked):
        return None
    run = [rw.Input(to=(dice.randint(-2, 14) * 10, dice.randint(-2, 14) * 10), ticks=14) for _ in range(6)]
    game = rw.Game(marked)
    states = [game.state for _ in game.play(run)]
    if game.status != "playing" or len(game.state.touched) < 2:
        return None
    last = states[-1]
    order = sorted(last.touched, key=lambda _: dice.random()) if dice.random() < 0.5 else []
    rule = {name: {"order": order.index(name)} if order else {"must_touch": True} for name in last.touched}
    goal = rw.Goal(id="g", x=last.player[0], y=last.player[1], radius=dice.choice([0, 5]))
    things = [replace(thing, **rule.get(thing.id, {})) for thing in things]
    scene = level(*things, goal, length=max(state.rope_length for state in states) + 0.01, **frame)
    return scene if wins(scene, run) else None


@pytest.mark.parametrize("seed", range(4))
def test_no_bound_on_a_tour_exceeds_a_rope_that_won(seed):
    dice = random.Random(seed)
    for scene in (next(filter(None, (narrowly_won(dice) for _ in count()))) for _ in range(6)):
        prover = Prover(StaticLevel(scene))
        assert prover.no_win() is prover.too_short(prover.taut_bound(20_000).length) is None


def test_it_stops_soon_after_its_time_whatever_it_is_doing_and_keeps_its_best(monkeypatch):
    """The clock goes on by a second each time that it is read."""
    scene, verdicts = stored("fetch-and-unwind"), []
    for seconds in (2**power for power in range(20)):
        monkeypatch.setattr(budget, "monotonic", (clock := count()).__next__)
        found = rw.solve(scene, least_rope=True, budget=seconds)
        assert next(clock) <= seconds + 3
        assert found.verdict == "solved" or "ran out" in found.reason
        verdicts.append((found.verdict, found.rope_needed))
    solved = [rope for verdict, rope in verdicts if verdict == "solved"]
    assert verdicts[0][0] == "unknown"
    assert solved == sorted(solved, reverse=True) != []
