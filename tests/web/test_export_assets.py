"""Prefabs, images and a project's look, into a page and back."""

import base64
import json
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._api.files import GameView
from ropewright._formats.stored.project_file import Project, load_project, save_project
from ropewright._model.style import Palette, Style
from ropewright._web.export import prepare_game
from ropewright._web.sources import import_page, pack_sources
from support.drawing import STYLE, drawn_project
from support.levels import level, rect
from support.pages import element, floor_of, page_data

PROJECT, LEVEL, PREFAB = (
    Path("mine/game.project.json"),
    Path("mine/levels/one.rope.json"),
    Path("mine/parts/gate.rope.json"),
)
EMPTY = '{"format":"ropewright-project","version":1,"levels":[]}'


@pytest.fixture(autouse=True)
def drawn(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return drawn_project(Path("mine"))


def page(source, **options):
    return prepare_game(source, budget=0, with_sources=True, **options).page


def imported(html):
    Path("page.html").write_bytes(html)
    return import_page("page.html", "back")


def names_in(folder):
    return {file.relative_to(folder).as_posix() for file in Path(folder).rglob("*") if file.is_file()}


def add(file, *things):
    before = rw.load_level(file)
    rw.save_level(replace(before, objects=(*before.objects, *things)), file)


def test_a_project_comes_back_as_it_was_and_each_image_is_carried_once():
    html = page(PROJECT)
    assert page(imported(html)) == html
    assert names_in("back") == names_in("mine")
    assert all(Path("back", name).read_bytes() == Path("mine", name).read_bytes() for name in names_in("mine"))
    assert [html.count(base64.b64encode(file.read_bytes())) for file in Path("mine/art").iterdir()] == [1, 1]


@pytest.mark.parametrize("is_file", [True, False])
def test_a_level_alone_brings_its_look_its_kinds_and_its_files(drawn, is_file):
    html = page(LEVEL if is_file else drawn)
    back = imported(html)
    assert floor_of(html) == load_project(back).style.palette.floor == STYLE.palette.floor
    assert load_project(back).kinds == load_project(PROJECT).kinds
    assert (page_data(page(back)), element(page(back), "images")) == (page_data(html), element(html, "images"))


def test_levels_take_the_style_of_the_project_that_is_exported():
    other = Project(style=Style(palette=Palette(floor="#000033")), levels=(LEVEL.as_posix(),))
    save_project(other, "other.project.json")
    html = page(Path("other.project.json"))
    assert (floor_of(html), element(html, "images").count("data:")) == ("#000033", 1)


@pytest.mark.parametrize("source", [PROJECT, LEVEL])
def test_an_open_prefab_stands_in_for_its_file(source):
    edited = replace(rw.load_level(PREFAB), objects=(rect(0, 0, 9, 9, "unsaved"),))
    html = page(source, view=GameView(unsaved={PREFAB.resolve(): edited}))
    assert set(re.findall(r'"(gate/\w+)"', json.dumps(page_data(html)))) == {"gate/unsaved"}
    assert floor_of(html) == STYLE.palette.floor
    (prefab,) = imported(html).parent.rglob("gate.rope.json")
    assert rw.load_level(prefab) == edited


@pytest.mark.parametrize("fault", ["missing", "circular"])
def test_a_broken_prefab_stops_the_export_by_name(fault):
    add(PREFAB, rw.Instance(id="again", prefab="gate.rope.json" if fault == "circular" else "gone.rope.json", x=0, y=0))
    name = "gate.rope.json contains itself" if fault == "circular" else "gone.rope.json cannot be used"
    with pytest.raises(rw.LevelError, match=f"one.rope.json: .*{name}"):
        page(PROJECT)


def test_a_bad_image_is_a_warning_and_is_not_carried():
    Path("mine/art/red.png").write_text("a diary")
    Path("mine/art/green.png").unlink()
    game = prepare_game(PROJECT, budget=0, with_sources=True)
    assert [re.findall(r"\w+\.png", each) for each in game.warnings] == [["green.png"], ["red.png"]]
    assert element(game.page, "images") == ""
    assert names_in(imported(game.page).parent) == names_in("mine") - {"art/red.png"}


def test_a_prefab_is_no_level_of_a_game():
    save_project(replace(load_project(PROJECT), levels=("parts/gate.rope.json", "levels/one.rope.json")), PROJECT)
    game = prepare_game(PROJECT, budget=0, with_sources=True)
    assert [each["file"] for each in page_data(game.page)["levels"]] == ["levels/one.rope.json"]
    assert game.warnings == ["parts/gate.rope.json is only a prefab, so it is no level of the game"]
    assert page(imported(game.page)) == game.page
    for source in PREFAB, rw.load_level(PREFAB):
        with pytest.raises(rw.LevelError, match="only a prefab"):
            page(source)


def test_the_sample_of_sources_with_images_still_imports():
    back = import_page(Path(__file__).parents[1] / "core/samples/version-2.sources.html", "back")
    assert (names_in("back"), page(back)) == (names_in("mine"), page(PROJECT))


def made_page(files, images=(), carried="data:image/png;base64,AAAA"):
    sources = pack_sources(
        "g.project.json", {name: text.encode() for name, text in ({"g.project.json": EMPTY} | files).items()}, images
    )
    return (
        f'<script id="ropewright-images">{carried}</script><script id="ropewright-project">{sources}</script>'.encode()
    )


@pytest.mark.parametrize(
    "name", ["../out.png", "/out.png", "a\\..\\out.png", "run.sh", "picture.svg", "g.project.json"]
)
def test_an_image_of_a_page_has_a_harmless_name(name):
    with pytest.raises(rw.LevelError, match="which no export writes"):
        imported(made_page({}, [name]))
    assert not Path("back").exists()


def test_a_page_cannot_name_the_importers_own_files():
    rw.save_level(level(rw.Goal(id="goal", x=9, y=9, sprite="../../mine/art/red.png")), "a.rope.json")
    save_project(Project(style=Style(background="../mine/art/red.png")), "g.project.json")
    save_project(Project(levels=("../mine/levels/one.rope.json",)), "lists.project.json")
    names = {
        "levels/a.rope.json": "a.rope.json",
        "g.project.json": "g.project.json",
        "h.project.json": "lists.project.json",
    }
    # A prefab may be called like a project, and the other way round.
    for name, file in (names | {"x/p.project.json": "a.rope.json", "b.rope.json": "g.project.json"}).items():
        with pytest.raises(rw.LevelError, match=f"{name} in it names the file"):
            imported(made_page({name: Path(file).read_text()}))
    assert not Path("back").exists()


@pytest.mark.parametrize("carried", ["", "data:image/png;base64,A", "data:image/png;base64,é"])
def test_a_page_without_its_images_says_so(carried):
    with pytest.raises(rw.LevelError, match="lacks the image"):
        imported(made_page({}, ["a.png"], carried))


def test_a_page_whose_lines_were_wrapped_still_has_its_images():
    imported(re.sub(rb"base64,iVBOR", b"base64,iV\r\n  BOR", page(PROJECT)))
    assert Path("back/art/red.png").read_bytes() == Path("mine/art/red.png").read_bytes()
