"""The level that an import has made so far, with notes of what it has left out or changed."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from ropewright._formats.imports.choices import Choices
from ropewright._kinds.decorations import patch_over
from ropewright._model.fields import LevelError
from ropewright._model.level import IdSource, require_object_count
from ropewright._model.objects import LevelObject, Polygon
from ropewright._model.shapes import require_in_world
from ropewright._sim.geometry.lattice import Point, to_pixels


class LevelBuilder:
    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.objects: dict[str, LevelObject] = {}
        self._notes: Counter[str] = Counter()
        self._ids = IdSource(self.objects)

    def note(self, what: str, times: int = 1) -> None:
        self._notes[what] += times

    @property
    def report(self) -> list[str]:
        return [f"{count:,} × {what}" for what, count in self._notes.items()]

    def add(self, thing: LevelObject) -> LevelObject | None:
        """Add an object, under a new id if its own is taken, and return it. One outside the world is left out."""
        try:
            require_in_world(thing)
        except LevelError as error:
            self.note(f"left out: an object that {error}")
            return None
        if thing.id in self.objects:
            thing = msgspec.structs.replace(thing, id=self._ids.new(thing.type))
        self.objects[thing.id] = thing
        require_object_count(len(self.objects))
        return thing

    def add_rings(self, rings: Sequence[Sequence[Point]], **fields: Any) -> None:
        self._add_each(rings, lambda ring: Polygon(points=tuple(map(to_pixels, ring)), **fields))

    def decorate(self, rings: Sequence[Sequence[Point]], colour: str, **fields: Any) -> None:
        """Add the rings as patches on the floor, which are no obstacles. `fields` are a Patch's, such as `layer`."""
        values = {"id": "patch1", "color": colour, "in_front": False} | fields
        self._add_each(rings, lambda ring: patch_over(ring, **values))

    def _add_each(self, rings: Sequence[Sequence[Point]], make: Callable[[Sequence[Point]], LevelObject]) -> None:
        if not rings:
            self.note("left out: a shape without area")
        for ring in rings:
            try:
                thing = make(ring)
            except LevelError as error:
                self.note(f"left out: a shape past the limits ({str(error).partition(',')[0].rpartition(': ')[2]})")
            else:
                self.add(thing)
