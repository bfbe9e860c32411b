"""Other programs' files as levels."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from shapely.errors import ShapelyError

from ropewright._formats.asset_files import with_assets_read
from ropewright._formats.builder import LevelBuilder
from ropewright._formats.files import FilePath, decode_text, naming, read_bytes, require_small
from ropewright._formats.tiled.reader import read_map, tile_layers
from ropewright._formats.xml_text import require_few_elements, require_short_outlines
from ropewright._model.fields import MAX_OBJECTS, LevelError
from ropewright._model.level import Level

IMPORT_ENDINGS = (".tmx", ".tmj", ".json", ".xml", ".svg")


@contextmanager
def _catching_bad_values(path: FilePath) -> Iterator[None]:
    """Other programs' files are not validated first, so a value of the wrong type may turn up anywhere."""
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


def _is_svg(path: FilePath) -> bool:
    return Path(path).suffix.lower() == ".svg"


def reason_not_to_import(path: Path, format_name: str) -> str | None:
    """Which import limit an exported file exceeds, if any. A Tiled map always exceeds the size limit first."""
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


def wall_choices(path: FilePath) -> list[str]:
    """The tile layers that could become walls."""
    with _catching_bad_values(path):
        return [] if _is_svg(path) else tile_layers(Path(path))


def import_level(path: FilePath, *, walls: Sequence[str] = ()) -> tuple[Level, list[str]]:
    """A Tiled map or an SVG drawing as a level, and what was left out or changed. Raises LevelError.

    `walls` names the tile layers that become merged walls. The level's paths start at the map's folder.
    """
    builder = LevelBuilder()
    with _catching_bad_values(path):
        if not _is_svg(path):
            return with_assets_read(read_map(Path(path), walls, builder), path), builder.report
        if walls:
            raise LevelError("an SVG drawing has no tile layers to make walls of")
        from ropewright._formats.svg_reader import read_svg  # svgelements is slow to import

        return read_svg(read_bytes(path), Path(path).stem, builder), builder.report
