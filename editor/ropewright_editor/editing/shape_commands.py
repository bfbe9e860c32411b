"""The commands for groups, for the points, width and curve of lines, and for opening what is double-clicked."""

from collections.abc import Callable
from functools import partial

from ropewright import Instance, LevelError, LevelObject, Text
from ropewright._api.progress import reported
from ropewright_editor.document import groups
from ropewright_editor.document.document import Document
from ropewright_editor.document.points import PointSet
from ropewright_editor.document.widths import WIDTH_FIELDS
from ropewright_editor.editing.text_entry import TextEntry
from ropewright_editor.progress import run_with_progress
from ropewright_editor.tools import line_edits as lines
from ropewright_editor.tools.last_used import BRUSH, LARGEST_BRUSH
from ropewright_editor.tools.select import SelectTool
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab


def _simplified(document: Document) -> list[LevelObject]:
    """Simplify each selected object that can be. Raises LevelError if none can."""
    results, refusal = [], LevelError("select a wall, a corridor, a polygon or something with a path")
    for points in filter(None, map(PointSet.all_of, reported(document.selected))):
        try:
            results.append(points.simplified())
        except LevelError as error:
            refusal = error
    if not results:
        raise refusal
    return results


class ShapeCommands(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._actions.on("group.make", partial(self._commit, "Group", groups.grouped, selects=True))
        self._actions.on("group.break", partial(self._commit, "Ungroup", groups.ungrouped))
        self._actions.on("line.wider", partial(self._widen, "Widen", 1))
        self._actions.on("line.narrower", partial(self._widen, "Narrow", -1))
        self._actions.on("line.smooth", self._smooth)
        self._actions.on("line.simplify", self._simplify)

    def _watch_tab(self, tab: LevelTab) -> None:
        tab.toolbox.opened.connect(self._open)

    def _open(self, thing: LevelObject) -> None:
        if isinstance(thing, Text):
            self._toolbox.choose("select")
            self._workspace.document.select([thing.id])
            TextEntry(self._workspace.tab.canvas, thing)
        elif isinstance(thing, Instance):
            self._actions["prefab.edit"].trigger()

    def _commit(self, verb: str, plan: Callable[[Document], list[LevelObject]], selects: bool = False) -> None:
        def commit(document: Document) -> None:
            things = run_with_progress(verb, lambda: plan(document))
            document.commit(verb, things, select=[thing.id for thing in things] if selects else None)

        self._toolbox.command(commit)

    def _is_for_tool(self, name: str) -> bool:
        """Whether a setting is meant for the line that the tool draws, and not for one of its kind that is selected."""
        toolbox, selected = self._toolbox, self._workspace.document.selected
        if not toolbox.context.last_used.has(toolbox.name, name):
            return False
        return toolbox.tool.is_busy or not any(thing.type == toolbox.name for thing in selected)

    def _widen(self, verb: str, way: int) -> None:
        toolbox = self._toolbox
        if toolbox.name == BRUSH:
            toolbox.set_option("size", min(LARGEST_BRUSH, max(1, toolbox.context.last_used.get(BRUSH, "size") + way)))
        elif self._is_for_tool(field := WIDTH_FIELDS.get(toolbox.name, "")):
            toolbox.set_option(field, lines.next_width(toolbox.context.last_used.get(toolbox.name, field), way))
        elif (
            isinstance(tool := toolbox.tool, SelectTool)
            and (points := tool.chosen)
            and points.field == "points"
            and points.thing.type in WIDTH_FIELDS
        ):
            self._edit_points(verb, partial(lines.widened_at, way=way))
        else:
            self._commit(verb, lambda document: lines.widened(document.selected, way))

    def _edit_points(self, verb: str, edit: Callable[[PointSet], LevelObject]) -> bool:
        """Edit the chosen points, and return whether there are any."""
        tool = self._toolbox.tool
        if not (isinstance(tool, SelectTool) and tool.chosen):
            return False
        self._toolbox.use(lambda _: tool.edit_points(verb, edit))
        return True

    def _smooth(self) -> None:
        toolbox = self._toolbox
        if self._is_for_tool("smooth"):
            toolbox.set_option("smooth", not toolbox.context.last_used.get(toolbox.name, "smooth"))
        elif not self._edit_points("Smooth points", PointSet.smoothed):
            self._commit("Smooth", lambda document: lines.with_smooth_toggled(document.selected))

    def _simplify(self) -> None:
        if not self._edit_points("Simplify points", PointSet.simplified):
            self._commit("Simplify", _simplified)
