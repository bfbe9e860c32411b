"""The clipboard, and the commands that copy, arrange and combine the selection."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QGuiApplication

from ropewright import Instance, Level, LevelObject
from ropewright._api.fields import show
from ropewright._api.files import all_or_nothing, decode_clipboard, encode_clipboard
from ropewright._api.geometry import ORIGIN, Point, subtract, to_point
from ropewright._api.levels import prefabs_named
from ropewright_editor.assets.intake import pasted
from ropewright_editor.document import arranging
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import kept_out_of_game
from ropewright_editor.document.groups import GroupPath, lifted_out, scope_of
from ropewright_editor.document.index import WIRED
from ropewright_editor.document.prefabs import require_no_circle
from ropewright_editor.document.spinning import note_on_still, spun_together
from ropewright_editor.document.transforms import bounds_of, middle_of, moved, on_grid
from ropewright_editor.document.wiring import shared_signals
from ropewright_editor.editing import shaping
from ropewright_editor.editing.repeat_commands import RepeatCommands
from ropewright_editor.editing.shape_commands import ShapeCommands
from ropewright_editor.look.widgets import counted
from ropewright_editor.progress import run_with_progress
from ropewright_editor.scenery.scenery import scenery_of
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab

Reshaping = Callable[..., list[LevelObject]]  # of the selection, given the level's `assets`
_RESHAPINGS: dict[str, Reshaping] = {
    "flip.across": partial(arranging.flipped, axis=0),
    "flip.down": partial(arranging.flipped, axis=1),
    "turn.right": partial(arranging.quarter_turned, way=1),
    "turn.left": partial(arranging.quarter_turned, way=-1),
    "distribute.across": partial(arranging.distributed, axis=0),
    "distribute.down": partial(arranging.distributed, axis=1),
    **{
        f"align.{name}": partial(arranging.aligned, axis=axis, halves=halves)
        for axis, names in enumerate((("left", "centre", "right"), ("top", "middle", "bottom")))
        for halves, name in enumerate(names)
    },
}
_RESTACKINGS = {"stack.front": (1, True), "stack.up": (1, False), "stack.down": (-1, False), "stack.back": (-1, True)}
_COMBINATIONS = {
    "solid.union": shaping.union,
    "solid.subtract": shaping.difference,
    "solid.intersect": shaping.intersection,
}


class ArrangeCommands(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._keeper = self._workspace.keeper
        repeats = RepeatCommands(services)
        ShapeCommands(services)
        self._on_selection: dict[str, Callable[[Document, str], None]] = {
            "edit.cut": self._cut,
            "edit.copy": self._copy,
            "edit.duplicate": self._duplicate,
            "edit.repeat": repeats.in_grid,
            "repeat.circle": repeats.round_circle,
            "repeat.path": repeats.along_line,
            "spin.together": self._spin,
            "order.number": self._number,
            **{name: partial(self._reshape, reshape) for name, reshape in _RESHAPINGS.items()},
            **{name: partial(self._restack, *how) for name, how in _RESTACKINGS.items()},
            **{name: partial(shaping.combine, operation=operation) for name, operation in _COMBINATIONS.items()},
        }
        for name, handler in self._on_selection.items():
            self._actions.on(name, partial(self._run, handler, self._actions[name].iconText().removesuffix("…")))
        self._actions.on("edit.paste", partial(self._run, partial(self._paste, at_pointer=True), "Paste"))
        self._actions.on("edit.paste_in_place", partial(self._run, partial(self._paste, at_pointer=False), "Paste"))

    def _watch_tab(self, tab: LevelTab) -> None:
        tab.document.selection_changed.connect(self._update_actions)

    def _update_actions(self) -> None:
        for name in (*self._on_selection, "group.make", "group.break", "line.simplify"):
            self._actions[name].setEnabled(bool(self._workspace.document.selection))

    def _run(self, handler: Callable[[Document, str], None], verb: str) -> None:
        self._toolbox.command(lambda document: handler(document, verb))

    def _reshape(self, reshape: Reshaping, document: Document, verb: str) -> None:
        things = document.selected
        document.commit(verb, run_with_progress(verb, lambda: reshape(things, assets=document.assets)))

    def _spin(self, document: Document, verb: str) -> None:
        things = document.selected
        document.commit(verb, run_with_progress(verb, lambda: spun_together(things)))
        if note := note_on_still(things):
            self._toolbox.said.emit(note)

    def _number(self, document: Document, verb: str) -> None:
        document.commit(verb, run_with_progress(verb, lambda: arranging.numbered(document)))

    def _restack(self, way: int, fully: bool, document: Document, verb: str) -> None:
        document.commit(verb, ranks=run_with_progress(verb, lambda: arranging.restacked(document, way, fully=fully)))

    def _copy(self, document: Document, verb: str) -> None:
        things, marks = lifted_out(document), document.settings.editor_layers
        text = run_with_progress(verb, lambda: encode_clipboard(things, document.assets, marks))
        QGuiApplication.clipboard().setText(text)

    def _cut(self, document: Document, verb: str) -> None:
        self._copy(document, verb)
        document.commit(verb, remove=document.selection)

    def _add_copies(
        self,
        document: Document,
        verb: str,
        things: Sequence[LevelObject],
        step: Point,
        scope: GroupPath = (),
        settings: Level | None = None,
    ) -> None:
        copies = run_with_progress(
            verb, lambda: arranging.copies_by(document, things, [partial(moved, step=step)], scope)
        )
        document.add(verb, copies, settings)
        self._toolbox.choose("select")
        if len(copies) < len(things):
            self._toolbox.said.emit("the start and the anchor were left out: a level has one of each")
        elif shared := shared_signals(scenery_of(document).wiring, document.selected_stack.having(WIRED).things):
            which = show(min(shared)) if len(shared) == 1 else f"{len(shared):,} signals"
            self._toolbox.said.emit(
                f"the copies share {which} with other objects; Edit > Separate Signals gives them their own"
            )

    def _paste(self, document: Document, verb: str, *, at_pointer: bool) -> None:
        """Paste the clipboard. Objects move by whole cells, so what was on the grid stays on it."""
        text = QGuiApplication.clipboard().text()
        clip, step = run_with_progress(verb, lambda: decode_clipboard(text, document.revision)), ORIGIN
        with all_or_nothing() as undo:
            things, copies = pasted(self._keeper, document, clip, undo)
            instances = [thing for thing in things if isinstance(thing, Instance)]
            assets = self._keeper.assets_for(document, instances) if instances else document.assets
            require_no_circle(document, assets, prefabs_named(instances))
        canvas, cell = self._workspace.tab.canvas, self._workspace.snapping.grid
        if at_pointer and (pointer := canvas.overlay.pointer) is not None:
            step = on_grid(subtract(to_point((pointer.x(), pointer.y())), middle_of(bounds_of(things, assets))), cell)
        if at_pointer and step == ORIGIN and things[0].id in document.index:
            step = cell, cell
        things, settings = run_with_progress(verb, lambda: kept_out_of_game(document, things, clip.editor_layers))
        self._add_copies(document, verb, things, step, settings=settings)
        if copies:
            self._toolbox.said.emit(f"copied {counted(copies, 'file')} into this game")
        if not at_pointer or canvas.overlay.pointer is None:
            canvas.reveal_selection()

    def _duplicate(self, document: Document, verb: str) -> None:
        cell = self._workspace.snapping.grid
        self._add_copies(document, verb, document.selected, (cell, cell), scope_of(document))
