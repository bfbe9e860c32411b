"""Searches that take time: rating levels, generating them, and fitting the rope."""

from ropewright._design.fitting import Fit, fit_rope
from ropewright._design.generator import STYLES
from ropewright._design.rating import rate_within
from ropewright._solver.budget import Budget
