"""Finding a level's problems after each edit, and the places that the player can reach."""

from ropewright._checks.check import Validator
from ropewright._checks.sources import OUTSIDE_HOME
from ropewright._game.validation import opening_outlines
from ropewright._solver.reach import nearest_reachable, reachable_area
