"""SVG drawings come in as a viewer shows them. Each right value follows from the specifications."""

import math
import re

import pytest
import shapely
from shapely import box

import ropewright as rw
from ropewright._formats.importing import read_import

SPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
    'xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"'
)


def drawing(body, head=""):
    return f'<svg {SPACES} width="200" height="100" {head}>{body}</svg>'


def rect(more="", x=20, y=20, width=60, height=40):
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" {more}/>'


def page(fill):
    return f'<rect width="100%" height="100%" fill="{fill}"/>'


def line(more="", d="M20 50H120"):
    return f'<path d="{d}" fill="none" stroke="#000" stroke-width="10" {more}/>'


def layer(name, body, more=""):
    return f'<g inkscape:groupmode="layer" inkscape:label="{name}" {more}>{body}</g>'


def disc(x, y, radius):
    return shapely.Point(x, y).buffer(radius, 64)


def covered(objects):
    return shapely.union_all([shapely.Polygon(thing.points) for thing in objects if thing.type == "polygon"])


def assert_covers(objects, right):
    assert covered(objects).symmetric_difference(right).buffer(-0.08).area == 0


@pytest.fixture
def write(tmp_path):
    def write(body, head=""):
        (tmp_path / "d.svg").write_text(drawing(body, head), encoding="utf-8")
        return tmp_path / "d.svg"

    return write


A, B, NOTHING, PAGE = box(20, 20, 80, 60), box(120, 20, 180, 60), shapely.Polygon(), box(0, 0, 200, 100)
BOX, OTHER, WHITE = rect(), rect(x=120), 'fill="#fff"'
FRAME = box(17, 17, 83, 63) - box(23, 23, 77, 57)
ROOM = rect('id="room" class="a b" stroke="#000" stroke-width="6"')
LEFT, CUT = '<rect width="50" height="100"/>', box(20, 20, 50, 60)
CLIPPED, MASKED = rect('clip-path="url(#c)"'), rect('mask="url(#m)"')
CORRIDOR, DUG = '<path d="M0 40H200" stroke="#fff" stroke-width="10"/>', box(0, 35, 200, 45)
CREAM = '<sodipodi:namedview pagecolor="#fdf6e3"/>'
HATCHED = f'<pattern id="p">{BOX}</pattern>{page("url(#p)")}'
SHARP = shapely.LineString([(20, 30), (120, 50), (20, 70)])
SHARP_BEVELLED = SHARP.buffer(5, cap_style="flat", join_style="bevel")

