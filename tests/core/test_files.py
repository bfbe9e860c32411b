"""Level and run files: what is read, what is refused, and what is written."""

import contextvars
import itertools
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

import ropewright as rw
from ropewright._formats.disk import files, json_text
from ropewright._formats.game_files.game_view import GameView
from ropewright._model.progress import LISTENER
from support.levels import game, level, polygon, rect
from support.scenes import any_points, solids

SAMPLES = Path(__file__).parent / "samples"
SAMPLE = SAMPLES / "version-1.rope.json"
HEAD = '"format": "ropewright-level", "version": 1, "size": [900, 500]'


@pytest.fixture
def read(tmp_path):
    def read(content):
        file = tmp_path / "typed.rope.json"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return GameView().read(file)

    return read


def holding(*objects):
    return f'{{{HEAD}, "objects": [{", ".join(objects)}]}}'


def test_the_version_1_sample_opens_whole_and_saves_byte_for_byte(tmp_path):
    loaded = rw.load_level(SAMPLE)
    assert {thing.type for thing in loaded.objects} == {
        *("rect", "polygon", "pillar", "start", "anchor", "goal", "pickup", "orb", "chaser", "turret")
    }
    assert loaded.objects[2] == rw.Rect(
        id="wall",
        name='Стена "A"',
        layer="walls",
        x=200,
        y=100.25,
        width=40,
        height=200,
        angle=12.5,
        deadly=True,
        properties={"tags": ["a", 1, None], "nested": {"on": True}},
    )
    rw.save_level(loaded, tmp_path / "again.rope.json")
    assert (tmp_path / "again.rope.json").read_bytes() == SAMPLE.read_bytes()


def test_the_version_1_run_opens_whole_and_saves_byte_for_byte(tmp_path):
    inputs = rw.load_run(SAMPLES / "version-1.run.json")
    assert inputs == [rw.Input(to=(120.5, 40), ticks=30), rw.Input(move=(0.6, -0.8)), rw.Input(ticks=5)]
    rw.save_run(inputs, tmp_path / "again.run.json")
    assert (tmp_path / "again.run.json").read_bytes() == (SAMPLES / "version-1.run.json").read_bytes()


def test_changing_one_object_changes_one_line(tmp_path):
    lines = []
    for x in (10, 11):
        rw.save_level(level(rect(1, 2, 3, 4, "a"), rect(x, 2, 3, 4, "b"), rect(5, 6, 7, 8, "c")), tmp_path / "l")
        lines.append((tmp_path / "l").read_text().splitlines())
    assert sum(old != new for old, new in zip(*lines, strict=True)) == 1


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: json.dumps(json.loads(text), sort_keys=True, indent=1),
        lambda text: text.replace('"rect"', '" Rect"').replace('"loop"', '"Loop"').replace('"width"', '"Width"'),
        lambda text: text.replace('"y": 100.25', '"y": "100,25"').replace('"version": 1', '"version": "1"'),
        lambda text: re.sub(r'"(format|version|objects|id|type|x|speed)":', lambda key: key[0].upper(), text),
        lambda text: text.replace('"deadly": true', '"deadly": "TRUE"'),
        lambda text: text.replace('"x": 200, "y": 100.25, "width": 40', '"x": 240, "y": 100.25, "width": -40'),
        lambda text: text.replace(
            "[500, 100], [600, 100], [540, 140], [500, 200]",
            "[500, 100], [500, 200], [540, 140], [600, 100], [500, 100]",
        ),
        lambda text: text.replace('"objects": [', '/* a "b */ "objects": [ // the "objects"').replace(
            "}\n  ]", "},\n  ],"
        ),
    ],
)
def test_files_as_people_type_them_read_as_the_clean_one(read, retype):
    text = SAMPLE.read_text(encoding="utf-8")
    assert retype(text) != text
    assert read(retype(text)) == (rw.load_level(SAMPLE), [])


