"""Joins our own ES modules into one script, so that an export needs no bundler.

A module may use only `import { a, b as c } from "./x.js";` and `export function|class|const`, and no cycles.
"""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from ropewright._web.rules import EXPORTED_NAME, RUNTIME, rules_module

_IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";$', re.MULTILINE)
_COMMENT_LINES = re.compile(r"^[ \t]*(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)
_INDENT = re.compile(r"^\s+", re.MULTILINE)


def link(entry: Path, generated: Mapping[Path, str] | None = None) -> str:
    """One expression, which runs the entry and has its exports as its value.

    `generated` has the text of the modules that are no files; by default, of the translated rules.
    """
    texts = {RUNTIME / "rules.js": rules_module()} if generated is None else generated
    variables: dict[Path, str] = {}
    parts: list[str] = []

    def include(file: Path) -> str:
        def binding(found: re.Match[str]) -> str:
            names = ",".join(name.strip().replace(" as ", ":") for name in found[1].split(","))
            return f"const {{{names}}}={include(Path(os.path.normpath(file.parent / found[2])))};"

        if file not in variables:
            text = _IMPORT.sub(binding, _COMMENT_LINES.sub("", texts.get(file) or file.read_text("utf-8")))
            exports = ",".join(EXPORTED_NAME.findall(text))
            body = _INDENT.sub("", re.sub("^export ", "", text, flags=re.MULTILINE))
            variables[file] = f"$module{len(variables)}"
            parts.append(f"const {variables[file]}=(()=>{{\n{body}\nreturn {{{exports}}}}})();\n")
        return variables[file]

    result = include(entry)
    return f'(()=>{{"use strict";\n{"".join(parts)}return {result}}})()'
