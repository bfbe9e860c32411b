"""A level with its walls, curves, corridors, instances and entities resolved.

The result shares the level's table, and an object is resolved again only when it or what it rests on has changed.
"""

from collections.abc import Iterable, Iterator, Sequence
from operator import is_
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ropewright._geometry.arrays import boxes_from, meeting
from ropewright._kinds.decorations import Text
from ropewright._kinds.entity import Entity
from ropewright._kinds.instance import Instance
from ropewright._model.assets import Assets
from ropewright._model.declared import kind_named
from ropewright._model.fields import MAX_COORDINATE, MAX_OBJECTS, LevelError, show
from ropewright._model.level import Level, with_assets, with_checked_objects
from ropewright._model.objects import Corridor, LevelObject, label
from ropewright._model.problems import Problem, error, warning
from ropewright._model.progress import reported
from ropewright._model.revision import LevelRevision, Ranked
from ropewright._model.shapes import WORLD, body_box, centre_of, is_static, needs_resolving, swept_bounds
from ropewright._model.table import ObjectTable
from ropewright._resolve.pieces import carved, flattened
from ropewright._resolve.placement import is_flipped_down, stamped, turned
from ropewright._resolve.prefabs import Size, contents, size_of
from ropewright._sim.geometry.lattice import ORIGIN, Box, box_around, box_contains, box_sum

MAX_COPIED_POINTS = 2_000_000  # of all instances together
_SUBRANK = 1 / (1 << 20)  # between the parts of one object, which are fewer than this allows


class Outcome(NamedTuple):
    """What one object stands for."""

    parts: dict[str, Ranked]  # by id
    box: Box  # of all that they cover
    problems: tuple[Problem, ...] = ()


class Resolution(NamedTuple):
    revision: LevelRevision
    outcomes: dict[str, Outcome]  # by id, for each object that does not simply stand for itself
    owners: dict[str, str]  # from the id of each of their parts to theirs
    problems: list[Problem]

    def owner_of(self, part_id: str) -> str:
        return self.owners.get(part_id, part_id)


class _Turned(NamedTuple):
    things: list[LevelObject]
    body: Box  # of them as drawn
    box: Box  # of all that they cover
    problems: list[Problem]


def _turned_prefab(assets: Assets, path: str, degrees: float, is_flipped: bool) -> _Turned:
    known: dict[tuple[str, float, bool], _Turned] = assets.memo.setdefault("turned", {})
    if (key := (path, degrees, is_flipped)) not in known:
        if degrees or is_flipped:
            upright = _turned_prefab(assets, path, 0, False)
            things, problems = [turned(thing, degrees, is_flipped) for thing in upright.things], upright.problems
        else:
            prefab = assets.prefabs[path]
            assert isinstance(prefab, Level)
            inner = resolve(with_assets(with_checked_objects(prefab, contents(prefab)), assets))
            things, problems = list(inner.revision.level.objects), inner.problems
        known[key] = _Turned(things, _round(map(body_box, things)), _round(map(swept_bounds, things)), problems)
    return known[key]


def _round(boxes: Iterable[Box]) -> Box:
    return box_around([corner for box in boxes for corner in (box[:2], box[2:])] or [ORIGIN])


def _ranked(rank: float, things: Sequence[LevelObject]) -> dict[str, Ranked]:
    return {thing.id: Ranked(rank + place * _SUBRANK if place else rank, thing) for place, thing in enumerate(things)}


def _left_out(thing: LevelObject, code: str, message: str) -> Outcome:
    return Outcome({}, body_box(thing), (error(code, f"{label(thing)}: {message}", thing),))


def _expanded(rank: float, instance: Instance, assets: Assets) -> Outcome:
    beyond = _left_out(instance, "bad-prefab", f"{instance.prefab} reaches beyond ±{MAX_COORDINATE:,} px from here")
    try:
        things, _, box, problems = _turned_prefab(assets, instance.prefab, instance.angle % 360, instance.flip)
    except LevelError:
        return beyond
    if not box_contains(WORLD, box := box_sum(box, box_around([centre_of(instance)]))):
        return beyond
    inside = (replace(each, message=f"{instance.prefab}: {each.message}", objects=(instance.id,)) for each in problems)
    return Outcome(_ranked(rank, [stamped(thing, instance) for thing in things]), box, tuple(inside))


