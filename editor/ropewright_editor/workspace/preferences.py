"""The settings that the editor remembers between starts. A stored value of the wrong kind counts as unset."""

import hashlib
import json
import os
from pathlib import Path

import msgspec
from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

from ropewright._api.exchange import Role
from ropewright._api.projects import PROJECT_ENDING
from ropewright_editor.document.view_state import ViewState

_MOST_RECENT, _MORE_PROJECTS = 10, 5


def _key_for(path: Path, group: str) -> str:
    return f"{group}/" + hashlib.sha256(os.fsencode(path)).hexdigest()[:24]


def documents_folder() -> Path:
    """Return the designer's folder of documents, or their home if they have none."""
    name = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(name) if name and Path(name).is_dir() else Path.home()


class Preferences:
    def __init__(self) -> None:
        self._store = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Ropewright", "Ropewright")

    def set(self, key: str, value: object) -> None:
        self._store.setValue(key, value)

    def flag(self, key: str, default: bool) -> bool:
        return {"true": True, "false": False}.get(str(self._store.value(key)).lower(), default)

    def choice(self, key: str, options: tuple[str, ...], default: str) -> str:
        value = str(self._store.value(key))
        return value if value in options else default

    def number(self, key: str, default: float) -> float:
        try:
            return msgspec.json.decode(str(self._store.value(key)), type=float)
        except msgspec.DecodeError:
            return default

    def path(self, key: str) -> Path | None:
        value = self._store.value(key)
        return Path(value) if isinstance(value, str) and value else None

    def blob(self, key: str) -> QByteArray:
        value = self._store.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def view_state_of(self, path: Path) -> ViewState:
        try:
            return msgspec.json.decode(str(self._store.value(_key_for(path, "desks"))), type=ViewState)
        except msgspec.DecodeError:
            return ViewState()

    def note_view_state(self, path: Path, view_state: ViewState) -> None:
        if view_state == ViewState():
            self._store.remove(_key_for(path, "desks"))
        else:
            self.set(_key_for(path, "desks"), msgspec.json.encode(view_state).decode())

    def page_of(self, path: Path) -> Path | None:
        """Return the file to which this project or level was last shipped."""
        return self.path(_key_for(path, "pages"))

    def note_page(self, path: Path | None, page: Path) -> None:
        """Remember what was shipped to this page. None stands for an untitled level."""
        self.set(_key_for(page, "shipped"), str(path or page))
        if path:
            self.set(_key_for(path, "pages"), str(page))

    def source_of(self, page: Path) -> Path | None:
        """Return the project or level that was last shipped to this file, or the file itself for an untitled one."""
        return self.path(_key_for(page, "shipped"))

    def roles_in(self, path: Path) -> dict[str, Role]:
        """Return the roles that were chosen when the file was last imported."""
        try:
            return msgspec.json.decode(str(self._store.value(_key_for(path, "imports"))), type=dict[str, Role])
        except msgspec.DecodeError:
            return {}

    def note_roles(self, path: Path, roles: dict[str, Role]) -> None:
        if roles:
            self.set(_key_for(path, "imports"), json.dumps(roles))
        else:
            self._store.remove(_key_for(path, "imports"))

    @property
    def recent_files(self) -> list[Path]:
        stored = self._store.value("files/recent")
        names = stored if isinstance(stored, list) else [stored]  # a list of one is read back bare
        return [Path(name) for name in names if isinstance(name, str) and name]

    def usual_folder(self) -> Path:
        """Return the folder of the latest file, which is where dialogs begin."""
        return next((path.parent for path in self.recent_files if path.parent.is_dir()), None) or self.games_folder()

    def games_folder(self) -> Path:
        """Return the folder in which the last new project's folder was made, or else that of the documents."""
        folder = self.path("files/games")
        return folder if folder and folder.is_dir() else documents_folder()

    def note_games_folder(self, folder: Path) -> None:
        self.set("files/games", str(folder))

    def note_file(self, path: Path) -> None:
        self._set_recent([path, *(other for other in self.recent_files if other != path)])

    def forget_file(self, path: Path) -> None:
        self._set_recent([other for other in self.recent_files if other != path])

    def move_file(self, old: Path, new: Path) -> None:
        """Follow a file to its new path. One that was located keeps its own view unless the missing one had any."""
        self._set_recent([*dict.fromkeys(new if other == old else other for other in self.recent_files)])
        if (state := self.view_state_of(old)) != ViewState():
            self.note_view_state(new, state)
        self.note_view_state(old, ViewState())
        if (page := self.page_of(old)) and self.source_of(page) == old:
            self.note_page(new, page)

    def _set_recent(self, paths: list[Path]) -> None:
        """Store the latest files, and a few projects more, so that saving levels does not push those out."""
        projects = [path for path in paths[_MOST_RECENT:] if path.name.lower().endswith(PROJECT_ENDING)]
        self.set("files/recent", [str(path) for path in paths[:_MOST_RECENT] + projects[:_MORE_PROJECTS]])
