"""Load, check, play, solve and export Ropewright levels. Needs no Qt.

The names in `__all__` are the public interface. Everything that begins with an underscore may change.
"""

from ropewright._checks.check import check_level
from ropewright._design.findings import Finding, Rating
from ropewright._design.generator import generate_level
from ropewright._design.rating import rate_level
from ropewright._formats.export import export_level
from ropewright._formats.game_files.stored_levels import load_level, save_level
from ropewright._formats.importing import import_level
from ropewright._formats.stored.run_file import load_run, save_run
from ropewright._game.game import Game, Snapshot, State
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.chaser import Chaser
from ropewright._kinds.checkpoint import Checkpoint
from ropewright._kinds.decorations import Image, Patch, Text
from ropewright._kinds.entity import Entity
from ropewright._kinds.floor import Floor
from ropewright._kinds.goal import Goal
from ropewright._kinds.instance import Instance
from ropewright._kinds.orb import Orb
from ropewright._kinds.pickup import Pickup
from ropewright._kinds.receiver import Receiver
from ropewright._kinds.socket import Socket
from ropewright._kinds.start import Start
from ropewright._kinds.switch import Switch
from ropewright._kinds.teleporter import Teleporter
from ropewright._kinds.turret import Turret
from ropewright._model.fields import LevelError
from ropewright._model.inputs import Input
from ropewright._model.level import Level, PlayerSettings, RopeSettings
from ropewright._model.objects import (
    Corridor,
    LevelObject,
    Motion,
    Pillar,
    Polygon,
    Rect,
    Room,
    Solid,
    Spin,
    Wall,
    Wrap,
)
from ropewright._model.problems import Problem
from ropewright._solver.solve import Solution, solve

__all__ = [
    "Anchor",
    "Chaser",
    "Checkpoint",
    "Corridor",
    "Entity",
    "Finding",
    "Floor",
    "Game",
    "Goal",
    "Image",
    "Input",
    "Instance",
    "Level",
    "LevelError",
    "LevelObject",
    "Motion",
    "Orb",
    "Patch",
    "Pickup",
    "Pillar",
    "PlayerSettings",
    "Polygon",
    "Problem",
    "Rating",
    "Receiver",
    "Rect",
    "Room",
    "RopeSettings",
    "Snapshot",
    "Socket",
    "Solid",
    "Solution",
    "Spin",
    "Start",
    "State",
    "Switch",
    "Teleporter",
    "Text",
    "Turret",
    "Wall",
    "Wrap",
    "check_level",
    "export_level",
    "generate_level",
    "import_level",
    "load_level",
    "load_run",
    "rate_level",
    "save_level",
    "save_run",
    "solve",
]
