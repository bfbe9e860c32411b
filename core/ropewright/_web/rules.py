"""The module that the runtime imports as rules.js."""

import json
import re
from functools import cache
from pathlib import Path

from ropewright import _sim
from ropewright._formats.game_file import COMPILED_VERSION
from ropewright._game.compiler import SYSTEM_TYPES
from ropewright._model.inputs import MAX_INPUT
from ropewright._web.minifier import properties_of, tokens_of
from ropewright._web.translator.modules import Translation, translate

RUNTIME = Path(__file__).with_name("runtime")
HELPER_FILES = ("numbers.js", "containers.js", "ordering.js", "builtins.js")
EXPORTED_NAME = re.compile(r"^export (?:async )?(?:function\*?|class|const) ([\w$]+)", re.MULTILINE)
_NATIVE_MEMBERS = ("call", "prototype", "push")  # those of JavaScript's own that the translator writes
_EXPORTS = {
    "bullets": ["Ballistics"],
    "data": ["LevelData"],
    "geometry.angles": ["TURN"],
    "geometry.lattice": ["to_pixels"],
    "simulation": ["Simulation", "compile_input"],
    "track": ["TICKS_PER_SECOND"],
    "world": ["World"],
}


def rule_sources() -> dict[str, str]:
    folder = Path(_sim.__file__).parent
    return {
        ".".join([_sim.__name__, *file.relative_to(folder).with_suffix("").parts]): file.read_text("utf-8")
        for file in sorted(folder.rglob("*.py"))
    }


def helper_imports(translation: Translation) -> str:
    lines = []
    for file in HELPER_FILES:
        names = EXPORTED_NAME.findall((RUNTIME / file).read_text("utf-8"))
        used = ", ".join(f"{name} as ${name}" for name in names if name in translation.helpers)
        lines.append(f'import {{ {used} }} from "./{file}";\n')
    return "".join(lines)


@cache
def _translation() -> Translation:
    return translate(rule_sources())


def inner_members() -> set[str]:
    """The attributes and methods that only the rules themselves name."""
    scripts = [(RUNTIME / file).read_text("utf-8") for file in (*HELPER_FILES, "ropewright.js")]
    return _translation().members.difference(_NATIVE_MEMBERS, *(properties_of(tokens_of(each)) for each in scripts))


@cache
def rules_module() -> str:
    translation = _translation()
    names = translation.names
    systems = (f"[{json.dumps(name)},{names[each.__module__][each.__name__]}]" for name, each in SYSTEM_TYPES.items())
    exports = {name: names[f"{_sim.__name__}.{module}"][name] for module, own in _EXPORTS.items() for name in own} | {
        "SYSTEM_TYPES": f"$dict([{','.join(systems)}])",
        "RECORDS": f"{{{','.join(translation.tuples)}}}",
        "COMPILED_VERSION": str(COMPILED_VERSION),
        "MAX_INPUT": f"{MAX_INPUT:.0f}",
    }
    # The rules have a scope of their own, so that their names cannot clash with the exports.
    rules = f"const $rules=(()=>{{\n{translation.code}\nreturn [{','.join(exports.values())}]}})();\n"
    lines = (f"export const {name}=$rules[{place}];\n" for place, name in enumerate(exports))
    return helper_imports(translation) + rules + "".join(lines)
