"""Python and JavaScript give equal primitives, from a stage that has travelled as the page's data does."""

import json
import random
from pathlib import Path

import pytest

import ropewright as rw
from ropewright._drawing.game import draw_below, draw_in_front, stage_of
from ropewright._drawing.look import Look
from ropewright._game.compiler import Compiler
from ropewright._model.style import Style
from ropewright._resolve.resolution import resolve
from ropewright._scene.primitives import Bitmap, GlyphPart
from ropewright._scene.scene import Scene
from ropewright._sim.simulation import Simulation, compile_input
from ropewright._web.page_records import Images, RecordWriter, SharedValues
from support.blades import busy_scene, roaming_run
from support.cargo import random_deliveries
from support.crates import showroom
from support.javascript import ENGINES, run_module
from support.levels import game_data
from support.markers import showcase
from support.mechanics import every_mechanic
from support.sockets import charging_tour

LEVELS = Path(__file__).parents[2] / "levels"
RUNS = sorted(LEVELS.rglob("*.run.json"))
GAMES = sorted({run.parent for run in RUNS})
# It draws each game at the same ticks and in the same ways as `frames` does.
SCRIPT = """
import { decode } from "./records.js";
import { Game } from "./ropewright.js";
import { RECORDS, Scene } from "./rules.js";
const names = new Map(Object.entries(RECORDS).map(([name, record]) => [record, name]));
const plain = (value) => {
  if (!Array.isArray(value)) return value;
  const items = Array.from(value, plain);
  return names.has(value.constructor) ? { [names.get(value.constructor)]: items } : items;
};
for (const { level, drawing, shared, inputs, spacing } of games) {
  const game = new Game(level), simulation = game._simulation;
  const solids = level.objects.filter((each) => each.compiled?.SolidData).map((each) => each.compiled.SolidData);
  const references = { shared: (place) => decode(shared[place], references), outline: (place) => solids[place][2] };
  const [stage, ...still] = decode(drawing, references);
  const scene = new Scene(stage, simulation), frames = [plain(still)];
  inputs.forEach((input, place) => {
    game.step(input);
    scene.update();
    if (place % spacing && place < inputs.length - 1) return;
    const [x, y] = simulation.state.player;
    for (const [view, zoom] of [[simulation.world.area, 0.4], [[x - 15000, y - 9000, x + 15000, y + 9000], 1.75]]) {
      const aids = scene.steering_aids(true, [x + 500, y]);
      const layers = [scene.ground(view, zoom), scene.bodies(view), scene.action(view, zoom)];
      frames.push(plain([...layers, aids, scene.rope_colour]));
    }
  });
  emit(frames);
}
"""


def plain(value, image_name):
    if isinstance(value, GlyphPart | Bitmap) and value.image:
        value = value._replace(image=image_name(value.image))
    if not isinstance(value, list | tuple):
        return value
    items = [plain(item, image_name) for item in value]
    return {type(value).__name__: items} if hasattr(value, "_fields") else items


def frames(scene, simulation, inputs, spacing):
    for place, given in enumerate(inputs):
        simulation.step(*compile_input(given["to"], given["move"]))
        scene.update()
        if place % spacing == 0 or place == len(inputs) - 1:
            x, y = simulation.state.player
            for view, zoom in (simulation.world.area, 0.4), ((x - 15000, y - 9000, x + 15000, y + 9000), 1.75):
                aids = scene.steering_aids(True, (x + 500, y))
                yield [scene.ground(view, zoom), scene.bodies(view), scene.action(view, zoom), aids, scene.rope_colour]


def played(level, run, spacing):
    """Return what the script needs of a game, and what Python draws of it."""
    revision, compiler, shared = resolve(level).revision, Compiler(), SharedValues(Images())
    look, things = Look.of(revision, revision.assets), revision.level.objects
    stage, *still = drawing = stage_of(revision, look), draw_below(things, look), draw_in_front(things, look)
    written = RecordWriter(shared, look, compiler.level(level).solids).write(drawing)
    inputs = [{"to": held.to, "move": held.move} for held in run for _ in range(held.ticks)]
    simulation = Simulation(compiler.world(level))
    drawn = [still, *frames(Scene(stage, simulation), simulation, inputs, spacing)]
    given = {"level": game_data(level), "drawing": written, "shared": shared.values}
    expected = plain(drawn, lambda path: str(shared.images.place_of(look.image(path))))
    return given | {"inputs": inputs, "spacing": spacing}, expected


