import base64
import re
import shutil
import sys
import webbrowser
import zipfile
import zlib
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest

import ropewright as rw
from ropewright._api.files import GameView
from ropewright._formats.game_files.project_levels import examine_level
from ropewright._formats.stored.project_file import Project, load_project, save_project
from ropewright._web.export import prepare_game
from ropewright._web.sources import pack_sources
from ropewright_editor import cli
from support.levels import level, rect

ROOT = Path(__file__).parents[2]
PACK = ROOT / "levels" / "pack.project.json"
GOAL = rw.Goal(id="goal", x=300, y=100)
LEVELS = {
    "proved": level(GOAL, name="Proved </script>"),
    "unproved": level(GOAL, rect(200, 50, 10, 100, "bar"), speed=200),
    "impossible": level(GOAL, anchor=(90, 100), length=50, speed=200),
    "buried": level(GOAL, rect(90, 90, 20, 20, "box")),
}


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game").mkdir()
    for name, each in LEVELS.items():
        rw.save_level(each, f"game/{name}.rope.json")
    rw.save_run([rw.Input(to=(300, 100))], "game/proved.run.json")
    return lambda *words: (cli.main([str(word) for word in words]), *capsys.readouterr())


def project(*names):
    levels = [f"{name}.rope.json" for name in names]
    save_project(Project(title="Jeu d'été", author="A & B", levels=levels), "game/g.project.json")
    return "game/g.project.json"


def files_in(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in Path(folder).rglob("*.json")}


def page_of(project_name, files):
    sources = pack_sources(project_name, {name: text.encode() for name, text in files.items()})
    Path("made.html").write_text(f'<!doctype html><script type="text/plain" id="ropewright-project">{sources}</script>')
    return "made.html"


@pytest.mark.parametrize("out", ["pack.html", "pack.zip"])
def test_the_bundled_pack_comes_back_from_its_page_with_every_proof(command, out):
    assert command("export", PACK, out, "--require-win", "--with-sources") == (0, "", "")
    assert command("import", out, "new/folder") == (0, f"{Path('new/folder/pack.project.json')}\n", "")
    returned = load_project("new/folder/pack.project.json")
    assert returned == load_project(PACK)
    for entry in returned.levels:
        ours, theirs = examine_level(Path("new/folder", entry)), examine_level(PACK.with_name(entry))
        assert (ours.level, ours.run, ours.status) == (theirs.level, theirs.run, "proved")
    command("export", "new/folder/pack.project.json", f"again-{out}", "--with-sources")
    assert Path(f"again-{out}").read_bytes() == Path(out).read_bytes()


def test_a_zip_holds_the_page_alone_as_its_index(command):
    command("export", project("proved"), "g.html")
    command("export", project("proved"), "G.ZIP")
    with zipfile.ZipFile("G.ZIP") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {"index.html": Path("g.html").read_bytes()}


def test_the_solver_proves_what_it_can_and_the_rest_are_listed(command):
    before = files_in(Path(project("proved", "unproved", "impossible")).parent)
    status, _, err = command("export", "game/g.project.json", "g.html", "--with-sources")
    assert (status, re.findall(r"warning: (\S+) is not proved: it cannot be won", err)) == (0, ["impossible.rope.json"])
    assert files_in("game") == before
    command("import", "g.html", "back")
    assert [examine_level(f"back/{name}.rope.json").status for name in list(LEVELS)[:3]] == ["proved"] * 2 + [
        "unproved"
    ]


def test_require_win_leaves_no_file_and_keeps_an_earlier_one(command):
    assert command("export", project("proved", "impossible"), "g.html", "--require-win")[0] == 1
    assert not Path("g.html").exists()
    assert command("export", "game/unproved.rope.json", "g.html", "--require-win")[0] == 0
    before = Path("g.html").read_bytes()
    assert command("export", "game/impossible.rope.json", "g.html", "--require-win")[0] == 1
    assert Path("g.html").read_bytes() == before


def test_a_run_that_no_longer_wins_proves_nothing(command):
    shutil.copy("game/proved.run.json", "game/impossible.run.json")
    assert command("export", project("impossible"), "g.html", "--require-win")[0] == 1


def test_every_broken_level_is_named_and_nothing_is_written(command):
    status, _, err = command("export", project("buried", "proved", "gone"), "g.html")
    assert status == 2
    assert re.search(r"buried.rope.json: .*overlaps rect box\n.*gone.rope.json: ", err)
    assert "has no levels" in command("export", project(), "g.html")[2]
    assert not Path("g.html").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("game/g.project.json", "g.tmx"), "a project becomes an .html or a .zip"),
        (("game/proved.rope.json", "g.svg", "--require-win"), "--budget and --with-sources go with"),
        (("game", "g.html", "--require-win"), "--budget and --with-sources go with"),
        (("game/proved.rope.json", "g.html", "--run", "game/proved.run.json"), "--run goes with a picture"),
    ],
)
def test_options_that_do_not_go_together_are_refused(command, words, message):
    project("proved")
    status, _, err = command("export", *words)
    assert (status, message in err, list(Path().glob("g.*"))) == (2, True, [])


def test_a_named_format_still_overrides_the_ending(command):
    assert command("export", "game/proved.rope.json", "picture.html", "--format", "svg")[0] == 0
    assert "<svg" in Path("picture.html").read_text("utf-8")[:100]


def test_only_an_earlier_game_is_replaced(command):
    Path("site.html").write_text("<!DOCTYPE html><p>My home page")
    with zipfile.ZipFile("site.zip", "w") as archive:
        archive.writestr("index.html", "mine")
    for out in ("site.html", "site.zip"):
        before = Path(out).read_bytes()
        assert (command("export", project("proved"), out)[0], Path(out).read_bytes()) == (2, before)
    assert [command("export", project("proved"), out)[0] for out in ("g.html", "g.zip") * 2] == [0] * 4


