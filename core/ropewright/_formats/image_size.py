"""An image's size, from its header, since the engine decodes no images."""

import struct
from contextlib import suppress

from ropewright._model.assets import ImageFile

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def _jpeg_size(data: bytes) -> tuple[int, ...]:
    at = 2
    while (marker := data[at + 1]) not in _JPEG_FRAMES:
        at += 1 if marker == 0xFF else 2 + struct.unpack_from(">H", data, at + 2)[0]
    return struct.unpack_from(">HH", data, at + 5)[::-1]


def _webp_size(data: bytes) -> tuple[int, ...]:
    if data[12:16] == b"VP8 ":
        return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
    at, bits = (21, 14) if data[12:16] == b"VP8L" else (24, 24)
    both = int.from_bytes(data[at : at + 6], "little")
    return both % (1 << bits) + 1, (both >> bits) % (1 << bits) + 1


def size_of_image(image: ImageFile) -> tuple[int, int]:
    """In pixels. One whose header is damaged counts as a single pixel."""
    with suppress(IndexError, struct.error):
        if image.media_type == "image/png":
            width, height = struct.unpack_from(">II", image.data, 16)
        elif image.media_type == "image/gif":
            width, height = struct.unpack_from("<HH", image.data, 6)
        else:
            width, height = (_jpeg_size if image.media_type == "image/jpeg" else _webp_size)(image.data)
        return max(width, 1), max(height, 1)
    return 1, 1