def assert_alike(games, engine):
    found = run_module(SCRIPT, engine, games=[given for given, _ in games.values()])
    for (name, (_, expected)), drawn in zip(games.items(), found, strict=True):
        for place, (theirs, ours) in enumerate(zip(drawn, expected, strict=True)):
            assert theirs == ours, f"{name}, frame {place}"


@pytest.fixture(scope="module", params=GAMES, ids=lambda folder: folder.name)
def bundled(request):
    runs = [run for run in RUNS if run.parent == request.param]
    return {
        run.name: played(rw.load_level(str(run).replace(".run.", ".rope.")), rw.load_run(run), spacing=47)
        for run in runs
    }


@pytest.mark.parametrize("engine", ENGINES)
def test_every_bundled_run_looks_the_same(bundled, engine):
    assert_alike(bundled, engine)


@pytest.fixture(scope="module")
def mechanics():
    """A tour of the switches and pillars, a loop that the rope stops, and wanderings, some of which end in a loss."""
    ways = {
        "tour": [
            (200, 60),
            (280, 60),
            (360, 60),
            (200, 240),
            (60, 300),
            (240, 330),
            (330, 250),
            (480, 250),
            (530, 248),
        ],
        "loop": [(200, 170), (200, 240), (120, 240), (120, 190), (180, 100)],
        "into the trap": [(200, 60), (280, 60), (380, 250), (530, 248)],
        "wrong way round": [(330, 250), (280, 330), (220, 260), (200, 160), (340, 370)],
    }
    for seed in range(3):
        dice = random.Random(seed)
        ways[f"seed {seed}"] = [(dice.randrange(420), dice.randrange(520)) for _ in range(8)]
    runs = {name: [rw.Input(to=point, ticks=60) for point in way] for name, way in ways.items()}
    return {name: played(every_mechanic(), run, spacing=13) for name, run in runs.items()}


@pytest.mark.parametrize("engine", ENGINES)
def test_every_mechanic_looks_the_same(mechanics, engine):
    assert_alike(mechanics, engine)
    drawn, danger = json.dumps([expected for _, expected in mechanics.values()]), Look(Style()).colours.danger
    blocked, lost, countdown = f'["", "{danger}88", 9.0', f'["{danger}44", "{danger}"', '", 3.0, [], ""]'
    assert [each in drawn for each in (blocked, lost, countdown)] == [True] * 3


@pytest.mark.parametrize("engine", ENGINES)
def test_crates_look_the_same(engine):
    assert_alike({"crates": played(*showroom(), spacing=25)}, engine)


@pytest.mark.parametrize("engine", ENGINES)
def test_sockets_and_the_last_seconds_look_the_same(engine):
    tour = played(*charging_tour(), spacing=11)
    assert_alike({"tour": tour}, engine)
    assert all(f'"TextLine": ["{seconds}"' in json.dumps(tour[1]) for seconds in (5, 4))


@pytest.mark.parametrize("engine", ENGINES)
def test_areas_and_markers_that_move_look_the_same(engine):
    assert_alike({"showcase": played(*showcase(), spacing=19)}, engine)


@pytest.mark.parametrize("engine", ENGINES)
def test_cargo_looks_the_same_as_it_is_carried_and_delivered(engine):
    made, steps = random_deliveries(3)
    assert_alike({"deliveries": played(made, [rw.Input(**step) for step in steps], spacing=5)}, engine)


@pytest.mark.parametrize("engine", ENGINES)
def test_blades_and_their_cuts_look_the_same(engine):
    dice = [random.Random(seed) for seed in range(8)]
    games = {seed: played(busy_scene(each), roaming_run(each), spacing=29) for seed, each in enumerate(dice)}
    assert "M-1 -1L1 1M-1 1L1 -1" in json.dumps([drawn for _, drawn in games.values()])
    assert_alike(games, engine)
