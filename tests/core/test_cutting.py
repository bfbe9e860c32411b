"""Orbs, chasers and bullets that cut the rope."""

import json
import re
from random import Random

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._design.dead_weight import dead_weight
from ropewright._formats.exports.game_file import fingerprint
from ropewright._game.editable import EditableGame
from ropewright._game.same_play import first_difference
from ropewright._scene.primitives import Figure
from ropewright._solver.budget import Budget
from ropewright._solver.replay import replay
from support.images import quartered
from support.levels import game, game_data, hold, level, outcome, path, polygon, rect, spin, switch, visit
from support.pictures import pixels_of, shown

PLAYING, CUT = ("playing", None, None), ("lost", "cut", "blade")
ACROSS = {"anchor": (100, 500), "start": (900, 500)}  # The rope lies along y = 500.
SHORT = {"anchor": (100, 500), "start": (500, 500)}


def blade(x, y, radius=10, id="blade", **fields):
    return rw.Orb(id=id, x=x, y=y, radius=radius, **{"cuts_rope": True} | fields)


def gun(x, y, id="blade", **fields):
    return rw.Turret(id=id, x=x, y=y, **{"cuts_rope": True, "aim": 90, "period": 0.05} | fields)


def finish(played, ticks=300):
    return hold(played, ticks)


class TestAMovingActor:
    @pytest.mark.parametrize("speed", [60, 1234, 40_000])
    @pytest.mark.parametrize("radius", [0, 10])
    def test_an_orb_stops_where_it_cuts(self, speed, radius):
        state = finish(game(blade(400, 300, radius, motion=path((0, 700), speed=speed)), **ACROSS))
        assert outcome(state) == CUT
        assert state.orbs["blade"] == (400, 500 - radius)

    @pytest.mark.parametrize(("reach", "expected"), [(190, CUT), (189.99, PLAYING)])
    def test_an_orb_that_turns_back_within_a_tick(self, reach, expected):
        played = game(blade(400, 300, motion=path((0, reach), speed=22_000)), **ACROSS)
        assert outcome(hold(played, 1)) == expected

    @pytest.mark.parametrize(("y", "expected"), [(390.1, CUT), (389.9, PLAYING)])
    def test_an_orbit_that_dips_to_the_rope_within_a_tick(self, y, expected):
        assert outcome(hold(game(blade(500, y, spin=spin(3000, -100, 0)), **ACROSS), 3)) == expected

    def test_the_earlier_of_a_cut_and_a_strike_counts(self):
        def first_loss(*corners):
            return outcome(hold(game(blade(850, 400, motion=path(*corners, speed=40_000)), **ACROSS), 1))

        assert first_loss((0, 200), (50, 100)) == CUT
        assert first_loss((50, 100), (0, 200)) == ("lost", "orb", "blade")

    def test_two_orbs_count_in_their_true_order(self):
        late_corner = blade(400, 400, motion=path((0, 90), (0, 99), (-500, 99), speed=30_000))  # cuts after 90 px
        plain = rw.Orb(id="plain", x=900, y=382, motion=path((0, 600), speed=30_000))  # strikes after 100 px
        assert outcome(hold(game(plain, late_corner, **ACROSS), 1)) == CUT

    @pytest.mark.parametrize("through_walls", [True, False])
    def test_a_chaser_cuts_on_its_way(self, through_walls):
        chaser = rw.Chaser(id="blade", x=300, y=450, zone=900, cuts_rope=True, through_walls=through_walls)
        state = finish(game(chaser, **ACROSS))
        assert outcome(state) == CUT
        assert state.chasers["blade"][1] == pytest.approx(488, abs=0.01)

    @pytest.mark.parametrize("speed", [200, 50_000])
    @pytest.mark.parametrize("radius", [0, 4])
    def test_a_bullet_cuts_in_the_name_of_its_turret(self, speed, radius):
        state = finish(game(gun(400, 100, bullet_speed=speed, bullet_radius=radius), **ACROSS))
        assert outcome(state) == CUT
        assert state.bullets[0] == (400, 500 - radius)

    @pytest.mark.parametrize(("top", "expected"), [(499.98, PLAYING), (500, CUT)])
    def test_a_bullet_gets_only_as_far_as_a_wall(self, top, expected):
        played = game(gun(400, 100, bullet_speed=50_000), rect(350, top, 100, 0.02), **ACROSS)
        assert outcome(hold(played, 20)) == expected

    def test_the_body_of_a_turret_cuts_nothing(self):
        assert outcome(hold(game(gun(400, 500, range=10), **ACROSS), 20)) == PLAYING

    def test_ordinary_actors_and_levels_without_a_rope_are_as_before(self):
        moving = {"motion": path((0, 400), speed=900)}
        assert (
            outcome(finish(game(blade(400, 300, cuts_rope=False, **moving), blade(9, 9, id="far"), **ACROSS)))
            == PLAYING
        )
        cutting, plain = (game(blade(400, 300, cuts_rope=each, **moving), start=(400, 600)) for each in (True, False))
        assert finish(cutting) == finish(plain)
        assert cutting.state.cause == "orb"


