"""The attempts that players have sent, and which level each belongs to."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ropewright._api.attempts import DEFAULT_TITLES, PlayerAttempt
from ropewright._api.files import portable_entries, portable_path
from ropewright._api.progress import reported

_COMMON_NAMES = {"", *DEFAULT_TITLES}  # they tell no level from another


class SentAttempt(NamedTuple):
    attempt: PlayerAttempt
    file: Path

    def is_older_than(self, hashes: frozenset[str]) -> bool:
        """Return whether the attempt was made at a level that plays differently from the one with these hashes."""
        return hashes.isdisjoint(self.attempt.hashes)


class PlayedLevel(NamedTuple):
    """A level, under the entry and the name that the exported game gave it."""

    entry: str
    name: str

    @classmethod
    def of(cls, attempt: PlayerAttempt) -> "PlayedLevel":
        return cls(attempt.level, attempt.name)

    def is_file(self, path: Path | None) -> bool:
        """Return whether the path ends in the entry, which is relative to a project that need not be open."""
        depth = self.entry.count("/") + 1
        return path is not None and portable_path("/".join(path.parts[-depth:])).casefold() == self.entry.casefold()

    def file_in(self, listed: Mapping[str, Path]) -> Path | None:
        return listed.get(self.entry.casefold())

    def is_named(self, name: str) -> bool:
        return self.name == name and name.strip() not in _COMMON_NAMES

    def is_called_like(self, path: Path | None, name: str) -> bool:
        return self.is_file(path) or self.is_named(name)


class KnownLevel(NamedTuple):
    """A level in the editor, with everything by which an attempt can be matched to it."""

    path: Path | None
    name: str
    hashes: frozenset[str]  # empty while it cannot be played
    earlier_hashes: frozenset[str] = frozenset()  # those that it has had since it was opened


def files_by_entry(entries: Sequence[str], files: Sequence[Path]) -> dict[str, Path]:
    """Return the files of a project's levels, by the entry that its page gives each."""
    listed = dict(zip(entries, files, strict=True))
    return {name.casefold(): listed[entry] for entry, name in portable_entries(listed).items()}


class PlayerAttempts:
    """The attempts that have been opened, by level. It is immutable, so any thread may read it."""

    def __init__(self, sent: Sequence[SentAttempt] = ()) -> None:
        self.sent = sent
        self.by_level: dict[PlayedLevel, list[SentAttempt]] = {}
        self.hashes_by_level: dict[PlayedLevel, set[str]] = {}
        for each in sent:
            played = PlayedLevel.of(each.attempt)
            self.by_level.setdefault(played, []).append(each)
            self.hashes_by_level.setdefault(played, set()).update(each.attempt.hashes)

    def with_files(self, files: Mapping[Path, Sequence[PlayerAttempt]]) -> "PlayerAttempts":
        """Return the attempts with those of more files. One that a player's later file repeats counts once."""
        sent, known = list(self.sent), Counter(each.attempt for each in self.sent)
        for file, attempts in files.items():
            seen = Counter[PlayerAttempt]()
            for attempt in reported(attempts):
                seen[attempt] += 1
                if seen[attempt] > known[attempt]:
                    known[attempt] += 1
                    sent.append(SentAttempt(attempt, file))
        return PlayerAttempts(sent)

    def at(
        self, level: KnownLevel, listed: Mapping[str, Path], hashes_of: Callable[[Path], Set[str]]
    ) -> list[SentAttempt]:
        """Return the attempts at any version of a level, matched by hash first, and then by file or name.

        `listed` are the open project's levels, and `hashes_of` gives the hashes that one of them has now. It is called
        only if there is doubt, since it may have to read the file.
        """
        others = [path for path in listed.values() if path != level.path] if level.path in listed.values() else []

        def is_of_another(hashes: Set[str]) -> bool:
            return any(hashes & hashes_of(path) for path in others)

        @cache
        def belongs(played: PlayedLevel, hashes: frozenset[str]) -> bool:
            if hashes & level.hashes:
                return True
            own_file = played.file_in(listed)
            if hashes & level.earlier_hashes:
                # A level that began as a duplicate leaves the attempts to the one at which they were played.
                return own_file == level.path or not is_of_another(hashes)
            # No version that we know of this level was played, so the other versions under the same entry decide.
            versions = self.hashes_by_level[played]
            if versions & (level.hashes | level.earlier_hashes):
                is_left_to_twin = own_file in others and versions & hashes_of(own_file)
                return not is_left_to_twin and not is_of_another(hashes)
            is_called_so = played.is_called_like(level.path, level.name)
            return is_called_so and own_file not in others and not is_of_another(versions)

        return [each for each in self.sent if belongs(PlayedLevel.of(each.attempt), each.attempt.hashes)]


def tally(group: Iterable[SentAttempt]) -> str:
    counts = Counter(each.attempt.outcome for each in group)
    return ", ".join(f"{counts[word]:,} {word}" for word in ("won", "lost", "quit") if counts[word])
