"""Earlier releases, unpacked from this checkout's history, to serve as baselines."""

import io
import os
import subprocess
import tarfile
from pathlib import Path

from benchmarks.measuring import Skipped

ROOT = Path(__file__).parents[2]


def unpacked(commit, folder):
    """Return the root of that commit's tree."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        raise Skipped(f"this checkout lacks commit {commit}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / commit, filter="data")
    return folder / commit


def environment_for(root):
    """Return the environment in which Python imports the engine, the editor and the tests of that tree."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(str(root / name) for name in ("core", "editor", "tests"))}
