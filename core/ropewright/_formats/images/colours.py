"""Converting an image's colours to sRGB, from the space that its ICC profile or its PNG chunks describe."""

import struct
from functools import lru_cache
from io import BytesIO
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageCms

from ropewright._formats.images.parts import ImageParts

_SRGB_CHROMATICITIES = 0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06
_SRGB_CURVE = 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045  # the parameters of an ICC curve of type 3
_D50 = np.array([0.9642, 1, 0.8249])  # the white that ICC profiles are adapted to
_BRADFORD = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])
_MODES = {"RGB": "RGB", "GRAY": "L", "CMYK": "CMYK"}  # Pillow's, by a profile's colour space
_GREY_MODES = ("1", "L", "LA", "I;16")


def _primaries(chromaticities: tuple[float, ...]) -> NDArray[np.float64]:
    """Return the XYZ of red, green and blue as rows, adapted to D50."""
    white, *colours = (np.array([x / y, 1, (1 - x - y) / y]) for x, y in np.reshape(chromaticities, (4, 2)).tolist())
    matrix = np.transpose(colours)
    adapted = _BRADFORD @ (matrix * np.linalg.solve(matrix, white))
    gains = [
        wanted / own for wanted, own in zip((_BRADFORD @ _D50).tolist(), (_BRADFORD @ white).tolist(), strict=True)
    ]
    return np.asarray(np.linalg.solve(_BRADFORD, np.diag(gains) @ adapted).T, dtype=np.float64)


def _profile_from(gamma: float | None, chromaticities: tuple[float, ...]) -> bytes:
    """Write a PNG's gAMA and cHRM as an ICC profile, since Pillow converts from nothing else."""

    def fixed(*values: float) -> bytes:
        return b"".join(struct.pack(">i", round(value * 65536)) for value in values)

    # Paint programs write a gamma of 1/2.2 to mean sRGB, so it must leave the colours as they are.
    is_usual = not gamma or abs(gamma * 2.2 - 1) < 0.02
    curve = b"para" + bytes(4) + (b"\0\3\0\0" + fixed(*_SRGB_CURVE) if is_usual else bytes(4) + fixed(1 / (gamma or 1)))
    tags: dict[str, bytes] = {}
    for letter, primary in zip("rgb", _primaries(chromaticities or _SRGB_CHROMATICITIES), strict=True):
        tags |= {f"{letter}XYZ": b"XYZ " + bytes(4) + fixed(*primary), f"{letter}TRC": curve}
    table, at = len(tags).to_bytes(4), 132 + 12 * len(tags)
    for name, body in tags.items():
        table += struct.pack(">4sII", name.encode(), at, len(body))
        at += len(body)
    header = struct.pack(">I4xB3x12s12x4s28x12s48x", at, 4, b"mntrRGB XYZ ", b"acsp", fixed(*_D50))
    return header + table + b"".join(tags.values())


def _changes_colours(transform: ImageCms.ImageCmsTransform) -> bool:
    """Say whether the profile differs from sRGB by more than rounding. Most files embed one of sRGB's many copies."""
    if transform.input_mode == "CMYK":
        return True
    samples = [*product(range(0, 256, 51), repeat=3), *((grey,) * 3 for grey in range(256))]
    probe = Image.fromarray(np.array([samples], np.uint8)).convert(transform.input_mode)
    return max(ImageChops.difference(transform.apply(probe), probe.convert("RGB")).tobytes()) > 2


@lru_cache(maxsize=8)
def _transform_from(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """Return the transform to sRGB, or None if it changes nothing. Raises ValueError for the wrong channels."""
    source = ImageCms.ImageCmsProfile(BytesIO(profile))
    space = _MODES.get(source.profile.xcolor_space.strip(), "")
    if space not in (("CMYK",) if mode == "CMYK" else ("L", "RGB") if mode in _GREY_MODES else ("RGB",)):
        raise ValueError(space)
    # Without its cache, a transform can be shared by threads. Unoptimised, one for grey is exact in the shadows.
    flags = ImageCms.Flags.NOCACHE | (ImageCms.Flags.NOOPTIMIZE if space == "L" else ImageCms.Flags.NONE)
    transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), space, "RGB", flags=flags)
    return transform if _changes_colours(transform) else None


def transform_to_srgb(parts: ImageParts, mode: str) -> ImageCms.ImageCmsTransform | None:
    """Return None if the image is in sRGB already. A description that makes no sense is ignored, as in a browser."""
    try:
        if parts.profile:
            return _transform_from(parts.profile, mode)
        if parts.gamma or parts.chromaticities:
            return _transform_from(_profile_from(parts.gamma, parts.chromaticities), mode)
    except (ArithmeticError, ImageCms.PyCMSError, OSError, ValueError, struct.error):
        pass
    return None


def in_srgb(image: Image.Image, transform: ImageCms.ImageCmsTransform | None) -> Image.Image:
    """Convert an image, perhaps in place. Its transparency stays as it is, and so does its mode unless that is CMYK."""
    if transform is None:
        return image.convert("RGB") if image.mode == "CMYK" else image
    if image.mode == "P":
        palette = bytes(image.getpalette() or ())
        image.putpalette(transform.apply(Image.frombytes("RGB", (len(palette) // 3, 1), palette)).tobytes())
        return image
    if image.mode in _GREY_MODES:
        ramp = Image.frombytes("L", (256, 1), bytes(range(256))).convert(transform.input_mode)
        greys = list(transform.apply(ramp).getchannel("G").tobytes())
        return image.point([*greys, *range(256)] if image.mode == "LA" else greys)
    if image.mode == "RGB":
        return transform.apply_in_place(image)
    converted = transform.apply(image.convert(transform.input_mode))
    if image.mode == "RGBA":
        converted.putalpha(image.getchannel("A"))
    return converted
