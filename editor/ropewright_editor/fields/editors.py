"""A widget for each kind of single-valued field."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QApplication,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from ropewright import LevelError
from ropewright._api.fields import Number, Pair, format_number
from ropewright._api.levels import NO_ASSETS, Assets
from ropewright._api.scene import Badge
from ropewright._api.signals import new_signal_name
from ropewright_editor.fields.arithmetic import Relative, is_relative, read_relative, read_typed
from ropewright_editor.look.icons import icon
from ropewright_editor.look.layouts import NO_MARGINS, hbox, vbox
from ropewright_editor.look.widgets import restyle, sentence

Submit = Callable[[Any], None]  # stores a value, or raises LevelError
MIXED = "mixed"


class EditorContext(NamedTuple):
    """The things that editors offer and show beside the records' own values."""

    badges: Mapping[str, Badge] = {}  # of the signals that can be chosen
    assets: Assets = NO_ASSETS  # stored paths start at their folder
    groups: Callable[[], Iterable[str]] = tuple
    new_signal: Callable[[], str] = lambda: new_signal_name(())
    takes_relative: bool = False  # `submit` takes a Relative. If not, a change applies to the number that is shown.
    cargo: Mapping[str, Badge] = {}  # by the names that the level uses


class _Fault(QLabel):
    """A wrapped message under an editor. It keeps the height that it needs, even in a form that has to scroll."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True, indent=0)
        self.setProperty("role", "error")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def say(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setVisible(bool(text))
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        room = QRect(0, 0, self.width(), 0)
        self.setFixedHeight(self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, self.text()).height())


class Editor(QWidget):
    """A widget that edits one field of one or more records, and says in place why a value is refused."""

    def __init__(self, submit: Submit, *widgets: QWidget) -> None:
        super().__init__()
        self._submit = submit
        self.context = EditorContext()
        self.complaint = _Fault()
        self.note: _Fault | None = None  # few editors ever need one
        self.row = hbox(*widgets)
        self.column = vbox(self.row, self.complaint, on=self, margins=NO_MARGINS, spacing=3)
        self.setFocusProxy(widgets[0])

    def display(self, values: Sequence[Any]) -> None:
        raise NotImplementedError

    def typed(self) -> Any:
        """Return the value that the text in the editor's Lines stands for. Raises LevelError."""
        raise NotImplementedError

    def number_in(self, text: str, spec: Number, shown: float | None) -> float | Relative | None:
        """Return the number, or the change of each record's own number, that a text stands for."""
        if (change := read_relative(text, spec)) is None:
            return read_typed(text, spec)
        return change if self.context.takes_relative else change(shown)

    def attempt(self, value: Callable[[], Any]) -> bool:
        try:
            self._submit(value())
        except LevelError as error:
            self.complain(sentence(error))
            return False
        self.complain("")
        return True

    def complain(self, text: str) -> None:
        self.complaint.say(text)

    def remark(self, text: str) -> None:
        """Show what is wrong with the stored value, or with "" hide that."""
        if text and self.note is None:
            self.note = _Fault()
            self.column.addWidget(self.note)
        if self.note is not None:
            self.note.say(text)

    @property
    def is_typed_in(self) -> bool:
        focused = QApplication.focusWidget()
        return isinstance(focused, Line | Typed) and self.isAncestorOf(focused) and focused.isModified()


def is_undo_key(event: QEvent) -> bool:
    """Return whether the event offers an undo or redo key, which is meant for the level while nothing is typed."""
    if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
        return False
    return bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier) and event.key() in (Qt.Key.Key_Z, Qt.Key.Key_Y)


class UndoPasser(QObject):
    """An event filter that leaves undo and redo to the level while nothing is typed."""

    def eventFilter(self, line: QObject, event: QEvent) -> bool:
        return is_undo_key(event) and not line.property("modified")


class Typed:
    """A widget that, like a Line, holds what is typed until it is flushed."""

    def isModified(self) -> bool:
        raise NotImplementedError

    def flush(self) -> None:
        raise NotImplementedError


class Line(QLineEdit):
    """A line edit that hands over its text on Enter or on leaving. Esc takes the typing back."""

    def __init__(self, accept: Callable[[str], bool], on_revert: Callable[[], None], number: Number | None) -> None:
        super().__init__()
        self._accept, self._on_revert, self._number = accept, on_revert, number
        self._shown = ""
        self.setMaxLength(2**31 - 1)
        self.setMinimumWidth(40)
        self.setProperty("numeric", number is not None)
        self.setTextMargins(0, 0, self.fontMetrics().horizontalAdvance(number.unit) if number else 0, 0)
        self.editingFinished.connect(self.flush)

    def show_text(self, text: str, placeholder: str = "") -> None:
        self._shown = text
        self.setPlaceholderText(placeholder)
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
        self.setModified(False)
        restyle(self, "invalid", False)

    def flush(self) -> None:
        if self.isModified():
            self.setModified(False)
            restyle(self, "invalid", not self._accept(self.text()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up.value: 1, Qt.Key.Key_Down.value: -1}.get(event.key())
        if event.key() == Qt.Key.Key_Escape:
            self.show_text(self._shown, self.placeholderText())
            self._on_revert()
            event.ignore()
        elif step and self._number and (self.text() or self.placeholderText() == MIXED):
            size = 0.1 if self._number.unit == "s" or self._number.maximum <= 1 else 1
            size *= 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self._step(step * size, self._number)
        else:
            super().keyPressEvent(event)

    def _step(self, amount: float, number: Number) -> None:
        """Add to the number in the line, or to each record's own where they differ."""
        if not (before := self.text()):
            self.setText(f"+={format_number(amount)}")
        elif not is_relative(before):
            with suppress(LevelError):  # what cannot be read is refused below, as on Enter
                if (value := read_typed(before, number)) is not None:
                    self.setText(format_number(round(value + amount, 9)))
        self.setModified(False)
        if not self._accept(self.text()):
            self.setText(before)
            self.setModified(before != self._shown)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.installEventFilter(self.findChild(UndoPasser) or UndoPasser(self))
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self._select_unless_typed)  # after the click has placed the caret

    def _select_unless_typed(self) -> None:
        if not self.isModified():
            self.selectAll()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._number and self.text():
            with QPainter(self) as painter:
                painter.setPen(self.palette().placeholderText().color())
                alignment = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(self.rect().adjusted(0, 0, -6, 0), alignment, self._number.unit)


