"""Show Reach: keeps the current level's shading up to date in the background."""

from PySide6.QtGui import QPainterPath

from ropewright import LevelError
from ropewright_editor.background import Analysis
from ropewright_editor.canvas.reach import reach_shape
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab


class ReachOverlay(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        switch = self._switch = self._actions["solve.reach"]
        self._analysis = Analysis("Working out the reach", self)
        self._analysis.finished.connect(self._show)
        self._analysis.cancelled.connect(lambda: switch.setChecked(False))
        switch.setCheckable(True)
        switch.toggled.connect(self._update)
        self._workspace.tab_changed.connect(self._update)

    def _watch_tab(self, tab: LevelTab) -> None:
        tab.document.changed.connect(self._update)
        tab.document.assets_changed.connect(self._update)

    def _update(self) -> None:
        tab = self._workspace.tab
        overlay, revision = tab.canvas.overlay, tab.document.revision
        overlay.is_reach_stale = True
        if self._switch.isChecked():
            self._analysis.start(lambda: reach_shape(revision.level))
        else:
            self._analysis.stop()
            overlay.reach = None
        tab.canvas.refresh()

    def _show(self, shape: QPainterPath | LevelError) -> None:
        tab = self._workspace.tab
        overlay = tab.canvas.overlay
        overlay.reach, overlay.is_reach_stale = shape if isinstance(shape, QPainterPath) else None, False
        if isinstance(shape, LevelError):
            tab.toolbox.said.emit(f"the reach is not shown, since the level {shape}")
        tab.canvas.refresh()
