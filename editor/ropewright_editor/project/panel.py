"""The Project panel: the game's title and author, and its levels in order."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from ropewright import LevelError
from ropewright_editor.fields.editors import Line
from ropewright_editor.look.layouts import NO_MARGINS, Stretch, hbox, vbox
from ropewright_editor.look.notices import Notice
from ropewright_editor.look.widgets import FittedLabel, action_button, text_label
from ropewright_editor.project.card_painter import Card
from ropewright_editor.project.level_cards import CardList, CardModel
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.project.watch import ProjectWatch

_EMPTY = "No levels yet. Add one with the + below, or drop level files here."
_CLOSED = "A project lists the levels of a game. Make or open one in the Project menu."


class ProjectPanel(QWidget):
    said = Signal(str)
    place_changed = Signal()

    def __init__(self, project: OpenProject, watch: ProjectWatch) -> None:
        super().__init__()
        self._project, self._watch = project, watch
        self.model = CardModel()
        self.list, self.notice, self.summary = CardList(self.model), Notice(), FittedLabel()
        self.summary.setFixedHeight(self.fontMetrics().height())
        self.summary.setProperty("role", "muted")
        self.fault = FittedLabel()  # It is shown only while something is broken.
        self.fault.setContentsMargins(8, 2, 8, 0)
        self.fault.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 3)
        self.fault.setProperty("role", "error")
        self.lines = {name: Line(partial(self._submit, name), lambda: None, None) for name in ("title", "author")}
        self._header = QWidget()
        for name, line in self.lines.items():
            line.setAccessibleName(f"The game's {name}")
        byline = Stretch(self.lines["title"], 3), text_label("by", "muted"), Stretch(self.lines["author"], 2)
        hbox(*byline, on=self._header, margins=(6, 3, 6, 3), spacing=4)
        self._row = hbox(Stretch(self.summary), margins=(8, 0, 2, 0), spacing=0)
        vbox(
            self._header, self.notice, Stretch(self.list), self.fault, self._row, on=self, margins=NO_MARGINS, spacing=0
        )
        self.setFocusProxy(self.list)
        project.changed.connect(self._show_project)
        watch.changed.connect(self._show_cards)
        self.list.selectionModel().currentChanged.connect(self._follow_place)
        self._show_project()

    def add_buttons(self, actions: Sequence[QAction]) -> None:
        for button in map(action_button, actions):
            button.setIconSize(QSize(16, 16))
            self._row.addWidget(button)

    @property
    def place(self) -> int | None:
        """The chosen level's place in the list."""
        row = self.list.currentIndex().row()
        return row if 0 <= row < len(self._project.levels) else None

    def choose(self, place: int) -> None:
        self.list.setCurrentIndex(self.model.index(place))

    def name_of(self, path: Path) -> str:
        return self._watch.name_of(path).strip() or path.name

    def _submit(self, name: str, text: str) -> bool:
        try:
            self._project.edit(**{name: text.strip()})
        except LevelError as error:
            self.said.emit(f"the {name} was not changed: {error}")
            return False
        return True

    def _show_project(self) -> None:
        project = self._project
        self._header.setVisible(project.path is not None)
        self.model.is_editable = project.path is not None and not project.is_read_only
        self.list.placeholder = _EMPTY if project.path else _CLOSED
        for name, line in self.lines.items():
            line.setReadOnly(project.is_read_only)
            if not line.isModified():
                line.show_text(getattr(project.project, name), name.capitalize())
        self._show_cards()
        self.list.viewport().update()

    def _show_cards(self) -> None:
        project, watch, place, cards = self._project, self._watch, self.list.currentIndex().row(), []
        for entry, path in zip(project.project.levels, project.levels, strict=True):
            picture = watch.picture_of(path)
            cards.append(Card(entry, self.name_of(path), picture, watch.mark_of(path), path in watch.unsaved))
        self.model.show_cards(cards)
        if place >= 0 and self.place is None:
            self.choose(min(place, len(cards) - 1))
        self._follow_place()

    def _follow_place(self) -> None:
        """Update the lines under the list, which count the marks, and tell what is broken."""
        counts = Counter(card.mark.status for card in self.model.cards)
        statuses = sorted(counts, key=lambda each: each != "proved")
        self.summary.setText(", ".join(f"{counts[status]:,} {status}" for status in statuses))
        self.fault.setText(text := self._describe_fault())
        self.fault.setVisible(bool(text))
        self.place_changed.emit()

    def _describe_fault(self) -> str:
        """Return why the project or the chosen level is broken, or else the names of the levels that are."""
        cards, project = self.model.cards, self._project
        if project.path and project.fault:
            return f"{project.path.name} cannot be read now: {project.fault}"
        if self.place is not None and (chosen := cards[self.place]).mark.status == "broken":
            return f"{chosen.entry}: {chosen.mark.reason}"
        broken = [card.entry for card in cards if card.mark.status == "broken"]
        return f"Broken: {', '.join(broken)}" if broken else ""
