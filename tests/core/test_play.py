"""How play feels: `_play` alone, with no window and no browser."""

import math
import random
from itertools import pairwise

import pytest

import ropewright as rw
from ropewright._game.editable import EditableGame
from ropewright._play.clock import Clock
from ropewright._play.devices import Keys
from ropewright._play.history import History
from ropewright._play.steering import Steering
from support.feel import BEHIND_WALL, HOPELESS, LARGE_MAZE, replayed, strokes_through_maze
from support.floors import floor
from support.levels import level, path, rect
from support.teleporters import two_rooms

RIGHT, DOWN = (1, 0), (0, 1)
SAW = rect(400, 0, 40, 300, "saw", deadly=True)
FLAGS = rw.Checkpoint(id="early", x=150, y=100), rw.Checkpoint(id="late", x=350, y=100)


class Table:
    """A game that is driven as the pane and the page drive theirs."""

    def __init__(self, played, size=(1280, 650)):
        self.game, self.history, self.inputs = EditableGame(played), History(), []
        self.steering = Steering(self.game.simulation, Keys())
        self.mouse, self.camera = self.steering.mouse, self.steering.camera
        self.steering.resize(size, 1)
        self.history.record(self.state, self.game.snapshot, 1)

    @property
    def state(self):
        return self.game.simulation.state

    @property
    def player(self):
        return self.game.sample().player

    @property
    def is_in_sight(self):
        return all(0 < at < size for at, size in zip(self.camera.to_stage(self.player), self.camera.size, strict=True))

    def tick(self, count=1):
        for _ in range(count):
            if not self.state.ending and (given := self.steering.take_input(None)):
                self.inputs[self.game.tick :] = [rw.Input(to=given.to, move=given.move)]
                self.game.take(self.inputs[-1])
                self.history.record(self.state, self.game.snapshot, 1)
            self.steering.move_view()

    def pick_up(self):
        self.pointer = self.camera.to_stage(self.player)
        self.mouse.press(self.pointer)
        self.tick()

    def stroke(self, x, y):
        self.pointer = self.pointer[0] + x, self.pointer[1] + y
        self.mouse.move_to(self.pointer, False)
        self.tick()

    def hold(self, way, ticks):
        self.steering.keys.press("key", way, False)
        self.tick(ticks)
        self.steering.keys.release("key")

    def retry(self, insists=False):
        self.history.barrier = moment = self.history.retry_moment(self.state, insists)
        self.game.restore(moment.snapshot) if moment else self.game.simulation.restart()
        self.steering.let_go()
        return self.game.tick

    def rewind(self, ticks):
        self.history.begin_rewind(self.state)
        while self.history.is_rewinding:
            if moment := self.history.step_back(self.game.tick, (ticks := ticks - 1) >= 0):
                self.game.restore(moment.snapshot)
        return self.game.tick


def test_time_waits_for_a_fresh_key_and_then_runs_on():
    table = Table(level(speed=60))
    table.steering.keys.press("key", RIGHT, True)
    table.tick(10)
    assert table.game.tick == 0
    table.hold(RIGHT, 5)
    table.tick(5)
    assert (table.game.tick, table.player) == (10, (105, 100))


