"""Separating the pixels of an image file from its metadata, without decoding them.

Pillow can only drop metadata by compressing the pixels again, which is slow and costs a photo some of its quality.
Each function here keeps the parts that it knows to hold pixels, so metadata of any unknown kind is dropped too.
"""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ropewright._model.fields import LevelError

CUT_OFF = "it is damaged: the file is cut off"
DAMAGED = "it is damaged: its pixels cannot be decoded"
_MOST_PROFILE_BYTES = 4 << 20


class ImageParts(NamedTuple):
    """An image file without its metadata, and what that metadata said about how to show it."""

    media_type: str
    bare: bytes
    is_common: bool  # Every program decodes the bare file to the same still picture.
    is_lossy: bool = False
    exif: bytes = b""
    profile: bytes = b""  # An ICC profile.
    gamma: float | None = None  # The exponent that a PNG's samples were encoded with.
    chromaticities: tuple[float, ...] = ()  # The x and y of a PNG's white, red, green and blue.


def _read(data: bytes, start: int, length: int) -> bytes:
    if start + length > len(data):
        raise LevelError(CUT_OFF)
    return data[start : start + length]


_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_PIXEL_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")  # in the order that a file must have them
_PNG_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}  # by colour type
_PNG_PALETTE_TYPE = 3
# The passes of an interlaced PNG, each as its first column and row, and its steps across and down.
_ADAM7 = (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)


class PngHeader(NamedTuple):
    width: int
    height: int
    depth: int  # in bits for each sample
    colour_type: int
    is_interlaced: bool


def png_header(bare: bytes) -> PngHeader:
    return PngHeader(*struct.unpack_from(">IIBBxx?", bare, len(_PNG_SIGNATURE) + 8))


