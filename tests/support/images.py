"""Image files of the kinds that cameras and paint programs write."""

import struct
import zlib
from io import BytesIO

import numpy as np
from PIL import ExifTags, Image

QUARTERS = (200, 60, 40), (60, 170, 80), (50, 80, 200), (128, 128, 128)  # in reading order
SECRET = b"12 Secret Street"
# The red, green and blue of Display P3, adapted to D50, and its chromaticities as a PNG gives them.
P3_PRIMARIES = (0.5151, 0.2412, -0.0011), (0.292, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)
P3_CHROMATICITIES = struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)
QUARTERS_FROM_P3 = (217, 42, 23), (0, 173, 67), (40, 81, 208), (128, 128, 128)  # as Chromium shows them


def quartered(width=64, height=32):
    return Image.fromarray(np.array(QUARTERS, np.uint8).reshape(2, 2, 3)).resize((width, height), Image.NEAREST)


def quarters_of(image):
    image = image.convert("RGB")
    return [image.getpixel((image.width * x // 4, image.height * y // 4)) for y in (1, 3) for x in (1, 3)]


def photo(width=160, height=120, grain=6):
    """Soft shapes with a sensor's noise."""
    dice = np.random.default_rng(1)
    shapes = Image.fromarray(dice.integers(40, 200, (9, 12, 3), np.uint8)).resize((width, height), Image.BICUBIC)
    return Image.fromarray((np.asarray(shapes) + dice.normal(0, grain, (height, width, 1))).clip(0, 255).astype("u1"))


def saved(image, name, **options):
    image.save(file := BytesIO(), name, **options)
    return file.getvalue()


def opened(data):
    return Image.open(BytesIO(data))


def exif(orientation=1):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation], tags[ExifTags.Base.Artist] = orientation, SECRET.decode()
    return tags.tobytes()


def png_chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def with_chunks(png, **chunks):
    """Insert chunks after a PNG's header."""
    return png[:33] + b"".join(png_chunk(name.encode(), body) for name, body in chunks.items()) + png[33:]


def raw_png(size, depth, colour_type, rows, is_interlaced=False, **chunks):
    header = png_chunk(b"IHDR", struct.pack(">IIBBxx?", *size, depth, colour_type, is_interlaced))
    pixels = png_chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows)))
    return with_chunks(b"\x89PNG\r\n\x1a\n" + header + pixels + png_chunk(b"IEND", b""), **chunks)


def _fixed(*values):
    return b"".join(struct.pack(">i", round(value * 65536)) for value in values)


def _profile(kind, tags):
    table, at = struct.pack(">I", len(tags)), 132 + 12 * len(tags)
    for name, body in tags.items():
        table, at = table + struct.pack(">4sII", name.encode(), at, len(body)), at + len(body)
    header = struct.pack(">I4xB3x12s12x4s28x12s48x", at, 4, kind, b"acsp", _fixed(0.9642, 1, 0.8249))
    return header + table + b"".join(tags.values())


_SRGB_CURVE = b"para\0\0\0\0\0\3\0\0" + _fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
P3 = _profile(
    b"mntrRGB XYZ ",
    {f"{c}XYZ": b"XYZ \0\0\0\0" + _fixed(*xyz) for c, xyz in zip("rgb", P3_PRIMARIES, strict=True)}
    | {f"{c}TRC": _SRGB_CURVE for c in "rgb"}
    | {"wtpt": b"XYZ \0\0\0\0" + _fixed(0.9642, 1, 0.8249)},
)
LINEAR_GREY = _profile(b"mntrGRAYXYZ ", {"kTRC": b"para" + bytes(8) + _fixed(1)})
# A press on which every mix of inks prints as the same grey, of lightness 50.
_RAMP = bytes(range(256))
_GREY_TABLE = b"mft1\0\0\0\0\4\3\2\0" + _fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + _RAMP * 4 + b"\x80" * 48 + _RAMP * 3
GREY_PRESS = _profile(b"prtrCMYKLab ", {"A2B0": _GREY_TABLE})
