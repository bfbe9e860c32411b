"""Carving near each cut and near each edit, which must give the outlines of carving the whole."""

import gc
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import shapely
from msgspec.structs import replace

import ropewright as rw
from benchmarks.carved_levels import SHAPES
from ropewright._geometry import carving, slicing
from ropewright._geometry.curves import curve_through
from ropewright._geometry.strokes import stroke_area
from ropewright._model.progress import LISTENER
from ropewright._model.revision import LevelRevision, Ranked
from ropewright._resolve import pieces
from ropewright._resolve.memo import SharedWork
from ropewright._resolve.resolution import resolve


def random_cut(chance, side):
    """Return a curve, a line, a box or a triangle. The last two lie on a grid, so that they touch at their corners."""
    reach, x, y = max(4, side // 7), chance.randint(-side, side) // 2, chance.randint(-side, side) // 2
    points = [(x + chance.randint(-reach, reach), y + chance.randint(-reach, reach)) for _ in range(3)]
    width, cell = chance.randint(2, 2 + reach // 5), reach // 2
    on_grid = shapely.MultiPoint([(u // cell * cell, v // cell * cell) for u, v in points])
    curve, line = stroke_area(curve_through(points, is_closed=False), width), stroke_area(points[:2], width)
    return chance.choice([each for each in (curve, line, on_grid.envelope, on_grid.convex_hull) if each.area])


def edited(chance, cuts, side):
    cuts, place, step = list(cuts), chance.randrange(len(cuts)), [chance.randint(-3, 3), chance.randint(-3, 3)]
    match chance.choice(["delete", "add", "reorder", "duplicate", "nudge", "nudge"]):
        case "delete":
            del cuts[place]
        case "add":
            cuts.insert(place, random_cut(chance, side))
        case "reorder":
            cuts.insert(chance.randrange(len(cuts)), cuts.pop(place))
        case "duplicate":
            cuts.insert(chance.randrange(len(cuts)), cuts[place])
        case "nudge":
            cuts[place] = shapely.transform(cuts[place], lambda points: points + step)
    return cuts


def carve(*arguments):
    return SharedWork(lambda: carving.carve(*arguments)).result()


@pytest.fixture
def always_fast(monkeypatch):
    monkeypatch.setattr(carving, "_MOST_PLAIN", 0)
    monkeypatch.setattr(slicing, "_FEW_EDGES", 0)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("side", [60, 400, 50_000])  # in units; in the small ones, rounding bends edges again and again
def test_random_cuts_and_edits_give_the_outlines_of_cutting_the_whole(always_fast, seed, side):
    chance, half, earlier = random.Random(seed), side // 2, None
    area = shapely.Polygon([(-half, 7 * (seed % 2) - half), (half, -half), (half, half), (0, half // 2), (-half, half)])
    cuts = [random_cut(chance, side) for _ in range(30)]
    for _ in range(5):
        earlier = carve(area, cuts, earlier)
        assert earlier.rings == carving.carve_plainly(area, cuts)
        cuts = edited(chance, cuts, side)


def test_a_cut_inside_another_comes_to_light_when_that_is_deleted(always_fast):
    rock, large, small = shapely.box(0, 0, 900, 900), shapely.box(100, 100, 800, 800), shapely.box(400, 400, 450, 450)
    both = carve(rock, [large, small])
    assert both.rings == carving.carve_plainly(rock, [large])
    assert (alone := carve(rock, [small], both)).rings == carving.carve_plainly(rock, [small])
    assert carve(rock, [large, small], alone).rings == both.rings


def test_cuts_may_leave_everything_or_nothing(always_fast):
    rock = shapely.box(0, 0, 900, 900)
    assert carve(rock, [shapely.box(900, 0, 990, 90)]).rings is None
    assert carve(rock, [shapely.box(-9, -9, 990, 990), shapely.box(9, 9, 90, 90)]).rings == []


def nudged(revision, key):
    rank, thing = revision.find(key)
    return revision.edited({key: Ranked(rank, replace(thing, points=tuple((x + 1, y) for x, y in thing.points)))})


@pytest.mark.parametrize("shape", SHAPES)
def test_an_edited_level_resolves_as_the_plain_way_does(monkeypatch, shape):
    revision = LevelRevision.of(SHAPES[shape](20))
    resolve(revision)
    fast = resolve(revision := nudged(revision, "c7")).revision.level
    monkeypatch.setattr(carving, "_MOST_PLAIN", 10**12)
    assert fast.objects == resolve(revision.level).revision.level.objects


@pytest.mark.parametrize("shape", ["freehand", "lattice"])
def test_the_points_that_count_against_the_limit_do_not_depend_on_the_edits_before(shape):
    resolve(revision := LevelRevision.of(SHAPES[shape](30)))
    for number in (3, 14, 15):
        rank, thing = revision.find(f"c{number}")
        moved = replace(thing, points=tuple((x - 150, y + 90) for x, y in thing.points))
        revision = revision.edited({thing.id: Ranked(rank, moved), f"c{number + 10}": None})
        assert vars(resolve(revision).allowance) == vars(resolve(revision.level).allowance)


@pytest.fixture
def points_cut(monkeypatch):
    """The size of each area from which a cut is subtracted."""
    sizes, difference = [], shapely.difference

    def measured(area, cut, **options):
        sizes.append(shapely.get_num_coordinates(area))
        return difference(area, cut, **options)

    monkeypatch.setattr(shapely, "difference", measured)
    monkeypatch.setattr(pieces, "_LATEST", type(pieces._LATEST)())
    return sizes


def test_the_work_grows_in_step_with_the_corridors_and_that_of_a_nudge_does_not(points_cut):
    whole = []
    for count in (25, 100):
        before = resolve(revision := LevelRevision.of(SHAPES["maze"](count))).revision
        whole.append(sum(points_cut))
        points_cut.clear()
        after = resolve(nudged(revision, "c12")).revision
        assert 1 <= len(points_cut) <= 6
        points_cut.clear()
    assert whole[1] < 6 * whole[0]
    earlier = {id(thing.points) for thing in before.level.objects[2:]}
    assert sum(id(thing.points) in earlier for thing in after.level.objects[2:]) > 0.8 * len(earlier)


def test_a_copy_of_an_open_level_is_not_carved_again_and_a_closed_level_is_forgotten(points_cut, tmp_path):
    resolve(revision := LevelRevision.of(SHAPES["maze"](20)))
    rw.save_level(revision.level, file := tmp_path / "maze.rope.json")
    points_cut.clear()
    rw.Game(rw.load_level(file))
    assert not points_cut
    del revision
    gc.collect()
    assert not pieces._LATEST


def test_threads_share_one_carving_and_go_on_from_where_one_was_stopped(points_cut):
    def stop_half_way(_):
        if len(points_cut) > 10:
            raise KeyboardInterrupt

    revision, token = LevelRevision.of(SHAPES["maze"](20)), LISTENER.set(stop_half_way)
    with pytest.raises(KeyboardInterrupt):
        resolve(revision)
    LISTENER.reset(token)
    with ThreadPoolExecutor(3) as pool:
        first, *others = (each.revision.level for each in pool.map(resolve, [revision] * 3))
    assert others == [first, first]
    assert len(points_cut) <= 22  # one for each corridor, and one to round the result


def test_shared_work_that_fails_is_begun_again():
    def work():
        yield
        return 1 / divisors.pop()

    shared, divisors = SharedWork(work), [2, 0]
    with pytest.raises(ZeroDivisionError):
        shared.result()
    assert shared.result() == shared.result() == 0.5


def test_a_piece_is_exported_as_a_polygon_with_its_points_is(tmp_path):
    made = SHAPES["lattice"](2)
    drawn = replace(made, objects=tuple(map(pieces.plain_object, resolve(made).revision.level.objects)))
    for each in (made, drawn):
        rw.export_level(each, file := tmp_path / "level.game.json")
        assert '"points": [[0, 0], [' in file.read_text()
