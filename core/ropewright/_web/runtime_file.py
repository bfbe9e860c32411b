"""The runtime as one ES module with its type declarations, for a programmer's own game."""

from pathlib import Path

from ropewright._formats.disk.files import FilePath, naming, write_safely
from ropewright._formats.disk.overwriting import RUNTIME_HEADER, require_replaceable
from ropewright._model.fields import LevelError

_DECLARATION_ENDINGS = {".mjs": ".d.mts", ".js": ".d.ts"}  # TypeScript looks for a module's declarations there.


def _texts() -> tuple[str, str]:
    """Return the texts of the module and of its declarations."""
    from ropewright._web.linker import link  # the translator would add 20 ms to every start
    from ropewright._web.rules import EXPORTED_NAME, RUNTIME

    entry = RUNTIME / "ropewright.js"
    names = ", ".join(EXPORTED_NAME.findall(entry.read_text("utf-8")))
    return f"export const {{ {names} }} = {link(entry)};\n", entry.with_suffix(".d.ts").read_text("utf-8")


def write_runtime(path: FilePath) -> Path:
    """Write the runtime, replacing only an earlier one, and return the file of its declarations. Raises LevelError."""
    module = Path(path)
    if module.suffix.lower() not in _DECLARATION_ENDINGS:
        raise LevelError(f"{path}: end the name in {' or '.join(_DECLARATION_ENDINGS)}")
    declarations = module.with_suffix(_DECLARATION_ENDINGS[module.suffix.lower()])
    texts = dict(zip((module, declarations), _texts(), strict=True))
    for target in texts:
        require_replaceable(target, "runtime")
    for target, text in texts.items():
        with naming(target):
            write_safely(target, f"{RUNTIME_HEADER}\n{text}".encode())
    return declarations
