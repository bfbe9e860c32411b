"""Other programs' files as levels."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from shapely.errors import ShapelyError

from ropewright._formats.disk.files import FilePath, decode_text, naming, read_bytes, require_small
from ropewright._formats.disk.xml_text import require_few_elements, require_short_outlines
from ropewright._formats.game_files.game_view import GameView
from ropewright._formats.imports.builder import LevelBuilder
from ropewright._formats.imports.choices import ROLES, Choices, Role, Source, name_meant, what_there_is
from ropewright._formats.tiled.reader import MapReader
from ropewright._model.fields import MAX_OBJECTS, LevelError, show
from ropewright._model.level import Level

IMPORT_ENDINGS = (".tmx", ".tmj", ".json", ".xml", ".svg")
_MOST_SNIFFED = 1 << 16  # bytes
_TILED_KEY = re.compile(rb'"(infinite|layers|tiledversion)"\s*:')
_OUR_FORMAT = re.compile(rb"""format["']?\s*:\s*["']\s*ropewright-""", re.IGNORECASE)


@contextmanager
def _catching_bad_values(path: FilePath) -> Iterator[None]:
    """Turn the errors that a value of the wrong type causes into LevelError. Foreign files are not validated first."""
    with naming(path):
        try:
            yield
        except LevelError:
            raise
        except (
            ArithmeticError,
            AttributeError,
            LookupError,
            RecursionError,
            ShapelyError,
            TypeError,
            ValueError,
        ) as error:
            raise LevelError(
                f"it holds a value that its format does not allow ({type(error).__name__}: {error})"
            ) from error


def reason_not_to_import(path: Path, format_name: str) -> str | None:
    """Say which import limit an exported file exceeds, if any. A Tiled map always exceeds the size limit first."""
    try:
        if format_name in ("game", "tmx", "tmj", "svg"):
            require_small(path.stat().st_size)
        if format_name == "svg":
            text = decode_text(read_bytes(path))
            require_few_elements(text, MAX_OBJECTS)
            require_short_outlines(text)
    except LevelError as error:
        return str(error)
    return None


def looks_like_map(path: Path) -> bool:
    """Return whether the file is a Tiled map. One in a .json file is told from our own by its first keys."""
    if path.name.lower().endswith((".rope.json", ".game.json")):
        return False
    if path.suffix.lower() == ".json" and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            head = file.read(_MOST_SNIFFED)
            return bool(_TILED_KEY.search(head)) and not _OUR_FORMAT.search(head)
    return path.suffix.lower() in (".tmx", ".tmj")


class Imported(NamedTuple):
    level: Level
    report: list[str]  # what was left out or changed
    sources: list[Source]  # what can be chosen


def read_import(path: FilePath, roles: Mapping[str, Role]) -> Imported:
    """Import a file. The names in `roles` must be exact, and one that it lacks has no effect. Raises LevelError."""
    builder = LevelBuilder(Choices(roles))
    with _catching_bad_values(path):
        if Path(path).suffix.lower() == ".svg":
            from ropewright._formats.svg.reader import read_svg  # its libraries are slow to import

            level = read_svg(read_bytes(path), Path(path).stem, builder)
        else:
            level = GameView().with_assets_read(MapReader(Path(path), builder).read(), path)
    return Imported(level, builder.report, list(builder.choices.sources.values()))


def _roles_meant(typed: Sequence[tuple[str, Role]], sources: Collection[Source]) -> dict[str, Role]:
    """Return the roles under the names of the sources that are meant. A name that fits none stays as it was typed."""
    roles: dict[str, Role] = {}
    for text, role in typed:
        name = text if (meant := name_meant(text, sources)) is None else meant
        if roles.setdefault(name, role) != role:
            raise LevelError(f"{show(name)} is given two roles, {roles[name]} and {role}; {what_there_is(sources)}")
    return roles


def import_level(
    path: FilePath,
    *,
    walls: Sequence[str] = (),
    deadly: Sequence[str] = (),
    decoration: Sequence[str] = (),
    ignore: Sequence[str] = (),
) -> tuple[Level, list[str]]:
    """Return a Tiled map or an SVG drawing as a level, and what was left out or changed. Raises LevelError.

    Each keyword names the layers, colours, tiles or properties of tiles that take its role.
    The level's paths start at the file's folder.
    """
    chosen = zip(ROLES, (walls, deadly, decoration, ignore), strict=True)
    typed = [(name, role) for role, names in chosen for name in ([names] if isinstance(names, str) else names)]
    roles, sources = dict(typed), dict[tuple[str, str], Source]()
    while True:  # how the file spells a name is known only once it is read, and a hidden layer may bring more colours
        imported = read_import(path, roles)
        sources |= {(source.sort, source.name): source for source in imported.sources}
        with naming(path):
            earlier, roles = roles, _roles_meant(typed, sources.values())
            if roles != earlier:
                continue
            if missing := [text for text, _ in typed if name_meant(text, sources.values()) is None]:
                sorts = "layer, tile or property" if any(sort == "tile" for sort, _ in sources) else "layer or colour"
                raise LevelError(f"there is no {sorts} {show(missing[0])}; {what_there_is(sources.values())}")
        return imported.level, imported.report