class TestAWalk:
    @pytest.mark.parametrize("speed", [None, 240])
    def test_the_game_stops_where_the_rope_reaches_the_blade(self, speed):
        state = hold(game(blade(300, 400, 0), speed=speed, **SHORT), 200, to=(500, 10))
        assert (outcome(state), state.player) == (CUT, (500, 300))

    def test_a_disc_is_touched_at_its_tangent(self):
        state = visit(game(blade(350, 500, 150), anchor=(100, 500), start=(500, 100)), (500, 900))
        assert (outcome(state), state.player) == (CUT, (500, 200))

    @pytest.mark.parametrize(("y", "expected"), [(300.01, ("won", None, None)), (300, CUT), (299, CUT)])
    def test_a_goal_counts_only_before_the_cut(self, y, expected):
        played = game(blade(300, 400, 0), rw.Goal(id="goal", x=500, y=y - 18, radius=10), **SHORT)
        assert outcome(visit(played, (500, 10))) == expected

    def test_a_pickup_and_a_teleporter_count_only_before_the_cut(self):
        coins = [rw.Pickup(id=name, x=500, y=y) for name, y in (("early", 400), ("late", 200))]
        assert visit(game(blade(300, 400, 0), *coins, **SHORT), (500, 10)).pickups == ("late",)
        for y, expected in ((350, PLAYING), (250, CUT)):
            pad = rw.Teleporter(id="pad", x=500, y=y, to=(300, 0))
            assert outcome(visit(game(blade(300, 400, 0), pad, **SHORT), (500, 10))) == expected

    def test_a_solid_shields_what_is_behind_it(self):
        post = rect(290, 440, 20, 20)
        assert outcome(visit(game(post, blade(290, 400), **SHORT), (500, 10), (500, 900))) == PLAYING
        assert outcome(visit(game(post, blade(400, 400), **SHORT), (500, 10))) == CUT

    def test_a_blade_within_a_loop_is_safe_until_the_rope_unwraps(self):
        posts = [rect(x, y, 10, 10) for x, y in ((300, 300), (400, 300), (400, 400), (300, 400))]
        played = game(*posts, blade(355, 355), anchor=(100, 420), start=(500, 420))
        assert outcome(visit(played, (500, 200), (200, 200), (200, 480), (500, 480))) == PLAYING
        assert outcome(visit(played, (200, 480), (200, 200), (500, 200), (500, 420))) == PLAYING

    @pytest.mark.parametrize("radius", [0, 8])
    def test_walking_into_a_blade_is_no_cut(self, radius):
        assert outcome(visit(game(blade(700, 500), radius=radius, **SHORT), (900, 500))) == ("lost", "orb", "blade")

    def test_the_rope_is_swept_onto_a_bullet(self):
        played = game(gun(300, 400, aim=0, bullet_speed=6, period=0.5), **SHORT)
        assert outcome(hold(played, 40)) == PLAYING
        assert outcome(visit(played, (500, 10))) == CUT


