"""Editors of the two things about a level that are no fields of its file: its hint and its tempo."""

from collections.abc import Sequence
from typing import Any

from ropewright._api.fields import Number, Text
from ropewright._api.levels import HINT, hint_of
from ropewright_editor.document.transforms import altered
from ropewright_editor.fields.arithmetic import read_relative, read_typed
from ropewright_editor.fields.editors import Submit, TextEditor
from ropewright_editor.fields.paragraph_editor import ParagraphEditor

HINT_SPEC = Text("What players read while they play this level. Shift+Enter begins a new line.")
TEMPO_SPEC = Number(
    "Type 1.5 to make all that moves, spins, fires or counts down 1.5 times as fast. The player keeps their speed.",
    "",
    0.01,
    100,
    title="Change tempo",
    is_detail=True,
)


class HintEditor(ParagraphEditor):
    """The editor of the custom property that holds the hint. It shows the level, and submits a function of it."""

    def __init__(self, submit: Submit) -> None:
        super().__init__(submit, "", lines=3)

    def typed(self) -> Any:
        text = self.paragraph.text().strip()

        def with_hint(level: Any) -> Any:
            rest = {key: value for key, value in level.properties.items() if key != HINT}
            return altered(level, properties=level.properties | {HINT: text} if text else rest)

        return with_hint

    def display(self, values: Sequence[Any]) -> None:
        self.paragraph.show_text(hint_of(values[0]), "Shown to players")


class TempoEditor(TextEditor):
    """The line that takes a factor for the level's tempo. The factor is not kept, so the line is empty again after."""

    def __init__(self, submit: Submit) -> None:
        super().__init__(submit, TEMPO_SPEC)

    def typed(self) -> Any:
        text = self.line.text().strip() or "1"
        return change(1) if (change := read_relative(text, TEMPO_SPEC)) else read_typed(text, TEMPO_SPEC)

    def display(self, values: Sequence[Any]) -> None:
        self.line.show_text("", "such as 1.5")