SHOWN = {
    # The cascade
    "id beats class": (f"<style>#room{{fill:none}} .a{{fill:black}}</style>{ROOM}", FRAME),
    "later rule wins": (f"<style>.b{{fill:black}} .a{{fill:none}}</style>{ROOM}", FRAME),
    "two classes beat one": (f"<style>.a.b{{fill:none}} .a{{fill:red}}</style>{ROOM}", FRAME),
    "important": ("<style>rect{fill:none!important}</style>" + rect('style="fill:red"'), NOTHING),
    "rule beats attribute": (f"<style>*{{fill:#000}}</style>{rect(WHITE)}", A),
    "nested selectors": (f"<style>g>g rect:first-child{{fill:none}}</style><g><g>{BOX}{OTHER}</g></g>", B),
    "sibling selectors": (f"<style>rect~[x='120']{{display:none}}</style>{BOX}{OTHER}", A),
    "comments and case": (f"<style><![CDATA[/* x */ .a {{ FILL : /* y */ None }}]]></style>{ROOM}", FRAME),
    "bad value falls back": (f"<style>.a{{fill:none;fill:nonsense}}</style>{ROOM}", FRAME),
    "print rules": (f"<style>@media print{{rect{{fill:none}}}}</style>{BOX}", A),
    "screen rules": (f"<style>@media screen{{.a{{fill:none}}}}</style>{ROOM}", FRAME),
    "inherit": (f'<g fill="none"><style>.a{{fill:inherit}}</style>{ROOM}</g>', FRAME),
    "opacity by class": (f"<style>.a{{opacity:0}}</style>{ROOM}{OTHER}", B),
    "fill opacity": (f'<g fill-opacity="0%">{ROOM}</g>', FRAME),
    "current colour": (f'<g color="transparent" fill="currentColor">{ROOM}</g>', FRAME),
    "variables": (f"<style>:root{{--f:none}} .a{{fill:var(--f,red);stroke:var(--s, red)}}</style>{ROOM}", FRAME),
    "visible in hidden": ('<g visibility="hidden">' + BOX + rect('visibility="visible"', 120) + "</g>", B),
    "print colour": ('<g fill="none">' + rect('fill="#231f20 icc-color(p, 0, 0, 0, 1)"') + "</g>", A),
    # Copies and viewports
    "copy from hidden layer": ('<g display="none">' + rect('id="r"') + '</g><use href="#r" x="100"/>', B),
    "copy of hidden shape": (rect('id="r" display="none"') + '<use href="#r" x="100"/>', NOTHING),
    "copy inherits from use": (f'<defs fill="red">{ROOM}</defs><use xlink:href="#room" fill="none"/>', FRAME),
    "switch": (f'<switch><foreignObject requiredExtensions="x"/><g systemLanguage="tlh"/>{BOX}{OTHER}</switch>', A),
    "viewport clips": (f'<svg width="50" height="100">{BOX}</svg>', CUT),
    "viewport overflows": (f'<svg width="50" height="100" overflow="visible">{BOX}</svg>', A),
    "percent of viewport": (f'<svg x="10%" y="20" width="60" height="40" viewBox="0 0 6 4">{page("red")}</svg>', A),
    "slice": (
        '<svg x="20" y="20" width="60" height="40" viewBox="0 0 2 2" preserveAspectRatio="xMinYMax slice">'
        '<rect y="1" width="1" height="5"/></svg>',
        box(20, 30, 50, 60),
    ),
    "symbol clips": (f'<symbol id="s">{BOX}</symbol><use href="#s" width="50" height="100"/>', CUT),
    "use sizes an svg": (
        f'<defs><svg id="s" width="1" height="1" viewBox="0 0 3 2">{page("red")}</svg></defs>'
        '<use href="#s" x="20" y="20" width="60" height="40"/>',
        A,
    ),
    # Clips
    "Illustrator clip": (
        f'<style>.a{{fill:none}}.c{{clip-path:url("#c")}}</style><defs><rect id="r" class="a" width="50" height="99"/>'
        f'</defs><clipPath id="c"><use xlink:href="#r" overflow="visible"/></clipPath><g class="c">{BOX}</g>',
        CUT,
    ),
    "clip moves with its user": (
        f'<clipPath id="c">{LEFT}</clipPath><g transform="translate(100)" clip-path="url(#c)">{BOX}</g>',
        box(120, 20, 150, 60),
    ),
    "clip moves with a copy": (
        f'<clipPath id="c">{LEFT}</clipPath><defs><g id="g">{BOX}</g></defs>'
        '<use href="#g" x="100" clip-path="url(#c)"/>',
        box(120, 20, 150, 60),
    ),
    "clip transform": (f'<clipPath id="c" transform="translate(40)">{LEFT}</clipPath>{CLIPPED}', box(40, 20, 80, 60)),
    "clip by bounds": (
        f'<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath>{CLIPPED}',
        CUT,
    ),
    "clip rule": (
        f'<clipPath id="c" clip-rule="evenodd"><path d="M0 0H99V99H0zM50 0H99V99H50z"/></clipPath>{CLIPPED}',
        CUT,
    ),
    "clip of a clip": (
        f'<clipPath id="d">{LEFT}</clipPath><clipPath id="c" clip-path="url(#d)">{rect(y=40)}</clipPath>{CLIPPED}',
        box(20, 40, 50, 60),
    ),
    "empty clip": (f'<clipPath id="c"/>{CLIPPED}', NOTHING),
    # Masks
    "Figma inside stroke": (
        f'<mask id="m" fill="white">{BOX}</mask>' + rect('fill="none" stroke="#000" stroke-width="8" mask="url(#m)"'),
        A - box(24, 24, 76, 56),
    ),
    "Figma outside stroke": (
        f'<mask id="m" maskUnits="userSpaceOnUse" x="10" y="10" width="80" height="60" fill="black">{page("white")}'
        f"{BOX}</mask>" + rect('fill="none" stroke="#000" stroke-width="20" mask="url(#m)"'),
        box(10, 10, 90, 70) - A,
    ),
    "Figma alpha mask": (f'<mask id="m" style="mask-type:alpha">{LEFT}</mask>{MASKED}', CUT),
    "black mask": (f'<mask id="m">{LEFT}</mask>{MASKED}', NOTHING),
    "mask's own region": (
        f'<mask id="m">{page("#fff")}</mask>' + rect('stroke="#000" stroke-width="30" mask="url(#m)"'),
        box(14, 16, 86, 64),
    ),
    "mask by bounds": (
        f'<mask id="m" maskContentUnits="objectBoundingBox"><rect width=".5" height="1" {WHITE}/></mask>{MASKED}',
        CUT,
    ),
    # Strokes
    "past the miter limit": (line(d="M20 30L120 50L20 70"), SHARP_BEVELLED),
    "within the miter limit": (
        line('stroke-miterlimit="10"', "M20 30L120 50L20 70"),
        SHARP.buffer(5, cap_style="flat", join_style="mitre", mitre_limit=10),
    ),
    "dashes": (line('stroke-dasharray="30"'), box(20, 45, 50, 55) | box(80, 45, 110, 55)),
    "dash offset": (
        line('stroke-dasharray="40,20" stroke-dashoffset="-30"'),
        box(20, 45, 30, 55) | box(50, 45, 90, 55) | box(110, 45, 120, 55),
    ),
    "dots": (line('stroke-dasharray="0 60" stroke-linecap="round"'), disc(20, 50, 5) | disc(80, 50, 5)),
    "path length": (line('pathLength="4" stroke-dasharray="1 9"'), box(20, 45, 45, 55)),
    "no length": (line('stroke-linecap="square"', "M50 50h0"), box(45, 45, 55, 55)),
    "stroke as wide as its circle": (
        '<circle cx="50" cy="50" r="9" fill="none" stroke="#000" stroke-width="18"/>',
        disc(50, 50, 18),
    ),
    "non-scaling": (
        line('transform="scale(10 5)" vector-effect="non-scaling-stroke"', "M2 10H12"),
        box(20, 45, 120, 55),
    ),
    "tiny units": (
        '<circle transform="scale(1000)" cx=".05" cy=".05" r=".03" fill="none" stroke="#000" stroke-width=".01"/>',
        disc(50, 50, 35) - disc(50, 50, 25),
    ),
    # Lengths, transforms and outlines
    "percentages": (rect("", "10%", "20%", "30%", "40%"), A),
    "radius in percent": ('<circle cx="50%" cy="50%" r="10%"/>', disc(100, 50, math.hypot(20, 10) / math.sqrt(2))),
    "em": ('<rect width="1em" height="1em"/>', box(0, 0, 16, 16)),
    "em of its own font": (
        '<g style="font:bold 10px serif">' + rect('font-size="200%"', "1em", "1em", "3em", "2em") + "</g>",
        A,
    ),
    "origin": (rect('transform="rotate(180)" transform-origin="100 40"'), B),
    "origin in its own box": (
        rect('style="transform:rotate(.25turn);transform-origin:center;transform-box:fill-box"'),
        box(30, 10, 70, 70),
    ),
    "many origins within each other": (
        "<style>g{transform:rotate(180deg);transform-origin:center;transform-box:fill-box}</style>"
        f"{'<g>' * 41}{BOX}<path/>{'</g>' * 41}",
        A,
    ),
    "transform by rule": (f"<style>rect{{transform:translateX(50%)}}</style>{BOX}", B),
    "run-together numbers": (rect('transform="translate (200-0),scale(-1,1)"'), B),
    "one radius": (rect('ry="10"'), box(30, 30, 70, 50).buffer(10, 64)),
    "packed arc flags": ('<path d="M20 50a30 30 0 1160 0a1 1 0 11-60 0z"/>', disc(50, 50, 30)),
    "smooth after another degree": ('<path d="M20 20Q50 20 80 20S80 60 80 60T20 60z"/>', A),
    "on after a close": ('<path d="M20 20h60v40zv40h60z"/>', A),
    "up to a fault": ('<path d="M20 20H80V60H20L7"/>', A),
    # The page's colour
    "white corridor": (BOX + CORRIDOR, A - DUG),
    "white only erases what is beneath": (BOX + CORRIDOR + OTHER, (A - DUG) | B),
    "white room with a border": (
        rect(x=0) + rect(f'{WHITE} stroke="#000" stroke-width="6"'),
        box(0, 20, 20, 60) | FRAME,
    ),
    "white border": (rect('stroke="#fefefe" stroke-width="6"'), box(23, 23, 77, 57)),
    "white border behind": (rect('stroke="#fff" stroke-width="6" paint-order="stroke"'), A),
    "faint white": (f'{BOX}<g opacity=".2">{CORRIDOR}</g>', A),
    "white in a faint group": (f'{OTHER}<g opacity=".4">{BOX}{CORRIDOR}</g>', (A - DUG) | B),
    "rock under a corridor": (page("#fff") + page("#000") + CORRIDOR, PAGE - DUG),
    "rock with a hole": ('<path fill-rule="evenodd" d="M0 0H200V100H0zM9 9h9v9h-9z"/>', PAGE - box(9, 9, 18, 18)),
    "rock with a notch": ('<path d="M0 0H200V100H0V18H18V9H0z"/>', PAGE - box(0, 9, 18, 18)),
    "rock with a mask": (
        f'<mask id="m">{page("#fff")}{rect("", 9, 9, 9, 9)}</mask><g mask="url(#m)">{page("#000")}</g>',
        PAGE - box(9, 9, 18, 18),
    ),
    "cream page": (page("#fdf6e3") + BOX + CORRIDOR.replace("#fff", "#fdf6e3"), A - DUG),
    "Figma canvas and frame": (page("#1e1e1e") + f'<g id="Frame 1">{page("white")}{BOX}</g>', A),
    "bordered background": (
        rect(f'{WHITE} stroke="#000" stroke-width="8"', 0, 0, 200, 100),
        box(-4, -4, 204, 104) - box(4, 4, 196, 96),
    ),
    "dark page": (page("#123") + rect('fill="#8af"') + CORRIDOR.replace("#fff", "#123"), A - DUG),
    "Inkscape's dark page": (f'<sodipodi:namedview pagecolor="#000000"/>{rect(WHITE)}{OTHER}', A),
    "rock on a cream sheet": (page("#fdf6e3") + page("#222") + CORRIDOR.replace("#fff", "#fdf6e3"), PAGE - DUG),
    "white on Inkscape's cream page": (CREAM + BOX + CORRIDOR, A - DUG),
    "white in rock on Inkscape's cream page": (CREAM + page("#000") + CORRIDOR, PAGE - DUG),
    "walls in the colour of Figma's canvas": (page("#1e1e1e") + page("#def") + rect('fill="#1e1e1e"'), A),
    "Inkscape clips with a group": (f'<sodipodi:namedview/><clipPath id="c"><g>{LEFT}</g></clipPath>{CLIPPED}', CUT),
    "all but transparent": (rect('fill-opacity="0.01"') + f'<g opacity="0.01">{BOX}</g>{OTHER}', B),
    "rock with an edged corridor": (page("#654") + line('style="stroke-width:14"', "M0 40H200") + CORRIDOR, PAGE - DUG),
    "rock with a pool in its room": (
        page("#000") + rect(WHITE, 10, 10, 80, 60) + rect('fill="red" stroke="#800" stroke-width="16"'),
        (PAGE - box(10, 10, 90, 70)) | box(12, 12, 88, 68),
    ),
    "white marks on the walls of a dark page": (page("#123") + rect('fill="#8af"') + rect(WHITE, 30, 30, 9, 9), A),
    "hatched rock": (HATCHED + CORRIDOR, PAGE - DUG),
    "squared paper": (HATCHED + BOX + CORRIDOR, A - DUG),
    "a pale sheet over a sketch": (BOX + page("#eee") + OTHER, B),
    "pale rock over a sketch": (BOX + page("#ccc") + CORRIDOR, PAGE - DUG),
    "white in rock on Inkscape's grey page": (CREAM.replace("fdf6e3", "505050") + page("#000") + CORRIDOR, PAGE - DUG),
    "tint over all": (BOX + page("#0001"), A),
}