def pusher(*offsets, speed, **fields):
    """A needle whose tip is at (500, 510)."""
    return polygon((500, 510), (500.5, 530), (499.5, 530), motion=path(*offsets, speed=speed, **fields))


class TestAMovingSolid:
    @pytest.mark.parametrize("speed", [120, 3000, 17_000])
    @pytest.mark.parametrize("radius", [0, 0.5])
    def test_a_thin_pusher_carries_the_rope_onto_a_small_blade(self, speed, radius):
        state = finish(game(pusher((0, -300), speed=speed), blade(300, 400, radius), **ACROSS))
        assert outcome(state) == CUT
        assert state.rope[1] == pytest.approx((500, 300 + 2.24 * radius), abs=0.03)

    @pytest.mark.parametrize(("y", "expected"), [(410, CUT), (399, PLAYING)])
    def test_the_rope_goes_over_a_blade_and_back_within_one_step(self, y, expected):
        """A needle slides along under the rope, like a pole under a tent."""
        needle = polygon((200, 400), (201, 420), (199, 420), motion=path((600, 0), speed=36_000, when=["red"]))
        things = [needle, blade(500, y, 0, when=["red"]), switch(900, 500, "red")]
        played = game(*things, anchor=(100, 500), start=(100, 100))
        visit(played, (900, 100), (900, 500))
        assert outcome(hold(played, 1)) == expected

    def test_a_pusher_goes_there_and_back_within_one_tick(self):
        assert outcome(hold(game(pusher((0, -300), speed=36_000), blade(300, 400, 0), **ACROSS), 1)) == CUT

    def test_a_pusher_passes_a_blade_that_the_rope_does_not_reach(self):
        assert outcome(finish(game(pusher((0, -110), speed=6600), blade(300, 449, 0), **ACROSS))) == PLAYING

    @pytest.mark.parametrize("speed", [60, 600, 12_000])
    def test_a_bullet_that_the_solid_meets_first_cuts_nothing(self, speed):
        drive = {"speed": speed, "mode": "gate", "when": ["red"]}
        shield = rect(390, 480, 20, 5, motion=path((0, -200), **drive))
        things = [gun(400, 450, bullet_speed=0, when=["not red"]), switch(900, 509, "red", radius=0)]
        for extra, expected in (([shield], PLAYING), ([], CUT)):
            played = game(pusher((0, -200), **drive), *things, *extra, **ACROSS)
            assert hold(played, 3).bullets == ((400, 450),)
            assert outcome(hold(played, 220, to=(900, 502))) == expected

    def test_a_bullet_that_cuts_the_rope_on_a_movers_face_is_in_the_last_state(self):
        ram = rect(350, 500, 100, 20, motion=path((0, -200), speed=600))
        state = finish(game(ram, gun(400, 403, bullet_speed=0), **ACROSS))
        assert (outcome(state), state.bullets[0]) == (CUT, (400, 403))

    @pytest.mark.parametrize("speed", [90, 5000])
    @pytest.mark.parametrize(("y", "expected"), [(450.1, CUT), (449.8, PLAYING)])
    def test_a_spinner_lifts_the_rope(self, speed, y, expected):
        arm = polygon((500, 550), (500, 551), (400, 550), spin=rw.Spin(speed=speed, pivot=(50, -0.5)))
        assert outcome(hold(game(arm, blade(500, y, 0), **ACROSS), 70)) == expected

    @pytest.mark.parametrize("speed", [120, 6000])
    def test_a_player_who_is_drawn_back_takes_the_rope_along(self, speed):
        def outcome_with(x, y):
            return outcome(hold(game(pusher((0, -210), speed=speed), blade(x, y, 1), length=800, **ACROSS), 120))

        assert outcome_with(700, 420) == CUT
        assert outcome_with(700, 380) == PLAYING


