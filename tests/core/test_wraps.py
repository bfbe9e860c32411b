"""Solids that the rope must avoid, and solids whose touch counts only with some turn."""

import math
import random

import pytest
import shapely
from hypothesis import settings
from msgspec.structs import replace

import ropewright as rw
from ropewright._formats.exports.game_file import fingerprint
from ropewright._game.editable import EditableGame
from ropewright._sim.rope import winding
from support.levels import game, game_data, hold, level, path, polygon, rect, spin, switch, visit
from support.referee import Referee, is_on, touch_counts, units
from support.scenes import SHAPES, is_playable

LAP = (600, 300), (600, 600), (300, 600), (300, 300)  # clockwise round the post
each_seed = pytest.mark.parametrize("seed", range(settings().max_examples // 5))


def post(way="either", degrees=0, **fields):
    return rect(400, 400, 100, 100, "post", wrap=rw.Wrap(way=way, degrees=degrees), **{"must_touch": True} | fields)


def tied(*things, **fields):
    """The rope arrives level with the post's top, so that a player level with a face makes whole right angles."""
    return game(*things, **{"anchor": (100, 400), "start": (150, 300)} | fields)


def goal(x, y, radius=16):
    return rw.Goal(id="goal", x=x, y=y, radius=radius)


class TestTheSum:
    @pytest.mark.parametrize("is_mirrored", [False, True])
    @pytest.mark.parametrize(
        ("degrees", "walk", "short_of_it"),
        [
            (45, [LAP[0], (600, 500)], (600, 499.99)),
            (90, [*LAP[:2], (500, 700)], (500.01, 700)),
            (180, [*LAP[:3], (200, 500)], (200, 500.01)),
            (360, [*LAP, LAP[0], (700, 400)], (700, 399.99)),
            (720, [*LAP, *LAP, LAP[0], (700, 400)], (700, 399.99)),
        ],
    )
    def test_it_counts_at_the_very_number(self, degrees, walk, short_of_it, is_mirrored):
        def mirrored(point):
            return point[0], 900 - point[1] if is_mirrored else point[1]

        way, other = ("anticlockwise", "clockwise") if is_mirrored else ("clockwise", "anticlockwise")
        for asked, touched in ((way, ("post",)), ("either", ("post",)), (other, ())):
            played = tied(post(asked, degrees), anchor=mirrored((100, 400)), start=mirrored((150, 300)))
            assert visit(played, *map(mirrored, walk)).touched == touched
            assert visit(played, mirrored(short_of_it)).touched == ()

    @pytest.mark.parametrize(("way", "touched"), [("either", ("post",)), ("clockwise", ()), ("anticlockwise", ())])
    def test_a_graze_has_no_way(self, way, touched):
        assert visit(tied(post(way)), (700, 300), (700, 400)).touched == touched

    def test_separate_visits_add_up_with_their_signs(self):
        """The rope turns 90° clockwise on the post, goes round a peg, and comes back to turn either way."""
        there_and_back = *LAP[:2], (600, 800), (470, 800), (470, 600)
        peg = rect(490, 700, 10, 10)
        for degrees, further, touched in [
            (90, [], ("post",)),
            (100, [(300, 600), (300, 300), (450, 300)], ("post",)),
            (90, [(600, 600), (600, 300), (450, 300)], ()),
        ]:
            assert visit(tied(post("clockwise", degrees), peg), *there_and_back, *further).touched == touched

    def test_the_pieces_of_a_solid_add_up(self):
        cut = rw.Corridor(id="cut", points=[(450, 380), (450, 520)], width=10)
        played = tied(post("clockwise", 270), cut)
        assert len(played.state.solids) == 2
        assert visit(played, *LAP[:3], (300, 450)).touched == ()
        assert visit(played, (300, 300), (400, 300)).touched == ("post",)

    def test_a_shared_corner_belongs_to_the_solid_inside_the_bend(self):
        """Two triangles make the post. The upper has one of the rope's bends to itself, and shares the other."""
        for degrees, signals in ((90, ("lower", "upper")), (91, ("upper",))):
            fields = {"wrap": rw.Wrap(degrees=degrees)}
            upper = polygon((400, 400), (500, 400), (500, 500), signal="upper", **fields)
            lower = polygon((400, 400), (500, 500), (400, 500), signal="lower", **fields)
            assert visit(tied(upper, lower), *LAP[:3], (200, 500)).signals == signals

    def test_an_open_door_counts_for_nothing(self):
        played = tied(post("clockwise", 45, signal="wound", open_when=["a"]), switch(300, 600, "a"))
        assert visit(played, *LAP[:2]).signals == ("wound",)
        assert visit(played, LAP[2], LAP[2]).signals == ("a",)

    def test_order_follows_the_counted_touch(self):
        played = tied(post("clockwise", 135, order=1), rect(470, 700, 10, 10, "peg", order=2))
        state = visit(played, *LAP[:2], (600, 800), (300, 800))
        assert (state.touched, state.out_of_order) == (("peg",), ("peg",))
        state = visit(played, (300, 300), (600, 300))
        assert (state.touched, state.out_of_order) == (("post", "peg"), ())

    def test_a_crate_keeps_its_wrap_as_it_is_pushed(self):
        played = tied(post("clockwise", 90, pushable=True))
        state = visit(played, *LAP[:2], (450, 600), (450, 480))
        assert (state.solids["post"][0][1] < 400, state.touched) == (True, ("post",))
        assert visit(played, (450, 600), (700, 600)).touched == ()

    def test_a_rope_that_is_tied_anew_has_no_turns(self):
        played = tied(post("clockwise", 90), rw.Socket(id="socket", x=200, y=600))
        assert visit(played, *LAP[:3]).touched == ("post",)
        assert visit(played, (200, 600)).touched == ()

    def test_a_cutter_cuts_at_a_plain_touch(self):
        assert visit(tied(post("anticlockwise", 720, cuts_rope=True)), *LAP[:2]).cause == "cut"

    def test_a_long_rope_is_measured_only_where_it_changed(self, monkeypatch):
        played, looks, real = tied(post("clockwise", 9000, signal="wound")), [], winding.holds_bend
        assert visit(played, *LAP * 26).signals == ("wound",)
        monkeypatch.setattr(winding, "holds_bend", lambda *given: looks.append(1) or real(*given))
        played.step(to=(310, 300))
        assert 0 < len(looks) <= 2


class TestTheGoal:
    def test_none_counts_while_the_rope_is_on_a_must_avoid_solid(self):
        played = tied(rect(400, 400, 100, 100, "post", must_avoid=True), goal(700, 600))
        state = visit(played, LAP[0], (700, 600))
        assert (state.status, state.forbidden) == ("playing", ("post",))

    def test_a_must_avoid_solid_asks_nothing_without_a_rope(self):
        assert visit(game(rect(400, 400, 9, 9, must_avoid=True), goal(700, 100)), (900, 100)).status == "won"

    def test_the_win_comes_as_the_rope_leaves_in_mid_leg(self):
        """The rope is on the post as the player enters the goal, and on the other as they leave it."""
        things = rect(400, 400, 100, 100, must_avoid=True), rect(400, 380, 100, 10, must_avoid=True), goal(700, 400, 90)
        played = game(*things, anchor=(100, 400), start=(100, 395), radius=2)
        assert visit(played, (520, 395), (520, 600), (700, 600)).status == "playing"
        state = visit(played, (700, 100))
        assert (state.status, state.player, state.forbidden) == ("won", (700, 399.99), ())

    def test_the_win_comes_as_the_wrap_is_reached_in_mid_leg(self):
        played = tied(post("clockwise", 90), goal(510, 700, 60))
        state = visit(played, LAP[0], (900, 700), (100, 700))
        assert (state.status, state.player) == ("won", (500, 700))

    @pytest.mark.parametrize("way", [(1, 0), (4, 3)])
    @pytest.mark.parametrize(
        "fields", [{"must_avoid": True}, {"must_touch": True, "wrap": rw.Wrap(way="clockwise")}], ids=str
    )
    def test_rounding_does_not_change_a_graze_that_lasts(self, way, fields):
        def along(steps):
            return 100 + way[0] * steps, 100 + way[1] * steps

        x, y = along(40)
        spike = polygon((x, y), (x + 5, y + 30), (x - 5, y + 30), **fields)
        played = game(spike, goal(*along(120), 7.77), anchor=along(0), start=along(70), radius=0)
        assert visit(played, along(200)).status == "playing"

    def test_a_graze_that_becomes_a_bend_opens_no_goal(self):
        things = rect(400, 400, 100, 100, must_avoid=True), goal(700, 300)
        played = game(*things, anchor=(300, 700), start=(700, 300), radius=0)
        assert visit(played, (700, 300), (700, 100)).status == "playing"

    def test_a_point_that_slides_along_a_must_avoid_face_wins_only_beyond_it(self):
        things = rect(400, 400, 100, 100, must_avoid=True), goal(480, 400, 33.33)
        state = visit(game(*things, anchor=(450, 100), start=(410, 400), radius=0), (900, 400))
        assert state.status == "won"
        assert 500 <= state.player[0] <= 500.05


class TestMachines:
    def test_a_belt_turns_a_gear_and_holds_a_door_open(self):
        wrap, turning = rw.Wrap(degrees=90), spin(120, when=["belt"])
        gear = rw.Pillar(id="gear", x=450, y=450, radius=40, sides=12, signal="belt", wrap=wrap, spin=turning)
        played = tied(gear, rect(800, 0, 20, 100, "door", open_when=["belt"]))
        drawn = played.state.solids["gear"]
        state = visit(played, LAP[0], *[(700, 600)] * 9)
        assert (state.solids["gear"], state.open) == (drawn, ())
        state = visit(played, (600, 700), *[LAP[2]] * 7)
        assert (state.solids["gear"] != drawn, state.open) == (True, ("door",))
        assert all(hold(played, 1).open == ("door",) for _ in range(90))
        state = visit(played, (600, 700), *[(700, 600)] * 2)
        assert (hold(played, 5).solids["gear"], state.open) == (state.solids["gear"], ())

    def test_a_winch_raises_a_gate_while_it_is_wound_twice(self):
        gate = rect(800, 200, 20, 100, "gate", motion=path((0, -100), speed=600, mode="gate", when=["winch"]))
        played = tied(post("clockwise", 720, must_touch=False, signal="winch"), gate)
        assert visit(played, *LAP * 2, LAP[0], LAP[0]).solids["gate"][0] == (800, 200)
        assert hold(played, 12, to=LAP[1]).solids["gate"][0] == (800, 100)
        assert hold(played, 12, to=LAP[0]).solids["gate"][0] == (800, 200)


class TestInTheEditor:
    def test_live_edits_and_going_back(self):
        def scene(thing):
            return level(thing, anchor=(100, 400), start=(150, 300))

        played = EditableGame(scene(post("clockwise", 90, signal="a")))
        visit(played, *LAP[:3])
        wound = played.snapshot()
        for thing, signals, forbidden in [
            (post("anticlockwise", 90, signal="a"), (), ()),
            (post("either", 170, signal="a"), (), ()),
            (replace(post("either", 170, signal="a"), height=190), ("a",), ()),
            (rect(400, 400, 100, 100, "post", must_avoid=True), (), ("post",)),
        ]:
            played.edit(scene(thing))
            assert (played.brief_state.signals, played.brief_state.forbidden) == (signals, forbidden)
        played.restore(wound)
        assert (played.state.touched, played.state.forbidden) == (("post",), ())


class TestFiles:
    VARIANTS = (
        {"must_avoid": True},
        {"wrap": rw.Wrap(degrees=90)},
        {"wrap": rw.Wrap(degrees=90.5)},
        {"wrap": rw.Wrap(way="clockwise", degrees=90)},
        {"wrap": rw.Wrap(way="anticlockwise", degrees=90)},
    )

    def scene(self, **fields):
        return level(rect(400, 400, 100, 100, "post", signal="a", **fields), anchor=(100, 400))

    def test_each_field_counts_for_the_fingerprint_and_the_versions(self):
        assert len({fingerprint(self.scene(**fields)) for fields in ({}, *self.VARIANTS)}) == 6
        for fields in ({}, *self.VARIANTS):
            data = game_data(self.scene(**fields))
            assert (data["version"], data["compiled"]["rules"]) == ((3, 3) if fields else (2, 2))
            assert {"wrap", "must_avoid"} & set(data["objects"][-1]) == set(fields)

    @pytest.mark.parametrize("ending", ["rope.json", "game.json", "tmx", "tmj"])
    def test_round_trips(self, tmp_path, ending):
        for fields in (*self.VARIANTS, {"wrap": rw.Wrap()}):
            rw.export_level(made := self.scene(**fields), file := tmp_path / f"{len(str(fields))}.{ending}")
            assert (rw.load_level(file) if "json" in ending else rw.import_level(file)[0]) == made
            file.unlink()

    @pytest.mark.parametrize(
        ("wrap", "said"),
        [
            ('{"way": "left"}', 'wrap.*way: must be "either" or "clockwise" or "anticlockwise", not "left"'),
            ('{"degrees": -1}', "wrap.*degrees: must be from 0 to 36000"),
            ("180", "wrap: must be"),
        ],
    )
    def test_a_bad_wrap_is_refused_with_its_place(self, tmp_path, wrap, said):
        thing = f'{{"type": "pillar", "id": "p", "x": 1, "y": 1, "radius": 5, "wrap": {wrap}}}'
        (file := tmp_path / "a.rope.json").write_text(
            f'{{"format": "ropewright-level", "version": 3, "size": [99, 99], "objects": [{thing}]}}'
        )
        with pytest.raises(rw.LevelError, match=f'"p".*{said}'):
            rw.load_level(file)


def any_rules(dice, number):
    wrap = rw.Wrap(
        way=dice.choice(["either", "clockwise", "anticlockwise"]), degrees=dice.choice([0, 0, 20, 45, 90, 135, 180])
    )
    return dice.choice([{"must_avoid": True}, {"must_touch": True, "wrap": wrap, "signal": f"s{number}"}])


def crowd(dice, fields, **frame):
    anchor, things = (dice.randint(0, 9) * 10, dice.randint(0, 9) * 10), []
    frame = {"anchor": anchor, "start": anchor, "origin": (-60, -60), "size": (220, 220)} | frame
    for number, own in enumerate(fields):
        x, y, flip = dice.randint(1, 8) * 10, dice.randint(1, 8) * 10, dice.choice([1, -1])
        thing = polygon(*((x + flip * u * 10, y + v * 10) for u, v in dice.choice(SHAPES)), id=f"s{number}", **own)
        if is_playable(level(*things, thing, **frame)):
            things.append(thing)
    return level(*things, **frame)


def verdict(made, rope, shapes):
    """The solids whose touch counts, and the must-avoid ones that the rope is on, by the referee."""
    solids = [thing for thing in made.objects if thing.id in shapes]
    return (
        tuple(each.id for each in solids if each.must_touch and touch_counts(rope, shapes[each.id], each.wrap)),
        tuple(each.id for each in solids if each.must_avoid and is_on(rope, shapes[each.id])),
    )


@each_seed
def test_the_referee_agrees_among_spinners_movers_and_doors(seed):
    dice = random.Random(seed)
    others = [{}, {}, {"spin": spin(dice.choice([-90, 60]))}, {"motion": path((30, 0))}, {"open_when": ["s0"]}]
    fields = [any_rules(dice, number) | (dice.choice(others) if number else {}) for number in range(6)]
    made = crowd(dice, fields, radius=dice.choice([0, 2]), speed=240, can_cross=dice.random() < 0.7)
    referee, bearing, way = Referee(rw.Game(made)), dice.uniform(0, 7), dice.choice([1, -1])
    for tick in range(240):
        if tick % 15 == 0:
            bearing += way * dice.uniform(-0.5, 1.8)
            target = [50 + round(part(bearing) * dice.uniform(3, 7)) * 10 for part in (math.cos, math.sin)]
        referee.rope = None  # Other tests check that it keeps its sides.
        state = referee.step(to=target)
        if state.status != "playing":
            break
        assert (state.touched, state.forbidden) == verdict(made, referee.rope, referee.shapes)
        assert state.signals == state.touched


@each_seed
def test_one_fast_leg_wins_where_the_referee_first_allows_it(seed):
    """Each leg is also walked in a level without the goal, in steps that lie exactly on its line."""
    dice, steps = random.Random(seed), 250
    fields = [any_rules(dice, number) for number in range(dice.randint(1, 3))] + [{}, {}]
    made = crowd(dice, fields, radius=dice.choice([0, 0, 1]))
    slow, wanted = rw.Game(made), tuple(thing.id for thing in made.objects if getattr(thing, "must_touch", False))
    shapes = {name: shapely.Polygon(map(units, points)) for name, points in slow.state.solids.items()}

    def allows(state):
        return verdict(made, [*map(units, state.rope)], shapes) == (wanted, ())

    for _ in range(12):
        start, end = slow.state.player, (dice.randint(-1, 11) * 10, dice.randint(-1, 11) * 10)
        line, before = shapely.LineString([units(start), units(end)]), slow.snapshot()
        if start == end or visit(slow, end).player != end or slow.restore(before):
            slow.restore(before)
            continue
        walk = [[a + (b - a) * step / steps for a, b in zip(start, end, strict=True)] for step in range(steps + 1)]
        states = [visit(slow, point) for point in walk]
        if any(line.distance(shapely.Point(units(each.player))) > 1e-6 for each in states) or states[-1].player != end:
            slow.restore(before)
            continue
        slow_end, fast = slow.snapshot(), EditableGame(made)
        fast.simulation.restore(before._saved)
        fast.edit(replace(made, objects=(*made.objects, goal(50, 50, 300))))
        won = visit(fast, end)
        first = next((state.player for state in states if allows(state)), None)
        if won.status == "won":
            assert allows(won)
            assert first is None or math.dist(won.player, first) <= math.dist(start, end) / steps + 0.06
        assert (won.status == "won") == (first is not None)
        slow.restore(slow_end)
