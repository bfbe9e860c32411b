"""Python and JavaScript steer alike: the same events give the same inputs, camera, retries and rewinds."""

import json
import random

import pytest

from ropewright._game.editable import EditableGame
from ropewright._play.clock import Clock
from ropewright._play.devices import Keys, stick_tilt
from ropewright._play.history import History
from ropewright._play.steering import Steering
from ropewright._sim.geometry.lattice import to_pixels
from ropewright._sim.simulation import compile_input
from support.feel import BEHIND_WALL, HOPELESS, LARGE_MAZE
from support.javascript import ENGINES, run_module
from support.levels import game_data, level

LEVELS = BEHIND_WALL, HOPELESS, LARGE_MAZE, level(anchor=(50, 50), length=900, speed=777, size=(5000, 3000))
# `python_trace` does the same, line for line.
SCRIPT = """
import { Game } from "./ropewright.js";
import { Clock, compile_input, History, Keys, Steering, stick_tilt, to_pixels } from "./rules.js";
for (const [data, events] of streams) {
  const simulation = new Game(data)._simulation, steering = new Steering(simulation, new Keys());
  const [history, clock, trace, { camera, mouse }] = [new History(), new Clock(), [], steering];
  for (const [name, ...given] of events) {
    let moment = null;
    if (name === "frame") {
      for (let due = clock.ticks_due(given[0]); due; due--) {
        const input = steering.take_input(stick_tilt(given[1]));
        if (input && !simulation.state.ending) {
          simulation.step(...compile_input(input.to, input.move));
          history.record(simulation.state, () => simulation.snapshot(), 1);
        }
        steering.move_view();
        trace.push([input, camera.view, mouse.wants_lock, simulation.state.tick]);
      }
    } else if (name === "point") {
      const [x, y] = camera.to_stage(to_pixels(simulation.state.player));
      mouse[given[0]]([x + given[1][0], y + given[1][1]], given[2]);
    } else if (name === "jump") simulation.state.jump = [1, 1];
    else if (name === "retry") {
      moment = history.barrier = history.retry_moment(simulation.state, false);
      if (!moment) simulation.restart();
    } else if (name === "rewind") moment = history.step_back(simulation.state.tick, true);
    else if (name === "keys" || name === "mouse") steering[name][given[0]](...given.slice(1));
    else steering[name](...given);
    if (moment) simulation.restore(moment.snapshot);
  }
  emit(trace);
}
"""


def python_trace(played, events):
    simulation = EditableGame(played).simulation
    steering, history, clock, trace = Steering(simulation, Keys()), History(), Clock(), []
    camera, mouse = steering.camera, steering.mouse
    for name, *given in events:
        moment = None
        if name == "frame":
            for _ in range(clock.ticks_due(given[0])):
                held = steering.take_input(stick_tilt(given[1]))
                if held and not simulation.state.ending:
                    simulation.step(*compile_input(held.to, held.move))
                    history.record(simulation.state, simulation.snapshot, 1)
                steering.move_view()
                trace.append([held, camera.view, mouse.wants_lock, simulation.state.tick])
        elif name == "point":
            x, y = camera.to_stage(to_pixels(simulation.state.player))
            getattr(mouse, given[0])((x + given[1][0], y + given[1][1]), *given[2:])
        elif name == "jump":
            simulation.state.jump = 1, 1
        elif name == "retry":
            moment = history.barrier = history.retry_moment(simulation.state, False)
            if not moment:
                simulation.restart()
        elif name == "rewind":
            moment = history.step_back(simulation.state.tick, True)
        elif name in ("keys", "mouse"):
            getattr(getattr(steering, name), given[0])(*given[1:])
        else:
            getattr(steering, name)(*given)
        if moment:
            simulation.restore(moment.snapshot)
    return json.loads(json.dumps(trace))


def random_events(chance):
    """Return spells of one device each, with a frame after every event."""

    def pair(reach):
        return chance.uniform(-reach, reach), chance.uniform(-reach, reach)

    def resize():
        return ["resize", (chance.uniform(300, 1400), chance.uniform(200, 900)), chance.choice([1, 1.25, 3])]

    def key():
        name, way = chance.choice([("d", (1, 0)), ("right", (1, 0)), ("s", (0, 1)), ("w", (0, -1))])
        return (
            ["keys", "press", name, way, chance.random() < 0.2] if chance.random() < 0.7 else ["keys", "release", name]
        )

    spells = {
        "rest": lambda: ["point", "move_to", pair(1), False],
        "carry": lambda: ["point", "move_to", pair(40), True],
        "lock": lambda: ["mouse", "move_by", pair(30)],
        "finger": lambda: ["touch", chance.randrange(2), pair(60), chance.random() < 0.9],
        "keys": key,
        "stick": lambda: ["keys", "release_all"],
        "rewind": lambda: ["rewind"],
    }
    events = [resize()]
    for spell in chance.choices(list(spells), k=60):
        events.append(chance.choice([resize(), ["let_go"], ["retry"], ["jump"], ["keys", "release_all"]]))
        events.append(["point", "press", pair(9)] if spell in ("carry", "lock") else ["keys", "release", "w"])
        for _ in range(12):
            events += [spells[spell](), ["frame", chance.uniform(0, 0.05), pair(0.7) if spell == "stick" else (0, 0)]]
    return events


@pytest.mark.parametrize("engine", ENGINES)
def test_seeded_streams_of_events(engine):
    streams = [(played, random_events(random.Random(seed))) for seed, played in enumerate(LEVELS * 2)]
    theirs = run_module(SCRIPT, engine, streams=[(game_data(played), events) for played, events in streams])
    ours = [python_trace(*stream) for stream in streams]
    assert theirs == ours
    ticks = [tick for trace in ours for tick in trace]
    kinds = {(held and (bool(held[0]), bool(held[1])), wants_lock) for held, _, wants_lock, _ in ticks}
    assert kinds >= {(None, False), ((True, False), True), ((True, False), False), ((False, True), False)}
    assert len({tuple(view) for _, view, _, _ in ticks}) > 500
