"""Fields that have no effect while another field has a certain value. The inspector greys them out."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from ropewright import Corridor, Image
from ropewright._api.fields import Record

_IDLE: dict[tuple[str, ...], tuple[Callable[[Any], bool], str]] = {
    ("seconds",): (lambda switch: switch.mode != "hold", "Only a hold switch has a time."),
    ("spread",): (lambda turret: turret.shots == 1, "It takes two shots or more to make a fan."),
    ("must_touch",): (lambda solid: solid.order is not None, "A solid with an order must always be touched."),
    ("motion", "pause"): (lambda motion: motion.mode == "gate", "A gate does not pause."),
    ("tiled",): (lambda style: not style.background, "There is no background image."),
}


def is_meaningless(kind: type[Record], name: str) -> bool:
    """Every object has these fields, but nothing that this kind shows could follow them."""
    return name == "color" and kind in (Corridor, Image)


def why_idle(records: Sequence[Record], path: tuple[str, ...]) -> str:
    """Empty if the field counts for any of the records."""
    if path not in _IDLE:
        return ""
    is_idle, reason = _IDLE[path]
    return reason if all(map(is_idle, map(attrgetter(path[0]), records) if path[1:] else records)) else ""