def test_missing_and_repeated_ids_are_made_unique(read):
    goal = '"type": "goal", "x": 1, "y": 1'
    loaded, notes = read(
        holding(f"{{{goal}}}", f'{{"id": "goal1", {goal}}}', f'{{"id": 7, {goal}}}', f'{{"id": "7", {goal}}}')
    )
    assert [thing.id for thing in loaded.objects] == ["goal2", "goal1", "7", "goal3"]
    assert [(note.code, note.objects) for note in notes] == [("repeated-id", ("goal3",))]


def test_coordinates_are_rounded_with_a_warning(read):
    loaded, notes = read(holding('{"id": "g", "type": "goal", "x": 1.234, "y": 0.30000000000000004}'))
    assert (loaded.objects[0].x, loaded.objects[0].y) == (1.23, 0.3)
    assert [note.message for note in notes] == ["goal g: x rounded to 0.01 px"]


def test_unknown_keys_survive_a_save_and_earn_a_warning(read, tmp_path):
    orb = '{"id": "o", "type": "orb", "x": 1, "y": 1, "raduis": 5, "motion": {"path": [], "ease": [1]}}'
    loaded, _ = read(f'{{{HEAD}, "author": "me", "player": {{"hat": 1}}, "objects": [{orb}]}}')
    rw.save_level(loaded, tmp_path / "out.rope.json")
    saved = json.loads((tmp_path / "out.rope.json").read_text())
    assert (saved["author"], saved["player"], saved["objects"]) == ("me", {"hat": 1}, [json.loads(orb)])
    warnings = [problem.message for problem in rw.check_level(loaded) if problem.code == "unknown-key"]
    assert len(warnings) == 4
    assert 'orb o has the unknown key "raduis"; did you mean "radius"?' in warnings


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "the file is empty"),
        (b'{\n"name": "caf\xe9"}', "line 2: this is not UTF-8"),
        ('{\n"format": "ropewright-level"\n"version": 1}', "line 3, column 1: not valid JSON"),
        (holding()[:-4], "the file ends too soon"),
        ("[1]", "not a ropewright-level file"),
        ('{"format": "ropewright-run"}', 'its "format" is "ropewright-run"'),
        (holding().replace('"version": 1', '"version": 99'), "version 99 is newer"),
        (holding().replace(', "size": [900, 500]', ""), '"size" is missing'),
        (holding().replace("900", "0"), "size: must be from 0.01"),
        (holding().replace("900", "250001"), "beyond ±250,000"),
        (holding("3"), "object 1: must be an object"),
        (holding('{"id": "a", "type": "pilar"}'), 'object 1 ("a"): unknown type "pilar"; did you mean "pillar"?'),
        (holding('{"id": "a", "type": "chaser", "x": 1, "y": 1}'), 'object 1 ("a"): "zone" is missing'),
        (holding('{"id": "a", "type": "goal", "x": NaN, "y": 1}'), '("a"): x: must be a finite number, not NaN'),
        (holding('{"id": "a", "type": "goal", "x": 1e999, "y": 1}'), "column 111: not valid JSON: expected a finite"),
        (holding('{"id": "a", "type": "goal", "x": true, "y": 1}'), "x: must be a number, not true"),
        (holding('{"id": "a", "type": "goal", "x": "1,500", "y": 1}'), "could mean 1500 or 1.500"),
        (holding('{"id": "a", "type": "goal", "x": 1, "x": 2, "y": 1}'), 'the key "x" is given twice in "a"'),
        (holding('{"id": "a", "type": "turret", "x": 1, "y": 1, "range": -5}'), "range: must be from 0 to"),
        (holding('{"id": "a", "type": "pillar", "x": 1, "y": 1, "radius": 5, "sides": 4.5}'), "whole number"),
        (holding('{"id": "a", "type": "polygon", "points": [[1, 2], [3]]}'), "points: point 2: must be two numbers"),
        (holding('{"id": "a", "type": "orb", "x": 1, "y": 1, "motion": {"path": [], "mode": "x"}}'), "motion: mode:"),
        (holding('{"id": "a", "type": "orb", "x": 249900, "y": 1, "motion": {"path": [[95, 0]]}}'), "orb a: reaches"),
        (holding('{"id": "\\ud800", "type": "goal", "x": 1, "y": 1}'), "half of a Unicode character"),
        (holding('{"type": "goal", "x": 1, "y": 1, "properties": {"a": NaN}}'), "properties: must be a finite"),
        pytest.param(
            holding('{"type": "goal", "x": 1, "y": 1, "k": %s}' % ("[" * 30 + "]" * 30)), "32 levels", id="deep"
        ),
        pytest.param("[" * 100_000, "32 levels", id="very deep"),
        pytest.param(holding(*["{}"] * 200_001), "the limit is 200,000", id="many objects"),
        pytest.param(
            holding('{"type": "polygon", "points": [%s0]}' % ("0," * 100_000)), "limit is 100,000", id="points"
        ),
        pytest.param(holding("9" * 5000), "number of ordinary size", id="long number"),
    ],
)
def test_an_unusable_file_is_refused_with_its_place_and_cause(read, content, words):
    with pytest.raises(rw.LevelError, match=r"typed\.rope\.json: ") as refusal:
        read(content)
    assert words in str(refusal.value)


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(64 * 2**20 + 1)
    for name, words in (("absent", "no such file"), ("", "is a directory"), ("huge", "limit of 64 MB")):
        with pytest.raises(rw.LevelError, match=words):
            rw.load_level(tmp_path / name)