def _png_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield the name and body of each chunk. Damaged metadata is skipped, as browsers skip it."""
    at, name = len(_PNG_SIGNATURE), b""
    while name != b"IEND":
        length, name = struct.unpack(">I4s", _read(data, at, 8))
        body, checksum = _read(data, at + 8, length), _read(data, at + 8 + length, 4)
        if zlib.crc32(name + body) == int.from_bytes(checksum):
            yield name, body
        elif name in _PNG_PIXEL_CHUNKS:
            raise LevelError(DAMAGED)
        at += length + 12


def png_chunk(name: bytes, body: bytes) -> bytes:
    return len(body).to_bytes(4) + name + body + zlib.crc32(name + body).to_bytes(4)


def _is_sound_transparency(body: bytes, depth: int, colour_type: int, palette: bytes) -> bool:
    """Say whether a tRNS chunk fits its image. Decoders disagree about one that does not."""
    if colour_type == _PNG_PALETTE_TYPE:
        return 0 < len(body) <= min(2**depth, len(palette) // 3)
    return len(body) == {0: 2, 2: 6}.get(colour_type)


def _split_png(data: bytes) -> ImageParts:
    chunks = list(_png_chunks(data))
    first = dict(reversed(chunks))
    header = first.get(b"IHDR", b"")
    if len(header) != 13 or header[10] or header[12] > 1 or (header[9] == _PNG_PALETTE_TYPE and b"PLTE" not in first):
        raise LevelError(DAMAGED)
    if header[9] != _PNG_PALETTE_TYPE:
        first.pop(b"PLTE", None)  # It only suggests colours for a limited screen.
    if not _is_sound_transparency(first.get(b"tRNS", b""), header[8], header[9], first.get(b"PLTE", b"")):
        first.pop(b"tRNS", None)
    kept = [(name, first[name]) for name in _PNG_PIXEL_CHUNKS[:3] if name in first]
    kept += [*(chunk for chunk in chunks if chunk[0] == b"IDAT"), (b"IEND", b"")]
    bare = _PNG_SIGNATURE + b"".join(png_chunk(*chunk) for chunk in kept)
    parts = ImageParts("image/png", bare, is_common=png_header(bare).depth <= 8, exif=first.get(b"eXIf", b""))
    with suppress(zlib.error):
        packed = first.get(b"iCCP", b"").partition(b"\0")[2][1:]
        parts = parts._replace(profile=zlib.decompressobj().decompress(packed, _MOST_PROFILE_BYTES))
    if b"sRGB" not in first:
        if len(gamma := first.get(b"gAMA", b"")) == 4:
            parts = parts._replace(gamma=int.from_bytes(gamma) / 100_000)
        if len(points := first.get(b"cHRM", b"")) == 32:
            parts = parts._replace(chromaticities=tuple(each / 100_000 for each in struct.unpack(">8I", points)))
    return parts


def has_every_png_row(bare: bytes) -> bool:
    """Say whether a PNG's compressed data is complete, since Pillow leaves missing rows black. Raises zlib.error."""
    header, missing = png_header(bare), 0
    for left, top, across, down in _ADAM7 if header.is_interlaced else [(0, 0, 1, 1)]:
        if bits := len(range(left, header.width, across)) * header.depth * _PNG_CHANNELS[header.colour_type]:
            missing += len(range(top, header.height, down)) * (1 + (bits + 7) // 8)
    stream, packed = zlib.decompressobj(), b"".join(body for name, body in _png_chunks(bare) if name == b"IDAT")
    step = 1 << 12  # Small steps bound the memory, because a byte can unpack to a thousand.
    for at in range(0, len(packed), step):
        missing -= len(stream.decompress(packed[at : at + step]))
        if stream.eof or missing < 0:
            return missing <= 0
    return False


_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")  # Those left out have no segment.
_JPEG_SCAN, _JPEG_END = 0xDA, 0xD9
_JPEG_PIXEL_SEGMENTS = {*range(0xC0, 0xD0), *range(0xDA, 0xDE)}  # frames, tables and scans
_JPEG_COMMON_FRAMES = {0xC0, 0xC1, 0xC2}  # Browsers lack arithmetic and lossless coding.
_MOST_JPEG_SCANS = 100  # Each is a pass over all pixels, and browsers stop at this many.


def _jpeg_segment(marker: int, body: bytes) -> bytes:
    return struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body


def _jpeg_segments(data: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Yield each segment's marker, its body, and the bytes between it and the next, which are pixels after a scan."""
    found = _JPEG_MARKER.search(data, 2)
    while found and (marker := found[0][1]) != _JPEG_END:
        start, length = found.end() + 2, max(0, int.from_bytes(_read(data, found.end(), 2)) - 2)
        found = _JPEG_MARKER.search(data, start + length)
        yield marker, _read(data, start, length), data[start + length : found.start()] if found else b""
    if not found:
        raise LevelError(CUT_OFF)


def _split_jpeg(data: bytes) -> ImageParts:
    kept, exif, profile, scans, is_common = [b"\xff\xd8"], b"", list[bytes](), 0, False
    for marker, body, after in _jpeg_segments(data):
        if marker in _JPEG_PIXEL_SEGMENTS:
            kept += [_jpeg_segment(marker, body), after if marker == _JPEG_SCAN else b""]
            scans += marker == _JPEG_SCAN
            if marker in _JPEG_COMMON_FRAMES:
                is_common = body[5:6] in (b"\1", b"\3")  # Four channels are CMYK.
        # A JFIF or an Adobe segment tells a decoder what the channels are. The first may also hold a thumbnail.
        elif marker == 0xE0 and body.startswith(b"JFIF\0"):
            kept.append(_jpeg_segment(marker, b"JFIF\0\1\1\0\0\1\0\1\0\0"))
        elif marker == 0xEE and body.startswith(b"Adobe"):
            kept.append(_jpeg_segment(marker, body[:12]))
        elif marker == 0xE1 and body.startswith(b"Exif\0"):
            exif = exif or body[6:]
        elif marker == 0xE2 and body.startswith(b"ICC_PROFILE\0"):
            profile.append(body[12:])  # Each piece begins with its number and the number of pieces.
    if scans > _MOST_JPEG_SCANS:
        raise LevelError(f"its {scans:,} progressive scans pass the limit of {_MOST_JPEG_SCANS}")
    joined = b"".join(piece[2:] for piece in sorted(profile))
    return ImageParts("image/jpeg", b"".join(kept) + b"\xff\xd9", is_common, is_lossy=True, exif=exif, profile=joined)


_WEBP_PIXEL_CHUNKS = (b"ANIM", b"ANMF", b"ALPH", b"VP8 ", b"VP8L")  # in the order that a file must have them
_WEBP_ALPHA_FLAG, _WEBP_ANIMATION_FLAG = 0x10, 0x02


def _riff_chunks(data: bytes) -> dict[bytes, bytes]:
    """Return the body of the first chunk of each name."""
    at, chunks = 0, dict[bytes, bytes]()
    while at + 8 <= len(data):
        name, length = struct.unpack_from("<4sI", data, at)
        chunks.setdefault(name, _read(data, at + 8, length))
        at += 8 + length + length % 2
    return chunks


def _riff_chunk(name: bytes, body: bytes) -> bytes:
    return struct.pack("<4sI", name, len(body)) + body + bytes(len(body) % 2)


def _split_webp(data: bytes) -> ImageParts:
    chunks = _riff_chunks(_read(data, 8, int.from_bytes(data[4:8], "little"))[4:])
    kept, is_animated = [(name, chunks[name]) for name in _WEBP_PIXEL_CHUNKS if name in chunks], b"ANMF" in chunks
    if is_animated or b"ALPH" in chunks:  # Only these need the extended header, whose flags must name no metadata.
        flags = _WEBP_ALPHA_FLAG | (_WEBP_ANIMATION_FLAG if is_animated else 0)
        kept.insert(0, (b"VP8X", bytes([flags, 0, 0, 0]) + chunks.get(b"VP8X", b"")[4:10]))
    bare = _riff_chunk(b"RIFF", b"WEBP" + b"".join(_riff_chunk(*chunk) for chunk in kept))
    is_lossy = b"VP8 " in (_riff_chunks(chunks[b"ANMF"][16:]) if is_animated else chunks)
    return ImageParts("image/webp", bare, not is_animated, is_lossy, chunks.get(b"EXIF", b""), chunks.get(b"ICCP", b""))


def _gif_palette_bytes(flags: int) -> int:
    return 6 << (flags & 7) if flags & 0x80 else 0


def _gif_blocks(data: bytes, at: int) -> Iterator[bytes]:
    """Yield each frame and each extension. Many programs leave out the trailer, so it is not required."""
    while (kind := data[at : at + 1]) not in (b";", b""):
        if kind not in (b",", b"!"):
            raise LevelError(DAMAGED)
        end = at + (2 if kind == b"!" else 11 + _gif_palette_bytes(_read(data, at + 9, 1)[0]))
        while length := _read(data, end, 1)[0]:
            end += 1 + length
        yield data[at : end + 1]
        at = end + 1


def _split_gif(data: bytes) -> ImageParts:
    head = _read(data, 0, 13 + _gif_palette_bytes(_read(data, 10, 1)[0]))
    control = b""
    for block in list(_gif_blocks(data, len(head))):
        if block.startswith(b"!\xf9\4"):  # Of a frame's control block, only the transparent index matters to a still.
            control = b"!\xf9\4\1\0\0" + block[6:7] + b"\0" if block[3] & 1 else b""
        elif block.startswith(b","):
            is_full_size = block[1:9] == bytes(4) + head[6:10]
            return ImageParts("image/gif", head + control + block + b";", is_common=is_full_size)
    raise LevelError(CUT_OFF)


_SPLITTERS = {
    rb"\x89PNG\r\n": _split_png,
    rb"\xff\xd8\xff": _split_jpeg,
    rb"GIF8[79]a": _split_gif,
    rb"(?s)RIFF....WEBP": _split_webp,
}


def split_image(data: bytes) -> ImageParts:
    """Separate an image from its metadata. Raises LevelError if the file has another format, or ends early."""
    for signature, split in _SPLITTERS.items():
        if re.match(signature, data):
            return split(data)
    raise LevelError("it is no PNG, JPEG, GIF or WebP image")
