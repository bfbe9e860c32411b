"""Building dist/Ropewright."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import ExifTags, Image, ImageCms

from bundling.recipe import MOST_BYTES, ROOT, STRIPPED


def _succeeds(program: Path, words: list[str], place: Path) -> bool:
    return subprocess.call([program, *words], cwd=place, env={"HOME": str(place), "LANG": "C.UTF-8"}) == 0


def _shows_images(program: Path, place: Path) -> bool:
    """Say whether it can turn, convert and embed an image of each format. One that fails would only be a warning."""
    exif, names = Image.Exif(), ("a.png", "a.jpg", "a.gif", "a.webp")
    exif[ExifTags.Base.Orientation] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for name in names:
        Image.new("RGB", (4, 2), "red").save(place / name, exif=exif, icc_profile=profile)
    images = [{"type": "image", "id": name, "image": name, "x": 5, "y": 5, "width": 2, "height": 4} for name in names]
    level = {"format": "ropewright-level", "version": 2, "prefab": True, "size": [10, 10], "objects": images}
    (place / "art.rope.json").write_text(json.dumps(level))
    if not _succeeds(program, ["export", "art.rope.json", "art.svg"], place):
        return False
    return (place / "art.svg").read_text().count("<image ") == len(names)


def _works(program: Path) -> bool:
    """PyInstaller passes over a module that it cannot find, so the program is tried, with nothing to lean on."""
    level = ROOT / "levels/welcome.rope.json"
    verbs = [["export", str(level), name] for name in ("game.html", "l.png", "l.svg")]
    with TemporaryDirectory() as place:
        return _shows_images(program, Path(place)) and all(
            _succeeds(program, words, Path(place)) for words in (*verbs, ["import", "l.svg", "l.rope.json"])
        )


def main() -> None:
    folder = ROOT / "dist/Ropewright"
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--distpath={folder.parent}", f"--workpath={ROOT}/build"]
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, Path(__file__).with_name("ropewright.spec")]):
        sys.exit("The bundle could not be built; PyInstaller says why above.")
    for name in ("resources/ropewright.desktop", "resources/icons/ropewright.svg", "bundling/add-to-menu"):
        shutil.copy(ROOT / name, folder)
    subprocess.run(["strip", *(file for name in STRIPPED for file in folder.glob(f"_internal/{name}"))], check=True)
    if not _works(folder / "ropewright"):
        sys.exit("The bundle was built, but does not work; it says why above.")
    size = sum(file.lstat().st_size for file in folder.rglob("*"))
    print(f"{folder}: {size / 1e6:.0f} MB")
    if size > MOST_BYTES:
        sys.exit(f"It should be under {MOST_BYTES / 1e6:.0f} MB: leave more out in bundling/recipe.py.")


main()
