"""Decoding an image with Pillow: checking that it is whole, and making it upright and sRGB."""

import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from io import BytesIO

import numpy as np
from PIL import ExifTags, Image, ImageChops, ImageCms, ImageFile, ImageOps
from PIL.GifImagePlugin import GifImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from ropewright._formats.images.colours import in_srgb, transform_to_srgb
from ropewright._formats.images.parts import CUT_OFF, DAMAGED, has_every_png_row, png_header, split_image
from ropewright._model.fields import LevelError

# Pillow warns of damaged EXIF, which is dropped anyway, and of sizes that are then refused with a better message.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.TiffImagePlugin")
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)

_READERS: dict[str, type[ImageFile.ImageFile]] = {
    "image/png": PngImageFile,
    "image/jpeg": JpegImageFile,
    "image/gif": GifImageFile,
    "image/webp": WebPImageFile,
}
_DECODING_ERRORS = (EOFError, LookupError, OSError, SyntaxError, TypeError, ValueError, struct.error, zlib.error)
_GREYS = bytes(grey for grey in range(256) for _ in "RGB")  # the palette that Pillow reads as mode L


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except LevelError:
        raise
    except (*_DECODING_ERRORS, Image.DecompressionBombError):
        raise LevelError(DAMAGED) from None


def _orientation(exif: bytes) -> int:
    """Return 1, which is upright, if the EXIF gives no orientation or cannot be read."""
    try:
        (tags := Image.Exif()).load(exif)
        return int(tags[ExifTags.Base.Orientation]) if tags[ExifTags.Base.Orientation] in range(1, 9) else 1
    except _DECODING_ERRORS:
        return 1


def _small_grey(jpeg: bytes) -> Image.Image:
    """Decode a JPEG at up to an eighth of its size, which reads all of its data in a fraction of the time."""
    image = JpegImageFile(BytesIO(jpeg))
    image.draft("L", (1, 1))
    return image.convert("L")


def _has_every_jpeg_block(bare: bytes) -> bool:
    """Say whether a JPEG's data lasts to the end of its picture, since decoders silently fill the rest with grey.

    Bytes that are added before the end marker change the picture only if the decoder was short of data. The last block
    is excused, because some cameras drop its final bits.
    """
    own, padded = _small_grey(bare), _small_grey(bare[:-2] + bytes(range(255)) * 8 + bare[-2:])
    changed = ImageChops.difference(own, padded).getbbox()
    return changed is None or (changed[0] >= own.width - 2 and changed[1] >= own.height - 2)


def _lacks_colours(image: Image.Image) -> bool:
    """Say whether a visible pixel points past the end of the palette, which each decoder shows differently."""
    colours, clear = len(image.getpalette() or ()) // 3, image.info.get("transparency")
    return any(count and index >= colours and index != clear for index, count in enumerate(image.histogram()))


def _png_in_eight_bits(image: Image.Image, depth: int) -> Image.Image:
    """Give a PNG without a palette 8-bit samples, and an alpha channel in place of a transparent colour."""
    key = image.info.pop("transparency", None)
    if image.mode == "1":
        image = image.convert("L")
    samples = np.asarray(image) if key is not None or image.mode == "I;16" else None
    if samples is not None and image.mode == "I;16":
        image = Image.fromarray((samples >> 8).astype(np.uint8))  # Pillow's own conversion clips.
    elif key is not None and depth == 16:
        key = [part >> 8 for part in key]  # Pillow has scaled these samples, but not their key.
    elif key is not None and depth in (2, 4):
        key *= 255 // (2**depth - 1)
    if samples is not None and key is not None:
        image = image.copy()
        image.putalpha(Image.fromarray(np.atleast_3d(samples != key).any(axis=2)))
    return image


def _gif_on_clear_ground(image: Image.Image, frame: tuple[int, int, int, int]) -> Image.Image:
    """Make transparent what a GIF's first frame does not cover, as browsers do, if its palette has room for that."""
    drawn = image.crop(frame)
    unused = (index for index, count in enumerate(drawn.histogram()) if not count)
    if (clear := image.info.get("transparency", next(unused, None))) is None:
        return image
    whole = Image.new("P", image.size, clear)
    whole.putpalette(bytes(image.getpalette() or ()).ljust(768, b"\0") if image.mode == "P" else _GREYS)
    whole.paste(Image.frombytes("P", drawn.size, drawn.tobytes()), frame)
    whole.info["transparency"] = clear
    return whole


class SourceImage:
    """An image file whose header has been read. Its methods raise LevelError if it is damaged."""

    def __init__(self, data: bytes) -> None:
        self.parts = split_image(data)
        with _reporting_damage():
            self.header = _READERS[self.parts.media_type](BytesIO(self.parts.bare))
        self.size = self.header.size  # as it is stored, before any turn
        self.orientation = _orientation(self.parts.exif)

    @cached_property
    def _transform(self) -> ImageCms.ImageCmsTransform | None:
        return transform_to_srgb(self.parts, self.header.mode)

    @property
    def is_plain(self) -> bool:
        """Whether dropping its metadata is all that the image needs."""
        return self.parts.is_common and self.orientation == 1 and self._transform is None

    def _decoded(self) -> Image.Image:
        image = _READERS[self.parts.media_type](BytesIO(self.parts.bare))
        image.load()
        if image.mode == "P" and _lacks_colours(image):
            raise LevelError(DAMAGED)
        return image

    def _require_all_data(self) -> None:
        """Raise LevelError if the file ends early in one of the ways that Pillow lets pass."""
        header, bare = self.header, self.parts.bare
        if isinstance(header, PngImageFile) and not has_every_png_row(bare):
            raise LevelError(CUT_OFF)
        # A JPEG with arithmetic coding may end early by design.
        is_checkable = isinstance(header, JpegImageFile) and (self.parts.is_common or header.mode == "CMYK")
        if is_checkable and not _has_every_jpeg_block(bare):
            raise LevelError(CUT_OFF)

    def verify(self) -> None:
        """Check that every pixel of a plain image can be decoded."""
        with _reporting_damage():
            self._require_all_data()
            if not isinstance(self.header, JpegImageFile):  # That check has decoded a JPEG already.
                self._decoded()

    def pixels(self) -> Image.Image:
        """Return the first frame, upright and in sRGB, as 8-bit grey, RGB or palette entries, with any transparency."""
        with _reporting_damage():
            self._require_all_data()
            image = self._decoded()
            if isinstance(image, PngImageFile) and image.mode != "P":
                image = _png_in_eight_bits(image, png_header(self.parts.bare).depth)
            elif isinstance(self.header, GifImageFile) and not self.parts.is_common:
                image = _gif_on_clear_ground(image, self.header.tile[0][1] or (0, 0, *self.size))
            image = in_srgb(image, self._transform)
            image.getexif()[ExifTags.Base.Orientation] = self.orientation
            ImageOps.exif_transpose(image, in_place=True)
            return image
