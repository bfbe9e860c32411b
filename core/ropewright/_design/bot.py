"""A model of a player who knows the way, but reacts late and has an unsteady hand."""

import random
from collections.abc import Sequence
from math import dist, sqrt
from typing import NamedTuple

import shapely

from ropewright._design.variants import without
from ropewright._game.editable import EditableGame, Loss
from ropewright._kinds import kind_of
from ropewright._kinds.kind import disc_of
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.objects import Solid
from ropewright._model.progress import report
from ropewright._model.shapes import area_points
from ropewright._sim.geometry.lattice import ORIGIN, UNITS_PER_PIXEL, Point, subtract
from ropewright._sim.track import TICKS_PER_SECOND
from ropewright._solver.budget import Budget
from ropewright._solver.figures import Pursuit, disc_within
from ropewright._solver.floors import aim_for
from ropewright._solver.paths import Target
from ropewright._solver.relaxed import is_hazard, is_moving
from ropewright._solver.search import first_run, is_timed
from ropewright._solver.static_level import is_entrance

_MOST_PLAYS, _FEWEST_PLAYS = 40, 12
_WORK = 250_000  # ticks of all plays, each counted once and again for what moves
_MARGINS = (14, 11, 8, 3)  # px from danger; the bot learns the way with the widest that there is room for
_WORK_PER_MARGIN = 900
_REACTION = 0.2 * TICKS_PER_SECOND  # ticks that the bot takes to notice an error
_SHAKE, _SHAKE_PER_UNIT = 200, 0.5  # the spread of its aim in units: at rest, and for each unit that it goes in a tick
_MISTIMING = 0.12 * TICKS_PER_SECOND  # the spread of its lateness
_CLOSE = 15 * UNITS_PER_PIXEL  # the bot goes on only while it is this near its way
_OVERTIME = 5 * TICKS_PER_SECOND


class Plays(NamedTuple):
    total: int
    wins: int
    losses: list[Loss]  # a play that only got stuck is in neither


def needs_dexterity(level: Level) -> bool:
    return is_timed(level) or any(
        (isinstance(thing, Solid) and thing.deadly) or getattr(thing, "seconds", 0) for thing in level.objects
    )


def careful_run(level: Level, budget: Budget) -> list[Input] | None:
    return next(filter(None, (first_run(level, budget, _WORK_PER_MARGIN, margin=each) for each in _MARGINS)), None)


def _learn(game: EditableGame, run: Sequence[Input]) -> tuple[list[Point], dict[int, Target]]:
    """Return the place at each tick, and what is touched at some of them. A jump takes two, one at each end."""
    radius, places, touches = game.simulation.world.radius, [game.position], dict[int, Target]()
    markers = {thing.id: thing for thing in game.level.objects if kind_of(thing).is_target}
    pursuit, used = Pursuit(game.level.objects, game.simulation.world), game.used

    def target_for(name: str) -> Target:
        """Return a disc that touches the marker where it is now. That of an area is near the player."""
        disc = disc_of(marker := markers[name])
        if name in pursuit:
            return Target(
                name, pursuit.spot(game.simulation.state, name), radius + disc.radius * (not area_points(marker))
            )
        if area_points(marker):
            return disc_within(marker, radius, [shapely.Point(game.position).buffer(_CLOSE)])
        return Target(name, disc.centre, disc.radius + radius)

    for _ in game.play(run):
        if (jump := game.simulation.state.jump) != ORIGIN:
            departure = subtract(game.position, jump)
            touches[len(places)] = min(map(target_for, markers), key=lambda target: target.gap(departure))
            places.append(departure)
        ending, earlier, used = game.simulation.state.ending, used, game.used
        for name in [*(earlier ^ used), *([ending.by] if ending else [])]:
            if name in markers and ((target := target_for(str(name))).gap(game.position) < _CLOSE or name in pursuit):
                touches[len(places)] = target
        places.append(game.position)
    return places, touches


class _Jitter:
    """A random error of unit spread, which lasts for about the reaction time."""

    def __init__(self, dice: random.Random) -> None:
        self._dice, self._value = dice, 0.0

    def next(self) -> float:
        kept = 1 - 1 / _REACTION
        self._value = kept * self._value + sqrt(3 * (1 - kept * kept)) * self._dice.uniform(-1, 1)
        return self._value


def _play(game: EditableGame, places: list[Point], touches: dict[int, Target], dice: random.Random) -> None:
    sim, at, last = game.simulation, 0, len(places) - 1
    pursuit = Pursuit(game.level.objects, sim.world)
    across, down, lateness = (_Jitter(dice) for _ in range(3))
    for tick in range(1, last * 3 // 2 + _OVERTIME):
        report()
        due, player = tick - _MISTIMING * lateness.next(), sim.state.player
        for _ in range(2):  # The bot can make up for lost time, at twice the pace
            is_there = touches[at].gap(player) == 0 if at in touches else dist(player, places[at]) < _CLOSE
            if at in touches and touches[at].id in pursuit:
                is_there = touches[at].id in game.used
            if at < min(due, last) and is_there:
                at += 1
        x, y = touches[at].centre if at in touches else places[at]
        if at in touches and touches[at].id in pursuit:
            x, y = pursuit.spot(sim.state, touches[at].id)
        shake = _SHAKE + _SHAKE_PER_UNIT * min(600, dist(places[at], places[max(0, at - 1)]))
        lead = places[min(last, at + 1)] if game.level.player.speed is not None and at not in touches else (x, y)
        sim.step(aim_for(sim, (round(lead[0] + shake * across.next()), round(lead[1] + shake * down.next()))), None)
        if sim.state.ending:
            return
        if sim.state.jump != ORIGIN:
            at = next((later for later in range(at, last + 1) if places[later] == sim.state.player), at)


def bot_plays(level: Level, run: Sequence[Input]) -> Plays:
    """Let the bot try many times to repeat this winning run. The same level and run always give the same result."""
    places, touches = _learn(EditableGame(level), run)
    # The run keeps no margin from an entrance that it does not take, so the bot would fall in where no person would.
    untaken = {thing.id for thing in level.objects if is_entrance(thing)} - {each.id for each in touches.values()}
    game = EditableGame(without(level, untaken))
    beginning, wins, losses = game.snapshot(), 0, list[Loss]()
    moving = sum(4 if is_moving(thing) else 1 for thing in level.objects if is_hazard(thing) or is_moving(thing))
    count = max(_FEWEST_PLAYS, min(_MOST_PLAYS, _WORK // (len(places) * (1 + moving))))
    for seed in range(count):
        game.restore(beginning)
        _play(game, places, touches, random.Random(seed))
        if game.status == "won":
            wins += 1
        elif game.loss:
            losses.append(game.loss)
    return Plays(count, wins, losses)
