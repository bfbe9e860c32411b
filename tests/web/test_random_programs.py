"""Seeded random programs must give in JavaScript what they give in Python.

For a longer search, run this file with the first and the last seed: `python tests/web/test_random_programs.py 0 50000`.
"""

import sys
import warnings
from functools import cache

import pytest

from support.javascript import ENGINES
from support.random_programs import PRELUDE, random_program
from support.translated import PYTHON_ERRORS, SHOW, is_same, run_translated, shown

SEEDS = range(500)
DRIVER = """
for (const program of programs) {
  let result = "raises";
  try { result = show(program()) } catch (error) { if (error instanceof SyntaxError) throw error }
  emit([result, show(log())]);
}
"""


@cache
def programs_and_results(seeds):
    """Return the source of each program, and what it returns and logs in Python."""
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        sources, results = [random_program(seed) for seed in seeds], []
        exec("\n".join([PRELUDE, *sources]), names := {})
    for seed in seeds:
        try:
            result = shown(names[f"program_{seed}"]())
        except PYTHON_ERRORS:
            result = "raises"
        results.append([result, shown(names["LOG"])])
    return sources, results


def differences(seeds, engine="node", fault=None):
    sources, expected = programs_and_results(seeds)
    listed = f"programs = [{', '.join(f'program_{seed}' for seed in seeds)}]"
    found = run_translated("\n".join([PRELUDE, *sources, listed]), SHOW + DRIVER, engine, fault)
    return [row for row in zip(sources, expected, found, strict=True) if not is_same(row[1], row[2])]


@pytest.mark.parametrize("engine", ENGINES)
def test_random_programs_give_what_python_gives(engine):
    assert differences(SEEDS, engine)[:1] == []


def test_many_programs_run_to_their_end_and_many_raise():
    raised = sum(result == "raises" for result, _ in programs_and_results(SEEDS)[1])
    assert 0.2 < raised / len(SEEDS) < 0.7


FAULTS = {
    "an index out of range": ("if (!(place >= 0 && place < length))", "if (false)"),
    "unpacking too many": ("all.length !== count", "all.length < count"),
    "a variable without a value": ("if (value === undefined) throw new ReferenceError", "if (false) throw new Error"),
    "truncating division": ("Math.floor(a / b)", "Math.trunc(a / b)"),
    "a negative slice": ("index < 0 ? index + sequence.length : index", "index"),
    "a string by UTF-16 unit": ("return [...text];", 'return text.split("");'),
    "+= makes a new list": ("if (!Array.isArray(a)) return add(a, b);", "a = Array.isArray(a) ? [...a] : a;$&"),
    "a range includes its end": ("value >= end", "value > end"),
    "an eager iterator": ("function iter(items) {", "$& items = [...items];"),
    "True is another key than 1": (
        'if (typeof key === "boolean") return Number(key);',
        "if (key === !!key) return key;",
    ),
    "a method loses its object": ("value.bind(owner)", "value"),
    "a tie rounds up": ("nearest % 2 !== 0", "false"),
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_planted_fault_is_caught(fault):
    assert differences(SEEDS, fault=fault)


if __name__ == "__main__":
    for first in range(int(sys.argv[1]), int(sys.argv[2]), 500):
        for row in differences(range(first, first + 500)):
            print(*row, sep="\n", end="\n\n", flush=True)
        programs_and_results.cache_clear()
