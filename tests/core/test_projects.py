import json
import os
from pathlib import Path

import jsonschema
import pytest

import ropewright as rw
from ropewright._formats.game_files.project_levels import examine_level, run_path_for, wins
from ropewright._formats.stored.project_file import (
    MAX_LEVELS,
    Project,
    decode_project,
    encode_project,
    entry_for,
    is_project_file,
    level_paths,
    load_project,
    project_warnings,
    save_project,
)
from ropewright._model.progress import LISTENER
from support.levels import level, rect

ROOT = Path(__file__).parents[2]
SAMPLE = Path(__file__).parent / "samples" / "version-1.project.json"
GOAL = rw.Goal(id="goal", x=300, y=100)
WIN = [rw.Input(to=(300, 100), ticks=60)]


def holding(**keys):
    return json.dumps({"format": "ropewright-project", "version": 1} | keys).encode()


def test_the_released_sample_is_read_and_written_back_with_its_unknown_keys():
    project = load_project(SAMPLE)
    assert (project.title, project.author) == ("Ficelle à trois", "A. Designer")
    assert level_paths(project, SAMPLE)[2] == SAMPLE.parent / "world 2" / "not made yet.rope.json"
    assert encode_project(project) == SAMPLE.read_bytes()


def test_a_name_that_the_locale_cannot_hold_is_named(monkeypatch):
    monkeypatch.setattr("ropewright._model.paths.fsencode", lambda name: os.fspath(name).encode("ascii"))
    with pytest.raises(rw.LevelError, match=r"level 2: .*UTF-8"):
        decode_project(holding(levels=["a.rope.json", "é.rope.json"]))


def test_the_schema_takes_what_is_written_and_refuses_what_the_reader_does():
    schema = json.loads((ROOT / "resources" / "project.schema.json").read_bytes())
    jsonschema.validate(json.loads(SAMPLE.read_bytes()), schema)
    for bad in (holding(), holding(levels=[3]), holding(levels=[""])):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(json.loads(bad), schema)


def test_a_misspelt_key_inside_the_style_or_a_kind_is_warned_of():
    kinds = [{"name": "lamp", "fields": [{"name": "power", "type": "number", "maximum": 9}]}]
    project = decode_project(holding(levels=["a.rope.json"], style={"palette": {"flor": "#fff"}}, kinds=kinds))
    assert [problem.message for problem in project_warnings(project)] == [
        'the project has the unknown key "flor" in style: palette',
        'the project has the unknown key "maximum" in kinds: lamp: fields: power',
    ]


