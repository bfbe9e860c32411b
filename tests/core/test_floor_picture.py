"""The marks by which a player reads a floor."""

import pytest
import shapely

from ropewright._drawing.game import stage_of
from ropewright._drawing.look import Look
from ropewright._game.editable import EditableGame
from ropewright._model.revision import LevelRevision
from ropewright._model.shapes import is_static, outline_of
from ropewright._scene.scene import Scene
from support.floors import everywhere, floor, random_conveying
from support.levels import hold, level, switch


def watched(made):
    """Return a game, and a function that gives the marks that it shows."""
    game, revision = EditableGame(made), LevelRevision.of(made)
    scene = Scene(stage_of(revision, Look.of(revision, revision.assets)), game.simulation)
    return game, lambda: scene.bodies(game.simulation.world.area)[0].primitives


def shapes_of(*things, speed=240):
    return frozenset(mark.glyph[0].path for mark in watched(level(*things, speed=speed))[1]())


def test_each_sort_has_marks_of_its_own_shape_and_so_has_one_that_is_off():
    sorts = [{"speed": 0}, {"speed": 0.5}, {"speed": 2}, {"flow": (60, 0)}, {"flow": (200, 0)}, {"flow": (0, 60)}]
    shapes = [shapes_of(everywhere(when=when, **sort)) for sort in sorts for when in ((), ["red"])]
    assert len(set(shapes) - {frozenset()}) == len(shapes)
    assert shapes_of(everywhere(speed=2, flow=(60, 0))) == shapes[4] | shapes[6]
    assert shapes_of(everywhere(speed=2), speed=None) == shapes[5]


def test_only_the_floor_that_counts_shows_and_paint_hides_none():
    belt, mud = everywhere(id="belt", flow=(60, 0)), everywhere(speed=0.5, when=["red"])
    assert shapes_of(belt, everywhere(color="#ffffff")) == shapes_of(belt, mud) == shapes_of(belt)
    game, marks = watched(level(belt, mud, switch(100, 100, "red"), speed=240))
    marks()
    game.step()
    assert {mark.glyph[0].path for mark in marks()} == shapes_of(everywhere(speed=0.5))


def test_marks_travel_with_the_flow_and_come_back_with_a_rewind():
    game, marks = watched(level(floor(0, 0, 400, 100, flow=(-120, 0)), speed=240))
    first, before = game.snapshot(), marks()
    hold(game, 3)
    inner = {(x - 600, y) for x, y in (mark.centre for mark in before) if 5000 < x < 35_000}
    assert inner < {mark.centre for mark in marks()}
    game.restore(first)
    assert inner
    assert marks() == before


@pytest.mark.parametrize("size", [(30, 30), (400, 12), (200_000, 200_000), (200_000, 40)])
def test_a_floor_of_any_size_has_some_marks_and_not_too_many(size):
    made = level(floor(0, 0, *size, flow=(70, 0)), speed=240, size=(size[0] + 200, size[1] + 200))
    assert 0 < len(watched(made)[1]()) <= 400


def test_a_small_floor_keeps_its_marks_beside_one_that_is_thinned_out():
    small, vast = floor(0, 0, 80, 40, "small", speed=0.5), floor(100, 0, 9000, 9000, flow=(60, 0))
    alone, both = (watched(level(*each, speed=240, size=(9000, 9000)))[1]() for each in ([small], [small, vast]))
    assert set() < set(alone) < set(both)


def test_marks_keep_to_floors_and_off_still_walls():
    count = 0
    for seed in range(12):
        made, _ = random_conveying(seed)
        game, marks = watched(made)
        floors = shapely.union_all([shapely.Polygon(outline_of(t)) for t in made.objects if t.type == "floor"])
        walls = shapely.union_all([shapely.Polygon(outline_of(t)) for t in made.objects if is_static(t)])
        free = floors.difference(walls).buffer(3)
        for _ in range(4):
            hold(game, 3)
            count += len(shown := marks())
            assert all(free.contains(shapely.Point(mark.centre).buffer(mark.radius)) for mark in shown), seed
    assert count > 500
