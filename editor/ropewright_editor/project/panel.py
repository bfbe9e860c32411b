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
from ropewright_editor.look.widgets import FittedLabel, action_button, restyle, text_label
from ropewright_editor.project.curve import CurveBox
from ropewright_editor.project.difficulty import Difficulties
from ropewright_editor.project.level_cards import Card, CardList, CardModel
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.project.watch import ProjectWatch

_EMPTY = "No levels yet. Add one with the buttons above, or drop level files here."
_CLOSED = "A project lists the levels of a game. Make or open one in the Project menu."


class ProjectPanel(QWidget):
    said = Signal(str)
    place_changed = Signal()

    def __init__(self, project: OpenProject, watch: ProjectWatch, difficulties: Difficulties) -> None:
        super().__init__()
        self._project, self._watch, self._difficulties = project, watch, difficulties
        self.curve = CurveBox(difficulties)
        self.model = CardModel()
        self.list, self.notice, self.summary = CardList(self.model), Notice(), FittedLabel()
        self.summary.setContentsMargins(12, 2, 12, 3)
        self.summary.setFixedHeight(self.fontMetrics().height() + 5)
        self.lines = {name: Line(partial(self._submit, name), lambda: None, None) for name in ("title", "author")}
        self._header = QWidget()
        for name, line in self.lines.items():
            line.setAccessibleName(f"The game's {name}")
        byline = Stretch(self.lines["title"], 3), text_label("by", "muted"), Stretch(self.lines["author"], 2)
        self._row = hbox(*byline, on=self._header, margins=(12, 3, 6, 3), spacing=4)
        cards = vbox(Stretch(self.list), self.summary)
        body = hbox(Stretch(cards), Stretch(self.curve))  # side by side, since height is taken from the canvas
        vbox(self._header, self.notice, Stretch(body), on=self, margins=NO_MARGINS, spacing=0)
        self.setFocusProxy(self.list)
        project.changed.connect(self._show_project)
        watch.changed.connect(self._show_cards)
        difficulties.changed.connect(self._show_curve)
        self.curve.plot.chosen.connect(self.choose)
        self.list.selectionModel().currentChanged.connect(self._follow_place)
        self._show_project()

    def add_buttons(self, actions: Sequence[QAction]) -> None:
        for button in map(action_button, actions):
            button.setIconSize(QSize(18, 18))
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

    def _show_curve(self) -> None:
        self.curve.setVisible(self._difficulties.is_wanted)
        if self._difficulties.is_wanted:
            points = [(self.name_of(path), self._difficulties.of(path)) for path in self._project.levels]
            self.curve.show_curve(points, self.place)

    def _follow_place(self) -> None:
        """Update the line under the cards, which counts the marks, names broken levels, or says what a level lacks."""
        cards, project = self.model.cards, self._project
        counts = Counter(card.mark.status for card in cards)
        text = ", ".join(f"{counts[status]:,} {status}" for status in sorted(counts, key=lambda each: each != "proved"))
        chosen = None if self.place is None else cards[self.place]
        broken = [card.entry for card in cards if card.mark.status == "broken"]
        if chosen and chosen.mark.status == ("broken" if broken else "unproved"):
            text += f"  ·  {chosen.entry}: {chosen.mark.reason}"
        elif broken:
            text += f"  ·  Broken: {', '.join(broken)}"
        if project.path and project.fault:
            text = f"{project.path.name} cannot be read now: {project.fault}"
        self.summary.setText(text)
        restyle(self.summary, "role", "error" if project.fault else "muted")
        self._show_curve()
        self.place_changed.emit()
