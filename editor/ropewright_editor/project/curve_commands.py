"""Plot the Difficulty Curve: its command, and its strip under the canvas."""

from ropewright_editor.project.curve import CurveBox
from ropewright_editor.project.difficulty import Difficulties
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.project.panel import ProjectPanel
from ropewright_editor.workspace.docks import DIFFICULTY
from ropewright_editor.workspace.feature import Feature, Services


class CurveCommands(Feature):
    def __init__(
        self, services: Services, project: OpenProject, difficulties: Difficulties, panel: ProjectPanel
    ) -> None:
        super().__init__(services)
        self._project, self._difficulties, self._panel = project, difficulties, panel
        self.box = CurveBox(difficulties)
        self._docks.set_panel(DIFFICULTY, self.box)
        self._docks.watch_closing(DIFFICULTY, self._follow_dock)
        self._actions.on("project.rate", self._plot)
        self.box.plot.chosen.connect(panel.choose)
        difficulties.changed.connect(self._show_curve)
        difficulties.dropped.connect(lambda: self._docks.set_wanted(DIFFICULTY, False))
        panel.place_changed.connect(self._show_curve)
        project.changed.connect(self._follow_project)
        self._follow_project()

    def _plot(self) -> None:
        self._difficulties.rate()
        self._docks.set_wanted(DIFFICULTY, True)

    def _follow_project(self) -> None:
        self._actions["project.rate"].setEnabled(bool(self._project.levels))
        self.box.setEnabled(bool(self._project.levels))

    def _follow_dock(self) -> None:
        """Stop rating when the designer closes the strip. Full screen only hides it for a while."""
        if not self._docks.is_closed(DIFFICULTY):
            self._show_curve()
        elif self._difficulties.is_wanted and not self._docks.is_filled:
            self._difficulties.put_away()

    def _show_curve(self) -> None:
        if self._difficulties.is_wanted or not self._docks.is_closed(DIFFICULTY):
            points = [(self._panel.name_of(path), self._difficulties.of(path)) for path in self._project.levels]
            self.box.show_curve(points, self._panel.place)
