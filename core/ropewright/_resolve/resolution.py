"""A level with its walls, curves, corridors, instances and entities resolved.

The result shares the level's table, and an object is resolved again only when it or what it rests on has changed.
`resolve` gives the game. `resolve_as_drawn` adds the editor layers, so only what shows or checks them pays for them.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import partial, reduce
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
from ropewright._model.editor_layers import editor_ids
from ropewright._model.estimates import MAX_RESOLVED_POINTS, count_path_points, count_points
from ropewright._model.fields import MAX_COORDINATE, MAX_OBJECTS, LevelError, show
from ropewright._model.level import Level, with_assets, with_checked_objects
from ropewright._model.objects import Carver, LevelObject, Room, label
from ropewright._model.problems import Problem, error, warning
from ropewright._model.progress import reported
from ropewright._model.revision import LevelRevision, Ranked
from ropewright._model.shapes import (
    WORLD,
    body_box,
    centre_of,
    is_static,
    motion_of,
    needs_resolving,
    shape_fault,
    swept_bounds,
)
from ropewright._model.table import ObjectTable
from ropewright._resolve.limits import Allowance, TooMany
from ropewright._resolve.memo import Memo, Steps
from ropewright._resolve.overriding import Misfit, objects_of, overridden, variant_of
from ropewright._resolve.pieces import (
    Carved,
    Cutter,
    carve_objects,
    count_carved_points,
    cutter_for,
    flattened,
    neighbouring_rooms,
    with_seams,
)
from ropewright._resolve.placement import is_flipped_down, placed_by, stamped, turned
from ropewright._resolve.prefabs import Size, size_of_instance
from ropewright._sim.geometry.lattice import ORIGIN, Box, box_around, box_contains, box_sum

UNUSED_OVERRIDE = "unused-override"
_SUBRANK = 1 / (1 << 20)  # between the parts of one object, which are fewer than this allows


class Outcome(NamedTuple):
    """The parts that one object resolves to."""

    parts: dict[str, Ranked]  # by id
    box: Box  # of all that they cover
    problems: tuple[Problem, ...] = ()
    is_refused: bool = False  # it has no parts because the level passes a limit
    uncut: dict[str, Ranked] | None = None  # its parts before the level's corridors, if any of those cuts it


_REFUSED = Outcome({}, (0, 0, 0, 0), is_refused=True)


class Resolution(NamedTuple):
    revision: LevelRevision  # the game, which has nothing of the editor layers
    outcomes: dict[str, Outcome]  # by id, for each object that does not simply stand for itself
    owners: dict[str, str]  # from the id of each of their parts in the game to theirs
    problems: list[Problem]
    allowance: Allowance  # what the game has taken

    def owner_of(self, part_id: str) -> str:
        return self.owners.get(part_id, part_id)


class _Turned(NamedTuple):
    things: list[LevelObject]
    body: Box  # of them as drawn
    box: Box  # of all that they cover
    problems: list[Problem]
    points: int


def _turned_prefab(assets: Assets, instance: Instance, degrees: float, is_flipped: bool) -> _Turned:
    """Return an instance's resolved objects about (0, 0). They are kept for others like it, up to a bound on memory."""
    known: dict[tuple[str, str, float, bool], _Turned] = assets.memo.setdefault("turned", {})
    if found := known.get(key := (*variant_of(instance), degrees, is_flipped)):
        return found
    if degrees or is_flipped:
        upright = _turned_prefab(assets, instance, 0, False)
        things = [turned(thing, degrees, is_flipped) for thing in upright.things]
        problems, points = upright.problems, upright.points
    else:
        prefab = assets.prefabs[instance.prefab]
        assert isinstance(prefab, Level)
        inner = resolve(with_assets(with_checked_objects(prefab, objects_of(instance, assets)), assets))
        things, problems = list(inner.revision.level.objects), inner.problems
        points = sum(map(count_points, things))
    found = _Turned(things, _box_round(map(body_box, things)), _box_round(map(swept_bounds, things)), problems, points)
    assets.memo["turned points"] = assets.memo.get("turned points", 0) + points + len(things)
    if assets.memo["turned points"] > MAX_RESOLVED_POINTS:
        known.clear()
        assets.memo["turned points"] = 0
    known[key] = found
    return found


def _box_round(boxes: Iterable[Box]) -> Box:
    return box_around([corner for box in boxes for corner in (box[:2], box[2:])] or [ORIGIN])


def _ranked(rank: float, things: Sequence[LevelObject]) -> dict[str, Ranked]:
    return {thing.id: Ranked(rank + place * _SUBRANK if place else rank, thing) for place, thing in enumerate(things)}


def _left_out(thing: LevelObject, code: str, message: str) -> Outcome:
    return Outcome({}, body_box(thing), (error(code, f"{label(thing)}: {message}", thing),))


