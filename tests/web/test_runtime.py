"""The translated rules give Python's states, tick for tick."""

import cmath
import json
import random
from collections import Counter
from pathlib import Path

import msgspec
import pytest

import ropewright as rw
from conformance.cases import load, read_cases, state_hash
from ropewright._formats.exports.game_file import COMPILED_VERSION, fingerprint
from ropewright._model.assets import Assets
from ropewright._model.level import with_assets
from support.blades import busy_scene, roaming_run
from support.cargo import random_deliveries
from support.clutter import clutter
from support.crates import random_yard
from support.drawing import drawn_project
from support.floors import random_conveying
from support.javascript import ENGINES, traces, with_runtime
from support.levels import game_data, level, path, polygon, rect, spin, switch
from support.markers import random_roaming
from support.mixtures import random_mixture
from support.scenes import SHAPES
from support.sockets import random_plugging
from support.teleporters import random_teleporting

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
    """Check that both engines give the same states, and return those."""
    theirs = traces([(game_data(played), steps) for played, steps in games], engine)
    for number, (game, trace) in enumerate(zip(games, theirs, strict=True)):
        for ours, state in zip(python_trace(*game), trace, strict=True):
            assert state == ours, f"game {number}"
    return [state for trace in theirs for state in trace]


@engines
def test_the_conformance_cases(engine):
    cases = read_cases()
    games = [(game_data(load(case)[0]), case["run"]["inputs"]) for case in cases]
    played = traces(games, engine)
    hashes = [" ".join(map(state_hash, trace)) for trace in played]
    assert [case["name"] for case, found in zip(cases, hashes, strict=True) if found != case["hashes"]] == []


@engines
def test_the_bundled_runs(engine):
    games = [
        (rw.load_level(file), json.loads(Path(str(file).replace(".rope.", ".run.")).read_text())["inputs"])
        for file in sorted((ROOT / "levels").rglob("*.rope.json"))
        if file.parent.name != "prefabs"
    ]
    assert sum(state["status"] == "won" for state in assert_same_states(games, engine)) == len(games) >= 30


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
            return made, wandering(dice, spot)


def wandering(dice, spot):
    steps = []
    for _ in range(14):
        held = dice.choice(({"to": spot()}, {"move": (dice.uniform(-1, 1), dice.randint(-1, 1))}, {}))
        steps += [
            held | {"ticks": dice.randint(1, 25)},
            *dice.choice(([], [], [], ["retry"], ["snapshot"], ["restore"])),
        ]
    return steps


@pytest.mark.parametrize(("engine", "first"), [("node", 0), ("jsc", 60)])
def test_seeded_random_levels(engine, first):
    states = assert_same_states([random_game(seed) for seed in range(first, first + 60)], engine)
    assert len({state["cause"] for state in states}) >= 6
    assert any(state["checkpoint"] for state in states)
    assert max(len(state["rope"]) for state in states) > 4


