"""Crates: the solids that the player pushes."""

from math import cos, dist, radians, sin

import pytest
import shapely
from msgspec.structs import replace

import ropewright as rw
from ropewright._game.editable import EditableGame
from ropewright._model.inputs import Input
from support.crates import corner_of, crate
from support.levels import game, game_data, hold, level, outcome, path, polygon, rect, spin, switch, visit
from support.referee import assert_no_crossing, units

PLAYING = "playing", None, None
BOX = crate(200, 80)  # It lies straight ahead of the start.
SPEEDS = pytest.mark.parametrize("speed", [None, 240])


def push(played, to, ticks=300):
    return hold(played, ticks if played.level.player.speed else 3, to=to)


@SPEEDS
@pytest.mark.parametrize("radius", [0, 8])
@pytest.mark.parametrize(
    ("stop", "left"),
    [(rect(500, 119.99, 0.01, 50), 460), (crate(400, 60, id="other"), 360), (rect(0, 900, 5, 5), 960)],
)
def test_a_crate_goes_until_it_is_flush_with_a_solid_a_crate_or_the_edge(stop, left, radius, speed):
    state = push(game(BOX, stop, radius=radius, speed=speed), (5000, 100))
    assert (corner_of(state), state.player) == ((left, 80), (left - radius, 100))
    assert "other" not in state.solids or corner_of(state, "other") == (400, 60)


def test_the_player_keeps_their_speed_and_the_state_always_lists_the_crate():
    played = game(BOX, rect(0, 900, 5, 5, "wall"), speed=240)
    assert list(hold(played, 1).solids) == ["crate"]
    state = hold(played, 60, move=(1, 0))
    assert (state.player, corner_of(state)) == ((340, 100), (348, 80))


@SPEEDS
def test_a_slanted_walk_pushes_square_and_slides_off_the_end_of_the_face(speed):
    played = game(BOX, start=(192, 90), speed=speed)
    state = push(played, (212, 100))
    assert (state.player, corner_of(state)) == ((212, 100), (220, 80))
    state = push(played, (412, 200))
    assert state.player == (412, 200)
    assert corner_of(state) == (pytest.approx(260, abs=2), 80)


@pytest.mark.parametrize(
    ("radius", "start", "to"), [(8, (100, 75), (400, 75)), (8, (150, 30), (250, 130)), (0, (150, 30), (250, 130))]
)
def test_a_corner_is_not_pushed(radius, start, to):
    assert corner_of(visit(game(BOX, start=start, radius=radius), to)) == (200, 80)


@SPEEDS
def test_a_crate_slides_down_a_corridor_of_its_own_width_and_past_its_seams(speed):
    walls = [rect(x, y, 50, 20) for x in range(150, 600, 50) for y in (60, 120)]
    assert corner_of(push(game(BOX, *walls, speed=speed), (700, 100))) == (708, 80)


@SPEEDS
def test_a_player_who_slides_along_a_wall_pushes_as_they_go(speed):
    for things in ([BOX, rect(0, 120, 900, 20)], [rect(0, 120, 900, 20), BOX]):
        state = push(game(*things, start=(192, 112), speed=speed), (400, 200))
        assert state.player == (pytest.approx(400, abs=0.5), 112)
        assert corner_of(state) == (pytest.approx(state.player[0] + 8), 80)


def test_two_crates_in_a_corner_both_give_way_whatever_their_order():
    things = [crate(108, 60, 40, 47, "east"), crate(60, 108, 47, 40, "south")]
    states = [visit(game(*order), (104, 103)) for order in (things, things[::-1])]
    assert states[0].solids == states[1].solids
    assert (corner_of(states[0], "east"), corner_of(states[0], "south")) == ((112, 60), (60, 111))


def _turned(angle, *points):
    c, s = cos(radians(angle)), sin(radians(angle))
    return [(500 + x * c - y * s, 500 + x * s + y * c) for x, y in points]


def _turned_block(angle, left, top, right, bottom, **fields):
    return polygon(*_turned(angle, (left, top), (right, top), (right, bottom), (left, bottom)), **fields)


