"""Draws objects that are no part of the game: faded, and with a dashed line round each."""

from collections.abc import Callable, Collection
from operator import attrgetter

import numpy as np

from ropewright import Floor, Instance
from ropewright._api.objects import Decoration
from ropewright._api.scene import in_wholes
from ropewright_editor.document.index import Stack
from ropewright_editor.document.stacks import codes_of
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.strokes import pen, use

FADED = 0.6  # opacity


def draw_with_editor_layers(
    artist: Artist, stack: Stack, layers: Collection[str], draw: Callable[[Artist, Stack], None]
) -> None:
    """Paint the stack with `draw`. The editor layers lie over the game, but for what lies under the walls."""
    is_marked = np.fromiter(map(set(layers).__contains__, map(attrgetter("layer"), stack.things)), bool, len(stack))
    is_on_floor = is_marked & codes_of(Decoration).take(stack.index.kinds.take(stack.slots))
    is_on_floor[is_on_floor] = [not thing.in_front for thing in stack.where(is_on_floor).things]
    is_on_floor |= is_marked & codes_of(Floor).take(stack.index.kinds.take(stack.slots))
    painter = artist.painter
    for chosen, opacity in ((is_on_floor, FADED), (~is_marked, 1), (is_marked & ~is_on_floor, FADED)):
        if chosen.any():
            painter.save()
            painter.setOpacity(opacity)
            draw(artist, stack.where(chosen))
            painter.restore()
    marked = stack.where(is_marked)
    use(painter, pen(artist.theme.warning, 1, (4, 3)))
    for pieces in in_wholes(marked.where(~artist.are_tiny(marked.bodies)).things):
        if not isinstance(pieces[0], Instance):
            artist.trace(*pieces)