@pytest.mark.parametrize("case", SHOWN)
def test_the_walls_are_what_a_viewer_shows(write, case):
    body, right = SHOWN[case]
    level, _ = rw.import_level(write(body))
    assert_covers(level.objects, right)
    assert all(problem.code != "invalid-shape" for problem in rw.check_level(level))


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("<text>a<tspan>b</tspan></text><text/>", "2 × left out: a text"),
        ('<image href="a.png" width="9" height="9"/>', "1 × left out: an image"),
        (
            '<pattern id="p"><use href="#i"/></pattern><defs><image id="i"/></defs>' + rect('fill="url(#p)"'),
            "1 × left out: an image",
        ),
        (f'<pattern id="p">{BOX}</pattern>' + rect('fill="url(#p)"'), "1 × changed: a pattern became a plain fill"),
        ("<foreignObject/>", "1 × left out: embedded HTML"),
        (line('style="marker:url(#m)"'), "1 × left out: a line's markers, such as arrowheads"),
        (rect('filter="url(#f)"'), "1 × ignored: a filter, such as a blur or a shadow"),
        ('<circle r="9"><animate attributeName="r"/></circle>', "1 × ignored: an animation"),
        ('<style>@import "a.css";</style>', "1 × ignored: a style sheet in another file"),
        ("<style>a:::b{fill:red}</style>", "1 × ignored: a style rule that cannot be read"),
        (rect('transform="turn(3)"'), "1 × ignored: a value of transform that cannot be read"),
        (rect(x="1,5"), "1 × ignored: a value of x that cannot be read"),
        (
            rect('clip-path="circle(9px)"'),
            "1 × changed: a shape was taken whole, since its clip-path is no element of this file",
        ),
        (f'<clipPath id="c"/>{CLIPPED}', "1 × left out: a shape that is clipped or masked away"),
        (
            f'<mask id="m">{page("#888")}</mask>{MASKED}',
            "1 × changed: a mask that is partly see-through was made sharp",
        ),
        (f"<style>.a{{opacity:0}}</style>{ROOM}", "1 × left out: an invisible shape"),
        (rect(WHITE), "1 × left out: a shape in the page's colour"),
        (BOX + CORRIDOR, "1 × changed: paint in the page's colour erased what lies beneath it"),
        (line(d="M0 0H9L7"), "1 × changed: an outline ends early, at a fault in its data"),
    ],
)
def test_what_does_not_come_in_as_drawn_is_reported(write, body, line):
    assert rw.import_level(write(body))[1] == [line]


