# PyInstaller runs this, and gives it the names that it does not import.
import re
import subprocess
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

sys.path.insert(0, str(Path(SPECPATH).parent))
from bundling import licences, recipe


def needs_of(library):
    return re.findall(r"NEEDED +(\S+)", subprocess.check_output(["objdump", "-p", library], text=True))


found = Analysis(
    ["launcher.py"],
    pathex=[str(root) for root in recipe.SOURCE_ROOTS],
    datas=[(str(file), str(place)) for file, place in recipe.data_files()] + copy_metadata("ropewright"),
    excludes=list(recipe.UNUSED_MODULES),
)
files = recipe.pruned(found.binaries + found.datas, needs_of)
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="ropewright", upx=False)
folder = COLLECT(program, files, name="Ropewright", upx=False)
sources = [source for _, source, kind in files + found.pure + found.scripts if kind != "SYMLINK"]
licences.write_licences(sources, Path(folder.name, "licences"))