def test_an_import_replaces_nothing_and_then_writes_nothing(command):
    command("export", project("proved"), "g.html", "--with-sources")
    Path("back").mkdir()
    Path("back/g.project.json").write_text("mine")
    status, _, err = command("import", "g.html", "back")
    assert (status, "replaces nothing" in err, files_in("back")) == (2, True, {"g.project.json": b"mine"})


@pytest.mark.parametrize("name", ["../out.json", "a/../../out.json", "/out.json", "C:out.json", "..\\out.json", "a.sh"])
def test_a_page_cannot_write_outside_its_folder(command, name):
    page = page_of("g.project.json", {"g.project.json": '{"format":"ropewright-project","levels":[]}', name: "{}"})
    before = set(Path().rglob("*"))
    status, _, err = command("import", page, "back/here")
    assert (status, "which no export writes" in err, set(Path().rglob("*"))) == (2, True, before)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_an_import_follows_no_link_out_of_its_folder(command):
    Path("game/part").mkdir()
    shutil.copy("game/proved.rope.json", "game/part")
    command("export", project("part/proved"), "g.html", "--with-sources")
    for folder in ("back", "elsewhere"):
        Path(folder).mkdir()
    Path("back/part").symlink_to("../elsewhere")
    assert (command("import", "g.html", "back")[0], files_in("elsewhere"), files_in("back")) == (2, {}, {})


def test_a_page_that_a_browser_or_an_editor_saved_again_still_imports(command):
    command("export", project("proved"), "g.html", "--with-sources")
    text = Path("g.html").read_text("utf-8")
    text = re.sub(r'<script type="text/plain" id="(\S+)">(.{70})', r"<SCRIPT id='\1' type=text/plain>\n  \2\n  ", text)
    assert "<SCRIPT" in text
    Path("g.htm").write_text(text, "utf-16", newline="\r\n")
    assert [command("import", page, folder)[0] for page, folder in (("g.html", "a"), ("g.htm", "b"))] == [0, 0]
    assert files_in("a") == files_in("b")


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        (None, "holds no project"),
        (b"not packed", "damaged"),
        (zlib.compress(b'{"version": 3}'), "version 3 is newer"),
        (zlib.compress(b'{"version": 1, "project": "g.project.json", "files": {}}'), "no project file"),
        (zlib.compress(b" " * (65 << 20), 1), "limit"),
    ],
    ids=["none", "damaged", "newer", "empty", "huge"],
)
def test_a_page_without_a_sound_project_says_why(command, sources, message):
    element = f'<script id="ropewright-project">{base64.b64encode(sources).decode()}</script>' if sources else ""
    Path("g.html").write_text(f"<!doctype html>{element}")
    status, _, err = command("import", "g.html", "back")
    assert (status, message in err, Path("back").exists()) == (2, True, False)


def test_a_page_of_the_first_version_still_imports(command):
    command("import", ROOT / "tests" / "core" / "samples" / "version-1.sources.html", "back")
    assert load_project("back/g.project.json").title == "Jeu d'été"
    assert examine_level("back/proved.rope.json").status == "proved"


def test_play_opens_the_exported_page_or_says_where_it_is(command, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", lambda address: not opened.append(address))
    status, out, _ = command("play", project("proved"))
    command("export", project("proved"), "g.html")
    page = Path(url2pathname(urlparse(*opened).path))
    assert (status, out, page.read_bytes()) == (0, f"{page}\n", Path("g.html").read_bytes())
    monkeypatch.setattr(webbrowser, "open", lambda _: False)
    status, out, err = command("play", "game/impossible.rope.json")
    assert (status, f"open {out.strip()} in one" in err, "is not proved" in err) == (1, True, True)


@pytest.mark.parametrize("name", ["play", "runtime", "collect"])
def test_a_level_that_is_named_like_a_new_verb_still_opens(command, monkeypatch, name):
    shutil.copy("game/proved.rope.json", name)
    monkeypatch.setattr(cli, "_open_editor", lambda names, _: names)
    assert command(name)[0] == [name]


def test_unsaved_edits_are_exported_and_their_run_is_tried_again(command):
    moved = level(rw.Goal(id="goal", x=500, y=500))
    game = prepare_game(
        Path(project("proved")), view=GameView(unsaved={Path("game/proved.rope.json").resolve(): moved}), budget=0
    )
    assert game.unproved == ["proved.rope.json is not proved: proved.run.json now ends at 0.0 s without a win"]


def test_a_hail_of_bullets_gets_a_warning():
    def warnings(turrets):
        guns = [rw.Turret(id=f"t{n}", x=900, y=20 * n + 20, range=2000, period=0.02) for n in range(turrets)]
        return prepare_game(level(GOAL, *guns), budget=0).warnings

    assert warnings(1) == []
    assert "bullets in the air" in warnings(30)[0]


def test_the_runtime_comes_with_its_types_and_replaces_no_other_code(command):
    assert [command("runtime", "rules.mjs")[0] for _ in range(2)] == [0, 0]
    assert "export class Game" in Path("rules.d.mts").read_text()
    Path("mine.d.ts").write_text("export {}")
    assert [command("runtime", out)[0] for out in ("mine.js", "rules.txt", "nowhere/rules.mjs")] == [2, 2, 2]
    assert (Path("mine.js").exists(), Path("mine.d.ts").read_text()) == (False, "export {}")