def test_a_project_as_people_type_it():
    text = r"""// mine
    {Format: 'Ropewright-Project', Version: "1", Title: 2048, Levels: ['.\\one\\a.rope.json', "../b//c.json",],}"""
    assert decode_project(text.encode("utf-16")) == Project(title="2048", levels=("one/a.rope.json", "../b/c.json"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (holding(level=["a"]), '"levels" is missing (it has ["level"])'),
        (holding(levels="a.rope.json"), "levels: must be a list of files"),
        (holding(levels=["a", {"file": "b"}]), "level 2: must be a file's path in quotes"),
        (holding(levels=[" "]), "level 1: must not be empty"),
        (holding(levels=["/home/a.rope.json"]), "must be relative"),
        (holding(levels=["C:\\game\\a.rope.json"]), "must be relative"),
        (holding(levels=["\\\\server\\a.rope.json"]), "must be relative"),
        (holding(levels=["levels/"]), "not the folder"),
        (holding(levels=["levels\two.rope.json"]), "write / between folders"),
        (holding(levels=["a"] * (MAX_LEVELS + 1)), "the limit is 1,000"),
        (holding(levels=[], title=["a"]), "title: must be text"),
        (holding(levels=[], version=3), "upgrade"),
        (holding(levels=[], format="ropewright-level"), "not a ropewright-project file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_project_is_refused_with_its_file_and_the_cause(tmp_path, data, cause):
    (file := tmp_path / "game.project.json").write_bytes(data)
    with pytest.raises(rw.LevelError) as refusal:
        load_project(file)
    assert str(refusal.value).startswith(f"{file}: ")
    assert cause in str(refusal.value)


def test_a_level_listed_twice_is_kept_and_warned_of():
    project = decode_project(holding(levels=["a", "b", "./a"], autor="me"))
    assert project.levels == ("a", "b", "a")
    assert [problem.code for problem in project_warnings(project)] == ["repeated-level", "unknown-key"]
    assert [problem.code for problem in project_warnings(Project())] == ["no-levels"]


def test_a_project_is_known_by_its_format_before_its_name(tmp_path):
    rw.save_level(level(), tmp_path / "level.project.json")
    rw.save_level(level(properties={"format": "ropewright-project"}), tmp_path / "sly.project.json")
    (tmp_path / "game.json").write_text(SAMPLE.read_text(encoding="utf-8"), encoding="utf-16")
    (tmp_path / "sly.json").write_text(json.dumps({"x": "ropewright-level"} | json.loads(holding(levels=[]))))
    (tmp_path / "cut.json").write_bytes(SAMPLE.read_bytes()[:-20])
    (tmp_path / "empty.PROJECT.json").touch()
    (tmp_path / "empty.json").touch()
    found = {file.name for file in (*tmp_path.iterdir(), tmp_path / "absent.project.json") if is_project_file(file)}
    assert found == {"game.json", "sly.json", "cut.json", "empty.PROJECT.json", "absent.project.json"}


@pytest.mark.skipif(os.name == "nt", reason="needs links, and a backslash in a name")
def test_paths_are_relative_to_the_file_itself_and_not_to_a_link(tmp_path):
    (tmp_path / "game").mkdir()
    save_project(project := Project(levels=("a.rope.json",)), tmp_path / "game/g.project.json")
    (link := tmp_path / "link.project.json").symlink_to("game/g.project.json")
    assert level_paths(project, link) == [tmp_path.resolve() / "game/a.rope.json"]
    assert entry_for(tmp_path / "game/b.rope.json", link) == "b.rope.json"
    with pytest.raises(rw.LevelError, match="outside the project's folder"):
        entry_for(tmp_path / "b.rope.json", link)
    with pytest.raises(rw.LevelError, match="rename it"):
        entry_for(tmp_path / "game/a\\b.rope.json", link)


@pytest.mark.parametrize(
    ("name", "run"),
    [("a.b.rope.json", "a.b"), ("A.ROPE.JSON", "A"), ("a.json", "a"), ("a", "a"), ("a.run.json", "a.run")],
)
def test_a_run_lies_beside_its_level_and_is_never_the_level(name, run):
    assert run_path_for(Path("x", name)) == Path("x", f"{run}.run.json")


@pytest.mark.parametrize(
    ("objects", "run", "status", "reason"),
    [
        ((), WIN, "proved", "a.run.json wins in 0.7 s"),
        ((), None, "unproved", "there is no a.run.json beside it"),
        ((), "{", "unproved", "a.run.json cannot be read: line 1"),
        ((), [], "unproved", "a.run.json now ends at 0.0 s without a win"),
        ((rect(200, 0, 9, 500, "saw", deadly=True),), WIN, "unproved", "a.run.json now loses at 0.4 s (wall, by saw)"),
        ((rect(90, 90, 20, 20, "box"),), WIN, "broken", "cannot be played: the player at start overlaps rect box"),
    ],
)
def test_a_level_is_proved_only_by_a_run_that_still_wins(tmp_path, objects, run, status, reason):
    rw.save_level(made := level(GOAL, *objects, speed=240), file := tmp_path / "a.rope.json")
    if isinstance(run, str):
        run_path_for(file).write_text(run)
    elif run is not None:
        rw.save_run(run, run_path_for(file))
    report = examine_level(file)
    assert report[:4] == (file, made, WIN if status == "proved" else None, status)
    assert report.reason.startswith(reason)
    assert wins(made, WIN) == (not objects)


def test_a_missing_level_is_broken_unless_an_open_one_stands_in(tmp_path):
    file = tmp_path / "a.rope.json"
    assert examine_level(file) == (file, None, None, "broken", "no such file or directory")
    rw.save_run(WIN, run_path_for(file))
    assert examine_level(file, level(GOAL)).status == "proved"


def test_an_endless_run_is_cut_short_and_can_be_cancelled(tmp_path, monkeypatch):
    monkeypatch.setattr("ropewright._formats.game_files.project_levels.MOST_WINNING_TICKS", 100)
    rw.save_level(level(GOAL), file := tmp_path / "a.rope.json")
    rw.save_run([rw.Input(ticks=10**8), *WIN], run_path_for(file))
    assert "which is the limit" in examine_level(file).reason
    assert wins(level(GOAL), [*WIN, rw.Input(ticks=10**8)])

    def cancel_half_way(share):
        if share == 0.5:
            raise KeyboardInterrupt

    token = LISTENER.set(cancel_half_way)
    try:
        with pytest.raises(KeyboardInterrupt):
            wins(level(GOAL), [rw.Input(ticks=10**8)])
    finally:
        LISTENER.reset(token)


def test_the_bundled_project_is_the_twelve_levels_in_order():
    pack = ROOT / "levels" / "pack.project.json"
    assert level_paths(load_project(pack), pack) == sorted(pack.parent.glob("[0-9]*.rope.json"))
    assert project_warnings(load_project(pack)) == []
