"""Wins of another kind than the one that the designer meant."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from msgspec.structs import replace

from ropewright._design.findings import Finding, listed
from ropewright._design.variants import mapped, without
from ropewright._game.validation import find_errors
from ropewright._geometry.regions import spot_in
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Solid, label, whole_id
from ropewright._model.shapes import is_static, outline_of
from ropewright._model.signals import read_term
from ropewright._model.wiring import signal_of, terms_of
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, Point
from ropewright._sim.track import TICKS_PER_SECOND
from ropewright._solver.budget import Budget
from ropewright._solver.relaxed import halted, is_gate
from ropewright._solver.replay import Replay, replay
from ropewright._solver.search import Search, first_run, planned_walks

_WORK, _WORK_FOR_SIDES = 400, 600
_MOST_SIDES = 3


def _finding(what: str, things: list[LevelObject], won: Replay) -> Finding:
    message = f"it can be won {what}, in {(len(won.places) - 1) / TICKS_PER_SECOND:.1f} s"
    message += f" with {won.rope / UNITS_PER_PIXEL:,.0f} px of rope" if won.last_rope else ""
    return Finding("shortcut", message, tuple(map(whole_id, things)), tuple(won.run))


def _win_of(variant: Level, level: Level, budget: Budget) -> Replay | None:
    """Return a win of the variant that wins the level too."""
    run = None if any(find_errors(variant)) else first_run(variant, budget, _WORK)
    return won if run and (won := replay(level, run)).is_won else None


def _locked(thing: LevelObject) -> LevelObject:
    assert isinstance(thing, Solid)
    return halted(thing) if is_gate(thing) else replace(thing, open_when=())


def _skipped_senders(level: Level, meant: Replay, budget: Budget) -> Iterator[tuple[LevelObject, Replay]]:
    heard = {term.signal for thing in level.objects for term in terms_of(thing)}
    for thing in level.objects:
        if thing.id in meant.senders and signal_of(thing) in heard and not getattr(thing, "required", False):
            budget.activity = f"looking for a win without {label(thing)}"
            mute = (
                mapped(level, lambda each: replace(each, signal="") if whole_id(each) == thing.id else each)  # noqa: B023
                if isinstance(thing, Solid)
                else without(level, {thing.id})
            )
            if (won := _win_of(mute, level, budget)) and thing.id not in won.senders:
                yield thing, won


def _unused_doors(level: Level, meant: Replay, budget: Budget) -> Iterator[tuple[LevelObject, Replay]]:
    sent = {signal_of(thing) for thing in level.objects if thing.id in meant.senders}
    for thing in level.objects:
        has_slid = (
            isinstance(thing, Solid) and thing.motion and any(read_term(t).signal in sent for t in thing.motion.when)
        )
        if thing.id in meant.opened or (has_slid and is_gate(thing) and thing.id == whole_id(thing)):
            budget.activity = f"looking for a win with {label(thing)} shut"
            shut = mapped(level, lambda each: _locked(each) if whole_id(each) == thing.id else each)  # noqa: B023
            if (won := _win_of(shut, level, budget)) and not replay(shut, meant.run).is_won:
                yield thing, won


def _windings(places: list[Point], spots: list[Point]) -> tuple[int, ...]:
    """Return how many times the closed line goes round each spot."""
    line = np.array([*places, places[0]], float) @ [1, 1j]
    turns = (np.angle((line[1:] - spot) / (line[:-1] - spot)).sum() for spot in np.array(spots) @ [1, 1j] + 0.25j)
    return tuple(round(each / (2 * np.pi)) for each in turns)


def _other_sides(level: Level, meant: Replay, budget: Budget) -> Iterator[Finding]:
    """Yield the wins that pass solids on another side than the meant run does, or that end at another goal.

    If the rope has no limit, a slower way round is not worth reporting.
    """
    solids = [thing for thing in level.objects if isinstance(thing, Solid) and is_static(thing)]
    spots, seen = [spot_in(outline_of(solid)) for solid in solids], set[object]([(False,) * len(solids)])
    is_limited = bool(meant.last_rope) and level.rope.length is not None
    for run in filter(None, islice(Search(level, budget).runs(planned_walks(level)), _WORK_FOR_SIDES if solids else 0)):
        won = replay(level, run)
        is_unbroken = len(won.strokes) == len(meant.strokes) == 1  # A jump passes a solid on neither side.
        if won.ending == meant.ending and is_unbroken and (is_limited or len(won.places) < len(meant.places)):
            windings = tuple(map(bool, _windings(meant.places + won.places[::-1], spots)))
            if windings not in seen:
                seen.add(windings)
                passed = list({whole_id(s): s for s, winding in zip(solids, windings, strict=True) if winding}.values())
                yield _finding(f"by the other side of {listed([*map(label, passed)])}", [*passed], won)
        elif won.is_won and won.ending != meant.ending and won.ending and won.ending.by not in seen:
            seen.add(won.ending.by)
            goal = next(thing for thing in level.objects if thing.id == won.ending.by)
            yield _finding(f"at {label(goal)}", [goal], won)


def shortcuts(level: Level, meant: Replay, budget: Budget) -> Iterator[Finding]:
    for sender, won in _skipped_senders(level, meant, budget):
        yield _finding(f"without touching {label(sender)}", [sender], won)
    for door, won in _unused_doors(level, meant, budget):
        yield _finding(f"without the opening of {label(door)}", [door], won)
    budget.activity = "looking for wins by other sides of the solids"
    yield from islice(_other_sides(level, meant, budget), _MOST_SIDES)
