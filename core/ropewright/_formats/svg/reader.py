"""An SVG drawing as a level: what is painted becomes solids, and paint in the page's colour takes them away."""

import re
from collections.abc import Sequence
from itertools import groupby

import shapely

from ropewright._formats.disk.files import decode_text
from ropewright._formats.disk.xml_text import parse_xml, require_short_outlines
from ropewright._formats.imports.builder import LevelBuilder
from ropewright._formats.imports.choices import Role
from ropewright._formats.svg.areas import without
from ropewright._formats.svg.page import page_size, paper_colour, sheet_of
from ropewright._formats.svg.painter import OPAQUE, Paint, Painter
from ropewright._formats.svg.placing import affine, moved
from ropewright._formats.svg.roles import SOLID, Assignment, RoleAssigner
from ropewright._formats.svg.tree import Tree, tag_of
from ropewright._geometry.regions import lattice_rings
from ropewright._model.fields import MAX_OBJECTS, LevelError
from ropewright._model.level import Level
from ropewright._model.progress import report, reported
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL

_TO_UNITS = affine(a=UNITS_PER_PIXEL, d=UNITS_PER_PIXEL)


class _Stack:
    """An index of some of the paints, to ask which of them overlap another."""

    def __init__(self, paints: Sequence[Paint], places: list[int]) -> None:
        self._paints, self._places = paints, places
        self._tree = shapely.STRtree([paints[place].area for place in places])

    def over_or_under(self, place: int) -> list[int]:
        if not self._places:
            return []
        area = self._paints[place].area
        near = (self._places[index] for index in self._tree.query(area, "intersects"))
        return [other for other in near if not area.touches(self._paints[other].area)]


def _left_after_erasing(
    paints: Sequence[Paint], assignments: dict[int, Assignment], builder: LevelBuilder
) -> dict[int, Paint]:
    erasers = [place for place, assignment in assignments.items() if assignment.erases]
    stack, used, left = _Stack(paints, erasers), set[int](), {}
    for place in reported([place for place, assignment in assignments.items() if assignment.role != "ignore"]):
        report()
        later = (other for other in stack.over_or_under(place) if other > place)
        over = [other for other in later if paints[other].ink.alpha > OPAQUE or other - paints[other].hides <= place]
        left[place] = paints[place]._replace(area=without(paints[place].area, [paints[other].area for other in over]))
        used.update(over)
    painted = {paint.shape for paint in left.values()}
    for shape, places in groupby(erasers, lambda place: paints[place].shape):
        if not used.isdisjoint(places):
            builder.note("changed: paint in the page's colour erased what lies beneath it")
        elif shape not in painted:
            builder.note("left out: a shape in the page's colour")
    return left


def _add(paints: Sequence[Paint], assignments: dict[int, Assignment], painter: Painter, builder: LevelBuilder) -> None:
    for _, reason in dict.fromkeys(
        (paints[at].shape, assignment.reason) for at, assignment in assignments.items() if assignment.role == "ignore"
    ):
        if reason:
            builder.note(f"left out: {reason}")
    for _ in {paint.shape for paint in paints} - {paints[place].shape for place in assignments}:
        builder.note("left out: a shape that is clipped or masked away")
    left = _left_after_erasing(paints, assignments, builder)
    solids = _Stack(paints, [place for place in left if assignments[place].role in SOLID])

    def whole(place: int) -> tuple[int, Role, str]:
        """Return a key for paints that merge. A fill and its stroke are one solid, but two decorations if unlike."""
        role = assignments[place].role
        return paints[place].shape, role, "" if role in SOLID else paints[place].ink.colour

    for (_, role, colour), places in reported([(key, [*run]) for key, run in groupby(left, whole)]):
        report()
        paint, areas = left[places[0]], [left[place].area for place in places]
        if (area := areas[0] if len(areas) == 1 else shapely.union_all(areas)).is_empty:
            builder.note("left out: a shape that is painted over in the page's colour")
            continue
        if any(left[place].ink.is_pattern for place in places):
            builder.note("changed: a pattern became a plain fill")
        rings = lattice_rings(moved(area, _TO_UNITS))
        layer = painter.layers[paint.layers[-1]].name if paint.layers else ""
        if role in SOLID:
            builder.add_rings(rings, id=paint.id or "polygon1", layer=layer, deadly=role == "deadly")
        else:
            met = solids.over_or_under(places[0])
            fields = {
                "layer": layer,
                "in_front": bool(met) and max(met) < places[0],
                "opacity": round(paint.ink.alpha, 2),
            }
            builder.decorate(rings, colour, **fields, **({"id": paint.id} if paint.id else {}))


def read_svg(data: bytes, title: str, builder: LevelBuilder) -> Level:
    text = decode_text(data, "replace")
    require_short_outlines(text)
    root = parse_xml(data, MAX_OBJECTS)
    if tag_of(root) != "svg":
        raise LevelError("not an SVG drawing")
    notes = ["ignored: a style sheet in another file" for _ in re.finditer(r"<\?xml-stylesheet\s", text)]
    wanted = {name for name, role in builder.choices.roles.items() if role != "ignore"}
    painter = Painter(Tree(root), wanted, notes.append)
    style = painter.cascade.in_place(root)
    paints = painter.paints(size := page_size(root, style))
    assigner = RoleAssigner(paints, painter.layers, sheet_of(root, size), paper_colour(root, style))
    assigner.note_sources(builder.choices)
    _add(paints, assigner.assignments(builder.choices), painter, builder)
    for note in notes:
        builder.note(note)
    return Level(name=title, size=size, objects=tuple(builder.objects.values()))
