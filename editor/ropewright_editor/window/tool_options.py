"""The settings of the tool in hand, at the end of the tool bar."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QToolBar, QWidget

from ropewright import LevelError
from ropewright._editor_api import UNITS_PER_PIXEL, Number, format_number, to_units
from ropewright_editor.document.wiring import NEEDS
from ropewright_editor.look.widgets import text_label
from ropewright_editor.panels.arithmetic import read_typed
from ropewright_editor.panels.editors import Line
from ropewright_editor.window.level_tab import LevelTab
from ropewright_editor.window.workspace import Workspace

_THICKNESS = Number("How thick the Wall tool draws.", minimum=0.1, maximum=1000)


class ToolOptions(QWidget):
    def __init__(self, workspace: Workspace, bar: QToolBar) -> None:
        super().__init__()
        self._workspace = workspace
        self.thickness = Line(self._set_thickness, lambda: workspace.tab.setFocus(), _THICKNESS)
        self.thickness.setFixedWidth(80)
        self.thickness.returnPressed.connect(lambda: workspace.tab.setFocus())
        row = QHBoxLayout(self)
        row.setContentsMargins(24, 0, 0, 0)
        self.need = QComboBox()
        self.need.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for need, words in NEEDS.items():
            self.need.addItem(words, need)
        self.need.activated.connect(self._set_need)
        self._options: dict[str, tuple[QWidget, QWidget]] = {
            "stroke": (text_label("Wall thickness", "muted"), self.thickness),
            "wire": (text_label("New wires act while", "muted"), self.need),
        }
        for label, widget in self._options.values():
            widget.setAccessibleName(label.property("text"))
            row.addWidget(label)
            row.addWidget(widget)
        row.addStretch()
        self._slot = bar.addWidget(self)
        workspace.tab_added.connect(self._watch)
        workspace.tab_changed.connect(self._follow_tool)

    def _watch(self, tab: LevelTab) -> None:
        tab.toolbox.updated.connect(self._follow_tool)

    def _follow_tool(self) -> None:
        toolbox = self._workspace.tab.toolbox
        self._slot.setVisible(toolbox.name in self._options)
        for name, widgets in self._options.items():
            for widget in widgets:
                widget.setVisible(name == toolbox.name)
        self.need.setCurrentIndex(self.need.findData(toolbox.context.need))
        if not self.thickness.isModified():
            self.thickness.show_text(format_number(toolbox.context.wall_thickness / UNITS_PER_PIXEL))

    def _set_need(self) -> None:
        self._workspace.tab.toolbox.context.need = self.need.currentData()

    def _set_thickness(self, text: str) -> bool:
        toolbox = self._workspace.tab.toolbox
        try:
            toolbox.context.wall_thickness = to_units(read_typed(text, _THICKNESS) or 0)
        except LevelError as error:
            toolbox.said.emit(f"the wall thickness {error}")
            return False
        self._follow_tool()
        return True
