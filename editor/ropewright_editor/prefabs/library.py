"""The things that can be placed in a level: the prefabs at hand, and the kinds that its project declares."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ropewright import Entity, LevelError
from ropewright._api.files import LEVEL_ENDING, file_at, prefab_folder, real
from ropewright_editor.assets.keeper import AssetKeeper
from ropewright_editor.assets.samples import Stamp
from ropewright_editor.document.document import Document
from ropewright_editor.document.drafts import is_draft
from ropewright_editor.document.prefabs import instance_of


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
