"""Exports, chosen by name or by a file's ending."""

import dataclasses
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ropewright._formats.disk.files import FilePath, naming, write_with_backup
from ropewright._formats.disk.places import file_at, real
from ropewright._formats.disk.seals import is_untouched_export, sealed
from ropewright._formats.exports.export_files import ExportFiles, files_outside, refuse_outside
from ropewright._formats.exports.game_file import encode_game
from ropewright._formats.game_files.copier import Side, with_kinds_of
from ropewright._formats.game_files.game_view import GameView
from ropewright._formats.godot.scene import encode_scene
from ropewright._formats.picture import encode_svg
from ropewright._formats.stored.level_file import encode_level
from ropewright._formats.stored.versions import move_reserved_keys
from ropewright._formats.tiled.tmx import encode_tmx
from ropewright._formats.tiled.writer import encode_tmj
from ropewright._game.validation import resolving_errors
from ropewright._model.editor_layers import without_editor_layers
from ropewright._model.fields import LevelError
from ropewright._model.inputs import Input
from ropewright._model.level import Level, assets_of, with_assets


class Format(NamedTuple):
    ending: str
    title: str


FORMATS = {
    "game": Format(".game.json", "Level with convex pieces, for a game"),
    "tmx": Format(".tmx", "Tiled map, XML"),
    "tmj": Format(".tmj", "Tiled map, JSON"),
    "godot": Format(".tscn", "Godot 4 scene"),
    "godot3": Format(".tscn", "Godot 3 scene"),
    "svg": Format(".svg", "SVG picture"),
    "png": Format(".png", "PNG picture"),
    "rope": Format(".rope.json", "Ropewright level"),
}
PICTURES = ("svg", "png")
_EDITABLE = ("rope", "tmx", "tmj")  # These are for working on, so they keep the editor layers.
_SCENES = ("godot", "godot3")
_ENCODERS: dict[str, Callable[[Level, ExportFiles], bytes]] = {
    "game": encode_game,
    "tmx": encode_tmx,
    "tmj": encode_tmj,
    "rope": lambda level, files: encode_level(files.renamed(level)),
}


def format_for(path: FilePath, name: str | None = None) -> str:
    """Return the named format, or the first that the path's ending stands for."""
    if name is not None and name not in FORMATS:
        raise LevelError(f"unknown format {name!r}; the formats are {', '.join(FORMATS)}")
    by_ending = (key for key, kind in FORMATS.items() if os.fspath(path).lower().endswith(kind.ending))
    if found := name or next(by_ending, None):
        return found
    endings = ", ".join(dict.fromkeys(kind.ending for kind in FORMATS.values()))
    raise LevelError(f"cannot tell the format; end the name in one of {endings}")


def as_exported(level: Level, format_name: str) -> Level:
    """Return what of the level this format holds."""
    return level if format_name in _EDITABLE else without_editor_layers(level)


def omissions(level: Level, format_name: str) -> list[str]:
    """Say what cannot be resolved, and so is not shown. Raises LevelError if a game would play on without it."""
    faults = [] if format_name == "rope" else [problem.message for problem in resolving_errors(level)]
    told = faults[:1] if len(faults) < 2 else [f"{faults[0]}; and {len(faults) - 1:,} more"]
    if told and format_name in ("game", *_SCENES):
        raise LevelError(f"is not written, since it would lack part of the level: {told[0]}")
    return [f"it does not show all of the level: {fault}" for fault in told]


def _require_unused(level: Level, target: Path) -> None:
    """Refuse to replace a file that the level uses. Its background is often named after it, as its picture would be."""
    assets = assets_of(level)
    files = [file_at(assets.folder, path) for path in (*assets.images, *assets.prefabs)] if assets.folder else []
    if target.exists() and any(os.path.exists(file) and target.samefile(file) for file in files):  # noqa: PTH110
        raise LevelError("is an image or a prefab that the level uses; export under another name")


def _for_its_new_project(level: Level, target: Path) -> Level:
    """Return the level and its prefabs with entities that keep their values under the kinds of the target's project."""
    assets, sides = assets_of(level), (Side.of_level(level), Side.of_home(GameView().home_of(target)))
    prefabs = {
        path: prefab if isinstance(prefab, str) else with_kinds_of(prefab, *sides, assets)
        for path, prefab in assets.prefabs.items()
    }
    return with_assets(with_kinds_of(level, *sides), dataclasses.replace(assets, prefabs=prefabs))


def _told(backups: Iterable[Path | None]) -> list[str]:
    return [f"the earlier file is kept as {backup}" for backup in backups if backup]


def _write(path: Path, data: bytes, format_name: str) -> Path | None:
    """Return the backup of the file that was there, unless that was an untouched export."""
    return write_with_backup(path, sealed(data, format_name), lambda file: not is_untouched_export(file, format_name))


def write_export(
    level: Level, path: FilePath, name: str, run: Sequence[Input] | None, draw: Callable[..., bytes] = encode_svg
) -> list[str]:
    """Export as `export_level` does, in the named format. `draw` makes a picture's bytes from the level and run."""
    target = Path(path)
    with naming(path):
        if run is not None and name not in PICTURES:
            raise LevelError("only a picture can show a run")
        _require_unused(level, target)
        level = as_exported(level, name)
        refuse_outside(files_outside(level, with_look=name != "rope"))
        level, notices = (level, []) if name in PICTURES else move_reserved_keys(level)
        notices += omissions(level, name)
        if name in PICTURES:
            return notices + _told([_write(target, draw(level, run), name)])
        if not real(target).parent.is_dir():
            raise LevelError("its folder does not exist")
        level = _for_its_new_project(level, target) if name == "rope" else level
        files = ExportFiles(level, target, with_look=name != "rope", is_level=name == "rope")
        if name in _SCENES:
            data, more = encode_scene(level, files, is_godot_3=name == "godot3")
        else:
            data, more = _ENCODERS[name](level, files), []
        with files.writing_copies() as backups:
            return notices + more + _told([_write(target, data, name), *backups])


def export_level(
    level: Level, path: FilePath, *, format: str | None = None, run: Sequence[Input] | None = None
) -> list[str]:
    """Write the level in the named format, or the one that the path's ending stands for. An SVG can show a run.

    Outside the level's home, the files that the export names are copied into a folder beside it. Returns notices of
    what moved, is not shown or was kept as a backup. Raises LevelError, and then leaves every file as it was.
    """
    with naming(path):
        if (name := format_for(path, format)) == "png":
            raise LevelError("a PNG needs Qt; use the `ropewright export` command")
    return write_export(level, path, name, run)
