"""Levels that would resolve to too many points."""

import random

import pytest

import ropewright as rw
from ropewright._model import shapes
from ropewright._model.estimates import count_points, loose_swept_bounds
from ropewright._model.level import assets_of
from ropewright._resolve import pieces, resolution
from ropewright._sim.geometry.lattice import box_contains
from support.levels import level, path, rect, spin

ZIGZAG = [(300 + 20 * n, 300 + 200 * (n % 2)) for n in range(10)]
LONG = [(300 + 200 * n, 3000 + 2000 * (n % 2)) for n in range(300)]  # about 20,000 points as a curve
LIMIT = "would pass the limit of 3,000,000 points"


def placed(name, count, turn=0):
    return [rw.Instance(id=f"i{n}", x=0, y=0, angle=n * turn, prefab=f"{name}.rope.json") for n in range(count)]


def opened(folder, name, *things):
    rw.save_level(level(*things), folder / f"{name}.rope.json")
    return rw.load_level(folder / f"{name}.rope.json")


def forbid(monkeypatch, module, name):
    monkeypatch.setattr(module, name, lambda *_: pytest.fail(f"{name} was called"))


def require_refused(made, tmp_path):
    (problem,) = [each for each in rw.check_level(made) if each.severity == "error"]
    assert (problem.code, LIMIT in problem.message) == ("too-many-objects", True)
    for use in (rw.Game, rw.solve, lambda made: rw.export_level(made, tmp_path / "out.game.json")):
        with pytest.raises(rw.LevelError, match=LIMIT):
            use(made)


GENERATED = {
    "wall": lambda key: rw.Wall(id=key, points=LONG, smooth=True),
    "corridor": lambda key: rw.Corridor(id=key, points=LONG, smooth=True),
    "polygon": lambda key: rw.Polygon(id=key, points=[*LONG, (60_000, 300), (300, 300)], smooth=True),
    "path": lambda key: rw.Orb(id=key, x=500, y=500, motion=path(*LONG, smooth=True)),
}


@pytest.mark.parametrize("kind", GENERATED)
def test_too_many_curves_are_refused_before_any_is_worked_out(tmp_path, monkeypatch, kind):
    forbid(monkeypatch, shapes, "curve_through")
    opened(tmp_path, "one", GENERATED[kind]("a"))
    require_refused(opened(tmp_path, "copies", *placed("one", 170, turn=1)), tmp_path)
    own = opened(tmp_path, "own", *(GENERATED[kind](f"o{n}") for n in range(170)))
    require_refused(own, tmp_path)
    assert len(own.objects) == 171


def test_nested_copies_of_a_short_smooth_wall_and_many_sided_pillars_are_refused(tmp_path, monkeypatch):
    forbid(monkeypatch, resolution, "stamped")
    opened(tmp_path, "wall", rw.Wall(id="w", points=ZIGZAG, smooth=True, thickness=6))
    opened(tmp_path, "row", *placed("wall", 260))
    require_refused(opened(tmp_path, "all", *placed("row", 260)), tmp_path)
    require_refused(level(*(rw.Pillar(id=f"p{n}", x=500, y=500, radius=99, sides=1000) for n in range(3001))), tmp_path)


def test_what_corridors_would_cut_is_counted_before_it_is_cut(tmp_path, monkeypatch):
    forbid(monkeypatch, pieces, "carve")
    rocks = [rect(200, 200 + n, 70_000, 70_000) for n in range(120)]
    require_refused(level(*rocks, GENERATED["corridor"]("c")), tmp_path)
    across = [(600 + 60 * n, 600 + 69_000 * (n % 2)) for n in range(1000)]
    combs = [rw.Corridor(id=f"c{way}", points=[point[::way] for point in across], width=2) for way in (1, -1)]
    require_refused(level(rocks[0], *combs), tmp_path)


def test_copies_count_what_the_prefab_s_own_corridors_cut(tmp_path):
    cut = rw.Corridor(id="c", points=ZIGZAG, smooth=True, width=6)
    opened(tmp_path, "cut", *(rect(200, 200 + n, 900, 900) for n in range(10)), cut)
    require_refused(opened(tmp_path, "all", *placed("cut", 600)), tmp_path)


def test_too_many_points_on_an_editor_layer_do_not_stop_play():
    drafts = [rw.Pillar(id=f"p{n}", x=500, y=500, radius=99, sides=1000, layer="a") for n in range(3001)]
    made = level(*drafts, rw.Wall(id="w", points=ZIGZAG), editor_layers=["a"])
    assert [*rw.Game(made).state.solids] == ["w"]


def test_the_turned_copies_that_are_kept_are_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(resolution, "MAX_RESOLVED_POINTS", 5000)
    opened(tmp_path, "wall", rw.Wall(id="w", points=ZIGZAG, smooth=True))
    assets = assets_of(opened(tmp_path, "one", *placed("wall", 1)))
    assert all(resolution.instance_box(instance, assets) for instance in placed("wall", 40, turn=1))
    assert len(assets.memo["turned"]) < 10


def test_estimates_are_near_and_loose_boxes_hold_the_exact_ones():
    chance = random.Random(3)

    def points():
        return [(chance.uniform(-400, 400), chance.uniform(-400, 400)) for _ in range(chance.randint(3, 7))]

    for _ in range(60):
        is_smooth, width = chance.random() < 0.7, chance.choice([2, 12, 40])
        wall = rw.Wall(id="w", points=points(), smooth=is_smooth, thickness=width)
        assert 0.6 < count_points(wall) / sum(map(len, shapes.rings_of(wall))) < 2
        moves = {"motion": path(*points(), smooth=True, mode="loop"), "spin": chance.choice([None, spin(9, 50, -80)])}
        closed = rw.Wall(id="w", points=points(), smooth=is_smooth, thickness=width, closed=True, **moves)
        for thing in (wall, closed, rw.Polygon(id="p", points=points(), smooth=True)):
            assert box_contains(loose_swept_bounds(thing), shapes.swept_bounds(thing))
