"""Shows a level's run in its tab: the trail on the canvas, and a line under the canvas that says how it ends."""

from ropewright_editor.look.widgets import FittedLabel, restyle
from ropewright_editor.playtest.level_runs import LevelRuns
from ropewright_editor.problems.watch import ProblemWatch
from ropewright_editor.workspace.level_tab import LevelTab

_ROLES = {"goal": "good", "danger": "error", "warning": "error"}  # of the line, by the colour of the trail


def _title(runs: LevelRuns) -> str:
    """Return what the drawn run is called, or "" if there is none."""
    if runs.recording:
        return f"Run {runs.number} ({'pinned' if runs.pinned else 'the best so far'})"
    if runs.winning is None:
        return "Winning run" * runs.is_reading
    return "Winning run" if runs.winning == runs.stored else "Winning run (not saved yet)"


class RunLine(FittedLabel):
    """The line under the canvas. It takes no room while there is no run to tell of."""

    def __init__(self, tab: LevelTab) -> None:
        """Give a new tab its runs. The tab must have its ProblemWatch already."""
        super().__init__()
        self.setParent(tab)  # Without a parent, it would be shown as a window.
        self._document, self._canvas, self._toolbox = tab.document, tab.canvas, tab.toolbox
        self._runs = tab.add_part(LevelRuns(tab.document, tab.part(ProblemWatch)))
        self.shows_run, self.shows_losses = True, False
        self.setContentsMargins(10, 3, 10, 3)
        self.setFixedHeight(self.fontMetrics().height() + 6)
        self._runs.changed.connect(self.refresh)
        tab.document.preview_changed.connect(self._take_room)
        tab.toolbox.updated.connect(self._take_room)
        self.hide()

    def refresh(self) -> None:
        runs, overlay = self._runs, self._canvas.overlay
        trail = overlay.trail = runs.trail if self.shows_run else None
        overlay.is_trail_stale, overlay.losses = not runs.is_current, runs.losses if self.shows_losses else ()
        trail = trail if runs.is_current else None
        title = _title(runs) if self.shows_run else ""
        text = title and f"{title}: {trail.verdict if trail else 'playing it again…'}"
        role = _ROLES.get(trail.colour, "muted") if trail else "muted"
        if runs.fault and runs.winning is not None and runs.winning != runs.stored:
            text, role = f"The winning run is not saved: {runs.fault}.", "warning"
        self.setText(text)
        restyle(self, "role", role)
        self._take_room()
        self._canvas.refresh()

    def _take_room(self) -> None:
        """Come or go, but not during a gesture, since that would move the level under the pointer."""
        if self.isHidden() == bool(self.text()) and not (self._document.preview or self._toolbox.tool.is_busy):
            self.setVisible(bool(self.text()))
