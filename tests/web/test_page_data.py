"""What the page's data holds of a level's picture, and what the page's painter may know."""

import json
import re
from pathlib import Path

import ropewright as rw
from ropewright import _web
from ropewright._kinds import KINDS
from ropewright._model.assets import Assets, ImageFile
from ropewright._model.level import with_assets
from ropewright._model.style import Style
from support.drawing import png
from support.levels import level, path, rect
from support.pages import page_data, page_images

PAGE = Path(_web.__file__).with_name("page")


def test_glyphs_paints_and_outlines_are_stored_once(page_of):
    def data(count, levels=1):
        pickups = (rw.Pickup(id=f"pickup{n}", x=200 + 30 * n, y=50) for n in range(count))
        pillars = (rw.Pillar(id=f"pillar{n}", x=200 + 30 * n, y=200, radius=10, sides=32) for n in range(count))
        return page_data(page_of(*[level(*pickups, *pillars, size=(900, 300))] * levels))

    few, many = data(2), data(20, levels=2)
    assert few["shared"] == many["shared"]
    text = json.dumps(many["levels"])
    assert "GlyphPart" not in text
    assert '"Paint"' not in text
    assert text.count(json.dumps(many["levels"][0]["solids"][7]["SolidData"][2][0])) == 2  # once in each level


def test_only_the_images_that_are_drawn_are_published_and_never_their_paths(page_of):
    names = "secret/floor", "secret/rug", "secret/coin", "secret/faded", "secret/far", "secret/stray"
    images = {name: ImageFile("image/png", png(2 + n, 2), 2 + n, 2) for n, name in enumerate(names)}
    size = {"width": 20, "height": 20}
    made = level(
        rw.Image(id="rug", x=50, y=50, image=names[1], **size),
        rw.Pickup(id="coin", x=200, y=50, sprite=names[2]),
        rw.Image(id="faded", x=50, y=50, image=names[3], opacity=0, **size),
        rw.Image(id="far", x=-500, y=50, image=names[4], **size),
        rw.Entity(id="stray", kind="lamp", x=-500, y=50, sprite=names[5]),
    )
    page = page_of(with_assets(made, Assets(images=images, style=Style(background=names[0]))))
    assert set(page_images(page)) == {images[name].data for name in names[:3]}
    assert "secret" not in json.dumps(page_data(page))


def test_art_in_front_is_in_the_backdrop_up_to_the_first_that_a_body_passes_under(page_of):
    signs = (rw.Text(id=f"sign{n}", x=x, y=200, text=f"sign{n}") for n, x in enumerate((50, 320, 60)))
    page = page_of(level(rect(300, 100, 40, 40, motion=path((0, 100))), *signs))
    _, still, raised = (re.findall(r"sign\d", json.dumps(each)) for each in page_data(page)["levels"][0]["drawing"])
    assert (still, raised) == (["sign0"], ["sign1", "sign2"])


def test_the_painter_names_no_marker_and_no_colour():
    code = (PAGE / "drawing" / "painter.js").read_text("utf-8")
    markers = [name for name, kind in KINDS.items() if kind.glyph]
    assert re.findall(rf"\b(?:{'|'.join(markers)})s?\b|#[0-9a-f]{{6}}\b", code, re.IGNORECASE) == []
