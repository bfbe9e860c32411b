"""A prefab's size, and whether it can be used. Copies are counted before any is made."""

from typing import NamedTuple

from ropewright._kinds.instance import Instance
from ropewright._model.assets import Assets
from ropewright._model.estimates import MAX_RESOLVED_POINTS, count_points
from ropewright._model.fields import MAX_NESTING
from ropewright._model.objects import LevelObject
from ropewright._resolve.overriding import contents, overridden, variant_of


class Size(NamedTuple):
    objects: int  # with every instance inside expanded, and counted too
    points: int  # an estimate, without what corridors cut; it is not counted far past the limit
    depth: int


def _size_with_copies(thing: LevelObject, assets: Assets, within: tuple[str, ...], depth: int = 0) -> Size | str:
    inner = size_of_instance(thing, assets, within, depth) if isinstance(thing, Instance) else Size(0, 0, 0)
    return inner if isinstance(inner, str) else Size(inner.objects + 1, inner.points + count_points(thing), inner.depth)


def _measure(assets: Assets, path: str, within: tuple[str, ...]) -> Size | str:
    prefab = assets.prefabs.get(path, "it has not been read; open the level from its file")
    if isinstance(prefab, str):
        return f"{path} cannot be used: {prefab}"
    objects, points, depth = 0, 0, 0
    for thing in contents(assets, path).values():
        if points > MAX_RESOLVED_POINTS and not isinstance(thing, Instance):
            objects += 1
        elif isinstance(size := _size_with_copies(thing, assets, (*within, path)), str):
            return size
        else:
            objects, points, depth = objects + size.objects, points + size.points, max(depth, size.depth)
    return Size(objects, points, depth + 1)


def size_of(assets: Assets, path: str, within: tuple[str, ...] = ()) -> Size | str:
    """Return a prefab's size, or else a sentence that says why it cannot be used and names the file at fault."""
    too_deep = f"{(*within, path)[0]} has prefabs nested more than {MAX_NESTING} deep"
    if path in within:
        return f"{path} contains itself: {' → '.join((*within[within.index(path) :], path))}"
    if len(within) >= MAX_NESTING:
        return too_deep
    known: dict[str, Size | str] = assets.memo.setdefault("sizes", {})
    size = known.get(path) or _measure(assets, path, within)
    if isinstance(size, Size) or not within:  # a fault that is met on the way may be due to that way
        known[path] = size
    return too_deep if isinstance(size, Size) and size.depth > MAX_NESTING else size


def _with_changes(size: Size, instance: Instance, assets: Assets, within: tuple[str, ...], depth: int) -> Size | str:
    """Return the prefab's size once the overrides have changed some of its objects, whose own sizes may grow."""
    for key, thing in overridden(instance, assets).changed.items():
        old = _size_with_copies(contents(assets, instance.prefab)[key], assets, ())
        if isinstance(new := _size_with_copies(thing, assets, within, depth + 1), str):
            return new
        assert isinstance(old, Size)
        objects, points = size.objects + new.objects - old.objects, size.points + new.points - old.points
        is_counted = size.points <= MAX_RESOLVED_POINTS
        size = Size(objects, points if is_counted else size.points, max(size.depth, new.depth + 1))
    return size


def size_of_instance(instance: Instance, assets: Assets, within: tuple[str, ...] = (), depth: int = 0) -> Size | str:
    """Return the size of what an instance places, with its overrides, or else why it can place nothing."""
    if isinstance(size := size_of(assets, instance.prefab, within), str) or not instance.overrides:
        return size
    too_deep = f"{instance.prefab} has prefabs nested more than {MAX_NESTING} deep"
    known: dict[tuple[str, str], Size] = assets.memo.setdefault("sizes with overrides", {})
    if (key := variant_of(instance)) not in known:
        size = _with_changes(size, instance, assets, within, depth) if depth < MAX_NESTING else too_deep
        if isinstance(size, str):
            return size
        known[key] = size
    return too_deep if known[key].depth > MAX_NESTING else known[key]
