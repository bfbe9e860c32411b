"""A player in a moving slot of exactly their width."""

import cmath
import math
import random

import pytest
import shapely
from msgspec.structs import replace

from ropewright._game.editable import EditableGame
from ropewright._model.shapes import centre_of
from support.levels import game, hold, level, outcome, path, polygon, rect, spin, switch, visit

MIDDLE = (500, 500)
GIVE = 0.02 + 1e-9


def about(pivot, speed, *solids, when=(), **fields):
    """The solids, all spinning about this point of the level."""
    offsets = [(pivot[0] - x / 100, pivot[1] - y / 100) for x, y in map(centre_of, solids)]
    spins = [spin(speed, round(x, 2), round(y, 2), when=when) for x, y in offsets]
    return [replace(solid, spin=each, **fields) for solid, each in zip(solids, spins, strict=True)]


def fork(radius=10):
    """One solid, with a slot that opens to the left and ends 5 px beyond a player in the middle."""
    top, bottom, end, mouth = 500 - radius, 500 + radius, 505 + radius, 470 - radius
    outside = (mouth, top - 20), (end + 20, top - 20), (end + 20, bottom + 20), (mouth, bottom + 20)
    return [polygon(*outside, (mouth, bottom), (end, bottom), (end, top), (mouth, top), id="a")]


def rails(radius=10):
    return [rect(450, 490 - radius, 100, 10, "a"), rect(450, 500 + radius, 93, 5, "b")]


def cage(radius=10):
    return [*rails(radius), *(rect(x, 500 - radius, 5, 2 * radius) for x in (495 - radius, 500 + radius))]


def seat(state):
    """Where the player is, seen from the first edge of the solid `a`."""
    first, second = (complex(*point) for point in state.solids["a"][:2])
    return (complex(*state.player) - first) * cmath.rect(1, -cmath.phase(second - first))


def overlap(state, radius=10):
    return max(radius - shapely.Polygon(each).distance(shapely.Point(state.player)) for each in state.solids.values())


@pytest.mark.parametrize("seed", range(40))
def test_the_player_rides_in_it_whatever_its_size_speed_and_pivot(seed):
    pick = random.Random(seed)
    radius, speed = pick.choice([0.03, 1, 8, 10, 12.37, 40]), pick.choice([1, 45, 360, 5000]) * pick.choice([1, -1])
    pivot = [500 + pick.choice([0, round(pick.uniform(-150, 150), 2)]) for _ in "xy"]
    motion, shape = pick.choice([None, path((37, -71), speed=100)]), pick.choice([fork, rails, cage])
    anchor = (20, 500) if shape is not cage and radius > 0.03 and pick.random() < 0.5 else None
    played = game(*about(pivot, speed, *shape(radius), motion=motion), start=MIDDLE, radius=radius, anchor=anchor)
    first = seat(played.state)
    for _ in range(30 if abs(speed) < 1000 else 3):
        state = hold(played, 1)
        assert state.status == "playing"
        assert overlap(state, radius) <= GIVE
    assert abs(seat(state) - first) < 1


def test_the_player_rides_between_solids_whose_paths_round_differently():
    a, b = rails()
    a, b = replace(a, motion=path((100, 70), speed=47)), replace(b, motion=path((100.01, 70), speed=47))
    state = hold(game(a, b, start=MIDDLE, radius=10), 150)
    assert state.status == "playing"
    assert state.player[1] == pytest.approx(state.solids["a"][2][1] + 10, abs=0.03)


def test_the_player_walks_out_of_a_slot_that_has_stopped_and_has_their_full_size_again():
    timer = switch(*MIDDLE, "go", mode="hold", seconds=0.2, radius=1)
    solids = about((600, 500), 37, *fork(), when=["go"])
    played = game(*solids, timer, rect(0, 0, 100, 1000), start=MIDDLE, radius=10, speed=300)
    stopped = hold(played, 60)
    assert 5 < math.dist(stopped.player, MIDDLE) < 50
    assert hold(played, 120, move=(-1, 0)).player[0] == 110


@pytest.mark.parametrize("speed", [45, -700])
def test_a_cursor_never_gets_through_the_slots_walls(speed):
    pick = random.Random(speed)
    played = game(*about((530, 480), speed, *cage()), start=MIDDLE, radius=10)
    first = seat(played.state)
    for _ in range(60):
        state = visit(played, (pick.uniform(0, 1000), pick.uniform(0, 1000)))
        assert state.status == "playing"
        assert abs(seat(state) - first) < 0.1


@pytest.mark.parametrize("speed", [45, 400])
def test_a_slanting_wall_pushes_the_rider_along_the_slot(speed):
    played = game(*about((560, 500), speed, *rails()), rect(400, 400, 300, 50), start=MIDDLE, radius=10)
    state = hold(played, 90 * 60 // speed)
    assert state.status == "playing"
    assert math.dist(state.player, (560, 500)) == pytest.approx(40, abs=0.2)


@pytest.mark.parametrize("speed", [45, 5000])
@pytest.mark.parametrize("blade", [{}, {"spin": spin(-1, 60, 0)}], ids=["still", "turning"])
def test_a_thin_wall_across_the_way_crushes_the_rider(speed, blade):
    wall = rect(600, 300, 0.1, 180, **blade)
    played = game(*about((600, 500), speed, *cage()), wall, start=MIDDLE, radius=10)
    drawn, state = played.state.solids, hold(played, 150)
    outline = shapely.Polygon((drawn | state.solids)[wall.id])
    assert state.cause == "crushed"
    assert 500 < state.player[0] < 600
    assert outline.distance(shapely.Point(state.player)) == pytest.approx(10, abs=0.05)


@pytest.mark.parametrize("speed", [45, 5000])
def test_a_deadly_blade_that_turns_the_other_way_kills_the_rider(speed):
    (blade,) = about((600, 500), -speed, rect(600, 300, 0.1, 180, "blade", deadly=True))
    played = game(*about((600, 500), speed, *cage()), blade, start=MIDDLE, radius=10)
    assert outcome(hold(played, 150)) == ("lost", "wall", "blade")


def test_a_slot_that_closes_crushes():
    a, b = about((600, 500), 45, *rails())
    cap = about((600, 500), 45, *cage()[2:])
    state = hold(game(a, replace(b, motion=path((0, -5), speed=1)), *cap, start=MIDDLE, radius=10), 60)
    assert state.cause == "crushed"
    assert state.tick < 6


def test_a_ride_survives_going_back_and_a_live_edit():
    scene = level(*about((600, 500), 45, *fork()), start=MIDDLE, radius=10)
    played = EditableGame(scene)
    while overlap(hold(played, 1)) < 0.001:
        assert played.state.status == "playing"
    riding, later = played.snapshot(), hold(played, 20)
    played.begin(scene)
    played.restore(riding)
    assert hold(played, 20) == later
    played.restore(riding)
    assert played.edit(replace(scene, objects=(*scene.objects, rect(0, 0, 10, 10))))
    assert hold(played, 20).player == later.player