@SPEEDS
@pytest.mark.parametrize("angle", [7, 30, 36.87, 45, 61, 133, 200, 289])
def test_a_turned_crate_slides_along_a_slanted_wall_in_pieces_and_comes_to_rest(angle, speed):
    walls = [_turned_block(angle, x, 20, x + 37, 40) for x in range(-60, 300, 37)]
    box, end = _turned_block(angle, 0, -20, 40, 20, id="crate", pushable=True), _turned_block(angle, 300, -90, 320, 20)
    start, far, rest = _turned(angle, (-20, 0), (400, 0), (260, -20))
    played = game(box, *walls, end, start=start, speed=speed)
    state = push(played, far, 100)
    assert min(dist(corner, rest) for corner in state.solids["crate"]) < 0.15
    state = hold(played, 5, to=far)
    assert hold(played, 30, to=far).solids == state.solids


@SPEEDS
@pytest.mark.parametrize("angle", [10, 30, 61, 133, 200, 289])
@pytest.mark.parametrize(("half_width", "fits"), [(20, True), (19.9, False)])
def test_a_turned_crate_goes_through_a_slot_that_only_rounding_makes_too_narrow(angle, speed, half_width, fits):
    walls = [_turned_block(angle, x, y, x + 50, y + 20) for x in (60, 110) for y in (half_width, -half_width - 20)]
    box = _turned_block(angle, 0, -20, 40, 20, id="crate", pushable=True)
    start, far, mouth = _turned(angle, (-20, 0), (200, 0), (12, 0))
    played = game(box, *walls, start=start, speed=speed)
    for _ in range(60 if speed else 3):
        played.step(to=far)
        inner = shapely.Polygon(played.state.solids["crate"]).buffer(-0.04)
        assert not any(inner.intersects(shapely.Polygon(wall.points)) for wall in walls)
    assert dist(played.state.player, far if fits else mouth) < 0.15


@pytest.mark.parametrize("speed", [None, 7, 240])
def test_a_turned_crate_does_not_drift_from_the_normal_of_its_face(speed):
    played = game(crate(480, 480, angle=23), start=_turned(23, (-29, 0))[0], speed=speed)
    before = played.state.solids["crate"]
    after = push(played, _turned(23, (300, 0))[0], 200).solids["crate"]
    (x, y), face = (
        (b - a for a, b in zip(before[0], after[0], strict=True)),
        [b - a for a, b in zip(before[0], before[3], strict=True)],
    )
    assert dist(before[0], after[0]) > 20
    assert abs(x * face[0] + y * face[1]) / 40 <= 0.01


def test_a_wall_at_an_angle_stops_a_crate_for_good():
    played = game(
        crate(480, 480, angle=23),
        _turned_block(33, 60, -300, 200, -30),
        _turned_block(13, 30, 20, 300, 60),
        start=_turned(23, (-29, 0))[0],
        speed=240,
    )
    far = _turned(23, (300, 0))[0]
    state = hold(played, 60, to=far)
    assert hold(played, 60, to=far).solids == state.solids


@SPEEDS
@pytest.mark.parametrize("anchor", [None, (300, 280)])
def test_a_crate_in_pieces_moves_as_one_round_a_player_inside_it(anchor, speed):
    ring = rw.Wall(id="crate", points=[(250, 250), (350, 250), (350, 350), (250, 350)], closed=True, pushable=True)
    played = game(ring, start=(300, 300), anchor=anchor, speed=speed)
    before, state = played.state.solids, push(played, (700, 300))
    assert len(before) > 1
    steps = {round(b[0] - a[0], 2) for name in before for a, b in zip(before[name], state.solids[name], strict=True)}
    assert steps == ({43.99} if anchor else {364}) or steps == {44}  # The ring may not go over the anchor.
    assert outcome(state) == PLAYING


@SPEEDS
def test_a_player_who_just_fits_in_a_crate_takes_it_along(speed):
    cup = polygon(
        (200, 80),
        (240, 80),
        (240, 120),
        (200, 120),
        (200, 108),
        (230, 108),
        (230, 92),
        (200, 92),
        id="crate",
        pushable=True,
    )
    played = game(cup, anchor=(50, 100), speed=speed)
    state = push(played, (500, 100))
    assert (state.player, corner_of(state), state.rope) == ((500, 100), (478, 80), ((50, 100), (500, 100)))


