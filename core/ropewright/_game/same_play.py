"""Whether other objects play exactly as some do, though their ids, their looks and the names of their signals differ.

The order of solids is not compared, so a caller that changes it must know where that matters.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence, Set

import shapely
from msgspec.structs import replace

from ropewright._geometry.regions import Ring, in_order
from ropewright._kinds import rules_of
from ropewright._kinds.kind import figure_of
from ropewright._model.fields import unchecked
from ropewright._model.motion import compile_motion, compile_spin, compile_wrap
from ropewright._model.objects import LevelObject, Solid, is_cutting_actor, whole_id
from ropewright._model.progress import reported
from ropewright._model.revision import LevelRevision
from ropewright._model.shapes import is_static, must_be_touched, outline_of, shape_fault
from ropewright._model.wiring import signal_of, signals_of, with_signals_renamed
from ropewright._resolve.resolution import resolve

_Group = dict[Ring, LevelObject]  # objects with the same rules, by outline; a marker's outline is empty


def counts_as_one(thing: LevelObject) -> bool:
    """Return whether it is a solid whose pieces act together, so that separate polygons cannot stand for it."""
    return isinstance(thing, Solid) and bool(
        must_be_touched(thing) or thing.signal or thing.open_when or thing.pushable
    )


def _rules_of(thing: LevelObject) -> Hashable:
    """Return all that the rules know of an object, but for a solid's outline."""
    if not isinstance(thing, Solid):
        rules = rules_of(thing)
        row = rules and repr((rules.compile(thing), figure_of(thing, rules)))
        return thing.type, row, signal_of(thing), getattr(thing, "when", ()), is_cutting_actor(thing)
    spin = compile_spin(thing)
    movement = repr((compile_motion(thing), spin and spin._replace(reach=0)))
    touch = thing.must_touch, thing.order, thing.signal, thing.must_avoid, compile_wrap(thing)
    return thing.deadly, thing.cuts_rope, touch, thing.open_when, movement, thing.pushable


def _groups(things: Iterable[LevelObject], fixed_signals: Set[str]) -> dict[Hashable, _Group]:
    """Group the objects by their rules. Ids and signals are replaced by numbers, in the order of their first use."""
    groups, signals, wholes = defaultdict[Hashable, _Group](dict), dict[str, str](), dict[str, int]()

    def numbered(signal: str) -> str:
        return f"={signal}" if signal in fixed_signals else signals.setdefault(signal, str(len(signals)))

    for thing in things:
        ring = outline_of(thing) if isinstance(thing, Solid) else ()
        if isinstance(thing, Solid) and is_static(thing) and not counts_as_one(thing):
            key: Hashable = thing.deadly, thing.cuts_rope, thing.must_avoid
        elif isinstance(thing, Solid) or rules_of(thing):
            is_pooled = isinstance(thing, Solid) and not counts_as_one(thing)
            number = None if is_pooled else wholes.setdefault(whole_id(thing), len(wholes))
            with unchecked():
                key = number, _rules_of(with_signals_renamed(replace(thing, id=""), numbered))
        else:
            continue
        groups[key][in_order([ring])[0] if ring else ring] = thing
    return groups


def _cover_same_area(old: _Group, new: _Group) -> bool:
    """Return whether these are one area in other pieces. Pieces that spin are each rounded, so they never are."""
    things = [*old.values(), *new.values()]
    if not (old and new and all(isinstance(each, Solid) and not (each.spin or shape_fault(each)) for each in things)):
        return False
    first, second = (shapely.union_all([shapely.Polygon(ring) for ring in group]) for group in (old, new))
    return bool(first.equals(second))


def first_difference(
    old: Sequence[LevelObject], new: Sequence[LevelObject], fixed_signals: Set[str] = frozenset()
) -> LevelObject | None:
    """Return one of these resolved objects that would play differently, or None if the two lists play alike.

    `fixed_signals` must keep their names, since other objects use them.
    """
    before, after = (_groups(reported(things), fixed_signals) for things in (old, new))
    for key in {**before, **after}:
        ours, theirs = before.get(key, {}), after.get(key, {})
        gone = {ring: thing for ring, thing in ours.items() if ring not in theirs}
        added = {ring: thing for ring, thing in theirs.items() if ring not in ours}
        if (gone or added) and not _cover_same_area(gone, added):
            return next(iter((gone or added).values()))
    return None


def first_change(before: LevelRevision, after: LevelRevision) -> LevelObject | None:
    """Return a resolved object that an edit makes play differently, or None if the edit leaves play as it was."""
    earlier, later = resolve(before).revision, resolve(after).revision
    changes = later.changes_since(earlier)
    old, new = (
        [thing for _, thing in sorted(filter(None, map(revision.find, changes)), key=lambda found: found.rank)]
        for revision in (earlier, later)
    )
    return first_difference(old, new, signals_of(each for each in earlier.dynamic_objects if each.id not in changes))
