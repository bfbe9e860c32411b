"""Proofs rest on what each object declares, so a rule that they do not know never makes them false."""

from dataclasses import replace
from typing import Annotated

import pytest
import shapely

import ropewright as rw
from ropewright._game.compiler import SYSTEM_TYPES
from ropewright._kinds import KINDS
from ropewright._kinds.glyph import Colour
from ropewright._kinds.kind import Freedom, Kind, Rules, Tool, disc_of, only_restricts
from ropewright._model.fields import Flag
from ropewright._model.objects import Marker, Radius
from ropewright._model.signals import SignalName
from ropewright._sim.rope.rope import Rope
from ropewright._sim.system import System
from ropewright._solver.reach import nearest_reachable, reachable_area
from support.kinds import one_of_each
from support.levels import level, rect

LANDING = (80_000, 10_000)
GOAL, WALL = rw.Goal(id="goal", x=900, y=100), rect(500, 0, 20, 1000, "wall")
RUN = [rw.Input(to=(200, 100)), rw.Input(to=(800, 200)), rw.Input(to=(900, 100), ticks=2)]


class Ferry(Marker, frozen=True, kw_only=True):
    """A kind that the proofs have never heard of. It takes a player who stands at its centre to LANDING."""

    type = "ferry"
    radius: Radius = 10.0
    sails: Annotated[bool, Flag("")] = True
    signal: Annotated[str, SignalName("")] = ""


class FerrySystem(System):
    def start(self, tick):
        return frozenset()

    def after_player(self, world, state):
        for disc, sails in self.rows:
            if state.player == disc.centre:
                self.store(state, self.value(state) | {disc.id})
                if sails:
                    state.player, state.rope = LANDING, state.rope and Rope(LANDING)

    def sending(self, state):
        return self.value(state)


FERRY = Ferry(id="ferry", x=200, y=100)


@pytest.fixture
def declare(monkeypatch):
    rules = Rules(FerrySystem, lambda ferry: (disc_of(ferry), ferry.sails))
    kind = Kind(Ferry, Tool("", "markers", "point"), Colour("#123456", "#123456"), rules=rules)
    monkeypatch.setitem(SYSTEM_TYPES, "ferry", FerrySystem)
    monkeypatch.setitem(KINDS, "ferry", kind)
    return lambda freedom: monkeypatch.setitem(KINDS, "ferry", replace(kind, freedom=freedom))


def exits_if_it_sails(ferry):
    return Freedom(exits=(LANDING,) if ferry.sails else ())


def wins(made, run=RUN):
    game = rw.Game(made)
    list(game.play(run))
    return game.status == "won"


def claims(made):
    """Everything that is said to be proved against the level."""
    verdicts = (rw.solve(made, budget=1), rw.solve(made, budget=1, route_only=True))
    warnings = [each.message for each in rw.check_level(made) if each.code == "out-of-reach"]
    return [each.reason for each in verdicts if each.verdict == "impossible"] + warnings


WON_BY_FERRY = {
    "walled in": ([WALL, GOAL], {}),
    "beyond the rope": ([GOAL], {"anchor": (100, 100), "length": 200}),
    "a key behind its door": (
        [rect(500, 0, 20, 1000, open_when=["red"]), rw.Pickup(id="key", x=800, y=200, signal="red"), GOAL],
        {},
    ),
    "a post far from the anchor": (
        [rect(800, 50, 20, 50, must_touch=True), rw.Goal(id="goal", x=900, y=100)],
        {"anchor": (100, 100), "length": 200, "radius": 0},
    ),
}


@pytest.mark.parametrize("freedom", [None, exits_if_it_sails])
@pytest.mark.parametrize("name", WON_BY_FERRY)
def test_nothing_false_is_proved_of_a_level_that_a_new_kind_wins(declare, name, freedom):
    things, settings = WON_BY_FERRY[name]
    if freedom:
        declare(freedom)
    made = level(*things, FERRY, **settings)
    assert wins(made)
    assert claims(level(*things, **settings))
    assert claims(made) == []
    assert rw.rate_level(made, RUN, budget=5).findings == ()


def test_a_kind_that_declares_nothing_has_no_reach_no_least_rope_and_may_win_without_a_goal(declare):
    made = level(GOAL, FERRY, anchor=(100, 100))
    with pytest.raises(rw.LevelError, match="has ferry, which may take the player anywhere"):
        reachable_area(made)
    solution = rw.solve(level(GOAL, Ferry(id="ferry", x=100, y=150), anchor=(100, 100)), least_rope=True, budget=5)
    assert (solution.verdict, solution.rope_needed_is_least, solution.rope_at_least) == ("solved", False, None)
    assert claims(level(FERRY)) == []
    assert [each.message for each in rw.check_level(level(FERRY))] == ["the level has no goal"]


def test_a_declaration_goes_by_the_fields_and_keeps_the_proofs_that_stay_true(declare):
    declare(exits_if_it_sails)
    assert set(claims(level(WALL, GOAL, Ferry(id="ferry", x=200, y=100, sails=False)))) == {"goal is walled in"}
    assert set(claims(level(WALL, rect(850, 0, 10, 1000), GOAL, FERRY))) == {"goal is walled in"}
    short = level(WALL, GOAL, FERRY, anchor=(100, 100), length=50)
    assert set(claims(short)) == {"goal is 72 px of rope away and the rope is 50"}
    area = reachable_area(short)
    assert [area.covers(shapely.Point(x, 10_000)) for x in (14_000, 16_000, 84_000, 86_000)] == [True, False] * 2
    assert nearest_reachable(short, (82_000, 10_000), 100) == (82_000, 10_000)


def test_a_kind_that_changes_the_rope_leaves_only_the_proofs_about_walls(declare):
    declare(lambda _: Freedom(changes_rope=True))
    moored, rope = Ferry(id="ferry", x=200, y=100, sails=False), {"anchor": (100, 100), "length": 200}
    assert claims(level(GOAL, moored, **rope)) == []
    assert set(claims(level(WALL, GOAL, moored, **rope))) == {"goal is walled in"}


def test_a_new_sender_may_open_a_door(declare):
    declare(only_restricts)
    bell = Ferry(id="ferry", x=200, y=100, sails=False, signal="red")
    made = level(rect(500, 0, 20, 1000, open_when=["red"]), GOAL, bell)
    assert wins(made)
    assert claims(made) == []


def test_every_built_in_kind_declares_its_freedom():
    assert [thing.type for thing in one_of_each().objects if KINDS[thing.type].freedom(thing) is None] == []
