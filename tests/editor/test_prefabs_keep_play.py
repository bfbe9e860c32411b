"""Make Prefab and Detach Instance leave a level playing as it did, or refuse and say why."""

import random
from collections import Counter

import pytest
import shapely
from msgspec.structs import replace

import ropewright as rw
from ropewright._api.objects import whole_id
from ropewright._api.resolving import resolved
from ropewright_editor.document.document import Document
from ropewright_editor.files.naming_dialog import NamingDialog
from ropewright_editor.prefabs import detaching
from ropewright_editor.prefabs import making as prefab_making
from support.levels import level, path, rect, spin, switch, visit
from support.prefabs import write_prefab
from support.rooms import room


@pytest.fixture(autouse=True)
def asked(monkeypatch):
    """The dialogs that asked for a name, each of which is accepted."""
    dialogs = []
    monkeypatch.setattr(NamingDialog, "exec", lambda dialog: dialogs.append(dialog) or True)
    return dialogs


def corridor(id, *points, width=40, **fields):
    return rw.Corridor(id=id, points=points, width=width, **fields)


def make(designer, *ids):
    designer.document.select(ids)
    designer.keys("Ctrl+M")


def areas(game, things):
    """What the solids cover now, by their rules. It uses the game's states alone, and nothing of the planner."""
    rules = {
        thing.id: (thing.deadly, thing.must_touch, whole_id(thing) in game.state.open)
        for thing in things
        if isinstance(thing, rw.Solid)
    }
    shapes = {}
    for name, ring in game.state.solids.items():
        shapes.setdefault(rules[name], []).append(shapely.Polygon([(round(x * 100), round(y * 100)) for x, y in ring]))
    return shapes


def assert_plays_alike(first, second, seed=0):
    pick, games, things = random.Random(seed), [*map(rw.Game, (first, second))], [*map(resolved, (first, second))]
    targets = [(each.x, each.y) for each in things[0].objects if each.type in ("switch", "pickup")]
    for tick in range(40):
        if tick % 13 == 0:
            ours, theirs = (areas(game, each.objects) for game, each in zip(games, things, strict=True))
            assert ours.keys() == theirs.keys()
            for key, shapes in ours.items():
                if Counter(each.normalize() for each in shapes) != Counter(each.normalize() for each in theirs[key]):
                    assert shapely.union_all(shapes).symmetric_difference(shapely.union_all(theirs[key])).area < 1e-3
        to = pick.choice([*targets, (pick.uniform(0, 700), pick.uniform(0, 600))])
        ours, theirs = (
            (s.status, s.cause, s.player, s.rope, sorted(s.orbs.values()), *map(len, (s.pickups, s.open, s.touched)))
            for s in (visit(game, to) for game in games)
        )
        assert ours == theirs


ROCK = rect(200, 200, 400, 300, "rock")
LINK = corridor("link", (150, 300), (650, 300))
HALL = room(300, 240, 500, 400, "hall")


