"""What the picture says of wraps and must-avoid solids, by shape alone."""

import pytest

import ropewright as rw
from ropewright._drawing.bodies import body_of
from ropewright._drawing.game import stage_of
from ropewright._drawing.look import Look
from ropewright._drawing.tags import no_entry_glyphs
from ropewright._game.editable import EditableGame
from ropewright._model.style import Style
from ropewright._scene.dial import draw_dial
from ropewright._scene.primitives import Figure, Lines
from ropewright._scene.scene import Scene
from ropewright._scene.stage import Dial
from ropewright._sim.geometry.lattice import turn
from support.levels import rect
from support.referee import Referee, degrees_round, units
from support.wraps import WAYS, machine_room, run_along


def scene_after(way):
    game = EditableGame(machine_room())
    list(game.play(run_along(way)))
    look = Look.of(game.revision, game.revision.assets)
    return game, look, Scene(stage_of(game.revision, look), game.simulation)


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
def test_the_dials_read_what_the_referee_measures(way):
    game, _, scene = scene_after(way)
    shapes = Referee(rw.Game(machine_room())).shapes
    for name in ("side", "winch", "drum"):
        assert scene.moment.wound[name] == round(degrees_round([*map(units, game.state.rope)], shapes[name]))


def test_the_solid_and_the_goal_flare_while_the_rope_is_on_it():
    for legs, places in ((6, []), (8, [(56000, 20000), (68000, 30000)])):
        game, look, scene = scene_after(WAYS["forbidden"][:legs])
        figures = [each for each in scene.action(game.simulation.world.area, 1) if isinstance(each, Figure)]
        assert [each.centre for each in figures if each.glyph == no_entry_glyphs(look)[1]] == places


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    ("asked", "wound", "thick", "broken"),
    [(180, 0, 0, 0), (180, 90, 90, 0), (180, -60, 0, -60), (720, 450, 450, 0), (3600, 810, 90, 0)],
)
def test_an_arc_is_as_long_as_the_winding_and_runs_its_way(way, asked, wound, thick, broken):
    drawn = draw_dial(Dial(way, asked, 3000, "#ffffff", "#000000", "#ff0000", ()), (0, 0), way * wound, False)

    def sweep(paint):
        lines = [each.lines[0] for each in drawn if isinstance(each, Lines) and each.paint[1:3] == paint]
        return sum(3 * (len(line) - 1) * (1 if turn(*line[:3]) > 0 else -1) for line in lines)

    assert (sweep(("#ffffff", 4)), sweep(("#ff0000", 3))) == (way * thick, way * broken)


@pytest.mark.parametrize("danger", ["deadly", "cuts_rope"])
def test_must_avoid_hides_no_danger(danger):
    def patterns(**fields):
        body = body_of(Look(Style()), rect(0, 0, 50, 50, **fields))
        return [(bool(each.paint.stripes), each.paint.dashes) for each in body.plain]

    assert patterns(must_avoid=True, **{danger: True}) == patterns(**{danger: True}) != patterns(must_avoid=True)
