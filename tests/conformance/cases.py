"""The conformance cases: a level, a run, and a hash of every tick's state. docs/rules.md gives the hash's form.

`python -m conformance.cases`, run in tests/, records the hashes again and names the cases that changed.
"""

import hashlib
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

import ropewright as rw

FILE = Path(__file__).with_name("cases.jsonl")


def _in_millionths(value):
    if isinstance(value, dict):
        return {key: _in_millionths(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_in_millionths(item) for item in value]
    return round(value * 1_000_000) if isinstance(value, int | float) else value


def state_hash(state):
    """Keys that are null or empty are left out, so that a new kind of object changes no earlier case."""
    kept = {key: value for key, value in state.items() if value not in (None, (), [], {})}
    return hashlib.sha256(json.dumps(_in_millionths(kept), sort_keys=True, separators=",:").encode()).hexdigest()[:8]


def read_cases():
    return [json.loads(line) for line in FILE.read_text().splitlines()]


def load(case):
    with TemporaryDirectory() as folder:
        for part in ("level", "run"):
            Path(folder, part).write_text(json.dumps(case[part]))
        return rw.load_level(Path(folder, "level")), rw.load_run(Path(folder, "run"))


def play(level, run):
    """The hashes from tick 0 on."""
    game = rw.Game(level)
    hashes = [state_hash(msgspec.structs.asdict(game.state))]
    return hashes + [state_hash(msgspec.structs.asdict(game.state)) for _ in game.play(run)]


def write_cases(cases):
    FILE.write_text("".join(json.dumps(case, separators=",:") + "\n" for case in cases))


if __name__ == "__main__":
    recorded = read_cases()
    for each in recorded:
        if (hashes := " ".join(play(*load(each)))) != each.get("hashes"):
            each["hashes"] = hashes
            print(each["name"])
    write_cases(recorded)
