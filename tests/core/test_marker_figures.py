"""The rules of markers that have an area, a path or a spin."""

import json
import random

import pytest
import shapely
from msgspec.structs import replace

import ropewright as rw
from ropewright._drawing.game import stage_of
from ropewright._drawing.look import Look
from ropewright._formats.exports.game_file import fingerprint
from ropewright._formats.exports.level_hashes import blind_hash
from ropewright._game.editable import EditableGame
from ropewright._game.same_play import first_difference
from ropewright._model.assets import Assets
from ropewright._model.level import with_assets
from ropewright._scene.moment import Placement, placed
from ropewright._scene.scene import Scene
from support.levels import game, game_data, hold, level, outcome, path, rect, spin, switch, visit
from support.markers import U_SHAPE, box, gap_in_tick, random_figure, random_roaming, shape_at, showcase

SWEEP = path((0, 400), speed=24_000, mode="gate")  # From y = 0 it passes the start a quarter into the first tick.
KINDS = [
    (rw.Goal, {}),
    (rw.Pickup, {}),
    (rw.Checkpoint, {}),
    (rw.Switch, {"signal": "red"}),
    (rw.Teleporter, {"to": (50, 0)}),
    (rw.Turret, {"range": 1}),
    (rw.Receiver, {"wants": "cell"}),
]


class TestAnArea:
    @pytest.mark.parametrize("radius", [0, 8])
    def test_stops_a_cursor_at_its_edge_and_replaces_the_disc(self, radius):
        goal = rw.Goal(id="g", x=300, y=100, radius=250, area=((200, -90), (201, -90), (201, 90), (200, 90)))
        played = game(goal, radius=radius)
        assert visit(played, (499.99 - radius, 100)).status == "playing"
        assert (visit(played, (900, 100)).status, played.state.player) == ("won", (500 - radius, 100))

    def test_is_touched_from_inside_but_not_in_its_hollow(self):
        assert hold(game(rw.Goal(id="g", x=100, y=100, area=box(900, 900))), 1).status == "won"
        assert hold(game(rw.Goal(id="g", x=100, y=100, area=U_SHAPE)), 1).status == "playing"

    @pytest.mark.parametrize(("pickup_at", "won_at"), [(330, 432), (470, 452), (510, 522), (563, 545), (600, 900)])
    def test_wins_in_the_first_arm_that_the_player_is_on_once_the_goal_counts(self, pickup_at, won_at):
        things = rw.Goal(id="g", x=500, y=100, area=U_SHAPE), rw.Pickup(id="p", x=pickup_at, y=100)
        state = visit(game(*things), (900, 100))
        assert state.player[0] == won_at

    def test_lets_a_checkpoint_span_a_passage(self):
        played = game(rw.Checkpoint(id="c", x=300, y=500, area=box(2, 1000)))
        assert visit(played, (900, 20)).checkpoint == "c"

    def test_is_one_touch_of_a_toggle_however_the_player_moves_on_it(self):
        played = game(switch(300, 100, "red", mode="toggle", area=U_SHAPE))
        assert visit(played, (255, 100), (255, 130), (345, 130), (345, 100)).signals == ("red",)
        assert visit(played, (300, 90), (255, 90)).signals == ()

    def test_turns_with_a_spin(self):
        played = game(rw.Goal(id="g", x=100, y=200, area=box(300, 4), spin=spin(60)), radius=0)
        assert hold(played, 88).status == "playing"
        assert hold(played, 1).status == "won"

    @pytest.mark.parametrize(
        ("area", "cause"),
        [
            ([], "at least 3 points"),
            ([[0, 0], [5, 5], [9, 9]], "encloses nothing"),
            ([[0, 0], [0, 0], [0, 0]], "encloses nothing"),
            ([[0, 0], [9, 9], [9, 0], [0, 5]], "crosses or touches itself"),
            ([[0, 0], [9, 9], [9, "x"]], "point 3"),
            (5, "must be a list"),
        ],
    )
    def test_that_is_no_polygon_is_refused_with_its_place_and_cause(self, tmp_path, area, cause):
        rw.save_level(level(rw.Goal(id="home", x=0, y=0, area=box(9, 9))), file := tmp_path / "a.rope.json")
        stored = json.loads(file.read_text())
        stored["objects"][-1]["area"] = area
        file.write_text(json.dumps(stored))
        with pytest.raises(rw.LevelError, match=f"home.*area: .*{cause}"):
            rw.load_level(file)


