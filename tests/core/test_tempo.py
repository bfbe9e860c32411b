"""Changes of tempo, which follow the timing that each field declares."""

import pytest

from ropewright import Chaser, LevelError, Motion, Orb, Rect, Spin, Switch, Turret
from ropewright._kinds import RECORDS
from ropewright._model.fields import Number, Part, fields_of
from ropewright._model.motion import points_at, ticks_of
from ropewright._model.tempo import at_tempo, tempo_in_step

ORB = Orb(id="orb1", x=0, y=0, motion=Motion(path=((120, 0),), speed=60, pause=0.5, phase=0.25), spin=Spin(speed=-90))


def numbers_of(record):
    for name, spec, _ in fields_of(record):
        if isinstance(spec, Part):
            yield from numbers_of(spec.record)
        elif isinstance(spec, Number):
            yield f"{record.__name__}.{name}", spec


def test_every_field_of_an_object_that_is_measured_in_time_declares_its_timing():
    specs = dict(each for record in RECORDS.values() for each in numbers_of(record))
    timed = {name: spec.timing for name, spec in specs.items() if spec.unit == "s" or spec.unit.endswith("/s")}
    assert len(timed) >= 7
    assert [name for name, timing in timed.items() if not timing] == []


def test_rates_are_multiplied_and_durations_divided():
    fast = at_tempo(ORB, 2)
    assert (fast.motion.speed, fast.motion.pause, fast.motion.phase, fast.spin.speed) == (120, 0.25, 0.25, -180)
    assert at_tempo(Chaser(id="c", x=0, y=0, zone=50), 1.5).speed == 180
    turret = at_tempo(Turret(id="t", x=0, y=0), 2)
    assert (turret.period, turret.bullet_speed) == (0.5, 480)
    assert at_tempo(Switch(id="s", x=0, y=0, signal="red", mode="hold", seconds=3), 0.5).seconds == 6


def test_a_mover_passes_the_same_places_sooner():
    fast = at_tempo(ORB, 1.5)
    for tick in range(0, 30_000, 978):
        ((x, y),), ((fast_x, fast_y),) = points_at(ORB, tick), points_at(fast, tick * 2 // 3)
        assert abs(x - fast_x) + abs(y - fast_y) <= 2


def test_a_timer_takes_the_nearest_whole_tick_and_never_runs_out_at_once():
    for ticks in range(1, 200):
        turret = Turret(id="t", x=0, y=0, period=ticks / 60)
        assert ticks_of(at_tempo(turret, 1.4).period) == max(1, round(ticks / 1.4))
    assert ticks_of(at_tempo(Turret(id="t", x=0, y=0, period=0.05), 100).period) == 1


@pytest.mark.parametrize("tempo", [1.5, 1.1, 3, 0.7])
def test_the_opposite_change_gives_back_the_values_that_were_typed(tempo):
    assert at_tempo(at_tempo(ORB, tempo), 1 / tempo) == ORB


def test_an_object_that_keeps_no_time_is_returned_itself():
    rect = Rect(id="r", x=0, y=0, width=10, height=10)
    assert at_tempo(rect, 2) is rect


def test_a_value_that_would_leave_its_range_is_refused():
    with pytest.raises(LevelError, match="spin: speed: must be from"):
        at_tempo(ORB, 10_000)


def gun(name, period):
    return Turret(id=name, x=0, y=0, period=period)


def test_a_turret_stays_in_step_with_a_path_through_a_tempo_that_gives_no_whole_tick():
    things = [gun("t", 1), Orb(id="o", x=0, y=0, motion=Motion(path=((30, 0),), speed=120, pause=0.25))]
    tempo = tempo_in_step(things, 1.4)
    assert tempo == 60 / 43
    turret, orb = (at_tempo(thing, tempo) for thing in things)
    assert points_at(orb, 1000 * ticks_of(turret.period) + 3) == points_at(orb, 3) != points_at(orb, 4)


def test_turrets_keep_their_ratios_although_another_is_in_step_with_none():
    things = [gun("a", 0.5), gun("b", 1), gun("c", 1.5), gun("odd", 47 / 60)]
    tempo = tempo_in_step(things, 1.4)
    assert [ticks_of(at_tempo(thing, tempo).period) for thing in things] == [21, 42, 63, 33]


@pytest.mark.parametrize(
    ("things", "tempo"),
    [
        ([gun("t", 1), ORB], 1.5),  # It gives whole ticks already.
        ([gun("t", 1), gun("u", 1)], 1.4),  # Equal intervals round alike.
        ([gun("t", 1), Orb(id="o", x=0, y=0, spin=Spin(speed=77))], 1.4),  # They were not in step.
        ([gun("t", 0.05), gun("u", 0.1)], 1.3),  # No near tempo would do.
    ],
)
def test_a_tempo_is_moved_only_where_that_helps(things, tempo):
    assert tempo_in_step(things, tempo) == tempo
