"""The translated rules give Python's states, tick for tick."""

import json
import random
from pathlib import Path

import msgspec
import pytest

import ropewright as rw
from conformance.cases import load, read_cases, state_hash
from ropewright._formats.game_file import fingerprint, game_data
from support.clutter import clutter
from support.javascript import ENGINES, traces, with_runtime
from support.levels import level, path, rect

ROOT = Path(__file__).parents[2]
engines = pytest.mark.parametrize("engine", ENGINES)


def python_trace(played, steps):
    game = rw.Game(played)
    states, snapshot = [game.state], game.snapshot()
    for step in steps:
        if step == "snapshot":
            snapshot = game.snapshot()
        elif isinstance(step, str):
            game.retry() if step == "retry" else game.restore(snapshot)
            states.append(game.state)
        else:
            states += [game.state for _ in game.play([rw.Input(**step)])]
    return msgspec.json.decode(msgspec.json.encode(states))


def assert_same_states(games, engine):
    """Returns them."""
    theirs = traces([(game_data(played), steps) for played, steps in games], engine)
    for number, (game, trace) in enumerate(zip(games, theirs, strict=True)):
        for ours, state in zip(python_trace(*game), trace, strict=True):
            assert state == ours, f"game {number}"
    return [state for trace in theirs for state in trace]


@engines
def test_the_conformance_cases(engine):
    cases = read_cases()
    played = traces([(game_data(load(case)[0]), case["run"]["inputs"]) for case in cases], engine)
    hashes = [" ".join(map(state_hash, trace)) for trace in played]
    assert [case["name"] for case, found in zip(cases, hashes, strict=True) if found != case["hashes"]] == []


@engines
def test_the_bundled_runs(engine):
    games = [
        (rw.load_level(file), json.loads(Path(str(file).replace(".rope.", ".run.")).read_text())["inputs"])
        for file in sorted((ROOT / "levels").glob("*.rope.json"))
    ]
    assert sum(state["status"] == "won" for state in assert_same_states(games, engine)) == len(games) == 13


def shifted(thing, by):
    if isinstance(thing, rw.Polygon):
        return msgspec.structs.replace(thing, points=[(x + by, y + by) for x, y in thing.points])
    return msgspec.structs.replace(thing, x=thing.x + by, y=thing.y + by)


def random_game(seed):
    """A crowded level with many movers, often at the world's limit, and a player who wanders, retries and rewinds."""
    dice = random.Random(seed)
    corner = dice.choice((0, 0, 249_000, -249_500))

    def spot():
        return corner + round(dice.uniform(0, 300), 3), corner + dice.randint(0, 60_000) / 200

    def moving(thing):
        if not isinstance(thing, rw.Solid) or dice.random() < 0.7:
            return thing
        stops = [(dice.randint(-120, 120), dice.randint(-120, 120)) for _ in range(dice.randint(1, 3))]
        return msgspec.structs.replace(thing, motion=path(*stops, speed=dice.choice((40, 200, 1500)), phase=0.3))

    while True:
        things = [shifted(moving(thing), corner) for thing in clutter(dice, dice.randint(4, 12), side=300, sound=True)]
        things += [rw.Checkpoint(id=f"flag{number}", x=spot()[0], y=spot()[1], radius=40) for number in range(2)]
        settings = {"radius": dice.choice((0, 3, 8)), "speed": dice.choice((None, 240, 900)), "start": spot()}
        settings |= {"anchor": dice.choice((None, spot(), spot())), "length": dice.choice((None, 150, 300))}
        made = level(*things, origin=(corner, corner), size=(300, 300), **settings)
        if all(problem.severity != "error" for problem in rw.check_level(made)):
            break
    steps = []
    for _ in range(14):
        held = dice.choice(({"to": spot()}, {"move": (dice.uniform(-1, 1), dice.randint(-1, 1))}, {}))
        steps += [
            held | {"ticks": dice.randint(1, 25)},
            *dice.choice(([], [], [], ["retry"], ["snapshot"], ["restore"])),
        ]
    return made, steps


