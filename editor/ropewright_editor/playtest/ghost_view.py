"""Shows a level's ghost in its tab: the trail on the canvas, and a line under the canvas that says how it ends."""

from ropewright_editor.look.widgets import FittedLabel, restyle
from ropewright_editor.playtest.ghost import Ghost
from ropewright_editor.problems.watch import ProblemWatch
from ropewright_editor.workspace.level_tab import LevelTab

_ROLES = {"goal": "good", "danger": "error", "warning": "error"}  # of the line, by the colour of the trail


class GhostView(FittedLabel):
    def __init__(self, tab: LevelTab) -> None:
        """Give a new tab its ghost. The tab must have its ProblemWatch already."""
        super().__init__()
        self._document, self._canvas = tab.document, tab.canvas
        self._ghost = tab.add_part(Ghost(tab.document, tab.part(ProblemWatch)))
        self.shows_ghost, self.shows_losses = True, False
        self.setContentsMargins(10, 5, 10, 0)
        self.setFixedHeight(self.fontMetrics().height() + 5)
        self._ghost.changed.connect(self.refresh)

    def refresh(self) -> None:
        ghost, overlay = self._ghost, self._canvas.overlay
        trail = overlay.trail = ghost.trail if self.shows_ghost else None
        overlay.is_trail_stale, overlay.losses = not ghost.is_current, ghost.losses if self.shows_losses else ()
        if not self.shows_ghost or (ghost.recording is None and self._document.settings.prefab):
            self.clear()
        elif ghost.recording is None:
            self.setText("Ghost: no run yet")
        else:
            run = f"attempt {ghost.number}, {'pinned' if ghost.pinned else 'the best'}"
            self.setText(f"Ghost ({run}): {trail.verdict if trail and ghost.is_current else 'playing it again…'}")
        restyle(self, "role", _ROLES.get(trail.colour, "muted") if trail and ghost.is_current else "muted")
        self._canvas.refresh()