class TestADoor:
    def opened(self, *things, walk=((500, 200), (900, 500))):
        """Lead the rope over a door, and then open it."""
        door = rect(490, 300, 20, 190, "door", open_when=["red"])
        played = game(door, switch(900, 600, "red"), *things, anchor=(100, 500), start=(100, 200))
        assert outcome(visit(played, *walk)) == PLAYING
        return outcome(visit(played, (900, 600), (900, 600)))

    @pytest.mark.parametrize("radius", [0, 10])
    def test_the_rope_tightens_over_a_blade(self, radius):
        assert self.opened(blade(500, 400, radius)) == CUT
        assert self.opened(blade(500, 700, radius)) == PLAYING

    def test_a_post_catches_the_rope_first(self):
        assert self.opened(rect(495, 350, 10, 10), blade(500, 400)) == PLAYING

    def test_two_strands_that_go_opposite_ways_both_cut(self):
        door, post = rect(490, 300, 20, 190, "door", open_when=["red"]), rect(800, 490, 10, 10)
        played = game(door, post, switch(100, 450, "red"), blade(500, 400), anchor=(100, 500), start=(100, 200))
        assert outcome(visit(played, (900, 200), (900, 600), (700, 600), (700, 200), (100, 200), (100, 450))) == PLAYING
        assert outcome(hold(played, 1)) == CUT

    @pytest.mark.parametrize(("place", "expected"), [((620, 520), CUT), ((560, 480), PLAYING)])
    def test_a_zigzag_straightens_without_swinging_out(self, place, expected):
        doors = [rect(390, 200, 20, 250, open_when=["red"]), rect(590, 400, 20, 300, open_when=["red"])]
        orb = blade(*place, 0, when=["red"])
        played = game(*doors, switch(900, 500, "red"), orb, anchor=(100, 500), start=(100, 100))
        visit(played, (500, 100), (500, 800), (900, 800), (900, 500))
        assert outcome(hold(played, 2)) == expected


class TestARopeThatIsLaid:
    def test_a_blade_on_the_first_rope_cuts_in_the_first_tick(self):
        played = game(blade(400, 510), **ACROSS)
        assert outcome(played.state) == PLAYING
        assert (outcome(visit(played, (900, 100))), played.state.player) == (CUT, (900, 500))

    def test_a_jump_sweeps_nothing(self):
        pad = rw.Teleporter(id="pad", x=600, y=500, to=(-500, -400))
        assert outcome(visit(game(pad, blade(200, 400), **SHORT), (600, 500))) == PLAYING

    def test_a_blade_is_harmless_until_it_is_switched_on(self):
        played = game(blade(300, 400, when=["red"]), switch(500, 300, "red"), **SHORT)
        assert outcome(visit(played, (560, 10), (560, 300), (500, 300))) == PLAYING
        assert outcome(visit(played, (500, 900))) == CUT
        assert played.state.player == (500, 300)

    def test_a_live_edit_cuts_only_where_the_rope_lies(self):
        scene = level(blade(400, 300), **ACROSS)
        for y, expected in ((700, PLAYING), (505, CUT)):
            played = EditableGame(scene)
            played.step()
            played.edit(level(blade(400, y), **ACROSS))
            assert outcome(hold(played, 1)) == expected

    def test_a_live_edit_arms_and_disarms_bullets_in_flight(self):
        for before, after, expected in ((False, True, CUT), (True, False, PLAYING)):
            played = EditableGame(level(gun(400, 300, cuts_rope=before), **ACROSS))
            hold(played, 30)
            played.edit(level(gun(400, 300, cuts_rope=after), **ACROSS))
            assert outcome(hold(played, 60)) == expected


def test_an_invulnerable_player_is_told_of_the_cut_and_goes_on():
    played = EditableGame(level(blade(300, 400), **SHORT))
    assert played.take(rw.Input(to=(500, 10)), invulnerable=True)[:2] == ("cut", "blade")
    assert (outcome(played.state), played.state.player) == (PLAYING, (500, 10))


def test_a_snapshot_brings_back_the_rope_that_blades_see():
    played = game(rect(290, 440, 20, 20), blade(400, 600, motion=path((0, -100), speed=600)), **SHORT)
    start = played.snapshot()
    visit(played, (500, 10))
    assert outcome(hold(played, 30)) == PLAYING
    played.restore(start)
    assert outcome(hold(played, 30)) == CUT


