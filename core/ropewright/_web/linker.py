"""Joins our own ES modules into one script, so that an export needs no bundler.

A module may use only `import { a, b as c } from "./x.js";` and `export function|class|const`, and no cycles.
"""

import os
import re
from pathlib import Path

from ropewright._web.rules import EXPORTED_NAME, RUNTIME, rules_module

_RULES = RUNTIME / "rules.js"
_IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";$', re.MULTILINE)
_COMMENT_LINES = re.compile(r"^[ \t]*(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)
_INDENT = re.compile(r"^\s+", re.MULTILINE)


def _imported(file: Path, statement: re.Match[str]) -> tuple[Path, list[tuple[str, str]]]:
    """Return the file that an import statement reads, and each name there with its name here."""
    names = [(words[0], words[-1]) for words in map(str.split, statement[1].split(",")) if words]
    return Path(os.path.normpath(file.parent / statement[2])), names


def _module_texts(entry: Path, entry_text: str | None) -> dict[Path, str]:
    """Return the text of the entry and of all that it imports. The rules export the names that the others ask for."""
    texts: dict[Path, str] = {}
    wanted: set[str] = set()

    def read(file: Path, text: str | None = None) -> None:
        texts[file] = _COMMENT_LINES.sub("", text or file.read_text("utf-8"))
        for statement in _IMPORT.finditer(texts[file]):
            source, names = _imported(file, statement)
            if source == _RULES:
                wanted.update(name for name, _ in names)
            elif source not in texts:
                read(source)

    read(entry, entry_text)
    if wanted:
        read(_RULES, rules_module(sorted(wanted)))
    return texts


def link(entry: Path, entry_text: str | None = None) -> str:
    """Return one expression, which runs the entry and has its exports as its value.

    Each module becomes a function, and the exports of the nth are the list `$mn`. `entry_text` stands in for the file.
    """
    texts = _module_texts(entry, entry_text)
    exports = {file: EXPORTED_NAME.findall(text) for file, text in texts.items()}
    bodies: dict[Path, str] = {}

    def include(file: Path) -> None:
        def binding(statement: re.Match[str]) -> str:
            source, names = _imported(file, statement)
            if source not in bodies:
                include(source)
            pattern = ",".join(f"{exports[source].index(there)}:{here}" for there, here in names)
            return f"var {{{pattern}}}=$m{list(bodies).index(source)};"  # a const would be checked at each use

        text = re.sub("^export ", "", _IMPORT.sub(binding, texts[file]), flags=re.MULTILINE)
        result = ("{%s}" if file == entry else "[%s]") % ",".join(exports[file])
        bodies[file] = f"{_INDENT.sub('', text)}\nreturn {result}"

    include(entry)
    parts = (f"const $m{number}=(()=>{{\n{body}}})();\n" for number, body in enumerate(bodies.values()))
    return f'(()=>{{"use strict";\n{"".join(parts)}return $m{len(bodies) - 1}}})()'
