import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import ropewright as rw
from ropewright._formats.export import FORMATS
from ropewright_editor.cli import main
from ropewright_editor.display import display_fault
from support.levels import level, rect

ROOT = Path(__file__).parents[2]
LEVEL, RUN = (str(ROOT / "levels" / f"welcome.{kind}.json") for kind in ("rope", "run"))


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rw.save_level(level(rect(90, 90, 20, 20, "box")), "buried.rope.json")
    Path("broken.rope.json").write_text("{")
    return lambda *words: (main(words), *capsys.readouterr())


def test_check_exits_by_the_worst_that_it_finds_and_goes_on_past_a_bad_file(command):
    assert command("check", LEVEL) == (0, f"{LEVEL}: no problems\n", "")
    status, out, _ = command("check", "buried.rope.json", LEVEL)
    assert (status, out.splitlines()[0]) == (1, "buried.rope.json: error: the player at start overlaps rect box")
    status, out, err = command("check", "broken.rope.json", "buried.rope.json", "--json")
    assert status == 2
    assert "broken.rope.json: line 1" in err
    assert [report["problems"][0]["code"] for report in json.loads(out)] == ["unreadable", "start-in-solid"]


def test_replay_prints_the_last_state_or_all_of_them(command):
    status, out, _ = command("replay", LEVEL, RUN, "--expect", "won")
    trace = [json.loads(line) for line in command("replay", LEVEL, RUN, "--trace")[1].splitlines()]
    assert (status, json.loads(out)) == (0, trace[-1])
    assert [state["tick"] for state in trace] == list(range(len(trace)))
    assert "wall" in trace[0]["solids"]
    assert list(trace[1]["solids"]) == ["shuttle"]
    contract = "tick status cause by player rope rope_length solids orbs chasers turrets bullets"
    assert set(contract.split()) <= set(trace[0])


def test_replay_fails_only_on_a_broken_expectation(command):
    rw.save_run([rw.Input(ticks=3)], "idle.run.json")
    assert command("replay", LEVEL, "idle.run.json")[0] == 0
    status, _, err = command("replay", LEVEL, "idle.run.json", "--expect", "won")
    assert (status, err) == (1, "ropewright: expected won, but at tick 3 the status is playing\n")


def test_export_goes_by_the_ending_or_the_option(command):
    assert command("export", LEVEL, "a.game.json") == command("export", LEVEL, "b", "--format", "game") == (0, "", "")
    assert Path("a.game.json").read_bytes() == Path("b").read_bytes()
    assert "convex" in Path("b").read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("replay", "buried.rope.json", RUN), "buried.rope.json: cannot be played"),
        (("replay", RUN, LEVEL), "not a ropewright-level file"),
        (("export", LEVEL, "out.bmp"), "out.bmp: cannot tell the format"),
        (("export", LEVEL, "out.tmx", "--run", RUN), "only a picture can show a run"),
        (("import", LEVEL, "out.rope.json"), "not a Tiled map"),
        (("export", LEVEL, "nowhere/out.game.json"), "its folder does not exist"),
        (("export", "buried.rope.json", "./buried.rope.json"), "is the level's own file"),
        (("chekc", LEVEL), "chekc: no such file; nor is it one of the verbs"),
    ],
)
def test_unusable_input_exits_with_2_and_the_cause(command, words, cause):
    status, out, err = command(*words)
    assert (status, out) == (2, "")
    assert cause in err


def test_the_verbs_never_import_qt(tmp_path):
    verbs = [["check", LEVEL], ["replay", LEVEL, RUN], ["export", LEVEL, str(tmp_path / "x.svg")]]
    verbs += [["solve", LEVEL, "--route-only"], ["import", str(tmp_path / "x.svg"), str(tmp_path / "x.rope.json")]]
    script = (
        f"import sys; from ropewright_editor.cli import main; [*map(main, {verbs})]; print('PySide6' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("False\n")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display and Qt's libraries")
def test_a_missing_display_or_library_is_explained():
    assert "there is no display" in display_fault({})
    fault = display_fault({"DISPLAY": ":0"}, lambda library: "icccm" not in library and "keysyms" not in library)
    assert "sudo apt-get install libxcb-icccm4 libxcb-keysyms1\n" in fault
    assert display_fault({"QT_QPA_PLATFORM": "offscreen"}, lambda library: "xcb" not in library) is None


def test_the_wheel_works_outside_the_checkout_with_its_levels_and_icons(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    art = [file.relative_to(ROOT) for file in (ROOT / "levels").glob("*/art/*")]
    assert art
    assert [file for file in art if not (tmp_path / "site/ropewright_editor/data" / file).is_file()] == []
    shutil.rmtree(next((tmp_path / "site").glob("*.dist-info")))
    script = """import ropewright; from ropewright_editor.bundled import bundled_folder as folder
print(ropewright.__file__, *folder("levels").glob("welcome.rope.json"), *folder("resources").glob("icons/rect.svg"))"""
    found = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path / "site", text=True).split()
    assert [Path(path).resolve().is_relative_to(tmp_path.resolve()) for path in found] == [True] * 3