class TestMaking:
    def made(self, edit, things, *ids):
        designer = edit(*things, speed=None)
        before = designer.document.level
        make(designer, *ids)
        assert_plays_alike(before, designer.document.level)
        (prefab,) = designer.document.assets.prefabs.values()
        return designer, [thing.id for thing in designer.document.level.objects[1:]], [t.id for t in prefab.objects]

    def test_a_corridor_that_cuts_the_levels_rock_stays_in_the_level(self, edit):
        designer, left, inside = self.made(edit, [ROCK, LINK, rw.Pickup(id="gem", x=400, y=300)], "link", "gem")
        assert (left, inside) == (["rock", "link", "instance1"], ["gem"])
        assert "corridor link in the level" in designer.hint

    def test_a_room_that_cuts_the_levels_rock_stays_in_the_level(self, edit):
        designer, left, inside = self.made(edit, [ROCK, HALL, rw.Pickup(id="gem", x=400, y=300)], "hall", "gem")
        assert (left, inside) == (["rock", "hall", "instance1"], ["gem"])
        assert "room hall in the level" in designer.hint

    def test_a_room_and_a_taper_go_into_a_prefab_with_their_rock_and_come_out_again(self, edit):
        things = [ROCK, HALL, replace(LINK, widths=(60, 20))]
        designer, left, inside = self.made(edit, things, "rock", "hall", "link")
        assert (left, inside) == (["instance1"], ["rock", "hall", "link"])
        detaching.detach(designer.document)
        assert [replace(each, id="x") for each in designer.document.selected] == [replace(t, id="x") for t in things]

    def test_a_corridor_that_cuts_solids_on_both_sides_is_in_both(self, edit):
        _, left, inside = self.made(edit, [ROCK, rect(160, 250, 20, 100, "gate"), LINK], "gate", "link")
        assert (left, inside) == (["rock", "link", "instance1"], ["gate", "link"])

    def test_a_corridor_goes_with_its_rock(self, edit):
        assert self.made(edit, [ROCK, LINK], "rock", "link")[1:] == (["instance1"], ["rock", "link"])

    def test_the_instance_goes_below_a_corridor_that_cuts_it(self, edit):
        _, left, _ = self.made(edit, [ROCK, LINK, rect(10, 10, 20, 20, "far")], "rock", "far")
        assert left == ["instance1", "link"]

    def test_the_instance_takes_no_id_that_would_clash_with_its_parts(self, edit):
        _, left, _ = self.made(edit, [ROCK, rect(10, 10, 20, 20, "instance1/rock")], "rock")
        assert left == ["instance2", "instance1/rock"]

    def test_checkpoints_that_are_met_at_once_keep_their_order(self, edit):
        things = [rw.Checkpoint(id=name, x=300, y=100) for name in ("first", "second")]
        designer, *_ = self.made(edit, [*things, ROCK], "first", "rock")
        assert visit(rw.Game(designer.document.level), (300, 100)).checkpoint == "second"

    @pytest.mark.parametrize(
        ("things", "ids", "words"),
        [
            ([ROCK, LINK], ["link"], ["link cuts rect rock", "select rect rock too"]),
            (
                [ROCK, LINK, rect(400, 290, 9, 9, "post")],
                ["rock", "post"],
                ["link cuts rect rock, but rect post must stay above it", "select corridor link too"],
            ),
            (
                [rect(300, 300, 90, 9, name, spin=spin(speed)) for name, speed in (("a", 9), ("b", -9), ("c", 20))],
                ["a", "c"],
                ["rect a lying below rect b", "select rect b too"],
            ),
            (
                [ROCK, rw.Instance(id="i", prefab="gone.rope.json", x=0, y=0)],
                ["rock", "i"],
                ["instance i or mend it", "gone"],
            ),
        ],
        ids=["corridor alone", "cut and uncut", "spinners", "broken instance"],
    )
    def test_a_refusal_names_the_cause_and_the_way_out_before_a_name_is_asked(self, edit, asked, things, ids, words):
        designer = edit(*things)
        make(designer, *ids)
        assert all(each in designer.hint for each in words), designer.hint
        assert (asked, designer.document.history.count()) == ([], 0)

    def test_the_way_out_works(self, edit):
        things = [rect(610, 200, 20, 300, "other"), ROCK, LINK, rect(400, 290, 9, 9, "post")]
        assert self.made(edit, things, "rock", "link", "post")[1] == ["other", "link", "instance1"]

    def test_a_prefabs_shared_signal_stays_shared_with_the_levels_that_place_it(self, launch, tmp_path):
        gate = switch(300, 300, "red", "s"), rect(400, 260, 20, 80, "d", open_when=("red",))
        designer = launch(write_prefab(tmp_path / "gate.rope.json", *gate))
        make(designer, "s", "d")
        assert resolved(designer.document.level).objects[0].signal == "red"


class TestDetaching:
    def detach(self, launch, tmp_path, inside, *beside, **fields):
        write_prefab(tmp_path / "p.rope.json", *inside)
        instance = rw.Instance(id="i", prefab="p.rope.json", x=0, y=0, **fields)
        rw.save_level(level(*beside, instance, start=(20, 20)), tmp_path / "a.rope.json")
        designer = launch(tmp_path / "a.rope.json")
        before = designer.document.level
        designer.document.select(["i"])
        designer.window.commands["prefab.detach"].trigger()
        assert_plays_alike(before, designer.document.level)
        return designer, [thing.type for thing in designer.document.selected]

    def test_a_corridor_stays_a_corridor_if_it_cuts_nothing_else(self, launch, tmp_path):
        assert self.detach(launch, tmp_path, [ROCK, LINK])[1] == ["rect", "corridor"]

    def test_one_that_would_cut_the_level_leaves_polygons_and_spares_the_other_objects(self, launch, tmp_path):
        wall = rw.Wall(id="w", points=[(100, 50), (300, 80)])
        designer, types = self.detach(launch, tmp_path, [ROCK, LINK, wall], rect(160, 250, 20, 100))
        assert (types, "plain parts" in designer.hint) == (["polygon", "polygon", "wall"], True)

    @pytest.mark.parametrize("angle", [0, 90])
    def test_a_closed_wall_stays_a_wall(self, launch, tmp_path, angle):
        wall = rw.Wall(id="w", points=[(100, 100), (300, 100), (300, 200), (100, 200)], closed=True, must_touch=True)
        assert self.detach(launch, tmp_path, [wall], angle=angle)[1] == ["wall"]

    def test_a_solid_that_must_be_touched_is_not_split_into_several(self, launch, tmp_path):
        inside = [replace(ROCK, must_touch=True), LINK]
        designer, types = self.detach(launch, tmp_path, inside, rect(160, 250, 20, 100))
        assert (types, "no longer count as one" in designer.hint) == (["instance"], True)


