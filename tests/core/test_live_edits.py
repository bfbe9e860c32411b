"""Editing the level under a running game, beginning anywhere, and the invulnerable player."""

import itertools
import math

import msgspec
import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st

import ropewright as rw
from ropewright._game.editable import EditableGame
from ropewright._model.shapes import outline_of
from support.levels import hold, level, path, polygon, rect, visit
from support.referee import (
    INTERIORS_MEET,
    assert_enters_no_solid,
    assert_every_bend_is_held,
    assert_no_side_changes,
    units,
)
from support.scenes import grid_points, half_grid_points, scenes, solids

LINE = {"anchor": (100, 500), "start": (900, 500)}
replace = msgspec.structs.replace


def edited(game, *put, remove=(), **settings):
    things = {thing.id: thing for thing in (*game.level.objects, *put) if thing.id not in remove}
    game.edit(replace(game.level, objects=tuple(things.values()), **settings))
    return game.state


def bends(state):
    return state.rope[1:-1]


def test_a_dragged_solid_pushes_the_rope_and_a_deleted_one_releases_it():
    game = EditableGame(level(rect(450, 400, 100, 50, "p"), **LINE))
    assert bends(edited(game, rect(450, 700, 100, 50, "p"))) == ((450, 750), (550, 750))
    assert bends(edited(game, rect(450, 400, 100, 50, "p"))) == ()
    edited(game, rect(450, 700, 100, 50, "p"))
    state = edited(game, remove="p")
    assert (bends(state), state.player, state.tick) == ((), (900, 500), 0)


@pytest.mark.parametrize(("top", "side"), [(480, 480), (420, 520)])
def test_a_new_solid_puts_the_rope_on_the_nearer_side(top, side):
    assert bends(edited(EditableGame(level(**LINE)), rect(450, top, 100, 100))) == ((450, side), (550, side))


def test_the_rope_takes_the_far_side_if_the_near_one_is_shut_and_fails_if_both_are():
    game = EditableGame(level(rect(400, 400, 200, 85), **LINE))
    before = edited(game, rect(450, 480, 100, 100, "plug"))
    assert bends(before) == ((450, 580), (550, 580))
    with pytest.raises(rw.LevelError, match="rect shut leaves the rope no way through"):
        edited(game, rect(400, 600, 200, 50), rect(490, 570, 20, 40, "shut"))
    assert game.state == before


def test_a_reshaped_solid_keeps_its_laps():
    game = EditableGame(level(rw.Pillar(id="p", x=500, y=500, radius=20), start=(400, 400), anchor=(300, 400)))
    laps = len(bends(visit(game, *[(600, 400), (600, 600), (400, 600), (400, 400)] * 3)))
    for radius in (70, 5, 20):
        assert len(bends(edited(game, rw.Pillar(id="p", x=500, y=500, radius=radius)))) == laps == 11


def test_a_solid_dragged_through_a_pinch_is_lifted_over():
    game = EditableGame(level(rect(450, 400, 100, 50, "p"), rect(400, 520, 200, 20), **LINE))
    assert bends(edited(game, rect(450, 700, 100, 50, "p"))) == ()


def test_the_anchor_is_dragged_added_and_removed():
    game = EditableGame(level(rect(450, 400, 100, 50), **LINE))
    assert bends(edited(game, rw.Anchor(id="anchor", x=100, y=100))) == ((450, 450),)
    assert edited(game, remove=["anchor"]).rope == ()
    assert bends(edited(game, rw.Anchor(id="anchor", x=100, y=100))) == ()


@pytest.mark.parametrize(
    ("put", "settings", "words"),
    [
        ([rect(890, 400, 50, 200, "w")], {}, "rect w covers the player"),
        ([rect(50, 400, 90, 200, "w")], {}, "rect w covers the anchor"),
        ([polygon((0, 0), (9, 9), (9, 0), (0, 9), id="w")], {}, "crosses or touches itself"),
        ([], {"rope": rw.RopeSettings(length=790)}, "15.34 px too short"),
        ([rw.Start(id="start", x=50, y=50)], {"size": (500, 1000)}, "outside the level"),
    ],
)
def test_an_edit_with_no_legal_state_changes_nothing(put, settings, words):
    game = EditableGame(level(rect(300, 100, 20, 20, motion=path((0, 600))), **LINE))
    before, original = hold(game, 420), game.level
    with pytest.raises(rw.LevelError, match=words):
        edited(game, *put, **settings)
    assert (game.state, game.level) == (before, original)
    assert hold(game, 30) == hold(rw.Game(original), 450)