def mechanical_game(seed):
    """A small room full of wired, spinning and watchful things, with the rope among them."""
    dice = random.Random(seed)
    corner, pick = dice.choice((0, 0, 249_000, -249_500)), dice.choice

    def spot():
        return tuple(corner + pick((dice.randint(1, 19) * 10, round(dice.uniform(5, 195), 2))) for _ in "xy")

    def place():
        return dict(zip("xy", spot(), strict=True))

    def when(chance=0.4):
        terms = [pick(("", "", "not ", "all ")) + pick("ab") for _ in range(pick((1, 1, 2)))]
        return terms if dice.random() < chance else []

    def moves():
        stops = [(dice.randint(-70, 70), dice.randint(-70, 70)) for _ in range(dice.randint(1, 3))]
        manner = {"pause": pick((0, 0.1)), "ease": pick((False, True)), "smooth": pick((False, False, True))}
        manner |= {"mode": pick(("pingpong", "loop", "gate")), "phase": pick((0, 0.3)), "when": when(0.6)}
        pivot = pick(((0, 0), (dice.uniform(-25, 25), dice.uniform(-25, 25))))
        turning = spin(pick((1, -1)) * pick((45, 111.1, 300, 2500)), *pivot, when=when())
        motion = path(*stops, speed=pick((40, 150, 900)), **manner)
        return pick(
            ({}, {}, {"spin": turning}, {"spin": turning}, {"motion": motion}, {"motion": motion, "spin": turning})
        )

    def solid():
        (x, y), rules = spot(), {"signal": pick(("", "", "a", "b")), "order": pick((None, None, 0, 1, 2))}
        rules |= {"open_when": when(), "deadly": dice.random() < 0.05, "cuts_rope": dice.random() < 0.05}
        return polygon(*((x + 10 * u, y + 10 * v) for u, v in pick(SHAPES)), **rules, **moves())

    def enemy(name):
        common, sight = {"id": name, "when": when(0.7), **place()}, {"needs_sight": pick((False, True))}
        fan = {"aim": pick((None, dice.uniform(-400, 400))), "shots": pick((1, 2, 5)), "spread": pick((0, 50, 360))}
        chase = {"zone": 150, "speed": pick((30, 90)), "guard": pick((False, True)), "through_walls": False}
        turret = rw.Turret(range=pick((None, 120)), period=0.3, bullet_radius=1, **fan, **sight, **common)
        return pick((rw.Orb(radius=4, **moves(), **common), rw.Chaser(radius=5, **chase, **sight, **common), turret))

    while True:
        things = [solid() for _ in range(dice.randint(3, 7))] + [enemy(f"enemy{n}") for n in range(dice.randint(0, 3))]
        for mode in "latch", "toggle", "hold", "hold":
            things.append(switch(*spot(), pick("ab"), mode=mode, radius=25, seconds=pick((0, 0.2))))
        things.append(rw.Pickup(id="key", radius=30, signal=pick("ab"), required=pick((False, True)), **place()))
        things += [rw.Checkpoint(id="flag", radius=30, **place()), rw.Goal(id="goal", when=when(), **place())]
        settings = {"radius": pick((0, 2, 6)), "speed": pick((None, 300, 900)), "start": spot(), "anchor": spot()}
        settings |= {"length": pick((None, None, 300)), "can_cross": pick((False, True))}
        made = level(*things, origin=(corner, corner), size=(200, 200), **settings)
        if all(problem.severity != "error" for problem in rw.check_level(made)):
            return made, wandering(dice, spot)


@pytest.mark.parametrize(("engine", "first"), [("node", 0), ("jsc", 80)])
def test_seeded_random_levels_with_every_mechanic(engine, first):
    states = assert_same_states([mechanical_game(seed) for seed in range(first, first + 80)], engine)
    assert {state["cause"] for state in states} >= {"bullet", "chaser", "crossed", "crushed", "pinched"}
    assert all(any(state[key] for state in states) for key in ("signals", "open", "out_of_order", "checkpoint"))


def tangled_game(seed):
    """The player goes round and round among posts, since one who wanders seldom meets an uncrossable rope."""
    dice = random.Random(seed)
    corner = dice.choice((0, 249_000, -249_500))

    def spot(angle, least, most):
        place = cmath.rect(dice.uniform(least, most), angle) + (corner + 150) * (1 + 1j)
        return round(place.real, 2), round(place.imag, 2)

    while True:
        manners = {}, {}, {"spin": spin(dice.choice((-90, 200)))}, {"motion": path((25, 10), speed=40)}
        posts = [rect(*spot(dice.uniform(0, 7), 0, 50), 20, 12, **dice.choice(manners)) for _ in range(3)]
        settings = {"radius": dice.choice((0, 5)), "speed": dice.choice((None, 900)), "can_cross": False}
        settings |= {"anchor": spot(0, 60, 120), "start": spot(0.5, 60, 140)}
        made = level(*posts, origin=(corner, corner), size=(300, 300), **settings)
        if all(problem.severity != "error" for problem in rw.check_level(made)):
            return made, [{"to": spot(angle, 60, 140), "ticks": 8} for angle in range(1, 12)]


@pytest.mark.parametrize(("engine", "first"), [("node", 0), ("jsc", 20)])
def test_seeded_random_tangles(engine, first):
    states = assert_same_states([tangled_game(seed) for seed in range(first, first + 20)], engine)
    stops = Counter(len(state["blocked"]) for state in states)
    assert min(stops[1], stops[2]) > 20  # at the anchor, and at a stretch


