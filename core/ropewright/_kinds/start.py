"""The start, and the look of the player who begins there."""

from ropewright._kinds.glyph import PLAYER, Glyph, Shape, circle
from ropewright._kinds.kind import Kind, Tool, only_restricts
from ropewright._model.objects import Marker


class Start(Marker, frozen=True, kw_only=True):
    """The place where the player begins."""

    type = "start"


def _robot(size: float) -> Glyph:
    visor = f"M{-0.29 * size:g} {-0.03 * size:g}L{0.29 * size:g} {-0.03 * size:g}"
    eyes = "".join(circle(0.16 * size, 0.27 * size * side, -0.03 * size) for side in (-1, 1))
    return (
        Shape(circle(size), "own", "shade"),
        Shape(visor, stroke="ink", width=0.66 * size, follows="looking"),
        Shape(eyes, "white", follows="looking"),
    )


PLAYER_GLYPH = _robot(1)
KIND = Kind(
    Start,
    Tool("B", "markers", "point", synonyms="spawn player"),
    PLAYER,
    (Shape(circle(1.25), "tint", "own"), *_robot(0.75)),
    is_single=True,
    freedom=only_restricts,
)
