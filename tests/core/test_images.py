"""An image is decoded once, to a file that is whole, upright, in sRGB and without metadata."""

import pickle
import random
import struct
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageFile, ImageOps

from ropewright import LevelError
from ropewright._formats.images import reading as images
from ropewright._formats.images.reading import decode_image, stored_size
from support.images import (
    GREY_PRESS,
    LINEAR_GREY,
    P3,
    P3_CHROMATICITIES,
    QUARTERS,
    QUARTERS_FROM_P3,
    SECRET,
    exif,
    opened,
    photo,
    png_chunk,
    quartered,
    quarters_of,
    raw_png,
    saved,
    with_chunks,
)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:PIL.TiffImagePlugin")  # pytest undoes our own filter
ENCODINGS = {
    "png": ("PNG", {}),
    "jpeg": ("JPEG", {"quality": 90}),
    "progressive": ("JPEG", {"quality": 90, "progressive": True}),
    "webp": ("WEBP", {"quality": 90}),
    "lossless": ("WEBP", {"lossless": True}),
    "gif": ("GIF", {}),
}
TAGGED = [name for name in ENCODINGS if name != "gif"]
EXACT = ("png", "lossless")


def encoded(image, encoding, **tags):
    name, options = ENCODINGS[encoding]
    return saved(image, name, **options | tags)


def shown(data):
    """Decode a file, check what must hold for every result, and open the result without any correction."""
    file = decode_image(data)
    assert decode_image(file.data) == file == decode_image(data) == pickle.loads(pickle.dumps(file))
    (image := opened(file.data)).load()
    assert (image.size, image.get_format_mimetype()) == ((file.width, file.height), file.media_type)
    assert (SECRET in file.data, getattr(image, "n_frames", 1)) == (False, 1)
    assert not {"exif", "icc_profile", "xmp", "comment", "gamma", "chromaticity", "photoshop"} & set(image.info)
    return image


def error(one, other):
    return np.abs(np.asarray(one, dtype=int) - np.asarray(other, dtype=int))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("encoding", TAGGED)
def test_an_image_is_made_upright(encoding, orientation):
    data = encoded(photo(67, 45), encoding, exif=exif(orientation))
    image, upright = shown(data), ImageOps.exif_transpose(opened(data))
    assert (image.size, image.format, stored_size(data)) == (upright.size, ENCODINGS[encoding][0], (67, 45))
    assert error(image, upright).mean() <= (0 if encoding in EXACT or orientation == 1 else 2)


@pytest.mark.parametrize("tags", [exif(0), exif(9), exif(6)[:20], b"Exif\0\0nonsense"])
def test_an_orientation_that_makes_no_sense_is_ignored(tags):
    assert shown(encoded(quartered(), "jpeg", exif=tags)).size == (64, 32)


@pytest.mark.parametrize("encoding", TAGGED)
def test_a_profile_is_applied(encoding):
    image = shown(encoded(quartered(), encoding, icc_profile=P3))
    assert error(quarters_of(image), QUARTERS_FROM_P3).max() <= (1 if encoding in EXACT else 4)


@pytest.mark.parametrize("mode", ["P", "RGBA"])
def test_converting_colours_keeps_transparency(mode):
    (image := quartered().convert("RGBA")).putalpha(quartered().getchannel("R"))
    result = shown(saved(image.quantize() if mode == "P" else image, "PNG", icc_profile=P3, exif=exif(2)))
    result = ImageOps.mirror(result.convert("RGBA"))
    assert error(quarters_of(result), QUARTERS_FROM_P3).max() <= 1
    assert not error(result.getchannel("A"), image.getchannel("A")).any()


@pytest.mark.parametrize("orientation", [1, 2])
def test_a_lossy_webp_keeps_its_transparency(orientation):
    (image := photo().convert("RGBA")).putalpha(photo().getchannel("R"))
    data = encoded(image, "webp", exif=exif(orientation))
    assert not error(shown(data).getchannel("A"), ImageOps.exif_transpose(opened(data)).getchannel("A")).any()


def test_a_png_s_chromaticities_are_applied():
    image = shown(with_chunks(encoded(quartered(), "png"), cHRM=P3_CHROMATICITIES, gAMA=(45455).to_bytes(4)))
    assert error(quarters_of(image), QUARTERS_FROM_P3).max() <= 1


@pytest.mark.parametrize("mode", ["L", "LA", "P", "RGB", "RGBA"])
def test_a_png_s_gamma_is_applied(mode):
    grey = Image.new("RGB", (2, 2), (128,) * 3).quantize().convert(mode)
    image = shown(with_chunks(saved(grey, "PNG"), gAMA=(100_000).to_bytes(4)))
    assert (image.mode, image.convert("RGBA").getpixel((0, 0))) == (mode, (188, 188, 188, 255))


