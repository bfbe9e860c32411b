"""Exports, chosen by name or by a file's ending."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from ropewright._formats.asset_files import real, rebased
from ropewright._formats.files import FilePath, naming, write_safely
from ropewright._formats.game_file import encode_game
from ropewright._formats.godot import encode_scene
from ropewright._formats.level_file import encode_level
from ropewright._formats.picture import encode_svg
from ropewright._formats.tiled.tmj import encode_tmj
from ropewright._formats.tiled.tmx import encode_tmx
from ropewright._formats.versions import move_reserved_keys
from ropewright._game.validation import resolving_errors
from ropewright._model.fields import LevelError
from ropewright._model.inputs import Input
from ropewright._model.level import Level, assets_of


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
_SCENES = ("godot", "godot3")
_ENCODERS: dict[str, Callable[[Level, Path], bytes]] = {  # each is given the folder that it is written to
    "game": encode_game,
    "tmx": encode_tmx,
    "tmj": encode_tmj,
    "rope": lambda level, folder: encode_level(rebased(level, assets_of(level).folder, folder)),
}


def format_for(path: FilePath, name: str | None = None) -> str:
    """The named format, or the first that the path's ending stands for."""
    if name is not None and name not in FORMATS:
        raise LevelError(f"unknown format {name!r}; the formats are {', '.join(FORMATS)}")
    by_ending = (key for key, kind in FORMATS.items() if os.fspath(path).lower().endswith(kind.ending))
    if found := name or next(by_ending, None):
        return found
    endings = ", ".join(dict.fromkeys(kind.ending for kind in FORMATS.values()))
    raise LevelError(f"cannot tell the format; end the name in one of {endings}")


def omissions(level: Level, format_name: str) -> list[str]:
    """What cannot be resolved, and so is not shown. Raises LevelError if a game would play on without it."""
    faults = [] if format_name == "rope" else [problem.message for problem in resolving_errors(level)]
    told = faults[:1] if len(faults) < 2 else [f"{faults[0]}; and {len(faults) - 1:,} more"]
    if told and format_name in ("game", *_SCENES):
        raise LevelError(f"is not written, since it would lack part of the level: {told[0]}")
    return [f"it does not show all of the level: {fault}" for fault in told]


def export_level(
    level: Level, path: FilePath, *, format: str | None = None, run: Sequence[Input] | None = None
) -> list[str]:
    """Write the level in the named format, or the one that the path's ending stands for. An SVG can show a run.

    Returns notices of what moved or is not shown. Raises LevelError, and then leaves an existing file as it was.
    """
    with naming(path):
        name = format_for(path, format)
        if name == "png":
            raise LevelError("a PNG needs Qt; use the `ropewright export` command")
        if run is not None and name != "svg":
            raise LevelError("only a picture can show a run")
        level, notices = (level, []) if name == "svg" else move_reserved_keys(level)
        notices += omissions(level, name)
        if name in _SCENES:
            data, more = encode_scene(level, real(path).parent, is_godot_3=name == "godot3")
        else:
            data, more = encode_svg(level, run) if name == "svg" else _ENCODERS[name](level, real(path).parent), []
        write_safely(path, data)
    return notices + more
