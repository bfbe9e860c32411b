"""Building dist/Ropewright."""

import shutil
import subprocess
import sys
from pathlib import Path

from bundling.recipe import MOST_BYTES, ROOT, STRIPPED


def main() -> None:
    folder = ROOT / "dist/Ropewright"
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--distpath={folder.parent}", f"--workpath={ROOT}/build"]
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, Path(__file__).with_name("ropewright.spec")]):
        sys.exit("The bundle could not be built; PyInstaller says why above.")
    for name in ("resources/ropewright.desktop", "resources/icons/ropewright.svg", "bundling/add-to-menu"):
        shutil.copy(ROOT / name, folder)
    subprocess.run(["strip", *(file for name in STRIPPED for file in folder.glob(f"_internal/{name}"))], check=True)
    size = sum(file.lstat().st_size for file in folder.rglob("*"))
    print(f"{folder}: {size / 1e6:.0f} MB")
    if size > MOST_BYTES:
        sys.exit(f"It should be under {MOST_BYTES / 1e6:.0f} MB: leave more out in bundling/recipe.py.")


main()
