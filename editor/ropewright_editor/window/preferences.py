"""What the editor remembers between starts. A stored value of the wrong kind counts as unset."""

from pathlib import Path

from PySide6.QtCore import QSettings

_MOST_RECENT = 10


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

    @property
    def recent_files(self) -> list[Path]:
        stored = self._store.value("files/recent")
        names = stored if isinstance(stored, list) else [stored]  # a list of one is read back bare
        return [Path(name) for name in names if isinstance(name, str) and name]

    def note_file(self, path: Path) -> None:
        self._set_recent([path, *(other for other in self.recent_files if other != path)])

    def forget_file(self, path: Path) -> None:
        self._set_recent([other for other in self.recent_files if other != path])

    def _set_recent(self, paths: list[Path]) -> None:
        self.set("files/recent", [str(path) for path in paths[:_MOST_RECENT]])
