"""The tools, and the one in hand."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from ropewright import LevelError
from ropewright._api.geometry import Point
from ropewright_editor.document.change import MANY
from ropewright_editor.document.document import Document
from ropewright_editor.tools.catalogue import TOOLS
from ropewright_editor.tools.last_used import AS_AREA, LastUsed
from ropewright_editor.tools.snapping import Snapping
from ropewright_editor.tools.tool import Tool, ToolContext


class Toolbox(QObject):
    """The tools of one document. Every event goes through `use`, which keeps a failed gesture from lingering."""

    updated = Signal()  # the tool, its hint or its sketch
    said = Signal(str)
    wire_clicked = Signal(object)
    opened = Signal(object)  # a text or an instance, to be edited

    def __init__(self, document: Document, snapping: Snapping) -> None:
        super().__init__()
        self.context = ToolContext(
            document, snapping, LastUsed(document), self.said.emit, self.wire_clicked.emit, self.opened.emit
        )
        self.name = "select"
        self.tool = TOOLS[self.name].make(self.context)
        self._is_lent = False
        document.changed.connect(self._interrupt_gesture)
        document.view_state_changed.connect(self._interrupt_gesture)
        document.selection_changed.connect(self.updated)

    def choose(self, name: str) -> None:
        if name == self.name and not self._is_lent:
            self.use(lambda tool: tool.interrupt())
            return
        self._take_up(name, TOOLS[name].make(self.context))
        self._is_lent = False

    def lend(self, name: str, tool: Tool) -> None:
        """Put a command's own tool in place of the one with this name, until any tool is chosen."""
        self._take_up(name, tool)
        self._is_lent = True

    def _take_up(self, name: str, tool: Tool) -> None:
        self.finish_gesture()
        self.name, self.tool = name, tool
        self.updated.emit()

    def set_option(self, field: str, value: object) -> None:
        """Set a field for the objects that the present tool makes from now on, and the one that it is making."""
        self.context.last_used.set(self.name, field, value)
        self.use(lambda tool: tool.redraw())

    def draw_areas(self, is_on: bool) -> None:
        """Make the present tool draw areas from now on, or else discs."""
        self.context.last_used.set(AS_AREA, self.name, is_on)
        self._take_up(self.name, TOOLS[self.name].make(self.context))

    def finish_gesture(self) -> None:
        """End the gesture. An unfinished outline is added as it stands, and the selection stays as it is."""
        selection = self.context.document.selection
        self.use(lambda tool: tool.leave())
        self.context.document.select(selection)

    def use(self, action: Callable[[Tool], object]) -> None:
        try:
            action(self.tool)
        except LevelError as error:
            self.tool.cancel()
            self.said.emit(str(error))
        except Exception as error:  # raised through Qt's event code, it would break the handlers that run next
            self.tool.cancel()
            sys.excepthook(type(error), error, error.__traceback__)
        self.updated.emit()

    def cancel_gesture(self) -> bool:
        """Cancel the gesture, and return whether there was one."""
        was_busy = self.tool.is_busy
        self.use(lambda tool: tool.cancel())
        return was_busy

    def back_out(self) -> None:
        """Handle Esc: leave the gesture, or else the tool, or else the points, the group or the selection."""
        if self.cancel_gesture() and not self._is_lent:
            return
        if self.name != "select":
            self.choose("select")
        else:
            self.use(lambda tool: tool.step_out())

    def command(self, action: Callable[[Document], object]) -> None:
        """Run an edit that is no gesture. A drag that is under way gives way to it."""
        self.use(lambda tool: tool.interrupt())
        self.use(lambda _: action(self.context.document))

    def nudge(self, step: Point, *, continues: bool) -> None:
        """Nudge the selection. `continues` marks a held key's repeats, which are dropped for a large selection."""
        if continues and len(self.context.document.selection) > MANY:
            return
        self.use(lambda tool: tool.nudge(step, continues=continues))

    def erase(self) -> None:
        """Handle Delete: erase the tool's own last point, or else the selection."""
        document = self.context.document

        def erase_with(tool: Tool) -> None:
            if not tool.erase():
                tool.cancel()
                document.commit("Delete", remove=document.selection)

        self.use(erase_with)

    def _interrupt_gesture(self) -> None:
        """Interrupt the tool after a change made elsewhere. A tool always ends its gesture before it commits."""
        self.tool.sketch.hovered = self.tool.sketch.wire = None
        if self.tool.is_busy:
            self.use(lambda tool: tool.interrupt())
