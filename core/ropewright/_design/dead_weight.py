"""Objects whose removal changes nothing, and checkpoints from which no win is left."""

from collections.abc import Container, Iterator, Sequence
from itertools import chain
from math import dist, isclose

import shapely
from msgspec.structs import replace

from ropewright._design.findings import Finding
from ropewright._design.routes import first_walks, length_of
from ropewright._design.variants import mapped, with_a_free_rope, without
from ropewright._game.editable import EditableGame
from ropewright._kinds.cargo import cargo_of
from ropewright._kinds.checkpoint import Checkpoint
from ropewright._kinds.goal import Goal
from ropewright._model.fields import LevelError
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Solid, is_cutting_actor, label, whole_id
from ropewright._model.progress import report, reported
from ropewright._model.shapes import has_touch_rule, outline_of, swept_bounds
from ropewright._model.wiring import signal_of
from ropewright._solver.budget import Budget
from ropewright._solver.deliveries import Item
from ropewright._solver.rehearsal import Rehearsal
from ropewright._solver.relaxed import is_hazard, is_moving
from ropewright._solver.replay import Replay
from ropewright._solver.search import first_run
from ropewright._solver.space import walkable

_WORK_TO_ARRIVE, _WORK_TO_WIN = 600, 4000
_NEAR = 3000  # units within which a solid narrows the player's room
_RING = 100  # units
_SAME_WITHIN = 100  # units of a route's length


def _repeats(level: Level, play: Replay) -> bool:
    game = EditableGame(level)
    for tick in game.play(play.run):
        report()
        if tick >= len(play.places) or game.position != play.places[tick]:
            return False
    state = game.simulation.state
    return state.ending == play.ending and (state.rope.points() if state.rope else []) == play.last_rope


def _shortest(level: Level) -> float:
    """Return the length of the planner's first walk, or 0 if there is none."""
    return sum(map(length_of, first_walks(level, 1)))


def _met(level: Level, plays: Sequence[Replay]) -> set[str]:
    """Return the ids of the hazards that came near in a play, took notice of the player, or can cut the rope."""
    met: set[str] = set()
    if any(play.last_rope for play in plays):  # A blade threatens the rope from afar, on ways that no play took.
        met.update(thing.id for thing in level.objects if is_cutting_actor(thing))
    for play in plays if any(map(is_hazard, level.objects)) else ():
        game = EditableGame(level)
        for tick in game.play(play.run):
            report()
            for marker in chain(*game.markers().values()) if tick % 4 == 0 else ():
                if marker.is_alert or dist(marker.centre, game.position) < 2 * _NEAR:
                    met.add(marker.id)
    return met


def _barriers(level: Level) -> Iterator[str]:
    """Yield the ids of the solids that shut a way, in that the player has no room to go right round them."""
    world = Rehearsal(level).world
    floor = walkable(world, shut=world.solids)
    for key, solid in reported(world.solids.items()):
        ring = shapely.Polygon(world.obstacles.outlines[key].points).buffer(world.radius * 1.1 + _RING)
        if shapely.get_num_geometries(shapely.intersection(ring, floor)) > 1:
            yield solid.id


def _could_be_idle(thing: LevelObject) -> bool:
    """Return whether the object may be dead weight. Goals, checkpoints, prizes and cargo are ends in themselves."""
    if cargo_of(thing):
        return False
    if isinstance(thing, Solid):
        return not thing.pushable  # The use of a crate may lie in pushes that no play has tried.
    return is_hazard(thing) or bool(signal_of(thing) or getattr(thing, "required", False))