@pytest.mark.parametrize(("engine", "first"), [("node", 0), ("jsc", 60)])
def test_seeded_random_levels(engine, first):
    states = assert_same_states([random_game(seed) for seed in range(first, first + 60)], engine)
    assert len({state["cause"] for state in states}) >= 6
    assert any(state["checkpoint"] for state in states)
    assert max(len(state["rope"]) for state in states) > 4


def test_ids_stay_text_and_huge_numbers_stay_exact():
    far = path(*[(200_000 * (n % 2), 300 + n) for n in range(1, 9)], speed=999_999.7, phase=0.77)
    things = [rect(500, 500, 9, 9, "__proto__", motion=far), rw.Orb(id="0", x=9, y=9), rw.Pickup(id='"(1,)', x=1, y=1)]
    played = level(*things, rw.Orb(id="constructor \u2028😀", x=900, y=9))
    assert '{"int": ' in json.dumps(game_data(played))
    assert "__proto__" in assert_same_states([(played, [{"ticks": 20}])], "node")[-1]["solids"]


def test_a_released_game_file_still_plays():
    released = json.loads((ROOT / "tests/core/samples/compiled-1.game.json").read_text())
    run = json.loads((ROOT / "tests/core/samples/compiled-1.run.json").read_text())
    assert traces([(released, run["inputs"])])[0][-1]["status"] == "won"


def test_what_cannot_be_played_is_refused_with_the_cause():
    good, other = game_data(level()), game_data(level(rect(1, 1, 5, 5)))
    script = """
    for (const attempt of [
      () => new Game(JSON.stringify(good)), () => new Game(old), () => new Game(broken),
      () => new Game({ ...good, compiled: { rules: 2 } }),
      () => new Game(good).step({ to: [1, 2], move: [1, 0] }), () => new Game(good).step({ to: [NaN, 0] }),
      () => new Game(good).step({ move: { x: 1, y: 0 } }), () => new Game(good).restore(new Game(other).snapshot()),
      () => new Game(good).restore(new Game(good).snapshot()),
    ]) try { attempt(); emit("") } catch (error) { emit(error.message) }
    """
    old = json.loads((ROOT / "tests/core/samples/version-1.game.json").read_text())
    messages = with_runtime(script, good=good, other=other, old=old, broken=game_data(rw.Level(size=(9, 9))))
    causes = "parsed", "export the level", "no start", "newer", "not both", '"to" must', '"move" must', "of this level"
    assert [cause in message for cause, message in zip(causes, messages, strict=False)] == [True] * 8
    assert messages[8:] == [""]


def test_sprites_follow_the_game_and_restart_goes_past_a_checkpoint():
    things = rw.Goal(id="goal", x=900, y=900), rw.Pickup(id="key", x=200, y=100), rw.Checkpoint(id="flag", x=200, y=100)
    script = """
    const game = new Game(data), dim = () => Object.fromEntries(game.sprites.map((each) => [each.id, each.isDim]));
    emit(dim()); game.step({ to: [200, 100] }); emit(dim()); game.retry(); emit(game.tick); game.restart(); emit(dim());
    """
    before = {"goal": True, "key": False, "flag": True}
    assert with_runtime(script, data=game_data(level(*things))) == [before, {"goal": False, "flag": False}, 1, before]


def test_a_game_file_reads_as_its_level(tmp_path):
    for made in (level(rect(1, 1, 5, 5, motion=path((9, 0)))), rw.Level(size=(9, 9), objects=(rect(1, 1, 5, 5),))):
        rw.export_level(made, file := tmp_path / "a.game.json")
        assert rw.load_level(file) == made
    released = rw.load_level(ROOT / "tests/core/samples/version-1.game.json")
    assert (released.name, len(released.objects), released.unknown) == ("First wrap", 9, None)


def test_the_fingerprint_changes_with_the_play_alone():
    def of(width=5, **fields):
        return fingerprint(level(rect(1, 1, width, 5, "wall"), **fields))

    assert of() == of(name="Other", properties={"hint": "Go"})
    assert len({of(), of(5.01), of(speed=100), of(anchor=(50, 50))}) == 4
