"""The labels on the tabs of the open levels."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from ropewright._api.files import LEVEL_ENDING
from ropewright_editor.document.document import Document


def _stem(file: Path | None) -> str:
    return file.name.removesuffix(LEVEL_ENDING) if file else ""


def name_of(document: Document) -> str:
    """Return the level's name on one line, or else that of its file."""
    return " ".join(document.settings.name.split()) or _stem(document.source) or "Untitled"


def tab_labels(documents: Sequence[Document], shorten: Callable[[str], str]) -> list[str]:
    """Return a label for each level. Those that would read alike gain their file, else their folder, else a number."""
    names = [shorten(name_of(document)) for document in documents]
    labels = list(names)
    for name, times in Counter(names).items():
        if times == 1:
            continue
        places = [place for place, each in enumerate(names) if each == name]
        files = [documents[place].path for place in places]
        candidates = (
            [shorten(_stem(file)) or "unsaved" for file in files],
            [shorten(file.parent.name) if file else "unsaved" for file in files],
            [str(number) for number in range(1, times + 1)],
        )
        marks = next(marks for marks in candidates if len(set(marks)) == times)
        for place, mark in zip(places, marks, strict=True):
            labels[place] = name if mark == name else f"{name} ({mark})"
    return labels
