"""Places what is chosen in the Library."""

from ropewright_editor.tools.tool import Tool


class StampTool(Tool):
    hint = "Choose a prefab or a kind in the Library, then click to place it."
