"""The designer's choices of what each layer or colour of an imported file becomes."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

Role = Literal["walls", "deadly", "decoration", "ignore"]
ROLES: tuple[Role, ...] = get_args(Role)


class Source(NamedTuple):
    """A layer or a colour in the file, for which a role can be chosen."""

    name: str  # a layer's, or a colour as #rrggbb
    sort: Literal["layer", "colour"]
    shapes: int
    role: Role  # without any choice
    is_hidden: bool = False


class Choices:
    def __init__(self, roles: Mapping[str, Role]) -> None:
        self.roles = dict(roles)
        self.sources: dict[tuple[str, str], Source] = {}  # all that the reader met, in its order

    def note(self, source: Source) -> None:
        """Record a source. The shapes of sources with one name add up."""
        earlier = self.sources.get(key := (source.sort, source.name))
        self.sources[key] = earlier._replace(shapes=earlier.shapes + source.shapes) if earlier else source
