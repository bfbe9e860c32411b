"""A resolved level with some of its rules taken away."""

from collections.abc import Callable, Container

from msgspec.structs import replace

from ropewright._model.level import Level, RopeSettings, with_checked_objects
from ropewright._model.objects import LevelObject, Solid, is_cutting_actor, whole_id
from ropewright._model.shapes import must_be_touched


def mapped(level: Level, change: Callable[[LevelObject], LevelObject | None]) -> Level:
    return with_checked_objects(level, filter(None, map(change, level.objects)))


def without(level: Level, ids: Container[str]) -> Level:
    return mapped(level, lambda thing: None if whole_id(thing) in ids else thing)


def with_a_free_rope(level: Level) -> Level:
    """Return the level with a rope that has no limit, may cross itself, and may touch any solid, in any order."""

    def eased(thing: LevelObject) -> LevelObject:
        if isinstance(thing, Solid) and (thing.cuts_rope or thing.must_avoid or thing.order is not None):
            return replace(thing, cuts_rope=False, must_avoid=False, order=None, must_touch=must_be_touched(thing))
        return replace(thing, cuts_rope=False) if is_cutting_actor(thing) else thing

    return with_checked_objects(replace(level, objects=(), rope=RopeSettings()), map(eased, level.objects))