@pytest.mark.parametrize(
    ("entry", "words"),
    [('{"too": [1, 2]}', 'unknown key "too"'), ('{"ticks": -1}', "ticks: must be"), ('{"to": [1]}', "to: must be two")],
)
def test_a_bad_run_names_the_input(tmp_path, entry, words):
    (tmp_path / "r").write_text(f'{{"format": "ropewright-run", "version": 1, "inputs": [{{}}, {entry}]}}')
    with pytest.raises(rw.LevelError, match=f"input 2: {words}"):
        rw.load_run(tmp_path / "r")


class TestSaving:
    @pytest.fixture
    def old(self, tmp_path):
        (tmp_path / "level.rope.json").write_text("old")
        return tmp_path / "level.rope.json"

    def test_a_full_disk_leaves_the_old_file_and_no_litter(self, old, monkeypatch):
        def full(_):
            raise OSError(28, "No space left on device")

        monkeypatch.setattr(os, "fsync", full)
        with pytest.raises(rw.LevelError, match=r"level\.rope\.json: no space left"):
            rw.save_level(level(), old)
        assert (old.read_text(), list(old.parent.iterdir())) == ("old", [old])

    def test_a_read_only_file_is_not_replaced(self, old):
        old.chmod(0o444)
        with pytest.raises(rw.LevelError, match="read-only"):
            rw.save_level(level(), old)
        assert old.read_text() == "old"

    def test_permissions_and_links_are_kept(self, old):
        old.chmod(0o640)
        link = old.with_name("link.rope.json")
        link.symlink_to(old)
        rw.save_level(level(), link)
        assert (link.is_symlink(), old.stat().st_mode & 0o777, rw.load_level(old)) == (True, 0o640, level())


def is_in_piece(piece, x, y):
    """The edge test that docs/format.md gives to games."""
    edges = zip(piece, piece[1:] + piece[:1], strict=True)
    return not any((x - x1) * (y2 - y1) - (y - y1) * (x2 - x1) > 0 for (x1, y1), (x2, y2) in edges)


@given(solids(), st.lists(any_points, min_size=30, max_size=30))
def test_the_game_export_needs_only_the_edge_test(tmp_path_factory, solid, probes):
    file = tmp_path_factory.getbasetemp() / "edge.game.json"
    rw.export_level(level(solid, start=(500, 500)), file)
    entry = json.loads(file.read_text())["objects"][1]
    shape = shapely.Polygon(entry["outline"])
    assert shape.equals(shapely.Polygon(solid.points))
    for x, y in probes:
        if shape.boundary.distance(shapely.Point(x, y)) > 1e-9:
            assert any(is_in_piece(piece, x, y) for piece in entry["convex"]) == shape.contains(shapely.Point(x, y))


