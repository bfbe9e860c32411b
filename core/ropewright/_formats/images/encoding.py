"""Compressing an image again after it was turned or converted, in its own format and at about its own size."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile, get_sampling

from ropewright._formats.images.decoding import SourceImage
from ropewright._formats.images.parts import split_image

# A lossy file may grow by this factor and these bytes, so that compressing it a second time does not show.
_GROWTH, _SPARE_BYTES = 1.5, 32 << 10
_FULL_CHROMA, _QUARTER_CHROMA = 0, 2  # Pillow's names for 4:4:4 and 4:2:0
_SMALL = 256 * 256  # pixels
_LARGE = 4_000_000  # pixels, beyond which WebP's better methods take seconds


def _saved(image: Image.Image, name: str, **options: Any) -> bytes:
    image.save(file := BytesIO(), name, **options)
    return file.getvalue()


def _jpegs(source: SourceImage, image: Image.Image, room: float) -> Iterator[bytes]:
    """Yield ever smaller JPEGs, based on the file's own quantisation tables, which keep the most of what it holds."""
    header = source.header
    assert isinstance(header, JpegImageFile)
    # A lossless JPEG has no tables. A quarter turn swaps the axes of the others.
    tables = [np.reshape(header.quantization.get(layer[3], [1] * 64), (8, 8)) for layer in header.layer[:2]]
    tables = [table.T if source.orientation > 4 else table for table in tables]
    chroma = _QUARTER_CHROMA if get_sampling(header) == _QUARTER_CHROMA else _FULL_CHROMA
    # Each attempt is a factor for the tables, a subsampling, and the least growth that is to be expected of it.
    attempts = [(0.25, _FULL_CHROMA, 2.0), (0.5, chroma, 1.3), (1, chroma, 0)]
    attempts += [(factor, _QUARTER_CHROMA, 0) for factor in (1.25, 1.6, 2, 3, 5, 8)]
    for factor, subsampling, growth in attempts:
        if growth * len(source.parts.bare) <= room:
            scaled = [np.clip(np.rint(table * factor), 1, 255).astype(int).ravel().tolist() for table in tables]
            with suppress(OSError):  # Pillow gives up on a file of over two bytes a pixel.
                yield _saved(image, "JPEG", qtables=scaled, subsampling=subsampling, optimize=True)


def _webp_method(image: Image.Image) -> int:
    return 1 if image.width * image.height > _LARGE else 4


def _lossy_webps(image: Image.Image) -> Iterator[bytes]:
    """Yield ever smaller WebPs. A small image tries lossless first, since lossy WebP blurs a sprite's colours."""
    if image.width * image.height <= _SMALL:
        yield _saved(image, "WEBP", lossless=True)
    for quality in (95, 88, 80, 65, 45, 20):
        yield _saved(image, "WEBP", quality=quality, method=_webp_method(image))


def _lossless_files(image: Image.Image, name: str) -> Iterator[bytes]:
    """Yield the exact image first. A photo that then passes the limit gives up the lowest bits of its colours."""
    options = {"lossless": True, "method": _webp_method(image), "quality": 50} if name == "WEBP" else {}
    yield _saved(image, name, **options)
    if name == "PNG":
        yield _saved(image, name, optimize=True)
    for step in () if image.mode == "P" else (2, 4, 8):
        rounded = [min(255, (value + step // 2) // step * step) for value in range(256)]
        table = [value for band in image.getbands() for value in (range(256) if band == "A" else rounded)]
        yield _saved(image.point(table), name, **options)


def encode_like(source: SourceImage, image: Image.Image, most_bytes: int) -> bytes | None:
    """Return the best file of this image that is small enough, without metadata, or None if none fits the limit."""
    name, room = str(source.header.format), float(most_bytes)
    if source.parts.is_lossy:
        room = min(room, _GROWTH * len(source.parts.bare) + _SPARE_BYTES)
        files = _jpegs(source, image, room) if name == "JPEG" else _lossy_webps(image)
    else:
        files = _lossless_files(image, name)
    bare = b""
    for file in files:
        if len(bare := split_image(file).bare) <= room:
            return bare
    return bare if 0 < len(bare) <= most_bytes else None
