"""What the exported page remembers of wins and attempts while its game changes, in Chromium."""

import json
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._formats.exports.game_file import fingerprint
from ropewright._formats.stored.attempts_file import load_attempts
from ropewright._web.page_builder import build_page
from ropewright._web.page_data import PageLevel
from support.browser import CLOCK, GAMEPAD, Player
from support.levels import level

# The local storage of a player of version 1 at "Wood" by Ann, who won Ash and Birch, tried Cedar and muted the game.
VERSION_1 = json.loads((Path(__file__).parents[1] / "core/samples/version-1.progress.json").read_text())
OLD_ATTEMPTS = json.loads(VERSION_1['["ropewright","Wood","Ann","attempts"]'])
FILL_STORAGE = """() => {
  for (let size = 1 << 22; size; ) {
    try { localStorage.setItem(`${localStorage.length}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
BLUR = "dispatchEvent(new Event('blur'))"


def hall(name, length, goal="goal"):
    return level(rw.Goal(id=goal, x=100 + length, y=100), speed=120, size=(600, 400), name=name)


ASH, BIRCH, CEDAR, NEW = hall("Ash", 100), hall("Birch", 150), hall("Cedar", 200), hall("New", 250)
EDITED_ASH = hall("Ash", 110)
ASH_TIME, BIRCH_TIME, WON, UNWON = "✓ Best 0.60 s", "✓ Best 1.21 s", "✓ Won, and changed since", "Not won yet"


class Visitor(Player):
    """A player who keeps one browser profile while games are published, each at a new address."""

    def __init__(self, page, folder):
        super().__init__(page)
        self._addresses = (folder / f"upload-{number}.html" for number in count())

    def go_to(self, *levels, title="Wood", game_id="", address=None):
        """The levels' files are numbered from 1, unless a level is given as a pair of its file's stem and itself."""
        named = [each if isinstance(each, tuple) else (number, each) for number, each in enumerate(levels, 1)]
        entries = [PageLevel(f"{stem}.rope.json", each, True) for stem, each in named]
        self.address = address or next(self._addresses)
        self.address.write_bytes(build_page(title, "Ann", entries, "", game_id=game_id))
        self.page.goto(self.address.as_uri())
        self.wait(1)
        return self

    def win(self, index):
        self.open(index).hold("d", 150)
        assert self.screen == "won"

    def reload(self):
        self.page.reload()
        self.wait(1)
        return self

    def cards(self):
        self.choose("Levels")
        return self.frame.locator(".card span").all_text_contents()

    def attempts(self):
        """Those that the list of levels saves."""
        if self.screen != "levels":
            self.choose("Levels")
        is_empty = self.frame.is_disabled("#levels [data-command=saveAttempts]")
        return [] if is_empty else self.save_attempts()[1]["attempts"]

    def storage(self):
        return self.frame.evaluate("({ ...localStorage })")

    def take_version_1(self, entries=VERSION_1):
        self.frame.evaluate("(entries) => Object.assign(localStorage, entries)", entries)
        return self

    def in_new_tab(self):
        page = self.page.context.new_page()
        page.goto(self.page.url)
        return Visitor(page, self.address.parent)


@pytest.fixture
def visitor(visit, tmp_path):
    (blank := tmp_path / "blank.html").write_text("")
    return Visitor(visit(blank, CLOCK, GAMEPAD), tmp_path)


def outcomes(attempts):
    return [(each["name"], each["outcome"], each["ticks"]) for each in attempts]


CHANGES = {
    "unchanged": ([ASH, BIRCH, CEDAR], [ASH_TIME, BIRCH_TIME, UNWON]),
    "renamed": ([("a", ASH), ("b", BIRCH), CEDAR], [ASH_TIME, BIRCH_TIME, UNWON]),
    "renumbered": ([NEW, ASH, BIRCH, CEDAR], [UNWON, ASH_TIME, BIRCH_TIME, UNWON]),
    "swapped": ([CEDAR, BIRCH, ASH], [UNWON, BIRCH_TIME, ASH_TIME]),
    "reordered": ([(3, CEDAR), (1, ASH), (2, BIRCH)], [UNWON, ASH_TIME, BIRCH_TIME]),
    "edited": ([EDITED_ASH, BIRCH, CEDAR], [WON, BIRCH_TIME, UNWON]),
    "edited and renumbered": ([NEW, EDITED_ASH, BIRCH, CEDAR], [UNWON, WON, BIRCH_TIME, UNWON]),
    "edited and renamed": ([("a", EDITED_ASH), BIRCH, CEDAR], [WON, BIRCH_TIME, UNWON]),
    "removed": ([BIRCH, CEDAR], [BIRCH_TIME, UNWON]),
    "replaced by a known level": ([ASH, CEDAR], [ASH_TIME, UNWON]),
    "duplicated": ([("copy", ASH), (1, ASH), (2, BIRCH), (3, CEDAR)], [UNWON, ASH_TIME, BIRCH_TIME, UNWON]),
}


@pytest.mark.parametrize("game_id", ["", "f00d"])
@pytest.mark.parametrize(("levels", "expected"), CHANGES.values(), ids=CHANGES)
def test_progress_of_version_1_survives_a_change(visitor, game_id, levels, expected):
    visitor.take_version_1().go_to(*levels, game_id=game_id)
    for _ in range(2):
        assert visitor.frame.evaluate("document.body.classList.contains('is-muted')")
        assert (visitor.text("#begin"), visitor.cards()) == ("Continue", expected)
        names = {each[1].name if isinstance(each, tuple) else each.name for each in levels}
        kept = [each for each in OLD_ATTEMPTS if each["name"] in names]
        assert visitor.attempts() == kept
        visitor.reload()
    assert visitor.storage().items() >= VERSION_1.items()


@pytest.mark.parametrize("game_id", ["", "f00d"])
def test_a_win_follows_its_level_through_one_change_after_another(visitor, game_id):
    visitor.go_to(ASH, BIRCH, game_id=game_id).win(0)
    for levels, expected in [
        ([BIRCH, hall("Ash", 100, goal="exit")], [UNWON, ASH_TIME]),
        ([hall("Birch", 160), EDITED_ASH], [UNWON, WON]),
        ([hall("Ash", 120), hall("Birch", 170)], [WON, UNWON]),
        ([EDITED_ASH, NEW], [WON, UNWON]),
        ([(2, NEW)], [UNWON]),
        ([CEDAR, NEW], [UNWON, UNWON]),
        ([CEDAR, NEW, ASH], [UNWON, UNWON, ASH_TIME]),
    ]:
        assert visitor.go_to(*levels, game_id=game_id).cards() == expected
    assert outcomes(visitor.attempts()) == [("Ash", "won", 36)]


def unnamed(*lengths):
    return [hall("", length) for length in lengths]


@pytest.mark.parametrize(("title", "game_id"), [("Wood", ""), ("My game", ""), ("Wood", "f00d")])
@pytest.mark.parametrize("names", [("Ash", "Birch", "Cedar"), ("", "", "")], ids=["named", "unnamed"])
def test_wins_outlast_a_visit_to_a_release_that_lacks_their_levels(visitor, title, game_id, names):
    game = {"title": title, "game_id": game_id}
    first, *_ = levels = list(map(hall, names, (100, 150, 200)))
    visitor.go_to(*levels, **game).win(1)
    visitor.go_to(first, **game)
    assert visitor.go_to(first, *map(hall, names[1:], (160, 210)), **game).cards() == [UNWON, WON, UNWON]


@pytest.mark.parametrize("game_id", ["", "f00d"])
def test_a_win_of_version_1_outlasts_a_visit_to_a_release_that_lacks_its_level(visitor, game_id):
    visitor.take_version_1().go_to(ASH, game_id=game_id)
    assert visitor.go_to(ASH, hall("Birch", 160), CEDAR, game_id=game_id).cards() == [ASH_TIME, WON, UNWON]


def test_a_tab_of_an_older_release_keeps_the_wins_of_a_newer_one(visitor):
    second = visitor.go_to(ASH).in_new_tab()
    second.go_to(ASH, BIRCH, address=visitor.address.with_name("newer.html")).win(1)
    second.page.close()
    visitor.win(0)
    assert visitor.go_to(ASH, hall("Birch", 160)).cards() == [ASH_TIME, WON]


@pytest.mark.parametrize(
    ("before", "after", "place"),
    [
        (unnamed(100, 150, 200), unnamed(250, 100, 160, 200), 2),
        (unnamed(100, 150, 200), unnamed(250, 260, 100, 160, 210), 3),
        (unnamed(100, 150, 200), unnamed(200, 160, 100), 1),
        (unnamed(100, 150, 200), unnamed(100, 200, 250), None),
        (
            [hall(f"Level {number}", length) for number, length in enumerate((100, 150), 1)],
            [hall(f"Level {number}", length) for number, length in enumerate((250, 260, 100, 160), 1)],
            3,
        ),
        ([ASH, ("2-cave", hall("", 150))], [("1-cave", hall("", 160)), ("2-pit", hall("", 250)), (3, ASH)], 0),
        ([ASH, ("cave", hall("", 150))], [(2, ASH), ("pit", hall("", 250))], None),
    ],
    ids=[
        "pushed back",
        "with its neighbour",
        "neighbours swapped",
        "removed",
        "numbers as names",
        "word",
        "other word",
    ],
)
def test_an_edited_level_without_a_name_is_found_by_its_place_or_its_file(visitor, before, after, place):
    visitor.go_to(*before, game_id="f00d").win(1)
    expected = [WON if index == place else UNWON for index in range(len(after))]
    assert visitor.go_to(*after, game_id="f00d").cards() == expected


def test_duplicates_are_won_one_by_one_and_keep_their_own_wins(visitor):
    twin = replace(ASH, name="Twin")
    visitor.go_to(ASH, twin).win(1)
    assert visitor.reload().cards() == [UNWON, ASH_TIME]
    assert visitor.go_to(NEW, ASH, twin).cards() == [UNWON, UNWON, ASH_TIME]
    assert visitor.go_to(NEW, ASH, hall("Twin", 110)).cards() == [UNWON, UNWON, WON]


def test_a_game_takes_its_progress_along_when_it_gets_an_id_and_may_then_change_its_title(visitor):
    visitor.take_version_1().go_to(ASH, BIRCH, CEDAR).win(2)
    before = visitor.reload().storage()
    expected = visitor.cards(), visitor.attempts()
    assert expected[1][:-1] == OLD_ATTEMPTS
    for title in "Wood", "Wood", "Forest":
        visitor.go_to(ASH, BIRCH, CEDAR, title=title, game_id="f00d")
        assert (visitor.cards(), visitor.attempts()) == expected
    assert visitor.storage().items() >= before.items()


@pytest.mark.parametrize(
    ("title", "ids"),
    [("My game", ("", "")), ("Wood", ("", "")), ("My game", ("", "b")), ("My game", ("a", "b"))],
    ids=["default title", "chosen title", "one id", "two ids"],
)
def test_games_with_one_title_keep_their_own_wins_and_attempts(visitor, title, ids):
    games = [ASH, BIRCH], [hall("Ash" if title == "My game" else "Elm", 300), NEW]
    for index, levels in enumerate(games):
        assert visitor.go_to(*levels, title=title, game_id=ids[index]).cards() == [UNWON, UNWON]
        visitor.win(index)
    for index, levels in enumerate(games):
        visitor.go_to(*levels, title=title, game_id=ids[index])
        assert [card != UNWON for card in visitor.cards()] == [index == 0, index == 1]
        assert [each["name"] for each in visitor.attempts()] == [levels[index].name]


def test_a_game_with_a_default_title_is_known_by_its_address_after_an_edit(visitor):
    visitor.go_to(ASH, title="Untitled").win(0)
    assert visitor.go_to(EDITED_ASH, title="Untitled", address=visitor.address).cards() == [WON]


def test_another_game_with_the_default_title_takes_nothing_of_version_1(visitor):
    entries = {key.replace("Wood", "My game"): value for key, value in VERSION_1.items()}
    visitor.take_version_1(entries).go_to(NEW, title="My game")
    assert (visitor.cards(), visitor.attempts()) == ([UNWON], [])
    visitor.win(0)
    assert visitor.go_to(ASH, BIRCH, CEDAR, title="My game").attempts() == OLD_ATTEMPTS


def won_in_version_1(*games):
    """The storage of a player who won every level of these games, which all have the title "My game"."""
    entries, attempts = {}, []
    for levels in games:
        for number, each in enumerate(levels, 1):
            played = {"level": f"{number}.rope.json", "name": each.name, "fingerprint": fingerprint(each)}
            entries["best", played["level"], played["fingerprint"]] = 36
            attempts.append(OLD_ATTEMPTS[0] | played)
    entries["attempts",] = attempts
    scope = "ropewright", "My game", "Ann"
    return {json.dumps([*scope, *key], separators=",:"): json.dumps(value) for key, value in entries.items()}


TEMPLATE_NAME = "New rope puzzle"
# Each case has the games that were won in version 1, the game that is opened, its cards and its number of attempts.
DEFAULT_GAMES = {
    "two games": ([[ASH, BIRCH], [CEDAR]], [CEDAR, NEW], [ASH_TIME, UNWON], 1),
    "two without names": ([unnamed(100, 150), unnamed(200)], unnamed(200, 250), [ASH_TIME, UNWON], 1),
    "two, and an edit": ([[ASH, BIRCH], [CEDAR, NEW]], [ASH, hall("Birch", 160)], [ASH_TIME, WON], 2),
    "one name in common": ([[ASH, BIRCH]], [EDITED_ASH, NEW], [UNWON, UNWON], 0),
    "a template's name": ([[hall(TEMPLATE_NAME, 100)]], [hall(TEMPLATE_NAME, 200)], [UNWON], 0),
    "an edit without names": ([unnamed(100, 150)], unnamed(100, 160), [ASH_TIME, WON], 2),
    "every level edited": ([[ASH, BIRCH]], [EDITED_ASH, hall("Birch", 160)], [WON, WON], 2),
    "edited twice": ([[ASH, BIRCH], [EDITED_ASH]], [hall("Ash", 120), BIRCH], [WON, ASH_TIME], 3),
}


@pytest.mark.parametrize("game_id", ["", "f00d"])
@pytest.mark.parametrize(("games", "levels", "cards", "attempts"), DEFAULT_GAMES.values(), ids=DEFAULT_GAMES)
def test_a_game_with_the_default_title_takes_only_its_own_of_version_1(
    visitor, game_id, games, levels, cards, attempts
):
    visitor.take_version_1(won_in_version_1(*games)).go_to(*levels, title="My game", game_id=game_id)
    for _ in range(2):
        assert (visitor.cards(), len(visitor.attempts())) == (cards, attempts)
        visitor.reload()


def test_minutes_of_play_with_many_rewinds_outlast_a_reload_and_replay(visitor, tmp_path):
    maze = level(rw.Goal(id="goal", x=580, y=380), size=(600, 400))
    visitor.go_to(maze).open(0)
    for stretch in range(40):
        inputs = [{"to": [(9000 + 37 * tick) / 100, (9000 + 211 * stretch - tick) / 100]} for tick in range(170)]
        inputs += [{"move": [-0.71, 1], "ticks": 6}, {"ticks": 3}, {"move": [1, 0]}]
        visitor.frame.evaluate("(inputs) => ropewright._replay(inputs)", inputs)
        visitor.wait(30, hertz=10)
        visitor.hold("z", 2)
    visitor.keys.press("Escape")
    played = visitor.save_attempts()[1]
    assert (len(played["attempts"]), played["attempts"][-1]["ticks"] > 7000) == (40, True)
    assert visitor.reload().attempts() == played["attempts"]
    assert sum(map(len, visitor.storage().values())) < 60_000
    (file := tmp_path / "a.attempts.json").write_text(json.dumps(played))
    last, game = load_attempts(file)[-1], rw.Game(maze)
    for held in last.inputs():
        for _ in range(held.ticks):
            game.step(to=held.to, move=held.move)
    assert (game.tick, game.state.player) == (last.ticks, last.end)


def test_in_a_full_storage_the_oldest_attempts_make_way_and_the_rest_stay_whole(visitor):
    visitor.go_to(NEW).open(0)
    for number in range(12):
        visitor.hold("sw"[number % 2], 30)
        visitor.hold("z", 2)
        if number == 5:
            visitor.frame.evaluate(FILL_STORAGE)
    visitor.keys.press("Escape")
    played = visitor.attempts()
    kept = visitor.reload().attempts()
    assert (len(played), 2 < len(kept) < 12, kept) == (12, True, played[-len(kept) :])


@pytest.mark.parametrize("whose", ["its own", "of version 1"])
def test_attempts_make_way_for_a_win(visitor, whose):
    if whose == "its own":
        visitor.go_to(ASH, BIRCH, CEDAR, game_id="f00d").open(2).hold("s", 30)
        visitor.reload().frame.evaluate(FILL_STORAGE)
    else:
        visitor.take_version_1().frame.evaluate(FILL_STORAGE)
        visitor.go_to(ASH, BIRCH, CEDAR, game_id="f00d")
    visitor.win(2)
    assert not visitor.frame.is_visible("#won-unstored")
    assert visitor.reload().cards()[2] == "✓ Best 1.43 s"


@pytest.mark.parametrize("game_id", ["", "f00d"])
def test_in_a_full_storage_nothing_is_dropped_unless_a_win_is_at_stake(visitor, game_id):
    visitor.take_version_1().frame.evaluate(FILL_STORAGE)
    visitor.go_to(ASH, BIRCH, CEDAR, game_id=game_id).win(0)  # It is no quicker than the stored win.
    assert not visitor.frame.is_visible("#won-unstored")
    assert (visitor.reload().cards(), visitor.attempts()) == ([ASH_TIME, BIRCH_TIME, UNWON], OLD_ATTEMPTS)
    assert visitor.storage().items() >= VERSION_1.items()


def test_a_win_that_cannot_be_stored_is_told_and_is_stored_once_there_is_room(visitor):
    visitor.frame.evaluate(FILL_STORAGE)
    visitor.go_to(ASH, BIRCH).win(0)
    assert visitor.frame.is_visible("#won-unstored")
    assert visitor.cards() == [ASH_TIME, UNWON]
    visitor.frame.evaluate("localStorage.clear()")
    assert visitor.reload().cards() == [ASH_TIME, UNWON]


def test_a_second_tab_invents_no_quit_and_both_tabs_keep_their_wins(visitor):
    visitor.go_to(ASH, BIRCH).open(0).hold("d", 10)
    visitor.frame.evaluate(BLUR)
    second = visitor.in_new_tab()
    second.win(1)
    assert outcomes(second.attempts()) == [("Birch", "won", 61)]
    visitor.choose("Resume")
    visitor.hold("d", 100)
    for tab in second, visitor:
        assert outcomes(tab.reload().attempts()) == [("Ash", "won", 36), ("Birch", "won", 61)]
        assert tab.reload().cards() == [ASH_TIME, "✓ Best 1.01 s"]


def test_the_attempt_of_a_tab_that_was_killed_counts_as_a_quit(visitor):
    visitor.go_to(ASH).open(0).hold("d", 10)
    visitor.frame.evaluate(BLUR)
    visitor.frame.evaluate("Storage.prototype.setItem = () => {}")  # a killed tab gets no chance to write
    visitor.page.goto("about:blank")
    visitor.go_to(ASH).frame.evaluate("navigator.locks.query()")
    assert outcomes(visitor.attempts()) == [("Ash", "quit", 10)]
