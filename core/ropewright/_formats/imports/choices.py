"""The designer's choices of what each layer, colour or tile of an imported file becomes."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from ropewright._model.fields import show

Role = Literal["walls", "deadly", "decoration", "ignore"]
ROLES: tuple[Role, ...] = get_args(Role)
_MOST_LISTED = 30
_PLURALS = {"layer": "layers", "colour": "colours", "property": "tiles' properties", "tile": "tiles"}


class Cutout(NamedTuple):
    """A part of an image file, in its pixels."""

    file: Path
    x: int
    y: int
    width: int
    height: int


class Source(NamedTuple):
    """A layer, a colour, a tile or a property of tiles in the file, for which a role can be chosen."""

    name: str  # a layer's, a colour as #rrggbb, a tile as TILESET:ID, or a property as NAME=VALUE
    sort: Literal["layer", "colour", "tile", "property"]
    shapes: int
    role: Role  # without any choice
    is_hidden: bool = False
    picture: Cutout | None = None  # of a tile


class Choices:
    def __init__(self, roles: Mapping[str, Role]) -> None:
        self.roles = dict(roles)
        self.sources: dict[tuple[str, str], Source] = {}  # all that the reader met, in its order

    def note(self, source: Source) -> None:
        """Record a source. The shapes of sources with one name add up."""
        earlier = self.sources.get(key := (source.sort, source.name))
        self.sources[key] = earlier._replace(shapes=earlier.shapes + source.shapes) if earlier else source


def _colour_spelt(text: str) -> str | None:
    """Return any CSS colour as #rrggbb, or None. The # may be left out, since a shell takes it for a comment."""
    from ropewright._formats.svg.values import plain_ink  # its libraries are slow to import

    try:
        colour, opacity = plain_ink(re.sub(r"\A(?:0x)?([0-9a-f]{3,8})\Z", r"#\1", text))[:2]
    except ValueError:
        return None
    return colour if opacity else None


def name_meant(typed: str, sources: Collection[Source]) -> str | None:
    """Find the source that a name means: the same name, or the only one that differs in case or spaces, or a colour."""
    names, text = {source.name for source in sources}, typed.strip().casefold()
    if typed in names:
        return typed
    for spelling in (text, f"{text}=true", f"class={text}"):  # A flag or a class of tiles needs only its name.
        if len(alike := [name for name in names if name.strip().casefold() == spelling]) == 1:
            return alike[0]
    colour = _colour_spelt(text)
    return colour if any((source.sort, source.name) == ("colour", colour) for source in sources) else None


def what_there_is(sources: Collection[Source]) -> str:
    """List what can be chosen in the file, as the end of a message."""
    parts = []
    for sort, plural in _PLURALS.items():
        if names := [show(each.name) if sort == "layer" else each.name for each in sources if each.sort == sort]:
            more = f" and {len(names) - _MOST_LISTED:,} more" if names[_MOST_LISTED:] else ""
            parts.append(f"its {plural} are {', '.join(names[:_MOST_LISTED])}{more}")
    return "; ".join(parts) or "it has nothing to choose"