def test_a_crate_that_is_sunk_in_a_wall_goes_along_it_and_out_but_no_deeper():
    things = BOX, rect(230, 0, 300, 300)
    assert corner_of(visit(game(*things), (400, 100))) == (200, 80)
    assert corner_of(visit(game(*things, start=(215, 40)), (215, 400))) == (200, 408)


def test_a_mover_stops_a_push_unless_it_is_passing_through_the_crate():
    slow = {"motion": path((0, 1), speed=1)}
    assert corner_of(visit(game(BOX, rect(300, 90, 20, 20, **slow)), (500, 100))) == (260, 80)
    assert corner_of(visit(game(BOX, rect(230, 110, 20, 20, **slow)), (500, 100))) == (508, 80)
    state = hold(game(BOX, rect(210, 0, 20, 20, "mover", motion=path((0, 300), speed=300))), 60)
    assert (corner_of(state), corner_of(state, "mover")) == ((200, 80), (210, 300))


def test_a_crate_is_a_wall_to_a_player_who_is_shoved():
    state = hold(game(BOX, rect(40, 50, 20, 100, "ram", motion=path((300, 0), speed=300))), 60)
    assert (outcome(state), corner_of(state)) == (("lost", "crushed", "ram"), (200, 80))


# The rope


def _over_the_way(*things, **settings):
    """Return a game in which the rope lies across the crate's way, at x = 300, and the player stands behind it."""
    posts = rect(280, 280, 20, 20), rect(100, 280, 20, 20)
    played = game(BOX, *posts, *things, start=(300, 20), anchor=(300, 10), **settings)
    for point in (320, 20), (320, 320), (80, 320), (80, 100):
        push(played, point, 100)
    return played


@SPEEDS
def test_a_crate_takes_the_rope_along(speed):
    played = _over_the_way(speed=speed)
    assert push(played, (392, 100)).rope[1:3] == ((440, 80), (440, 120))


@SPEEDS
@pytest.mark.parametrize("radius", [0, 8])
def test_a_push_stops_just_short_of_pinching_the_rope(radius, speed):
    state = push(_over_the_way(rect(400, 0, 20, 200), speed=speed, radius=radius), (900, 100))
    assert (outcome(state), corner_of(state)) == (PLAYING, (359.99, 80))


@SPEEDS
def test_a_push_stops_where_the_rope_runs_out(speed):
    played = _over_the_way(speed=speed, length=900)
    state = push(played, (900, 100))
    assert outcome(state) == PLAYING
    assert 899.9 < state.rope_length <= 900
    assert corner_of(state)[0] > 260
    assert hold(played, 20, to=(900, 100)).solids == state.solids


@SPEEDS
def test_a_push_stops_before_the_rope_meets_a_cutter(speed):
    state = push(_over_the_way(rect(370, 25, 20, 20, cuts_rope=True), speed=speed), (900, 100))
    assert (outcome(state), corner_of(state)) == (PLAYING, (399.99, 80))


@SPEEDS
def test_a_crate_that_cuts_stops_short_of_the_rope(speed):
    played = game(
        replace(BOX, cuts_rope=True),
        rect(280, 280, 20, 20),
        rect(100, 280, 20, 20),
        start=(300, 20),
        anchor=(300, 10),
        speed=speed,
    )
    for point in (320, 20), (320, 320), (80, 320), (80, 100), (900, 100):
        state = push(played, point, 100)
    assert (outcome(state), corner_of(state)) == (PLAYING, (259.99, 80))


@SPEEDS
def test_a_crate_does_not_go_over_the_anchor(speed):
    played = game(BOX, start=(300, 200), anchor=(300, 100), speed=speed)
    for point in (100, 200), (100, 100), (900, 100):
        state = push(played, point, 100)
    assert outcome(state) == PLAYING
    assert corner_of(state)[0] in (259.99, 260)


@SPEEDS
def test_a_push_does_not_make_the_rope_cross(speed):
    """The crate bends the second stretch of a hairpin towards the anchor, which stands free."""
    ends = []
    for can_cross in (True, False):
        things = (
            crate(200, 40),
            rect(340, 0, 20, 10),
            rect(600, 150, 20, 20),
            rect(300, 280, 20, 20),
            rect(100, 280, 20, 20),
        )
        played = game(*things, start=(360, 180), anchor=(350, 180), speed=speed, can_cross=can_cross, origin=(0, -50))
        for point in (640, 190), (640, -20), (330, -20), (330, 320), (80, 320), (80, 60), (500, 60):
            state = push(played, point, 110)
        assert outcome(state) == PLAYING
        ends.append(corner_of(state)[0])
    assert_no_crossing([*map(units, state.rope)])
    assert ends[0] == 508
    assert ends[1] == 335  # The stretch from (375, 80) to (320, 300) runs over the anchor.


