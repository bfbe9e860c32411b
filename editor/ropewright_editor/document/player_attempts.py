"""The attempts that players have sent, and which level each belongs to."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ropewright._editor_api import PlayerAttempt, portable_entries, portable_path, reported
from ropewright_editor.document.templates import TEMPLATES

_COMMON_NAMES = {"", *(template.level.name for template in TEMPLATES)}  # they tell no level from another


class Sent(NamedTuple):
    attempt: PlayerAttempt
    file: Path


class PlayedLevel(NamedTuple):
    """A level as the game that was played called it."""

    entry: str
    name: str

    @classmethod
    def of(cls, attempt: PlayerAttempt) -> "PlayedLevel":
        return cls(attempt.level, attempt.name)

    def is_file(self, path: Path | None) -> bool:
        """The entry is relative to a project that need not be open, so only the path's end can be compared."""
        depth = self.entry.count("/") + 1
        return path is not None and portable_path("/".join(path.parts[-depth:])).casefold() == self.entry.casefold()

    def file_in(self, listed: Mapping[str, Path]) -> Path | None:
        return listed.get(self.entry.casefold())

    def is_named(self, name: str) -> bool:
        return self.name == name and name.strip() not in _COMMON_NAMES


def files_by_entry(entries: Sequence[str], files: Sequence[Path]) -> dict[str, Path]:
    """A project's levels, by what its page calls them."""
    listed = dict(zip(entries, files, strict=True))
    return {name.casefold(): listed[entry] for entry, name in portable_entries(listed).items()}


class PlayerAttempts:
    """It never changes, so any thread may read it."""

    def __init__(self, sent: Sequence[Sent] = ()) -> None:
        self.sent = sent
        self.by_level: dict[PlayedLevel, list[Sent]] = {}
        for each in sent:
            self.by_level.setdefault(PlayedLevel.of(each.attempt), []).append(each)

    def with_files(self, files: Mapping[Path, Sequence[PlayerAttempt]]) -> "PlayerAttempts":
        """A player's later file repeats the attempts of an earlier one, and those count once."""
        sent, known = list(self.sent), Counter(each.attempt for each in self.sent)
        for file, attempts in files.items():
            seen = Counter[PlayerAttempt]()
            for attempt in reported(attempts):
                seen[attempt] += 1
                if seen[attempt] > known[attempt]:
                    known[attempt] += 1
                    sent.append(Sent(attempt, file))
        return PlayerAttempts(sent)

    def levels_with(self, fingerprints: Container[str | None]) -> set[PlayedLevel]:
        return {PlayedLevel.of(each.attempt) for each in self.sent if each.attempt.fingerprint in fingerprints}

    def levels_like(
        self, path: Path | None, name: str, fingerprints: Container[str | None], listed: Mapping[str, Path]
    ) -> set[PlayedLevel]:
        """Those that are some version of the level with this file and name, which has had these fingerprints.

        Levels of one project may be alike in any of those ways, so each keeps what was played under its own entry.
        """
        alike = self.levels_with(fingerprints)
        alike |= {level for level in self.by_level if level.is_file(path) or level.is_named(name)}
        return {level for level in alike if level.file_in(listed) in (None, path)} if path in listed.values() else alike

    def at(self, levels: Container[PlayedLevel]) -> list[Sent]:
        return [each for each in self.sent if PlayedLevel.of(each.attempt) in levels]


def tally(group: Iterable[Sent]) -> str:
    counts = Counter(each.attempt.outcome for each in group)
    return ", ".join(f"{counts[word]:,} {word}" for word in ("won", "lost", "quit") if counts[word])
