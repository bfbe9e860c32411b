"""A project's style: the palette, the background and the sprites of its levels."""

from typing import Annotated

from ropewright._model.fields import Color, Flag, Idle, Part, Record
from ropewright._model.paths import ImageName


class Palette(Record, frozen=True, kw_only=True):
    """The colours of a game. One that is left empty is Ropewright's own."""

    floor: Annotated[str, Color("The ground that the player moves on.")] = ""
    wall: Annotated[str, Color("Plain solids.")] = ""
    deadly: Annotated[str, Color("Solids that kill, and orbs.")] = ""
    player: Annotated[str, Color("The player and the start.")] = ""
    rope: Annotated[str, Color("The rope and its anchor.")] = ""
    goal: Annotated[str, Color("Goals.")] = ""
    pickup: Annotated[str, Color("Pickups and receivers that send no signal.")] = ""
    text: Annotated[str, Color("Text that is placed in a level.")] = ""


class Sprites(Record, frozen=True, kw_only=True):
    """An image for all markers of a kind that have none of their own."""

    player: Annotated[str, ImageName("The player.")] = ""
    anchor: Annotated[str, ImageName("The anchor.")] = ""
    goal: Annotated[str, ImageName("Goals.")] = ""
    pickup: Annotated[str, ImageName("Pickups.")] = ""
    checkpoint: Annotated[str, ImageName("Checkpoints.")] = ""
    switch: Annotated[str, ImageName("Switches.")] = ""
    orb: Annotated[str, ImageName("Orbs.")] = ""
    chaser: Annotated[str, ImageName("Chasers.")] = ""
    turret: Annotated[str, ImageName("Turrets, facing right.")] = ""


_TILED = Flag(
    "The background repeats at its own size. If not, it covers the level.",
    idle=Idle(lambda style: not style.background, "There is no background image."),
)


class Style(Record, frozen=True, kw_only=True):
    """The look of every level of a project."""

    palette: Annotated[Palette, Part("Its colours.", Palette)] = Palette()
    background: Annotated[str, ImageName("An image on the floor of each level.")] = ""
    tiled: Annotated[bool, _TILED] = False
    sprites: Annotated[Sprites, Part("Images in place of the built-in markers.", Sprites)] = Sprites()
