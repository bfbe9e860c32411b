"""What the commands for prefabs share: placing an instance, and trying whether an edit would change play."""

from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from ropewright import Instance, Level, LevelError, LevelObject
from ropewright._api.files import LEVEL_ENDING, path_to
from ropewright._api.geometry import Box, subtract, to_pixels
from ropewright._api.levels import Assets, Ranked
from ropewright._api.play import first_change
from ropewright._api.resolving import resolve, resolve_as_drawn, size_of
from ropewright._api.signals import signals_of
from ropewright_editor.document.document import Document
from ropewright_editor.document.paths import leads_to
from ropewright_editor.document.transforms import altered


def title_of(assets: Assets, path: str) -> str:
    prefab = assets.prefabs.get(path)
    return (isinstance(prefab, Level) and prefab.name) or PurePosixPath(path).name.removesuffix(LEVEL_ENDING)


def instance_of(document: Document, file: Path) -> Instance:
    """At (0, 0). Raises LevelError."""
    assert document.assets.folder is not None
    return Instance(id="stamp", prefab=path_to(file, document.assets.folder), x=0, y=0)


def require_no_circle(document: Document, assets: Assets, paths: Iterable[str]) -> None:
    for path in dict.fromkeys(paths):
        if leads_to(assets, [path], document.source):
            raise LevelError(f"{title_of(assets, path)} cannot be placed here, since a prefab cannot hold itself")


def require_placeable(document: Document, assets: Assets, path: str) -> None:
    require_no_circle(document, assets, [path])
    if isinstance(fault := size_of(assets, path), str):
        raise LevelError(f"the prefab {fault}")


def with_area(level: Level, box: Box) -> Level:
    return altered(level, origin=to_pixels(box[:2]), size=to_pixels(subtract(box[2:], box[:2])))


def signals_in_instances(document: Document) -> set[str]:
    outcomes = resolve_as_drawn(document.revision).outcomes
    parts = (part.thing for each in document.of_type(Instance.type) for part in outcomes[each.id].parts.values())
    return signals_of(parts)


def tried(document: Document, changes: Mapping[str, Ranked | None], assets: Assets) -> LevelObject | None:
    """Return a part that this edit would make play differently. Raises LevelError if it would break the level."""
    before = document.revision
    after = before.edited(changes) if assets is before.assets else before.edited(changes).with_assets(assets)
    after.memo = dict(before.memo)  # so that the trial does not displace what the level has worked out
    changed = first_change(before, after)
    old, new = ([each for each in resolve(one).problems if each.severity == "error"] for one in (before, after))
    if (changed or len(new) > len(old)) and (fresh := [each for each in new if each not in old]):
        raise LevelError(f"that would break the level: {fresh[0].message}")
    return changed
