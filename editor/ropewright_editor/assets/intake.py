"""Bringing into a level's home the files that a designer picks or pastes from outside it."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from ropewright import Level, LevelError, LevelObject
from ropewright._api.files import (
    Copier,
    GameView,
    Homes,
    Side,
    all_or_nothing,
    carried_level,
    create,
    encode_level,
    make_folders,
    naming,
    with_kinds_of,
)
from ropewright._api.levels import Assets, assets_of, with_assets, with_files_renamed
from ropewright_editor.assets.keeper import AssetKeeper
from ropewright_editor.document.document import Document
from ropewright_editor.document.drafts import is_draft, transient_folders
from ropewright_editor.document.paths import renamer
from ropewright_editor.progress import run_with_progress


def bring_into(
    copier: Copier,
    file: Path,
    view: GameView,
    undo: ExitStack,
    *,
    is_image: bool,
    source: Side | None = None,
    holder: Path | None = None,
) -> Path:
    """Return the file's place in the copier's target, where it is copied if it lies outside. Raises LevelError.

    A prefab takes along the files that it names in `source`, which by default is its own home.
    """

    def work() -> Path:
        read = view.image(file) if is_image else view.prefab(file)  # This also spares the window's thread the work.
        if place := copier.target.homes.place_of(file):
            return place
        if isinstance(read, str):
            raise LevelError(f"{file.name} cannot be used: {read}")
        place = copier.bring(file, source or Side.of_home(view.home_of(file)), is_image=is_image, holder=holder)
        copier.write(undo)
        return place

    return run_with_progress(f"Reading {file.name}", work, writes=True)


def bring_in(keeper: AssetKeeper, document: Document, file: Path, *, is_image: bool) -> str:
    """Return the path by which the level names a picked file, which is first copied in if need be."""
    assert document.assets.folder is not None
    target, view = keeper.destination_for(document), keeper.view()
    source = Side(Homes(keeper.homes_of_drafts()), target.kinds) if is_draft(file) else None
    (copier := Copier(view, target)).reserve(document.source)
    with all_or_nothing() as undo:
        place = bring_into(copier, file, view, undo, is_image=is_image, source=source, holder=document.assets.folder)
        path = target.homes.path_from(document.assets.folder, place)
    keeper.note_copies(copier.moves)
    return path


def write_prefab(prefab: Level, file: Path, assets: Assets, undo: ExitStack) -> None:
    """Create the file of a prefab that was made in a level with these assets. Outside the drafts it names no draft."""
    homes = Homes(assets.homes)
    if not is_draft(file):
        homes = Homes([homes.around(file) or file.parent], transient_folders())
        if not (file.parent.is_dir() or file.parent.parent.is_dir()):
            raise LevelError(f"the folder {file.parent.parent} is gone; if it was moved, first save the level there")
    target = Side(homes, assets.kinds)
    with naming(file):
        make_folders(file, undo)
    create(
        {file: encode_level(carried_level(with_assets(prefab, assets), file, Copier(GameView(), target), undo))}, undo
    )


def pasted(keeper: AssetKeeper, document: Document, clip: Level, undo: ExitStack) -> tuple[Sequence[LevelObject], int]:
    """Return the clipboard's objects as this level must hold them, and how many files were copied in for them."""
    source, target = Side.of_level(clip), keeper.destination_for(document)
    old, new = assets_of(clip).folder, document.assets.folder
    (copier := Copier(keeper.view(), target)).reserve(document.source)
    moves = keeper.moves

    def work() -> Level:
        level = clip
        if old and new:
            level = copier.carried(with_files_renamed(clip, renamer(old, old, moves, {})), old, new, source)
        copier.write(undo)
        return with_kinds_of(level, source, target)

    things = run_with_progress("Paste", work, writes=True).objects
    keeper.note_copies(copier.moves)
    return things, len(copier.files)