def _expanded(rank: float, instance: Instance, assets: Assets) -> Outcome:
    beyond = _left_out(instance, "bad-prefab", f"{instance.prefab} reaches beyond ±{MAX_COORDINATE:,} px from here")
    try:
        things, _, box, problems, _ = _turned_prefab(assets, instance, instance.angle % 360, instance.flip)
    except LevelError as fault:
        is_too_fine = str(fault).startswith("area:")  # Turning rounds the corners, which can spoil a sliver.
        return (
            _left_out(instance, "bad-prefab", "an area in it is too thin to be turned this way")
            if is_too_fine
            else beyond
        )
    if not box_contains(WORLD, box := box_sum(box, box_around([centre_of(instance)]))):
        return beyond
    try:
        parts = [stamped(thing, instance) for thing in things]
    except LevelError as fault:
        return _left_out(instance, "bad-prefab", str(fault))
    own = [_misfit_warning(instance, each) for each in overridden(instance, assets).misfits]
    return Outcome(_ranked(rank, parts), box, (*own, *(_told_of(instance, each) for each in problems)))


def _misfit_warning(instance: Instance, misfit: Misfit) -> Problem:
    what = f"the {' '.join(misfit.path)} of {show(misfit.key)}" if misfit.path else show(misfit.key)
    return warning(UNUSED_OVERRIDE, f"{label(instance)}: its override of {what} is unused: {misfit.reason}", instance)


def _told_of(instance: Instance, problem: Problem) -> Problem:
    """Return a problem of the prefab as one of the instance, which cannot mend the prefab's own overrides."""
    code = "unused-inner-override" if problem.code == UNUSED_OVERRIDE else problem.code
    return replace(problem, code=code, message=f"{instance.prefab}: {problem.message}", objects=(instance.id,))


def instance_box(instance: Instance, assets: Assets) -> Box | None:
    """Return the box round an instance's objects as they are drawn, or None if its prefab cannot be used."""
    size = size_of_instance(instance, assets)
    if isinstance(size, str) or size.objects > MAX_OBJECTS or size.points > MAX_RESOLVED_POINTS:
        return None
    try:
        body = _turned_prefab(assets, instance, instance.angle % 360, instance.flip).body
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
    """Return what an object resolves to before any corridor of this level cuts it."""
    rank, thing = source
    if isinstance(thing, Instance):
        return _expanded(rank, thing, assets)
    if isinstance(thing, Entity):
        entity, problems = _declared(thing, assets)
        return Outcome(_ranked(rank, [entity]), body_box(thing), tuple(problems))
    if isinstance(thing, Room) and (fault := shape_fault(thing)):
        return Outcome({}, body_box(thing), (error("invalid-shape", f"{label(thing)} {fault}", thing),))
    return Outcome({} if isinstance(thing, Carver) else _ranked(rank, flattened(thing)), swept_bounds(thing))


def _cut(source: Ranked, outcome: Outcome, cutters: list[Cutter], kept: dict[str, Carved]) -> Steps[Outcome]:
    before = [part.thing for part in outcome.parts.values()]
    after = yield from carve_objects(before, cutters, kept)
    if len(after) == len(before) and all(map(is_, after, before)):
        return outcome
    kinds = " and ".join(sorted({f"{cutter.carver.type}s" for cutter in cutters}))
    gone = [] if after else [warning("carved-away", f"{kinds} leave nothing of {label(source.thing)}", source.thing)]
    return Outcome(_ranked(source.rank, after), outcome.box, (*outcome.problems, *gone), uncut=outcome.parts)


def _admit_copies(instances: Iterable[Instance], assets: Assets, allowance: Allowance) -> None:
    """Take the copies that these instances make from the allowance. Raises TooMany, before any of them is made."""
    sizes = [(each, size) for each in instances if isinstance(size := size_of_instance(each, assets), Size)]
    for instance, size in sizes:
        allowance.take(instance, size.points, size.objects)
    for instance, size in sizes:  # what its corridors cut is known only once a prefab is resolved
        with suppress(LevelError):  # it reaches too far, which is reported when it is expanded
            allowance.take(instance, max(0, _turned_prefab(assets, instance, 0, False).points - size.points))


def copies_fit(instances: Iterable[Instance], assets: Assets) -> bool:
    """Return whether these instances alone keep to the limits. If not, their boxes are too costly to find."""
    try:
        _admit_copies(instances, assets, Allowance(0))
    except TooMany:
        return False
    return True


