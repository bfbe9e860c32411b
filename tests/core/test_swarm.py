"""A game whose bullets look ahead, against the same game played by the plain rule."""

import pickle
import random
from copy import deepcopy
from math import dist

import msgspec
import pytest

import ropewright as rw
from ropewright._game.compiler import SYSTEM_TYPES
from ropewright._game.editable import EditableGame, Loss
from ropewright._model.revision import LevelRevision, Ranked
from ropewright._sim.geometry.grid import Grid
from support.clutter import clutter, random_object
from support.levels import hold, level, polygon, rect
from support.plain_bullets import PlainTurretSystem


@pytest.fixture
def go_plain(monkeypatch):
    return lambda: monkeypatch.setitem(SYSTEM_TYPES, "turret", PlainTurretSystem)


def battlefield(dice, cuts=False):
    turrets = [
        rw.Turret(
            id=f"t{number}",
            x=dice.randint(-2, 22) * 20,
            y=dice.randint(-2, 22) * 20,
            period=dice.choice((0, 0.05, 0.11)),
            bullet_speed=dice.choice((0, 90, 240, 333.3, 5000, 1e8)),
            bullet_radius=dice.choice((0, 0, 4, 10)),
            cuts_rope=cuts and number > 1,
        )
        for number in range(7)
    ]
    pickups = [rw.Pickup(id=f"k{n}", x=dice.uniform(100, 300), y=dice.uniform(100, 300)) for n in range(30)]
    while True:
        things = [thing for thing in clutter(dice, 25, side=400, sound=True) if not isinstance(thing, rw.Goal)]
        rules = {
            "radius": dice.choice((0, 8)),
            "anchor": (220, 200) if cuts else dice.choice((None, (220, 200))),
            "length": dice.choice((None, 150)),
        }
        made = level(*things, *turrets, *pickups, start=(200, 200), size=(400, 400), speed=400, **rules)
        if all(problem.severity != "error" for problem in rw.check_level(made)):
            return made


def story(seed, ticks=70, cuts=False):
    """Every state and loss of an invulnerable wander, with edits and a rewind on the way."""
    dice = random.Random(seed)
    played = EditableGame(battlefield(dice, cuts))
    told, bookmark = [], played.snapshot()
    for tick in range(ticks):
        if tick % 10 == 0:
            aim = dice.randint(0, 20) * 20, dice.randint(0, 20) * 20
        if tick % 15 == 14:
            key = f"o{dice.randrange(25)}"
            put = Ranked(1000 + tick, random_object(dice, key, side=400, sound=True)) if tick % 2 else None
            try:
                played.edit(played.revision.edited({key: put}))
            except rw.LevelError as error:
                told.append(str(error))
        bookmark = played.snapshot() if tick == 20 else bookmark
        if tick == 50:
            played.restore(bookmark)
        told += [
            played.take(rw.Input(to=aim), invulnerable=True),
            played.state,
            played.nearest_danger(),
            played.sample(),
        ]
    return told


@pytest.mark.parametrize("seed", range(6))
def test_a_busy_game_is_the_same_without_its_shortcuts(seed, go_plain):
    quick = story(seed)
    go_plain()
    assert sum(isinstance(state, rw.State) and len(state.bullets) > 4 for state in quick) > 20
    assert story(seed) == quick


def test_cutting_bullets_are_the_same_without_their_shortcuts(go_plain):
    quick = [story(seed, cuts=True) for seed in range(3)]
    go_plain()
    assert sum(isinstance(loss, Loss) and loss.cause == "cut" for told in quick for loss in told) > 20
    assert [story(seed, cuts=True) for seed in range(3)] == quick


@pytest.mark.parametrize("radius", [0, 4])
@pytest.mark.parametrize("gap", [-0.01, 0, 0.01])
def test_a_swarm_grazes_exactly_as_a_single_bullet_does(gap, radius, go_plain):
    """The stream runs along y = 100, past a face and then a corner."""
    edge = 100 + radius + gap
    turret = rw.Turret(id="t", x=10, y=100, period=0, bullet_speed=700, bullet_radius=radius)

    def furthest(wall):
        played = rw.Game(level(wall, turret, start=(900, 100)))
        for _ in range(40):
            played.step()
        return played.state.bullets

    walls = rect(200, edge, 50, 50), polygon((200, edge), (220, 150), (180, 150))
    quick = [furthest(wall) for wall in walls]
    go_plain()
    assert quick == [furthest(wall) for wall in walls]
    assert [max(stream)[0] > 250 for stream in quick] == [gap > 0] * 2