@pytest.mark.parametrize("actor", [blade(9, 9), gun(9, 9), rw.Chaser(id="blade", x=9, y=9, zone=5, cuts_rope=True)])
def test_the_flag_is_part_of_the_level(actor, tmp_path):
    plain = replace(actor, cuts_rope=False)
    scene, ordinary = level(actor, **ACROSS), level(plain, **ACROSS)
    rw.save_level(scene, file := tmp_path / "a.level.json")
    assert (json.loads(file.read_text())["version"], rw.load_level(file)) == (3, scene)
    assert [game_data(each)["compiled"]["rules"] for each in (scene, ordinary)] == [3, 2]
    assert fingerprint(scene) != fingerprint(ordinary)
    assert first_difference([actor], [plain])


def test_every_export_holds_the_flag(tmp_path):
    made = level(
        blade(300, 300), gun(400, 100, id="gun"), rw.Chaser(id="c", x=9, y=9, zone=5, cuts_rope=True), **ACROSS
    )
    for ending in ("game.json", "tmx", "tmj", "tscn"):
        rw.export_level(made, file := tmp_path / f"a.{ending}")
        assert len(re.findall(r"cuts_rope[^,;]{0,60}true", file.read_text(), re.DOTALL)) >= 3
    assert rw.import_level(tmp_path / "a.tmx") == rw.import_level(tmp_path / "a.tmj") == (made, [])


@pytest.mark.parametrize(
    ("thing", "message"),
    [
        ({"type": "orb", "cuts_rope": "yes"}, r'"saw".*cuts_rope'),
        ({"type": "pickup", "cuts_rope": True}, r'saw has "cuts_rope", a rule that does not apply'),
    ],
)
def test_a_bad_flag_is_refused_with_its_place(tmp_path, thing, message):
    things = [{"id": "saw", "x": 1, "y": 1} | thing]
    head = {"format": "ropewright-level", "version": 3, "size": [99, 99]}
    (file := tmp_path / "a.rope.json").write_text(json.dumps(head | {"objects": things}))
    with pytest.raises(rw.LevelError, match=message):
        rw.load_level(file)


def test_an_instance_can_arm_its_parts(tmp_path):
    rw.save_level(
        rw.Level(size=(99, 99), prefab=True, objects=[blade(0, 0, cuts_rope=False)]), tmp_path / "p.rope.json"
    )
    for overrides, expected in (({}, PLAYING), ({"blade": {"cuts_rope": True}}, ("lost", "cut", "i/blade"))):
        instance = rw.Instance(id="i", prefab="p.rope.json", x=300, y=400, angle=90, flip=True, overrides=overrides)
        rw.save_level(level(instance, **SHORT), file := tmp_path / "a.rope.json")
        assert outcome(visit(rw.Game(rw.load_level(file)), (500, 10))) == expected


def test_a_new_rope_from_a_socket_counts_only_where_it_lies():
    socket = rw.Socket(id="socket", x=600, y=500, radius=40)
    assert outcome(visit(game(socket, blade(300, 400), **SHORT), (560, 500), (560, 10))) == PLAYING
    assert outcome(visit(game(socket, blade(590, 500, 2), **SHORT), (560, 500))) == CUT


def test_a_crate_is_not_pushed_so_far_that_the_rope_is_cut():
    things = [rect(480, 520, 40, 40, "crate", pushable=True), rect(790, 500, 20, 20), blade(290, 450, 0)]
    played = game(*things, anchor=(100, 500), start=(700, 490))
    state = visit(played, (900, 490), (900, 600), (500, 600), (500, 100))
    assert outcome(state) == PLAYING
    assert state.solids["crate"][0] == pytest.approx((480, 400), abs=0.03)


