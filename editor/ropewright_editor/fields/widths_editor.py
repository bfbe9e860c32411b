"""The editor of a line's widths."""

import re
from collections.abc import Sequence
from typing import Any

from ropewright._api.fields import Number, format_number
from ropewright_editor.fields.arithmetic import read_relative, read_typed
from ropewright_editor.fields.editors import MIXED, Submit, TextEditor, is_common


class WidthsEditor(TextEditor):
    """A line of numbers with commas or spaces between them. A change such as *1.5 applies to each."""

    def __init__(self, submit: Submit, each: Number) -> None:
        super().__init__(submit)
        self._each = each

    def typed(self) -> Any:
        if change := read_relative(self.line.text(), self._each):
            return lambda widths: list(map(change, widths))
        return [read_typed(word, self._each) for word in re.findall(r"[^\s,;]+", self.line.text().replace("px", " "))]

    def display(self, values: Sequence[Any]) -> None:
        if is_common(values):
            self.line.show_text(", ".join(map(format_number, values[0])), "to taper: 80, 20")
        else:
            self.line.show_text("", MIXED)
