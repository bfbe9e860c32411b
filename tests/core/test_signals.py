"""Senders, conditions, doors, gates and things that switch on and off."""

import pytest

import ropewright as rw
from support.levels import game, hold, level, outcome, path, rect, spin, switch, visit

ON, OFF = (200, 100), (100, 100)


def key(x, y, signal, **fields):
    return rw.Pickup(id=f"key{x}", x=x, y=y, signal=signal, **fields)


def signals_after(played, *points):
    return ["".join(visit(played, point).signals) for point in points]


class TestSenders:
    @pytest.mark.parametrize(
        ("mode", "sent"), [("latch", "-aaaaa"), ("toggle", "-aaa--"), ("hold", "-aa-a-")], ids=lambda value: value
    )
    def test_a_switch(self, mode, sent):
        played = game(switch(*ON, "a", mode=mode))
        assert "".join(each or "-" for each in signals_after(played, OFF, ON, ON, OFF, ON, OFF)) == sent

    def test_a_timed_switch_stays_on_for_its_seconds_after_the_last_touch(self):
        played = game(switch(*ON, "a", mode="hold", seconds=0.5))
        visit(played, ON, ON)
        assert hold(played, 30, to=OFF).signals == ("a",)
        assert hold(played, 1).signals == ()

    @pytest.mark.parametrize("mode", ["latch", "toggle", "hold"])
    def test_a_cursor_cannot_jump_a_switch(self, mode):
        assert visit(game(switch(*ON, "a", mode=mode)), (900, 100)).signals == ("a",)

    def test_a_switch_beyond_the_end_of_the_game_is_not_touched(self):
        assert visit(game(rw.Orb(id="o", x=150, y=100), switch(*ON, "a")), (900, 100)).signals == ()

    def test_the_goal_does_not_wait_for_an_optional_key(self):
        things = key(100, 300, "a", required=False), key(300, 100, "b"), rw.Goal(id="g", x=500, y=100)
        state = visit(game(*things), (500, 100))
        assert (state.status, state.signals, state.pickups) == ("won", ("b",), ("key100",))

    def test_an_optional_key_does_not_stand_in_for_a_required_one(self):
        things = key(100, 300, "a"), key(300, 100, "b", required=False), rw.Goal(id="g", x=500, y=100)
        assert visit(game(*things), (500, 100)).status == "playing"

    def test_a_solid_sends_while_the_rope_touches_it(self):
        played = game(rect(200, 150, 20, 20, signal="a"), anchor=(50, 100))
        assert signals_after(played, (300, 100), (300, 300), (300, 100)) == ["", "a", ""]

    def test_an_open_solid_sends_nothing_and_is_not_touched(self):
        post = rect(200, 150, 20, 20, signal="a", must_touch=True, open_when=["b"])
        played = game(post, key(300, 400, "b"), anchor=(50, 100))
        assert signals_after(played, (300, 100), (300, 400), (300, 400)) == ["", "ab", "b"]
        assert played.state.touched == ()

    def test_a_door_that_the_first_signals_open_sends_nothing_at_tick_0(self):
        post, door = rect(60, 100, 10, 10, signal="a"), rect(75, 100, 10, 10, "door", signal="b", open_when=["a"])
        state = game(post, door, anchor=(50, 100)).state
        assert (state.open, state.signals) == (("door",), ("a",))


@pytest.mark.parametrize(
    ("condition", "opens"),
    [
        (["a"], "-++"),
        (["all a"], "--+"),
        (["not a"], "+--"),
        (["a", "not b"], "-++"),
        (["a", "b"], "---"),
        (["all b"], "---"),
    ],
)
def test_conditions(condition, opens):
    played = game(rect(500, 500, 9, 9, open_when=condition), switch(200, 100, "a"), switch(300, 100, "a"))
    assert "".join("+" if visit(played, (x, 100), (x, 100)).open else "-" for x in (100, 200, 300)) == opens


