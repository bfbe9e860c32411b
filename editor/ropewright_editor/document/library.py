"""What can be placed in a level: the prefabs at hand, and the kinds that its project declares."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ropewright import Entity, Instance, Level, LevelError
from ropewright._editor_api import (
    ORIGIN,
    UNITS_PER_PIXEL,
    WORLD,
    Assets,
    box_around,
    box_contains,
    box_sum,
    instance_box,
    size_of,
    with_assets,
)
from ropewright_editor.document.assets import AssetKeeper
from ropewright_editor.document.copying import prefab_folder
from ropewright_editor.document.document import Document
from ropewright_editor.document.drafts import is_draft
from ropewright_editor.document.level_files import LEVEL_ENDING
from ropewright_editor.document.paths import file_at
from ropewright_editor.document.prefabs import instance_of, title_of, with_area

Stamp = Instance | Entity
_ROUND_ENTITY = 18 * UNITS_PER_PIXEL  # from the middle of its picture to the edge


class Sample(NamedTuple):
    title: str
    tip: str
    level: Level | None  # that shows it alone, unless it cannot be used


def homes_of(document: Document, keeper: AssetKeeper) -> list[Path]:
    """The folders that hold its prefabs: that of its project, and its own."""
    owner, source = keeper.owner_of(document), document.source
    files = [*(owner[:1] if owner else ()), *([source] if source and not is_draft(source) else ())]
    return [prefab_folder(file.parent) for file in files]


def stamps_for(document: Document, keeper: AssetKeeper, added: Iterable[Path]) -> list[Stamp]:
    assets, stamps = document.assets, list[Stamp]()
    files = {*added, *(file_at(assets, path) for path in assets.prefabs)}
    for folder in homes_of(document, keeper):
        with suppress(OSError):
            files.update(file.resolve() for file in folder.glob(f"*{LEVEL_ENDING}"))
    for file in sorted(files - {document.source}, key=lambda file: (file.name.casefold(), file)):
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
