"""The licences of what a bundle carries, taken from wherever each file came from."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

from bundling.recipe import ROOT

_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COMMON = Path("/usr/share/common-licenses")  # Debian's notices refer to these texts, and Qt's wheels hold none


def _of_wheels(sources: set[Path]) -> Iterator[tuple[str, list[Path]]]:
    """Their files are taken out of the sources."""
    for wheel in distributions():
        files = {Path(str(file.locate())).resolve(): file for file in wheel.files or ()}
        if not sources.isdisjoint(files):
            sources.difference_update(files)
            own = [path for path, file in files.items() if file.parts[0].endswith(".dist-info")]
            texts = [path for path in own if path.name == "METADATA" or _LICENCE.search(str(files[path]))]
            if wheel.name != "ropewright":
                yield f"{wheel.name}-{wheel.version}", texts


def _of_system_library(library: Path) -> tuple[str, list[Path]]:
    for line in subprocess.run(["dpkg", "-S", f"*/{library.name}"], capture_output=True, text=True).stdout.splitlines():
        if (notice := Path("/usr/share/doc", package := line.partition(":")[0], "copyright")).is_file():
            return package, [notice]
    sys.exit(f"No licence was found for {library}, which the bundle would carry.")


def write_licences(sources: Iterable[str], folder: Path) -> None:
    """A folder for each wheel or package that one of these files belongs to."""
    left, python = {Path(source).resolve() for source in sources}, Path(sysconfig.get_path("stdlib")).resolve()
    found = dict(_of_wheels(left))
    found[f"Python-{sysconfig.get_python_version()}"] = [python / "LICENSE.txt"]
    for file in left:
        if ".so" in file.suffixes and not (file.is_relative_to(python) or file.name.startswith("libpython")):
            found.update([_of_system_library(file)])
    found["common-licenses"] = sorted(_COMMON.iterdir())
    found["ICU"] = [_notice_of_icu()]
    for name, texts in found.items():
        (folder / name).mkdir(parents=True)
        for text in texts:
            own_name = text.as_posix().partition(".dist-info/")[2].removeprefix("licenses/") or text.name
            shutil.copyfile(text, folder / name / own_name.replace("/", "-"))
    shutil.copyfile(ROOT / "bundling/licences.txt", folder / "README.txt")


def _notice_of_icu() -> Path:
    """Qt's wheels carry this library without it."""
    if notices := sorted(Path("/usr/share/doc").glob("libicu[0-9]*/copyright")):
        return notices[-1]
    sys.exit("The licence of ICU, which Qt carries, was not found. Get it with: sudo apt-get install libicu-dev")