def firing_range(dice):
    """Shapes of a few units, so that most contacts turn on the rounding of a bullet's place."""

    def spot():
        return {axis: 50 + dice.randint(-150, 150) / 100 for axis in "xy"}

    def wall(key):
        x, y = spot().values()
        across, down = dice.randint(3, 25) / 100, dice.randint(3, 25) / 100
        notched = [(x, y), (x + across, y), (x + 0.01, y + 0.01), (x, y + down)]
        return dice.choice((rect(x, y, across, down, key), rw.Polygon(id=key, points=notched)))

    turrets = [
        rw.Turret(
            id=f"t{number}",
            **spot(),
            period=0.05,
            bullet_speed=dice.choice((0.5, 1.7, 6, 40)),
            bullet_radius=dice.choice((0, 0, 0.01, 0.02, 0.07)),
        )
        for number in range(16)
    ]
    return level(*(wall(f"w{number}") for number in range(25)), *turrets, start=(50, 60), radius=0)


@pytest.mark.parametrize("foresight", [0, 30, 14_000])
@pytest.mark.parametrize("seed", range(3))
def test_a_swarm_foresees_each_contact_to_the_tick(seed, foresight, go_plain, monkeypatch):
    monkeypatch.setattr("ropewright._sim.bullets._LOOK_AHEAD", foresight)

    def streams():
        dice = random.Random(seed)
        played = rw.Game(firing_range(dice))
        return [hold(played, 1, to=(dice.uniform(20, 80), dice.uniform(55, 70))).bullets for _ in range(60)]

    quick = streams()
    go_plain()
    assert 30 < len(quick[-1]) < 16 * 20
    assert quick == streams()


def machine_room(dice):
    """Fans of bullets among solids that turn, ease, slide as gates and open as doors, some of them very fast."""

    def spot():
        return {"x": dice.randint(0, 400), "y": dice.randint(0, 400)}

    def machine(key):
        path = [(dice.randint(-90, 90), dice.randint(-90, 90)) for _ in range(dice.randint(1, 3))]
        when, mode = dice.choice(((), ("s",))), dice.choice(("pingpong", "loop", "gate"))
        speed, ease = dice.choice((40, 300, 2000)), dice.random() < 0.5
        motion = rw.Motion(path=path, speed=speed, ease=ease, mode=mode, when=("s",) if mode == "gate" else when)
        spin = rw.Spin(speed=dice.choice((-700, 45, 200)), pivot=(dice.randint(-30, 30), 0), when=when)
        moves = dice.choice(
            ({}, {"motion": motion}, {"motion": motion}, {"spin": spin}, {"motion": motion, "spin": spin})
        )
        return rw.Rect(id=key, **spot(), width=60, height=4, open_when=dice.choice(((), (), ("s",))), **moves)

    def turret(key):
        bullets = {"bullet_speed": dice.choice((0, 20, 130, 900)), "bullet_radius": dice.choice((0, 3, 12))}
        return rw.Turret(id=key, **spot(), period=0.2, shots=dice.choice((1, 9)), spread=360, **bullets)

    switch = rw.Switch(id="switch", x=900, y=200, signal="s", mode="hold")
    things = [*(machine(f"m{n}") for n in range(9)), *(turret(f"t{n}") for n in range(6)), switch]
    return level(*things, start=(900, 100), size=(1000, 400)), machine