def test_the_game_export_has_every_default_and_reads_back(tmp_path):
    rw.export_level(rw.load_level(SAMPLE), tmp_path / "out.game.json")
    assert rw.load_level(tmp_path / "out.game.json") == rw.load_level(SAMPLE)
    plain = level(rw.Pillar(id="p", x=300, y=300, radius=10))
    rw.export_level(plain, tmp_path / "plain.game.json")
    exported = json.loads((tmp_path / "plain.game.json").read_text())
    assert (exported["origin"], exported["rope"]) == ([0, 0], {"length": None})
    pillar = exported["objects"][1]
    assert (pillar["sides"], pillar["deadly"], pillar["motion"]) == (4, False, None)
    assert pillar["outline"] == [list(point) for point in rw.Game(plain).state.solids["p"]]


def test_an_invalid_shape_saves_but_neither_exports_nor_plays(tmp_path):
    bow_tie = polygon((0, 0), (9, 9), (9, 0), (0, 9), id="bow")
    rw.save_level(level(bow_tie), tmp_path / "l.rope.json")
    assert rw.load_level(tmp_path / "l.rope.json") == level(bow_tie)
    for attempt in (lambda: rw.export_level(level(bow_tie), tmp_path / "l.game.json"), lambda: game(bow_tie)):
        with pytest.raises(rw.LevelError, match="polygon bow crosses or touches itself"):
            attempt()


@pytest.mark.parametrize("fault", ['"x": NaN', '"x": 1e9', '"x": 249999'])
def test_a_large_file_past_a_limit_is_refused_before_the_rest_is_decoded(read, fault):
    unreadable = ['{"type": "no such kind"}'] * 6000
    with pytest.raises(rw.LevelError, match="last"):
        read(holding(*unreadable, f'{{"id": "last", "type": "goal", "y": 0, {fault}}}'))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [('{"a": "http://b /* c */"}', False), ('{"a\\"": "\\\\"} // b', True), ("/**/{}", True), ("{'a': '//'}", False)],
)
def test_comments_are_told_from_slashes_in_strings(text, expected, encoding):
    assert json_text.has_comments(text.encode(encoding)) is expected


def test_a_backup_never_replaces_an_earlier_one(tmp_path):
    backups = []
    for text in ("first", "second"):
        (tmp_path / "a.rope.json").write_text(text)
        backups.append(files.keep_backup(tmp_path / "a.rope.json"))
    assert {file.name: file.read_text() for file in backups} == {
        "a.rope.json.bak": "first",
        "a.rope.json.2.bak": "second",
    }


@pytest.mark.parametrize("before", ["", '// a: "note\n'])
@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ('"properties": {"a": 1, "a": true}', 'the key "a" is given twice: 1 and true'),
        ('"properties": {"a": [{"b": 0}], "a": [{"b": false}]}', 'the key "a" is given twice'),
        ('"x" /* again: */ : 2', 'the key "x" is given twice in "g": 1 and 2'),
        ('"radius": NaN', "radius: must be a finite number, not NaN"),
        ('\n"name": "C:\\data"', "column 12: not valid JSON: invalid \\escape"),
        ('\n"name": "a" "b"', "column 13: not valid JSON: expected comma or '}'"),
    ],
)
def test_a_file_is_refused_alike_with_and_without_a_comment(read, before, fields, words):
    with pytest.raises(rw.LevelError, match=re.escape(words)):
        read(before + holding(f'{{"id": "g", "type": "goal", "x": 1, "y": 1, {fields}}}'))


@given(
    st.recursive(st.text() | st.integers() | st.booleans(), lambda it: st.lists(it) | st.dictionaries(st.text(), it))
)
def test_a_comment_changes_no_value(value):
    for is_ascii in (True, False):
        text = f"/* 'a\": */ {json.dumps(value, ensure_ascii=is_ascii)} /* left open"
        assert repr(json_text.parse_json(text)) == repr(value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("before", "entry", "after", "limit"),
    [
        ("", "{},", "{}", "200,000"),
        ('/* "[ */', "0,", "0", "200,000"),
        ('{"type": "polygon", "points": [', "[1,2],", "[1,2]]}", "100,000"),
        ('{"properties": {', '"]":1,', '"a":1}}', "100,000"),
    ],
)
def test_too_many_entries_are_refused_before_any_is_built(read, before, entry, after, limit, encoding):
    with pytest.raises(rw.LevelError, match=f"in one list; the limit is {limit}"):
        read(holding(before + entry * 1_000_001 + after).encode(encoding))


