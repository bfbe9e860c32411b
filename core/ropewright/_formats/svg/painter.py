"""Goes through a drawing as a viewer does, and lists what is painted where."""

from collections.abc import Container, Hashable, Iterator
from itertools import count, groupby
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

import shapely

from ropewright._formats.svg import placing
from ropewright._formats.svg.areas import within, without
from ropewright._formats.svg.cascade import Cascade, Note, Style
from ropewright._formats.svg.inks import IMAGE, Inks
from ropewright._formats.svg.layers import find_layers, is_undrawn
from ropewright._formats.svg.limits import Budget, require_bounded
from ropewright._formats.svg.mask_filters import mask_filter
from ropewright._formats.svg.placing import IDENTITY, Frame, Matrix
from ropewright._formats.svg.properties import EFFECTS, MARKERS
from ropewright._formats.svg.shapes import Placed, Shapes
from ropewright._formats.svg.tree import SHAPES, Tree, is_meant_for_us, tag_of
from ropewright._formats.svg.values import UNSEEN, Area, Ink, brightness, diagonal, length, link_in, share
from ropewright._model.fields import MAX_OBJECTS
from ropewright._model.progress import report
from ropewright._sim.geometry.lattice import XY

OPAQUE = 0.5  # paint with more alpha than this hides what lies beneath
_FAINTEST_MASK = 1 / 3
_GROUPS = ("g", "a", "switch", "svg")
_NO_WALLS = {"text": "a text", "flowRoot": "a text", "image": "an image", "foreignObject": "embedded HTML"}
_DRAWN = (*SHAPES, *_GROUPS, *_NO_WALLS, "use")
_ANIMATIONS = ("animate", "animateTransform", "animateMotion", "animateColor", "set")
_LIMITERS = {"clip-path": "clipPath", "mask": "mask"}
_SOFT_MASK = "changed: a mask that is partly see-through was made sharp"


class Paint(NamedTuple):
    """A fill or a stroke."""

    area: Area  # in pixels; empty if it is clipped away
    ink: Ink
    shape: int = 0  # the same for a shape's fill and its stroke
    id: str = ""
    layers: tuple[Element, ...] = ()  # from the outermost
    is_fill: bool = True
    hides: int = 0  # how many paints before it it hides although it is faint: those of its own faint group


class _Task(NamedTuple):
    """The reason why an element is looked at."""

    purpose: Literal["page", "mask", "clip", "bounds"]
    layers: tuple[Element, ...] = ()
    copier: Placed | None = None  # the <use> that it is drawn for
    is_muted: bool = False  # in a hidden layer, on the way to a layer that was chosen


