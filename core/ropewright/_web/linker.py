"""Joins our own ES modules into one script, so that an export needs no bundler.

A module may use only `import { a, b as c } from "./x.js";` and `export function|class|const`, and no cycles.
"""

import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from ropewright._web.minifier import minified
from ropewright._web.rules import EXPORTED_NAME, RUNTIME, inner_members, rules_module

_RULES = RUNTIME / "rules.js"
_IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";$', re.MULTILINE)
_COMMENT_LINES = re.compile(r"^[ \t]*(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)
_INDENT = re.compile(r"^\s+", re.MULTILINE)
_MODULE = re.compile(r"\$m\d+")


def module_bodies(entry: Path, generated: Mapping[Path, str] | None = None) -> dict[Path, str]:
    """Each module as the body of a function, after those that it imports. The result of the nth is called `$mn`.

    That is a list of its exports, or for the entry an object. `generated` has the text of the modules that are no
    files; by default, of the translated rules.
    """
    texts = {_RULES: rules_module()} if generated is None else generated
    bodies: dict[Path, str] = {}
    exports: dict[Path, list[str]] = {}

    def include(file: Path) -> None:
        def binding(found: re.Match[str]) -> str:
            if (source := Path(os.path.normpath(file.parent / found[2]))) not in bodies:
                include(source)
            names = filter(None, map(str.split, found[1].split(",")))
            pattern = ",".join(f"{exports[source].index(words[0])}:{words[-1]}" for words in names)
            return f"const {{{pattern}}}=$m{list(bodies).index(source)};"

        text = _IMPORT.sub(binding, _COMMENT_LINES.sub("", texts.get(file) or file.read_text("utf-8")))
        exports[file] = EXPORTED_NAME.findall(text)
        result = ("{%s}" if file == entry else "[%s]") % ",".join(exports[file])
        bodies[file] = _INDENT.sub("", re.sub("^export ", "", text, flags=re.MULTILINE)) + f"\nreturn {result}"

    include(entry)
    return bodies


def _joined(bodies: list[str]) -> str:
    parts = (f"const $m{number}=(()=>{{\n{body}}})();\n" for number, body in enumerate(bodies))
    return f'(()=>{{"use strict";\n{"".join(parts)}return $m{len(bodies) - 1}}})()'


def link(entry: Path, generated: Mapping[Path, str] | None = None) -> str:
    """One expression, which runs the entry and has its exports as its value. It keeps its names, for stack traces."""
    return _joined(list(module_bodies(entry, generated).values()))


@cache
def link_minified(entry: Path) -> str:
    """The same, as small as we can make it."""
    bodies = module_bodies(entry).items()
    return _joined(
        [minified(body, _MODULE.findall(body), inner_members() if file == _RULES else ()) for file, body in bodies]
    )
