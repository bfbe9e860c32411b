"""The workloads of a game that is being shipped: a project of many levels, and the files that its players send."""

import json
import random
import shutil
from pathlib import Path

from msgspec.structs import replace

import ropewright as rw
from ropewright._formats.exports.game_file import fingerprint
from ropewright._formats.game_files.project_levels import run_path_for

LEVELS = Path(__file__).parents[2] / "levels"


def large_project(folder, count):
    """Make a project of the three examples' levels, over and over, in Pearl Diver's look. No two play alike."""
    shutil.copytree(LEVELS / "pearl-diver", folder)
    (file,) = folder.glob("*.project.json")
    originals = [*sorted(LEVELS.glob("[01]*.rope.json")), *sorted((LEVELS / "clockwork").glob("*.rope.json"))]
    originals += sorted(folder.glob("*.rope.json"))
    names = [f"level-{number:03}.rope.json" for number in range(count)]
    for number, name in enumerate(names):
        level = rw.load_level(original := originals[number % len(originals)])
        things = [replace(each, id=f"{each.id}-{number}") if each.type == "goal" else each for each in level.objects]
        rw.save_level(replace(level, objects=things), folder / name)
        shutil.copy(run_path_for(original), run_path_for(folder / name))
    assert len({fingerprint(rw.load_level(folder / name)) for name in names}) == count
    file.write_text(json.dumps(json.loads(file.read_text()) | {"levels": names}))
    return file


def _winning_way(file):
    game = rw.Game(level := rw.load_level(file))
    return level, [game.state.player, *(game.state.player for _ in game.play(rw.load_run(run_path_for(file))))]


def _attempt(played, way, dice, is_won):
    """Return an attempt of a player whose mouse strays round the winning way, and moves at every tick."""
    ticks, (dx, dy) = len(way) * 2 - 2 if is_won else dice.randrange(30, len(way) * 2), (dice.gauss(0, 6) for _ in "xy")
    places = [(way[tick // 2][0] + dx + dice.random(), way[tick // 2][1] + dy) for tick in range(ticks + 1)]
    points = [[round(x, 2), round(y, 2)] for x, y in places]
    ending = {"outcome": "won" if is_won else "lost", "cause": None if is_won else "wall", "by": None}
    trail, inputs = [[round(x), round(y)] for x, y in places[::6]], [{"to": point} for point in points[1:]]
    return played | ending | {"ticks": ticks, "from": 0, "end": points[-1], "trail": trail, "inputs": inputs}


def players_files(folder, count, tries=20):
    """Return a project of twelve levels, and files in the page's layout with so many attempts at each of them."""
    folder.mkdir()
    for file in [*LEVELS.glob("[01]*.json"), LEVELS / "pack.project.json"]:
        shutil.copy(file, folder)
    dice, games, files = random.Random(1), [], []
    for file in sorted(folder.glob("*.rope.json")):
        level, way = _winning_way(file)
        games.append(({"level": file.name, "name": level.name, "fingerprint": fingerprint(level)}, way))
    for number in range(count):
        attempts = (_attempt(*game, dice, turn == tries - 1) for game in games for turn in range(tries))
        lines = ",\n".join(json.dumps(attempt, separators=(",", ":")) for attempt in attempts)
        files.append(folder / f"Enough Rope.attempts ({number + 1}).json")
        files[-1].write_text(f'{{"format": "ropewright-attempts", "version": 1, "attempts": [\n{lines}\n]}}\n')
    return folder / "pack.project.json", files
