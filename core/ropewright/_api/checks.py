"""Finding a level's problems, again after each edit."""

from ropewright._checks.check import Validator as Validator
from ropewright._checks.sources import OUTSIDE_HOME as OUTSIDE_HOME
from ropewright._game.validation import opening_outlines as opening_outlines
