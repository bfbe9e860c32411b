"""The referee on seeded levels that have crates, sockets, blades, wraps, cargo and floors among spinners and doors."""

import math
from collections import Counter

import pytest
import shapely
from hypothesis import settings

import ropewright as rw
from support.mixtures import SIZE, random_mixture
from support.referee import Referee, is_on, touch_counts, units

SEEDS = range(settings().max_examples // 4)
STRIDE = 500  # units; nothing goes further in a tick, unless it is squeezed out of a wedge


def line_of(rope):
    return shapely.LineString(rope) if len(set(rope)) > 1 else shapely.Point(rope[0])


def holds(condition, signals):
    """The mixtures' conditions have one term. That of "all b" cannot be told from a state, and is None."""
    *words, signal = condition[0].split() if condition else [None]
    return True if signal is None else None if words == ["all"] else (signal in signals) != (words == ["not"])


class Judge:
    """Checks each rule after every tick, from the states alone. `seen` counts what has happened."""

    def __init__(self, made):
        self.things, self.referee = {thing.id: thing for thing in made.objects}, Referee(rw.Game(made))
        self.radius, self.seen = made.player.radius * 100, Counter()

    def play(self, run):
        game, referee = self.referee.game, self.referee
        for held in run:
            for _ in range(held["ticks"]):
                before, shapes = game.state, referee.shapes
                game.step(to=held.get("to"), move=held.get("move"))
                if math.dist(units(before.player), units(game.state.player)) > STRIDE or self._may_replug(before):
                    referee.rope = None
                state = referee.check()
                self._check_crates(shapes, state)
                self._check_sockets(before, state)
                self._check_blades(before, state)
                self._check_wraps(state)
                self._check_cargo(before, state)
                if state.status != "playing":
                    self.seen[state.cause or "won"] += 1
                    return

    def _gap(self, state, socket):
        return math.dist(units(state.player), units((socket.x, socket.y))) - socket.radius * 100 - self.radius

    def _may_replug(self, before):
        """A new touch of the socket that is in use undoes the wraps too."""
        sockets = [thing for thing in self.things.values() if isinstance(thing, rw.Socket)]
        return any((each.x, each.y) == before.rope[0] and abs(self._gap(before, each)) <= STRIDE for each in sockets)

    def _check_crates(self, earlier, state):
        shapes = self.referee.shapes
        for name in (name for name, thing in self.things.items() if getattr(thing, "pushable", False)):
            crate, was = shapes[name], earlier[name]
            steps = {
                (a[0] - b[0], a[1] - b[1]) for a, b in zip(crate.exterior.coords, was.exterior.coords, strict=True)
            }
            assert (name in state.solids, len(steps)) == (True, 1)
            if steps == {(0, 0)}:
                continue
            self.seen["push"] += 1
            self.seen["push on the rope"] += is_on(self.referee.rope, crate)
            assert crate.distance(shapely.Point(units(state.player))) <= self.radius + STRIDE
            assert not shapely.box(0, 0, SIZE * 100, SIZE * 100).covers(was) or max(crate.bounds) <= SIZE * 100
            assert min(crate.bounds) >= 0
            for other, shape in shapes.items():
                is_still = not (self.things[other].motion or self.things[other].spin)
                if other != name and is_still and other in earlier and not was.intersection(earlier[other]).area:
                    assert not crate.intersection(shape).area, f"{name} was pushed into {other}"

    def _check_sockets(self, before, state):
        if state.rope[0] != before.rope[0]:
            self.seen["plug"] += 1
            sockets = [thing for thing in self.things.values() if isinstance(thing, rw.Socket)]
            assert any((each.x, each.y) == state.rope[0] and self._gap(state, each) <= STRIDE for each in sockets)

    def _check_blades(self, before, state):
        line = line_of(self.referee.rope)
        places = {name: [place] for name, place in (state.orbs | state.chasers).items()} | {"turret": state.bullets}
        gaps = {name: [line.distance(shapely.Point(units(at))) - 300 for at in each] for name, each in places.items()}
        if state.status == "playing":
            for name in (name for name in gaps if gaps[name]):
                is_sharp = name == "turret" or holds(self.things[name].when, before.signals)
                assert not is_sharp or min(gaps[name]) > 0, f"{name} lies on the rope"
        elif state.cause == "cut" and state.by in gaps and state.open == before.open:
            self.seen["cut by an actor"] += 1
            assert min(gaps[state.by]) <= 5, f"{state.by} is not on the rope"

    def _check_wraps(self, state):
        rope, shapes = self.referee.rope, self.referee.shapes
        wrapped = [name for name in shapes if self.things[name].wrap]
        counts = [touch_counts(rope, shapes[name], self.things[name].wrap) for name in wrapped]
        assert ("b" in state.signals) == any(counts)
        self.seen["wrap"] += any(counts)
        if state.status == "won":
            assert not any(is_on(rope, shapes[name]) for name in shapes if self.things[name].must_avoid)

    def _check_cargo(self, before, state):
        taken = {"battery0", "battery1"} - set(state.pickups)
        assert len(taken) == len(state.delivered) + (state.carrying is not None)
        assert state.carrying in (None, *taken)
        assert state.delivered >= before.delivered
        assert state.status != "won" or state.delivered == ("friend",)


def test_every_rule_holds_on_every_tick_among_the_others():
    seen = Counter()
    for seed in SEEDS:
        made, run = random_mixture(seed)
        judge = Judge(made)
        try:
            judge.play(run)
        except AssertionError as error:
            error.add_note(f"seed {seed}, tick {judge.referee.game.tick}")
            raise
        seen += judge.seen
    assert all(seen[event] for event in ("push", "push on the rope", "plug", "cut by an actor", "wrap", "won")), seen


@pytest.mark.parametrize("seed", SEEDS)
def test_the_rope_stays_taut_and_a_snapshot_plays_on_alike_at_any_speed(seed):
    made, run = random_mixture(seed, pace=(7, 40)[seed % 2])
    inputs = [rw.Input(**held) for held in run]
    referee = Referee(game := rw.Game(made))
    snapshots, states = [], []
    for _ in game.play(inputs):
        referee.rope = None  # Things go further than they are thick, so sides cannot be told.
        states.append(referee.check())
        snapshots.append(game.snapshot())
    middle, ticks = (
        len(states) // 2,
        [rw.Input(to=held.to, move=held.move) for held in inputs for _ in range(held.ticks)],
    )
    twin = rw.Game(made)
    twin.restore(snapshots[middle])
    assert [twin.state, *(twin.state for _ in twin.play(ticks[middle + 1 :]))] == states[middle:]
