"""Routes against hand-worked lengths and a plain peer, and verdicts that must never be false."""

import itertools
import math
from pathlib import Path

import msgspec
import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import ropewright as rw
from ropewright._game.editable import EditableGame
from ropewright._solver.proofs import Prover
from ropewright._solver.reach import reachable_area
from ropewright._solver.static_level import StaticLevel
from support.levels import hold, level, path, polygon, rect
from support.scenes import any_points, grid_points, motions, scenes, solids

PACK = sorted((Path(__file__).parents[2] / "levels").glob("[0-9]*.rope.json"))
WALL = rect(400, 0, 100, 400)
ROOM = rect(600, 600, 100, 10), rect(600, 690, 100, 10), rect(600, 610, 10, 80), rect(690, 610, 10, 80)
replace = msgspec.structs.replace


def goal(x, y, radius=20):
    return rw.Goal(id="exit", x=x, y=y, radius=radius)


def route(*objects, **settings):
    return rw.solve(level(*objects, **settings), route_only=True)


def solved(scene, **options):
    solution, game = rw.solve(scene, **options), rw.Game(scene)
    assert solution.verdict == "solved", solution.reason
    assert list(game.play(solution.run))
    assert game.status == "won"
    return solution


class TestRoutes:
    def test_a_point_takes_the_corners_exactly(self):
        found = route(WALL, goal(800, 0), radius=0, start=(100, 0), anchor=(100, 0))
        assert found.route[:3] == ((100, 0), (400, 400), (500, 400))
        assert (found.route_length, found.rope_needed, found.rope_needed_is_least) == (1080, 1080, True)

    @pytest.mark.parametrize("radius", [0.5, 8, 90])
    def test_a_disc_is_within_half_a_percent(self, radius):
        straight, arc = (
            math.sqrt(2 * 300**2 - radius**2),
            radius * (math.pi / 4 + math.asin(radius / math.hypot(300, 300))),
        )
        by_hand = 2 * (straight + arc) + 100 - 20 - radius
        assert by_hand - 0.01 <= route(WALL, goal(800, 100), radius=radius).route_length <= by_hand * 1.005

    def test_a_corridor_of_just_the_players_width_is_open_and_a_narrower_one_is_shut(self):
        verdicts = [
            route(rect(400, 0, 50, 200), rect(400, 200 + gap, 50, 900), goal(800, 100)).verdict for gap in (16, 15.9)
        ]
        assert verdicts == ["route", "impossible"]

    def test_a_point_passes_no_seam_and_no_shared_corner(self):
        for lower in (
            rect(400, 400, 100, 600),
            rect(500, 400, 100, 600),
            polygon((450, 400), (500, 1000), (400, 1000)),
        ):
            assert route(WALL, lower, goal(800, 100), radius=0).reason == "goal exit is walled in"

    def test_a_disc_touches_a_goal_through_a_thin_wall(self):
        solved(level(*ROOM, goal(625, 650, radius=25)))
        assert rw.solve(level(*ROOM, goal(625, 650, radius=24))).verdict == "impossible"

    @settings(max_examples=settings().max_examples // 3)
    @given(st.lists(st.tuples(st.integers(0, 900), st.integers(0, 900)), min_size=2, max_size=5, unique=True))
    def test_pickups_are_taken_in_the_best_order(self, places):
        def length(order):
            return sum(math.dist(a, b) for a, b in itertools.pairwise([(100, 100), *order, (950, 950)]))

        pickups = [rw.Pickup(id=f"k{n}", x=x, y=y, radius=0.02) for n, (x, y) in enumerate(places)]
        found = route(*pickups, goal(950, 950, 0), radius=0)
        assert found.route_length == pytest.approx(min(map(length, itertools.permutations(places))), abs=0.1)

    def test_a_pickup_is_touched_at_its_best_point_and_many_are_ordered_by_a_stated_rule(self):
        aside = route(rw.Pickup(id="k", x=500, y=450, radius=50), goal(900, 100, 0), radius=0)
        assert aside.route_length == pytest.approx(1000, abs=0.03)
        many = route(*(rw.Pickup(id=f"k{n}", x=150 + n * 7 % 12 * 50, y=100) for n in range(12)), goal(900, 100))
        assert (many.route_length, "may not be the best" in many.reason) == (pytest.approx(772, abs=2), True)

    @given(scenes(st.lists(solids(), min_size=5, max_size=12)), grid_points)
    def test_the_mesh_agrees_with_a_search_on_the_games_own_collision(self, scene, place):
        found, peer = (
            rw.solve(replace(scene, objects=(*scene.objects, goal(*place, 0))), route_only=True),
            EditableGame(scene),
        )
        try:
            peer.begin(scene, place)
        except rw.LevelError:
            assert found.verdict != "route"
        else:
            assume(found.verdict != "unknown")  # the goal is on a point where two solids meet
            assert found.route_length == pytest.approx(peer.state.rope_length, abs=0.002)


class TestVerdicts:
    def test_the_rope_may_allow_only_the_longer_walk(self):
        scene = level(rect(200, 150, 400, 500), goal(700, 400), anchor=(100, 100), start=(100, 700), length=800)
        assert rw.solve(scene, route_only=True).rope_needed > 1000
        assert min(y for _, y in solved(scene).route) < 150

    def test_proofs_are_given_in_words(self):
        far = level(WALL, goal(800, 0), radius=0, start=(100, 0), anchor=(100, 0), length=900)
        cases = [
            (far, "goal exit is 1,080 px of rope away and the rope is 900"),
            (level(*ROOM, goal(900, 100), rw.Pickup(id="b2", x=650, y=650)), "pickup b2 is walled in"),
            (level(), "the level has no goal"),
            (
                level(goal(900, 100), rect(300, 300, 9, 9, "post", must_touch=True)),
                "the rope must touch rect post, but there is no rope",
            ),
            (
                level(*ROOM, goal(900, 100), rect(640, 640, 9, 9, "post", must_touch=True), anchor=(90, 100)),
                "the rope must touch rect post, but that is walled in",
            ),
        ]
        for scene, reason in cases:
            assert (rw.solve(scene).verdict, rw.solve(scene).reason) == ("impossible", reason)

    @pytest.mark.parametrize(
        "scene",
        [
            level(rect(100, 0, 100, 500), goal(400, 50), radius=0, start=(250, 0), anchor=(50, 0), length=400),
            level(goal(200, 100), rw.Goal(id="far", x=100, y=600), rw.Orb(id="o", x=200, y=100, radius=50), speed=240),
            level(goal(600, 500), rect(300, 200, 20, 600, motion=path((5, 0))), start=(100, 500), speed=240),
            level(goal(600, 100), rect(300, 300, 20, 20, must_touch=True, motion=path((5, 0))), anchor=(100, 100)),
            level(rect(300, 50, 100, 100), rw.Pickup(id="k", x=310, y=100), goal(100, 500)),
            level(
                goal(600, 100),
                *(rect(300, y, 20, h, deadly=True) for y, h in ((0, 99.5), (100.5, 900))),
                start=(100, 300),
                radius=0,
            ),
        ],
        ids=["rope on the edge", "guarded goal", "wall that trembles", "moving post", "sunken pickup", "deadly slit"],
    )
    def test_awkward_levels_that_can_be_won(self, scene):
        solved(scene, budget=600)

    def test_a_moving_door_is_no_wall(self):
        door = rect(400, 400, 100, 600, motion=path((0, 300), speed=120), deadly=True)
        assert solved(level(WALL, door, goal(800, 100), speed=240, start=(350, 420))).rope_needed is None

    def test_what_is_neither_won_nor_disproved_is_unknown_and_says_how_far_it_got(self):
        solution = rw.solve(level(rw.Orb(id="o", x=800, y=100, radius=90), goal(800, 100), speed=240), budget=0.5)
        assert (solution.verdict, solution.run, "timing walks" in solution.reason) == ("unknown", (), True)

    def test_between_the_bound_and_the_route_found_the_answer_is_not_impossible(self):
        slit = rect(400, 0, 10, 98), rect(400, 102, 10, 700)
        assert rw.solve(level(*slit, goal(800, 100), anchor=(100, 100), length=700), budget=1).verdict == "unknown"

    @given(scenes(st.lists(solids(), min_size=4, max_size=10), speed=240), any_points, st.sampled_from([0.5, 3, 12]))
    def test_a_tenth_of_a_pixel_of_rope_decides(self, scene, place, radius):
        scene = replace(scene, objects=(*scene.objects, goal(*place, radius)))
        found = rw.solve(scene, route_only=True)
        assume(found.verdict == "route" and found.rope_needed > 1)
        assert found.rope_needed_is_least
        solved(replace(scene, rope=rw.RopeSettings(length=found.rope_needed + 0.1)))
        assert rw.solve(replace(scene, rope=rw.RopeSettings(length=found.rope_needed - 0.1))).verdict == "impossible"

    @given(
        st.sampled_from([0, 2, 4]).flatmap(
            lambda radius: scenes(
                st.lists(solids(st.none() | st.none() | motions(3)), min_size=4, max_size=10), radius=radius, speed=400
            )
        ),
        st.integers(15, 90),
        st.lists(any_points, min_size=3, max_size=8),
        st.sampled_from([0, 0.5, 6]),
        st.integers(0, 7),
    )
    def test_no_level_won_by_random_play_is_called_impossible(self, scene, length, targets, radius, octant):
        """The targets are put where the play only just touches them, so every level here is won narrowly."""
        scene = replace(scene, rope=rw.RopeSettings(length=length))
        inputs, game = [rw.Input(to=target, ticks=15) for target in targets], rw.Game(scene)
        places = [game.state.player for _ in game.play(inputs) if game.status == "playing"]
        assume(places)
        reach = max(0, radius + scene.player.radius - 0.02)
        dx, dy = reach * math.cos(octant * math.pi / 4), reach * math.sin(octant * math.pi / 4)
        (x, y), (goal_x, goal_y) = places[len(places) // 2], places[-1]
        things = rw.Pickup(id="key", x=x + dx, y=y + dy, radius=radius), goal(goal_x + dx, goal_y + dy, radius)
        game = rw.Game(replace(scene, objects=(*scene.objects, *things)))
        assume(list(game.play(inputs)) and game.status == "won")
        assert Prover(StaticLevel(game.level)).no_win() is None


def test_the_reach_is_what_the_rope_allows_round_a_corner():
    scene = level(WALL, radius=0, start=(100, 0), anchor=(100, 0), length=700)
    area = reachable_area(scene)
    inside = [
        area.contains(shapely.Point(x * 100, y * 100))
        for x, y in ((100, 699), (100, 701), (501, 301), (501, 299), (450, 300))
    ]
    assert inside == [True, False, True, False, False]


def test_check_reports_what_is_out_of_reach():
    scene = level(*ROOM, goal(900, 100), rw.Pickup(id="b2", x=650, y=650), anchor=(100, 100), length=500)
    assert [(problem.code, problem.objects) for problem in rw.check_level(scene)] == [
        ("out-of-reach", ("exit",)),
        ("out-of-reach", ("b2",)),
    ]


def follow(scene, points):
    game = rw.Game(scene)
    for point in points:
        while game.state.player != point and game.status == "playing" and game.tick < 1200:
            hold(game, 1, to=point)
    return game.status


def test_the_pack_has_twelve_levels_and_the_shortest_route_loses_most():
    levels = [rw.load_level(file) for file in PACK]
    assert len(levels) >= 12
    assert [follow(scene, rw.solve(scene, route_only=True).route) for scene in levels].count("lost") >= 4


def is_within_the_search(file):
    """The other levels of Trickle Charge turn on crates, floors, blades or belts, which the search has not mastered."""
    return file.parent.name != "trickle-charge" or int(file.name[:2]) in (1, 2, 3, 4, 7, 8, 12, 14)


BUNDLED = sorted(filter(is_within_the_search, PACK[0].parent.glob("**/[0-9]*.rope.json")))


@pytest.mark.parametrize("file", BUNDLED, ids=lambda file: file.name)
def test_the_solver_wins_the_bundled_levels(file):
    solved(rw.load_level(file), budget=600)
