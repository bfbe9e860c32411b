"""Gives the keyboard back to a running game when an edit ends."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QWidget

from ropewright._api.play import KEY_WAYS
from ropewright_editor.fields.paragraph_editor import Paragraph, is_typing
from ropewright_editor.keys import FocusFilter, physical_name
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.playtest.session import Phase
from ropewright_editor.progress import DeferredTimer
from ropewright_editor.workspace.level_tab import LevelTab
from ropewright_editor.workspace.workspace import Workspace

_K = Qt.Key
_IDLE_KEYS = (_K.Key_Return, _K.Key_Enter, _K.Key_Escape, _K.Key_Shift, _K.Key_Alt, _K.Key_Meta, _K.Key_Space)


class FocusReturn(FocusFilter):
    def __init__(self, workspace: Workspace, pane: PlayPane) -> None:
        super().__init__(workspace)
        self._workspace, self._pane = workspace, pane
        self._is_key_down = False  # a plain one, such as an arrow or Tab, which more may follow
        self._steering: set[str] = set()  # the keys that are down and belong to the game
        self._was_in_dialog = False
        self._timer = DeferredTimer(self, self._return_if_idle)  # the command behind an edit may yet move the focus
        pane.phase_changed.connect(self._follow_phase)
        workspace.tab_added.connect(self._watch_tab)

    def _watch_tab(self, tab: LevelTab) -> None:
        tab.document.changed.connect(self._follow_edit)
        tab.canvas.escaped.connect(self.give_to_game)

    def give_to_game(self) -> bool:
        """Give the keyboard to a running game, and return whether there is one."""
        self._pane.catch_up()  # the last edit may pause it
        if self._pane.is_running:
            if QApplication.activeWindow():  # the pane may be floating; but another program keeps the keys
                self._pane.view.activateWindow()
            self._pane.view.setFocus()
        return self._pane.is_running

    def _follow_phase(self) -> None:
        if self._pane.phase is Phase.PLAYING and self._pane.view.underMouse():  # the pointer has picked up the player
            self._timer.start()

    def _follow_edit(self) -> None:
        if not self._pane.session:
            return
        is_deletion = self._focused is self._workspace.tab.canvas and not self._workspace.document.selection
        if is_deletion or not self._is_key_down:
            self._timer.start()

    def _follow_focus(self, earlier: QWidget | None, focused: QWidget | None) -> None:
        super()._follow_focus(earlier, focused)
        if focused is None:
            self._is_key_down, self._steering = False, set()
            self._pane.view.release_keys()
            return
        was_in_dialog, self._was_in_dialog = self._was_in_dialog, isinstance(focused.window(), QDialog)
        if self._was_in_dialog or isinstance(focused, QLineEdit | Paragraph):
            self._timer.stop()
        elif was_in_dialog:
            self._timer.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A steering key that goes down in the game, or during a drag, is the game's until it comes up."""
        if not isinstance(event, QKeyEvent):
            return False
        view, key, is_down = self._pane.view, physical_name(event), event.type() != QEvent.Type.KeyRelease
        is_plain = is_down and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        is_dragging = self._pane.is_running and QApplication.mouseButtons() != Qt.MouseButton.NoButton
        if is_plain and key in KEY_WAYS and (watched is view or is_dragging):
            self._steering.add(key)
        elif event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():  # a menu may have had its release
            self._steering.discard(key)
        is_steering = key in self._steering
        if not (is_down or event.isAutoRepeat()):
            self._steering.discard(key)
        self._is_key_down = is_plain and not is_steering and event.key() not in _IDLE_KEYS
        return is_steering and watched is not view and QApplication.sendEvent(view, event)

    def _return_if_idle(self) -> None:
        if not self._pane.session:
            return
        tab, focused = self._workspace.tab, QApplication.focusWidget()
        is_clicking = QApplication.mouseButtons() != Qt.MouseButton.NoButton and focused is not tab.canvas
        is_asked = self._was_in_dialog or QApplication.activePopupWidget()
        if not (is_typing() or is_clicking or is_asked or tab.toolbox.tool.is_busy):
            self.give_to_game()