def test_a_crate_may_be_deadly_or_send_a_signal():
    state = visit(game(replace(BOX, deadly=True)), (500, 100))
    assert (outcome(state), corner_of(state)) == (("lost", "wall", "crate"), (200, 80))
    played = game(
        replace(BOX, signal="red", must_touch=True), rect(280, 280, 20, 20), start=(300, 20), anchor=(300, 10)
    )
    assert visit(played, (320, 20), (320, 320), (80, 320), (80, 100), (250, 100)).signals == ()
    state = visit(played, (260, 100))
    assert (state.signals, state.touched) == (("red",), ("crate",))


# Other rules


@pytest.mark.parametrize(
    ("thing", "status"),
    [(rw.Goal(id="it", x=400, y=100, radius=10), "won"), (rw.Orb(id="it", x=400, y=100, radius=10), "lost")],
)
def test_a_crate_stops_where_the_game_ends(thing, status):
    state = visit(game(BOX, thing), (900, 100))
    assert (state.status, state.player, corner_of(state)) == (status, (382, 100), (390, 80))


def test_a_push_ends_at_a_teleporter_and_a_crate_on_an_exit_shuts_it():
    state = visit(game(BOX, rw.Teleporter(id="t", x=400, y=100, to=(0, 300))), (900, 100))
    assert (state.player, corner_of(state)) == ((400, 400), (384, 80))
    played = game(BOX, rw.Teleporter(id="t", x=300, y=300, to=(220, -200)))
    assert visit(played, (492, 100), (300, 100), (300, 300)).player == (300, 300)


def test_a_push_goes_on_past_a_socket():
    state = visit(game(BOX, rw.Socket(id="s", x=300, y=124, length=145), anchor=(50, 100), length=260), (900, 100))
    assert (state.rope[0], state.rope_length) == ((300, 124), pytest.approx(145, abs=0.02))
    assert corner_of(state) == (pytest.approx(state.player[0] + 8), 80)


def test_a_crate_holds_a_plate_down_from_tick_0_and_no_other_switch():
    plates = [switch(220, 100, mode, mode=mode) for mode in ("hold", "latch", "toggle")]
    played = game(BOX, *plates, rect(500, 500, 20, 20, "door", open_when=["hold"]))
    assert (played.state.signals, played.state.open) == (("hold",), ("door",))
    assert hold(played, 5).signals == ("hold",)


def test_a_timed_plate_stays_on_after_the_crate_has_left_or_flown_over_it():
    played = game(
        crate(200, 80, 40, 200),
        switch(400, 250, "red", mode="hold", seconds=0.5),
        switch(600, 250, "blue", mode="hold"),
    )
    assert visit(played, (800, 100)).signals == ("blue", "red")
    assert hold(played, 30).signals == ("red",)
    assert hold(played, 1).signals == ()


def test_a_plate_that_darts_under_a_crate_is_pressed():
    plate = switch(220, 300, "red", mode="hold", motion=path((0, -280), speed=280 * 60))
    assert hold(game(BOX, plate), 1).signals == ("red",)
    area = switch(400, 300, "red", mode="hold", area=[(-5, -200), (5, -200), (5, 0), (-5, 0)])
    played = game(crate(200, 80, 40, 60), area, start=(100, 85))
    assert [visit(played, (x, 85)).signals for x in (346.99, 347, 397, 397.01)] == [(), ("red",), ("red",), ()]


def test_a_door_does_not_shut_on_a_crate_but_does_beside_one():
    things = (
        crate(200, 80, 40, 100),
        switch(100, 100, "red", mode="hold", seconds=0.1),
        rect(300, 150, 20, 100, "door", open_when=["red"]),
    )
    played = game(*things)
    visit(played, (100, 100), (311.99, 100))
    assert hold(played, 30).open == ("door",)
    assert visit(played, (312, 100), (312, 100)).open == ()


