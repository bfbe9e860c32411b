"""How the exported page shows solids in pieces, colours, sprites, text and images, in Chromium."""

import random

import pytest

import ropewright as rw
from ropewright._drawing.look import Look
from ropewright._formats.images.reading import decode_image
from ropewright._kinds.appearance import PRESETS, rim_of
from ropewright._model.assets import Assets, ImageFile
from ropewright._model.declared import DeclaredKind
from ropewright._model.level import with_assets
from ropewright._model.style import Palette, Sprites, Style
from ropewright._web.page_theme import contrast, menu_colours
from support.browser import PHONE
from support.drawing import png
from support.images import P3, QUARTERS_FROM_P3, exif, quartered, saved
from support.levels import level, path, rect, spin, switch

RED, GREEN, BLUE, GREY = "#ff0000", "#00ff00", "#0000ff", "#808080"
PAPER = PRESETS["Paper"]
# A GIF of two pixels: red, and then blue.
HALVES = bytes.fromhex("47494638396102000100800000ff00000000ff2c0000000002000100000202440a003b")
IMAGES = {
    "red": ImageFile("image/png", png(4, 2, RED), 4, 2),
    "green": ImageFile("image/png", png(4, 4, GREEN), 4, 4),
    "halves": ImageFile("image/gif", HALVES, 2, 1),
    "damaged": ImageFile("image/png", png(4, 4)[:20], 4, 4),
    "missing": "there is no such file",
}
# The colours that the stage shows in a box of the level, or at a point.
COLOURS = """([left, top, right = left, bottom = top]) => {
  const [[x, y], [lastX, lastY]] = [[left, top], [right, bottom]].map(ropewright._toScreen);
  const size = [lastX - x, lastY - y].map((side) => Math.max(1, Math.floor(side * devicePixelRatio)));
  const copy = new OffscreenCanvas(...size).getContext("2d");
  for (const canvas of document.querySelectorAll("#backdrop, #action")) {
    const box = canvas.getBoundingClientRect();
    copy.drawImage(canvas, ...[x - box.x, y - box.y].map((part) => -Math.floor(part * devicePixelRatio)));
  }
  const pixels = new Set(new Uint32Array(copy.getImageData(0, 0, ...size).data.buffer));
  return [...pixels].map((pixel) => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255]);
}"""


@pytest.fixture
def play(play):
    """With a frame drawn."""

    def begin(*levels, **options):
        (player := play(*levels, **options)).wait(1)
        return player

    return begin


def room(*things, kinds=(), anchor=None, **style):
    """The player walks 2 px a frame from (100, 100)."""
    made = level(rw.Goal(id="goal", x=560, y=40), *things, size=(600, 300), speed=120, anchor=anchor)
    return with_assets(made, Assets(images=IMAGES, style=Style(**{"palette": PAPER} | style), kinds=kinds))


def colours(player, *box):
    return {"#" + bytes(each).hex() for each in player.frame.evaluate(COLOURS, box)}


def colours_at(player, *points):
    return [colours(player, *point).pop() for point in points]


def spread(player, *box):
    """How far the colours in the box differ, out of 255."""
    return max(
        max(parts) - min(parts)
        for parts in zip(*(bytes.fromhex(each[1:]) for each in colours(player, *box)), strict=True)
    )


def frame(left=300, **rules):
    """A hollow square, whose two pieces meet halfway along its top and its bottom."""
    corners = (left, 60), (left + 141, 60), (left + 141, 200), (left, 200)
    return rw.Wall(id="frame", points=corners, closed=True, thickness=30, **rules)


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("palette", [Palette(), PAPER], ids=["built-in", "paper"])
def test_a_corridor_through_rock_has_a_rim_and_the_rock_no_seam(play, screen, palette):
    way = rw.Corridor(id="way", points=((100, 100), (250, 130), (400, 100)), smooth=True)
    player = play(room(rect(0, 0, 600, 300), way, palette=palette), **screen)
    assert spread(player, 20, 180, 400, 280) <= 4
    assert spread(player, 20, 10, 400, 50) <= 4
    assert spread(player, 245, 162, 255, 170) <= 4 < spread(player, 245, 160.3, 255, 170)
    assert not palette.wall or colours_at(player, (250, 130), (200, 250)) == [PAPER.floor, PAPER.wall]


