"""Reading an image file, within the limits of an image and of a level."""

import re
from math import prod

from ropewright._formats.image_size import size_of_image
from ropewright._model.assets import ImageFile
from ropewright._model.fields import LevelError

MAX_IMAGE_BYTES = 4 << 20
MAX_ALL_IMAGE_BYTES = 32 << 20  # of one level
# A small file can hold an image that would take minutes and gigabytes to decode.
MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE = 25_000_000, 16_384
MAX_ALL_IMAGE_PIXELS = 64_000_000  # of one level
_SIGNATURES = {"png": rb"\x89PNG\r\n", "jpeg": rb"\xff\xd8\xff", "gif": rb"GIF8[79]a", "webp": rb"(?s)RIFF....WEBP"}


def has_too_many_pixels(width: int, height: int) -> bool:
    return width * height > MAX_IMAGE_PIXELS or max(width, height) > MAX_IMAGE_SIDE


def decode_image(data: bytes) -> ImageFile:
    name = next((name for name, signature in _SIGNATURES.items() if re.match(signature, data)), None)
    if name is None:
        raise LevelError("it is no PNG, JPEG, GIF or WebP image")
    width, height = size_of_image(image := ImageFile(f"image/{name}", data))
    if has_too_many_pixels(width, height):
        limit = f"{MAX_IMAGE_PIXELS // 10**6} megapixels, or {MAX_IMAGE_SIDE:,} a side"
        raise LevelError(f"its {width:,} × {height:,} pixels pass the limit of {limit}")
    return image


class ImageBudget:
    """What one level has left for images."""

    def __init__(self) -> None:
        self._bytes, self._pixels = MAX_ALL_IMAGE_BYTES, MAX_ALL_IMAGE_PIXELS

    def admitted(self, image: ImageFile | str) -> ImageFile | str:
        if isinstance(image, str):
            return image
        if len(image.data) > self._bytes:
            return f"with it the level's images pass the limit of {MAX_ALL_IMAGE_BYTES >> 20} MB"
        if (pixels := prod(size_of_image(image))) > self._pixels:
            return f"with it the level's images pass the limit of {MAX_ALL_IMAGE_PIXELS // 10**6} megapixels"
        self._bytes, self._pixels = self._bytes - len(image.data), self._pixels - pixels
        return image
