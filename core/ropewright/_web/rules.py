"""The module that our scripts import as rules.js: the translated packages, with the helpers that they call."""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ropewright._formats.exports.game_file import COMPILED_VERSION
from ropewright._game.compiler import SYSTEM_TYPES
from ropewright._model.inputs import MAX_INPUT
from ropewright._web.translator.modules import Translation, translate

TRANSLATED_PACKAGES = ("_sim", "_scene", "_play")
RUNTIME = Path(__file__).with_name("runtime")
HELPER_FILES = ("numbers.js", "containers.js", "operators.js", "ordering.js", "objects.js", "builtins.js")
EXPORTED_NAME = re.compile(r"^export (?:async )?(?:function\*?|class|const) ([\w$]+)", re.MULTILINE)


def rule_sources() -> dict[str, str]:
    """Return the source of every module that is translated, by its full name."""
    root = Path(__file__).parents[2]
    files = (file for name in TRANSLATED_PACKAGES for file in sorted((root / "ropewright" / name).rglob("*.py")))
    return {
        ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): file.read_text("utf-8")
        for file in files
    }


@cache
def _translation() -> Translation:
    return translate(rule_sources())


def helper_imports(code: str) -> str:
    """Return the import statements for the helpers that translated code calls, each as `$name`."""
    called, lines = set(re.findall(r"\$(\w+)", code)), []
    for file in HELPER_FILES:
        names = EXPORTED_NAME.findall((RUNTIME / file).read_text("utf-8"))
        used = ", ".join(f"{name} as ${name}" for name in names if name in called)
        lines.append(f'import {{ {used} }} from "./{file}";\n')
    return "".join(lines)


def rules_module(wanted: Iterable[str]) -> str:
    """Return a module that exports the wanted names, and holds only the Python modules that they need.

    A name is either one of the four below, or a global that exactly one translated module defines.
    """
    translation = _translation()
    systems = (
        f"[{json.dumps(name)},{translation[each.__module__].names[each.__name__]}]"
        for name, each in SYSTEM_TYPES.items()
    )
    provided = {
        "SYSTEM_TYPES": f"$dict([{','.join(systems)}])",
        "RECORDS": "",  # the named tuples by name, filled in once the modules are known
        "COMPILED_VERSION": str(COMPILED_VERSION),
        "MAX_INPUT": f"{MAX_INPUT:.0f}",
    }
    homes = {name: translation.home_of(name) for name in wanted if name not in provided}
    modules = translation.needed_by([*homes.values(), *(each.__module__ for each in SYSTEM_TYPES.values())])
    records = (f"{name}:{module.names[name]}" for module in modules for name in module.records)
    provided["RECORDS"] = f"{{{','.join(records)}}}"
    exports = provided | {name: translation[home].names[name] for name, home in homes.items()}
    # The rules have a scope of their own, so that their names cannot clash with the exports.
    code = "\n".join(module.code for module in modules)
    rules = f"const $rules=(()=>{{\n{code}\nreturn [{','.join(exports.values())}]}})();\n"
    lines = (f"export const {name}=$rules[{place}];\n" for place, name in enumerate(exports))
    return helper_imports(rules) + rules + "".join(lines)
