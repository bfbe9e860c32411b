"""The role of each paint, which follows from its colour, its layer and the designer's choices."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ropewright._formats.imports.choices import Choices, Role, Source
from ropewright._formats.svg.layers import Layer
from ropewright._formats.svg.page import find_backdrop
from ropewright._formats.svg.painter import Paint
from ropewright._formats.svg.values import Area
from ropewright._model.progress import reported

SOLID = ("walls", "deadly")


class Assignment(NamedTuple):
    role: Role
    erases: bool = False
    reason: str = ""  # why it is left out


class RoleAssigner:
    def __init__(self, paints: Sequence[Paint], layers: Mapping[Element, Layer], page: Area, paper: str) -> None:
        self._layers, self._page, self._paper = layers, page, paper
        self._drawn = drawn = {at: paint for at, paint in enumerate(reported(paints)) if not paint.area.is_empty}
        self._seen = {at: paint for at, paint in drawn.items() if not any(layers[g].is_hidden for g in paint.layers)}
        self._usual = usual = find_backdrop(self._seen, page, paper, set())
        above = [paint for at, paint in drawn.items() if at not in usual.backgrounds]
        self._wall_colours = {paint.ink.colour for paint in above if not usual.is_blank(paint)}
        backgrounds = {paints[at].shape: paints[at] for at in usual.backgrounds}
        self._background_layers = {group for paint in backgrounds.values() for group in paint.layers}
        self._background_layers -= {
            group for paint in above if paint.shape not in backgrounds for group in paint.layers
        }

    def note_sources(self, choices: Choices) -> None:
        for group, layer in self._layers.items():
            role: Role = "ignore" if layer.is_hidden or group in self._background_layers else "walls"
            choices.note(Source(layer.name, "layer", layer.shapes, role, layer.is_hidden))
        shapes = defaultdict(set)
        for paint in self._drawn.values():
            shapes[paint.ink.colour].add(paint.shape)
        for colour, numbers in shapes.items():
            choices.note(Source(colour, "colour", len(numbers), "walls" if colour in self._wall_colours else "ignore"))

    def _by_layer(self, groups: Sequence[Element], choices: Choices) -> Role | None:
        return next(filter(None, (choices.roles.get(self._layers[group].name) for group in reversed(groups))), None)

    def _of_background(self, paint: Paint, choices: Choices) -> Role:
        """Return a background's role. A choice for a colour or a layer that has walls too is meant for those."""
        for_colour = None if paint.ink.colour in self._wall_colours else choices.roles.get(paint.ink.colour)
        groups = [group for group in paint.layers if group in self._background_layers]
        return for_colour or self._by_layer(groups, choices) or "ignore"

    def assignments(self, choices: Choices) -> dict[int, Assignment]:
        """Return what becomes of each paint that has an area, by its place."""
        solid = {colour for colour, role in choices.roles.items() if role in SOLID}
        backdrop = find_backdrop(self._seen, self._page, self._paper, solid) if solid else self._usual
        assignments = {}
        for place, paint in reported(self._drawn.items()):
            for_colour, for_layer = choices.roles.get(paint.ink.colour), self._by_layer(paint.layers, choices)
            is_kept = for_layer != "ignore" or for_colour == "decoration"
            if place in backdrop.backgrounds:
                assignments[place] = Assignment(
                    self._of_background(paint, choices), reason="a background that covers the page"
                )
            elif backdrop.is_blank(paint) and for_colour not in SOLID and is_kept:
                assignments[place] = Assignment(for_colour or "ignore", erases=True)
            else:
                source = f"the colour {paint.ink.colour}" if for_colour else "a layer"
                assignments[place] = Assignment(
                    for_colour or for_layer or "walls", reason=f"a shape in {source} that is ignored"
                )
        return assignments
