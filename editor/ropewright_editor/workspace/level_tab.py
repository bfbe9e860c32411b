"""The tab of one open level."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtWidgets import QUndoView, QWidget

from ropewright_editor.canvas.timeline import Timeline
from ropewright_editor.canvas.view import Canvas
from ropewright_editor.document.document import Document
from ropewright_editor.look.layouts import NO_MARGINS, Stretch, vbox
from ropewright_editor.look.notices import Notice, NoticeStack
from ropewright_editor.tools.snapping import Snapping
from ropewright_editor.tools.toolbox import Toolbox

T = TypeVar("T")


class LevelTab(QWidget):
    """A document with its tools, canvas and notices. Features keep their own parts in it, and find them by class."""

    def __init__(self, document: Document, snapping: Snapping) -> None:
        super().__init__()
        self.document = document
        self.toolbox = Toolbox(document, snapping)
        self.notice, self.remark = Notice(), Notice()  # about the file now, and about how it was read
        self.solver_bar, self.project_bar = Notice(), Notice()
        self.canvas, self.timeline = Canvas(self.toolbox), Timeline(document)
        history = QUndoView(document.history)
        history.setEmptyLabel("As opened")
        self.panels: dict[str, QWidget] = {"History": history}  # by the title of the dock that shows each
        self._parts: list[object] = []
        self.timeline.tick_changed.connect(self.canvas.show_movers_at)
        self._layout = vbox(Stretch(self.canvas), on=self, margins=NO_MARGINS, spacing=0)
        NoticeStack(self.canvas, self.notice, self.remark, self.project_bar, self.solver_bar)
        self.setFocusProxy(self.canvas)

    def add_part(self, part: T) -> T:
        self._parts.append(part)
        return part

    def part(self, kind: type[T]) -> T:
        """Return the part or the panel of this class that a feature has added."""
        return next(each for each in (*self._parts, *self.panels.values()) if isinstance(each, kind))

    def add_under_canvas(self, widget: QWidget) -> None:
        self._layout.insertWidget(1, widget)

    def reveal_selection(self) -> None:
        if self.document.selection:
            self.toolbox.choose("select")
            self.canvas.reveal_selection()

    def visit(self, ids: Sequence[str]) -> None:
        """Select and show those of these objects that still exist."""
        ids = [each for each in ids if each in self.document.index]
        self.document.open_layers(self.document.things(ids))
        self.document.select(ids)
        self.reveal_selection()
