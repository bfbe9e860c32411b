"""The rules of structure that an import contract cannot state."""

import ast
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from radon.complexity import add_inner_blocks, cc_visit
from radon.visitors import Function

import ropewright as rw
from ropewright._kinds import KINDS
from ropewright._model.objects import Marker

ROOT = Path(__file__).resolve().parents[2]
ENGINE, EDITOR = ROOT / "core/ropewright", ROOT / "editor/ropewright_editor"
SOURCE_ENDINGS = (".py", ".js", ".ts", ".css", ".html")

EDIT_UNDO_AND_SAVE = """
import importlib, pkgutil, sys
from pathlib import Path
from PySide6.QtCore import QCoreApplication
import ropewright as rw
from ropewright._api.files import Copier, GameView, Home
from ropewright_editor import document as package
from ropewright_editor.document import disk
from ropewright_editor.document.document import Document
from ropewright_editor.document.drafts import side_of
from ropewright_editor.document.waiting import run_directly

for module in pkgutil.iter_modules(package.__path__):
    importlib.import_module(f"{package.__name__}.{module.name}")
path = Path(sys.argv[1])
loaded = disk.read(path, run_directly)
document = Document(loaded.level, loaded.stored)
for name in ("kept", "undone"):
    document.add("Add", [rw.Rect(id=name, x=0, y=0, width=9, height=9)])
document.history.undo()
assert document.is_modified
document.mark_saved(disk.write(document.revision, path, Copier(GameView(), side_of(Home(path.parent)))).stored)
assert not document.is_modified and not document.stored.has_changed(run_directly)
assert QCoreApplication.instance() is None and "PySide6.QtWidgets" not in sys.modules
"""


def imported_names(folder, prefix):
    nodes = (node for file in folder.rglob("*.py") for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    imports = (node for node in nodes if isinstance(node, ast.ImportFrom) and node.module.startswith(prefix))
    return {alias.name for node in imports for alias in node.names}


def test_no_folder_but_that_of_the_kinds_has_over_25_source_files():
    files = (file for root in (ENGINE, EDITOR) for file in root.rglob("*") if file.suffix in SOURCE_ENDINGS)
    counts = Counter(file.parent for file in files)
    assert {folder: count for folder, count in counts.items() if count > 25 and folder != ENGINE / "_kinds"} == {}


@pytest.mark.parametrize("kind", ["turret", "chaser"])
def test_a_kind_is_named_in_at_most_ten_source_files(kind):
    files = (file for root in (ENGINE, EDITOR) for file in root.rglob("*") if file.suffix in SOURCE_ENDINGS)
    naming = [file for file in files if kind in file.read_text("utf-8").lower()]
    assert 0 < len(naming) <= 10, naming


def kinds_named_in(file):
    """Return the kinds of marker that a file names. "start" is left out, since any line has one."""
    kinds = {name for name, kind in KINDS.items() if issubclass(kind.record, Marker)} - {"start"}
    words = re.findall("[A-Z]?[a-z]+", re.sub("text-anchor", "", file.read_text("utf-8")))
    return {kind for word in words if (kind := word.lower().removesuffix("s")) in kinds}


def test_no_painter_names_a_kind_or_imports_the_model():
    qt = [EDITOR / "drawing" / f"{name}.py" for name in ("painter", "merging", "lettering", "batches", "strokes")]
    painters = [*qt, EDITOR / "look/glyphs.py", ENGINE / "_formats/picture.py", ENGINE / "_web/page/drawing/painter.js"]
    for file in painters:
        assert kinds_named_in(file) == set(), file
        assert not re.search(r"\b(KINDS|kind_of|LevelObject|Solid|Marker)\b", file.read_text("utf-8")), file
    assert "turret" in kinds_named_in(ENGINE / "_kinds/__init__.py")


def test_the_scene_and_the_steering_name_no_hazard():
    files = [*(ENGINE / "_scene").glob("*.py"), *(ENGINE / "_play").glob("*.py"), *(ENGINE / "_web/page").rglob("*.js")]
    assert {file: named for file in files if (named := kinds_named_in(file) & {"turret", "chaser", "teleporter"})} == {}


def too_complex(source):
    """Return the names of the functions, methods and closures whose cyclomatic complexity is over 25."""
    blocks = add_inner_blocks(cc_visit(source))
    return [block.name for block in blocks if isinstance(block, Function) and block.complexity > 25]


def test_no_function_has_a_complexity_over_25():
    folders = (ENGINE, EDITOR, ROOT / "bundling", ROOT / "docs", ROOT / "tests")
    files = [ROOT / "run.py", *(file for folder in folders for file in folder.rglob("*.py"))]
    assert [f"{file}: {name}" for file in files for name in too_complex(file.read_text("utf-8"))] == []


def test_the_limit_of_complexity_counts_methods_and_closures_too():
    def source(opening, branches):
        return f"{opening}\n  def inner(x): return {' or '.join('x' * branches)}"

    for opening in ("if True:", "class Outer:", "def outer():"):
        assert [len(too_complex(source(opening, branches))) for branches in (25, 26)] == [0, 1]


def test_the_engine_offers_the_editor_only_what_it_uses():
    offered = imported_names(ENGINE / "_api", "ropewright")
    assert offered - imported_names(EDITOR, "ropewright._api") == set()


def test_a_document_is_edited_undone_and_saved_without_an_application(tmp_path):
    rw.save_level(rw.Level(size=(99, 99)), path := tmp_path / "a.rope.json")
    subprocess.run([sys.executable, "-c", EDIT_UNDO_AND_SAVE, path], check=True)
    assert [thing.id for thing in rw.load_level(path).objects] == ["kept"]


def test_a_document_takes_from_qt_nothing_that_needs_an_event_loop():
    allowed = {"QObject", "Signal", "QStandardPaths", "QUndoCommand", "QUndoStack"}
    assert imported_names(EDITOR / "document", "PySide6") <= allowed


def test_qt_never_guesses_the_format_of_an_image_in_memory():
    """On a background thread, that can deadlock with the window's thread as it deletes a widget."""
    sources = list(EDITOR.rglob("*.py"))
    assert sources
    assert [file.name for file in sources if "fromdata(" in file.read_text(encoding="utf-8").lower()] == []