def test_changed_numbers_take_effect_and_progress_is_kept():
    chaser, key = rw.Chaser(id="c", x=700, y=100, zone=900, speed=60), rw.Pickup(id="key", x=110, y=100)
    game = EditableGame(level(chaser, key, speed=60))
    hold(game, 10)
    edited(game, replace(chaser, speed=120), rw.Pickup(id="new", x=500, y=500), player=rw.PlayerSettings(speed=600))
    state = hold(game, 10, move=(1, 0))
    assert (state.player, state.chasers, state.pickups) == ((200, 100), {"c": (670, 100)}, ("new",))


def test_a_cutter_put_on_the_rope_cuts_at_the_next_tick():
    game = EditableGame(level(**LINE))
    hold(game, 5)
    assert edited(game, rect(450, 480, 100, 100, cuts_rope=True)).status == "playing"
    assert hold(game, 1).cause == "cut"


def shapes_of(scene):
    return {thing.id: shapely.Polygon(outline_of(thing)) for thing in scene.objects if isinstance(thing, rw.Solid)}


steps = st.tuples(st.integers(-3, 3), st.integers(-3, 3))
edits = st.tuples(
    st.sampled_from(["add", "remove", "nudge", "drag", "reshape", "walk", "walk"]),
    st.integers(0, 9),
    solids(),
    steps,
    half_grid_points,
)


@given(scenes(st.lists(solids(), min_size=3, max_size=6)), st.lists(edits, min_size=15, max_size=30))
def test_the_three_properties_hold_after_random_edits(scene, script):
    game = EditableGame(scene)
    for number, (verb, choice, shape, (dx, dy), target) in enumerate(script):
        before = [units(point) for point in game.state.rope]
        things = [thing for thing in game.level.objects if isinstance(thing, rw.Solid)]
        if verb == "walk" or not things:
            game.step(to=target)
            continue
        old, scale = things[choice % len(things)], 10 if verb == "drag" else 1
        new = {
            "add": replace(shape, id=f"new{number}"),
            "reshape": replace(old, points=[(old.points[0][0] + 5 * dx, old.points[0][1] + 5 * dy), *old.points[1:]]),
        }.get(verb) or replace(old, points=[(x + dx * scale, y + dy * scale) for x, y in old.points])
        try:
            state = edited(game, new, remove=[old.id] * (verb == "remove"))
        except rw.LevelError:
            assert [units(point) for point in game.state.rope] == before
            continue
        rope, shapes = [units(point) for point in state.rope], shapes_of(game.level)
        assert (rope[0], rope[-1]) == (before[0], before[-1])
        assert_enters_no_solid(rope, shapes)
        assert_every_bend_is_held(rope, shapes)
        # Only the edited solid may change sides, along with what it now touches.
        changed = shapes.get(new.id, shapely.Polygon())
        apart = {name: shape for name, shape in shapes.items() if name != new.id and not shape.intersects(changed)}
        assert_no_side_changes(before, rope, apart)


@given(scenes(st.lists(solids(), min_size=3, max_size=7)), grid_points)
def test_from_anywhere_the_rope_lies_the_shortest_way(scene, place):
    """The peer is Floyd and Warshall on shapely's lines of sight, among solids that do not touch."""
    shapes = list(shapes_of(scene).values())
    shapes = [shape for n, shape in enumerate(shapes) if not any(shape.intersects(other) for other in shapes[:n])]
    scene = replace(
        scene,
        objects=[t for t in scene.objects if not isinstance(t, rw.Solid) or shapely.Polygon(outline_of(t)) in shapes],
    )
    assume(
        len(scene.objects) == 2 + len(shapes)
        and not any(shape.contains(shapely.Point(units(place))) for shape in shapes)
    )
    game = EditableGame(scene)
    points = list(
        dict.fromkeys([units(game.state.rope[0]), units(place), *(p for s in shapes for p in s.exterior.coords)])
    )
    far = {
        (a, b): math.inf
        if a != b and any(shapely.LineString([a, b]).relate_pattern(s, INTERIORS_MEET) for s in shapes)
        else math.dist(a, b)
        for a, b in itertools.product(points, repeat=2)
    }
    for via, a, b in itertools.product(points, repeat=3):
        far[a, b] = min(far[a, b], far[a, via] + far[via, b])
    game.begin(scene, place)
    assert (game.state.player, game.state.rope_length) == (
        place,
        pytest.approx(far[points[0], units(place)] / 100, abs=1e-4),
    )