@pytest.mark.parametrize("seed", range(8))
def test_bullets_meet_moving_solids_and_doors_in_the_same_tick_as_by_the_plain_rule(seed, go_plain):
    def streams():
        dice = random.Random(seed)
        room, machine = machine_room(dice)
        played, seen = EditableGame(room), []
        for tick in range(130):
            if tick % 20 == 19:
                key = f"m{dice.randrange(9)}"
                played.edit(played.revision.edited({key: Ranked(1000 + tick, machine(key))}))
            if tick == 70:
                bookmark = played.snapshot()
            if tick == 105:
                played.restore(bookmark)
            played.take(rw.Input(to=(900, 200 if tick // 25 % 2 else 100)), invulnerable=True)
            seen.append((played.state.bullets, played.state.signals))
        return seen

    quick = streams()
    go_plain()
    assert max(len(bullets) for bullets, _ in quick) > 10
    assert {signals for _, signals in quick} == {(), ("s",)}
    assert quick == streams()


@pytest.mark.parametrize("seed", range(4))
def test_no_corner_of_a_solid_moves_faster_than_the_speed_that_bullets_reckon_with(seed):
    played = EditableGame(machine_room(random.Random(seed))[0])
    world = played.simulation.world
    assert world.movers
    for tick in range(120):
        before = {key: world.obstacles.outlines[key].points for key in world.movers}
        played.take(rw.Input(to=(900, 200 if tick // 25 % 2 else 100)), invulnerable=True)
        for key, mover in world.movers.items():
            assert max(map(dist, before[key], world.obstacles.outlines[key].points)) <= mover.speed + 2


def test_bullets_stop_at_an_edge_that_an_edit_has_moved_into_their_way():
    played = EditableGame(level(rw.Turret(id="t", x=200, y=100, period=0, aim=0), start=(50, 100)))
    hold(played, 60)
    played.edit(msgspec.structs.replace(played.level, size=(450, 1000)))
    assert 440 < max(hold(played, 10).bullets)[0] <= 450


def test_a_bullet_in_the_open_is_not_tested_against_the_solids_in_every_tick(monkeypatch):
    played = rw.Game(level(rw.Turret(id="t", x=10, y=500, period=0, aim=0), rect(800, 0, 9, 900)))
    queries, query = [], Grid.query
    monkeypatch.setattr(Grid, "query", lambda grid, box: queries.append(box) or query(grid, box))
    moves = sum(len(hold(played, 1).bullets) for _ in range(250))
    assert 250 < len(queries) < moves / 10


def test_bullets_that_were_told_their_way_is_clear_still_hit_a_wall_put_there_later():
    played = EditableGame(level(rw.Turret(id="t", x=10, y=100, period=0), start=(900, 100)))
    for _ in range(60):
        played.step()
    played.edit(
        LevelRevision.of(msgspec.structs.replace(played.level, objects=(*played.level.objects, rect(256, 0, 2, 200))))
    )
    for _ in range(20):
        played.step()
    assert len(played.state.bullets) > 24
    assert max(played.state.bullets)[0] < 256


def test_a_point_bullet_flies_on_through_a_point_player_who_is_spared():
    played = EditableGame(level(rw.Turret(id="t", x=10, y=100, period=1, bullet_speed=600, bullet_radius=0), radius=0))
    losses = [played.take(rw.Input(), invulnerable=True) for _ in range(79)]
    assert played.state.bullets == ((210, 100),)
    assert {loss.cause for loss in losses if loss} == {"bullet"}


@pytest.mark.parametrize("clone", [deepcopy, lambda original: pickle.loads(pickle.dumps(original))])
def test_a_game_and_its_snapshot_can_be_copied_and_pickled(clone):
    turret = rw.Turret(id="t", x=900, y=100, period=0)
    chasers = [rw.Chaser(id=f"c{number}", x=900, y=10 * number, zone=2000) for number in range(30)]
    walls = rect(600, 0, 9, 200), rect(50, 150, 20, 20)
    original = rw.Game(level(*walls, turret, *chasers, anchor=(20, 100), speed=240))
    hold(original, 40, move=(0, 1))
    twin, restored = clone(original), rw.Game(original.level)
    restored.restore(clone(original.snapshot()))
    assert hold(twin, 60, move=(-1, 1)) == hold(restored, 60, move=(-1, 1)) == hold(original, 60, move=(-1, 1))


def test_a_sweeping_edit_pushes_the_rope_with_a_solid_that_passes_right_over_it(monkeypatch):
    monkeypatch.setattr("ropewright._game.live_edit._MOST_FOLLOWED", 0)
    before, after = (level(rect(190, y, 20, 20, "box"), anchor=(300, 100)) for y in (20, 200))
    played = EditableGame(before)
    played.edit(after)
    assert played.state.rope == ((300, 100), (210, 220), (190, 220), (100, 100))
