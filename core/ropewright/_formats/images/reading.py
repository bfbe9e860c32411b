"""Reading an image file, within the limits of an image and of a level.

Every view and every export shows the file that `decode_image` returns. It leaves nothing to interpret, so Qt, browsers
and game engines all draw it alike. Pillow is imported by the first image, since many levels have none.
"""

from typing import TYPE_CHECKING

from ropewright._model.assets import ImageFile
from ropewright._model.fields import LevelError

if TYPE_CHECKING:
    from ropewright._formats.images.decoding import SourceImage

MAX_IMAGE_BYTES = 4 << 20
MAX_ALL_IMAGE_BYTES = 32 << 20  # of one level
# A small file can hold an image that would take minutes and gigabytes to decode.
MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE = 25_000_000, 16_384
MAX_ALL_IMAGE_PIXELS = 64_000_000  # of one level


def _opened(data: bytes) -> "SourceImage":
    from ropewright._formats.images.decoding import SourceImage

    return SourceImage(data)


def _opened_within_limits(data: bytes) -> "SourceImage":
    width, height = (source := _opened(data)).size
    if width * height > MAX_IMAGE_PIXELS or max(width, height) > MAX_IMAGE_SIDE:
        limit = f"{MAX_IMAGE_PIXELS // 10**6} megapixels, or {MAX_IMAGE_SIDE:,} a side"
        raise LevelError(f"its {width:,} × {height:,} pixels pass the limit of {limit}")
    return source


def stored_size(data: bytes) -> tuple[int, int]:
    """Return the width and height in an image's header, without decoding or turning it. Raises LevelError."""
    return _opened(data).size


def usable_size(data: bytes) -> tuple[int, int]:
    """Return the size as `stored_size` does, but raise LevelError if the image has more pixels than the limit."""
    return _opened_within_limits(data).size


def decode_image(data: bytes) -> ImageFile:
    """Return the image as a file of the same format that is whole, upright, in sRGB, still and without metadata.

    Such a file comes back byte for byte, so a second pass loses nothing. Raises LevelError with the cause.
    """
    from ropewright._formats.images.encoding import encode_like

    source = _opened_within_limits(data)
    if source.is_plain:
        source.verify()
        return ImageFile(source.parts.media_type, source.parts.bare, *source.size)
    pixels = source.pixels()
    if (encoded := encode_like(source, pixels, MAX_IMAGE_BYTES)) is None:
        raise LevelError(f"once it is upright and in sRGB, it is larger than the limit of {MAX_IMAGE_BYTES >> 20} MB")
    return ImageFile(source.parts.media_type, encoded, *pixels.size)


def decode_rgba(data: bytes) -> tuple[bytes, int, int]:
    """Return an image's pixels, upright and in sRGB, with its width and height. Raises LevelError."""
    pixels = _opened_within_limits(data).pixels()
    return pixels.convert("RGBA").tobytes(), *pixels.size


class ImageBudget:
    """The bytes and pixels that one level has left for images."""

    def __init__(self) -> None:
        self._bytes, self._pixels = MAX_ALL_IMAGE_BYTES, MAX_ALL_IMAGE_PIXELS

    def refusal(self, width: int, height: int) -> str:
        """Say why an image of this size does not fit, or return "" if it does. It need not be decoded for this."""
        if width * height > self._pixels:
            return f"with it the level's images pass the limit of {MAX_ALL_IMAGE_PIXELS // 10**6} megapixels"
        return ""

    def admitted(self, image: ImageFile | str) -> ImageFile | str:
        """Charge the image to the budget and return it, or return the reason why it cannot be used."""
        if isinstance(image, str):
            return image
        if len(image.data) > self._bytes:
            return f"with it the level's images pass the limit of {MAX_ALL_IMAGE_BYTES >> 20} MB"
        if reason := self.refusal(image.width, image.height):
            return reason
        self._bytes -= len(image.data)
        self._pixels -= image.width * image.height
        return image