def test_a_shape_keeps_its_id_its_layer_and_its_few_corners(write):
    level, _ = rw.import_level(write(layer("Walls", ROOM + '<polygon id="t" points="0,0 9,0 0,9"/>')))
    assert [(t.id, t.layer, len(t.points)) for t in level.objects] == [("room", "Walls", 4), ("t", "Walls", 3)]


RED, SPIKE = rect('fill="red"', 120), rect('fill="#00f"', 0, 80, 9, 9)
LAYERED = (
    layer("Paper", page("#fff"))
    + layer("Maze", BOX + RED + CORRIDOR)
    + layer("Off", rect("", 90, 70, 9, 9) + layer("Inner", SPIKE), 'style="display:none"')
)
MAZE = (A | B) - DUG


def test_layers_and_colours_are_offered(write):
    assert [tuple(source)[:5] for source in read_import(write(LAYERED), {}).sources] == [
        ("Paper", "layer", 1, "ignore", False),
        ("Maze", "layer", 3, "walls", False),
        ("Off", "layer", 2, "ignore", True),
        ("Inner", "layer", 1, "ignore", True),
        ("#ffffff", "colour", 2, "ignore", False),
        ("#000000", "colour", 1, "walls", False),
        ("#ff0000", "colour", 1, "walls", False),
    ]


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ('<g id="Layer_1" data-name="Layer 1"><g id="in"/></g><g id="_x32_nd"/><g id="g12"/>', ["Layer 1", "2nd"]),
        ('<g id="Frame"><g id="Walls"><g id="in"/></g><g id="Lava"/></g>', ["Frame", "Walls", "Lava"]),
        ('<switch><foreignObject/><g><g id="Walls"/><g id="Lava"/></g></switch>', ["Walls", "Lava"]),
    ],
)
def test_named_groups_at_the_top_are_layers(write, body, names):
    assert [source.name for source in read_import(write(body), {}).sources] == names


