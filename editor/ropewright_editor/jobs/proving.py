"""Playing a level's run in a child process, and the version of the program that a remembered verdict belongs to."""

import hashlib
import sys
import time
from functools import cache
from pathlib import Path

import numpy as np
import shapely

import ropewright
from ropewright import Level
from ropewright._api.projects import Verdict, judge_run

_STARTED = time.time()


def _program_files() -> list[Path]:
    """Return the files that hold this program's code. A bundle has all of it in its executable."""
    if getattr(sys, "frozen", False):
        return [Path(sys.executable)]
    packages = Path(ropewright.__file__).parent, Path(__file__).parents[1]
    return [file for package in packages for file in sorted(package.rglob("*.py"))]


@cache
def program_version() -> bytes | None:
    """Return a hash of the code that is running, and of the versions of the libraries that shape a level.

    It is None if that cannot be told, as when the program has been replaced on the disk since it started.
    """
    digest = hashlib.sha256(repr((sys.version, np.__version__, shapely.__version__, shapely.geos_version)).encode())
    try:
        for file in (files := _program_files()):
            with file.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
            if file.stat().st_ctime > _STARTED:
                return None
    except OSError:
        return None
    return digest.digest() if files else None


def judge_with_version(level: Level, run: bytes) -> tuple[Verdict, bytes | None]:
    """Return the verdict, and the version that gave it. A child that starts after an upgrade runs the new code."""
    return judge_run(level, run), program_version()
