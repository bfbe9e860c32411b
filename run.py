#!/usr/bin/env python3
"""Run Ropewright from a checkout, in a private environment that is set up on first use.

python3 run.py [ARGUMENT ...]         the editor, or a verb such as `check`
python3 run.py test [ARGUMENT ...]    the tests, on every core; arguments go to pytest
python3 run.py bench [GROUP ...]      the benchmarks of docs/performance.md
python3 run.py lint                   ruff, mypy and import-linter; Biome and tsc, through npm
python3 run.py bundle                 dist/Ropewright, whose program needs no Python
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
LINTERS = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"])
SCRIPT_LINTERS = {
    "@biomejs/biome@2.6.11": "biome ci --error-on-warnings --config-path=.ci core/ropewright/_web docs",
    "typescript@5.9.3": "tsc --project .ci",
}


def succeeds(*command: object) -> bool:
    """Set-up talks on stderr, since stdout belongs to the verb's result."""
    return subprocess.call([str(word) for word in command], stdout=sys.stderr) == 0


def prepare(extra: str = "") -> None:
    """Install the project, unless it is installed from this very pyproject.toml, folder and Python."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + sys.version.encode()
    wanted, stamp = hashlib.sha256(recipe).hexdigest(), ENVIRONMENT / f"installed-{extra or 'application'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {ENVIRONMENT}. This takes a minute or two, once.", file=sys.stderr)
    if not succeeds(sys.executable, "-m", "venv", ENVIRONMENT):
        sys.exit("Could not make the environment. On Debian or Ubuntu: sudo apt-get install python3-venv")
    project = f"{ROOT}[{extra}]" if extra else ROOT
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", project):
        sys.exit("Could not install the dependencies; pip says why above. Run this again to retry.")
    for name in (stamp.name, "installed-application"):
        (ENVIRONMENT / name).write_text(wanted)


def lint() -> int:
    if not (npm := shutil.which("npm")):
        sys.exit("Checking the JavaScript needs npm. On Debian or Ubuntu: sudo apt-get install npm")
    prepare("lint")
    commands = [[str(PROGRAMS / name), *words] for name, *words in LINTERS]
    commands += [[npm, "exec", "--yes", f"--package={name}", "--call", line] for name, line in SCRIPT_LINTERS.items()]
    return max(subprocess.call(command, cwd=ROOT) != 0 for command in commands)


def bundle() -> int:
    # The licences of the system's libraries are looked up through dpkg.
    if sys.platform != "linux" or not shutil.which("dpkg"):
        sys.exit("The bundle can only be built on Linux, and for Linux: use Debian or Ubuntu.")
    if not (shutil.which("objdump") and shutil.which("strip")):
        sys.exit("Building the bundle needs binutils: sudo apt-get install binutils")
    prepare("bundle")
    return subprocess.call([PYTHON, "-m", "bundling"], cwd=ROOT)


def main() -> int:
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        prepare("test")
        # A later -n overrides this one, and --pdb turns it off. Output shows only without workers.
        is_serial = any(word.endswith("no:xdist") or word in ("-s", "--capture=no") for word in arguments)
        workers = [] if is_serial else ["-n", "auto"]
        return subprocess.call([PYTHON, "-m", "pytest", *workers, *arguments[1:]], cwd=ROOT)
    if arguments[:1] == ["bench"] and not Path("bench").is_file():  # a level may be called that
        prepare("bench")
        return subprocess.call([PYTHON, "-m", "benchmarks", *arguments[1:]], cwd=ROOT / "tests")
    if arguments == ["lint"]:
        return lint()
    if arguments == ["bundle"] and not Path("bundle").is_file():
        return bundle()
    prepare()
    command = [str(PYTHON), "-P", "-m", "ropewright_editor", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Ropewright needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    sys.exit(main())