class TestAMarkerThatMoves:
    @pytest.mark.parametrize(("kind", "fields"), KINDS)
    def test_is_where_an_orb_would_be(self, kind, fields):
        moves = {"motion": path((90, 0), (90, 70), speed=333, ease=True, pause=0.1, phase=0.2), "spin": spin(200, 30)}
        played = game(kind(id="it", x=500, y=500, **fields, **moves), rw.Orb(id="orb", x=500, y=500, **moves))
        for _ in range(70):
            assert played.state.markers == {"it": played.state.orbs["orb"]}
            played.step()

    def test_wins_where_it_meets_a_player_who_stands_still(self):
        state = hold(game(rw.Goal(id="g", x=100, y=0, motion=SWEEP)), 1)
        assert (state.status, state.player, state.markers) == ("won", (100, 100), {"g": (100, 72)})

    @pytest.mark.parametrize(("y", "status"), [(10, "won"), (-60, "playing")])
    def test_counts_in_its_order_with_the_others(self, y, status):
        things = rw.Goal(id="g", x=100, y=0, motion=SWEEP), rw.Pickup(id="p", x=100, y=y, motion=SWEEP)
        state = hold(game(*things), 1)
        assert (state.status, state.pickups) == (status, ())

    @pytest.mark.parametrize(("y", "expected"), [(0, ("lost", "orb", "orb")), (-0.01, ("won", None, None))])
    def test_loses_a_tie_with_an_orb(self, y, expected):
        bent = path((0, 300), (500, 300), speed=24_000, mode="gate")
        things = rw.Goal(id="g", x=100, y=0, motion=SWEEP), rw.Orb(id="orb", x=100, y=y, radius=20, motion=bent)
        assert outcome(hold(game(*things), 1)) == expected

    def test_flips_a_toggle_at_each_pass(self):
        played = game(switch(100, 0, "red", mode="toggle", motion=path((0, 400), speed=24_000)))
        assert [hold(played, 1).signals for _ in range(3)] == [("red",), (), ("red",)]

    @pytest.mark.parametrize("x", [130 + step / 4 for step in range(16)])
    @pytest.mark.parametrize(("speed", "way"), [(180, 1), (300, -1)])
    def test_is_touched_once_when_one_slowly_overtakes_the_other(self, x, speed, way):
        toggle = switch(100 + way * (x - 100), 100, "red", mode="toggle", motion=path((800, 0), speed=speed))
        played = EditableGame(level(toggle, speed=240))
        hold(played, 25, move=(1, 0))
        assert played.tallies()["switch"] == {1}

    def test_is_still_while_it_is_switched_off_or_its_path_waits(self):
        goal = rw.Goal(id="g", x=500, y=500, motion=path((90, 0)), when=("red",))
        pickup = rw.Pickup(id="p", x=500, y=600, motion=path((90, 0), when=("red",)))
        played = game(goal, pickup, switch(200, 100, "red"))
        assert hold(played, 9).markers == {"g": (500, 500), "p": (500, 600)}
        visit(played, (200, 100))
        assert hold(played, 9).markers == {"g": (509, 500), "p": (509, 600)}

    def test_teleports_to_its_present_centre_plus_the_offset(self):
        played = game(rw.Teleporter(id="t", x=100, y=0, to=(300, 5), motion=SWEEP), anchor=(50, 50))
        assert hold(played, 1).rope == ((400, 405), (400, 405))

    def test_is_shut_while_its_present_exit_is_blocked(self):
        played = game(rw.Teleporter(id="t", x=100, y=0, to=(300, 5), motion=SWEEP), rect(350, 350, 99, 99))
        assert hold(played, 1).player == (100, 100)

    def test_fires_from_where_it_is_and_sees_from_there(self):
        turret = rw.Turret(id="t", x=400, y=400, period=0, needs_sight=True, motion=path((0, -300), speed=6000))
        played = game(turret, rect(200, 150, 20, 400))
        assert hold(played, 1).bullets == ()
        assert hold(played, 2).bullets[-1] == (396, 100)
        assert played.state.turrets == {"t": 180}

    def test_goes_back_with_a_retry_and_follows_a_live_edit(self):
        pickup, post = rw.Pickup(id="p", x=500, y=500, motion=path((90, 0))), rw.Checkpoint(id="c", x=200, y=100)
        played = EditableGame(level(pickup, post))
        saved = visit(played, (150, 100), (200, 100))
        hold(played, 9)
        played.retry()
        assert played.state == saved
        played.edit(level(replace(pickup, motion=path((0, 90))), post))
        assert hold(played, 1).markers == {"p": (500, 503)}
        played.edit(level(replace(pickup, motion=None), post))
        assert hold(played, 1).markers == {}