class TestProblems:
    def codes(self, *things, **settings):
        return [each.code for each in rw.check_level(level(*things, rw.Goal(id="goal", x=950, y=950), **settings))]

    @pytest.mark.parametrize("actor", [blade(9, 9), gun(9, 9)])
    def test_there_is_no_rope_to_cut(self, actor):
        assert (self.codes(actor), self.codes(actor, **ACROSS)) == (["no-rope"], [])

    @pytest.mark.parametrize(
        ("thing", "is_cut"),
        [
            (blade(400, 510), True),
            (blade(400, 510.01), False),
            (blade(400, 510, cuts_rope=False), False),
            (blade(400, 500, when=["red"]), False),
            (blade(400, 500, when=["not red"]), True),
            (blade(400, 400, motion=path((0, 100), phase=0.5)), True),
            (blade(400, 500, motion=path((0, 100), phase=0.5)), False),
            (rw.Chaser(id="blade", x=400, y=490, zone=5, cuts_rope=True), True),
            (gun(400, 500), False),
            (rect(400, 500, 9, 9, "blade", cuts_rope=True), True),
        ],
    )
    def test_a_warning_of_a_cut_at_the_start_is_true(self, thing, is_cut):
        assert ("cut-at-start" in self.codes(thing, **ACROSS)) == is_cut
        assert outcome(hold(game(thing, **ACROSS), 1)) == (CUT if is_cut else PLAYING)


class TestThePicture:
    @pytest.mark.parametrize(
        "actor", [blade(50, 50), gun(50, 50), rw.Chaser(id="blade", x=50, y=50, zone=0, cuts_rope=True)]
    )
    @pytest.mark.parametrize("sprite", ["", "a.png"])
    def test_teeth_stand_out_whatever_the_colour_or_sprite(self, tmp_path, actor, sprite):
        quartered(32, 32).save(tmp_path / "a.png")
        shapes = []
        for cuts in (True, False):
            made = level(
                replace(actor, cuts_rope=cuts, sprite=sprite, color="#9b35d1"), size=(200, 200), anchor=(150, 150)
            )
            rw.save_level(made, file := tmp_path / "a.rope.json")
            pixels = pixels_of(rw.load_level(file))
            shapes.append((pixels != pixels[5, 190]).any(axis=2))
        assert (shapes[0] & ~shapes[1]).sum() > 40

    def test_only_cutting_bullets_have_teeth_and_a_cross_marks_the_cut(self):
        made = level(gun(400, 300, period=0.5), gun(50, 300, id="plain", cuts_rope=False, period=0.5), **ACROSS)
        run = [rw.Input(ticks=200)]
        state = hold(rw.Game(made), 200)
        places = [(figure.centre[0] / 100, figure.centre[1] / 100) for figure in shown(Figure, made, run)]
        assert [x for x, y in state.bullets if (x, y) in places] == [400, 400]
        assert places[-1] == (400, 500)


class TestTheSolver:
    @pytest.mark.parametrize("seed", range(6))
    def test_it_wins_a_level_that_a_known_walk_wins(self, seed):
        rng, walk = Random(seed), [rw.Input(to=point, ticks=90) for point in ((300, 150), (500, 300))]
        things = [rect(290, 200, 20, 20), rw.Goal(id="goal", x=500, y=300)]
        frame = {"anchor": (100, 300), "start": (100, 300), "speed": 240, "size": (600, 500)}
        for number in range(12):
            motion = rng.choice([None, path((0, rng.randint(20, 90)))])
            orb = blade(rng.randint(150, 450), rng.randint(100, 400), id=f"b{number}", motion=motion)
            list((played := game(*things, orb, **frame)).play(walk))
            things += [orb] if played.status == "won" and len(things) < 5 else []
        made = level(*things, **frame)
        solution, played = rw.solve(made, budget=20), rw.Game(made)
        list(played.play(solution.run))
        assert (len(things), solution.verdict, played.status) == (5, "solved", "won")

    def test_a_distant_blade_is_no_dead_weight(self):
        things = [rw.Goal(id="goal", x=500, y=500), blade(300, 100), blade(300, 900, id="plain", cuts_rope=False)]
        made = level(*things, anchor=(100, 500), start=(100, 500), speed=240)
        findings = dead_weight(made, [replay(made, rw.solve(made).run)], (), Budget(20, None))
        assert [finding.objects for finding in findings] == [("plain",)]