def test_many_touching_walls_are_one_shape(play):
    tiles = [rect(200 + 7.3 * x, 20 + 11.1 * y, 7.3, 11.1, color=GREY) for x in range(20) for y in range(20)]
    player = play(room(*tiles))
    assert spread(player, 203, 23, 343, 239) <= 4
    assert rim_of(GREY) in colours(player, 196, 100, 204, 101)


def test_later_walls_cover_earlier_ones_of_another_colour(play):
    stack = [
        rect(200 + 20 * n, 20 + 20 * n, 200 - 40 * n, 200 - 40 * n, color=each)
        for n, each in enumerate((RED, BLUE, RED, GREEN))
    ]
    player = play(room(rect(20, 200, 40, 40, color=GREEN), *stack, rect(400, 20, 40, 200, color=RED)))
    assert colours_at(player, *((210 + 20 * n, 120) for n in range(4))) == [RED, BLUE, RED, GREEN]
    assert spread(player, 390, 30, 410, 210) <= 4


def test_solids_that_move_as_one_are_merged_and_others_are_not(play):
    def seam(second):
        return spread(
            play(room(rect(300, 100, 40, 40, motion=path((50, 0))), rect(340, 100, 40, 40, motion=second))),
            330,
            110,
            350,
            130,
        )

    assert seam(path((50, 0))) <= 4 < 20 < seam(path((0, 50)))


def test_a_door_in_pieces_opens_as_one_and_wears_one_badge(play):
    player = play(room(switch(130, 100, "blue"), frame(open_when=["blue"])))
    corners = (300, 60), (441, 60)
    assert spread(player, 320, 50, 420, 70) <= 4
    assert [spread(player, x - 10, 80, x + 10, 180) > 20 for x in (300, 441)].count(True) == 1
    (shut,) = set(colours_at(player, *corners))
    player.hold("d", 40)
    player.wait(30)
    (gone,) = set(colours_at(player, *corners))
    assert contrast(gone, PAPER.floor) < 1.2 < contrast(shut, PAPER.floor)
    assert spread(player, 320, 190, 420, 210) <= 4


def test_a_solid_in_pieces_counts_once_and_lights_whole(play):
    def looks(anchor):
        player = play(room(frame(130, must_touch=True), anchor=anchor))
        return player.text("#touched b"), *set(colours_at(player, (130, 200), (271, 60)))

    (before, dark), (after, lit) = looks((20, 100)), looks((115, 130))
    assert (before, after, dark != lit) == ("0/1", "1/1", True)


def test_a_loss_names_the_whole_solid_and_outlines_it_without_its_cut(play):
    player = play(room(frame(20, deadly=True, name="the moat", color=GREY)))
    player.hold("d", 40)
    player.wait(40)
    assert (player.state["by"], player.text("#cause")) == ("frame", "Killed by deadly the moat")
    ink = Look(Style(palette=PAPER)).colours.ink
    assert [ink in colours(player, *box) for box in ((0, 130, 10, 131), (170, 170, 180, 171), (60, 190, 120, 210))] == [
        True,
        True,
        False,
    ]
    assert GREY in colours(player, 60, 190, 120, 210)
    assert 10 < spread(player, 60, 190, 120, 210) < 50  # the stripes are faint


def test_a_spinning_solid_in_pieces_stays_together(play):
    player = play(room(frame(spin=spin(270), color=RED)))
    player.hold("w", 10)
    assert colours_at(player, (370, 32), (272, 130), (469, 130), (370, 228), (300, 60)) == [RED] * 4 + [PAPER.floor]


