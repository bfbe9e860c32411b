"""The exit codes, messages and kinds of argument that the verbs share."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from ropewright import LevelError
from ropewright._api.fields import Number
from ropewright._api.files import LEVEL_ENDING, GameView, real
from ropewright._api.projects import PROJECT_ENDING, load_project

Verbs: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
FAILED, UNUSABLE, UNDECIDED = 1, 2, 3  # exit codes
BUDGET = 30  # seconds that the solver has for a level, unless an option says otherwise


def complain(message: object) -> None:
    print(f"ropewright: {message}", file=sys.stderr)


def levels_in(folder: Path) -> list[Path]:
    if files := sorted(file for file in folder.rglob("*") if file.name.lower().endswith(LEVEL_ENDING)):
        return files
    raise LevelError(f"{folder}: holds no *{LEVEL_ENDING} file")


def view_of_folder(folder: Path) -> GameView:
    """Return a view in which the folder's levels are read together, each with the project in it that lists it."""
    projects = {}
    for file in sorted(folder.rglob(f"*{PROJECT_ENDING}")):
        with suppress(LevelError):  # It is reported with the levels beside it.
            projects[real(file)] = load_project(file)
    return GameView(projects, neighbours=levels_in(folder))


def with_progress(files: list[Path]) -> Iterator[Path]:
    for number, file in enumerate(files, 1):
        complain(f"[{number}/{len(files)}] {file}")
        yield file


def seconds(text: str) -> float:
    try:
        return Number("", "s", 0.001, 1e6).clean(text) or 0
    except LevelError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