def test_a_place_that_the_rope_cannot_reach_is_refused():
    room = rect(400, 400, 100, 10), rect(400, 490, 100, 10), rect(400, 410, 10, 80), rect(490, 410, 10, 80)
    game = EditableGame(level(*room, anchor=(100, 100), length=600))
    for place, words in (
        ((450, 450), "no rope can reach"),
        ((405, 450), "covers the player"),
        ((900, 900), "too short"),
    ):
        with pytest.raises(rw.LevelError, match=words):
            game.begin(game.level, place)


@pytest.mark.parametrize(
    ("hazard", "cause"),
    [
        (rw.Orb(id="x", x=300, y=100), "orb"),
        (rw.Chaser(id="x", x=300, y=100, zone=50), "chaser"),
        (rw.Turret(id="x", x=900, y=100, period=0.1, bullet_speed=900), "bullet"),
        (rect(300, 104, 20, 50, "x", deadly=True), "wall"),
        (rect(200, 20, 20, 20, "x", cuts_rope=True, motion=path((0, 100))), "cut"),
    ],
)
def test_an_invulnerable_player_is_told_of_hits_and_goes_on(hazard, cause):
    game = EditableGame(level(hazard, rw.Goal(id="g", x=600, y=100), anchor=(50, 100), speed=240))
    losses = [game.take(rw.Input(to=(600, 100)), invulnerable=True) for _ in range(150)]
    assert ({(loss.cause, loss.by) for loss in losses if loss}, game.status) == ({(cause, "x")}, "won")


def test_the_nearest_danger_is_the_gap_to_the_players_rim():
    assert EditableGame(level(rect(150, 0, 9, 500, deadly=True), rect(110, 0, 9, 500))).nearest_danger() == 42
    assert EditableGame(level(rw.Orb(id="o", x=130, y=140, radius=10))).nearest_danger() == 32
    assert EditableGame(level()).nearest_danger() == 200


def test_of_several_dragged_solids_only_the_one_that_pinches_is_lifted():
    game = EditableGame(
        level(rect(600, 400, 40, 40, "free"), rect(200, 400, 40, 40, "caught"), rect(180, 520, 80, 20), **LINE)
    )
    assert bends(edited(game, rect(600, 700, 40, 40, "free"), rect(200, 700, 40, 40, "caught")))[-1] == (640, 740)


def test_a_solid_that_moves_and_turns_in_one_edit_pushes_the_rope():
    game = EditableGame(level(rect(450, 400, 40, 40, "p"), **LINE))
    assert max(y for _, y in bends(edited(game, rect(450, 700, 40, 40, "p", angle=45)))) == 748.28


def test_an_anchor_that_jumps_a_solid_keeps_the_wraps_elsewhere():
    game = EditableGame(level(rect(480, 480, 40, 40), rect(90, 340, 20, 20), start=(400, 400), anchor=(100, 400)))
    coil = bends(visit(game, *[(600, 400), (600, 600), (400, 600), (400, 400)] * 2))
    assert bends(edited(game, rw.Anchor(id="anchor", x=102, y=300)))[-len(coil) :] == coil


def test_deleting_a_collected_pickup_and_undoing_it_does_not_bring_it_back():
    key = rw.Pickup(id="key", x=110, y=100)
    game = EditableGame(level(key))
    hold(game, 1)
    edited(game, remove=["key"])
    assert edited(game, key).pickups == ()


def test_a_rope_may_graze_the_outside_of_a_point_where_two_solids_meet():
    spikes = polygon((300, 100), (250, 200), (280, 200)), polygon((300, 100), (320, 200), (350, 200))
    game = EditableGame(level(*spikes, anchor=(100, 100), start=(500, 100)))
    game.begin(game.level, (500, 110))
    assert bends(game.state) == ((300, 100),)


def test_an_edit_says_whether_the_level_differs():
    game = EditableGame(level(rect(300, 300, 20, 20, "box")))
    assert not game.edit(replace(game.level, objects=tuple(game.level.objects)))
    assert game.edit(replace(game.level, name="Another"))
    assert game.edit(replace(game.level, objects=(*game.level.objects, rect(400, 300, 20, 20, "other"))))