def test_markers_wear_their_colours_and_sprites(play):
    things = [
        rw.Pickup(id="own", x=200, y=200, radius=20, sprite="red"),
        rw.Pickup(id="styled", x=260, y=200, radius=20),
        rw.Entity(id="lamp", kind="lamp", x=320, y=200, radius=20),
        rw.Entity(id="crate", kind="crate", x=380, y=200, radius=20),
        *(
            rw.Entity(id=name, kind="lamp", x=x, y=200, radius=20, sprite=name)
            for name, x in (("missing", 440), ("damaged", 500))
        ),
    ]
    kinds = DeclaredKind(name="lamp", color=BLUE), DeclaredKind(name="crate", icon="red")
    player = play(room(*things, kinds=kinds, sprites=Sprites(pickup="green", player="red")))
    assert colours_at(player, *((x, 200) for x in (200, 260, 320, 380, 440, 500)), (100, 100)) == [
        RED,
        GREEN,
        BLUE,
        RED,
        BLUE,
        BLUE,
        RED,
    ]
    assert colours_at(player, (218, 208), (218, 212), (222, 208)) == [RED, PAPER.floor, PAPER.floor]  # it is 2 by 1


def test_the_player_has_the_starts_colour(play):
    made = rw.Level(size=(600, 300), objects=(rw.Start(id="start", x=100, y=100, color=GREEN),))
    assert GREEN in colours(play(made), 92, 92, 108, 108)


def test_a_turrets_sprite_turns_with_its_aim_and_is_crisp(play):
    player = play(room(rw.Turret(id="gun", x=300, y=200, aim=90, sprite="halves", period=99)))
    assert colours_at(player, (304, 198), (304, 202)) == [RED, BLUE]


def test_images_lie_under_or_over_still_and_moving_solids(play):
    def rug(x, **fields):
        return rw.Image(id=f"rug{x}", x=x, y=200, image="red", width=40, height=100, **fields)

    walls = rect(150, 190, 140, 20, color=BLUE), rect(350, 190, 140, 20, color=BLUE, motion=path((0, 9)))
    flipped = rw.Image(id="flipped", x=300, y=60, image="halves", width=80, height=40, flip=True, angle=90)
    player = play(
        room(
            rug(180, in_front=False),
            rug(260),
            rug(380, in_front=False),
            rug(460),
            rug(540, opacity=0.5),
            flipped,
            *walls,
            palette=Palette(floor="#000000"),
        )
    )
    assert colours_at(player, *((x, 200) for x in (180, 260, 380, 460)), (180, 170)) == [BLUE, RED, BLUE, RED, RED]
    assert colours_at(player, (540, 200))[0] in ("#7f0000", "#800000")
    assert colours_at(player, (300, 30), (300, 90)) == [BLUE, RED]


def test_a_patch_is_filled_flipped_and_turned_under_the_walls(play):
    shape = {"outline": [(0, 0), (1, 0), (0, 1)], "width": 200, "height": 200, "flip": True, "angle": 90}
    patch = rw.Patch(id="patch", x=300, y=150, color=RED, in_front=False, **shape)
    player = play(room(patch, rect(350, 150, 20, 20, color=BLUE), palette=Palette(floor="#000000")))
    assert colours_at(player, (380, 220), (360, 160), (230, 80)) == [RED, BLUE, "#000000"]


def test_patches_meet_without_a_seam(play):
    box = {"outline": [(0, 0), (1, 0), (1, 1), (0, 1)], "y": 200, "width": 100, "height": 100, "color": RED}
    halves = (rw.Patch(id=f"half{x}", x=x, **box) for x in (250.3, 350.3))
    assert spread(play(room(*halves, palette=Palette(floor="#000000"))), 290, 190, 310, 210) < 20


@pytest.mark.parametrize(("is_tiled", "left", "right"), [(False, {RED}, {BLUE}), (True, {RED, BLUE}, {RED, BLUE})])
def test_a_background_covers_the_floor_or_repeats(play, is_tiled, left, right):
    player = play(room(background="halves", tiled=is_tiled))
    assert [colours(player, x, 200, x + 100, 298) for x in (2, 498)] == [left, right]