def random_objects(pick, count, prefab=None):
    def spot():
        return pick.choice([pick.randrange(8, 26) * 20, round(pick.uniform(160, 520), 2)]), pick.randrange(8, 26) * 20

    def solid_rules():
        phase, signal = pick.choice([0, 0.1, 0.7]), pick.choice(["red", "blue"])
        special = [{"must_touch": True}, {"open_when": (signal,)}, {"signal": signal}, {"spin": spin(50, 3, 0)}]
        return pick.choice([*[{}] * 6, {"deadly": True}, {"motion": path((30, 10), phase=phase)}, *special])

    def line():
        return {"points": [spot() for _ in range(pick.randint(2, 3))], "smooth": pick.random() < 0.3}

    def at():
        return dict(zip("xy", spot(), strict=True))

    def instance(name):
        turn = {"angle": pick.choice([0, 0, 90, 33.3]), "flip": pick.random() < 0.3, "phase": pick.choice([0, 0.3])}
        x, y = (0, 0) if not (turn["angle"] or turn["flip"]) else (1500, 1500)
        return rw.Instance(id=name, prefab=prefab, x=x, y=y, **turn)

    makers = [
        *[lambda name: rect(*spot(), 150, pick.choice([20, 150.01]), name, **solid_rules())] * 2,
        *[lambda name: rw.Corridor(id=name, width=pick.choice([20, 33.33]), **line())] * 2,
        lambda name: rw.Pillar(id=name, radius=40, sides=5, **at(), **solid_rules()),
        lambda name: rw.Wall(id=name, closed=pick.random() < 0.3, **line(), **solid_rules()),
        lambda name: rw.Orb(id=name, motion=path((40, 0), phase=0.25), **at()),
        lambda name: rw.Pickup(id=name, **at()),
        lambda name: rw.Switch(id=name, signal=pick.choice(["red", "blue"]), **at()),
        *[instance] * bool(prefab),
    ]
    return [pick.choice(makers)(f"o{number}") for number in range(count)]


def random_scene(pick, folder):
    """It has instances of a prefab that holds instances."""
    write_prefab(folder / "inner.rope.json", *random_objects(pick, 3))
    write_prefab(folder / "outer.rope.json", *random_objects(pick, 4, "inner.rope.json"))
    things = random_objects(pick, 9, "outer.rope.json")
    turn = {"angle": pick.choice([0, 0, 10]), "phase": pick.choice([0, 0.6])}
    things.insert(pick.randrange(9), rw.Instance(id="i", prefab="outer.rope.json", x=40, y=0, **turn))
    scene = level(*things, start=(10, 10), anchor=pick.choice([None, (5, 5)]), radius=pick.choice([0, 6]))
    return reopened(scene, folder)


def reopened(scene, folder):
    rw.save_level(scene, folder / "a.rope.json")
    return rw.load_level(folder / "a.rope.json")


def make_some(pick, document, folder):
    ids = [thing.id for thing in document.level.objects[2:]]
    document.select(pick.sample(ids, pick.randint(1, 6)))
    prefab_making.make(document, "New", folder / "new.rope.json", prefab_making.plan_prefab(document, 2000))


def detach_all(_pick, document, _folder):
    document.select(thing.id for thing in document.of_type("instance"))
    detaching.detach(document)


@pytest.mark.parametrize("command", [make_some, detach_all])
def test_random_levels_play_as_before_and_few_are_refused(qtbot, tmp_path, command):
    outcomes = Counter()
    for seed in range(40):
        pick, folder = random.Random(seed), tmp_path / str(seed)
        scene = random_scene(pick, folder)
        if any(problem.severity == "error" for problem in rw.check_level(scene)):
            continue
        document = Document(scene)
        try:
            command(pick, document, folder)
        except rw.LevelError:
            outcomes["refused"] += 1
            assert document.history.count() == 0
        else:
            outcomes["done"] += 1
            assert_plays_alike(scene, reopened(document.level, folder), seed)
    assert outcomes["done"] >= max(20, 2 * outcomes["refused"]), outcomes