@pytest.mark.parametrize(
    ("choices", "walls", "deadly"),
    [
        ({}, MAZE, NOTHING),
        ({"deadly": ["Maze"]}, NOTHING, MAZE),
        ({"deadly": ["Maze"], "walls": ["#000000"]}, A - DUG, B - DUG),
        ({"ignore": ["#ff0000", "#ffffff"]}, A - DUG, NOTHING),
        ({"ignore": ["Maze"], "deadly": ["#ff0000"]}, NOTHING, B),
        ({"deadly": ["Off"]}, MAZE, box(90, 70, 99, 79) | box(0, 80, 9, 89)),
        ({"deadly": ["Inner"]}, MAZE, box(0, 80, 9, 89)),
        ({"deadly": ["Paper"]}, MAZE, PAGE - DUG),
        ({"deadly": ["#ffffff"]}, A | B, PAGE),
    ],
)
def test_choices_say_what_is_a_wall(write, choices, walls, deadly):
    level, _ = rw.import_level(write(LAYERED), **choices)
    assert_covers([thing for thing in level.objects if not thing.deadly], walls)
    assert_covers([thing for thing in level.objects if thing.deadly], deadly)


def test_a_layers_choice_leaves_out_the_background_that_it_also_holds(write):
    assert_covers(rw.import_level(write(layer("All", page("#eee") + BOX)), deadly=["All"])[0].objects, A)


