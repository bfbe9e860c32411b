"""The tools that place cargo and its receivers. Each names its cargo to suit what the level has."""

from collections import Counter
from typing import Any

from ropewright import LevelObject, Pickup, Receiver
from ropewright._api.geometry import Point
from ropewright._api.objects import FIRST_CARGO, KINDS, cargo_of
from ropewright_editor.document.document import Document
from ropewright_editor.scenery.scenery import scenery_of
from ropewright_editor.tools.placing import RadialTool
from ropewright_editor.tools.tool import ToolContext


def _cargo_for(kind: type[LevelObject], document: Document) -> str:
    """Return the newest name of cargo for which the level has too few objects of this kind, or else the newest."""
    circuit = scenery_of(document).wiring
    things = sorted(filter(cargo_of, circuit.things), key=lambda thing: thing.id not in circuit.parts)
    lacking = Counter[str]()
    for thing in things:
        lacking[cargo_of(thing)] += -1 if isinstance(thing, kind) else 1
    names = [cargo_of(thing) for thing in reversed(things)] or [FIRST_CARGO]
    return next((name for name in names if lacking[name] > 0), names[0])


class CargoTool(RadialTool):
    """Places a pickup that is carried. It is optional, since the goal waits for its receiver."""

    advice = "Click to place cargo, which the player carries to a receiver (Shift+K)."

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context, KINDS[Pickup.type])

    def _new_at(self, point: Point, **fields: Any) -> LevelObject:
        return super()._new_at(point, cargo=_cargo_for(Pickup, self.document), required=False, **fields)


class ReceiverTool(RadialTool):
    """Places a receiver that wants the level's cargo."""

    advice = "Click to place a receiver, which takes one piece of cargo (Shift+H)."

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context, KINDS[Receiver.type])

    def _new_at(self, point: Point, **fields: Any) -> LevelObject:
        return super()._new_at(point, wants=_cargo_for(Receiver, self.document), **fields)
