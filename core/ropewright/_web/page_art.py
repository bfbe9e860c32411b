"""The text, the images and the patches of a page's levels."""

from base64 import b64encode
from collections.abc import Iterable
from typing import Any

from ropewright._formats.stored.records import plain
from ropewright._geometry.arrays import boxes_from, meeting
from ropewright._kinds.decorations import Image, Patch, Text, is_right_to_left
from ropewright._model.assets import Assets, ImageFile
from ropewright._model.objects import Decoration
from ropewright._model.shapes import body_box
from ropewright._sim.geometry.lattice import Box, boxes_meet, to_pixels
from ropewright._web.sources import IMAGE_SEPARATOR


class Images:
    """Each is in the page once, for the game and for its sources alike."""

    def __init__(self, first: Iterable[ImageFile] = ()) -> None:
        self._places = {image: place for place, image in enumerate(first)}

    def place_of(self, path: str, assets: Assets) -> int | None:
        """None if it could not be read."""
        image = assets.images.get(path)
        return self._places.setdefault(image, len(self._places)) if isinstance(image, ImageFile) else None

    def text(self) -> str:
        addresses = (f"data:{image.media_type};base64,{b64encode(image.data).decode()}" for image in self._places)
        return IMAGE_SEPARATOR.join(addresses)


def plain_box(box: Box) -> Any:
    return plain((*to_pixels(box[:2]), *to_pixels(box[2:])))


def can_be_seen(thing: Decoration, area: Box) -> bool:
    """Return whether a page would draw any of it. One that it would not is left out, so that it is not published."""
    return thing.opacity > 0 and min(thing.extent) > 0 and boxes_meet(body_box(thing), area)


def decoration(thing: Decoration, assets: Assets, images: Images, colour: str) -> dict[str, Any]:
    entries = {
        "place": plain((thing.x, thing.y)),
        "extent": plain(thing.extent),
        "box": plain_box(body_box(thing)),
        "angle": plain(thing.angle),
        "opacity": plain(thing.opacity),
    }
    if isinstance(thing, Text):
        directions = ["rtl" if is_right_to_left(line) else "ltr" for line in thing.lines]
        return entries | {"lines": thing.lines, "directions": directions, "size": plain(thing.size), "colour": colour}
    if isinstance(thing, Patch):
        return entries | {"corners": [*map(plain, thing.corners)], "colour": colour, "hasHairline": thing.has_hairline}
    assert isinstance(thing, Image)
    return entries | {"image": images.place_of(thing.image, assets), "flip": thing.flip}


def in_layers(things: list[Decoration], lively: list[Box]) -> dict[str, list[Decoration]]:
    """Those in front are drawn once, with the walls, up to the first that a lively solid can pass under."""
    front, boxes = [thing for thing in things if thing.in_front], boxes_from(lively)
    still = next((place for place, thing in enumerate(front) if meeting(boxes, body_box(thing)).any()), len(front))
    return {"floor": [thing for thing in things if not thing.in_front], "front": front[:still], "raised": front[still:]}
