"""Show Reach: keeps the current level's shading up to date in the background."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QPainterPath

from ropewright import LevelError
from ropewright_editor.background import Analysis
from ropewright_editor.canvas.reach import reach_shape
from ropewright_editor.window.sheet import Sheet
from ropewright_editor.window.workspace import Workspace


class ReachOverlay(QObject):
    def __init__(self, workspace: Workspace, switch: QAction) -> None:
        super().__init__(workspace)
        self._workspace, self._switch = workspace, switch
        self._analysis = Analysis("Working out the reach", self)
        self._analysis.finished.connect(self._show)
        self._analysis.cancelled.connect(lambda: switch.setChecked(False))
        switch.setCheckable(True)
        switch.toggled.connect(self._update)
        workspace.sheet_added.connect(self._watch)
        workspace.sheet_changed.connect(self._update)

    def _watch(self, sheet: Sheet) -> None:
        sheet.document.changed.connect(self._update)

    def _update(self) -> None:
        sheet = self._workspace.sheet
        overlay, edition = sheet.canvas.overlay, sheet.document.edition
        overlay.is_reach_stale = True
        if self._switch.isChecked():
            self._analysis.start(lambda: reach_shape(edition.level))
        else:
            self._analysis.stop()
            overlay.reach = None
        sheet.canvas.refresh()

    def _show(self, shape: QPainterPath | LevelError) -> None:
        sheet = self._workspace.sheet
        overlay = sheet.canvas.overlay
        overlay.reach, overlay.is_reach_stale = shape if isinstance(shape, QPainterPath) else None, False
        if isinstance(shape, LevelError):
            sheet.toolbox.said.emit(f"the reach is not shown, since the level {shape}")
        sheet.canvas.refresh()
