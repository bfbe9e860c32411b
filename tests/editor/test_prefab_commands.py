"""Making, placing, editing and detaching prefabs, the Library, and placing images."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QMimeData, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDockWidget

from ropewright import Corridor, Game, Goal, Input, Instance, LevelError, check_level, load_level, save_level
from ropewright._api.fields import DeclaredKind
from ropewright._api.projects import Project, save_project
from ropewright._api.resolving import resolved
from ropewright._api.signals import signals_of
from ropewright._formats.images.reading import decode_image
from ropewright_editor.document.document import Document
from ropewright_editor.files.naming_dialog import NamingDialog
from ropewright_editor.outliner.panel import Outliner
from ropewright_editor.playtest.run_line import RunLine
from ropewright_editor.problems.fixes import apply_fix
from support.drawing import png_header
from support.levels import level, rect, switch
from support.prefabs import codes, widths, write_block, write_game, write_picture, write_prefab
from support.projects import drop

GATE = switch(300, 300, "red", "s"), rect(400, 260, 20, 80, "d", open_when=("red",))


@pytest.fixture(autouse=True)
def accept_the_name(monkeypatch):
    monkeypatch.setattr(NamingDialog, "exec", lambda _: True)


def make(designer, *ids):
    designer.document.select(ids)
    designer.keys("Ctrl+M")


def library(designer, qtbot):
    panel = designer.window.prefabs.panel
    designer.window.docks.reveal("Library")
    QApplication.processEvents()
    panel.look()
    qtbot.waitUntil(lambda: not panel.is_drawing)
    return {panel.cards.item(row).text(): panel.cards.item(row) for row in range(panel.cards.count())}


def choose(designer, qtbot, title):
    item = library(designer, qtbot)[title]
    cards = item.listWidget()
    QTest.mouseClick(cards.viewport(), Qt.MouseButton.LeftButton, pos=cards.visualItemRect(item).center())


def doors_opened_by_each_switch(source):
    """The player is put beside each switch in turn, and walks onto it."""
    things, opened = resolved(source).objects, []
    for each in (thing for thing in things if thing.type == "switch"):
        others = [thing for thing in things if thing.type != "start"]
        game = Game(level(*others, start=(each.x - 40, each.y), speed=240))
        list(game.play([Input(to=(each.x, each.y), ticks=20)]))
        opened.append(list(game.state.open))
    return opened


def test_a_switch_and_door_prefab_is_made_and_placed_twice_in_13_clicks_and_keys(edit, qtbot):
    designer = edit(Goal(id="goal", x=640, y=40), speed=None, radius=4)
    steps = [
        (designer.keys, "I"),
        (designer.click, (200, 200)),
        (designer.keys, "R"),
        (designer.drag, (280, 160), (300, 240)),
        (designer.keys, "E"),
        (designer.drag, (200, 200), (290, 200)),
        (designer.keys, "S"),
        (designer.drag, (150, 130), (350, 270)),
        (designer.keys, "Ctrl+M"),  # and Enter, for the name
        (designer.keys, "V"),
        (designer.click, (240, 340)),
        (designer.click, (240, 480)),
    ]
    for step, *arguments in steps:
        step(*arguments)
    assert len(steps) + 1 == 13
    assert doors_opened_by_each_switch(designer.document.level) == [[f"instance{n}/rect1"] for n in (1, 2, 3)]
    assert codes(designer, qtbot) == set()


def test_making_is_one_undo_step_and_leaves_everything_where_it_was(edit):
    designer = edit(rect(10, 10, 20, 20, "under"), *GATE, rect(500, 10, 20, 20, "over"))
    before = designer.document.level
    make(designer, "start", "s", "d")
    after = resolved(designer.document.level).objects
    assert [thing.id for thing in after] == ["start", "under", "instance1/s", "instance1/d", "over"]
    assert [(thing.x, thing.y) for thing in after] == [(thing.x, thing.y) for thing in before.objects]
    assert (designer.chosen.x % 20, designer.chosen.y % 20, designer.document.history.count()) == (0, 0, 1)
    designer.keys("Ctrl+Z")
    assert designer.document.level == before


def test_only_a_signal_that_runs_within_the_selection_alone_becomes_private(edit):
    shared = switch(300, 400, "blue", "s2"), rect(400, 400, 20, 20, "d2", open_when=("not blue", "all red"))
    designer = edit(*GATE, *shared, switch(300, 500, "green", "s3"), rect(500, 400, 20, 20, open_when=("blue",)))
    make(designer, "s", "d", "s2", "d2", "s3")
    (prefab,) = designer.document.assets.prefabs.values()
    assert signals_of(prefab.objects) == {".red", "blue", "green"}


def test_a_signal_that_an_instance_hears_stays_public(launch, tmp_path):
    write_prefab(tmp_path / "door.rope.json", rect(0, 0, 20, 20, "d", open_when=("red",)))
    save_level(level(*GATE, Instance(id="i", prefab="door.rope.json", x=600, y=600)), tmp_path / "a.rope.json")
    designer = launch(tmp_path / "a.rope.json")
    make(designer, "s", "d")
    assert [sorted(each) for each in doors_opened_by_each_switch(designer.document.level)] == [["i/d", "instance1/d"]]


def test_a_private_signal_is_not_cut_in_two(edit):
    designer = edit(switch(300, 300, ".a", "s"), rect(400, 260, 20, 80, "d", open_when=(".a",)))
    make(designer, "s")
    assert ("would be cut" in designer.hint, designer.document.history.count()) == (True, 0)


def test_a_new_prefab_goes_to_the_project_and_replaces_no_file(launch, tmp_path):
    taken = write_block(tmp_path / "prefabs/prefab.rope.json")
    (tmp_path / "levels").mkdir()
    save_level(level(*GATE), tmp_path / "levels/a.rope.json")
    save_project(Project(levels=("levels/a.rope.json",)), tmp_path / "g.project.json")
    designer = launch(tmp_path / "g.project.json")
    make(designer, "s", "d")
    assert (designer.chosen.prefab, widths(load_level(taken))) == ("../prefabs/prefab-2.rope.json", [20])


def test_a_double_click_opens_the_prefab_which_is_not_asked_for_a_start(edit, qtbot):
    designer = edit(*GATE)
    user = designer.document
    make(designer, "s", "d")
    designer.double_click((410, 300))
    assert ([thing.id for thing in designer.document.level.objects], codes(designer, qtbot)) == (["s", "d"], set())
    assert designer.tab.part(RunLine).text() == ""
    designer.document.select(["d"])
    designer.type_into("width", "60")
    assert widths(user) == [60]


def test_detached_objects_play_alike_and_share_nothing_with_a_later_instance(edit, qtbot):
    designer = edit(*GATE, Goal(id="goal", x=640, y=40))
    make(designer, "s", "d")
    designer.window.commands["prefab.detach"].trigger()
    assert [thing.id for thing in designer.document.level.objects] == ["start", "switch1", "rect1", "goal"]
    designer.keys("V")
    designer.click((340, 500))
    assert doors_opened_by_each_switch(designer.document.level) == [["rect1"], ["instance1/d"]]
    assert codes(designer, qtbot) == set()


def test_a_prefab_is_refused_inside_itself_however_deep(launch, dialogs, qtbot, tmp_path):
    game = write_game(tmp_path / "game")
    designer = launch(game / "parts/block.rope.json")
    dialogs.answers = [game / "parts/block.rope.json", game / "one.rope.json"]
    for _ in range(2):
        designer.window.commands["prefab.add"].trigger()
    assert ["cannot hold itself" in text for text in dialogs.shown] == [True, True]
    assert designer.document.stamp is None


def test_a_prefab_that_comes_to_hold_the_level_can_no_longer_be_placed(launch, dialogs, tmp_path):
    designer = launch(write_block(tmp_path / "a.rope.json"))
    dialogs.answers = [write_block(tmp_path / "b.rope.json")]
    designer.window.commands["prefab.add"].trigger()
    write_prefab(tmp_path / "b.rope.json", Instance(id="i", prefab="a.rope.json", x=0, y=0))
    designer.window.workspace.keeper.look()
    designer.click((60, 60))
    assert ("cannot hold itself" in designer.hint, designer.document.history.count()) == (True, 0)


def test_the_library_arms_the_place_tool_with_a_prefab_or_a_kind(launch, qtbot, tmp_path):
    write_block(tmp_path / "prefabs/block.rope.json")
    (tmp_path / "prefabs/broken.rope.json").write_text("{")
    save_project(Project(kinds=(DeclaredKind(name="lamp"),)), tmp_path / "g.project.json")
    designer = launch(tmp_path / "g.project.json", document=Document(level()))
    assert list(library(designer, qtbot)) == ["block", "broken", "lamp"]
    choose(designer, qtbot, "broken")
    assert ("broken.rope.json" in designer.hint, designer.tab.toolbox.name) == (True, "select")
    choose(designer, qtbot, "block")
    designer.move((403, 297))
    assert (widths(designer.document.previewed_revision), widths(designer.document)) == ([20], [])
    QApplication.sendEvent(designer.tab.canvas, QEvent(QEvent.Type.Leave))
    assert not designer.document.preview
    designer.click((403, 297))
    assert designer.chosen == Instance(id="instance1", prefab="prefabs/block.rope.json", x=400, y=300)
    choose(designer, qtbot, "lamp")
    designer.click((500, 500))
    assert (designer.chosen.kind, designer.chosen.x) == ("lamp", 500)


def test_a_thumbnail_follows_its_file(launch, qtbot, tmp_path):
    save_level(level(), tmp_path / "a.rope.json")
    designer = launch(tmp_path / "a.rope.json")
    for colour in ("#ff0000", "#0000ff"):
        write_prefab(tmp_path / "prefabs/p.rope.json", rect(0, 0, 50, 50, color=colour))
        assert library(designer, qtbot)["p"].icon().pixmap(64, 48).toImage().pixelColor(32, 24).name() == colour


def test_a_layout_from_before_the_library_gains_it_behind_the_outliner(launch, tmp_path):
    (tmp_path / "settings/Ropewright").mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "samples/settings-1.ini", tmp_path / "settings/Ropewright/Ropewright.ini")
    window = launch().window
    outliner, new = (window.findChild(QDockWidget, title) for title in ("Outliner", "Library"))
    assert new in window.tabifiedDockWidgets(outliner)
    assert not window.workspace.tab.part(Outliner).visibleRegion().isEmpty()


def test_an_image_is_placed_at_its_own_size_or_fitted_into_the_level(edit, dialogs, tmp_path):
    designer = edit()
    for name, size, placed in (("a.png", (80, 40), (80, 40)), ("b.jpg", (1400, 100), (560, 40))):
        dialogs.answers = [write_picture(tmp_path / name, size=size)]
        designer.window.commands["image.place"].trigger()
        assert (designer.chosen.width, designer.chosen.height) == placed
        assert designer.document.assets.images[designer.chosen.image] == decode_image((tmp_path / name).read_bytes())


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"words", "no PNG"), (b"\x89PNG\r\n cut", "damaged"), (png_header(9000, 9000), "megapixels")],
    ids=["other", "damaged", "vast"],
)
def test_a_file_that_is_no_image_is_refused(edit, dialogs, tmp_path, data, reason):
    designer = edit()
    (tmp_path / "a.png").write_bytes(data)
    dialogs.answers = [tmp_path / "a.png"]
    designer.window.commands["image.place"].trigger()
    assert (reason in dialogs.shown[0], designer.document.history.count()) == (True, 0)


@pytest.mark.parametrize("answer", ["Decoration", "Reference", "Cancel"])
def test_a_dropped_image_becomes_what_the_designer_says(edit, dialogs, qtbot, tmp_path, answer):
    designer, data, dialogs.answers = edit(), QMimeData(), [answer]
    data.setUrls([QUrl.fromLocalFile(write_picture(tmp_path / "a.png"))])
    drop(designer.window.menuBar(), data)
    qtbot.waitUntil(lambda: not dialogs.answers)
    became = bool(designer.document.of_type("image")), bool(designer.document.view_state.reference)
    assert became == (answer == "Decoration", answer == "Reference")


@pytest.mark.parametrize("prefab", ["pair", "block"])
def test_an_instance_is_not_pasted_into_a_prefab_that_it_holds(launch, tmp_path, prefab):
    designer = launch(write_game(tmp_path) / "one.rope.json")
    designer.document.select(["i"])
    designer.keys("Ctrl+C")
    designer.window.files.open(tmp_path / f"parts/{prefab}.rope.json")
    designer.keys("Ctrl+V")
    assert (designer.document.history.count(), "cannot hold itself" in designer.hint) == (0, True)


def test_a_fix_moves_an_instance_that_fits_and_never_deletes_one_for_a_part(launch, tmp_path):
    lost = rect(0, 0, 10, 10, "lost"), Corridor(id="cut", points=((0, 0), (10, 10)))
    write_prefab(tmp_path / "p.rope.json", *lost, rect(100, 0, 10, 10, "near"), rect(300, 0, 10, 10, "far"))
    save_level(level(Instance(id="i", prefab="p.rope.json", x=800, y=300)), tmp_path / "one.rope.json")
    document = launch(tmp_path / "one.rope.json").document
    problems = {problem.code: problem for problem in check_level(document.level)}
    with pytest.raises(LevelError, match="a part of"):
        apply_fix(document, problems["carved-away"])
    apply_fix(document, problems["outside"])
    assert document.thing("i").x == 690
