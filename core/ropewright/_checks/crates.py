"""Warnings of crates that begin inside something, or can never be pushed."""

from collections.abc import Iterator, Sequence

import shapely

from ropewright._checks.level_index import LevelIndex
from ropewright._model.level import area_of
from ropewright._model.objects import Piece, Solid, Wall, label, whole_id
from ropewright._model.problems import Problem, warning
from ropewright._model.shapes import is_static, outline_of
from ropewright._sim.geometry.lattice import box_contains, grown_box, subtract, with_length
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.overlap import Edge, impacts, is_glancing, overlap
from ropewright._sim.geometry.rings import corners_of
from ropewright._sim.world import frame_round

_ROUNDING = 3  # units by which turned outlines that are meant to be flush may overlap
_MOST_FACES = 16


def _is_sunk_in(outline: Outline, other: Outline) -> bool:
    if not overlap(outline, other):
        return False
    return bool(shapely.Polygon(outline.points).buffer(-_ROUNDING).intersects(shapely.Polygon(other.points)))


def _is_face_useless(crate: Outline, face: Edge, walls: Sequence[Outline], cover: shapely.Geometry) -> bool:
    """Return whether the walls hide the whole of a face, or stop a push on it at once."""
    x, y = subtract(face[1], face[0])
    stops = impacts(crate, walls, with_length((-y, x), _ROUNDING))
    is_stopped = any(not (x and y and is_glancing(impact, (-y, x), _ROUNDING)) for impact in stops)
    return is_stopped or bool(shapely.covers(cover, shapely.LineString(face)))


def _is_stuck(crate: Outline, walls: Sequence[Outline]) -> bool:
    cover = shapely.union_all([shapely.Polygon(wall.points) for wall in walls])
    return all(_is_face_useless(crate, (at, after), walls, cover) for _, at, after in corners_of(crate.points))


def crate_warnings(index: LevelIndex, crate: Solid) -> Iterator[Problem]:
    """Yield the warnings about a solid, if it is a crate."""
    if not crate.pushable:
        return
    outline, area = Outline(outline_of(crate)), area_of(index.settings)
    near = [each for each in index.solids_near(grown_box(outline.box, _ROUNDING)) if whole_id(each) != whole_id(crate)]
    standing = (each for each in near if is_static(each) or (each.pushable and each.id < crate.id))
    if crate.deadly:
        if crate.id == whole_id(crate):
            yield warning("stuck-crate", f"crate {crate.id} can never be pushed, since touching it is deadly", crate)
    elif other := next((each for each in standing if _is_sunk_in(outline, Outline(outline_of(each)))), None):
        yield warning("crate-in-solid", f"crate {whole_id(crate)} overlaps {label(other)}", crate, other)
    elif len(outline.points) <= _MOST_FACES and not (isinstance(crate, Piece) and crate.called == Wall.type):
        walls = [Outline(outline_of(each)) for each in near if is_static(each)]
        walls += frame_round(area) if box_contains(area, outline.box) else []
        if _is_stuck(outline, walls):
            yield warning("stuck-crate", f"crate {crate.id} can never be pushed, since walls hem it in", crate)
