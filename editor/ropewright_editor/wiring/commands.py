"""A wire's menu, and renaming and separating signals."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QMenu, QWidget

from ropewright import LevelError, LevelObject
from ropewright._api.objects import label, motion_of
from ropewright._api.signals import Circuit, Connection, conditions_of, read_term, signals_of, terms_of
from ropewright_editor.document import wiring
from ropewright_editor.document.index import WIRED
from ropewright_editor.document.transforms import altered
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import badge_icon, icon
from ropewright_editor.look.layouts import Dialog
from ropewright_editor.look.widgets import sentence, text_label
from ropewright_editor.progress import run_with_progress
from ropewright_editor.scenery.scenery import scenery_of
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab

_EFFECTS = {
    "open_when": "Vanishes, as a Door",
    "motion.when": "Follows Its Path",
    "spin.when": "Spins",
    "when": "Is Switched On",
}


class RenameDialog(Dialog):
    def __init__(self, parent: QWidget, circuit: Circuit, signal: str) -> None:
        super().__init__(parent, "Rename Signal")
        self.setMinimumWidth(360)
        self._circuit = circuit
        self.renamed: list[LevelObject] = []
        self.old, self.new, self.complaint = QComboBox(), QLineEdit(signal), text_label(role="error", wrap=True)
        for name, badge in sorted(circuit.named.items()):
            self.old.addItem(badge_icon(theme(), badge), name)
        self.old.setCurrentText(signal)
        self.old.currentTextChanged.connect(self.new.setText)
        form = QFormLayout(self)
        form.addRow("Signal", self.old)
        form.addRow("New name", self.new)
        form.addRow(text_label("A name with a colour in it, such as blue-key, takes that colour.", "muted", wrap=True))
        form.addRow(self.complaint)
        form.addRow(self.button_box)
        self.new.selectAll()
        self.new.setFocus()

    def _confirm(self) -> None:
        try:
            self.renamed = wiring.renamed(self._circuit, self.old.currentText(), self.new.text())
        except LevelError as error:
            self.complaint.setText(sentence(error))
        else:
            self.accept()


class SignalCommands(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.menu = QMenu(self._workspace)
        self._actions.on("signal.rename", self._rename)
        self._actions.on("signal.separate", self._separate)

    def _watch_tab(self, tab: LevelTab) -> None:
        tab.canvas.wire_menu_requested.connect(self._open_menu)
        tab.document.changed.connect(self.menu.close)  # its entries hold the objects as they were

    def _commit(self, verb: str, things: Callable[[], Iterable[LevelObject]]) -> None:
        self._toolbox.command(lambda document: document.commit(verb, things()))

    def _rename(self, signal: str = "") -> None:
        """Ask for a signal's new name, and rename it. By default it is a signal of the selection."""
        tab, circuit = self._workspace.tab, scenery_of(self._workspace.document).wiring
        if not circuit.named:
            tab.toolbox.said.emit("the level has no signals yet; the Wire tool makes them")
            return
        signal = signal or min(signals_of(tab.document.selected_stack.having(WIRED).things) or circuit.named)
        dialog = RenameDialog(self._workspace, circuit, signal)
        if dialog.is_accepted():
            self._commit("Rename signal", lambda: dialog.renamed)

    def _separate(self) -> None:
        document, verb = self._workspace.document, "Separate signals"
        plan = partial(wiring.separated, scenery_of(document).wiring, document.selected_stack.having(WIRED).things)
        self._commit(verb, lambda: run_with_progress(verb, plan))

    def _add_choice(self, title: str, is_chosen: bool, things: Callable[[], Iterable[LevelObject]]) -> None:
        action = self.menu.addAction(title, partial(self._commit, "Change wire", things))
        action.setCheckable(True)
        action.setChecked(is_chosen)

    def _add_heading(self, text: str) -> None:
        self.menu.addSeparator()
        self.menu.addAction(text.replace("&", "&&")).setEnabled(False)

    def _open_menu(self, position: QPoint, wire: Connection) -> None:
        circuit, signal, menu = scenery_of(self._workspace.document).wiring, wire.signal, self.menu
        listeners = wiring.listeners_on(circuit, wire)
        menu.clear()
        if listeners:
            self._add_needs(listeners, signal)
        if len(listeners) == 1 and len(conditions_of(listeners[0])) > 1:
            self._add_effects(listeners[0], signal)
        menu.addSeparator()
        menu.addAction(badge_icon(theme(), circuit.badges[signal]), "Rename Signal…", partial(self._rename, signal))
        remove = partial(wiring.disconnected, circuit, wire)
        menu.addAction(icon("delete"), "Remove Wire", partial(self._commit, "Remove wire", remove))
        menu.popup(position)

    def _add_needs(self, listeners: list[LevelObject], signal: str) -> None:
        needs = {term.need for thing in listeners for term in terms_of(thing) if term.signal == signal}
        self._add_heading(f"Of the senders of {signal}, it needs")
        for need, title in zip(wiring.NEEDS, ("Some On", "All On", "None On"), strict=True):
            change = partial(wiring.with_need, signal=signal, need=need)
            self._add_choice(title, needs == {need}, partial(map, change, listeners))

    def _add_effects(self, listener: LevelObject, signal: str) -> None:
        conditions, motion = conditions_of(listener), motion_of(listener)
        wired = {field for field, terms in conditions.items() for term in terms if read_term(term).signal == signal}
        is_gate = motion is not None and motion.mode == "gate"

        def rewired(field: str, mode: str | None) -> list[LevelObject]:
            thing = altered(listener, motion=altered(motion, mode=mode)) if motion and mode else listener
            return [wiring.moved_to(thing, signal, field)]

        self._add_heading(f"Then {label(listener)}")
        for field in conditions_of(listener):
            leaves_gate = field == "motion.when" and is_gate
            mode = "pingpong" if leaves_gate else None
            self._add_choice(_EFFECTS[field], field in wired and not leaves_gate, partial(rewired, field, mode))
            if field == "motion.when":
                self._add_choice("Slides, as a Gate", field in wired and is_gate, partial(rewired, field, "gate"))