def instance_box(instance: Instance, assets: Assets) -> Box | None:
    """Round its objects as they are drawn, or None if its prefab cannot be used."""
    size = size_of(assets, instance.prefab)
    if isinstance(size, str) or size.objects > MAX_OBJECTS or size.points > MAX_COPIED_POINTS:
        return None
    try:
        body = _turned_prefab(assets, instance.prefab, instance.angle % 360, instance.flip).body
    except LevelError:
        return None
    return box_sum(body, box_around([centre_of(instance)]))


def _declared(entity: Entity, assets: Assets) -> tuple[LevelObject, list[Problem]]:
    if (kind := kind_named(assets.kinds, entity.kind)) is None:
        message = f"{label(entity)} is of the kind {show(entity.kind)}, which no project beside the level declares"
        return entity, [warning("unknown-kind", message, entity)]
    values, faults = kind.filled(entity.properties)
    looks = {"color": entity.color or kind.color, "sprite": entity.sprite or kind.icon}
    problems = [warning("bad-value", f"{label(entity)}: {fault}", entity) for fault in faults]
    return replace(entity, kind=kind.name, properties=values, **looks), problems


def _outcome(source: Ranked, assets: Assets) -> Outcome:
    """Before any corridor of this level."""
    rank, thing = source
    if isinstance(thing, Instance):
        return _expanded(rank, thing, assets)
    if isinstance(thing, Entity):
        entity, problems = _declared(thing, assets)
        return Outcome(_ranked(rank, [entity]), body_box(thing), tuple(problems))
    return Outcome({} if isinstance(thing, Corridor) else _ranked(rank, flattened(thing)), swept_bounds(thing))


def _cut(source: Ranked, outcome: Outcome, corridors: list[Corridor]) -> Outcome:
    before = [part.thing for part in outcome.parts.values()]
    after = carved(before, corridors)
    if len(after) == len(before) and all(map(is_, after, before)):
        return outcome
    gone = [] if after else [warning("carved-away", f"corridors leave nothing of {label(source.thing)}", source.thing)]
    return Outcome(_ranked(source.rank, after), outcome.box, (*outcome.problems, *gone))


def _refusals(revision: LevelRevision, sources: Sequence[Ranked]) -> dict[str, Outcome]:
    """For the instances that cannot be expanded. Those that would pass a limit are the last ones."""
    refused, objects, points = {}, len(revision), 0
    for instance in (thing for _, thing in sources if isinstance(thing, Instance)):
        size = size_of(revision.assets, instance.prefab)
        if not isinstance(size, Size):
            refused[instance.id] = _left_out(instance, "bad-prefab", f"the prefab {size}")
        elif objects + size.objects > MAX_OBJECTS or points + size.points > MAX_COPIED_POINTS:
            is_objects = objects + size.objects > MAX_OBJECTS
            limit = f"{MAX_OBJECTS:,} objects" if is_objects else f"{MAX_COPIED_POINTS:,} points in instances"
            message = f"with {instance.prefab} the level would pass the limit of {limit}"
            refused[instance.id] = _left_out(instance, "too-many-objects", message)
        else:
            objects, points = objects + size.objects, points + size.points
    if any(outcome.problems[0].code == "too-many-objects" for outcome in refused.values()):
        # The level cannot be played, so no time is spent on the copies that would have fitted.
        first = next(each for each in refused.values() if each.problems[0].code == "too-many-objects")
        silent = {thing.id: Outcome({}, body_box(thing)) for _, thing in sources if isinstance(thing, Instance)}
        kept = {key: each for key, each in refused.items() if each is first or each.problems[0].code == "bad-prefab"}
        return silent | kept
    return refused


def _walls_under(revision: LevelRevision, boxes: Sequence[Box]) -> Iterator[Ranked]:
    """The static solids that need nothing else resolved, and meet one of these boxes."""
    base, changes = revision.base, revision.changes
    put = [each for each in changes.values() if each and is_static(each.thing) and not needs_resolving(each.thing)]
    edited = ObjectTable(thing for _, thing in put)
    near_base, near_put = (
        np.logical_or.reduce([meeting(table.bodies, box) for box in boxes]) for table in (base, edited)
    )
    for row in np.flatnonzero(near_base & base.is_static).tolist():
        if base[row].id not in changes and not needs_resolving(base[row]):
            yield Ranked(revision.base_ranks.item(row), base[row])
    yield from (put[row] for row in np.flatnonzero(near_put).tolist())


