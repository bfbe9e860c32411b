"""The recipe of the bundle. A whole build takes minutes, so docs/installing.md says how to try one."""

import ast
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.pages import page_text

ROOT = Path(__file__).parents[2]
LEVEL = "_internal/ropewright_editor/data/levels/welcome.rope.json"
recipe = runpy.run_path(str(ROOT / "bundling/recipe.py"))
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="the bundle is for Linux")


def test_a_game_is_played_and_exported_with_only_the_data_and_modules_of_the_recipe(tmp_path):
    inner = tmp_path / "_internal"
    for file, place in recipe["data_files"]():
        (inner / place).mkdir(parents=True, exist_ok=True)
        shutil.copy(file, inner / place)
    # As in a bundle, a module's code comes from elsewhere, while its __file__ is among the data.
    script = f"""import sys
from importlib.machinery import SourceFileLoader as Loader
def run(loader, module, run=Loader.exec_module):
    if module.__name__.startswith("ropewright"):
        module.__file__ = {str(inner)!r} + loader.path.removeprefix({str(ROOT / "core")!r}).removeprefix(
            {str(ROOT / "editor")!r})
    run(loader, module)
Loader.exec_module = run
sys.path[:0] = {[str(root) for root in recipe["SOURCE_ROOTS"]]}
sys.modules.update(dict.fromkeys({recipe["UNUSED_MODULES"]}))
import ropewright_editor.application, ropewright_editor.playtest.plots
from ropewright_editor.bundled import bundled_folder
from ropewright_editor.cli import main
print(bundled_folder("resources"), main(["export", "{LEVEL}", "game.html"]), main(["runtime", "rules.mjs"]))"""
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert said.endswith(f"{inner.resolve()}/ropewright_editor/data/resources 0 0\n")
    assert "class Simulation " in page_text(tmp_path / "game.html")


def test_no_source_uses_a_module_that_is_left_out():
    used = set()
    for file in (file for root in recipe["SOURCE_ROOTS"] for file in root.rglob("*.py")):
        text = file.read_text("utf-8")
        used.update(f"numpy.{name}" for name in re.findall(r"\bnp\.(\w+)", text))
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                used.update(prefix + alias.name for alias in node.names)
    assert "PySide6.QtSvg.QSvgRenderer" in used
    assert not [name for name in used for unused in recipe["UNUSED_MODULES"] if f"{name}.".startswith(f"{unused}.")]


def test_a_library_is_carried_only_if_something_that_is_kept_loads_it():
    plugins, qt = "PySide6/Qt/plugins", "PySide6/Qt/lib"
    kept = {
        "libpython3.11.so.1.0": [],
        f"{plugins}/platforms/libqxcb.so": ["libQt6Gui.so.6", "libc.so.6"],
        f"{qt}/libQt6Gui.so.6": ["libxcb-cursor.so.0", "libfontconfig.so.1"],
        "libxcb-cursor.so.0": [],
    }
    needs = kept | {
        f"{plugins}/platformthemes/libqgtk3.so": ["libgtk-3.so.0", "libQt6Quick.so.6"],
        f"{qt}/libQt6Quick.so.6": [],
        "libgtk-3.so.0": [],
        "libfontconfig.so.1": ["libexpat.so.1"],
        "libexpat.so.1": [],
    }
    entries = [(place, place, "BINARY") for place in needs]
    entries += [(name, f"{qt}/{name}", "SYMLINK") for name in ("libQt6Gui.so.6", "libQt6Quick.so.6")]
    assert [place for place, *_ in recipe["pruned"](entries, needs.get)] == [*kept, "libQt6Gui.so.6"]


@pytest.mark.parametrize("own", [{}, {"LD_LIBRARY_PATH": "/opt/mine"}])
def test_other_programs_get_the_environment_that_the_bundle_was_started_with(own):
    environment = {"HOME": "/h", "LD_LIBRARY_PATH": "/b/_internal", "QT_PLUGIN_PATH": "/b", "_PYI_ARCHIVE_FILE": "/b"}
    environment |= {f"{name}_ORIG": value for name, value in own.items()}
    runpy.run_path(str(ROOT / "bundling/launcher.py"))["restore_environment"](environment)
    assert environment == {"HOME": "/h"} | own


@linux_only
def test_the_menu_entry_names_the_program_wherever_it_lies_and_can_be_removed(tmp_path):
    folder, data = tmp_path / "My $5 games", tmp_path / "data"
    folder.mkdir()
    for name in ("bundling/add-to-menu", "resources/ropewright.desktop", "resources/icons/ropewright.svg"):
        shutil.copy(ROOT / name, folder)
    environment = os.environ | {"XDG_DATA_HOME": str(data)}
    subprocess.run([folder / "add-to-menu"], env=environment, check=True)
    lines = (data / "applications/ropewright.desktop").read_text().splitlines()
    assert [line for line in lines if line.startswith("Exec")] == [rf'Exec="{tmp_path}/My \\$5 games/ropewright" %F']
    assert (data / "icons/hicolor/scalable/apps/ropewright.svg").is_file()
    subprocess.run([folder / "add-to-menu", "--remove"], env=environment, check=True)
    assert not list(data.rglob("ropewright.*"))


@linux_only
def test_a_level_called_bundle_still_opens(tmp_path, monkeypatch):
    main, started = runpy.run_path(str(ROOT / "run.py"))["main"], []
    monkeypatch.setitem(main.__globals__, "prepare", lambda extra="": None)
    monkeypatch.setitem(main.__globals__, "bundle", lambda: started.append("a build"))
    monkeypatch.setattr(os, "execv", lambda _, command: sys.exit(started.append(command[-2:])))
    monkeypatch.setattr(sys, "argv", ["run.py", "bundle"])
    monkeypatch.chdir(tmp_path)
    main()
    Path("bundle").touch()
    with pytest.raises(SystemExit):
        main()
    assert started == ["a build", ["ropewright_editor", "bundle"]]