def drawn_game(seed):
    """Hollow and carved solids with rules, some of them in turned and nested prefabs, with the rope among them."""
    dice = random.Random(seed)
    corner, pick = dice.choice((0, 249_000, -249_500)), dice.choice

    def spot(shift=corner, side=200):
        return tuple(shift + round(dice.uniform(0, side), 2) for _ in "xy")

    def things(shift, side, signal):
        def line():
            return {"points": [spot(shift, side) for _ in range(3)], "smooth": pick((False, True))}

        def rules():
            wired = {"signal": signal}, {"open_when": [signal]}, {"open_when": [f"not {signal}"]}
            return pick((*wired, {"must_touch": True}, {"order": dice.randint(0, 2)}, {"deadly": dice.random() < 0.3}))

        moves = pick(({}, {}, {"spin": spin(pick((-60, 150)), 5, 5)}, {"motion": path((30, 20), speed=50)}))
        return (
            rect(*spot(shift, side / 2), side / 3, side / 3, "rock", **rules()),
            rw.Wall(id="ring", closed=True, thickness=3, **line(), **rules(), **moves),
            rw.Corridor(id="way", width=side / 8, **line()),
            switch(*spot(shift, side), signal, "button", mode=pick(("toggle", "hold")), radius=side / 5),
        )

    def instance(name, prefab, at):
        turn = {"angle": pick((0, 90, 33.3)), "flip": pick((False, True)), "phase": pick((0, 0.4))}
        return rw.Instance(id=name, prefab=prefab, x=at[0], y=at[1], **turn)

    while True:
        inner = rw.Level(size=(60, 60), objects=things(0, 60, ".own"))
        outer = rw.Level(size=(60, 60), objects=(instance("in", "inner", spot(0, 20)),))
        placed = instance("a", "inner", spot()), instance("b", "outer", spot())
        settings = {"radius": pick((0, 3)), "speed": pick((None, 400)), "start": spot(), "anchor": spot()}
        made = level(*placed, *things(corner, 200, "red"), origin=(corner, corner), size=(200, 200), **settings)
        made = with_assets(made, Assets(prefabs={"inner": inner, "outer": outer}))
        if all(problem.severity != "error" for problem in rw.check_level(made)):
            return made, wandering(dice, spot)


@pytest.mark.parametrize(("engine", "first"), [("node", 0), ("jsc", 20)])
def test_seeded_random_levels_with_walls_corridors_and_instances(engine, first):
    states = assert_same_states([drawn_game(seed) for seed in range(first, first + 20)], engine)
    in_pieces = {name.partition("#")[0] for state in states for name in state["solids"] if "#" in name}
    assert in_pieces >= {"rock", "ring", "a/rock", "b/in/ring"}
    assert all(any(in_pieces.intersection(state[key]) for state in states) for key in ("open", "touched"))
    assert any(signal.startswith(".b/in/") for state in states for signal in state["signals"])


def test_it_tells_the_solid_of_each_piece_and_the_entities_with_their_values(tmp_path):
    rw.export_level(drawn_project(tmp_path), file := tmp_path / "one.game.json")
    script = "const game = new Game(data); emit(Object.keys(game.state.solids).map((id) => [id, game.solidOf(id)]));"
    solids, entities = with_runtime(script + "emit(game.entities);", data=json.loads(file.read_text()))
    wholes = {"rock": "rock", "rock#2": "rock", "ring": "ring", "ring#2": "ring", "blob": "blob"}
    assert dict(solids) == wholes | {"gate/door": "gate/door"}
    values = {"power": 40, "lit": True, "tint": "warm", "note": "mine"}
    looks = {"centre": [700, 60], "radius": 12, "color": "#ffcc00", "sprite": ""}
    assert entities == [{"id": "light", "name": "", "kind": "lamp", "values": values, **looks}]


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


def test_a_game_file_of_the_first_rules_plays_as_its_level_does():
    file = ROOT / "tests/core/samples/compiled-1-every-kind.game.json"
    released = json.loads(file.read_text())
    steps = [{"to": (200, 220), "ticks": 50}, {"to": (280, 200), "ticks": 30}, "retry", {"to": (500, 150), "ticks": 70}]
    (states,) = traces([(released, steps)])
    assert (released["compiled"]["rules"], states[-1]["status"], states[-1]["checkpoint"]) == (1, "won", "flag")
    assert states == python_trace(rw.load_level(file), steps)


def test_what_cannot_be_played_is_refused_with_the_cause():
    good, other = game_data(level()), game_data(level(rect(1, 1, 5, 5)))
    script = """
    for (const attempt of [
      () => new Game(JSON.stringify(good)), () => new Game(old), () => new Game(broken),
      () => new Game({ ...good, compiled: { rules: newer } }),
      () => new Game(good).step({ to: [1, 2], move: [1, 0] }), () => new Game(good).step({ to: [NaN, 0] }),
      () => new Game(good).step({ move: { x: 1, y: 0 } }), () => new Game(good).restore(new Game(other).snapshot()),
      () => new Game(good).restore(new Game(good).snapshot()),
    ]) try { attempt(); emit("") } catch (error) { emit(error.message) }
    """
    old = json.loads((ROOT / "tests/core/samples/version-1.game.json").read_text())
    broken = game_data(rw.Level(size=(9, 9)))
    messages = with_runtime(script, good=good, other=other, old=old, broken=broken, newer=COMPILED_VERSION + 1)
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