def _walls_under(revision: LevelRevision, boxes: Sequence[Box]) -> Iterator[Ranked]:
    """Yield the static solids that need no resolving of their own, and that meet one of these boxes."""
    base, changes = revision.base, revision.changes
    put = [each for each in changes.values() if each and is_static(each.thing) and not needs_resolving(each.thing)]
    edited = ObjectTable(thing for _, thing in put)
    near_base, near_put = (
        reduce(np.logical_or, (meeting(table.loose_boxes, box) for box in boxes)) for table in (base, edited)
    )
    for row in np.flatnonzero(near_base & base.is_static).tolist():
        if base[row].id not in changes and not needs_resolving(base[row]):
            yield Ranked(revision.base_ranks.item(row), base[row])
    yield from (put[row] for row in np.flatnonzero(near_put).tolist())


class _Resolver:
    """A resolver of the game's objects, or of the editor layers'. A corridor cuts only solids on its own side.

    Each stage first takes its points from the allowance. One that would pass a limit is left out whole, since the level
    cannot be played, and no time need be spent on the part that would have fitted.
    """

    def __init__(self, revision: LevelRevision, allowance: Allowance, *, of_editor_layers: bool) -> None:
        self._memo = Memo(revision, "resolve editor layers" if of_editor_layers else "resolve")
        self._revision, self._allowance = revision, allowance
        self._layers, self._of_editor_layers = frozenset(revision.settings.editor_layers), of_editor_layers
        self._outcomes: dict[str, Outcome] = {}
        self._cutters: list[tuple[float, Cutter]] = []  # with their ranks

    def _own(self, sources: Iterable[Ranked]) -> list[Ranked]:
        return [each for each in sources if (each.thing.layer in self._layers) == self._of_editor_layers]

    def _refuse(self, things: Iterable[LevelObject], excess: TooMany) -> None:
        self._outcomes |= {thing.id: _REFUSED for thing in things}
        self._outcomes[excess.thing.id] = _REFUSED._replace(problems=(excess.problem,))

    def _admit(self, instances: list[Instance]) -> None:
        generated, assets = [thing for _, thing in self._own(self._revision.generated)], self._revision.assets
        try:
            for thing in generated:
                self._allowance.take(thing, self._revision.base.count_points(thing))
        except TooMany as excess:
            self._refuse([*generated, *instances], excess)
        else:
            try:
                with self._allowance.all_or_nothing():
                    _admit_copies(instances, assets, self._allowance)
            except TooMany as excess:
                self._refuse(instances, excess)
        for instance in instances:
            if isinstance(fault := size_of_instance(instance, assets), str):
                self._outcomes[instance.id] = _left_out(instance, "bad-prefab", f"the prefab {fault}")

    def _whole(self, source: Ranked) -> Outcome:
        return self._memo.get("whole", source, partial(_outcome, source, self._revision.assets))

    def _flatten(self, source: Ranked) -> Outcome:
        outcome, thing = self._whole(source), source.thing
        if isinstance(thing, Carver) and not outcome.problems:
            self._cutters.append((source.rank, self._memo.get("area", source, partial(cutter_for, thing))))
        try:
            if len(outcome.parts) > 1 and motion_of(thing):  # each piece follows the path by itself
                self._allowance.take(thing, (len(outcome.parts) - 1) * count_path_points(thing))
        except TooMany as excess:
            return _REFUSED._replace(problems=(excess.problem,))
        return outcome

    def _join_rooms(self) -> None:
        for place, others in neighbouring_rooms([cutter for _, cutter in self._cutters]).items():
            rank, room = self._cutters[place]
            joined = self._memo.get("seams", Ranked(rank, room.carver), partial(with_seams, room, others), others)
            self._cutters[place] = rank, joined

    def _targets(self, sources: list[Ranked]) -> Iterator[tuple[Ranked, Outcome, list[Cutter]]]:
        """Yield each object that may be cut, as it is before that, with the corridors that lie over it."""
        if not (boxes := [self._outcomes[cutter.carver.id].box for _, cutter in self._cutters]):
            return
        ranks, box_array = np.array([rank for rank, _ in self._cutters]), boxes_from(boxes)
        walls = [each for each in self._own(_walls_under(self._revision, boxes)) if each.thing.id not in self._outcomes]
        for source in reported([*sources, *walls]):
            whole = self._outcomes.get(source.thing.id) or self._whole(source)
            if whole.parts and len(over := np.flatnonzero((ranks > source.rank) & meeting(box_array, whole.box))):
                yield source, whole, [self._cutters[place][1] for place in over.tolist()]

    def _carve(self, sources: list[Ranked]) -> None:
        targets = []
        for source, whole, cutters in self._targets(sources):
            parts, kept = [part.thing for part in whole.parts.values()], self._memo.scratch("counted", source)
            count = partial(count_carved_points, parts, cutters, MAX_RESOLVED_POINTS, kept)
            try:
                self._allowance.take(cutters[-1].carver, self._memo.get("count", source, count, cutters))
            except TooMany as excess:
                self._refuse((), excess)
                return
            targets.append((source, whole, cutters))
        for source, whole, cutters in reported(targets):
            cut = partial(_cut, source, whole, cutters, self._memo.scratch("carved", source))
            outcome = self._memo.get_in_steps("cut", source, cut, [whole, *cutters])
            if outcome.parts is not whole.parts:
                self._outcomes[source.thing.id] = outcome

    def outcomes(self) -> dict[str, Outcome]:
        sources = self._own(self._revision.unresolved)
        self._admit([thing for _, thing in sources if isinstance(thing, Instance)])
        admitted = [each for each in sources if each.thing.id not in self._outcomes]
        for source in reported(admitted):
            self._outcomes[source.thing.id] = self._flatten(source)
        self._join_rooms()
        self._carve(admitted)
        self._memo.forget_unused()
        return {thing.id: self._outcomes[thing.id] for _, thing in sources} | self._outcomes