def dead_weight(level: Level, plays: Sequence[Replay], killers: Container[str], budget: Budget) -> Iterator[Finding]:
    """Yield a finding for each object whose removal changes neither the plays nor the length of the shortest way.

    Solids that shut a way, and solids and hazards that a play comes near, are never reported.
    """
    free = with_a_free_rope(level)
    lengths = [_shortest(level)] + ([_shortest(free)] if free != level else [])
    met, trails = _met(level, plays), shapely.MultiLineString([[*play.places, play.places[-1]] for play in plays])
    met.update(_barriers(level))
    for thing in reported([thing for thing in level.objects if isinstance(thing, Solid) or is_hazard(thing)]):
        area = shapely.box(*swept_bounds(thing))
        if isinstance(thing, Solid) and not is_moving(thing):
            area = shapely.Polygon(outline_of(thing))
        if area.distance(trails) < _NEAR or not all(lengths):
            met.add(whole_id(thing))
    for thing in level.objects:
        is_met = thing.id in killers or (thing.id in met and (is_hazard(thing) or isinstance(thing, Solid)))
        if thing.id == whole_id(thing) and _could_be_idle(thing) and not is_met:
            budget.activity = f"trying the level without {label(thing)}"
            rest = without(level, {thing.id})
            versions = () if is_hazard(thing) else (rest, with_a_free_rope(rest))
            is_same = (isclose(_shortest(a), b, abs_tol=_SAME_WITHIN) for a, b in zip(versions, lengths, strict=False))
            if all(_repeats(rest, play) for play in plays) and all(is_same):
                message = f"removing {label(thing)} changed none of the plays that were tried, nor the shortest way"
                yield Finding("dead-weight", message, (thing.id,))


def _with_goal_at(level: Level, checkpoint: Checkpoint) -> Level:
    def change(thing: LevelObject) -> LevelObject | None:
        if thing is checkpoint:
            kept = ("id", "x", "y", "radius", "area", "motion", "spin")
            return Goal(**{name: getattr(checkpoint, name) for name in kept})
        if isinstance(thing, Item):
            return replace(thing, required=False)
        if isinstance(thing, Solid) and has_touch_rule(thing):
            return replace(thing, must_touch=False, must_avoid=False, order=None)
        return None if isinstance(thing, Goal) else thing

    return mapped(level, change)


def _arrival(level: Level, run: Sequence[Input], checkpoint: Checkpoint) -> list[Input] | None:
    """Return the part of the run that a retry at the checkpoint keeps."""
    game, opening = EditableGame(level), list[Input]()
    for held in run:
        for count, _ in enumerate(game.play([held]), 1):
            if game.retry_tick == game.tick and game.brief_state.checkpoint == checkpoint.id:
                return [*opening, replace(held, ticks=count)]
        opening.append(held)
    return None


def _is_lost(level: Level, opening: list[Input], budget: Budget) -> bool:
    try:
        Rehearsal(level, opening)
    except LevelError:  # nothing can be planned from here, so nothing is known
        return False
    return first_run(level, budget, _WORK_TO_WIN, opening=opening) is None


def _last_step(checkpoint: Checkpoint, run: Sequence[Input]) -> Input:
    """Return a step that makes sure of the touch. The centre of an area or a mover may be far from the player."""
    return Input(to=run[-1].to if checkpoint.area or is_moving(checkpoint) else (checkpoint.x, checkpoint.y))


def dead_checkpoints(level: Level, plays: Sequence[Replay], budget: Budget) -> Iterator[Finding]:
    """Yield a finding for each checkpoint from which no win is found, after some way of reaching it.

    Each is reached by the shortest way, and by up to two of the plays that did not win.
    """
    for checkpoint in (thing for thing in level.objects if isinstance(thing, Checkpoint)):
        budget.activity = f"looking for a win from {label(checkpoint)}"
        direct = first_run(_with_goal_at(level, checkpoint), budget, _WORK_TO_ARRIVE) or []
        runs = [[*direct, _last_step(checkpoint, direct)]] if direct else []
        runs += [list(play.run) for play in plays if not play.is_won][:2]
        openings = filter(None, (_arrival(level, run, checkpoint) for run in runs))
        if opening := next((each for each in openings if _is_lost(level, each, budget)), None):
            message = f"{label(checkpoint)} may be a trap: the solver found no win after one way of reaching it"
            yield Finding("dead-checkpoint", message, (checkpoint.id,), tuple(opening))