def check_touches(seed):
    """Hold a switch's touches to shapely's, and return how many ticks had a certain touch."""
    dice = random.Random(seed)
    marker, radius = rw.Switch(id="s", signal="red", **random_figure(dice)), dice.choice((0, 8))
    played, touches = EditableGame(level(marker, size=(500, 500), radius=radius)), 0
    sim, fresh = played.simulation, list(played.simulation.state.values)
    for tick in range(1, 13):
        start, sim.state.values = played.state.player, list(fresh)  # Each tick's touch is then new.
        state = visit(played, start if dice.random() < 0.5 else (dice.randint(50, 450), dice.randint(50, 450)))
        least, most = gap_in_tick(marker, tick, start, state.player, radius)
        assert least < 0.1 if state.signals else most > -0.1, seed
        touches += most <= 0
        if marker.area and (marker.motion or marker.spin):
            assert shapely.Polygon(state.areas["s"]).hausdorff_distance(shape_at(marker, tick)) < 0.03
    return touches


def test_touches_are_those_that_shapely_finds():
    assert sum(map(check_touches, range(60))) > 60


@pytest.mark.parametrize("seed", range(12))
def test_a_game_among_spinners_and_doors_is_the_same_in_any_order_and_after_going_back(seed):
    made, run = random_roaming(random.Random(seed))
    played, mirrored = rw.Game(made), rw.Game(replace(made, objects=made.objects[::-1]))
    for held in run:
        before = played.snapshot()
        first = [played.state for _ in played.play([held])]
        played.restore(before)
        assert [played.state for _ in played.play([held])] == first == [mirrored.state for _ in mirrored.play([held])]


def test_each_field_needs_version_3_and_changes_the_hashes(tmp_path):
    plain = rw.Goal(id="g", x=300, y=300)
    changes = [{}, {"area": box(9, 9)}, {"area": box(9, 8)}, {"motion": path((9, 0))}, {"spin": spin(9, 9)}]
    levels = [level(replace(plain, **change)) for change in changes]
    assert len({*map(fingerprint, levels), *map(blind_hash, levels)}) == 2 * len(levels)
    assert [(data["version"], data["compiled"]["rules"]) for data in map(game_data, levels)] == [(1, 2)] + [(3, 3)] * 4
    for made in levels[1:]:
        assert first_difference([plain], made.objects[1:])
        rw.save_level(made, tmp_path / "a.rope.json")
        assert rw.load_level(tmp_path / "a.rope.json") == made