@pytest.mark.parametrize("encoding", ["png", "jpeg"])
def test_a_grey_profile_is_applied(encoding):
    assert shown(encoded(Image.new("L", (8, 8), 128), encoding, icc_profile=LINEAR_GREY)).getpixel((0, 0)) == 188


@pytest.mark.parametrize(("tags", "colours"), [({}, QUARTERS), ({"icc_profile": GREY_PRESS}, [(119,) * 3] * 4)])
def test_cmyk_becomes_rgb(tags, colours):
    image = shown(encoded(quartered().convert("CMYK"), "jpeg", **tags))
    assert (image.mode, error(quarters_of(image), colours).max() <= 3) == ("RGB", True)


@pytest.mark.parametrize(
    "chunks",
    [
        {"gAMA": (45455).to_bytes(4)},
        {"gAMA": (100_000).to_bytes(4), "sRGB": b"\0"},
        {"gAMA": bytes(4), "cHRM": bytes(32)},
        {"tRNS": b"\1"},
        {"iCCP": b"name\0\0nonsense"},
    ],
)
def test_chunks_that_mean_srgb_or_nothing_change_no_pixel(chunks):
    assert decode_image(with_chunks(plain := encoded(photo(), "png"), **chunks)).data == plain


@pytest.mark.parametrize(
    "profile",
    [ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), b"nonsense", P3[:200], GREY_PRESS],
    ids=["srgb", "nonsense", "short", "for-other-channels"],
)
def test_a_photo_that_needs_no_change_is_not_compressed_again(profile):
    assert decode_image(encoded(photo(), "jpeg", icc_profile=profile, exif=exif())).data == encoded(photo(), "jpeg")


@pytest.mark.parametrize(
    ("depth", "colour_type", "row", "key", "second"),
    [
        (16, 0, struct.pack(">2H", 0x1234, 0x8080), b"\x12\x34", 128),
        (16, 2, b"\x12\x34" * 3 + b"\x80" * 6, b"\x12\x34" * 3, 128),
        (16, 4, bytes(4) + b"\x80\x80\xff\xff", None, 128),
        (16, 6, bytes(8) + b"\x80" * 6 + b"\xff\xff", None, 128),
        (8, 2, b"\1\2\3\1\1\1", b"\0\1\0\2\0\3", 1),
        (4, 0, b"\x38", b"\0\3", 136),
        (2, 0, b"\x60", b"\0\1", 170),
        (1, 0, b"\x80", b"\0\1", 0),
    ],
)
def test_every_depth_of_png_keeps_its_shades_and_its_clear_pixels(depth, colour_type, row, key, second):
    data = raw_png((2, 1), depth, colour_type, [row], eXIf=exif(6)[6:], **{"tRNS": key} if key else {})
    image = shown(data).convert("RGBA")
    assert (image.getpixel((0, 0))[3], image.getpixel((0, 1))) == (0, (second, second, second, 255))


def jpeg_segment(marker, body):
    return struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body


def test_a_jpeg_loses_every_kind_of_metadata():
    plain, thumbnail = encoded(photo(), "progressive"), saved(photo(8, 8), "JPEG", comment=SECRET)
    head = jpeg_segment(0xE0, b"JFIF\0\1\1\0\0\1\0\1\2\3" + SECRET + b"..") + jpeg_segment(0xE1, exif() + thumbnail)
    head += b"".join(jpeg_segment(marker, SECRET) for marker in range(0xE0, 0xF0))
    late = plain.rindex(b"\xff\xda")
    data = plain[:2] + head + plain[20:late] + jpeg_segment(0xFE, SECRET) + plain[late:] + thumbnail
    assert decode_image(data).data == plain


def test_a_png_loses_every_kind_of_metadata_even_if_that_is_damaged():
    plain = encoded(photo(), "png")
    late = png_chunk(b"tEXt", b"Author\0" + SECRET)[:-1] + b"?"
    data = with_chunks(plain[:-12] + late + plain[-12:], iTXt=SECRET, zTXt=SECRET, tIME=bytes(7), prVt=SECRET)
    assert decode_image(data + SECRET).data == plain


@pytest.mark.parametrize("encoding", ["webp", "lossless", "gif"])
def test_a_webp_and_a_gif_lose_their_metadata(encoding):
    data = encoded(photo(), encoding, exif=exif(), xmp=SECRET, comment=SECRET)
    assert SECRET in data
    assert not error(shown(data + SECRET).convert("RGB"), opened(data).convert("RGB")).any()


