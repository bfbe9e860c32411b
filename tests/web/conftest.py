from itertools import count
from pathlib import Path

import pytest

import ropewright as rw
from ropewright._web.export import prepare_game
from ropewright._web.page_builder import build_page
from ropewright._web.page_data import PageLevel
from support.browser import CLOCK, GAMEPAD, Player

PACK = Path(__file__).parents[2] / "levels" / "pack.project.json"


@pytest.fixture(scope="session")
def pack_page(tmp_path_factory):
    file = tmp_path_factory.mktemp("pack") / "pack.html"
    file.write_bytes(prepare_game(PACK, budget=0).page)
    return file


@pytest.fixture(scope="session")
def pack_runs():
    """Each bundled level, with its winning run."""
    files = sorted(PACK.parent.glob("[01]*.rope.json"))
    return [(rw.load_level(file), rw.load_run(str(file).replace(".rope.json", ".run.json"))) for file in files]


@pytest.fixture
def page_of(tmp_path):
    """`page_of(level, ...)` is the file of a page."""
    numbers = count()

    def build(*levels, title="Game", author=""):
        entries = [PageLevel(f"{index}.rope.json", level, True) for index, level in enumerate(levels)]
        (file := tmp_path / f"game-{next(numbers)}.html").write_bytes(build_page(title, author, entries, ""))
        return file

    return build


@pytest.fixture
def player_at(visit):
    """`player_at(file)` is at the title of that page, whose time passes only when the player waits."""
    return lambda file, *scripts, **options: Player(visit(file, CLOCK, GAMEPAD, *scripts, **options))


@pytest.fixture
def play(player_at, page_of):
    """`play(level, ...)` is a player at the start of the first."""
    return lambda *levels, **options: player_at(page_of(*levels), **options).open(0)