def finish_typing() -> None:
    """Store what is being typed in any panel, as before a command."""
    typing = QApplication.focusWidget()
    if isinstance(typing, Line | Typed):
        typing.flush()
    elif isinstance(typing, QLineEdit) and isinstance(table := (typing.parent() or typing).parent(), QAbstractItemView):
        table.commitData(typing)
        table.closeEditor(typing, QAbstractItemDelegate.EndEditHint.NoHint)


def is_common(values: Sequence[Any]) -> bool:
    return values.count(values[0]) == len(values)


class TextEditor(Editor):
    def __init__(self, submit: Submit, number: Number | None = None) -> None:
        self._number = number
        self._values: Sequence[Any] = [None]  # those on show
        self.line = Line(lambda _: self.attempt(self.typed), lambda: self.complain(""), number)
        super().__init__(submit, self.line)

    def add_button(self, name: str, tip: str, on_click: Callable[[], object]) -> QAction:
        """Add a button at the end of the line."""
        action = self.line.addAction(icon(name), QLineEdit.ActionPosition.TrailingPosition)
        action.setToolTip(tip)
        action.triggered.connect(lambda: on_click())
        return action

    def typed(self) -> Any:
        if not self._number:
            return self.line.text()
        if is_relative(self.line.text()) and all(value is None for value in self._values):
            raise LevelError("there is no number here to change; type one")
        return self.number_in(self.line.text(), self._number, self._values[0])

    def display(self, values: Sequence[Any]) -> None:
        self._values = values
        if not is_common(values):
            self.line.show_text("", MIXED)
        elif self._number:
            self.line.show_text("" if values[0] is None else format_number(values[0]), self._number.none_means)
        else:
            self.line.show_text(values[0])


def _kept(old: float) -> float:
    return old


class PairEditor(Editor):
    def __init__(self, submit: Submit, spec: Pair) -> None:
        self._spec, self._first = spec, (0.0, 0.0)
        self.lines = [
            Line(lambda _: self.attempt(self.typed), lambda: self.complain(""), spec.part) for _ in spec.labels
        ]
        for line, name in zip(self.lines, spec.labels, strict=True):
            line.setAccessibleName(name)
        super().__init__(submit, *self.lines)

    def typed(self) -> Any:
        """Return the pair that was typed. Where the records differ, each keeps the number that was not typed."""
        new = [
            self.number_in(line.text(), self._spec.part, shown) if line.text() or not line.placeholderText() else _kept
            for line, shown in zip(self.lines, self._first, strict=True)
        ]
        if not any(map(callable, new)):
            return new
        return lambda old: [each(own) if callable(each) else each for each, own in zip(new, old, strict=True)]

    def display(self, values: Sequence[Any]) -> None:
        self._first = values[0]
        for axis, line in enumerate(self.lines):
            is_shared = is_common([value[axis] for value in values])
            line.show_text(format_number(values[0][axis]) if is_shared else "", "" if is_shared else MIXED)


class FlagEditor(Editor):
    def __init__(self, submit: Submit) -> None:
        self.box = QCheckBox()
        self._is_set = False
        super().__init__(submit, self.box)
        self.box.clicked.connect(lambda: self.attempt(lambda: not self._is_set))

    def display(self, values: Sequence[Any]) -> None:
        self._is_set = all(values)
        partly = Qt.CheckState.PartiallyChecked if any(values) else Qt.CheckState.Unchecked
        self.box.setCheckState(Qt.CheckState.Checked if self._is_set else partly)


class Dropdown(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # A designer's long option must not widen the panel.
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(3)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the form, and must not edit what it passes over


class ChoiceEditor(Editor):
    def __init__(self, submit: Submit, options: Sequence[str] = ()) -> None:
        self.menu = Dropdown()
        self.menu.addItems(options)
        self.menu.setPlaceholderText(MIXED)
        super().__init__(submit, self.menu)
        self.menu.activated.connect(lambda place: self.attempt(lambda: self.menu.itemText(place)))

    def offer(self, options: Sequence[str]) -> None:
        self.menu.clear()
        self.menu.addItems(options)

    def display(self, values: Sequence[Any]) -> None:
        self.menu.setCurrentIndex(self.menu.findText(values[0]) if is_common(values) else -1)