@pytest.mark.parametrize("text", ["WWWWWWWWWWWW", "</script><img src=x onerror=alert(1)>", '$images "$data" <!--'])
def test_placed_text_stays_text_within_its_extent(play, text):
    sign = rw.Text(id="sign", x=300, y=200, text=f"{text}\n{text}", size=20, color=RED)
    player, (width, height) = play(room(sign)), sign.extent
    left, top, right, bottom = 300 - width / 2, 200 - height / 2, 300 + width / 2, 200 + height / 2
    assert all(RED in colours(player, *box) for box in ((left, top, 300, 200), (300, 200, right, bottom)))
    beyond = (1, top, left - 1, bottom), (right + 1, top, 599, bottom), (1, 150, 599, top), (1, bottom, 599, 299)
    assert [colours(player, *box) for box in beyond] == [{PAPER.floor}] * 4
    assert player.frame.locator("img").count() == 0


def test_each_line_of_text_runs_in_the_direction_of_its_first_letter(play):
    player = play(room(rw.Text(id="sign", x=300, y=200, text="דלת..........\nDoor..........", size=40, color=RED)))
    above_the_stops = [(left, top, left + 150, top + 12) for top in (165, 215) for left in (130, 320)]
    assert [RED in colours(player, *box) for box in above_the_stops] == [False, True, True, False]


@pytest.mark.parametrize("emoji", "😀🐱⚡☕")
def test_an_emoji_looks_the_same_with_and_without_the_selector_for_colour(play, emoji):
    signs = [rw.Text(id="sign", x=300, y=200, text=text, size=40, color=RED) for text in (emoji, emoji + "\ufe0f")]
    plain, selected = (colours(play(room(sign)), 270, 170, 330, 230) for sign in signs)
    assert plain == selected


def test_a_photo_is_upright_and_in_srgb(play):
    photo = decode_image(saved(quartered(), "PNG", exif=exif(6), icc_profile=P3))
    made = room(rw.Image(id="art", x=300, y=150, width=100, height=100, image="photo"))
    player = play(with_assets(made, Assets(images={"photo": photo})))
    shown = colours_at(player, (325, 125), (325, 175), (275, 125), (275, 175))
    assert shown == ["#" + bytes(colour).hex() for colour in QUARTERS_FROM_P3]


def test_menus_follow_a_light_floor_and_the_legend_has_the_sprites(player_at, page_of):
    made = room(rw.Entity(id="lamp", kind="lamp", x=9, y=9), sprites=Sprites(goal="green"))
    player = player_at(page_of(made))
    player.choose("How to play")
    style = "(root) => [getComputedStyle(root).color, getComputedStyle(root).backgroundColor]"
    text, ground = (
        [int(part) for part in each[4:-1].split(",")] for each in player.frame.locator("html").evaluate(style)
    )
    assert max(text) < 80 < 200 < min(ground)
    assert player.frame.locator("#legend b").all_text_contents() == ["Player", "Goal"]
    middle = "(icon) => [...icon.getContext('2d').getImageData(icon.width / 2, icon.height / 2, 1, 1).data]"
    assert player.frame.locator("#legend canvas").last.evaluate(middle) == [0, 255, 0, 255]


def test_menus_are_readable_under_any_palette():
    dice = random.Random(1)
    roles = "floor", "wall", "deadly", "rope", "goal"
    chosen = [Palette(**{role: f"#{dice.randbytes(3).hex()}" for role in roles}) for _ in range(200)]
    for palette in (
        *PRESETS.values(),
        *chosen,
        *(Palette(**dict.fromkeys(roles, each)) for each in (GREY, RED, "#777")),
    ):
        theme = menu_colours(Look(Style(palette=palette)))
        pairs = (
            (text, ground)
            for text in ("text", "muted", "good", "accent")
            for ground in ("void", "glow", "panel", "raised")
        )
        assert min(contrast(theme[text], theme[ground]) for text, ground in pairs) >= 4.5, palette
