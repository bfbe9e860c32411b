"""News that should wait to be read but not interrupt."""

from collections.abc import Callable, Container, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QFrame, QPushButton, QVBoxLayout, QWidget

from ropewright_editor.look.layouts import NO_MARGINS, Stretch, hbox, vbox
from ropewright_editor.look.widgets import FittedLabel, icon_button, text_button

_INSET = 4  # screen px, which leaves the canvas's focus frame in sight


class Notice(QFrame):
    dismissed = Signal()
    said = Signal()  # It has something new to say.

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.label = FittedLabel()
        self.buttons: dict[str, QPushButton] = {}
        closer = icon_button("close", "Dismiss", self.dismissed.emit)
        self._row = hbox(Stretch(self.label), closer, on=self, margins=(12, 3, 6, 3))
        self.dismissed.connect(self.hide)
        self.hide()

    def say(self, text: str, choices: Mapping[str, Callable[[], object]], lasting: Container[str] = ()) -> None:
        """Show the text with a button for each choice. A choice hides the notice, unless it is among the `lasting`."""
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        self.buttons = {
            title: text_button(title, action if title in lasting else partial(self._choose, action))
            for title, action in choices.items()
        }
        for button in self.buttons.values():
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keyboard where it is
            self._row.insertWidget(self._row.count() - 1, button)
        is_new = self.isHidden() or text != self.label.text()
        self.label.setText(text)
        self.show()
        if is_new:
            self.said.emit()

    def _choose(self, action: Callable[[], object]) -> None:
        self.hide()  # first, since the action may have more to say
        action()


class NoticeStack(QWidget):
    """Notices that float over the top of a sibling, which therefore never has to move.

    Only the latest is in sight. An earlier one comes back when that goes, so that none is missed.
    """

    def __init__(self, over: QWidget, *notices: Notice) -> None:
        super().__init__(over.parentWidget())
        self._over, self._holders = over, {notice: QWidget() for notice in notices}  # The latest is the last.
        self._column = vbox(*self._holders.values(), on=self, margins=NO_MARGINS, spacing=0)
        self._column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        for notice, holder in self._holders.items():
            vbox(notice, on=holder, margins=NO_MARGINS)
            notice.said.connect(partial(self._bring_to_front, notice))
            notice.installEventFilter(self)
        self._show_latest()
        over.installEventFilter(self)
        self.installEventFilter(self)

    def _bring_to_front(self, notice: Notice) -> None:
        self._holders[notice] = self._holders.pop(notice)
        self._show_latest()

    def _show_latest(self) -> None:
        latest = next((notice for notice in reversed(self._holders) if not notice.isHidden()), None)
        for notice, holder in self._holders.items():
            holder.setVisible(notice is latest)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, Notice):
            if event.type() == QEvent.Type.HideToParent:
                self._show_latest()
        elif event.type() == (QEvent.Type.LayoutRequest if watched is self else QEvent.Type.Resize):
            room = self._over.geometry().adjusted(_INSET, _INSET, -_INSET, -_INSET)
            room.setHeight(min(max(0, self._column.heightForWidth(room.width())), room.height() // 2))
            self.setGeometry(room)
        return False
