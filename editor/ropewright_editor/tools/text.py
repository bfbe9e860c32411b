"""The tool that places text."""

from ropewright import Text
from ropewright._api.geometry import to_pixels
from ropewright_editor.scenery.picking import things_at
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.tool import Tool, ToolContext


class TextTool(Tool):
    """Chooses where a text goes. Nothing joins the level until something has been typed."""

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._is_pressed = False

    @property
    def hint(self) -> str:
        return "Click where the middle of the text should be, and type. Click a text to change it."

    def _text_at(self, pointer: Pointer) -> Text | None:
        return next((thing for thing in things_at(self.document, pointer.at, 0) if isinstance(thing, Text)), None)

    def hover(self, pointer: Pointer) -> None:
        text = self._text_at(pointer)
        self.sketch.hovered, self.sketch.crosshair = (text.id, None) if text else (None, self.snap(pointer))

    def press(self, pointer: Pointer) -> None:
        self._is_pressed = True

    def release(self, pointer: Pointer) -> None:
        if self._is_pressed:
            x, y = to_pixels(self.snap(pointer))
            self.cancel()
            self.context.open(self._text_at(pointer) or self.context.new(Text, x=x, y=y, text="Text"))

    def cancel(self) -> None:
        self._is_pressed = False
        super().cancel()