def test_it_tells_aims_time_left_senders_and_poses():
    timer, gun = switch(100, 100, "red", "timer", mode="hold", seconds=1), rw.Turret(id="gun", x=500, y=500, aim=-90)
    bar = rect(700, 700, 50, 10, "bar", spin=spin(-60), motion=path((100, 0)))
    script = """
    const game = new Game(data), look = () => [game.sprites.map((each) => [each.facing, each.timeLeft]), game.sending];
    emit(look()); for (let tick = 0; tick < 31; tick++) game.step({ to: [100, 300] }); emit(look()); emit(game.poses);
    """
    assert with_runtime(script, data=game_data(level(timer, gun, bar))) == [
        [[[None, None], [270, None]], []],
        [[[None, 0.5], [270, None]], ["timer"]],
        {"bar": {"offset": [31, 0], "angle": pytest.approx(329)}},
    ]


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


@engines
def test_cargo_through_retries_and_snapshots(engine):
    games = [
        (made, [*steps[:6], "snapshot", *steps[6:12], "retry", *steps[12:16], "restore", *steps[16:]])
        for made, steps in (random_deliveries(seed, has_solids=seed % 2) for seed in range(100, 116))
    ]
    states = assert_same_states(games, engine)
    assert len({(state["carrying"], *state["delivered"]) for state in states}) > len(games)


@engines
def test_sockets_and_time_limits_through_retries_and_snapshots(engine):
    games = [
        (made, [*steps[:3], "snapshot", *steps[3:6], "retry", steps[6], "restore", steps[7]])
        for made, steps in map(random_plugging, range(100, 120))
    ]
    states = assert_same_states(games, engine)
    assert len({state["rope_limit"] for state in states}) > 5
    assert any((state["cause"], state["by"]) == ("time", None) for state in states)


@engines
def test_crates_through_retries_and_snapshots(engine):
    games = [
        (made, [*steps[:3], "snapshot", *steps[3:6], "retry", steps[6], "restore", *steps[7:]])
        for made, steps in (random_yard(seed, speeds=[None, 240, 900]) for seed in range(300, 320))
    ]
    states = assert_same_states(games, engine)
    assert len({repr(state["solids"]["c0"]) for state in states}) > 2 * len(games)


@engines
def test_teleporters_through_retries_and_snapshots(engine):
    games = [
        (made, [*steps[:3], "snapshot", *steps[3:6], "retry", steps[6], "restore", steps[7]])
        for made, steps in map(random_teleporting, range(100, 125))
    ]
    anchors = {tuple(state["rope"][0]) for state in assert_same_states(games, engine) if state["rope"]}
    assert len(anchors) > len(games)


@engines
def test_markers_with_areas_paths_and_spins_through_retries_and_snapshots(engine):
    games = []
    for made, run in (random_roaming(random.Random(seed)) for seed in range(20)):
        steps = [{"to": held.to, "ticks": held.ticks} for held in run]
        games.append((made, [*steps[:4], "snapshot", *steps[4:8], "retry", *steps[8:10], "restore", *steps[10:]]))
    states = assert_same_states(games, engine)
    assert all(any(state[key] for state in states) for key in ("areas", "markers", "checkpoint", "signals"))


@engines
def test_floors_through_retries_and_snapshots(engine):
    games = [
        (made, [*steps[:3], "snapshot", *steps[3:6], "retry", steps[6], "restore", steps[7]])
        for made, steps in map(random_conveying, range(15))
    ]
    assert len({tuple(state["player"]) for state in assert_same_states(games, engine)}) > 20 * len(games)


@engines
def test_seeded_random_levels_with_blades(engine):
    games = [
        (busy_scene(dice), [{"to": held.to, "ticks": held.ticks} for held in roaming_run(dice)])
        for dice in map(random.Random, range(30))
    ]
    assert sum(state["cause"] == "cut" for state in assert_same_states(games, engine)) >= 5


@engines
def test_all_the_rules_at_once_through_retries_and_snapshots(engine):
    mixtures = [random_mixture(seed, pace=(1, 7, 40)[seed % 3]) for seed in range(24)]
    games = [
        (made, [*steps[:3], "snapshot", *steps[3:6], "retry", steps[6], "restore", steps[7]])
        for made, steps in mixtures
    ]
    states = assert_same_states(games, engine)
    assert all(any(state[key] for state in states) for key in ("carrying", "delivered", "rope_limit", "cause"))