def test_a_choice_for_the_colour_of_walls_leaves_out_a_canvas_of_that_colour(write):
    assert_covers(rw.import_level(write(page("#000") + page("#fff") + BOX), deadly=["#000000"])[0].objects, A)


def test_white_chosen_as_walls_makes_the_rock_a_background(write):
    assert_covers(rw.import_level(write(page("#000") + CORRIDOR), walls=["#ffffff"])[0].objects, DUG)


def test_a_decoration_is_seen_where_it_was_and_is_no_obstacle(write):
    body = rect('fill="#0f0"', 0, 0, 50, 50) + BOX + rect('fill="#00f" opacity=".5"', 30, 30, 9, 9)
    level, _ = rw.import_level(write(body), decoration=["#00ff00", "#0000ff"])
    floor, wall, ornament = level.objects
    assert_covers([wall], A)
    assert [(t.color, t.in_front, t.opacity) for t in (floor, ornament)] == [
        ("#00ff00", False, 1),
        ("#0000ff", True, 0.5),
    ]
    assert not isinstance(floor, rw.Solid)


@pytest.mark.parametrize("name", ["light", "dark"])
def test_our_own_picture_comes_back_as_its_walls(tmp_path, name):
    wall = rw.Rect(id="a", x=20, y=20, width=60, height=40)
    rw.export_level(rw.Level(size=(200, 100), objects=(wall,)), file := tmp_path / "p.svg")
    floor = {"light": "#f4f1ea", "dark": "#14161c"}[name]
    file.write_text(re.sub(r'(<path [^>]*fill=")#\w+', rf"\g<1>{floor}", file.read_text(), count=1))
    level, report = rw.import_level(file)
    assert_covers(level.objects, A.buffer(0.5))
    assert report == ["1 × left out: a background that covers the page"]


