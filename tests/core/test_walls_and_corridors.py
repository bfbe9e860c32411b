"""Walls, corridors and curves, as they are resolved and played."""

import hashlib
import random
from itertools import pairwise

import pytest
import shapely
from msgspec.structs import replace

import ropewright as rw
from ropewright._game.editable import EditableGame
from ropewright._model.revision import LevelRevision, Ranked
from ropewright._model.shapes import centre_line, shape_fault
from ropewright._resolve.resolution import resolve, resolved
from support.levels import hold, level, path, rect, spin, switch
from support.referee import Referee

BOX = [(300, 300), (500, 300), (500, 500), (300, 500)]


def solids_of(scene):
    return [thing for thing in resolved(scene).objects if isinstance(thing, rw.Solid)]


def area_of(scene):
    return shapely.union_all([shapely.Polygon(ring) for ring in rw.Game(scene).state.solids.values()])


def corridor(*points, id="c", **fields):
    return rw.Corridor(id=id, points=points, **fields)


def codes(scene):
    return [(problem.code, problem.objects) for problem in rw.check_level(scene) if problem.code != "no-goal"]


@pytest.mark.parametrize("seed", range(60))
def test_a_wall_covers_what_a_round_pen_does(seed):
    dice = random.Random(seed)
    grain, thickness = dice.choice([0.01, 20]), dice.choice([1, 12, 60, 250])
    points = [[400 + round(dice.uniform(0, 200) / grain) * grain for _ in "xy"] for _ in range(dice.randint(1, 9))]
    wall = rw.Wall(id="w", points=points, thickness=thickness, smooth=seed % 2 == 0, closed=seed % 3 == 0)
    line = [(x / 100, y / 100) for x, y in centre_line(wall)]
    middle = shapely.MultiLineString(list(pairwise(line))) if len(set(line)) > 1 else shapely.Point(line[0])
    pieces, area = solids_of(level(wall)), area_of(level(wall))
    assert not any(map(shape_fault, pieces))
    assert sum(shapely.Polygon(piece.points).area for piece in pieces) == pytest.approx(area.area)
    slack = 0.2 + thickness / 400
    assert area.covers(middle.buffer(thickness / 2 - slack, 64))
    assert middle.buffer(thickness / 2 + slack, 64).covers(area)
    assert not wall.smooth or all(middle.distance(shapely.Point(point)) < 1e-6 for point in wall.points)


def test_curves_are_the_same_on_every_machine():
    winding = [(40, 300), (300, 120), (520, 700), (700, 300), (250, 420)]
    scene = level(
        rect(0, 200, 900, 600, "r"),
        corridor(*winding, smooth=True),
        rw.Wall(id="w", points=[(900, 50), (960, 70), (930, 150)], smooth=True, closed=True),
        rw.Polygon(id="p", points=[(20, 850), (200, 870), (120, 980)], smooth=True),
    )
    assert hashlib.sha256(repr(rw.Game(scene).state.solids).encode()).hexdigest()[:12] == "0094fd94716d"


def test_a_corridor_cuts_only_the_static_solids_listed_before_it():
    kept = rect(300, 300, 20, 200, "door", open_when=["a"]), rect(400, 300, 20, 200, "mover", motion=path((0, 9)))
    cut, later = rect(200, 300, 20, 200, "cut"), rect(500, 300, 20, 200, "later")
    solids = rw.Game(level(cut, *kept, corridor((100, 400), (800, 400)), later)).state.solids
    assert {name: shapely.Polygon(ring).area for name, ring in solids.items()} == {
        "cut": 1400,
        "cut#2": 1400,
        "door": 4000,
        "mover": 4000,
        "later": 4000,
    }


def test_a_cursor_follows_a_corridor_through_deadly_rock_and_the_solver_does_too():
    way = corridor((100, 100), (700, 200), (300, 600), (850, 850), smooth=True)
    scene = level(rect(0, 0, 1000, 1000, "rock", deadly=True), way, rw.Goal(id="g", x=850, y=850), speed=None, radius=4)
    assert codes(scene) == []
    assert rw.solve(scene).verdict == "solved"
    for target in ((100, 900), (990, 20)):
        game = rw.Game(scene)
        game.step(to=target)
        assert (game.state.cause, game.state.by) == ("wall", "rock")