def test_a_crate_shields_from_bullets_that_are_already_on_their_way():
    turret = rw.Turret(id="turret", x=400, y=0, aim=90, period=0.2, bullet_speed=120, range=None)
    played = game(crate(200, 60, 40, 80), turret, start=(100, 130))
    hold(played, 30)
    visit(played, (372, 130))
    for _ in range(90):
        assert all(y < 60 for _, y in hold(played, 1).bullets)


def test_a_crate_blocks_sight_where_it_now_is():
    chaser = rw.Chaser(id="chaser", x=620, y=20, zone=1000, speed=1, needs_sight=True, through_walls=False)
    played = game(BOX, chaser)
    before = visit(played, (592, 100), (592, 200), (620, 200)).chasers
    assert hold(played, 30).chasers == before


def test_snapshots_and_checkpoints_keep_the_crates():
    played = game(BOX, rw.Checkpoint(id="flag", x=300, y=100))
    first = played.snapshot()
    visit(played, (300, 100), (500, 100))
    played.retry()
    assert corner_of(played.state) == (308, 80)
    played.restore(first)
    assert visit(played, (250, 100)).solids == visit(game(BOX), (250, 100)).solids
    played.retry()
    assert corner_of(played.state) == (200, 80)


def test_a_live_edit_leaves_a_pushed_crate_unless_it_changes_its_drawn_place():
    played = EditableGame(level(BOX, anchor=(50, 100)))
    played.take(Input(to=(400, 100)))
    pushed = played.snapshot()
    played.edit(level(replace(BOX, signal="red"), switch(450, 100, "blue", mode="hold"), anchor=(50, 100)))
    assert (corner_of(played.state), played.state.signals) == ((408, 80), ("blue",))
    played.edit(level(replace(BOX, y=300), anchor=(50, 100)))
    assert corner_of(played.state) == (200, 300)
    played.restore(pushed)
    assert corner_of(played.state) == (408, 80)
    played.edit(level(replace(BOX, pushable=False), anchor=(50, 100)))
    assert len(played.state.rope) == 4  # It has come back as a wall, and the rope goes round it.
    played.begin(level(BOX, anchor=(50, 100)))
    assert corner_of(played.state) == (200, 80)


@pytest.mark.parametrize("fields", [{"motion": path((9, 9))}, {"spin": spin(9)}, {"open_when": ["red"]}])
def test_a_crate_takes_no_other_way_to_move(fields):
    with pytest.raises(rw.LevelError, match=f"pushable: .* cannot have {next(iter(fields))}"):
        crate(0, 0, **fields)


def test_a_room_does_not_cut_a_crate():
    room = rw.Room(id="room", points=[(0, 0), (220, 0), (220, 500), (0, 500)])
    assert game(BOX, room).state.solids == game(BOX).state.solids


def test_a_crate_needs_the_newer_rules_and_changes_the_fingerprint():
    ours, plain = (game_data(level(each))["compiled"] for each in (BOX, replace(BOX, pushable=False)))
    assert (ours["rules"], plain["rules"]) == (3, 2)
    assert ours["fingerprint"] != plain["fingerprint"]


def test_a_conveyor_pushes_a_crate_by_way_of_the_player():
    belt = rw.Floor(id="belt", points=[(0, 0), (900, 0), (900, 200), (0, 200)], flow=(120, 0))
    assert corner_of(hold(game(BOX, belt, speed=240), 100)) == (308, 80)


@pytest.mark.parametrize("speed", [None, 13, 240])
@pytest.mark.parametrize("way", [(1, 1), (4, 3), (-3, 4), (2, 1), (12, 5)])
def test_a_crate_slides_down_a_slanted_corridor_that_is_exactly_its_width(way, speed):
    def at(along, across):
        scale = 12 // max(map(abs, way))
        return 400 + (along * way[0] - across * way[1]) * scale, 300 + (along * way[1] + across * way[0]) * scale

    def block(left, top, right, bottom, **fields):
        return polygon(at(left, top), at(right, top), at(right, bottom), at(left, bottom), **fields)

    walls = [block(x, y, x + 3, y + 1) for x in range(-3, 24, 3) for y in (-3, 2)]
    played = game(block(0, -2, 4, 2, id="crate", pushable=True), *walls, start=at(-1, 0), speed=speed)
    target = at(2 if speed == 13 else 15, 0)
    assert push(played, target).player == target
