"""Putting a prefab's objects in place of its instance. It must not change play, so it is tried on a copy first."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ropewright import Instance, LevelError, LevelObject
from ropewright._api.levels import Ranked
from ropewright._api.objects import Carver, body_box, label, needs_resolving, whole_id
from ropewright._api.prefabs import counts_as_one, detached, first_difference, plain_object
from ropewright._api.progress import reported
from ropewright._api.resolving import PRIVATE
from ropewright._api.signals import new_signal_name, with_signals_renamed
from ropewright_editor.document.document import Document
from ropewright_editor.document.transforms import altered
from ropewright_editor.prefabs.stacking import Stacking
from ropewright_editor.prefabs.trial import part_changed_by, signals_in_instances
from ropewright_editor.progress import run_with_progress


def _with_own_signals(things: Iterable[LevelObject], taken: set[str], prefix: str) -> list[LevelObject]:
    """Rename the private signals, since a later instance with the same id would share their present names."""
    names: dict[str, str] = {}

    def rename(signal: str) -> str:
        if signal.startswith(PRIVATE) and signal not in names:
            names[signal] = new_signal_name(taken, prefix)
            taken.add(names[signal])
        return names.get(signal, signal)

    return [with_signals_renamed(thing, rename) for thing in things]


class _Detached(NamedTuple):
    things: list[LevelObject]
    ranks: dict[str, float]
    simplified: int  # how many of the prefabs' objects gave way to their resolved parts


def _by_owner(parts: Iterable[LevelObject], owners: Mapping[str, str]) -> dict[str, list[LevelObject]]:
    owned = defaultdict(list)
    for part in parts:
        owned[owners.get(whole_id(part), whole_id(part))].append(part)
    return owned


def _objects_for(
    document: Document, stacking: Stacking, instance: Instance, *, with_carvers: bool
) -> tuple[list[LevelObject], int]:
    """Return objects that play as the instance does, and how many of the prefab's had to give way to their parts."""
    things = detached(instance, document.assets)
    if not any(map(needs_resolving, things)):
        return things, 0
    parts, carvers = stacking.parts_of(instance), [thing for thing in things if isinstance(thing, Carver)]
    if carvers and with_carvers:
        rank, index = stacking.rank_of(instance), document.index
        cuts_level = any(stacking.first_cut(each, rank, index.touching(body_box(each))) for each in carvers)
        if not (cuts_level or first_difference(parts, stacking.resolve_alone(things).revision.level.objects)):
            return things, 0
    things = [thing for thing in things if not isinstance(thing, Carver)]
    loose = stacking.resolve_alone(things)
    wanted, got = (_by_owner(each, loose.owners) for each in (parts, loose.revision.level.objects))
    differing = {thing.id for thing in things if first_difference(wanted[thing.id], got[thing.id])}
    groups = ([*map(plain_object, wanted[thing.id])] if thing.id in differing else [thing] for thing in things)
    return [thing for group in groups for thing in group], len(differing)


def _detached(document: Document, instances: Sequence[Instance], *, with_carvers: bool) -> _Detached:
    index, fresh, prefix = document.index, document.id_source(), PRIVATE * document.settings.prefab
    stacking, taken = Stacking(document), {*document.circuit.badges, *signals_in_instances(document)}
    freed, ranks, simplified = list[LevelObject](), dict[str, float](), 0
    for instance in reported(instances):
        things, count = _objects_for(document, stacking, instance, with_carvers=with_carvers)
        things, rank = _with_own_signals(things, taken, prefix), stacking.rank_of(instance)
        room, simplified = float(index.ranks[index.ranks > rank].min(initial=rank + 1)) - rank, simplified + count
        for place, thing in enumerate(things):
            freed.append(altered(thing, id=fresh.new(thing.type)))
            ranks[freed[-1].id] = rank + room * place / len(things)
    return _Detached(freed, ranks, simplified)


def detach(document: Document) -> int:
    """Put their objects in the place of the selected instances. Raises LevelError.

    Returns how many objects could not stay as they were drawn, and gave way to their resolved parts.
    """
    instances = [thing for thing in document.selected if isinstance(thing, Instance)]
    ids = [each.id for each in instances]

    def work() -> _Detached:
        Stacking(document).require_resolved(instances)
        for with_carvers in (True, False):
            result = _detached(document, instances, with_carvers=with_carvers)
            put = {thing.id: Ranked(result.ranks[thing.id], thing) for thing in result.things}
            if (changed := part_changed_by(document, {**dict.fromkeys(ids), **put}, document.assets)) is None:
                return result
        assert changed is not None
        cause = "fall into pieces that no longer count as one" if counts_as_one(changed) else "not keep its exact shape"
        raise LevelError(f"{label(changed)} would {cause}; to change this instance alone, give it a copy of the prefab")

    freed, ranks, simplified = run_with_progress("Detach Instance", work)
    document.commit("Detach Instance", freed, remove=ids, ranks=ranks, select=ranks)
    return simplified
