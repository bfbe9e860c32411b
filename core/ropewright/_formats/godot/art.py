"""The nodes that show images and text in a Godot scene."""

import json
from pathlib import Path
from typing import Literal

from ropewright._formats.disk.places import file_at
from ropewright._formats.exports.export_files import ExportFiles
from ropewright._kinds.decorations import Text
from ropewright._model.fields import format_number
from ropewright._sim.geometry.lattice import XY

Fit = Literal["stretch", "tile", "within", "cover"]
# Each pair is the mode in Godot 4 and in Godot 3.
_STRETCH_MODES: dict[Fit, tuple[int, int]] = {"stretch": (0, 1), "tile": (1, 2), "within": (5, 6), "cover": (6, 7)}
_GODOT_3_FONT_SIZE = 14  # Its built-in font has no other size.


def _project_of(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if (each / "project.godot").is_file()), None)


def resource_path(files: ExportFiles, image: str) -> str | None:
    """Return the path of the export's image, or else of its original, if the scene's project has imported it.

    One texture that is missing would stop the scene from loading.
    """
    project = _project_of(files.folder)
    for file in file_at(files.folder, image), files.originals[image]:
        if project and file.is_relative_to(project) and file.with_name(f"{file.name}.import").is_file():
            return f"res://{file.relative_to(project).as_posix()}"
    return None


def _box(size: XY, is_godot_3: bool) -> dict[str, str]:
    """Return the values that centre a control of this size on its parent."""
    sides = {"left": -size[0], "top": -size[1], "right": size[0], "bottom": size[1]}
    prefix = "margin" if is_godot_3 else "offset"
    values = {f"{prefix}_{side}": format_number(round(length / 2, 3)) for side, length in sides.items()}
    return values | {"mouse_filter": "2"}


def texture_values(texture: str, size: XY, fit: Fit, *, is_godot_3: bool) -> dict[str, str]:
    """Return the values of a TextureRect."""
    expand = {"expand": "true"} if is_godot_3 else {"expand_mode": "1"}
    return expand | {"texture": texture, "stretch_mode": str(_STRETCH_MODES[fit][is_godot_3])} | _box(size, is_godot_3)


def label_values(text: Text, colour: str, *, is_godot_3: bool) -> dict[str, str]:
    """Return the values of a Label."""
    words = {"text": json.dumps(text.text, ensure_ascii=False), "grow_horizontal": "2", "grow_vertical": "2"}
    if not is_godot_3:
        font = {"theme_override_colors/font_color": colour, "theme_override_font_sizes/font_size": f"{text.size:.0f}"}
        return _box(text.extent, False) | font | {"horizontal_alignment": "1", "vertical_alignment": "1"} | words
    scale = text.size / _GODOT_3_FONT_SIZE
    width, height = (side / scale for side in text.extent)
    font = {"rect_scale": f"Vector2({scale:.4f}, {scale:.4f})", "custom_colors/font_color": colour}
    font["rect_pivot_offset"] = f"Vector2({width / 2:.3f}, {height / 2:.3f})"
    return _box((width, height), True) | font | {"align": "1", "valign": "1"} | words