class Painter:
    """Turns a drawing's elements into paints. `wanted` names the layers to draw even if they are hidden."""

    def __init__(self, tree: Tree, wanted: Container[str], note: Note) -> None:
        self._tree, self._note = tree, note
        require_bounded(tree, lambda _: iter(()))  # at once, since the cascade takes a while
        self.cascade = Cascade(tree, note)
        if any(tag_of(each) in _LIMITERS.values() for each in tree.parents):
            require_bounded(tree, self._limiters_of)
        self.layers = find_layers(tree, self.cascade)
        self._wanted = {group for group, layer in self.layers.items() if layer.name in wanted}
        self._around_wanted = {outer for group in self._wanted for outer in self._ancestors(group)}
        self._shapes, self._inks, self._numbers = Shapes(note), Inks(tree, self.cascade, note), count()
        self._visits = Budget(3 * MAX_OBJECTS, "elements, counting each use of a clip or a mask")
        self._frames: dict[Hashable, Frame] = {}
        self._windows: dict[Hashable, Area] = {}

    def _ancestors(self, element: Element) -> Iterator[Element]:
        while element in self._tree.parents:
            yield (element := self._tree.parents[element])

    def _limiters_of(self, element: Element) -> Iterator[Element]:
        for name, tag in _LIMITERS.items():
            link = link_in(self.cascade.declared[element].get(name, ""))
            if link and (limiter := self._tree.at(link[0], tag)) is not None:
                yield limiter

    def paints(self, page: XY) -> list[Paint]:
        """Return the drawing's paints, from the bottom up."""
        root, task = self._tree.root, _Task("page")
        if is_undrawn(style := self.cascade.in_place(root)):
            self._note("left out: a hidden layer or group")
            return []
        at = Placed(root, style, IDENTITY, page)
        matrix, viewport = placing.fitting(root, (0, 0, *page))
        at = Placed(root, style, self._transform(at) @ matrix, viewport)
        return self._finished(at, self._children(at, task), task)

    def _leave_out(self, what: str, task: _Task) -> list[Paint]:
        if task.purpose == "page":
            self._note(f"left out: {what}")
        return []

    def _children(self, at: Placed, task: _Task) -> list[Paint]:
        children = [child for child in at.element if tag_of(child) in _DRAWN]
        if tag_of(at.element) == "switch":
            children = [*filter(is_meant_for_us, children)][:1]
        elif tag_of(at.element) == "clipPath" and not self._tree.is_inkscapes:  # which alone clips with a group
            children = [child for child in children if tag_of(child) not in _GROUPS]
        paints = []
        for child in children:
            paints += self._draw(child, at, task)
        return paints

    def _draw(self, element: Element, parent: Placed, task: _Task) -> list[Paint]:
        self._visits.spend()
        tag, style = tag_of(element), self.cascade.style(element, parent.style)
        if not is_meant_for_us(element):
            return self._leave_out("something for another language or program", task)
        is_own = task.purpose == "page" and task.copier is None
        if is_own and element in self.layers:
            task = task._replace(layers=(*task.layers, element))
        if is_own and element in self._wanted:
            style, task = _revealed(style) | {"visibility": "visible"}, task._replace(is_muted=False)
        elif is_own and element in self._around_wanted:
            style, task = _revealed(style), task._replace(is_muted=task.is_muted or is_undrawn(style))
        elif task.is_muted or style["display"] == "none" or (task.purpose in ("page", "mask") and is_undrawn(style)):
            return self._leave_out("a hidden layer or group" if tag in _GROUPS else "an invisible shape", task)
        at = Placed(element, style, parent.matrix, parent.viewport)
        at = at._replace(matrix=at.matrix @ self._transform(at))
        if tag == "use":
            x, y = self._shapes.measure(at, "x"), self._shapes.measure(at, "y")
            at = at._replace(matrix=at.matrix @ placing.affine(x=x, y=y))
        if at.matrix[0, 0] * at.matrix[1, 1] == at.matrix[0, 1] * at.matrix[1, 0]:
            return self._leave_out("a shape without area", task)
        return self._finished(at, self._content(at, task), task)

    def _transform(self, at: Placed) -> Matrix:
        if at.style["transform"] == "none":
            return IDENTITY
        frame = (0, 0, *at.viewport) if at.style["transform-box"] == "view-box" else self._bounds(at)
        font_size, stated = float(at.style["font-size"]), at.style["transform-origin"]
        if at.element is self._tree.root and "transform-origin" not in self.cascade.declared[at.element]:
            stated = "center"
        x, y = placing.origin(stated, frame[2:], font_size)
        return placing.about(placing.transform(at.style["transform"], frame[2:], font_size), frame[0] + x, frame[1] + y)

    def _bounds(self, at: Placed) -> Frame:
        """Return an element's bounds in its own units, without strokes."""
        if (key := (at.element, at.viewport, at.style["font-size"])) not in self._frames:
            self._frames[key] = self._measured(at)
        return self._frames[key]

    def _measured(self, at: Placed) -> Frame:
        scale = placing.stretch_of(at.matrix) or 1  # curves are flattened for the size at which they are seen
        paints = self._content(at._replace(matrix=placing.affine(a=scale, d=scale)), _Task("bounds"))
        if not (areas := [paint.area for paint in paints if not paint.area.is_empty]):
            return 0, 0, 0, 0
        left, top, right, bottom = (shapely.total_bounds(areas) / scale).tolist()
        return left, top, right - left, bottom - top

    def _content(self, at: Placed, task: _Task) -> list[Paint]:
        tag = tag_of(at.element)
        if tag == "use":
            original = self._tree.original_of(at.element)
            if original is None or tag_of(original) not in (*_DRAWN, "symbol"):
                return self._leave_out("a copy of something that is not in this file", task)
            return self._draw(original, at, task._replace(copier=at))
        if tag in ("svg", "symbol") and at.element is not self._tree.root:
            return self._viewport(at, task)
        if tag in (*_GROUPS, *_LIMITERS.values()):
            return self._children(at, task)
        if task.purpose == "bounds":
            return [Paint(self._shapes.corners(at), IMAGE)] if tag in (*SHAPES, "image") else []
        if at.style["visibility"] != "visible":
            return self._leave_out("an invisible shape", task)
        if tag in SHAPES:
            return self._shape(at, task)
        if task.purpose == "page":
            return self._leave_out(_NO_WALLS[tag], task)
        if tag == "image":
            self._note("changed: an image in a mask was taken as its rectangle")
            return [Paint(self._shapes.fill(at, "nonzero"), IMAGE)]
        self._note(f"left out: {_NO_WALLS[tag]} in a clip or a mask")
        return []

    def _viewport(self, at: Placed, task: _Task) -> list[Paint]:
        frame = self._shapes.frame(at, (0, 0, *at.viewport))
        if task.copier and self._tree.original_of(task.copier.element) is at.element:
            frame = (*frame[:2], *self._shapes.frame(task.copier, frame)[2:])
        if min(frame[2:]) <= 0:
            return self._leave_out("a shape without area", task)
        matrix, viewport = placing.fitting(at.element, frame)
        paints = self._children(at._replace(matrix=at.matrix @ matrix, viewport=viewport), task)
        if task.purpose == "bounds" or at.style["overflow"] in ("visible", "auto"):
            return paints
        return _cut(paints, placing.area_of(frame, at.matrix))

    def _shape(self, at: Placed, task: _Task) -> list[Paint]:
        style, tag = at.style, tag_of(at.element)
        if task.purpose == "clip":
            return [Paint(self._shapes.fill(at, style["clip-rule"]), IMAGE)]
        if tag in ("path", "line", "polyline", "polygon") and any(style[name] != "none" for name in MARKERS):
            self._leave_out("a line's markers, such as arrowheads", task)
        paints, number, has_image = [], next(self._numbers), False
        is_stroke_first = 0 <= style["paint-order"].find("stroke") < (style["paint-order"] + " fill").find("fill")
        for name in ("stroke", "fill") if is_stroke_first else ("fill", "stroke"):
            painted = style
            if task.copier and style[name].startswith("context-"):
                painted = style | {name: task.copier.style[style[name].removeprefix("context-")]}
            ink = self._inks.of(painted, name)
            if not ink or (name == "stroke" and not length(style["stroke-width"], diagonal(at.viewport))):
                continue
            if task.purpose == "page" and ink._replace(alpha=1) == IMAGE:
                has_image = True
                continue
            if task.purpose == "mask" and (ink.is_pattern or self._inks.is_gradient(style[name])):
                self._note(_SOFT_MASK)
            area = self._shapes.fill(at, style["fill-rule"]) if name == "fill" else self._shapes.stroke(at)
            paints.append(Paint(area, ink, number, at.element.get("id", ""), task.layers, name == "fill"))
        shown = [paint for paint in paints if not paint.area.is_empty]
        if has_image or not shown:
            self._leave_out(
                "an image" if has_image else "a shape without area" if paints else "an invisible shape", task
            )
        return shown

    def _finished(self, at: Placed, paints: list[Paint], task: _Task) -> list[Paint]:
        """Return an element's paints after clipping, masking and fading."""
        if task.purpose == "bounds" or not paints:
            return paints
        if task.purpose == "mask" and (filtered := self._filtered(at, paints)):
            paints, at = filtered, at._replace(style=at.style | {"filter": "none"})
        for name in ("clip-path",) if task.purpose == "clip" else _LIMITERS:
            if (window := self._window(at, name, at.style[name])) is not None:
                paints = _cut(paints, window)
        if task.purpose == "clip":
            return paints
        effects = [what for name, what in EFFECTS.items() if at.style[name] not in ("none", "normal")]
        effects += ["an animation" for child in at.element if tag_of(child) in _ANIMATIONS]
        for what in dict.fromkeys(effects):
            self._note(f"ignored: {what}")
        opacity = share(at.style["opacity"])
        return paints if opacity == 1 else [_faded(paint, opacity, place) for place, paint in enumerate(paints)]

    def _filtered(self, at: Placed, paints: list[Paint]) -> list[Paint] | None:
        """Return the paints of a part of a mask after its filter, or None unless it has a filter that is supported."""
        link = link_in(at.style["filter"])
        element = self._tree.at(link[0], "filter") if link else None
        if element is None or not (effect := mask_filter(element, self.cascade)):
            return None
        paints = [paint._replace(ink=effect.applied(paint.ink)) for paint in paints]
        region = self._region(at._replace(element=element, style=self.cascade.in_place(element)), at)
        return [Paint(region, Ink("#ffffff"))] * effect.is_backed + _cut(paints, region)

    def _window(self, at: Placed, name: str, value: str) -> Area | None:
        """Return the area where a clip or a mask lets the element show."""
        if value == "none":
            return None
        if not (link := link_in(value)) or (limiter := self._tree.at(link[0], _LIMITERS[name])) is None:
            self._note(f"changed: a shape was taken whole, since its {name} is no element of this file")
            return None
        is_mask = name == "mask"
        scales = limiter.get("maskContentUnits" if is_mask else "clipPathUnits") == "objectBoundingBox"
        matrix = at.matrix @ placing.onto(self._bounds(at)) if scales else at.matrix
        inside = Placed(limiter, self.cascade.in_place(limiter), matrix, at.viewport)
        if not is_mask:
            inside = inside._replace(matrix=at.matrix @ self._transform(inside))
            inside = inside._replace(matrix=inside.matrix @ placing.onto(self._bounds(at))) if scales else inside
        if (key := (limiter, inside.matrix.tobytes(), at.viewport)) not in self._windows:
            paints = self._children(inside, _Task("mask" if is_mask else "clip"))
            areas = [paint.area for paint in paints]
            self._windows[key] = self._let_through(paints, inside.style) if is_mask else shapely.union_all(areas)
        window = self._windows[key]
        if is_mask:
            window = within(window, self._region(inside, at))
        further = self._window(at, name, inside.style[name])
        return window if further is None else within(window, further)

    def _region(self, effect: Placed, at: Placed) -> Area:
        """Return the region to which a mask or a filter is confined."""
        matrix = at.matrix
        if effect.element.get(f"{tag_of(effect.element)}Units") != "userSpaceOnUse":
            effect, matrix = effect._replace(viewport=(1, 1)), matrix @ placing.onto(self._bounds(at))
        width, height = effect.viewport
        frame = self._shapes.frame(effect, (-width / 10, -height / 10, 1.2 * width, 1.2 * height))
        return placing.area_of(frame, matrix)

    def _let_through(self, paints: list[Paint], style: Style) -> Area:
        def strength(paint: Paint) -> float:
            return paint.ink.alpha * (1 if style["mask-type"] == "alpha" else brightness(paint.ink.colour))

        if any(0.05 < strength(paint) < 0.95 for paint in paints):
            self._note(_SOFT_MASK)
        window: Area = shapely.Polygon()
        telling = (paint for paint in paints if strength(paint) >= _FAINTEST_MASK or paint.ink.alpha > OPAQUE)
        for shows, run in groupby(telling, lambda paint: strength(paint) >= _FAINTEST_MASK):
            report()
            areas = [paint.area for paint in run]
            window = shapely.union_all([window, *areas]) if shows else without(window, areas)
        return window


def _revealed(style: Style) -> Style:
    return style | {"display": "inline", "opacity": style["opacity"] if share(style["opacity"]) > UNSEEN else "1"}


def _cut(paints: list[Paint], window: Area) -> list[Paint]:
    return [paint._replace(area=within(paint.area, window)) for paint in paints]


def _faded(paint: Paint, opacity: float, place: int) -> Paint:
    hides = place if paint.ink.alpha > OPAQUE else paint.hides
    return paint._replace(ink=paint.ink._replace(alpha=paint.ink.alpha * opacity), hides=hides)
