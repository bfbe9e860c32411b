"""The editor of a marker's shape: a disc, or an area with a table of its corners."""

from collections.abc import Sequence
from typing import Any

from ropewright._api.fields import Points
from ropewright_editor.fields.editors import ChoiceEditor, Submit
from ropewright_editor.fields.tables import PointsEditor

SHAPES = "Disc", "Area"
ANY_AREA = object()  # This is submitted for an area, whose corners depend on the marker.


class ShapeEditor(ChoiceEditor):
    def __init__(self, submit: Submit, spec: Points) -> None:
        super().__init__(lambda shape: submit(ANY_AREA if shape == SHAPES[1] else None), SHAPES)
        self.corners = PointsEditor(submit, spec, is_ring=True)

    def display(self, values: Sequence[Any]) -> None:
        shapes = {area is not None for area in values}
        self.menu.setCurrentIndex(int(*shapes) if len(shapes) == 1 else -1)
        self.corners.display([values[0] or ()])
        self.corners.setVisible(len(values) == 1 and values[0] is not None)
