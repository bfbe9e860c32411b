"""Warnings about sockets, and about pickups that add rope."""

from collections.abc import Iterator

from ropewright._checks.level_index import LevelIndex
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.pickup import Pickup
from ropewright._kinds.socket import Socket
from ropewright._model.fields import format_number
from ropewright._model.objects import label
from ropewright._model.problems import Problem, warning


def supply_warnings(index: LevelIndex) -> Iterator[Problem]:
    """Warn of the sockets and the added rope that can have no effect."""
    sockets, reels = index.of_kind(Socket), [pickup for pickup in index.of_kind(Pickup) if pickup.rope]
    if not index.has(Anchor):
        for socket in sockets:
            yield warning("no-rope", f"{label(socket)} plugs the rope in, but there is no anchor", socket)
        for reel in reels:
            yield warning("no-rope", f"{label(reel)} adds rope, but there is no anchor", reel)
        return
    if index.settings.rope.length is None and all(socket.length is None for socket in sockets):
        for reel in reels:
            yield warning("unlimited-rope", f"{label(reel)} adds rope, but the rope has no limit", reel)
    for socket in sockets:
        reach = round(socket.radius + index.settings.player.radius, 2)
        if socket.length is not None and socket.length < reach:
            have, need = format_number(socket.length), format_number(reach)
            message = f"{label(socket)} has {have} px of rope, but a player at its rim is {need} px away"
            yield warning("short-socket", message, socket)