class TestDoors:
    def test_one_opens_in_the_tick_after_its_signal(self):
        played = game(rect(300, 0, 20, 1000, "door", open_when=["a"]), switch(*ON, "a"))
        assert (visit(played, (500, 100)).player, played.state.open) == ((292, 100), ())
        assert (visit(played, (500, 100)).player, played.state.open) == ((500, 100), ("door",))

    def test_the_rope_tightens_and_may_then_be_cut(self):
        things = rect(200, 50, 20, 150, "door", open_when=["a"]), switch(400, 100, "a")
        route = (150, 300), (300, 300), (400, 100), (400, 100)
        assert visit(game(*things, anchor=(50, 100)), *route).rope == ((50, 100), (400, 100))
        blade = rect(260, 110, 9, 9, "blade", cuts_rope=True)
        assert outcome(visit(game(*things, blade, anchor=(50, 100)), *route)) == ("lost", "cut", "blade")

    def test_one_waits_for_the_player_and_the_rope_to_leave(self):
        played = game(rect(300, 0, 20, 300, "door", open_when=["a"]), switch(*ON, "a", mode="hold"), anchor=(50, 100))
        assert visit(played, ON, (310, 100), (310, 100), (500, 100), (500, 100)).open == ("door",)
        assert visit(played, (292, 100), (292, 100), (292, 100)).open == ()

    def test_one_shuts_beside_a_rope_that_lies_along_it_but_not_on_a_rope_along_its_jamb(self):
        door, plate = rect(200, 100, 50, 50, "door", open_when=["not a"]), switch(400, 100, "a")
        assert visit(game(door, plate, anchor=(50, 100)), (400, 100), (400, 100)).open == ()
        jamb = rect(200, 50, 50, 50)
        played = game(door, plate, jamb, anchor=(50, 100), start=(300, 100))
        assert visit(played, (400, 100), (400, 100)).open == ("door",)

    @pytest.mark.parametrize("condition", ["not a", "b"])
    def test_one_that_is_open_at_tick_0_may_cover_the_start(self, condition):
        things = rect(90, 90, 20, 20, "door", open_when=[condition]), rect(60, 100, 9, 9, signal="b")
        assert game(*things, anchor=(50, 100)).state.open == ("door",)

    def test_one_that_is_shut_at_tick_0_may_not(self):
        with pytest.raises(rw.LevelError, match="overlaps rect door"):
            game(rect(90, 90, 20, 20, "door", open_when=["a"]))

    def test_an_open_one_goes_on_moving_and_pushes_nothing(self):
        played = game(rect(0, 90, 20, 20, "door", open_when=["not a"], motion=path((300, 0)), deadly=True))
        state = hold(played, 200)
        assert (state.status, state.player, state.solids["door"][0]) == ("playing", (100, 100), (200, 90))

    @pytest.mark.parametrize("shots", [1, 100])
    def test_bullets_pass_only_an_open_one(self, shots):
        turret = rw.Turret(id="t", x=600, y=100, period=0.1, shots=shots, spread=1)
        played = game(rect(300, 0, 20, 1000, open_when=["a"]), turret, switch(*ON, "a"))
        assert hold(played, 300).status == "playing"
        assert outcome(hold(played, 60, to=ON)) == ("lost", "bullet", "t")

    def test_a_retry_and_a_snapshot_bring_back_doors_switches_and_gates(self):
        gate = rect(500, 500, 9, 9, motion=path((90, 0), mode="gate", when=["a"]), spin=spin(30, when=["a"]))
        rest = rw.Checkpoint(id="c", x=200, y=300)
        played = game(rect(300, 0, 20, 1000, open_when=["a"]), gate, switch(*ON, "a", mode="toggle"), rest)
        first, snapshot = played.state, played.snapshot()
        saved = visit(played, ON, ON, ON, (200, 300))
        assert visit(played, ON, ON, ON).open == ()
        played.retry()
        assert played.state == saved
        assert visit(played, (500, 300)).player == (500, 300)
        played.restore(snapshot)
        assert played.state == first


def left_edge(state):
    return state.solids["s"][0][0]


