"""A change of tempo for a whole level, with what its instances place."""

from collections.abc import Iterator

from msgspec.structs import replace

from ropewright._kinds.instance import Instance
from ropewright._model.assets import Assets
from ropewright._model.fields import LevelError, Part
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, label
from ropewright._model.overrides import Overrides, merged, without
from ropewright._model.progress import reported
from ropewright._model.revision import LevelRevision
from ropewright._model.tempo import at_tempo, tempo_in_step, timed_fields
from ropewright._resolve.overriding import objects_of, original_part, variant_of
from ropewright._resolve.prefabs import size_of_instance
from ropewright._resolve.resolution import copies_fit, resolve


def _parts_of(instance: Instance, assets: Assets) -> Iterator[tuple[str, LevelObject]]:
    """Yield each object that the instance places, at any depth, with the key by which an override names it."""
    for thing in objects_of(instance, assets):
        if isinstance(thing, Instance):
            yield from ((f"{thing.id}/{key}", part) for key, part in _parts_of(thing, assets))
        else:
            yield thing.id, thing


def _overrides_at(instance: Instance, assets: Assets, tempo: float) -> Overrides:
    """Return overrides that scale the times inside which an instance's tempo leaves alone: all but paths and spins."""
    overrides = instance.overrides
    for key, part in _parts_of(instance, assets):
        names = [name for name, spec in timed_fields(type(part)) if not isinstance(spec, Part)]
        scaled = at_tempo(part, tempo) if names else part
        for name in (name for name in names if getattr(scaled, name) != getattr(part, name)):
            if getattr(scaled, name) == getattr(original_part(instance, key, assets), name, None):
                overrides = without(overrides, key, (name,))
            else:
                overrides = merged(overrides, {key: {name: getattr(scaled, name)}})
    return overrides


def level_at_tempo(revision: LevelRevision, tempo: float) -> tuple[float, Level, list[LevelObject]]:
    """Return the tempo that keeps the level in step, the settings at that tempo, and the objects that it changes.

    That tempo is this one or near it. Raises LevelError, which names the object, if a value would leave its range.
    """
    things, assets = revision.dynamic_objects, revision.assets
    instances = [thing for thing in things if isinstance(thing, Instance)]
    tempo = tempo_in_step(resolve(revision).revision.dynamic_objects if instances else things, tempo)
    can_look_inside, known, changed = copies_fit(instances, assets), dict[object, Overrides](), []
    for thing in reported(things):
        try:
            new = at_tempo(thing, tempo)
            if isinstance(new, Instance) and can_look_inside and not isinstance(size_of_instance(new, assets), str):
                if (key := variant_of(new)) not in known:
                    known[key] = _overrides_at(new, assets, tempo)
                new = replace(new, overrides=known[key])
        except LevelError as error:
            raise LevelError(f"not possible for {label(thing)}: {error}") from None
        if new != thing:
            changed.append(new)
    return tempo, at_tempo(revision.settings, tempo), changed
