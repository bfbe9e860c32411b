"""Repeating the selection in a grid, round a circle or along a line, with a preview while the dialog is open."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QTimer

from ropewright import LevelObject
from ropewright._api.geometry import Box, Point, box_around, swept_box, to_pixels, to_point, to_units
from ropewright._api.levels import area_of
from ropewright_editor.document.document import Document
from ropewright_editor.drawing.strokes import rect_of
from ropewright_editor.editing import repeating
from ropewright_editor.editing.repeating import AlongLine, Circle, Repetition
from ropewright_editor.inspector.record_dialog import RecordDialog
from ropewright_editor.progress import run_with_progress
from ropewright_editor.tools.tracing import GuideTool
from ropewright_editor.workspace.feature import Feature

Plan = TypeVar("Plan", Repetition, Circle, AlongLine)
_MOST_PREVIEWED = 2000  # copies


class RepeatCommands(Feature):
    def in_grid(self, document: Document, verb: str) -> None:
        def covered(plan: Repetition) -> Box:
            spread = to_point((plan.step_across * (plan.columns - 1), plan.step_down * (plan.rows - 1)))
            return swept_box(box, spread)

        box, cell = document.selected_stack.bounds, self._workspace.snapping.grid
        across, down = to_pixels(
            ((box[2] - box[0]) // cell * cell + 2 * cell, (box[3] - box[1]) // cell * cell + 2 * cell)
        )
        first = Repetition(step_across=across, step_down=down)
        self._ask(document, verb, document.selected, first, partial(repeating.in_grid, document), covered)

    def round_circle(self, document: Document, verb: str) -> None:
        def covered(plan: Circle) -> Box:
            return box_around([to_point((plan.centre_x, plan.centre_y))], to_units(plan.radius))

        first = run_with_progress(verb, lambda: repeating.first_circle(document))
        copies = partial(repeating.round_circle, document)
        reconcile = partial(repeating.circle_through, repeating.middle_of_all(document, document.selected), first)
        self._ask(document, verb, document.selected, first, copies, covered, reconcile)

    def along_line(self, document: Document, verb: str) -> None:
        """Repeat the selection along a line: the one that was selected last, or else one that is then clicked."""

        def ask(things: Sequence[LevelObject], line: Sequence[Point]) -> None:
            copies = partial(repeating.along_line, document, things, line)
            self._ask(document, verb, things, AlongLine(), copies, lambda _: box_around(line))

        def ask_after_clicks(line: Sequence[Point]) -> None:
            toolbox.choose("select")
            if document.selection:
                toolbox.command(lambda _: ask(document.selected, line))

        toolbox = self._toolbox
        if guide := repeating.guide_in(document):
            ask(*guide)
        else:  # the dialog waits for the last click's event to end
            start = repeating.middle_of_all(document, document.selected)
            tool = GuideTool(
                toolbox.context, start, lambda line: QTimer.singleShot(0, toolbox, partial(ask_after_clicks, line))
            )
            toolbox.lend("path", tool)
            self._workspace.tab.setFocus()

    def _ask(
        self,
        document: Document,
        verb: str,
        things: Sequence[LevelObject],
        first: Plan,
        copies: Callable[[Plan], list[LevelObject]],
        covered: Callable[[Plan], Box],
        reconcile: Callable[[Plan, str], Plan] | None = None,
    ) -> None:
        canvas = self._workspace.tab.canvas
        restore_view = canvas.bookmark()

        def preview(plan: Plan) -> None:
            document.show_preview(copies(plan) if plan.count * len(things) <= _MOST_PREVIEWED else ())
            area = rect_of(covered(plan))
            if not (view := canvas.mapToScene(canvas.viewport().rect()).boundingRect()).contains(area):
                canvas.fit(area.united(view.intersected(rect_of(area_of(document.settings)))))

        canvas.clearFocus()  # losing it later would drop the preview
        try:
            preview(first)
            plan = RecordDialog(self._workspace, verb, first, preview, reconcile).run()
        finally:
            document.show_preview()
            self._workspace.tab.setFocus()
        if plan:
            made: list[LevelObject] = run_with_progress(verb, lambda: copies(plan))
            document.commit(verb, made, select=[thing.id for thing in (*things, *made)])
        else:
            restore_view()