@pytest.mark.parametrize("radius", [4, 150])
@pytest.mark.parametrize("speed", [4, 10, 40])
def test_a_sweep_picks_nothing_up_and_a_rest_does(radius, speed):
    table = Table(level(start=(500, 500), radius=radius))
    x, y = table.camera.to_stage(table.player)
    table.pointer = x - 200, y
    for _ in range(400 // speed):
        table.stroke(speed, 0)
    assert table.game.tick == 0
    table.stroke(-200 + 5, 0)
    table.tick(4)
    assert (table.game.tick, table.mouse.is_carrying, table.player) == (1, True, (500, 500))


def test_a_cursor_behind_a_wall_keeps_to_the_hands_pace_and_waits_for_a_pointer_that_comes_back():
    table = Table(BEHIND_WALL, (972, 552))
    table.pick_up()
    places = []
    for stroke in [(10, 0)] * 60 + [(0, -10)] * 22:
        table.stroke(*stroke)
        places.append(table.player)
    assert places[59] == (296, 270)
    assert places[-1][1] < 96
    assert max(math.dist(*pair) for pair in pairwise(places)) <= 10.01
    target = table.camera.to_stage(table.player)
    step = [(there - here) / 20 for there, here in zip(target, table.pointer, strict=True)]
    for _ in range(20):
        table.stroke(*step)
    assert table.player == pytest.approx(places[-1], abs=0.1)


@pytest.mark.parametrize("seed", range(6))
def test_a_cursor_never_outruns_the_hand(seed):
    chance = random.Random(seed)
    walls = [
        rect(chance.randrange(150, 800), chance.randrange(500), 30, 120, angle=chance.randrange(90)) for _ in "123456"
    ]
    table = Table(level(*walls, anchor=(40, 40), length=600, start=(50, 50), size=(960, 540)), (972, 552))
    table.pick_up()
    for _ in range(30):
        goal = chance.uniform(20, 950), chance.uniform(20, 530)
        step = [(there - here) / 12 for there, here in zip(goal, table.pointer, strict=True)]
        for stroke in [step] * 12 + [(0, 0)]:
            before = table.player
            table.stroke(*stroke)
            assert math.dist(before, table.player) <= math.hypot(*stroke) + 0.05
    assert table.game.tick == 391


def test_a_cursor_that_a_mover_has_pushed_does_not_spring_back():
    table = Table(level(rect(40, 80, 40, 40, motion=path((100, 0), speed=300))))
    table.pick_up()
    table.tick(40)
    assert table.player == pytest.approx((188, 100), abs=0.1)


@pytest.mark.parametrize("size", [(1280, 650), (544, 331)])
@pytest.mark.parametrize("is_locked", [True, False])
def test_a_large_maze_scrolls_smoothly_and_never_drops_the_mouse(size, is_locked):
    table = Table(LARGE_MAZE, size)
    table.pick_up()
    shifts = []
    for stroke in strokes_through_maze(lambda: table.player, 20 if is_locked else 4):
        if table.state.ending:
            break
        assert (table.mouse.wants_lock, table.is_in_sight) == (True, True)
        (table.mouse.move_by(stroke), table.tick()) if is_locked else table.stroke(*stroke)
        shifts.append(table.camera.shift)
    assert (table.game.status, table.game.tick) == ("won", len(shifts) + 1)
    assert max(math.dist(*pair) for pair in pairwise(shifts[:-1])) < 45  # the win frees the view to glide


def test_without_a_lock_the_player_stays_under_the_pointer_and_a_still_hand_moves_nothing():
    table = Table(LARGE_MAZE)
    table.pick_up()
    for _ in range(100):
        table.stroke(7, 0)
    before = table.player, table.camera.shift
    table.tick(30)
    assert (table.player, table.camera.shift) == before
    assert table.camera.to_stage(table.player) == pytest.approx(table.pointer, abs=2)


def test_the_mouse_cannot_scroll_the_place_of_a_loss_out_of_sight():
    table = Table(LARGE_MAZE)
    table.pick_up()
    while not table.state.ending:
        table.stroke(20, 5)
    for _ in range(30):
        table.stroke(10, 10)
    assert table.camera.to_stage(table.player) == pytest.approx((640, 325), abs=80)


@pytest.mark.parametrize("played", [BEHIND_WALL, LARGE_MAZE], ids=["shown whole", "scrolling"])
def test_a_jump_moves_the_pointers_origin_along(played):
    table = Table(played)
    table.pick_up()
    (x, y), far = table.state.player, 200_000 if played is LARGE_MAZE else 60_000
    table.state.player, table.state.jump = (x + far, y), (far, 0)
    landing = table.player
    table.steering.move_view()
    assert table.is_in_sight
    table.tick(30)
    assert (table.player, table.mouse.wants_lock) == (landing, True)
    table.stroke(0, 20)
    assert table.player == pytest.approx((landing[0], landing[1] + 20 / table.camera.zoom), abs=0.01)


def test_a_cursor_that_is_picked_up_at_an_exit_needs_no_lock():
    table = Table(two_rooms(rw.Checkpoint(id="flag", x=700, y=300)))
    table.pick_up()
    table.stroke(300, 0)
    table.tick()
    assert (table.player, table.mouse.wants_lock) == ((700, 300), True)
    table.retry()
    table.pick_up()
    assert (table.player, table.mouse.is_carrying, table.mouse.wants_lock) == ((700, 300), True, False)


def test_a_rewind_skips_idle_time():
    table = Table(level(speed=60))
    table.hold(RIGHT, 100)
    table.tick(6000)
    table.hold(DOWN, 10)
    assert table.rewind(20) == 76
    assert table.player == (176, 100)


def test_a_rewind_keeps_a_ride_on_a_mover():
    table = Table(level(rect(52, 80, 40, 40, motion=path((600, 0))), speed=60))
    table.hold((0, 0), 200)
    assert table.rewind(20) == 160


def test_a_hopeless_checkpoint_gives_way_to_the_start():
    table, offered = Table(HOPELESS), []
    for _ in range(2):
        table.hold(RIGHT, 200)
        offered.append(table.retry())
    assert offered == [69, 0]


def test_a_checkpoint_after_which_time_keeps_running_out_gives_way_to_an_earlier_one():
    table, offered = Table(level(*FLAGS, speed=120, time_limit=10)), []
    for _ in range(3):
        table.hold(RIGHT, 600)
        assert table.game.state.cause == "time"
        offered.append(table.retry())
    assert 0 < offered[1] < offered[0] == offered[2] < 300


def test_a_hopeless_checkpoint_gives_way_to_an_earlier_one_and_the_run_still_replays():
    played = level(*FLAGS, SAW, rw.Goal(id="g", x=130, y=300), speed=120)
    table = Table(played)
    table.hold(RIGHT, 200)
    late = table.retry()
    table.hold(RIGHT, 200)
    assert table.history.retry_moment(table.state, True).tick == late
    assert (0 < table.retry() < late, table.game.state.checkpoint) == (True, "early")
    table.hold(DOWN, 200)
    assert replayed(played, table.inputs) == table.game.state
    assert table.game.status == "won"


@pytest.mark.parametrize("second_life", ["slow", "another killer", "got further before"])
def test_other_losses_leave_a_checkpoint_on_offer(second_life):
    table = Table(level(*FLAGS, SAW, rect(200, 150, 190, 20, deadly=True), speed=120))
    table.hold(RIGHT, 200)
    late = table.retry()
    if second_life != "another killer":
        table.hold((0, 0), 130)
    if second_life == "got further before":
        table.retry()
    table.hold(DOWN if second_life == "another killer" else RIGHT, 200)
    assert (table.game.status, table.retry()) == ("lost", late)


@pytest.mark.parametrize("hertz", [10, 59.94, 60, 144])
@pytest.mark.parametrize("speed", [0.25, 1, 4])
def test_the_clock_keeps_its_rate_and_a_60_hz_screen_gets_a_tick_in_each_frame(hertz, speed):
    clock, chance = Clock(), random.Random(1)
    times = [frame / hertz + chance.uniform(-0.002, 0.002) * (hertz > 10) for frame in range(round(10 * hertz) + 1)]
    ticks = [clock.ticks_due(now - last, speed) for last, now in pairwise(times)]
    assert sum(ticks) == pytest.approx(600 * speed, abs=3)
    assert (hertz, speed) != (60, 1) or set(ticks) == {1}


@pytest.mark.parametrize("point", [(200, 150), (299.5, 150)], ids=["in the middle", "at its downstream edge"])
def test_a_walker_who_is_led_onto_a_conveyor_rests_under_the_pointer(point):
    table, places = Table(level(floor(0, 0, 300, 300, flow=(100, 7)), speed=240, size=(400, 300))), set()
    table.mouse.press(table.camera.to_stage(point))
    table.tick(90)
    for _ in range(10):
        table.tick()
        places.add(table.player)
    assert places == {point}


def test_a_stick_that_is_half_pushed_walks_at_half_the_floors_speed():
    table = Table(level(floor(0, 0, 300, 300, speed=2), speed=240))
    assert table.steering.take_input((0.5, 0)).to == (104, 100)