def test_a_folder_is_checked_and_exported_with_progress_and_past_a_bad_file(command):
    Path("deeper").mkdir()
    shutil.copy(LEVEL, "deeper/good.rope.json")
    status, out, err = command("check", ".")
    assert (status, "[3/3]" in err, "good.rope.json: no problems" in out) == (2, True, True)
    assert command("export", ".", "out", "--format", "tmx")[0] == 2
    assert sorted(file.as_posix() for file in Path("out").rglob("*.*")) == ["out/buried.tmx", "out/deeper/good.tmx"]
    before = Path("buried.rope.json").read_bytes()
    assert "is the level's own file" in command("export", ".", ".", "--format", "rope")[2]
    assert Path("buried.rope.json").read_bytes() == before


@pytest.mark.parametrize("held", [*FORMATS, "run", "text"])
def test_a_verb_replaces_only_a_file_of_the_format_that_it_writes(command, held):
    rw.save_level(level(rect(300, 300, 20, 20), rw.Goal(id="goal", x=150, y=100)), "a")
    rw.export_level(level(), "map.tmx")
    verbs = [(name, ("export", "a", "out", "--format", name)) for name in FORMATS]
    verbs += [("run", ("solve", "a", "--run", "out")), ("rope", ("import", "map.tmx", "out"))]
    Path("out").write_text("Dear diary" if held == "text" else "")
    assert held == "text" or command(*dict(verbs)[held])[0] == 0
    before = Path("out").read_bytes()
    for written, words in verbs:
        Path("out").write_bytes(before)
        status, _, err = command(*words)
        if written.rstrip("3") == held.rstrip("3"):
            assert status == 0
        else:
            assert (status, Path("out").read_bytes(), "out: holds " in err) == (2, before, True)


@pytest.mark.parametrize(
    "sample", sorted((ROOT / "tests/core/samples").glob("*.game.json")), ids=lambda file: file.name
)
def test_a_released_game_export_gives_way_to_a_new_one_of_any_version(command, sample):
    shutil.copy(sample, "out")
    rw.save_level(level(rect(300, 300, 20, 20, open_when=["red"])), "wired.rope.json")
    for source in "wired.rope.json", LEVEL, LEVEL:
        assert command("export", source, "out", "--format", "game")[0] == 0
        assert "holds a level exported for a game" in command("export", source, "out", "--format", "rope")[2]


@pytest.mark.parametrize("page", ["game.html", "game.zip"])
def test_importing_a_web_game_as_one_level_asks_for_a_folder(command, page):
    command("export", LEVEL, page)
    status, _, err = command("import", page, "x.rope.json")
    assert (status, "name a folder" in err, Path("x.rope.json").exists()) == (2, True, False)


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.encode("utf-16"),
        lambda text: f"// mine\n{text}".encode("utf-8-sig"),
        lambda text: text[:-30].encode(),
        lambda text: text.replace('"format"', '"Format"').encode(),
        lambda text: text.replace('"size"', '"origin": [0, 0], "player": {}, "properties": {}, "size"').encode(),
    ],
)
def test_a_level_as_people_save_it_gives_way_only_to_a_level_and_is_kept(command, retype):
    typed = retype(Path(LEVEL).read_text(encoding="utf-8"))
    Path("b").write_bytes(typed)
    status, _, err = command("export", LEVEL, "b", "--format", "game")
    assert (status, "holds a Ropewright level" in err) == (2, True)
    assert "kept as b.bak" in command("export", LEVEL, "b", "--format", "rope")[2]
    assert command("export", LEVEL, "b", "--format", "rope")[0] == 0
    assert {file.name: file.read_bytes() for file in Path().glob("*.bak")} == {"b.bak": typed}


def test_a_level_without_solids_can_be_exported_for_a_game_again(command):
    rw.save_level(level(), "a")
    assert [command("export", "a", "out", "--format", "game")[0] for _ in range(2)] == [0, 0]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("stream", "words"),
    [("stdout", ["check", LEVEL]), ("stdout", ["--version"]), ("stdout", ["--help"]), ("stderr", ["check", "absent"])],
)
def test_a_failed_write_is_exit_2(stream, words):
    with Path("/dev/full").open("w") as full:
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: full}
        done = subprocess.run([sys.executable, "-m", "ropewright_editor", *words], text=True, check=False, **streams)
    assert done.returncode == 2
    assert done.stderr in (None, "ropewright: the output could not be written: No space left on device\n")


@pytest.mark.parametrize(
    ("out", "limit"),
    [("a.tmx", "disk.files.MAX_BYTES"), ("a.game.json", "disk.files.MAX_BYTES"), ("a.svg", "importing.MAX_OBJECTS")],
)
def test_an_export_too_large_to_read_back_says_so(command, monkeypatch, out, limit):
    assert "read this export back" not in command("export", LEVEL, out)[2]
    monkeypatch.setattr(f"ropewright._formats.{limit}", Path(LEVEL).stat().st_size if "BYTES" in limit else 5)
    status, _, err = command("export", LEVEL, out)
    assert (status, f"{out}: warning: Ropewright could not read this export back" in err) == (0, True)


def test_solving_and_picturing_a_run_do_not_describe_every_tick(command, monkeypatch):
    rw.save_level(level(rw.Goal(id="goal", x=500, y=100)), "a")
    described, state = [], rw.Game.state
    monkeypatch.setattr(rw.Game, "state", property(lambda game: described.append(game.tick) or state.fget(game)))
    assert command("solve", "a", "--run", "run")[0] == command("export", "a", "a.svg", "--run", "run")[0] == 0
    assert described == []
