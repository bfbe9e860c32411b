"""The preview of a move, which costs the same however many objects are dragged."""

from collections.abc import Iterator, Mapping

from ropewright import LevelError, LevelObject
from ropewright._api.geometry import Point
from ropewright_editor.document.transforms import moved


class Shifted(Mapping[str, LevelObject]):
    """A mapping of objects by id, each of which is moved only when it is asked for."""

    def __init__(self, originals: Mapping[str, LevelObject], step: Point) -> None:
        self.originals, self.step = originals, step

    def __len__(self) -> int:
        return len(self.originals)

    def __iter__(self) -> Iterator[str]:
        return iter(self.originals)

    def __contains__(self, object_id: object) -> bool:
        return object_id in self.originals

    def __getitem__(self, object_id: str) -> LevelObject:
        try:
            return moved(self.originals[object_id], self.step)
        except LevelError:  # past the world's edge; the commit will say so
            return self.originals[object_id]
