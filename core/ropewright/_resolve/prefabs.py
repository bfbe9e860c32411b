"""A prefab's contents, and whether they can be used. Copies are counted before any is made."""

from typing import NamedTuple

from ropewright._kinds import kind_of
from ropewright._kinds.instance import Instance
from ropewright._model.assets import Assets
from ropewright._model.estimates import MAX_RESOLVED_POINTS, count_points
from ropewright._model.fields import MAX_NESTING
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject


class Size(NamedTuple):
    objects: int  # with every instance inside expanded, and counted too
    points: int  # an estimate, without what corridors cut; it is not counted far past the limit
    depth: int


def contents(prefab: Level) -> list[LevelObject]:
    """Return the objects that an instance copies. The start, the anchor and the editor layers serve its own tab."""
    left_out = frozenset(prefab.editor_layers)
    return [thing for thing in prefab.objects if not kind_of(thing).is_single and thing.layer not in left_out]


def _measure(assets: Assets, path: str, within: tuple[str, ...]) -> Size | str:
    prefab = assets.prefabs.get(path, "it has not been read; open the level from its file")
    if isinstance(prefab, str):
        return f"{path} cannot be used: {prefab}"
    objects, points, depth = 0, 0, 0
    for thing in contents(prefab):
        objects += 1
        points += count_points(thing) if points <= MAX_RESOLVED_POINTS else 0
        if isinstance(thing, Instance):
            if isinstance(inner := size_of(assets, thing.prefab, (*within, path)), str):
                return inner
            objects, points, depth = objects + inner.objects, points + inner.points, max(depth, inner.depth)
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
