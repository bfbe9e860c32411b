"""Copies of unsaved work that outlive a crash.

Each running editor keeps its copies in a folder of its own, and holds a lock there. A folder whose lock is free
was left by an editor that died. A copy is an ordinary level file with one more key, which says where it belongs,
where its paths start and may lead, and how it was being viewed.
"""

import contextlib
import secrets
import shutil
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import msgspec
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from ropewright import Level, LevelError, save_level
from ropewright._api.files import GameView, Home
from ropewright._api.levels import NO_ASSETS, LevelRevision, with_assets, with_checked_objects
from ropewright_editor.document.disk import Stored, read
from ropewright_editor.document.document import Document
from ropewright_editor.document.drafts import data_folder, drafts_folder
from ropewright_editor.document.transforms import altered
from ropewright_editor.document.view_state import ViewState
from ropewright_editor.garbage import collect_on_this_thread
from ropewright_editor.progress import run_with_progress

_EVERY_MS = 3000  # leaves time to write the largest level within the 10 s that a crash may cost
_KEY = "ropewright-recovery"


def recovery_folder() -> Path:
    return data_folder() / "recovery"


def _lock(folder: Path) -> QLockFile | None:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # stale only when its process is gone, however old
    return lock if lock.tryLock(0) else None


def read_copy(file: Path) -> Document:
    """Return the document that a recovery copy holds. Raises LevelError."""
    level = read(file, run_with_progress).level
    unknown = dict(level.unknown or {})
    home = unknown.pop(_KEY, None)
    words = {key: value for key, value in home.items() if isinstance(value, str)} if isinstance(home, dict) else {}
    stored = Stored(Path(words["path"]), words["digest"]) if words.keys() >= set(Stored._fields) else None
    assets = NO_ASSETS
    if "folder" in words:
        first, *others = map(Path, words.get("homes", words["folder"]).split("\n"))
        assets = GameView().assets_for(level, Path(words["folder"]), Home(first), others)
    original = Path(words["original"]) if "original" in words else None
    level = with_assets(altered(level, unknown=unknown or None), assets)
    document = Document(level, stored, original, wait=run_with_progress)
    with contextlib.suppress(msgspec.ValidationError):
        document.view_state = msgspec.convert(home.get("view") if isinstance(home, dict) else None, ViewState)
    document.history.resetClean()
    return document


class AbandonedFolder(NamedTuple):
    """A dead editor's folder, locked so that only one living editor offers it."""

    folder: Path
    lock: QLockFile

    @property
    def copies(self) -> list[Path]:
        return sorted(self.folder.glob("*.rope.json"))

    def release(self) -> None:
        self.lock.unlock()
        with contextlib.suppress(OSError):
            for draft in self.folder.glob(".*.tmp"):
                draft.unlink()
            self.folder.rmdir()  # refuses while a copy is left


class Recovery(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = recovery_folder() / secrets.token_hex(6)
        self.drafts = drafts_folder() / self._folder.name  # they outlive a crash, since the copies name them
        self._lock: QLockFile | None = None
        self._files: dict[Document, Path] = {}
        self._copied: dict[Document, object] = {}  # the state that each copy holds
        self._writer = ThreadPoolExecutor(1)  # levels are immutable, so another thread may write them
        collect_on_this_thread()
        self._writing: list[tuple[Document, Future[None]]] = []
        self._timer = QTimer(self, interval=_EVERY_MS)
        self._timer.timeout.connect(self._copy_if_idle)
        self._timer.start()

    def watch(self, document: Document) -> None:
        self._files[document] = self._folder / f"{secrets.token_hex(6)}.rope.json"
        document.file_state_changed.connect(self._drop_saved)

    def forget(self, document: Document) -> None:
        self._drop(document)
        del self._files[document]

    def _drop(self, document: Document) -> None:
        if self._copied.pop(document, None):
            self._writer.submit(self._files[document].unlink, missing_ok=True)

    def _drop_saved(self) -> None:
        for document in self._files:
            if not document.is_modified:
                self._drop(document)

    def _copy_if_idle(self) -> None:
        if all(writing.done() for _, writing in self._writing):
            self._collect()
            self._copy_changed()

    def _copy_changed(self) -> None:
        for document, file in self._files.items():
            state = document.change_count, document.stored, document.view_state
            if document.is_modified and self._copied.get(document) != state:
                self._copied[document] = state
                home = {"view": msgspec.to_builtins(document.view_state)}
                if document.stored:
                    home |= {"path": str(document.stored.path), "digest": document.stored.digest}
                elif document.source:
                    home["original"] = str(document.source)
                if document.assets.folder:
                    home["folder"] = str(document.assets.folder)
                    home["homes"] = "\n".join(map(str, document.assets.homes))
                settings = altered(document.settings, unknown=(document.settings.unknown or {}) | {_KEY: home})
                self._writing.append((document, self._writer.submit(self._write, settings, document.revision, file)))

    def _write(self, settings: Level, revision: LevelRevision, file: Path) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = self._lock or _lock(self._folder)
        save_level(with_checked_objects(settings, revision.level.objects), file)

    def _collect(self) -> bool:
        """Wait for the copies being written. One that failed is reported, and tried again next time."""
        writing, self._writing, succeeded = self._writing, [], True
        for document, future in writing:
            try:
                future.result()
            except (LevelError, OSError) as error:
                succeeded = False
                if document in self._copied:
                    self._copied[document] = "failed"
                self.failed.emit(f"unsaved work is not protected against a crash: {error}")
        return succeeded

    def copy_now(self) -> bool:
        """Write the copies at once, and return whether all unsaved work is now safe."""
        self._collect()
        self._copy_changed()
        return self._collect()

    def abandoned_folders(self) -> list[AbandonedFolder]:
        folders = [folder for folder in sorted(self._folder.parent.glob("*/")) if folder != self._folder]
        return [AbandonedFolder(folder, lock) for folder in folders if (lock := _lock(folder))]

    def close(self) -> None:
        """Delete the copies and the drafts at a clean exit, when the designer has saved or discarded everything."""
        self._timer.stop()
        for document in list(self._files):
            self.forget(document)
        self._writer.shutdown()
        shutil.rmtree(self.drafts, ignore_errors=True)
        if self._lock:
            AbandonedFolder(self._folder, self._lock).release()
