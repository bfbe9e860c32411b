"""The editor of a line's widths."""

import re
from collections.abc import Sequence
from typing import Any

from ropewright._api.fields import Number, format_number
from ropewright_editor.fields.arithmetic import read_relative, read_typed
from ropewright_editor.fields.editors import MIXED, Submit, TextEditor, is_common
from ropewright_editor.look.widgets import text_label

_MOST_IN_SIGHT = 4  # widths; a longer list runs out of the line, so its range is given beneath


class WidthsEditor(TextEditor):
    """A line of numbers with commas or spaces between them. A change such as *1.5 applies to each."""

    def __init__(self, submit: Submit, each: Number) -> None:
        super().__init__(submit)
        self._each, self.extremes = each, text_label(role="muted", wrap=True)
        self.column.insertWidget(1, self.extremes)

    def typed(self) -> Any:
        if change := read_relative(self.line.text(), self._each):
            return lambda widths: list(map(change, widths))
        return [read_typed(word, self._each) for word in re.findall(r"[^\s,;]+", self.line.text().replace("px", " "))]

    def display(self, values: Sequence[Any]) -> None:
        is_long = is_common(values) and len(values[0]) > _MOST_IN_SIGHT
        self.extremes.setVisible(is_long)
        if is_long:
            self.extremes.setText(f"Between {format_number(min(values[0]))} and {format_number(max(values[0]))} px")
        if is_common(values):
            self.line.show_text(", ".join(map(format_number, values[0])), "to taper: 80, 20")
        else:
            self.line.show_text("", MIXED)