MASKS = "".join(f'<mask id="m{n + 1}">' + rect(f'mask="url(#m{n})"') * 2 + "</mask>" for n in range(30))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (MASKS, "more than 200,000 elements"),
        (f'<clipPath id="c">{CLIPPED}</clipPath>{CLIPPED}', "refer to themselves"),
        (line('stroke-dasharray="1"', "M0 0H1e9"), "more than 200,000 dashes"),
        (f"<style>a {'g ' * 12}{{fill:red}}</style>{'<g>' * 90}{'</g>' * 90}", "steps in matching"),
    ],
    ids=["masks", "circular clip", "dashes", "selector"],
)
def test_a_small_file_that_stands_for_endless_work_is_refused(write, body, words):
    with pytest.raises(rw.LevelError, match=words):
        rw.import_level(write(body))


def test_a_background_need_not_cover_the_margins_of_the_view_box(write):
    level, report = rw.import_level(write(page("#eee") + BOX, 'viewBox="0 0 100 100"'))
    assert_covers(level.objects, box(70, 20, 130, 60))
    assert report == ["1 × left out: a background that covers the page"]


SAME = '<feColorMatrix type="matrix" values="1 0 0 0 0  0 1 0 0 0  0 0 1 0 0  0 0 0 1 0"/>'
INVERSE = '<feColorMatrix values="-1 0 0 0 1  0 -1 0 0 1  0 0 -1 0 1  0 0 0 1 0" result="source"/>'
BACKING = '<feFlood style="flood-color:white;flood-opacity:1" result="back"/><feBlend in="{}" in2="back"/>'


@pytest.mark.parametrize(
    ("steps", "fill", "right", "report"),
    [
        (SAME, "#fff", CUT, []),
        (BACKING.format("SourceGraphic"), "#000", A - CUT, []),
        (f'<feColorMatrix type="saturate" values="1"/>{INVERSE}', "#000", CUT, []),
        (INVERSE + BACKING.format("source"), "#fff", A - CUT, []),
        ('<feGaussianBlur stdDeviation="1"/>', "#fff", CUT, ["1 × ignored: a filter, such as a blur or a shadow"]),
    ],
)
def test_a_filter_may_invert_a_mask_or_back_it_with_white(write, steps, fill, right, report):
    mask = f'<mask id="m"><g style="filter:url(#f)" fill="{fill}">{LEFT}</g></mask>'
    level, lines = rw.import_level(write(f'<filter id="f" filterUnits="userSpaceOnUse">{steps}</filter>{mask}{MASKED}'))
    assert_covers(level.objects, right)
    assert lines == report


def test_a_view_box_that_cannot_be_read_is_named(write):
    with pytest.raises(rw.LevelError, match=r"viewBox .0 0 9. is not four numbers"):
        rw.import_level(write(BOX, 'viewBox="0 0 9"'))


def test_no_other_file_is_read(write, tmp_path):
    (tmp_path / "a.css").write_text("rect{fill:none}")
    (tmp_path / "b.svg").write_text(drawing(rect('id="r"', 120)))
    level, report = rw.import_level(write(f'<style>@import "a.css";</style><use href="b.svg#r"/>{BOX}'))
    assert_covers(level.objects, A)
    assert len(report) == 2
