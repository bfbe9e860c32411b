"""What can be placed in a level: the prefabs at hand, and the kinds that its project declares."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ropewright import Entity, Instance, Level, LevelError
from ropewright._api.files import LEVEL_ENDING, file_at, prefab_folder, real
from ropewright._api.geometry import ORIGIN, UNITS_PER_PIXEL, box_around, box_contains, box_sum
from ropewright._api.levels import Assets, with_assets
from ropewright._api.objects import WORLD
from ropewright._api.resolving import instance_box, size_of
from ropewright_editor.assets.keeper import AssetKeeper
from ropewright_editor.document.document import Document
from ropewright_editor.document.drafts import is_draft
from ropewright_editor.document.prefabs import instance_of, title_of, with_area

Stamp = Instance | Entity
_ROUND_ENTITY = 18 * UNITS_PER_PIXEL  # from the middle of its picture to the edge


class Sample(NamedTuple):
    title: str
    tip: str
    level: Level | None  # that shows it alone, unless it cannot be used


def prefab_folders(document: Document, keeper: AssetKeeper) -> list[Path]:
    """Return the folders that hold its prefabs: that of its home, and its own. An untitled level has its project's."""
    home, source = keeper.home_of(document), document.source
    if source is None or is_draft(source):
        return [prefab_folder(home.project_file.parent)] if home.project_file else []
    return [prefab_folder(home.folder), prefab_folder(source.parent)]


def stamps_for(document: Document, keeper: AssetKeeper, added: Iterable[Path]) -> list[Stamp]:
    assets, stamps, files = document.assets, list[Stamp](), list(added)
    assert assets.folder is not None
    for folder in prefab_folders(document, keeper):
        with suppress(OSError):
            files += folder.glob(f"*{LEVEL_ENDING}")
    files += (file_at(assets.folder, path) for path in assets.prefabs)
    by_real_path = {real(file): file for file in files if real(file) != document.source}
    for file in sorted(by_real_path.values(), key=lambda file: (file.name.casefold(), file)):
        with suppress(LevelError):  # no path in a level can lead to it
            stamps.append(instance_of(document, file))
    return stamps + [Entity(id="stamp", kind=kind.name, x=0, y=0) for kind in assets.kinds]


def sample_of(stamp: Stamp, assets: Assets) -> Sample:
    blank = Level(size=(1, 1), objects=(stamp,))
    if isinstance(stamp, Entity):
        level = with_assets(with_area(blank, box_around([ORIGIN], _ROUND_ENTITY)), assets)
        return Sample(stamp.kind, f"{stamp.kind}, a kind of the project's own", level)
    title, size = title_of(assets, stamp.prefab), size_of(assets, stamp.prefab)
    tip = size if isinstance(size, str) else f"{title}\n{stamp.prefab}"
    if box := instance_box(stamp, assets):
        margin = max(box[2] - box[0], box[3] - box[1]) // 10 + 8 * UNITS_PER_PIXEL
        if box_contains(WORLD, box := box_sum(box, box_around([ORIGIN], margin))):
            return Sample(title, tip, with_assets(with_area(blank, box), assets))
    return Sample(title, tip, None)