def _resolve(revision: LevelRevision) -> Resolution:
    if not (revision.unresolved or revision.generated or revision.settings.editor_layers):
        return Resolution(revision, {}, {}, [], Allowance(len(revision)))
    left_out: dict[str, Ranked | None] = dict.fromkeys(editor_ids(revision))
    allowance = Allowance(len(revision) - len(left_out))
    outcomes = _Resolver(revision, allowance, of_editor_layers=False).outcomes()
    changes, owners, problems = left_out | dict.fromkeys(outcomes), dict[str, str](), list[Problem]()
    for key, outcome in outcomes.items():
        problems += outcome.problems
        for part_id, part in outcome.parts.items():
            if part_id != key and (part_id in owners or (revision.find(part_id) and part_id not in left_out)):
                message = f"a part of {show(key)} takes the id {show(part_id)}, which is in use; change one of them"
                problems.append(Problem("error", "id-clash", message, (key,)))
            else:
                changes[part_id], owners[part_id] = part, key
    settings = revision.settings
    resolved = revision.edited(changes, replace(settings, editor_layers=()) if settings.editor_layers else settings)
    resolved.unresolved = []
    return Resolution(resolved, outcomes, owners, problems, allowance)


def resolve(level: Level | LevelRevision) -> Resolution:
    """Resolve the game. No time is spent on the editor layers."""
    revision = LevelRevision.of(level)
    if revision.resolution is None:
        revision.resolution = _resolve(revision)
    resolution: Resolution = revision.resolution
    return resolution


def resolve_as_drawn(level: Level | LevelRevision) -> Resolution:
    """Return the game's resolution, with the outcomes and the problems of the editor layers added.

    They get what the game leaves of the allowance, and their faults are only warnings, so they never stop play.
    """
    game = resolve(revision := LevelRevision.of(level))
    if not revision.settings.editor_layers:
        revision.memo.pop("resolve editor layers", None)
        return game
    if revision.drawn_resolution is None:
        outcomes = _Resolver(revision, copy(game.allowance), of_editor_layers=True).outcomes()
        errors = (each for outcome in outcomes.values() for each in outcome.problems if each.severity == "error")
        problems = [*game.problems, *(replace(each, severity="warning") for each in errors)]
        revision.drawn_resolution = game._replace(outcomes=game.outcomes | outcomes, problems=problems)
    resolution: Resolution = revision.drawn_resolution
    return resolution


def resolved(level: Level) -> Level:
    """Return the resolved level. It lacks whatever could not be resolved, for which `resolve` has the problems."""
    return resolve(level).revision.level


def detached(instance: Instance, assets: Assets) -> list[LevelObject]:
    """Return the prefab's own objects, placed as the instance places them. Raises LevelError.

    They need not play as the instance does: a corridor among them would cut the level's solids too, and a curve
    that is turned before it is resolved may round another way.
    """
    if isinstance(size := size_of_instance(instance, assets), str):
        raise LevelError(f"the prefab {size}")
    return [
        placed_by(part, instance)
        for thing in objects_of(instance, assets)
        for part in _keeping_text_upright(thing, instance, assets)
    ]


def _keeping_text_upright(thing: LevelObject, outer: Instance, assets: Assets) -> list[LevelObject]:
    """Detach an inner instance too if its text would otherwise turn over, as when two flips add up to a half turn."""
    if not isinstance(thing, Instance):
        return [thing]
    placings = thing, outer, turned(thing, outer.angle % 360, outer.flip)
    if sum(is_flipped_down(each.angle, each.flip) for each in placings) % 2 == 0:
        return [thing]
    if not any(isinstance(each, Text) for each in _turned_prefab(assets, thing, 0, False).things):
        return [thing]
    return [part for inner in detached(thing, assets) for part in _keeping_text_upright(inner, outer, assets)]