class TestDrives:
    def test_a_gate_goes_to_its_end_stays_and_goes_back(self):
        played = game(
            rect(500, 500, 9, 9, "s", motion=path((10.5, 0), mode="gate", when=["a"])), switch(*ON, "a", mode="hold")
        )
        moments = [(5, OFF), (5, ON), (50, ON), (4, OFF), (50, OFF), (3, ON)]
        assert [left_edge(hold(played, ticks, to=to)) for ticks, to in moments] == [500, 504, 510.5, 507.5, 500, 502]

    def test_a_gate_without_a_condition_goes_once(self):
        played = game(rect(500, 500, 9, 9, "s", motion=path((10, 0), (10, 10), mode="gate", speed=1e6)))
        assert hold(played, 3).solids["s"][0] == (510, 510)

    def test_a_fast_gate_goes_back_round_its_corners(self):
        motion = path((0, -400), (300, -400), mode="gate", speed=1e6, when=["not a"], phase=1)
        played = game(rect(500, 500, 20, 20, "s", motion=motion, deadly=True), switch(510, 110, "a"), start=(510, 110))
        assert outcome(hold(played, 2)) == ("lost", "wall", "s")

    def test_a_gate_can_shut_on_the_rope(self):
        gate = rect(200, 0, 20, 50, "s", motion=path((0, 100), mode="gate", when=["a"]))
        played = game(gate, rect(150, 140, 100, 20), switch(400, 100, "a"), anchor=(50, 100))
        assert outcome(hold(played, 100, to=(400, 100))) == ("lost", "pinched", "s")

    def test_a_motion_waits_where_it_is(self):
        played = game(rect(500, 500, 9, 9, "s", motion=path((99, 0), when=["a"])), switch(*ON, "a", mode="hold"))
        moments = [(5, OFF), (5, ON), (50, OFF), (3, ON)]
        assert [left_edge(hold(played, ticks, to=to)) for ticks, to in moments] == [500, 504, 505, 507]

    def test_a_spin_waits_where_it_is(self):
        played = game(rect(500, 500, 40, 20, "s", spin=spin(60, when=["a"])), switch(*ON, "a", mode="hold"))
        hold(played, 90, to=ON)
        assert hold(played, 40, to=OFF).solids["s"] == ((530, 490), (530, 530), (510, 530), (510, 490))


class TestWhen:
    def test_a_goal(self):
        played = game(rw.Goal(id="g", x=100, y=300, when=["a"]), switch(*ON, "a"))
        assert visit(played, (100, 300), ON).status == "playing"
        assert visit(played, (100, 300)).status == "won"

    def test_an_orb_is_still_and_harmless(self):
        orb = rw.Orb(id="o", x=100, y=300, when=["a"], motion=path((50, 0), mode="gate"), spin=spin(90, 30, 0))
        played = game(orb, switch(*ON, "a"))
        state = hold(played, 9, to=(100, 300))
        assert (state.status, state.orbs) == ("playing", {"o": (100, 300)})
        assert outcome(visit(played, ON, (100, 300))) == ("lost", "orb", "o")

    def test_a_chaser_is_still_and_harmless(self):
        played = game(rw.Chaser(id="c", x=100, y=300, zone=999, when=["a"]), switch(*ON, "a"))
        assert visit(played, (100, 300), OFF, ON).chasers == {"c": (100, 300)}
        assert outcome(hold(played, 200)) == ("lost", "chaser", "c")

    def test_a_turret_stops_turning_and_firing_but_its_bullets_fly_on(self):
        played = game(rw.Turret(id="t", x=100, y=900, period=0.1, when=["not a"]), switch(100, 200, "a"))
        assert len(hold(played, 13).bullets) == 2
        visit(played, (100, 200))
        state = hold(played, 60, to=(900, 200))
        assert (len(state.bullets), state.turrets) == (2, {"t": 270})


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: switch(0, 0, "red key"), "signal: a signal's name has no spaces"),
        (lambda: switch(0, 0, "Not"), 'signal: "Not" is a word of conditions'),
        (lambda: switch(0, 0, " "), "signal: must not be empty"),
        (lambda: switch(0, 0, "a", mode="timed"), "mode: must be"),
        (lambda: rect(0, 0, 1, 1, open_when=["any red"]), 'open_when: must be like "red", "all red" or "not red"'),
        (lambda: rect(0, 0, 1, 1, open_when=["not all"]), "open_when: must be like"),
        (lambda: rect(0, 0, 1, 1, open_when=[""]), "open_when: must be like"),
        (lambda: rect(0, 0, 1, 1, open_when=True), "open_when: must be a list"),
        (lambda: rect(0, 0, 1, 1, order=1.5), "order: must be a whole number"),
        (lambda: spin(1e6), "speed: must be from -216000 to 216000"),
        (lambda: path(pause=-1), "pause: must be from 0"),
        (lambda: rw.Turret(id="t", x=0, y=0, shots=0), "shots: must be from 1 to 360"),
        (lambda: level(rect(0, 0, 1, 1, spin=spin(1, 200_000, 0))), "reaches beyond"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(make, message):
    with pytest.raises(rw.LevelError, match=message):
        make()


def test_a_condition_as_people_type_it():
    assert rect(0, 0, 1, 1, open_when=[" NOT  red", "All\tblue", 7]).open_when == ("not red", "all blue", "7")
    assert rect(0, 0, 1, 1, open_when="red").open_when == ("red",)
