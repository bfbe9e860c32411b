"""The commands that rename a prefab or an image, and that locate a missing one, for the whole game."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from ropewright import Level, LevelError, LevelObject
from ropewright._api.files import LEVEL_ENDING, file_at
from ropewright._api.levels import files_named
from ropewright_editor.document import disk
from ropewright_editor.document.paths import file_of
from ropewright_editor.document.transforms import altered
from ropewright_editor.fields.file_editor import IMAGE_FILTERS
from ropewright_editor.files.commands import FileCommands, filter_for
from ropewright_editor.files.naming_dialog import NamingDialog
from ropewright_editor.look.widgets import counted, reporting
from ropewright_editor.prefabs.library_panel import LibraryPanel
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.project.relinking import Relinked, Relinker
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab


def _own_path(thing: LevelObject | None) -> str:
    """Return the path of the object's prefab, image or sprite, or ""."""
    return next((path for path, _ in files_named(thing)), "") if thing else ""


class RelinkCommands(Feature):
    def __init__(self, services: Services, files: FileCommands, project: OpenProject, library: LibraryPanel) -> None:
        super().__init__(services)
        self._files, self._relinker = files, Relinker(self._workspace, project, files)
        self._actions.on("prefab.rename", lambda: self.rename(self._chosen_path()))
        library.rename_asked.connect(self.rename)
        library.locate_asked.connect(self.locate)

    def _watch_tab(self, tab: LevelTab) -> None:
        for signal in (tab.document.selection_changed, tab.document.stamp_changed, tab.document.assets_changed):
            signal.connect(self._update_actions)

    def _update_actions(self) -> None:
        self._actions["prefab.rename"].setEnabled(bool(self._chosen_path()))

    def _chosen_path(self) -> str:
        """Return the file of the one selected object, or of the one that the Place tool holds while it is in use."""
        document = self._workspace.document
        selected = document.thing(document.selection[0]) if len(document.selection) == 1 else None
        choices = [selected, document.stamp][:: -1 if self._toolbox.name == "stamp" else 1]
        return next(filter(None, map(_own_path, choices)), "")

    def _is_image(self, path: str) -> bool:
        return path in self._workspace.document.assets.images

    def rename(self, path: str) -> None:
        """Ask for a new name for the file that the open level knows by this path."""
        self._toolbox.cancel_gesture()
        assets = self._workspace.document.assets
        assert assets.folder is not None
        old = file_of(assets, path)
        with reporting(self._workspace, f"{old.name} was not renamed, and no file was changed."):
            if disk.is_missing(old):
                raise LevelError("it is missing; locate it first")
            if file_at(assets.folder, path).is_symlink():
                raise LevelError("it is a link to another file")
            (self._rename_image if self._is_image(path) else self._rename_prefab)(old)

    def _rename_image(self, old: Path) -> None:
        answer = NamingDialog(self._workspace, "Rename Image", None, old, exists=True, is_image=True).run()
        if answer and (new := answer[1]) != old:
            self._tell(f"renamed {old.name} to {new.name}", self._relinker.rename(old, new))

    def _rename_prefab(self, old: Path) -> None:
        name = level.name if isinstance(level := self._workspace.view().prefab(old), Level) else None
        if (answer := NamingDialog(self._workspace, "Rename Prefab", name, old, exists=True).run()) is None:
            return
        (new_name, new), tab = answer, self._workspace.tab_of(old)
        has_new_name = name is not None and new_name != name
        if new != old or (has_new_name and not tab):
            result = self._relinker.rename(old, new, new_name if has_new_name and not tab else None)
            self._tell(f"renamed {old.name} to {new.name}" if new != old else "renamed the prefab", result)
        if has_new_name and tab:
            document, settings = tab.document, altered(tab.document.settings, name=new_name)
            self._files.edit_and_save(document, lambda: document.commit("Rename level", settings=settings))

    def locate(self, path: str) -> None:
        """Ask where the missing file is that the open level knows by this path."""
        self._toolbox.cancel_gesture()
        old, is_image = file_of(self._workspace.document.assets, path), self._is_image(path)
        folder = next(each for each in old.parents if not disk.is_missing(each))
        filters = IMAGE_FILTERS if is_image else f"{filter_for(LEVEL_ENDING)};;All files (*)"
        if name := QFileDialog.getOpenFileName(self._workspace, f"Locate {old.name}", str(folder), filters)[0]:
            with reporting(self._workspace, f"{old.name} is still missing, and no file was changed."):
                result = self._relinker.locate(old, Path(name), is_image=is_image)
                others = len(result.moves) - 1
                self._tell(f"located {old.name}" + f" and {counted(others, 'other file')}" * bool(others), result)

    def _tell(self, what: str, result: Relinked) -> None:
        saved = f", and updated {counted(result.rewritten, 'file')}" if result.rewritten else ""
        kept = (
            f"; their comments are kept in {', '.join(each.name for each in result.backups)}" if result.backups else ""
        )
        self._say(what + saved + kept)
