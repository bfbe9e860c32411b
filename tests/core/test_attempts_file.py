import json
from pathlib import Path

import pytest

import ropewright as rw
from ropewright._formats.exports.game_file import fingerprint
from ropewright._formats.stored.attempt_lists import without_lists
from ropewright._formats.stored.attempts_file import decode_attempts, is_attempts_file, load_attempts
from support.attempts import attempt, save_attempts
from support.levels import level

SAMPLE = Path(__file__).with_name("samples") / "version-1.attempts.json"
LEVELS = Path(__file__).parents[2] / "levels"
GOOD = attempt(level(speed=240), (200, 100))


def test_attempts_that_a_page_of_the_first_version_saved_still_fit_their_levels_and_replay():
    attempts = load_attempts(SAMPLE)
    assert [(each.cause, each.first_tick) for each in attempts] == [("cut", 0), ("wall", 178), ("bullet", 0)]
    for each in attempts:
        played = rw.load_level(LEVELS / each.level)
        game = rw.Game(played)
        for held in each.inputs():
            for _ in range(held.ticks):
                game.step(to=held.to, move=held.move)
        state = game.state
        assert (state.status, state.by, state.tick, state.player) == (each.outcome, each.by, each.ticks, each.end)
        assert (fingerprint(played), tuple(each.trail[-1])) == (each.fingerprint, pytest.approx(each.end))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"outcome": "drew"}, 'attempt 2: outcome: must be "won" or "lost" or "quit"'),
        ({"end": [1]}, "attempt 2: end: must be two numbers"),
        ({"trail": [[0, 0], [1e300, 0]]}, "attempt 2: trail: point 2: must be from"),
        ({"from": 31}, "attempt 2: it ends at tick 30, before its beginning at 31"),
        ({"hash": []}, "attempt 2: hash: must be text"),
        ({"level": " "}, "attempt 2: level: must not be empty"),
    ],
)
def test_a_bad_attempt_is_named_with_its_cause(tmp_path, change, message):
    with pytest.raises(rw.LevelError, match=f"a.json: {message}"):
        load_attempts(save_attempts(tmp_path / "a.json", GOOD, GOOD | change))


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ({"version": 2}, "version 2 is newer"),
        ({"format": "ropewright-run"}, "not a ropewright-attempts file"),
        ({"attempts": None}, '"attempts" is missing'),
        ({"attempts": [{"level": "a"}]}, 'attempt 1: "name" is missing'),
        ({"attempts": [0] * 10_001}, "the limit is 10,000"),
    ],
)
def test_a_bad_file_says_why(tmp_path, header, message):
    with pytest.raises(rw.LevelError, match=message):
        load_attempts(save_attempts(tmp_path / "a.json", **header))


def test_a_file_is_known_by_its_format_or_else_by_the_name_that_a_browser_gives(tmp_path):
    assert is_attempts_file(save_attempts(tmp_path / "from Sam.json", GOOD))
    rw.save_level(level(), tmp_path / "level.attempts.json")
    assert not is_attempts_file(tmp_path / "level.attempts.json")
    names = ["a.attempts.json", "a.attempts (2).json", "a.attempts(2).json", "a.attempts-2.json", "a.json"]
    assert [is_attempts_file(tmp_path / name) for name in names] == [True, True, True, True, False]


def outcome_of(read):
    try:
        return read()
    except rw.LevelError as error:
        return str(error).rpartition("a.json: ")[2]


def assert_read_as_without_the_shortcut(file, text):
    file.write_text(text)
    assert outcome_of(lambda: load_attempts(file)) == outcome_of(lambda: decode_attempts(text))


@pytest.mark.parametrize("layout", [{"separators": (",", ":")}, {}, {"indent": 1}])
def test_every_layout_of_a_file_gives_the_same_attempts(tmp_path, layout):
    text = json.dumps(json.loads(SAMPLE.read_text()), **layout)
    (file := tmp_path / "a.json").write_text(text)
    assert load_attempts(file) == decode_attempts(text) == decode_attempts(SAMPLE.read_text())


def test_the_shortcut_takes_every_long_list_of_a_file_that_a_page_saved():
    rest, lists = without_lists(SAMPLE.read_text())
    assert ([each.key for each in lists.values()], "[[" in rest, "[{" in rest) == (
        ["trail", "inputs"] * 3,
        False,
        False,
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"name": ""', """"name": '"inputs": [{}] "trail": [[1, 2]]'"""),
        ('"name": ""', '"name": "", /* "trail": [[1, 2]] */ "more": {"inputs": [{"to": [1, 2]}]}'),
        ('"name": ""', '"name": "", "trail": [[1, 2]]'),
        ('"name": ""', '"name": "", "jumps": [5]'),
        ('"name": ""', '"name": "", "jumps": [6]'),
        ('"trail": [[', '"trail": [[0.123, 7], ['),
        ('"trail": [[', '"trail": [[true, 7], ['),
        ('"trail": [[', '"trail": [[4000001, 7], [-99999999, 0], ['),
        ('"trail": [[', f'"trail": [[{"9" * 400}, 7], ['),
        ('"trail": [[', '"trail": [[1, 2, 3], ['),
        ('"inputs": [{', '"inputs": [{to: [1, 2],}, {'),
        ('"inputs": [{', '"inputs": [{"note": "}] a"}, {'),
        ('"inputs": [{', '"inputs": [{"to": [1 2]}, {'),
        ('"inputs": [{', '"inputs": [{"a": ' + "[" * 5000),
        ("}]}]}", ""),
    ],
    ids=lambda text: text[:40],
)
def test_an_unusual_file_gives_the_attempts_or_the_error_that_it_does_without_the_shortcut(tmp_path, old, new):
    text = save_attempts(tmp_path / "a.json", GOOD, GOOD).read_text()
    assert old in text
    assert_read_as_without_the_shortcut(tmp_path / "a.json", text.replace(old, new))


def test_a_key_that_an_input_repeats_is_refused_when_it_is_replayed(tmp_path):
    file = save_attempts(tmp_path / "a.json", GOOD)
    file.write_text(file.read_text().replace('{"to":', '{"to": [1, 2], "to":'))
    with pytest.raises(rw.LevelError, match='"to" is given twice'):
        load_attempts(file)[0].inputs()
