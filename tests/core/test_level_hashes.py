from pathlib import Path

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._formats.exports.game_file import fingerprint
from ropewright._formats.exports.level_hashes import blind_hash, level_hashes
from ropewright._model.level import assets_of, with_assets
from ropewright._model.wiring import signals_of, with_signals_renamed
from support.levels import level, rect, switch

LEVELS = Path(__file__).parents[2] / "levels"
BUNDLED = sorted(LEVELS.rglob("[01]*.rope.json"))


def test_new_ids_and_names_of_signals_change_the_fingerprint_but_not_the_blind_hash():
    hashes = set()
    for file in BUNDLED:
        before = rw.load_level(file)
        # The new names sort in the opposite order.
        names = {name: f"s{999 - place}" for place, name in enumerate(sorted(signals_of(before.objects)))}
        # A prefab's own signals are in another file, and may be wired to the level's by name.
        rename = str if assets_of(before).prefabs else names.__getitem__
        things = [
            replace(with_signals_renamed(each, rename), id=f"x{999 - n}") for n, each in enumerate(before.objects)
        ]
        old, new = before, with_assets(replace(before, objects=things), assets_of(before))
        assert (blind_hash(old) == blind_hash(new), fingerprint(old) == fingerprint(new)) == (True, False), file
        hashes.add(blind_hash(old))
    assert len(hashes) == len(BUNDLED) > 20


def wired(*more, opener="a", x=300):
    return level(*more, switch(200, 100, "a"), switch(200, 200, "b"), rect(x, 0, 20, 99, open_when=[opener]))


@pytest.mark.parametrize("change", [{"opener": "b"}, {"opener": "not a"}, {"opener": "all a"}, {"x": 300.01}])
def test_an_edit_to_play_changes_the_blind_hash(change):
    assert blind_hash(wired(**change)) != blind_hash(wired())


def blind_hashes_in_both_orders(*things):
    return {blind_hash(level(*each)) for each in (things, things[::-1])}


def test_the_order_of_still_solids_and_of_markers_changes_only_the_fingerprint():
    walls = rect(200, 0, 20, 20), rect(230, 0, 20, 20, deadly=True), rect(260, 0, 20, 20, must_touch=True)
    markers = switch(200, 100, "a"), switch(200, 200, "b"), *(rw.Orb(id=f"orb{x}", x=x, y=300) for x in (200, 300))
    things = *walls, rect(300, 0, 20, 99, open_when=["a"]), *markers
    assert len(blind_hashes_in_both_orders(*things)) == 1
    assert fingerprint(level(*things)) != fingerprint(level(*things[::-1]))


def test_the_blind_hash_keeps_the_orders_that_the_rules_follow():
    doors = [rect(x, 0, 20, 99, open_when=["a"]) for x in (300, 320)]
    spinners = [rect(x, 0, 20, 99, spin=rw.Spin(speed=30)) for x in (300, 320)]
    flags = [rw.Checkpoint(id=f"flag{x}", x=x, y=200) for x in (300, 302)]
    assert [len(blind_hashes_in_both_orders(switch(200, 100, "a"), *two)) for two in (doors, spinners, flags)] == [
        2
    ] * 3


def test_a_decoration_does_not_change_the_blind_hash():
    note = rw.Text(id="note", x=5, y=5, text="Hello")
    assert blind_hash(wired(note)) == blind_hash(wired())


def test_the_hashes_that_players_have_stored_keep_their_values():
    assert level_hashes(rw.load_level(LEVELS / "05-scissors.rope.json")) == {"7e4c0671c5372a5c", "dd869431fce26ba3"}


def test_a_level_that_cannot_be_played_has_no_hashes():
    assert level_hashes(rw.Level(size=(99, 99))) == set()
