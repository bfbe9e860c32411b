"""Making, editing, detaching and choosing prefabs."""

from collections.abc import Sequence
from itertools import filterfalse

from ropewright import Instance, LevelObject
from ropewright._api.files import LEVEL_ENDING, file_at, prefab_folder
from ropewright._api.objects import label
from ropewright_editor.assets.intake import bring_in
from ropewright_editor.assets.previews import Stamp
from ropewright_editor.bundled import is_bundled
from ropewright_editor.document import disk, prefabs
from ropewright_editor.document.document import Document
from ropewright_editor.document.drafts import is_draft
from ropewright_editor.document.paths import file_of
from ropewright_editor.document.transforms import altered
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.files.names import free_stem
from ropewright_editor.files.naming_dialog import NamingDialog
from ropewright_editor.look.widgets import reporting
from ropewright_editor.prefabs import detaching
from ropewright_editor.prefabs import making as prefab_making
from ropewright_editor.prefabs.library_panel import LibraryPanel, prefab_folders
from ropewright_editor.progress import run_with_progress
from ropewright_editor.workspace.docks import LIBRARY
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab


def _staying_note(carvers: Sequence[LevelObject]) -> str:
    """Return the start of a message, which says which of the selected corridors and rooms stay in the level."""
    if len(carvers) == 1:
        return f"left {label(carvers[0])} in the level, whose solids it cuts, and "
    kinds = " and ".join(sorted({f"{carver.type}s" for carver in carvers}))
    return f"left {len(carvers):,} {kinds} in the level, whose solids they cut, and " if carvers else ""


class PrefabCommands(Feature):
    def __init__(self, services: Services, files: FileCommands) -> None:
        super().__init__(services)
        self._files, self._keeper = files, self._workspace.keeper
        panel = self.panel = LibraryPanel(
            self._keeper, [self._actions[f"prefab.{verb}"] for verb in ("make", "edit", "rename", "add")]
        )
        self._docks.set_panel(LIBRARY, panel)
        self._actions.on("prefab.make", lambda: self._toolbox.command(self._make))
        self._actions.on("prefab.detach", lambda: self._toolbox.command(self._detach))
        self._actions.on("prefab.edit", self._edit)
        self._actions.on("prefab.add", self._add)
        self._actions.on("tool.stamp", lambda: None if self._workspace.document.stamp else self._docks.reveal(LIBRARY))
        panel.chosen.connect(lambda stamp: self._toolbox.command(lambda _: self._take_stamp(stamp)))
        self._workspace.tab_changed.connect(lambda: panel.show_document(self._workspace.document))
        files.copied.connect(panel.follow_moves)

    def _watch_tab(self, tab: LevelTab) -> None:
        for signal in (tab.document.selection_changed, tab.document.stamp_changed):
            signal.connect(self._update_actions)
        for signal in (tab.document.assets_changed, tab.document.stamp_changed, tab.document.file_state_changed):
            signal.connect(self.panel.look)

    def _update_actions(self) -> None:
        document, actions = self._workspace.document, self._actions
        actions["prefab.make"].setEnabled(bool(document.selection))
        actions["prefab.detach"].setEnabled(self._selected_instance() is not None)
        actions["prefab.edit"].setEnabled(self._selected_instance() is not None or isinstance(document.stamp, Instance))

    def _selected_instance(self) -> Instance | None:
        return next(iter(self._workspace.document.selected_stack.of_type(Instance.type).things), None)

    def _make(self, document: Document) -> None:
        # The plan comes first, so that nobody is asked for a name in vain.
        plan, planned = prefab_making.plan_prefab(document, self._workspace.snapping.grid), document.revision
        drafts = prefab_folder(self._keeper.drafts)
        folder = next(filterfalse(is_bundled, prefab_folders(document, self._keeper)), drafts)
        stem = free_stem(folder, "prefab")
        name, proposal = stem.capitalize().replace("-", " "), folder / (stem + LEVEL_ENDING)
        if answer := NamingDialog(self._workspace, "Name the Prefab", name, proposal, exists=False).run():
            name, file = answer
            if document.revision is not planned:  # a file changed on the disk while the dialog was open
                plan = prefab_making.plan_prefab(document, self._workspace.snapping.grid)
            prefab_making.make(document, name, file, plan)
            self.panel.add(file)
            self._docks.reveal(LIBRARY)
            where = "it gets a file beside the level when that is saved" if is_draft(file) else f"it is in {file}"
            self._say(f"{_staying_note(plan.staying)}made the prefab, which V places; {where}")
        self._workspace.window().activateWindow()
        self._workspace.tab.setFocus()

    def _detach(self, document: Document) -> None:
        if count := detaching.detach(document):
            what = "one of the objects was" if count == 1 else f"{count:,} of the objects were"
            self._say(f"{what} turned into plain parts, so that the level plays exactly as before")

    def _edit(self) -> None:
        """Open the prefab of the selected instance, or of the one that the Place tool holds while it is in use."""
        document = self._workspace.document
        choices = [self._selected_instance(), document.stamp][:: -1 if self._toolbox.name == "stamp" else 1]
        if instance := next((each for each in choices if isinstance(each, Instance)), None):
            self._files.show_for_editing(file_of(document.assets, instance.prefab))

    def _take_stamp(self, stamp: Stamp) -> None:
        """Give the stamp to the Place tool, and choose that tool. Raises LevelError."""
        tab = self._workspace.tab
        if isinstance(stamp, Instance):
            prefabs.require_placeable(tab.document, self._keeper.assets_for(tab.document, [stamp]), stamp.prefab)
            assert tab.document.assets.folder is not None
            file = file_at(tab.document.assets.folder, stamp.prefab)  # The Library also offers other games' prefabs.
            stamp = altered(stamp, prefab=bring_in(self._keeper, tab.document, file, is_image=False))
        tab.document.set_stamp(stamp)
        tab.toolbox.choose("stamp")
        self._workspace.window().activateWindow()  # the panel may be floating
        tab.setFocus()

    def _add(self) -> None:
        document = self._workspace.document
        for file in self._files.choose_sources("Add a Prefab", LEVEL_ENDING):
            with reporting(self._workspace, f"{file.name} could not be added."):
                disk.read(file, run_with_progress)
                path = bring_in(self._keeper, document, file, is_image=False)
                self._take_stamp(Instance(id="stamp", prefab=path, x=0, y=0))
                assert document.assets.folder is not None
                self.panel.add(file_at(document.assets.folder, path))
                self._docks.reveal(LIBRARY)
