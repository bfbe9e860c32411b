"""The socket."""

from typing import Annotated

from ropewright._kinds.glyph import ROPE, Shape, circle, line
from ropewright._kinds.kind import RADIUS_HANDLE, FieldHandle, Freedom, Kind, Rules, Tool, disc_of
from ropewright._model.fields import Number, format_number
from ropewright._model.objects import Marker, Radius
from ropewright._sim.geometry.lattice import to_units
from ropewright._sim.leg import Plug
from ropewright._sim.systems.socket import SocketData, SocketSystem

_LENGTH = Number("How much rope there is from then on.", "px", 0, 1e9, "unchanged", title="Rope length")


class Socket(Marker, frozen=True, kw_only=True):
    """Plugs the rope in at a touch, so that it runs straight from here."""

    type = "socket"
    leading = ("length", "radius")
    radius: Radius = 16.0
    length: Annotated[float | None, _LENGTH] = None


def _compile(socket: Socket) -> SocketData:
    return SocketData(disc_of(socket), None if socket.length is None else to_units(socket.length))


def _plug(socket: Socket) -> Plug:
    disc, limit = _compile(socket)
    return Plug(disc.id, disc.centre, limit)


_SLOTS = line((-0.24, -0.2), (-0.24, 0.2)) + line((0.24, -0.2), (0.24, 0.2))
_FREE = Shape(circle(), "pale", "own"), Shape(circle(0.66), stroke="own"), Shape(_SLOTS, stroke="own", width=0.18)
_PLUG = "M-0.4 -0.2L0.4 -0.2C0.4 0.6 -0.4 0.6 -0.4 -0.2Z"
_PRONGS = line((-0.18, -0.2), (-0.18, -0.56)) + line((0.18, -0.2), (0.18, -0.56)) + line((0, 0.3), (0, 0.68))
_IN_USE = Shape(circle(), "own", "own"), Shape(_PLUG, "ink"), Shape(_PRONGS, stroke="ink", width=0.15)
KIND = Kind(
    Socket,
    Tool("Shift+A", "items", "radial", "radius", "outlet plug power cable anchor"),
    ROPE,
    _FREE,
    Rules(SocketSystem, _compile, event=("socket", "◆")),
    version=3,
    needs_room=True,
    is_target=True,
    vary=lambda _, is_in_use: _IN_USE if is_in_use else _FREE,
    caption=lambda socket: "" if socket.length is None else format_number(socket.length),
    plug=_plug,
    handles=(RADIUS_HANDLE, FieldHandle("length", "length", "Drag to set the rope's length from here.")),
    freedom=lambda _: Freedom(changes_rope=True),
)
