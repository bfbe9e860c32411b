"""Editor layers: those that a level marks as no part of the game, such as notes and sketches."""

import dataclasses

import numpy as np
from msgspec.structs import replace

from ropewright._model.assets import Assets
from ropewright._model.level import Level, assets_of, with_assets, with_checked_objects
from ropewright._model.references import files_used
from ropewright._model.revision import LevelRevision
from ropewright._model.table import table_of


def editor_ids(revision: LevelRevision) -> list[str]:
    """Return the ids of the objects that lie on editor layers."""
    if not (layers := frozenset(revision.settings.editor_layers)):
        return []
    base, changes = revision.base, revision.changes
    unchanged = [thing.id for thing in base.where(base.on_layers(layers)) if thing.id not in changes]
    return unchanged + [key for key, put in changes.items() if put and put.thing.layer in layers]


def _stripped(level: Level) -> Level:
    if not level.editor_layers:
        return level
    objects = table_of(level.objects)
    kept = objects.where(np.logical_not(objects.on_layers(frozenset(level.editor_layers))))
    return with_checked_objects(replace(level, objects=(), editor_layers=()), kept)


def _used_by(level: Level, assets: Assets) -> Assets:
    """Return only the prefabs and images that the level and its project name, at any depth, outside editor layers."""
    stripped = {path: each if isinstance(each, str) else _stripped(each) for path, each in assets.prefabs.items()}
    used = files_used([assets.style, *assets.kinds, level], dataclasses.replace(assets, prefabs=stripped))
    prefabs = {path: stripped[path] for path in used if path in stripped}
    images = {path: assets.images[path] for path in used if path in assets.images}
    return dataclasses.replace(assets, prefabs=prefabs, images=images)


def without_editor_layers(level: Level) -> Level:
    """Return the level as players get it: without its editor layers, their names, and the files that only they use.

    The prefabs in its assets lose their own editor layers too. If there are none anywhere, the level itself comes back.
    """
    assets = assets_of(level)
    if not any(isinstance(each, Level) and each.editor_layers for each in (level, *assets.prefabs.values())):
        return level
    level = _stripped(level)
    return with_assets(level, _used_by(level, assets)) if assets.prefabs or assets.images else level
