"""What the verbs share: exit codes, messages, and kinds of argument."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from ropewright import LevelError
from ropewright._editor_api import FORMATS, PROJECT_ENDING, LevelSet, Number

Verbs: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
FAILED, UNUSABLE, UNDECIDED = 1, 2, 3  # exit codes
BUDGET = 30  # seconds that the solver has for a level, unless an option says otherwise
LEVEL_ENDING = FORMATS["rope"].ending


def complain(message: object) -> None:
    print(f"ropewright: {message}", file=sys.stderr)


def levels_in(folder: Path) -> list[Path]:
    if files := sorted(file for file in folder.rglob("*") if file.name.lower().endswith(LEVEL_ENDING)):
        return files
    raise LevelError(f"{folder}: holds no *{LEVEL_ENDING} file")


def set_in(folder: Path) -> LevelSet:
    return LevelSet(levels_in(folder), sorted(folder.rglob(f"*{PROJECT_ENDING}")))


def with_progress(files: list[Path]) -> Iterator[Path]:
    for number, file in enumerate(files, 1):
        complain(f"[{number}/{len(files)}] {file}")
        yield file


def seconds(text: str) -> float:
    try:
        return Number("", "s", 0.001, 1e6).clean(text) or 0
    except LevelError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
