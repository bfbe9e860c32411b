"""Running JavaScript in node, or in `jsc`, which is Safari's engine."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent

from ropewright._web.linker import link
from ropewright._web.rules import RUNTIME
from support.programs import require_program

ENGINES = ("node", "jsc")
_PRINT = "const emit = (value) => (globalThis.print ?? console.log)(JSON.stringify(value));\n"
# A step is an input of a run, or the name of a method. "restore" goes to the last "snapshot".
_PLAYER = """
for (const [level, steps] of games) {
  const game = new Game(level), states = [game.state];
  let snapshot = game.snapshot();
  for (const step of steps) {
    if (step === "snapshot") snapshot = game.snapshot();
    else if (typeof step === "string") game[step](snapshot), states.push(game.state);
    else for (let n = step.ticks ?? 1; n && game.status === "playing"; n--) game.step(step), states.push(game.state);
  }
  emit(states);
}
"""


def run_script(script, engine="node", **values):
    """What it gives to `emit`. The values are its constants."""
    program = require_program(engine)
    constants = "".join(
        f"const {name} = JSON.parse({json.dumps(json.dumps(each))});\n" for name, each in values.items()
    )
    with TemporaryDirectory() as folder:
        (file := Path(folder, "script.js")).write_text(_PRINT + constants + script, "utf-8")
        done = subprocess.run([program, file], capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, (done.stderr or done.stdout)[-2000:]
    return [json.loads(line) for line in done.stdout.split("\n") if line]


def with_runtime(script, engine="node", **values):
    """Run a script that may use `Game`, and return what it emits."""
    return run_script(f"const {{ Game }} = {link(RUNTIME / 'ropewright.js')};\n{script}", engine, **values)


def run_module(text, engine="node", **values):
    """Run the text as if it were a module in runtime/, and return what it emits.

    It may import any name of `_sim`, `_scene` or `_play` from "./rules.js", and any script of ours, such as
    "./ropewright.js" or "../page/main.js". Each import stands on a line of its own.
    """
    return run_script(link(RUNTIME / "test.js", dedent(text)), engine, **values)


def call_translated(name, calls, engine="node"):
    """Return what the translated function of that name gives for each list of arguments, as JSON has it."""
    text = f'import {{ {name} }} from "./rules.js";\nfor (const given of calls) emit({name}(...given) ?? null);'
    return run_module(text, engine, calls=calls)


def traces(games, engine="node"):
    """Return every state of each pair of game JSON and steps."""
    return with_runtime(_PLAYER, engine, games=games)
