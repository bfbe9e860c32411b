"""The start screen: new projects, the guided level, the examples and recent work."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QGridLayout, QLabel, QScrollArea, QWidget

from ropewright import Level, LevelError
from ropewright_editor.background import Analysis, result_or_error
from ropewright_editor.bundled import bundled_folder
from ropewright_editor.document.index import Stack
from ropewright_editor.files.names import stem_of
from ropewright_editor.files.templates import TEMPLATES
from ropewright_editor.keys import key_name
from ropewright_editor.look.icons import icon
from ropewright_editor.look.layouts import Stretch, hbox, vbox
from ropewright_editor.look.widgets import plain_tip, text_label
from ropewright_editor.start.card import PADDING, Card, PictureCard, RowCard
from ropewright_editor.start.guide import GUIDED_SAMPLE
from ropewright_editor.start.listings import EXAMPLES, is_project, short_path, title_of
from ropewright_editor.workspace.commands import COMMANDS

_SIDE_WIDTH, _GAP, _LOGO, _NARROW = 270, 36, 36, 900  # screen px
_WAYS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


def _label(text: str, role: str) -> QLabel:
    label = text_label(text, role, wrap=role != "heading")
    label.setContentsMargins(PADDING, 0, PADDING, 0)
    return label


def _grid(*rows: dict[str, Sequence[Card]]) -> QGridLayout:
    """Return rows of cards in equal columns. Each row has its cards under their headings."""
    grid = QGridLayout()
    grid.setSpacing(4)
    for row, sections in enumerate(rows):
        column = 0
        for heading, cards in sections.items():
            (label := _label(heading, "heading")).setContentsMargins(PADDING, 10 if row else 0, PADDING, 2)
            grid.addWidget(label, 2 * row, column, 1, len(cards))
            for card in cards:
                grid.addWidget(card, 2 * row + 1, column)
                column += 1
    return grid


class StartScreen(QScrollArea):
    template_chosen = Signal(object)
    guide_chosen = Signal()
    open_chosen = Signal()
    file_chosen = Signal(Path)
    file_dropped_from_list = Signal(Path)
    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.templates = [
            PictureCard(each.title, each.summary, partial(self.template_chosen.emit, each)) for each in TEMPLATES
        ]
        for card, template in zip(self.templates, TEMPLATES, strict=True):
            card.show_level(template.sample or template.level)
        self.guide = PictureCard(
            "A first guided level", "Draw, play and ship one in five steps", self.guide_chosen.emit
        )
        self.guide.show_level(GUIDED_SAMPLE)
        self.examples = [
            PictureCard(each.title, each.about, partial(self.file_chosen.emit, each.file)) for each in EXAMPLES
        ]
        keys = key_name(COMMANDS["file.open"].keys[0])
        self.open = RowCard("open", "Open…", f"A project or a level ({keys})", self.open_chosen.emit)
        open_welcome = partial(self.file_chosen.emit, bundled_folder("levels") / "welcome.rope.json")
        self.welcome = RowCard("play", "Welcome", "One level with a little of everything", open_welcome)
        self.back = RowCard("back", "", "", self.dismissed.emit)
        self.recent: dict[Path, RowCard] = {}
        self.complaint, self._no_recent = _label("", "error"), _label("Your projects will be listed here.", "muted")
        self._recent_column = vbox(spacing=0)
        self._pictures, self._titles = Analysis("Reading the examples", self), Analysis("Reading recent files", self)
        self._unpictured = list(zip(self.examples, EXAMPLES, strict=True))
        self._pictures.finished.connect(self._show_picture)
        self._titles.finished.connect(self._show_titles)
        self._lay_out()
        self._read_next_picture()

    def _lay_out(self) -> None:
        page, side, logo = QWidget(), QWidget(), QLabel()
        logo.setPixmap(icon("ropewright").pixmap(_LOGO, _LOGO))
        name = hbox(logo, Stretch(text_label("Ropewright", "banner")), margins=(PADDING, 0, 0, 0), spacing=12)
        self._side = side
        recent = _label("Recent", "heading"), self._no_recent, self._recent_column
        vbox(self.back, self.open, self.welcome, *recent, Stretch(), on=side, margins=(0, 0, 0, 0), spacing=6)
        cards = _grid({"New project": self.templates, "Learn": [self.guide]}, {"Examples": self.examples})
        self._halves = hbox(vbox(cards, Stretch()), side, spacing=_GAP)
        content = vbox(name, self.complaint, self._halves, spacing=20)
        vbox(Stretch(), hbox(Stretch(), content, Stretch()), Stretch(), on=page, margins=(12, 12, 12, 36))
        self.setWidget(page)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Put the recent work beside the cards, or under them if the window is narrow."""
        is_narrow = self.width() < _NARROW
        self._halves.setDirection(QBoxLayout.Direction.TopToBottom if is_narrow else QBoxLayout.Direction.LeftToRight)
        self._side.setMinimumWidth(_SIDE_WIDTH)
        self._side.setMaximumWidth(_NARROW if is_narrow else _SIDE_WIDTH)
        super().resizeEvent(event)

    def present(self, recent: Sequence[Path], back_to: str, complaint: str) -> None:
        """List this recent work. `back_to` names the level behind the screen, if there is one."""
        self.back.describe(f"Back to {back_to}", key_name("Esc"))
        self.back.setVisible(bool(back_to))
        self.complaint.setText(complaint)
        self.complaint.setVisible(bool(complaint))
        self.list_recent(recent)

    def list_recent(self, recent: Sequence[Path]) -> None:
        for card in self.recent.values():
            if card.hasFocus():
                self.open.setFocus()
            card.hide()
            card.deleteLater()
        self.recent = {}
        for path in recent:
            picture, choose = "gallery" if is_project(path) else "grid", partial(self.file_chosen.emit, path)
            card = self.recent[path] = RowCard(picture, stem_of(path.name), short_path(path.parent), choose)
            card.setToolTip(plain_tip(f"{path}\n{key_name('Del')} takes it off this list."))
            self._recent_column.addWidget(card)
            card.show()
        cards = [*self.templates, self.guide, *self.examples, self.back, self.open, self.welcome, *self.recent.values()]
        for first, second in pairwise(cards):
            self.setTabOrder(first, second)
        self._no_recent.setVisible(not recent)
        self._titles.start(lambda: [title_of(path) for path in recent])

    def _show_titles(self, titles: list[str | None]) -> None:
        for (path, card), title in zip(self.recent.items(), titles, strict=True):
            card.is_dim = title is None
            card.describe(title or f"{card.title} (not found)", short_path(path.parent))

    def _read_next_picture(self) -> None:
        if self._unpictured:
            self._pictures.start(partial(result_or_error, self._unpictured[0][1].read_cover))

    def _show_picture(self, cover: tuple[Level, Stack] | LevelError) -> None:
        card, _ = self._unpictured.pop(0)
        if not isinstance(cover, LevelError):  # Otherwise opening the example will say what is wrong.
            card.show_level(*cover)
        self._read_next_picture()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, focused = Qt.Key(event.key()), self.focusWidget()
        if key == Qt.Key.Key_Escape and self.back.isVisible():
            self.dismissed.emit()
        elif key in _WAYS and isinstance(focused, Card):
            self._move_focus(focused, *_WAYS[key])
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            for path in [path for path, card in self.recent.items() if card is focused]:
                self.file_dropped_from_list.emit(path)

    def _move_focus(self, focused: Card, across: int, down: int) -> None:
        """Give the keyboard to the nearest card that lies wholly that way."""
        own, distances = focused.rect().translated(focused.mapTo(self, focused.rect().topLeft())), {}
        for card in self.findChildren(Card):
            offset = card.mapTo(self, card.rect().center()) - own.center()
            ahead, aside = offset.x() * across + offset.y() * down, abs(offset.x() * down + offset.y() * across)
            is_in_line = across or aside < own.width() / 2
            if card.isVisible() and is_in_line and ahead > (own.width() if across else own.height()) / 2:
                distances[card] = ahead + 2 * aside
        if distances:
            (nearest := min(distances, key=distances.__getitem__)).setFocus(Qt.FocusReason.TabFocusReason)
            self.ensureWidgetVisible(nearest)