@pytest.mark.parametrize("y", [200, 600])
def test_any_piece_counts_as_the_solid(y):
    post = rect(400, 200, 20, 400, "post", order=1, signal="a")
    things = post, corridor((300, 400), (500, 400)), rw.Goal(id="g", x=800, y=400, when=["all a"])
    scene = level(*things, anchor=(100, 400), start=(150, 400), speed=None)
    game, beyond = rw.Game(scene), y + (y - 400) / 4
    for target in ((350, beyond), (470, beyond), (700, 400)):
        game.step(to=target)
    assert (game.state.touched, game.state.signals, game.state.out_of_order) == (("post",), ("a",), ())
    game.step(to=(800, 400))
    assert game.status == "won"


def test_the_solver_needs_only_the_piece_within_reach():
    post = rect(200, 150, 20, 800, "post", must_touch=True)
    things = post, corridor((0, 550), (400, 550), width=700), rw.Goal(id="g", x=300, y=160)
    assert rw.solve(level(*things, anchor=(100, 160), start=(100, 130), length=400)).verdict == "solved"


def test_a_door_in_pieces_shuts_as_one():
    ring = rw.Wall(id="ring", points=BOX, closed=True, open_when=["a"])
    game = rw.Game(level(ring, switch(270, 400, "a", mode="hold"), start=(270, 400), speed=None))
    assert len(game.state.solids) == 2
    hold(game, 2)
    hold(game, 3, to=(300, 450))
    assert (game.state.open, game.state.signals) == (("ring",), ())
    hold(game, 1, to=(600, 450))
    assert game.state.player == (600, 450)
    hold(game, 1)
    assert game.state.open == ()


@pytest.mark.parametrize("is_smooth", [False, True])
def test_a_spinning_ring_stays_whole_and_carries_the_rope(is_smooth):
    ring = rw.Wall(id="ring", points=BOX, closed=True, smooth=is_smooth, spin=spin(240, 30, 0))
    referee = Referee(rw.Game(level(ring, anchor=(50, 245), start=(900, 245))))
    states = [referee.step() for _ in range(90)]
    assert max(len(state.rope) for state in states) > 2
    for state in states:
        whole = shapely.union_all([shapely.Polygon(each) for each in state.solids.values()])
        assert (whole.geom_type, len(whole.interiors)) == ("Polygon", 1)


def test_problems_name_what_was_drawn():
    things = rect(0, 200, 1000, 400, "rock"), rect(400, 390, 10, 10, "crumb"), corridor((0, 400), (1000, 400))
    buried = rw.Pickup(id="key", x=500, y=550)
    assert codes(level(*things, buried)) == [("carved-away", ("crumb",)), ("buried", ("key", "rock"))]
    assert ("id-clash", ("rock",)) in codes(level(*things, rect(0, 900, 9, 9, "rock#2")))
    assert codes(level(rw.Wall(id="w", points=BOX, unknown={"thicknes": 3}))) == [("unknown-key", ("w",))]


def test_a_line_past_its_limits_is_refused():
    dice = random.Random(0)
    for count, message in ((0, "from 1 to 5,000"), (5001, "from 1 to 5,000"), (5000, "meets itself more often")):
        with pytest.raises(rw.LevelError, match=message):
            corridor(*((dice.uniform(0, 900), dice.uniform(0, 900)) for _ in range(count)))


@pytest.mark.parametrize("seed", range(8))
def test_an_edited_level_resolves_and_plays_as_a_fresh_one(seed):
    dice = random.Random(seed)

    def any_thing(name):
        points = [(dice.randint(20, 90) * 10, dice.randint(20, 90) * 10) for _ in range(3)]
        makers = (
            lambda: rect(*points[0], 200, 200, name),
            lambda: corridor(*points, id=name, smooth=True),
            lambda: rw.Wall(id=name, points=points, closed=True),
        )
        return dice.choice(makers)()

    revision = LevelRevision.of(level(*(any_thing(f"t{number}") for number in range(6))))
    game = EditableGame(revision)
    for step in range(15):
        name = f"t{dice.randint(0, 8)}"
        rank = found.rank if (found := revision.find(name)) else 20 + step
        revision = revision.edited({name: dice.choice([None, *[Ranked(rank, any_thing(name))] * 3])})
        game.edit(revision)
        fresh = replace(revision.level, objects=list(revision.level.objects))
        assert resolve(revision).revision.level == resolved(fresh)
        assert game.state.solids == rw.Game(fresh).state.solids