def test_an_older_file_is_told_which_version_it_needs(tmp_path):
    rw.save_level(level(rw.Goal(id="g", x=0, y=0, spin=spin(9))), file := tmp_path / "a.rope.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"version": 2}))
    with pytest.raises(rw.LevelError, match='"spin", which needs a file that says "version": 3'):
        rw.load_level(file)


def test_an_instance_flips_turns_and_hurries_an_area_with_its_path_and_spin():
    part = rw.Goal(id="g", x=10, y=0, area=((0, 0), (40, 0), (0, 10)), motion=path((600, 0)), spin=spin(2700))
    instance = rw.Instance(id="i", x=500, y=800, prefab="a.rope.json", flip=True, angle=90, tempo=2)
    made = with_assets(level(instance), Assets(prefabs={"a.rope.json": rw.Level(size=(9, 9), objects=(part,))}))
    played = rw.Game(made)
    assert set(played.state.areas["i/g"]) == {(500, 790), (500, 750), (490, 790)}
    assert set(hold(played, 1).areas["i/g"]) == {(500, 788), (460, 788), (500, 798)}


@pytest.mark.parametrize("suffix", ["tmx", "tmj"])
def test_the_tiled_round_trip_keeps_every_area_path_and_spin(tmp_path, suffix):
    made = showcase()[0]
    rw.export_level(made, file := tmp_path / f"a.{suffix}")
    assert rw.import_level(file)[0] == made


def test_in_tiled_an_area_is_a_polygon_that_can_be_reshaped_turned_and_drawn(tmp_path):
    rw.export_level(level(rw.Goal(id="g", x=300, y=200, area=((0, 0), (40, 0), (0, 10)))), file := tmp_path / "a.tmj")
    tiled = json.loads(file.read_text())
    things = next(layer for layer in tiled["layers"][0]["layers"] if layer["name"] == "goal")["objects"]
    things[0]["rotation"], things[0]["polygon"][1]["x"] = 90, 50
    for number, corners in enumerate((box(20, 10), ((0, 0), (9, 9), (9, 0), (0, 5))), 98):
        polygon = [{"x": x, "y": y} for x, y in corners]
        things.append({"id": number, "type": "goal", "x": 7, "y": 8, "polygon": polygon})
    file.write_text(json.dumps(tiled))
    made, notes = rw.import_level(file)
    _, turned, drawn, crossed = made.objects
    assert (turned.x, turned.y, turned.area) == (300, 200, ((0, 0), (0, 50), (-10, 0)))
    assert (drawn.x, drawn.y, drawn.area, crossed.area) == (7, 8, box(20, 10), None)
    assert "crosses or touches itself" in str(notes)


def test_godot_gets_an_area_as_convex_shapes_which_its_animations_carry(tmp_path):
    goal = rw.Goal(id="g", x=300, y=200, area=U_SHAPE, motion=path((90, 0)), spin=spin(45))
    rw.export_level(level(goal), file := tmp_path / "a.tscn")
    scene = file.read_text()
    assert scene.count('type="CollisionPolygon2D" parent="g"') == 3
    assert scene.count('type="AnimationPlayer" parent="g"') == 2
    assert "CircleShape2D" not in scene


def test_an_area_is_drawn_where_the_rules_have_it_and_shows_its_state_without_colour():
    plate = switch(300, 100, "red", "s", area=U_SHAPE, motion=path((0, 90)), spin=spin(50, 20))
    played = EditableGame(made := level(plate, rw.Goal(id="g", x=700, y=700, area=box(50, 50), when=("red",))))
    scene = Scene(stage_of(played.revision, Look.of(made, Assets())), played.simulation)

    def edges():
        scene.update()
        return [(paint.width, bool(paint.dashes)) for paint in (area.primitives[-1].paint for area in areas())]

    def areas():
        return scene.bodies((0, 0, 100_000, 100_000))

    hold(played, 40)
    (off, _), (_, is_broken) = edges()
    group, outline = areas()[0], shapely.Polygon(played.state.areas["s"])
    drawn = [placed(point, Placement(*group[3:])) for point in group.primitives[0].lines[0]]
    assert shapely.Polygon([(x / 100, y / 100) for x, y in drawn]).hausdorff_distance(outline) < 0.03
    symbol = shapely.Point([part / 100 for part in scene.moment.markers["s"].centre])
    assert outline.contains(symbol)
    visit(played, symbol.coords[0])
    (on, _), (_, is_still_broken) = edges()
    assert (on > 2 * off, is_broken, is_still_broken) == (True, True, False)


def test_a_sliver_that_an_instance_turns_to_nothing_is_an_error_with_its_cause():
    prefab = rw.Level(size=(9, 9), objects=(rw.Goal(id="g", x=0, y=0, area=((0, 0), (0.03, 0.01), (0.02, 0.01))),))
    instances = [rw.Instance(id="i", x=500, y=500, prefab="a.rope.json", angle=angle) for angle in range(5, 90, 5)]
    levels = (with_assets(level(each), Assets(prefabs={"a.rope.json": prefab})) for each in instances)
    errors = {each.message for made in levels for each in rw.check_level(made) if each.severity == "error"}
    assert errors == {"instance i: an area in it is too thin to be turned this way"}
