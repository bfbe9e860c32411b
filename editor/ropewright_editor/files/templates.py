"""The templates that a new level starts from: one for each kind of game."""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright import (
    Anchor,
    Goal,
    Input,
    Level,
    Motion,
    Orb,
    Pickup,
    Pillar,
    PlayerSettings,
    Rect,
    RopeSettings,
    Start,
)
from ropewright._api.levels import with_checked_objects
from ropewright_editor.document.transforms import altered


class Template(NamedTuple):
    """A level to start from. That of a kind of game is bare and has no name, so that nothing must be undone first."""

    title: str
    description: str
    level: Level
    run: Sequence[Input] = ()  # This wins the level, unless it is empty.
    sample: Level | None = None  # This is drawn to show what such a game looks like.
    summary: str = ""  # This says in a few words how it is played.


_SIZE, _SAMPLE_SIZE = (960, 540), (400, 225)
_ENDS = Start(id="start", x=100, y=280), Goal(id="goal1", x=860, y=280)
_DODGER, _CURSOR = PlayerSettings(radius=10, speed=180), PlayerSettings(radius=4, speed=None)

ROPE_PUZZLE = Template(
    "Rope puzzle",
    "Steer a tethered robot with the keys. Walls block it, and the rope wraps on their corners.",
    Level(size=_SIZE, rope=RopeSettings(length=3000), objects=(Anchor(id="anchor", x=40, y=280), *_ENDS)),
    summary="Wind a rope round pillars and walls",
    sample=Level(
        size=_SAMPLE_SIZE,
        objects=(
            Anchor(id="anchor", x=35, y=185),
            Start(id="start", x=175, y=45),
            Pillar(id="pillar1", x=150, y=135, radius=32, sides=6),
            Pillar(id="pillar2", x=260, y=85, radius=32, sides=6),
            Pickup(id="pickup1", x=260, y=175),
            Goal(id="goal1", x=355, y=130),
        ),
    ),
)

DODGING_GAME = Template(
    "Dodging game",
    "Steer with the keys past patrols, and collect the coins. Walls only block; there is no rope.",
    Level(size=_SIZE, player=_DODGER, objects=_ENDS),
    summary="Slip past patrols with the arrow keys",
    sample=Level(
        size=_SAMPLE_SIZE,
        player=_DODGER,
        objects=(
            Start(id="start", x=42, y=112),
            Rect(id="rect1", x=85, y=0, width=230, height=35),
            Rect(id="rect2", x=85, y=190, width=230, height=35),
            *(
                Orb(id=f"orb{x}", x=x, y=112 - 55 * way, motion=Motion(path=((0, 110 * way),), speed=120))
                for x, way in ((115, 1), (160, -1), (240, 1), (285, -1))
            ),
            Pickup(id="pickup1", x=200, y=112),
            Goal(id="goal1", x=358, y=112),
        ),
    ),
)

CURSOR_MAZE = Template(
    "Cursor maze",
    "The player is the mouse pointer and must touch nothing. New walls are deadly; there is no rope.",
    Level(size=_SIZE, player=_CURSOR, objects=_ENDS),
    summary="Steer with the mouse, and touch nothing",
    sample=Level(
        size=_SAMPLE_SIZE,
        player=_CURSOR,
        objects=(
            Start(id="start", x=42, y=45),
            Rect(id="rect1", x=85, y=0, width=45, height=165, deadly=True),
            Rect(id="rect2", x=178, y=55, width=45, height=170, deadly=True),
            Rect(id="rect3", x=262, y=0, width=45, height=190, deadly=True),
            Goal(id="goal1", x=355, y=50),
        ),
    ),
)

TEMPLATES = (ROPE_PUZZLE, DODGING_GAME, CURSOR_MAZE)


def template_for(player: PlayerSettings, *, has_rope: bool) -> Template:
    """Return the template for the kind of game that has such a player, with that player in it."""
    template = CURSOR_MAZE if player.speed is None else ROPE_PUZZLE if has_rope else DODGING_GAME
    return template._replace(level=altered(template.level, player=player))


def template_like(level: Level) -> Template:
    """Return the template for the level's kind of game. A large level takes long."""
    return template_for(level.player, has_rope=any(isinstance(thing, Anchor) for thing in level.objects))


def named(level: Level, name: str) -> Level:
    return with_checked_objects(altered(level, name=name, objects=()), level.objects)
