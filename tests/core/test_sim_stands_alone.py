"""The rules need nothing but compiled data and the standard library."""

import pickle
import subprocess
import sys
from pathlib import Path

import ropewright as rw
from conformance.cases import load, read_cases, state_hash
from ropewright._game.compiler import SYSTEM_TYPES, Compiler
from ropewright._sim.simulation import compile_input

PACKAGE = Path(rw.__file__).parent
PLAYER = """
import pickle, sys, types
sys.modules["ropewright"] = package = types.ModuleType("ropewright")
package.__path__ = [sys.argv[1]]
from ropewright._sim.simulation import Simulation
from ropewright._sim.world import World
systems, games = pickle.load(sys.stdin.buffer)
states = []
for level, inputs in games:
    simulation = Simulation(World(level, systems))
    for to, direction in inputs:
        simulation.step(to, direction)
    states.append(simulation.describe(False))
assert all(name.startswith("ropewright._sim") for name in sys.modules if name.startswith("ropewright."))
pickle.dump(states, sys.stdout.buffer)
"""


def test_the_rules_play_compiled_levels_with_no_package_installed():
    cases = read_cases()[::4]
    games = [
        (Compiler().level(level), [compile_input(held.to, held.move) for held in run for _ in range(held.ticks)])
        for level, run in map(load, cases)
    ]
    command, given = [sys.executable, "-I", "-S", "-c", PLAYER, PACKAGE], pickle.dumps((SYSTEM_TYPES, games))
    states = pickle.loads(subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout)
    assert [state_hash(state) for state in states] == [case["hashes"].split()[-1] for case in cases]
