"""The settings of the tool in hand."""

from itertools import chain

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from ropewright import LevelError
from ropewright._api.fields import Number, Whole, format_number
from ropewright._api.objects import KINDS
from ropewright_editor.document.points import can_have_area
from ropewright_editor.document.widths import WIDTH_FIELDS
from ropewright_editor.document.wiring import NEEDS
from ropewright_editor.fields.arithmetic import read_typed
from ropewright_editor.fields.editors import Line
from ropewright_editor.fields.shape_editor import SHAPES
from ropewright_editor.look.layouts import hbox
from ropewright_editor.look.widgets import text_label
from ropewright_editor.tools.last_used import AS_AREA, BRUSH, FLOOR_TOOL, LARGEST_BRUSH
from ropewright_editor.tools.regions import FLOOR_SORTS
from ropewright_editor.workspace.level_tab import LevelTab
from ropewright_editor.workspace.workspace import Workspace

_WIDTH = Number("How wide the tool draws.", minimum=0.1, maximum=1000)
_SIZE = Whole("How many cells wide the brush is.", "cells", 1, LARGEST_BRUSH)


class _Choice(QComboBox):
    """A drop-down list that leaves the keyboard to the canvas, but has every key to itself while it is open."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:  # Home, for one, would bring the selection to the front.
            event.accept()
        return False


class ToolOptions(QWidget):
    """The settings of the tool in hand, at the end of the row of tabs."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.thickness = Line(self._set_width, lambda: workspace.tab.setFocus(), _WIDTH)
        self.thickness.setFixedWidth(70)
        self.thickness.returnPressed.connect(lambda: workspace.tab.setFocus())
        self.smooth = QCheckBox("Smooth")
        self.smooth.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.smooth.clicked.connect(lambda is_on: workspace.tab.toolbox.set_option("smooth", is_on))
        self.erase = QCheckBox("Erase")
        self.erase.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.erase.clicked.connect(lambda is_on: workspace.tab.toolbox.set_option("erase", is_on))
        self.cells = Line(self._set_size, lambda: workspace.tab.setFocus(), _SIZE)
        self.cells.setFixedWidth(80)
        self.cells.returnPressed.connect(lambda: workspace.tab.setFocus())
        self.cells.setAccessibleName((size := text_label("Size", "muted")).text())
        self.need = _Choice()
        for need, words in NEEDS.items():
            self.need.addItem(words, need)
        self.need.activated.connect(self._set_need)
        self.sort = _Choice()
        self.sort.addItems(list(FLOOR_SORTS))
        self.sort.textActivated.connect(self._set_sort)
        self.sort.setAccessibleName((draws := text_label("New floors", "muted")).text())
        self.shape = _Choice()
        self.shape.addItems(SHAPES)
        self.shape.activated.connect(lambda place: workspace.tab.toolbox.draw_areas(bool(place)))
        self.shape.setAccessibleName((shaped := text_label("Shape", "muted")).text())
        width, acts = text_label("Width", "muted"), text_label("New wires act while", "muted")
        self.thickness.setAccessibleName(width.text())
        self.need.setAccessibleName(acts.text())
        self._options: dict[str, tuple[QWidget, ...]] = {
            **dict.fromkeys(WIDTH_FIELDS, (width, self.thickness, self.smooth)),
            "polygon": (self.smooth,),
            BRUSH: (size, self.cells, self.erase),
            "floor": (draws, self.sort),
            **{name: (shaped, self.shape) for name, kind in KINDS.items() if can_have_area(kind.record)},
            "wire": (acts, self.need),
        }
        self._widgets = list(dict.fromkeys(chain.from_iterable(self._options.values())))
        hbox(*self._widgets, on=self, margins=(12, 1, 8, 1))
        workspace.setCornerWidget(self)
        workspace.tab_added.connect(self._watch)
        workspace.tab_changed.connect(self._follow_tool)

    def _watch(self, tab: LevelTab) -> None:
        tab.toolbox.updated.connect(self._follow_tool)

    def _follow_tool(self) -> None:
        toolbox = self._workspace.tab.toolbox
        shown, last_used = self._options.get(toolbox.name, ()), toolbox.context.last_used
        for widget in self._widgets:
            widget.setVisible(widget in shown)
        self.need.setCurrentIndex(self.need.findData(toolbox.context.need))
        if self.smooth in shown:
            self.smooth.setChecked(last_used.get(toolbox.name, "smooth"))
        self.sort.setCurrentText(last_used.get(FLOOR_TOOL, "sort"))
        if self.shape in shown:
            self.shape.setCurrentIndex(int(last_used.get(AS_AREA, toolbox.name)))
        self.erase.setChecked(last_used.get(BRUSH, "erase"))
        if self.cells in shown and not self.cells.isModified():
            self.cells.show_text(format_number(last_used.get(BRUSH, "size")))
        if self.thickness in shown and not self.thickness.isModified():
            self.thickness.show_text(format_number(last_used.get(toolbox.name, WIDTH_FIELDS[toolbox.name])))

    def _set_need(self) -> None:
        self._workspace.tab.toolbox.context.need = self.need.currentData()

    def _set_sort(self, sort: str) -> None:
        toolbox = self._workspace.tab.toolbox
        toolbox.context.last_used.set(FLOOR_TOOL, "sort", sort)
        toolbox.use(lambda tool: tool.redraw())

    def _set_size(self, text: str) -> bool:
        toolbox = self._workspace.tab.toolbox
        try:
            toolbox.context.last_used.set(BRUSH, "size", read_typed(text, _SIZE))
        except LevelError as error:
            toolbox.said.emit(f"the size {error}")
            return False
        return True

    def _set_width(self, text: str) -> bool:
        toolbox = self._workspace.tab.toolbox
        try:
            width = read_typed(text, _WIDTH)
        except LevelError as error:
            toolbox.said.emit(f"the width {error}")
            return False
        if toolbox.name in WIDTH_FIELDS:
            toolbox.set_option(WIDTH_FIELDS[toolbox.name], width)
        return True
