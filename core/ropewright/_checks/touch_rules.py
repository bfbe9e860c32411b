"""Warnings about what a solid asks of the rope's touch."""

from collections.abc import Iterator

from ropewright._checks.level_index import LevelIndex
from ropewright._game.validation import opening_outlines
from ropewright._kinds.anchor import Anchor
from ropewright._model.fields import why_idle
from ropewright._model.objects import Solid, label, whole_id
from ropewright._model.problems import Problem, warning
from ropewright._model.shapes import centre_of, is_static, must_be_touched


def touch_warnings(index: LevelIndex, solid: Solid) -> Iterator[Problem]:
    name, is_foremost = label(solid), solid.id == whole_id(solid)
    if not index.has(Anchor):
        if must_be_touched(solid):
            yield warning("no-rope", f"the rope must touch {name}, but there is no anchor", solid)
        elif solid.signal:
            yield warning("no-rope", f"{name} sends while the rope touches it, but there is no anchor", solid)
        elif solid.must_avoid and is_foremost:
            yield warning("no-rope", f"the rope must avoid {name}, but there is no anchor", solid)
    if solid.must_avoid and must_be_touched(solid) and is_foremost:
        yield warning("touch-and-avoid", f"the rope must both touch and avoid {name}, so no goal ever counts", solid)
    if solid.wrap and why_idle(solid, "wrap") and is_foremost:
        yield warning("idle-wrap", f"the wrap of {name} does nothing: it need not be touched, and sends nothing", solid)
    for anchor in index.of_kind(Anchor)[:1] if solid.must_avoid and is_static(solid) else ():
        if any(outline.wedge_at(centre_of(anchor)) for outline in opening_outlines([solid])):
            message = f"the anchor is on {name}, which the rope must avoid, so no goal counts while it is tied there"
            yield warning("anchor-on-avoided", message, solid, anchor)