class _Memo:
    """The last result for each key, which holds while it rests on the very same things."""

    def __init__(self, revision: LevelRevision) -> None:
        self._earlier: dict[tuple[str, float, bool], tuple[Sequence[object], Outcome]] = revision.memo.get(
            "resolve", {}
        )
        self.kept: dict[tuple[str, float, bool], tuple[Sequence[object], Outcome]] = {}

    def outcome(self, source: Ranked, assets: Assets, corridors: list[Corridor] | None = None) -> Outcome:
        key = source.thing.id, source.rank, corridors is not None
        whole = None if corridors is None else self.outcome(source, assets)
        grounds = [source.thing, assets if isinstance(source.thing, Instance | Entity) else None, *(corridors or ())]
        earlier = self.kept.get(key) or self._earlier.get(key)
        if earlier is None or len(earlier[0]) != len(grounds) or not all(map(is_, earlier[0], grounds)):
            earlier = grounds, _cut(source, whole, corridors) if whole and corridors else _outcome(source, assets)
        self.kept[key] = earlier
        return earlier[1]


def _outcomes(revision: LevelRevision, sources: list[Ranked]) -> dict[str, Outcome]:
    memo, assets, refused = _Memo(revision), revision.assets, _refusals(revision, sources)
    corridors = [each for each in sources if isinstance(each.thing, Corridor)]
    boxes = [memo.outcome(each, assets).box for each in corridors]
    ranks, box_array = np.array([rank for rank, _ in corridors]), boxes_from(boxes)
    outcomes = {}
    for source in reported([*sources, *(_walls_under(revision, boxes) if corridors else ())]):
        whole = outcome = refused.get(source.thing.id) or memo.outcome(source, assets)
        if corridors and whole.parts:
            over = np.flatnonzero((ranks > source.rank) & meeting(box_array, whole.box)).tolist()
            if cuts := [thing for place in over if isinstance(thing := corridors[place].thing, Corridor)]:
                outcome = memo.outcome(source, assets, cuts)
        if outcome is not whole or needs_resolving(source.thing):
            outcomes[source.thing.id] = outcome
    revision.memo["resolve"] = memo.kept
    return outcomes


def _resolve(revision: LevelRevision) -> Resolution:
    if not (sources := revision.unresolved):
        return Resolution(revision, {}, {}, [])
    outcomes, owners, problems = _outcomes(revision, sources), dict[str, str](), list[Problem]()
    changes: dict[str, Ranked | None] = dict.fromkeys(outcomes)
    for key, outcome in outcomes.items():
        problems += outcome.problems
        for part_id, part in outcome.parts.items():
            if part_id != key and (part_id in owners or revision.find(part_id)):
                message = f"a part of {show(key)} takes the id {show(part_id)}, which is in use; change one of them"
                problems.append(Problem("error", "id-clash", message, (key,)))
            else:
                changes[part_id], owners[part_id] = part, key
    resolved = revision.edited(changes)
    resolved.unresolved = []
    return Resolution(resolved, outcomes, owners, problems)


def resolve(level: Level | LevelRevision) -> Resolution:
    revision = LevelRevision.of(level)
    if revision.resolution is None:
        revision.resolution = _resolve(revision)
    resolution: Resolution = revision.resolution
    return resolution


def resolved(level: Level) -> Level:
    """Without what could not be resolved, for which `resolve` has the problems."""
    return resolve(level).revision.level


def detached(instance: Instance, assets: Assets) -> list[LevelObject]:
    """Return the prefab's own objects, placed as the instance places them. Raises LevelError.

    They need not play as the instance does: a corridor among them would cut the level's solids too, and a curve
    that is turned before it is resolved may round another way.
    """
    if isinstance(size := size_of(assets, instance.prefab), str):
        raise LevelError(f"the prefab {size}")
    prefab = assets.prefabs[instance.prefab]
    assert isinstance(prefab, Level)
    return [
        stamped(turned(part, instance.angle % 360, instance.flip), instance)
        for thing in contents(prefab)
        for part in _keeping_text_upright(thing, instance, assets)
    ]


def _keeping_text_upright(thing: LevelObject, outer: Instance, assets: Assets) -> list[LevelObject]:
    """Detach an inner instance too if its text would otherwise turn over, as when two flips add up to a half turn."""
    if not isinstance(thing, Instance):
        return [thing]
    placings = thing, outer, turned(thing, outer.angle % 360, outer.flip)
    if sum(is_flipped_down(each.angle, each.flip) for each in placings) % 2 == 0:
        return [thing]
    if not any(isinstance(each, Text) for each in _turned_prefab(assets, thing.prefab, 0, False).things):
        return [thing]
    return [part for inner in detached(thing, assets) for part in _keeping_text_upright(inner, outer, assets)]
