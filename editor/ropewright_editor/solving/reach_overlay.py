"""Show Reach: keeps the current level's shading up to date in the background."""

from functools import partial

import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF

from ropewright import Level, LevelError
from ropewright._api.checks import reachable_area
from ropewright._api.geometry import UNITS_PER_PIXEL
from ropewright_editor.background import Analysis, result_or_error
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab

_TOLERANCE = 5  # units by which the drawn edge may leave the true one


def reach_shape(level: Level) -> QPainterPath:
    """Return the area that the player can reach, in level px. Any thread may call this. Raises LevelError."""
    area, shape = reachable_area(level), QPainterPath()
    for ring in shapely.get_rings(shapely.get_parts(shapely.simplify(area, _TOLERANCE))):
        corners = (shapely.get_coordinates(ring) / UNITS_PER_PIXEL).tolist()
        shape.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
    return shape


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
            self._analysis.start(partial(result_or_error, lambda: reach_shape(revision.level)))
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