@pytest.mark.parametrize("encoding", ["png", "webp", "lossless", "gif"])
def test_an_animation_becomes_its_first_frame(encoding):
    data = encoded(quartered(), encoding, save_all=True, append_images=[Image.new("RGB", (64, 32))], duration=50)
    assert error(quarters_of(shown(data)), QUARTERS).max() <= (4 if encoding == "webp" else 0)


def test_what_a_gif_s_first_frame_leaves_uncovered_is_clear():
    small = encoded(quartered(4, 4), "gif")
    image = shown(small[:6] + struct.pack("<2H", 8, 4) + small[10:]).convert("RGBA")
    assert (quarters_of(image.crop((0, 0, 4, 4))), image.getchannel("A").getbbox()) == (list(QUARTERS), (0, 0, 4, 4))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_file_that_is_cut_off_anywhere_is_refused(encoding):
    data = encoded(photo(20, 16), encoding)
    for length in range(12, len(data) - (encoding == "gif")):
        with pytest.raises(LevelError, match="cut off"):
            decode_image(data[:length])


def test_a_file_that_ends_properly_but_lacks_pixels_is_refused():
    jpeg, gif, webp = (encoded(photo(), encoding) for encoding in ("jpeg", "gif", "webp"))
    frame = webp[20 : len(webp) // 4 * 2]
    files = [
        jpeg[: len(jpeg) // 2] + jpeg[-2:],
        encoded(photo().convert("CMYK"), "jpeg")[:3000] + jpeg[-2:],
        jpeg[:1000] + jpeg[3000:],
        raw_png((2, 1), 8, 3, [b"\0\1"], PLTE=b"red"),
        raw_png((2, 3), 8, 0, [b"ab"] * 2),
        raw_png((2, 2), 8, 0, [b"a", b"b"], is_interlaced=True),
        gif[: gif.index(b",\0\0\0\0") + 11 + 256] + b"\0;",
        b"RIFF" + struct.pack("<I8sI", len(frame) + 12, b"WEBPVP8 ", len(frame)) + frame,
    ]
    for data in files:
        with pytest.raises(LevelError, match="damaged"):
            decode_image(data)
    assert shown(raw_png((2, 2), 8, 0, [b"a", b"b", b"cd"], is_interlaced=True)).tobytes() == b"abcd"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_corrupt_file_is_refused_or_gives_a_sound_result(encoding):
    dice, data, refused = random.Random(1), encoded(photo(20, 16), encoding, exif=exif(6), icc_profile=P3), 0
    for _ in range(150):
        (corrupt := bytearray(data))[dice.randrange(len(data))] = dice.randrange(256)
        try:
            file = decode_image(bytes(corrupt))
        except LevelError:
            refused += 1
        else:
            assert decode_image(file.data) == file
    assert 0 < refused < 150


def test_a_vast_image_is_refused_by_its_header(monkeypatch):
    jpeg, gif, webp = (encoded(quartered(), encoding) for encoding in ("jpeg", "gif", "webp"))
    frame, size = jpeg.index(b"\xff\xc0") + 5, struct.pack("<2H", 9000, 9000)
    files = [
        raw_png((60_000, 60_000), 8, 2, []),
        jpeg[:frame] + size[::-1] + jpeg[frame + 4 :],
        gif[:6] + size + gif[10:],
        webp[:26] + size + webp[30:],
    ]
    monkeypatch.setattr(ImageFile.ImageFile, "load", None)
    for data in files:
        with pytest.raises(LevelError, match="limit of 25 megapixels"):
            decode_image(data)


def test_a_jpeg_of_endless_scans_is_refused():
    data = encoded(photo(), "progressive")
    with pytest.raises(LevelError, match="scans pass the limit"):
        decode_image(data[:-2] + data[data.rindex(b"\xff\xda") : -2] * 200 + data[-2:])


@pytest.mark.parametrize("encoding", TAGGED)
def test_a_photo_stays_near_its_size_and_within_the_limit(encoding, monkeypatch):
    data = encoded(photo(801, 603), encoding, exif=exif(6), icc_profile=P3)
    roomy = decode_image(data)
    assert len(roomy.data) <= 1.5 * len(data) + 33_000
    monkeypatch.setattr(images, "MAX_IMAGE_BYTES", limit := min(len(data), len(roomy.data) - 1))
    tight = decode_image(data)
    assert (len(tight.data) <= limit, tight.media_type) == (True, roomy.media_type)
    assert error(opened(tight.data), opened(roomy.data)).mean() < 4  # which is less than its grain
    monkeypatch.setattr(images, "MAX_IMAGE_BYTES", 1000)
    with pytest.raises(LevelError, match="larger than the limit"):
        decode_image(data)


def test_pillow_is_not_imported_without_an_image():
    script = "import sys, ropewright._api.files, ropewright._api.scene; sys.exit('PIL' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", script]) == 0