def test_too_many_small_lists_are_refused_before_any_is_built(read, monkeypatch):
    monkeypatch.setattr(json_text, "_MOST_LISTS", 500)
    with pytest.raises(rw.LevelError, match="too many lists; the limit is 500"):
        read(holding(*["[[[]]]"] * 200))


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False) | st.integers(-(10**40), 10**40)))
def test_numbers_are_read_exactly(numbers):
    assert repr(json_text.parse_json(json.dumps(numbers))) == repr(numbers)


def test_commas_in_strings_and_comments_and_separate_lists_are_not_counted_together():
    text = '{"a": "%s", /* %s */ "b": [%s0]}' % ("," * 10**6, "," * 10**6, ("[" + "0," * 99_999 + "0],") * 3)  # noqa: UP031
    assert [len(row) for row in json_text.parse_json(text)["b"][:3]] == [100_000] * 3


def test_a_level_that_could_not_be_opened_is_not_saved(tmp_path):
    with pytest.raises(rw.LevelError, match="too many"):
        rw.save_level(rw.Level(size=(9, 9), properties={"a": [0] * 1_000_001}), tmp_path / "a")


@pytest.mark.skipif(os.name == "nt", reason="kills by a signal")
def test_the_temporary_file_of_a_killed_write_is_removed_but_not_that_of_a_running_one(tmp_path):
    stall = "import os, sys, ropewright as rw; os.fsync = lambda _: (print(flush=True), input()); "
    code = stall + "rw.save_run([], sys.argv[1])"
    with subprocess.Popen([sys.executable, "-c", code, tmp_path / "a"], stdin=-1, stdout=-1) as writer:
        writer.stdout.readline()
        (temporary,) = tmp_path.iterdir()
        rw.save_run([], tmp_path / "a")
        assert temporary.exists()
        writer.kill()
    for name in (".b.0123abcd.tmp", ".b.notes.tmp"):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 0))
    (tmp_path / ".b.4567abcd.tmp").touch()  # release 0.1.0 may be writing this one
    rw.save_run([], tmp_path / "b")
    assert sorted(file.name for file in tmp_path.iterdir()) == [".b.4567abcd.tmp", ".b.notes.tmp", "a", "b"]


def test_a_file_that_is_held_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def held(temporary, target):
        if refusals:
            raise refusals.pop()
        replace(temporary, target)

    monkeypatch.setattr(Path, "replace", held)
    rw.save_level(level(), tmp_path / "a")
    assert (rw.load_level(tmp_path / "a"), len(list(tmp_path.iterdir()))) == (level(), 1)


@pytest.mark.parametrize("ending", [".rope.json", ".game.json", ".tmx", ".tmj", ".svg", ".tscn"])
def test_work_can_be_stopped_at_any_report_and_leaves_no_file(tmp_path, ending):
    class Stop(Exception):
        pass

    made, file = level(rect(200, 200, 9, 9)), tmp_path / f"a{ending}"
    works = [lambda: rw.export_level(made, file, run=[rw.Input(ticks=3)] if ending == ".svg" else None)]
    works += [lambda: (rw.load_level if "json" in ending else rw.import_level)(file)] * (ending != ".tscn")
    for work in works:
        for allowed in itertools.count():
            before, reports = list(tmp_path.iterdir()), itertools.count()

            def listen(_, reports=reports, allowed=allowed):
                if next(reports) == allowed:
                    raise Stop

            context = contextvars.copy_context()
            context.run(LISTENER.set, listen)
            try:
                context.run(work)
            except Stop:
                assert list(tmp_path.iterdir()) == before
            else:
                assert 0 < next(reports) <= allowed
                break
