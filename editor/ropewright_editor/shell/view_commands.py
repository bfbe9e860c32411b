"""Zoom, grid, snapping and theme."""

from functools import partial

from PySide6.QtGui import QActionGroup

from ropewright._api.geometry import UNITS_PER_PIXEL
from ropewright_editor.look.appearance import appearance
from ropewright_editor.playtest.run_line import RunLine
from ropewright_editor.workspace.commands import GRID_SIZES, THEMES
from ropewright_editor.workspace.feature import Feature, Services

_ZOOM_STEP = 1.44
_SWITCHES = {
    "grid": True,
    "snap_grid": True,
    "snap_objects": True,
    "wires": True,
    "construction": False,
    "ghost": True,  # This is the run on the canvas. Stored settings have the key.
    "losses": False,
}  # with their defaults
_CHOICES = {"grid": (GRID_SIZES, "20"), "theme": (THEMES, "system")}


class ViewCommands(Feature):
    """The commands of the View menu. The preferences hold the values; the actions and the canvases follow them."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._actions.on("view.zoom_in", lambda: self._workspace.tab.canvas.zoom_by(_ZOOM_STEP))
        self._actions.on("view.zoom_out", lambda: self._workspace.tab.canvas.zoom_by(1 / _ZOOM_STEP))
        self._actions.on(
            "view.actual_size", lambda: self._workspace.tab.canvas.zoom_by(1 / self._workspace.tab.canvas.zoom)
        )
        self._actions.on("view.fit", lambda: self._workspace.tab.canvas.fit_level())
        for name in _SWITCHES:
            self._actions[f"view.{name}"].setCheckable(True)
            self._actions[f"view.{name}"].triggered.connect(lambda on, name=name: self._store(f"view/{name}", on))
        for name, (options, _) in _CHOICES.items():
            group = QActionGroup(self)
            for option in options:
                self._actions[f"{name}.{option}"].setCheckable(True)
                group.addAction(self._actions[f"{name}.{option}"])
                self._actions.on(f"{name}.{option}", partial(self._store, f"choice/{name}", option))
        self._workspace.tab_changed.connect(self._apply)
        self._apply()

    def _store(self, key: str, value: object) -> None:
        self._preferences.set(key, value)
        self._apply()

    def _apply(self) -> None:
        on = {name: self._preferences.flag(f"view/{name}", default) for name, default in _SWITCHES.items()}
        chosen = {name: self._preferences.choice(f"choice/{name}", *choice) for name, choice in _CHOICES.items()}
        for name, is_on in on.items():
            self._actions[f"view.{name}"].setChecked(is_on)
        for name, option in chosen.items():
            self._actions[f"{name}.{option}"].setChecked(True)
        appearance().choose(chosen["theme"])
        snapping = self._workspace.snapping
        snapping.grid = int(chosen["grid"]) * UNITS_PER_PIXEL
        snapping.to_grid, snapping.to_objects = on["snap_grid"], on["snap_objects"]
        for tab in self._workspace.tabs:
            tab.canvas.shows_grid = on["grid"]
            tab.canvas.overlay.rules.shows_wires = on["wires"]
            tab.canvas.level_item.show_construction(on["construction"])
            line = tab.part(RunLine)
            line.shows_run, line.shows_losses = on["ghost"], on["losses"]
            line.refresh()
