"""The rules need nothing but compiled data and the standard library, and keep to a subset that is easy to translate."""

import ast
import builtins
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import ropewright as rw
from conformance.cases import load, read_cases, state_hash
from ropewright._game.compiler import SYSTEM_TYPES, Compiler, compile_input

PACKAGE = Path(rw.__file__).parent
STATEMENTS = """Module ImportFrom ClassDef FunctionDef Return Assign AugAssign AnnAssign Delete Expr If For While Break
    Continue Pass Assert Raise Try ExceptHandler"""
EXPRESSIONS = """BoolOp BinOp UnaryOp Compare IfExp NamedExpr Lambda Call Attribute Subscript Slice Starred Name
    Constant Tuple List Set Dict ListComp SetComp DictComp GeneratorExp"""
BUILTINS = """abs all any bool dict divmod enumerate filter float frozenset int isinstance len list max min next object
    property range reversed round set sorted str sum super tuple type zip Exception NotImplementedError"""
LIBRARY = "bisect.bisect_right itertools.pairwise math.atan2 math.degrees math.gcd math.isqrt"
KEYWORDS = "key default reverse strict bound"


def outside_the_subset(source):
    """The line and the name of each construct that is not allowed."""
    for node in ast.walk(ast.parse(source)):
        kind, names = type(node).__name__, []
        if isinstance(node, ast.stmt | ast.expr) and kind not in f"{STATEMENTS} {EXPRESSIONS}".split():
            names = [kind]
        elif isinstance(node, ast.ImportFrom) and not node.module.startswith(("ropewright._sim", "typing", "coll")):
            names = [name for each in node.names if (name := f"{node.module}.{each.name}") not in LIBRARY.split()]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            names = [node.id] * (hasattr(builtins, node.id) and node.id not in BUILTINS.split())
        elif isinstance(node, ast.keyword) and node.arg not in KEYWORDS.split():
            names = [f"{node.arg}="]
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            names = [name for each in node.decorator_list if (name := ast.unparse(each)) != "property"]
            names += [node.name] * (node.name.startswith("__") and node.name != "__init__")
        yield from ((node.lineno, name) for name in names)


def test_the_rules_keep_to_the_subset():
    files = sorted((PACKAGE / "_sim").rglob("*.py"))
    assert len(files) > 20
    assert [(file.name, *fault) for file in files for fault in outside_the_subset(file.read_text())] == []


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("def f():\n yield", "Yield"),
        ("import math", "Import"),
        ("from fractions import Fraction", "fractions.Fraction"),
        ("x = getattr(a, b)", "getattr"),
        ("f(width=1)", "width="),
        ("@cache\ndef f(): pass", "cache"),
        ("def __eq__(): pass", "__eq__"),
    ],
)
def test_what_is_outside_the_subset_is_named(source, name):
    assert [found for _, found in outside_the_subset(source)] == [name]


PLAYER = """
import pickle, sys, types
sys.modules["ropewright"] = package = types.ModuleType("ropewright")
package.__path__ = [sys.argv[1]]
from ropewright._sim.bullets import Ballistics
from ropewright._sim.simulation import Simulation
from ropewright._sim.world import World
systems, games = pickle.load(sys.stdin.buffer)
states = []
for level, inputs in games:
    simulation = Simulation(World(level, systems, Ballistics()))
    for to, direction in inputs:
        simulation.step(to, direction)
    states.append(simulation.describe(False))
assert all(name.startswith("ropewright._sim") for name in sys.modules if name.startswith("ropewright."))
pickle.dump(states, sys.stdout.buffer)
"""


def test_the_rules_play_compiled_levels_with_no_package_installed():
    cases = read_cases()[::4]
    games = [
        (Compiler().level(level), [compile_input(held) for held in run for _ in range(held.ticks)])
        for level, run in map(load, cases)
    ]
    command, given = [sys.executable, "-I", "-S", "-c", PLAYER, PACKAGE], pickle.dumps((SYSTEM_TYPES, games))
    states = pickle.loads(subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout)
    assert [state_hash(state) for state in states] == [case["hashes"].split()[-1] for case in cases]
