"""Seeded random edits, saves, moves and exports, after each of which nothing may be lost, leaked or false."""

import json
import os
import random
import shutil
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._api.files import encode_level
from ropewright._api.projects import examine_level, load_project, run_path_for, wins
from ropewright_editor.document.document import Document
from ropewright_editor.files.naming_dialog import NamingDialog
from ropewright_editor.files.new_level import NewLevelDialog
from ropewright_editor.files.templates import ROPE_PUZZLE
from support.furnished import ROPE_LEVEL
from support.homes import (
    SECRET,
    file_problems,
    paths_in,
    photo,
    tree,
    what_it_shows,
    whole_game,
)
from support.pages import page_data, page_images
from support.projects import WIN, errand, marks, run_line

STEPS = 40
DETOUR = [rw.Input(ticks=40, to=(100, 140)), rw.Input(ticks=60, to=(180, 140)), rw.Input(ticks=40, to=(180, 100))]


class Work:
    """Each method that begins with `do_` is something that a designer, or another program, does."""

    def __init__(self, launch, dialogs, qtbot, monkeypatch, root, seed):
        self.monkeypatch = monkeypatch
        self.random, self.numbers, self.root = random.Random(seed), count(), root
        self.game, self.dialogs, self.qtbot = whole_game(root / "game").parent, dialogs, qtbot
        if seed % 2:
            (self.game / "art").rename(root / "store")
            (self.game / "art").symlink_to(root / "store")
        whole_game(root / "theirs")
        photo(root / "theirs/art/red.png", "green")
        self.theirs = tree(root / "theirs")
        self.files = {"prefab": "prefabs/p.rope.json", "image": "art/blue.png"}  # Renames and moves change these.
        self.designer = launch(self.game / "g.project.json")
        self.window, self.workspace = self.designer.window, self.designer.window.workspace

    @property
    def document(self):
        return self.designer.document

    def command(self, name, *answers):
        self.dialogs.answers = list(answers)
        self.window.commands[name].trigger()

    def visit(self, file):
        return self.window.files.visit(file).document

    def levels(self):
        return self.window.projects.current.levels

    def do_visit(self):
        self.visit(self.random.choice([*self.levels(), *sorted(self.game.glob("prefabs/*.rope.json"))]))

    def do_add_a_wall(self):
        x, y = self.random.choice([(130, 90), (500, 40), (-270, -310), (40, 60)])  # Some block the run.
        self.document.add("Add", [rw.Rect(id=f"w{next(self.numbers)}", x=x, y=y, width=8, height=20)])

    def do_edit_a_prefab(self):
        self.visit(self.game / self.files["prefab"])
        self.do_add_a_wall()
        self.random.choice([self.do_look_at_the_cards, self.do_export_the_game])()

    def do_place_an_image(self):
        number = next(self.numbers)
        new = photo(self.root / f"Pictures/{number}/sky.png", (number, 9, 9))
        self.command("image.place", self.random.choice([new, self.game / self.files["image"]]))
        shutil.rmtree(new.parent)

    def do_paste_from_another_game(self):
        tab = self.designer.tab
        self.visit(self.root / "theirs/a.rope.json").select(["part", "picture"])
        colours = what_it_shows(self.document.level)[1]
        self.command("edit.copy")
        self.command("file.close")
        self.workspace.setCurrentWidget(tab)
        before = what_it_shows(self.document.level)[1]
        self.command("edit.paste_in_place")
        assert what_it_shows(self.document.level)[1] == before + colours

    def do_make_a_prefab(self):
        ids = [thing.id for thing in self.document.level.objects if thing.type in ("rect", "image", "instance")]
        if ids:
            self.document.select(ids[-2:])
            before = what_it_shows(self.document.level)[1]
            self.command("prefab.make")
            assert (self.designer.chosen.type, what_it_shows(self.document.level)[1]) == ("instance", before)

    def do_undo(self):
        """The one Undo takes a step of the level or of the project, and Redo brings back just that."""
        if self.window.commands["edit.undo"].isEnabled():
            document, before = self.document, (what_it_shows(self.document.level), self.levels())
            self.command("edit.undo")
            if self.document is document and self.random.random() < 0.5:
                self.command("edit.redo")
                assert (what_it_shows(document.level), self.levels()) == before

    def do_add_a_level(self):
        self.monkeypatch.setattr(NewLevelDialog, "run", lambda _: (ROPE_PUZZLE._replace(level=errand("New")), True))
        self.command("file.new")
        assert self.document.path == self.levels()[-1]

    def do_change_the_look(self):
        project = self.window.projects.current
        sprite = self.files["image"] if project.saved.style.sprites.player == "art/hero.png" else "art/hero.png"
        project.edit(style=replace(project.saved.style, sprites=replace(project.saved.style.sprites, player=sprite)))

    def do_override_an_image(self):
        self.visit(self.levels()[0])
        prefab, image = (os.path.relpath(self.game / each, self.document.path.parent) for each in self.files.values())
        overrides = {"picture": {"image": image.replace(Path(image).name, "red.png")}}
        part = rw.Instance(id=f"o{next(self.numbers)}", x=500, y=400, prefab=prefab, overrides=overrides)
        self.document.add("Add", [part])
        assert (255, 0, 0) in what_it_shows(self.document.level)[1]

    @contextmanager
    def showing_the_same(self):
        """Check that every tab and every saved level shows what it did, and that no edit is saved or lost."""

        def shown():
            tabs = [(what_it_shows(each.level), each.has_edits) for each in self.workspace.documents]
            return tabs, [what_it_shows(file) for file in self.levels()]

        before = shown()
        yield
        self.settle()
        assert shown() == before

    def path_in_a_level(self, file):
        """Show a level in which to rename or locate the file, and return its path from there."""
        self.visit(self.levels()[0])
        path = os.path.relpath(file, self.document.path.parent)
        thing = rw.Image(id="i", x=0, y=0, width=9, height=9, image=path) if file.suffix == ".png" else None
        self.document.set_stamp(thing or rw.Instance(id="i", x=0, y=0, prefab=path))
        return path

    def do_rename_a_file(self):
        sort = self.random.choice(["prefab"] if (self.game / "art").is_symlink() else [*self.files])
        old, stem = self.game / self.files[sort], f"r{next(self.numbers)}"
        path = self.path_in_a_level(old)
        with self.showing_the_same(), self.monkeypatch.context() as patch:
            patch.setattr(NamingDialog, "exec", lambda dialog: dialog.file.setText(stem) or True)
            self.window.relinking.rename(path)
        self.files[sort] = f"{old.parent.name}/{stem}{''.join(old.suffixes)}"
        assert (old.exists(), (self.game / self.files[sort]).exists()) == (False, True)

    def do_move_and_locate_a_file(self):
        sort = self.random.choice(["prefab"] if (self.game / "art").is_symlink() else [*self.files])
        old = self.game / self.files[sort]
        new, path = old.with_name(f"m{next(self.numbers)}{''.join(old.suffixes)}"), self.path_in_a_level(old)
        with self.showing_the_same():
            old.rename(new)
            self.settle()
            self.dialogs.answers = [new]
            self.window.relinking.locate(path)
        self.files[sort] = new.relative_to(self.game).as_posix()

    def do_rename_a_level(self):
        self.window.projects.panel.choose(self.random.randrange(len(self.levels())))
        with self.showing_the_same(), self.monkeypatch.context() as patch:
            patch.setattr(NamingDialog, "exec", lambda dialog: dialog.file.setText(f"l{next(self.numbers)}") or True)
            self.command("level.rename")

    def do_win(self):
        """A win saves no level and replaces no run that wins, and is written if it wins the saved files."""
        file = self.visit(self.random.choice(self.levels())).path
        run_line(self.qtbot, self.designer)
        before, report = tree(self.game), examine_level(file)
        run = [rw.Input(ticks=next(self.numbers) + 1), *self.random.choice([WIN, DETOUR])]
        self.window.run_keeper.add_win(self.document, run)
        run_line(self.qtbot, self.designer)
        changed = [self.game / name for name, data in tree(self.game).items() if data != before.get(name)]
        if report.status == "unproved" and wins(report.level, run) and wins(self.document.level, run):
            assert changed == [run_path_for(file)]
        assert changed in ([], [run_path_for(file)] * (report.status == "unproved"))
        assert not changed or examine_level(file).status == "proved"

    def do_ship_from_the_start_screen(self):
        self.command("file.start")
        self.do_export_the_game()
        self.window.start.leave()

    def do_start_an_untitled_level(self):
        self.workspace.add(Document(ROPE_LEVEL))

    def save_as(self, file):
        file.parent.mkdir(parents=True, exist_ok=True)
        shown = what_it_shows(self.document.level)
        self.command("file.save_as", file)
        assert (self.document.path, what_it_shows(self.document.level)) == (file, shown)
        assert rw.load_level(file) == self.document.level
        assert self.document.settings.prefab or file_problems(file) == []  # A prefab's home comes with its use.

    def do_save(self):
        if self.document.path:
            level = self.document.level
            self.command("file.save")
            assert rw.load_level(self.document.path) == self.document.level == level

    def do_save_as(self):
        folder = self.random.choice([self.game, self.game / "more", self.game / "far/down", self.root / "elsewhere"])
        self.save_as(folder / f"n{next(self.numbers)}.rope.json")
        if not self.document.settings.prefab and self.random.random() < 0.7:
            self.command("level.add_current")
            assert self.document.path in self.levels()

    def do_close_and_discard(self):
        if self.workspace.count() > 1:
            self.command("file.close", *["Discard"] * self.document.is_modified)

    def do_switch_branches(self):
        file = self.random.choice(self.levels())
        if not ((tab := self.workspace.tab_of(file)) and tab.document.has_edits):
            level = self.visit(file).level
            file.unlink()
            self.window.disk_watch.look()
            newer = rw.Rect(id=f"b{next(self.numbers)}", x=600, y=500, width=9, height=9)
            file.write_bytes(encode_level(replace(level, objects=(*level.objects, newer))))
            self.do_export_the_game()

    def do_rename_the_folder(self):
        """Each level with edits is then saved onto its file in the new place, and the others are closed."""
        old, tabs = self.game, self.workspace.tabs
        self.game = old.rename(self.root / f"game-{next(self.numbers)}")
        self.settle()
        self.workspace.add(Document(ROPE_LEVEL))
        spare = self.designer.tab
        for tab in (tab for tab in tabs if tab.document.path is None or tab.document.path.is_relative_to(old)):
            self.workspace.setCurrentWidget(tab)
            if tab.document.path is None:
                (self.game / "more").mkdir(exist_ok=True)
                self.command("file.save_as", self.game / f"more/n{next(self.numbers)}.rope.json")
            elif tab.document.has_edits:
                level = self.document.level
                self.command("file.save_as", file := self.game / tab.document.path.relative_to(old))
                assert (rw.load_level(file), old.exists()) == (level, False)
            else:
                self.command("file.close", "Discard")
        self.window.files.open(self.game / "g.project.json")
        self.window.files.close(spare)

    def do_export_the_level(self):
        name = self.random.choice(["x.game.json", "x.tmx", "x.tmj", "x.tscn", "x.svg"])
        (out := self.root / "out").mkdir(exist_ok=True)
        is_asked = (out / name).exists() and (self.document.view_state.last_export or [""])[0] != str(out / name)
        self.command("file.export", out / name, *["Replace"] * is_asked)
        if is_asked:
            self.dialogs.shown.remove(f"{name} exists.\nReplace it?")
        files, shown = tree(out), what_it_shows(self.document.level)
        assert [path for path in paths_in(out / name) if path not in files] == []
        assert not any(SECRET in data or self.root.name.encode() in data for data in files.values())
        assert not any(each.endswith(".bak") for each in files)
        if name == "x.game.json":
            assert json.loads(files[name])["compiled"].get("fingerprint") == shown[0]
        elif name in ("x.tmx", "x.tmj"):
            assert what_it_shows(rw.import_level(out / name)[0]) == shown

    def as_if_all_were_saved(self):
        """Returns a report on each listed level, from a copy of the game into which the tabs' edits are written."""
        copy = shutil.copytree(self.game, self.root / f"copy-{next(self.numbers)}")
        for document in self.workspace.documents:
            if document.has_edits and document.path and document.path.is_relative_to(self.game):
                (copy / document.path.relative_to(self.game)).write_bytes(encode_level(document.level))
        return [examine_level(copy / entry) for entry in load_project(copy / "g.project.json").levels]

    def do_look_at_the_cards(self):
        run_line(self.qtbot, self.designer)  # A run may be on its way to a level that was saved under a new name.
        assert marks(self.qtbot, self.designer) == [report.status for report in self.as_if_all_were_saved()]

    def do_export_the_game(self):
        reports = self.as_if_all_were_saved()
        if all(report.status != "broken" for report in reports):
            (page := self.root / "game.html").unlink(missing_ok=True)
            self.command("file.ship", page)
            shipped = [level["fingerprint"] for level in page_data(page)["levels"]]
            assert shipped == [what_it_shows(report.level)[0] for report in reports]
            assert not any(SECRET in data for data in page_images(page))

    def settle(self):
        self.window.projects.current.look()
        self.window.disk_watch.look()
        self.workspace.keeper.look()

    def step(self):
        name = self.random.choice(
            [name for name in dir(self) if name.startswith("do_")] + ["do_visit", "do_add_a_wall"]
        )
        print(name, self.document.path)  # A failure then shows the steps that led to it.
        getattr(self, name)()
        self.settle()
        assert [text for text in self.dialogs.shown if not text.startswith("Save the changes")] == []
        assert [file_problems(document.level) for document in self.workspace.documents] == [[]] * self.workspace.count()

    def finish(self):
        """With everything saved, the game must be whole in another place, with every other folder gone."""
        for document in self.workspace.documents:
            assert document.path is None or self.window.files.save(document)
        shown = [what_it_shows(file) for file in self.levels()]
        assert tree(self.root / "theirs") == self.theirs
        moved = self.game.rename(self.root.with_name("moved"))
        for folder in self.root.iterdir():
            if folder.is_dir() and folder.name != "store":
                shutil.rmtree(folder)
        files = [moved / entry for entry in load_project(moved / "g.project.json").levels]
        assert ([what_it_shows(file) for file in files], [file_problems(file) for file in files]) == (
            shown,
            [[]] * len(files),
        )


@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_lost_leaked_or_false(launch, dialogs, qtbot, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(NamingDialog, "exec", lambda _: True)
    monkeypatch.setattr("ropewright_editor.exchange.web_commands._BUDGET", 0)  # The solver has its own tests.
    work = Work(launch, dialogs, qtbot, monkeypatch, tmp_path / "someone", seed)
    for _ in range(STEPS):
        work.step()
    work.finish()
